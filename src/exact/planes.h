/* A plane against a ray or a placed point, decided exactly. */
#ifndef RP_EXACT_PLANES_H
#define RP_EXACT_PLANES_H

#include "exact/crossing.h"

/* False if the ray runs along the plane, or meets it outside its limits or beyond doubles. The
 * crossing refers to the plane, and its normal is a unit vector towards the side that the plane
 * cuts away. */
bool rpi_cross_plane(const rp_ray *ray, const rp_plane *plane, rpi_crossing *crossing);

/* The plane's equation at a finite point of an object. Its sign is exact. */
double rpi_height_above(rp_plane plane, const rpi_affine *placement, rp_vec3 local);

#endif
