/* A view of the caller's buffers as numbered primitives: triangles, segments or points. A
 * heightfield is a mesh whose vertices and corners are worked out, not read. */
#ifndef RP_GEOMETRY_MESH_H
#define RP_GEOMETRY_MESH_H

#include "bvh/items.h"
#include "geometry/kind.h"
#include <raypick/geometry.h>

typedef struct rpi_mesh {
    const char *positions; /* or heights */
    const void *indices;
    const uint32_t *faces;
    union {                 /* one owned block, or NULL */
        rp_cutout *cutouts; /* with every default filled in */
        struct rpi_splats *splats;
    };
    uint32_t stride;
    uint32_t vertex_count, primitive_count, cutout_count;
    uint32_t face_count; /* one more than the highest face number */
    uint32_t columns;    /* of a heightfield */
    uint8_t kind;        /* rpi_kind */
    uint8_t index_size;  /* in bytes; 0 with no indices */
    uint8_t corner_count;
    uint8_t index_step; /* from one primitive to the next */
    uint8_t flags;      /* as it was made with */
    bool all_finite;
    bool packs : 1, welds : 1; /* how triangles go into meshlets */
    bool faces_ascend : 1;     /* no number in `faces` is below the one before it */
} rpi_mesh;

/* These check all but the values of the indices and faces, and leave the cutouts to the caller. */
rp_status rpi_mesh_init(rpi_mesh *mesh, const rp_mesh_desc *desc);
rp_status rpi_heightfield_init(rpi_mesh *mesh, const rp_heightfield_desc *desc);

/* Checks a buffer's alignment, and turns a stride of 0 into `size`. */
rp_status rpi_read_stride(const void *buffer, uint32_t *stride, uint32_t size, uint32_t alignment);

static inline uint32_t rpi_mesh_index_count(const rpi_mesh *mesh, uint32_t primitives) {
    return primitives ? (primitives - 1) * mesh->index_step + mesh->corner_count : 0;
}

RPI_INLINE uint32_t rpi_mesh_index(const rpi_mesh *mesh, uint32_t at) {
    return !mesh->indices          ? at
           : mesh->index_size == 4 ? ((const uint32_t *)mesh->indices)[at]
                                   : ((const uint16_t *)mesh->indices)[at];
}

/* Of a heightfield, just the height. */
RPI_INLINE const float *rpi_mesh_position(const rpi_mesh *mesh, uint32_t vertex) {
    return (const float *)(const void *)(mesh->positions + (size_t)vertex * mesh->stride);
}

/* ---- The heightfield's own rules ---- */

RPI_INLINE rp_vec3 rpi_heightfield_point(const rpi_mesh *mesh, uint32_t vertex) {
    uint32_t row = vertex / mesh->columns;
    return vec3(vertex % mesh->columns, *rpi_mesh_position(mesh, vertex), row);
}

/* Of the first or second triangle of the cell that begins at a vertex. */
RPI_INLINE void rpi_cell_corners(uint32_t vertex, uint32_t columns, bool second,
                                 uint32_t corners[3]) {
    corners[0] = vertex + second;
    corners[1] = vertex + columns;
    corners[2] = vertex + 1 + (second ? columns : 0);
}

RPI_INLINE void rpi_heightfield_corners(const rpi_mesh *mesh, uint32_t triangle,
                                        uint32_t corners[3]) {
    rpi_cell_corners(triangle / 2 + triangle / 2 / (mesh->columns - 1), mesh->columns, triangle % 2,
                     corners);
}

/* ---- Any mesh ---- */

RPI_INLINE rp_vec3 rpi_mesh_point(const rpi_mesh *mesh, uint32_t vertex) {
    return mesh->kind == RPI_HEIGHTFIELD ? rpi_heightfield_point(mesh, vertex)
                                         : vec3_from_floats(rpi_mesh_position(mesh, vertex));
}

