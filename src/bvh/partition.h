/* The first part of a build: deals the items, in short steps, into clusters of near neighbours. */
#ifndef RP_BVH_PARTITION_H
#define RP_BVH_PARTITION_H

#include "bvh/items.h"

typedef struct rpi_range {
    uint32_t first, count;
} rpi_range;

typedef struct rpi_partition {
    const rp_host *host;
    const rpi_items *items;
    uint32_t *order;

    /* The clusters so far, which cover the order up to `settled`. */
    rpi_range *clusters;
    uint32_t cluster_count, settled;

    /* The rest of the order, last first. The top one is being sorted into cells. */
    rpi_range *pending;
    uint32_t pending_count;

    enum { RPI_MEASURING, RPI_CODING, RPI_DEALING, RPI_CUTTING } pass;
    uint32_t cursor; /* how far the pass is through its range */
    bool again;      /* this range has been dealt before, as part of a larger one */
    rpi_aabb centres;
    uint32_t cell_bits;
    uint32_t *cell_ends;
    uint16_t *cells;   /* for each item of the range */
    uint32_t *arrived; /* its order before dealing, if `again` */
} rpi_partition;

/* `bounds` holds all the items. Whatever is returned, the partition must be freed. */
rp_status rpi_partition_begin(rpi_partition *partition, const rp_host *host, const rpi_items *items,
                              const rpi_aabb *bounds);

/* Does up to `tasks` short pieces of work. It is over when `pending_count` is 0. A step that
 * fails may be tried again. */
rp_status rpi_partition_step(rpi_partition *partition, uint32_t tasks);

double rpi_partition_progress(const rpi_partition *partition);

/* All but `order` and `clusters`, which the caller takes. */
void rpi_partition_free_scratch(rpi_partition *partition);

#endif
