/* Pointers and drags that are rays. */
#include "listening.h"

/* A hand below and to the right of the eye. */
static const rp_vec3 hand = {3, -2, -2};

static rp_ray towards(double x, double y, double z) {
    return (rp_ray){.origin = hand, .direction = vec3_sub(vec3(x, y, z), hand)};
}

static rp_drag *hold_along(rp_ray ray, const rp_drag_desc *desc) {
    rp_drag *drag = NULL;
    assert_ok(rp_drag_create_ray(w.scene, desc->handle ? &w.camera : NULL, &ray, desc, &drag));
    return drag;
}

static rp_motion swing(rp_drag *drag, rp_ray ray) {
    rp_motion motion = RP_INIT(rp_motion);
    assert_ok(rp_drag_update_ray(drag, w.scene, &ray, NULL, &motion));
    return motion;
}

TEST(a_ray_hovers_clicks_and_drags_with_no_camera) {
    rp_id behind = add_cube(0, 0, 10);
    rp_input input = {.size = sizeof input, .ray = towards(0, 0, 9)};
    assert_ok(rp_pointers_feed(pointers, w.scene, NULL, &input, NULL));
    expect(heard(), "enter:3");
    assert_true(details[0].from_ray && vec3_equal(details[0].ray.origin, hand));
    assert_at(hits[0].position, 0, 0, 9);
    assert_ok(rp_scene_remove(w.scene, behind));
    assert_ok(rp_pointers_refresh(pointers, w.scene, NULL, NULL));
    expect(heard(), "leave:3");

    /* A hand that moves but keeps its aim still clicks. */
    expect(INPUT(DOWN, .ray = towards(0, 0, -9), .seconds = 1), "enter:1 press:1");
    expect(INPUT(UP, .ray = {.direction = {0, 0.001, -1}}), "release:1 click:1");
    INPUT(DOWN, .ray = towards(0, 0, -9), .seconds = 1.2);
    expect(INPUT(UP, .ray = towards(0, 0, -9)), "release:1 click:1 double:1");

    INPUT(DOWN, .ray = {.direction = {0, 0, -1}});
    expect(INPUT(MOVE, .ray = {.direction = {tan(0.39 * RP_PI / 180), 0, -1}}), "");
    expect(INPUT(MOVE, .ray = {.direction = {tan(0.41 * RP_PI / 180), 0, -1}}), "start:1 drag:1");
    assert_true(details[0].ray.direction.x == 0 && details[1].ray.direction.x > 0);
    expect(INPUT(UP, .ray = towards(6, 0, -9)), "drag:1 release:1 drop:1 leave:1 enter:2");
    assert_int_equal(hits[2].object, 2);

    MOVE(50, 50);
    assert_false(details[0].from_ray);
    assert_status(rp_pointers_refresh(pointers, w.scene, NULL, NULL), RP_ERROR_NULL);
}

TEST(a_ray_snaps_within_an_angle_and_keeps_its_limits) {
    rp_ray past = {.origin = {1.1, 0, 0}, .direction = {0, 0, -2}}; /* by 0.52 degrees at least */
    options.snap = RP_WITH(rp_snap_options, .radius = 5);
    expect(INPUT(MOVE, .ray = past), "");
    options.snap = RP_WITH(rp_snap_options, .radius = 7);
    expect(refresh(), "enter:1");
    assert_near(hits[0].t, hits[0].distance / 2, CLOSE);
    past.t_max = 4;
    expect(INPUT(MOVE, .ray = past), "leave:1");
}

TEST(a_ray_carries_an_object_all_the_way_round) {
    rp_id cube = 1;
    rp_drag *drag = hold_along((rp_ray){.direction = {0, 0, -1}}, DESC(ONLY(cube)));
    for (int degrees = 0; degrees <= 360; degrees += degrees < 180 ? 10 : 180) {
        rp_vec3 ahead = {0, sin(degrees * RP_PI / 180), -cos(degrees * RP_PI / 180)};
        swing(drag, (rp_ray){.origin = hand, .direction = ahead});
        assert_vec3_near(origin_of(cube), vec3_along(hand, ahead, 10), CLOSE);
    }
    rp_drag_destroy(drag);
}

