/* One ray against one shape, with no scene. */
#include "base/plane.h"
#include "common/sized.h"
#include "query/ray/search.h"
#include <raypick/intersect.h>

static rp_status begin_test(const rp_ray *given, rp_ray *ray, const rp_hit *hit) {
    RPI_TRY(rpi_read_ray(given, ray));
    return SIZED_CHECK(rp_hit, hit);
}

static rp_status write_first(const rp_ray *ray, const rpi_shape_hit *found, int count,
                             rp_hit *hit) {
    SIZED_WRITE(hit, &(rp_hit){0});
    for (int i = 0; i < count; i++) {
        if (found[i].t >= ray->t_min && found[i].t <= ray->t_max) {
            rpi_crossing crossing = {
                .t = found[i].t + 0.0, .normal = found[i].normal, .against = found[i].front};
            rpi_describe_crossing(hit, ray, &crossing, NULL, false);
            hit->primitive = hit->face = found[i].face;
            break;
        }
    }
    return RP_OK;
}

rp_status rp_ray_box(const rp_ray *ray, rp_box box, rp_hit *hit) {
    rp_ray checked;
    RPI_TRY(begin_test(ray, &checked, hit));
    if (!vec3_finite(box.min) || !vec3_finite(box.max)) {
        return RP_ERROR_SHAPE;
    }
    rpi_shape_hit found[2];
    bool empty = box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
    int count = empty ? 0 : rpi_box_cross(box, checked.origin, checked.direction, found);
    return write_first(&checked, found, count, hit);
}

rp_status rp_ray_sphere(const rp_ray *ray, rp_vec3 centre, double radius, rp_hit *hit) {
    rp_ray checked;
    RPI_TRY(begin_test(ray, &checked, hit));
    if (!vec3_finite(centre)) {
        return RP_ERROR_POINT;
    }
    if (!(radius >= 0) || isinf(radius)) {
        return RP_ERROR_RADIUS;
    }
    rpi_shape_hit found[2];
    int count = rpi_shape_cross(&(rpi_shape){.kind = RP_SHAPE_SPHERE, .radius = radius},
                                vec3_sub(checked.origin, centre), checked.direction, found);
    return write_first(&checked, found, count, hit);
}

rp_status rp_ray_plane(const rp_ray *ray, rp_plane plane, rp_hit *hit) {
    rp_ray checked;
    RPI_TRY(begin_test(ray, &checked, hit));
    RPI_TRY(rpi_check_plane(plane));
    double slope = vec3_dot(plane.normal, checked.direction);
    rpi_shape_hit found = {-rpi_plane_at(plane, checked.origin) / slope, plane.normal, 0,
                           slope < 0};
    return write_first(&checked, &found, isfinite(found.t) ? 1 : 0, hit);
}

rp_status rp_ray_triangle(const rp_ray *ray, rp_vec3 a, rp_vec3 b, rp_vec3 c, rp_hit *hit) {
    rp_ray checked;
    RPI_TRY(begin_test(ray, &checked, hit));
    rpi_affine in_place = rpi_affine_identity();
    rpi_triangle triangle = {{a, b, c}, &in_place, true};
    rpi_crossing crossing;
    SIZED_WRITE(hit, &(rp_hit){0});
    if (!rpi_ray_is_empty(&checked) && rpi_cross(&checked, &triangle, &crossing)) {
        rpi_describe_crossing(hit, &checked, &crossing, &triangle, false);
        hit->corners[1] = 1;
        hit->corners[2] = 2;
    }
    return RP_OK;
}
