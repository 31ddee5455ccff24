/* Triangles, and the meshlets that an index holds them in. */
#include "geometry/mesh.h"
#include "kernel/meshlet.h"

RPI_INLINE rpi_aabb4 corner_bounds(const rpi_mesh *mesh, const uint32_t corners[3], bool check) {
    float4 a = float4_load3(rpi_mesh_position(mesh, corners[0]));
    float4 b = float4_load3(rpi_mesh_position(mesh, corners[1]));
    float4 c = float4_load3(rpi_mesh_position(mesh, corners[2]));
    if (check && !(rpi_is_finite4(a) && rpi_is_finite4(b) && rpi_is_finite4(c))) {
        return rpi_aabb4_empty();
    }
    return (rpi_aabb4){float4_min(float4_min(a, b), c), float4_max(float4_max(a, b), c)};
}

void rpi_triangle_bounds(const rpi_mesh *mesh, rpi_run triangles, rpi_aabb *bounds) {
    enum { LOOK_AHEAD = 64 };
    const rpi_mesh view = *mesh; /* a copy, which the stores below cannot alias */
    const uint32_t *indices = view.indices;
    if (view.index_size != 4 || !view.all_finite) {
        for (uint32_t i = 0; i < triangles.count; i++) {
            uint32_t corners[3];
            rpi_mesh_corners(&view, rpi_run_item(triangles, i), corners);
            rpi_aabb4_store(&bounds[i], corner_bounds(&view, corners, !view.all_finite));
        }
        return;
    }
    for (uint32_t i = 0; i < triangles.count; i++) {
        /* A sorted run jumps about in the buffers, where the CPU cannot follow by itself. */
        if (triangles.order && i + 2 * LOOK_AHEAD < triangles.count) {
            const uint32_t *ahead = triangles.order + triangles.first + i + LOOK_AHEAD;
            rpi_prefetch(indices + (size_t)3 * ahead[LOOK_AHEAD]);
            rpi_prefetch(rpi_mesh_position(&view, indices[(size_t)3 * ahead[0] + 1]));
        }
        rpi_aabb4_store(
            &bounds[i],
            corner_bounds(&view, indices + (size_t)3 * rpi_run_item(triangles, i), false));
    }
}

/* ---- Meshlets ---- */

/* Bits are compared, so that a NaN equals itself. */
RPI_INLINE bool at_one_position(const rpi_mesh *mesh, uint32_t a, uint32_t b) {
    return memcmp((const char *)rpi_mesh_position(mesh, a),
                  (const char *)rpi_mesh_position(mesh, b), 3 * sizeof(float)) == 0;
}

RPI_INLINE uint32_t hash_vertex(const rpi_mesh *mesh, uint32_t vertex, bool welds) {
    const uint32_t golden = 0x9E3779B1U;
    if (welds) {
        const float *at = rpi_mesh_position(mesh, vertex);
        vertex =
            (rpi_bits_of(at[0]) * golden + (rpi_bits_of(at[1]) >> 7)) * golden + rpi_bits_of(at[1]);
        vertex = (vertex ^ vertex >> 15) + rpi_bits_of(at[2]) + (rpi_bits_of(at[2]) >> 16);
    }
    return vertex * golden >> 24;
}

/* Finds the distinct vertices through a small hash table. A collision merely repeats one. Nothing
 * here branches on whether a vertex is new, which would be a coin toss. */
RPI_INLINE uint32_t share_vertices(const rpi_mesh *mesh, uint32_t *record, bool welds,
                                   bool indexed32) {
    /* Corners count from 1 here, so that 0 in the table names one that matches nothing. */
    uint8_t table[256], numbers[1 + 3 * RPI_WIDTH] = {0};
    uint32_t corners[1 + 3 * RPI_WIDTH], vertices[3 * RPI_WIDTH], count = record[0],
                                                                  vertex_count = 0;
    memset(table, 0, sizeof table);
    corners[0] = RPI_NONE;
    for (uint32_t i = 0; i < count; i++) {
        RPI_UNROLL
        for (uint32_t corner = 0; corner < 3; corner++) {
            size_t at = (size_t)3 * record[1 + i] + corner, own = 1 + corner * count + i;
            uint32_t vertex = indexed32 ? ((const uint32_t *)mesh->indices)[at]
                                        : rpi_mesh_index(mesh, (uint32_t)at);
            uint8_t *place = &table[hash_vertex(mesh, vertex, welds)];
            uint32_t earlier = *place, known = numbers[earlier];
            bool is_new = welds ? !earlier || !at_one_position(mesh, corners[earlier], vertex)
                                : corners[earlier] != vertex;
            *place = (uint8_t)own;
            corners[own] = vertices[vertex_count] = vertex;
            numbers[own] = (uint8_t)(is_new ? vertex_count : known);
            vertex_count += is_new;
        }
    }
    if (vertex_count > RPI_WIDTH) {
        return 0;
    }
    record[0] |= vertex_count << 8 | (welds ? RPI_MESHLET_WELDED : 0);
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    for (size_t i = 0; i < (size_t)3 * RPI_WIDTH; i++) { /* all of them, which is quicker */
        meshlet.corners[i] = rpi_corner_byte(numbers[1 + i]);
    }
    memcpy(meshlet.vertices, vertices, RPI_WIDTH * sizeof *vertices);
    return (uint32_t)(meshlet.vertices - record) + vertex_count;
}

