/* Generated triangle meshes. A count of triangles is met only roughly unless noted. */
#ifndef SUPPORT_MESHES_H
#define SUPPORT_MESHES_H

#include "random.h"
#include <raypick/geometry.h>

typedef struct test_mesh {
    float *positions; /* packed, and one spare float, since Embree reads four at a time */
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} test_mesh;

/* Empty, with room for this many. */
test_mesh mesh_reserve(uint32_t vertices, uint32_t triangles);
uint32_t mesh_add_vertex(test_mesh *mesh, rp_vec3 position);
void mesh_add_triangle(test_mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
void mesh_free(test_mesh *mesh);

void mesh_set_vertex(test_mesh *mesh, uint32_t vertex, rp_vec3 position);
rp_vec3 mesh_vertex(const test_mesh *mesh, uint32_t vertex);
rp_vec3 mesh_corner(const test_mesh *mesh, uint32_t triangle, uint32_t corner);
rp_mesh_desc mesh_desc(const test_mesh *mesh, uint32_t flags, const rp_host *host);

/* Closed, welded and facing outward, with a radius between 1 - bumps and 1 + bumps. */
test_mesh mesh_ball(uint32_t triangles, double bumps);

/* Unit squares over x and y from 0 to `cells`, at z = 0 and facing +Z; two triangles each. */
test_mesh mesh_grid(uint32_t cells);

/* Exactly this many loose triangles, with centres within 1 of the origin on each axis and
 * corners within `reach` of those. */
test_mesh mesh_soup(test_random *random, uint32_t triangles, double reach);

/* Rods in all directions, as a CAD program tessellates them: each triangle runs a rod's length. */
test_mesh mesh_rods(uint32_t triangles);

/* A fine unit ball inside a coarse one, 10,000 times as wide. */
test_mesh mesh_stadium(uint32_t triangles);

/* Exactly this many copies of (-1, -1, 0), (1, -1, 0), (0, 1, 0). */
test_mesh mesh_identical(uint32_t triangles);

/* Exactly this many triangles whose centroids, and the centres of whose boxes, are the origin. */
test_mesh mesh_concentric(uint32_t triangles);

/* A box that reaches to plus and minus each of three right-handed axes. Each half of each side is a
 * grid of its own, `step` cells wider than the last. Unless that is 0, they meet at T-junctions. */
test_mesh mesh_block(const rp_vec3 axes[3], uint32_t cells, uint32_t step);

/* Closed and welded, from z = -1 to 1 and from radius 0.5 to 1. Each of its four surfaces has this
 * many bands of this many quads. */
test_mesh mesh_tube(uint32_t sides, uint32_t bands);

/* Puts the triangles, and the vertices too, in a random order. */
void mesh_shuffle(test_mesh *mesh, test_random *random);

/* A copy in which each triangle has three vertices of its own, in order. */
test_mesh mesh_unweld(const test_mesh *mesh);

#endif
