/* From raw pointer input to moved objects: a gizmo, pointer events and drags. Each works without
 * the others, and an editor joins them. Nothing here knows a window system or draws. Window units
 * are those of rp_pick's x and y; for a pointer or a drag that is a ray, one is a tenth of a degree
 * as seen from the ray's origin. Link with raypick_interact. */
#ifndef RAYPICK_INTERACT_H
#define RAYPICK_INTERACT_H

#include "select.h"
#include "snap.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Gizmo ---- */

/* One handle is one bit, and 0 is none. */
enum {
    RP_HANDLE_MOVE_X = 1 << 0,
    RP_HANDLE_MOVE_Y = 1 << 1,
    RP_HANDLE_MOVE_Z = 1 << 2,
    RP_HANDLE_MOVE_YZ = 1 << 3,
    RP_HANDLE_MOVE_ZX = 1 << 4,
    RP_HANDLE_MOVE_XY = 1 << 5,
    RP_HANDLE_MOVE_VIEW = 1 << 6,
    RP_HANDLE_TURN_X = 1 << 7,
    RP_HANDLE_TURN_Y = 1 << 8,
    RP_HANDLE_TURN_Z = 1 << 9,
    RP_HANDLE_TURN_VIEW = 1 << 10,
    RP_HANDLE_SCALE_X = 1 << 11,
    RP_HANDLE_SCALE_Y = 1 << 12,
    RP_HANDLE_SCALE_Z = 1 << 13,
    RP_HANDLE_SCALE_UNIFORM = 1 << 14,

    RP_HANDLES_MOVE = 0x007f,
    RP_HANDLES_TURN = 0x0780,
    RP_HANDLES_SCALE = 0x7800
};

/* Flags of a gizmo. */
enum {
    RP_GIZMO_LOCAL = 1 << 0, /* use the axes of its transform, not the world's */
    /* The handles that scale use the axes of its transform, whichever the others use, and their
     * drags have RP_NO_SHEAR. */
    RP_GIZMO_NO_SHEAR = 1 << 1
};

/* Plain data, like a camera. It keeps one size on screen, and leaves out the arrows that point at
 * the eye and the squares that are seen edge-on. */
typedef struct rp_gizmo {
    uint32_t size;
    uint32_t flags;
    uint32_t handles;   /* those to show, in any mix; 0 means RP_HANDLES_MOVE */
    uint32_t highlight; /* those to colour as hovered or held */
    rp_mat4 transform;  /* an object's, say: the gizmo sits at its origin */
    double length;      /* of an axis, in window units; 0 means 100 */
    double tolerance;   /* how near a handle counts as on it, in window units; 0 means 6 */
} rp_gizmo;

typedef struct rp_gizmo_vertex {
    rp_vec3 position; /* world space */
    rp_vec2 window;   /* the same point in window units, for a 2D overlay */
    uint8_t rgba[4];  /* sRGB, not premultiplied */
    uint32_t handle;
} rp_gizmo_vertex;

/* A capacity that is always enough for either call below. */
#define RP_MAX_GIZMO_VERTICES 2048u

/* Two vertices a line, three a triangle. Draw the lines and then the triangles, last of all,
 * blended, with no depth test and no culling. `count` is how many the gizmo has; at most
 * `capacity` are written. */
RP_API rp_status rp_gizmo_lines(const rp_gizmo *gizmo, const rp_camera *camera,
                                rp_gizmo_vertex *vertices, size_t capacity, size_t *count);
RP_API rp_status rp_gizmo_triangles(const rp_gizmo *gizmo, const rp_camera *camera,
                                    rp_gizmo_vertex *vertices, size_t capacity, size_t *count);

/* The handle at a window point, or 0. */
RP_API rp_status rp_gizmo_pick(const rp_gizmo *gizmo, const rp_camera *camera, double x, double y,
                               uint32_t *handle);

