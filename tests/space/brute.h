/* Slow and plain geometry of convex polygons, and scenes that the tests of space share. */
#ifndef TESTS_SPACE_BRUTE_H
#define TESTS_SPACE_BRUTE_H

#include "support/yard.h"

/* Of a segment's or a point's corners too. Its distance from anything is infinite with none. */
typedef struct polygon {
    uint32_t count;
    rp_vec3 corners[24];
} polygon;

polygon polygon_of(const primitive *p);
polygon polygon_cut(polygon whole, const rp_plane *planes, uint32_t count);

/* What the yard's clip planes leave of a primitive. */
polygon polygon_kept(const yard *y, const primitive *p);

/* By a search along each side of each, on which the distance from the other is convex. */
double polygon_distance(const polygon *a, const polygon *b);

/* Closed, welded and facing outward. */
test_mesh mesh_box(rp_vec3 low, rp_vec3 high);

/* The unit sphere as a custom shape. Its upper half is face 70, and its lower half face 3. */
rp_geometry *scene_own_custom_ball(test_scene *scene);

rp_selection *selection_of(rp_element element);

#define BODY(id) RP_WITH(rp_body, .objects = &(id), .object_count = 1)

/* The scene keeps a copy of the mesh, which is freed. */
rp_geometry *scene_take_mesh(test_scene *scene, test_mesh mesh, rp_topology topology);
rp_id scene_add_box(test_scene *scene, rp_vec3 low, rp_vec3 high, rp_mat4 transform);

#endif
