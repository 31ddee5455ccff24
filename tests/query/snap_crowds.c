/* Snaps among very many candidates. Work is counted through callbacks, never timed. */
#include "support/picture.h"
#include <stdlib.h>

enum { CROWD_RADIUS = 25 };

static bool count_and_accept(void *count, const rp_hit *candidate) {
    (void)candidate;
    ++*(uint32_t *)count;
    return true;
}

/* NOLINTBEGIN(readability-non-const-parameter): it has the callback's type */
static bool count_and_miss(void *count, const rp_ray *ray, double *t, rp_vec3 *normal,
                           uint32_t *face) {
    (void)ray, (void)t, (void)normal, (void)face;
    ++*(uint32_t *)count;
    return false;
}
/* NOLINTEND(readability-non-const-parameter) */

static rp_hit snap_at(const test_scene *scene, const rp_camera *camera, rp_vec2 cursor,
                      uint32_t flags, double radius, const rp_filter *filter) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_snap(scene->scene, camera, cursor.x, cursor.y,
                      RP_WITH(rp_snap_options, .flags = flags, .radius = radius), filter, &hit));
    return hit;
}

static rp_mat4 scaled_at(double scale, rp_vec3 place) {
    return rp_mat4_multiply(rp_mat4_translation(place), rp_mat4_scaling(vec3(scale, scale, scale)));
}

TEST(a_crowd_behind_a_wall_costs_few_rays) {
    test_mesh ball = mesh_ball(100000, 0.05);
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_mesh(&scene, &ball, 0), 5, -3, -20);
    rp_id wall = scene_place(&scene, scene_own_square(&scene), scaled_at(50, vec3(30, 0, -9)));
    uint32_t rays = 0;
    rp_geometry *counter = NULL;
    assert_ok(rp_custom_create(RP_WITH(rp_custom_desc, .bounds = {{-20, -20, -2}, {20, 20, -1}},
                                       .intersect = count_and_miss, .user = &rays),
                               &counter));
    scene_place_at(&scene, scene_own(&scene, counter), 0, 0, 0);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        rp_camera camera = plain_camera(orthographic);
        rays = 0;
        rp_hit hit = snap_at(&scene, &camera, (rp_vec2){140, 125},
                             RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_EDGES, 50, NULL);
        assert_true(hit.object == wall && hit.kind == RP_HIT_FACE);
        assert_in_range(rays, 2, 1000); /* of 200,000 candidates */
    }
    scene_close(&scene);
    mesh_free(&ball);
}

/* The fewest pixels to a point of the crowd that surely shows, among `places` along each side. */
static double nearest_that_shows(const picture *p, rp_id crowd, rp_vec2 cursor, int places) {
    double least = INFINITY;
    for (const primitive *each = p->triangles; each < p->triangles + p->count; each++) {
        int count = each->object == crowd && !picture_culls(p, each) ? 3 * places : 0;
        for (int i = 0; i < count; i++) {
            rp_vec3 from = each->corners[i % 3], to = each->corners[(i + 1) % 3];
            rp_vec3 at = vec3_along(from, vec3_sub(to, from), floor(i / 3.0) / places);
            drawn_point drawn = draw_point(&p->camera, at);
            double pixels = hypot(drawn.x - cursor.x, drawn.y - cursor.y);
            least = pixels < fmin(least, CROWD_RADIUS) && picture_shows(p, at, 1) == YES ? pixels
                                                                                         : least;
        }
    }
    return least;
}

