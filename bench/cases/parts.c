/* Picks in an assembly: many placed meshes, each with buffers and an index of its own. */
#include "picks.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { PARTS = 20000, PART_TRIANGLES = 128 };

typedef struct assembly {
    _Alignas(16) float transforms[16 * PARTS];
    test_mesh meshes[PARTS];
    rp_geometry *geometries[PARTS];
} assembly;

static void pick_parts(const bench_run *run) {
    const double half_width = 30;
    assembly *parts = allocate_zeroed(1, sizeof *parts);
    test_random random = {1};
    rp_scene *scene = NULL;
    bench_require(rp_scene_create(run->host, &scene));
    RTCDevice device = embree_open(1, NULL);
    RTCScene embree = embree_scene(device, &embree_robust);
    for (uint32_t i = 0; i < PARTS; i++) {
        rp_mat4 turned = rp_mat4_multiply(rp_mat4_translation(random_point(&random, half_width)),
                                          rp_mat4_rotation(random_direction(&random), i));
        rp_mat4 placed = rp_mat4_multiply(
            turned, rp_mat4_scaling(vec3_add(vec3(0.7, 0.7, 0.7), random_point(&random, 0.4))));
        float *transform = parts->transforms + (size_t)16 * i;
        for (int k = 0; k < 16; k++) {
            transform[k] = (float)placed.m[k];
        }
        parts->meshes[i] = mesh_ball(PART_TRIANGLES, 0.05);
        rp_mesh_desc desc = mesh_desc(&parts->meshes[i], RP_FAST_INDEX, run->host);
        bench_require(rp_mesh_create(&desc, &parts->geometries[i]));
        bench_require(rp_scene_add(scene,
                                   RP_WITH(rp_object, .geometry = parts->geometries[i], .tag = i,
                                           .transform = rp_mat4_from_floats(transform)),
                                   NULL));
        RTCScene part = embree_mesh_scene(device, &parts->meshes[i], &embree_robust);
        embree_add_instance(device, embree, part, i, transform);
        rtcReleaseScene(part);
    }
    rtcCommitScene(embree);
    bench_require(rp_scene_build(scene, INFINITY, NULL, NULL));
    rp_camera camera = camera_on_ball(vec3(0, 0, 0), 1.3 * half_width);
    measure_picks(run, &(pick_duel){.camera = &camera,
                                    .mesh = parts->meshes,
                                    .transforms = parts->transforms,
                                    .scene = scene,
                                    .peer_name = embree_robust.name,
                                    .embree = embree});
    rtcReleaseScene(embree);
    rtcReleaseDevice(device);
    rp_scene_destroy(scene);
    for (uint32_t i = 0; i < PARTS; i++) {
        rp_geometry_destroy(parts->geometries[i]);
        mesh_free(&parts->meshes[i]);
    }
    free(parts);
}

const bench_case pick_parts_case = {"pick-parts", "one ray among meshes that are each their own",
                                    NULL, "20k-parts", pick_parts};
