#include "fixture.h"

world w;

static rp_geometry *mesh_of(const float *corners, uint32_t corner_count, const uint32_t *indices,
                            uint32_t index_count) {
    rp_geometry *mesh = NULL;
    assert_ok(rp_mesh_create(RP_WITH(rp_mesh_desc, .positions = corners, .indices = indices,
                                     .vertex_count = corner_count, .index_count = index_count),
                             &mesh));
    return mesh;
}

int open_world(void **state __attribute__((unused))) {
    static const float cube[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                 -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t cube_sides[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                          2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    static const float sheet[] = {-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1};
    static const uint32_t sheet_halves[] = {0, 2, 1, 1, 2, 3};
    w.camera = *RP_WITH(rp_camera, .convention = RP_OPENGL, .viewport = {0, 0, 100, 100},
                        .projection = rp_perspective(RP_PI / 2, 1, 0.1, INFINITY, RP_OPENGL));
    w.cube = mesh_of(cube, 8, cube_sides, COUNT_OF(cube_sides));
    w.sheet = mesh_of(sheet, 4, sheet_halves, COUNT_OF(sheet_halves));
    assert_ok(rp_scene_create(NULL, &w.scene));
    return 0;
}

int close_world(void **state __attribute__((unused))) {
    rp_scene_destroy(w.scene);
    rp_geometry_destroy(w.cube);
    rp_geometry_destroy(w.sheet);
    return 0;
}

rp_mat4 at(double x, double y, double z) {
    return rp_mat4_translation(vec3(x, y, z));
}

rp_id add(rp_geometry *geometry, rp_mat4 transform) {
    rp_object *object = RP_WITH(rp_object, .geometry = geometry, .transform = transform);
    rp_id id = 0;
    assert_ok(rp_scene_add(w.scene, object, &id));
    object->tag = id + 100;
    assert_ok(rp_scene_set(w.scene, id, object));
    return id;
}

rp_id add_cube(double x, double y, double z) {
    return add(w.cube, at(x, y, z));
}

rp_id add_floor(double y) {
    return add(w.sheet, rp_mat4_multiply(at(0, y, 0), rp_mat4_scaling(vec3(1e4, 1, 1e4))));
}

rp_id add_group(rp_mat4 transform, rp_id first, rp_id second) {
    rp_id group = add(NULL, transform);
    assert_ok(first ? rp_scene_set_parent(w.scene, first, group, RP_KEEP_IN_WORLD) : RP_OK);
    assert_ok(second ? rp_scene_set_parent(w.scene, second, group, RP_KEEP_IN_WORLD) : RP_OK);
    return group;
}

rp_mat4 world_of(rp_id object) {
    rp_mat4 matrix;
    assert_ok(rp_scene_get_world(w.scene, object, &matrix));
    return matrix;
}

rp_mat4 transform_of(rp_id object) {
    rp_object found = RP_INIT(rp_object);
    assert_ok(rp_scene_get(w.scene, object, &found));
    return found.transform;
}

rp_vec3 origin_of(rp_id object) {
    return rp_mat4_point(world_of(object), vec3(0, 0, 0));
}

rp_vec2 window_point(rp_vec3 point) {
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    assert_ok(rp_camera_project(&w.camera, point, &drawn));
    assert_true(drawn.in_front);
    return (rp_vec2){drawn.x, drawn.y};
}

rp_drag *hold(double x, double y, const rp_drag_desc *desc) {
    rp_drag *drag = NULL;
    assert_ok(rp_drag_create(w.scene, &w.camera, x, y, desc, &drag));
    return drag;
}

rp_motion pull(rp_drag *drag, double x, double y, const rp_drag_options *options) {
    rp_motion motion = RP_INIT(rp_motion);
    assert_ok(rp_drag_update(drag, w.scene, &w.camera, x, y, options, &motion));
    return motion;
}
