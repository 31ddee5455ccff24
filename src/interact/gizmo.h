/* A gizmo as one camera sees it. Drawing, picking and dragging all start from this. */
#ifndef RP_INTERACT_GIZMO_H
#define RP_INTERACT_GIZMO_H

#include "view.h"
#include <raypick/interact.h>

enum {
    RPI_HANDLE_COUNT = 15,
    RPI_ALL_HANDLES = RP_HANDLES_MOVE | RP_HANDLES_TURN | RP_HANDLES_SCALE,
    RPI_SQUARES = RP_HANDLE_MOVE_YZ | RP_HANDLE_MOVE_ZX | RP_HANDLE_MOVE_XY,
    RPI_SCREEN_AXIS = 3 /* after X, Y and Z: the one towards the eye */
};

typedef struct rpi_layout {
    rp_gizmo gizmo; /* with its defaults filled in */
    rpi_view view;  /* from the gizmo's origin */
    rp_vec3 origin;
    rp_vec3 axes[4];       /* unit; the first three are square to each other */
    rp_vec3 scale_axes[4]; /* the same for the handles that scale */
    double unit;           /* the world length of an axis */
} rpi_layout;

typedef struct rpi_handle {
    uint32_t bit;
    rp_drag_kind kind;
    int axis;
} rpi_handle;

extern const rpi_handle rpi_ui_handles[RPI_HANDLE_COUNT];

rp_status rpi_ui_layout_init(rpi_layout *layout, const rp_gizmo *gizmo, const rp_camera *camera);

static inline const rp_vec3 *axes_of_handle(const rpi_layout *layout, const rpi_handle *handle) {
    return handle->kind == RP_DRAG_SCALE ? layout->scale_axes : layout->axes;
}

/* In lengths of an axis. */
double rpi_ui_ring_radius(const rpi_layout *layout, const rpi_handle *handle);

/* The handle for uniform scale gives up the centre to the one for moving. */
static inline bool scales_from_centre(const rpi_layout *layout) {
    return !(layout->gizmo.handles & RP_HANDLE_MOVE_VIEW);
}

/* Takes one line (two corners) or one triangle (three). */
typedef void rpi_ui_emit(void *context, const rp_gizmo_vertex *corners);

/* Emits all the lines, or all the triangles, with the furthest handle first. */
void rpi_ui_gizmo_trace(const rpi_layout *layout, int corner_count, rpi_ui_emit *emit,
                        void *context);

#endif
