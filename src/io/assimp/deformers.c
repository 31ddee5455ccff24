/* Skins and morph targets. They are put together for all the vertices of a node's meshes, and then
 * each part takes its own. */
#include "io/assimp/convert.h"

#include "io/mesh/soup.h"

#include <raypick/matrix.h>
#include <string.h>

typedef struct skin_table {
    const source_node *node;
    ARRAY(rig_joint) joints;
    uint32_t influences;
    uint32_t *counts; /* of each vertex's influences */
    uint16_t *vertex_joints;
    float *vertex_weights;
} skin_table;

static rp_mat4 inverse_bind_of(converter *convert, const source_node *node,
                               const struct aiBone *bone) {
    rp_mat4 given = rpio_convert_matrix(&bone->mOffsetMatrix);
    if (convert->fbx) {
        given =
            rpio_fbx_inverse_bind(convert->fbx, node->node->mName.data, bone->mName.data, given);
    }
    return rp_mat4_multiply(given, rpio_tree_matrix(&convert->load->model->tree, node->geometric));
}

static uint16_t add_joint(converter *convert, skin_table *skin, const struct aiBone *bone,
                          uint32_t node) {
    rig_joint joint = {node, inverse_bind_of(convert, skin->node, bone)};
    for (size_t i = 0; i < skin->joints.count; i++) {
        bool same = skin->joints.items[i].node == node;
        for (size_t k = 0; same && k < 16; k++) {
            same = skin->joints.items[i].inverse_bind.m[k] == joint.inverse_bind.m[k];
        }
        if (same) {
            return (uint16_t)i;
        }
    }
    if (skin->joints.count == MAX_JOINTS) {
        rpio_fail(convert->load, 0, "a skin has more than %d joints", MAX_JOINTS);
    }
    *ARRAY_ADD(convert->load, skin->joints, 1) = joint;
    return (uint16_t)(skin->joints.count - 1);
}

/* Counts each vertex's influences and, once the table has room, writes them. */
static void add_bone(converter *convert, skin_table *skin, const struct aiBone *bone,
                     size_t first_vertex, unsigned vertex_count) {
    const source_node *node = rpio_find_node(convert, bone->mName.data);
    if (!node) {
        convert->load->skipped.lost_bones += !skin->vertex_weights;
        return;
    }
    uint16_t joint = add_joint(convert, skin, bone, node->tree_node);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight given = bone->mWeights[i];
        if (given.mVertexId >= vertex_count || !(given.mWeight > 0)) {
            continue;
        }
        size_t vertex = first_vertex + given.mVertexId;
        uint32_t slot = skin->counts[vertex]++;
        if (skin->vertex_weights) {
            skin->vertex_joints[vertex * skin->influences + slot] = joint;
            skin->vertex_weights[vertex * skin->influences + slot] = given.mWeight;
        } else if (slot == skin->influences) {
            skin->influences++;
        }
    }
}

static void add_bones(converter *convert, skin_table *skin, const struct aiNode *node,
                      size_t vertex_count) {
    skin->counts = rpio_zeroed(convert->load, vertex_count, sizeof *skin->counts);
    size_t first_vertex = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_of(convert, node, i);
        for (unsigned k = 0; k < mesh->mNumBones; k++) {
            add_bone(convert, skin, mesh->mBones[k], first_vertex, mesh->mNumVertices);
        }
        first_vertex += mesh->mNumVertices;
    }
    rpio_free(convert->load, skin->counts);
}

static skin_table make_skin(converter *convert, const source_node *own, size_t vertex_count) {
    const struct aiNode *node = own->node;
    skin_table skin = {.node = own};
    add_bones(convert, &skin, node, vertex_count);
    if (skin.influences == 0) {
        return (skin_table){0};
    }
    size_t width = skin.influences;
    skin.vertex_joints = rpio_zeroed(convert->load, vertex_count, width * sizeof(uint16_t));
    skin.vertex_weights = rpio_zeroed(convert->load, vertex_count, width * sizeof(float));
    add_bones(convert, &skin, node, vertex_count);
    return skin;
}

/* Assimp gives a target's whole positions or normals, not their offsets. */
static void find_offsets(const struct aiMesh *mesh, uint32_t target, bool of_normals, float3 *out) {
    const struct aiAnimMesh *morph =
        target < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[target] : NULL;
    memset(out, 0, mesh->mNumVertices * sizeof *out);
    if (!morph || morph->mNumVertices != mesh->mNumVertices) {
        return;
    }
    const struct aiVector3D *from = of_normals ? mesh->mNormals : mesh->mVertices;
    const struct aiVector3D *to = of_normals ? morph->mNormals : morph->mVertices;
    float base = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE ? 0 : 1;
    for (unsigned i = 0; from && to && i < mesh->mNumVertices; i++) {
        out[i] = (float3){
            {to[i].x - base * from[i].x, to[i].y - base * from[i].y, to[i].z - base * from[i].z}};
    }
}

static float *make_targets(converter *convert, const source_node *own, size_t vertex_count,
                           bool of_normals) {
    float3 *all = NEW(convert->load, float3, vertex_count * own->weight_count), *out = all;
    for (uint32_t target = 0; target < own->weight_count; target++) {
        for (unsigned i = 0; i < own->node->mNumMeshes; i++) {
            find_offsets(mesh_of(convert, own->node, i), target, of_normals, out);
            out += mesh_of(convert, own->node, i)->mNumVertices;
        }
    }
    return all->xyz;
}

static double rest_weight(const converter *convert, const struct aiNode *node,
                          const struct aiAnimMesh *target) {
    if (convert->fbx) {
        return rpio_fbx_weight(convert->fbx, node->mName.data, target->mName.data, target->mWeight);
    }
    /* For Collada, Assimp gives 1 to a target that is switched off. */
    return target->mWeight == 1 ? 0 : target->mWeight;
}

void rpio_convert_deformers(converter *convert, source_node *node, part_set parts) {
    loader *load = convert->load;
    model_rig *rig = &load->model->rig;
    size_t vertex_count = 0;
    node->first_weight = (uint32_t)rig->rest_weights.count;
    for (unsigned i = 0; i < node->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_of(convert, node->node, i);
        vertex_count += mesh->mNumVertices;
        for (; node->weight_count < mesh->mNumAnimMeshes; node->weight_count++) {
            *ARRAY_ADD(load, rig->rest_weights, 1) =
                rest_weight(convert, node->node, mesh->mAnimMeshes[node->weight_count]);
        }
    }
    skin_table skin = make_skin(convert, node, vertex_count);
    part_deformer whole = {.node = node->tree_node,
                           .local = node->geometric,
                           .first_weight = node->first_weight,
                           .target_count = node->weight_count,
                           .joint_count = (uint32_t)skin.joints.count,
                           .influences = skin.influences,
                           .joints = skin.joints.items,
                           .vertex_joints = skin.vertex_joints,
                           .vertex_weights = skin.vertex_weights};
    if (whole.target_count) {
        whole.positions.targets = make_targets(convert, node, vertex_count, false);
        whole.normals.targets =
            load->appearance ? make_targets(convert, node, vertex_count, true) : NULL;
    }
    rpio_rig_add_deformer(load, whole, vertex_count, parts.first, part_count_of(parts.kinds));
}
