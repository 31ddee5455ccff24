/* A drag takes hold once (the grip), and each update turns the cursor into a pose. */
#ifndef RP_INTERACT_DRAG_H
#define RP_INTERACT_DRAG_H

#include "view.h"
#include <raypick/interact.h>
#include <raypick/pick.h>

/* Nearer than this to the pivot on screen, the cursor's place about it is mostly noise. */
#define RPI_DEAD_ZONE 3.0

typedef struct rpi_grip {
    rp_drag_kind kind;
    rp_vec3 axis;   /* unit, or zero for none */
    rp_vec3 across; /* a plane's first direction for steps */
    rp_vec3 grab, pivot;
    rp_vec3 anchor;  /* the one of those two that snaps */
    rp_vec2 start;   /* where `grab` was drawn */
    rp_vec2 slip;    /* from the cursor to there; it is kept, so nothing jumps */
    rp_ray ray;      /* through there */
    bool on_horizon; /* of its plane, so it slides sideways until the camera rises */

    /* Where no point could follow the cursor, its travel drives the angle, or the logarithm of the
     * scale, by this much for each window unit. Otherwise zero. */
    rp_vec2 dial;

    bool keeps_angles; /* its gizmo asks for no shear */
    double carry;      /* how far along a ray RP_DRAG_VIEW holds the point; 0 with a cursor */
} rpi_grip;

/* Where a drag over surfaces touches one. */
typedef struct rpi_contact {
    rp_vec3 point, normal;
    rp_id object;
    bool hidden; /* it began behind another surface, and has not come out yet */
} rpi_contact;

/* What a bound for each pixel remembers. */
typedef struct rpi_pace {
    rp_vec2 cursor;
    bool is_known;  /* the rest was kept by the last update */
    rp_vec3 offset; /* before steps and snaps */
    rp_vec2 drawn;  /* the grabbed point, at that offset */
    double drift;   /* window units by which the camera has moved it, in all */
} rpi_pace;

/* A point p goes to pivot + offset + linear * (p - pivot). */
typedef struct rpi_pose {
    rp_mat4 linear;
    rp_vec3 offset;
    double angle, scale;
    rp_id target;
    bool stuck;
    bool keeps_angles; /* a stretch that must not shear the objects */

    /* What one update remembers for the next. */
    bool begun;
    double free_angle; /* before steps */
    rp_vec3 spoke;     /* from the axis towards the cursor, at free_angle; zero until known */
    rpi_contact first_contact, contact;
    rpi_pace pace;
} rpi_pose;

/* What one update was given. */
typedef struct rpi_pull {
    const rpi_grip *grip;
    const rp_scene *scene;
    const rp_camera *camera;
    rpi_view view;           /* from where the grabbed point began */
    rp_vec2 cursor;          /* with the slip: where the grabbed point should be drawn */
    rp_drag_options options; /* with their defaults, and a filter that leaves out the objects */
    rp_hit_list *hits;
} rpi_pull;

/* `pivot` is the desc's or its stand-in, and NULL if there is neither. `drawing` is the camera that
 * draws the gizmo, which is not a ray's. */
rp_status rpi_ui_grip_init(rpi_grip *grip, const rp_camera *camera, rp_vec2 cursor,
                           const rp_drag_desc *desc, const rp_vec3 *pivot,
                           const rp_camera *drawing);

/* Each changes the pose, or sets `stuck` where it cannot follow the cursor. */
rp_status rpi_ui_pull_move(const rpi_pull *pull, rpi_pose *pose);
rp_status rpi_ui_pull_over_surface(const rpi_pull *pull, rpi_pose *pose);
rp_status rpi_ui_pull_turn(const rpi_pull *pull, rpi_pose *pose);
rp_status rpi_ui_pull_scale(const rpi_pull *pull, rpi_pose *pose);

/* A move with no bound for each pixel and no snap. */
rp_status rpi_ui_pull_to_cursor(const rpi_pull *pull, rpi_pose *pose);

/* Holds the pull's cursor back, as far as `limit_per_pixel` asks. */
rp_status rpi_ui_pace(rpi_pull *pull, rpi_pose *pose);

/* Rounds how far the pivot has moved along one unit direction, by the options' step. */
double rpi_ui_step_along(const rpi_pull *pull, rp_vec3 offset, rp_vec3 direction);

/* Whether the view's origin is drawn within a pixel or two of the horizon of a plane through it. */
static inline bool is_on_horizon(const rpi_view *view, rp_vec3 normal) {
    return fabs(vec3_dot(normal, view->sight)) < 2e-3;
}

static inline double round_to_step(double value, double step) {
    double steps = round(value / step);
    return step > 0 && isfinite(steps) ? steps * step : value;
}

#endif
