/* Finding, adding and removing a selection's entries. */
#include "selection/selection.h"

/* Where an id is, or would go. */
typedef struct place {
    size_t block;
    uint32_t at;
} place;

/* Past the last entry, that is the end of the last block. There must be a block. */
static place place_of_id(const rp_selection *selection, rp_id object) {
    const rpi_entry_block *block = selection->blocks;
    for (size_t left = selection->block_count; left > 1; left -= left / 2) {
        block += block[left / 2 - 1].last < object ? left / 2 : 0;
    }
    uint32_t at = 0;
    for (uint32_t left = block->count + 1; left > 1; left -= left / 2) {
        at += block->entries[at + left / 2 - 1].object < object ? left / 2 : 0;
    }
    return (place){(size_t)(block - selection->blocks), at};
}

rpi_entry *rpi_selection_after(const rp_selection *selection, rp_id after) {
    if (!selection || !selection->block_count ||
        after >= selection->blocks[selection->block_count - 1].last) {
        return NULL;
    }
    place found = place_of_id(selection, after + 1);
    return &selection->blocks[found.block].entries[found.at];
}

rpi_entry *rpi_selection_find(const rp_selection *selection, rp_id object) {
    rpi_entry *entry = rpi_selection_after(selection, object - 1);
    return entry && entry->object == object ? entry : NULL;
}

static void set_block_count(rpi_entry_block *block, uint32_t count) {
    block->count = count;
    block->last = count ? block->entries[count - 1].object : 0;
}

/* A full block gives half to a new one; but none if ids come in order, so that blocks stay full. */
static rp_status make_room_at(rp_selection *selection, place *where) {
    if (selection->block_count && selection->blocks[where->block].count < RPI_BLOCK_ENTRIES) {
        return RP_OK;
    }
    RPI_TRY(RPI_GROW(&selection->host, selection->blocks, selection->block_count + 1));
    rpi_entry_block added = {rpi_allocate(&selection->host, RPI_BLOCK_ENTRIES, sizeof(rpi_entry)),
                             0, 0};
    RPI_TRY(added.entries ? RP_OK : RP_ERROR_MEMORY);
    rpi_entry_block *next = selection->blocks;
    if (selection->block_count) {
        rpi_entry_block *full = &selection->blocks[where->block];
        uint32_t kept = where->at == RPI_BLOCK_ENTRIES ? RPI_BLOCK_ENTRIES : RPI_BLOCK_ENTRIES / 2;
        memcpy(added.entries, full->entries + kept, (RPI_BLOCK_ENTRIES - kept) * sizeof(rpi_entry));
        set_block_count(&added, RPI_BLOCK_ENTRIES - kept);
        set_block_count(full, kept);
        *where = where->at >= kept ? (place){where->block + 1, where->at - kept} : *where;
        next = full + 1;
    }
    memmove(next + 1, next,
            (size_t)(selection->blocks + selection->block_count++ - next) * sizeof *next);
    *next = added;
    return RP_OK;
}

static void free_words(rpi_entry *entry, const rp_host *host) {
    rpi_free(host, entry->capacity > RPI_INLINE_WORDS ? entry->many : NULL);
}

static rp_status widen(rpi_entry *entry, const rp_host *host, uint32_t words) {
    if (words <= entry->capacity) {
        return RP_OK;
    }
    words = rpi_max(words, rpi_min(entry->capacity + entry->capacity / 2, UINT32_MAX / 32 + 1));
    uint32_t *wider = rpi_allocate(host, words, sizeof *wider);
    RPI_TRY(wider ? RP_OK : RP_ERROR_MEMORY);
    memset(wider, 0, words * sizeof *wider);
    memcpy(wider, rpi_entry_words(entry), entry->capacity * sizeof *wider);
    free_words(entry, host);
    entry->many = wider;
    entry->capacity = words;
    return RP_OK;
}

rp_status rpi_selection_reserve(rp_selection *selection, rp_id object, uint32_t words,
                                rpi_entry **entry) {
    if ((*entry = rpi_selection_find(selection, object))) {
        return widen(*entry, &selection->host, words);
    }
    rpi_entry added = {.object = object, .capacity = RPI_INLINE_WORDS};
    place where = selection->block_count ? place_of_id(selection, object) : (place){0, 0};
    RPI_TRY(widen(&added, &selection->host, words));
    if (make_room_at(selection, &where) != RP_OK) {
        free_words(&added, &selection->host);
        return RP_ERROR_MEMORY;
    }
    rpi_entry_block *block = &selection->blocks[where.block];
    *entry = &block->entries[where.at];
    memmove(*entry + 1, *entry, (block->count - where.at) * sizeof added);
    **entry = added;
    set_block_count(block, block->count + 1);
    return RP_OK;
}

void rpi_selection_set_count(rp_selection *selection, rpi_entry *entry, uint32_t count) {
    selection->count = selection->count - entry->count + count;
    entry->count = count;
    if (count) {
        return;
    }
    place where = place_of_id(selection, entry->object);
    rpi_entry_block *block = &selection->blocks[where.block];
    free_words(entry, &selection->host);
    memmove(entry, entry + 1, (block->count - where.at - 1) * sizeof *entry);
    set_block_count(block, block->count - 1);
    if (!block->count) {
        rpi_free(&selection->host, block->entries);
        memmove(block, block + 1, (--selection->block_count - where.block) * sizeof *block);
    }
}

/* Plain arithmetic, which compilers vectorise for CPUs with no instruction for it. */
void rpi_selection_recount(rp_selection *selection, rpi_entry *entry) {
    const uint32_t *words = rpi_entry_words(entry);
    uint32_t count = 0;
    for (size_t i = 0, length = entry->capacity; i < length; i++) {
        uint32_t sums = words[i] - (words[i] >> 1 & 0x55555555);
        sums = (sums & 0x33333333) + (sums >> 2 & 0x33333333);
        sums = (sums + (sums >> 4)) & 0x0F0F0F0F;
        sums += sums >> 8;
        count += (sums + (sums >> 16)) & 63;
    }
    rpi_selection_set_count(selection, entry, count);
}

void rp_selection_clear(rp_selection *selection) {
    if (!selection) {
        return;
    }
    for (size_t i = 0; i < selection->block_count; i++) {
        for (uint32_t at = 0; at < selection->blocks[i].count; at++) {
            free_words(&selection->blocks[i].entries[at], &selection->host);
        }
        rpi_free(&selection->host, selection->blocks[i].entries);
    }
    rpi_free(&selection->host, selection->blocks);
    *selection = (rp_selection){.host = selection->host, .element = selection->element};
}
