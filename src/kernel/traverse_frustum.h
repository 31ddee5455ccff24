/* The steps of a traversal with planes: unpacking boxes, culling them and projecting them. */
#ifndef RP_KERNEL_TRAVERSE_FRUSTUM_H
#define RP_KERNEL_TRAVERSE_FRUSTUM_H

#include "bvh/node.h"
#include "region/projection.h"

/* Those of a frustum's planes that pass near some bounds, in their space. */
typedef struct rpi_local_frustum {
    uint32_t count;
    rpi_rough_plane planes[RPI_MOST_PLANES];
} rpi_local_frustum;

/* `transform` leads from that space to the frustum's. False if the bounds are surely outside. */
bool rpi_frustum_into(rpi_local_frustum *local, const rpi_frustum *frustum,
                      const rpi_affine *transform, rp_box bounds);

typedef struct rpi_box_kernels {
    void (*unpack_node)(rpi_boxes *boxes, const rpi_node *node);
    void (*cull)(rpi_boxes *boxes, const rpi_local_frustum *frustum);
    void (*project)(const rpi_projection *projection, const rpi_boxes *boxes,
                    rpi_drawn_boxes *drawn);
} rpi_box_kernels;

/* Both leave every box that is not empty as wanted and uncut, with a rank of 0. */
void rpi_unpack_node(rpi_boxes *boxes, const rpi_box_kernels *kernels, const rpi_node *node);
void rpi_unpack_aabbs(rpi_boxes *boxes, const rpi_box_kernels *kernels, const rpi_aabb *each,
                      uint32_t count);

RPI_INLINE void rpi_cull_boxes(rpi_boxes *boxes, const rpi_local_frustum *frustum) {
    boxes->kernels->cull(boxes, frustum);
}

/* Of those that are wanted. */
RPI_INLINE void rpi_project_boxes(const rpi_projection *projection, const rpi_boxes *boxes,
                                  rpi_drawn_boxes *drawn) {
    boxes->kernels->project(projection, boxes, drawn);
}

/* A plane a lane, each moved outward by the rounding of its value at a point within some bounds. */
typedef struct rpi_four_planes {
    float4 normal[3], least;
} rpi_four_planes;

/* The first four, of a frustum that has at least one. */
rpi_four_planes rpi_first_planes(const rpi_local_frustum *frustum, rp_box bounds);

RPI_INLINE float4 rpi_planes_at(const rpi_four_planes *planes, const float point[3]) {
    float4 value = float4_mul(planes->normal[0], float4_splat(point[0]));
    value = float4_mul_add(planes->normal[1], float4_splat(point[1]), value);
    return float4_mul_add(planes->normal[2], float4_splat(point[2]), value);
}

/* Whether three points are surely outside one of them. With a NaN it may say either. */
RPI_INLINE bool rpi_planes_exclude(const rpi_four_planes *planes, const float *a, const float *b,
                                   const float *c) {
    return float4_at_most(float4_max(float4_max(rpi_planes_at(planes, a), rpi_planes_at(planes, b)),
                                     rpi_planes_at(planes, c)),
                          planes->least);
}

#endif
