/* A ball along a ray, against a search for where its distance falls to the radius. */
#include "brute.h"

static double distance_at(const rp_ray *ray, double t, const polygon *p) {
    return distance_to_polygon(vec3_along(ray->origin, ray->direction, t), p->corners, p->count);
}

/* The distance from a convex polygon is convex along a line. */
static double first_within(const rp_ray *ray, double radius, const polygon *p) {
    double low = ray->t_min, high = ray->t_max;
    for (int i = 0; i < 60 && distance_at(ray, high, p) > radius; i++) {
        double left = (2 * low + high) / 3, right = (low + 2 * high) / 3;
        bool rises = distance_at(ray, left, p) < distance_at(ray, right, p);
        *(rises ? &high : &low) = rises ? right : left;
    }
    if (distance_at(ray, high, p) > radius) {
        return INFINITY;
    }
    low = ray->t_min;
    for (int i = 0; i < 50; i++) {
        double middle = (low + high) / 2;
        *(distance_at(ray, middle, p) <= radius ? &high : &low) = middle;
    }
    return high;
}

static rp_hit cast_ball(const rp_scene *scene, rp_ray ray, double radius, const rp_filter *filter) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_cast_ball(scene, &ray, radius, filter, &hit));
    return hit;
}

static bool check_ball(const yard *y, const rp_ray *ray, double radius) {
    double first = INFINITY, nearest = radius;
    for (const primitive *p = y->primitives; p < y->primitives + y->count; p++) {
        polygon kept = polygon_kept(y, p);
        if (kept.count && !is_culled(p, ray->direction)) {
            first = min_double(first_within(ray, radius, &kept), first);
            nearest = min_double(distance_at(ray, ray->t_min, &kept), nearest);
        }
    }
    rp_hit hit = cast_ball(y->scene.scene, *ray, radius, &y->filter);
    assert_int_equal(hit.kind != RP_HIT_NONE, first < INFINITY);
    if (hit.kind) {
        assert_near(hit.t, first, 1e-9);
        assert_near(hit.distance, first * vec3_length(ray->direction), 1e-8);
        assert_vec3_near(vec3_along(hit.position, hit.normal, nearest),
                         vec3_along(ray->origin, ray->direction, first), 1e-8);
        assert_true(yard_clearance(y, hit.position) > -1e-9);
    }
    return hit.kind;
}

TEST(meshes_lines_and_points) {
    uint32_t hits = 0;
    for (uint32_t seed = 0; seed < test_rounds(80); seed++) {
        test_random random = {seed};
        yard *y = yard_create(seed, &random);
        if (y->solid_id) {
            assert_ok(rp_scene_remove(y->scene.scene, y->solid_id));
        }
        for (int i = 0; i < 4 && y->count; i++) {
            rp_vec3 target = y->primitives[random_below(&random, y->count)].corners[0];
            rp_vec3 direction = random_point(&random, 4);
            rp_ray ray = {vec3_sub(vec3_add(target, random_point(&random, 0.5)), direction),
                          direction, i % 2 ? random_between(&random, -1, 1.2) : 0,
                          random_between(&random, 1.2, 3)};
            hits += check_ball(y, &ray, random_between(&random, 0.01, 0.8));
        }
        yard_destroy(y);
    }
    assert_true(hits > 100);
}

