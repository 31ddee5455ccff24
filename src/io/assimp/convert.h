/* Turns the scene that Assimp read into a model. All of it runs in the child process. */
#ifndef RP_IO_ASSIMP_CONVERT_H
#define RP_IO_ASSIMP_CONVERT_H

#include "io/assimp/api.h"
#include "io/assimp/fbx.h"
#include "io/image/image.h"
#include "io/model/model.h"

/* Assimp makes up nodes that the file lacks, and the model's tree leaves those out. */
typedef enum node_role {
    NODE_OWN,
    NODE_FACTOR,    /* its matrix goes into those of its children */
    NODE_GEOMETRIC, /* FBX: it places a node's meshes, but not its children */
    NODE_UNDOING    /* FBX: it undoes that for the children */
} node_role;

typedef struct source_node {
    const struct aiNode *node;
    node_role role;
    uint32_t parent;    /* among these, or RP_NO_NODE */
    uint32_t owner;     /* itself, or the node of the file that it was made up for */
    uint32_t tree_node; /* that node's, or RP_NO_NODE */
    uint32_t factor;    /* in the rig, plus 1; or 0 */
    uint32_t first_weight, weight_count;
    matrix_id geometric;
} source_node;

typedef struct converted_material {
    bool converted;
    uint32_t material; /* in the model */
    uint32_t uv_set;
} converted_material;

typedef struct converter {
    loader *load;
    assimp_api api;
    side_files files;
    const struct aiScene *scene;
    bool root_is_made_up;
    fbx_facts *fbx; /* NULL for other formats */

    ARRAY(source_node) nodes;
    key_table node_names;
    ARRAY(uint32_t) named_nodes; /* the first of each name */
    converted_material *materials;
    key_table image_names;
    ARRAY(decoded_image) images;
} converter;

void rpio_convert_scene(converter *convert);

/* The first node of that name, or NULL if there is none or the tree has no place for it. */
source_node *rpio_find_node(const converter *convert, const char *name);

/* Its factor in the rig, which is added the first time. */
uint32_t rpio_node_factor(converter *convert, source_node *node);

/* The value of that key and aiMetadataType, or NULL. */
const void *rpio_find_metadata(const struct aiMetadata *data, const char *key, int type);

rp_mat4 rpio_convert_matrix(const struct aiMatrix4x4 *matrix);

/* All of a node's meshes become one object's parts. */
part_set rpio_convert_meshes(converter *convert, const struct aiNode *source);

/* Gives those parts their skin and morph targets, if the meshes have any. */
void rpio_convert_deformers(converter *convert, source_node *node, part_set parts);

const converted_material *rpio_convert_material(converter *convert, uint32_t index);
decoded_image rpio_convert_image(converter *convert, const char *reference);
void rpio_convert_animations(converter *convert);

/* All the files that Assimp can see: those that we hand it, and regular files, to read. */
struct aiFileIO rpio_files_for_assimp(converter *convert);

static inline const struct aiMesh *mesh_of(const converter *convert, const struct aiNode *node,
                                           unsigned index) {
    return convert->scene->mMeshes[node->mMeshes[index]];
}

#endif
