/* Objects: geometry placed in the world, alone or in groups. After any change the next query is
 * right. */
#ifndef RAYPICK_SCENE_H
#define RAYPICK_SCENE_H

#include "camera.h"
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
    /* From the object to its parent, or with none to the world; affine. What is squeezed to no
     * area is never hit. */
    rp_mat4 transform;
    uint64_t tag;          /* yours; hits carry it */
    uint32_t layers;       /* a bit for each layer that it is in; 0 means 1, the first */
    float pixel_size;      /* window units: the diameter of its points, or the width of its lines */
    rp_geometry *geometry; /* NULL for an object that only holds others */
    void *reserved;        /* NULL */
    rp_id parent;          /* 0 for none; see "Groups" below */
    /* As `pixel_size`, in world units, which its transform does not scale. At each depth the larger
     * of the two counts. A struct too short to hold it leaves it as it is. */
    double world_size;
} rp_object;

RP_API rp_status rp_scene_create(const rp_host *host, rp_scene **scene);
RP_API void rp_scene_destroy(rp_scene *scene); /* its geometries stay */

/* `id` may be NULL. Until one is removed, ids count up from 1. */
RP_API rp_status rp_scene_add(rp_scene *scene, const rp_object *object, rp_id *id);
RP_API rp_status rp_scene_remove(rp_scene *scene, rp_id id);

/* To change any field: get, edit, set. A struct too short to hold `parent` leaves it as it is. */
RP_API rp_status rp_scene_get(const rp_scene *scene, rp_id id, rp_object *object);
RP_API rp_status rp_scene_set(rp_scene *scene, rp_id id, const rp_object *object);

RP_API rp_status rp_scene_hide(rp_scene *scene, rp_id id, bool hidden);
RP_API rp_status rp_scene_move(rp_scene *scene, rp_id id, rp_mat4 transform);

/* Moves all of them or, on an error, none. The second takes 16 floats for each. */
RP_API rp_status rp_scene_move_batch(rp_scene *scene, const rp_id *ids, const rp_mat4 *transforms,
                                     size_t count);
RP_API rp_status rp_scene_move_batch_floats(rp_scene *scene, const rp_id *ids,
                                            const float *transforms, size_t count);

/* ---- Groups ----
 *
 * Any object can be the parent of others, and is then a group. Moving, hiding or removing it, or
 * naming it in a filter's `ignore`, does so to all below it. Its layers, tag and other flags are
 * its own. A hit or a selection names the object that has the geometry; lift it to find a group. */

/* An object with no parent is at level 0, its children are at level 1, and so on up to this. */
#define RP_MAX_LEVEL 1023u

/* A flag of the call below: change the object's transform so that it stays where it is, to within
 * rounding. That is RP_ERROR_SINGULAR if the new parent's world matrix has no inverse. */
enum { RP_KEEP_IN_WORLD = 1 << 0 };

/* Makes an object the last child of `parent`, or with 0 frees it; all below it come along. Giving
 * it the parent that it has changes nothing. Here and in rp_scene_add and rp_scene_set, a parent
 * that is the object or below it is RP_ERROR_CYCLE, and too many levels are RP_ERROR_NESTING. */
RP_API rp_status rp_scene_set_parent(rp_scene *scene, rp_id id, rp_id parent, uint32_t flags);

/* From the object to the world: the product of the transforms from the top down, rounded at each
 * step as by rp_mat4_multiply. Where that overflows, the object is squeezed to a point. */
RP_API rp_status rp_scene_get_world(const rp_scene *scene, rp_id id, rp_mat4 *world);

/* As rp_scene_info.bounds, for one object and all below it. */
RP_API rp_status rp_scene_get_bounds(const rp_scene *scene, rp_id id, rp_box *bounds);

/* The five calls below give 0 or false for an id that names no object. */

/* Whether it, or any group above it, has RP_HIDDEN. */
RP_API bool rp_scene_is_hidden(const rp_scene *scene, rp_id id);

/* Whether `id` is `group` itself, or anywhere below it. */
RP_API bool rp_scene_is_within(const rp_scene *scene, rp_id id, rp_id group);

/* The group at a level above an object: 0 is the topmost, 1 the next on the way down, and a level
 * that is not above it gives the object itself. A negative level counts upward, from -1 for its
 * parent, and stops at the topmost. */
RP_API rp_id rp_scene_lift(const rp_scene *scene, rp_id id, int32_t level);

/* Step through a group: start with `after` = 0, and go on until they give 0. The first gives its
 * children, in the order in which they joined. The second gives all below it, each followed by all
 * below that. Group 0 stands for the scene, whose children are the objects with no parent. */
RP_API rp_id rp_scene_next_child(const rp_scene *scene, rp_id group, rp_id after);
RP_API rp_id rp_scene_next_below(const rp_scene *scene, rp_id group, rp_id after);

/* ---- Billboards ----
 *
 * Flags of an object, for icons, lights and labels. They go into its world matrix, by the camera
 * that the scene was last given, and all below it follow. So draw it with rp_scene_get_world, and
 * every query finds it as drawn. Until there is a camera they do nothing. */
enum {
    /* Its axes keep their lengths, and point along those of the camera's view space. */
    RP_FACE_CAMERA = 1 << 29,
    /* One unit of its own transform spans one window unit at its origin, whatever the groups above
     * it scale by. At or behind the eye of a perspective it is squeezed to a point. */
    RP_SCREEN_SIZE = 1 << 30
};

/* Call it whenever the camera changes, or with NULL to take it away. It costs a move of each
 * billboard. No other object, and no query's own camera, depends on it. */
RP_API rp_status rp_scene_set_camera(rp_scene *scene, const rp_camera *camera);

/* ---- The whole scene ---- */

/* rp_geometry_build for every geometry in the scene, within one budget. Call it once a frame;
 * with nothing to build it returns at once. */
RP_API rp_status rp_scene_build(rp_scene *scene, double seconds, rp_clock *clock, double *progress);

/* Whether that many queries would lose more time by scanning than the rest of the build takes.
 * Count the queries so far and those that are waiting, and build once this says so. */
RP_API bool rp_scene_should_build(const rp_scene *scene, double query_count);

/* rp_geometry_add_edge_table for every geometry that is in the scene now. */
RP_API rp_status rp_scene_add_edge_tables(rp_scene *scene);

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
