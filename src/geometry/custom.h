/* A shape that is known only by its bounds and its owner's callback for a ray. */
#ifndef RP_GEOMETRY_CUSTOM_H
#define RP_GEOMETRY_CUSTOM_H

#include "geometry/shape.h"

rp_status rpi_custom_check(const rp_custom_desc *custom);

/* The first surface within the limits of an object-space ray. Answers that make no sense are
 * misses. */
bool rpi_custom_cross(const rp_custom_desc *custom, rp_ray ray, rpi_shape_hit *hit);

#endif
