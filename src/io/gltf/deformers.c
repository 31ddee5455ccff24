/* Skins and morph targets. */
#include "io/gltf/primitive.h"

#include <raypick/matrix.h>

enum { INFLUENCES_PER_SET = 4 };

static size_t total_vertices(const gltf_primitive *primitives, size_t count) {
    return primitives[count - 1].first_vertex + primitives[count - 1].vertex_count;
}

static void *new_table(loader *load, size_t rows, size_t row_bytes) {
    rpio_count_unpacked(load, (double)rows * (double)row_bytes, "its skins and morph targets");
    return rpio_zeroed(load, rows, row_bytes);
}

static float *read_targets(gltf_document *gltf, const gltf_primitive *primitives, size_t count,
                           size_t target_count, const char *name) {
    size_t vertex_count = total_vertices(primitives, count), index;
    float *offsets = NULL;
    for (size_t i = 0; i < count; i++) {
        const json_t *target;
        json_array_foreach(FIELD(primitives[i].json, "targets"), index, target) {
            if (FIELD(target, name)) {
                offsets = offsets
                              ? offsets
                              : new_table(gltf->load, vertex_count, target_count * sizeof(float3));
                (void)rpio_gltf_read_attribute(gltf, &primitives[i], target, name, 3,
                                               offsets + 3 * index * vertex_count, 3);
            }
        }
    }
    return offsets;
}

/* A joint outside the scene is RP_NO_NODE. */
static void read_joints(gltf_document *gltf, const json_t *reference, part_deformer *deformer) {
    uint32_t index = rpio_gltf_index(gltf, LIST_SKINS, reference);
    const json_t *skin = rpio_gltf_item(gltf, LIST_SKINS, index);
    size_t count = json_array_size(FIELD(skin, "joints"));
    if (count > MAX_JOINTS) {
        rpio_fail(gltf->load, 0, "a skin has more than %d joints", MAX_JOINTS);
    }
    double *matrices = NULL;
    if (FIELD(skin, "inverseBindMatrices")) {
        gltf_accessor accessor = rpio_gltf_accessor(gltf, FIELD(skin, "inverseBindMatrices"));
        if (accessor.count < count || accessor.width != 16) {
            rpio_fail(gltf->load, 0, "skins[%u] lacks a matrix for each of its %zu joints",
                      (unsigned)index, count);
        }
        matrices = rpio_gltf_read_doubles(gltf, &accessor);
    }
    deformer->joint_count = (uint32_t)count;
    deformer->joints = rpio_keep(gltf->load, new_table(gltf->load, count, sizeof(rig_joint)));
    for (size_t i = 0; i < count; i++) {
        rig_joint *joint = &deformer->joints[i];
        joint->node = gltf->tree_nodes[rpio_gltf_index(gltf, LIST_NODES,
                                                       json_array_get(FIELD(skin, "joints"), i))];
        joint->inverse_bind = rp_mat4_identity();
        for (size_t k = 0; matrices && k < 16; k++) {
            joint->inverse_bind.m[k] = k % 4 == 3 ? k == 15 : matrices[16 * i + k];
        }
    }
    rpio_free(gltf->load, matrices);
}

static const char *set_name(const char *stem, size_t set, char name[32]) {
    (void)snprintf(name, 32, "%s_%zu", stem, set);
    return name;
}

static void read_skin(gltf_document *gltf, const gltf_primitive *primitives, size_t count,
                      const json_t *reference, part_deformer *deformer) {
    loader *load = gltf->load;
    char name[32];
    size_t sets = 0, vertex_count = total_vertices(primitives, count);
    for (size_t i = 0; i < count; i++) {
        while (FIELD(primitives[i].attributes, set_name("JOINTS", sets, name))) {
            sets++;
        }
    }
    read_joints(gltf, reference, deformer);
    size_t width = deformer->joint_count ? INFLUENCES_PER_SET * sets : 0;
    float *joints = new_table(load, vertex_count, width * sizeof(float));
    float *weights = deformer->vertex_weights =
        new_table(load, vertex_count, width * sizeof(float));
    deformer->vertex_joints = rpio_zeroed(load, vertex_count, width * sizeof(uint16_t));
    for (size_t i = 0; width && i < count * sets; i++) {
        const gltf_primitive *primitive = &primitives[i / sets];
        size_t column = INFLUENCES_PER_SET * (i % sets);
        if (rpio_gltf_read_attribute(gltf, primitive, primitive->attributes,
                                     set_name("JOINTS", i % sets, name), INFLUENCES_PER_SET,
                                     joints + column, width)) {
            (void)rpio_gltf_read_attribute(gltf, primitive, primitive->attributes,
                                           set_name("WEIGHTS", i % sets, name), INFLUENCES_PER_SET,
                                           weights + column, width);
        }
    }
    for (size_t i = 0; i < vertex_count * width; i++) {
        if (weights[i] > 0 && !(joints[i] >= 0 && joints[i] < (float)deformer->joint_count)) {
            rpio_fail(load, 0, "meshes[%u]: joint index %g is out of range: its skin has %u",
                      (unsigned)primitives->mesh, (double)joints[i],
                      (unsigned)deformer->joint_count);
        }
        bool counts = weights[i] > 0 && deformer->joints[(size_t)joints[i]].node != RP_NO_NODE;
        deformer->vertex_joints[i] = counts ? (uint16_t)joints[i] : 0;
        deformer->influences = counts ? (uint32_t)width : deformer->influences;
        weights[i] = counts ? weights[i] : 0;
    }
    for (size_t i = 0; i < deformer->joint_count; i++) {
        load->skipped.lost_bones += deformer->joints[i].node == RP_NO_NODE;
        deformer->joints[i].node =
            deformer->joints[i].node == RP_NO_NODE ? 0 : deformer->joints[i].node;
    }
    rpio_free(load, joints);
}

part_deformer rpio_gltf_read_deformer(gltf_document *gltf, const gltf_primitive *primitives,
                                      size_t count, const json_t *mesh, const json_t *node) {
    model_rig *rig = &gltf->load->model->rig;
    part_deformer deformer = {.first_weight = (uint32_t)rig->rest_weights.count};
    size_t targets = 0;
    for (size_t i = 0; i < count; i++) {
        size_t own = json_array_size(FIELD(primitives[i].json, "targets"));
        targets = own > targets ? own : targets;
    }
    if (targets) {
        double *weights =
            memset(ARRAY_ADD(gltf->load, rig->rest_weights, targets), 0, targets * sizeof(double));
        rpio_gltf_numbers(FIELD(mesh, "weights"), weights, targets);
        rpio_gltf_numbers(FIELD(node, "weights"), weights, targets);
        deformer.target_count = (uint32_t)targets;
        deformer.positions.targets = read_targets(gltf, primitives, count, targets, "POSITION");
        deformer.normals.targets = gltf->load->appearance
                                       ? read_targets(gltf, primitives, count, targets, "NORMAL")
                                       : NULL;
    }
    if (FIELD(node, "skin")) {
        read_skin(gltf, primitives, count, FIELD(node, "skin"), &deformer);
    }
    return deformer;
}
