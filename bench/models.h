/* The meshes that cases run on, each with a camera, and cursors over them. */
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

#include "support/meshes.h"
#include <raypick/raypick.h>

enum { WINDOW_WIDTH = 1920, WINDOW_HEIGHT = 1080 };

#define SIZED_MODELS "skull 1M 10M"
#define CLIFF_MODELS "1M-shuffled cad stadium identical concentric grid"
#define EVERY_MODEL SIZED_MODELS " " CLIFF_MODELS

typedef struct bench_model {
    char name[64];
    test_mesh mesh;
    rp_camera camera;
} bench_model;

/* One of EVERY_MODEL. False if it is the skull, and its file is absent. */
bool model_make(const char *name, bench_model *model);

/* All of a file's triangles as one mesh. */
void model_read(const char *path, bench_model *model);

/* A perspective in which a ball spans the window's height. */
rp_camera camera_on_ball(rp_vec3 centre, double radius);

/* From the world to pixels from the middle of the window, times w. */
void window_matrix(const rp_camera *camera, float matrix[16]);

/* Pixel centres in the square in the middle of the window: the first half at random, the second
 * along a path, a few pixels a step. */
void cursor_trail(test_random *random, rp_vec2 *cursors, uint32_t count);

/* Rounded to floats, so that a peer can take the very same ray. */
rp_ray cursor_ray(const rp_camera *camera, rp_vec2 cursor);
rp_ray float_ray(rp_vec3 origin, rp_vec3 direction);

/* Of a perspective, unrounded, and scaled so that its t is the depth. That makes it linear in x and
 * y. */
rp_ray window_ray(const rp_camera *camera, rp_vec2 point);

/* A scene of one mesh. */
typedef struct mesh_scene {
    rp_geometry *geometry;
    rp_scene *scene;
} mesh_scene;

mesh_scene mesh_scene_create(const test_mesh *mesh, uint32_t flags, const rp_host *host);
void mesh_scene_destroy(mesh_scene *scene);

#endif