/* The handle that a ray points at, or 0, of the gizmo as `camera` draws it. The ray's limits do not
 * count. */
RP_API rp_status rp_gizmo_cast(const rp_gizmo *gizmo, const rp_camera *camera, const rp_ray *ray,
                               uint32_t *handle);

/* ---- Pointer events ---- */

typedef enum rp_input_kind {
    RP_INPUT_MOVE = 0,
    RP_INPUT_DOWN = 1,
    RP_INPUT_UP = 2,
    RP_INPUT_GONE = 3,  /* the mouse left the window, or (after its UP) a finger lifted */
    RP_INPUT_CANCEL = 4 /* Escape, or focus lost: gives up the pointer's presses */
} rp_input_kind;

/* What the window system reported. GONE and CANCEL need only `pointer`, and no scene or camera. */
typedef struct rp_input {
    uint32_t size;
    uint32_t kind;     /* rp_input_kind */
    uint64_t pointer;  /* your number for a mouse, pen or finger */
    double x, y;       /* window units */
    double seconds;    /* since any earlier moment; left at 0, there are no double clicks */
    uint32_t button;   /* of DOWN and UP, in your own numbering */
    uint32_t reserved; /* 0 */

    /* If it has a direction, it takes the place of x and y: a VR controller's, say. Such a pointer
     * needs a camera only for a gizmo, and its events have their window points at zero. */
    rp_ray ray;
} rp_input;

/* Each PRESS ends in one RELEASE or one CANCEL, and each DRAG_START in one DROP or that CANCEL.
 * RELEASE is followed by CLICK or DROP. Pressing on nothing gives the same events, for object 0. */
typedef enum rp_event_kind {
    RP_EVENT_ENTER = 1, /* the hover stands still while its pointer drags */
    RP_EVENT_LEAVE = 2,
    RP_EVENT_PRESS = 3,
    RP_EVENT_RELEASE = 4,
    RP_EVENT_CLICK = 5,
    RP_EVENT_DOUBLE_CLICK = 6, /* follows the second CLICK */
    RP_EVENT_DRAG_START = 7,   /* at the point of the press; a DRAG follows at once */
    RP_EVENT_DRAG = 8,         /* the cursor moved, or the camera did */
    RP_EVENT_DROP = 9,         /* at the point of the last DRAG */
    RP_EVENT_CANCEL = 10       /* by RP_INPUT_CANCEL, or because the object was removed */
} rp_event_kind;

typedef struct rp_event {
    uint32_t size;
    uint32_t kind; /* rp_event_kind */
    uint64_t pointer;
    uint32_t button; /* 0 for ENTER and LEAVE */

    /* What was entered, left or pressed: a handle of the gizmo, an object, or neither. */
    uint32_t handle;
    rp_id object;
    uint64_t tag;

    double x, y;             /* window units */
    double press_x, press_y; /* where the button went down; x and y for ENTER and LEAVE */

    /* Never NULL. Where the object was entered or pressed; for DRAG and DROP, what is now under the
     * cursor apart from that object and all below it. */
    const rp_hit *hit;
    void *reserved;
} rp_event;

/* More about an event. Start with RP_INIT(rp_event_details). */
typedef struct rp_event_details {
    uint32_t size;
    uint32_t from_ray; /* 1 if its pointer is a ray */
    rp_id source;      /* the object that it bubbled up from, or else its own */
    rp_ray ray;        /* if it is from one: this stands for its x and y */
} rp_event_details;

/* Flags of the options below. */
enum {
    /* Each further click on one spot names the next object stacked there, and a press there takes
     * the object that was clicked last. */
    RP_CYCLE_CLICKS = 1 << 0,
    /* An object's event is followed by the same for each group that was above it at the press, from
     * its parent upward. A group has one ENTER and one LEAVE however its members are crossed: it is
     * entered before them, and left after them. */
    RP_BUBBLE_EVENTS = 1 << 1,
    /* Events name the group that rp_scene_lift gives at `level`, in place of the object that was
     * hit. Their `hit` still names that object. */
    RP_LIFT_EVENTS = 1 << 2
};

