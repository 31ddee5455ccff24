/* The first stage of a crossing. */
#ifndef RP_EXACT_ESTIMATE_H
#define RP_EXACT_ESTIMATE_H

#include "exact/crossing.h"

/* What the first stage worked out. The edge functions are the weights times `below`. */
typedef struct rpi_estimate {
    double edges[3], edge_error;
    double above, above_error, below, below_error;
    rp_vec3 normal;
} rpi_estimate;

/* Returns false where the sizes are too large for the error bounds to hold. */
RPI_INLINE bool rpi_estimate_crossing(const rp_ray *ray, const rp_vec3 corners[3],
                                      const rpi_affine *placement, bool only_moves, rpi_sizes sizes,
                                      rpi_estimate *e) {
    rp_vec3 s = corners[0], e1 = vec3_sub(corners[1], s), e2 = vec3_sub(corners[2], s),
            d = ray->direction;
    if (!only_moves) {
        s = rpi_affine_direction(placement, s);
        e1 = rpi_affine_direction(placement, e1);
        e2 = rpi_affine_direction(placement, e2);
    }
    s = vec3_add(s, vec3_sub(placement->origin, ray->origin));
    rp_vec3 q = vec3_cross(s, d), n = e->normal = vec3_cross(e1, e2);
    e->above = vec3_dot(s, n);
    e->below = vec3_dot(d, n);
    e->edges[1] = vec3_dot(e2, q);
    e->edges[2] = -vec3_dot(e1, q);
    e->edges[0] = e->below - e->edges[1] - e->edges[2];

    double area = RPI_TRIPLE_ERROR * sizes.sides[0] * sizes.sides[1],
           sides = sizes.sides[0] + sizes.sides[1];
    e->above_error = area * sizes.corner;
    e->below_error = area * sizes.direction;
    e->edge_error = e->below_error + RPI_TRIPLE_ERROR * sizes.direction * sizes.corner * sides;
    return sizes.corner + sides + sizes.direction < RPI_GREATEST_SIZE;
}

/* From bounds on the placed first corner, less the placement's origin, and on the placed sides. */
RPI_INLINE rpi_sizes rpi_sizes_within(const rp_ray *ray, const rpi_affine *placement, double corner,
                                      double side) {
    return (rpi_sizes){corner + vec3_magnitude(vec3_sub(placement->origin, ray->origin)) +
                           RPI_LEAST_SIZE,
                       {side + RPI_LEAST_SIZE, side + RPI_LEAST_SIZE},
                       vec3_magnitude(ray->direction) + RPI_LEAST_SIZE};
}

/* Positive if the edge functions have one sign. A NaN corner makes the first NaN, and so this. */
RPI_INLINE double rpi_clearance_of(const rpi_estimate *e) {
    double least = min_double(min_double(e->edges[1], e->edges[2]), e->edges[0]);
    double most = max_double(max_double(e->edges[1], e->edges[2]), e->edges[0]);
    return max_double(least, -most);
}

RPI_INLINE void rpi_crossing_from(rpi_crossing *crossing, const rpi_estimate *e) {
    double reciprocal = 1 / e->below;
    crossing->t = e->above / e->below + 0.0; /* turns -0 into 0 */
    crossing->t_error =
        2 * fabs(reciprocal) * (e->above_error + fabs(crossing->t) * e->below_error);
    for (int i = 0; i < 3; i++) {
        crossing->weights[i] = e->edges[i] * reciprocal;
    }
    crossing->normal = e->normal;
    crossing->against = e->below < 0;
    crossing->zero_weights = 0;
}

#endif
