/* By separating axes, as in Eberly's "Dynamic Collision Detection using Oriented Bounding Boxes",
 * 1999. */
#include "query/sweep/passage.h"

static rp_vec3 side_of_triangle(const rp_vec3 corners[3], int side) {
    return vec3_sub(corners[(side + 1) % 3], corners[side]);
}

static rpi_parting parting_along(rp_vec3 normal, const rp_vec3 moving[3], const rp_vec3 still[3]) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 6; i++) {
        double at = vec3_dot(normal, i < 3 ? moving[i] : still[i - 3]);
        low[i / 3] = min_double(at, low[i / 3]);
        high[i / 3] = max_double(at, high[i / 3]);
    }
    return (rpi_parting){normal, 0, low[1] - high[0], high[1] - low[0]};
}

rpi_overlap rpi_overlap_along(const rp_vec3 axes[3], const rp_vec3 moving[3],
                              const rp_vec3 still[3], double depth, double nudge) {
    /* They are square to each other, at an angle that no model is likely to have. */
    static const rp_vec3 nudges[RPI_NUDGES] = {
        {0.8776, 0.4794, 0}, {-0.4794, 0.8776, 0}, {-0.8776, -0.4794, 0}, {0.4794, -0.8776, 0}};
    rp_vec3 seen[2][3];
    for (int i = 0; i < 6; i++) {
        rp_vec3 corner = vec3_sub(i < 3 ? moving[i] : still[i - 3], moving[0]);
        seen[i / 3][i % 3] = vec3(vec3_dot(axes[1], corner), vec3_dot(axes[2], corner), 0);
    }
    rpi_overlap overlap = {RPI_ALL_NUDGES, true};
    /* The two axes come first, for what is seen as a point or along one line. */
    for (int i = -2; i < 6 && overlap.nudges; i++) {
        rp_vec3 side = i < 0 ? vec3_axis(i + 2) : side_of_triangle(seen[i / 3], i % 3);
        rp_vec3 normal = vec3_normalize(vec3(-side.y, side.x, 0));
        if (vec3_largest(normal) == 0) {
            continue;
        }
        rpi_parting parting = parting_along(normal, seen[0], seen[1]);
        overlap.deep &= parting.ahead < -depth && parting.past > depth;
        for (int k = 0; k < RPI_NUDGES && !overlap.deep; k++) {
            double shift = nudge * vec3_dot(normal, nudges[k]);
            overlap.nudges &= ~((uint32_t) !(parting.ahead <= shift && shift <= parting.past) << k);
        }
    }
    overlap.deep &= overlap.nudges != 0;
    return overlap;
}

uint32_t rpi_partings_of(const rp_vec3 moving[3], const rp_vec3 still[3], rp_vec3 direction,
                         rpi_parting partings[RPI_MOST_PARTING_PLANES]) {
    rp_vec3 own[3], theirs[3];
    for (int i = 0; i < 3; i++) {
        own[i] = vec3_normalize(side_of_triangle(moving, i));
        theirs[i] = vec3_normalize(side_of_triangle(still, i));
    }
    uint32_t count = 0;
    for (int i = -2; i < 9; i++) {
        const rp_vec3 *face = i == -2 ? theirs : own;
        rp_vec3 normal = vec3_normalize(i < 0 ? vec3_cross(face[0], face[1])
                                              : vec3_cross(own[i / 3], theirs[i % 3]));
        double speed = vec3_dot(normal, direction);
        if (vec3_largest(normal) > 0) {
            partings[count] = parting_along(vec3_scale(normal, speed < 0 ? -1 : 1), moving, still);
            partings[count++].speed = fabs(speed);
        }
    }
    return count;
}
