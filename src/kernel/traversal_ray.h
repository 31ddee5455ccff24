/* Takes a ray from world space, in doubles, to a BVH's space, in floats, with bounds on all that
 * this loses. In the derivations here and in the kernels, u is 2^-24, the rounding of a float. */
#ifndef RP_KERNEL_TRAVERSAL_RAY_H
#define RP_KERNEL_TRAVERSAL_RAY_H

#include "base/plane.h"
#include "bvh/node.h"

/* A ray in a BVH's space, still in doubles. Its t is that of the world ray. */
typedef struct rpi_local_ray {
    rp_vec3 origin, direction;
    double origin_error, direction_error; /* on any axis */
    bool is_exact;                        /* both are 0 */
} rpi_local_ray;

/* A ray in floats. Its own parameter s is (t - t_start) * speed, and starts at 0 near the BVH. */
typedef struct rpi_traversal_ray {
    /* A box's bound b on one axis is entered at s = b * entry_scale - entry_offset, and left
     * likewise, with each erring on the safe side. */
    float entry_scale[4], entry_offset[4], exit_scale[4], exit_offset[4];
    uint16_t rows[6]; /* where in a node it enters each axis, and then where it leaves each */

    uint32_t main_axis;
    float origin[4], origin_error, slab_error;
    float direction[4], reciprocal[4];

    float limit; /* the greatest s that is wanted; below 0 there is none */
    double t_start, speed;
} rpi_traversal_ray;

typedef enum rpi_ray_setup {
    RPI_RAY_MISSES, /* nothing within the bounds can be hit */
    RPI_RAY_READY,
    RPI_RAY_UNFIT /* floats cannot be trusted here: test everything */
} rpi_ray_setup;

/* A direction's components are raised to this, so that reciprocals stay finite and no NaN arises.
 */
#define RPI_LEAST_SLOPE 0x1p-56F

/* Keeps pads and limits clear of denormal numbers, which are slow and may be flushed to zero. */
#define RPI_LEAST_PAD 0x1p-100F

/* Eight roundings of a double, which is more than any one term below passes through. */
#define RPI_DOUBLE_ROUNDINGS 0x1p-50

/* Rounding a start to floats, adding its pad, and the two products of a slab test that scale with
 * it make 4u of the start. This is 5u. */
#define RPI_START_ROUNDING 0x1.4p-22F

/* The direction, its reciprocal, this factor and three steps of a slab test make 6u of s. Entries
 * are shrunk and exits stretched by 16u (Ize, "Robust BVH Ray Traversal", 2013). */
#define RPI_SLAB_STRETCH 0x1p-20F

/* The translation comes off first, in double, since it is what is large. Its rounding is a share of
 * the result, which rpi_find_start allows for. */
RPI_INLINE rpi_local_ray rpi_ray_moved(const rp_ray *ray, rp_vec3 offset) {
    return (rpi_local_ray){vec3_sub(ray->origin, offset), ray->direction, 0, 0, true};
}

/* A cofactor is off by 2^-51 of the product of its two columns' sizes, so with the scaling and the
 * three-term sums a result is off by under 2^-47 skew |v| / L. The determinant's error, under
 * 2^-48 skew, scales a whole point, which within the bounds is no farther out than `reach`. */
RPI_INLINE rpi_local_ray rpi_ray_transformed(const rp_ray *ray, const rpi_affine *placement,
                                             const rpi_inverse *inverse, double reach) {
    const double rounding = 0x1p-47;
    rp_vec3 origin = vec3_sub(ray->origin, placement->origin);
    double share = rounding * inverse->skew, per_length = share / inverse->least_column;
    return (rpi_local_ray){rpi_rows_times(inverse->rows, origin),
                           rpi_rows_times(inverse->rows, ray->direction),
                           per_length * vec3_largest(origin) + share * reach,
                           per_length * vec3_largest(ray->direction), false};
}

