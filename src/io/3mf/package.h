/* The parts of a 3MF: XML files in a ZIP archive, read through libzip and Expat. */
#ifndef RP_IO_3MF_PACKAGE_H
#define RP_IO_3MF_PACKAGE_H

#include "io/text/scanner.h"

typedef struct zip_package {
    loader *load;
    struct zip *archive;
    double size, unpacked,
        declared; /* bytes: its own, those read so far, and those of its parts so far */

    /* The part that is being read. */
    const char *part;
    struct XML_ParserStruct *parser;
} zip_package;

/* Names lack their namespace's prefix. `attributes` is NULL at the element's end. */
typedef void element_handler(void *context, const char *name, const char **attributes);

zip_package rpio_package_open(const byte_source *source);

/* The number of the part at that URI, or -1. */
int64_t rpio_package_find(zip_package *package, const char *uri);

void rpio_package_read(zip_package *package, int64_t part, element_handler *handle, void *context);

/* Its value, or NULL. */
const char *rpio_attribute(const char **attributes, const char *name);

/* Fails, naming the part and the line that are being read. */
RPIO_FORMAT(2)
_Noreturn void rpio_package_fail(const zip_package *package, const char *format, ...);

#endif
