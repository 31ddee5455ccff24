/* What makes a model move: skins, morph targets and animations. */
#ifndef RP_IO_MODEL_RIG_H
#define RP_IO_MODEL_RIG_H

#include "io/model/tree.h"

/* Scales, then rotates by the quaternion x, y, z, w, then translates. */
typedef struct node_pose {
    double translation[3], rotation[4], scale[3];
} node_pose;

/* A factor of a moving node's matrix. Most have one; those of an FBX node's pivots follow one
 * another, from the outermost. */
typedef struct rig_factor {
    uint32_t node;
    bool animated; /* in the present pose, so `pose` stands for `rest_matrix` */
    rp_mat4 rest_matrix;
    node_pose rest, pose;
} rig_factor;

typedef enum channel_path {
    PATH_TRANSLATION,
    PATH_ROTATION,
    PATH_SCALE,
    PATH_WEIGHTS
} channel_path;
typedef enum key_blend { BLEND_LINEAR, BLEND_STEP, BLEND_CUBIC } key_blend;

typedef struct rig_channel {
    uint32_t target; /* a factor or, for PATH_WEIGHTS, the first of its weights */
    channel_path path;
    key_blend blend;
    uint32_t key_count; /* at least 1 */
    uint32_t width;     /* 3, 4, or a number of weights */
    double *times;      /* seconds */
    double *values;     /* for BLEND_CUBIC, each key's lies between its tangents */
} rig_channel;

typedef struct rig_animation {
    const char *name;
    double seconds;
    uint32_t first_channel, channel_count;
} rig_animation;

enum { MAX_JOINTS = 65536 };

typedef struct rig_joint {
    uint32_t node;
    rp_mat4 inverse_bind;
} rig_joint;

/* Positions or normals. `targets` has offsets for all the vertices, target after target. */
typedef struct deformed_attribute {
    const float *rest;
    float *targets, *posed;
} deformed_attribute;

typedef struct part_deformer {
    uint32_t node; /* with `local`, the space that the skin is posed in */
    matrix_id local;
    uint32_t first_weight, target_count, joint_count, influences;
    deformed_attribute positions, normals;
    rig_joint *joints;
    uint16_t *vertex_joints;
    float *vertex_weights;

    /* Room for posing, which must not allocate. */
    float *joint_matrices, *target_weights;
    const float **target_list;
} part_deformer;

typedef struct model_rig {
    ARRAY(rig_factor) factors;
    ARRAY(double) rest_weights;
    double *weights;
    ARRAY(rig_channel) channels;
    ARRAY(rig_animation) animations;
} model_rig;

static inline size_t channel_value_count(const rig_channel *channel) {
    return (size_t)channel->key_count * channel->width * (channel->blend == BLEND_CUBIC ? 3 : 1);
}

/* For readers. With a NULL pose the matrix is taken apart. Returns the factor's number. */
uint32_t rpio_rig_add_factor(loader *load, uint32_t node, const rp_mat4 *rest,
                             const node_pose *pose);

/* A channel joins the last animation, unless its keys are unusable. They are scratch blocks. */
void rpio_rig_add_animation(loader *load, const char *name);
void rpio_rig_add_channel(loader *load, rig_channel channel);

/* Shares out among `count` parts a deformer whose arrays, scratch blocks but for the joints, cover
 * all `vertex_count` vertices of their soup. Weights are scaled to add up to 1, as renderers do. */
void rpio_rig_add_deformer(loader *load, part_deformer whole, size_t vertex_count,
                           uint32_t first_part, uint32_t count);

/* Makes room for posing, and poses the model at rest. */
void rpio_rig_finish(loader *load);

rp_mat4 rpio_pose_matrix(const node_pose *pose);

/* Moves the tree's nodes, and sets the morph weights. */
void rpio_rig_evaluate(model_rig *rig, model_tree *tree, uint32_t animation, double seconds);

/* Poses a whole model, apart from its objects in scenes. */
rp_status rpio_pose_model(rp_model *model, uint32_t animation, double seconds);

#endif
