/* The first stage of a crossing. It is compiled once for each wide header. */

/* What the first stage worked out. The edge functions are the weights times `below`. */
typedef struct estimate {
    double edges[3], edge_error;
    double above, above_error, below, below_error;
    wide normal;
} estimate;

/* Returns false where the sizes are too large for the error bounds to hold. */
RPI_INLINE bool estimate_crossing(const rp_ray *ray, const wide corners[3],
                                  const rpi_affine *placement, bool only_moves, rpi_sizes sizes,
                                  estimate *e) {
    wide s = corners[0], e1 = wide_sub(corners[1], s), e2 = wide_sub(corners[2], s),
         d = wide_of(ray->direction);
    if (!only_moves) {
        s = wide_direction(placement, s);
        e1 = wide_direction(placement, e1);
        e2 = wide_direction(placement, e2);
    }
    s = wide_add(s, wide_of(vec3_sub(placement->origin, ray->origin)));
    wide q = wide_cross(s, d), n = e->normal = wide_cross(e1, e2);
    double dots[4];
    wide_four_dots((const wide[]){s, d, e2, e1}, (const wide[]){n, n, q, q}, dots);
    e->above = dots[0];
    e->below = dots[1];
    e->edges[1] = dots[2];
    e->edges[2] = -dots[3];
    e->edges[0] = e->below - e->edges[1] - e->edges[2];

    double area = RPI_TRIPLE_ERROR * sizes.sides[0] * sizes.sides[1],
           sides = sizes.sides[0] + sizes.sides[1];
    e->above_error = area * sizes.corner;
    e->below_error = area * sizes.direction;
    e->edge_error = e->below_error + RPI_TRIPLE_ERROR * sizes.direction * sizes.corner * sides;
    return sizes.corner + sides + sizes.direction < RPI_GREATEST_SIZE;
}

RPI_INLINE void crossing_from(rpi_crossing *crossing, const estimate *e) {
    double reciprocal = 1 / e->below;
    crossing->t = e->above / e->below + 0.0; /* turns -0 into 0 */
    crossing->t_error =
        2 * fabs(reciprocal) * (e->above_error + fabs(crossing->t) * e->below_error);
    for (int i = 0; i < 3; i++) {
        crossing->weights[i] = e->edges[i] * reciprocal;
    }
    crossing->normal = wide_vec3(e->normal);
    crossing->against = e->below < 0;
    crossing->zero_weights = 0;
}
