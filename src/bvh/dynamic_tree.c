#include "bvh/dynamic_tree.h"

void rpi_dynamic_init(rpi_dynamic_tree *tree, const rp_host *host) {
    *tree = (rpi_dynamic_tree){.host = host, .bvh = rpi_bvh_flat(0, rpi_aabb_empty())};
}

void rpi_dynamic_free(rpi_dynamic_tree *tree) {
    rpi_free(tree->host, tree->bvh.nodes);
    rpi_free(tree->host, tree->bounds);
    rpi_free(tree->host, tree->places);
    rpi_free(tree->host, tree->loose);
}

size_t rpi_dynamic_bytes(const rpi_dynamic_tree *tree) {
    return rpi_block_bytes(tree->bvh.nodes) + rpi_block_bytes(tree->bounds) +
           rpi_block_bytes(tree->places) + rpi_block_bytes(tree->loose);
}

rp_status rpi_dynamic_extend(rpi_dynamic_tree *tree, uint32_t room, uint32_t item_count) {
    RPI_TRY(RPI_GROW(tree->host, tree->bounds, room));
    RPI_TRY(RPI_GROW(tree->host, tree->places, room));
    RPI_TRY(RPI_GROW(tree->host, tree->loose, room));
    for (uint32_t *item = &tree->bvh.item_count; *item < item_count; ++*item) {
        tree->bounds[*item] = rpi_aabb_empty();
        tree->places[*item] = RPI_NONE;
    }
    return RP_OK;
}

/* ---- Refitting ---- */

RPI_INLINE const rpi_aabb *child_bounds(const rpi_dynamic_tree *tree, uint32_t child) {
    return child >= RPI_LEAF ? &tree->bounds[child - RPI_LEAF] : &tree->bvh.nodes[child].bounds;
}

RPI_INLINE float perimeter_of(const rpi_aabb *bounds) {
    return rpi_aabb4_perimeter(rpi_aabb4_load(bounds));
}

/* Returns whether the node's own box changed. */
static bool refit_node(rpi_dynamic_tree *tree, uint32_t index) {
    /* A node that has doubled in size counts as this many insertions, over three. */
    const float decay_per_growth = 32;
    rpi_node *node = &tree->bvh.nodes[index];
    rpi_aabb children[RPI_WIDTH];
    for (uint32_t slot = 0; slot < node->child_count; slot++) {
        children[slot] = *child_bounds(tree, node->children[slot]);
    }
    rpi_aabb4 old = rpi_aabb4_load(&node->bounds);
    rpi_node_fit(node, children);
    if (index == tree->bvh.root) {
        tree->bvh.bounds = node->bounds;
    }
    /* Shrinking takes decay back, so that objects which only jiggle never cause a rebuild. */
    rpi_aabb4 now = rpi_aabb4_load(&node->bounds);
    float before = rpi_aabb4_perimeter(old), after = rpi_aabb4_perimeter(now);
    tree->decay += decay_per_growth * (after - before) / (after + before + FLT_MIN);
    float4 change = float4_add(float4_abs(float4_sub(now.low, old.low)),
                               float4_abs(float4_sub(now.high, old.high)));
    return (float4_at_most(change, float4_splat(0)) & 7) != 7;
}

static void refit_upward(rpi_dynamic_tree *tree, uint32_t index) {
    while (refit_node(tree, index) && index != tree->bvh.root) {
        index = tree->bvh.nodes[index].parent;
    }
}

/* ---- Inserting ---- */

static uint32_t new_node(rpi_dynamic_tree *tree) {
    uint32_t index = tree->free_node;
    if (tree->free_count) {
        tree->free_node = tree->bvh.nodes[index].parent;
        tree->free_count--;
    } else {
        index = tree->bvh.node_count++;
    }
    tree->bvh.nodes[index] = (rpi_node){.parent = RPI_NONE, .bounds = rpi_aabb_empty()};
    return index;
}

static void add_child(rpi_dynamic_tree *tree, uint32_t index, uint32_t child) {
    rpi_node *node = &tree->bvh.nodes[index];
    node->children[node->child_count++] = child;
    *(child >= RPI_LEAF ? &tree->places[child - RPI_LEAF] : &tree->bvh.nodes[child].parent) = index;
}

