/* The scan of ten million points that selections are timed on. */
#ifndef BENCH_SCAN_H
#define BENCH_SCAN_H

#include "bench.h"

enum { SCAN_POINTS = 10000000, SCAN_WORDS = SCAN_POINTS / 32 };

/* Hills over x and y from -1 to 1, line by line as a scanner gives them. Each side of a duel marks
 * points in a set of its own. */
typedef struct bench_scan {
    float *positions;
    rp_geometry *cloud;
    rp_scene *scene;
    rp_selection *ours;
    uint32_t *peer;
} bench_scan;

bench_scan scan_create(const rp_host *host);
void scan_destroy(bench_scan *scan);

/* Fails unless the sets hold a quarter of the points, and differ only where `is_tie` says so. */
void scan_compare(const bench_scan *scan, bool (*is_tie)(const void *context, rp_vec3 point),
                  const void *context);

#endif
