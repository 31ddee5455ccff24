/* The command line, parsed and checked. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "camera.h"
#include "error.h"

#include <raypick/raypick.h>

typedef enum app_command {
    COMMAND_INFO,
    COMMAND_PICK,
    COMMAND_CAST,
    COMMAND_SELECT,
    COMMAND_NEAREST,
    COMMAND_INSIDE,
    COMMAND_SLIDE,
    COMMAND_SECTION,
    COMMAND_RENDER,
    COMMAND_VIEW,
    COMMAND_COUNT
} app_command;

/* In the order of --help. */
typedef enum app_flag {
    FLAG_PIXEL,
    FLAG_AT,
    FLAG_POINT,
    FLAG_OBJECT,
    FLAG_PLANE,
    FLAG_POINTS,
    FLAG_RAY,
    FLAG_RAYS,
    FLAG_BY,
    FLAG_BALL,
    FLAG_ALL,
    FLAG_ANY,
    FLAG_RADIUS,
    FLAG_SNAP,
    FLAG_FEATURES,
    FLAG_FROM,
    FLAG_CREASE,
    FLAG_RECT,
    FLAG_LASSO,
    FLAG_CIRCLE,
    FLAG_BOX,
    FLAG_SPHERE,
    FLAG_TOUCHING,
    FLAG_WHAT,
    FLAG_ENCLOSED,
    FLAG_VISIBLE,
    FLAG_GROW,
    FLAG_OUTPUT,
    FLAG_WIREFRAME,
    FLAG_TOOL,
    FLAG_CAMERA,
    FLAG_TREE,
    FLAG_SIZE,
    FLAG_VIEWPORT,
    FLAG_EYE,
    FLAG_TARGET,
    FLAG_UP,
    FLAG_FOV,
    FLAG_ORTHO,
    FLAG_NEAR,
    FLAG_FAR,
    FLAG_LEFT_HANDED,
    FLAG_VIEW,
    FLAG_PROJECTION,
    FLAG_DEPTH,
    FLAG_Y_DOWN,
    FLAG_TRANSFORM,
    FLAG_TIME,
    FLAG_ANIMATION,
    FLAG_HIDE,
    FLAG_ONLY,
    FLAG_CULL,
    FLAG_CLIP,
    FLAG_CAP,
    FLAG_POINT_SIZE,
    FLAG_POINT_WIDTH,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT
} app_flag;

typedef enum app_tool { TOOL_PICK, TOOL_SELECT, TOOL_MEASURE, TOOL_MOVE, TOOL_SECTION } app_tool;

/* One --hide or --only. */
typedef struct app_name_rule {
    app_flag flag;
    const char *name;
} app_name_rule;

/* The scene's layers. An object that is taken away, while some below it stay, is in the second. */
enum { LAYER_SHOWN = 1, LAYER_TAKEN_AWAY = 2 };

/* What is left out has its default. Strings point into argv. */
typedef struct app_options {
    app_command command;
    rp_isa isa;                    /* RAYPICK_ISA */
    const char *given[FLAG_COUNT]; /* each flag's value as typed ("" if it takes none), or NULL */

    /* What to load */
    const char **files; /* "-" is standard input */
    size_t file_count;  /* 0 for the built-in car */
    rp_mat4 transform;
    double point_size, point_width; /* in window units, and in the world */
    double time;                    /* seconds */
    const char *animation;          /* NULL for each model's first */
    app_name_rule *rules;
    size_t rule_count;

    /* What to leave out: see options_filter */
    uint32_t cull; /* RP_CULL_BACK, RP_CULL_FRONT or 0 */
    uint32_t clip_count;
    rp_plane clip[RP_MAX_CLIP_PLANES];

    app_camera camera; /* only what was typed: see options_camera */

    /* A pick or a cast */
    rp_vec2 point;
    rp_ray ray;
    const char *query_file; /* --points or --rays */
    rp_snap_options snap;

    /* In space */
    rp_vec3 place;    /* --point */
    rp_plane plane;   /* --plane */
    rp_volume volume; /* --box or --sphere */
    uint32_t object;  /* --object or --touching */
    rp_vec3 by;
    double ball_radius;

    /* A selection */
    rp_region region;
    rp_element what;
    uint32_t select_flags; /* RP_SELECT_ENCLOSED, RP_SELECT_VISIBLE */
    rp_growth growth;      /* with --grow; its angle is the snap's crease_angle */

    /* render and view */
    const char *output;
    app_tool tool;

    bool json, all, any, wireframe, tree;
    bool posed;            /* --time or --animation */
    bool has_point;        /* --pixel or --at */
    bool within_radius;    /* --radius, --snap, or a size of points */
    bool has_region;       /* on screen or in space */
    bool selects_in_space; /* --box, --sphere or --touching */
    bool selects_at_point; /* --pixel or --at starts a selection */
    bool walk;             /* --camera walk: first person, not orbit */
} app_options;

/* `argv` holds what follows the command's name. Call options_release whatever it returns. */
bool options_parse(app_options *options, app_command command, int argc, char **argv,
                   app_error *error);
void options_release(app_options *options);

/* The kernel set that RAYPICK_ISA names. */
bool options_read_isa(rp_isa *isa, app_error *error);

/* --cull, --clip, --cap and what --only or isolating leaves to a layer. It points into `options`.
 */
rp_filter options_filter(const app_options *options);

/* The camera that was typed, with what is missing chosen to suit `bounds`. */
bool options_camera(const app_options *options, rp_box bounds, app_camera *camera,
                    app_error *error);

#endif