static void check_snap(const picture *p, rp_id crowd, rp_vec2 cursor, uint32_t flags,
                       const rp_hit *hit) {
    bool to_edges = flags == RP_SNAP_EDGES;
    double least = nearest_that_shows(p, crowd, cursor, to_edges ? 2 : 1);
    double slack = to_edges ? 1 : 1e-6; /* a hidden edge is searched to within a pixel */
    if (hit->kind != (to_edges ? RP_HIT_EDGE : RP_HIT_VERTEX)) {
        assert_true(least > CROWD_RADIUS - slack);
        return;
    }
    drawn_point drawn = draw_point(&p->camera, hit->position);
    assert_int_equal(hit->object, crowd);
    assert_near(hit->pixels, hypot(drawn.x - cursor.x, drawn.y - cursor.y), 1e-6);
    assert_true(hit->pixels <= least + slack);

    /* An edge may end at a clip plane, or come into sight at an outline, so look just around. */
    const primitive *own = &p->triangles[hit->primitive];
    bool shows = picture_shows(p, hit->position, 1) != NO;
    for (int i = 0; i < 3 && to_edges; i++) {
        rp_vec3 beside = vec3_along(hit->position, vec3_sub(own->corners[i], hit->position), 1e-6);
        shows |= picture_shows(p, beside, 1) != NO;
    }
    assert_true(shows && own->number == hit->primitive);
}

TEST(skipping_what_is_hidden_changes_no_answer) {
    test_mesh ball = mesh_ball(600, 0.1);
    uint32_t asked = 0, behind = 0;
    for (uint32_t seed = 0; seed < test_rounds(150); seed++) {
        test_random random = {seed};
        test_mesh walls = mesh_soup(&random, 5, seed % 2 ? 4 : 12);
        rp_vec3 centre = random_point(&random, seed % 3 ? 1 : 1e6);
        test_scene scene = scene_open(NULL);
        placed_mesh placed[] = {
            {.mesh = &ball, .object = *RP_WITH(rp_object, .transform = scaled_at(0.5, centre))},
            {.mesh = &walls,
             .object = *RP_WITH(rp_object, .transform = scaled_at(seed % 5 ? 1 : -1, centre),
                                .layers = 2)}};
        for (int i = 0; i < 2; i++) {
            placed[i].object.geometry = scene_own_mesh(&scene, placed[i].mesh, 0);
            placed[i].id = scene_add(&scene, &placed[i].object);
        }
        rp_id crowd = placed[0].id;
        rp_vec3 normal = random_direction(&random);
        rp_plane clip = {normal, 0.7 - vec3_dot(normal, centre)};
        rp_filter filter = *RP_WITH(rp_filter, .blocking_layers = 2, .clip = &clip,
                                    .clip_count = random_below(&random, 2),
                                    .flags = random_one_in(&random, 4) ? RP_CULL_BACK : 0);
        rp_filter asking = filter;
        asking.accept = count_and_accept;
        asking.user = &asked;
        for (uint32_t i = 0; i < 4; i++) {
            rp_camera camera = random_camera(&random, centre, 6);
            drawn_point drawn = draw_point(&camera, vec3_add(centre, random_point(&random, 0.5)));
            rp_vec2 cursor = {drawn.x, drawn.y};
            uint32_t flags = i % 2 ? RP_SNAP_VERTICES : RP_SNAP_EDGES;
            rp_hit hit = snap_at(&scene, &camera, cursor, flags, CROWD_RADIUS, &filter);
            rp_hit accepted = snap_at(&scene, &camera, cursor, flags, CROWD_RADIUS, &asking);
            assert_same_hit(&accepted, &hit);
            picture *p = picture_create(&camera, &filter, NULL);
            picture_add_mesh(p, &placed[0]);
            picture_add_mesh(p, &placed[1]);
            check_snap(p, crowd, cursor, flags, &hit);
            free(p);
            behind += hit.object == crowd && hit.pixels > 10;
        }
        scene_close(&scene);
        mesh_free(&walls);
    }
    assert_true(behind > test_rounds(10));
    mesh_free(&ball);
}

