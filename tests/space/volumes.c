/* Selecting in volumes, against brute force. */
#include "brute.h"

#include <raypick/pool.h>

/* A volume, and the same as planes and a distance from a segment. */
typedef struct known_volume {
    rp_volume volume;
    rp_plane planes[6];
    uint32_t plane_count;
    polygon axis;
} known_volume;

static void make_volume(known_volume *v, test_random *random) {
    rp_vec3 a = random_point(random, 3), b = random_point(random, 3);
    *v = (known_volume){.volume = *RP_WITH(rp_volume, .kind = random_below(random, 4),
                                           .box = {a, b}, .centre = a, .ends = {a, b},
                                           .radius = random_between(random, 0, 3))};
    if (v->volume.kind == RP_VOLUME_BOX) {
        rp_mat4 inverse;
        v->volume.transform = awkward_matrix(random, random_below(random, MATRIX_THIN));
        assert_ok(rp_mat4_invert(v->volume.transform, &inverse));
        for (int i = 0; i < 3; i++) {
            rp_vec3 row = {inverse.m[i], inverse.m[4 + i], inverse.m[8 + i]};
            v->planes[v->plane_count++] =
                (rp_plane){row, inverse.m[12 + i] - vec3_at(vec3_min(a, b), i)};
            v->planes[v->plane_count++] =
                (rp_plane){vec3_scale(row, -1), vec3_at(vec3_max(a, b), i) - inverse.m[12 + i]};
        }
    } else if (v->volume.kind == RP_VOLUME_PLANES) {
        for (uint32_t count = random_below(random, 7); v->plane_count < count;) {
            v->planes[v->plane_count++] =
                (rp_plane){random_point(random, 2), random_between(random, 0, 3)};
        }
        v->volume.planes = v->planes;
        v->volume.plane_count = v->plane_count;
    } else {
        v->axis = (polygon){v->volume.kind == RP_VOLUME_SPHERE ? 1 : 2, {a, b}};
    }
}

static bool reaches(const yard *y, const known_volume *v, polygon whole) {
    polygon kept =
        polygon_cut(polygon_cut(whole, y->planes, y->filter.clip_count), v->planes, v->plane_count);
    return kept.count && (!v->axis.count || polygon_distance(&kept, &v->axis) <= v->volume.radius);
}

static bool holds_corner(const yard *y, const known_volume *v, const primitive *p, uint32_t i) {
    return reaches(y, v, (polygon){1, {p->corners[i]}});
}

static void select_plainly(const yard *y, const known_volume *v, rp_element element, bool enclosed,
                           rp_selection *expected) {
    for (int unmarking = 0; unmarking <= (enclosed && element != RP_ELEMENT_VERTICES);
         unmarking++) {
        for (const primitive *p = y->primitives; p < y->primitives + y->count; p++) {
            uint32_t number = element == RP_ELEMENT_FACES ? p->face : 0;
            for (uint32_t i = 0; i < p->corner_count; i++) {
                if (element == RP_ELEMENT_VERTICES && holds_corner(y, v, p, i)) {
                    assert_ok(
                        rp_selection_edit(expected, RP_SELECT_ADD, p->object, p->vertices[i]));
                } else if (unmarking && !holds_corner(y, v, p, i)) {
                    assert_ok(rp_selection_edit(expected, RP_SELECT_SUBTRACT, p->object, number));
                }
            }
            if (element != RP_ELEMENT_VERTICES && !unmarking &&
                !rp_selection_contains(expected, p->object, number) &&
                reaches(y, v, polygon_of(p))) {
                assert_ok(rp_selection_edit(expected, RP_SELECT_ADD, p->object, number));
            }
        }
    }
}

TEST(meshes_lines_and_points) {
    uint64_t selected = 0;
    for (uint32_t seed = 0; seed < test_rounds(150); seed++) {
        test_random random = {seed};
        yard *y = yard_create(seed, &random);
        assert_true(!y->solid_id || rp_scene_remove(y->scene.scene, y->solid_id) == RP_OK);
        for (int i = 0; i < 6; i++) {
            known_volume v;
            make_volume(&v, &random);
            rp_selection *found = selection_of(i % 3), *expected = selection_of(i % 3);
            assert_ok(rp_select_volume(
                y->scene.scene, &v.volume,
                RP_WITH(rp_select_options, .flags = i / 3 ? RP_SELECT_ENCLOSED : 0), &y->filter,
                found));
            select_plainly(y, &v, i % 3, i / 3, expected);
            selected += rp_selection_count(found, 0);
            assert_ok(rp_selection_combine(found, RP_SELECT_TOGGLE, expected));
            assert_int_equal(rp_selection_count(found, 0), 0);
            rp_selection_destroy(found);
            rp_selection_destroy(expected);
        }
        yard_destroy(y);
    }
    assert_true(selected > test_rounds(5000));
}

