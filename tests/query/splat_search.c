/* Splats, against a search that takes every one to its own space by a matrix and sorts them all. */
#include "support/allocator.h"
#include "support/cameras.h"
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

enum { CLOUD = 500, PLACED = 3, ON_TOP = 2 };

typedef struct splat {
    float centre[3], deviations[3], rotation[4], opacity;
} splat;

static rp_splats_desc desc_of(const splat *splats, uint32_t count) {
    return *RP_WITH(rp_splats_desc, .count = count, .position_stride = sizeof *splats,
                    .deviation_stride = sizeof *splats, .rotation_stride = sizeof *splats,
                    .opacity_stride = sizeof *splats, .positions = splats->centre,
                    .deviations = splats->deviations, .rotations = splats->rotation,
                    .opacities = &splats->opacity);
}

static rp_geometry *own_splats(test_scene *scene, const splat *splats, uint32_t count,
                               uint32_t flags) {
    rp_splats_desc desc = desc_of(splats, count);
    rp_geometry *geometry = NULL;
    desc.flags = flags;
    desc.host = &scene->host;
    assert_ok(rp_splats_create(&desc, &geometry));
    return scene_own(scene, geometry);
}

static splat ball_at(float z, float opacity) {
    return (splat){{0, 0, z}, {0.5F, 0.5F, 0.5F}, {1, 0, 0, 0}, opacity};
}

/* ---- Random clouds ---- */

/* One geometry, placed several times so that its copies mingle. Their ids count from 1. */
typedef struct cloud {
    test_scene scene;
    splat splats[CLOUD];
    rp_mat4 placements[PLACED], to_unit_ball[PLACED][CLOUD];
    uint32_t flags;
    rp_plane clip;
    rp_filter filter;
} cloud;

static splat random_splat(test_random *random) {
    splat made = {.opacity = (float)pow(random_between(random, 0, 1), 2)};
    double size = random_one_in(random, 60) ? 0.6 : 0.2;
    for (int i = 0; i < 4; i++) {
        made.centre[i % 3] = (float)random_between(random, -1, 1);
        made.deviations[i % 3] = (float)(size * exp(random_between(random, -3, 0)));
        made.rotation[i] = (float)random_between(random, -3, 3);
    }
    made.centre[0] = random_one_in(random, 100) ? NAN : made.centre[0];
    return made;
}

static void invert_splats(cloud *c) {
    for (int i = 0; i < PLACED * CLOUD; i++) {
        const splat *s = &c->splats[i % CLOUD];
        rp_vec3 axis = vec3_from_floats(s->rotation + 1);
        rp_mat4 shape =
            rp_mat4_multiply(rp_mat4_rotation(axis, 2 * atan2(vec3_length(axis), s->rotation[0])),
                             rp_mat4_scaling(vec3_from_floats(s->deviations)));
        if (!isnan(s->centre[0])) {
            shape = rp_mat4_multiply(rp_mat4_translation(vec3_from_floats(s->centre)), shape);
            assert_ok(rp_mat4_invert(rp_mat4_multiply(c->placements[i / CLOUD], shape),
                                     &c->to_unit_ball[i / CLOUD][i % CLOUD]));
        }
    }
}

static bool accept_most(void *user, const rp_hit *candidate) {
    (void)user;
    return candidate->primitive % 5 != 0;
}

static cloud *cloud_open(test_random *random, const rp_host *host) {
    static const uint32_t flags[] = {0, RP_DEFER_INDEX, RP_COPY_BUFFERS};
    cloud *c = allocate_zeroed(1, sizeof *c);
    c->scene = scene_open(host);
    for (int i = 0; i < CLOUD; i++) {
        c->splats[i] = random_splat(random);
    }
    c->flags = flags[random_below(random, COUNT_OF(flags))];
    rp_geometry *geometry = own_splats(&c->scene, c->splats, CLOUD, c->flags);
    for (int i = 0; i < PLACED; i++) {
        rp_mat4 turn = rp_mat4_rotation(random_direction(random), random_between(random, 0, 6));
        c->placements[i] = rp_mat4_multiply(
            rp_mat4_translation(random_point(random, 0.5)),
            i ? rp_mat4_multiply(rp_mat4_scaling(vec3(i == 1 ? -0.7 : 1.5, 1, 0.6)), turn)
              : rp_mat4_identity());
        scene_add(&c->scene, RP_WITH(rp_object, .geometry = geometry, .layers = i == 1 ? ON_TOP : 1,
                                     .transform = c->placements[i]));
    }
    invert_splats(c);
    c->clip = (rp_plane){random_direction(random), 0.3};
    c->filter = RP_INIT(rp_filter);
    c->filter.clip = &c->clip;
    c->filter.clip_count = random_one_in(random, 3);
    c->filter.accept = random_one_in(random, 4) ? accept_most : NULL;
    return c;
}

