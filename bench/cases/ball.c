/* A ball along a ray, beside the ray alone. */
#include "bench.h"

#include "common/vec3.h"

enum { BALL_RAYS = 4000, TRIANGLES_ACROSS = 10 };

typedef struct ball_duel {
    const bench_model *model;
    const rp_scene *scene;
    double radius;
    test_random random;
    rp_ray rays[BALL_RAYS];
    double balls[BALL_RAYS], lines[BALL_RAYS]; /* how far each came */
} ball_duel;

static void aim_rays(void *context) {
    ball_duel *duel = context;
    static rp_vec2 cursors[BALL_RAYS];
    cursor_trail(&duel->random, cursors, BALL_RAYS);
    for (int i = 0; i < BALL_RAYS; i++) {
        duel->rays[i] = cursor_ray(&duel->model->camera, cursors[i]);
    }
}

static double time_casts(ball_duel *duel, bool with_ball) {
    rp_hit hit = RP_INIT(rp_hit);
    double start = bench_now();
    for (int i = 0; i < BALL_RAYS; i++) {
        const rp_ray *ray = &duel->rays[i];
        bench_require(with_ball ? rp_cast_ball(duel->scene, ray, duel->radius, NULL, &hit)
                                : rp_cast(duel->scene, ray, NULL, &hit));
        (with_ball ? duel->balls : duel->lines)[i] = hit.kind ? hit.distance : INFINITY;
    }
    return (bench_now() - start) / BALL_RAYS;
}

static double time_balls(void *context) {
    return time_casts(context, true);
}

static double time_rays(void *context) {
    return time_casts(context, false);
}

static void compare(void *context) {
    const ball_duel *duel = context;
    for (int i = 0; i < BALL_RAYS; i++) {
        if (duel->balls[i] > duel->lines[i] - 0.999 * duel->radius) {
            bench_fail("a ball came %g, and its ray only %g", duel->balls[i], duel->lines[i]);
        }
    }
}

/* The side of a square that two of them would fill. */
static double mean_triangle_width(const test_mesh *mesh) {
    double sum = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        rp_vec3 a = mesh_corner(mesh, i, 0);
        sum += vec3_length(
            vec3_cross(vec3_sub(mesh_corner(mesh, i, 1), a), vec3_sub(mesh_corner(mesh, i, 2), a)));
    }
    return sqrt(sum / mesh->triangle_count);
}

static void ball(const bench_run *run) {
    static ball_duel duel;
    mesh_scene ours = mesh_scene_create(&run->model->mesh, 0, run->host);
    duel.model = run->model;
    duel.scene = ours.scene;
    duel.radius = TRIANGLES_ACROSS * mean_triangle_width(&run->model->mesh) / 2;
    bench_measure(run, &(bench_duel){"our own ray", UNIT_NS, 0, &duel, aim_rays, time_balls,
                                     time_rays, compare});
    mesh_scene_destroy(&ours);
}

const bench_case ball_case = {"ball", "a ball ten triangles wide, along a ray", "skull 1M", NULL,
                              ball};
