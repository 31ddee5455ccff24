#include "io/gltf/accessor.h"

#include <inttypes.h>
#include <math.h>

/* An accessor with no data is all zeros, and no buffer bounds its count. */
enum { MAX_ZEROS = 100000000 };

static scalar_type type_of(const gltf_document *gltf, const json_t *holder, uint32_t index) {
    enum { FIRST_CODE = 5120 }; /* they follow in the order of scalar_type */
    uint64_t code = rpio_gltf_size(gltf, holder, "componentType", 0);
    if (code < FIRST_CODE || code > FIRST_CODE + SCALAR_FLOAT32) {
        rpio_fail(gltf->load, 0, "accessors[%u] has no valid 'componentType'", (unsigned)index);
    }
    return (scalar_type)(code - FIRST_CODE);
}

/* Finds its bytes from the `bufferView` and `byteOffset` of `holder`. */
static void locate(gltf_document *gltf, const json_t *holder, gltf_accessor *accessor) {
    uint64_t count = rpio_gltf_size(gltf, holder, "count", accessor->count);
    if (FIELD(holder, "bufferView") || count > MAX_ZEROS) {
        byte_range *bytes = &accessor->bytes;
        *bytes = rpio_gltf_view(gltf, FIELD(holder, "bufferView"), &accessor->stride);
        uint64_t start = rpio_gltf_size(gltf, holder, "byteOffset", 0);
        uint64_t element = accessor->width * scalar_bytes(accessor->type);
        accessor->stride = accessor->stride ? accessor->stride : element;
        uint64_t room = start + element <= bytes->size
                            ? (bytes->size - start - element) / accessor->stride + 1
                            : 0;
        if (count > room) {
            rpio_fail(gltf->load, 0,
                      "accessors[%u] declares %" PRIu64 " elements, but its buffer holds %" PRIu64,
                      (unsigned)accessor->index, count, room);
        }
        bytes->offset += start;
    }
    accessor->count = (size_t)count;
}

gltf_accessor rpio_gltf_accessor(gltf_document *gltf, const json_t *reference) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    static const double units[] = {127, 255, 32767, 65535, 2147483647, 4294967295, 0};
    gltf_accessor accessor = {.index = rpio_gltf_index(gltf, LIST_ACCESSORS, reference)};
    const json_t *source = rpio_gltf_item(gltf, LIST_ACCESSORS, accessor.index);
    size_t type = rpio_gltf_choose(STRING(source, "type"), types, COUNT_OF(types));
    if (type == COUNT_OF(types)) {
        rpio_fail(gltf->load, 0, "accessors[%u] has no valid 'type'", (unsigned)accessor.index);
    }
    accessor.width = type < 4 ? type + 1 : 16;
    accessor.type = type_of(gltf, source, accessor.index);
    accessor.unit = json_is_true(FIELD(source, "normalized")) ? units[accessor.type] : 0;
    accessor.sparse = FIELD(source, "sparse");
    locate(gltf, source, &accessor);
    return accessor;
}

/* Where numbers go: `width` of each element, `stride` apart. */
typedef struct destination {
    void *items;
    scalar_type type; /* SCALAR_UINT32, SCALAR_FLOAT32 or SCALAR_FLOAT64 */
    size_t width, stride;
} destination;

static void store(const gltf_accessor *from, const uint8_t *element, destination to, size_t place) {
    for (size_t i = 0; i < to.width; i++) {
        double value =
            element && i < from->width
                ? decode_scalar(element + i * scalar_bytes(from->type), from->type, false)
                : 0;
        value = from->unit > 0 ? fmax(value / from->unit, -1) : value;
        size_t at = place * to.stride + i;
        if (to.type == SCALAR_UINT32) {
            ((uint32_t *)to.items)[at] =
                value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        } else if (to.type == SCALAR_FLOAT32) {
            ((float *)to.items)[at] = (float)value;
        } else {
            ((double *)to.items)[at] = value;
        }
    }
}

