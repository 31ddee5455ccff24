/* The point of a segment or a triangle nearest to the origin, or to another. */
#ifndef RP_GEOMETRY_CLOSEST_H
#define RP_GEOMETRY_CLOSEST_H

#include "common/vec3.h"

/* From 0 at a to 1 at b. */
static inline double rpi_closest_on_segment(rp_vec3 a, rp_vec3 b) {
    rp_vec3 along = vec3_sub(b, a);
    return clamp_double(-vec3_dot(a, along) / vec3_dot(along, along), 0, 1);
}

/* Corners may coincide, so this serves segments and points too. */
rp_vec3 rpi_closest_on_triangle(const rp_vec3 corners[3], rp_vec3 *weights);

/* The distance between two of them, and the weights of a point on each that are that far apart. */
double rpi_closest_between(const rp_vec3 a[3], const rp_vec3 b[3], rp_vec3 *on_a, rp_vec3 *on_b);

/* Exact at a corner. */
static inline rp_vec3 rpi_blend(const rp_vec3 corners[3], rp_vec3 weights) {
    int most = weights.y > weights.x ? 1 : 0;
    most = weights.z > vec3_at(weights, most) ? 2 : most;
    rp_vec3 point = corners[most];
    for (int i = 0; i < 3; i++) {
        point = vec3_along(point, vec3_sub(corners[i], corners[most]), vec3_at(weights, i));
    }
    return point;
}

#endif
