/* Objects that face the camera or keep their size on screen. */
#include "support/allocator.h"
#include "support/cameras.h"
#include "support/scenes.h"

static const uint32_t ICON = RP_FACE_CAMERA | RP_SCREEN_SIZE;

static rp_mat4 placed(rp_vec3 origin, double scale) {
    rp_mat4 turned = rp_mat4_multiply(rp_mat4_rotation(vec3(1, 2, 3), 1),
                                      rp_mat4_scaling(vec3(scale, scale, scale)));
    return rp_mat4_multiply(rp_mat4_translation(origin), turned);
}

static rp_vec3 world_point(const test_scene *scene, rp_id id, rp_vec3 point) {
    rp_mat4 world;
    assert_ok(rp_scene_get_world(scene->scene, id, &world));
    return rp_mat4_point(world, point);
}

static rp_id picked(const test_scene *scene, const rp_camera *camera, double x, double y) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_pick(scene->scene, camera, x, y, NULL, &hit));
    return hit.object;
}

static uint64_t enclosed(const test_scene *scene, const rp_camera *camera, drawn_point at,
                         double half) {
    const rp_vec2 corners[] = {{at.x - half, at.y - half}, {at.x + half, at.y + half}};
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_OBJECTS, NULL, &selection));
    assert_ok(rp_select(scene->scene, camera,
                        RP_WITH(rp_region, .points = corners, .point_count = 2),
                        RP_WITH(rp_select_options, .flags = RP_SELECT_ENCLOSED), NULL, selection));
    uint64_t count = rp_selection_count(selection, 0);
    rp_selection_destroy(selection);
    return count;
}

TEST(an_icon_is_a_square_of_one_size_from_anywhere) {
    test_random random = {7};
    test_scene scene = scene_open(NULL);
    rp_id group = scene_place(&scene, NULL, placed(vec3(0, 0, 0), 3));
    rp_id icon =
        scene_add(&scene, RP_WITH(rp_object, .geometry = scene_own_square(&scene), .flags = ICON,
                                  .parent = group, .transform = placed(vec3(0, 0, 0), 8)));
    for (uint32_t round = 0; round < test_rounds(100); round++) {
        rp_camera camera = plain_camera(round % 2);
        rp_vec3 origin = random_point(&random, 100);
        rp_vec3 eye = vec3_along(origin, random_direction(&random), random_between(&random, 8, 80));
        camera.view =
            rp_look_at(eye, vec3_add(origin, random_point(&random, 1)), vec3(0, 1, 0), RP_OPENGL);
        camera.pixel_ratio = 1 + round % 3;
        assert_ok(rp_scene_set_camera(scene.scene, &camera));
        assert_ok(rp_scene_move(scene.scene, group, placed(origin, 3)));
        drawn_point at = draw_point(&camera, origin);
        assert_int_equal(picked(&scene, &camera, at.x + 7.9, at.y - 7.9), icon);
        assert_int_equal(picked(&scene, &camera, at.x - 8.1, at.y), 0);
        assert_int_equal(picked(&scene, &camera, at.x, at.y + 8.1), 0);
        assert_int_equal(enclosed(&scene, &camera, at, 8.1), 1);
        assert_int_equal(enclosed(&scene, &camera, at, 7.9), 0);
    }
    scene_close(&scene);
}