/* Element i goes to places[i], if there are any. */
static void read_dense(gltf_document *gltf, const gltf_accessor *from, destination to,
                       const uint32_t *places) {
    const byte_source *source = &from->bytes.source;
    size_t element = from->width * scalar_bytes(from->type);
    bool as_it_is = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !places && from->type == to.type &&
                    from->unit == 0 && from->stride == element && to.stride == from->width &&
                    to.width == from->width && from->count * element > WINDOW_BYTES;
    size_t batch = from->bytes.size ? WINDOW_BYTES / from->stride + 1 : from->count;
    for (size_t first = 0; first < from->count; first += batch) {
        size_t count = from->count - first < batch ? from->count - first : batch;
        uint64_t offset = from->bytes.offset + first * from->stride;
        if (as_it_is) {
            (void)rpio_source_read(source, offset, (char *)to.items + first * element,
                                   count * element);
            continue;
        }
        const uint8_t *bytes = from->bytes.size
                                   ? rpio_source_view(source, &gltf->window, offset,
                                                      (count - 1) * from->stride + element)
                                   : NULL;
        for (size_t i = 0; i < count; i++) {
            store(from, bytes ? bytes + i * from->stride : NULL, to,
                  places ? places[first + i] : first + i);
        }
    }
}

static void read_sparse(gltf_document *gltf, const gltf_accessor *accessor, destination to) {
    const json_t *indices = FIELD(accessor->sparse, "indices");
    uint64_t count = rpio_gltf_size(gltf, accessor->sparse, "count", 0);
    gltf_accessor values = {.index = accessor->index,
                            .count = (size_t)count,
                            .width = accessor->width,
                            .type = accessor->type,
                            .unit = accessor->unit};
    gltf_accessor where = {.index = accessor->index,
                           .count = (size_t)count,
                           .width = 1,
                           .type = type_of(gltf, indices, accessor->index)};
    locate(gltf, indices, &where);
    locate(gltf, FIELD(accessor->sparse, "values"), &values);
    if (where.count != values.count || count > accessor->count || where.count != count ||
        !where.bytes.size || !values.bytes.size) {
        rpio_fail(gltf->load, 0, "accessors[%u] lacks the sparse data that it declares",
                  (unsigned)accessor->index);
    }
    uint32_t *places = NEW(gltf->load, uint32_t, where.count);
    read_dense(gltf, &where, (destination){places, SCALAR_UINT32, 1, 1}, NULL);
    for (size_t i = 0; i < where.count; i++) {
        if (places[i] >= accessor->count) {
            rpio_fail(gltf->load, 0, "accessors[%u] has the sparse index %u, out of range",
                      (unsigned)accessor->index, (unsigned)places[i]);
        }
    }
    read_dense(gltf, &values, to, places);
    rpio_free(gltf->load, places);
}

static void read_all(gltf_document *gltf, const gltf_accessor *accessor, destination to) {
    read_dense(gltf, accessor, to, NULL);
    if (rpio_gltf_size(gltf, accessor->sparse, "count", 0) > 0) {
        read_sparse(gltf, accessor, to);
    }
}

void rpio_gltf_read_floats(gltf_document *gltf, const gltf_accessor *accessor, size_t width,
                           float *out, size_t stride) {
    read_all(gltf, accessor, (destination){out, SCALAR_FLOAT32, width, stride});
}

void rpio_gltf_read_indices(gltf_document *gltf, const gltf_accessor *accessor, uint32_t *out) {
    read_all(gltf, accessor, (destination){out, SCALAR_UINT32, 1, 1});
}

double *rpio_gltf_read_doubles(gltf_document *gltf, const gltf_accessor *accessor) {
    rpio_count_unpacked(gltf->load, 8.0 * (double)accessor->count * (double)accessor->width,
                        "its accessors");
    double *values =
        rpio_resize(gltf->load, NULL, accessor->count, accessor->width * sizeof *values);
    read_all(gltf, accessor,
             (destination){values, SCALAR_FLOAT64, accessor->width, accessor->width});
    return values;
}