typedef struct rp_pointer_options {
    uint32_t size;
    uint32_t flags;
    double drag_distance;        /* window units a press may move and still click; 0 means 4 */
    double double_click_seconds; /* 0 means 0.5 */
    const rp_filter *filter;
    const rp_snap_options *snap; /* picks with rp_snap, for a tolerance, points and lines */
    const rp_gizmo *gizmo;       /* picked ahead of the scene */
    void *reserved;              /* NULL */
    int32_t level;               /* for RP_LIFT_EVENTS; 0 is the topmost group */
    uint32_t unused;             /* 0 */
} rp_pointer_options;

/* The most pointers that are not gone, and likewise the most buttons that are down. */
#define RP_MAX_POINTERS 64u

/* The state of every pointer over one view of one scene, and a queue of events. It keeps none of
 * the scene, camera and options that it is given: pass the current ones each time. */
typedef struct rp_pointers rp_pointers;

RP_API rp_status rp_pointers_create(const rp_host *host, rp_pointers **pointers);
RP_API void rp_pointers_destroy(rp_pointers *pointers);

/* Queues the events that follow from one input. A press outside the viewport is ignored. */
RP_API rp_status rp_pointers_feed(rp_pointers *pointers, const rp_scene *scene,
                                  const rp_camera *camera, const rp_input *input,
                                  const rp_pointer_options *options);

/* Queues those that follow from changes under still pointers. Call it once a frame. */
RP_API rp_status rp_pointers_refresh(rp_pointers *pointers, const rp_scene *scene,
                                     const rp_camera *camera, const rp_pointer_options *options);

/* Takes the oldest event from the queue, or gives NULL. The event and its hit are valid until this
 * is called again. */
RP_API const rp_event *rp_pointers_next(rp_pointers *pointers);

/* These two are about the event that was taken last. The second keeps it from the groups that are
 * yet to hear of it. It does not stop the later events of that press, nor ENTER and LEAVE. */
RP_API rp_status rp_pointers_get_details(const rp_pointers *pointers, rp_event_details *details);
RP_API void rp_pointers_stop_bubbling(rp_pointers *pointers);

/* ---- Drags ---- */

typedef enum rp_drag_kind {
    RP_DRAG_VIEW = 0,    /* parallel to the screen; a ray carries it at its distance */
    RP_DRAG_AXIS = 1,    /* along `axis` */
    RP_DRAG_PLANE = 2,   /* in the plane through the grabbed point, square to `axis` */
    RP_DRAG_SURFACE = 3, /* over other objects, keeping its gap to the one nearest to the pivot */
    RP_DRAG_TURN = 4,    /* about `axis` through the pivot, by any number of turns */
    RP_DRAG_SCALE = 5    /* from the pivot: along `axis`, or uniformly if that is zero */
} rp_drag_kind;

typedef struct rp_drag_desc {
    uint32_t size;
    uint32_t kind; /* rp_drag_kind */
    rp_vec3 axis;  /* world space, of any length */
    uint32_t object_count;
    uint32_t handle; /* if not 0, it and `gizmo` take the place of kind, axis, grab and pivot */

    /* Moved as one, in the world, whatever groups they are in. One that is below another of them
     * moves once. With none, the drag only reports its motion. */
    const rp_id *objects;
    const rp_vec3 *grab;  /* the point that follows the cursor, such as a hit's position; NULL finds
                             one from the pivot */
    const rp_vec3 *pivot; /* NULL means the first object's origin, or with none the grabbed point */
    const rp_gizmo *gizmo;
    const rp_host *host;
    void *reserved; /* NULL */
} rp_drag_desc;

