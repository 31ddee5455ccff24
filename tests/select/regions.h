/* Random regions, and plane geometry on them by brute force. Ties have no chance to arise. */
#ifndef TESTS_SELECT_REGIONS_H
#define TESTS_SELECT_REGIONS_H

#include "support/picture.h"

enum { MOST_REGION_POINTS = 40 };

typedef struct test_region {
    rp_region_kind kind;
    double radius;
    uint32_t count;
    rp_vec2 points[MOST_REGION_POINTS];
} test_region;

/* It may reach out of the viewport, and a lasso may cross itself. */
test_region random_region(test_random *random, const rp_camera *camera);
rp_region region_of(const test_region *region);

/* These know nothing of the viewport. A polygon is convex, and may be a segment or a point. */
bool region_holds(const test_region *region, rp_vec2 point);
bool region_touches(const test_region *region, const rp_vec2 *corners, uint32_t count);
verdict region_encloses(const test_region *region, const rp_vec2 corners[3]);

#endif
