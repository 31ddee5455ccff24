/* The rasteriser only culls, so whatever it settles must be what a ray finds. Single picks, which
 * never use it and are tested against rationals elsewhere, give the expected answers. */
#include "common/vec3.h"
#include "support/allocator.h"
#include "support/awkward.h"
#include "support/cameras.h"
#include "support/check.h"
#include "support/scenes.h"
#include <stdlib.h>

enum { OBJECTS = 5, WIDTH = 70, HEIGHT = 45, PIXELS = WIDTH * HEIGHT };

typedef struct stage {
    test_scene scene;
    test_mesh meshes[OBJECTS];
    rp_id ids[OBJECTS];
    rp_camera camera;
    rp_filter filter;
    rp_plane plane;
} stage;

static test_mesh drawn_mesh(test_random *random) {
    switch (random_below(random, 6)) {
    case 0:
        return mesh_ball(100 << random_below(random, 6), 0.2);
    case 1:
        return mesh_soup(random, 300, random_one_in(random, 2) ? 1e-6 : 0.3);
    case 2:
        return mesh_rods(200);
    default:
        return awkward_mesh(random);
    }
}

/* From above, with pixel centres on the lattice that awkward meshes lie on. */
static rp_camera camera_on_lattice(rp_vec3 centre) {
    return *RP_WITH(
        rp_camera, .convention = RP_OPENGL,
        .view = rp_look_at(vec3_add(centre, vec3(0.125, 0, 4)), vec3_add(centre, vec3(0.125, 0, 0)),
                           vec3(0, 1, 0), RP_OPENGL),
        .projection = rp_orthographic(HEIGHT / 4.0, (double)WIDTH / HEIGHT, 0, 8, RP_OPENGL));
}

static void stage_open(stage *s, test_random *random, const rp_host *host) {
    static const uint32_t indexes[] = {0, RP_FAST_INDEX, RP_DEFER_INDEX},
                          culls[] = {0, 0, RP_CULL_BACK, RP_CULL_FRONT};
    rp_vec3 centre = random_one_in(random, 3) ? vec3(4.5e6, -3e7, 1024) : vec3(0, 0, 0);
    s->scene = scene_open(host);
    for (int i = 0; i < OBJECTS; i++) {
        s->meshes[i] = drawn_mesh(random);
        bool is_small = s->meshes[i].triangle_count < 20; /* a flat one is scanned by each ray */
        rp_mat4 transform = awkward_matrix(
            random, 1 + random_below(random, is_small ? MATRIX_FLAT : MATRIX_SHEARED));
        for (int axis = 0; axis < 3; axis++) {
            transform.m[12 + axis] += vec3_at(centre, axis);
        }
        s->ids[i] = scene_add(
            &s->scene, RP_WITH(rp_object,
                               .geometry = scene_own_mesh(&s->scene, &s->meshes[i],
                                                          indexes[random_below(random, 3)]),
                               .transform = transform, .layers = 1U << i,
                               .flags = culls[random_below(random, 4)] |
                                        (random_one_in(random, 2) ? RP_MIRROR_FLIPS_FRONT : 0)));
    }
    s->camera = random_one_in(random, 4)
                    ? camera_on_lattice(centre)
                    : random_camera(random, centre, 2 << 2 * random_below(random, 4));
    s->camera.viewport = (rp_viewport){0, 0, WIDTH, HEIGHT};
    s->camera.pixel_ratio = 1;
    s->plane.normal = random_direction(random);
    s->plane.offset = 1 - vec3_dot(s->plane.normal, centre);
    s->filter = *RP_WITH(rp_filter, .clip = &s->plane, .clip_count = random_one_in(random, 3),
                         .blocking_layers = random_one_in(random, 4));
}

static void stage_close(stage *s) {
    scene_close(&s->scene);
    for (int i = 0; i < OBJECTS; i++) {
        mesh_free(&s->meshes[i]);
    }
}

static rp_hit pick_singly(const stage *s, rp_vec2 at) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_pick(s->scene.scene, &s->camera, at.x, at.y, &s->filter, &hit));
    return hit;
}

