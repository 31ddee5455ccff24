/* A camera of any convention, recast so that OpenGL draws what a pick finds, in floats. */
#ifndef VIEWER_LENS_H
#define VIEWER_LENS_H

#include <raypick/camera.h>

typedef struct lens {
    /* To a space where x is right, y is up, -z is ahead, and the scene lies within one unit. */
    rp_mat4 view;
    /* From there to the whole window. Depth spans the scene, within the camera's near and far. */
    rp_mat4 projection;

    rp_vec2 window; /* its size, in window units */
    rp_viewport viewport;
    double nearest, farthest; /* -z of the scene's box in that space, from the eye on */
    double winding;    /* 1 if front faces in that space are counter-clockwise on screen, or -1 */
    double pixel_lift; /* taken from a clip z, it moves a point one window unit nearer */
    double per_world_unit; /* the window units that one spans where w = 1 */
} lens;

/* The camera's viewport is in window units. */
lens lens_make(const rp_camera *camera, rp_vec2 window, rp_box scene_bounds);

/* Window x and y, and depth from -1 to 1 over the scene. False if it is not in the viewport. */
bool lens_point(const lens *eye, rp_vec3 world, rp_vec3 *drawn);

/* Likewise for the part of a segment that is in the viewport. */
bool lens_segment(const lens *eye, rp_vec3 from, rp_vec3 to, rp_vec3 drawn[2]);

#endif
