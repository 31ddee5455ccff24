/* Meshes of which a few vertices move, or whose triangles are replaced; and their edge tables. */
#include "geometry/index.h"
#include "support/allocator.h"
#include "support/awkward.h"
#include "support/cameras.h"
#include "support/oracle.h"

#include <stdlib.h>

static rp_vec3 unit_normal(const test_mesh *mesh, uint32_t triangle) {
    rp_vec3 a = mesh_corner(mesh, triangle, 0);
    return vec3_normalize(vec3_cross(vec3_sub(mesh_corner(mesh, triangle, 1), a),
                                     vec3_sub(mesh_corner(mesh, triangle, 2), a)));
}

/* By comparing it with every other side. */
static double naive_fold(const test_mesh *mesh, const rp_vec3 *normals, uint32_t side) {
    rp_vec3 from = mesh_corner(mesh, side / 3, side % 3),
            to = mesh_corner(mesh, side / 3, (side + 1) % 3);
    double fold = -1;
    for (uint32_t other = 0; other < 3 * mesh->triangle_count; other++) {
        rp_vec3 a = mesh_corner(mesh, other / 3, other % 3);
        if (other / 3 != side / 3 && (vec3_equal(a, from) || vec3_equal(a, to)) &&
            vec3_length(normals[other / 3]) > 0 &&
            vec3_equal(mesh_corner(mesh, other / 3, (other + 1) % 3),
                       vec3_equal(a, from) ? to : from)) {
            fold = max_double(vec3_length(vec3_sub(normals[side / 3], normals[other / 3])), fold);
        }
    }
    return !(vec3_length(normals[side / 3]) > 0) ? 0 : fold < 0 ? RPI_BORDER_FOLD : fold;
}

static double check_sharpness(const rp_geometry *geometry, const double *folds, uint32_t child) {
    double greatest = 0;
    rpi_run leaf = child < RPI_LEAF ? (rpi_run){NULL, 0, 0} : rpi_bvh_leaf(&geometry->bvh, child);
    for (uint32_t i = 0; i < 3 * leaf.count; i++) {
        greatest = max_double(folds[3 * rpi_run_item(leaf, i / 3) + i % 3], greatest);
    }
    for (uint32_t i = 0; child < RPI_LEAF && i < geometry->bvh.nodes[child].child_count; i++) {
        double fold = check_sharpness(geometry, folds, geometry->bvh.nodes[child].children[i]);
        assert_true(rpi_edge_table_of(geometry)->sharpness[child][i] >=
                    rpi_sharpness_of(fold * (1 - 1e-9)));
        greatest = max_double(fold, greatest);
    }
    return greatest;
}

static void check_edge_table(const rp_geometry *geometry, const test_mesh *mesh) {
    rpi_affine identity = rpi_affine_identity();
    rpi_adjacency around = rpi_adjacency_of(&geometry->mesh, &geometry->bvh,
                                            rpi_edge_table_of(geometry)->mates, &identity);
    rp_vec3 *normals = allocate_zeroed(mesh->triangle_count, sizeof *normals);
    double *folds = allocate_zeroed(mesh->triangle_count, 3 * sizeof *folds);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        normals[i] = unit_normal(mesh, i);
    }
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        folds[side] = naive_fold(mesh, normals, side);
        assert_near(rpi_side_fold(&around, side), folds[side], 1e-12);
    }
    check_sharpness(geometry, folds, geometry->bvh.root);
    free(normals);
    free(folds);
}

static void check_rays(const test_scene *scene, const placed_mesh *placed, rp_vec3 near,
                       test_random *random) {
    for (int i = 0; i < 3; i++) {
        rp_ray ray = {.origin = random_point(random, 20)};
        ray.direction = vec3_sub(rp_mat4_point(placed->object.transform, near), ray.origin);
        oracle_answer answer = oracle_cast(placed, 1, i ? aimed_ray(random, placed) : ray, NULL);
        assert_true(oracle_agrees(&answer, scene->scene));
        oracle_free(&answer);
    }
}

/* Some vertices land on others, which makes and breaks welds and folds sides onto each other. */
static rp_vec3 sculpt(test_mesh *mesh, uint32_t *moved, uint32_t count, test_random *random) {
    rp_vec3 last = {0, 0, 0};
    uint32_t first = random_below(random, 3 * mesh->triangle_count - count);
    for (uint32_t i = 0; i < count; i++) {
        moved[i] = mesh->indices[first + i];
        rp_vec3 from = mesh_vertex(mesh, moved[i]),
                other = mesh_vertex(mesh, mesh->indices[first + random_below(random, count)]);
        rp_vec3 to = random_one_in(random, 4)
                         ? other
                         : vec3_add(vec3_finite(from) ? from : last,
                                    random_point(random, random_one_in(random, 20) ? 1 : 0.02));
        last = vec3_finite(to) ? to : last;
        mesh_set_vertex(mesh, moved[i], random_one_in(random, 30) ? vec3(NAN, 0, 0) : to);
    }
    return last;
}

