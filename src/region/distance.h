/* How far boxes are from a point, for culling. */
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

/* Ranks each box by a distance that none of it is nearer than, and clears those past the limit. */
void rpi_rank_by_distance(const rpi_distance_frame *frame, rpi_boxes *boxes, float limit);

/* The rank above which a box is surely farther than a distance. */
static inline float rpi_distance_limit(double distance) {
    return distance < FLT_MAX / 2 ? (float)(distance * (1 + RPI_BOX_SLACK)) + FLT_MIN : INFINITY;
}

#endif
