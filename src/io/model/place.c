/* A model's objects in scenes. */
#include "common/sized.h"
#include "io/model/model.h"

#include <raypick/matrix.h>
#include <string.h>

static void destroy_geometries(rp_model *model) {
    for (size_t i = 0; i < model->parts.count; i++) {
        rp_geometry_destroy(model->parts.items[i].geometry);
        model->parts.items[i].geometry = NULL;
    }
}

void rp_model_destroy(rp_model *model) {
    if (model) {
        destroy_geometries(model);
        block_arena memory = model->memory;
        rpio_arena_clear(&memory);
    }
}

static rp_status make_geometries(rp_model *model, uint32_t flags) {
    for (size_t i = 0; i < model->parts.count; i++) {
        model_part *part = &model->parts.items[i];
        rp_mesh_desc desc = part->mesh;
        desc.flags = flags;
        rp_status status = rp_mesh_create(&desc, &part->geometry);
        if (status != RP_OK) {
            return status;
        }
    }
    return RP_OK;
}

static rp_status add_objects(const rp_model *model, rp_scene *scene, const rp_placement *options,
                             model_placement *placement) {
    for (size_t i = 0; i < model->objects.count * RP_PART_KINDS; i++) {
        const model_object *object = &model->objects.items[i / RP_PART_KINDS];
        uint32_t kind = i % RP_PART_KINDS;
        if (object->parts[kind] == RP_NO_PART) {
            continue;
        }
        rp_object added = {.size = sizeof added,
                           .transform = rp_mat4_multiply(placement->transform, object->transform),
                           .tag = options->first_tag + i / RP_PART_KINDS,
                           .layers = options->layers,
                           .pixel_size = kind == RP_PART_POINTS ? options->pixel_size : 0,
                           .geometry = model->parts.items[object->parts[kind]].geometry};
        rp_status status = rp_scene_add(scene, &added, &placement->ids[i]);
        if (status != RP_OK) {
            while (i-- > 0) {
                if (placement->ids[i]) {
                    (void)rp_scene_remove(scene, placement->ids[i]);
                }
            }
            return status;
        }
    }
    return RP_OK;
}

/* Within one scene ids never repeat, so an equal first id tells of a destroyed scene whose address
 * was used again. */
static void remember(rp_model *model, model_placement *placed) {
    size_t first = 0;
    while (!placed->ids[first]) {
        first++;
    }
    model_placement **link = &model->placements;
    while (*link) {
        model_placement *old = *link;
        if (old->scene == placed->scene && old->ids[first] == placed->ids[first]) {
            *link = old->next;
            rpio_arena_free(&model->memory, old);
        } else {
            link = &old->next;
        }
    }
    placed->next = NULL;
    *link = placed;
}

rp_status rp_model_add(rp_model *model, rp_scene *scene, const rp_placement *placement,
                       rp_id *ids) {
    rp_placement options;
    rp_status status = SIZED_READ(rp_placement, &options, placement);
    if (status != RP_OK || !model || !scene) {
        return status != RP_OK ? status : RP_ERROR_NULL;
    }
    if (options.mesh_flags & ~(uint32_t)(RP_DEFER_INDEX | RP_FAST_INDEX)) {
        return RP_ERROR_OPTION;
    }
    size_t id_bytes = model->objects.count * RP_PART_KINDS * sizeof(rp_id);
    model_placement *placed = rpio_arena_resize(&model->memory, NULL, sizeof *placed + id_bytes);
    if (!placed) {
        return RP_ERROR_MEMORY;
    }
    placed->scene = scene;
    placed->transform = options.transform;
    memset(placed->ids, 0, id_bytes);

    bool first = !model->parts.items[0].geometry;
    status = first ? make_geometries(model, options.mesh_flags) : RP_OK;
    if (status == RP_OK) {
        status = add_objects(model, scene, &options, placed);
    }
    if (status != RP_OK && first) {
        destroy_geometries(model);
    }
    if (status == RP_OK && ids) {
        memcpy(ids, placed->ids, id_bytes);
    }
    if (status == RP_OK && model->rig.animations.count > 0) {
        remember(model, placed);
    } else {
        rpio_arena_free(&model->memory, placed);
    }
    return status;
}

/* The caller may have removed an object, or made a new scene where a destroyed one was. */
static bool is_still_there(const rp_scene *scene, rp_id id, const rp_geometry *geometry) {
    rp_object object = RP_INIT(rp_object);
    return rp_scene_get(scene, id, &object) == RP_OK && object.geometry == geometry;
}

static rp_status move_placement(const rp_model *model, const model_placement *placement,
                                rp_scene *scene) {
    for (size_t i = 0; i < model->objects.count * RP_PART_KINDS; i++) {
        const model_object *object = &model->objects.items[i / RP_PART_KINDS];
        rp_id id = placement->ids[i];
        if (!id || !model->rig.nodes.items[object->node].can_move ||
            !is_still_there(scene, id,
                            model->parts.items[object->parts[i % RP_PART_KINDS]].geometry)) {
            continue;
        }
        rp_status status =
            rp_scene_move(scene, id, rp_mat4_multiply(placement->transform, object->transform));
        if (status != RP_OK) {
            return status;
        }
    }
    return RP_OK;
}

rp_status rpio_model_move_objects(const rp_model *model, rp_scene *scene) {
    rp_status status = RP_OK;
    for (const model_placement *placed = model->placements; placed && status == RP_OK;
         placed = placed->next) {
        status = placed->scene == scene ? move_placement(model, placed, scene) : RP_OK;
    }
    return status;
}
