/* glTF 2: the default scene's tree, and an object for each node with a mesh or each instance. */
#include "io/gltf/accessor.h"

#include "io/assimp/import.h"
#include "io/readers/readers.h"

#include <inttypes.h>
#include <math.h>
#include <raypick/matrix.h>

/* What a node of the tree shows: a mesh's number, or one of these. */
#define NO_MESH 0xffffffffu
#define LOOK_AGAIN 0x80000000u /* plus its number in the file: it has more than a mesh */

typedef struct pending_node {
    uint32_t index, parent;
} pending_node;

/* A mesh that no node deforms is read once. */
typedef struct shared_mesh {
    uint32_t object; /* the first that shows it, plus 1 */
    name_id name;
} shared_mesh;

typedef struct scene_reader {
    gltf_document *gltf;
    loader *load;
    ARRAY(pending_node) pending;
    ARRAY(uint32_t) shown; /* for each node of the tree */
    double object_count;
    shared_mesh *meshes;
} scene_reader;

static const char *const instance_attributes[] = {"TRANSLATION", "ROTATION", "SCALE"};

static void read_numbers(const gltf_document *gltf, const json_t *node, const char *key,
                         double *values, size_t count) {
    const json_t *numbers = FIELD(node, key);
    bool valid = json_array_size(numbers) == count;
    for (size_t i = 0; valid && i < count; i++) {
        valid = json_is_number(json_array_get(numbers, i));
    }
    if (numbers && !valid) {
        rpio_fail(gltf->load, 0, "the %s of node '%.60s' is not %zu numbers", key, name_of(node),
                  count);
    }
    rpio_gltf_numbers(numbers, values, count);
}

bool rpio_gltf_node_transform(const gltf_document *gltf, const json_t *node, node_pose *pose,
                              rp_mat4 *matrix) {
    *pose = (node_pose){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    read_numbers(gltf, node, "translation", pose->translation, 3);
    read_numbers(gltf, node, "rotation", pose->rotation, 4);
    read_numbers(gltf, node, "scale", pose->scale, 3);
    *matrix = rpio_pose_matrix(pose);
    double *m = matrix->m;
    read_numbers(gltf, node, "matrix", m, 16);
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-4) {
        rpio_fail(gltf->load, 0, "the matrix of node '%.60s' is not affine", name_of(node));
    }
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    return FIELD(node, "matrix") != NULL;
}

bool rpio_gltf_centre(const gltf_document *gltf, rp_mat4 *matrix) {
    const json_t *centre = FIELD(EXTENSION(gltf->root, "CESIUM_RTC"), "center");
    *matrix = rp_mat4_identity();
    rpio_gltf_numbers(centre, matrix->m + 12, 3);
    return centre != NULL;
}

static json_t *instances_of(const json_t *node) {
    json_t *attributes = FIELD(EXTENSION(node, "EXT_mesh_gpu_instancing"), "attributes");
    return json_object_size(attributes) ? attributes : NULL;
}

/* Any attribute gives it, even one of a program's own. */
static size_t count_instances(gltf_document *gltf, const json_t *node) {
    json_t *attributes = instances_of(node),
           *first = json_object_iter_value(json_object_iter(attributes));
    if (!attributes) {
        return 1;
    }
    uint64_t count =
        rpio_gltf_size(gltf, rpio_gltf_follow(gltf, LIST_ACCESSORS, first), "count", 0);
    rpio_check_object_count(gltf->load, (double)count, "instances");
    return (size_t)count;
}

/* Last first, so that they come off in order. */
static void push_nodes(scene_reader *reader, const json_t *references, uint32_t parent) {
    for (size_t i = json_array_size(references); i-- > 0;) {
        uint32_t index = rpio_gltf_index(reader->gltf, LIST_NODES, json_array_get(references, i));
        *ARRAY_ADD(reader->load, reader->pending, 1) = (pending_node){index, parent};
    }
}

