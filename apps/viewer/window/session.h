/* The state of `raypick view`, and what its input, its tools and its drawing all do with it. */
#ifndef VIEWER_SESSION_H
#define VIEWER_SESSION_H

#include "common/query.h"
#include "loader.h"
#include "rig.h"
#include "tree.h"
#include "viewer/draw/picture.h"
#include "viewer/tools/tools.h"
#include "window.h"

/* A pick, with all that it takes to repeat it. */
typedef struct pick_record {
    bool made;
    rp_hit hit;         /* the nearest; its object is 0 for a miss */
    rp_feature feature; /* of what a snap found */
    double seconds_taken;
    rp_vec2 point;
    app_camera camera;
    app_options options;
} pick_record;

struct session {
    app_window window;
    picture image;
    app_options options; /* as typed, and then as keys and dropped files change them */

    app_world *world;  /* NULL until the first load ends */
    loader *loaded;    /* of the world: it holds the file names */
    loader *loading;   /* or NULL */
    double index_done; /* 0..1 */
    bool index_was_built, playing;
    camera_rig rig;

    bool cursor_inside;
    rp_vec2 cursor;
    app_hits hits;
    pick_record hovered, picked;

    const tool *active_tool;
    select_state select;
    gap_state gap;
    measure_state measure;
    move_state move;
    section_state section;
    frozen_ray ray;
    model_tree tree;

    bool wireframe_held, panel_hidden, creases_hidden;
    app_error message; /* shown until the next press; a status of 0 is good news */

    bool scene_stale; /* the camera or the objects changed since they were drawn */
    bool hover_stale; /* the cursor moved, or what it looks for changed */
    bool overlay_stale;
    bool quit;
    app_error failure; /* why it quit, if its status is not 0 */
};

rp_camera session_camera(const session *view);

/* Picks as the active tool wants, leaving every hit in `hits`. */
void session_pick(session *view, rp_vec2 point, pick_record *record);

/* A click: picks, remembers the pick and with --json prints it. */
void session_click(session *view, rp_vec2 point);

/* After a move or a pose. */
void session_objects_changed(session *view);

void session_use_tool(session *view, app_tool which);

/* Quits if standard output has gone. */
void session_flush(session *view);

void session_say(session *view, const char *text);

/* True for RP_OK. Otherwise shows "culprit: why" in the window. */
bool session_check(session *view, rp_status status, const char *culprit);

/* The length of the longest animation; 0 if nothing moves. */
double session_animation_seconds(const session *view);

/* Decimal places that suit the size of the model. */
int session_decimals(const session *view);

#endif
