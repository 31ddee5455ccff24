/* Taking hold: which point follows the cursor, and how. */
#include "drag.h"

#include "arguments.h"
#include "gizmo.h"

/* A circle seen flatter than this is turned like a thumbwheel. */
#define EDGE_ON_COSINE 0.2

/* Window units: the radius of such a wheel if nothing gives one, and the least. */
#define DEFAULT_WHEEL 100.0
#define SMALLEST_WHEEL 30.0

/* Window units of travel, right or up, that double the scale of what is grabbed at its pivot. */
#define DOUBLING_TRAVEL 100.0

/* A plane seen nearly edge-on meets the cursor far away or right at the eye, and either is a poor
 * hold. These are in window units' worth from the pivot, and in parts of its depth. */
#define FURTHEST_FIND 4096.0
#define NEAREST_FIND 0.1

static bool is_good_hold(const rpi_view *view, rp_vec3 point) {
    double depth = vec3_dot(vec3_sub(point, view->eye), view->forward);
    return vec3_length(point) <= FURTHEST_FIND * view->origin.world_per_pixel &&
           (!view->perspective || depth > -NEAREST_FIND * vec3_dot(view->eye, view->forward));
}

static bool is_edge_on(const rpi_view *view, rp_vec3 axis) {
    return fabs(vec3_dot(axis, view->sight)) < EDGE_ON_COSINE;
}

/* From the axis towards the eye. */
static rp_vec3 wheel_front(const rpi_view *view, rp_vec3 axis) {
    return vec3_normalize(reject(vec3_scale(view->sight, -1), axis));
}

/* The point under the cursor on the pivot's own axis or plane, else the pivot. */
static rp_status find_grab(rpi_grip *grip, const rp_camera *camera, rp_vec2 cursor, double wheel) {
    rpi_view view;
    RPI_TRY(rpi_ui_view_init(&view, camera, grip->pivot));
    bool in_plane = grip->kind == RP_DRAG_PLANE || grip->kind == RP_DRAG_TURN;
    bool on_axis =
        grip->kind == RP_DRAG_AXIS || (grip->kind == RP_DRAG_SCALE && vec3_largest(grip->axis) > 0);
    rp_vec3 point = vec3(0, 0, 0);
    bool found = true;
    if (grip->kind == RP_DRAG_TURN && is_edge_on(&view, grip->axis)) {
        double radius = wheel * view.origin.world_per_pixel;
        radius = view.perspective ? min_double(radius, view.origin.distance / 2) : radius;
        point = vec3_scale(wheel_front(&view, grip->axis), radius);
    } else if (on_axis) {
        double along = 0;
        found = rpi_ui_view_on_axis(&view, cursor, grip->axis, &along);
        point = vec3_scale(grip->axis, along);
    } else {
        found = rpi_ui_view_on_plane(&view, cursor, in_plane ? grip->axis : view.forward, &point);
    }
    grip->grab = found && is_good_hold(&view, point) ? vec3_add(grip->pivot, point) : grip->pivot;
    return RP_OK;
}

static rp_status take_handle(rpi_grip *grip, const rp_camera *camera, rp_vec2 cursor,
                             const rp_drag_desc *desc, const rp_camera *drawing) {
    const rpi_handle *handle = rpi_ui_handles;
    while (handle->bit != desc->handle) {
        if (++handle == rpi_ui_handles + RPI_HANDLE_COUNT) {
            return RP_ERROR_OPTION;
        }
    }
    if (!desc->gizmo) {
        return RP_ERROR_NULL;
    }
    rpi_layout layout;
    RPI_TRY(rpi_ui_layout_init(&layout, desc->gizmo, drawing));
    bool uniform = handle->bit == RP_HANDLE_SCALE_UNIFORM;
    grip->kind = handle->kind;
    grip->axis = uniform ? vec3(0, 0, 0) : axes_of_handle(&layout, handle)[handle->axis];
    grip->keeps_angles = (layout.gizmo.flags & RP_GIZMO_NO_SHEAR) != 0;
    grip->across = layout.axes[(handle->axis + 1) % 3];
    grip->grab = grip->pivot = grip->anchor = layout.origin;
    if (uniform && scales_from_centre(&layout)) {
        return RP_OK;
    }
    return find_grab(grip, camera, cursor,
                     layout.gizmo.length * rpi_ui_ring_radius(&layout, handle));
}

