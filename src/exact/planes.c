#include "exact/planes.h"

#include "exact/predicates.h"

/* Of the sum of its terms' magnitudes: a height passes through at most eight roundings of 2^-53. */
#define HEIGHT_ROUNDING 0x1p-49

bool rpi_cross_plane(const rp_ray *ray, const rp_plane *plane, rpi_crossing *crossing) {
    double height = rpi_plane_at(*plane, ray->origin),
           rise = vec3_dot(plane->normal, ray->direction);
    double height_error = HEIGHT_ROUNDING * rpi_plane_magnitude(*plane, ray->origin) + DBL_MIN,
           rise_error =
               HEIGHT_ROUNDING * rpi_plane_spread(*plane, vec3_abs(ray->direction)) + DBL_MIN;
    *crossing = (rpi_crossing){.t = -height / rise, .against = rise > 0, .on_plane = true};
    crossing->plane = plane;
    crossing->t_error = 2 * (height_error + fabs(crossing->t) * rise_error) / fabs(rise) + DBL_MIN;
    bool sure = rise_error <= RPI_WORST_ACCURACY * fabs(rise) && isfinite(crossing->t_error);
    if (!(sure || rpi_exact_cross_plane(ray, crossing)) || !isfinite(crossing->t) ||
        !rpi_is_within_limits(ray, (rpi_ray_point){crossing, NULL})) {
        return false;
    }
    crossing->t = clamp_double(crossing->t, ray->t_min, ray->t_max) + 0.0;
    crossing->normal = vec3_scale(vec3_normalize(plane->normal), -1);
    return true;
}

double rpi_height_above(rp_plane plane, const rpi_affine *placement, rp_vec3 local) {
    double height = rpi_plane_at(plane, rpi_affine_point(placement, local));
    double size = rpi_plane_magnitude(plane, rpi_reach_of(placement, (rp_box){local, local}));
    return fabs(height) > HEIGHT_ROUNDING * size + DBL_MIN * (1 + vec3_largest(plane.normal))
               ? height
               : rpi_exact_height(plane, placement, local);
}