TEST(a_huge_radius_costs_no_more_than_a_small_one) {
    test_mesh ball = mesh_ball(100000, 0.05);
    test_scene scene = scene_open(NULL);
    scene_place(&scene, scene_own_mesh(&scene, &ball, 0), scaled_at(8, vec3(0, 0, -20)));
    rp_camera camera = plain_camera(true);
    for (uint32_t flags = RP_SNAP_VERTICES; flags <= RP_SNAP_EDGES; flags *= 2) {
        uint32_t asked = 0;
        const rp_filter *filter = RP_WITH(rp_filter, .accept = count_and_accept, .user = &asked);
        rp_hit huge = snap_at(&scene, &camera, (rp_vec2){120.3, 91.1}, flags, 1e300, filter);
        assert_in_range(asked, 1, 500);
        rp_hit small = snap_at(&scene, &camera, (rp_vec2){120.3, 91.1}, flags, 8, NULL);
        assert_same_hit(&huge, &small);
    }
    scene_close(&scene);
    mesh_free(&ball);
}

TEST(a_crowd_of_specks_costs_few_candidates) {
    test_mesh ball = mesh_ball(256, 0.05);
    test_scene scene = scene_open(NULL);
    rp_geometry *speck = scene_own_mesh(&scene, &ball, 0);
    test_random random = {1};
    for (uint32_t i = 0; i < 20000; i++) {
        scene_place(&scene, speck,
                    scaled_at(0.02, vec3_add(random_point(&random, 1), vec3(0, 0, -20))));
    }
    rp_camera camera = plain_camera(true);
    for (uint32_t i = 0; i < 100; i++) {
        uint32_t asked = 0;
        rp_vec3 offset = random_point(&random, 9);
        rp_hit hit =
            snap_at(&scene, &camera, (rp_vec2){100 + offset.x, 100 + offset.y}, RP_SNAP_EDGES, 8,
                    RP_WITH(rp_filter, .accept = count_and_accept, .user = &asked));
        assert_int_equal(hit.kind, RP_HIT_EDGE);
        assert_in_range(asked, 1, 2500); /* of five million triangles */
    }
    scene_close(&scene);
    mesh_free(&ball);
}

static bool accept_one(void *primitive_number, const rp_hit *candidate) {
    return candidate->primitive == *(const uint32_t *)primitive_number;
}

/* Far more branches are within the radius than a snap has room to queue. */
TEST(no_point_of_a_dense_cloud_is_passed_over) {
    test_random random = {1};
    test_mesh cloud = mesh_soup(&random, 10000, 0.1);
    test_scene scene = scene_open(NULL);
    rp_mesh_desc desc = mesh_desc(&cloud, 0, NULL);
    desc.topology = RP_POINTS;
    scene_place(&scene, scene_own_desc(&scene, &desc), scaled_at(0.125, vec3(0, 0, -5)));
    rp_camera camera = plain_camera(true);
    for (uint32_t i = 0; i < 40; i++) {
        if (i == 20) { /* the queue works otherwise once there is a surface */
            scene_place(&scene, scene_own_square(&scene), scaled_at(1, vec3(5, 5, -9)));
        }
        uint32_t wanted = random_below(&random, cloud.vertex_count);
        rp_hit hit = snap_at(&scene, &camera, (rp_vec2){100, 100}, 0, 8,
                             RP_WITH(rp_filter, .accept = accept_one, .user = &wanted));
        assert_true(hit.kind == RP_HIT_POINT && hit.primitive == wanted);
    }
    scene_close(&scene);
    mesh_free(&cloud);
}

/* Every disc covers the cursor, so the nearest to the eye wins. */
TEST(a_cloud_within_one_disc_is_searched_by_depth) {
    test_mesh cloud = mesh_soup(&(test_random){1}, 50000, 0.1);
    uint32_t nearest = 0, asked = 0;
    for (uint32_t i = 0; i < cloud.vertex_count; i++) {
        nearest = mesh_vertex(&cloud, i).z > mesh_vertex(&cloud, nearest).z ? i : nearest;
    }
    test_scene scene = scene_open(NULL);
    rp_mesh_desc desc = mesh_desc(&cloud, 0, NULL);
    desc.topology = RP_POINTS;
    scene_add(&scene, RP_WITH(rp_object, .geometry = scene_own_desc(&scene, &desc),
                              .transform = scaled_at(0.125, vec3(0, 0, -5)), .pixel_size = 8));
    rp_camera camera = plain_camera(true);
    rp_hit hit = snap_at(&scene, &camera, (rp_vec2){100, 100}, 0, 0,
                         RP_WITH(rp_filter, .accept = count_and_accept, .user = &asked));
    assert_true(hit.kind == RP_HIT_POINT && hit.ends[0] == nearest && hit.pixels == 0);
    assert_in_range(asked, 1, 2000);
    scene_close(&scene);
    mesh_free(&cloud);
}