/* Shares a full node's children and one more with a new sibling, which is returned. */
static uint32_t split_node(rpi_dynamic_tree *tree, uint32_t index, uint32_t extra) {
    uint32_t children[RPI_WIDTH + 1];
    float centres[RPI_WIDTH + 1][4], size[4];
    rpi_aabb4 spread = rpi_aabb4_empty();
    for (uint32_t i = 0; i <= RPI_WIDTH; i++) {
        children[i] = i < RPI_WIDTH ? tree->bvh.nodes[index].children[i] : extra;
        float4_store(centres[i], rpi_aabb4_centre(rpi_aabb4_load(child_bounds(tree, children[i]))));
        spread = rpi_aabb4_add(spread, float4_load(centres[i]));
    }
    rpi_aabb4_size(spread, size);
    int axis = size[1] > size[0] ? 1 : 0;
    axis = size[2] > size[axis] ? 2 : axis;

    uint32_t sibling = new_node(tree);
    tree->bvh.nodes[index].child_count = 0;
    for (uint32_t i = 0; i <= RPI_WIDTH; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j <= RPI_WIDTH; j++) {
            rank += (centres[j][axis] < centres[i][axis]) |
                    ((centres[j][axis] == centres[i][axis]) & (j < i));
        }
        add_child(tree, rank <= RPI_WIDTH / 2 ? index : sibling, children[i]);
    }
    refit_node(tree, index);
    refit_node(tree, sibling);
    return sibling;
}

/* The child that a box would enlarge least, or of those the smallest; and that child's perimeter.
 */
static uint32_t choose_slot(const rpi_node *node, const rpi_aabb *box, float *perimeter) {
    float costs[RPI_WIDTH], perimeters[RPI_WIDTH];
    for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
        float4 own = float4_splat(0), joined = own;
        for (uint32_t axis = 0; axis < 3; axis++) {
            float4 low = float4_load(rpi_node_row(node, axis, false) + first);
            float4 high = float4_load(rpi_node_row(node, axis, true) + first);
            own = float4_add(own, float4_sub(high, low));
            low = float4_min(low, float4_splat(box->low[axis] - node->centre[axis]));
            high = float4_max(high, float4_splat(box->high[axis] - node->centre[axis]));
            joined = float4_add(joined, float4_sub(high, low));
        }
        float4_store(perimeters + first, own);
        float4_store(costs + first, float4_mul_add(own, float4_splat(-0.999F), joined));
    }
    uint32_t best = 0;
    for (uint32_t slot = 1; slot < node->child_count; slot++) {
        best = costs[slot] < costs[best] ? slot : best;
    }
    *perimeter = perimeters[best];
    return best;
}

/* Stops beside other items, or among nodes that are smaller than the box. */
static uint32_t choose_node(const rpi_dynamic_tree *tree, const rpi_aabb *box) {
    uint32_t index = tree->bvh.root;
    while (tree->bvh.nodes[index].child_count) {
        const rpi_node *node = &tree->bvh.nodes[index];
        float perimeter;
        uint32_t child = node->children[choose_slot(node, box, &perimeter)];
        if (child >= RPI_LEAF || 2 * perimeter < perimeter_of(box)) {
            break;
        }
        index = child;
    }
    return index;
}

static bool insert_item(rpi_dynamic_tree *tree, uint32_t item) {
    rpi_bvh *bvh = &tree->bvh;
    if (tree->height >= RPI_MAX_DEPTH - 1 ||
        (tree->free_count <= tree->height &&
         RPI_GROW(tree->host, bvh->nodes, bvh->node_count + tree->height + 1) != RP_OK)) {
        return false;
    }
    if (tree->count++ == 0) {
        bvh->root = new_node(tree);
        tree->height = 1;
    }
    uint32_t child = RPI_LEAF + item, index = choose_node(tree, &tree->bounds[item]);
    while (bvh->nodes[index].child_count == RPI_WIDTH) {
        child = split_node(tree, index, child);
        if (index == bvh->root) {
            bvh->root = new_node(tree);
            add_child(tree, bvh->root, index);
            tree->height++;
        }
        index = bvh->nodes[index].parent;
    }
    add_child(tree, index, child);
    refit_upward(tree, index);
    return true;
}

/* ---- Moving ---- */

