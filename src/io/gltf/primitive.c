#include "io/gltf/primitive.h"

#include <inttypes.h>

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

#ifdef RPIO_HAS_DRACO
static void unpack(gltf_document *gltf, gltf_primitive *primitive, const json_t *packing) {
    enum { BYTES_EACH = 32 }; /* Draco's own, for a vertex or a triangle */
    byte_range view = rpio_gltf_view(gltf, FIELD(packing, "bufferView"), &(uint64_t){0});
    const uint8_t *bytes = rpio_gltf_bytes(gltf, &view);
    rpio_count_unpacked(
        gltf->load, BYTES_EACH * rpio_draco_declared(bytes, (size_t)view.size) + (double)view.size,
        "its Draco meshes");
    primitive->draco = rpio_draco_decode(bytes, (size_t)view.size);
    if (!primitive->draco.decoded) {
        rpio_fail(gltf->load, 0, PRIMITIVE_FORMAT ": its Draco data is damaged",
                  PRIMITIVE_ARGUMENTS(primitive));
    }
    (void)rpio_hold(gltf->load, primitive->draco.decoded, rpio_draco_free);
    primitive->packed = FIELD(packing, "attributes");
    primitive->vertex_count = primitive->draco.vertex_count;
}
#else
#define rpio_draco_attribute(...) false
#define rpio_draco_indices(...) (void)0

/* A file that does not require the extension has the same data unpacked. */
static void unpack(gltf_document *gltf, gltf_primitive *primitive, const json_t *packing) {
    (void)packing;
    if (!primitive->positions.bytes.size) {
        rpio_fail_absent(gltf->load, "Draco compression", "Draco (Debian: libdraco-dev and g++)");
    }
}
#endif

void rpio_gltf_open_primitive(gltf_document *gltf, gltf_primitive *primitive) {
    primitive->attributes = FIELD(primitive->json, "attributes");
    if (!FIELD(primitive->attributes, "POSITION")) {
        return;
    }
    primitive->positions = rpio_gltf_accessor(gltf, FIELD(primitive->attributes, "POSITION"));
    primitive->vertex_count = primitive->positions.count;
    if (primitive->positions.width != 3) {
        rpio_fail(gltf->load, 0, PRIMITIVE_FORMAT ": its positions are not VEC3",
                  PRIMITIVE_ARGUMENTS(primitive));
    }
    if (EXTENSION(primitive->json, "KHR_draco_mesh_compression")) {
        unpack(gltf, primitive, EXTENSION(primitive->json, "KHR_draco_mesh_compression"));
    }
}

/* Makes the accessor stand for the attribute's unpacked values, which it returns. */
static float *unpack_attribute(gltf_document *gltf, const gltf_primitive *primitive,
                               const char *name, gltf_accessor *accessor) {
    size_t stride = accessor->width * sizeof(float), size = primitive->vertex_count * stride;
    float *values = rpio_resize(gltf->load, NULL, primitive->vertex_count, stride);
    if (!rpio_draco_attribute(&primitive->draco,
                              (uint32_t)rpio_gltf_size(gltf, primitive->packed, name, 0),
                              accessor->width, values)) {
        rpio_fail(gltf->load, 0, PRIMITIVE_FORMAT ": its Draco data lacks %.40s",
                  PRIMITIVE_ARGUMENTS(primitive), name);
    }
    *accessor = (gltf_accessor){
        .count = primitive->vertex_count,
        .width = accessor->width,
        .type = SCALAR_FLOAT32,
        .unit = accessor->unit,
        .bytes = {{gltf->load, NULL, (const uint8_t *)values, size, false}, 0, size},
        .stride = stride};
    return values;
}

