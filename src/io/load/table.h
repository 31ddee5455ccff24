/* A hash table that numbers strings of bytes from 0, in the order in which they are first added. */
#ifndef RP_IO_LOAD_TABLE_H
#define RP_IO_LOAD_TABLE_H

#include "io/load/loader.h"

#define NOT_IN_TABLE 0xffffffffu

/* In scratch memory. Start with all zeros. */
typedef struct key_table {
    ARRAY(char) text;   /* each key, and a zero after it */
    ARRAY(size_t) ends; /* in `text`; there is one for each key */
    uint32_t *slots;    /* a key's number plus 1, or 0 */
    size_t slot_count;
} key_table;

uint32_t rpio_table_find(const key_table *table, const void *key, size_t length);

/* Returns the key's number, whether it is new or not. */
uint32_t rpio_table_add(loader *load, key_table *table, const void *key, size_t length);

/* It lasts until the next is added. */
static inline const char *table_key(const key_table *table, size_t number) {
    return table->text.items + (number ? table->ends.items[number - 1] : 0);
}

#endif
