/* Animations as Assimp gives them: keys to blend linearly. */
#include "io/assimp/convert.h"

#include <string.h>

static rig_channel make_channel(loader *load, uint32_t target, channel_path path, uint32_t keys,
                                uint32_t width) {
    return (rig_channel){.target = target,
                         .path = path,
                         .key_count = keys,
                         .width = width,
                         .times = NEW(load, double, keys),
                         .values = rpio_zeroed(load, keys, width * sizeof(double))};
}

static void add_vectors(loader *load, uint32_t target, channel_path path,
                        const struct aiVectorKey *keys, unsigned count, double rate) {
    rig_channel channel = make_channel(load, target, path, count, 3);
    for (size_t i = 0; i < count; i++) {
        struct aiVector3D v = keys[i].mValue;
        channel.times[i] = keys[i].mTime / rate;
        memcpy(channel.values + 3 * i, (double[]){v.x, v.y, v.z}, 3 * sizeof(double));
    }
    rpio_rig_add_channel(load, channel);
}

static void add_motion(converter *convert, const struct aiNodeAnim *motion, double rate) {
    loader *load = convert->load;
    source_node *node = rpio_find_node(convert, motion->mNodeName.data);
    if (!node) {
        return;
    }
    uint32_t factor = rpio_node_factor(convert, node);
    add_vectors(load, factor, PATH_TRANSLATION, motion->mPositionKeys, motion->mNumPositionKeys,
                rate);
    add_vectors(load, factor, PATH_SCALE, motion->mScalingKeys, motion->mNumScalingKeys, rate);
    rig_channel channel = make_channel(load, factor, PATH_ROTATION, motion->mNumRotationKeys, 4);
    for (size_t i = 0; i < channel.key_count; i++) {
        struct aiQuaternion q = motion->mRotationKeys[i].mValue;
        channel.times[i] = motion->mRotationKeys[i].mTime / rate;
        memcpy(channel.values + 4 * i, (double[]){q.x, q.y, q.z, q.w}, 4 * sizeof(double));
    }
    rpio_rig_add_channel(load, channel);
}

static void add_morphing(converter *convert, const struct aiMeshMorphAnim *morphing, double rate) {
    struct aiString name = morphing->mName;
    char *mesh_number = strrchr(name.data, '*'); /* FBX's are named NODE*N */
    if (mesh_number) {
        *mesh_number = 0;
    }
    const source_node *node = rpio_find_node(convert, name.data);
    if (!node) {
        return;
    }
    size_t width = node->weight_count;
    rig_channel channel = make_channel(convert->load, node->first_weight, PATH_WEIGHTS,
                                       morphing->mNumKeys, (uint32_t)width);
    for (size_t i = 0; i < channel.key_count; i++) {
        const struct aiMeshMorphKey *key = &morphing->mKeys[i];
        channel.times[i] = key->mTime / rate;
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < width) {
                channel.values[i * width + key->mValues[k]] = key->mWeights[k];
            }
        }
    }
    rpio_rig_add_channel(convert->load, channel);
}

void rpio_convert_animations(converter *convert) {
    enum { USUAL_TICKS_PER_SECOND = 25 };
    for (unsigned i = 0; i < convert->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = convert->scene->mAnimations[i];
        double rate =
            source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
        rpio_rig_add_animation(convert->load, source->mName.data);
        for (unsigned k = 0; k < source->mNumChannels; k++) {
            add_motion(convert, source->mChannels[k], rate);
        }
        for (unsigned k = 0; k < source->mNumMorphMeshChannels; k++) {
            add_morphing(convert, source->mMorphMeshChannels[k], rate);
        }
    }
}
