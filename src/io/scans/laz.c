/* LAZ, through LASzip. That trusts its input, so it runs in a child process. */
#include "io/scans/las.h"

#include "io/child/child.h"
#include "io/mesh/parts.h"
#include "io/readers/readers.h"

#include <errno.h>
#include <inttypes.h>
#include <laszip/laszip_api.h>
#include <string.h>

#define LASZIP_FUNCTIONS(X)                                                                        \
    X(laszip_create)                                                                               \
    X(laszip_decompress_selective)                                                                 \
    X(laszip_get_error)                                                                            \
    X(laszip_get_point_pointer)                                                                    \
    X(laszip_open_reader)                                                                          \
    X(laszip_read_point)

typedef struct laszip {
    LASZIP_FUNCTIONS(FUNCTION_POINTER)
    loader *load;
    laszip_POINTER reader;
} laszip;

static void check(const laszip *zip, laszip_I32 failed) {
    if (failed) {
        laszip_CHAR *cause = NULL;
        (void)zip->laszip_get_error(zip->reader, &cause);
        rpio_fail(zip->load, 0, "LASzip cannot read it, so it may be damaged or cut short: %.200s",
                  cause ? cause : "");
    }
}

/* LASzip's C interface opens only paths. A file with no name goes when the process does. */
static const char *path_of(const byte_source *source, char path[32]) {
    if (source->file) {
        return source->load->name;
    }
    FILE *copy = tmpfile();
    if (!copy || fwrite(source->data, 1, source->size, copy) != source->size ||
        fseek(copy, 0, SEEK_SET) != 0) {
        rpio_fail(source->load, 0, "cannot write a temporary file for LASzip: %s", strerror(errno));
    }
    (void)snprintf(path, 32, "/dev/fd/%d", fileno(copy));
    return path;
}

static void read_here(const byte_source *source, const char *unused) {
    (void)unused;
    loader *load = source->load;
    las_header header = rpio_read_las_header(source);
    mesh_soup soup = rpio_soup_open(load);
    rpio_count_unpacked(load, 12.0 * (double)header.count, "its points");
    rpio_reserve_points(&soup, header.count);

    laszip zip = {.load = load};
    void *library = rpio_open_library(load, LASZIP_PACKAGE, LASZIP_PATH);
#define FIND(name) rpio_find_function(load, library, #name, &zip.name);
    LASZIP_FUNCTIONS(FIND)
    laszip_point_struct *point;
    check(&zip, zip.laszip_create(&zip.reader));
    check(&zip, zip.laszip_decompress_selective(
                    zip.reader, laszip_DECOMPRESS_SELECTIVE_Z |
                                    (load->appearance ? laszip_DECOMPRESS_SELECTIVE_RGB : 0)));
    check(&zip,
          zip.laszip_open_reader(zip.reader, path_of(source, (char[32]){0}), &(laszip_BOOL){0}));
    check(&zip, zip.laszip_get_point_pointer(zip.reader, &point));
    for (uint64_t i = 0; i < header.count; i++) {
        check(&zip, zip.laszip_read_point(zip.reader));
        rpio_add_las_point(&soup, &header, (int32_t[]){point->X, point->Y, point->Z}, point->rgb);
    }
    rpio_soup_to_objects(&soup, "LAZ");
}

void rpio_read_laz(const byte_source *source) {
    rpio_read_in_child("LASzip", read_here, source, NULL);
}
