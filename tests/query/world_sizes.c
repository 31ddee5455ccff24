/* Points and lines with a size in world units, against a search of all of them. */
#include "support/cameras.h"
#include "support/scenes.h"

enum { POINTS = 400, CLOUDS = 2 };

typedef struct sized_point {
    drawn_point at;
    double radius, width, distance;
} sized_point;

static sized_point size_up(const rp_camera *camera, const rp_object *object, rp_vec3 local) {
    rp_vec3 world = rp_mat4_point(object->transform, local);
    rp_screen_point seen = RP_INIT(rp_screen_point);
    assert_ok(rp_camera_project(camera, world, &seen));
    double width = fmax(object->world_size, object->pixel_size * seen.world_per_pixel);
    return (sized_point){draw_point(camera, world), width / seen.world_per_pixel / 2, width,
                         seen.distance};
}

static double pixels_from_rim(sized_point point, rp_vec2 cursor) {
    return fmax(hypot(point.at.x - cursor.x, point.at.y - cursor.y) - point.radius, 0);
}

static bool shows(const sized_point *all, sized_point point) {
    for (int i = 0; i < CLOUDS * POINTS; i++) {
        if (all[i].at.in_view && point.distance - all[i].distance > all[i].width &&
            pixels_from_rim(all[i], (rp_vec2){point.at.x, point.at.y}) == 0) {
            return false;
        }
    }
    return point.at.in_view;
}

static rp_object add_sized(test_scene *scene, test_random *random, const float *positions,
                           uint32_t count, rp_topology topology) {
    rp_object object = RP_INIT(rp_object);
    object.geometry =
        scene_own_desc(scene, RP_WITH(rp_mesh_desc, .topology = topology, .positions = positions,
                                      .vertex_count = count,
                                      .flags = random_one_in(random, 3) ? RP_DEFER_INDEX : 0));
    object.transform = rp_mat4_multiply(rp_mat4_rotation(random_direction(random), 1),
                                        rp_mat4_scaling(vec3(2, 1, 1.5)));
    object.world_size = random_one_in(random, 6) ? 0 : random_between(random, 0.02, 0.3);
    object.pixel_size = random_one_in(random, 2) ? 0 : (float)random_between(random, 1, 12);
    scene_add(scene, &object);
    return object;
}

static void scatter(test_random *random, float *positions, int count) {
    for (int i = 0; i < 3 * count; i++) {
        positions[i] = (float)random_between(random, -1, 1);
    }
}

static rp_vec2 random_cursor(test_random *random, const rp_camera *camera) {
    drawn_point at = {0};
    while (!at.in_view) {
        at = draw_point(camera, random_point(random, 1.5));
    }
    return (rp_vec2){at.x, at.y};
}

static void check_snap(const test_scene *scene, const rp_camera *camera, const sized_point *all,
                       const bool *shown, rp_vec2 cursor, double radius) {
    int best = -1;
    double fewest = radius;
    for (int i = 0; i < CLOUDS * POINTS; i++) {
        double pixels = pixels_from_rim(all[i], cursor);
        if (shown[i] && (pixels < fewest || (pixels == fewest &&
                                             (best < 0 || all[i].distance < all[best].distance)))) {
            best = i;
            fewest = pixels;
        }
    }
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_snap(scene->scene, camera, cursor.x, cursor.y,
                      RP_WITH(rp_snap_options, .radius = radius), NULL, &hit));
    assert_int_equal(hit.object, best < 0 ? 0 : best / POINTS + 1);
    assert_int_equal(hit.primitive, best < 0 ? 0 : best % POINTS);
    assert_near(hit.pixels, best < 0 ? 0 : fewest, 1e-6);
}

TEST(each_point_is_a_disc_at_its_own_depth) {
    test_random random = {1};
    rp_selection *visible = NULL;
    uint32_t counts[2] = {0, 0};
    assert_ok(rp_selection_create(RP_ELEMENT_VERTICES, NULL, &visible));
    for (uint32_t round = 0; round < test_rounds(40); round++) {
        test_scene scene = scene_open(NULL);
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), round % 2 ? 2 : 6);
        float positions[3 * POINTS];
        sized_point all[CLOUDS * POINTS];
        bool shown[CLOUDS * POINTS];
        scatter(&random, positions, POINTS);
        for (int cloud = 0; cloud < CLOUDS; cloud++) {
            rp_object object = add_sized(&scene, &random, positions, POINTS, RP_POINTS);
            for (int i = 0; i < POINTS; i++) {
                all[cloud * POINTS + i] =
                    size_up(&camera, &object, vec3_from_floats(positions + 3 * i));
            }
        }
        rp_vec2 middle = random_cursor(&random, &camera);
        assert_ok(rp_select(scene.scene, &camera,
                            RP_WITH(rp_region, .kind = RP_REGION_CIRCLE, .radius = 60,
                                    .point_count = 1, .points = &middle),
                            RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), NULL, visible));
        for (int i = 0; i < CLOUDS * POINTS; i++) {
            bool inside =
                all[i].at.in_view && hypot(all[i].at.x - middle.x, all[i].at.y - middle.y) <= 60;
            shown[i] = shows(all, all[i]);
            assert_int_equal(rp_selection_contains(visible, i / POINTS + 1, i % POINTS),
                             inside && shown[i]);
            counts[shown[i]] += inside;
        }
        for (int i = 0; i < 20; i++) {
            check_snap(&scene, &camera, all, shown, random_cursor(&random, &camera), i % 2 ? 0 : 9);
        }
        scene_close(&scene);
    }
    assert_true(counts[0] > 500 && counts[1] > 500);
    rp_selection_destroy(visible);
}