TEST(each_flag_works_alone_and_children_follow) {
    test_scene scene = scene_open(NULL);
    rp_camera camera = plain_camera(false);
    rp_mat4 transform = placed(vec3(0, 0, -50), 2);
    rp_id facing =
        scene_add(&scene, RP_WITH(rp_object, .flags = RP_FACE_CAMERA, .transform = transform));
    rp_id sized =
        scene_add(&scene, RP_WITH(rp_object, .flags = RP_SCREEN_SIZE, .transform = transform));
    rp_id label = scene_add(&scene, RP_WITH(rp_object, .parent = facing, .flags = ICON,
                                            .transform = rp_mat4_translation(vec3(0, 0, 5))));
    assert_vec3_near(world_point(&scene, facing, vec3(1, 0, 0)),
                     rp_mat4_point(transform, vec3(1, 0, 0)), 0);
    assert_ok(rp_scene_set_camera(scene.scene, &camera));
    assert_vec3_near(world_point(&scene, facing, vec3(1, 1, 1)), vec3(2, 2, -48), 1e-12);
    assert_vec3_near(world_point(&scene, sized, vec3(2, 0, 0)),
                     rp_mat4_point(transform, vec3(1, 0, 0)), 1e-12);
    assert_vec3_near(world_point(&scene, label, vec3(10, 0, 0)), vec3(4, 0, -40), 1e-12);

    rp_object object = RP_INIT(rp_object);
    assert_ok(rp_scene_get(scene.scene, sized, &object));
    assert_int_equal(object.flags, RP_SCREEN_SIZE);
    assert_memory_equal(&object.transform, &transform, sizeof transform);

    /* Behind the eye it is a point, yet keeps its size for later. */
    rp_camera beyond = camera;
    beyond.view = rp_mat4_translation(vec3(0, 0, 60));
    assert_ok(rp_scene_set_camera(scene.scene, &beyond));
    assert_vec3_near(world_point(&scene, label, vec3(10, 0, 0)), vec3(0, 0, -40), 1e-12);
    assert_ok(rp_scene_set_parent(scene.scene, label, 0, RP_KEEP_IN_WORLD));
    assert_ok(rp_scene_set_camera(scene.scene, &camera));
    assert_vec3_near(world_point(&scene, label, vec3(10, 0, 0)), vec3(4, 0, -40), 1e-12);

    assert_status(rp_scene_set_camera(scene.scene, &RP_INIT(rp_camera)), RP_ERROR_CONVENTION);
    assert_status(rp_scene_set_camera(NULL, &camera), RP_ERROR_NULL);
    assert_ok(rp_scene_set_camera(scene.scene, NULL));
    assert_vec3_near(world_point(&scene, label, vec3(10, 0, 0)), vec3(10, 0, -40), 1e-12);
    scene_close(&scene);
}

TEST(billboards_come_and_go_while_memory_fails) {
    enum { COUNT = 40 };
    test_random random = {11};
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    test_scene scene = scene_open(&host);
    rp_id ids[COUNT] = {0};
    bool sized[COUNT] = {false};
    for (uint32_t round = 1; round < test_rounds(1000); round++) {
        uint32_t i = random_below(&random, COUNT);
        const rp_object *object = RP_WITH(rp_object, .flags = random_one_in(&random, 3) ? 0 : ICON);
        allocator.failing_call = allocator.calls + 1 + random_below(&random, 2);
        if (ids[i] && random_one_in(&random, 2)) {
            assert_ok(rp_scene_remove(scene.scene, ids[i]));
            ids[i] = 0;
        } else if ((ids[i] ? rp_scene_set(scene.scene, ids[i], object)
                           : rp_scene_add(scene.scene, object, &ids[i])) == RP_OK) {
            sized[i] = object->flags;
        }
        rp_camera camera = plain_camera(false);
        camera.view = rp_mat4_translation(vec3(0, 0, -100.0 * round));
        assert_ok(rp_scene_set_camera(scene.scene, &camera));
        for (i = 0; i < COUNT; i++) {
            if (ids[i]) {
                assert_near(world_point(&scene, ids[i], vec3(1, 0, 0)).x, sized[i] ? round : 1,
                            1e-6);
            }
        }
    }
    assert_true(allocator.failures > 0);
    scene_close(&scene);
    assert_int_equal(allocator.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_icon_is_a_square_of_one_size_from_anywhere),
        cmocka_unit_test(each_flag_works_alone_and_children_follow),
        cmocka_unit_test(billboards_come_and_go_while_memory_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