static void cloud_close(cloud *c) {
    scene_close(&c->scene);
    free(c);
}

static bool is_kept(const cloud *c, uint32_t number, rp_vec3 at) {
    return !isnan(c->splats[number].centre[0]) && (!c->filter.accept || number % 5 != 0) &&
           (!c->filter.clip_count || vec3_dot(c->clip.normal, at) + c->clip.offset >= 0);
}

typedef struct passage {
    double t, alpha;
    rp_id object;
    uint32_t splat;
    bool on_top;
} passage;

static int by_distance(const void *first, const void *second) {
    const passage *a = first, *b = second;
    return a->on_top != b->on_top ? b->on_top - a->on_top : (a->t > b->t) - (a->t < b->t);
}

static size_t list_passages(const cloud *c, rp_ray ray, passage *list) {
    size_t count = 0;
    for (uint32_t i = 0; i < PLACED * CLOUD; i++) {
        rp_mat4 inverse = c->to_unit_ball[i / CLOUD][i % CLOUD];
        rp_vec3 origin = rp_mat4_point(inverse, ray.origin),
                direction = rp_mat4_direction(inverse, ray.direction);
        double t = -vec3_dot(origin, direction) / vec3_dot(direction, direction);
        double d = vec3_length(vec3_along(origin, direction, t));
        if (d <= 3 && t >= ray.t_min && t <= ray.t_max &&
            is_kept(c, i % CLOUD, vec3_along(ray.origin, ray.direction, t))) {
            list[count++] =
                (passage){t, c->splats[i % CLOUD].opacity * exp(-d * d / 2), i / CLOUD + 1,
                          i % CLOUD, c->filter.priority_layers && i / CLOUD == 1};
        }
    }
    return count;
}

/* Returns whether there is a hit. */
static bool check_hit(const cloud *c, rp_ray ray, const rp_hit *hit) {
    passage list[PLACED * CLOUD];
    size_t count = list_passages(c, ray, list);
    qsort(list, count, sizeof *list, by_distance);
    double light = 1;
    for (size_t i = 0; i < count; i++) {
        if ((light *= 1 - list[i].alpha) <= 0.5) {
            assert_int_equal(hit->kind, RP_HIT_SPLAT);
            assert_int_equal(hit->object, list[i].object);
            assert_int_equal(hit->primitive, list[i].splat);
            assert_vec3_near(hit->position, vec3_along(ray.origin, ray.direction, list[i].t), 1e-9);
            assert_true(vec3_dot(hit->normal, ray.direction) < 0);
            return true;
        }
    }
    assert_int_equal(hit->kind, RP_HIT_NONE);
    return false;
}

static uint32_t check_rays(const cloud *c, test_random *random) {
    enum { RAYS = 40 };
    rp_ray rays[RAYS];
    rp_hit hits[RAYS] = {RP_INIT(rp_hit)}, any = RP_INIT(rp_hit);
    uint32_t hit_count = 0;
    for (int i = 0; i < RAYS; i++) {
        rp_vec3 origin = random_point(random, i % 2 ? 1 : 8);
        rays[i] = (rp_ray){origin, vec3_sub(random_point(random, 1.5), origin), i % 5 ? 0 : 0.9,
                           i % 7 ? INFINITY : 1};
    }
    assert_ok(rp_cast_batch(c->scene.scene, rays, RAYS, &c->filter, hits));
    for (int i = 0; i < RAYS; i++) {
        rp_hit single = cast_ray(c->scene.scene, rays[i], &c->filter);
        hit_count += check_hit(c, rays[i], &single);
        assert_same_hit(&hits[i], &single);
        assert_ok(rp_cast_any(c->scene.scene, &rays[i], &c->filter, &any));
        assert_int_equal(any.kind, single.kind);
    }
    return hit_count;
}

TEST(a_ray_hits_where_it_has_lost_half_its_light) {
    test_random random = {1};
    uint32_t hit_count = 0;
    FOR_EACH_ISA(host) {
        for (uint32_t round = 0; round < test_rounds(12); round++) {
            cloud *c = cloud_open(&random, &host);
            c->filter.priority_layers = round % 4 ? 0 : ON_TOP;
            hit_count += check_rays(c, &random);
            cloud_close(c);
        }
    }
    assert_true(hit_count > 200);
}

