/* A model's objects in scenes. */
#include "common/sized.h"
#include "io/model/model.h"

#include <raypick/matrix.h>
#include <stdlib.h>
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
        for (size_t i = 0; i <= model->parts.count / LOANS_PER_PAGE; i++) {
            free(model->loans[i]);
        }
        block_arena memory = model->memory;
        rpio_arena_clear(&memory);
    }
}

static rp_status make_geometry(const rp_model *model, model_part *part, uint32_t flags) {
    rp_mesh_desc desc = rpio_part_mesh(model, part);
    desc.flags = flags;
    return rp_mesh_create(&desc, &part->geometry);
}

/* `ids` may be NULL. */
static rp_status add_objects(const rp_model *model, rp_scene *scene, const rp_placement *options,
                             rp_id *ids) {
    for (size_t i = 0; i < model->objects.count; i++) {
        const model_object *object = &model->objects.items[i];
        rp_object added = {
            .size = sizeof added,
            .flags = node_of(&model->tree, object->node).within_hidden ? RP_HIDDEN : 0,
            .transform = rp_mat4_multiply(options->transform, rpio_object_transform(model, object)),
            .tag = options->first_tag + i,
            .layers = options->layers};
        for (uint32_t k = 0; k < part_count_of(object->kinds); k++) {
            const model_part *part = &model->parts.items[object->first_part + k];
            added.pixel_size = part->kind == RP_PART_POINTS ? options->pixel_size : 0;
            added.geometry = part->geometry;
            RPI_TRY(rp_scene_add(scene, &added, ids ? &ids[i * RP_PART_KINDS + part->kind] : NULL));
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
    /* A failed first add is undone by destroying the geometries, so it can do without ids. */
    bool first = !model->parts.items[0].geometry, moves = model->rig.animations.count > 0;
    size_t id_count = !first || moves || ids ? model->objects.count * RP_PART_KINDS : 0;
    model_placement *placed =
        rpio_arena_resize(&model->memory, NULL, sizeof *placed + id_count * sizeof(rp_id));
    if (!placed) {
        return RP_ERROR_MEMORY;
    }
    placed->scene = scene;
    placed->transform = options.transform;
    memset(placed->ids, 0, id_count * sizeof(rp_id));

    for (size_t i = 0; first && status == RP_OK && i < model->parts.count; i++) {
        status = make_geometry(model, &model->parts.items[i], options.mesh_flags);
    }
    if (status == RP_OK) {
        status = add_objects(model, scene, &options, id_count ? placed->ids : NULL);
    }
    if (status != RP_OK && first) {
        destroy_geometries(model);
    }
    for (size_t i = id_count; status != RP_OK && !first && i-- > 0;) {
        (void)rp_scene_remove(scene, placed->ids[i]);
    }
    if (status == RP_OK && ids) {
        memcpy(ids, placed->ids, id_count * sizeof(rp_id));
    }
    if (status == RP_OK && moves) {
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
        uint32_t part = object_part(object, i % RP_PART_KINDS);
        if (id && node_of(&model->tree, object->node).can_move &&
            is_still_there(scene, id, model->parts.items[part].geometry)) {
            rp_mat4 own = rpio_object_transform(model, object);
            RPI_TRY(rp_scene_move(scene, id, rp_mat4_multiply(placement->transform, own)));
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
