/* The slowest call in a sweep, in the thread's own time, beside the limit that it has to keep. A
 * query that would be the worst is run twice more and counts at its least, so that the machine's
 * stalls are not taken for ours. An edit cannot be run again. */
#include "bench.h"
#include "crowd.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CLOUD_POINTS = 2000000, CURSORS = 100, EDITS = 100000 };

typedef struct sweep {
    const rp_scene *scene;
    double radius; /* of a ball round it */
    test_random random;
    rp_camera camera;
    rp_vec2 cursor;
    uint32_t flags;
    const rp_filter *filter;
    rp_selection *selection;
} sweep;

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double worse_of(double worst, sweep *s, void (*query)(sweep *)) {
    double least = INFINITY;
    for (int run = 0; run < 3 && least > worst; run++) {
        double start = thread_seconds();
        query(s);
        least = min_double(thread_seconds() - start, least);
    }
    return max_double(least, worst);
}

static void hover(sweep *s) {
    bench_require(
        rp_snap(s->scene, &s->camera, s->cursor.x, s->cursor.y,
                RP_WITH(rp_snap_options, .flags = s->flags, .radius = 8, .crease_angle = RP_PI / 6),
                s->filter, &RP_INIT(rp_hit)));
}

/* From four times the window's height down to 17 pixels. Half of the cursors are near the outline.
 */
static double worst_hover(void *context) {
    static const uint32_t flags[] = {0, RP_SNAP_VERTICES, RP_SNAP_EDGES,
                                     RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY};
    sweep *s = context;
    double worst = 0;
    for (int zoom = -1; zoom <= 6; zoom++) {
        double shrink = zoom < 0 ? 0.5 : 1 << zoom, drawn = WINDOW_HEIGHT / 2.0 / shrink;
        s->camera = camera_on_ball(vec3(0, 0, 0), s->radius * shrink);
        for (uint32_t i = 0; i < 4 * CURSORS; i++) {
            double out = i % 8 < 4 ? random_between(&s->random, 0, drawn)
                                   : random_between(&s->random, 0.9 * drawn, 1.05 * drawn + 8);
            double angle = random_between(&s->random, 0, 2 * RP_PI);
            s->cursor = (rp_vec2){WINDOW_WIDTH / 2.0 + out * cos(angle),
                                  WINDOW_HEIGHT / 2.0 + out * sin(angle)};
            s->flags = flags[i % 4];
            worst = worse_of(worst, s, hover);
        }
    }
    return worst;
}

static void select_window(sweep *s) {
    const rp_vec2 corners[] = {{0, 0}, {WINDOW_WIDTH, WINDOW_HEIGHT}};
    bench_require(
        rp_select(s->scene, &s->camera, RP_WITH(rp_region, .point_count = 2, .points = corners),
                  RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE), NULL, s->selection));
}

static double worst_selection(void *context) {
    static const double shrinks[] = {0.5, 1, 4, 32};
    sweep *s = context;
    double worst = 0;
    for (int zoom = 0; zoom < 4; zoom++) {
        s->camera = camera_on_ball(vec3(0, 0, 0), s->radius * shrinks[zoom]);
        double start = thread_seconds();
        select_window(s);
        worst = max_double(thread_seconds() - start, worst);
    }
    return worst;
}

static double limit_of_a_call(void *context) {
    (void)context;
    return 0.004;
}

static double limit_of_a_selection(void *context) {
    (void)context;
    return 0.25;
}

static void measure_sweep(bench_run run, const char *name, sweep s, rp_element element,
                          bool selects) {
    bench_model named = {0};
    snprintf(named.name, sizeof named.name, "%s", name);
    run.model = &named;
    bench_require(rp_selection_create(element, run.host, &s.selection));
    bench_measure(&run, &(bench_duel){"the limit", UNIT_MS, run.quick || selects ? 1 : 3, &s,
                                      .ours = selects ? worst_selection : worst_hover,
                                      .peer = selects ? limit_of_a_selection : limit_of_a_call});
    rp_selection_destroy(s.selection);
}

static void sweep_crowd(const bench_run *run, const char *name, ball_crowd *crowd, double radius,
                        bool selects) {
    rp_scene *scene = crowd_scene(crowd, run->host);
    bench_require(rp_scene_add_edge_tables(scene));
    measure_sweep(*run, name, (sweep){scene, .radius = radius}, RP_ELEMENT_OBJECTS, selects);
    rp_scene_destroy(scene);
}

