/* A lasso around a quarter of a scan of ten million points, into a bit set. */
#include "scan.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>
#include <string.h>

enum { CORNERS = 200 };

/* What projecting in floats may be off by, in pixels. */
static const double outline_slack = 0.01;

typedef struct lassos {
    bench_scan scan;
    rp_camera camera;
    test_random random;
    rp_vec2 corners[CORNERS];
} lassos;

static void draw_lasso(void *context) {
    lassos *l = context;
    double phase = random_between(&l->random, 0, 6);
    for (int i = 0; i < CORNERS; i++) {
        double angle = 6.283185307179586 * i / CORNERS;
        double radius = 0.234 * WINDOW_HEIGHT * (1 + 0.2 * sin(5 * angle + phase));
        l->corners[i] = (rp_vec2){WINDOW_WIDTH / 2.0 + radius * cos(angle),
                                  WINDOW_HEIGHT / 2.0 + radius * sin(angle)};
    }
}

static double time_ours(void *context) {
    lassos *l = context;
    double start = bench_now();
    bench_require(rp_select(
        l->scan.scene, &l->camera,
        RP_WITH(rp_region, .kind = RP_REGION_LASSO, .point_count = CORNERS, .points = l->corners),
        NULL, NULL, l->scan.ours));
    return bench_now() - start;
}

/* The peer tests a point only against the edges that reach its row of pixels. */
typedef struct row_edges {
    uint32_t count;
    struct {
        float top, bottom, x, slope;
    } edges[32];
} row_edges;

static void list_edges(const rp_vec2 *corners, row_edges *rows) {
    for (int i = 0; i < CORNERS; i++) {
        rp_vec2 a = corners[i], b = corners[(i + 1) % CORNERS];
        rp_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        for (row_edges *row = rows + (int)top.y; row <= rows + (int)bottom.y; row++) {
            row->edges[row->count].top = (float)top.y;
            row->edges[row->count].bottom = (float)bottom.y;
            row->edges[row->count].x = (float)top.x;
            row->edges[row->count++].slope = (float)((bottom.x - top.x) / (bottom.y - top.y));
        }
    }
}

static bool row_holds(const row_edges *row, float x, float y) {
    bool inside = false;
    for (uint32_t i = 0; i < row->count; i++) {
        inside ^= (y >= row->edges[i].top) & (y < row->edges[i].bottom) &
                  (x < row->edges[i].x + (y - row->edges[i].top) * row->edges[i].slope);
    }
    return inside;
}

static double time_peer(void *context) {
    lassos *l = context;
    row_edges *rows = allocate_zeroed(WINDOW_HEIGHT, sizeof *rows);
    double start = bench_now();
    float m[16];
    window_matrix(&l->camera, m);
    list_edges(l->corners, rows);
    for (size_t word = 0; word < SCAN_WORDS; word++) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 32; i++) {
            const float *p = l->scan.positions + 3 * (32 * word + i);
            float scale = 1 / (m[3] * p[0] + m[7] * p[1] + m[11] * p[2] + m[15]);
            float x =
                (m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) * scale + WINDOW_WIDTH / 2.F;
            float y =
                (m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]) * scale + WINDOW_HEIGHT / 2.F;
            if (scale > 0 && y >= 0 && y < WINDOW_HEIGHT) {
                bits |= (uint32_t)row_holds(&rows[(int)y], x, y) << i;
            }
        }
        l->scan.peer[word] = bits;
    }
    double seconds = bench_now() - start;
    free(rows);
    return seconds;
}

static bool is_on_outline(const void *context, rp_vec3 point) {
    const lassos *l = context;
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    bench_require(rp_camera_project(&l->camera, point, &drawn));
    double least = INFINITY;
    for (int i = 0; i < CORNERS; i++) {
        rp_vec2 a = l->corners[i], b = l->corners[(i + 1) % CORNERS];
        rp_vec3 side = {b.x - a.x, b.y - a.y, 0}, offset = {drawn.x - a.x, drawn.y - a.y, 0};
        double share = clamp_double(vec3_dot(offset, side) / vec3_dot(side, side), 0, 1);
        least = min_double(vec3_length(vec3_along(offset, side, -share)), least);
    }
    return least <= outline_slack;
}

static void compare(void *context) {
    scan_compare(&((const lassos *)context)->scan, is_on_outline, context);
}

static void lasso(const bench_run *run) {
    lassos l = {.scan = scan_create(run->host), .camera = camera_on_ball(vec3(0, 0, 0), 1)};
    bench_measure(run, &(bench_duel){"projecting and testing every point", UNIT_MS, 0, &l,
                                     draw_lasso, time_ours, time_peer, compare});
    scan_destroy(&l.scan);
}

const bench_case lasso_case = {"lasso", "a quarter of 10M points, as a bit set", NULL, "10M-points",
                               lasso};