/* A perspective camera's axis is the direction in which w grows. */
static double depth_of(const rp_camera *camera, const rp_hit *hit) {
    rp_mat4 both = rp_mat4_multiply(camera->projection, camera->view);
    double per_unit = vec3_length(vec3(both.m[3], both.m[7], both.m[11]));
    return per_unit > 0 ? draw_point(camera, hit->position).w / per_unit : hit->distance;
}

TEST(a_grid_of_picks_and_an_image_agree_with_single_picks) {
    static rp_vec2 points[PIXELS];
    static rp_hit hits[PIXELS];
    static rp_id objects[PIXELS];
    static uint32_t faces[PIXELS];
    static float depths[PIXELS];
    test_random random = {41};
    uint32_t hit_count = 0;
    FOR_EACH_ISA(host) {
        for (uint32_t round = 0; round < test_rounds(10); round++) {
            stage s;
            stage_open(&s, &random, &host);
            rp_vec2 step = round % 2 ? (rp_vec2){1, 1} : (rp_vec2){0.1, 1.3};
            for (uint32_t i = 0; i < PIXELS; i++) {
                uint32_t row = i / WIDTH;
                points[i] =
                    (rp_vec2){(round % 2 ? 0.5 : 31) + step.x * (i % WIDTH), 0.5 + step.y * row};
            }
            hits[0].size = sizeof(rp_hit);
            assert_ok(rp_pick_batch(s.scene.scene, &s.camera, points, PIXELS - 3, &s.filter, hits));
            assert_ok(rp_pick_image(s.scene.scene, &s.camera, &s.filter,
                                    RP_WITH(rp_image, .width = WIDTH, .height = HEIGHT,
                                            .depth = depths, .object = objects, .face = faces)));
            for (uint32_t i = 0; i < PIXELS - 3; i++) {
                rp_hit expected = pick_singly(&s, points[i]);
                assert_same_hit(&hits[i], &expected);
                assert_true(round % 2 == 0 ||
                            (objects[i] == expected.object && faces[i] == expected.face));
                if (round % 2 && expected.object) {
                    double depth = depth_of(&s.camera, &expected);
                    assert_near(depths[i], depth, 1e-5 * fabs(depth) + 1e-6);
                }
                assert_true(round % 2 == 0 || expected.object || depths[i] == INFINITY);
                hit_count += expected.kind != RP_HIT_NONE;
            }
            stage_close(&s);
        }
    }
    assert_true(hit_count > 10000);
}

static bool accept_all(void *user, const rp_hit *hit) {
    (void)user, (void)hit;
    return true;
}

/* A callback leaves every sample to its ray. */
TEST(visible_faces_are_those_that_rays_find) {
    const rp_vec2 corners[] = {{0, 0}, {WIDTH, HEIGHT}};
    test_random random = {42};
    uint32_t selected = 0;
    FOR_EACH_ISA(host) {
        for (uint32_t round = 0; round < test_rounds(10); round++) {
            stage s;
            rp_selection *found[2];
            stage_open(&s, &random, &host);
            for (int i = 0; i < 2; i++) {
                s.filter.accept = i ? accept_all : NULL;
                assert_ok(rp_selection_create(RP_ELEMENT_FACES, NULL, &found[i]));
                assert_ok(rp_select(s.scene.scene, &s.camera,
                                    RP_WITH(rp_region, .point_count = 2, .points = corners),
                                    RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE),
                                    &s.filter, found[i]));
            }
            for (int i = 0; i < OBJECTS; i++) {
                for (uint32_t face = 0; face < s.meshes[i].triangle_count; face++) {
                    bool expected = rp_selection_contains(found[1], s.ids[i], face);
                    assert_int_equal(rp_selection_contains(found[0], s.ids[i], face), expected);
                    selected += expected;
                }
            }
            rp_selection_destroy(found[0]);
            rp_selection_destroy(found[1]);
            stage_close(&s);
        }
    }
    assert_true(selected > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_of_picks_and_an_image_agree_with_single_picks),
        cmocka_unit_test(visible_faces_are_those_that_rays_find)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
