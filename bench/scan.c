#include "scan.h"

#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

bench_scan scan_create(const rp_host *host) {
    enum { LINES = 3200, PER_LINE = SCAN_POINTS / LINES };
    bench_scan scan = {.positions = allocate_zeroed(SCAN_POINTS, 3 * sizeof(float)),
                       .peer = allocate_zeroed(SCAN_WORDS, sizeof(uint32_t))};
    test_random random = {0};
    for (size_t i = 0; i < SCAN_POINTS; i++) {
        size_t line = i / PER_LINE;
        double x = 2 * ((double)(i % PER_LINE) + random_between(&random, 0, 1)) / PER_LINE - 1;
        double y = 2 * ((double)line + random_between(&random, 0, 1)) / LINES - 1;
        scan.positions[3 * i] = (float)x;
        scan.positions[3 * i + 1] = (float)y;
        scan.positions[3 * i + 2] = (float)(0.1 * sin(5 * x) * cos(7 * y));
    }
    bench_require(rp_mesh_create(RP_WITH(rp_mesh_desc, .topology = RP_POINTS, .host = host,
                                         .positions = scan.positions, .vertex_count = SCAN_POINTS),
                                 &scan.cloud));
    bench_require(rp_scene_create(host, &scan.scene));
    bench_require(rp_scene_add(scan.scene, RP_WITH(rp_object, .geometry = scan.cloud), NULL));
    bench_require(rp_selection_create(RP_ELEMENT_VERTICES, host, &scan.ours));
    return scan;
}

void scan_destroy(bench_scan *scan) {
    rp_selection_destroy(scan->ours);
    rp_scene_destroy(scan->scene);
    rp_geometry_destroy(scan->cloud);
    free(scan->peer);
    free(scan->positions);
}

void scan_compare(const bench_scan *scan, bool (*is_tie)(const void *context, rp_vec3 point),
                  const void *context) {
    size_t count = 0;
    const uint32_t *ours = rp_selection_bits(scan->ours, 1, &count);
    for (size_t word = 0; word < SCAN_WORDS; word++) {
        uint32_t differing = (word < count ? ours[word] : 0) ^ scan->peer[word];
        for (uint32_t i = 0; differing && i < 32; i++) {
            if (differing >> i & 1 &&
                !is_tie(context, vec3_from_floats(scan->positions + 3 * (32 * word + i)))) {
                bench_fail("the selections differ on point %zu", 32 * word + i);
            }
        }
    }
    double share = (double)rp_selection_count(scan->ours, 0) / SCAN_POINTS;
    if (fabs(share - 0.25) > 0.02) {
        bench_fail("the selection holds %g of the points, not a quarter", share);
    }
}
