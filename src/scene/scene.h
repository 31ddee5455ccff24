/* A scene: objects, their ids, and the BVH over them. */
#ifndef RP_SCENE_SCENE_H
#define RP_SCENE_SCENE_H

#include "base/budget.h"
#include "base/pages.h"
#include "base/plane.h"
#include "bvh/dynamic_tree.h"
#include "geometry/geometry.h"

typedef struct rpi_object {
    rpi_affine placement;              /* object to world */
    _Alignas(8) rp_geometry *geometry; /* NULL in a free slot, or in a mere group */
    _Alignas(8) uint64_t tag;
    uint32_t layers, flags;
    float pixel_size;
    uint32_t generation;
} rpi_object;

_Static_assert(sizeof(rpi_object) == 128, "an object is two cache lines");

/* Flags of an object beside the public ones. */
enum {
    RPI_IN_USE = 1 << 0,       /* the slot is not free */
    RPI_GROUPED = 1 << 1,      /* it has an rpi_member */
    RPI_HIDDEN_ABOVE = 1 << 2, /* a group above it has RP_HIDDEN */
    RPI_STALE = 1 << 3,        /* during a move: it, and all below it, are yet to be placed */
    RPI_WORLD_SIZED = 1 << 7,  /* it has an entry in the scene's `world_sizes` */
    RPI_ONLY_MOVES = 1 << 4,   /* its placement is a mere translation */
    RPI_BILLBOARD = RP_FACE_CAMERA | RP_SCREEN_SIZE
};

/* Of an object that has, or has had, a parent, a child or a billboard's flag. The links are slots
 * or RPI_NONE. */
typedef struct rpi_member {
    rpi_affine local; /* object to parent */
    uint32_t parent, first_child, next;
    uint32_t previous; /* of a first child, the last */
    uint32_t level;
    uint32_t billboard; /* its place in the scene's list, if it is one */
} rpi_member;

/* Chains the objects of a use, or the free slots. */
typedef struct rpi_link {
    uint32_t previous, next;
} rpi_link;

/* A BVH whose items are the slots. Its boxes are taken from an origin nearby, to suit floats.
 * Hidden and empty objects are nowhere in it. */
typedef struct rpi_scene_tree {
    rpi_dynamic_tree tree;
    rp_vec3 origin;
} rpi_scene_tree;

/* A use whose geometry awaits its index, or whose objects could have tighter boxes. */
typedef struct rpi_pending {
    rp_geometry *geometry;
    float seconds, lost;  /* its shares of the scene's `seconds_left` and `seconds_lost` */
    uint32_t next_object; /* to be given its tighter box; RPI_NONE until the index is finished */
} rpi_pending;

/* What billboards need of a camera. */
typedef struct rpi_facing {
    rpi_affine frame; /* from view space to the world */
    rp_plane pixel;   /* the world units in a window unit, as a function of (point - eye) */
    bool is_set;
} rpi_facing;

struct rp_scene {
    rp_host host;
    rpi_pages objects;
    rpi_scene_tree top;
    struct rpi_rebuild *rebuild; /* the next `top`, while one is being built */
    rpi_pages links;
    rpi_pages members; /* by slot, with room only where it is needed */
    uint32_t slot_count, object_count, free_slot;
    bool has_removed; /* until then the ids are 1 to object_count, and need no look at an object */

    rpi_pages pending; /* with room for every use */
    uint32_t pending_count, use_count;
    double seconds_left, most_seconds; /* of building; the most since there was none */
    double seconds_lost;               /* by each query, until then */

    uint32_t surface_count; /* of objects that may hide others */
    uint32_t thin_count;    /* of objects that are points or lines */
    uint32_t splat_count;   /* of those among them that are splats */

    /* Of objects with a size of either kind, and of those with one in the world: how many, and a
     * bound on each. */
    uint32_t sized_count, world_sized_count;
    float largest_pixel_size;
    double largest_world_size;
    rpi_pages world_sizes; /* by slot, with room only where it is needed */

    rp_id *billboards;
    uint32_t billboard_count;
    rpi_facing facing;
};

enum { RPI_SLOT_BITS = 24 };

RPI_INLINE rpi_object *rpi_object_at(const rp_scene *scene, uint32_t slot) {
    return rpi_pages_at(&scene->objects, slot, sizeof(rpi_object));
}