/* Where a ray starts in floats: they lose less from near the bounds than from where it began. */
typedef struct rpi_ray_start {
    double t, speed, pace; /* the last two are powers of two, each 1 over the other */
    double reach;          /* within the bounds, |t| * speed is no more */
    double drift;          /* and the true ray is this near on any axis */
} rpi_ray_start;

rpi_ray_setup rpi_find_start(rpi_ray_start *start, const rpi_local_ray *local, double t_min,
                             const rpi_aabb *bounds);

RPI_INLINE float4 rpi_reciprocal_of(float4 direction) {
    float4 steep = float4_max(float4_abs(direction), float4_splat(RPI_LEAST_SLOPE));
    return float4_div(float4_splat(1), float4_with_sign(steep, direction));
}

/* For the rays whose starts and directions lie within two boxes; the directions share their signs.
 * The leading rays enter first and the trailing ones leave last. */
RPI_INLINE void rpi_set_slabs(rpi_traversal_ray *ray, float4 leading, float4 trailing,
                              float4 quickest_reciprocal, float4 slowest_reciprocal, float4 pads) {
    float4 ahead = float4_with_sign(pads, quickest_reciprocal);
    float4 entry_scale = float4_mul(quickest_reciprocal, float4_splat(1 - RPI_SLAB_STRETCH));
    float4 exit_scale = float4_mul(slowest_reciprocal, float4_splat(1 + RPI_SLAB_STRETCH));
    float4_store(ray->entry_scale, entry_scale);
    float4_store(ray->exit_scale, exit_scale);
    float4_store(ray->entry_offset, float4_mul(float4_add(leading, ahead), entry_scale));
    float4_store(ray->exit_offset, float4_mul(float4_sub(trailing, ahead), exit_scale));
    ray->origin_error = float4_first(float4_greatest(pads));
}

/* A ray that runs downward enters by the high bound. */
#define RPI_ROW(axis, high) (offsetof(rpi_node, rows[axis]) - ((high) ? 0 : 2))
#define RPI_ROWS(x, y, z)                                                                          \
    {                                                                                              \
        RPI_ROW(0, x), RPI_ROW(1, y), RPI_ROW(2, z), RPI_ROW(0, !(x)), RPI_ROW(1, !(y)),           \
            RPI_ROW(2, !(z))                                                                       \
    }

RPI_INLINE void rpi_set_signs(rpi_traversal_ray *ray, float4 direction) {
    float4 sizes = float4_abs(direction);
    static const uint16_t rows[8][6] = {RPI_ROWS(0, 0, 0), RPI_ROWS(1, 0, 0), RPI_ROWS(0, 1, 0),
                                        RPI_ROWS(1, 1, 0), RPI_ROWS(0, 0, 1), RPI_ROWS(1, 0, 1),
                                        RPI_ROWS(0, 1, 1), RPI_ROWS(1, 1, 1)};
    memcpy(ray->rows, rows[float4_sign_bits(direction) & 7], sizeof ray->rows);
    ray->main_axis = rpi_lowest_bit(float4_at_most(float4_greatest(sizes), sizes) | 4);
}

/* No point of the bounds is farther than `reach` from the start, on any axis. */
RPI_INLINE void rpi_set_ray(rpi_traversal_ray *ray, float4 origin, float4 direction, float4 drift,
                            float reach) {
    float4 reciprocal = rpi_reciprocal_of(direction);
    float4 pads = float4_mul_add(float4_abs(origin), float4_splat(RPI_START_ROUNDING), drift);
    rpi_set_slabs(ray, origin, origin, reciprocal, reciprocal, pads);
    rpi_set_signs(ray, direction);
    ray->slab_error = ray->origin_error + RPI_SLAB_STRETCH * reach;
    float4_store(ray->origin, origin);
    float4_store(ray->direction, direction);
    float4_store(ray->reciprocal, reciprocal);
}