static uint32_t pack_rows(const rpi_mesh *mesh, uint32_t *record) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    record[0] |= RPI_MESHLET_PACKED;
    for (uint32_t i = 0; i < meshlet.vertex_count; i++) {
        const float *position = rpi_mesh_position(mesh, meshlet.vertices[i]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            meshlet.rows[axis * meshlet.vertex_count + i] = position[axis];
        }
    }
    return 3 * meshlet.vertex_count;
}

static uint32_t pack_meshlet(const void *context, uint32_t *record, const rpi_aabb *bounds) {
    const rpi_mesh mesh = *(const rpi_mesh *)context;
    uint32_t words = mesh.welds             ? share_vertices(&mesh, record, true, false)
                     : mesh.index_size == 4 ? share_vertices(&mesh, record, false, true)
                                            : share_vertices(&mesh, record, false, false);
    rpi_meshlet_set_extent(record, rpi_aabb4_load(bounds));
    return words && mesh.packs ? words + pack_rows(context, record) : words;
}

static bool welds_hold(const rpi_mesh *mesh, const rpi_meshlet *meshlet) {
    bool hold = true;
    for (uint32_t i = 0; i < meshlet->count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            hold &= at_one_position(mesh, rpi_mesh_index(mesh, 3 * meshlet->triangles[i] + corner),
                                    meshlet->vertices[rpi_meshlet_corner(meshlet, i, corner)]);
        }
    }
    return hold;
}

static bool repack_meshlet(const void *context, uint32_t *record, rpi_aabb *bounds) {
    const rpi_mesh *mesh = context;
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    rpi_aabb4 around = rpi_aabb4_empty();
    for (uint32_t i = 0; i < meshlet.vertex_count; i++) {
        float4 at = float4_load3(rpi_mesh_position(mesh, meshlet.vertices[i]));
        around = mesh->all_finite || rpi_is_finite4(at) ? rpi_aabb4_add(around, at) : around;
    }
    rpi_aabb4_store(bounds, around);
    rpi_meshlet_set_extent(record, around);
    if (record[0] & RPI_MESHLET_PACKED) {
        pack_rows(mesh, record);
    }
    return !(record[0] & RPI_MESHLET_WELDED) || welds_hold(mesh, &meshlet);
}

/* Each is turned to agree with the sum, since both sides of a thin wall lie in one slab. */
static void add_normals(uint32_t *record, float sum[4]) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    rp_vec3 own = {0, 0, 0}, before = vec3_from_floats(sum);
    for (uint32_t i = 0; i < meshlet.count; i++) {
        rp_vec3 corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const float *x = meshlet.rows + rpi_meshlet_corner(&meshlet, i, corner);
            corners[corner] =
                vec3(x[0], x[meshlet.vertex_count], x[(size_t)2 * meshlet.vertex_count]);
        }
        rp_vec3 normal =
            vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        own = vec3_along(own, normal, copysign(1, vec3_dot(normal, own)));
    }
    float4_store(sum, rpi_narrowed(vec3_along(before, own, copysign(1, vec3_dot(own, before)))));
}

/* Vertices that are not finite either drop out or widen it. */
static void measure_span(uint32_t *record, rpi_span *span) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    float low = span->low, high = span->high;
    for (uint32_t i = 0; i < meshlet.vertex_count; i++) {
        float along = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            along += span->normal[axis] *
                     (meshlet.rows[axis * meshlet.vertex_count + i] - span->origin[axis]);
        }
        low = along < low ? along : low;
        high = along > high ? along : high;
    }
    span->low = low;
    span->high = high;
}

void rpi_triangle_items(const rpi_mesh *mesh, rpi_items *items) {
    items->leaf_size = RPI_WIDTH;
    items->by_area = mesh->packs;
    items->pack = pack_meshlet;
    items->add_normals = mesh->packs ? add_normals : NULL;
    items->measure_span = measure_span;
    /* A larger patch is seldom flat, and each level costs a pass over the vertices. */
    items->most_in_slab = 4096;
    items->repack = repack_meshlet;
    items->extra_words = mesh->packs ? 13 : 4;
}

void rpi_triangle_meshlet(const rpi_mesh *mesh, rpi_run triangles, uint32_t *record) {
    record[0] = triangles.count | 3 * triangles.count << 8;
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    for (uint32_t i = 0; i < triangles.count; i++) {
        meshlet.triangles[i] = rpi_run_item(triangles, i);
        rpi_mesh_corners(mesh, meshlet.triangles[i], meshlet.vertices + (size_t)3 * i);
        for (uint32_t corner = 0; corner < 3; corner++) {
            meshlet.corners[corner * triangles.count + i] = rpi_corner_byte(3 * i + corner);
        }
    }
    rpi_aabb bounds;
    record[0] |= RPI_MESHLET_PACKED;
    repack_meshlet(mesh, record, &bounds);
}
