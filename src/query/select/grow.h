/* Growing the selected elements of one object. */
#ifndef RP_QUERY_SELECT_GROW_H
#define RP_QUERY_SELECT_GROW_H

#include "geometry/edges.h"
#include "query/select/bits.h"
#include <raypick/grow.h>

typedef struct rpi_growing {
    const rp_host *host;
    rpi_adjacency around;
    rp_growth growth;
    double fold; /* the greatest that is within the angle */
    const uint32_t *seeds;
    uint32_t seed_words;
    uint32_t element_count; /* of the mesh; there may be seeds beyond it */
    rpi_bits found;         /* clear at first */
} rpi_growing;

/* Declares `seed`, and runs its body for each. */
#define RPI_EACH_SEED(seed, growing)                                                               \
    for (uint32_t seed = rpi_seed_from(growing, 0); (seed) < (growing)->element_count;             \
         (seed) = rpi_seed_from(growing, (seed) + 1))

static inline uint32_t rpi_seed_from(const rpi_growing *growing, uint32_t first) {
    uint32_t wanted = UINT32_MAX << first % 32;
    for (uint32_t word = first / 32; word < growing->seed_words; word++, wanted = UINT32_MAX) {
        if (growing->seeds[word] & wanted) {
            return 32 * word + rpi_lowest_bit(growing->seeds[word] & wanted);
        }
    }
    return UINT32_MAX;
}

rp_status rpi_grow_faces(const rpi_growing *growing);
void rpi_grow_chains(const rpi_growing *growing);

/* Sets the bit of an edge, and of each other edge with the same ends. */
void rpi_mark_edge(const rpi_adjacency *around, rpi_bits bits, uint32_t side);

#endif
