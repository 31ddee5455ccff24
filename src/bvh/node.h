/* The one form of bounding volume hierarchy (BVH): sixteen children a node.
 *
 * A child's box is held as 16-bit floats, taken from the node's centre. These are the upper halves
 * of ordinary floats, so a kernel loads them with no conversion: the lower halves are whatever lies
 * beside them, and each bound is rounded outward far enough for any such bits. */
#ifndef RP_BVH_NODE_H
#define RP_BVH_NODE_H

#include "base/aabb.h"

enum {
    RPI_WIDTH = 16,
    RPI_MAX_DEPTH = 32 /* in nodes; builders and edits keep within it */
};

#define RPI_NONE UINT32_MAX

/* A child is the number of a node, or this bit plus the number of a leaf. */
#define RPI_LEAF 0x80000000U

typedef struct rpi_node {
    uint32_t children[RPI_WIDTH];
    rpi_aabb bounds; /* of all its children, unrounded */
    float centre[3];
    uint32_t parent;     /* RPI_NONE at the root */
    uint32_t item_count; /* beneath it; not kept in a scene */
    uint32_t child_count;
    uint32_t occupied;           /* a bit for each child whose box is not empty */
    uint32_t height;             /* in nodes, itself included; not kept in a scene */
    uint32_t rows[3][RPI_WIDTH]; /* for each axis and child, the high bound above the low one */
} rpi_node;

_Static_assert(sizeof(rpi_node) == 320, "a node is five cache lines");

/* Where to load sixteen floats from, for the upper (1) or the lower (0) halves of a row. */
RPI_INLINE const float *rpi_half_row(const uint32_t *row, size_t upper) {
    return (const float *)(const void *)((const char *)row - 2 + 2 * upper);
}

RPI_INLINE const float *rpi_node_row(const rpi_node *node, uint32_t axis, size_t high) {
    return rpi_half_row(node->rows[axis], high);
}

/* Writes four pairs of bounds to a row, rounded outward. */
void rpi_store_bounds(uint32_t *row, float4 lows, float4 highs);

/* Sets the boxes from one for each child. */
void rpi_node_fit(rpi_node *node, const rpi_aabb children[]);

/* A second bound for each child of a node, in a fast index: the slab between two planes along the
 * child's mean normal. A slanted patch of surface fills little of its box, so this spares a ray
 * many leaves. The rows hold normal x; y above z; and the bounds of normal . (point - centre). */
typedef struct rpi_slabs {
    uint32_t rows[3][RPI_WIDTH];
} rpi_slabs;

RPI_INLINE const float *rpi_slab_normals(const rpi_slabs *slabs, uint32_t axis) {
    return rpi_half_row(slabs->rows[axis > 0], axis < 2);
}

/* Some items by their numbers. With no `order` they are first, first + 1 and so on. */
typedef struct rpi_run {
    const uint32_t *order;
    uint32_t first, count;
} rpi_run;

RPI_INLINE uint32_t rpi_run_item(rpi_run run, uint32_t i) {
    return run.order ? run.order[run.first + i] : run.first + i;
}

/* A leaf is a record, or a run. A record begins with a word whose low byte counts its items; their
 * numbers follow, and then whatever the items' owner wants beside them. */
enum { RPI_RECORD_UNIT = 2 }; /* words; a record's number is its place in these units */

typedef struct rpi_bvh {
    rpi_node *nodes;  /* when built, each comes after its children */
    uint32_t *leaves; /* the records; or for runs their order, if they have one */
    rpi_aabb bounds;
    uint32_t root; /* a child, so a small BVH has no nodes */
    uint32_t node_count, item_count;
    uint32_t run_length; /* 0 for records */
    rpi_slabs *slabs;    /* for each node, or NULL */
} rpi_bvh;

RPI_INLINE uint32_t *rpi_bvh_record(const rpi_bvh *bvh, uint32_t leaf) {
    return bvh->leaves + (size_t)(leaf - RPI_LEAF) * RPI_RECORD_UNIT;
}

RPI_INLINE rpi_run rpi_bvh_leaf(const rpi_bvh *bvh, uint32_t leaf) {
    if (bvh->run_length) {
        uint32_t first = (leaf - RPI_LEAF) * bvh->run_length;
        return (rpi_run){bvh->leaves, first, rpi_min(bvh->run_length, bvh->item_count - first)};
    }
    const uint32_t *record = rpi_bvh_record(bvh, leaf);
    return (rpi_run){record, 1, (uint8_t)record[0]};
}

/* All the items in one leaf, so that a query tests each. */
static inline rpi_bvh rpi_bvh_flat(uint32_t item_count, rpi_aabb bounds) {
    return (rpi_bvh){NULL, NULL, bounds, RPI_LEAF, 0, item_count, rpi_max(item_count, 1), NULL};
}

#endif