/* With no scene, they are the nodes that are no node's children. */
static void push_roots(scene_reader *reader) {
    gltf_document *gltf = reader->gltf;
    size_t held = reader->load->held.count, count = gltf->lists[LIST_NODES].count;
    if (gltf->lists[LIST_SCENES].count) {
        const json_t *chosen = FIELD(gltf->root, "scene");
        size_t scene = chosen ? rpio_gltf_index(gltf, LIST_SCENES, chosen) : 0;
        push_nodes(reader, FIELD(rpio_gltf_item(gltf, LIST_SCENES, scene), "nodes"), RP_NO_NODE);
        rpio_release(reader->load, held);
        return;
    }
    bool *is_child = rpio_zeroed(reader->load, count, sizeof *is_child);
    for (size_t i = 0; i < count; i++) {
        push_nodes(reader, FIELD(rpio_gltf_item(gltf, LIST_NODES, i), "children"), 0);
        rpio_release(reader->load, held);
        while (reader->pending.count) {
            is_child[reader->pending.items[--reader->pending.count].index] = true;
        }
    }
    for (size_t i = count; i-- > 0;) {
        if (!is_child[i]) {
            *ARRAY_ADD(reader->load, reader->pending, 1) = (pending_node){(uint32_t)i, RP_NO_NODE};
        }
    }
    rpio_free(reader->load, is_child);
}

static void add_node(scene_reader *reader, pending_node next) {
    gltf_document *gltf = reader->gltf;
    loader *load = reader->load;
    const json_t *source = rpio_gltf_item(gltf, LIST_NODES, next.index);
    rp_mat4 matrix, centre;
    (void)rpio_gltf_node_transform(gltf, source, &(node_pose){0}, &matrix);
    if (next.parent == RP_NO_NODE && rpio_gltf_centre(gltf, &centre)) {
        matrix = rp_mat4_multiply(centre, matrix);
    }
    name_id name = rpio_tree_add_name(load, name_of(source), strlen(name_of(source)));
    bool hidden = json_is_false(FIELD(EXTENSION(source, "KHR_node_visibility"), "visible"));
    uint32_t node = gltf->tree_nodes[next.index] =
        rpio_tree_add_node(load, next.parent, name, rpio_tree_add_matrix(load, &matrix), hidden);
    uint32_t mesh =
        FIELD(source, "mesh") ? rpio_gltf_index(gltf, LIST_MESHES, FIELD(source, "mesh")) : NO_MESH;
    if (mesh != NO_MESH) {
        reader->object_count += (double)count_instances(gltf, source);
        rpio_check_object_count(load, reader->object_count, "instances");
        bool plain = !instances_of(source) && !FIELD(source, "skin") && !FIELD(source, "weights");
        mesh = plain ? mesh : LOOK_AGAIN + next.index;
    }
    *ARRAY_ADD(load, reader->shown, 1) = mesh;
    push_nodes(reader, FIELD(source, "children"), node);
}

