/* The world of the worked examples: the eye at the origin looks along -Z through 90 degrees, in a
 * window of 100 by 100. At depth d, the window point (x, y) is ((x - 50) d / 50, (50 - y) d / 50).
 */
#ifndef INTERACT_FIXTURE_H
#define INTERACT_FIXTURE_H

#include "support/check.h"
#include <raypick/interact.h>

#define CLOSE 1e-9

typedef struct world {
    rp_camera camera;
    rp_scene *scene;
    rp_geometry *cube;  /* from -1 to 1 */
    rp_geometry *sheet; /* y = 0, with x and z from -1 to 1 */
} world;

/* An empty scene and the camera above, made afresh for each test by WORLD_TEST. */
extern world w;
int open_world(void **state);
int close_world(void **state);
#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

rp_mat4 at(double x, double y, double z);

/* Its tag is 100 more than its id. */
rp_id add(rp_geometry *geometry, rp_mat4 transform);
rp_id add_cube(double x, double y, double z);
rp_id add_floor(double y);

/* An object with no geometry. Any children of yours that are listed join it where they are. */
rp_id add_group(rp_mat4 transform, rp_id first, rp_id second);

rp_mat4 world_of(rp_id object);
rp_mat4 transform_of(rp_id object);
rp_vec3 origin_of(rp_id object);
rp_vec2 window_point(rp_vec3 point);

rp_drag *hold(double x, double y, const rp_drag_desc *desc);
rp_motion pull(rp_drag *drag, double x, double y, const rp_drag_options *options);

#define DESC(...) RP_WITH(rp_drag_desc, __VA_ARGS__)
#define OPTIONS(...) RP_WITH(rp_drag_options, __VA_ARGS__)
#define POINT(x, y, z) (&(rp_vec3){x, y, z})
#define ONLY(id) .objects = &(id), .object_count = 1

#define assert_at(value, x, y, z) assert_vec3_near(value, vec3(x, y, z), CLOSE)
#define assert_transform(object, expected)                                                         \
    assert_memory_equal((rp_mat4[]){transform_of(object)}, &(expected), sizeof(rp_mat4))

#endif
