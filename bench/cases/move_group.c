/* A group of instances moves, then one pick. The peer is our own batch of moves to the same places,
 * in a scene with no groups, given matrices that are multiplied out already. */
#include "bench.h"
#include "crowd.h"

#include "support/allocator.h"
#include <stdlib.h>

typedef struct group_move {
    ball_crowd *crowd;
    rp_scene *grouped, *flat;
    rp_id group;
    rp_mat4 transform, placed[CROWD_SIZE];
    rp_ray ray;
} group_move;

static void plan(void *context) {
    group_move *m = context;
    rp_vec2 cursor;
    cursor_trail(&m->crowd->random, &cursor, 1);
    m->ray = cursor_ray(&m->crowd->camera, cursor);
    m->transform = rp_mat4_translation(random_point(&m->crowd->random, 0.1));
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        m->placed[i] = rp_mat4_multiply(m->transform, crowd_transform(m->crowd, i));
    }
}

static double time_group(void *context) {
    group_move *m = context;
    double start = bench_now();
    bench_require(rp_scene_move(m->grouped, m->group, m->transform));
    our_cast(m->grouped, &m->ray);
    return bench_now() - start;
}

static double time_batch(void *context) {
    group_move *m = context;
    double start = bench_now();
    bench_require(rp_scene_move_batch(m->flat, m->crowd->ids, m->placed, CROWD_SIZE));
    our_cast(m->flat, &m->ray);
    return bench_now() - start;
}

static void compare(void *context) {
    const group_move *m = context;
    rp_hit ours = RP_INIT(rp_hit), theirs = RP_INIT(rp_hit);
    bench_require(rp_cast(m->grouped, &m->ray, NULL, &ours));
    bench_require(rp_cast(m->flat, &m->ray, NULL, &theirs));
    if (ours.object != theirs.object || ours.t != theirs.t) {
        bench_fail("a group and a batch moved to different places");
    }
}

static void move_group(const bench_run *run) {
    group_move *m = allocate_zeroed(1, sizeof *m);
    m->crowd = crowd_create(run->host);
    m->grouped = crowd_scene(m->crowd, run->host);
    m->flat = crowd_scene(m->crowd, run->host);
    bench_require(rp_scene_add(m->grouped, &RP_INIT(rp_object), &m->group));
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        bench_require(rp_scene_set_parent(m->grouped, m->crowd->ids[i], m->group, 0));
    }
    bench_measure(run, &(bench_duel){"rp_scene_move_batch", UNIT_MS, 0, m, plan, time_group,
                                     time_batch, compare});
    rp_scene_destroy(m->grouped);
    rp_scene_destroy(m->flat);
    crowd_destroy(m->crowd);
    free(m);
}

const bench_case move_group_case = {"move-group", "move a group that holds them all, then pick",
                                    NULL, CROWD_NAME, move_group};