static uint32_t *new_node_table(const gltf_document *gltf) {
    size_t count = gltf->lists[LIST_NODES].count;
    return memset(NEW(gltf->load, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

/* Some exporters list children among a scene's roots too. Those are shown twice. */
static void read_tree(scene_reader *reader) {
    gltf_document *gltf = reader->gltf;
    size_t held = reader->load->held.count, last_root = 0;
    push_roots(reader);
    uint32_t *parents = new_node_table(gltf);
    gltf->tree_nodes = new_node_table(gltf);
    while (reader->pending.count) {
        pending_node next = reader->pending.items[--reader->pending.count];
        size_t first_child = reader->pending.count;
        uint32_t earlier = gltf->tree_nodes[next.index], clash = RP_NO_NODE;
        last_root = next.parent == RP_NO_NODE ? reader->shown.count : last_root;
        if (earlier != RP_NO_NODE && earlier >= last_root) {
            clash = next.index;
        }
        add_node(reader, next);
        rpio_release(reader->load, held);
        for (size_t i = first_child; i < reader->pending.count; i++) {
            uint32_t child = reader->pending.items[i].index;
            clash = parents[child] != RP_NO_NODE && parents[child] != next.index ? child : clash;
            parents[child] = next.index;
        }
        if (clash != RP_NO_NODE) {
            rpio_fail(reader->load, 0, "nodes[%u] has two parents, or lies within itself",
                      (unsigned)clash);
        }
    }
    rpio_free(reader->load, parents);
    ARRAY_FREE(reader->load, reader->pending);
}

static void add_instances(gltf_document *gltf, const json_t *source, uint32_t node,
                          part_set parts) {
    static const size_t widths[] = {3, 4, 3};
    loader *load = gltf->load;
    size_t count = count_instances(gltf, source);
    float *columns[3] = {NULL};
    rpio_count_unpacked(load, 64.0 * (double)count, "its instances");
    for (size_t i = 0; i < 3; i++) {
        const json_t *reference = FIELD(instances_of(source), instance_attributes[i]);
        if (reference) {
            gltf_accessor accessor = rpio_gltf_accessor(gltf, reference);
            if (accessor.count != count || accessor.width != widths[i]) {
                rpio_fail(load, 0, "node '%.60s' lacks a %s for each of its %zu instances",
                          name_of(source), instance_attributes[i], count);
            }
            columns[i] = rpio_resize(load, NULL, count, widths[i] * sizeof(float));
            rpio_gltf_read_floats(gltf, &accessor, widths[i], columns[i], widths[i]);
        }
    }
    for (size_t instance = 0; instance < count; instance++) {
        node_pose pose = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        double *values[] = {pose.translation, pose.rotation, pose.scale};
        for (size_t i = 0; i < 3; i++) {
            for (size_t k = 0; columns[i] && k < widths[i]; k++) {
                values[i][k] = columns[i][instance * widths[i] + k];
            }
        }
        rp_mat4 local = rpio_pose_matrix(&pose);
        rpio_model_add_object(load, parts, node, rpio_tree_add_matrix(load, &local));
    }
    for (size_t i = 0; i < 3; i++) {
        rpio_free(load, columns[i]);
    }
}

static void add_objects(scene_reader *reader, uint32_t node, uint32_t index) {
    gltf_document *gltf = reader->gltf;
    rp_model *model = reader->load->model;
    const json_t *source =
        index >= LOOK_AGAIN ? rpio_gltf_item(gltf, LIST_NODES, index - LOOK_AGAIN) : NULL;
    index = source ? rpio_gltf_index(gltf, LIST_MESHES, FIELD(source, "mesh")) : index;
    if (count_instances(gltf, source) == 0) {
        return;
    }
    shared_mesh *shared = &reader->meshes[index];
    part_set parts;
    if (shared->object && !FIELD(source, "skin")) {
        const model_object *first = &model->objects.items[shared->object - 1];
        parts = (part_set){first->first_part, first->kinds};
    } else {
        const json_t *mesh = rpio_gltf_item(gltf, LIST_MESHES, index);
        if (shared->name == NO_NAME) {
            shared->name = rpio_tree_add_name(reader->load, name_of(mesh), strlen(name_of(mesh)));
        }
        parts = rpio_gltf_read_mesh(gltf, index, mesh, source, node);
        if (!parts.kinds || !details_of(&model->parts.items[parts.first])->deformer) {
            shared->object = (uint32_t)model->objects.count + 1;
        }
    }
    if (model->tree.names.items[node] == NO_NAME) {
        model->tree.names.items[node] = shared->name;
    }
    if (instances_of(source)) {
        add_instances(gltf, source, node, parts);
    } else {
        rpio_model_add_object(reader->load, parts, node, IDENTITY_MATRIX);
    }
}

static void read_scene(gltf_document *gltf) {
    loader *load = gltf->load;
    scene_reader reader = {.gltf = gltf, .load = load};
    size_t held = load->held.count;
    read_tree(&reader);
    reader.meshes = rpio_zeroed(load, gltf->lists[LIST_MESHES].count, sizeof *reader.meshes);
    for (uint32_t node = 0; node < reader.shown.count; node++) {
        if (reader.shown.items[node] != NO_MESH) {
            add_objects(&reader, node, reader.shown.items[node]);
            rpio_release(load, held);
        }
        if (node % 4096 == 4095) {
            rpio_progress(load, 0.9 * node / (double)reader.shown.count);
        }
    }
}

void rpio_read_gltf(const byte_source *source) {
    loader *load = source->load;
    gltf_document gltf;
    if (!rpio_gltf_open(&gltf, source)) {
        rpio_import(source, gltf.has_lines ? "gltf" : "glb");
        return;
    }
    load->model->format = "glTF";
    rpio_gltf_check_extensions(&gltf);
    read_scene(&gltf);
    rpio_gltf_read_animations(&gltf);
    if (gltf.spare_corners) {
        rpio_warn(load, "skipped %" PRIu64 " corner%s after the last whole primitive",
                  gltf.spare_corners, plural(gltf.spare_corners));
    }
}
