/* The options that keep a drag from shearing, and from running away. */
#include "fixture.h"
#include "support/random.h"

static rp_vec3 axis_of(rp_id object, int axis) {
    return rp_mat4_direction(world_of(object), vec3_axis(axis));
}

/* The greatest cosine between two of its axes. */
static double shear_of(rp_id object) {
    double most = 0;
    for (int i = 0; i < 3; i++) {
        most = max_double(most, fabs(vec3_dot(vec3_normalize(axis_of(object, i)),
                                              vec3_normalize(axis_of(object, (i + 1) % 3)))));
    }
    return most;
}

static rp_mat4 turned(rp_vec3 axis, double angle) {
    return rp_mat4_multiply(at(0, 0, -10), rp_mat4_rotation(axis, angle));
}

/* Doubles along the world's X. */
static void stretch(rp_id object, uint32_t flags) {
    rp_drag *drag = hold(60, 50, DESC(ONLY(object), .kind = RP_DRAG_SCALE, .axis = {1, 0, 0}));
    assert_near(pull(drag, 70, 50, OPTIONS(.flags = flags)).scale, 2, CLOSE);
    rp_drag_destroy(drag);
}

TEST(a_stretch_shears_only_if_it_may) {
    rp_id sheared = add(w.cube, turned(vec3(0, 0, 1), 0.5));
    rp_id kept = add(w.cube, turned(vec3(0, 0, 1), 0.5));
    rp_id square = add(w.cube, turned(vec3(0, 0, 1), RP_PI / 2));
    stretch(sheared, 0);
    stretch(kept, RP_NO_SHEAR);
    stretch(square, RP_NO_SHEAR);
    assert_true(shear_of(sheared) > 0.5);
    assert_near(shear_of(kept), 0, CLOSE);
    assert_near(vec3_length(axis_of(kept, 0)), hypot(2 * cos(0.5), sin(0.5)), CLOSE);
    assert_at(axis_of(square, 0), 0, 1, 0);
    assert_at(axis_of(square, 1), -2, 0, 0);
}

TEST(a_group_is_stretched_no_more_freely_than_its_members_allow) {
    rp_id wheel = add(w.cube, turned(vec3(0, 0, 1), 0.5));
    rp_id truck = add_group(at(0, 0, -10), wheel, 0);
    stretch(truck, RP_NO_SHEAR);
    assert_near(shear_of(wheel), 0, CLOSE);
    assert_at(rp_mat4_direction(world_of(truck), vec3(1, 1, 1)), 2, 2, 1);

    rp_id door = add(w.cube, turned(vec3(1, 0, 0), 0.5));
    rp_id yard = add_group(at(0, 0, -10), truck, 0);
    assert_ok(rp_scene_set_parent(w.scene, door, yard, RP_KEEP_IN_WORLD));
    stretch(yard, RP_NO_SHEAR);
    assert_at(rp_mat4_direction(world_of(yard), vec3(1, 1, 1)), 2, 2, 2);
}

TEST(a_gizmo_moves_along_the_world_and_scales_along_the_object) {
    rp_id cubes[] = {add(w.cube, turned(vec3(0, 0, 1), RP_PI / 4)),
                     add(w.cube, turned(vec3(1, 2, 3), 1))};
    rp_gizmo gizmo = {.size = sizeof gizmo,
                      .flags = RP_GIZMO_NO_SHEAR,
                      .length = 40,
                      .tolerance = 1,
                      .handles = RP_HANDLE_MOVE_X | RP_HANDLE_SCALE_X,
                      .transform = world_of(cubes[0])};
    uint32_t handle = 0;
    assert_ok(rp_gizmo_pick(&gizmo, &w.camera, 76, 50, &handle));
    assert_int_equal(handle, RP_HANDLE_MOVE_X);
    assert_ok(rp_gizmo_pick(&gizmo, &w.camera, 68, 32, &handle));
    assert_int_equal(handle, RP_HANDLE_SCALE_X);

    rp_drag *drag =
        hold(68, 32, DESC(.objects = cubes, .object_count = 2, .gizmo = &gizmo, .handle = handle));
    pull(drag, 86, 14, NULL);
    assert_at(axis_of(cubes[0], 0), sqrt(2), sqrt(2), 0);
    assert_near(vec3_length(axis_of(cubes[0], 1)), 1, CLOSE);
    assert_near(shear_of(cubes[1]), 0, CLOSE);
    rp_drag_destroy(drag);
}

