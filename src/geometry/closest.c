#include "geometry/closest.h"

rp_vec3 rpi_closest_on_triangle(const rp_vec3 corners[3], rp_vec3 *weights) {
    const double least_sine_squared = 0x1p-80;
    rp_vec3 e1 = vec3_sub(corners[1], corners[0]), e2 = vec3_sub(corners[2], corners[0]);
    rp_vec3 normal = vec3_cross(e1, e2), lever = vec3_cross(corners[0], normal);
    double area = vec3_dot(normal, normal);
    weights->y = vec3_dot(e2, lever) / area;
    weights->z = -vec3_dot(e1, lever) / area;
    weights->x = 1 - weights->y - weights->z;
    /* Rounding decides the normal of a needle, whose sides are as near as its inside. */
    bool has_area = area > least_sine_squared * vec3_dot(e1, e1) * vec3_dot(e2, e2);
    if (has_area && weights->x >= 0 && weights->y >= 0 && weights->z >= 0) {
        return rpi_blend(corners, *weights);
    }
    double least = INFINITY;
    rp_vec3 closest = corners[0];
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        double share = rpi_closest_on_segment(corners[from], corners[to]);
        rp_vec3 point =
            share == 1 ? corners[to]
                       : vec3_along(corners[from], vec3_sub(corners[to], corners[from]), share);
        double squared = vec3_dot(point, point);
        if (squared < least || from == 0) {
            least = squared;
            closest = point;
            *weights = vec3_along(vec3_scale(vec3_axis(from), 1 - share), vec3_axis(to), share);
        }
    }
    return closest;
}
