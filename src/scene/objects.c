/* The life of a scene and of its objects. */
#include "base/host.h"
#include "common/sized.h"
#include "scene/scene.h"

enum {
    OBJECT_FLAGS = RP_CULL_BACK | RP_CULL_FRONT | RP_HIDDEN | RP_MIRROR_FLIPS_FRONT | RPI_BILLBOARD,
    /* Ids stay below 2^53: a slot that has had this many objects is not used again. */
    LAST_GENERATION = (1 << (53 - RPI_SLOT_BITS)) - 1
};

rp_status rp_scene_create(const rp_host *host, rp_scene **scene) {
    void *owner = NULL;
    RPI_TRY(scene ? rpi_owner_create(host, sizeof **scene, &owner) : RP_ERROR_NULL);
    rp_scene *made = owner;
    made->free_slot = RPI_NONE;
    rpi_host_prefer_small_pages(&made->host);
    rpi_dynamic_init(&made->top.tree, &made->host);
    *scene = made;
    return RP_OK;
}

void rp_scene_destroy(rp_scene *scene) {
    if (!scene) {
        return;
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        if (rpi_object_at(scene, slot)->geometry) {
            rpi_use_leave(scene, slot);
        }
    }
    rpi_rebuild_cancel(scene);
    rpi_dynamic_free(&scene->top.tree);
    rpi_pages_free(&scene->objects, &scene->host);
    rpi_pages_free(&scene->links, &scene->host);
    rpi_pages_free(&scene->members, &scene->host);
    rpi_pages_free(&scene->world_sizes, &scene->host);
    rpi_pages_free(&scene->pending, &scene->host);
    rpi_free(&scene->host, scene->billboards);
    rpi_owner_free(scene, sizeof *scene);
}

static rp_status read_object(rp_object *object, const rp_object *given) {
    RPI_TRY(SIZED_NEED(rp_object, object, given));
    if (object->flags & ~(uint32_t)OBJECT_FLAGS || object->reserved) {
        return RP_ERROR_OPTION;
    }
    if (!(object->pixel_size >= 0) || isinf(object->pixel_size) || !(object->world_size >= 0) ||
        isinf(object->world_size)) {
        return RP_ERROR_RADIUS;
    }
    return affine_check(object->transform.m);
}

static rp_status ensure_free_slot(rp_scene *scene) {
    uint32_t slot = scene->slot_count;
    if (scene->free_slot != RPI_NONE) {
        return RP_OK;
    }
    RPI_TRY(slot < RP_MAX_OBJECTS ? RP_OK : RP_ERROR_LIMIT);
    RPI_TRY(rpi_pages_reserve(&scene->objects, &scene->host, slot, sizeof(rpi_object)));
    RPI_TRY(rpi_pages_reserve(&scene->links, &scene->host, slot, sizeof(rpi_link)));
    RPI_TRY(rpi_dynamic_extend(&scene->top.tree, slot + 1, slot + 1));
    *rpi_object_at(scene, slot) = (rpi_object){0};
    rpi_link_at(scene, slot)->next = RPI_NONE;
    scene->free_slot = scene->slot_count++;
    return RP_OK;
}

/* Adds 1 or -1 to the scene's counts of the kinds that the object is of. */
static void count_object(rp_scene *scene, const rpi_object *object, uint32_t change) {
    if (object->geometry) {
        bool surface = rpi_dimension_of(object->geometry->kind) == RPI_DIMENSION_SURFACES;
        *(surface ? &scene->surface_count : &scene->thin_count) += change;
        scene->splat_count += object->geometry->kind == RPI_SPLATS ? change : 0;
    }
    scene->sized_count += object->pixel_size > 0 || object->flags & RPI_WORLD_SIZED ? change : 0;
    scene->world_sized_count += object->flags & RPI_WORLD_SIZED ? change : 0;
}

/* All but its place. Only taking on a geometry or a world size can fail. */
static rp_status write_object(rp_scene *scene, uint32_t slot, const rp_object *given) {
    rpi_object *object = rpi_object_at(scene, slot);
    if (given->world_size > 0) {
        RPI_TRY(rpi_pages_reserve(&scene->world_sizes, &scene->host, slot, sizeof(double)));
    }
    if (given->geometry != object->geometry) {
        rpi_use *use = given->geometry ? rpi_use_get(scene, given->geometry) : NULL;
        RPI_TRY(use || !given->geometry ? RP_OK : RP_ERROR_MEMORY);
        if (object->geometry) {
            rpi_use_leave(scene, slot);
        }
        if (use) {
            rpi_use_join(use, slot);
        }
    }
    count_object(scene, object, UINT32_MAX);
    if (!scene->sized_count || given->pixel_size > scene->largest_pixel_size) {
        scene->largest_pixel_size = given->pixel_size;
    }
    if (!scene->world_sized_count || given->world_size > scene->largest_world_size) {
        scene->largest_world_size = given->world_size;
    }
    rpi_list_billboard(scene, slot, given->flags);
    object->geometry = given->geometry;
    object->tag = given->tag;
    object->layers = given->layers ? given->layers : 1;
    object->flags = (object->flags & RPI_GROUPED) | RPI_IN_USE | given->flags;
    object->pixel_size = given->pixel_size;
    if (given->world_size > 0) {
        object->flags |= RPI_WORLD_SIZED;
        *(double *)rpi_pages_at(&scene->world_sizes, slot, sizeof(double)) = given->world_size;
    }
    count_object(scene, object, 1);
    return RP_OK;
}

