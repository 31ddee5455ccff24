/* The two cameras that the user steers: first person, and orbit. Both move one app_camera. */
#ifndef VIEWER_RIG_H
#define VIEWER_RIG_H

#include "common/options.h"

typedef struct camera_rig {
    app_camera camera;
    bool first_person;
    rp_box bounds;            /* of the scene */
    bool keep_near, keep_far; /* as the user typed them; otherwise they follow the scene */
} camera_rig;

bool rig_start(camera_rig *rig, const app_options *options, rp_box bounds, app_error *error);
void rig_resize(camera_rig *rig, int width, int height);
void rig_set_bounds(camera_rig *rig, rp_box bounds);

/* By a drag of this many window units: about the eye in first person, else about the target. */
void rig_turn(camera_rig *rig, rp_vec2 drag);

/* `direction` is right, up and forward, each from -1 to 1. */
void rig_walk(camera_rig *rig, rp_vec3 direction, double seconds);

/* The point under a cursor at the target's depth: an anchor for when no surface is there. */
rp_vec3 rig_point_under(camera_rig *rig, rp_vec2 cursor);

/* The anchor stays where it is on screen, or follows the drag. Positive steps move in. */
void rig_zoom(camera_rig *rig, rp_vec3 anchor, double steps);
void rig_pan(camera_rig *rig, rp_vec3 anchor, rp_vec2 drag);

void rig_frame(camera_rig *rig, rp_box bounds);

typedef enum standard_view { VIEW_FRONT, VIEW_RIGHT, VIEW_TOP, VIEW_ISOMETRIC } standard_view;

/* Frames the scene from there, or from the opposite side. */
void rig_look_from(camera_rig *rig, standard_view side, bool opposite);

/* What is at the target's depth keeps its size. */
void rig_toggle_orthographic(camera_rig *rig);

#endif