/* Flags of the options below. */
enum {
    /* Over a surface, tilt as its normal does. If the drag has an axis, turn that to the normal. */
    RP_ALIGN_TO_NORMAL = 1 << 0,
    /* A move's steps count from the world's origin, not from the start: the pivot is on a grid. */
    RP_STEP_ON_GRID = 1 << 1,
    /* A scale along an axis changes only the lengths of each object's own axes. Where an object
     * below it is turned across some of those, they change alike. The motion's transform then holds
     * only for the objects' origins. */
    RP_NO_SHEAR = 1 << 2,
    /* A move stops where rp_slide would, and goes on along the contact as far as the kind of drag
     * allows, however far the cursor leaps. The motion's target is then what stopped it. It does
     * nothing to turns and scales, and with RP_ALIGN_TO_NORMAL it is RP_ERROR_OPTION. */
    RP_COLLIDE = 1 << 3
};

/* These may change in mid-drag, as modifier keys do. */
typedef struct rp_drag_options {
    uint32_t size;
    uint32_t flags;
    double step;  /* world units, radians or a change of scale; 0 means none */
    double limit; /* the furthest a move may go, in world units; 0 means 20 times the eye's distance
                     from the start, or the view's height there if that is more */

    /* A move takes the grabbed point (by a handle, the pivot) as near as it can to the vertex,
     * midpoint, edge, line or point that this finds on another object. That comes before steps. */
    const rp_snap_options *snap;
    const rp_filter *filter; /* for surfaces, snaps and collisions. What is dragged is left out. */

    /* The furthest that one window unit of the cursor's travel may take a move, in world units; 0
     * means no bound. What would go faster lags, and is `stuck`. Steps, snaps and leaps from one
     * surface to another are not held back. */
    double limit_per_pixel;
} rp_drag_options;

/* All that a drag has done since it began. Start with RP_INIT(rp_motion). */
typedef struct rp_motion {
    uint32_t size;
    uint32_t stuck;    /* 1 while it cannot follow the cursor: at a limit, say, or the horizon */
    rp_mat4 transform; /* each object is at this times the world matrix that it began with */
    rp_vec3 grab;      /* where the grabbed point is now */
    rp_vec3 offset;    /* how far the pivot moved */
    double angle;      /* of a turn, in radians, signed as in rp_mat4_rotation */
    double scale;      /* above 0; 1 unless scaling */
    rp_id target;      /* the object that it snapped to or lies on, or 0 */
} rp_motion;

typedef struct rp_drag rp_drag;

/* Takes hold with the cursor at (x, y); nothing moves until the cursor or the camera does. It keeps
 * no pointer from `desc`. In these calls `scene` may be NULL if the drag has no objects, surface or
 * snap. An object in a group that is squeezed flat is RP_ERROR_SINGULAR. */
RP_API rp_status rp_drag_create(const rp_scene *scene, const rp_camera *camera, double x, double y,
                                const rp_drag_desc *desc, rp_drag **drag);

/* Leaves the objects where they are. */
RP_API void rp_drag_destroy(rp_drag *drag);

/* Follows the cursor and moves the objects, but for any that were removed. `motion` may be NULL. */
RP_API rp_status rp_drag_update(rp_drag *drag, rp_scene *scene, const rp_camera *camera, double x,
                                double y, const rp_drag_options *options, rp_motion *motion);

/* The same two with a ray for the cursor. `camera` is the one that draws the gizmo, and may be NULL
 * with no handle. Updating one sort of drag with the other's call is RP_ERROR_OPTION. */
RP_API rp_status rp_drag_create_ray(const rp_scene *scene, const rp_camera *camera,
                                    const rp_ray *ray, const rp_drag_desc *desc, rp_drag **drag);
RP_API rp_status rp_drag_update_ray(rp_drag *drag, rp_scene *scene, const rp_ray *ray,
                                    const rp_drag_options *options, rp_motion *motion);

