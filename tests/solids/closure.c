/* Which meshes are closed, and where the others are open. */
#include "bodies.h"

#include <float.h>

static rp_vec3 side_end(const test_mesh *mesh, uint32_t side, uint32_t end) {
    return mesh_corner(mesh, side / 3, (side + end) % 3);
}

/* Of the sides that are left over once opposite ones cancel, by comparing all pairs. */
static double open_length(const test_mesh *mesh) {
    double length = 0;
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        rp_vec3 from = side_end(mesh, side, 0), to = side_end(mesh, side, 1);
        int balance = 0;
        for (uint32_t other = 0; other < 3 * mesh->triangle_count; other++) {
            rp_vec3 start = side_end(mesh, other, 0), end = side_end(mesh, other, 1);
            balance += (other >= side && vec3_equal(start, from) && vec3_equal(end, to)) -
                       (vec3_equal(start, to) && vec3_equal(end, from));
        }
        length += balance > 0 ? vec3_length(vec3_sub(to, from)) : 0;
    }
    return length;
}

static void damage(test_mesh *mesh, test_random *random) {
    uint32_t *corners = mesh->indices + (size_t)3 * random_below(random, mesh->triangle_count);
    uint32_t first = corners[0];
    corners[0] = random_one_in(random, 2) ? corners[1] : random_below(random, mesh->vertex_count);
    corners[1] = random_one_in(random, 2) ? first : corners[1];
}

/* By up to one float step of a coordinate between 1 and 2, and so by three between two copies. */
static void jitter(test_mesh *mesh, test_random *random) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh_set_vertex(mesh, i, vec3_add(mesh_vertex(mesh, i), random_point(random, FLT_EPSILON)));
    }
}

static rp_outline borders_of(const rp_scene *scene, rp_id id, rp_outline_list *list) {
    rp_outline outline = RP_INIT(rp_outline);
    assert_ok(rp_find_borders(scene, id, list));
    rp_outline_list_get(list, 0, &outline);
    return outline;
}

TEST(closedness_and_borders_are_those_of_all_pairs) {
    test_random random = {1};
    rp_outline_list *list = NULL;
    assert_ok(rp_outline_list_create(NULL, &list));
    uint32_t closed = 0, rounds = test_rounds(400);
    for (uint32_t round = 0; round < rounds; round++) {
        test_mesh mesh =
            random_one_in(&random, 4) ? mesh_ball(100, 0.2) : random_tetrahedra(&random);
        for (uint32_t harms = random_below(&random, 3); harms > 0; harms--) {
            damage(&mesh, &random);
        }
        double expected = open_length(&mesh);
        test_mesh soup = mesh_unweld(&mesh);
        bool jittered = random_one_in(&random, 2);
        if (jittered) {
            jitter(&soup, &random);
        }
        test_scene scene = scene_open(NULL);
        for (int i = 0; i < 2; i++) {
            rp_geometry *geometry =
                scene_own_mesh(&scene, i ? &soup : &mesh, round % 2 ? RP_DEFER_INDEX : 0);
            assert_int_equal(rp_geometry_is_solid(geometry), expected == 0);
            rp_id id = scene_place_at(&scene, geometry, 1, 2, 3);
            double length = borders_of(scene.scene, id, list).length;
            /* Of several sides that are one only within the tolerance, a spare may be listed. */
            assert_near(i && jittered && expected > 0 ? min_double(length, expected) : length,
                        expected, 1e-4);
        }
        closed += expected == 0;
        scene_close(&scene);
        mesh_free(&soup);
        mesh_free(&mesh);
    }
    assert_in_range(closed, rounds / 5, 4 * rounds / 5);
    rp_outline_list_destroy(list);
}

TEST(one_hole_is_found_among_many_near_misses) {
    test_random random = {2};
    test_mesh ball = mesh_ball(5000, 0.2), soup = mesh_unweld(&ball);
    jitter(&soup, &random);
    test_scene scene = scene_open(NULL);
    rp_outline_list *list = NULL;
    assert_ok(rp_outline_list_create(NULL, &list));
    assert_true(rp_geometry_is_solid(scene_own_mesh(&scene, &soup, 0)));
    soup.triangle_count--;
    rp_geometry *holed = scene_own_mesh(&scene, &soup, 0);
    assert_false(rp_geometry_is_solid(holed));
    rp_id group = scene_add(&scene, &RP_INIT(rp_object));
    rp_id id = scene_add(&scene, RP_WITH(rp_object, .geometry = holed, .parent = group));
    rp_outline outline = borders_of(scene.scene, group, list);
    rp_loop loop = RP_INIT(rp_loop);
    assert_ok(rp_outline_list_loop(list, outline.first_loop, &loop));
    assert_true(outline.object == id && !outline.solid && outline.loop_count == 1);
    assert_true(loop.closed && loop.point_count == 3);
    assert_status(rp_find_borders(scene.scene, id + 1, list), RP_ERROR_ID);
    rp_outline_list_destroy(list);
    scene_close(&scene);
    mesh_free(&soup);
    mesh_free(&ball);
}

TEST(the_answer_follows_the_vertices) {
    test_mesh ball = mesh_ball(500, 0.2), soup = mesh_unweld(&ball);
    test_scene scene = scene_open(NULL);
    rp_geometry *welded = scene_own_mesh(&scene, &ball, 0),
                *loose = scene_own_mesh(&scene, &soup, 0);
    const uint32_t vertex = 7;
    const struct {
        double shift;
        bool welded, loose;
    } steps[] = {{0, true, true}, {1e-5, true, false}, {0, true, true}, {NAN, false, false}};
    rp_vec3 homes[2] = {mesh_vertex(&ball, vertex), mesh_vertex(&soup, vertex)};
    for (size_t i = 0; i < 2 * COUNT_OF(steps); i++) {
        size_t step = i % COUNT_OF(steps);
        for (int which = 0; which < 2; which++) {
            rp_geometry *geometry = which ? loose : welded;
            mesh_set_vertex(which ? &soup : &ball, vertex,
                            vec3_along(homes[which], vec3_axis(0), steps[step].shift));
            assert_ok(i == step ? rp_geometry_update(geometry, NULL)
                                : rp_geometry_update_vertices(geometry, NULL, &vertex, 1));
            assert_int_equal(rp_geometry_is_solid(geometry),
                             which ? steps[step].loose : steps[step].welded);
        }
    }
    scene_close(&scene);
    mesh_free(&soup);
    mesh_free(&ball);
}

TEST(shapes_are_solid_but_for_the_plane) {
    test_scene scene = scene_open(NULL);
    for (int kind = RP_SHAPE_BOX; kind <= RP_SHAPE_PLANE; kind++) {
        assert_int_equal(
            rp_geometry_is_solid(scene_own_shape(&scene, (rp_shape_kind)kind, vec3(1, 1, 1), 1)),
            kind != RP_SHAPE_PLANE);
    }
    assert_false(rp_geometry_is_solid(scene_own_desc(&scene, &RP_INIT(rp_mesh_desc))));
    assert_false(rp_geometry_is_solid(NULL));
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closedness_and_borders_are_those_of_all_pairs),
        cmocka_unit_test(one_hole_is_found_among_many_near_misses),
        cmocka_unit_test(the_answer_follows_the_vertices),
        cmocka_unit_test(shapes_are_solid_but_for_the_plane)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
