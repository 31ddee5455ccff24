/* From raw pointer input to moved objects: a gizmo, pointer events and drags. Each works without
 * the others. Nothing here knows a window system or draws. Window units are those of rp_pick's x
 * and y. Link with raypick_interact. */
#ifndef RAYPICK_INTERACT_H
#define RAYPICK_INTERACT_H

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

/* A flag of a gizmo: use the axes of its transform, not the world's. */
enum { RP_GIZMO_LOCAL = 1 << 0 };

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
     * cursor apart from that object. */
    const rp_hit *hit;
    void *reserved;
} rp_event;

/* A flag of the options below: each further click on one spot names the next object stacked there,
 * and a press there takes the object that was clicked last. */
enum { RP_CYCLE_CLICKS = 1 << 0 };

typedef struct rp_pointer_options {
    uint32_t size;
    uint32_t flags;
    double drag_distance;        /* window units a press may move and still click; 0 means 4 */
    double double_click_seconds; /* 0 means 0.5 */
    const rp_filter *filter;
    const rp_snap_options *snap; /* picks with rp_snap, for a tolerance, points and lines */
    const rp_gizmo *gizmo;       /* picked ahead of the scene */
    void *reserved;              /* NULL */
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

/* ---- Drags ---- */

typedef enum rp_drag_kind {
    RP_DRAG_VIEW = 0,    /* parallel to the screen */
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

    const rp_id *objects; /* moved as one. With none, the drag only reports its motion. */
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
    RP_STEP_ON_GRID = 1 << 1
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
    const rp_filter *filter; /* for surfaces and snaps. What is dragged is always left out. */
} rp_drag_options;

/* All that a drag has done since it began. Start with RP_INIT(rp_motion). */
typedef struct rp_motion {
    uint32_t size;
    uint32_t stuck;    /* 1 while it cannot follow the cursor: at a limit, say, or the horizon */
    rp_mat4 transform; /* world space: each object is at this times the transform it began with */
    rp_vec3 grab;      /* where the grabbed point is now */
    rp_vec3 offset;    /* how far the pivot moved */
    double angle;      /* of a turn, in radians, signed as in rp_mat4_rotation */
    double scale;      /* above 0; 1 unless scaling */
    rp_id target;      /* the object that it snapped to or lies on, or 0 */
} rp_motion;

typedef struct rp_drag rp_drag;

/* Takes hold with the cursor at (x, y); nothing moves until the cursor or the camera does. It keeps
 * no pointer from `desc`. In these calls `scene` may be NULL if the drag has no objects, surface or
 * snap. */
RP_API rp_status rp_drag_create(const rp_scene *scene, const rp_camera *camera, double x, double y,
                                const rp_drag_desc *desc, rp_drag **drag);

/* Leaves the objects where they are. */
RP_API void rp_drag_destroy(rp_drag *drag);

/* Follows the cursor and moves the objects, but for any that were removed. `motion` may be NULL. */
RP_API rp_status rp_drag_update(rp_drag *drag, rp_scene *scene, const rp_camera *camera, double x,
                                double y, const rp_drag_options *options, rp_motion *motion);

/* Gives each object back the very transform that it began with. Later updates move nothing. A NULL
 * drag is allowed. */
RP_API rp_status rp_drag_cancel(rp_drag *drag, rp_scene *scene);

#ifdef __cplusplus
}
#endif
#endif