TEST(a_line_tapers_with_its_depth) {
    enum { SEGMENTS = 6, STEPS = 2000 };
    const double radius = 12, step_pixels = 0.5;
    test_random random = {2};
    uint32_t hit_count = 0;
    for (uint32_t round = 0; round < test_rounds(60); round++) {
        test_scene scene = scene_open(NULL);
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), 3);
        float ends[6 * SEGMENTS];
        scatter(&random, ends, 2 * SEGMENTS);
        rp_object object = add_sized(&scene, &random, ends, 2 * SEGMENTS, RP_LINES);
        rp_vec2 cursor = random_cursor(&random, &camera);
        double fewest = INFINITY;
        for (int i = 0; i < SEGMENTS; i++) {
            rp_vec3 a = vec3_from_floats(ends + 6 * i), b = vec3_from_floats(ends + 6 * i + 3);
            for (int step = 0; step <= STEPS; step++) {
                sized_point point =
                    size_up(&camera, &object, vec3_along(a, vec3_sub(b, a), (double)step / STEPS));
                fewest = point.at.in_view ? fmin(pixels_from_rim(point, cursor), fewest) : fewest;
            }
        }
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_snap(scene.scene, &camera, cursor.x, cursor.y,
                          RP_WITH(rp_snap_options, .radius = radius), NULL, &hit));
        assert_near(hit.kind ? hit.pixels : radius, fmin(fewest, radius), step_pixels);
        assert_true(fewest > radius || hit.kind == RP_HIT_LINE);
        hit_count += hit.kind == RP_HIT_LINE;
        scene_close(&scene);
    }
    assert_true(hit_count > 15);
}

/* Its far end is drawn nearer to the cursor, but only the near one is wide enough. */
TEST(a_line_seen_end_on_is_hit_by_its_wide_end) {
    const float ends[] = {0.02F, 0, -1, 0, 0, -50};
    test_scene scene = scene_open(NULL);
    rp_camera camera = plain_camera(false);
    rp_geometry *line = scene_own_desc(
        &scene, RP_WITH(rp_mesh_desc, .topology = RP_LINES, .positions = ends, .vertex_count = 2));
    scene_add(&scene, RP_WITH(rp_object, .geometry = line, .world_size = 0.4));
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_snap(scene.scene, &camera, 90, 100, NULL, NULL, &hit));
    assert_true(hit.kind == RP_HIT_LINE && hit.pixels == 0 && hit.position.z == -1);
    scene_close(&scene);
}

TEST(a_world_size_is_checked_and_kept_from_an_older_program) {
    test_scene scene = scene_open(NULL);
    rp_id id = scene_add(&scene, RP_WITH(rp_object, .world_size = 0.25));
    rp_object older = {.size = offsetof(rp_object, parent)}, object = RP_INIT(rp_object);
    assert_ok(rp_scene_set(scene.scene, id, &older));
    assert_ok(rp_scene_get(scene.scene, id, &object));
    assert_near(object.world_size, 0.25, 0);
    const double bad[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        object.world_size = bad[i];
        assert_status(rp_scene_set(scene.scene, id, &object), RP_ERROR_RADIUS);
    }
    scene_close(&scene);
}

TEST(a_point_of_any_size_is_under_the_cursor) {
    const float points[] = {1, 0, -5, 3, 0, -9};
    rp_camera camera = plain_camera(false);
    for (int power = 2; power <= 308; power += 34) {
        test_scene scene = scene_open(NULL);
        rp_geometry *cloud =
            scene_own_desc(&scene, RP_WITH(rp_mesh_desc, .topology = RP_POINTS, .positions = points,
                                           .vertex_count = 2));
        scene_add(&scene, RP_WITH(rp_object, .geometry = cloud, .world_size = pow(10, power)));
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_snap(scene.scene, &camera, 10, 10, NULL, NULL, &hit));
        assert_true(hit.kind == RP_HIT_POINT && hit.primitive == 0 && hit.pixels == 0);
        scene_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_point_is_a_disc_at_its_own_depth),
        cmocka_unit_test(a_line_tapers_with_its_depth),
        cmocka_unit_test(a_line_seen_end_on_is_hit_by_its_wide_end),
        cmocka_unit_test(a_world_size_is_checked_and_kept_from_an_older_program),
        cmocka_unit_test(a_point_of_any_size_is_under_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
