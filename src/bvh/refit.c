#include "bvh/build.h"

RPI_INLINE bool refit_child(rpi_bvh *bvh, const rpi_items *items, uint32_t child,
                            rpi_aabb *bounds) {
    if (child < RPI_LEAF) {
        *bounds = bvh->nodes[child].bounds;
        return true;
    }
    if (items->repack) {
        return items->repack(items->context, rpi_bvh_record(bvh, child), bounds);
    }
    rpi_aabb each[RPI_MOST_IN_LEAF];
    rpi_run leaf = rpi_bvh_leaf(bvh, child);
    items->bounds(items->context, leaf, each);
    *bounds = rpi_aabb_from(rpi_aabb_join_all(each, leaf.count));
    return true;
}

bool rpi_bvh_refit_node(rpi_bvh *bvh, const rpi_items *items, uint32_t index) {
    rpi_node *node = &bvh->nodes[index];
    rpi_aabb children[RPI_WIDTH];
    bool fits = true;
    for (uint32_t slot = 0; slot < node->child_count; slot++) {
        fits &= refit_child(bvh, items, node->children[slot], &children[slot]);
    }
    rpi_node_fit(node, children);
    if (bvh->slabs) {
        rpi_bvh_fit_slabs(bvh, items, index);
    }
    return fits;
}

bool rpi_bvh_refit_root(rpi_bvh *bvh, const rpi_items *items) {
    return refit_child(bvh, items, bvh->root, &bvh->bounds);
}
