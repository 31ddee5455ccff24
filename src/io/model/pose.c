/* Poses a model's objects and vertices after its rig. */
#include "io/model/model.h"

#include <math.h>
#include <raypick/matrix.h>
#include <raypick/pose.h>

static rp_mat4 space_of(const model_tree *tree, uint32_t node, matrix_id local) {
    rp_mat4 world = rpio_tree_world(tree, node);
    return local == IDENTITY_MATRIX ? world
                                    : rp_mat4_multiply(world, rpio_tree_matrix(tree, local));
}

/* A skin ignores its own node's transform. It is posed in that node's space all the same, which
 * keeps its floats small, unless the node is flat and has no such space. */
static bool find_skin_space(const model_tree *tree, const part_deformer *deformer,
                            rp_mat4 *from_world) {
    if (rp_mat4_invert(space_of(tree, deformer->node, deformer->local), from_world) == RP_OK) {
        return true;
    }
    *from_world = rp_mat4_identity();
    return false;
}

bool rpio_object_is_loose(const rp_model *model, const model_object *object) {
    rp_mat4 unused;
    return is_skinned(model, object) &&
           !find_skin_space(&model->tree, model->parts.items[object->first_part].details->deformer,
                            &unused);
}

rp_mat4 rpio_object_transform(const rp_model *model, const model_object *object) {
    return rpio_object_is_loose(model, object)
               ? rp_mat4_identity()
               : space_of(&model->tree, object->node, object->local);
}

static void set_joint_matrices(const model_tree *tree, part_deformer *deformer) {
    rp_mat4 from_world;
    (void)find_skin_space(tree, deformer, &from_world);
    for (size_t i = 0; i < deformer->joint_count; i++) {
        const rig_joint *joint = &deformer->joints[i];
        rp_mat4 local = rp_mat4_multiply(from_world, rpio_tree_world(tree, joint->node));
        rp_mat4 matrix = rp_mat4_multiply(local, joint->inverse_bind);
        for (size_t k = 0; k < 16; k++) {
            deformer->joint_matrices[16 * i + k] = (float)matrix.m[k];
        }
    }
}

static rp_status pose_attribute(part_deformer *deformer, const deformed_attribute *attribute,
                                uint32_t vertex_count) {
    rp_pose_desc desc = {.size = sizeof desc,
                         .vertex_count = vertex_count,
                         .positions = attribute->rest,
                         .targets = deformer->target_list,
                         .target_weights = deformer->target_weights,
                         .target_count = attribute->targets ? deformer->target_count : 0,
                         .joint_count = deformer->joint_count,
                         .influences = deformer->influences,
                         .joint_matrices = deformer->joint_matrices,
                         .joints = deformer->vertex_joints,
                         .weights = deformer->vertex_weights};
    for (size_t i = 0; i < desc.target_count; i++) {
        deformer->target_list[i] = attribute->targets + 3 * i * vertex_count;
    }
    return rp_pose(&desc, attribute->posed);
}

static rp_status deform(const rp_model *model, model_part *part) {
    part_deformer *deformer = part->details->deformer;
    for (uint32_t i = 0; i < deformer->target_count; i++) {
        deformer->target_weights[i] = (float)model->rig.weights[deformer->first_weight + i];
    }
    set_joint_matrices(&model->tree, deformer);
    rp_status status = pose_attribute(deformer, &deformer->positions, part->vertex_count);
    if (status == RP_OK && deformer->normals.rest) {
        for (size_t i = 0; i < deformer->joint_count; i++) {
            float *translation = deformer->joint_matrices + 16 * i + 12;
            translation[0] = translation[1] = translation[2] = 0;
        }
        status = pose_attribute(deformer, &deformer->normals, part->vertex_count);
    }
    if (part->details->bounds) {
        *part->details->bounds = rpio_part_measure(part, &part->details->not_finite);
    }
    return status == RP_OK && part->geometry ? rp_geometry_update(part->geometry, NULL) : status;
}

rp_status rpio_pose_model(rp_model *model, uint32_t animation, double seconds) {
    rpio_rig_evaluate(&model->rig, &model->tree, animation, seconds);
    rp_status status = RP_OK;
    for (size_t i = 0; i < model->parts.count && status == RP_OK; i++) {
        model_part *part = &model->parts.items[i];
        status = details_of(part)->deformer ? deform(model, part) : RP_OK;
    }
    return status;
}

rp_status rp_model_pose(rp_model *model, uint32_t animation, double seconds, rp_scene *scene) {
    if (!model) {
        return RP_ERROR_NULL;
    }
    if (animation != RP_REST_POSE && animation >= model->rig.animations.count) {
        return RP_ERROR_ID;
    }
    if (isnan(seconds)) {
        return RP_ERROR_OPTION;
    }
    if (model->rig.animations.count == 0) {
        return RP_OK;
    }
    rp_status status = rpio_pose_model(model, animation, seconds);
    return status == RP_OK && scene ? rpio_model_move_objects(model, scene) : status;
}
