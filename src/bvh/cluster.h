/* Builds over one cluster: so few entries that the work stays in the cache and takes one short
 * step. They are split into a binary tree, which is then collapsed into wide nodes. The entries are
 * items, or in later rounds the subtrees that earlier clusters gave. */
#ifndef RP_BVH_CLUSTER_H
#define RP_BVH_CLUSTER_H

#include "base/host.h"
#include "bvh/items.h"

enum {
    RPI_CLUSTER_BITS = 12,
    RPI_CLUSTER_SIZE = 1 << RPI_CLUSTER_BITS,
    RPI_UNEVEN_LEVELS = 24 /* below these, binary splits are even, which bounds the recursion */
};

typedef struct rpi_subtree {
    rpi_aabb bounds;
    uint32_t child; /* as a node would name it */
    uint32_t item_count, height;
    uint32_t is_local; /* its number counts from the cluster's own nodes or records */
} rpi_subtree;

/* A node of the binary tree. The tips have a `tip_count` of 1. */
typedef struct rpi_fork {
    rpi_subtree subtree;
    uint16_t left, right, tip_count;
    uint8_t shares[RPI_WIDTH + 1]; /* of k slots, how many go to the left */
} rpi_fork;

/* Room for one task to work in. */
typedef struct rpi_cluster {
    const rpi_items *items;
    const uint32_t *numbers;     /* of the entries, if they are items */
    const rpi_subtree *subtrees; /* or else the entries themselves */
    uint32_t leaf_size;
    rpi_aabb *bounds; /* of the entries */
    uint32_t *keys;   /* their order; the low bits of each index `bounds` */
    uint32_t *spare;
    rpi_fork *forks;
    uint32_t fork_count;
    rpi_aabb child_bounds[RPI_WIDTH]; /* of the node that is being made */

    /* What was built. `local_children` has a bit for each child of a node that is local. */
    rpi_node *nodes;
    uint16_t *local_children;
    uint32_t *records;
    rpi_subtree *roots;
    uint32_t node_count, record_words, root_count;
} rpi_cluster;

/* One block, for up to `capacity` entries. NULL when out of memory. */
rpi_cluster *rpi_cluster_create(const rp_host *host, const rpi_items *items, uint32_t capacity);

/* Over the entries that were set. Unless it is the whole BVH, it leaves its top to a later round,
 * and so has many roots. It keeps within `most_height` if even splits can. */
void rpi_cluster_build(rpi_cluster *cluster, uint32_t count, bool is_whole, uint32_t most_height);

/* The two ways to split keys[begin..end). Each returns a fork. */
uint32_t rpi_split_lbvh(rpi_cluster *cluster, uint32_t begin, uint32_t end, uint32_t depth);
uint32_t rpi_split_sah(rpi_cluster *cluster, uint32_t begin, uint32_t end, uint32_t depth);

/* Each returns a new fork. The first gives RPI_NONE if the entries do not fit in a leaf. */
uint32_t rpi_cluster_tip(rpi_cluster *cluster, uint32_t begin, uint32_t end);
uint32_t rpi_cluster_fork(rpi_cluster *cluster, uint32_t left, uint32_t right);

/* Makes the nodes and the roots. With `by_count` it ignores areas, which gives the least height. */
void rpi_collapse(rpi_cluster *cluster, uint32_t top, bool is_whole, bool by_count);

RPI_INLINE rpi_aabb4 rpi_cluster_bounds(const rpi_cluster *cluster, uint32_t at) {
    return rpi_aabb4_load(&cluster->bounds[cluster->keys[at] % RPI_CLUSTER_SIZE]);
}

RPI_INLINE rpi_aabb4 rpi_cluster_centres(const rpi_cluster *cluster, uint32_t begin, uint32_t end) {
    rpi_aabb4 centres = rpi_aabb4_empty();
    for (uint32_t i = begin; i < end; i++) {
        centres = rpi_aabb4_add(centres, rpi_aabb4_centre(rpi_cluster_bounds(cluster, i)));
    }
    return centres;
}

/* A split into two halves, of whole leaves if it can be, for entries that nothing tells apart. */
RPI_INLINE uint32_t rpi_cluster_middle(const rpi_cluster *cluster, uint32_t begin, uint32_t end) {
    uint32_t unit = end - begin > cluster->leaf_size ? rpi_max(cluster->leaf_size, 1) : 1;
    return begin + rpi_divide_up(end - begin, unit) / 2 * unit;
}

#endif
