/* A camera seen from a point of interest. Points here are relative to that origin, so small
 * lengths keep their digits however far it lies from the world's. */
#ifndef RP_INTERACT_VIEW_H
#define RP_INTERACT_VIEW_H

#include "common/vec3.h"
#include <raypick/camera.h>

typedef struct rpi_view {
    rp_camera camera;
    bool perspective;
    rp_screen_point origin; /* where the origin is drawn */
    rp_vec3 eye;            /* orthographic: the point of the eye's plane that is over the origin */
    rp_vec3 forward;        /* unit, square to the screen and away from the eye */
    rp_vec3 sight;          /* unit: the direction in which the origin is seen */
} rpi_view;

rp_status rpi_ui_view_init(rpi_view *view, const rp_camera *camera, rp_vec3 origin);

/* False for a point at or behind the eye. */
bool rpi_ui_view_project(const rpi_view *view, rp_vec3 point, rp_vec2 *window);
bool rpi_ui_view_ray(const rpi_view *view, rp_vec2 window, rp_ray *ray);

/* The unit direction in which a point is seen. */
rp_vec3 rpi_ui_view_sight(const rpi_view *view, rp_vec3 point);

/* The point under the cursor, in the plane through the origin. False if it is not ahead. */
bool rpi_ui_view_on_plane(const rpi_view *view, rp_vec2 cursor, rp_vec3 normal, rp_vec3 *point);

/* How far along a unit axis through the origin lies the point that is drawn nearest to the cursor.
 * False past the vanishing point, and for an axis seen end-on. */
bool rpi_ui_view_on_axis(const rpi_view *view, rp_vec2 cursor, rp_vec3 axis, double *along);

/* For a camera that a query has accepted. */
bool rpi_ui_in_viewport(const rp_camera *camera, double x, double y);

static inline double distance_2d(rp_vec2 a, rp_vec2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

/* `v` less its part along a unit direction. */
static inline rp_vec3 reject(rp_vec3 v, rp_vec3 unit) {
    return vec3_along(v, unit, -vec3_dot(v, unit));
}

/* A unit vector square to another: the nearest to whichever world axis suits best. */
static inline rp_vec3 perpendicular(rp_vec3 unit) {
    rp_vec3 size = vec3_abs(unit);
    int least = size.x <= size.y && size.x <= size.z ? 0 : size.y <= size.z ? 1 : 2;
    return vec3_normalize(reject(vec3_axis(least), unit));
}

static inline rp_vec3 matrix_column(const rp_mat4 *matrix, size_t column) {
    const double *m = matrix->m + 4 * column;
    return vec3(m[0], m[1], m[2]);
}

static inline void set_matrix_column(rp_mat4 *matrix, size_t column, rp_vec3 value) {
    double *m = matrix->m + 4 * column;
    m[0] = value.x;
    m[1] = value.y;
    m[2] = value.z;
}

static inline bool same_ray(const rp_ray *a, const rp_ray *b) {
    return vec3_equal(a->origin, b->origin) && vec3_equal(a->direction, b->direction);
}

#endif
