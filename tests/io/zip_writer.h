/* Writes small ZIP archives, uncompressed. */
#ifndef TESTS_IO_ZIP_WRITER_H
#define TESTS_IO_ZIP_WRITER_H

#include "loading.h"

typedef struct zip_entry {
    const char *path, *text;
} zip_entry;

byte_list write_zip(const zip_entry *entries, size_t count);

#endif
