/* The numbers that an accessor stands for. */
#ifndef RP_IO_GLTF_ACCESSOR_H
#define RP_IO_GLTF_ACCESSOR_H

#include "io/gltf/document.h"
#include "io/load/scalar.h"

typedef struct gltf_accessor {
    uint32_t index;
    size_t count, width; /* `count` elements of `width` numbers each */
    scalar_type type;
    double unit;      /* what stands for 1 if it is normalised, and otherwise 0 */
    byte_range bytes; /* from the first element on; of no size if all are zeros */
    uint64_t stride;
    const json_t *sparse;
} gltf_accessor;

/* It fails if the accessor reaches past its data. It lasts while the load holds its JSON. */
gltf_accessor rpio_gltf_accessor(gltf_document *gltf, const json_t *reference);

/* Writes the first `width` numbers of each element, `stride` floats apart. */
void rpio_gltf_read_floats(gltf_document *gltf, const gltf_accessor *accessor, size_t width,
                           float *out, size_t stride);

/* Writes each element's first number, or UINT32_MAX if that is no index. */
void rpio_gltf_read_indices(gltf_document *gltf, const gltf_accessor *accessor, uint32_t *out);

/* All its numbers, in scratch memory. */
double *rpio_gltf_read_doubles(gltf_document *gltf, const gltf_accessor *accessor);

#endif
