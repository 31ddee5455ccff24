/* Morphing and skinning on the CPU, for meshes that are posed on the GPU. */
#ifndef RAYPICK_POSE_H
#define RAYPICK_POSE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Morph targets are added first, then linear-blend skinning, as in glTF. Either may be left out.
 * Strides are in bytes; 0 means packed. */
typedef struct rp_pose_desc {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t stride; /* of `positions` */
    uint32_t target_count;
    uint32_t target_stride;
    uint32_t joint_count;
    uint32_t influences; /* joints and weights for each vertex; 0 means 4 */
    uint32_t joint_stride;
    uint32_t weight_stride;
    uint32_t reserved; /* 0 */

    const float *positions;      /* at rest */
    const float *const *targets; /* for each target, an offset for each vertex */
    const float *target_weights;

    const float *joint_matrices; /* 16 floats each: the joint's pose times its inverse bind */
    const uint16_t *joints;
    const uint8_t *joints8; /* in place of `joints` */
    const float *weights;   /* used as they are; a vertex with only zeros stays at rest */
    void *reserved_pointer; /* NULL */
} rp_pose_desc;

/* Writes three packed floats for each vertex, ready for rp_geometry_update. */
RP_API rp_status rp_pose(const rp_pose_desc *desc, float *posed);

#ifdef __cplusplus
}
#endif
#endif
