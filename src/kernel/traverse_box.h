/* The traversal with a box, in a BVH's own space. It finds a primitive's neighbours. */
#ifndef RP_KERNEL_TRAVERSE_BOX_H
#define RP_KERNEL_TRAVERSE_BOX_H

#include "bvh/node.h"

/* A bit for each child of a node that reaches up to `low` and down to `high`. */
uint32_t rpi_children_reaching(const rpi_node *node, rp_vec3 low, rp_vec3 high);

/* Returns false to end the traversal. */
typedef bool rpi_leaf_taker(void *context, rpi_run items);

/* Takes the leaves under `child` that reach up to `low` and down to `high`. Those are the ones that
 * overlap a box, or with its corners swapped the ones that hold it. False if it was ended. */
bool rpi_traverse_box(const rpi_bvh *bvh, uint32_t child, rp_vec3 low, rp_vec3 high,
                      rpi_leaf_taker *take, void *context);

#endif
