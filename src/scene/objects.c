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
    made->kernels = rpi_kernels_for(made->host.isa);
    made->free_slot = RPI_NONE;
    rpi_dynamic_init(&made->top, &made->host);
    *scene = made;
    return RP_OK;
}

void rp_scene_destroy(rp_scene *scene) {
    if (!scene) {
        return;
    }
    while (scene->indexed || scene->unindexed) {
        rpi_use_free(scene->indexed ? scene->indexed : scene->unindexed);
    }
    rpi_dynamic_free(&scene->top);
    rpi_free(&scene->host, scene->objects);
    rpi_free(&scene->host, scene->links);
    rpi_owner_free(scene);
}

static rp_status check_object(const rp_object *object) {
    rp_object whole;
    RPI_TRY(SIZED_NEED(rp_object, &whole, object));
    object = &whole;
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
    uint32_t slot = scene->top.item_count;
    if (scene->free_slot != RPI_NONE) {
        return RP_OK;
    }
    if (slot == RP_MAX_OBJECTS) {
        return RP_ERROR_LIMIT;
    }
    rpi_object *objects = rpi_grow(&scene->host, scene->objects, slot + 1, sizeof *objects);
    scene->objects = objects ? objects : scene->objects;
    rpi_link *links = rpi_grow(&scene->host, scene->links, slot + 1, sizeof *links);
    scene->links = links ? links : scene->links;
    RPI_TRY(objects && links ? rpi_dynamic_extend(&scene->top, slot + 1) : RP_ERROR_MEMORY);
    objects[slot] = (rpi_object){0};
    links[slot].next = RPI_NONE;
    scene->free_slot = slot;
    return RP_OK;
}

static void write_object(rp_scene *scene, uint32_t slot, const rp_object *given) {
    rpi_object *object = &scene->objects[slot];
    scene->sized_count += (uint32_t)(given->pixel_size > 0) - (object->pixel_size > 0);
    if (!scene->sized_count || given->pixel_size > scene->largest_pixel_size) {
        scene->largest_pixel_size = given->pixel_size;
    }
    *object = (rpi_object){rpi_affine_from(given->transform.m),
                           given->geometry,
                           given->tag,
                           given->layers ? given->layers : 1,
                           given->flags,
                           given->pixel_size,
                           object->generation};
    rpi_scene_place(scene, slot);
}

rp_status rp_scene_add(rp_scene *scene, const rp_object *object, rp_id *id) {
    RPI_TRY(scene ? check_object(object) : RP_ERROR_NULL);
    RPI_TRY(ensure_free_slot(scene));
    rpi_use *use = rpi_use_get(scene, object->geometry);
    if (!use) {
        return RP_ERROR_MEMORY;
    }
    uint32_t slot = scene->free_slot;
    scene->free_slot = scene->links[slot].next;
    scene->object_count++;
    rpi_use_join(use, slot);
    write_object(scene, slot, object);
    if (id) {
        *id = rpi_id_of(scene, slot);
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
    if (scene->objects[slot].generation < LAST_GENERATION) {
        scene->objects[slot].generation++;
        scene->links[slot].next = scene->free_slot;
        scene->free_slot = slot;
    }
    return RP_OK;
}

rp_status rp_scene_get(const rp_scene *scene, rp_id id, rp_object *object) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    RPI_TRY(SIZED_CHECK(rp_object, object));
    const rpi_object *held = &scene->objects[slot];
    rp_object copy = {.flags = held->flags,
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
    RPI_TRY(check_object(object));
    if (object->geometry != scene->objects[slot].geometry) {
        rpi_use *use = rpi_use_get(scene, object->geometry);
        if (!use) {
            return RP_ERROR_MEMORY;
        }
        rpi_use_leave(scene, slot);
        rpi_use_join(use, slot);
    }
    write_object(scene, slot, object);
    return RP_OK;
}

rp_status rp_scene_hide(rp_scene *scene, rp_id id, bool hidden) {
    uint32_t slot;
    RPI_TRY(find_slot(scene, id, &slot));
    uint32_t *flags = &scene->objects[slot].flags;
    *flags = hidden ? *flags | RP_HIDDEN : *flags & ~(uint32_t)RP_HIDDEN;
    rpi_scene_place(scene, slot);
    return RP_OK;
}
