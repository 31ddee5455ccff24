/* From window points to world rays and back, for any renderer's matrices. */
#ifndef RAYPICK_CAMERA_H
#define RAYPICK_CAMERA_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How a renderer reads clip space. Take a preset and add what differs:
 * RP_VULKAN | RP_REVERSED_DEPTH. There is no default, since a wrong guess looks nearly right. */
enum {
    RP_DEPTH_MINUS_ONE_TO_ONE = 1 << 0,
    RP_DEPTH_ZERO_TO_ONE = 1 << 1,
    RP_REVERSED_DEPTH = 1 << 2, /* the near plane is at depth 1 */
    RP_Y_DOWN = 1 << 3,         /* clip y = +1 is the bottom of the viewport */
    RP_LEFT_HANDED = 1 << 4,    /* look along +Z of view space; only the helpers below need it,
 and no preset implies it */

    RP_OPENGL = RP_DEPTH_MINUS_ONE_TO_ONE,
    RP_DIRECT3D = RP_DEPTH_ZERO_TO_ONE,
    RP_METAL = RP_DEPTH_ZERO_TO_ONE,
    RP_WEBGPU = RP_DEPTH_ZERO_TO_ONE,
    RP_VULKAN = RP_DEPTH_ZERO_TO_ONE | RP_Y_DOWN
};

/* In framebuffer pixels from the top-left corner (glViewport counts y from the bottom). Closed at
 * left and top, open at right and bottom. */
typedef struct rp_viewport {
    double x, y, width, height;
} rp_viewport;

/* Plain data: fill it with what you draw with, and change it whenever you like.
 *
 * Cursors, radii and regions are in window units, from the window's top-left corner. The centre
 * of pixel (i, j) is (i + 0.5, j + 0.5). */
typedef struct rp_camera {
    uint32_t size;
    uint32_t convention;
    rp_mat4 view;       /* world to view; affine */
    rp_mat4 projection; /* view to clip */
    rp_viewport viewport;
    double pixel_ratio; /* framebuffer pixels per window unit; 0 means 1 */
} rp_camera;

/* Where a world point is drawn. Start with RP_INIT(rp_screen_point). */
typedef struct rp_screen_point {
    uint32_t size;
    uint32_t in_front; /* not at or behind the eye of a perspective camera */
    uint32_t in_view;  /* in the viewport, between near and far */
    uint32_t reserved;
    double x, y;            /* window units; 0 unless in_front */
    double distance;        /* as a hit there would report it */
    double world_per_pixel; /* world units that one window unit spans there, vertically */
} rp_screen_point;

/* Helpers for those with no matrices of their own. Angles are in radians; `fov` and `height` span
 * the viewport's height; `aspect` is width / height. A perspective's z_far may be INFINITY.
 * Impossible arguments give a matrix that every query refuses. */
RP_API rp_mat4 rp_look_at(rp_vec3 eye, rp_vec3 target, rp_vec3 up, uint32_t convention);
RP_API rp_mat4 rp_perspective(double fov, double aspect, double z_near, double z_far,
                              uint32_t convention);
RP_API rp_mat4 rp_orthographic(double height, double aspect, double z_near, double z_far,
                               uint32_t convention);

/* The ray through a window point, inside the viewport or not. It starts at the eye (perspective)
 * or on the eye's plane (orthographic) and has a unit direction. Its limits are the near and far
 * planes; both are INFINITY where an oblique plane leaves nothing between them. */
RP_API rp_status rp_camera_ray(const rp_camera *camera, double x, double y, rp_ray *ray);

RP_API rp_status rp_camera_project(const rp_camera *camera, rp_vec3 world, rp_screen_point *point);

#ifdef __cplusplus
}
#endif
#endif