/* Side by side on a square, where they hide little of each other. */
static void lay_out_as_field(ball_crowd *crowd) {
    enum { ROW = 316, MIDDLE = ROW / 2 };
    for (int instance = 0; instance < CROWD_SIZE; instance++) {
        float *place = crowd->transforms + 16 * (size_t)instance + 12;
        int column = instance % ROW - MIDDLE, row = instance / ROW - MIDDLE;
        place[0] = 1.5F * (float)column;
        place[1] = 0;
        place[2] = 1.5F * (float)row;
    }
}

static void sweep_scenes(const bench_run *run, bool selects) {
    test_mesh ball = mesh_ball(1000000, 0.05), points = mesh_reserve(CLOUD_POINTS, 0);
    mesh_scene meshed = mesh_scene_create(&ball, RP_EDGE_TABLE, run->host), cloud = {0};
    measure_sweep(*run, "1M", (sweep){meshed.scene, .radius = 1}, RP_ELEMENT_FACES, selects);
    if (!selects) {
        const rp_plane cut = {{-0.3, -0.2, -1}, 0.2};
        measure_sweep(
            *run, "1M-capped",
            (sweep){meshed.scene, .radius = 1,
                    .filter = RP_WITH(rp_filter, .flags = RP_CAP, .clip = &cut, .clip_count = 1)},
            RP_ELEMENT_FACES, false);
    }
    mesh_scene_destroy(&meshed);
    mesh_free(&ball);
    if (run->quick) {
        mesh_free(&points);
        return;
    }

    for (test_random random = {1}; points.vertex_count < CLOUD_POINTS;) {
        mesh_add_vertex(&points, random_direction(&random));
    }
    bench_require(
        rp_mesh_create(RP_WITH(rp_mesh_desc, .topology = RP_POINTS, .positions = points.positions,
                               .vertex_count = CLOUD_POINTS, .host = run->host),
                       &cloud.geometry));
    bench_require(rp_scene_create(run->host, &cloud.scene));
    bench_require(rp_scene_add(
        cloud.scene, RP_WITH(rp_object, .geometry = cloud.geometry, .pixel_size = 4), NULL));
    measure_sweep(*run, "2M-points", (sweep){cloud.scene, .radius = 1}, RP_ELEMENT_VERTICES,
                  selects);
    mesh_scene_destroy(&cloud);
    mesh_free(&points);

    ball_crowd *crowd = crowd_create(run->host);
    sweep_crowd(run, CROWD_NAME, crowd, 65, selects);
    lay_out_as_field(crowd);
    sweep_crowd(run, "100k-field", crowd, 300, selects);
    crowd_destroy(crowd);
}

static void worst_hovers(const bench_run *run) {
    sweep_scenes(run, false);
}

static void worst_selections(const bench_run *run) {
    sweep_scenes(run, true);
}

/* Fills a scene one object at a time, then moves, removes and adds them at random. */
static double worst_of_edits(void *context) {
    ball_crowd *crowd = context;
    rp_scene *scene = NULL;
    bench_require(rp_scene_create(NULL, &scene));
    double worst = 0;
    for (uint32_t edit = 0; edit < CROWD_SIZE + EDITS; edit++) {
        uint32_t instance = edit < CROWD_SIZE ? edit : random_below(&crowd->random, CROWD_SIZE);
        rp_id id = edit < CROWD_SIZE ? 0 : crowd->ids[instance];
        crowd_move(crowd, instance, true);
        double start = thread_seconds();
        if (!id) {
            crowd_add(crowd, scene, instance);
        } else if (edit % 4) {
            bench_require(rp_scene_move(scene, id, crowd_transform(crowd, instance)));
        } else {
            bench_require(rp_scene_remove(scene, id));
            crowd->ids[instance] = 0;
        }
        worst = max_double(thread_seconds() - start, worst);
    }
    rp_scene_destroy(scene);
    return worst;
}

static void worst_edit(const bench_run *run) {
    ball_crowd *crowd = crowd_create(run->host);
    bench_measure(run, &(bench_duel){"the limit", UNIT_MS, run->quick ? 1 : 3, crowd,
                                     .ours = worst_of_edits, .peer = limit_of_a_call});
    crowd_destroy(crowd);
}

const bench_case worst_edit_case = {"worst-edit", "the slowest add, move or removal", NULL,
                                    CROWD_NAME, worst_edit};
const bench_case worst_hover_case = {"worst-hover", "the slowest snap, over cursors and zooms",
                                     NULL, "several scenes", worst_hovers};
const bench_case worst_selection_case = {"worst-selection",
                                         "the slowest visible selection of the window, over zooms",
                                         NULL, "several scenes", worst_selections};