TEST(rays_follow_splats_that_change) {
    test_random random = {2};
    for (uint32_t round = 0; round < test_rounds(9); round++) {
        cloud *c = cloud_open(&random, NULL);
        uint32_t moved[] = {3, 77, 400};
        for (size_t i = 0; i < (round % 2 ? COUNT_OF(moved) : CLOUD); i++) {
            splat changed = random_splat(&random); /* of copies, only the centres can change */
            memcpy(&c->splats[round % 2 ? moved[i] : i], &changed,
                   c->flags & RP_COPY_BUFFERS ? sizeof changed.centre : sizeof changed);
        }
        assert_ok(round % 2 ? rp_geometry_update_vertices(c->scene.geometries[0], c->splats->centre,
                                                          moved, COUNT_OF(moved))
                            : rp_geometry_update(c->scene.geometries[0], c->splats->centre));
        invert_splats(c);
        assert_true(check_rays(c, &random) > 0);
        cloud_close(c);
    }
}

TEST(an_image_shows_the_splats_that_picks_find) {
    enum { SIDE = 12 };
    test_random random = {3};
    cloud *c = cloud_open(&random, NULL);
    rp_camera camera = plain_camera(false);
    camera.view = rp_mat4_translation(vec3(0, 0, -3));
    uint32_t faces[SIDE * SIDE];
    rp_id objects[SIDE * SIDE];
    assert_ok(rp_pick_image(c->scene.scene, &camera, &c->filter,
                            RP_WITH(rp_image, .width = SIDE, .height = SIDE, .left = 95, .top = 95,
                                    .object = objects, .face = faces)));
    uint32_t hit_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_pick(c->scene.scene, &camera, 95.5 + i % SIDE, 95.5 + row, &c->filter, &hit));
        assert_int_equal(objects[i], hit.object);
        assert_int_equal(faces[i], hit.face);
        hit_count += hit.object != 0;
    }
    assert_true(hit_count > 0);
    cloud_close(c);
}

static rp_vec3 centre_of(const cloud *c, uint32_t i) {
    return rp_mat4_point(c->placements[i / CLOUD], vec3_from_floats(c->splats[i % CLOUD].centre));
}

static bool is_lit(const cloud *c, const rp_camera *camera, drawn_point at, uint32_t i) {
    passage list[PLACED * CLOUD];
    rp_ray ray;
    assert_ok(rp_camera_ray(camera, at.x, at.y, &ray));
    double light = 1, own_t = vec3_dot(vec3_sub(centre_of(c, i), ray.origin), ray.direction);
    for (size_t k = list_passages(c, ray, list); k-- > 0;) {
        bool own = list[k].object == i / CLOUD + 1 && list[k].splat == i % CLOUD;
        light *= !own && list[k].t < own_t ? 1 - list[k].alpha : 1;
    }
    return light >= 0.1;
}

TEST(centres_are_selected_and_snapped_to_where_a_tenth_of_the_light_reaches) {
    const double radius = 25;
    test_random random = {4};
    rp_selection *all = NULL, *visible = NULL;
    uint32_t counts[2] = {0, 0};
    assert_ok(rp_selection_create(RP_ELEMENT_VERTICES, NULL, &all));
    assert_ok(rp_selection_create(RP_ELEMENT_VERTICES, NULL, &visible));
    for (uint32_t round = 0; round < test_rounds(24); round++) {
        cloud *c = cloud_open(&random, NULL);
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), 4);
        drawn_point middle = draw_point(&camera, random_point(&random, 0.5));
        const rp_region *circle =
            RP_WITH(rp_region, .kind = RP_REGION_CIRCLE, .radius = radius, .point_count = 1,
                    .points = &(rp_vec2){middle.x, middle.y});
        assert_ok(rp_select(c->scene.scene, &camera, circle, NULL, &c->filter, all));
        assert_ok(rp_select(c->scene.scene, &camera, circle,
                            RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), &c->filter,
                            visible));
        double fewest = INFINITY;
        for (uint32_t i = 0; i < PLACED * CLOUD; i++) {
            drawn_point at = draw_point(&camera, centre_of(c, i));
            double pixels = hypot(at.x - middle.x, at.y - middle.y);
            bool inside = at.in_view && pixels <= radius && is_kept(c, i % CLOUD, centre_of(c, i));
            bool seen = inside && is_lit(c, &camera, at, i);
            assert_int_equal(rp_selection_contains(all, i / CLOUD + 1, i % CLOUD), inside);
            assert_int_equal(rp_selection_contains(visible, i / CLOUD + 1, i % CLOUD), seen);
            fewest = seen && middle.in_view ? fmin(pixels, fewest) : fewest;
            counts[seen] += inside;
        }
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_snap(c->scene.scene, &camera, middle.x, middle.y,
                          RP_WITH(rp_snap_options, .radius = radius), &c->filter, &hit));
        assert_int_equal(hit.kind, isinf(fewest) ? RP_HIT_NONE : RP_HIT_POINT);
        assert_near(hit.pixels, isinf(fewest) ? 0 : fewest, 1e-6);
        cloud_close(c);
    }
    assert_true(counts[0] > 100 && counts[1] > 100);
    rp_selection_destroy(all);
    rp_selection_destroy(visible);
}

