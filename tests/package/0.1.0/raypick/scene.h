/* Objects: geometry placed in the world. After any change the next query is right. */
#ifndef RAYPICK_SCENE_H
#define RAYPICK_SCENE_H

#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any number of threads may query a scene at once. A call that takes a scene or a geometry
 * without `const` needs it, and the scenes and geometries joined to it by objects, to itself. */
typedef struct rp_scene rp_scene;

#define RP_MAX_OBJECTS 16777215u

/* Flags of an object. The first two are flags of a filter too, and either one culls. */
enum {
    RP_CULL_BACK = 1 << 8,
    RP_CULL_FRONT = 1 << 9,
    RP_HIDDEN = 1 << 10,
    /* For renderers that keep their winding rule under a mirroring transform, so that front and
     * back trade places. By default they stay, as in glTF and three.js. */
    RP_MIRROR_FLIPS_FRONT = 1 << 11
};

typedef struct rp_object {
    uint32_t size;
    uint32_t flags;
    rp_mat4 transform; /* object to world; affine. What it squeezes to no area is never hit. */
    uint64_t tag;      /* yours; hits carry it */
    uint32_t layers;   /* a bit for each layer that it is in; 0 means 1, the first */
    float pixel_size;  /* window units: the diameter of its points, or the width of its lines */
    rp_geometry *geometry;
    void *reserved; /* NULL */
} rp_object;

RP_API rp_status rp_scene_create(const rp_host *host, rp_scene **scene);
RP_API void rp_scene_destroy(rp_scene *scene); /* its geometries stay */

/* `id` may be NULL. Until one is removed, ids count up from 1. */
RP_API rp_status rp_scene_add(rp_scene *scene, const rp_object *object, rp_id *id);
RP_API rp_status rp_scene_remove(rp_scene *scene, rp_id id);

/* To change any field: get, edit, set. */
RP_API rp_status rp_scene_get(const rp_scene *scene, rp_id id, rp_object *object);
RP_API rp_status rp_scene_set(rp_scene *scene, rp_id id, const rp_object *object);

RP_API rp_status rp_scene_hide(rp_scene *scene, rp_id id, bool hidden);
RP_API rp_status rp_scene_move(rp_scene *scene, rp_id id, rp_mat4 transform);

/* Moves all of them or, on an error, none. The second takes 16 floats for each. */
RP_API rp_status rp_scene_move_batch(rp_scene *scene, const rp_id *ids, const rp_mat4 *transforms,
                                     size_t count);
RP_API rp_status rp_scene_move_batch_floats(rp_scene *scene, const rp_id *ids,
                                            const float *transforms, size_t count);

/* rp_geometry_build for every geometry in the scene, within one budget. Call it once a frame;
 * with nothing to build it returns at once. */
RP_API rp_status rp_scene_build(rp_scene *scene, double seconds, rp_clock *clock, double *progress);

typedef struct rp_scene_info {
    uint32_t size;
    uint32_t object_count;
    uint64_t bytes; /* held by the library, not counting geometries */
    rp_box bounds;  /* holds every object that is neither hidden nor endless; may be loose */
} rp_scene_info;

RP_API rp_status rp_scene_get_info(const rp_scene *scene, rp_scene_info *info);

#ifdef __cplusplus
}
#endif
#endif
