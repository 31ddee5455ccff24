#include "geometry/custom.h"

rp_status rpi_custom_check(const rp_custom_desc *custom) {
    if (!custom->intersect) {
        return RP_ERROR_NULL;
    }
    if (custom->reserved || custom->reserved_pointer) {
        return RP_ERROR_OPTION;
    }
    rp_vec3 size = vec3_sub(custom->bounds.max, custom->bounds.min);
    bool usable = vec3_finite(size) && vec3_equal(size, vec3_abs(size)) && vec3_largest(size) > 0;
    return usable ? RP_OK : RP_ERROR_SHAPE;
}

bool rpi_custom_cross(const rp_custom_desc *custom, rp_ray ray, rpi_shape_hit *hit) {
    const double float_rounding = 0x1p-20; /* the callback may well work in floats */
    rp_vec3 margin = vec3_scale(vec3_sub(custom->bounds.max, custom->bounds.min), float_rounding);
    rp_box around = {vec3_sub(custom->bounds.min, margin), vec3_add(custom->bounds.max, margin)};
    rpi_shape_hit sides[2];
    *hit = (rpi_shape_hit){.t = NAN};
    ray.t_max = ray.t_max == 0 ? DBL_MIN : ray.t_max; /* two zeros would mean no limits */
    if (!rpi_box_cross(around, ray.origin, ray.direction, sides) ||
        !custom->intersect(custom->user, &ray, &hit->t, &hit->normal, &hit->face)) {
        return false;
    }
    hit->front = vec3_dot(hit->normal, ray.direction) <= 0;
    return hit->t >= ray.t_min && hit->t < INFINITY && vec3_finite(hit->normal);
}