static uint64_t count_in(const rp_scene *scene, const rp_volume *volume, rp_element element,
                         uint32_t flags, const rp_filter *filter) {
    rp_selection *found = selection_of(element);
    assert_ok(
        rp_select_volume(scene, volume, RP_WITH(rp_select_options, .flags = flags), filter, found));
    uint64_t count = rp_selection_count(found, 0);
    rp_selection_destroy(found);
    return count;
}

static uint64_t objects_in_sphere(const rp_scene *scene, rp_vec3 centre, double radius,
                                  uint32_t flags) {
    return count_in(
        scene, RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre = centre, .radius = radius),
        RP_ELEMENT_OBJECTS, flags, NULL);
}

TEST(shapes_are_met_at_their_distance) {
    test_random random = {1};
    for (uint32_t i = 0; i < test_rounds(100); i++) {
        rp_shape_desc solid = random_solid(&random);
        rp_mat4 transform = awkward_matrix(&random, MATRIX_TURNED);
        test_scene scene = scene_open(NULL);
        scene_place(&scene, scene_own_shape(&scene, solid.kind, solid.half_size, solid.radius),
                    transform);
        rp_vec3 local = random_point(&random, 1.5), centre = rp_mat4_point(transform, local);
        double scale = vec3_length(rp_mat4_direction(transform, vec3_axis(0))),
               distance = scale * fabs(solid_distance(&solid, local));
        assert_int_equal(objects_in_sphere(scene.scene, centre, distance + 1e-5 * scale, 0), 1);
        assert_int_equal(objects_in_sphere(scene.scene, centre, distance - 1e-5 * scale, 0), 0);
        scene_close(&scene);
    }
}

TEST(a_custom_shape_is_sampled) {
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_custom_ball(&scene), 5, 0, 0);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(5, 0, 0), 0.995, 0), 0);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(5, 0, 0), 1.001, RP_SELECT_ENCLOSED), 1);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(5, 0.1, 0), 1.05, RP_SELECT_ENCLOSED), 0);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(7, 2, 1), 2.005, 0), 1);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(7, 2, 1), 1.999, 0), 0);

    rp_selection *faces = selection_of(RP_ELEMENT_FACES);
    assert_ok(rp_select_volume(scene.scene, RP_WITH(rp_volume, .box = {{0, 0.5, -9}, {9, 9, 9}}),
                               NULL, NULL, faces));
    assert_true(rp_selection_count(faces, 0) == 1 && rp_selection_contains(faces, 1, 70));
    rp_selection_destroy(faces);
    scene_close(&scene);
}

TEST(volumes_are_closed) {
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_square(&scene), 0, 0, 0);
    const struct {
        rp_box box;
        uint64_t faces, vertices;
    } boxes[] = {{{{3, 3, 3}, {1, 1, 0}}, 2, 1},
                 {{{0.3, -9, -9}, {0.3, 9, 9}}, 2, 0},
                 {{{0.1, 0.1, 0}, {0.1, 0.1, 0}}, 2, 0},
                 {{{0.1, -5, -1}, {5, 0.1, 1}}, 2, 1},
                 {{{-1, -1, 1e-300}, {1, 1, 1}}, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        const rp_volume *box = RP_WITH(rp_volume, .box = boxes[i].box);
        assert_int_equal(count_in(scene.scene, box, RP_ELEMENT_FACES, 0, NULL), boxes[i].faces);
        assert_int_equal(count_in(scene.scene, box, RP_ELEMENT_VERTICES, 0, NULL),
                         boxes[i].vertices);
    }
    assert_int_equal(objects_in_sphere(scene.scene, vec3(0.3, 0.1, 0.7), 0.7, 0), 1);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(0.3, 0.1, 0), 0, 0), 1);
    assert_int_equal(objects_in_sphere(scene.scene, vec3(0, 0, 0.5), 1.5, RP_SELECT_ENCLOSED), 1);
    scene_close(&scene);
}

static bool accept_right_half(void *user, const rp_hit *candidate) {
    (void)user;
    return candidate->position.x > 0;
}

