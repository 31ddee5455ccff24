/* Where a mesh's triangles meet: at sides whose ends have equal positions, welded or not. Side
 * 3t + n runs from corner n of triangle t to the next. The BVH finds a side's mates, or the edge
 * table has them; the answers are the same. */
#ifndef RP_GEOMETRY_EDGES_H
#define RP_GEOMETRY_EDGES_H

#include "base/affine.h"
#include "geometry/mesh.h"

/* In an edge table, in place of a side's one mate. */
#define RPI_NO_MATE UINT32_MAX
#define RPI_ASK_BVH (UINT32_MAX - 1)

typedef struct rpi_adjacency {
    const rpi_mesh *mesh;
    const rpi_bvh *bvh;
    const uint32_t *mates; /* of each side; or NULL */
    rp_vec3 cofactors[3];  /* the rows that take a normal to the world */
} rpi_adjacency;

/* Angles are measured after the transform. */
rpi_adjacency rpi_adjacency_of(const rpi_mesh *mesh, const rpi_bvh *bvh, const uint32_t *mates,
                               const rpi_affine *transform);

/* Of a triangle, in object space. False if one is not finite. */
RPI_INLINE bool rpi_triangle_corners(const rpi_mesh *mesh, uint32_t triangle, rp_vec3 corners[3]) {
    uint32_t vertices[3];
    rpi_mesh_corners(mesh, triangle, vertices);
    for (int i = 0; i < 3; i++) {
        corners[i] = rpi_mesh_point(mesh, vertices[i]);
    }
    return mesh->all_finite || vec3_finite(vec3_add(vec3_add(corners[0], corners[1]), corners[2]));
}

/* Of each of its primitives. A segment is its own side 0. */
RPI_INLINE uint32_t rpi_side_count(const rpi_mesh *mesh) {
    return mesh->corner_count == 3 ? 3 : mesh->corner_count == 2;
}

/* In object space. False if there is no such side, or its primitive is not finite. */
RPI_INLINE bool rpi_side_ends(const rpi_mesh *mesh, uint32_t side, rp_vec3 ends[2]) {
    rp_vec3 corners[3];
    bool finite = rpi_triangle_corners(mesh, side / 3, corners);
    ends[0] = corners[side % 3];
    ends[1] = corners[(side + 1) % 3];
    return finite && side % 3 < rpi_side_count(mesh);
}

/* Which side of a triangle has these ends, in either order. -1 for none, or if two corners are one.
 */
RPI_INLINE int rpi_side_between(const rp_vec3 corners[3], rp_vec3 a, rp_vec3 b) {
    uint32_t at_a = 0, at_b = 0;
    for (int i = 0; i < 3; i++) {
        at_a |= (uint32_t)vec3_equal(corners[i], a) << i;
        at_b |= (uint32_t)vec3_equal(corners[i], b) << i;
    }
    uint32_t both = at_a && at_b && !(at_a & at_b) ? at_a | at_b : 0;
    return both == 3 ? 0 : both == 6 ? 1 : both == 5 ? 2 : -1;
}

/* Of a vertex's position, with -0 as 0. */
RPI_INLINE uint64_t rpi_hash_of_point(rp_vec3 point) {
    uint64_t hash =
        (rpi_bits_of((float)point.x + 0.0F) | (uint64_t)rpi_bits_of((float)point.y + 0.0F) << 32) *
        UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32 ^ rpi_bits_of((float)point.z + 0.0F)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 29;
}

/* Returns false to end the search. */
typedef bool rpi_number_taker(void *context, uint32_t number);

/* Takes the sides of other triangles that have the same ends. False if it was ended. */
bool rpi_each_mate(const rpi_adjacency *around, uint32_t side, rpi_number_taker *take,
                   void *context);

/* Returns false to end the search. */
typedef bool rpi_side_taker(void *context, uint32_t side, rp_vec3 from, rp_vec3 to);

/* Takes each side that comes within `margin` of a segment or point on every axis, and some others.
 * False if it was ended. */
bool rpi_each_side_near(const rpi_adjacency *around, rp_vec3 from, rp_vec3 to, double margin,
                        rpi_side_taker *take, void *context);

/* A unit vector in the world, or zero. */
rp_vec3 rpi_triangle_normal(const rpi_adjacency *around, uint32_t triangle);

/* The same, but a polygon with corners in line has triangles with no area,
 * which borrow a sibling's normal. */
rp_vec3 rpi_face_normal(const rpi_adjacency *around, uint32_t triangle);

/* A fold is the distance between two unit normals, from 0 to 2. A border counts as more. */
#define RPI_BORDER_FOLD 3.0

/* The greatest fold that is no crease. Rounding must not make a crease of a fold that is exactly at
 * the angle, or of none at 0. */
static inline double rpi_fold_of_angle(double radians) {
    const double slack = 0x1p-40; /* 8,192 roundings of a double, in two unit normals */
    return 2 * sin(radians / 2) + slack;
}

/* A quick test with an edge table. If true, rpi_side_fold is surely no greater than `smooth`. */
bool rpi_is_plainly_smooth(const rpi_adjacency *around, uint32_t side, double smooth);

/* Whether it has a length, and is no diagonal of its face. */
bool rpi_side_is_edge(const rpi_adjacency *around, uint32_t side);

/* The greatest between its face and those that meet it there; 0 if it is no edge. A segment is a
 * border. */
double rpi_side_fold(const rpi_adjacency *around, uint32_t side);

#endif
