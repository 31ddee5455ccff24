/* The tree of nodes, and an object for each node with meshes. */
#include "io/assimp/convert.h"

#include <raypick/matrix.h>
#include <string.h>

rp_mat4 rpio_convert_matrix(const struct aiMatrix4x4 *m) {
    return (rp_mat4){{m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4,
                      m->b4, m->c4, 1}};
}

const void *rpio_find_metadata(const struct aiMetadata *data, const char *key, int type) {
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, key) == 0 && (int)data->mValues[i].mType == type) {
            return data->mValues[i].mData;
        }
    }
    return NULL;
}

static node_role role_of(const converter *convert, const struct aiNode *node) {
    const char *name = node->mName.data, *pivot = strstr(name, "_$AssimpFbx$_");
    if (node->mNumMeshes > 0) {
        return NODE_OWN;
    }
    if (pivot && strstr(pivot, "$_Geometric")) {
        return strstr(pivot, "Inverse") ? NODE_UNDOING : NODE_GEOMETRIC;
    }
    bool is_root = node == convert->scene->mRootNode;
    bool made_up = is_root ? convert->root_is_made_up || name[0] == '<' || name[0] == '$'
                           : pivot || strncmp(name, "$Rel", 4) == 0; /* IFC's relations */
    return made_up ? NODE_FACTOR : NODE_OWN;
}

static void add_own_node(converter *convert, uint32_t index, uint32_t parent, const rp_mat4 *local,
                         const rp_mat4 *geometric) {
    loader *load = convert->load;
    source_node *nodes = convert->nodes.items, *own = &nodes[index];
    const char *name = own->node->mName.data;
    name = strstr(name, "$ColladaAutoName$") ? "" : name;
    own->tree_node = rpio_tree_add_node(load, parent, rpio_tree_add_name(load, name, strlen(name)),
                                        rpio_tree_add_matrix(load, local), false);
    own->geometric = rpio_tree_add_matrix(load, geometric);
    for (uint32_t up = own->parent; up != RP_NO_NODE && up > 0 && nodes[up].role != NODE_OWN &&
                                    nodes[up].node->mNumChildren == 1;
         up = nodes[up].parent) {
        nodes[up].owner = index;
        nodes[up].tree_node = nodes[up].role == NODE_FACTOR ? own->tree_node : RP_NO_NODE;
    }
}

/* What lies between a node and the nearest of the file's own above it. */
typedef struct node_context {
    uint32_t source, tree_node;
    rp_mat4 factors, geometric;
    rp_mat4 own_local, own_world; /* of that own node */
} node_context;

static void add_tree(converter *convert, const struct aiNode *node, node_context above) {
    uint32_t index = (uint32_t)convert->nodes.count;
    node_role role = role_of(convert, node);
    *ARRAY_ADD(convert->load, convert->nodes, 1) = (source_node){.node = node,
                                                                 .role = role,
                                                                 .parent = above.source,
                                                                 .owner = index,
                                                                 .tree_node = RP_NO_NODE};
    const char *name = node->mName.data;
    if (rpio_table_add(convert->load, &convert->node_names, name, strlen(name)) ==
        convert->named_nodes.count) {
        *ARRAY_ADD(convert->load, convert->named_nodes, 1) = index;
    }
    rp_mat4 *product = role == NODE_GEOMETRIC ? &above.geometric : &above.factors;
    if (role != NODE_UNDOING) {
        *product = rp_mat4_multiply(*product, rpio_convert_matrix(&node->mTransformation));
    }
    if (role == NODE_OWN) {
        add_own_node(convert, index, above.tree_node, &above.factors, &above.geometric);
        if (convert->fbx) {
            const int32_t *type = rpio_find_metadata(node->mMetaData, "InheritType", AI_INT32);
            rpio_fbx_check_inheritance(convert->fbx, type ? *type : 0, &above.own_local,
                                       &above.own_world, &above.factors);
        }
        above.tree_node = convert->nodes.items[index].tree_node;
        above.own_local = above.factors;
        above.own_world = rp_mat4_multiply(above.own_world, above.factors);
        above.factors = above.geometric = rp_mat4_identity();
    }
    above.source = index;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_tree(convert, node->mChildren[i], above);
    }
}

source_node *rpio_find_node(const converter *convert, const char *name) {
    uint32_t number = rpio_table_find(&convert->node_names, name, strlen(name));
    source_node *found =
        number == NOT_IN_TABLE ? NULL : &convert->nodes.items[convert->named_nodes.items[number]];
    return found && found->tree_node != RP_NO_NODE ? found : NULL;
}

static void add_factors(converter *convert, source_node *node, uint32_t tree_node) {
    if (node->parent != RP_NO_NODE && convert->nodes.items[node->parent].role != NODE_OWN) {
        add_factors(convert, &convert->nodes.items[node->parent], tree_node);
    }
    if (node->role == NODE_OWN || node->role == NODE_FACTOR) {
        rp_mat4 rest = rpio_convert_matrix(&node->node->mTransformation);
        node->factor = 1 + rpio_rig_add_factor(convert->load, tree_node, &rest, NULL);
    }
}

uint32_t rpio_node_factor(converter *convert, source_node *node) {
    if (!node->factor) {
        add_factors(convert, &convert->nodes.items[node->owner], node->tree_node);
    }
    return node->factor - 1;
}

static void add_objects(converter *convert) {
    loader *load = convert->load;
    /* What a deformed object looks like depends on its node, so only others can be instances. */
    key_table mesh_lists = {0};
    ARRAY(part_set) shared = {0};
    for (size_t index = 0; index < convert->nodes.count; index++) {
        source_node *own = &convert->nodes.items[index];
        const struct aiNode *node = own->node;
        size_t list_bytes = node->mNumMeshes * sizeof *node->mMeshes;
        for (unsigned i = 0; i < node->mNumMeshes; i++) {
            if (node->mMeshes[i] >= convert->scene->mNumMeshes) {
                rpio_fail(load, 0, "node '%.60s' names a mesh that is not there", node->mName.data);
            }
        }
        if (list_bytes == 0) {
            continue;
        }
        uint32_t known = rpio_table_find(&mesh_lists, node->mMeshes, list_bytes);
        part_set parts =
            known < shared.count ? shared.items[known] : rpio_convert_meshes(convert, node);
        if (known >= shared.count && parts.kinds) {
            rpio_convert_deformers(convert, own, parts);
            if (!details_of(&load->model->parts.items[parts.first])->deformer) {
                (void)rpio_table_add(load, &mesh_lists, node->mMeshes, list_bytes);
                *ARRAY_ADD(load, shared, 1) = parts;
            }
        }
        rpio_model_add_object(load, parts, own->tree_node, own->geometric);
    }
}

void rpio_convert_scene(converter *convert) {
    convert->materials =
        rpio_zeroed(convert->load, convert->scene->mNumMaterials, sizeof *convert->materials);
    rp_mat4 identity = rp_mat4_identity();
    add_tree(convert, convert->scene->mRootNode,
             (node_context){RP_NO_NODE, RP_NO_NODE, identity, identity, identity, identity});
    add_objects(convert);
    rpio_convert_animations(convert);
}