static rp_status take_point(rpi_grip *grip, const rp_camera *camera, rp_vec2 cursor,
                            const rp_drag_desc *desc, const rp_vec3 *pivot) {
    if (desc->kind > RP_DRAG_SCALE) {
        return RP_ERROR_OPTION;
    }
    grip->kind = (rp_drag_kind)desc->kind;
    bool needs_axis =
        grip->kind == RP_DRAG_AXIS || grip->kind == RP_DRAG_PLANE || grip->kind == RP_DRAG_TURN;
    if (!vec3_finite(desc->axis) || (needs_axis && vec3_largest(desc->axis) == 0)) {
        return RP_ERROR_AXIS;
    }
    if (!pivot) {
        return RP_ERROR_GRAB;
    }
    if (!vec3_finite(*pivot)) {
        return RP_ERROR_POINT;
    }
    /* Scaled first, since the length of the largest finite vectors is not finite. */
    grip->axis = vec3_normalize(vec3_divide(desc->axis, or_default(vec3_largest(desc->axis), 1)));
    grip->across = perpendicular(grip->axis);
    grip->pivot = *pivot;
    grip->grab = grip->anchor = desc->grab ? *desc->grab : *pivot;
    return desc->grab ? RP_OK : find_grab(grip, camera, cursor, DEFAULT_WHEEL);
}

/* The cursor pushes the rim of the wheel along, on the side where it was grabbed. */
static rp_vec2 wheel_dial(const rpi_grip *grip, const rpi_view *view) {
    rp_vec3 spoke = reject(vec3_sub(grip->grab, grip->pivot), grip->axis);
    rp_vec3 front = wheel_front(view, grip->axis);
    double pixel = view->origin.world_per_pixel;
    rp_vec2 to;
    if (!rpi_ui_view_project(view, vec3_scale(vec3_cross(grip->axis, front), pixel), &to)) {
        return (rp_vec2){0, 0};
    }
    double side = vec3_dot(spoke, front) < -RPI_DEAD_ZONE * pixel ? -1 : 1;
    double radius = max_double(vec3_length(spoke) / pixel, SMALLEST_WHEEL);
    double rate = side / (radius * distance_2d(to, grip->start));
    return (rp_vec2){(to.x - grip->start.x) * rate, (to.y - grip->start.y) * rate};
}

static bool has_no_leverage(const rpi_grip *grip, const rpi_view *view) {
    rp_vec3 arm = vec3_sub(grip->grab, grip->pivot);
    if (vec3_largest(grip->axis) > 0) {
        arm = vec3_scale(grip->axis, vec3_dot(arm, grip->axis));
    }
    return vec3_length(reject(arm, view->sight)) < RPI_DEAD_ZONE * view->origin.world_per_pixel;
}

rp_status rpi_ui_grip_init(rpi_grip *grip, const rp_camera *camera, rp_vec2 cursor,
                           const rp_drag_desc *desc, const rp_vec3 *pivot,
                           const rp_camera *drawing) {
    *grip = (rpi_grip){.kind = RP_DRAG_VIEW};
    RPI_TRY(rp_camera_ray(camera, cursor.x, cursor.y, &grip->ray));
    RPI_TRY(desc->handle ? take_handle(grip, camera, cursor, desc, drawing)
                         : take_point(grip, camera, cursor, desc, pivot));
    rpi_view view;
    RPI_TRY(rpi_ui_view_init(&view, camera, grip->grab));
    if (!view.origin.in_front) {
        return RP_ERROR_GRAB;
    }
    grip->start = (rp_vec2){view.origin.x, view.origin.y};
    grip->slip = (rp_vec2){grip->start.x - cursor.x, grip->start.y - cursor.y};
    grip->on_horizon = is_on_horizon(&view, grip->axis);
    if (grip->kind == RP_DRAG_TURN && is_edge_on(&view, grip->axis)) {
        grip->dial = wheel_dial(grip, &view);
    } else if (grip->kind == RP_DRAG_SCALE && has_no_leverage(grip, &view)) {
        grip->dial = (rp_vec2){1 / DOUBLING_TRAVEL, -1 / DOUBLING_TRAVEL};
    }
    /* By the same sum as in an update, so that a still cursor gives the very same ray. */
    return rp_camera_ray(camera, cursor.x + grip->slip.x, cursor.y + grip->slip.y, &grip->ray);
}
