#include "exact/crossing.h"

#include "exact/predicates.h"

#include "exact/estimate.h"

/* ---- Doubles in which nothing rounded ---- */

/* Knuth's two-sum gives what a sum lost. */
RPI_INLINE double checked_sum(double a, double b, bool *exact) {
    double sum = a + b, b_kept = sum - a;
    *exact &= (a - (sum - b_kept)) + (b - b_kept) == 0;
    return sum;
}

/* Of the 52 bits of the fraction. */
RPI_INLINE uint32_t trailing_zeros(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint32_t)bits ? rpi_lowest_bit((uint32_t)bits)
                          : 32 + rpi_lowest_bit((uint32_t)(bits >> 32) | 1U << 20);
}

/* A product is exact if its factors' significant bits fit in one double, and it is not tiny. */
RPI_INLINE double checked_product(double a, double b, bool *exact) {
    uint32_t first = trailing_zeros(a), second = trailing_zeros(b);
    *exact &= a == 0 || b == 0 ||
              ((first + second > 52 || first == 52 || second == 52) && fabs(a * b) >= DBL_MIN);
    return a * b;
}

/* d . ((from - origin) x (to - from)) for a triangle that is only moved: the edge function of one
 * side. Terms with a factor of zero are left out, so a ray along an axis needs little to be exact.
 */
static bool unrounded_edge(const rp_ray *ray, const rpi_triangle *triangle, int side,
                           double *value) {
    double lever[3], along[3];
    bool lever_exact[3], along_exact[3], exact = true;
    for (int i = 0; i < 3; i++) {
        double from = vec3_at(triangle->corners[side], i);
        lever_exact[i] = along_exact[i] = true;
        lever[i] = checked_sum(vec3_at(triangle->placement->origin, i), from, &lever_exact[i]);
        lever[i] = checked_sum(lever[i], -vec3_at(ray->origin, i), &lever_exact[i]);
        along[i] =
            checked_sum(vec3_at(triangle->corners[(side + 1) % 3], i), -from, &along_exact[i]);
    }
    *value = 0;
    for (int i = 0; i < 3; i++) {
        double direction = vec3_at(ray->direction, i), minor = 0;
        for (int term = 0; term < 2 && direction != 0; term++) {
            int j = (i + 1 + term) % 3, k = (i + 2 - term) % 3;
            if ((lever[j] != 0 || !lever_exact[j]) && along[k] != 0) {
                double product = checked_product(lever[j], along[k], &exact);
                minor = checked_sum(minor, term ? -product : product, &exact);
                exact &= lever_exact[j] && along_exact[k];
            }
        }
        *value = checked_sum(*value, checked_product(minor, direction, &exact), &exact);
    }
    return exact;
}

static double size_of(rp_vec3 v) {
    return vec3_largest(v) + RPI_LEAST_SIZE;
}

static rpi_sizes sizes_of(const rp_ray *ray, const rpi_triangle *triangle) {
    const rp_vec3 *corners = triangle->corners;
    rp_vec3 reach[3] = {corners[0], vec3_sub(corners[1], corners[0]),
                        vec3_sub(corners[2], corners[0])};
    for (int i = 0; i < 3 && !triangle->only_moves; i++) {
        reach[i] = rpi_affine_reach(triangle->placement, reach[i]);
    }
    double shift = vec3_largest(vec3_sub(triangle->placement->origin, ray->origin));
    return (rpi_sizes){
        size_of(reach[0]) + shift, {size_of(reach[1]), size_of(reach[2])}, size_of(ray->direction)};
}

typedef enum verdict { MISSED, CROSSED, UNSURE } verdict;

static verdict cross_in_doubles(const rp_ray *ray, const rpi_triangle *triangle,
                                rpi_crossing *crossing) {
    rpi_estimate e;
    if (!rpi_estimate_crossing(ray, triangle->corners, triangle->placement, triangle->only_moves,
                               sizes_of(ray, triangle), &e) ||
        !(e.edge_error <= RPI_WORST_ACCURACY * fabs(e.below))) {
        return UNSURE;
    }
    for (int i = 0; i < 3; i++) {
        if (fabs(e.edges[i]) <= e.edge_error &&
            !(triangle->only_moves && unrounded_edge(ray, triangle, (i + 1) % 3, &e.edges[i]))) {
            return UNSURE;
        }
        if (e.edges[i] != 0 && (e.edges[i] < 0) != (e.below < 0)) {
            return MISSED;
        }
    }
    rpi_crossing_from(crossing, &e);
    for (int i = 0; i < 3; i++) {
        crossing->zero_weights |= (uint8_t)((e.edges[i] == 0) << i);
        crossing->weights[i] += 0.0; /* turns -0 into 0 */
    }
    return CROSSED;
}

/* ---- Crossings ---- */

static int order_against_limit(const rp_ray *ray, rpi_ray_point point, double limit) {
    if (isinf(limit)) {
        return limit > 0 ? -1 : 1;
    }
    return rpi_crossing_order(ray, point, (rpi_ray_point){&(rpi_crossing){.t = limit}, NULL});
}

bool rpi_is_within_limits(const rp_ray *ray, rpi_ray_point point) {
    return order_against_limit(ray, point, ray->t_min) >= 0 &&
           order_against_limit(ray, point, ray->t_max) <= 0;
}

