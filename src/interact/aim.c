#include "aim.h"

#include "arguments.h"
#include <raypick/intersect.h>
#include <raypick/matrix.h>

/* A window unit is a tenth of a degree. */
#define UNITS_PER_RADIAN (1800 / RP_PI)

/* A perspective needs a near plane that is ahead of the eye. */
#define LEAST_NEAR 1e-12

/* Scaled first, since the length of the largest finite vectors is not finite. */
static rp_vec3 heading(const rp_ray *ray) {
    return vec3_normalize(vec3_divide(ray->direction, vec3_largest(ray->direction)));
}

static rp_vec3 held_point(const rpi_aim *aim) {
    return vec3_along(aim->ray.origin, heading(&aim->ray), aim->reach);
}

rp_status rpi_ui_aim_along(rpi_aim *aim, const rp_ray *ray) {
    /* Any query of the core applies its rules for rays. */
    RPI_TRY(rp_ray_plane(ray, (rp_plane){{0, 0, 1}, 0}, &RP_INIT(rp_hit)));
    rp_vec3 up = reject(vec3_axis(1), heading(ray));
    *aim = (rpi_aim){.is_ray = true,
                     .ray = *ray,
                     .up = vec3_length(up) > 0.1 ? up : perpendicular(heading(ray))};
    return RP_OK;
}

rp_camera rpi_ui_aim_camera(const rpi_aim *aim) {
    const uint32_t convention = RP_DEPTH_ZERO_TO_ONE | RP_REVERSED_DEPTH;
    const rp_ray *ray = &aim->ray;
    double length = vec3_length(ray->direction);
    bool endless = ray->t_min == 0 && ray->t_max == 0;
    double z_near = max_double(ray->t_min * length, LEAST_NEAR);
    double z_far = endless ? INFINITY : max_double(ray->t_max * length, 2 * z_near);
    rp_camera camera = {.size = sizeof camera,
                        .convention = convention,
                        .view = rp_look_at(vec3(0, 0, 0), heading(ray), aim->up, convention),
                        .projection = rp_perspective(RP_PI / 2, 1, z_near, z_far, convention),
                        .viewport = {aim->at.x - UNITS_PER_RADIAN, aim->at.y - UNITS_PER_RADIAN,
                                     2 * UNITS_PER_RADIAN, 2 * UNITS_PER_RADIAN}};
    set_matrix_column(&camera.view, 3, rp_mat4_direction(camera.view, vec3_scale(ray->origin, -1)));
    return camera;
}

rp_status rpi_ui_aim_swing(rpi_aim *aim, const rp_ray *ray) {
    rpi_aim next;
    RPI_TRY(rpi_ui_aim_along(&next, ray));
    if (same_ray(ray, &aim->ray)) {
        aim->ray = *ray;
        return RP_OK;
    }
    rp_vec3 up = reject(vec3_normalize(aim->up), heading(ray));
    next.up = vec3_length(up) > 0.1 ? up : next.up;
    next.at = aim->at;
    next.reach = aim->reach;
    rp_camera camera = rpi_ui_aim_camera(&next);
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    RPI_TRY(rp_camera_project(&camera, held_point(aim), &drawn));
    if (drawn.in_front && rpi_ui_in_viewport(&camera, drawn.x, drawn.y)) {
        next.at = (rp_vec2){2 * aim->at.x - drawn.x, 2 * aim->at.y - drawn.y};
    }
    *aim = next;
    return RP_OK;
}

double rpi_ui_aim_distance(const rpi_aim *from, const rpi_aim *to) {
    if (!from->is_ray || !to->is_ray) {
        return from->is_ray == to->is_ray ? distance_2d(from->at, to->at) : INFINITY;
    }
    rp_vec3 held =
        from->reach > 0 ? vec3_sub(held_point(from), to->ray.origin) : heading(&from->ray);
    rp_vec3 ahead = heading(&to->ray);
    return UNITS_PER_RADIAN * atan2(vec3_length(vec3_cross(held, ahead)), vec3_dot(held, ahead));
}
