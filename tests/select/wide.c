/* Points and lines that are selected as they are drawn. */
#include "regions.h"
#include "support/scenes.h"

static rp_selection *select_in(const test_scene *scene, const rp_camera *camera,
                               const rp_region *region, rp_element element, uint32_t flags) {
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(element, NULL, &selection));
    assert_ok(rp_select(scene->scene, camera, region, RP_WITH(rp_select_options, .flags = flags),
                        NULL, selection));
    return selection;
}

/* The outline of a disc, or of a stroke between two, by brute force. */
static uint32_t outline_of(drawn_point a, drawn_point b, double radius, rp_vec2 *corners) {
    enum { HALF = 60 };
    double heading = atan2(b.y - a.y, b.x - a.x);
    for (int i = 0; i < 2 * HALF; i++) {
        double angle = heading + RP_PI * (i % HALF / (HALF - 1.0) + (i < HALF ? -0.5 : 0.5));
        drawn_point end = i < HALF ? b : a;
        corners[i] = (rp_vec2){end.x + radius * cos(angle), end.y + radius * sin(angle)};
    }
    return 2 * HALF;
}

static bool is_in(const test_region *region, drawn_point a, drawn_point b, double radius,
                  bool enclosed) {
    rp_vec2 corners[120];
    uint32_t count = outline_of(a, b, radius, corners);
    for (uint32_t i = 0; enclosed && i < count; i++) {
        if (!region_holds(region, corners[i])) {
            return false;
        }
    }
    return enclosed || region_touches(region, corners, count);
}

TEST(what_is_selected_agrees_with_the_drawn_outlines) {
    enum { VERTICES = 120 };
    test_random random = {4};
    uint32_t only_as_drawn = 0;
    for (uint32_t round = 0; round < test_rounds(120); round++) {
        float positions[3 * VERTICES];
        for (int i = 0; i < 3 * VERTICES; i++) {
            positions[i] = (float)random_between(&random, -1, 1) * (i % 6 < 3 ? 5 : 1) +
                           (i % 6 < 3 ? 0 : positions[i - 3]);
        }
        uint32_t ends = 1 + round % 2;
        float size = (float)random_between(&random, 2, 20);
        test_scene scene = scene_open(NULL);
        rp_geometry *geometry = scene_own_desc(
            &scene, RP_WITH(rp_mesh_desc, .positions = positions, .vertex_count = VERTICES,
                            .topology = ends == 1 ? RP_POINTS : RP_LINES,
                            .flags = random_one_in(&random, 3) ? RP_DEFER_INDEX : 0));
        rp_id id = scene_add(&scene, RP_WITH(rp_object, .geometry = geometry, .pixel_size = size));
        rp_camera camera = plain_camera(random_one_in(&random, 2));
        camera.view = rp_mat4_translation(vec3(0, 0, -14));
        test_region region = random_region(&random, &camera);
        rp_region given = region_of(&region);
        /* An outline alone tells enclosure only in a convex region. */
        bool enclosed = (region.kind == RP_REGION_RECT || region.kind == RP_REGION_CIRCLE) &&
                        random_one_in(&random, 2);
        uint32_t flags = enclosed ? RP_SELECT_ENCLOSED : 0;
        rp_selection *wide =
            select_in(&scene, &camera, &given, RP_ELEMENT_FACES, flags | RP_SELECT_AS_DRAWN);
        rp_selection *thin = select_in(&scene, &camera, &given, RP_ELEMENT_FACES, flags);
        for (uint32_t i = 0; i < VERTICES / ends; i++) {
            drawn_point a =
                draw_point(&camera, vec3_from_floats(positions + 3 * (size_t)(ends * i)));
            drawn_point b = draw_point(
                &camera, vec3_from_floats(positions + 3 * (size_t)(ends * i + ends - 1)));
            bool expected = is_in(&region, a, b, 0.505 * size, enclosed);
            if (expected == is_in(&region, a, b, 0.495 * size, enclosed)) {
                assert_int_equal(rp_selection_contains(wide, id, i), expected);
                only_as_drawn += expected != rp_selection_contains(thin, id, i);
            }
        }
        rp_selection_destroy(wide);
        rp_selection_destroy(thin);
        scene_close(&scene);
    }
    assert_true(only_as_drawn > 300);
}

/* In a rectangle that reaches from the window's left to `right`. */
static uint64_t count_left_of(const test_scene *scene, double right, rp_element element,
                              uint32_t flags) {
    const rp_vec2 corners[] = {{0, 0}, {right, 200}};
    rp_camera camera = plain_camera(false);
    rp_selection *selection =
        select_in(scene, &camera, RP_WITH(rp_region, .points = corners, .point_count = 2), element,
                  flags | RP_SELECT_AS_DRAWN);
    uint64_t count = rp_selection_count(selection, 0);
    rp_selection_destroy(selection);
    return count;
}

TEST(a_size_in_the_world_counts_for_every_kind_of_element) {
    /* Drawn at x = 100, where the radius is 10 at the first end and 5 at the second. */
    static const float ends[] = {0, 1, -10, 0, -4, -20};
    for (rp_topology topology = RP_LINES; topology <= RP_POINTS; topology++) {
        test_scene scene = scene_open(NULL);
        scene_add(&scene, RP_WITH(rp_object, .world_size = 2,
                                  .geometry = scene_own_desc(
                                      &scene, RP_WITH(rp_mesh_desc, .positions = ends,
                                                      .vertex_count = 2, .topology = topology))));
        for (uint32_t visible = 0; visible <= RP_SELECT_VISIBLE; visible += RP_SELECT_VISIBLE) {
            assert_int_equal(count_left_of(&scene, 89.9, RP_ELEMENT_OBJECTS, visible), 0);
            assert_int_equal(count_left_of(&scene, 90.1, RP_ELEMENT_OBJECTS, visible), 1);
            assert_int_equal(count_left_of(&scene, 94, RP_ELEMENT_VERTICES, visible), 1);
            assert_int_equal(count_left_of(&scene, 96, RP_ELEMENT_VERTICES, visible), 2);
            assert_int_equal(count_left_of(&scene, 94, RP_ELEMENT_EDGES, visible),
                             topology != RP_POINTS);
            assert_int_equal(
                count_left_of(&scene, 106, RP_ELEMENT_VERTICES, visible | RP_SELECT_ENCLOSED), 1);
            assert_int_equal(
                count_left_of(&scene, 109.9, RP_ELEMENT_OBJECTS, visible | RP_SELECT_ENCLOSED), 0);
            assert_int_equal(
                count_left_of(&scene, 110.1, RP_ELEMENT_OBJECTS, visible | RP_SELECT_ENCLOSED), 1);
        }
        /* A square hides the wider end, down to the middle of the window. */
        scene_place(&scene, scene_own_square(&scene),
                    rp_mat4_multiply(rp_mat4_translation(vec3(0, 1, -5)),
                                     rp_mat4_scaling(vec3(0.1, 1, 1))));
        assert_int_equal(count_left_of(&scene, 91, RP_ELEMENT_OBJECTS, RP_SELECT_VISIBLE), 0);
        assert_int_equal(count_left_of(&scene, 96, RP_ELEMENT_OBJECTS, RP_SELECT_VISIBLE), 1);
        scene_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_selected_agrees_with_the_drawn_outlines),
        cmocka_unit_test(a_size_in_the_world_counts_for_every_kind_of_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