RPI_INLINE rpi_link *rpi_link_at(const rp_scene *scene, uint32_t slot) {
    return rpi_pages_at(&scene->links, slot, sizeof(rpi_link));
}

RPI_INLINE rpi_member *rpi_member_at(const rp_scene *scene, uint32_t slot) {
    return rpi_pages_at(&scene->members, slot, sizeof(rpi_member));
}

RPI_INLINE double rpi_world_size_of(const rp_scene *scene, uint32_t slot) {
    return rpi_object_at(scene, slot)->flags & RPI_WORLD_SIZED
               ? *(const double *)rpi_pages_at(&scene->world_sizes, slot, sizeof(double))
               : 0;
}

/* NULL for an object that stands alone. */
RPI_INLINE rpi_member *rpi_member_of(const rp_scene *scene, uint32_t slot) {
    return rpi_object_at(scene, slot)->flags & RPI_GROUPED ? rpi_member_at(scene, slot) : NULL;
}

RPI_INLINE uint32_t rpi_parent_of(const rp_scene *scene, uint32_t slot) {
    const rpi_member *member = rpi_member_of(scene, slot);
    return member ? member->parent : RPI_NONE;
}

RPI_INLINE uint32_t rpi_first_child_of(const rp_scene *scene, uint32_t slot) {
    const rpi_member *member = rpi_member_of(scene, slot);
    return member ? member->first_child : RPI_NONE;
}

/* Whether it has geometry that is not empty, and neither it nor a group above it is hidden. */
RPI_INLINE bool rpi_is_shown(const rpi_object *object) {
    return object->geometry && !(object->flags & (RP_HIDDEN | RPI_HIDDEN_ABOVE)) &&
           object->geometry->hull.half[0] >= 0;
}

RPI_INLINE rp_id rpi_id_of(const rpi_object *object, uint32_t slot) {
    return (rp_id)object->generation << RPI_SLOT_BITS | (slot + 1);
}

RPI_INLINE rp_id rpi_id_at(const rp_scene *scene, uint32_t slot) {
    return rpi_id_of(rpi_object_at(scene, slot), slot);
}

RPI_INLINE uint32_t rpi_slot_in(rp_id id) {
    return (uint32_t)(id % (1U << RPI_SLOT_BITS)) - 1;
}

/* RPI_NONE unless the id is that of a present object. */
RPI_INLINE uint32_t rpi_slot_of(const rp_scene *scene, rp_id id) {
    uint32_t slot = rpi_slot_in(id);
    if (!scene->has_removed) {
        return id - 1 < scene->object_count ? slot : RPI_NONE;
    }
    bool present = slot < scene->slot_count && rpi_object_at(scene, slot)->flags & RPI_IN_USE &&
                   rpi_id_at(scene, slot) == id;
    return present ? slot : RPI_NONE;
}

RPI_INLINE rp_status rpi_find_slot(const rp_scene *scene, rp_id id, uint32_t *slot) {
    *slot = scene ? rpi_slot_of(scene, id) : RPI_NONE;
    return !scene ? RP_ERROR_NULL : *slot == RPI_NONE ? RP_ERROR_ID : RP_OK;
}

RPI_INLINE void rpi_object_set_placement(rpi_object *object, rpi_affine placement) {
    object->placement = placement;
    object->flags &= ~(uint32_t)RPI_ONLY_MOVES;
    object->flags |= rpi_affine_only_moves(&placement) ? RPI_ONLY_MOVES : 0;
}

/* Its own transform. It must then be placed, along with all below it. */
RPI_INLINE void rpi_set_local(rp_scene *scene, uint32_t slot, rpi_affine local) {
    rpi_member *member = rpi_member_of(scene, slot);
    if (member) {
        member->local = local;
    } else {
        rpi_object_set_placement(rpi_object_at(scene, slot), local);
    }
}

/* ---- groups.c: parents and children ---- */

/* Whether a slot is `top`, or anywhere below it. */
bool rpi_is_within(const rp_scene *scene, uint32_t slot, uint32_t top);

/* The slot within `top` that comes after `slot` and all below that, or RPI_NONE. */
RPI_INLINE uint32_t rpi_next_beside(const rp_scene *scene, uint32_t top, uint32_t slot) {
    while (slot != top && rpi_member_at(scene, slot)->next == RPI_NONE) {
        slot = rpi_member_at(scene, slot)->parent;
    }
    return slot == top ? RPI_NONE : rpi_member_at(scene, slot)->next;
}