/* Gives each object back the very transform that it began with. Later updates move nothing. A NULL
 * drag is allowed. */
RP_API rp_status rp_drag_cancel(rp_drag *drag, rp_scene *scene);

/* Moves some objects as one along `down`, which may have any length, until they rest on another.
 * With nothing that way they stay where they are, and it is a miss. The hit is as from rp_slide,
 * with its `t` in world units. `host` and `hit` may be NULL. */
RP_API rp_status rp_set_down(rp_scene *scene, const rp_id *objects, uint32_t object_count,
                             rp_vec3 down, const rp_filter *filter, const rp_host *host,
                             rp_hit *hit);

/* ---- Editor ---- */

/* Hover, click, shift-click, box select, the gizmo and drags, by the usual rules. A click selects
 * an object, and one on nothing clears the selection. A drag on nothing selects in a box. A drag on
 * an object or a handle moves the whole selection, after selecting that object if it was not. */
typedef struct rp_editor rp_editor;

/* A flag of the options below, for while Shift is held: a click toggles, and a box adds. */
enum { RP_EDITOR_EXTEND = 1 << 0 };

typedef struct rp_editor_options {
    uint32_t size;
    uint32_t flags;
    uint32_t select_flags; /* for the box, as in rp_select_options */
    uint32_t drag_kind;    /* rp_drag_kind, for a drag on an object itself */
    rp_vec3 drag_axis;

    /* Its filter, and RP_LIFT_EVENTS, hold for the box too; RP_BUBBLE_EVENTS is RP_ERROR_OPTION.
     * Its gizmo, if any, is a pattern: the editor's own copy gets a transform and a highlight. */
    const rp_pointer_options *pointer;
    const rp_drag_options *drag;
} rp_editor_options;

typedef enum rp_editor_activity {
    RP_EDITOR_IDLE = 0,
    RP_EDITOR_BOXING = 1,
    RP_EDITOR_DRAGGING = 2
} rp_editor_activity;

/* What one update did. */
enum {
    RP_EDITOR_SELECTED = 1 << 0, /* the selection may have changed */
    RP_EDITOR_MOVED = 1 << 1,    /* objects followed a drag, or were put back */
    RP_EDITOR_DROPPED = 1 << 2   /* a drag ended and was kept: the moment to record an undo */
};

/* Start with RP_INIT(rp_editor_state). Its pointers are valid until the next update. */
typedef struct rp_editor_state {
    uint32_t size;
    uint32_t activity; /* rp_editor_activity */
    uint32_t changes;
    uint32_t moved_count;
    rp_id hovered;  /* or 0 */
    rp_vec2 box[2]; /* two opposite corners, in window units; zeros unless it is boxing */

    /* To draw, or NULL. It sits amid the origins of what is selected, with the axes of the object
     * that was clicked last. */
    const rp_gizmo *gizmo;

    /* The objects of the present drag or the last one, and their own transforms at its start. Give
     * them to rp_scene_move_batch to undo it. */
    const rp_id *moved;
    const rp_mat4 *before;
    void *reserved;
} rp_editor_state;

RP_API rp_status rp_editor_create(const rp_host *host, rp_editor **editor);
RP_API void rp_editor_destroy(rp_editor *editor); /* it leaves the objects where they are */

/* Call it with each input of the button that selects, and once a frame with NULL. It acts on one
 * press at a time, and a ray draws no box. `state` may be NULL. A failure past the checking of
 * these options gives up the drag or the box, as RP_INPUT_CANCEL would. */
RP_API rp_status rp_editor_update(rp_editor *editor, rp_scene *scene, const rp_camera *camera,
                                  const rp_input *input, const rp_editor_options *options,
                                  rp_editor_state *state);

/* Of objects. It is the editor's, and you may change it between updates. */
RP_API rp_selection *rp_editor_selection(rp_editor *editor);

#ifdef __cplusplus
}
#endif
#endif