/* A segment or a point repeats its last corner. */
RPI_INLINE void rpi_mesh_corners(const rpi_mesh *mesh, uint32_t primitive, uint32_t corners[3]) {
    if (mesh->kind == RPI_HEIGHTFIELD) {
        rpi_heightfield_corners(mesh, primitive, corners);
        return;
    }
    uint32_t first = primitive * mesh->index_step;
    corners[0] = rpi_mesh_index(mesh, first);
    corners[1] = rpi_mesh_index(mesh, first + (mesh->corner_count > 1));
    corners[2] = rpi_mesh_index(mesh, first + mesh->corner_count - 1);
}

RPI_INLINE uint32_t rpi_mesh_face(const rpi_mesh *mesh, uint32_t primitive) {
    return mesh->faces ? mesh->faces[primitive] : primitive >> (mesh->kind == RPI_HEIGHTFIELD);
}

RPI_INLINE bool rpi_is_finite4(float4 value) {
    return float4_at_most(float4_abs(value), float4_splat(FLT_MAX)) == 15;
}

/* A box for each of some primitives; an empty one for any with a corner that is not finite. */
void rpi_primitive_bounds(const rpi_mesh *mesh, rpi_run primitives, rpi_aabb *bounds);

/* Around the finite ones among some vertices, and their splats. Clears *all_finite if there are
 * others. */
rpi_aabb rpi_vertex_bounds(const rpi_mesh *mesh, uint32_t first, uint32_t count, bool *all_finite);

/* How a BVH sees the mesh. Its *items* are the primitives, except in a heightfield, where they are
 * tiles of cells so that its BVH stays smaller than its heights. */
rpi_items rpi_mesh_items(const rpi_mesh *mesh);

/* Starts fetching what names their corners or, with no indices, the first of those. */
RPI_INLINE void rpi_mesh_prefetch(const rpi_mesh *mesh, rpi_run primitives) {
    const char *base = mesh->indices ? (const char *)mesh->indices : (const char *)mesh->positions;
    size_t step = (size_t)mesh->index_step * (mesh->indices ? mesh->index_size : mesh->stride);
    for (uint32_t i = 0; primitives.order && mesh->kind != RPI_HEIGHTFIELD && i < primitives.count;
         i++) {
        rpi_prefetch(base + rpi_run_item(primitives, i) * step);
    }
}

/* Takes some primitives off the front of a run of items, perhaps writing them in `room`. */
rpi_run rpi_mesh_take(const rpi_mesh *mesh, rpi_run *items, uint32_t room[RPI_MOST_IN_LEAF]);

/* Writes one of the packed meshlets that cover a leaf which is no record. False past the last. */
bool rpi_mesh_meshlet(const rpi_mesh *mesh, rpi_run leaf, uint32_t index, uint32_t *record);

/* ---- Each kind's part in those ---- */

void rpi_triangle_bounds(const rpi_mesh *mesh, rpi_run triangles, rpi_aabb *bounds);
void rpi_segment_bounds(const rpi_mesh *mesh, rpi_run segments, rpi_aabb *bounds);
void rpi_point_bounds(const rpi_mesh *mesh, rpi_run points, rpi_aabb *bounds);
void rpi_splat_bounds(const rpi_mesh *mesh, rpi_run splats, rpi_aabb *bounds);
rpi_aabb rpi_widen_by_splats(const rpi_mesh *mesh, uint32_t first, uint32_t count,
                             rpi_aabb centres);
void rpi_heightfield_bounds(const rpi_mesh *mesh, rpi_run triangles, rpi_aabb *bounds);

void rpi_triangle_items(const rpi_mesh *mesh, rpi_items *items);
void rpi_heightfield_items(const rpi_mesh *mesh, rpi_items *items);

uint32_t rpi_tile_triangles(const rpi_mesh *mesh, uint32_t tile,
                            uint32_t triangles[RPI_MOST_IN_LEAF]);
void rpi_tile_meshlet(const rpi_mesh *mesh, uint32_t tile, uint32_t half, uint32_t *record);
void rpi_triangle_meshlet(const rpi_mesh *mesh, rpi_run triangles, uint32_t *record);

#endif