/* A start that is this far out, beside a drift and bounds that are not, leads away from them. */
RPI_INLINE bool rpi_start_is_near(float4 origin) {
    return float4_at_most(float4_abs(origin), float4_splat(8 * RPI_LARGEST_COORDINATE)) == 15;
}

/* For any ray. It leaves the limit to rpi_limit_at. */
rpi_ray_setup rpi_set_up_far_ray(rpi_traversal_ray *ray, const rpi_local_ray *local, double t_min,
                                 const rpi_aabb *bounds);

/* The same, for a t before which nothing in the bounds can be hit. It is quick in the usual case,
 * in which the ray is near them by then and its direction has a moderate length. */
RPI_INLINE rpi_ray_setup rpi_set_up_ray(rpi_traversal_ray *ray, const rpi_local_ray *local,
                                        double t, const rpi_aabb *bounds) {
    /* With such speeds no product of a slab test overflows, and RPI_LEAST_SLOPE is negligible. */
    const float most_sizes_away = 4, least_speed = 0x1p-12F, greatest_speed = 0x1p12F;
    /* These two keep every coordinate within RPI_LARGEST_COORDINATE. */
    const float greatest_size = 0x1p36F, most_offset = 0x1p20F;
    /* The drift, in sizes. Within the bounds the ray has gone under 8 of them. */
    const float drift = 0x1p-30F;
    float4 origin = rpi_narrowed(vec3_along(local->origin, local->direction, t));
    float4 direction = rpi_narrowed(local->direction);
    float speed = float4_first(float4_greatest(float4_abs(direction)));
    rpi_aabb4 box = rpi_aabb4_load(bounds);
    float4 size =
        float4_min(float4_greatest(float4_sub(box.high, box.low)), float4_splat(greatest_size));
    float4 away = float4_max(float4_mul(float4_abs(origin), float4_splat(1 / most_offset)),
                             float4_max(float4_sub(origin, box.low), float4_sub(box.high, origin)));
    /* The rest of the drift is for RPI_LEAST_SLOPE, and the doubles' rounding of the start. */
    double error = fabs(t) * (RPI_DOUBLE_ROUNDINGS * speed);
    if (!local->is_exact) {
        error += local->origin_error +
                 local->direction_error * (fabs(t) + 8 * float4_first(size) / speed);
    }
    bool usual = (float4_at_most(away, float4_mul(size, float4_splat(most_sizes_away))) & 7) == 7 &&
                 speed >= least_speed && speed <= greatest_speed &&
                 (float)error < float4_first(size) * (drift / 2);
    if (RPI_UNLIKELY(!usual)) {
        rpi_local_ray spilled = *local; /* so that the usual case keeps its own in registers */
        return rpi_set_up_far_ray(ray, &spilled, t, bounds);
    }
    rpi_set_ray(ray, origin, direction,
                float4_mul_add(size, float4_splat(drift), float4_splat(RPI_LEAST_PAD)),
                most_sizes_away * float4_first(size));
    ray->t_start = t;
    ray->speed = 1;
    return RPI_RAY_READY;
}

/* The s of a t, rounded up past the slot's number that a key carries in its lowest bits: 32u. */
RPI_INLINE float rpi_limit_at(const rpi_traversal_ray *ray, double t) {
    const double stretch = 1 + 0x1p-18, greatest = 0x1p110;
    double s = (t - ray->t_start) * ray->speed;
    return s < 0 ? -1 : (float)(min_double(s, greatest) * stretch + RPI_LEAST_PAD);
}

/* The other way: no point of the child that has this key comes before this t. */
RPI_INLINE double rpi_t_before(const rpi_traversal_ray *ray, float key) {
    const double shrink = 1 - 0x1p-18;
    double t = ray->t_start + (key * shrink - RPI_LEAST_PAD) / ray->speed;
    return t - fabs(t) * RPI_DOUBLE_ROUNDINGS;
}

#endif
