/* Instances move, then one pick. */
#include "bench.h"
#include "crowd.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { STEPS = 2048, CHECKS = 256 };

/* A round of ours makes many single moves, since one is too short to time. The peer then takes
 * them up with one commit, which costs it the same as for a single move. */
typedef struct moves {
    ball_crowd *crowd;
    rp_scene *scene;
    embree_crowd peer;
    bool far;
    uint32_t count;
    uint32_t instances[CROWD_SIZE];
    rp_mat4 transforms[STEPS];
    rp_vec2 cursors[STEPS];
    rp_ray rays[STEPS];
} moves;

static void plan(void *context) {
    moves *m = context;
    cursor_trail(&m->crowd->random, m->cursors, STEPS);
    for (uint32_t i = 0; i < m->count; i++) {
        m->instances[i] = m->count == CROWD_SIZE ? i : random_below(&m->crowd->random, CROWD_SIZE);
        crowd_move(m->crowd, m->instances[i], m->far);
        if (i < STEPS) {
            m->transforms[i] = crowd_transform(m->crowd, m->instances[i]);
            m->rays[i] = cursor_ray(&m->crowd->camera, m->cursors[i]);
        }
    }
}

static double time_single_moves(void *context) {
    moves *m = context;
    double start = bench_now();
    for (uint32_t i = 0; i < STEPS; i++) {
        bench_require(rp_scene_move(m->scene, m->crowd->ids[m->instances[i]], m->transforms[i]));
        our_cast(m->scene, &m->rays[i]);
    }
    return (bench_now() - start) / STEPS;
}

static double time_batch(void *context) {
    moves *m = context;
    double start = bench_now();
    bench_require(
        rp_scene_move_batch_floats(m->scene, m->crowd->ids, m->crowd->transforms, CROWD_SIZE));
    our_cast(m->scene, &m->rays[0]);
    return bench_now() - start;
}

static double time_embree(void *context) {
    moves *m = context;
    uint32_t timed = m->count == CROWD_SIZE ? CROWD_SIZE : 1;
    if (timed < m->count) {
        embree_crowd_commit(&m->peer, m->instances + timed, m->count - timed);
    }
    double start = bench_now();
    embree_crowd_commit(&m->peer, m->instances, timed);
    embree_cast(m->peer.scene, &m->rays[0]);
    return bench_now() - start;
}

/* As Embree's users would do it: the one that moves is in a second scene, and each ray asks both.
 */
static double time_embree_apart(void *context) {
    moves *m = context;
    const float *transform = m->crowd->transforms + 16 * (size_t)m->instances[0];
    embree_crowd_commit(&m->peer, m->instances, m->count);
    RTCScene mover = embree_scene(m->peer.device, &embree_refit);
    embree_add_instance(m->peer.device, mover, m->peer.ball, 0, transform);
    double start = bench_now();
    for (uint32_t i = 0; i < STEPS; i++) {
        RTCGeometry geometry = rtcGetGeometry(mover, 0);
        rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                                m->crowd->transforms + 16 * (size_t)m->instances[i]);
        rtcCommitGeometry(geometry);
        rtcCommitScene(mover);
        embree_cast(m->peer.scene, &m->rays[i]);
        embree_cast(mover, &m->rays[i]);
    }
    double seconds = (bench_now() - start) / STEPS;
    rtcReleaseScene(mover);
    return seconds;
}

static void compare_along(const moves *m, const rp_ray *ray) {
    check_answers(&m->crowd->mesh, m->crowd->transforms, ray, our_cast(m->scene, ray),
                  embree_cast(m->peer.scene, ray));
}

/* Along the picks, and along rays from just beside the balls that moved. */
static void compare(void *context) {
    moves *m = context;
    for (uint32_t i = 0; i < CHECKS; i++) {
        rp_vec3 centre = rp_mat4_point(m->transforms[i], vec3(0, 0, 0));
        rp_vec3 direction = random_direction(&m->crowd->random);
        rp_ray beside = float_ray(vec3_sub(centre, direction), direction);
        compare_along(m, &beside);
        compare_along(m, &m->rays[i]);
    }
}

static void run_moves(const bench_run *run, bool all, bool far, bool apart) {
    moves *m = allocate_zeroed(1, sizeof *m);
    m->crowd = crowd_create(run->host);
    m->scene = crowd_scene(m->crowd, run->host);
    m->peer = embree_crowd_create(m->crowd, !apart, NULL);
    m->far = far;
    m->count = all ? CROWD_SIZE : STEPS;
    bench_measure(run,
                  &(bench_duel){apart ? EMBREE ", with the mover in a second scene" : m->peer.name,
                                all ? UNIT_MS : UNIT_US, 0, m, plan,
                                all ? time_batch : time_single_moves,
                                apart ? time_embree_apart : time_embree, compare});
    embree_crowd_destroy(&m->peer);
    rp_scene_destroy(m->scene);
    crowd_destroy(m->crowd);
    free(m);
}

static void move_one(const bench_run *run) {
    run_moves(run, false, false, false);
}

static void move_one_apart(const bench_run *run) {
    run_moves(run, false, false, true);
}

static void move_one_far(const bench_run *run) {
    run_moves(run, false, true, false);
}

static void move_all(const bench_run *run) {
    run_moves(run, true, false, false);
}

static void move_all_far(const bench_run *run) {
    run_moves(run, true, true, false);
}

const bench_case move_one_case = {"move-one", "move one by a tenth of its width, then pick", NULL,
                                  CROWD_NAME, move_one};
const bench_case move_one_far_case = {"move-one-far", "move one anywhere, then pick", NULL,
                                      CROWD_NAME, move_one_far};
const bench_case move_all_case = {"move-all", "move each by a tenth of its width, then pick", NULL,
                                  CROWD_NAME, move_all};
const bench_case move_all_far_case = {"move-all-far", "move each anywhere, then pick", NULL,
                                      CROWD_NAME, move_all_far};
const bench_case move_one_apart_case = {"move-one-apart",
                                        "as move-one; the peer has a second scene for the mover",
                                        NULL, CROWD_NAME, move_one_apart};