RPI_INLINE uint32_t rpi_next_within(const rp_scene *scene, uint32_t top, uint32_t slot) {
    uint32_t child = rpi_first_child_of(scene, slot);
    return child != RPI_NONE ? child : rpi_next_beside(scene, top, slot);
}

/* Declares `slot`, and runs its body for `top` and all below it, parents first. Hidden objects and
 * those with no geometry are among them: see rpi_is_shown. */
#define RPI_EACH_WITHIN(slot, scene, top)                                                          \
    for (uint32_t slot = (top); (slot) != RPI_NONE; (slot) = rpi_next_within(scene, top, slot))

/* Checks that an object, or a free slot, may have this parent, and takes the memory for it. Gives
 * the parent's slot, for rpi_attach, which cannot fail. The object must then be placed. */
rp_status rpi_prepare_parent(rp_scene *scene, uint32_t slot, rp_id parent, uint32_t *found);
void rpi_attach(rp_scene *scene, uint32_t slot, uint32_t parent);

/* For a slot that has room among the members. */
rpi_member *rpi_make_member(rp_scene *scene, uint32_t slot);

/* ---- billboards.c ---- */

/* Before an object takes on new flags: the first takes memory, so that the second cannot fail. */
rp_status rpi_prepare_billboard(rp_scene *scene, uint32_t slot, uint32_t flags);
void rpi_list_billboard(rp_scene *scene, uint32_t slot, uint32_t flags);

/* Turns and sizes the placement that a billboard has inherited. */
void rpi_face_camera(const rp_scene *scene, rpi_object *object, const rpi_affine *local);

/* Makes a new transform of an object keep any size that it has on screen. */
void rpi_keep_billboard_size(const rp_scene *scene, uint32_t slot, rpi_affine *local);

/* ---- uses.c: which objects use which geometry ---- */

/* Finds the use, or makes one that must be given an object at once. NULL when out of memory. */
rpi_use *rpi_use_get(rp_scene *scene, rp_geometry *geometry);
void rpi_use_join(rpi_use *use, uint32_t slot);

/* Frees the use along with its last object. */
void rpi_use_leave(rp_scene *scene, uint32_t slot);

/* Tells every scene that the geometry's index changed, and with `moved` that its hull did. */
void rpi_geometry_changed(rp_geometry *geometry, bool moved);

/* Builds its index, and then gives its objects their tighter boxes. */
rp_status rpi_geometry_work(rp_geometry *geometry, rpi_budget *budget);

/* ---- placement.c: keeping the BVH in step with the objects ---- */

rpi_aabb rpi_object_bounds(const rpi_object *object, rp_vec3 origin);

/* After a change to one object. */
void rpi_scene_place(rp_scene *scene, uint32_t slot);

/* After a change to an object that those below it inherit. */
void rpi_scene_place_group(rp_scene *scene, uint32_t top);

/* After marking objects RPI_STALE. It places each once, however many of the groups above it are
 * stale too; `any_group` may be false if none of them has a child. */
void rpi_scene_place_stale(rp_scene *scene, const rp_id *ids, size_t count, bool any_group);

/* For changes to many: give each changed slot to rpi_batch_place, between the other two. */
typedef struct rpi_place_batch {
    rp_scene *scene;
    bool wholesale; /* so many that one pass over the BVH costs less than a walk up it for each */
} rpi_place_batch;

rpi_place_batch rpi_batch_begin(rp_scene *scene, size_t count);
void rpi_batch_place(const rpi_place_batch *batch, uint32_t slot);
void rpi_batch_end(const rpi_place_batch *batch);

/* ---- rebuild.c: replacing a BVH that edits have made poor ---- */

/* After each edit: does a little of a rebuild, if one is due. */
void rpi_rebuild_note(rp_scene *scene, uint32_t slot);

/* After a wholesale change: rebuilds at once, if that is due. */
void rpi_rebuild_now(rp_scene *scene);

/* Spends spare time on a rebuild, if it would be of any use. */
void rpi_rebuild_work(rp_scene *scene, rpi_budget *budget);
bool rpi_rebuild_would_pay(const rp_scene *scene, double query_count);
void rpi_rebuild_cancel(rp_scene *scene);
size_t rpi_rebuild_bytes(const rp_scene *scene);

#endif
