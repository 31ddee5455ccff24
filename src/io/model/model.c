/* The public view of a model. */
#include "io/model/model.h"

#include "common/sized.h"

#include <stdatomic.h>
#include <stdlib.h>

#define GIVE(type, theirs, ours) give(SIZED_CHECK(type, theirs), theirs, ours, sizeof(type))

static rp_status give(rp_status checked, void *theirs, const void *ours, size_t size) {
    if (checked == RP_OK) {
        sized_write(theirs, ours, size);
    }
    return checked;
}

static uint32_t face_count_of(const model_part *part) {
    return details_of(part)->faces           ? part->details->face_count
           : part->kind == RP_PART_TRIANGLES ? part->primitive_count
                                             : 0;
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
                           .warnings = model->warnings.items,
                           .node_count = (uint32_t)model->tree.names.count,
                           .tree_depth = model->tree.depth};
    uint64_t *totals[RP_PART_KINDS] = {&value.triangles, &value.lines, &value.points};
    for (size_t i = 0; i < model->objects.count; i++) {
        const model_object *object = &model->objects.items[i];
        for (uint32_t k = 0; k < part_count_of(object->kinds); k++) {
            const model_part *part = &model->parts.items[object->first_part + k];
            *totals[part->kind] += part->primitive_count;
            value.faces += face_count_of(part);
        }
    }
    return GIVE(rp_model_info, info, &value);
}

rp_status rp_model_get_object(const rp_model *model, uint32_t index, rp_model_object *object) {
    if (!model || index >= model->objects.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    const model_object *own = &model->objects.items[index];
    rp_model_object value = {.transform = rpio_object_transform(model, own),
                             .name = node_name(&model->tree, own->node),
                             .local = rpio_tree_matrix(&model->tree, own->local),
                             .node = own->node,
                             .flags =
                                 node_of(&model->tree, own->node).within_hidden ? RP_HIDDEN : 0};
    for (uint32_t kind = 0; kind < RP_PART_KINDS; kind++) {
        value.parts[kind] = object_part(own, kind);
    }
    return GIVE(rp_model_object, object, &value);
}

uint32_t rpio_objects_before(const rp_model *model, uint32_t node) {
    size_t low = 0, high = model->objects.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool before = model->objects.items[middle].node < node;
        *(before ? &low : &high) = middle + before;
    }
    return (uint32_t)low;
}

