/* Bounding boxes of points. */
#ifndef RP_IO_MESH_BOX_H
#define RP_IO_MESH_BOX_H

#include "common/vec3.h"

static inline rp_box empty_box(void) {
    return (rp_box){vec3(INFINITY, INFINITY, INFINITY), vec3(-INFINITY, -INFINITY, -INFINITY)};
}

static inline bool box_is_empty(rp_box box) {
    return box.min.x > box.max.x;
}

static inline rp_box box_with_point(rp_box box, rp_vec3 point) {
    return (rp_box){vec3_min(point, box.min), vec3_max(point, box.max)};
}

static inline rp_box box_union(rp_box a, rp_box b) {
    return (rp_box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

#endif
