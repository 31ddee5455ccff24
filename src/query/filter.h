/* What every query starts from, and the one place that says which objects take part in it, where
 * they are, and which of their points the filter keeps. */
#ifndef RP_QUERY_FILTER_H
#define RP_QUERY_FILTER_H

#include "camera/view.h"
#include "geometry/cutout.h"
#include "scene/scene.h"
#include <raypick/filter.h>

/* A BVH that one query made for itself, to use in place of a mesh's coarse bounds. */
typedef struct rpi_stand_in {
    const rp_geometry *geometry;
    uint32_t slot; /* the one object that it holds for, or RPI_NONE for all */
    rpi_bvh bvh;
} rpi_stand_in;

typedef struct rpi_query {
    const rp_scene *scene;
    rp_filter filter;        /* with `layers` filled in */
    const rpi_view *view;    /* NULL with no camera */
    rpi_stand_in *stand_ins; /* in the order of their geometries' addresses */
    uint32_t stand_in_count;
    bool sideless;    /* it sees from nowhere, so nothing is culled */
    bool takes_turns; /* rays that make no packet are interleaved, which takes 17 kB of stack */
    bool splats_only_hide; /* its rays find only surfaces, and of those only what can be seen */
} rpi_query;

rp_status rpi_query_init(rpi_query *query, const rp_scene *scene, const rp_filter *given,
                         const rpi_view *view);

static inline rp_status rpi_query_init_sideless(rpi_query *query, const rp_scene *scene,
                                                const rp_filter *given) {
    rp_status status = rpi_query_init(query, scene, given, NULL);
    query->sideless = true;
    return status;
}

/* ---- Objects ---- */

/* Objects in priority layers are searched first, and alone. */
typedef enum rpi_tier { RPI_ON_TOP, RPI_ORDINARY, RPI_ANY_TIER } rpi_tier;

RPI_INLINE rpi_tier rpi_first_tier(const rpi_query *query) {
    return query->filter.priority_layers ? RPI_ON_TOP : RPI_ORDINARY;
}

RPI_INLINE rpi_tier rpi_tier_of(const rpi_query *query, const rpi_object *object) {
    return object->layers & query->filter.priority_layers ? RPI_ON_TOP : RPI_ORDINARY;
}

RPI_INLINE bool rpi_blocks(const rpi_query *query, const rpi_object *object) {
    return (object->layers & query->filter.blocking_layers) != 0;
}

/* Whether it is one of some objects, or below one. */
bool rpi_is_within_any(const rp_scene *scene, uint32_t slot, const rp_id *ids, uint32_t count);

bool rpi_is_ignored(const rpi_query *query, uint32_t slot);

/* As something to find, or as a blocker. Hidden objects are not in the scene's BVH, so no query
 * comes to ask about them. */
RPI_INLINE bool rpi_takes_part(const rpi_query *query, uint32_t slot, rpi_tier tier) {
    const rpi_object *object = rpi_object_at(query->scene, slot);
    return object->layers & (query->filter.layers | query->filter.blocking_layers) &&
           (tier == RPI_ANY_TIER || tier == rpi_tier_of(query, object)) &&
           !(query->filter.ignore_count && rpi_is_ignored(query, slot));
}

/* An object as one query sees it. */
typedef struct rpi_instance {
    uint32_t slot;
    const rpi_object *object;
    const rp_geometry *geometry;
    const rpi_mesh *mesh; /* NULL for a shape */
    rpi_affine placement; /* to the world */
    rpi_affine transform; /* to the world less the query's origin */
    bool flipped; /* the front of its triangles is opposite to (b - a) x (c - a) in the world */
    bool flat;    /* its placement is singular, so some of its triangles may have no area left */
} rpi_instance;

/* False if its placement leaves nothing of it to be drawn. Games put objects away like that. */
bool rpi_instance_init(rpi_instance *instance, const rpi_query *query, uint32_t slot,
                       rp_vec3 origin);

const rpi_bvh *rpi_find_stand_in(const rpi_query *query, uint32_t slot,
                                 const rp_geometry *geometry);

/* Of a mesh. */
RPI_INLINE const rpi_bvh *rpi_bvh_of(const rpi_query *query, uint32_t slot,
                                     const rp_geometry *geometry) {
    return query->stand_in_count ? rpi_find_stand_in(query, slot, geometry) : &geometry->bvh;
}

/* ---- Points of objects ---- */

/* RP_CULL_BACK, RP_CULL_FRONT, both or neither. */
RPI_INLINE uint32_t rpi_culling(const rpi_query *query, const rpi_object *object) {
    return query->sideless ? 0
                           : (query->filter.flags | object->flags) & (RP_CULL_BACK | RP_CULL_FRONT);
}

RPI_INLINE bool rpi_is_culled(const rpi_query *query, const rpi_object *object, bool front) {
    return rpi_culling(query, object) & (front ? RP_CULL_FRONT : RP_CULL_BACK) &&
           rpi_dimension_of(object->geometry->kind) == RPI_DIMENSION_SURFACES;
}

RPI_INLINE bool rpi_has_cutouts(const rpi_query *query, const rp_geometry *geometry) {
    return rpi_mesh_of(geometry) && geometry->mesh.cutout_count &&
           !(query->filter.flags & RP_IGNORE_CUTOUTS);
}

/* Whether the filter may keep some points of a primitive and not others, clip planes apart. */
RPI_INLINE bool rpi_may_have_holes(const rpi_query *query, const rp_geometry *geometry) {
    return query->filter.accept || rpi_has_cutouts(query, geometry);
}

/* Culling, cutouts and the callback, for a hit that is filled in. Clip planes are left to the ray,
 * which decides them exactly, and to the visitor, which cuts by them. */
bool rpi_filter_keeps(const rpi_query *query, const rpi_object *object, const rp_hit *hit);

/* Fills in all that names a primitive, or a shape's face, but for its corners. */
RPI_INLINE void rpi_hit_name(rp_hit *hit, const rpi_object *object, uint32_t slot,
                             uint32_t primitive) {
    hit->kind = RP_HIT_FACE;
    hit->object = rpi_id_of(object, slot);
    hit->tag = object->tag;
    hit->primitive = primitive;
    hit->face = rpi_face_of(object->geometry, primitive);
}

#endif
