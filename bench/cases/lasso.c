/* A lasso around a quarter of a scan of ten million points, into a bit set. */
#include "bench.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>
#include <string.h>

enum { LINES = 3200, POINTS = LINES * 3125, WORDS = POINTS / 32, CORNERS = 200 };

/* What projecting in floats may be off by, in pixels. */
static const double outline_slack = 0.01;

typedef struct lassos {
    float *positions;
    rp_camera camera;
    rp_scene *scene;
    rp_selection *ours;
    uint32_t *peer;
    test_random random;
    rp_vec2 corners[CORNERS];
} lassos;

/* Hills that fill the window's middle square, line by line as a scanner gives them. */
static void scan_hills(lassos *l) {
    const uint32_t per_line = POINTS / LINES;
    for (size_t i = 0; i < POINTS; i++) {
        size_t line = i / per_line;
        double x = 2 * ((double)(i % per_line) + random_between(&l->random, 0, 1)) / per_line - 1;
        double y = 2 * ((double)line + random_between(&l->random, 0, 1)) / LINES - 1;
        l->positions[3 * i] = (float)x;
        l->positions[3 * i + 1] = (float)y;
        l->positions[3 * i + 2] = (float)(0.1 * sin(5 * x) * cos(7 * y));
    }
}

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
        l->scene, &l->camera,
        RP_WITH(rp_region, .kind = RP_REGION_LASSO, .point_count = CORNERS, .points = l->corners),
        NULL, NULL, l->ours));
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
    for (size_t word = 0; word < WORDS; word++) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 32; i++) {
            const float *p = l->positions + 3 * (32 * word + i);
            float scale = 1 / (m[3] * p[0] + m[7] * p[1] + m[11] * p[2] + m[15]);
            float x =
                (m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) * scale + WINDOW_WIDTH / 2.F;
            float y =
                (m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]) * scale + WINDOW_HEIGHT / 2.F;
            if (scale > 0 && y >= 0 && y < WINDOW_HEIGHT) {
                bits |= (uint32_t)row_holds(&rows[(int)y], x, y) << i;
            }
        }
        l->peer[word] = bits;
    }
    double seconds = bench_now() - start;
    free(rows);
    return seconds;
}

static double gap_to_outline(const lassos *l, size_t point) {
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    bench_require(
        rp_camera_project(&l->camera, vec3_from_floats(l->positions + 3 * point), &drawn));
    double least = INFINITY;
    for (int i = 0; i < CORNERS; i++) {
        rp_vec2 a = l->corners[i], b = l->corners[(i + 1) % CORNERS];
        rp_vec3 side = {b.x - a.x, b.y - a.y, 0}, offset = {drawn.x - a.x, drawn.y - a.y, 0};
        double share = clamp_double(vec3_dot(offset, side) / vec3_dot(side, side), 0, 1);
        least = min_double(vec3_length(vec3_along(offset, side, -share)), least);
    }
    return least;
}

static void compare(void *context) {
    const lassos *l = context;
    size_t count = 0;
    const uint32_t *ours = rp_selection_bits(l->ours, 1, &count);
    for (size_t word = 0; word < WORDS; word++) {
        uint32_t differing = (word < count ? ours[word] : 0) ^ l->peer[word];
        for (uint32_t i = 0; differing && i < 32; i++) {
            if (differing >> i & 1 && gap_to_outline(l, 32 * word + i) > outline_slack) {
                bench_fail("the lassos differ on point %zu", 32 * word + i);
            }
        }
    }
    double share = (double)rp_selection_count(l->ours, 0) / POINTS;
    if (fabs(share - 0.25) > 0.02) {
        bench_fail("the lasso holds %g of the points, not a quarter", share);
    }
}

static void lasso(const bench_run *run) {
    lassos l = {.positions = allocate_zeroed(POINTS, 3 * sizeof(float)),
                .peer = allocate_zeroed(WORDS, sizeof(uint32_t)),
                .camera = camera_on_ball(vec3(0, 0, 0), 1)};
    rp_geometry *cloud = NULL;
    scan_hills(&l);
    bench_require(rp_mesh_create(RP_WITH(rp_mesh_desc, .topology = RP_POINTS, .host = run->host,
                                         .positions = l.positions, .vertex_count = POINTS),
                                 &cloud));
    bench_require(rp_scene_create(run->host, &l.scene));
    bench_require(rp_scene_add(l.scene, RP_WITH(rp_object, .geometry = cloud), NULL));
    bench_require(rp_selection_create(RP_ELEMENT_VERTICES, run->host, &l.ours));
    bench_measure(run, &(bench_duel){"projecting and testing every point", UNIT_MS, 0, &l,
                                     draw_lasso, time_ours, time_peer, compare});
    rp_selection_destroy(l.ours);
    rp_scene_destroy(l.scene);
    rp_geometry_destroy(cloud);
    free(l.peer);
    free(l.positions);
}

const bench_case lasso_case = {"lasso", "a quarter of 10M points, as a bit set", NULL, "10M-points",
                               lasso};
