/* The nearest vertex within 8 pixels. The peer does not ask whether its vertex is hidden. */
#include "answers.h"
#include "bench.h"

#include "common/vec3.h"

enum { RADIUS = 8, OUR_SNAPS = 256, PEER_SNAPS = 8 };

/* What projecting in floats may be off by, in pixels. */
static const double pixel_slack = 0.01;

typedef struct found_vertex {
    double pixels; /* INFINITY for none */
    uint32_t vertex;
} found_vertex;

typedef struct snaps {
    const bench_model *model;
    const rp_scene *scene;
    test_random random;
    rp_vec2 cursors[OUR_SNAPS];
    found_vertex ours[OUR_SNAPS], peer[OUR_SNAPS];
} snaps;

static void aim(void *context) {
    snaps *s = context;
    cursor_trail(&s->random, s->cursors, OUR_SNAPS);
}

static double time_ours(void *context) {
    snaps *s = context;
    const rp_snap_options *options =
        RP_WITH(rp_snap_options, .flags = RP_SNAP_VERTICES, .radius = RADIUS);
    rp_hit hit = RP_INIT(rp_hit);
    double start = bench_now();
    for (uint32_t i = 0; i < OUR_SNAPS; i++) {
        rp_vec2 at = s->cursors[i];
        bench_require(rp_snap(s->scene, &s->model->camera, at.x, at.y, options, NULL, &hit));
        s->ours[i] = (found_vertex){hit.kind == RP_HIT_VERTEX ? hit.pixels : INFINITY, hit.ends[0]};
    }
    return (bench_now() - start) / OUR_SNAPS;
}

static found_vertex project_every_vertex(const bench_model *model, rp_vec2 cursor) {
    float m[16];
    window_matrix(&model->camera, m);
    float x = (float)(cursor.x - WINDOW_WIDTH / 2.0), y = (float)(cursor.y - WINDOW_HEIGHT / 2.0);
    float least = RADIUS * RADIUS;
    found_vertex found = {INFINITY, 0};
    for (uint32_t vertex = 0; vertex < model->mesh.vertex_count; vertex++) {
        const float *p = model->mesh.positions + (size_t)vertex * 3;
        float scale = 1 / (m[3] * p[0] + m[7] * p[1] + m[11] * p[2] + m[15]);
        float dx = (m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) * scale - x;
        float dy = (m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]) * scale - y;
        if (dx * dx + dy * dy < least && scale > 0) {
            least = dx * dx + dy * dy;
            found = (found_vertex){sqrtf(least), vertex};
        }
    }
    return found;
}

static double time_peer(void *context) {
    snaps *s = context;
    double start = bench_now();
    for (uint32_t i = 0; i < OUR_SNAPS; i += OUR_SNAPS / PEER_SNAPS) {
        s->peer[i] = project_every_vertex(s->model, s->cursors[i]);
    }
    return (bench_now() - start) / PEER_SNAPS;
}

static bool is_visible(const snaps *s, uint32_t vertex) {
    rp_screen_point point = RP_INIT(rp_screen_point);
    rp_ray ray;
    bench_require(
        rp_camera_project(&s->model->camera, mesh_vertex(&s->model->mesh, vertex), &point));
    bench_require(rp_camera_ray(&s->model->camera, point.x, point.y, &ray));
    return point.in_view && our_cast(s->scene, &ray).t >= point.distance * (1 - 1e-9);
}

/* Ours is never nearer than the peer's, and is farther only if the peer's is hidden. */
static void compare(void *context) {
    const snaps *s = context;
    for (uint32_t i = 0; i < OUR_SNAPS; i += OUR_SNAPS / PEER_SNAPS) {
        double ours = min_double(s->ours[i].pixels, RADIUS);
        double peer = min_double(s->peer[i].pixels, RADIUS);
        if (ours < peer - pixel_slack ||
            (ours > peer + pixel_slack && is_visible(s, s->peer[i].vertex))) {
            bench_fail("the snaps differ at %g,%g: ours is vertex %u at %g pixels, the peer's %u "
                       "at %g",
                       s->cursors[i].x, s->cursors[i].y, s->ours[i].vertex, s->ours[i].pixels,
                       s->peer[i].vertex, s->peer[i].pixels);
        }
    }
}

static void snap(const bench_run *run) {
    mesh_scene scene = mesh_scene_create(&run->model->mesh, 0, run->host);
    snaps s = {.model = run->model, .scene = scene.scene};
    bench_measure(run, &(bench_duel){"projecting every vertex", UNIT_US, 0, &s, aim, time_ours,
                                     time_peer, compare});
    mesh_scene_destroy(&scene);
}

const bench_case snap_case = {"snap", "the nearest visible vertex within 8 pixels", SIZED_MODELS,
                              NULL, snap};
