/* Snaps to every kind of feature, with the cursor on the edges of a part of a million triangles. No
 * peer has such a query, so the other side is the same mesh with no edge table. */
#include "bench.h"

#include "common/vec3.h"

enum { RADIUS = 8, SNAP_COUNT = 64, TUBE_SIDES = 720, TUBE_BANDS = 174, BLOCK_CELLS = 139 };

typedef struct feature_duel {
    mesh_scene scenes[2];
    rp_camera camera;
    rp_vec3 (*point_on_edge)(test_random *random);
    test_random random;
    rp_vec2 cursors[SNAP_COUNT];
    rp_hit hits[2][SNAP_COUNT];
} feature_duel;

static void aim_at_edges(void *context) {
    feature_duel *duel = context;
    for (int i = 0; i < SNAP_COUNT; i++) {
        rp_screen_point at = RP_INIT(rp_screen_point);
        bench_require(rp_camera_project(&duel->camera, duel->point_on_edge(&duel->random), &at));
        rp_vec3 slip = random_point(&duel->random, RADIUS / 2.0);
        duel->cursors[i] = (rp_vec2){at.x + slip.x, at.y + slip.y};
    }
}

static double time_side(feature_duel *duel, int side) {
    const rp_snap_options *options =
        RP_WITH(rp_snap_options, .radius = RADIUS, .from = {0.3, 0.2, 0.1},
                .flags = RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_EDGES | RP_SNAP_CENTERS |
                         RP_SNAP_INTERSECTIONS | RP_SNAP_PERPENDICULARS);
    rp_feature feature = RP_INIT(rp_feature);
    double start = bench_now();
    for (int i = 0; i < SNAP_COUNT; i++) {
        duel->hits[side][i] = RP_INIT(rp_hit);
        bench_require(rp_snap_feature(duel->scenes[side].scene, &duel->camera, duel->cursors[i].x,
                                      duel->cursors[i].y, options, NULL, &duel->hits[side][i],
                                      &feature));
    }
    return (bench_now() - start) / SNAP_COUNT;
}

static double time_ours(void *context) {
    return time_side(context, 0);
}

static double time_peer(void *context) {
    return time_side(context, 1);
}

static void compare(void *context) {
    const feature_duel *duel = context;
    for (int i = 0; i < SNAP_COUNT; i++) {
        const rp_hit *ours = &duel->hits[0][i], *peer = &duel->hits[1][i];
        if (ours->kind <= RP_HIT_FACE || ours->kind != peer->kind ||
            !vec3_equal(ours->position, peer->position)) {
            bench_fail("at %g,%g the snaps are of kinds %u and %u, or apart", duel->cursors[i].x,
                       duel->cursors[i].y, ours->kind, peer->kind);
        }
    }
}

static void snap_to_features(const bench_run *run, test_mesh mesh,
                             rp_vec3 point_on_edge(test_random *)) {
    static feature_duel duel;
    duel.scenes[0] = mesh_scene_create(&mesh, RP_EDGE_TABLE, run->host);
    duel.scenes[1] = mesh_scene_create(&mesh, 0, run->host);
    duel.camera = camera_on_ball(vec3(0, 0, 0), 2);
    duel.camera.view =
        rp_look_at(vec3(2.5, 2, 4.5), vec3(0, 0, 0), vec3(0, 1, 0), duel.camera.convention);
    duel.point_on_edge = point_on_edge;
    bench_measure(run, &(bench_duel){"no edge table", UNIT_US, 0, &duel, aim_at_edges, time_ours,
                                     time_peer, compare});
    mesh_scene_destroy(&duel.scenes[0]);
    mesh_scene_destroy(&duel.scenes[1]);
    mesh_free(&mesh);
}

static rp_vec3 point_on_rim(test_random *random) {
    double angle = random_between(random, 0, 2 * RP_PI),
           radius = random_one_in(random, 2) ? 1 : 0.5;
    return vec3(radius * cos(angle), radius * sin(angle), 1);
}

static rp_vec3 point_on_block_edge(test_random *random) {
    rp_vec3 axis = vec3_axis((int)random_below(random, 3));
    return vec3_along(vec3(1, 1, 1), axis, random_between(random, -2, 0));
}

static void snap_to_rims(const bench_run *run) {
    snap_to_features(run, mesh_tube(TUBE_SIDES, TUBE_BANDS), point_on_rim);
}

/* Its sides meet at T-junctions, so that each step along an edge needs the most searches. */
static void snap_to_edges(const bench_run *run) {
    const rp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    snap_to_features(run, mesh_block(axes, BLOCK_CELLS, 1), point_on_block_edge);
}

const bench_case snap_rim_case = {"snap-rim",
                                  "the centre of a rim of 720 sides, among all features", NULL,
                                  "1M tube", snap_to_rims};
const bench_case snap_edge_case = {"snap-edge", "a finely divided edge, among all features", NULL,
                                   "1M block", snap_to_edges};
