/* Closed meshes whose insides are known without a ray. */
#ifndef SOLIDS_BODIES_H
#define SOLIDS_BODIES_H

#include "support/awkward.h"
#include "support/rational.h"

/* Up to five tetrahedra, with corners within 2 of the origin. They overlap, touch, and face either
 * way. Tetrahedron n has the vertices and the triangles from 4n on. */
test_mesh random_tetrahedra(test_random *random);

/* It faces outward, unless its corners are swapped on one axis or all three. */
void add_box(test_mesh *mesh, rp_vec3 low, rp_vec3 high);

/* A scene with that one box, whose id is 1. */
test_scene scene_of_box(rp_vec3 low, rp_vec3 high);

/* Of any kind that has an inverse. */
rp_mat4 solid_matrix(test_random *random);

rational3 exact_vertex(const placed_mesh *placed, uint32_t vertex);
rational exact_height(rp_plane plane, rational3 point);

typedef enum whereabouts { OUTSIDE, ON_SURFACE, WITHIN } whereabouts;

/* By the signed count of the tetrahedra that hold it. */
whereabouts locate_in_tetrahedra(const placed_mesh *placed, rational3 point);

#endif
