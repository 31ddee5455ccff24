/* What the left button does: pick, select, measure, move or cut. Their state lives in the session.
 */
#ifndef VIEWER_TOOLS_H
#define VIEWER_TOOLS_H

#include "common/options.h"
#include "viewer/window/panel.h"

#include <raypick/interact.h>

typedef struct session session;

typedef struct pointer_state {
    rp_vec2 at;
    bool shift, control;
} pointer_state;

typedef void click_handler(session *view, pointer_state pointer);

/* Only `keys`, `draw` and `describe` are needed. */
typedef struct tool {
    const key_hint *keys;

    /* Changes the options of each hover and click: to snap, say. */
    void (*adjust_pick)(const session *view, rp_vec2 at, app_options *options);
    /* Once a frame, if the cursor, the camera or the scene changed. */
    void (*update)(session *view);
    /* A left click, whose pick is in the session. */
    click_handler *click;
    click_handler *double_click; /* in place of the second click */

    /* A left drag. If the first returns false, the drag turns the camera. */
    bool (*begin_drag)(session *view, pointer_state pointer);
    void (*drag)(session *view, pointer_state pointer);
    void (*drop)(session *view);
    void (*cancel_drag)(session *view);

    /* Escape, outside a drag. */
    void (*clear)(session *view);
    /* A key, as its character. True if the tool has a use for it. */
    bool (*key)(session *view, int32_t key);

    void (*draw)(session *view);
    void (*describe)(const session *view, panel *content);
} tool;

extern const tool pick_tool, select_tool, measure_tool, move_tool, section_tool;

/* Window units, for the tools that snap. */
enum { SNAP_RADIUS = 10 };

/* A row with the object's number and name. */
void describe_object(const session *view, panel *content, uint32_t object);

void draw_gizmo(session *view, const rp_gizmo *gizmo);

typedef enum select_shape { SHAPE_BOX, SHAPE_LASSO, SHAPE_BRUSH } select_shape;

typedef struct select_state {
    rp_selection *selection; /* or NULL */
    select_shape shape;
    int brush_size; /* steps up or down from the usual */

    /* During a drag */
    rp_select_mode mode;
    rp_vec2 *points;
    size_t point_count, capacity;
    rp_selection *preview; /* what a drop would leave selected, or NULL */
    bool preview_stale;
    double preview_seconds; /* what the last one cost */
} select_state;

/* NULL in the tools that show no selection. */
const rp_selection *select_shown(const session *view);
void select_clear(session *view);

/* Selects the flat side that was picked or, among edges, the chain. */
click_handler select_around_pick;
void select_release(select_state *state);

/* Between two selected objects. Clear `is_current` when the selection or the scene changes. */
typedef struct gap_state {
    bool is_current, found;
    rp_vec3 from, to;
    double distance;
} gap_state;

void gap_update(session *view);
void gap_draw(session *view);
void gap_describe(const session *view, panel *content);

/* A point, an edge, a hole or a face. */
typedef struct measured {
    rp_hit hit;
    rp_feature feature;
    rp_mat4 placement; /* of its object, when those two were true */
} measured;

typedef struct measure_state {
    measured ends[2];
    int end_count;
    bool by_triangles; /* it snaps to every vertex and side, and not to features */
} measure_state;

/* Where its object has taken it since. An edge gets ends and a length even if it is no feature. */
measured measured_now(const session *view, const measured *then);
void measure_adjust_pick(const session *view, rp_vec2 at, app_options *options);

typedef struct move_step {
    rp_id node;
    rp_mat4 before;
} move_step;

typedef struct move_state {
    rp_vec3 middle; /* where the gizmo sits, in the space of the node that is chosen in the tree */
    uint32_t mode;  /* move, turn or scale */
    bool local_axes, collides;
    uint32_t handle; /* hovered or held */

    rp_drag *drag; /* or NULL */
    move_step dragged;
    double pixel; /* the world units in a window unit, where it was grabbed */
    rp_motion motion;

    move_step *steps; /* to undo, oldest first */
    size_t step_count;
} move_state;

/* After another node is chosen, or some of it is hidden. */
void move_centre_gizmo(session *view);
void move_undo(session *view);
void move_release(move_state *state);

typedef struct section_state {
    bool begun, cutting, warned;
    uint32_t plane;  /* among the options' clip planes */
    rp_mat4 frame;   /* the gizmo's; its Z points to the side that is cut away */
    uint32_t handle; /* hovered or held */
    rp_outline_list *outlines;

    rp_drag *drag; /* or NULL */
    rp_mat4 before;
} section_state;

/* Says once that open meshes have no caps, when caps are asked for and the index is ready. */
void section_warn(session *view);
void section_release(section_state *state);

enum { RAY_MAX_HITS = 256 };

/* A pick's ray, kept in the world so that one can walk around it. */
typedef struct frozen_ray {
    bool shown;
    rp_vec3 from, to;
    size_t hit_count; /* which may be more than are kept */
    rp_hit hits[RAY_MAX_HITS];
} frozen_ray;

void ray_freeze(session *view, const app_camera *camera, rp_vec2 point);
void ray_draw(session *view);

#endif