/* The floor is 1 below the eye, and the point is held 4 pixels below the horizon. */
static rp_drag *hold_at_a_grazing_angle(rp_drag_kind kind) {
    return hold(50, 54,
                DESC(.kind = kind, .grab = POINT(0, -1, -12.5),
                     .axis = kind == RP_DRAG_AXIS ? vec3(0, 0, 1) : vec3(0, 1, 0)));
}

TEST(one_pixel_moves_no_further_than_its_limit) {
    const rp_drag_kind kinds[] = {RP_DRAG_AXIS, RP_DRAG_PLANE, RP_DRAG_SURFACE};
    test_random random = {260};
    add_floor(-1);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        rp_drag *drag = hold_at_a_grazing_angle(kinds[i]);
        double before = pull(drag, 50, 51.25, NULL).offset.z;
        assert_near(pull(drag, 50, 50.25, NULL).offset.z - before, -160, 1e-6);
        rp_drag_destroy(drag);

        const rp_drag_options *options = OPTIONS(.limit_per_pixel = 0.5);
        drag = hold_at_a_grazing_angle(kinds[i]);
        for (int y = 53; y > 45; y--) { /* and on, over the horizon */
            rp_motion motion = pull(drag, 50, y, options);
            assert_at(motion.offset, 0, 0, -0.5 * (54 - y));
            assert_true(motion.stuck);
        }
        rp_vec2 at = {50, 46};
        rp_vec3 offset = {0, 0, -4};
        for (uint32_t round = 0; round < test_rounds(300); round++) {
            rp_vec2 step = {random_between(&random, -1, 1), random_between(&random, -1, 1.05)};
            at = (rp_vec2){at.x + step.x, at.y + step.y};
            rp_vec3 next = pull(drag, at.x, at.y, options).offset;
            assert_true(vec3_length(vec3_sub(next, offset)) <= 0.5 * hypot(step.x, step.y) + CLOSE);
            assert_near(next.y, 0, CLOSE);
            offset = next;
        }
        if (kinds[i] != RP_DRAG_SURFACE) {
            assert_vec3_near(pull(drag, 50, 54, options).offset, vec3(0, 0, 0), 1e-6);
        }
        rp_drag_destroy(drag);
    }
}

TEST(a_move_within_the_limit_is_as_without_it) {
    const rp_drag_options *options = OPTIONS(.limit_per_pixel = 0.5);
    rp_drag *drag = hold(50, 50, DESC(.grab = POINT(0, 0, -10)));
    for (int i = 0; i < 2; i++) {
        rp_motion motion = pull(drag, 60, 45, options);
        assert_at(motion.offset, 2, 1, 0);
        assert_false(motion.stuck);
    }
    w.camera.view = at(-3, 0, 0);
    assert_at(pull(drag, 60, 45, options).offset, 5, 1, 0);
    assert_status(
        rp_drag_update(drag, w.scene, &w.camera, 0, 0, OPTIONS(.limit_per_pixel = -1), NULL),
        RP_ERROR_RADIUS);
    rp_drag_destroy(drag);
}

TEST(a_held_back_move_still_takes_steps_and_leaps_off_a_ledge) {
    add_floor(-1);
    rp_drag *drag = hold_at_a_grazing_angle(RP_DRAG_PLANE);
    for (int y = 53; y >= 49; y--) {
        assert_at(pull(drag, 50, y, OPTIONS(.limit_per_pixel = 0.2, .step = 1)).offset, 0, 0,
                  y > 51 ? 0 : -1);
    }
    rp_drag_destroy(drag);

    rp_id ledge = add(w.sheet, at(0, -0.2, -2));
    drag = hold(70, 55, DESC(.kind = RP_DRAG_SURFACE, .grab = POINT(0.8, -0.2, -2)));
    assert_int_equal(pull(drag, 74, 55, OPTIONS(.limit_per_pixel = 0.1)).target, ledge);
    assert_at(pull(drag, 76, 55, OPTIONS(.limit_per_pixel = 0.1)).grab, 5.2, -1, -10);
    rp_drag_destroy(drag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_stretch_shears_only_if_it_may),
        WORLD_TEST(a_group_is_stretched_no_more_freely_than_its_members_allow),
        WORLD_TEST(a_gizmo_moves_along_the_world_and_scales_along_the_object),
        WORLD_TEST(one_pixel_moves_no_further_than_its_limit),
        WORLD_TEST(a_move_within_the_limit_is_as_without_it),
        WORLD_TEST(a_held_back_move_still_takes_steps_and_leaps_off_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
