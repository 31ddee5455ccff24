/* Meshes that defeat a builder's usual splits. Each index must find what rationals find. */
#include "support/awkward.h"
#include "support/oracle.h"

static void check_mesh(test_mesh mesh) {
    test_random random = {1};
    test_scene scenes[3];
    const uint32_t presets[3] = {RP_DEFER_INDEX, 0, RP_FAST_INDEX};
    placed_mesh placed = {.mesh = &mesh};
    for (int i = 0; i < 3; i++) {
        scenes[i] = scene_open(NULL);
        placed.id =
            scene_place_at(&scenes[i], scene_own_mesh(&scenes[i], &mesh, presets[i]), 0, 0, 0);
    }
    for (uint32_t i = 0; i < test_rounds(4); i++) {
        oracle_answer answer = oracle_cast(&placed, 1, aimed_ray(&random, &placed), NULL);
        for (int k = 0; k < 3; k++) {
            assert_true(oracle_agrees(&answer, scenes[k].scene));
        }
        oracle_free(&answer);
    }
    for (int i = 0; i < 3; i++) {
        scene_close(&scenes[i]);
    }
    mesh_free(&mesh);
}

TEST(shuffled) {
    test_mesh mesh = mesh_ball(100000, 0.05);
    mesh_shuffle(&mesh, &(test_random){1});
    check_mesh(mesh);
}

TEST(long_slivers) {
    check_mesh(mesh_rods(100000));
}

TEST(a_teapot_in_a_stadium) {
    check_mesh(mesh_stadium(100000));
}

/* A ray meets them all, so these are few; but more than a builder takes as one cluster. */
TEST(identical_triangles) {
    check_mesh(mesh_identical(5000));
}

TEST(all_centroids_at_one_point) {
    check_mesh(mesh_concentric(5000));
}

/* Each split of space parts only a few triangles from the rest, from the largest float down. */
TEST(ever_smaller_toward_one_point) {
    test_mesh mesh = mesh_soup(&(test_random){1}, 5000, 0.5);
    for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        rp_vec3 position =
            vec3_along(mesh_vertex(&mesh, vertex), vec3_axis((int)vertex / 3 % 3), 2);
        mesh_set_vertex(&mesh, vertex, vec3_scale(position, ldexp(1, (int)vertex / 3 % 274 - 149)));
    }
    check_mesh(mesh);
}

TEST(ties_on_a_grid_go_to_the_lowest_triangle) {
    enum { CELLS = 100 };
    test_mesh grid = mesh_grid(CELLS);
    rp_hit_list *list = NULL;
    assert_ok(rp_hit_list_create(NULL, &list));
    for (uint32_t flags = 0; flags <= RP_FAST_INDEX; flags += RP_FAST_INDEX) {
        test_scene scene = scene_open(NULL);
        scene_place_at(&scene, scene_own_mesh(&scene, &grid, flags), 0, 0, -1);
        for (int y = 0; y <= 2 * CELLS; y++) {
            for (int x = 0; x <= 2 * CELLS; x++) {
                /* In half cells. A cell's first triangle lies on and below its diagonal. */
                int column = (x - 1) / 2, row = (y - 1) / 2;
                uint32_t lowest = 2 * (row * CELLS + column) + (y - 2 * row > x - 2 * column);
                rp_ray ray = ray_down(x / 2.0, y / 2.0);
                assert_int_equal(cast_ray(scene.scene, ray, NULL).primitive, lowest);
                assert_ok(rp_cast_all(scene.scene, &ray, NULL, list));
                assert_int_equal(rp_hit_list_count(list), 1);
                assert_int_equal(rp_hit_list_at(list, 0)->primitive, lowest);
            }
        }
        scene_close(&scene);
    }
    rp_hit_list_destroy(list);
    mesh_free(&grid);
}

TEST(identical_triangles_are_all_listed_unless_hit_on_their_edge) {
    enum { COPIES = 20000 };
    test_mesh mesh = mesh_identical(COPIES);
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_mesh(&scene, &mesh, 0), 0, 0, -1);
    rp_hit_list *list = NULL;
    assert_ok(rp_hit_list_create(NULL, &list));
    rp_ray inside = ray_down(0.1, 0.1), edge = ray_down(0.1, -1);
    assert_ok(rp_cast_all(scene.scene, &inside, NULL, list));
    assert_int_equal(rp_hit_list_count(list), COPIES);
    for (size_t i = 0; i < COPIES; i++) {
        assert_int_equal(rp_hit_list_at(list, i)->primitive, i);
    }
    assert_ok(rp_cast_all(scene.scene, &edge, NULL, list));
    assert_int_equal(rp_hit_list_count(list), 1);
    assert_int_equal(rp_hit_list_at(list, 0)->primitive, 0);
    assert_null(rp_hit_list_at(list, 1));
    rp_hit_list_destroy(list);
    scene_close(&scene);
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffled),
        cmocka_unit_test(long_slivers),
        cmocka_unit_test(a_teapot_in_a_stadium),
        cmocka_unit_test(identical_triangles),
        cmocka_unit_test(all_centroids_at_one_point),
        cmocka_unit_test(ever_smaller_toward_one_point),
        cmocka_unit_test(ties_on_a_grid_go_to_the_lowest_triangle),
        cmocka_unit_test(identical_triangles_are_all_listed_unless_hit_on_their_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
