/* Stands in for the readers whose libraries this build lacks. */
#include "io/assimp/import.h"
#include "io/readers/readers.h"
#include "io/scans/las.h"

#ifndef RPIO_HAS_JANSSON
void rpio_read_gltf(const byte_source *source) {
    rpio_fail_absent(source->load, "glTF", "Jansson (Debian: libjansson-dev)");
}
#endif

#if !defined(RPIO_HAS_ZIP) || !defined(RPIO_HAS_EXPAT)
void rpio_read_3mf(const byte_source *source) {
    rpio_fail_absent(source->load, "3MF", "libzip and Expat (Debian: libzip-dev libexpat1-dev)");
}
#endif

#ifndef RPIO_HAS_LASZIP
void rpio_read_laz(const byte_source *source) {
    rpio_fail_absent(source->load, "LAZ", LASZIP_PACKAGE);
}
#endif

#ifndef RPIO_HAS_ASSIMP
void rpio_import(const byte_source *source, const char *suffix) {
    char what[200];
    (void)snprintf(what, sizeof what, "%s%s%s",
                   suffix ? "this ." : "this is not " OWN_FORMATS "; any other",
                   suffix ? suffix : "", " file");
    rpio_fail_absent(source->load, what, ASSIMP_PACKAGE);
}
#endif
