/* Rays, planes and boxes in double precision. */
#ifndef RP_BASE_PLANE_H
#define RP_BASE_PLANE_H

#include "base/affine.h"

/* Fills in the default ones. */
RPI_INLINE rp_ray rpi_ray_with_limits(rp_ray ray) {
    ray.t_max = ray.t_max <= 0 && ray.t_min >= 0 ? INFINITY : ray.t_max;
    return ray;
}

RPI_INLINE rp_status rpi_read_ray(const rp_ray *given, rp_ray *ray) {
    if (!given) {
        return RP_ERROR_NULL;
    }
    *ray = rpi_ray_with_limits(*given);
    double size = fabs(given->direction.x) + fabs(given->direction.y) + fabs(given->direction.z);
    double sum = given->origin.x + given->origin.y + given->origin.z + size;
    if (RPI_UNLIKELY(!(size > 0 && fabs(sum) <= DBL_MAX && given->t_min <= given->t_max))) {
        RPI_TRY(vec3_finite(given->origin) && vec3_finite(given->direction) ? RP_OK : RP_ERROR_RAY);
        RPI_TRY(size > 0 ? RP_OK : RP_ERROR_RAY_DIRECTION);
        RPI_TRY(given->t_min <= given->t_max ? RP_OK : RP_ERROR_RAY_LIMITS);
    }
    return RP_OK;
}

static inline bool rpi_ray_is_empty(const rp_ray *ray) {
    return ray->t_min == INFINITY || ray->t_max == -INFINITY;
}

static inline rp_vec3 rpi_ray_at(const rp_ray *ray, double t) {
    return vec3_along(ray->origin, ray->direction, t);
}

static inline rp_status rpi_check_plane(rp_plane plane) {
    bool usable =
        vec3_finite(plane.normal) && isfinite(plane.offset) && vec3_largest(plane.normal) > 0;
    return usable ? RP_OK : RP_ERROR_PLANE;
}

static inline double rpi_plane_at(rp_plane plane, rp_vec3 point) {
    return vec3_dot(plane.normal, point) + plane.offset;
}

/* a + b * factor */
static inline rp_plane rpi_plane_mix(rp_plane a, rp_plane b, double factor) {
    return (rp_plane){vec3_along(a.normal, b.normal, factor), a.offset + b.offset * factor};
}

static inline rp_plane rpi_plane_scale(rp_plane plane, double factor) {
    return (rp_plane){vec3_scale(plane.normal, factor), plane.offset * factor};
}

/* The same function, of a point before the transform. */
static inline rp_plane rpi_plane_within(rp_plane plane, const rpi_affine *transform) {
    return (rp_plane){rpi_affine_transposed(transform, plane.normal),
                      rpi_plane_at(plane, transform->origin)};
}

/* How much a plane's value varies to either side within a box of this half size. */
static inline double rpi_plane_spread(rp_plane plane, rp_vec3 half) {
    return vec3_dot(vec3_abs(plane.normal), half);
}

/* The sum of its terms' magnitudes for points within +-reach, which its rounding scales with. */
static inline double rpi_plane_magnitude(rp_plane plane, rp_vec3 reach) {
    return rpi_plane_spread(plane, vec3_abs(reach)) + fabs(plane.offset);
}

static inline rp_vec3 rpi_box_centre(rp_box box) {
    return vec3_scale(vec3_add(box.min, box.max), 0.5);
}

static inline rp_vec3 rpi_box_half(rp_box box) {
    return vec3_scale(vec3_sub(box.max, box.min), 0.5);
}

#endif
