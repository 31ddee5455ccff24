/* Animations of nodes and morph weights, named by a path or by KHR_animation_pointer. */
#include "io/gltf/accessor.h"

#include "io/text/number.h"

#include <inttypes.h>

static const char *const paths[] = {"translation", "rotation", "scale", "weights"};

typedef struct animation_reader {
    gltf_document *gltf;
    uint32_t *factors; /* for each of the tree's nodes, its factor in the rig plus 1, or 0 */
    uint64_t other_pointers;
    char first_other_pointer[120];
} animation_reader;

typedef struct channel_target {
    uint64_t node;
    size_t path;
    uint64_t weight; /* the one that it sets, or UINT64_MAX for all */
} channel_target;

/* Such as /nodes/3/rotation or /nodes/3/weights/0. */
static bool follow_pointer(const char *pointer, channel_target *target) {
    const char *at =
        strncmp(pointer, "/nodes/", 7) == 0 ? add_digits(pointer + 7, &target->node) : "";
    if (strncmp(at, "/weights/", 9) == 0) {
        target->path = PATH_WEIGHTS;
        target->weight = 0;
        return !*add_digits(at + 9, &target->weight);
    }
    target->path = rpio_gltf_choose(*at ? at + 1 : at, paths, COUNT_OF(paths));
    return target->path < COUNT_OF(paths);
}

static bool find_target(animation_reader *reader, const json_t *source, channel_target *target) {
    const char *pointer = STRING(EXTENSION(source, "KHR_animation_pointer"), "pointer");
    *target = (channel_target){0, rpio_gltf_choose(STRING(source, "path"), paths, COUNT_OF(paths)),
                               UINT64_MAX};
    if (target->path < COUNT_OF(paths) && FIELD(source, "node")) {
        target->node = rpio_gltf_index(reader->gltf, LIST_NODES, FIELD(source, "node"));
        return true;
    }
    if (pointer && follow_pointer(pointer, target) &&
        target->node < reader->gltf->lists[LIST_NODES].count) {
        return true;
    }
    if (pointer && reader->other_pointers++ == 0) {
        (void)snprintf(reader->first_other_pointer, sizeof reader->first_other_pointer, "%s",
                       pointer);
    }
    return false;
}

static uint32_t factor_of(animation_reader *reader, size_t index) {
    gltf_document *gltf = reader->gltf;
    uint32_t node = gltf->tree_nodes[index];
    if (!reader->factors) {
        reader->factors = rpio_zeroed(gltf->load, gltf->load->model->tree.nodes.count, sizeof node);
    }
    if (!reader->factors[node]) {
        node_pose pose;
        rp_mat4 matrix;
        const json_t *source = rpio_gltf_item(gltf, LIST_NODES, index);
        bool has_matrix = rpio_gltf_node_transform(gltf, source, &pose, &matrix);
        rp_mat4 centre;
        if (node_of(&gltf->load->model->tree, node).parent == RP_NO_NODE &&
            rpio_gltf_centre(gltf, &centre)) {
            (void)rpio_rig_add_factor(gltf->load, node, &centre, NULL);
        }
        reader->factors[node] =
            1 + rpio_rig_add_factor(gltf->load, node, &matrix, has_matrix ? NULL : &pose);
    }
    return reader->factors[node] - 1;
}

static void read_channel(animation_reader *reader, const json_t *animation, const json_t *source) {
    static const char *const blends[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    gltf_document *gltf = reader->gltf;
    channel_target target;
    if (!find_target(reader, FIELD(source, "target"), &target) ||
        gltf->tree_nodes[target.node] == RP_NO_NODE) {
        return;
    }
    const json_t *sampler = json_array_get(FIELD(animation, "samplers"),
                                           (size_t)rpio_gltf_size(gltf, source, "sampler", 0));
    gltf_accessor times = rpio_gltf_accessor(gltf, FIELD(sampler, "input"));
    gltf_accessor values = rpio_gltf_accessor(gltf, FIELD(sampler, "output"));
    size_t blend = rpio_gltf_choose(STRING(sampler, "interpolation"), blends, COUNT_OF(blends));
    rig_channel channel = {.path = (channel_path)target.path,
                           .blend = blend < COUNT_OF(blends) ? (key_blend)blend : BLEND_LINEAR,
                           .key_count = (uint32_t)times.count,
                           .width = target.path == PATH_ROTATION ? 4 : 3};
    if (target.path == PATH_WEIGHTS) {
        uint32_t node = gltf->tree_nodes[target.node];
        uint32_t count = gltf->weight_counts ? gltf->weight_counts[node] : 0;
        bool all = target.weight == UINT64_MAX;
        channel.width = all ? count : target.weight < count;
        channel.target =
            count ? gltf->first_weights[node] + (all ? 0 : (uint32_t)target.weight) : 0;
    }
    if (channel_value_count(&channel) != values.count * values.width) {
        gltf->load->skipped.bad_channels++;
        return;
    }
    channel.target =
        target.path == PATH_WEIGHTS ? channel.target : factor_of(reader, (size_t)target.node);
    channel.times = rpio_gltf_read_doubles(gltf, &times);
    channel.values = rpio_gltf_read_doubles(gltf, &values);
    rpio_rig_add_channel(gltf->load, channel);
}

void rpio_gltf_read_animations(gltf_document *gltf) {
    loader *load = gltf->load;
    animation_reader reader = {.gltf = gltf};
    size_t held = load->held.count, index;
    for (size_t i = 0; i < gltf->lists[LIST_ANIMATIONS].count; i++) {
        const json_t *animation = rpio_gltf_item(gltf, LIST_ANIMATIONS, i), *channel;
        rpio_rig_add_animation(load, name_of(animation));
        json_array_foreach(FIELD(animation, "channels"), index, channel) {
            read_channel(&reader, animation, channel);
            rpio_release(load, held + 1);
        }
        rpio_release(load, held);
    }
    if (reader.other_pointers) {
        rpio_warn(load,
                  "skipped %" PRIu64 " KHR_animation_pointer channel%s on what is no node's "
                  "transform or weights, such as '%s'",
                  reader.other_pointers, plural(reader.other_pointers), reader.first_other_pointer);
    }
}
