/* A camera, checked and solved. View and projection are never multiplied whole: positions are
 * taken from the eye first, so that nothing is lost far from the world's origin. */
#ifndef RP_CAMERA_VIEW_H
#define RP_CAMERA_VIEW_H

#include "base/plane.h"
#include <raypick/camera.h>

/* Eight roundings of a double, which is more than solving a ray passes any term through. */
#define RPI_VIEW_ROUNDING 0x1p-50

/* Every plane here is a function of (world point - eye). */
typedef struct rpi_view {
    rp_vec3 eye;
    bool perspective;
    rp_plane x, y, w;       /* the clip coordinates */
    rp_plane caps[2];       /* near and far: >= 0 inside */
    rp_plane cap_errors[2]; /* how far the projection's own rounding may have moved them */
    rp_vec3 forward;        /* orthographic only: the unit direction of every ray */
    rp_vec3 depth; /* a point's depth along the camera's axis is its dot product with this */
    /* The direction (perspective) or the start (orthographic) of the ray at the viewport's centre,
     * and what each window unit to the right and down adds to it. */
    rp_vec3 at_centre, per_column, per_row;

    /* In window units. A point is drawn at centre + half * (x, y) / w. */
    rp_vec2 centre, half;
    rp_vec2 low, high;  /* the viewport */
    rp_viewport pixels; /* the same in framebuffer pixels */
    double pixel_ratio;
    double
        world_per_pixel; /* that a window unit spans vertically where w = 1; see rpi_view_measure */
} rpi_view;

rp_status rpi_view_init(rpi_view *view, const rp_camera *camera);

/* Fills in `depth` and `world_per_pixel`, which a pick has no use for. */
void rpi_view_measure(rpi_view *view);

static inline bool rpi_view_contains(const rpi_view *view, rp_vec2 point) {
    return point.x >= view->low.x && point.x < view->high.x && point.y >= view->low.y &&
           point.y < view->high.y;
}

/* Cuts a ray from (eye + start) by the near or the far plane. The limit is widened by its rounding,
 * so that what lies on the plane is in. It has no branch. */
RPI_INLINE void rpi_view_cut(const rpi_view *view, int cap, rp_vec3 start, rp_vec3 direction,
                             double *t_min, double *t_max) {
    double value = rpi_plane_at(view->caps[cap], start),
           slope = vec3_dot(view->caps[cap].normal, direction);
    double slope_error = rpi_plane_spread(view->cap_errors[cap], vec3_abs(direction));
    double per_slope = 1 / slope, t = -value * per_slope;
    double error = rpi_plane_at(view->cap_errors[cap], vec3_abs(start)) + slope_error * fabs(t);
    double slack =
        error * fabs(per_slope) + RPI_VIEW_ROUNDING * vec3_largest(vec3_add(view->eye, start));
    double from = t - slack, to = t + slack, along = value < 0 ? -INFINITY : INFINITY;
    *t_min = max_double(slope > slope_error ? from : -INFINITY, *t_min);
    to = slope < -slope_error ? to : along;
    *t_max = min_double(slope > slope_error ? INFINITY : to, *t_max);
}

RPI_INLINE void rpi_view_limit_ray(const rpi_view *view, rp_vec3 start, rp_vec3 direction,
                                   rp_ray *ray) {
    double t_min = view->perspective ? 0 : -INFINITY, t_max = INFINITY;
    rpi_view_cut(view, 0, start, direction, &t_min, &t_max);
    rpi_view_cut(view, 1, start, direction, &t_min, &t_max);
    *ray = (rp_ray){vec3_add(view->eye, start), direction, t_min < t_max ? t_min : INFINITY,
                    t_min < t_max ? t_max : INFINITY};
}

/* A ray's direction, at any length, or in an orthographic view its start. */
RPI_INLINE rp_vec3 rpi_view_sweep(const rpi_view *view, rp_vec2 point) {
    return vec3_along(vec3_along(view->at_centre, view->per_column, point.x - view->centre.x),
                      view->per_row, point.y - view->centre.y);
}

/* False where the point is too far out for a ray to be computed. */
RPI_INLINE bool rpi_view_ray(const rpi_view *view, rp_vec2 point, rp_ray *ray) {
    rp_vec3 swept = rpi_view_sweep(view, point);
    if (view->perspective) {
        rpi_view_limit_ray(view, vec3(0, 0, 0), vec3_normalize(swept), ray);
        return vec3_finite(swept) && vec3_largest(swept) > 0;
    }
    rpi_view_limit_ray(view, swept, view->forward, ray);
    return vec3_finite(ray->origin);
}

/* For a finite point. Outside the viewport the ray is one that hits nothing. */
RPI_INLINE void rpi_view_pick_ray(const rpi_view *view, rp_vec2 point, rp_ray *ray) {
    if (!rpi_view_contains(view, point) || !rpi_view_ray(view, point, ray)) {
        *ray = (rp_ray){.direction.z = 1, .t_min = INFINITY, .t_max = INFINITY};
    }
}

static inline rp_vec2 rpi_pixel_centre(const rpi_view *view, double column, double row) {
    return (rp_vec2){(column + 0.5) / view->pixel_ratio, (row + 0.5) / view->pixel_ratio};
}

/* The ray that draws a point given from the eye, and the point's t on it. False behind the eye. */
bool rpi_view_ray_to(const rpi_view *view, rp_vec3 from_eye, rp_ray *ray, double *t);

/* Window units that something is drawn to the right of (below) a column (row), times w. */
rp_plane rpi_view_column(const rpi_view *view, double x);
rp_plane rpi_view_row(const rpi_view *view, double y);

/* Only for a point whose w is positive. */
static inline rp_vec2 rpi_view_window(const rpi_view *view, rp_vec3 from_eye) {
    double w = rpi_plane_at(view->w, from_eye);
    return (rp_vec2){view->centre.x + view->half.x * (rpi_plane_at(view->x, from_eye) / w),
                     view->centre.y + view->half.y * (rpi_plane_at(view->y, from_eye) / w)};
}

static inline double rpi_view_distance(const rpi_view *view, rp_vec3 from_eye) {
    return view->perspective ? vec3_length(from_eye) : vec3_dot(view->depth, from_eye);
}

#endif
