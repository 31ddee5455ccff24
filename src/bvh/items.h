/* All that a BVH knows of what it holds. */
#ifndef RP_BVH_ITEMS_H
#define RP_BVH_ITEMS_H

#include "bvh/node.h"

enum { RPI_MOST_IN_LEAF = 32 };

/* How far some points reach along a normal, from an origin. */
typedef struct rpi_span {
    float normal[3], origin[3];
    float low, high;
} rpi_span;

/* The callbacks may run on several threads at once. */
typedef struct rpi_items {
    uint32_t count;
    uint32_t leaf_size; /* the most in a leaf. With 1 a leaf is its item's number, not a record. */
    bool by_area;       /* build by the surface area heuristic, not along a Morton curve */
    uint32_t node_room; /* for a BVH that will grow: room for this many times its nodes */
    const void *context;
    void (*bounds)(const void *context, rpi_run run, rpi_aabb *bounds);

    /* May be NULL. Adds up to `extra_words` for each item to a record whose items are written.
     * Returns its whole length in words, or 0 if these items do not fit in one leaf. */
    uint32_t (*pack)(const void *context, uint32_t *record, const rpi_aabb *bounds);
    uint32_t extra_words;

    /* May be NULL. Brings a record up to date with its items, and gives their box. Returns false if
     * they no longer fit in it. */
    bool (*repack)(const void *context, uint32_t *record, rpi_aabb *bounds);

    /* With these two the BVH has slabs. They take a record's triangles into a sum or a span. */
    void (*add_normals)(uint32_t *record, float sum[4]);
    void (*measure_span)(uint32_t *record, rpi_span *span);
    uint32_t most_in_slab; /* items; a larger child has none */
} rpi_items;

#endif
