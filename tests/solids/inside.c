/* Which solids hold a point, against rational arithmetic; and the signed distance. */
#include "bodies.h"
#include "support/solids.h"

#include <raypick/pool.h>

enum { BODY_COUNT = 3 };

/* On a corner, an edge or a face, or a few roundings from there. */
static rp_vec3 awkward_point(test_random *random, const placed_mesh *placed) {
    uint32_t triangle = random_below(random, placed->mesh->triangle_count);
    rp_vec3 point = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        point = vec3_along(point, placed_corner(placed, triangle, random_below(random, 3)), 0.25);
    }
    switch (random_below(random, 4)) {
    case 0:
        return point;
    case 1:
        return vec3_scale(lattice_point(random, 4), 0.5);
    default:
        point.x = nudge(random, point.x);
        point.y = nudge(random, point.y);
        return point;
    }
}

static void check_point(const rp_scene *scene, const placed_mesh *bodies, rp_vec3 point,
                        uint32_t tally[3]) {
    rp_id found[BODY_COUNT], expected[BODY_COUNT] = {0}, lowest = 99;
    size_t count = 0, expected_count = 0;
    for (int i = 0; i < BODY_COUNT; i++) {
        whereabouts where = locate_in_tetrahedra(&bodies[i], q3_from(point));
        if (where != OUTSIDE) {
            expected[expected_count++] = bodies[i].id;
        }
        tally[where]++;
    }
    rationals_release();
    assert_ok(rp_inside(scene, point, NULL, found, BODY_COUNT, &count));
    assert_int_equal(count, expected_count);
    assert_memory_equal(found, expected, count * sizeof *found);
    assert_ok(rp_inside_batch(scene, &point, 1, NULL, &lowest));
    assert_int_equal(lowest, expected[0]);
}

TEST(inside_is_what_rationals_give) {
    test_random random = {1};
    uint32_t tally[3] = {0};
    FOR_EACH_ISA(host) {
        for (uint32_t round = 0; round < test_rounds(12); round++) {
            const uint32_t flags[] = {0, RP_FAST_INDEX, RP_DEFER_INDEX};
            test_scene scene = scene_open(&host);
            test_mesh meshes[BODY_COUNT];
            placed_mesh bodies[BODY_COUNT];
            for (int i = 0; i < BODY_COUNT; i++) {
                meshes[i] = random_tetrahedra(&random);
                bodies[i] = (placed_mesh){&meshes[i], RP_INIT(rp_object), 0, false};
                bodies[i].object.geometry = scene_own_mesh(&scene, &meshes[i], flags[i]);
                bodies[i].object.transform = solid_matrix(&random);
                bodies[i].id = scene_add(&scene, &bodies[i].object);
            }
            for (int i = 0; i < 45; i++) {
                check_point(scene.scene, bodies, awkward_point(&random, &bodies[i % BODY_COUNT]),
                            tally);
            }
            scene_close(&scene);
            for (int i = 0; i < BODY_COUNT; i++) {
                mesh_free(&meshes[i]);
            }
        }
    }
    assert_true(tally[ON_SURFACE] > 100 && tally[WITHIN] > 50);
}

TEST(shapes_have_their_own_signed_distance) {
    enum { POINT_COUNT = 600 };
    test_random random = {2};
    rp_pool *pool = NULL;
    assert_ok(rp_pool_create(2, &pool));
    for (uint32_t round = 0; round < test_rounds(24); round++) {
        test_scene scene = scene_open(rp_pool_host(pool));
        rp_shape_desc solid = random_solid(&random);
        rp_mat4 turn = rp_mat4_rotation(random_direction(&random), round);
        scene_place(&scene, scene_own_shape(&scene, solid.kind, solid.half_size, solid.radius),
                    turn);
        rp_vec3 points[POINT_COUNT];
        double expected[POINT_COUNT], distances[POINT_COUNT];
        rp_id holders[POINT_COUNT];
        for (int i = 0; i < POINT_COUNT; i++) {
            rp_vec3 local = random_point(&random, 2);
            expected[i] = solid_distance(&solid, local);
            points[i] = rp_mat4_point(turn, local);
        }
        assert_ok(rp_signed_distance_batch(scene.scene, points, POINT_COUNT, 0.5, NULL, distances));
        assert_ok(rp_inside_batch(scene.scene, points, POINT_COUNT, NULL, holders));
        for (int i = 0; i < POINT_COUNT; i++) {
            assert_near(distances[i], clamp_double(expected[i], -0.5, 0.5), 1e-9);
            assert_int_equal(holders[i], expected[i] <= 0);
        }
        scene_close(&scene);
    }
    rp_pool_destroy(pool);
}