/* A mesh with no index has no meshlets, so none of their bounds. */
TEST(the_index_changes_no_answer_at_any_scale) {
    const double scales[] = {1, 1, 1e-30, 1e15}, stretches[] = {1, 1, 1e-60, 1e60};
    for (uint32_t seed = 0; seed < test_rounds(24); seed++) {
        test_random random = {seed};
        double scale = scales[random_below(&random, 4)],
               stretch = stretches[random_below(&random, 4)];
        test_mesh mesh = mesh_ball(2000, 0.1);
        mesh_rescale(&mesh, scale, vec3(seed % 2 ? 100 * scale : 0, 0, 0));
        rp_mat4 place = rp_mat4_multiply(rp_mat4_scaling(vec3(stretch, stretch, stretch)),
                                         awkward_matrix(&random, MATRIX_LATTICE + seed % 3));
        test_scene scenes[2] = {scene_open(NULL), scene_open(NULL)};
        for (int i = 0; i < 2; i++) {
            uint32_t flags = i ? RP_DEFER_INDEX : seed % 4 < 2 ? RP_FAST_INDEX : 0;
            scene_place(&scenes[i], scene_own_mesh(&scenes[i], &mesh, flags), place);
        }
        for (int round = 0; round < 40; round++) {
            rp_vec3 target = rp_mat4_point(place, mesh_vertex(&mesh, random_below(&random, 900)));
            double size = scale * stretch, radius = size * pow(10, random_between(&random, -8, 1));
            rp_vec3 direction =
                vec3_scale(random_direction(&random), size * pow(10, round % 7 - 1));
            rp_ray ray = {.origin =
                              vec3_sub(vec3_add(target, random_point(&random, radius)), direction),
                          .direction = direction};
            rp_hit nearest[2] = {RP_INIT(rp_hit), RP_INIT(rp_hit)}, balls[2];
            for (int i = 0; i < 2; i++) {
                assert_ok(rp_nearest(scenes[i].scene, ray.origin, INFINITY, NULL, &nearest[i]));
                balls[i] = cast_ball(scenes[i].scene, ray, radius, NULL);
            }
            assert_same_hit(&nearest[0], &nearest[1]);
            assert_same_hit(&balls[0], &balls[1]);
        }
        scene_close(&scenes[0]);
        scene_close(&scenes[1]);
        mesh_free(&mesh);
    }
}

TEST(shapes_are_met_at_their_distance) {
    test_random random = {3};
    for (uint32_t i = 0; i < test_rounds(40); i++) {
        test_scene scene = scene_open(NULL);
        rp_shape_desc solid = random_solid(&random);
        scene_place_at(&scene, scene_own_shape(&scene, solid.kind, solid.half_size, solid.radius),
                       0, 0, 0);
        rp_vec3 origin = vec3_scale(random_direction(&random), 6);
        rp_ray ray = {.origin = origin, .direction = vec3_sub(random_point(&random, 0.1), origin)};
        rp_hit hit = cast_ball(scene.scene, ray, 0.5, NULL);
        assert_true(hit.front);
        assert_near(solid_distance(&solid, vec3_along(origin, ray.direction, hit.t)), 0.5,
                    solid.radius / 65536 + 1e-12);
        scene_close(&scene);
    }
}

TEST(caps_blockers_and_the_least_balls) {
    test_scene scene = scene_open(NULL);
    rp_id id = scene_add_box(&scene, vec3(-1, -1, -4), vec3(1, 1, -2), rp_mat4_identity());
    const rp_plane cut = {{0, 0, -1}, -3};
    const rp_filter *open = RP_WITH(rp_filter, .clip = &cut, .clip_count = 1),
                    *capped = RP_WITH(rp_filter, .flags = RP_CAP, .clip = &cut, .clip_count = 1);
    assert_near(cast_ball(scene.scene, ray_down(0, 0), 0.5, open).distance, 3.5, 1e-12);
    rp_hit hit = cast_ball(scene.scene, ray_down(0, 0), 0.5, capped);
    assert_int_equal(hit.kind, RP_HIT_CAP);
    assert_near(hit.distance, 2.5, 1e-12);
    assert_near(cast_ball(scene.scene, ray_down(1.3, 0), 0.5, capped).distance, 2.6, 1e-12);
    hit = cast_ball(scene.scene, ray_down(0, 0), 0.5, RP_WITH(rp_filter, .blocking_layers = 1));
    assert_same_hit(&hit, &RP_INIT(rp_hit));
    for (int i = 0; i < 2; i++) {
        hit = cast_ball(scene.scene, ray_down(0.25, 0.25), i * 1e-300, open);
        assert_int_equal(hit.object, id);
        assert_near(hit.distance, 4, 1e-12);
        assert_vec3_near(hit.normal, vec3(0, 0, 1), 1e-12);
    }
    rp_ray ray = ray_down(0, 0);
    assert_status(rp_cast_ball(scene.scene, &ray, -1, NULL, &hit), RP_ERROR_RADIUS);
    assert_status(rp_cast_ball(scene.scene, &ray, NAN, NULL, &hit), RP_ERROR_RADIUS);
    assert_status(rp_cast_ball(scene.scene, &(rp_ray){.t_max = 1}, 1, NULL, &hit),
                  RP_ERROR_RAY_DIRECTION);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_lines_and_points),
        cmocka_unit_test(the_index_changes_no_answer_at_any_scale),
        cmocka_unit_test(shapes_are_met_at_their_distance),
        cmocka_unit_test(caps_blockers_and_the_least_balls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
