#include "camera/view.h"

#include "base/affine.h"
#include "base/compiler.h"
#include "camera/convention.h"
#include "common/sized.h"

static rp_plane matrix_row(const rp_mat4 *matrix, int row) {
    const double *m = matrix->m + row;
    return (rp_plane){{m[0], m[4], m[8]}, m[12]};
}

static rp_plane plane_magnitude(rp_plane plane) {
    return (rp_plane){vec3_abs(plane.normal), fabs(plane.offset)};
}

/* The one point on all three. */
static bool meet_planes(rp_plane a, rp_plane b, rp_plane c, rp_vec3 *point) {
    rpi_affine transposed = {a.normal, b.normal, c.normal, {0, 0, 0}};
    rpi_inverse inverse;
    if (!rpi_affine_invert_inline(&transposed, &inverse)) {
        return false;
    }
    *point = rpi_inverse_normal(&inverse, vec3(-a.offset, -b.offset, -c.offset));
    return vec3_finite(*point);
}

static rp_status read_viewport(rpi_view *view, const rp_camera *camera) {
    rp_viewport port = camera->viewport;
    double ratio = camera->pixel_ratio == 0 ? 1 : camera->pixel_ratio;
    view->pixels = port;
    view->pixel_ratio = ratio;
    view->low = (rp_vec2){port.x / ratio, port.y / ratio};
    view->high = (rp_vec2){(port.x + port.width) / ratio, (port.y + port.height) / ratio};
    view->half = (rp_vec2){port.width / (2 * ratio), port.height / (2 * ratio)};
    view->centre = (rp_vec2){view->low.x + view->half.x, view->low.y + view->half.y};
    bool usable = ratio > 0 && view->half.x > 0 && view->half.y > 0 &&
                  isfinite(view->centre.x + view->centre.y + view->high.x + view->high.y);
    if (!(camera->convention & RP_Y_DOWN)) {
        view->half.y = -view->half.y;
    }
    return usable ? RP_OK : RP_ERROR_VIEWPORT;
}

/* Leaves everything in view space. */
static rp_status read_projection(rpi_view *view, const rp_camera *camera) {
    rp_plane z = matrix_row(&camera->projection, 2), w = matrix_row(&camera->projection, 3);
    view->x = matrix_row(&camera->projection, 0);
    view->y = matrix_row(&camera->projection, 1);
    view->w = w;
    view->perspective = !vec3_equal(w.normal, vec3(0, 0, 0));
    rp_vec3 apex;
    if (affine_check(camera->projection.m) == RP_ERROR_MATRIX ||
        !meet_planes(view->x, view->y, view->perspective ? w : z, &apex)) {
        return RP_ERROR_PROJECTION;
    }
    if (view->perspective ? rpi_plane_at(z, apex) == 0 : w.offset <= 0) {
        return RP_ERROR_PROJECTION;
    }
    view->eye = view->perspective ? apex : vec3(0, 0, 0);

    int lowest = camera->convention & RP_REVERSED_DEPTH ? 1 : 0;
    double lowest_depth = camera->convention & RP_DEPTH_ZERO_TO_ONE ? 0 : 1;
    view->caps[lowest] = rpi_plane_mix(z, w, lowest_depth);
    view->caps[!lowest] = rpi_plane_mix(w, z, -1);
    view->cap_errors[lowest] = rpi_plane_mix(plane_magnitude(z), plane_magnitude(w), lowest_depth);
    view->cap_errors[!lowest] = rpi_plane_mix(plane_magnitude(z), plane_magnitude(w), 1);
    return RP_OK;
}

static void aim_orthographic(rpi_view *view, const rpi_affine *to_view) {
    rp_vec3 forward =
        vec3_normalize(vec3_cross(vec3_normalize(view->x.normal), vec3_normalize(view->y.normal)));
    view->forward = vec3_scale(forward, vec3_dot(forward, view->caps[0].normal) < 0 ? -1 : 1);

    /* The eye's plane is view z = 0, unless the rays run along that. */
    rp_vec3 across = vec3_normalize(rpi_affine_transposed(to_view, vec3(0, 0, 1)));
    double slant = vec3_dot(across, view->forward);
    view->depth = fabs(slant) > 0x1p-20 ? vec3_divide(across, slant) : view->forward;
}

rp_status rpi_view_init(rpi_view *view, const rp_camera *camera) {
    rp_camera whole;
    RPI_TRY(SIZED_NEED(rp_camera, &whole, camera));
    camera = &whole;
    if (!rpi_convention_is_valid(camera->convention)) {
        return RP_ERROR_CONVENTION;
    }
    RPI_TRY(read_viewport(view, camera));
    rpi_affine to_view = rpi_affine_from(camera->view.m);
    rpi_inverse to_world;
    if (affine_check(camera->view.m) != RP_OK || !rpi_affine_invert_inline(&to_view, &to_world)) {
        return RP_ERROR_VIEW;
    }
    RPI_TRY(read_projection(view, camera));

    rp_plane *planes[] = {&view->x, &view->y, &view->w, &view->caps[0], &view->caps[1]};
    for (int i = 0; i < 5; i++) {
        planes[i]->offset = view->perspective && i < 3 ? 0 : rpi_plane_at(*planes[i], view->eye);
        planes[i]->normal = rpi_affine_transposed(&to_view, planes[i]->normal);
    }
    rpi_affine magnitudes = {
        vec3_abs(to_view.x), vec3_abs(to_view.y), vec3_abs(to_view.z), {0, 0, 0}};
    for (int i = 0; i < 2; i++) {
        rp_plane *error = &view->cap_errors[i];
        error->normal = rpi_affine_transposed(&magnitudes, error->normal);
        *error = rpi_plane_scale(*error, 0x1p-50);
    }
    view->eye = rpi_rows_times(to_world.rows, vec3_sub(view->eye, to_view.origin));
    view->forward = view->depth = vec3(0, 0, 0);
    if (!view->perspective) {
        aim_orthographic(view, &to_view);
    }
    return vec3_finite(view->eye) ? RP_OK : RP_ERROR_VIEW;
}

