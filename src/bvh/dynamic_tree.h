/* A BVH that is edited in place, with one item a leaf. Insertion splits full nodes upward, as in an
 * R-tree (Guttman, "R-Trees: A Dynamic Index Structure for Spatial Searching", 1984), so no order
 * of edits makes it deep, and each edit costs a few nodes. It counts how much the edits have cost
 * its quality, and leaves it to its owner to replace it.
 *
 * No edit fails. An item that is endless, or for which memory ran out, is kept *loose*: outside
 * the BVH, for every query to try. */
#ifndef RP_BVH_DYNAMIC_TREE_H
#define RP_BVH_DYNAMIC_TREE_H

#include "bvh/build.h"

typedef struct rpi_dynamic_tree {
    const rp_host *host;
    rpi_bvh bvh; /* its root is a node, while `count` is not 0 */
    uint32_t count, height;
    uint32_t free_node, free_count; /* chained through `parent` */
    double decay;                   /* in units of about one insertion */

    /* For each item below the BVH's `item_count`. An item with an empty box is nowhere. */
    rpi_aabb *bounds;
    uint32_t *places; /* its node, RPI_LOOSE plus its index in `loose`, or RPI_NONE */
    uint32_t *loose;
    uint32_t loose_count;
} rpi_dynamic_tree;

#define RPI_LOOSE 0x80000000U

void rpi_dynamic_init(rpi_dynamic_tree *tree, const rp_host *host);
void rpi_dynamic_free(rpi_dynamic_tree *tree);
size_t rpi_dynamic_bytes(const rpi_dynamic_tree *tree);

/* Makes room for this many items, and adds empty ones until there are `item_count`. */
rp_status rpi_dynamic_extend(rpi_dynamic_tree *tree, uint32_t room, uint32_t item_count);

void rpi_dynamic_set(rpi_dynamic_tree *tree, uint32_t item, const rpi_aabb *bounds);

/* For many changes at once: write `bounds` directly, then call this. */
void rpi_dynamic_refit_all(rpi_dynamic_tree *tree);

/* Makes some nodes of a built BVH the tree's own, after all those before them. Its leaves numbered
 * the entries of `items`. */
void rpi_dynamic_adopt(rpi_dynamic_tree *tree, const uint32_t *items, uint32_t first, uint32_t end);

#endif
