/* The loaded models, placed in one scene. Objects count from 0 through all the files. */
#ifndef APP_WORLD_H
#define APP_WORLD_H

#include "options.h"

#include <raypick/io.h>
#include <raypick/pool.h>

typedef struct world_model {
    rp_model *model;
    rp_model_info info;    /* with its warnings */
    char *name;            /* its path, "<stdin>" or "built-in car" */
    uint32_t first_object; /* the world's number for its object 0 */
    rp_id root;            /* the group that holds it all; 0 where no command needs one */
    rp_id *node_ids;       /* for `view`, unless its tree is too deep for a scene; else NULL */
    uint32_t animation;    /* the one that --animation names, else its first, or RP_REST_POSE */
    double seconds;        /* the length of that animation */
} world_model;

typedef struct world_object {
    uint32_t model; /* in app_world.models */
    uint32_t index; /* in that model */
    uint32_t node;  /* likewise */
    const char *name;
    rp_id ids[RP_PART_KINDS]; /* by rp_part_kind; 0 where it has no such part */
} world_object;

/* A hit's tag is its object's number. Indexes are deferred: see rp_scene_build. */
typedef struct app_world {
    rp_pool *pool;
    rp_host host; /* all cores, and the kernels that RAYPICK_ISA names */
    rp_scene *scene;
    world_model *models;
    uint32_t *first_ids; /* for each object; those of its parts follow one another */
    uint32_t model_count, object_count, last_id;
    uint64_t faces, triangles, lines, points;
    bool has_splats;
    rp_box bounds; /* tight, in world space, as first posed */
} app_world;

/* Called on the loading thread with `done` from 0 to 1 over all files. Return false to give up. */
typedef bool world_progress(void *user, const char *file, double done);

/* Loads options->files (none: the built-in car), placed and posed as the options say. For `render`
 * and `view` it also reads normals, colours and textures. It prints nothing and shares nothing
 * with other worlds, so it may run on any thread: to open a dropped file, pass a copy of the
 * options with other `files`. Returns NULL on failure. `progress` may be NULL. */
app_world *world_load(const app_options *options, world_progress *progress, void *user,
                      app_error *error);

/* The same with a progress bar if stderr is a terminal, and the models' warnings printed. */
app_world *world_load_aloud(const app_options *options, app_error *error);

world_object world_object_at(const app_world *world, uint64_t number);

void world_print_warnings(const app_world *world);
void world_destroy(app_world *world);

/* Poses each animated model at this time of its animation; with `loop`, time wraps round. */
bool world_pose(app_world *world, double seconds, bool loop, app_error *error);

#endif
