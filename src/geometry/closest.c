#include "geometry/closest.h"

static rp_vec3 weights_along(int side, double share) {
    return vec3_along(vec3_scale(vec3_axis(side), 1 - share), vec3_axis((side + 1) % 3), share);
}

rp_vec3 rpi_closest_on_triangle(const rp_vec3 corners[3], rp_vec3 *weights) {
    /* Where the sine of the angle between two sides is 2^-40, their normal keeps only 13 bits. */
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
            *weights = weights_along(from, share);
        }
    }
    return closest;
}

/* ---- Between two ---- */

typedef struct closest_pair {
    const rp_vec3 *corners[2];
    int counts[2]; /* of the corners, less those that repeat at the end */
    double distance;
    rp_vec3 weights[2];
} closest_pair;

static void try_pair(closest_pair *best, int own, rp_vec3 weights, rp_vec3 theirs, rp_vec3 offset) {
    double distance = vec3_length(offset);
    if (distance < best->distance) {
        best->distance = distance;
        best->weights[own] = weights;
        best->weights[!own] = theirs;
    }
}

static void try_point(closest_pair *best, int own, rp_vec3 weights) {
    rp_vec3 point = rpi_blend(best->corners[own], weights), theirs;
    const rp_vec3 *other = best->corners[!own];
    rp_vec3 offset = rpi_closest_on_triangle((const rp_vec3[]){vec3_sub(other[0], point),
                                                               vec3_sub(other[1], point),
                                                               vec3_sub(other[2], point)},
                                             &theirs);
    try_pair(best, own, weights, theirs, offset);
}

/* The corners of one, and the points where its sides pierce the other's plane. */
static void try_points_of(closest_pair *best, int own) {
    const rp_vec3 *corners = best->corners[own], *other = best->corners[!own];
    rp_vec3 normal = vec3_cross(vec3_sub(other[1], other[0]), vec3_sub(other[2], other[0]));
    for (int i = 0; i < best->counts[own]; i++) {
        double from = vec3_dot(normal, vec3_sub(corners[i], other[0])),
               to = vec3_dot(normal, vec3_sub(corners[(i + 1) % 3], other[0]));
        try_point(best, own, vec3_axis(i));
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
            try_point(best, own, weights_along(i, from / (from - to)));
        }
    }
}

/* Where the lines of two sides come closest. Anywhere else, a corner is as near. */
static void try_sides(closest_pair *best, int i, int j) {
    const rp_vec3 *a = best->corners[0], *b = best->corners[1];
    rp_vec3 along = vec3_sub(a[(i + 1) % 3], a[i]), across = vec3_sub(b[(j + 1) % 3], b[j]);
    rp_vec3 normal = vec3_cross(along, across), start = vec3_sub(b[j], a[i]);
    double share = vec3_dot(vec3_cross(start, across), normal) / vec3_dot(normal, normal);
    if (share > 0 && share < 1) {
        start = vec3_along(start, along, -share);
        double theirs = rpi_closest_on_segment(start, vec3_add(start, across));
        try_pair(best, 0, weights_along(i, share), weights_along(j, theirs),
                 vec3_along(start, across, theirs));
    }
}

static int distinct_corners(const rp_vec3 corners[3]) {
    return !vec3_equal(corners[1], corners[2]) ? 3 : !vec3_equal(corners[0], corners[1]) ? 2 : 1;
}

double rpi_closest_between(const rp_vec3 a[3], const rp_vec3 b[3], rp_vec3 *on_a, rp_vec3 *on_b) {
    closest_pair best = {
        {a, b}, {distinct_corners(a), distinct_corners(b)}, INFINITY, {{1, 0, 0}, {1, 0, 0}}};
    for (int own = 0; own < 2; own++) {
        if (best.counts[!own] > 1 || (own && best.counts[own] == 1)) {
            try_points_of(&best, own);
        }
    }
    for (int i = 0; i < best.counts[0] * (best.counts[0] - 1) / 2; i++) {
        for (int j = 0; j < best.counts[1] * (best.counts[1] - 1) / 2; j++) {
            try_sides(&best, i, j);
        }
    }
    *on_a = best.weights[0];
    *on_b = best.weights[1];
    return best.distance;
}