/* ---- Cases ---- */

TEST(a_fog_of_faint_splats_adds_up) {
    enum { FOG = 20000 };
    const float opacity = 5e-5F;
    const uint32_t needed = (uint32_t)ceil(log(0.5) / log(1.0 - opacity));
    splat *fog = allocate_zeroed(FOG, sizeof *fog);
    for (int spread = 0; spread < 2; spread++) {
        test_scene scene = scene_open(NULL);
        for (uint32_t i = 0; i < FOG; i++) { /* at one place, or the last one nearest */
            fog[i] = ball_at(-3 + (float)(spread * i) / FOG, opacity);
        }
        scene_place_at(&scene, own_splats(&scene, fog, FOG, 0), 0, 0, 0);
        assert_int_equal(cast_ray(scene.scene, ray_down(0, 0), NULL).primitive,
                         spread ? FOG - needed : needed - 1);
        assert_int_equal(cast_ray(scene.scene, ray_down(1, 0), NULL).kind, RP_HIT_NONE);
        scene_close(&scene);
    }
    free(fog);
}

TEST(a_flat_splat_is_a_disc_with_its_own_normal) {
    const splat disc = {{0, 0, -5}, {1, 1, 0}, {1, 0, 0, 0}, 1};
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, own_splats(&scene, &disc, 1, 0), 0, 0, 0);
    rp_hit hit = cast_ray(scene.scene, (rp_ray){{-4, 0, 0}, {1, 0, -1}, 0, 0}, NULL);
    assert_vec3_near(hit.position, vec3(1, 0, -5), 1e-12);
    assert_vec3_near(hit.normal, vec3(0, 0, 1), 1e-12);
    assert_int_equal(cast_ray(scene.scene, (rp_ray){{-4, 0, -5}, {1, 0, 0}, 0, 0}, NULL).kind, 0);
    scene_close(&scene);
}

TEST(one_splat_is_listed_among_the_surfaces) {
    const splat row[] = {ball_at(-2, 0.25F), ball_at(-4, 0.5F), ball_at(-8, 1)};
    test_scene scene = scene_open(NULL);
    rp_id splats = scene_place_at(&scene, own_splats(&scene, row, 3, 0), 0, 0, 0);
    rp_id wall = scene_place_at(&scene, scene_own_square(&scene), 0.5, 0, -3);
    scene_place_at(&scene, scene_own_square(&scene), 0.5, 0, -6);
    rp_hit_list *list = NULL;
    rp_ray ray = ray_down(0, 0);
    assert_ok(rp_hit_list_create(NULL, &list));
    assert_ok(rp_cast_all(scene.scene, &ray, NULL, list));
    assert_int_equal(rp_hit_list_count(list), 3);
    assert_int_equal(rp_hit_list_at(list, 1)->object, splats);
    assert_int_equal(rp_hit_list_at(list, 1)->ends[0], 1);
    assert_int_equal(cast_ray(scene.scene, ray, NULL).object, wall);
    rp_hit_list_destroy(list);
    scene_close(&scene);
}

TEST(a_face_is_hidden_only_where_less_than_a_tenth_of_the_light_is_left) {
    rp_camera camera = plain_camera(true);
    rp_selection *faces = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_FACES, NULL, &faces));
    for (int dense = 0; dense < 2; dense++) {
        const splat veil = {{50, 0, -2}, {1e4F, 1e4F, 0.1F}, {1, 0, 0, 0}, dense ? 0.95F : 0.85F};
        test_scene scene = scene_open(NULL);
        scene_place_at(&scene, own_splats(&scene, &veil, 1, 0), 0, 0, 0);
        rp_id wall = scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_snap(scene.scene, &camera, 103, 101, RP_WITH(rp_snap_options, .radius = 3),
                          NULL, &hit));
        assert_int_equal(hit.object, dense ? 0 : wall);
        assert_ok(rp_select(
            scene.scene, &camera,
            RP_WITH(rp_region, .point_count = 2, .points = (rp_vec2[]){{99, 99}, {101, 101}}),
            RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), NULL, faces));
        assert_int_equal(rp_selection_count(faces, wall), dense ? 0 : 2);
        scene_close(&scene);
    }
    rp_selection_destroy(faces);
}

