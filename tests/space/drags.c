/* Colliding drags, and setting down. */
#include "brute.h"

#include <raypick/interact.h>

/* It looks down at the origin from the front. */
static rp_camera high_camera(void) {
    rp_camera camera = plain_camera(false);
    camera.view = rp_mat4_multiply(rp_mat4_rotation(vec3(1, 0, 0), 0.8),
                                   rp_mat4_translation(vec3(0, -12, -12)));
    return camera;
}

static rp_mat4 world_matrix(const test_scene *scene, rp_id id) {
    rp_mat4 world;
    assert_ok(rp_scene_get_world(scene->scene, id, &world));
    return world;
}

static rp_vec3 centre_of(const test_scene *scene, rp_id id) {
    return rp_mat4_point(world_matrix(scene, id), vec3(0, 0, 0));
}

static rp_vec2 drawn_at(rp_vec3 point) {
    rp_camera camera = high_camera();
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    assert_ok(rp_camera_project(&camera, point, &drawn));
    return (rp_vec2){drawn.x, drawn.y};
}

static rp_drag *take(const test_scene *scene, const rp_id *ids, uint32_t count, rp_drag_kind kind,
                     rp_vec3 axis) {
    rp_camera camera = high_camera();
    rp_vec2 at = drawn_at(centre_of(scene, ids[0]));
    rp_drag *drag = NULL;
    assert_ok(rp_drag_create(
        scene->scene, &camera, at.x, at.y,
        RP_WITH(rp_drag_desc, .kind = kind, .axis = axis, .objects = ids, .object_count = count),
        &drag));
    return drag;
}

static rp_motion pull_to(const test_scene *scene, rp_drag *drag, rp_vec3 point) {
    rp_camera camera = high_camera();
    rp_vec2 at = drawn_at(point);
    rp_motion motion = RP_INIT(rp_motion);
    assert_ok(rp_drag_update(drag, scene->scene, &camera, at.x, at.y,
                             RP_WITH(rp_drag_options, .flags = RP_COLLIDE), &motion));
    return motion;
}

static rp_geometry *own_cube(test_scene *scene) {
    return scene_take_mesh(scene, mesh_box(vec3(-1, -1, -1), vec3(1, 1, 1)), RP_TRIANGLES);
}

static rp_id add_block(test_scene *scene, rp_geometry *cube, rp_vec3 centre, rp_vec3 half) {
    return scene_place(scene, cube,
                       rp_mat4_multiply(rp_mat4_translation(centre), rp_mat4_scaling(half)));
}

/* The least move that would part two placed cubes; negative if they are apart. */
static double penetration(rp_mat4 a, rp_mat4 b) {
    rp_vec3 halves[6];
    for (int i = 0; i < 6; i++) {
        halves[i] = rp_mat4_direction(i < 3 ? a : b, vec3_axis(i % 3));
    }
    rp_vec3 between = vec3_sub(rp_mat4_point(a, vec3(0, 0, 0)), rp_mat4_point(b, vec3(0, 0, 0)));
    double least = INFINITY;
    for (int i = 0; i < 36; i++) {
        rp_vec3 axis = vec3_normalize(vec3_cross(halves[i / 6], halves[i % 6]));
        double depth = -fabs(vec3_dot(axis, between));
        for (int k = 0; k < 6; k++) {
            depth += fabs(vec3_dot(axis, halves[k]));
        }
        least = vec3_largest(axis) > 0 ? min_double(depth, least) : least;
    }
    return least;
}

enum { WALLS = 6, BLOCKS = 18 };

