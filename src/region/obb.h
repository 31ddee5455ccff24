/* How far boxes are from an oriented bounding box (OBB), still or moving, for culling. Only its own
 * three axes are tried as separating ones, so a caller ranks by more than one OBB. */
#ifndef RP_REGION_OBB_H
#define RP_REGION_OBB_H

#include "region/distance.h"

/* An interval along each of three square unit axes. */
typedef struct rpi_obb {
    rp_vec3 axes[3];
    double middles[3], halves[3];
} rpi_obb;

/* These fit the intervals to the axes that it has. */
void rpi_obb_fit_box(rpi_obb *obb, const rpi_affine *transform, rp_box box);
void rpi_obb_fit_corners(rpi_obb *obb, const rp_vec3 corners[3]);

/* Along its longest side and its normal. */
void rpi_axes_of_triangle(const rp_vec3 corners[3], rp_vec3 axes[3]);

typedef struct rpi_approach {
    rp_vec3 direction; /* in which the OBB moves: unit, or zero if it stands still */
    double margin;     /* by which it is grown */
    float limit;
} rpi_approach;

/* Raises each box's rank to a distance that it is no nearer than, or if the OBB moves, that it must
 * travel to meet it; and clears those past the limit. `transform` takes the boxes to the OBB's
 * space, where they lie within +-reach. */
void rpi_rank_by_obb(const rpi_obb *obb, const rpi_approach *approach, const rpi_affine *transform,
                     rp_vec3 reach, rpi_boxes *boxes);

#endif