TEST(the_callback_applies_and_culling_does_not) {
    test_scene scene = scene_open(NULL);
    scene_add(&scene, RP_WITH(rp_object, .geometry = scene_own_square(&scene),
                              .flags = RP_CULL_BACK | RP_CULL_FRONT));
    const rp_filter *filter = RP_WITH(rp_filter, .accept = accept_right_half);
    rp_volume sphere = *RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .radius = 0.3);
    for (int i = 0; i < 3; i++) {
        sphere.centre.x = (const double[]){-0.4, -0.1, 0.5}[i];
        assert_int_equal(count_in(scene.scene, &sphere, RP_ELEMENT_OBJECTS, 0, filter), i > 0);
    }
    scene_close(&scene);
}

/* Large enough for whole subtrees to be taken, and to be shared among threads. */
TEST(a_cloud_on_threads) {
    test_random random = {5};
    test_mesh cloud = mesh_soup(&random, 100000, 0.1);
    rp_pool *pool = NULL;
    assert_ok(rp_pool_create(3, &pool));
    rp_host host = *rp_pool_host(pool);
    for (uint32_t flags = 0; flags <= RP_DEFER_INDEX; flags++) {
        test_scene scene = scene_open(&host);
        scene_place_at(&scene,
                       scene_own_desc(&scene, RP_WITH(rp_mesh_desc, .topology = RP_POINTS,
                                                      .flags = flags, .positions = cloud.positions,
                                                      .vertex_count = cloud.vertex_count)),
                       0, 0, 0);
        for (int round = 0; round < 8; round++) {
            known_volume v;
            make_volume(&v, &random);
            rp_selection *found = selection_of(RP_ELEMENT_VERTICES);
            assert_ok(rp_select_volume(scene.scene, &v.volume, NULL, NULL, found));
            for (uint32_t i = 0; i < cloud.vertex_count; i += 7) {
                rp_vec3 point = mesh_vertex(&cloud, i);
                bool held = v.axis.count
                                ? distance_to_polygon(point, v.axis.corners, v.axis.count) <=
                                      v.volume.radius
                                : polygon_cut((polygon){1, {point}}, v.planes, v.plane_count).count;
                assert_int_equal(rp_selection_contains(found, 1, i), held);
            }
            rp_selection_destroy(found);
        }
        scene_close(&scene);
    }
    rp_pool_destroy(pool);
    mesh_free(&cloud);
}

TEST(bad_volumes_are_refused) {
    test_scene scene = scene_open(NULL);
    rp_selection *found = selection_of(RP_ELEMENT_OBJECTS);
    const rp_plane planes[49] = {{{0, 0, 0}, 1}};
    const struct {
        const rp_volume *volume;
        rp_status status;
    } cases[] = {
        {NULL, RP_ERROR_NULL},
        {RP_WITH(rp_volume, .kind = 4), RP_ERROR_OPTION},
        {RP_WITH(rp_volume, .box.max.y = NAN), RP_ERROR_POINT},
        {RP_WITH(rp_volume, .transform = rp_mat4_scaling(vec3(1, 0, 1))), RP_ERROR_SINGULAR},
        {RP_WITH(rp_volume, .transform.m = {1, 0, 0, 1}), RP_ERROR_NOT_AFFINE},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .transform.m[0] = 1), RP_ERROR_OPTION},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .radius = -1), RP_ERROR_RADIUS},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre.x = INFINITY), RP_ERROR_POINT},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_CAPSULE, .radius = NAN), RP_ERROR_RADIUS},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_PLANES, .plane_count = 1), RP_ERROR_NULL},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_PLANES, .planes = planes, .plane_count = 1),
         RP_ERROR_PLANE},
        {RP_WITH(rp_volume, .kind = RP_VOLUME_PLANES, .planes = planes, .plane_count = 49),
         RP_ERROR_LIMIT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(rp_select_volume(scene.scene, cases[i].volume, NULL, NULL, found),
                      cases[i].status);
    }
    assert_status(rp_select_volume(scene.scene, &RP_INIT(rp_volume),
                                   RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), NULL,
                                   found),
                  RP_ERROR_OPTION);
    rp_selection_destroy(found);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_lines_and_points),
        cmocka_unit_test(shapes_are_met_at_their_distance),
        cmocka_unit_test(a_custom_shape_is_sampled),
        cmocka_unit_test(volumes_are_closed),
        cmocka_unit_test(the_callback_applies_and_culling_does_not),
        cmocka_unit_test(a_cloud_on_threads),
        cmocka_unit_test(bad_volumes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
