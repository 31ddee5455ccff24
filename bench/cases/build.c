/* From raw buffers to an index, or to a first answer. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"
#include <raypick/pool.h>

static const double slice_budget = 0.002;

typedef struct builds {
    const bench_model *model;
    const rp_host *host;
    uint32_t flags;
    const embree_settings *settings;
    rp_clock *now;
    RTCDevice device;
    test_random random;
    rp_ray ray;
    bench_answer ours, peer;
} builds;

static void aim(void *context) {
    builds *b = context;
    rp_vec2 cursor;
    cursor_trail(&b->random, &cursor, 1);
    b->ray = cursor_ray(&b->model->camera, cursor);
}

static void compare(void *context) {
    const builds *b = context;
    check_answers(&b->model->mesh, NULL, &b->ray, b->ours, b->peer);
}

static double time_ours(void *context) {
    builds *b = context;
    bench_release_memory();
    double start = b->now();
    mesh_scene scene = mesh_scene_create(&b->model->mesh, b->flags, b->host);
    b->ours = our_cast(scene.scene, &b->ray);
    double seconds = b->now() - start;
    mesh_scene_destroy(&scene);
    return seconds;
}

static double time_longest_slice(void *context) {
    builds *b = context;
    bench_release_memory();
    mesh_scene scene = mesh_scene_create(&b->model->mesh, b->flags, b->host);
    double longest = 0;
    for (double progress = 0; progress < 1;) {
        double start = b->now();
        bench_require(rp_scene_build(scene.scene, slice_budget, b->now, &progress));
        longest = max_double(longest, b->now() - start);
    }
    b->ours = our_cast(scene.scene, &b->ray);
    mesh_scene_destroy(&scene);
    return longest;
}

static double time_embree(void *context) {
    builds *b = context;
    bench_release_memory();
    double start = b->now();
    RTCScene scene = embree_mesh_scene(b->device, &b->model->mesh, b->settings);
    b->peer = embree_cast(scene, &b->ray);
    double seconds = b->now() - start;
    rtcReleaseScene(scene);
    return seconds;
}

typedef struct float3 {
    float x, y, z;
} float3;

static float3 minus(float3 a, float3 b) {
    return (float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static float3 cross(float3 a, float3 b) {
    return (float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float3 narrow(rp_vec3 v) {
    return (float3){(float)v.x, (float)v.y, (float)v.z};
}

/* Möller and Trumbore's test on every triangle, as the tutorials have it. */
static double time_loop(void *context) {
    builds *b = context;
    const test_mesh *mesh = &b->model->mesh;
    const float3 *vertices = (const float3 *)mesh->positions;
    double start = b->now();
    float3 origin = narrow(b->ray.origin), direction = narrow(b->ray.direction);
    bench_answer nearest = {.t = INFINITY};
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + (size_t)triangle * 3;
        float3 corner = vertices[corners[0]];
        float3 side1 = minus(vertices[corners[1]], corner);
        float3 side2 = minus(vertices[corners[2]], corner);
        float3 p = cross(direction, side2);
        float scale = 1 / dot(side1, p);
        float3 offset = minus(origin, corner);
        float u = dot(offset, p) * scale;
        if (!(u >= 0 && u <= 1)) {
            continue;
        }
        float3 q = cross(offset, side1);
        float v = dot(direction, q) * scale;
        float t = dot(side2, q) * scale;
        if (v >= 0 && u + v <= 1 && t >= 0 && t < nearest.t) {
            nearest = (bench_answer){t, 0, triangle};
        }
    }
    b->peer = nearest;
    return b->now() - start;
}

/* With no settings the peer is the loop. */
static void run_builds(const bench_run *run, uint32_t flags, const embree_settings *settings,
                       double (*ours)(void *)) {
    bool threaded = run->host->parallel_for != NULL;
    builds b = {.model = run->model,
                .host = run->host,
                .flags = flags,
                .settings = settings,
                .now = threaded ? rp_seconds : bench_now,
                .device = embree_open(threaded ? 0 : 1, NULL)};
    bench_measure(run,
                  &(bench_duel){settings ? settings->name : "a loop over all triangles", UNIT_MS, 0,
                                &b, aim, ours, settings ? time_embree : time_loop, compare});
    rtcReleaseDevice(b.device);
}

static void first_pick(const bench_run *run) {
    run_builds(run, RP_DEFER_INDEX, &embree_low, time_ours);
}

static void first_pick_loop(const bench_run *run) {
    run_builds(run, RP_DEFER_INDEX, NULL, time_ours);
}

static void build(const bench_run *run) {
    run_builds(run, 0, &embree_low, time_ours);
}

static void build_fast(const bench_run *run) {
    run_builds(run, RP_FAST_INDEX, &embree_robust, time_ours);
}

static void build_slice(const bench_run *run) {
    run_builds(run, RP_DEFER_INDEX, &embree_low, time_longest_slice);
}

static void build_threads(const bench_run *run) {
    rp_pool *pool = NULL;
    bench_require(rp_pool_create(0, &pool));
    rp_host host = *rp_pool_host(pool);
    host.isa = run->host->isa;
    bench_run threaded = *run;
    threaded.host = &host;
    build(&threaded);
    rp_pool_destroy(pool);
}

const bench_case first_pick_case = {"first-pick", "raw buffers to the first answer, index deferred",
                                    EVERY_MODEL, NULL, first_pick};
const bench_case first_pick_loop_case = {"first-pick-loop", "the same, against a plain loop",
                                         SIZED_MODELS " 1M-shuffled", NULL, first_pick_loop};
const bench_case build_case = {"build", "default index", EVERY_MODEL, NULL, build};
const bench_case build_fast_case = {"build-fast", "fast index", EVERY_MODEL, NULL, build_fast};
const bench_case build_threads_case = {"build-threads", "default index, both sides on all cores",
                                       "1M 10M", NULL, build_threads};
const bench_case build_slice_case = {
    "build-slice", "the longest call of a build with 2 ms for each; the peer's is one call",
    "1M 10M", NULL, build_slice};
