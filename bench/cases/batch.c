/* Many rays at once: in all directions, or through every pixel. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { SCATTERED = 1 << 15, PIXELS = WINDOW_WIDTH * WINDOW_HEIGHT, CHECK_STEP = 61 };

typedef struct batches {
    const bench_model *model;
    mesh_scene scene;
    RTCScene embree;
    test_random random;
    bool peer_in_packets;
    rp_ray rays[SCATTERED];
    rp_vec2 pixels[PIXELS];
    rp_hit hits[PIXELS];
    float depths[PIXELS];
    rp_id objects[PIXELS];
    uint32_t faces[PIXELS];
    bench_answer peer[PIXELS];
} batches;

/* ---- Rays in all directions ---- */

/* From a ball round the model toward points of the model's own. */
static void scatter(void *context) {
    batches *b = context;
    rp_geometry_info info = RP_INIT(rp_geometry_info);
    bench_require(rp_geometry_get_info(b->scene.geometry, &info));
    rp_vec3 centre = vec3_scale(vec3_add(info.bounds.min, info.bounds.max), 0.5);
    double size = vec3_largest(vec3_sub(info.bounds.max, centre));
    for (uint32_t i = 0; i < SCATTERED; i++) {
        rp_vec3 from = vec3_along(centre, random_direction(&b->random), 3 * size);
        b->rays[i] =
            float_ray(from, vec3_sub(vec3_add(centre, random_point(&b->random, 0.7 * size)), from));
    }
}

static double time_our_rays(void *context) {
    batches *b = context;
    double start = bench_now();
    bench_require(rp_cast_batch(b->scene.scene, b->rays, SCATTERED, NULL, b->hits));
    return (bench_now() - start) / SCATTERED;
}

static double time_peer_rays(void *context) {
    batches *b = context;
    struct RTCRayHit16 packet = {0};
    double start = bench_now();
    for (uint32_t i = 0; i < SCATTERED && !b->peer_in_packets; i++) {
        b->peer[i] = embree_cast(b->embree, &b->rays[i]);
    }
    for (uint32_t first = 0; first < SCATTERED && b->peer_in_packets; first += EMBREE_PACKET) {
        for (uint32_t lane = 0; lane < EMBREE_PACKET; lane++) {
            embree_set_ray(&packet.ray, lane, b->rays[first + lane].origin,
                           b->rays[first + lane].direction, INFINITY);
        }
        embree_cast_packet(b->embree, &packet, false);
        for (uint32_t lane = 0; lane < EMBREE_PACKET; lane++) {
            b->peer[first + lane] =
                (bench_answer){packet.ray.tfar[lane], 0, packet.hit.primID[lane]};
        }
    }
    return (bench_now() - start) / SCATTERED;
}

static void compare_rays(void *context) {
    const batches *b = context;
    for (uint32_t i = 0; i < SCATTERED; i++) {
        check_answers(&b->model->mesh, NULL, &b->rays[i], answer_of_hit(&b->hits[i]), b->peer[i]);
    }
}

static void choose_peers_best(batches *b) {
    double least[2] = {INFINITY, INFINITY};
    for (int trial = 0; trial < 6; trial++) {
        scatter(b);
        b->peer_in_packets = trial % 2;
        least[trial % 2] = min_double(time_peer_rays(b), least[trial % 2]);
    }
    b->peer_in_packets = least[1] < least[0];
}

/* ---- Every pixel ---- */

static double time_our_hits(void *context) {
    batches *b = context;
    double start = bench_now();
    bench_require(
        rp_pick_batch(b->scene.scene, &b->model->camera, b->pixels, PIXELS, NULL, b->hits));
    return bench_now() - start;
}

static double time_our_ids(void *context) {
    batches *b = context;
    const rp_image *image = RP_WITH(rp_image, .width = WINDOW_WIDTH, .height = WINDOW_HEIGHT,
                                    .depth = b->depths, .object = b->objects, .face = b->faces);
    double start = bench_now();
    bench_require(rp_pick_image(b->scene.scene, &b->model->camera, NULL, image));
    return bench_now() - start;
}

static double time_peer_pixels(void *context) {
    batches *b = context;
    double start = bench_now();
    embree_cast_window(b->embree, &b->model->camera, b->peer);
    return bench_now() - start;
}

/* The peer's rays are scaled so that t is the depth, and are rounded in their own way. */
static void compare_pixels(const batches *b, bool whole_hits) {
    for (uint32_t i = 0; i < PIXELS; i += CHECK_STEP) {
        rp_ray ray = window_ray(&b->model->camera, b->pixels[i]);
        bench_answer ours = {b->depths[i], 0, b->faces[i]};
        if (whole_hits) {
            ours = answer_of_hit(&b->hits[i]);
            ours.t /= vec3_length(ray.direction);
        }
        check_answers(&b->model->mesh, NULL, &ray, ours, b->peer[i]);
    }
}

static void compare_hits(void *context) {
    compare_pixels(context, true);
}

static void compare_ids(void *context) {
    compare_pixels(context, false);
}

static void run_batches(const bench_run *run, bench_duel duel) {
    batches *b = duel.context = allocate_zeroed(1, sizeof *b);
    RTCDevice device = embree_open(1, NULL);
    b->model = run->model;
    b->scene = mesh_scene_create(&run->model->mesh, RP_FAST_INDEX, run->host);
    b->embree = embree_mesh_scene(device, &run->model->mesh, &embree_robust);
    b->hits[0].size = sizeof(rp_hit);
    for (uint32_t i = 0; i < PIXELS; i++) {
        uint32_t row = i / WINDOW_WIDTH;
        b->pixels[i] = (rp_vec2){i % WINDOW_WIDTH + 0.5, row + 0.5};
    }
    b->peer_in_packets = true;
    if (duel.prepare) {
        choose_peers_best(b);
    }
    duel.peer_name = b->peer_in_packets ? EMBREE " MEDIUM, ROBUST, in packets"
                                        : EMBREE " MEDIUM, ROBUST, singly";
    bench_measure(run, &duel);
    rtcReleaseScene(b->embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&b->scene);
    free(b);
}

static void batch(const bench_run *run) {
    run_batches(run, (bench_duel){NULL, UNIT_NS, 0, NULL, scatter, time_our_rays, time_peer_rays,
                                  compare_rays});
}

static void image(const bench_run *run) {
    run_batches(run, (bench_duel){NULL, UNIT_MS, 7, NULL, NULL, time_our_hits, time_peer_pixels,
                                  compare_hits});
}

static void image_ids(const bench_run *run) {
    run_batches(run, (bench_duel){NULL, UNIT_MS, 7, NULL, NULL, time_our_ids, time_peer_pixels,
                                  compare_ids});
}

const bench_case batch_case = {"batch", "rp_cast_batch, rays in all directions, fast index",
                               SIZED_MODELS, NULL, batch};
const bench_case image_case = {"image", "rp_pick_batch of every pixel, fast index", SIZED_MODELS,
                               NULL, image};
const bench_case image_ids_case = {"image-ids", "depth and ids of every pixel, fast index",
                                   SIZED_MODELS, NULL, image_ids};
