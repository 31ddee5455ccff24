/* Checking rays and planes as callers give them. */
#ifndef RP_BASE_RAY_H
#define RP_BASE_RAY_H

#include "common/vec3.h"

/* Also fills in the default limits. */
static inline rp_status rpi_read_ray(const rp_ray *given, rp_ray *ray) {
    if (!given) {
        return RP_ERROR_NULL;
    }
    if (!vec3_finite(given->origin) || !vec3_finite(given->direction)) {
        return RP_ERROR_RAY;
    }
    if (vec3_largest(given->direction) == 0) {
        return RP_ERROR_RAY_DIRECTION;
    }
    if (!(given->t_min <= given->t_max)) {
        return RP_ERROR_RAY_LIMITS;
    }
    *ray = *given;
    if (ray->t_min == 0 && ray->t_max == 0) {
        ray->t_max = INFINITY;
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

#endif
