/* A glTF 2 file that is being read. Jansson's tree is ten times the size of its text, so the long
 * lists are left out of it, and their items are parsed as they are needed. */
#ifndef RP_IO_GLTF_DOCUMENT_H
#define RP_IO_GLTF_DOCUMENT_H

#include "io/image/image.h"
#include "io/load/source.h"
#include "io/model/model.h"

#include <jansson.h>

/* Those from LIST_MATERIALS on only tell how things look. */
typedef enum gltf_list {
    LIST_ACCESSORS,
    LIST_ANIMATIONS,
    LIST_BUFFERS,
    LIST_BUFFER_VIEWS,
    LIST_MESHES,
    LIST_NODES,
    LIST_SCENES,
    LIST_SKINS,
    LIST_MATERIALS,
    LIST_CAMERAS,
    LIST_IMAGES,
    LIST_SAMPLERS,
    LIST_TEXTURES,
    LIST_COUNT
} gltf_list;

typedef struct byte_range {
    byte_source source;
    uint64_t offset, size;
} byte_range;

typedef struct list_index {
    ARRAY(uint32_t)
    marks; /* where the bracket or comma before each item is, and the last bracket */
    size_t count;
    byte_window window;
} list_index;

typedef struct gltf_material {
    uint32_t number; /* in the model; 0 until it is read */
    bool textured;
    uint32_t uv_set;
    double uv_matrix[6]; /* two rows, each of which multiplies (u, v, 1) */
} gltf_material;

typedef struct gltf_document {
    loader *load;
    byte_range text, binary_chunk;
    bool has_lines;
    json_t *root;
    list_index lists[LIST_COUNT];

    /* Each is filled in as it is first needed. */
    side_files files;
    byte_window window;
    byte_range **buffers, **unpacked_views;
    gltf_material *materials;
    decoded_image *images;

    uint32_t *tree_nodes; /* for each of the file's nodes, its place in the tree or RP_NO_NODE */
    uint32_t *first_weights, *weight_counts; /* for each of the tree's, if any has morph targets */
    uint64_t spare_corners;
} gltf_document;

/* False for glTF 1, which is another format. */
bool rpio_gltf_open(gltf_document *gltf, const byte_source *source);

/* Each of these gives NULL for NULL, or for a value of another type. */
#define FIELD(object, key) json_object_get(object, key)
#define STRING(object, key) json_string_value(FIELD(object, key))
#define EXTENSION(object, name) FIELD(FIELD(object, "extensions"), name)

static inline const char *name_of(const json_t *item) {
    return STRING(item, "name") ? STRING(item, "name") : "";
}

/* The number of the item that a reference names. It fails if there is none. */
uint32_t rpio_gltf_index(const gltf_document *gltf, gltf_list list, const json_t *reference);

/* Parses an item, which the load holds: see rpio_release. */
const json_t *rpio_gltf_item(gltf_document *gltf, gltf_list list, size_t index);
const json_t *rpio_gltf_follow(gltf_document *gltf, gltf_list list, const json_t *reference);

/* Whether the list's text has this string. */
bool rpio_gltf_list_mentions(gltf_document *gltf, gltf_list list, const char *string);

/* A count, an offset or a length. */
uint64_t rpio_gltf_size(const gltf_document *gltf, const json_t *object, const char *key,
                        uint64_t absent);

/* Overwrites as many of `values` as the array has. */
void rpio_gltf_numbers(const json_t *array, double *values, size_t count);

/* The place of a string among `choices`, or `count`. */
size_t rpio_gltf_choose(const char *text, const char *const *choices, size_t count);

/* buffers.c. The first reads a data: URI or a file, and returns NULL or why it cannot. */
const char *rpio_gltf_open_uri(gltf_document *gltf, const char *uri, byte_range *bytes);
byte_range rpio_gltf_view(gltf_document *gltf, const json_t *reference, uint64_t *stride);
const uint8_t *rpio_gltf_bytes(gltf_document *gltf, const byte_range *range); /* until the next */

/* extensions.c */
void rpio_gltf_check_extensions(gltf_document *gltf);

/* materials.c. The reference may be NULL. */
const gltf_material *rpio_gltf_material(gltf_document *gltf, const json_t *reference);

/* meshes.c. Makes the parts of a mesh, as `node`, which is `tree_node` in the tree, shows it. */
part_set rpio_gltf_read_mesh(gltf_document *gltf, uint32_t index, const json_t *mesh,
                             const json_t *node, uint32_t tree_node);

/* scene.c. Returns whether the node has a matrix in place of its pose. */
bool rpio_gltf_node_transform(const gltf_document *gltf, const json_t *node, node_pose *pose,
                              rp_mat4 *matrix);

/* Returns whether the file is a map tile, and gives the offset that goes before every root. */
bool rpio_gltf_centre(const gltf_document *gltf, rp_mat4 *matrix);

/* animations.c */
void rpio_gltf_read_animations(gltf_document *gltf);

#endif
