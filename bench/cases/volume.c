/* A turned box around a quarter of a scan of ten million points, into a bit set. */
#include "scan.h"

#include "common/vec3.h"

static const rp_vec3 half_size = {0.5, 0.5, 0.5};

typedef struct boxes {
    bench_scan scan;
    test_random random;
    rp_mat4 to_world, to_box;
} boxes;

/* About an axis that leans a little. */
static void turn_box(void *context) {
    boxes *b = context;
    b->to_world = rp_mat4_rotation(vec3_add(vec3(0, 0, 1), random_point(&b->random, 0.05)),
                                   random_between(&b->random, 0.2, 1.3));
    bench_require(rp_mat4_invert(b->to_world, &b->to_box));
}

static double time_ours(void *context) {
    boxes *b = context;
    double start = bench_now();
    bench_require(rp_select_volume(
        b->scan.scene,
        RP_WITH(rp_volume, .box = {vec3_scale(half_size, -1), half_size}, .transform = b->to_world),
        NULL, NULL, b->scan.ours));
    return bench_now() - start;
}

static double time_peer(void *context) {
    boxes *b = context;
    double start = bench_now();
    float m[16], half = (float)half_size.x;
    for (int i = 0; i < 16; i++) {
        m[i] = (float)b->to_box.m[i];
    }
    for (size_t word = 0; word < SCAN_WORDS; word++) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 32; i++) {
            const float *p = b->scan.positions + 3 * (32 * word + i);
            bits |= (uint32_t)(fabsf(m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) <= half &&
                               fabsf(m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]) <= half &&
                               fabsf(m[2] * p[0] + m[6] * p[1] + m[10] * p[2] + m[14]) <= half)
                    << i;
        }
        b->scan.peer[word] = bits;
    }
    return bench_now() - start;
}

static bool is_on_surface(const void *context, rp_vec3 point) {
    const double float_slack = 1e-6;
    return fabs(vec3_largest(rp_mat4_point(((const boxes *)context)->to_box, point)) -
                half_size.x) < float_slack;
}

static void compare(void *context) {
    scan_compare(&((const boxes *)context)->scan, is_on_surface, context);
}

static void volume(const bench_run *run) {
    boxes b = {.scan = scan_create(run->host)};
    bench_measure(run, &(bench_duel){"testing every point", UNIT_MS, 0, &b, turn_box, time_ours,
                                     time_peer, compare});
    scan_destroy(&b.scan);
}

const bench_case volume_case = {"volume", "a turned box round a quarter of 10M points", NULL,
                                "10M-points", volume};
