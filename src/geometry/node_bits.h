/* The points beneath each small node of a cloud's BVH, as words of a bit set. Scanners number
 * neighbours one after another, so a selection takes such a node in a tenth of the steps. A cloud
 * in no such order has none. They hold through any refit, and only save time. */
#ifndef RP_GEOMETRY_NODE_BITS_H
#define RP_GEOMETRY_NODE_BITS_H

#include "base/host.h"
#include "bvh/node.h"

typedef struct rpi_word {
    uint32_t index, bits;
} rpi_word;

typedef struct rpi_node_bits {
    rpi_word *words;
    uint32_t *starts;    /* in `words`, of each node and of the next; a node may have none */
    uint32_t node_count; /* that are listed so far */
} rpi_node_bits;

/* Lists some more nodes. Returns false once there is no more to do, or no memory for it. */
bool rpi_node_bits_step(rpi_node_bits *lists, const rpi_bvh *bvh, const rp_host *host,
                        uint32_t node_count);

void rpi_node_bits_free(rpi_node_bits *lists, const rp_host *host);

/* Returns how many words a node has. */
static inline uint32_t rpi_words_of_node(const rpi_node_bits *lists, uint32_t node,
                                         const rpi_word **words) {
    if (node >= lists->node_count) {
        return 0;
    }
    *words = lists->words + lists->starts[node];
    return lists->starts[node + 1] - lists->starts[node];
}

#endif
