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
    if (!rpi_affine_invert_inline(&transposed, &inverse) &&
        !rpi_affine_invert(&transposed, &inverse)) {
        return false;
    }
    *point = rpi_inverse_normal(&inverse, vec3(-a.offset, -b.offset, -c.offset));
    return vec3_finite(*point);
}

/* Whether it has the zeros of nearly every perspective, which put its apex at the origin. */
static bool is_usual_perspective(const double m[16]) {
    double others =
        fabs(m[1]) + fabs(m[3]) + fabs(m[4]) + fabs(m[7]) + fabs(m[12]) + fabs(m[13]) + fabs(m[15]);
    double largest = fabs(m[0]) + fabs(m[5]) + fabs(m[8]) + fabs(m[9]) + fabs(m[11]);
    return others == 0 && largest < RPI_GREATEST_ENTRY &&
           fabs(m[0] * m[5] * m[11]) > RPI_LEAST_DETERMINANT &&
           isfinite(m[2] + m[6] + m[10] + m[14]);
}

static rp_status read_viewport(rpi_view *view, const rp_camera *camera) {
    rp_viewport port = camera->viewport;
    double ratio = camera->pixel_ratio == 0 ? 1 : camera->pixel_ratio;
    view->pixels = port;
    view->pixel_ratio = ratio;
    view->low = (rp_vec2){port.x, port.y};
    view->high = (rp_vec2){port.x + port.width, port.y + port.height};
    view->half = (rp_vec2){port.width / 2, port.height / 2};
    rp_vec2 *in_window_units[] = {&view->low, &view->high, &view->half};
    for (int i = 0; i < 3 && ratio != 1; i++) {
        *in_window_units[i] =
            (rp_vec2){in_window_units[i]->x / ratio, in_window_units[i]->y / ratio};
    }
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
    rp_vec3 apex = {0, 0, 0};
    if (!is_usual_perspective(camera->projection.m) &&
        (affine_check(camera->projection.m) == RP_ERROR_MATRIX ||
         !meet_planes(view->x, view->y, view->perspective ? w : z, &apex))) {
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

/* A ray lies in the planes of its column and its row. */
static void solve_perspective(rpi_view *view) {
    rp_vec3 x = vec3_scale(view->x.normal, view->half.x),
            y = vec3_scale(view->y.normal, view->half.y);
    view->at_centre = vec3_cross(x, y);
    double ahead = vec3_dot(view->at_centre, view->w.normal) < 0 ? -1 : 1;
    view->at_centre = vec3_scale(view->at_centre, ahead);
    view->per_column = vec3_scale(vec3_cross(y, view->w.normal), ahead);
    view->per_row = vec3_scale(vec3_cross(view->w.normal, x), ahead);
    view->depth = view->forward = vec3(0, 0, 0);
}

static void solve_orthographic(rpi_view *view, const rpi_affine *to_view) {
    /* The cosine that depths are divided by. A smaller one would cost them over 20 bits. */
    const double least_slant = 0x1p-20;
    rp_vec3 forward =
        vec3_normalize(vec3_cross(vec3_normalize(view->x.normal), vec3_normalize(view->y.normal)));
    view->forward = vec3_scale(forward, vec3_dot(forward, view->caps[0].normal) < 0 ? -1 : 1);

    /* The eye's plane is view z = 0, unless the rays run along that. */
    rp_vec3 across = vec3_normalize(rpi_affine_transposed(to_view, vec3(0, 0, 1)));
    double slant = vec3_dot(across, view->forward);
    view->depth = fabs(slant) > least_slant ? vec3_divide(across, slant) : view->forward;

    rp_plane column = rpi_view_column(view, view->centre.x),
             row = rpi_view_row(view, view->centre.y);
    rpi_inverse inverse;
    rpi_affine_invert(&(rpi_affine){column.normal, row.normal, view->depth, {0, 0, 0}}, &inverse);
    view->at_centre = rpi_inverse_normal(&inverse, vec3(-column.offset, -row.offset, 0));
    view->per_column = vec3_scale(inverse.rows[0], view->w.offset);
    view->per_row = vec3_scale(inverse.rows[1], view->w.offset);
}

rp_status rpi_view_init(rpi_view *view, const rp_camera *camera) {
    rp_camera whole;
    if (!camera || camera->size != sizeof whole) {
        RPI_TRY(SIZED_NEED(rp_camera, &whole, camera));
        camera = &whole;
    }
    if (!rpi_convention_is_valid(camera->convention)) {
        return RP_ERROR_CONVENTION;
    }
    RPI_TRY(read_viewport(view, camera));
    view->world_per_pixel = 0;
    rpi_affine to_view = rpi_affine_from(camera->view.m);
    rpi_inverse to_world;
    if (affine_check(camera->view.m) != RP_OK || (!rpi_affine_invert_inline(&to_view, &to_world) &&
                                                  !rpi_affine_invert(&to_view, &to_world))) {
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
        *error = rpi_plane_scale(*error, RPI_VIEW_ROUNDING);
    }
    view->eye = rpi_rows_times(to_world.rows, vec3_sub(view->eye, to_view.origin));
    if (view->perspective) {
        solve_perspective(view);
    } else {
        solve_orthographic(view, &to_view);
    }
    return vec3_finite(view->eye) ? RP_OK : RP_ERROR_VIEW;
}

rp_plane rpi_view_column(const rpi_view *view, double x) {
    return rpi_plane_mix(rpi_plane_scale(view->x, view->half.x), view->w, view->centre.x - x);
}

rp_plane rpi_view_row(const rpi_view *view, double y) {
    return rpi_plane_mix(rpi_plane_scale(view->y, view->half.y), view->w, view->centre.y - y);
}

bool rpi_view_ray_to(const rpi_view *view, rp_vec3 from_eye, rp_ray *ray, double *t) {
    if (!(rpi_plane_at(view->w, from_eye) > 0)) {
        return false;
    }
    *t = rpi_view_distance(view, from_eye);
    if (view->perspective) {
        rpi_view_limit_ray(view, vec3(0, 0, 0), vec3_divide(from_eye, *t), ray);
    } else {
        rpi_view_limit_ray(view, vec3_along(from_eye, view->forward, -*t), view->forward, ray);
    }
    return isfinite(*t) && vec3_finite(ray->origin);
}

void rpi_view_measure(rpi_view *view) {
    view->depth = view->perspective ? vec3_normalize(view->w.normal) : view->depth;
    /* The step that changes y alone, at a constant depth. */
    rp_vec3 level = vec3_normalize(view->depth);
    rp_vec3 step = vec3_normalize(vec3_cross(level, view->x.normal));
    view->world_per_pixel = 1 / fabs(vec3_dot(view->y.normal, step) * view->half.y);
}

rp_status rp_camera_prepare(const rp_camera *camera, rp_prepared_camera *prepared) {
    _Static_assert(sizeof(rpi_view) <= sizeof prepared->solved, "a view fits in a prepared camera");
    rpi_view view;
    RPI_TRY(SIZED_CHECK(rp_prepared_camera, prepared));
    RPI_TRY(rpi_view_init(&view, camera));
    memcpy(prepared->solved, &view, sizeof view);
    prepared->ready = 1;
    return RP_OK;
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
    rpi_view_measure(&view);
    rp_vec3 from_eye = vec3_sub(world, view.eye);
    rp_screen_point drawn = {.distance = rpi_view_distance(&view, from_eye),
                             .world_per_pixel =
                                 view.world_per_pixel * fabs(rpi_plane_at(view.w, from_eye))};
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
