/* How far boxes are from a point or a segment, for culling. */
#ifndef RP_REGION_DISTANCE_H
#define RP_REGION_DISTANCE_H

#include "region/frustum.h"

/* A point's coordinates along three square axes of the world, over `reach`. The axes follow the
 * transform's own (Gram and Schmidt), so a box that is only turned and scaled stays as tight. */
typedef struct rpi_distance_frame {
    rpi_rough_plane axes[3];
    float reach;
} rpi_distance_frame;

/* For boxes within `bounds`, whose space `transform` takes to (world - point). */
void rpi_distance_frame_init(rpi_distance_frame *frame, const rpi_affine *transform, rp_box bounds);

/* The same with the first axis along a direction, unless that is zero. */
void rpi_distance_frame_along(rpi_distance_frame *frame, rp_vec3 direction,
                              const rpi_affine *transform, rp_box bounds);

/* Three square unit axes, the first of them along a direction unless that is zero. */
void rpi_axes_along(rp_vec3 direction, rp_vec3 axes[3]);

/* The three that follow a transform's own. */
void rpi_axes_of(const rpi_affine *transform, rp_vec3 axes[3]);

/* For a capsule that runs from the point along the first axis: clears the boxes that it surely
 * misses, and returns those that it surely holds. */
uint32_t rpi_cull_by_capsule(const rpi_distance_frame *frame, rpi_boxes *boxes, double length,
                             double radius);

/* Ranks each box by a distance that none of it is nearer than, and clears those past the limit. */
void rpi_rank_by_distance(const rpi_distance_frame *frame, rpi_boxes *boxes, float limit);

/* The rank above which a box is surely farther than a distance. */
static inline float rpi_distance_limit(double distance) {
    return distance < FLT_MAX / 2 ? (float)(distance * (1 + RPI_BOX_SLACK)) + FLT_MIN : INFINITY;
}

#endif
