/* The visible faces of a whole window. The peer casts the same samples in packets: each pixel
 * centre, then the centroid of each face that those did not find. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>
#include <string.h>

/* The peer's floats decide some samples at edges and outlines the other way. */
static const double most_differing = 0.005;

typedef struct sights {
    const bench_model *model;
    const rp_scene *scene;
    rp_selection *ours;
    RTCScene embree;
    uint8_t *peer;
    bench_answer *pixels;
} sights;

static double time_ours(void *context) {
    sights *s = context;
    const rp_vec2 corners[] = {{0, 0}, {WINDOW_WIDTH, WINDOW_HEIGHT}};
    double start = bench_now();
    bench_require(rp_select(s->scene, &s->model->camera,
                            RP_WITH(rp_region, .point_count = 2, .points = corners),
                            RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), NULL, s->ours));
    return bench_now() - start;
}

static void cast_pixels(sights *s) {
    embree_cast_window(s->embree, &s->model->camera, s->pixels);
    for (uint32_t i = 0; i < WINDOW_WIDTH * WINDOW_HEIGHT; i++) {
        if (s->pixels[i].t < INFINITY) {
            s->peer[s->pixels[i].triangle] = 1;
        }
    }
}

static bool is_in_window(const float m[16], rp_vec3 p) {
    double w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
    return fabs(m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) < w * WINDOW_WIDTH / 2 &&
           fabs(m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) < w * WINDOW_HEIGHT / 2;
}

static void cast_centroids(sights *s, rp_vec3 eye) {
    const test_mesh *mesh = &s->model->mesh;
    struct RTCRay16 packet = {0};
    uint32_t faces[EMBREE_PACKET], count = 0;
    float m[16];
    window_matrix(&s->model->camera, m);
    for (uint32_t face = 0; face < mesh->triangle_count; face++) {
        if (!s->peer[face]) {
            rp_vec3 sum = {0, 0, 0};
            for (size_t i = 0; i < 3; i++) {
                size_t vertex = mesh->indices[3 * (size_t)face + i];
                sum = vec3_add(sum, vec3_from_floats(mesh->positions + 3 * vertex));
            }
            rp_vec3 centroid = vec3_scale(sum, 1.0 / 3);
            embree_set_ray(&packet, count, eye, vec3_sub(centroid, eye), 1 - 2e-5F);
            faces[count] = face;
            count += is_in_window(m, centroid);
        }
        if (count == EMBREE_PACKET || face + 1 == mesh->triangle_count) {
            embree_shade_packet(s->embree, &packet, count);
            for (; count; count--) {
                s->peer[faces[count - 1]] = packet.tfar[count - 1] > 0;
            }
        }
    }
}

static double time_peer(void *context) {
    sights *s = context;
    double start = bench_now();
    rp_vec3 eye = cursor_ray(&s->model->camera, (rp_vec2){0, 0}).origin;
    memset(s->peer, 0, s->model->mesh.triangle_count);
    cast_pixels(s);
    cast_centroids(s, eye);
    return bench_now() - start;
}

static void compare(void *context) {
    const sights *s = context;
    uint32_t differing = 0, count = s->model->mesh.triangle_count;
    for (uint32_t face = 0; face < count; face++) {
        differing += rp_selection_contains(s->ours, 1, face) != s->peer[face];
    }
    if (differing > most_differing * count) {
        bench_fail("%u of %u faces are visible to one side only", differing, count);
    }
}

static void visible(const bench_run *run) {
    const test_mesh *mesh = &run->model->mesh;
    mesh_scene scene = mesh_scene_create(mesh, 0, run->host);
    RTCDevice device = embree_open(1, NULL);
    sights s = {run->model,
                scene.scene,
                NULL,
                embree_mesh_scene(device, mesh, &embree_robust),
                allocate_zeroed(mesh->triangle_count, 1),
                allocate_zeroed(WINDOW_WIDTH * WINDOW_HEIGHT, sizeof(bench_answer))};
    bench_require(rp_selection_create(RP_ELEMENT_FACES, run->host, &s.ours));
    bench_measure(run, &(bench_duel){EMBREE " MEDIUM, ROBUST, in packets", UNIT_MS, 7, &s, NULL,
                                     time_ours, time_peer, compare});
    rp_selection_destroy(s.ours);
    free(s.peer);
    free(s.pixels);
    rtcReleaseScene(s.embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&scene);
}

const bench_case visible_case = {"visible", "the visible faces of a whole window", SIZED_MODELS,
                                 NULL, visible};