bool rpio_gltf_read_attribute(gltf_document *gltf, const gltf_primitive *primitive,
                              const json_t *attributes, const char *name, size_t width, float *out,
                              size_t stride) {
    if (!FIELD(attributes, name)) {
        return false;
    }
    size_t held = gltf->load->held.count;
    bool own = attributes == primitive->attributes;
    gltf_accessor accessor = own && strcmp(name, "POSITION") == 0
                                 ? primitive->positions
                                 : rpio_gltf_accessor(gltf, FIELD(attributes, name));
    float *unpacked = own && FIELD(primitive->packed, name)
                          ? unpack_attribute(gltf, primitive, name, &accessor)
                          : NULL;
    bool matches = accessor.count == primitive->vertex_count;
    if (matches) {
        rpio_gltf_read_floats(gltf, &accessor, width, out + primitive->first_vertex * stride,
                              stride);
    } else if (name[0] != 'N' && name[0] != 'C') { /* normals and colours change no answer */
        rpio_fail(gltf->load, 0, PRIMITIVE_FORMAT " has %zu vertices, but %zu of %.40s",
                  PRIMITIVE_ARGUMENTS(primitive), primitive->vertex_count, accessor.count, name);
    }
    rpio_free(gltf->load, unpacked);
    rpio_release(gltf->load, held);
    return matches;
}

/* Adds the primitive's corners to a list, as vertices of the mesh, and returns how many. */
static size_t read_corners(gltf_document *gltf, const gltf_primitive *primitive, index_list *list) {
    const json_t *reference = FIELD(primitive->json, "indices");
    size_t triangles = primitive->draco.triangle_count;
    bool listed = reference && !primitive->draco.decoded;
    gltf_accessor accessor = listed ? rpio_gltf_accessor(gltf, reference) : (gltf_accessor){0};
    size_t count = listed ? accessor.count : triangles ? 3 * triangles : primitive->vertex_count;
    if (count == 0) {
        return 0;
    }
    rpio_count_unpacked(gltf->load, 12.0 * (double)count, "its meshes");
    uint32_t *corners = ARRAY_ADD(gltf->load, *list, count), highest = 0;
    if (listed) {
        rpio_gltf_read_indices(gltf, &accessor, corners);
    } else if (triangles) {
        rpio_draco_indices(&primitive->draco, corners);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = listed || triangles ? corners[i] : (uint32_t)i;
        highest = vertex > highest ? vertex : highest;
        corners[i] = vertex + (uint32_t)primitive->first_vertex;
    }
    if (highest >= primitive->vertex_count) {
        rpio_fail(gltf->load, 0,
                  PRIMITIVE_FORMAT
                  ": vertex index %u is out of range: there are %zu, counted from 0",
                  PRIMITIVE_ARGUMENTS(primitive), (unsigned)highest, primitive->vertex_count);
    }
    return count;
}

static void unroll(loader *load, uint64_t mode, const uint32_t *v, size_t count, index_list *list) {
    for (size_t i = 0; mode > TRIANGLES && i + 2 < count; i++) {
        const uint32_t strip[3] = {v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]};
        const uint32_t fan[3] = {v[i + 1], v[i + 2], v[0]};
        memcpy(ARRAY_ADD(load, *list, 3), mode == TRIANGLE_FAN ? fan : strip, sizeof fan);
    }
    for (size_t i = 0; mode < TRIANGLES && count > 1 && i + (mode == LINE_STRIP) < count; i++) {
        const uint32_t ends[2] = {v[i], v[(i + 1) % count]};
        memcpy(ARRAY_ADD(load, *list, 2), ends, sizeof ends);
    }
}

void rpio_gltf_add_elements(gltf_document *gltf, const gltf_primitive *primitive, mesh_soup *soup) {
    uint64_t mode = rpio_gltf_size(gltf, primitive->json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        rpio_fail(gltf->load, 0, PRIMITIVE_FORMAT ": 'mode' cannot be %" PRIu64,
                  PRIMITIVE_ARGUMENTS(primitive), mode);
    }
    mode = primitive->draco.triangle_count ? TRIANGLES : mode;
    uint32_t kind = mode == POINTS     ? RP_PART_POINTS
                    : mode < TRIANGLES ? RP_PART_LINES
                                       : RP_PART_TRIANGLES;
    index_list *list = &soup->indices[kind];
    if (mode == POINTS || mode == LINES || mode == TRIANGLES) {
        size_t spare = read_corners(gltf, primitive, list) % corners_of(kind);
        list->count -= spare;
        gltf->spare_corners += spare;
        return;
    }
    size_t count = read_corners(gltf, primitive, &soup->corners);
    unroll(gltf->load, mode, soup->corners.items, count, list);
    soup->corners.count = 0;
    gltf->spare_corners += count < corners_of(kind) ? count : 0;
}