/* Powers of two cancel exactly, so the picture is the same. */
TEST(the_scale_of_a_mesh_does_not_matter) {
    const int exponents[] = {0, -100, -62, -30, 30, 58, 64, 126};
    rp_hit unscaled[60];
    for (size_t k = 0; k < COUNT_OF(exponents); k++) {
        test_mesh ball = mesh_ball(600, 0.1);
        for (uint32_t i = 0; i < ball.vertex_count; i++) {
            rp_vec3 clear_of_zero = vec3_add(mesh_vertex(&ball, i), vec3(2, 2, 2));
            mesh_set_vertex(&ball, i, vec3_scale(clear_of_zero, ldexp(1, exponents[k])));
        }
        test_scene scene = scene_open(NULL);
        scene_place(&scene, scene_own_mesh(&scene, &ball, 0),
                    scaled_at(ldexp(1, -exponents[k]), vec3(-2, -2, -4)));
        rp_camera camera = plain_camera(false);
        test_random random = {1};
        for (uint32_t i = 0; i < COUNT_OF(unscaled); i++) {
            rp_vec3 offset = random_point(&random, 60);
            rp_hit hit = snap_at(&scene, &camera, (rp_vec2){100 + offset.x, 100 + offset.y},
                                 i % 8 * RP_SNAP_VERTICES, 6, NULL);
            unscaled[i] = k == 0 ? hit : unscaled[i];
            assert_true(hit.kind == unscaled[i].kind && hit.primitive == unscaled[i].primitive);
            assert_near(hit.pixels, unscaled[i].pixels, 1e-9);
        }
        scene_close(&scene);
        mesh_free(&ball);
    }
}

/* A roof with its ridge at x = 0.5. Only the smaller radius fits the list of nearby triangles. */
TEST(creases_are_found_on_a_shuffled_mesh_with_no_index) {
    test_mesh grid = mesh_grid(60);
    for (uint32_t vertex = 0; vertex < grid.vertex_count; vertex++) {
        rp_vec3 at = mesh_vertex(&grid, vertex);
        mesh_set_vertex(&grid, vertex,
                        vec3((at.x - 30) / 8, (at.y - 30) / 8, -fabs(at.x - 34) / 8));
    }
    mesh_shuffle(&grid, &(test_random){5});
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_mesh(&scene, &grid, RP_DEFER_INDEX), 0, 0, -5);
    rp_camera camera = plain_camera(true);
    for (int radius = 8; radius <= 35; radius += 27) {
        rp_hit hit = snap_at(&scene, &camera, (rp_vec2){100.3, 100.3},
                             RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY, radius, NULL);
        assert_int_equal(hit.kind, RP_HIT_EDGE);
        assert_vec3_near(hit.position, vec3(0.5, -0.03, -5), 1e-9);
    }
    scene_close(&scene);
    mesh_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creases_are_found_on_a_shuffled_mesh_with_no_index),
        cmocka_unit_test(a_crowd_behind_a_wall_costs_few_rays),
        cmocka_unit_test(skipping_what_is_hidden_changes_no_answer),
        cmocka_unit_test(a_huge_radius_costs_no_more_than_a_small_one),
        cmocka_unit_test(a_crowd_of_specks_costs_few_candidates),
        cmocka_unit_test(no_point_of_a_dense_cloud_is_passed_over),
        cmocka_unit_test(a_cloud_within_one_disc_is_searched_by_depth),
        cmocka_unit_test(the_scale_of_a_mesh_does_not_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
