/* A pick among a million splats. Like a trained scene, it has flat splats of many sizes and
 * opacities on a rough surface, and faint, large floaters around that. */
#include "bench.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { SPLATS = 1000000, SPLATS_PER_FLOATER = 200, OUR_PICKS = 2048, PEER_PICKS = 8 };

typedef struct passage {
    double t, alpha;
    uint32_t splat;
} passage;

typedef struct splat_picks {
    float (*centres)[3], (*deviations)[3], (*rotations)[4], *opacities;
    passage *passages;
    rp_scene *scene;
    rp_camera camera;
    test_random random;
    rp_vec2 cursors[OUR_PICKS];
    uint32_t ours[OUR_PICKS], peer[OUR_PICKS]; /* SPLATS for a miss */
} splat_picks;

static void make_splat(splat_picks *s, uint32_t i) {
    test_random *random = &s->random;
    bool floats = i % SPLATS_PER_FLOATER == 0;
    rp_vec3 out = random_direction(random);
    double height =
        floats ? random_between(random, 1, 1.6)
               : 1 + 0.05 * sin(9 * out.x) * cos(7 * out.y) + random_between(random, -0.005, 0.005);
    double size = (floats ? 0.02 : 0.003) * exp(random_between(random, -1, 1));
    rp_vec3 normal = vec3_normalize(vec3_add(out, random_point(random, 0.4)));
    const double turn_from_z[4] = {1 + normal.z, -normal.y, normal.x, 0};
    for (int axis = 0; axis < 3; axis++) {
        s->centres[i][axis] = (float)(height * vec3_at(out, axis));
        s->deviations[i][axis] =
            (float)(size * random_between(random, 0.3, 1) * (axis == 2 && !floats ? 0.2 : 1));
    }
    for (int k = 0; k < 4; k++) {
        s->rotations[i][k] = (float)turn_from_z[k];
    }
    s->opacities[i] = (float)random_between(random, 0, floats ? 0.1 : 1);
}

static void aim(void *context) {
    splat_picks *s = context;
    cursor_trail(&s->random, s->cursors, OUR_PICKS);
}

static double time_ours(void *context) {
    splat_picks *s = context;
    rp_hit hit = RP_INIT(rp_hit);
    double start = bench_now();
    for (uint32_t i = 0; i < OUR_PICKS; i++) {
        bench_require(rp_pick(s->scene, &s->camera, s->cursors[i].x, s->cursors[i].y, NULL, &hit));
        s->ours[i] = hit.kind ? hit.primitive : SPLATS;
    }
    return (bench_now() - start) / OUR_PICKS;
}

/* To the space in which the splat is a ball of one deviation. */
static rp_vec3 into_splat(const splat_picks *s, uint32_t i, rp_vec3 v) {
    rp_vec3 axis = vec3_scale(vec3_from_floats(s->rotations[i] + 1), -1);
    double w = s->rotations[i][0];
    v = vec3_along(v, vec3_cross(axis, vec3_along(vec3_cross(axis, v), v, w)),
                   2 / (w * w + vec3_dot(axis, axis)));
    return vec3(v.x / s->deviations[i][0], v.y / s->deviations[i][1], v.z / s->deviations[i][2]);
}

static int nearest_first(const void *a, const void *b) {
    double first = ((const passage *)a)->t, second = ((const passage *)b)->t;
    return (first > second) - (first < second);
}

/* A ball around each rules out nearly all. The ray's direction has unit length. */
static uint32_t test_every_splat(const splat_picks *s, rp_ray ray) {
    size_t count = 0;
    for (uint32_t i = 0; i < SPLATS; i++) {
        rp_vec3 offset = vec3_sub(vec3_from_floats(s->centres[i]), ray.origin);
        double radius = 3 * vec3_largest(vec3_from_floats(s->deviations[i])),
               along = vec3_dot(offset, ray.direction);
        if (vec3_dot(offset, offset) - along * along > radius * radius) {
            continue;
        }
        rp_vec3 centre = into_splat(s, i, offset), direction = into_splat(s, i, ray.direction);
        double t = vec3_dot(centre, direction) / vec3_dot(direction, direction);
        double d = vec3_length(vec3_along(centre, direction, -t));
        if (d <= 3 && t >= ray.t_min && t <= ray.t_max) {
            s->passages[count++] = (passage){t, s->opacities[i] * exp(-d * d / 2), i};
        }
    }
    qsort(s->passages, count, sizeof *s->passages, nearest_first);
    double light = 1;
    for (size_t i = 0; i < count; i++) {
        light *= 1 - s->passages[i].alpha;
        if (light <= 0.5) {
            return s->passages[i].splat;
        }
    }
    return SPLATS;
}

static double time_peer(void *context) {
    splat_picks *s = context;
    double start = bench_now();
    for (uint32_t i = 0; i < OUR_PICKS; i += OUR_PICKS / PEER_PICKS) {
        rp_ray ray;
        bench_require(rp_camera_ray(&s->camera, s->cursors[i].x, s->cursors[i].y, &ray));
        s->peer[i] = test_every_splat(s, ray);
    }
    return (bench_now() - start) / PEER_PICKS;
}

static void compare(void *context) {
    const splat_picks *s = context;
    for (uint32_t i = 0; i < OUR_PICKS; i += OUR_PICKS / PEER_PICKS) {
        if (s->ours[i] != s->peer[i]) {
            bench_fail("the picks differ at %g,%g: ours is splat %u, the peer's %u",
                       s->cursors[i].x, s->cursors[i].y, s->ours[i], s->peer[i]);
        }
    }
}

static void splat(const bench_run *run) {
    splat_picks s = {.centres = allocate_zeroed(SPLATS, sizeof *s.centres),
                     .deviations = allocate_zeroed(SPLATS, sizeof *s.deviations),
                     .rotations = allocate_zeroed(SPLATS, sizeof *s.rotations),
                     .opacities = allocate_zeroed(SPLATS, sizeof *s.opacities),
                     .passages = allocate_zeroed(SPLATS, sizeof *s.passages),
                     .camera = camera_on_ball(vec3(0, 0, 0), 1)};
    for (uint32_t i = 0; i < SPLATS; i++) {
        make_splat(&s, i);
    }
    rp_geometry *geometry = NULL;
    bench_require(rp_splats_create(RP_WITH(rp_splats_desc, .count = SPLATS, .positions = *s.centres,
                                           .deviations = *s.deviations, .rotations = *s.rotations,
                                           .opacities = s.opacities, .host = run->host),
                                   &geometry));
    bench_require(rp_scene_create(run->host, &s.scene));
    bench_require(rp_scene_add(s.scene, RP_WITH(rp_object, .geometry = geometry), NULL));
    bench_measure(run, &(bench_duel){"testing every splat", UNIT_US, 0, &s, aim, time_ours,
                                     time_peer, compare});
    rp_scene_destroy(s.scene);
    rp_geometry_destroy(geometry);
    free(s.centres);
    free(s.deviations);
    free(s.rotations);
    free(s.opacities);
    free(s.passages);
}

const bench_case splat_case = {"splat", "a pick among 1M Gaussian splats", NULL, "1M-splats",
                               splat};