TEST(a_capped_box_is_a_smaller_box) {
    test_random random = {3};
    test_scene scene = scene_of_box(vec3(-1, -1, -1), vec3(5, 3, 1));
    const rp_plane planes[] = {{{-3, 0, 0}, 3}, {{0, -1, 0}, 1}};
    const rp_filter *filter =
        RP_WITH(rp_filter, .flags = RP_CAP | RP_CULL_BACK, .clip = planes, .clip_count = 2);
    for (uint32_t round = 0; round < test_rounds(2000); round++) {
        rp_vec3 point = random_point(&random, 2);
        double distance = 0;
        assert_ok(rp_signed_distance(scene.scene, point, INFINITY, filter, &distance));
        assert_near(distance, solid_distance(RP_WITH(rp_shape_desc, .half_size = {1, 1, 1}), point),
                    1e-11);
    }
    scene_close(&scene);
}

static bool has_no_tag(void *user, const rp_hit *candidate) {
    (void)user;
    return candidate->tag == 0;
}

TEST(filters_apply_and_bad_input_is_refused) {
    test_scene scene = scene_of_box(vec3(-1, -1, -1), vec3(1, 1, 1));
    rp_geometry *box = scene.geometries[0];
    const rp_id ignored = 1;
    const rp_vec3 origin = {0, 0, 0};
    scene_add(&scene, RP_WITH(rp_object, .geometry = box, .layers = 2));
    scene_add(&scene, RP_WITH(rp_object, .geometry = box, .tag = 1));
    scene_add(&scene, RP_WITH(rp_object, .geometry = box, .flags = RP_HIDDEN));
    scene_place_at(&scene, scene_own_square(&scene), 0, 0, 0);
    rp_id kept = scene_add(&scene, RP_WITH(rp_object, .geometry = box, .flags = RP_CULL_BACK));
    rp_id found[2] = {0};
    size_t count = 0;
    assert_ok(rp_inside(scene.scene, origin, NULL, found, 2, &count));
    assert_true(count == 4 && found[0] == 1 && found[1] == 2);
    assert_ok(rp_inside(scene.scene, origin,
                        RP_WITH(rp_filter, .ignore = &ignored, .ignore_count = 1,
                                .blocking_layers = 2, .accept = has_no_tag),
                        found, 2, &count));
    assert_true(count == 1 && found[0] == kept);
    double distance = 0;
    assert_status(rp_inside(scene.scene, vec3(0, NAN, 0), NULL, found, 2, &count), RP_ERROR_POINT);
    assert_status(rp_inside(scene.scene, origin, NULL, NULL, 2, &count), RP_ERROR_NULL);
    assert_status(rp_inside_batch(scene.scene, &origin, 1, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_signed_distance(scene.scene, origin, -1, NULL, &distance), RP_ERROR_RADIUS);
    assert_status(rp_signed_distance(NULL, origin, 1, NULL, &distance), RP_ERROR_NULL);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(inside_is_what_rationals_give),
                                       cmocka_unit_test(shapes_have_their_own_signed_distance),
                                       cmocka_unit_test(a_capped_box_is_a_smaller_box),
                                       cmocka_unit_test(filters_apply_and_bad_input_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