static void detach_item(rpi_dynamic_tree *tree, uint32_t item) {
    uint32_t child = RPI_LEAF + item;
    tree->count--;
    for (uint32_t index = tree->places[item]; index != RPI_NONE;) {
        rpi_node *node = &tree->bvh.nodes[index];
        uint32_t slot = 0;
        while (node->children[slot] != child) {
            slot++;
        }
        node->children[slot] = node->children[--node->child_count];
        if (node->child_count) {
            refit_upward(tree, index);
            return;
        }
        child = index;
        index = node->parent;
        node->parent = tree->free_node;
        tree->free_node = child;
        tree->free_count++;
    }
    tree->bvh.bounds = rpi_aabb_empty();
}

/* Takes an item from wherever it is, and puts it where its box belongs. */
static void replace_item(rpi_dynamic_tree *tree, uint32_t item) {
    uint32_t place = tree->places[item];
    double decay = tree->decay;
    if (place < RPI_LOOSE) {
        detach_item(tree, item);
    } else if (place != RPI_NONE) {
        uint32_t last = tree->loose[--tree->loose_count];
        tree->loose[place - RPI_LOOSE] = last;
        tree->places[last] = place;
    }
    tree->places[item] = RPI_NONE;
    const rpi_aabb *bounds = &tree->bounds[item];
    if (!rpi_aabb_is_empty(bounds) && !(rpi_aabb_suits_floats(bounds) && insert_item(tree, item))) {
        tree->places[item] = RPI_LOOSE + tree->loose_count;
        tree->loose[tree->loose_count++] = item;
    }
    tree->decay = decay + (place < RPI_LOOSE || tree->places[item] < RPI_LOOSE);
}

void rpi_dynamic_set(rpi_dynamic_tree *tree, uint32_t item, const rpi_aabb *bounds) {
    const float most_growth = 1.25F; /* of its node, for an item to stay there */
    uint32_t place = tree->places[item];
    tree->bounds[item] = *bounds;
    if (place < RPI_LOOSE && rpi_aabb_suits_floats(bounds)) {
        rpi_aabb4 old = rpi_aabb4_load(&tree->bvh.nodes[place].bounds);
        if (rpi_aabb4_perimeter(rpi_aabb4_join(old, rpi_aabb4_load(bounds))) <=
            most_growth * rpi_aabb4_perimeter(old)) {
            refit_upward(tree, place);
            return;
        }
    }
    replace_item(tree, item);
}

static void refit_subtree(rpi_dynamic_tree *tree, uint32_t index) {
    const rpi_node *nodes = tree->bvh.nodes;
    uint32_t inner = 0;
    for (uint32_t slot = 0; slot < nodes[index].child_count; slot++) {
        inner |= (uint32_t)(nodes[index].children[slot] < RPI_LEAF) << slot;
    }
    /* The items' boxes lie in the order of their numbers, which is scattered for the BVH. */
    RPI_EACH_BIT(slot, inner) {
        const rpi_node *child = &nodes[nodes[index].children[slot]];
        for (uint32_t i = 0; i < RPI_WIDTH; i++) {
            rpi_prefetch(child_bounds(tree, child->children[i]));
        }
    }
    RPI_EACH_BIT(slot, inner) {
        refit_subtree(tree, nodes[index].children[slot]);
    }
    refit_node(tree, index);
}

void rpi_dynamic_refit_all(rpi_dynamic_tree *tree) {
    for (uint32_t item = 0; item < tree->bvh.item_count; item++) {
        const rpi_aabb *bounds = &tree->bounds[item];
        uint32_t place = tree->places[item];
        bool settled = place < RPI_LOOSE ? rpi_aabb_suits_floats(bounds)
                                         : place == RPI_NONE && rpi_aabb_is_empty(bounds);
        if (!settled) {
            replace_item(tree, item);
        }
    }
    if (tree->count) {
        refit_subtree(tree, tree->bvh.root);
    }
}

void rpi_dynamic_adopt(rpi_dynamic_tree *tree, const uint32_t *items, uint32_t first,
                       uint32_t end) {
    for (uint32_t index = first; index < end; index++) {
        rpi_node *node = &tree->bvh.nodes[index];
        uint32_t depth = 1;
        for (uint32_t up = node->parent; up != RPI_NONE; up = tree->bvh.nodes[up].parent) {
            depth++;
        }
        tree->height = rpi_max(tree->height, depth);
        for (uint32_t *child = node->children; child < node->children + node->child_count;
             child++) {
            if (*child >= RPI_LEAF) {
                *child = RPI_LEAF + items[*child - RPI_LEAF];
                tree->places[*child - RPI_LEAF] = index;
                tree->count++;
            }
        }
    }
}
