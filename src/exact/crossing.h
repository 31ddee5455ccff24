/* Where a ray crosses a triangle, decided exactly from the world ray and the forward transform. A
 * filtered predicate (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust
 * Geometric Predicates", 1997), in three stages: doubles with an error bound; doubles in which
 * nothing rounded; and big numbers.
 *
 * The formula is that of Moller and Trumbore ("Fast, Minimum Storage Ray/Triangle Intersection",
 * 1997). With s = a - origin, the sides e1 and e2, n = e1 x e2, q = s x d and D = d . n, the ray
 * meets the plane at t = s . n / D, with the weights e2 . q / D for b and -e1 . q / D for c. */
#ifndef RP_EXACT_CROSSING_H
#define RP_EXACT_CROSSING_H

#include "base/plane.h"

/* The corners are float values, or the placement is the identity, so that numbers fit an arena. */
typedef struct rpi_triangle {
    rp_vec3 corners[3];
    const rpi_affine *placement;
    bool only_moves; /* the placement is known to be a mere translation */
} rpi_triangle;

typedef struct rpi_crossing {
    double t, t_error;
    union {
        double weights[3];
        const rp_plane *plane; /* with `on_plane` */
    };
    rp_vec3 normal;       /* (b - a) x (c - a) in world space, at any length */
    bool against;         /* the ray runs against the normal */
    uint8_t zero_weights; /* a bit for each that is exactly 0: the hit is on an edge or corner */
    bool on_plane;        /* it is of a plane (planes.h); read only where there is no triangle */
} rpi_crossing;

/* The exact point of a crossing. With no triangle or plane, as on a shape, its t is taken as exact.
 */
typedef struct rpi_ray_point {
    const rpi_crossing *crossing;
    const rpi_triangle *triangle;
} rpi_ray_point;

/* A triple product has six terms, each through at most 18 roundings of 2^-53. This is its error, as
 * a share of the product of its three vectors' largest components. */
#define RPI_TRIPLE_ERROR 0x1p-45

/* Sizes are raised by the first, which stands for underflow. The second rules out overflow. */
#define RPI_LEAST_SIZE 0x1p-300
#define RPI_GREATEST_SIZE 0x1p300

/* Weights and distances that are less sure than this are worked out exactly, even for a sure hit.
 */
#define RPI_WORST_ACCURACY 0x1p-22

/* Bounds on the largest terms in s, in e1 and e2, and in d. Any that are too large do no harm. */
typedef struct rpi_sizes {
    double corner, sides[2], direction;
} rpi_sizes;

/* All the stages; the kernels have the first inline. False for a miss, or for a hit outside the
 * ray's limits. */
bool rpi_cross(const rp_ray *ray, const rpi_triangle *triangle, rpi_crossing *crossing);

bool rpi_is_within_limits(const rp_ray *ray, rpi_ray_point point);

/* The sign of a's t minus b's. */
int rpi_crossing_order(const rp_ray *ray, rpi_ray_point a, rpi_ray_point b);

/* The sign of the plane's equation at the point. */
int rpi_crossing_side(const rp_ray *ray, rpi_ray_point point, rp_plane plane);

/* The sign of the determinant: below 0 it mirrors, and at 0 it flattens. */
int rpi_handedness(const rpi_affine *transform);

/* Whether a finite triangle has any area in the world. */
bool rpi_has_area(const rpi_triangle *triangle);

/* How many dimensions of space the transform keeps, from 0 to 3. */
int rpi_rank_of(const rpi_affine *transform);

#endif