/* A closed room of thin walls. Half its blocks are equal and stand flush; the rest are turned. */
static void furnish(test_scene *scene, test_random *random) {
    rp_geometry *cube = own_cube(scene);
    for (int i = 0; i < WALLS; i++) {
        rp_vec3 out = vec3_axis(i / 2);
        add_block(scene, cube, vec3_scale(out, i % 2 ? 5 + 0x1p-7 : -5 - 0x1p-7),
                  vec3_along(vec3(5, 5, 5), out, 0x1p-7 - 5));
    }
    for (int i = 0; i < BLOCKS / 2; i++) {
        int column = i % 3 - 1, row = i / 3 - 1;
        add_block(scene, cube, vec3(2 * column, -4, 2 * row), vec3(1, 1, 1));
        rp_mat4 turned = rp_mat4_multiply(rp_mat4_rotation(random_direction(random), 1 + i),
                                          rp_mat4_scaling(vec3(0.9, i % 2 ? 0.02 : 0.5, 0.7)));
        scene_place(scene, cube,
                    rp_mat4_multiply(rp_mat4_translation(vec3(3 * column, 0, 3 * row)), turned));
    }
}

static void check_apart(const test_scene *scene, rp_id moved) {
    assert_true(vec3_largest(centre_of(scene, moved)) < 5);
    for (rp_id other = 1; other <= WALLS + BLOCKS; other++) {
        assert_true(other == moved ||
                    penetration(world_matrix(scene, moved), world_matrix(scene, other)) < 1e-4);
    }
}

TEST(a_thousand_drags_leave_nothing_passing_through) {
    test_random random = {1};
    test_scene scene = scene_open(NULL);
    furnish(&scene, &random);
    uint32_t stopped = 0, went_far = 0, rounds = test_rounds(1000);
    for (uint32_t round = 0; round < rounds; round++) {
        const rp_id ids[2] = {WALLS + 1 + random_below(&random, BLOCKS),
                              WALLS + 1 + random_below(&random, BLOCKS)};
        rp_drag_kind kind = random_below(&random, RP_DRAG_SURFACE + 1);
        rp_vec3 axis =
            round % 2 ? vec3_axis((int)random_below(&random, 3)) : random_direction(&random);
        uint32_t count = 1 + random_one_in(&random, 5);
        rp_drag *drag = take(&scene, ids, count, kind, axis);
        rp_motion motion = RP_INIT(rp_motion);
        for (int step = 0; step < 3; step++) {
            motion = pull_to(&scene, drag, random_point(&random, 9));
            check_apart(&scene, ids[0]);
            check_apart(&scene, ids[count - 1]);
        }
        stopped += motion.stuck && motion.target;
        went_far += vec3_length(motion.offset) > 1;
        rp_drag_destroy(drag);
        if (round % 3 == 0) {
            assert_ok(rp_set_down(scene.scene, ids, 1, vec3(0, -1, 0), NULL, NULL, NULL));
            check_apart(&scene, ids[0]);
        }
    }
    assert_true(stopped > rounds / 3 && went_far > rounds / 3);
    scene_close(&scene);
}

TEST(a_crate_slides_along_a_wall_into_a_corner_and_back) {
    test_scene scene = scene_open(NULL);
    rp_geometry *cube = own_cube(&scene);
    rp_id crate = add_block(&scene, cube, vec3(0, 1, 0), vec3(1, 1, 1));
    add_block(&scene, cube, vec3(0, -1, 0), vec3(20, 1, 20));
    add_block(&scene, cube, vec3(0, 1, -7), vec3(20, 1, 1));
    rp_id wall = add_block(&scene, cube, vec3(4, 1, 5), vec3(1, 1, 7));
    add_block(&scene, cube, vec3(4, 1, -4), vec3(1, 1, 2));
    rp_drag *drag = take(&scene, &crate, 1, RP_DRAG_PLANE, vec3(0, 1, 0));
    rp_motion motion = pull_to(&scene, drag, vec3(9, 1, 3));
    assert_true(motion.stuck && motion.target == wall);
    assert_vec3_near(centre_of(&scene, crate), vec3(2, 1, 3), 1e-3);
    pull_to(&scene, drag, vec3(9, 1, -20));
    assert_vec3_near(centre_of(&scene, crate), vec3(2, 1, -5), 1e-3);
    motion = pull_to(&scene, drag, vec3(-3, 1, 1));
    assert_true(!motion.stuck && !motion.target);
    assert_vec3_near(centre_of(&scene, crate), vec3(-3, 1, 1), 1e-9);
    assert_ok(rp_scene_remove(scene.scene, crate));
    assert_false(pull_to(&scene, drag, vec3(9, 1, 3)).stuck);
    rp_drag_destroy(drag);

    rp_camera camera = high_camera();
    drag = take(&scene, &wall, 1, RP_DRAG_SURFACE, vec3(0, 1, 0));
    assert_status(rp_drag_update(drag, scene.scene, &camera, 1, 1,
                                 RP_WITH(rp_drag_options, .flags = RP_COLLIDE | RP_ALIGN_TO_NORMAL),
                                 NULL),
                  RP_ERROR_OPTION);
    rp_drag_destroy(drag);
    scene_close(&scene);
}