/* Meshes are full of collapsed triangles, which need no arithmetic. */
static bool is_collapsed(const rp_vec3 corners[3]) {
    return vec3_equal(corners[0], corners[1]) || vec3_equal(corners[1], corners[2]) ||
           vec3_equal(corners[2], corners[0]);
}

bool rpi_cross(const rp_ray *ray, const rpi_triangle *triangle, rpi_crossing *crossing) {
    const rp_vec3 *corners = triangle->corners;
    verdict found = cross_in_doubles(ray, triangle, crossing);
    if (found == UNSURE && vec3_finite(corners[0]) && vec3_finite(corners[1]) &&
        vec3_finite(corners[2]) && !is_collapsed(corners)) {
        found = rpi_exact_cross(ray, triangle, crossing) ? CROSSED : MISSED;
    }
    if (found != CROSSED || !rpi_is_within_limits(ray, (rpi_ray_point){crossing, triangle})) {
        return false;
    }
    crossing->t = clamp_double(crossing->t, ray->t_min, ray->t_max) + 0.0;
    return true;
}

static bool has_corner(const rpi_triangle *triangle, rp_vec3 corner) {
    return vec3_equal(triangle->corners[0], corner) || vec3_equal(triangle->corners[1], corner) ||
           vec3_equal(triangle->corners[2], corner);
}

/* Whether both lie in one plane that is square to an axis of their own space. */
static bool level_together(const rpi_triangle *a, const rpi_triangle *b, int axis) {
    double level = vec3_at(a->corners[0], axis);
    for (int i = 0; i < 3; i++) {
        if (vec3_at(a->corners[i], axis) != level || vec3_at(b->corners[i], axis) != level) {
            return false;
        }
    }
    return true;
}

static bool placed_alike(const rpi_affine *a, const rpi_affine *b) {
    return a == b || (vec3_equal(a->origin, b->origin) && vec3_equal(a->x, b->x) &&
                      vec3_equal(a->y, b->y) && vec3_equal(a->z, b->z));
}

/* The common ties under one placement: both triangles are level on one axis, or `a` is crossed on
 * a corner, side or whole that `b` shares. */
static bool plainly_tied(rpi_ray_point a, rpi_ray_point b) {
    if (!a.triangle || !b.triangle || !placed_alike(a.triangle->placement, b.triangle->placement)) {
        return false;
    }
    bool shared = true;
    for (int i = 0; i < 3; i++) {
        if (level_together(a.triangle, b.triangle, i)) {
            return true;
        }
        shared &=
            (a.crossing->zero_weights >> i & 1) || has_corner(b.triangle, a.triangle->corners[i]);
    }
    return shared;
}

int rpi_crossing_order(const rp_ray *ray, rpi_ray_point a, rpi_ray_point b) {
    double gap = a.crossing->t - b.crossing->t, error = a.crossing->t_error + b.crossing->t_error;
    if (fabs(gap) > error || error == 0) {
        return (gap > 0) - (gap < 0);
    }
    return plainly_tied(a, b) ? 0 : rpi_exact_order(ray, a, b);
}

int rpi_crossing_side(const rp_ray *ray, rpi_ray_point point, rp_plane plane) {
    const double rounding = 0x1p-49; /* each term passes through six roundings of 2^-53 */
    double t = point.crossing->t, value = rpi_plane_at(plane, rpi_ray_at(ray, t));
    double slope = rpi_plane_spread(plane, vec3_abs(ray->direction));
    double size = rpi_plane_magnitude(plane, ray->origin) + slope * fabs(t);
    double underflow = DBL_MIN * (1 + vec3_largest(plane.normal)) * (1 + fabs(t));
    if (fabs(value) > rounding * size + 2 * slope * point.crossing->t_error + underflow) {
        return value > 0 ? 1 : -1;
    }
    return rpi_exact_side(ray, point, plane);
}

/* ---- Transforms ---- */

int rpi_handedness(const rpi_affine *transform) {
    double determinant = vec3_dot(transform->x, vec3_cross(transform->y, transform->z));
    double size = size_of(transform->x) * (size_of(transform->y) * size_of(transform->z));
    if (fabs(determinant) > RPI_TRIPLE_ERROR * size && isfinite(determinant)) {
        return determinant < 0 ? -1 : 1;
    }
    return rpi_exact_determinant_sign(transform);
}

bool rpi_has_area(const rpi_triangle *triangle) {
    const rpi_affine *placement = triangle->placement;
    rp_vec3 e1 = vec3_sub(triangle->corners[1], triangle->corners[0]);
    rp_vec3 e2 = vec3_sub(triangle->corners[2], triangle->corners[0]);
    double area = vec3_largest(
        vec3_cross(rpi_affine_direction(placement, e1), rpi_affine_direction(placement, e2)));
    double size =
        size_of(rpi_affine_reach(placement, e1)) * size_of(rpi_affine_reach(placement, e2));
    return (area > RPI_TRIPLE_ERROR * size && isfinite(area)) ||
           (!is_collapsed(triangle->corners) && rpi_exact_has_area(triangle));
}

int rpi_rank_of(const rpi_affine *transform) {
    if (rpi_handedness(transform) != 0) {
        return 3;
    }
    for (int i = 0; i < 3; i++) {
        if (rpi_has_area(&(rpi_triangle){
                {{0, 0, 0}, vec3_axis(i), vec3_axis((i + 1) % 3)}, transform, false})) {
            return 2;
        }
    }
    return vec3_largest(rpi_affine_reach(transform, vec3(1, 1, 1))) > 0;
}
