/* A mesh's edge table: each side's mate, and how sharp the folds under each child of each node are.
 * It is built in steps, after the index, and only saves time. */
#ifndef RP_GEOMETRY_EDGE_TABLE_H
#define RP_GEOMETRY_EDGE_TABLE_H

#include "base/host.h"
#include "geometry/edges.h"

/* In the order in which they come. */
typedef enum rpi_table_stage {
    RPI_NO_TABLE,
    RPI_CLEARING,
    RPI_MATING,
    RPI_GRADING,
    RPI_TABLE_READY
} rpi_table_stage;

typedef struct rpi_edge_table {
    rpi_table_stage stage;
    size_t cursor;
    uint32_t *mates;
    uint8_t (*sharpness)[RPI_WIDTH]; /* of each node's children */
    uint32_t *buckets;               /* while it is built: sides, by the hash of their ends */
} rpi_edge_table;

/* No fold that is graded as less sharp than this one is as great. The scale is finest near 0. */
static inline uint8_t rpi_sharpness_of(double fold) {
    return fold < 2 ? (uint8_t)(sqrt(fold / 2) * (UINT8_MAX - 1))
                    : UINT8_MAX - (fold < RPI_BORDER_FOLD);
}

/* One step, of about 0.1 ms. A step that fails may be tried again. */
rp_status rpi_edge_table_step(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                              const rp_host *host);

double rpi_edge_table_progress(const rpi_edge_table *table, const rpi_mesh *mesh,
                               const rpi_bvh *bvh);

/* Frees its memory, and leaves it at this stage. */
void rpi_edge_table_reset(rpi_edge_table *table, const rp_host *host, rpi_table_stage stage);

/* After a triangle moved and the BVH followed: mends the mates of its sides, and of those that they
 * had or have. Each triangle whose folds may have changed is given to `take`. */
void rpi_edge_table_mend(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                         uint32_t triangle, rpi_number_taker *take, void *context);

/* Sets the sharpness of a node's children, once that of the nodes under it is set. */
void rpi_edge_table_grade(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                          uint32_t node);

#endif
