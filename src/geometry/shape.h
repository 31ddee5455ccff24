/* Analytic shapes, in their own space. */
#ifndef RP_GEOMETRY_SHAPE_H
#define RP_GEOMETRY_SHAPE_H

#include "base/affine.h"
#include <raypick/geometry.h>

typedef struct rpi_shape {
    rp_shape_kind kind;
    rp_vec3 half_size; /* of a round shape only y; of an endless plane INFINITY */
    double radius;
} rpi_shape;

typedef struct rpi_shape_hit {
    double t;
    rp_vec3 normal; /* outward, at any length */
    uint32_t face;
    bool front;
} rpi_shape_hit;

rp_status rpi_shape_init(rpi_shape *shape, const rp_shape_desc *desc);

/* As rpi_affine_invert, but a shape that is flattened keeps a sliver of its thickness: it
 * still has an area, and is still drawn. */
bool rpi_shape_invert(const rpi_affine *placement, rpi_inverse *inverse);

rp_box rpi_shape_bounds(const rpi_shape *shape);

/* Where the whole line enters and leaves, in that order. A graze counts once. */
int rpi_shape_cross(const rpi_shape *shape, rp_vec3 origin, rp_vec3 direction,
                    rpi_shape_hit hits[2]);

int rpi_box_cross(rp_box box, rp_vec3 origin, rp_vec3 direction, rpi_shape_hit hits[2]);

/* The point of its surface nearest to `point`. Not for a box. */
rp_vec3 rpi_shape_closest(const rpi_shape *shape, rp_vec3 point, rpi_shape_hit *surface);

#endif
