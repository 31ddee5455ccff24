/* The feature edges of a world's meshes, for drawing. Instances share those of their part. */
#ifndef VIEWER_CREASES_H
#define VIEWER_CREASES_H

#include "gpu_world.h"

/* Asks for the edge tables, which rp_scene_build then makes. A mesh that an animation deforms gets
 * none, since each pose would make it anew. */
rp_status creases_ask_for_tables(const gpu_world *gpu);

/* Finds those of some more parts, for about this long. It is quick once the tables are built. */
rp_status creases_find(gpu_world *gpu, double seconds);

static inline bool creases_are_found(const gpu_world *gpu) {
    return gpu->creases_done == gpu->world->object_count;
}

#endif