rp_status rp_model_get_node(const rp_model *model, uint32_t index, rp_model_node *node) {
    if (!model || index >= model->tree.names.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    node_entry own = node_of(&model->tree, index);
    rp_model_node value = {.flags = own.hidden ? RP_HIDDEN : 0,
                           .parent = own.parent,
                           .first_object = rpio_objects_before(model, index),
                           .transform = rpio_tree_matrix(&model->tree, own.local),
                           .name = node_name(&model->tree, index)};
    value.object_count = rpio_objects_before(model, index + 1) - value.first_object;
    return GIVE(rp_model_node, node, &value);
}

rp_mesh_desc rpio_part_mesh(const rp_model *model, const model_part *part) {
    static const uint32_t topologies[RP_PART_KINDS] = {RP_TRIANGLES, RP_LINES, RP_POINTS};
    return (rp_mesh_desc){.size = sizeof(rp_mesh_desc),
                          .topology = topologies[part->kind],
                          .vertex_count = part->vertex_count,
                          .index_count =
                              part->indices ? corners_of(part->kind) * part->primitive_count : 0,
                          .cutout_count = details_of(part)->cutout_count,
                          .positions = part->positions,
                          .indices = part->indices,
                          .faces = details_of(part)->faces,
                          .cutouts = details_of(part)->cutouts,
                          .host = &model->memory.host};
}

/* NULL if memory runs out. Of threads that make a page at once, the first to finish wins. */
static const part_loan *find_loan(const rp_model *model, uint32_t index) {
    loan_page *shared = &model->loans[index / LOANS_PER_PAGE];
    part_loan *page = atomic_load(shared);
    if (!page) {
        size_t first = index - index % LOANS_PER_PAGE, count = model->parts.count - first;
        count = count < LOANS_PER_PAGE ? count : LOANS_PER_PAGE;
        part_loan *made = malloc(count * sizeof *made);
        for (size_t i = 0; made && i < count; i++) {
            const model_part *part = &model->parts.items[first + i];
            made[i] = (part_loan){rpio_part_mesh(model, part), whole_run(part)};
        }
        if (atomic_compare_exchange_strong(shared, &page, made)) {
            page = made;
        } else {
            free(made);
        }
    }
    return page ? page + index % LOANS_PER_PAGE : NULL;
}

rp_status rp_model_get_part(const rp_model *model, uint32_t index, rp_model_part *part) {
    if (!model || index >= model->parts.count) {
        return model ? RP_ERROR_ID : RP_ERROR_NULL;
    }
    const part_loan *loan = find_loan(model, index);
    if (!loan) {
        return RP_ERROR_MEMORY;
    }
    const model_part *own = &model->parts.items[index];
    const part_details *details = details_of(own);
    rp_model_part value = {.kind = own->kind,
                           .primitive_count = own->primitive_count,
                           .face_count = face_count_of(own),
                           .first_vertex = own->first_vertex,
                           .run_count = details->runs ? details->run_count : 1,
                           .deforms = details->deformer && model->rig.animations.count > 0,
                           .mesh = &loan->mesh,
                           .vertex_numbers = details->vertex_numbers,
                           .runs = details->runs ? details->runs : &loan->run,
                           .normals = details->attributes[ATTRIBUTE_NORMALS],
                           .uvs = details->attributes[ATTRIBUTE_UVS],
                           .colors = details->attributes[ATTRIBUTE_COLORS],
                           .deviations = details->attributes[ATTRIBUTE_DEVIATIONS],
                           .rotations = details->attributes[ATTRIBUTE_ROTATIONS],
                           .opacities = details->attributes[ATTRIBUTE_OPACITIES]};
    return GIVE(rp_model_part, part, &value);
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

/* The ends and middles of lines are hits of the same kinds as those of faces. */
static bool is_on_segment_of(const rp_model *model, uint32_t object, const rp_hit *hit) {
    if (hit->kind == RP_HIT_LINE || hit->kind == RP_HIT_FACE || object >= model->objects.count) {
        return hit->kind == RP_HIT_LINE;
    }
    uint32_t index = object_part(&model->objects.items[object], RP_PART_LINES);
    const model_part *lines = index == RP_NO_PART ? NULL : &model->parts.items[index];
    bool same = lines && hit->primitive < lines->primitive_count;
    for (uint32_t i = 0; same && i < 3; i++) {
        uint32_t at = 2 * hit->primitive + (i > 0);
        same = hit->corners[i] == (lines->indices ? lines->indices[at] : at);
    }
    return same;
}

rp_status rp_model_renumber(const rp_model *model, uint32_t object, rp_hit *hit) {
    if (!model || !hit) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    if (hit->kind == RP_HIT_NONE || hit->kind == RP_HIT_CAP || hit->face == RP_NO_FACE) {
        return RP_OK;
    }
    uint32_t kind = hit->kind == RP_HIT_POINT || hit->kind == RP_HIT_SPLAT ? RP_PART_POINTS
                    : is_on_segment_of(model, object, hit)                 ? RP_PART_LINES
                                                                           : RP_PART_TRIANGLES;
    if (object >= model->objects.count ||
        object_part(&model->objects.items[object], kind) == RP_NO_PART) {
        return RP_ERROR_ID;
    }
    const model_part *part = &model->parts.items[object_part(&model->objects.items[object], kind)];
    uint32_t *vertices[] = {hit->corners, hit->corners + 1, hit->corners + 2, hit->ends,
                            hit->ends + 1};
    size_t count = hit->kind == RP_HIT_FACE ? 3 : COUNT_OF(vertices);
    for (size_t i = 0; i < count; i++) {
        if (*vertices[i] >= part->vertex_count) {
            return RP_ERROR_INDEX;
        }
    }
    for (size_t i = 0; i < count; i++) {
        *vertices[i] = file_vertex(part, *vertices[i]);
    }
    return RP_OK;
}
