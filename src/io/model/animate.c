/* Samples animations as glTF defines them, and places the nodes. */
#include "io/model/rig.h"

#include "common/vec3.h"

#include <raypick/matrix.h>
#include <string.h>

rp_mat4 rpio_pose_matrix(const node_pose *pose) {
    const double *q = pose->rotation, *s = pose->scale, *t = pose->translation;
    double x = q[0], y = q[1], z = q[2], w = q[3];
    double squared = x * x + y * y + z * z + w * w;
    double k = squared > 0 ? 2 / squared : 0;
    return (rp_mat4){{s[0] * (1 - k * (y * y + z * z)), s[0] * k * (x * y + z * w),
                      s[0] * k * (x * z - y * w), 0, s[1] * k * (x * y - z * w),
                      s[1] * (1 - k * (x * x + z * z)), s[1] * k * (y * z + x * w), 0,
                      s[2] * k * (x * z + y * w), s[2] * k * (y * z - x * w),
                      s[2] * (1 - k * (x * x + y * y)), 0, t[0], t[1], t[2], 1}};
}

/* The last key at or before `seconds`, or else the first. */
static uint32_t find_key(const rig_channel *channel, double seconds) {
    uint32_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

/* The weights of two rotations for a steady turn, the short way round. */
static void spherical_weights(const double *from, const double *to, double *weights) {
    double cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    double angle = acos(min_double(fabs(cosine), 1));
    if (angle > 1e-6) {
        weights[0] = sin(weights[0] * angle) / sin(angle);
        weights[1] = sin(weights[1] * angle) / sin(angle);
    }
    weights[1] = copysign(weights[1], cosine);
}

static void sample(const rig_channel *channel, double seconds, double *out) {
    size_t width = channel->width;
    bool cubic = channel->blend == BLEND_CUBIC;
    size_t stride = cubic ? 3 * width : width;
    uint32_t key = find_key(channel, seconds);
    const double *from = channel->values + key * stride + (cubic ? width : 0);
    if (key + 1 == channel->key_count || seconds <= channel->times[key] ||
        channel->blend == BLEND_STEP) {
        memcpy(out, from, width * sizeof *out);
        return;
    }
    const double *to = from + stride;
    double span = channel->times[key + 1] - channel->times[key];
    double t = (seconds - channel->times[key]) / span;
    double weights[2] = {1 - t, t};
    if (cubic) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (channel->path == PATH_ROTATION) {
        spherical_weights(from, to, weights);
    }
    for (size_t i = 0; i < width; i++) {
        out[i] = weights[0] * from[i] + weights[1] * to[i];
        if (cubic) {
            double leaving = from[width + i], arriving = from[2 * width + i];
            out[i] += span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
        }
    }
}

static void apply_channel(model_rig *rig, const rig_channel *channel, double seconds) {
    if (channel->path == PATH_WEIGHTS) {
        sample(channel, seconds, rig->weights + channel->target);
        return;
    }
    rig_factor *factor = &rig->factors.items[channel->target];
    double *targets[] = {factor->pose.translation, factor->pose.rotation, factor->pose.scale};
    sample(channel, seconds, targets[channel->path]);
    factor->animated = true;
}

void rpio_rig_evaluate(model_rig *rig, model_tree *tree, uint32_t animation, double seconds) {
    rig_factor *factors = rig->factors.items;
    for (size_t i = 0; i < rig->factors.count; i++) {
        factors[i].pose = factors[i].rest;
        factors[i].animated = false;
    }
    for (size_t i = 0; i < rig->rest_weights.count; i++) {
        rig->weights[i] = rig->rest_weights.items[i];
    }
    if (animation != RP_REST_POSE) {
        const rig_animation *playing = &rig->animations.items[animation];
        for (uint32_t i = 0; i < playing->channel_count; i++) {
            apply_channel(rig, &rig->channels.items[playing->first_channel + i], seconds);
        }
    }
    rp_mat4 local = {{0}};
    for (size_t i = 0; i < rig->factors.count; i++) {
        rp_mat4 factor =
            factors[i].animated ? rpio_pose_matrix(&factors[i].pose) : factors[i].rest_matrix;
        bool goes_on = i > 0 && factors[i - 1].node == factors[i].node;
        local = goes_on ? rp_mat4_multiply(local, factor) : factor;
        rpio_tree_move(tree, factors[i].node, &local);
    }
    rpio_tree_update(tree);
}