TEST(a_card_is_not_pushed_through_the_back_of_a_sheet) {
    test_scene scene = scene_open(NULL);
    rp_geometry *square = scene_own_square(&scene);
    rp_id card = scene_place_at(&scene, square, 0, 0, -2);
    add_block(&scene, square, vec3(0, 0, 0), vec3(9, 9, 1));
    rp_drag *drag = take(&scene, &card, 1, RP_DRAG_AXIS, vec3(0, 0, 1));
    for (int i = 1; i < 5; i++) {
        assert_near(pull_to(&scene, drag, vec3(0, 0, i)).offset.z, 2, 1e-3);
    }
    assert_near(pull_to(&scene, drag, vec3(0, 0, -3)).offset.z, -1, 1e-9);
    rp_drag_destroy(drag);
    scene_close(&scene);
}

TEST(setting_down) {
    test_scene scene = scene_open(NULL);
    rp_geometry *cube = own_cube(&scene);
    rp_id table = add_block(&scene, cube, vec3(0, -1, 0), vec3(5, 1, 5));
    rp_id group =
        scene_add(&scene, RP_WITH(rp_object, .transform = rp_mat4_scaling(vec3(2, 2, 2))));
    const rp_id ids[] = {add_block(&scene, cube, vec3(0, 9, 0), vec3(1, 1, 1)),
                         add_block(&scene, cube, vec3(0, 4, 0), vec3(1, 1, 1))};
    assert_ok(rp_scene_set_parent(scene.scene, ids[0], group, RP_KEEP_IN_WORLD));
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_set_down(scene.scene, ids, 2, vec3(0, -1e-9, 0), NULL, NULL, &hit));
    assert_int_equal(hit.object, table);
    assert_near(hit.distance, 3, 0);
    assert_vec3_near(centre_of(&scene, ids[0]), vec3(0, 6, 0), 0);
    assert_ok(rp_set_down(scene.scene, &group, 1, vec3(0, -1, 0), NULL, NULL, &hit));
    assert_int_equal(hit.object, ids[1]);
    assert_ok(rp_set_down(scene.scene, &group, 1, vec3(0, 1, 0), NULL, NULL, &hit));
    assert_int_equal(hit.kind, RP_HIT_NONE);
    assert_vec3_near(centre_of(&scene, ids[0]), vec3(0, 3, 0), 0);
    assert_status(rp_set_down(scene.scene, ids, 2, vec3(0, 0, 0), NULL, NULL, NULL), RP_ERROR_AXIS);
    assert_status(rp_set_down(scene.scene, &(rp_id){99}, 1, vec3(0, 1, 0), NULL, NULL, NULL),
                  RP_ERROR_ID);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_drags_leave_nothing_passing_through),
        cmocka_unit_test(a_crate_slides_along_a_wall_into_a_corner_and_back),
        cmocka_unit_test(a_card_is_not_pushed_through_the_back_of_a_sheet),
        cmocka_unit_test(setting_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
