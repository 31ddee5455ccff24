/* Structs travel as they are. The sender's pointers in them tell the receiver only which are NULL,
 * and each is then replaced by the block that follows. */
#include "io/child/transfer.h"

#include "io/model/model.h"

#include <string.h>

#define VALUE(wire, value) (wire)->move((wire)->context, &(value), sizeof(value))

static void *move_scratch(const model_wire *wire, const void *items, size_t count, size_t size) {
    if (!items) {
        return NULL;
    }
    void *own = wire->receiving ? rpio_resize(wire->load, NULL, count, size) : (void *)items;
    wire->move(wire->context, own, count * size);
    return own;
}

static void *move_kept(const model_wire *wire, const void *items, size_t count, size_t size) {
    if (!items) {
        return NULL;
    }
    void *own = wire->receiving ? rpio_new_kept(wire->load, count, size) : (void *)items;
    wire->move(wire->context, own, count * size);
    return own;
}

#define BLOCK(wire, pointer, count) ((pointer) = move_kept(wire, pointer, count, sizeof *(pointer)))

#define WHOLE_ARRAY(wire, array)                                                                   \
    (VALUE(wire, array), (array).capacity = (array).count,                                         \
     (array).items = move_scratch(wire, (array).items, (array).count, sizeof *(array).items))

static void move_string(const model_wire *wire, const char **string) {
    size_t length = wire->receiving ? 0 : strlen(*string);
    VALUE(wire, length);
    *string = length ? move_kept(wire, wire->receiving ? "" : *string, length + 1, 1) : "";
}

static void move_deformer(const model_wire *wire, part_deformer *deformer, size_t vertices) {
    BLOCK(wire, deformer->positions.targets, 3 * vertices * deformer->target_count);
    BLOCK(wire, deformer->normals.targets, 3 * vertices * deformer->target_count);
    BLOCK(wire, deformer->joints, deformer->joint_count);
    BLOCK(wire, deformer->vertex_joints, vertices * deformer->influences);
    BLOCK(wire, deformer->vertex_weights, vertices * deformer->influences);
}

static void move_part(const model_wire *wire, model_part *part) {
    size_t vertices = part->vertex_count;
    BLOCK(wire, part->positions, 3 * vertices);
    BLOCK(wire, part->indices, corners_of(part->kind) * (size_t)part->primitive_count);
    part_details *details = BLOCK(wire, part->details, 1);
    if (!details) {
        return;
    }
    BLOCK(wire, details->faces, part->primitive_count);
    BLOCK(wire, details->vertex_numbers, vertices);
    BLOCK(wire, details->runs, details->run_count);
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        details->attributes[i] =
            move_kept(wire, details->attributes[i], vertices, attribute_bytes(i));
    }
    if (BLOCK(wire, details->deformer, 1)) {
        move_deformer(wire, details->deformer, vertices);
    }
}

typedef struct sent_image {
    const uint8_t *theirs, *ours;
} sent_image;

/* Materials share images, and each travels once. */
static void move_materials(const model_wire *wire, rp_model *model) {
    ARRAY(sent_image) images = {0};
    WHOLE_ARRAY(wire, model->materials);
    for (size_t i = 0; i < model->materials.count; i++) {
        rp_model_material *material = &model->materials.items[i];
        move_string(wire, &material->name);
        size_t known = 0;
        while (known < images.count && images.items[known].theirs != material->texels) {
            known++;
        }
        if (known == images.count) {
            sent_image image = {material->texels, material->texels};
            BLOCK(wire, image.ours, 4 * (size_t)material->width * material->height);
            *ARRAY_ADD(wire->load, images, 1) = image;
        }
        material->texels = images.items[known].ours;
    }
}

static void move_rig(const model_wire *wire, model_rig *rig) {
    WHOLE_ARRAY(wire, rig->factors);
    WHOLE_ARRAY(wire, rig->rest_weights);
    WHOLE_ARRAY(wire, rig->channels);
    for (size_t i = 0; i < rig->channels.count; i++) {
        rig_channel *channel = &rig->channels.items[i];
        BLOCK(wire, channel->times, channel->key_count);
        BLOCK(wire, channel->values, channel_value_count(channel));
    }
    WHOLE_ARRAY(wire, rig->animations);
    for (size_t i = 0; i < rig->animations.count; i++) {
        move_string(wire, &rig->animations.items[i].name);
    }
}

void rpio_transfer_model(const model_wire *wire) {
    rp_model *model = wire->load->model;
    VALUE(wire, wire->load->skipped);
    VALUE(wire, model->placed_parts);
    move_string(wire, &model->format);
    WHOLE_ARRAY(wire, model->warnings);
    for (size_t i = 0; i < model->warnings.count; i++) {
        move_string(wire, &model->warnings.items[i]);
    }
    WHOLE_ARRAY(wire, model->objects);
    WHOLE_ARRAY(wire, model->tree.names);
    WHOLE_ARRAY(wire, model->tree.nodes);
    WHOLE_ARRAY(wire, model->tree.text);
    WHOLE_ARRAY(wire, model->tree.numbers);
    WHOLE_ARRAY(wire, model->parts);
    for (size_t i = 0; i < model->parts.count; i++) {
        move_part(wire, &model->parts.items[i]);
    }
    move_materials(wire, model);
    move_rig(wire, &model->rig);
}