static rp_status set_object(rp_scene *scene, uint32_t slot, const rp_object *given) {
    uint32_t parent;
    RPI_TRY(rpi_prepare_parent(scene, slot, given->parent, &parent));
    RPI_TRY(rpi_prepare_billboard(scene, slot, given->flags));
    RPI_TRY(write_object(scene, slot, given));
    rpi_attach(scene, slot, parent);
    rpi_set_local(scene, slot, rpi_affine_from(given->transform.m));
    rpi_scene_place_group(scene, slot);
    return RP_OK;
}

rp_status rp_scene_add(rp_scene *scene, const rp_object *object, rp_id *id) {
    rp_object own;
    RPI_TRY(scene ? read_object(&own, object) : RP_ERROR_NULL);
    RPI_TRY(ensure_free_slot(scene));
    uint32_t slot = scene->free_slot, next_free = rpi_link_at(scene, slot)->next;
    RPI_TRY(set_object(scene, slot, &own));
    scene->free_slot = next_free;
    scene->object_count++;
    if (id) {
        *id = rpi_id_at(scene, slot);
    }
    return RP_OK;
}

/* Its links to others stay, for the removal to go on by. */
static void free_slot(rp_scene *scene, uint32_t slot) {
    rpi_object *object = rpi_object_at(scene, slot);
    (void)write_object(scene, slot, &RP_INIT(rp_object));
    object->flags = 0;
    scene->object_count--;
    if (object->generation < LAST_GENERATION) {
        object->generation++;
        rpi_link_at(scene, slot)->next = scene->free_slot;
        scene->free_slot = slot;
    }
}

rp_status rp_scene_remove(rp_scene *scene, rp_id id) {
    RPI_TRY(rp_scene_hide(scene, id, true)); /* which takes them all out of the BVH */
    uint32_t top = rpi_slot_in(id);
    rpi_attach(scene, top, RPI_NONE);
    for (uint32_t slot = top, next; slot != RPI_NONE; slot = next) {
        next = rpi_next_within(scene, top, slot);
        free_slot(scene, slot);
    }
    scene->has_removed = true;
    return RP_OK;
}

static rp_id parent_id(const rp_scene *scene, uint32_t slot) {
    uint32_t parent = rpi_parent_of(scene, slot);
    return parent == RPI_NONE ? 0 : rpi_id_at(scene, parent);
}

rp_status rp_scene_get(const rp_scene *scene, rp_id id, rp_object *object) {
    uint32_t slot;
    RPI_TRY(rpi_find_slot(scene, id, &slot));
    RPI_TRY(SIZED_CHECK(rp_object, object));
    const rpi_object *held = rpi_object_at(scene, slot);
    const rpi_member *member = rpi_member_of(scene, slot);
    rp_object copy = {.flags = held->flags & OBJECT_FLAGS,
                      .transform = rpi_affine_matrix(member ? &member->local : &held->placement),
                      .tag = held->tag,
                      .layers = held->layers,
                      .pixel_size = held->pixel_size,
                      .geometry = held->geometry,
                      .parent = parent_id(scene, slot),
                      .world_size = rpi_world_size_of(scene, slot)};
    SIZED_WRITE(object, &copy);
    return RP_OK;
}

rp_status rp_scene_set(rp_scene *scene, rp_id id, const rp_object *object) {
    uint32_t slot;
    rp_object own;
    RPI_TRY(rpi_find_slot(scene, id, &slot));
    RPI_TRY(read_object(&own, object));
    if (object->size < offsetof(rp_object, parent) + sizeof own.parent) {
        own.parent = parent_id(scene, slot);
    }
    if (object->size < offsetof(rp_object, world_size) + sizeof own.world_size) {
        own.world_size = rpi_world_size_of(scene, slot);
    }
    return set_object(scene, slot, &own);
}

rp_status rp_scene_hide(rp_scene *scene, rp_id id, bool hidden) {
    uint32_t slot;
    RPI_TRY(rpi_find_slot(scene, id, &slot));
    uint32_t *flags = &rpi_object_at(scene, slot)->flags;
    if (hidden != ((*flags & RP_HIDDEN) != 0)) {
        *flags ^= RP_HIDDEN;
        rpi_scene_place_group(scene, slot);
    }
    return RP_OK;
}
