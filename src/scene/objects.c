/* The life of a scene and of its objects. */
#include "base/host.h"
#include "common/sized.h"
#include "scene/scene.h"

enum {
    OBJECT_FLAGS = RP_CULL_BACK | RP_CULL_FRONT | RP_HIDDEN | RP_MIRROR_FLIPS_FRONT,
    /* Ids stay below 2^53: a slot that has had this many objects is not used again. */
    LAST_GENERATION = (1 << (53 - RPI_SLOT_BITS)) - 1
};

rp_status rp_scene_create(const rp_host *host, rp_scene **scene) {
    void *owner = NULL;
    RPI_TRY(scene ? rpi_owner_create(host, sizeof **scene, &owner) : RP_ERROR_NULL);
    rp_scene *made = owner;
    made->free_slot = RPI_NONE;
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
    rpi_pages_free(&scene->pending, &scene->host);
    rpi_owner_free(scene, sizeof *scene);
}

static rp_status read_object(rp_object *object, const rp_object *given) {
    RPI_TRY(SIZED_NEED(rp_object, object, given));
    if (!object->geometry) {
        return RP_ERROR_NULL;
    }
    if (object->flags & ~(uint32_t)OBJECT_FLAGS || object->reserved) {
        return RP_ERROR_OPTION;
    }
    if (!(object->pixel_size >= 0) || isinf(object->pixel_size)) {
        return RP_ERROR_RADIUS;
    }
    return affine_check(object->transform.m);
}

static rp_status find_slot(const rp_scene *scene, rp_id id, uint32_t *slot) {
    if (!scene) {
        return RP_ERROR_NULL;
    }
    *slot = rpi_slot_of(scene, id);
    return *slot == RPI_NONE ? RP_ERROR_ID : RP_OK;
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

static bool is_surface(const rp_geometry *geometry) {
    return geometry && rpi_dimension_of(geometry->kind) == RPI_DIMENSION_SURFACES;
}

static void write_object(rp_scene *scene, uint32_t slot, const rp_object *given) {
    rpi_object *object = rpi_object_at(scene, slot);
    scene->sized_count += (uint32_t)(given->pixel_size > 0) - (object->pixel_size > 0);
    if (!scene->sized_count || given->pixel_size > scene->largest_pixel_size) {
        scene->largest_pixel_size = given->pixel_size;
    }
    scene->surface_count += (uint32_t)is_surface(given->geometry) - is_surface(object->geometry);
    object->geometry = given->geometry;
    object->tag = given->tag;
    object->layers = given->layers ? given->layers : 1;
    object->flags = given->flags;
    object->pixel_size = given->pixel_size;
    rpi_object_set_placement(object, rpi_affine_from(given->transform.m));
    rpi_scene_place(scene, slot);
}

rp_status rp_scene_add(rp_scene *scene, const rp_object *object, rp_id *id) {
    rp_object own;
    RPI_TRY(scene ? read_object(&own, object) : RP_ERROR_NULL);
    RPI_TRY(ensure_free_slot(scene));
    rpi_use *use = rpi_use_get(scene, own.geometry);
    if (!use) {
        return RP_ERROR_MEMORY;
    }
    uint32_t slot = scene->free_slot;
    scene->free_slot = rpi_link_at(scene, slot)->next;
    scene->object_count++;
    rpi_use_join(use, slot);
    write_object(scene, slot, &own);
    if (id) {
        *id = rpi_id_at(scene, slot);
    }
    return RP_OK;
}

rp_status rp_scene_remove(rp_scene *scene, rp_id id) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    rpi_use_leave(scene, slot);
    write_object(scene, slot, &RP_INIT(rp_object));
    scene->object_count--;
    scene->has_removed = true;
    if (rpi_object_at(scene, slot)->generation < LAST_GENERATION) {
        rpi_object_at(scene, slot)->generation++;
        rpi_link_at(scene, slot)->next = scene->free_slot;
        scene->free_slot = slot;
    }
    return RP_OK;
}

rp_status rp_scene_get(const rp_scene *scene, rp_id id, rp_object *object) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    RPI_TRY(SIZED_CHECK(rp_object, object));
    const rpi_object *held = rpi_object_at(scene, slot);
    rp_object copy = {.flags = held->flags & OBJECT_FLAGS,
                      .transform = rpi_affine_matrix(&held->placement),
                      .tag = held->tag,
                      .layers = held->layers,
                      .pixel_size = held->pixel_size,
                      .geometry = held->geometry};
    SIZED_WRITE(object, &copy);
    return RP_OK;
}

rp_status rp_scene_set(rp_scene *scene, rp_id id, const rp_object *object) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    rp_object own;
    RPI_TRY(read_object(&own, object));
    if (own.geometry != rpi_object_at(scene, slot)->geometry) {
        rpi_use *use = rpi_use_get(scene, own.geometry);
        if (!use) {
            return RP_ERROR_MEMORY;
        }
        rpi_use_leave(scene, slot);
        rpi_use_join(use, slot);
    }
    write_object(scene, slot, &own);
    return RP_OK;
}

rp_status rp_scene_hide(rp_scene *scene, rp_id id, bool hidden) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    uint32_t *flags = &rpi_object_at(scene, slot)->flags;
    *flags = hidden ? *flags | RP_HIDDEN : *flags & ~(uint32_t)RP_HIDDEN;
    rpi_scene_place(scene, slot);
    return RP_OK;
}
