/* Bit sets that several tasks may write at once. No order is needed between them: a pass only sets
 * or only clears, and parallel_for's return publishes it. */
#ifndef RP_QUERY_SELECT_BITS_H
#define RP_QUERY_SELECT_BITS_H

#include "base/shared_words.h"
#include "geometry/mesh.h"

typedef struct rpi_bits {
    uint32_t *words;
    bool shared;
} rpi_bits;

RPI_INLINE bool rpi_bits_has(rpi_bits bits, uint32_t index) {
    return RPI_SHARED_LOAD(&bits.words[index / 32]) >> index % 32 & 1;
}

RPI_INLINE void rpi_bits_set_word(rpi_bits bits, uint32_t word, uint32_t mask) {
    if (!bits.shared) {
        bits.words[word] |= mask;
    } else if (~RPI_SHARED_LOAD(&bits.words[word]) & mask) {
        RPI_SHARED_OR(&bits.words[word], mask);
    }
}

RPI_INLINE void rpi_bits_set(rpi_bits bits, uint32_t index) {
    rpi_bits_set_word(bits, index / 32, 1U << index % 32);
}

/* Neighbours in a run often share a word, so four stretches take turns and none waits for itself.
 */
static inline void rpi_bits_set_run(rpi_bits bits, rpi_run run) {
    size_t quarter = run.order && !bits.shared ? run.count / 4 : 0;
    for (size_t i = 0; i < quarter; i++) {
        for (size_t stretch = 0; stretch < 4; stretch++) {
            rpi_bits_set((rpi_bits){bits.words, false},
                         run.order[run.first + stretch * quarter + i]);
        }
    }
    for (uint32_t i = (uint32_t)(4 * quarter); i < run.count; i++) {
        rpi_bits_set(bits, rpi_run_item(run, i));
    }
}

RPI_INLINE void rpi_bits_clear(rpi_bits bits, uint32_t index) {
    if (!bits.shared) {
        bits.words[index / 32] &= ~(1U << index % 32);
    } else if (rpi_bits_has(bits, index)) {
        RPI_SHARED_AND(&bits.words[index / 32], ~(1U << index % 32));
    }
}

#endif