TEST(what_a_ray_holds_stays_on_it) {
    rp_id cube = 1;
    add_floor(-5);
    const rp_drag_desc *descs[] = {DESC(.kind = RP_DRAG_PLANE, .axis = {0, 1, 0}),
                                   DESC(.kind = RP_DRAG_SURFACE),
                                   DESC(.kind = RP_DRAG_AXIS, .axis = {8, 0, 15})};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        rp_drag_desc desc = *descs[i];
        desc.objects = &cube;
        desc.object_count = 1;
        desc.grab = POINT(0, -3, -10);
        assert_ok(rp_scene_move(w.scene, cube, at(0, -4, -10)));
        rp_drag *drag = hold_along(towards(0, -3, -10), &desc);
        assert_at(swing(drag, towards(0, -3, -10)).offset, 0, 0, 0);
        swing(drag, towards(8, -3, 5));
        assert_at(origin_of(cube), 8, -4, 5);
        rp_drag_destroy(drag);
    }
}

TEST(a_ray_takes_the_handles_that_the_eye_sees) {
    rp_id cube = 1;
    /* An axis is 4 long. */
    rp_gizmo gizmo = {.size = sizeof gizmo,
                      .transform = at(0, 0, -10),
                      .length = 20,
                      .handles = RP_HANDLE_MOVE_X | RP_HANDLE_TURN_Z | RP_HANDLE_SCALE_UNIFORM};
    options.gizmo = &gizmo;
    expect(INPUT(MOVE, .ray = towards(3, 0, -10)), "enter:h1");
    expect(INPUT(MOVE, .ray = towards(3, 1, -10)), "leave:h1");
    expect(INPUT(MOVE, .ray = towards(0, 4.8, -10)), "enter:h512");

    rp_drag *drag = hold_along(towards(0, 4.8, -10),
                               DESC(ONLY(cube), .gizmo = &gizmo, .handle = RP_HANDLE_TURN_Z));
    assert_near(swing(drag, towards(-2, 0, -10)).angle, RP_PI / 2, CLOSE);
    rp_drag_destroy(drag);

    /* From the centre, ten degrees to the right double the scale. */
    drag = hold_along((rp_ray){.direction = {0, 0, -1}},
                      DESC(ONLY(cube), .gizmo = &gizmo, .handle = RP_HANDLE_SCALE_UNIFORM));
    rp_motion motion = {0};
    for (int degrees = 1; degrees <= 10; degrees++) {
        motion = swing(drag, (rp_ray){.direction = {tan(degrees * RP_PI / 180), 0, -1}});
    }
    assert_near(motion.scale, 2, 1e-3);
    rp_drag_destroy(drag);
}

TEST(bad_rays_are_refused) {
    rp_id cube = 1;
    uint32_t handle = 0;
    rp_ray ray = towards(0, 0, -10);
    rp_drag *drag = NULL;
    assert_status(rp_drag_create_ray(w.scene, NULL, NULL, DESC(ONLY(cube)), &drag), RP_ERROR_NULL);
    assert_status(rp_gizmo_cast(NULL, &w.camera, &(rp_ray){0}, &handle), RP_ERROR_RAY_DIRECTION);
    assert_status(
        rp_pointers_feed(pointers, w.scene, NULL, RP_WITH(rp_input, .ray.direction.x = NAN), NULL),
        RP_ERROR_RAY);
    drag = hold_along(ray, DESC(ONLY(cube)));
    assert_status(rp_drag_update(drag, w.scene, &w.camera, 0, 0, NULL, NULL), RP_ERROR_OPTION);
    assert_status(rp_drag_update_ray(drag, w.scene, &(rp_ray){0}, NULL, NULL),
                  RP_ERROR_RAY_DIRECTION);
    rp_drag_destroy(drag);
    drag = hold(50, 50, DESC(ONLY(cube)));
    assert_status(rp_drag_update_ray(drag, w.scene, &ray, NULL, NULL), RP_ERROR_OPTION);
    rp_drag_destroy(drag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POINTER_TEST(a_ray_hovers_clicks_and_drags_with_no_camera),
        POINTER_TEST(a_ray_snaps_within_an_angle_and_keeps_its_limits),
        POINTER_TEST(a_ray_carries_an_object_all_the_way_round),
        POINTER_TEST(what_a_ray_holds_stays_on_it),
        POINTER_TEST(a_ray_takes_the_handles_that_the_eye_sees),
        POINTER_TEST(bad_rays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
