#include "gizmo.h"

#include "arguments.h"

#define DEFAULT_LENGTH 100.0
#define DEFAULT_TOLERANCE 6.0

const rpi_handle rpi_ui_handles[RPI_HANDLE_COUNT] = {
    {RP_HANDLE_MOVE_X, RP_DRAG_AXIS, 0},
    {RP_HANDLE_MOVE_Y, RP_DRAG_AXIS, 1},
    {RP_HANDLE_MOVE_Z, RP_DRAG_AXIS, 2},
    {RP_HANDLE_MOVE_YZ, RP_DRAG_PLANE, 0},
    {RP_HANDLE_MOVE_ZX, RP_DRAG_PLANE, 1},
    {RP_HANDLE_MOVE_XY, RP_DRAG_PLANE, 2},
    {RP_HANDLE_MOVE_VIEW, RP_DRAG_VIEW, RPI_SCREEN_AXIS},
    {RP_HANDLE_TURN_X, RP_DRAG_TURN, 0},
    {RP_HANDLE_TURN_Y, RP_DRAG_TURN, 1},
    {RP_HANDLE_TURN_Z, RP_DRAG_TURN, 2},
    {RP_HANDLE_TURN_VIEW, RP_DRAG_TURN, RPI_SCREEN_AXIS},
    {RP_HANDLE_SCALE_X, RP_DRAG_SCALE, 0},
    {RP_HANDLE_SCALE_Y, RP_DRAG_SCALE, 1},
    {RP_HANDLE_SCALE_Z, RP_DRAG_SCALE, 2},
    {RP_HANDLE_SCALE_UNIFORM, RP_DRAG_SCALE, RPI_SCREEN_AXIS},
};

/* The direction of what is left of `v` apart from the axes so far, or zero if little is. */
static rp_vec3 new_direction(rp_vec3 v, const rp_vec3 *axes, double least) {
    v = vec3_normalize(v);
    for (int i = 0; i < 3; i++) {
        v = reject(v, axes[i]);
    }
    return vec3_length(v) > least ? vec3_normalize(v) : vec3(0, 0, 0);
}

/* Gram-Schmidt takes out shear. The world's axes stand in for any that the transform flattens. */
static void find_local_axes(const rp_mat4 *transform, rp_vec3 *axes) {
    axes[0] = axes[1] = axes[2] = vec3(0, 0, 0);
    for (size_t i = 0; i < 3; i++) {
        axes[i] = new_direction(matrix_column(transform, i), axes, 1e-6);
    }
    for (int i = 0; i < 3; i++) {
        for (int tried = 0; tried < 3 && vec3_largest(axes[i]) == 0; tried++) {
            axes[i] = new_direction(vec3_axis((i + tried) % 3), axes, 0.5);
        }
    }
}

static rp_status read_gizmo(const rp_gizmo *theirs, rp_gizmo *gizmo) {
    RPI_TRY(SIZED_READ(rp_gizmo, gizmo, theirs));
    if (gizmo->flags & ~(uint32_t)(RP_GIZMO_LOCAL | RP_GIZMO_NO_SHEAR) ||
        (gizmo->handles | gizmo->highlight) & ~(uint32_t)RPI_ALL_HANDLES) {
        return RP_ERROR_OPTION;
    }
    if (!is_amount(gizmo->length) || !is_amount(gizmo->tolerance)) {
        return RP_ERROR_RADIUS;
    }
    gizmo->handles = gizmo->handles ? gizmo->handles : RP_HANDLES_MOVE;
    gizmo->length = or_default(gizmo->length, DEFAULT_LENGTH);
    gizmo->tolerance = or_default(gizmo->tolerance, DEFAULT_TOLERANCE);
    return affine_tidy(&gizmo->transform);
}

rp_status rpi_ui_layout_init(rpi_layout *layout, const rp_gizmo *gizmo, const rp_camera *camera) {
    RPI_TRY(read_gizmo(gizmo, &layout->gizmo));
    layout->origin = matrix_column(&layout->gizmo.transform, 3);
    RPI_TRY(rpi_ui_view_init(&layout->view, camera, layout->origin));
    layout->unit = layout->view.origin.world_per_pixel * layout->gizmo.length;

    for (int i = 0; i < 3; i++) {
        layout->axes[i] = vec3_axis(i);
    }
    if (layout->gizmo.flags & RP_GIZMO_LOCAL) {
        find_local_axes(&layout->gizmo.transform, layout->axes);
    }
    layout->axes[RPI_SCREEN_AXIS] = vec3_scale(layout->view.forward, -1);
    memcpy(layout->scale_axes, layout->axes, sizeof layout->axes);
    if (layout->gizmo.flags & RP_GIZMO_NO_SHEAR) {
        find_local_axes(&layout->gizmo.transform, layout->scale_axes);
    }
    return RP_OK;
}

double rpi_ui_ring_radius(const rpi_layout *layout, const rpi_handle *handle) {
    bool alone = !(layout->gizmo.handles & ~(uint32_t)RP_HANDLES_TURN);
    return (alone ? 1 : 1.2) + (handle->axis == RPI_SCREEN_AXIS ? 0.2 : 0);
}
