/* The steps of a traversal with planes: unpacking boxes, and culling them. */
#ifndef RP_KERNEL_TRAVERSE_FRUSTUM_H
#define RP_KERNEL_TRAVERSE_FRUSTUM_H

#include "bvh/node.h"
#include "region/frustum.h"

/* Those of a frustum's planes that pass near some bounds, in their space. */
typedef struct rpi_local_frustum {
    uint32_t count;
    rpi_rough_plane planes[RPI_MOST_PLANES];
} rpi_local_frustum;

/* `transform` leads from that space to the frustum's. False if the bounds are surely outside. */
bool rpi_frustum_into(rpi_local_frustum *local, const rpi_frustum *frustum,
                      const rpi_affine *transform, rp_box bounds);

/* Both leave every box that is not empty as wanted and uncut, with a rank of 0. */
void rpi_unpack_node(rpi_boxes *boxes, const rpi_node *node);
void rpi_unpack_aabbs(rpi_boxes *boxes, const rpi_aabb *each, uint32_t count);

void rpi_cull_boxes(rpi_boxes *boxes, const rpi_local_frustum *frustum);

#endif
