#include "view.h"

#include "arguments.h"
#include <raypick/matrix.h>

/* An axis whose picture is shorter than this share of its length is seen end-on. */
#define END_ON 1e-6

/* The direction in which clip w, or else view z, changes. */
static rp_vec3 screen_normal(const rpi_view *view) {
    const double *projection = view->camera.projection.m;
    const rp_mat4 *matrix = &view->camera.view;
    rp_vec3 row =
        view->perspective ? vec3(projection[3], projection[7], projection[11]) : vec3_axis(2);
    return vec3_normalize(vec3(vec3_dot(row, matrix_column(matrix, 0)),
                               vec3_dot(row, matrix_column(matrix, 1)),
                               vec3_dot(row, matrix_column(matrix, 2))));
}

rp_status rpi_ui_view_init(rpi_view *view, const rp_camera *camera, rp_vec3 origin) {
    view->origin = RP_INIT(rp_screen_point);
    RPI_TRY(rp_camera_project(camera, origin, &view->origin));
    RPI_TRY(SIZED_READ(rp_camera, &view->camera, camera));
    rp_mat4 *matrix = &view->camera.view;
    RPI_TRY(affine_tidy(matrix));
    set_matrix_column(matrix, 3, rp_mat4_point(*matrix, origin));

    const double *projection = view->camera.projection.m;
    view->perspective = projection[3] != 0 || projection[7] != 0 || projection[11] != 0;

    rp_ray ray;
    RPI_TRY(rp_camera_project(&view->camera, vec3(0, 0, 0), &view->origin));
    RPI_TRY(rp_camera_ray(&view->camera, view->origin.x, view->origin.y, &ray));
    view->eye = ray.origin;
    view->sight = view->perspective ? vec3_normalize(vec3_scale(ray.origin, -1)) : ray.direction;
    view->forward = screen_normal(view);
    if (vec3_dot(view->forward, ray.direction) < 0) {
        view->forward = vec3_scale(view->forward, -1);
    }
    return RP_OK;
}

bool rpi_ui_view_project(const rpi_view *view, rp_vec3 point, rp_vec2 *window) {
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    if (rp_camera_project(&view->camera, point, &drawn) != RP_OK || !drawn.in_front) {
        return false;
    }
    *window = (rp_vec2){drawn.x, drawn.y};
    return true;
}

bool rpi_ui_view_ray(const rpi_view *view, rp_vec2 window, rp_ray *ray) {
    return rp_camera_ray(&view->camera, window.x, window.y, ray) == RP_OK;
}

rp_vec3 rpi_ui_view_sight(const rpi_view *view, rp_vec3 point) {
    return view->perspective ? vec3_normalize(vec3_sub(point, view->eye)) : view->sight;
}

static bool is_ahead(const rpi_view *view, double t) {
    return isfinite(t) && (t > 0 || !view->perspective);
}

bool rpi_ui_view_on_plane(const rpi_view *view, rp_vec2 cursor, rp_vec3 normal, rp_vec3 *point) {
    rp_ray ray;
    if (!rpi_ui_view_ray(view, cursor, &ray)) {
        return false;
    }
    double t = -vec3_dot(ray.origin, normal) / vec3_dot(ray.direction, normal);
    *point = reject(vec3_along(ray.origin, ray.direction, t), normal);
    return is_ahead(view, t) && vec3_finite(*point);
}

/* Where the axis comes nearest to a ray. */
static bool meet_axis(const rpi_view *view, rp_vec2 window, rp_vec3 axis, double *along) {
    rp_ray ray;
    if (!rpi_ui_view_ray(view, window, &ray)) {
        return false;
    }
    rp_vec3 across = vec3_cross(axis, ray.direction);
    double squared = vec3_dot(across, across);
    *along = vec3_dot(vec3_cross(ray.origin, ray.direction), across) / squared;
    return is_ahead(view, vec3_dot(vec3_cross(ray.origin, axis), across) / squared);
}

bool rpi_ui_view_on_axis(const rpi_view *view, rp_vec2 cursor, rp_vec3 axis, double *along) {
    /* The camera may have passed the origin, and then another point must give the axis's line. */
    double anchor = 0;
    if (!view->origin.in_front && !meet_axis(view, cursor, axis, &anchor)) {
        return false;
    }
    rp_screen_point from = RP_INIT(rp_screen_point);
    rp_vec2 to;
    if (rp_camera_project(&view->camera, vec3_scale(axis, anchor), &from) != RP_OK ||
        !from.in_front ||
        !rpi_ui_view_project(view, vec3_scale(axis, anchor + from.world_per_pixel), &to)) {
        return false;
    }
    rp_vec2 line = {to.x - from.x, to.y - from.y};
    double squared = line.x * line.x + line.y * line.y;
    if (squared < END_ON * END_ON) {
        return false;
    }
    double share = ((cursor.x - from.x) * line.x + (cursor.y - from.y) * line.y) / squared;
    rp_vec2 foot = {from.x + line.x * share, from.y + line.y * share};
    return meet_axis(view, foot, axis, along);
}

bool rpi_ui_in_viewport(const rp_camera *camera, double x, double y) {
    const rp_viewport *viewport = &camera->viewport;
    double ratio = or_default(camera->pixel_ratio, 1);
    return x * ratio >= viewport->x && x * ratio < viewport->x + viewport->width &&
           y * ratio >= viewport->y && y * ratio < viewport->y + viewport->height;
}