rp_plane rpi_view_column(const rpi_view *view, double x) {
    return rpi_plane_mix(rpi_plane_scale(view->x, view->half.x), view->w, view->centre.x - x);
}

rp_plane rpi_view_row(const rpi_view *view, double y) {
    return rpi_plane_mix(rpi_plane_scale(view->y, view->half.y), view->w, view->centre.y - y);
}

/* Each limit is widened by its rounding, so that what lies on a plane is in. */
static void limit_ray(const rpi_view *view, rp_vec3 start, rp_vec3 direction, rp_ray *ray) {
    *ray = (rp_ray){vec3_add(view->eye, start), direction, view->perspective ? 0 : -INFINITY,
                    INFINITY};
    double origin_error = 0x1p-50 * vec3_largest(ray->origin);
    for (int i = 0; i < 2; i++) {
        double value = rpi_plane_at(view->caps[i], start);
        double slope = vec3_dot(view->caps[i].normal, direction);
        double slope_error = vec3_dot(view->cap_errors[i].normal, vec3_abs(direction));
        if (fabs(slope) <= slope_error) {
            ray->t_max = value < 0 ? -INFINITY : ray->t_max;
            continue;
        }
        double t = -value / slope;
        double error = rpi_plane_at(view->cap_errors[i], vec3_abs(start)) + slope_error * fabs(t);
        double slack = error / fabs(slope) + origin_error;
        if (slope > 0) {
            ray->t_min = max_double(t - slack, ray->t_min);
        } else {
            ray->t_max = min_double(t + slack, ray->t_max);
        }
    }
    if (!(ray->t_min < ray->t_max)) {
        ray->t_min = ray->t_max = INFINITY;
    }
}

bool rpi_view_ray(const rpi_view *view, rp_vec2 point, rp_ray *ray) {
    rp_plane column = rpi_view_column(view, point.x), row = rpi_view_row(view, point.y);
    rp_vec3 start = {0, 0, 0}, direction = view->forward;
    if (view->perspective) {
        direction = vec3_normalize(vec3_cross(column.normal, row.normal));
        /* Far outside the viewport the direction's own w is lost in rounding; this sign is not. */
        double hand = vec3_dot(vec3_cross(view->x.normal, view->y.normal), view->w.normal);
        if ((hand < 0) != (view->half.y < 0)) {
            direction = vec3_sub(vec3(0, 0, 0), direction);
        }
    } else if (!meet_planes(column, row, (rp_plane){view->depth, 0}, &start)) {
        return false;
    }
    limit_ray(view, start, direction, ray);
    return vec3_finite(ray->origin) && vec3_finite(direction) && vec3_largest(direction) > 0;
}

bool rpi_view_ray_to(const rpi_view *view, rp_vec3 from_eye, rp_ray *ray, double *t) {
    if (!(rpi_plane_at(view->w, from_eye) > 0)) {
        return false;
    }
    *t = rpi_view_distance(view, from_eye);
    if (view->perspective) {
        limit_ray(view, vec3(0, 0, 0), vec3_divide(from_eye, *t), ray);
    } else {
        limit_ray(view, vec3_along(from_eye, view->forward, -*t), view->forward, ray);
    }
    return isfinite(*t) && vec3_finite(ray->origin);
}

double rpi_view_pixel_size(const rpi_view *view) {
    /* The step that changes y alone, at a constant depth. */
    rp_vec3 level = vec3_normalize(view->perspective ? view->w.normal : view->depth);
    rp_vec3 step = vec3_normalize(vec3_cross(level, view->x.normal));
    return 1 / fabs(vec3_dot(view->y.normal, step) * view->half.y);
}

rp_status rp_camera_ray(const rp_camera *camera, double x, double y, rp_ray *ray) {
    if (!ray) {
        return RP_ERROR_NULL;
    }
    rpi_view view;
    RPI_TRY(rpi_view_init(&view, camera));
    rp_ray found;
    if (!isfinite(x) || !isfinite(y) || !rpi_view_ray(&view, (rp_vec2){x, y}, &found)) {
        return RP_ERROR_POINT;
    }
    *ray = found;
    return RP_OK;
}

rp_status rp_camera_project(const rp_camera *camera, rp_vec3 world, rp_screen_point *point) {
    RPI_TRY(SIZED_CHECK(rp_screen_point, point));
    rpi_view view;
    RPI_TRY(rpi_view_init(&view, camera));
    if (!vec3_finite(world)) {
        return RP_ERROR_POINT;
    }
    rp_vec3 from_eye = vec3_sub(world, view.eye);
    rp_screen_point drawn = {.distance = rpi_view_distance(&view, from_eye),
                             .world_per_pixel =
                                 rpi_view_pixel_size(&view) * fabs(rpi_plane_at(view.w, from_eye))};
    rp_ray ray;
    double t;
    if (rpi_view_ray_to(&view, from_eye, &ray, &t)) {
        rp_vec2 window = rpi_view_window(&view, from_eye);
        drawn.x = window.x;
        drawn.y = window.y;
        drawn.in_front = 1;
        drawn.in_view = rpi_view_contains(&view, window) && t >= ray.t_min && t <= ray.t_max;
    }
    SIZED_WRITE(point, &drawn);
    return RP_OK;
}
