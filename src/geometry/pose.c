#include "common/sized.h"
#include "geometry/mesh.h"
#include <raypick/pose.h>

enum { MOST_INFLUENCES = 1024 };

static const void *element_at(const void *buffer, uint32_t stride, uint32_t index) {
    return (const char *)buffer + (size_t)stride * index;
}

static uint32_t joint_of(const rp_pose_desc *pose, uint32_t vertex, uint32_t influence) {
    if (pose->joints) {
        return ((const uint16_t *)element_at(pose->joints, pose->joint_stride, vertex))[influence];
    }
    return ((const uint8_t *)element_at(pose->joints8, pose->joint_stride, vertex))[influence];
}

static bool floats_are_finite(const float *values, size_t count) {
    float poison = 0;
    for (size_t i = 0; i < count; i++) {
        poison += values[i] * 0;
    }
    return poison == 0;
}

static rp_status read_morph(rp_pose_desc *pose) {
    if (pose->target_count && (!pose->targets || !pose->target_weights)) {
        return RP_ERROR_NULL;
    }
    for (uint32_t i = 0; i < pose->target_count; i++) {
        if (!pose->targets[i]) {
            return RP_ERROR_NULL;
        }
        RPI_TRY(rpi_read_stride(pose->targets[i], &pose->target_stride, 12, sizeof(float)));
    }
    return floats_are_finite(pose->target_weights, pose->target_count) ? RP_OK : RP_ERROR_MATRIX;
}

static rp_status read_skin(rp_pose_desc *pose) {
    if (!pose->joint_matrices || !pose->weights || (!pose->joints && !pose->joints8)) {
        return RP_ERROR_NULL;
    }
    pose->influences = pose->influences ? pose->influences : 4;
    if ((pose->joints && pose->joints8) || pose->influences > MOST_INFLUENCES) {
        return RP_ERROR_OPTION;
    }
    uint32_t joint_size = pose->joints ? 2 : 1;
    RPI_TRY(rpi_read_stride(pose->joints, &pose->joint_stride, pose->influences * joint_size,
                            joint_size));
    RPI_TRY(rpi_read_stride(pose->weights, &pose->weight_stride, pose->influences * 4, 4));
    if (!floats_are_finite(pose->joint_matrices, (size_t)16 * pose->joint_count)) {
        return RP_ERROR_MATRIX;
    }
    for (uint32_t vertex = 0; vertex < pose->vertex_count; vertex++) {
        const float *weights = element_at(pose->weights, pose->weight_stride, vertex);
        for (uint32_t i = 0; i < pose->influences; i++) {
            /* Exporters leave any number in a slot that has no weight. */
            if (weights[i] != 0 && joint_of(pose, vertex, i) >= pose->joint_count) {
                return RP_ERROR_INDEX;
            }
        }
    }
    return RP_OK;
}

static float4 morph_vertex(const rp_pose_desc *pose, uint32_t vertex) {
    float4 position = float4_load3(element_at(pose->positions, pose->stride, vertex));
    for (uint32_t i = 0; i < pose->target_count; i++) {
        if (pose->target_weights[i] != 0) {
            float4 offset = float4_load3(element_at(pose->targets[i], pose->target_stride, vertex));
            position =
                float4_add(position, float4_mul(offset, float4_splat(pose->target_weights[i])));
        }
    }
    return position;
}

static void skin_vertex(const rp_pose_desc *pose, uint32_t vertex, float position[4]) {
    const float *weights = element_at(pose->weights, pose->weight_stride, vertex);
    float4 sum = float4_splat(0);
    bool influenced = false;
    for (uint32_t i = 0; i < pose->influences; i++) {
        if (weights[i] == 0) {
            continue;
        }
        const float *matrix = pose->joint_matrices + (size_t)16 * joint_of(pose, vertex, i);
        float4 moved = float4_load(matrix + 12);
        for (size_t axis = 0; axis < 3; axis++) {
            moved = float4_add(
                moved, float4_mul(float4_load(matrix + 4 * axis), float4_splat(position[axis])));
        }
        sum = float4_add(sum, float4_mul(moved, float4_splat(weights[i])));
        influenced = true;
    }
    if (influenced) {
        float4_store(position, sum);
    }
}

rp_status rp_pose(const rp_pose_desc *desc, float *posed) {
    rp_pose_desc pose;
    RPI_TRY(SIZED_NEED(rp_pose_desc, &pose, desc));
    if (pose.reserved || pose.reserved_pointer) {
        return RP_ERROR_OPTION;
    }
    if (pose.vertex_count && (!pose.positions || !posed)) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(rpi_read_stride(pose.positions, &pose.stride, 12, sizeof(float)));
    RPI_TRY(read_morph(&pose));
    bool skinned = pose.joint_count || pose.weights;
    if (skinned) {
        RPI_TRY(read_skin(&pose));
    }
    for (uint32_t vertex = 0; vertex < pose.vertex_count; vertex++) {
        float position[4];
        float4_store(position, morph_vertex(&pose, vertex));
        if (skinned) {
            skin_vertex(&pose, vertex, position);
        }
        memcpy(posed + (size_t)3 * vertex, position, 3 * sizeof(float));
    }
    return RP_OK;
}
