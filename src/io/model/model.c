/* The public view of a model. */
#include "io/model/model.h"

#include "common/sized.h"

#define GIVE(type, theirs, ours) give(SIZED_CHECK(type, theirs), theirs, ours, sizeof(type))

static rp_status give(rp_status checked, void *theirs, const void *ours, size_t size) {
    if (checked == RP_OK) {
        sized_write(theirs, ours, size);
    }
    return checked;
}

rp_status rp_model_get_info(const rp_model *model, rp_model_info *info) {
    if (!model) {
        return RP_ERROR_NULL;
    }
    rp_model_info value = {.object_count = (uint32_t)model->objects.count,
                           .part_count = (uint32_t)model->parts.count,
                           .material_count = (uint32_t)model->materials.count,
                           .animation_count = (uint32_t)model->rig.animations.count,
                           .warning_count = (uint32_t)model->warnings.count,
                           .format = model->format,
                           .warnings = model->warnings.items};
    uint64_t *totals[RP_PART_KINDS] = {&value.triangles, &value.lines, &value.points};
    for (size_t i = 0; i < model->objects.count; i++) {
        for (uint32_t kind = 0; kind < RP_PART_KINDS; kind++) {
            uint32_t part = model->objects.items[i].parts[kind];
            if (part != RP_NO_PART) {
                *totals[kind] += model->parts.items[part].view.primitive_count;
                value.faces += model->parts.items[part].view.face_count;
            }
        }
    }
    return GIVE(rp_model_info, info, &value);
}

rp_status rp_model_get_object(const rp_model *model, uint32_t index, rp_model_object *object) {
    if (!model || index >= model->objects.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    const model_object *own = &model->objects.items[index];
    rp_model_object value = {.transform = own->transform, .name = own->name};
    memcpy(value.parts, own->parts, sizeof value.parts);
    return GIVE(rp_model_object, object, &value);
}

rp_status rp_model_get_part(const rp_model *model, uint32_t index, rp_model_part *part) {
    if (!model || index >= model->parts.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    return GIVE(rp_model_part, part, &model->parts.items[index].view);
}

rp_status rp_model_get_material(const rp_model *model, uint32_t index,
                                rp_model_material *material) {
    if (!model || index >= model->materials.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    return GIVE(rp_model_material, material, &model->materials.items[index]);
}

rp_status rp_model_get_animation(const rp_model *model, uint32_t index,
                                 rp_model_animation *animation) {
    if (!model || index >= model->rig.animations.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    const rig_animation *own = &model->rig.animations.items[index];
    rp_model_animation value = {.seconds = own->seconds, .name = own->name};
    return GIVE(rp_model_animation, animation, &value);
}

rp_status rp_model_renumber(const rp_model *model, uint32_t object, rp_hit *hit) {
    if (!model || !hit) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    if (hit->kind == RP_HIT_NONE) {
        return RP_OK;
    }
    uint32_t kind = hit->kind == RP_HIT_POINT  ? RP_PART_POINTS
                    : hit->kind == RP_HIT_LINE ? RP_PART_LINES
                                               : RP_PART_TRIANGLES;
    if (object >= model->objects.count || model->objects.items[object].parts[kind] == RP_NO_PART) {
        return RP_ERROR_ID;
    }
    const model_part *part = &model->parts.items[model->objects.items[object].parts[kind]];
    uint32_t *vertices[] = {hit->corners, hit->corners + 1, hit->corners + 2, hit->ends,
                            hit->ends + 1};
    size_t count = hit->kind == RP_HIT_FACE ? 3 : COUNT_OF(vertices);
    for (size_t i = 0; i < count; i++) {
        if (*vertices[i] >= part->mesh.vertex_count) {
            return RP_ERROR_INDEX;
        }
    }
    for (size_t i = 0; i < count; i++) {
        *vertices[i] = file_vertex(part, *vertices[i]);
    }
    return RP_OK;
}
