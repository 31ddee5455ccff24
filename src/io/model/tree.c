#include "io/model/model.h"

#include "io/text/unicode.h"

#include <raypick/matrix.h>

/* Where each of a matrix's numbers in `numbers` belongs. The translation comes first. */
static const uint8_t places[12] = {12, 13, 14, 0, 1, 2, 4, 5, 6, 8, 9, 10};

void rpio_tree_begin(loader *load) {
    model_tree *tree = &load->model->tree;
    *ARRAY_ADD(load, tree->text, 1) = 0;
    memset(ARRAY_ADD(load, tree->numbers, 3), 0, 3 * sizeof(double));
}

name_id rpio_tree_add_name(loader *load, const char *bytes, size_t length) {
    model_tree *tree = &load->model->tree;
    size_t first = tree->text.count;
    if (length == 0) {
        return NO_NAME;
    }
    if (first > UINT32_MAX) {
        rpio_fail(load, 0, "its names take more than the limit of 4 GiB");
    }
    ARRAY_RESERVE(load, tree->text, UTF8_GROWTH * length + 1);
    tree->text.count += rpio_to_utf8(bytes, length, tree->text.items + first);
    tree->text.items[tree->text.count++] = 0;
    return (name_id)first;
}

static void store(model_tree *tree, matrix_id id, const rp_mat4 *matrix) {
    for (size_t i = 0; i < (id % 2 ? 12u : 3u); i++) {
        tree->numbers.items[id / 2 + i] = matrix->m[places[i]];
    }
}

static matrix_id add_matrix(loader *load, const rp_mat4 *matrix, bool whole) {
    model_tree *tree = &load->model->tree;
    matrix_id id = 2 * (matrix_id)tree->numbers.count + whole;
    (void)ARRAY_ADD(load, tree->numbers, whole ? 12u : 3u);
    store(tree, id, matrix);
    return id;
}

matrix_id rpio_tree_add_matrix(loader *load, const rp_mat4 *matrix) {
    size_t needed = COUNT_OF(places);
    while (needed > 0 && matrix->m[places[needed - 1]] == (places[needed - 1] % 5 == 0)) {
        needed--;
    }
    return needed ? add_matrix(load, matrix, needed > 3) : IDENTITY_MATRIX;
}

rp_mat4 rpio_tree_matrix(const model_tree *tree, matrix_id id) {
    rp_mat4 matrix = rp_mat4_identity();
    for (size_t i = 0; i < (id % 2 ? 12u : 3u); i++) {
        matrix.m[places[i]] = tree->numbers.items[id / 2 + i];
    }
    return matrix;
}

void rpio_check_object_count(loader *load, double count, const char *things) {
    if (count > RP_MAX_OBJECTS) {
        rpio_fail(load, 0, "it has more %s than the limit of %u objects", things, RP_MAX_OBJECTS);
    }
}

uint32_t rpio_tree_add_node(loader *load, uint32_t parent, name_id name, matrix_id local,
                            bool hidden) {
    model_tree *tree = &load->model->tree;
    rpio_check_object_count(load, (double)tree->nodes.count + 1, "nodes");
    node_entry node = {.parent = parent, .local = local};
    node.hidden = hidden;
    node.within_hidden = hidden || (parent != RP_NO_NODE && node_of(tree, parent).within_hidden);
    *ARRAY_ADD(load, tree->nodes, 1) = node;
    *ARRAY_ADD(load, tree->names, 1) = name;
    return (uint32_t)tree->nodes.count - 1;
}

void rpio_tree_let_move(loader *load, uint32_t node) {
    node_entry *own = &load->model->tree.nodes.items[node];
    if (own->local % 2 == 0) {
        rp_mat4 rest = rpio_tree_matrix(&load->model->tree, own->local);
        own->local = add_matrix(load, &rest, true);
    }
    own->can_move = true;
}

void rpio_tree_move(model_tree *tree, uint32_t node, const rp_mat4 *local) {
    store(tree, tree->nodes.items[node].local, local);
}

rp_mat4 rpio_tree_world(const model_tree *tree, uint32_t node) {
    node_entry own = node_of(tree, node);
    rp_mat4 local = rpio_tree_matrix(tree, own.local);
    return own.above ? rp_mat4_multiply(tree->worlds.items[own.above], local) : local;
}

/* A first child follows its parent. */
static bool has_own_world(const model_tree *tree, uint32_t node) {
    return node + 1 < tree->nodes.count && tree->nodes.items[node + 1].parent == node &&
           tree->nodes.items[node].local != IDENTITY_MATRIX;
}

void rpio_tree_update(model_tree *tree) {
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        if (has_own_world(tree, i)) {
            tree->worlds.items[tree->nodes.items[i + 1].above] = rpio_tree_world(tree, i);
        }
    }
}

void rpio_tree_finish(loader *load) {
    model_tree *tree = &load->model->tree;
    node_entry *nodes = ARRAY_KEEP(load, tree->nodes);
    tree->worlds.count = 1; /* 0 stands for the identity */
    tree->depth = 1;
    for (uint32_t i = 0, depth = 0; i < tree->nodes.count; i++) {
        uint32_t parent = nodes[i].parent;
        for (uint32_t up = i ? i - 1 : RP_NO_NODE; up != parent; up = nodes[up].parent) {
            depth--;
        }
        tree->depth = ++depth > tree->depth ? depth : tree->depth;
        if (parent != RP_NO_NODE) {
            nodes[i].can_move |= nodes[parent].can_move;
            nodes[i].above = i > parent + 1                ? nodes[parent + 1].above
                             : has_own_world(tree, parent) ? (uint32_t)tree->worlds.count++
                                                           : nodes[parent].above;
        }
    }
    tree->worlds.items = NEW_KEPT(load, rp_mat4, tree->worlds.count);
    ARRAY_KEEP(load, tree->names);
    ARRAY_KEEP(load, tree->text);
    ARRAY_KEEP(load, tree->numbers);
    rpio_tree_update(tree);
}