TEST(a_few_vertices_move) {
    uint32_t tables = 0;
    for (uint32_t seed = 0; seed < test_rounds(32); seed++) {
        test_random random = {seed};
        test_mesh welded = mesh_ball(600, 0.1), loose = mesh_unweld(&welded),
                  *mesh = seed % 3 ? &welded : &loose;
        test_scene scene = scene_open(NULL);
        rp_geometry *geometry = scene_own_mesh(&scene, mesh, seed % 16);
        placed_mesh placed = {mesh, .object.transform = awkward_matrix(&random, MATRIX_TURNED)};
        placed.id = scene_place(&scene, geometry, placed.object.transform);
        scene_place_at(&scene, geometry, 1e3, 777, 0); /* so that the scene's boxes matter */
        for (int stroke = 0; stroke < 6; stroke++) {
            uint32_t moved[12], count = 1 + random_below(&random, COUNT_OF(moved));
            rp_vec3 near = sculpt(mesh, moved, count, &random);
            assert_ok(rp_geometry_update_vertices(
                geometry, seed & RP_COPY_BUFFERS ? mesh->positions : NULL, moved, count));
            check_rays(&scene, &placed, near, &random);
            if (rpi_edge_table_of(geometry) && stroke % 2) {
                check_edge_table(geometry, mesh);
                tables++;
            }
            assert_ok(
                rp_scene_build(scene.scene, random_one_in(&random, 2) ? INFINITY : 0, NULL, NULL));
        }
        scene_close(&scene);
        mesh_free(&welded);
        mesh_free(&loose);
    }
    assert_true(tables > test_rounds(20));
}

TEST(a_heightfield_and_a_cloud_follow_a_few_vertices) {
    enum { SIDE = 60, PEAK = SIDE * 30 + 21 };
    for (uint32_t flags = 0; flags < 16; flags++) {
        float heights[SIDE * SIDE] = {0};
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            heights[i] = (float)(i % 7);
        }
        test_scene scene = scene_open(NULL);
        rp_geometry *field = NULL;
        assert_ok(rp_heightfield_create(RP_WITH(rp_heightfield_desc, .flags = flags,
                                                .columns = SIDE, .rows = SIDE, .heights = heights),
                                        &field));
        rp_geometry *cloud =
            scene_own_desc(&scene, RP_WITH(rp_mesh_desc, .flags = flags, .topology = RP_POINTS,
                                           .positions = heights, .vertex_count = SIDE * SIDE / 3));
        scene_place_at(&scene, scene_own(&scene, field), 0, 0, 0);
        scene_place_at(&scene, cloud, 0, 0, -500);
        assert_ok(rp_scene_build(scene.scene, INFINITY, NULL, NULL));
        heights[PEAK] = 100;
        assert_ok(rp_geometry_update_vertices(field, heights, (const uint32_t[]){PEAK}, 1));
        assert_ok(rp_geometry_update_vertices(cloud, heights, (const uint32_t[]){PEAK / 3}, 1));
        assert_near(
            cast_ray(scene.scene, (rp_ray){.origin = {21, 200, 30}, .direction = {0, -1, 0}}, NULL)
                .distance,
            100, 1e-12);
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_nearest(scene.scene, vec3(100, 3, -497), 10, NULL, &hit));
        assert_true(hit.kind == RP_HIT_POINT && hit.ends[0] == PEAK / 3);
        assert_status(
            rp_geometry_update_vertices(field, heights, (const uint32_t[]){SIDE * SIDE}, 1),
            RP_ERROR_INDEX);
        assert_status(rp_geometry_update_vertices(field, heights, NULL, 1), RP_ERROR_NULL);
        scene_close(&scene);
    }
}

TEST(objects_keep_their_ids_when_a_mesh_is_replaced) {
    for (uint32_t flags = 0; flags < 16; flags++) {
        test_random random = {flags};
        test_mesh before = mesh_grid(40), after = mesh_ball(300, 0.1);
        test_scene scene = scene_open(NULL);
        rp_geometry *geometry = scene_own_mesh(&scene, &before, flags);
        scene_place_at(&scene, geometry, 1e3, 777, 0);
        placed_mesh placed = {&after, .object.transform = awkward_matrix(&random, MATRIX_TURNED)};
        placed.id = scene_place(&scene, geometry, placed.object.transform);
        assert_ok(rp_scene_build(scene.scene, 0, NULL, NULL));

        rp_mesh_desc desc = mesh_desc(&after, flags % 8 ^ RP_COPY_BUFFERS, NULL), bad = desc;
        bad.vertex_count = 3;
        assert_status(rp_geometry_replace(geometry, &bad), RP_ERROR_INDEX);
        bad.topology = RP_POINTS;
        assert_status(rp_geometry_replace(geometry, &bad), RP_ERROR_GEOMETRY_KIND);
        assert_int_equal(
            cast_ray(scene.scene, (rp_ray){.origin = {1030, 807, 1}, .direction = {0, 0, -1}}, NULL)
                .object,
            1);

        mesh_free(&before);
        assert_ok(rp_geometry_replace(geometry, &desc));
        check_rays(&scene, &placed, vec3(0, 0, 0), &random);
        assert_ok(rp_scene_build(scene.scene, INFINITY, NULL, NULL));
        check_rays(&scene, &placed, vec3(0, 0, 0), &random);
        assert_int_equal(rpi_edge_table_of(geometry) != NULL, flags >= RP_EDGE_TABLE);
        scene_close(&scene);
        mesh_free(&after);
    }
}

