/* Every vertex moves, or a few neighbours do; then one pick. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { SCULPTED = 200 };

typedef struct deformation {
    const bench_model *model;
    test_mesh posed; /* with the model's indices */
    mesh_scene scene;
    RTCScene embree;
    test_random random;
    double twist;
    bool sculpts;
    uint32_t moved[SCULPTED];
    rp_ray ray;
    bench_answer ours, peer;
} deformation;

/* Those nearest to one of them, by insertion. */
static void choose_neighbours(deformation *d) {
    const test_mesh *mesh = &d->model->mesh;
    rp_vec3 centre = mesh_vertex(mesh, random_below(&d->random, mesh->vertex_count));
    double distances[SCULPTED] = {0};
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double distance = vec3_length(vec3_sub(mesh_vertex(mesh, vertex), centre));
        uint32_t at = vertex < SCULPTED ? vertex : SCULPTED;
        for (; at && distance < distances[at - 1]; at--) {
            distances[at % SCULPTED ? at : at - 1] = distances[at - 1];
            d->moved[at % SCULPTED ? at : at - 1] = d->moved[at - 1];
        }
        if (at < SCULPTED) {
            distances[at] = distance;
            d->moved[at] = vertex;
        }
    }
    d->twist = 0.2 * distances[SCULPTED - 1];
}

static void next_frame(void *context) {
    deformation *d = context;
    rp_vec2 cursor;
    cursor_trail(&d->random, &cursor, 1);
    d->ray = cursor_ray(&d->model->camera, cursor);
    d->twist = random_between(&d->random, -0.2, 0.2);
    if (d->sculpts) {
        choose_neighbours(d);
    }
}

/* Each side finds the positions freshly written, as after skinning. */
static void write_positions(deformation *d) {
    for (uint32_t i = 0; d->sculpts && i < SCULPTED; i++) {
        rp_vec3 p = mesh_vertex(&d->model->mesh, d->moved[i]);
        mesh_set_vertex(&d->posed, d->moved[i],
                        vec3_along(p, vec3_normalize(p), d->twist * (SCULPTED - i) / SCULPTED));
    }
    for (uint32_t vertex = 0; !d->sculpts && vertex < d->posed.vertex_count; vertex++) {
        rp_vec3 p = mesh_vertex(&d->model->mesh, vertex);
        double turn = d->twist * p.y / (1 + fabs(p.y));
        mesh_set_vertex(&d->posed, vertex, vec3(p.x + turn * p.z, p.y, p.z - turn * p.x));
    }
}

static double time_ours(void *context) {
    deformation *d = context;
    write_positions(d);
    double start = bench_now();
    bench_require(d->sculpts
                      ? rp_geometry_update_vertices(d->scene.geometry, NULL, d->moved, SCULPTED)
                      : rp_geometry_update(d->scene.geometry, NULL));
    d->ours = our_cast(d->scene.scene, &d->ray);
    return bench_now() - start;
}

static double time_embree(void *context) {
    deformation *d = context;
    write_positions(d);
    double start = bench_now();
    RTCGeometry geometry = rtcGetGeometry(d->embree, 0);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(d->embree);
    d->peer = embree_cast(d->embree, &d->ray);
    return bench_now() - start;
}

static void compare(void *context) {
    const deformation *d = context;
    check_answers(&d->posed, NULL, &d->ray, d->ours, d->peer);
}

static void run_deformation(const bench_run *run, uint32_t flags, bool sculpts) {
    deformation d = {.model = run->model, .posed = run->model->mesh};
    d.posed.positions = allocate_zeroed((size_t)d.posed.vertex_count * 3 + 1, sizeof(float));
    write_positions(&d);
    d.sculpts = sculpts;
    RTCDevice device = embree_open(1, NULL);
    d.scene = mesh_scene_create(&d.posed, flags, run->host);
    d.embree = embree_mesh_scene(device, &d.posed, &embree_refit);
    bench_measure(run, &(bench_duel){embree_refit.name, UNIT_MS, 0, &d, next_frame, time_ours,
                                     time_embree, compare});
    rtcReleaseScene(d.embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&d.scene);
    free(d.posed.positions);
}

static void deform(const bench_run *run) {
    run_deformation(run, RP_DEFER_INDEX, false);
}

static void deform_refit(const bench_run *run) {
    run_deformation(run, 0, false);
}

static void sculpt(const bench_run *run) {
    run_deformation(run, 0, true);
}

const bench_case deform_case = {"deform", "new positions, then a pick; index deferred",
                                SIZED_MODELS, NULL, deform};
const bench_case deform_refit_case = {"deform-refit", "the same, with the index kept up to date",
                                      SIZED_MODELS, NULL, deform_refit};
const bench_case sculpt_case = {"sculpt", "200 neighbouring vertices move, then a pick",
                                SIZED_MODELS, NULL, sculpt};
