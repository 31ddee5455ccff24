/* A selection is a bit set for each object. The sets are kept in order of id, in short blocks, so
 * that adding or removing one moves few others. */
#ifndef RP_SELECTION_SELECTION_H
#define RP_SELECTION_SELECTION_H

#include "base/host.h"
#include <raypick/select.h>

enum { RPI_INLINE_WORDS = 2, RPI_BLOCK_ENTRIES = 64 };

/* A small set lies in the entry itself. */
typedef struct rpi_entry {
    rp_id object;
    uint32_t count;    /* of set bits; 0 only until it is recounted */
    uint32_t capacity; /* in words, each of them valid */
    union {
        uint32_t few[RPI_INLINE_WORDS];
        uint32_t *many;
    };
} rpi_entry;

/* Never empty. */
typedef struct rpi_entry_block {
    rpi_entry *entries;
    rp_id last; /* the id of its last entry */
    uint32_t count;
} rpi_entry_block;

struct rp_selection {
    rp_host host;
    rp_element element;
    rpi_entry_block *blocks;
    size_t block_count;
    uint64_t count;
};

static inline uint32_t *rpi_entry_words(const rpi_entry *entry) {
    return entry->capacity > RPI_INLINE_WORDS ? entry->many : (uint32_t *)entry->few;
}

/* Up to the last word with a bit set. */
uint32_t rpi_entry_length(const rpi_entry *entry);

/* ---- entries.c ---- */

/* The first whose id is above `after`, or NULL. */
rpi_entry *rpi_selection_after(const rp_selection *selection, rp_id after);

/* NULL if the object has none. */
rpi_entry *rpi_selection_find(const rp_selection *selection, rp_id object);

/* Gives an object an entry with room for some words. Other entries may move, and a new one must be
 * recounted before the selection is read. */
rp_status rpi_selection_reserve(rp_selection *selection, rp_id object, uint32_t words,
                                rpi_entry **entry);

/* After its words were written. With 0 the entry is removed. */
void rpi_selection_set_count(rp_selection *selection, rpi_entry *entry, uint32_t count);
void rpi_selection_recount(rp_selection *selection, rpi_entry *entry);

#endif
