#include "io/zip_writer.h"

#include <stdlib.h>
#include <string.h>

static void put_integer(byte_list *list, uint64_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++, value >>= 8) {
        put_bytes(list, &(uint8_t){(uint8_t)value}, 1);
    }
}

static uint32_t checksum(const char *text) {
    uint32_t sum = UINT32_MAX;
    for (; *text; text++) {
        sum ^= (uint8_t)*text;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1) * 0xedb88320u;
        }
    }
    return ~sum;
}

/* What an entry's own header and the directory both hold. */
static void put_description(byte_list *list, zip_entry entry) {
    put_integer(list, 10, 10); /* the version needed; no flags, compression or date */
    put_integer(list, checksum(entry.text), 4);
    put_integer(list, strlen(entry.text), 4);
    put_integer(list, strlen(entry.text), 4);
    put_integer(list, strlen(entry.path), 4);
}

byte_list write_zip(const zip_entry *entries, size_t count) {
    byte_list archive = {0}, directory = {0};
    for (size_t i = 0; i < count; i++) {
        put_bytes(&directory, "PK\1\2\12\0", 6);
        put_description(&directory, entries[i]);
        put_integer(&directory, 0, 10); /* no comment or attributes */
        put_integer(&directory, archive.size, 4);
        put_text(&directory, "%s", entries[i].path);

        put_bytes(&archive, "PK\3\4", 4);
        put_description(&archive, entries[i]);
        put_text(&archive, "%s", entries[i].path);
        put_bytes(&archive, entries[i].text, strlen(entries[i].text));
    }
    size_t directory_offset = archive.size;
    put_bytes(&archive, directory.data, directory.size);
    put_bytes(&archive, "PK\5\6\0\0\0\0", 8);
    put_integer(&archive, count, 2);
    put_integer(&archive, count, 2);
    put_integer(&archive, directory.size, 4);
    put_integer(&archive, directory_offset, 6); /* and no comment */
    free(directory.data);
    return archive;
}
