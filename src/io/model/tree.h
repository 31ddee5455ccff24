/* A file's tree of nodes. Files have millions, so names and matrices lie in shared arrays. */
#ifndef RP_IO_MODEL_TREE_H
#define RP_IO_MODEL_TREE_H

#include "io/load/loader.h"

/* Twice its place in the tree's `numbers`, plus 1 if there are twelve and not only a translation.
 */
typedef uint32_t matrix_id;
enum { IDENTITY_MATRIX = 0 };

/* Its place in the tree's `text`. */
typedef uint32_t name_id;
enum { NO_NAME = 0 };

typedef struct node_entry {
    uint32_t parent; /* an earlier node, or RP_NO_NODE */
    matrix_id local;
    uint32_t above : 28;                    /* the parent's world matrix, in `worlds` */
    uint32_t hidden : 1, within_hidden : 1; /* the second holds for the node itself too */
    uint32_t can_move : 1;                  /* some animation moves it or a node above it */
} node_entry;

typedef struct model_tree {
    ARRAY(name_id) names;    /* one for each node */
    ARRAY(node_entry) nodes; /* empty in a format with no tree, where all are plain roots */
    ARRAY(char) text;
    ARRAY(double) numbers;
    ARRAY(rp_mat4) worlds; /* of the nodes that have children and may move them */
    uint32_t depth;        /* the most nodes on one path */
} model_tree;

/* For readers, which add nodes depth first. */
void rpio_tree_begin(loader *load);
name_id rpio_tree_add_name(loader *load, const char *bytes, size_t length);
matrix_id rpio_tree_add_matrix(loader *load, const rp_mat4 *matrix);
uint32_t rpio_tree_add_node(loader *load, uint32_t parent, name_id name, matrix_id local,
                            bool hidden);
void rpio_tree_let_move(loader *load, uint32_t node);
void rpio_tree_finish(loader *load);

/* Fails if a file is to have this many `things`, and a scene cannot. */
void rpio_check_object_count(loader *load, double count, const char *things);

rp_mat4 rpio_tree_matrix(const model_tree *tree, matrix_id id);
rp_mat4 rpio_tree_world(const model_tree *tree, uint32_t node);

/* For a node that was let move. Its children follow at rpio_tree_update. */
void rpio_tree_move(model_tree *tree, uint32_t node, const rp_mat4 *local);
void rpio_tree_update(model_tree *tree);

static inline node_entry node_of(const model_tree *tree, uint32_t node) {
    return tree->nodes.count ? tree->nodes.items[node] : (node_entry){.parent = RP_NO_NODE};
}

static inline const char *node_name(const model_tree *tree, uint32_t node) {
    return tree->text.items + tree->names.items[node];
}

#endif