/* With a table, with an index alone and with neither, whole subtrees are passed over by three
 * rules. */
TEST(a_table_changes_no_crease_snap) {
    uint32_t creases = 0, faces = 0;
    for (uint32_t seed = 0; seed < test_rounds(12); seed++) {
        test_random random = {seed};
        test_mesh mesh = mesh_ball(8000, 0.02);
        for (int dent = 0; dent < 10; dent++) {
            uint32_t moved[3];
            sculpt(&mesh, moved, COUNT_OF(moved), &random);
        }
        rp_mat4 transform = rp_mat4_multiply(rp_mat4_rotation(random_direction(&random), seed),
                                             rp_mat4_scaling(vec3(1, seed % 2 ? 0.15 : 1, 1)));
        test_scene scenes[3];
        for (uint32_t i = 0; i < 3; i++) {
            scenes[i] = scene_open(NULL);
            scene_place(&scenes[i], scene_own_mesh(&scenes[i], &mesh, i ? 0 : RP_DEFER_INDEX),
                        transform);
        }
        assert_ok(rp_scene_add_edge_tables(scenes[2].scene));
        for (int i = 0; i < 10; i++) {
            rp_camera camera = random_camera(&random, vec3(0, 0, 0), 20);
            drawn_point at = draw_point(&camera, random_point(&random, 0.6));
            rp_hit hits[3] = {RP_INIT(rp_hit), RP_INIT(rp_hit), RP_INIT(rp_hit)};
            const rp_snap_options *options =
                RP_WITH(rp_snap_options, .flags = RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY, .radius = 5,
                        .crease_angle = random_between(&random, 0.2, 1));
            for (int k = 0; k < 3; k++) {
                assert_ok(rp_snap(scenes[k].scene, &camera, at.x, at.y, options, NULL, &hits[k]));
                assert_same_hit(&hits[k], &hits[0]);
            }
            creases += hits[0].kind == RP_HIT_EDGE;
            faces += hits[0].kind == RP_HIT_FACE;
        }
        for (int k = 0; k < 3; k++) {
            scene_close(&scenes[k]);
        }
        mesh_free(&mesh);
    }
    assert_true(creases > test_rounds(10) && faces > test_rounds(10));
}

TEST(a_table_that_finds_no_memory_is_not_asked_for) {
    test_mesh mesh = mesh_ball(3000, 0.1);
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    test_scene scene = scene_open(&host);
    rp_geometry *geometry = scene_own_mesh(&scene, &mesh, 0);
    scene_place_at(&scene, geometry, 0, 0, 0);
    size_t bytes = allocator.bytes, attempts = 0;
    for (allocator.failing_call = allocator.calls + 1;
         rp_geometry_add_edge_table(geometry) != RP_OK;
         allocator.failing_call = allocator.calls + 1 + attempts) {
        assert_true(allocator.bytes == bytes && !rp_scene_should_build(scene.scene, INFINITY));
        attempts++;
    }
    assert_true(attempts > 0 && rpi_edge_table_of(geometry));
    scene_close(&scene);
    assert_int_equal(allocator.bytes, 0);
    mesh_free(&mesh);
}

/* Scanning a mesh that is in no order reads all of it, and building reads it about ten times. */
TEST(an_index_is_worth_building_sooner_for_a_mesh_in_no_order) {
    test_mesh mesh = mesh_grid(300);
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        test_scene scene = scene_open(NULL);
        scene_place_at(&scene, scene_own_mesh(&scene, &mesh, RP_DEFER_INDEX), 0, 0, 0);
        assert_false(rp_scene_should_build(scene.scene, 1));
        assert_int_equal(rp_scene_should_build(scene.scene, 50), shuffled);
        assert_true(rp_scene_should_build(scene.scene, 1e5));
        assert_ok(rp_scene_build(scene.scene, INFINITY, NULL, NULL));
        assert_false(rp_scene_should_build(scene.scene, INFINITY));
        scene_close(&scene);
        mesh_shuffle(&mesh, &(test_random){1});
    }
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_vertices_move),
        cmocka_unit_test(a_heightfield_and_a_cloud_follow_a_few_vertices),
        cmocka_unit_test(objects_keep_their_ids_when_a_mesh_is_replaced),
        cmocka_unit_test(a_table_changes_no_crease_snap),
        cmocka_unit_test(a_table_that_finds_no_memory_is_not_asked_for),
        cmocka_unit_test(an_index_is_worth_building_sooner_for_a_mesh_in_no_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