TEST(a_volume_and_the_nearest_point_see_only_centres) {
    const splat row[] = {ball_at(-2, 1), ball_at(-4, 0), ball_at(-5.25F, 1)};
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, own_splats(&scene, row, 3, 0), 0, 0, 0);
    rp_selection *found = NULL;
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_selection_create(RP_ELEMENT_VERTICES, NULL, &found));
    assert_ok(rp_select_volume(
        scene.scene, RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre.z = -4, .radius = 1),
        NULL, NULL, found));
    assert_true(rp_selection_count(found, id) == 1 && rp_selection_contains(found, id, 1));
    assert_ok(rp_nearest(scene.scene, vec3(0, 0, 0), INFINITY, NULL, &hit));
    assert_true(hit.kind == RP_HIT_POINT && hit.distance == 2);
    rp_selection_destroy(found);
    scene_close(&scene);
}

TEST(huge_splats_and_extreme_rays_are_answered) {
    const splat row[] = {ball_at(-2, 0.4F), {{0, 0, -4}, {3e38F, 3e38F, 3e38F}, {1e-30F}, 0.4F},
                         ball_at(-6, 1),    ball_at(-7, 1),
                         ball_at(-8, 1),    ball_at(-9, 1)};
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, own_splats(&scene, row, COUNT_OF(row), 0), 0, 0, 0);
    for (int power = -300; power <= 300; power += 100) {
        rp_hit hit = cast_ray(scene.scene, (rp_ray){.direction.z = -pow(10, power)}, NULL);
        assert_int_equal(hit.primitive, 1);
        assert_near(hit.distance, 4, 1e-12);
    }
    scene_close(&scene);
}

TEST(logarithms_logits_and_missing_buffers_are_refused) {
    splat bad[] = {ball_at(0, 2.2F), ball_at(0, NAN), ball_at(0, 1), ball_at(0, 1), ball_at(0, 1)};
    bad[2].deviations[1] = -3;
    bad[3].deviations[2] = INFINITY;
    bad[4].rotation[0] = 0;
    rp_geometry *geometry = NULL;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        rp_splats_desc desc = desc_of(&bad[i], 1);
        assert_status(rp_splats_create(&desc, &geometry), RP_ERROR_SHAPE);
        bad[i].centre[0] = NAN;
        assert_ok(rp_splats_create(&desc, &geometry));
        rp_geometry_destroy(geometry);
        desc.rotation_stride = 12;
        assert_status(rp_splats_create(&desc, &geometry), RP_ERROR_STRIDE);
        desc.deviations = NULL;
        assert_status(rp_splats_create(&desc, &geometry), RP_ERROR_NULL);
    }
    assert_ok(rp_splats_create(&RP_INIT(rp_splats_desc), &geometry));
    rp_geometry_destroy(geometry);
}

TEST(running_out_of_memory_leaks_nothing) {
    splat row[40];
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        row[i] = ball_at((float)i, 1);
    }
    rp_status status = RP_ERROR_MEMORY;
    for (size_t call = 1; status != RP_OK; call++) {
        test_allocator allocator = {.failing_call = call};
        rp_host host = allocator_host(&allocator);
        rp_splats_desc desc = desc_of(row, COUNT_OF(row));
        rp_geometry *geometry = NULL;
        desc.flags = RP_COPY_BUFFERS;
        desc.host = &host;
        status = rp_splats_create(&desc, &geometry);
        assert_status(status, allocator.failures ? RP_ERROR_MEMORY : RP_OK);
        rp_geometry_destroy(geometry);
        assert_int_equal(allocator.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_where_it_has_lost_half_its_light),
        cmocka_unit_test(rays_follow_splats_that_change),
        cmocka_unit_test(an_image_shows_the_splats_that_picks_find),
        cmocka_unit_test(centres_are_selected_and_snapped_to_where_a_tenth_of_the_light_reaches),
        cmocka_unit_test(a_fog_of_faint_splats_adds_up),
        cmocka_unit_test(a_flat_splat_is_a_disc_with_its_own_normal),
        cmocka_unit_test(one_splat_is_listed_among_the_surfaces),
        cmocka_unit_test(a_face_is_hidden_only_where_less_than_a_tenth_of_the_light_is_left),
        cmocka_unit_test(a_volume_and_the_nearest_point_see_only_centres),
        cmocka_unit_test(huge_splats_and_extreme_rays_are_answered),
        cmocka_unit_test(logarithms_logits_and_missing_buffers_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
