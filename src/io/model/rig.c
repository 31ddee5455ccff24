/* Puts a rig together during a load. */
#include "io/model/model.h"

#include "common/vec3.h"

#include <string.h>

/* A mirror goes into all three scales. */
static node_pose take_apart(const double *m) {
    rp_vec3 x = vec3(m[0], m[1], m[2]), y = vec3(m[4], m[5], m[6]), z = vec3(m[8], m[9], m[10]);
    double sign = vec3_dot(x, vec3_cross(y, z)) < 0 ? -1 : 1;
    node_pose pose = {{m[12], m[13], m[14]},
                      {0, 0, 0, 1},
                      {sign * vec3_length(x), sign * vec3_length(y), sign * vec3_length(z)}};
    x = pose.scale[0] != 0 ? vec3_divide(x, pose.scale[0]) : x;
    y = pose.scale[1] != 0 ? vec3_divide(y, pose.scale[1]) : y;
    z = pose.scale[2] != 0 ? vec3_divide(z, pose.scale[2]) : z;
    /* Each row is a multiple of the quaternion. That with the largest diagonal is the surest. */
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    memcpy(pose.rotation, rows[best], sizeof pose.rotation);
    return pose;
}

uint32_t rpio_rig_add_factor(loader *load, uint32_t node, const rp_mat4 *rest,
                             const node_pose *pose) {
    model_rig *rig = &load->model->rig;
    rpio_tree_let_move(load, node);
    *ARRAY_ADD(load, rig->factors, 1) = (rig_factor){
        .node = node, .rest_matrix = *rest, .rest = pose ? *pose : take_apart(rest->m)};
    return (uint32_t)rig->factors.count - 1;
}

void rpio_rig_add_animation(loader *load, const char *name) {
    model_rig *rig = &load->model->rig;
    const char *kept = rpio_keep_name(load, name, strlen(name));
    *ARRAY_ADD(load, rig->animations, 1) =
        (rig_animation){.name = kept, .first_channel = (uint32_t)rig->channels.count};
}

void rpio_rig_add_channel(loader *load, rig_channel channel) {
    bool usable = true;
    for (size_t i = 0; i < channel.key_count; i++) {
        usable &=
            isfinite(channel.times[i]) && (i == 0 || channel.times[i] >= channel.times[i - 1]);
    }
    for (size_t i = 0; i < channel_value_count(&channel); i++) {
        usable &= isfinite(channel.values[i]) != 0;
    }
    load->skipped.bad_channels += !usable;
    if (usable && channel_value_count(&channel) > 0) {
        model_rig *rig = &load->model->rig;
        rig_animation *animation = &rig->animations.items[rig->animations.count - 1];
        rpio_keep(load, channel.times);
        rpio_keep(load, channel.values);
        *ARRAY_ADD(load, rig->channels, 1) = channel;
        animation->channel_count++;
        animation->seconds = max_double(channel.times[channel.key_count - 1], animation->seconds);
    }
}

static float *gather_targets(loader *load, const model_part *part, const float *targets,
                             size_t target_count, size_t vertex_count) {
    if (!targets) {
        return NULL;
    }
    float *own = NEW_KEPT(load, float, 3 * target_count * part->vertex_count), *out = own;
    for (size_t target = 0; target < target_count; target++) {
        for (uint32_t i = 0; i < part->vertex_count; i++, out += 3) {
            memcpy(out, targets + 3 * (target * vertex_count + file_vertex(part, i)), 12);
        }
    }
    return own;
}

void rpio_rig_add_deformer(loader *load, part_deformer whole, size_t vertex_count,
                           uint32_t first_part, uint32_t count) {
    size_t width = whole.influences;
    for (size_t vertex = 0; width && vertex < vertex_count; vertex++) {
        float *weights = whole.vertex_weights + vertex * width;
        double sum = 0;
        for (size_t i = 0; i < width; i++) {
            sum += weights[i];
        }
        for (size_t i = 0; sum > 0 && i < width; i++) {
            weights[i] = (float)(weights[i] / sum);
        }
    }
    for (uint32_t i = 0; i < count && (width || whole.target_count); i++) {
        model_part *part = &load->model->parts.items[first_part + i];
        part_details *details = rpio_part_details(load, part);
        part_deformer *own = details->deformer = NEW_KEPT(load, part_deformer, 1);
        *own = whole;
        own->joint_count = width ? whole.joint_count : 0;
        own->vertex_joints =
            width ? rpio_part_gather(load, part, whole.vertex_joints, 2 * width) : NULL;
        own->vertex_weights =
            width ? rpio_part_gather(load, part, whole.vertex_weights, 4 * width) : NULL;
        own->positions.targets =
            gather_targets(load, part, whole.positions.targets, whole.target_count, vertex_count);
        own->normals.targets =
            gather_targets(load, part, whole.normals.targets, whole.target_count, vertex_count);
    }
    void *spent[] = {whole.vertex_joints, whole.vertex_weights, whole.positions.targets,
                     whole.normals.targets};
    for (size_t i = 0; i < COUNT_OF(spent); i++) {
        rpio_free(load, spent[i]);
    }
}

static void prepare_deformer(loader *load, model_part *part) {
    part_deformer *deformer = part->details->deformer;
    size_t floats = 3 * (size_t)part->vertex_count;
    deformer->joint_matrices = NEW_KEPT(load, float, 16 * (size_t)deformer->joint_count);
    deformer->target_weights = NEW_KEPT(load, float, deformer->target_count);
    deformer->target_list = NEW_KEPT(load, const float *, deformer->target_count);
    deformer->positions.rest = part->positions;
    part->positions = deformer->positions.posed = NEW_KEPT(load, float, floats);
    const void **normals = &part->details->attributes[ATTRIBUTE_NORMALS];
    deformer->normals.rest = *normals;
    if (*normals) {
        *normals = deformer->normals.posed = NEW_KEPT(load, float, floats);
    }
}

void rpio_rig_finish(loader *load) {
    rp_model *model = load->model;
    model_rig *rig = &model->rig;
    ARRAY_KEEP(load, rig->factors);
    ARRAY_KEEP(load, rig->rest_weights);
    ARRAY_KEEP(load, rig->channels);
    ARRAY_KEEP(load, rig->animations);
    rig->weights = NEW_KEPT(load, double, rig->rest_weights.count);
    for (size_t i = 0; i < model->parts.count; i++) {
        if (details_of(&model->parts.items[i])->deformer) {
            prepare_deformer(load, &model->parts.items[i]);
        }
    }
    rp_status status = rpio_pose_model(model, RP_REST_POSE, 0);
    if (status != RP_OK) {
        rpio_fail(load, 0, "cannot pose it: %s", rp_status_message(status));
    }
}
