#include "io/load/table.h"

#include <string.h>

static size_t key_length(const key_table *table, size_t number) {
    return (size_t)(table->text.items + table->ends.items[number] - table_key(table, number)) - 1;
}

/* The slot that holds the key, or the empty one that would. The hash is FNV-1a. */
static uint32_t *find_slot(const key_table *table, const void *key, size_t length) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ ((const uint8_t *)key)[i]) * 0x100000001b3;
    }
    for (hash ^= hash >> 32;; hash++) {
        uint32_t *slot = &table->slots[hash & (table->slot_count - 1)];
        if (!*slot || (key_length(table, *slot - 1) == length &&
                       memcmp(table_key(table, *slot - 1), key, length) == 0)) {
            return slot;
        }
    }
}

uint32_t rpio_table_find(const key_table *table, const void *key, size_t length) {
    return table->slots ? *find_slot(table, key, length) - 1 : NOT_IN_TABLE;
}

uint32_t rpio_table_add(loader *load, key_table *table, const void *key, size_t length) {
    if (2 * table->ends.count >= table->slot_count) {
        rpio_free(load, table->slots);
        table->slot_count = table->slot_count ? 2 * table->slot_count : 16;
        table->slots = rpio_zeroed(load, table->slot_count, sizeof *table->slots);
        for (uint32_t i = 0; i < table->ends.count; i++) {
            *find_slot(table, table_key(table, i), key_length(table, i)) = i + 1;
        }
    }
    uint32_t *slot = find_slot(table, key, length);
    if (!*slot) {
        char *copy = ARRAY_ADD(load, table->text, length + 1);
        memcpy(copy, key, length);
        copy[length] = 0;
        *ARRAY_ADD(load, table->ends, 1) = table->text.count;
        *slot = (uint32_t)table->ends.count;
    }
    return *slot - 1;
}
