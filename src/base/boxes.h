/* Sixteen boxes, a box a lane, as a traversal shows them to a query. */
#ifndef RP_BASE_BOXES_H
#define RP_BASE_BOXES_H

#include "base/aabb.h"

enum { RPI_BOX_COUNT = 16 };

/* The halves have this share of the coordinates to spare, which covers eight roundings of a float.
 */
#define RPI_BOX_SLACK 0x1p-20F

typedef struct rpi_boxes {
    const struct rpi_box_kernels *kernels; /* to cull and project them with */
    rp_vec3 origin; /* the centres are taken from here, so that floats lose little */
    float centre[3][RPI_BOX_COUNT], half[3][RPI_BOX_COUNT];
    uint32_t uncut; /* a bit for each that is surely on the inner side of all the query's planes */

    /* What a query's bound says of them. It clears the bits of those that cannot matter, sets those
     * of the ones that need no more tests, and gives each a rank: the lowest is visited first. */
    uint32_t wanted, inside;
    float ranks[RPI_BOX_COUNT];
} rpi_boxes;

/* normal . centre + offset, for four of the boxes. */
RPI_INLINE float4 rpi_boxes_value(const rpi_boxes *boxes, uint32_t first, const float4 normal[3],
                                  float4 offset) {
    RPI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        offset = float4_mul_add(float4_load(boxes->centre[axis] + first), normal[axis], offset);
    }
    return offset;
}

/* How far that may vary within each, plus an error. */
RPI_INLINE float4 rpi_boxes_spread(const rpi_boxes *boxes, uint32_t first, const float4 normal[3],
                                   float4 error) {
    RPI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        error =
            float4_mul_add(float4_load(boxes->half[axis] + first), float4_abs(normal[axis]), error);
    }
    return error;
}

/* A function of the boxes' space, and how far off it may be. */
typedef struct rpi_rough_plane {
    rp_plane plane;
    double error;
} rpi_rough_plane;

/* The same in floats, of a point that is taken from the boxes' origin. */
typedef struct rpi_plane4 {
    float4 normal[3], offset, error;
} rpi_plane4;

RPI_INLINE rpi_plane4 rpi_plane4_at(const rpi_rough_plane *rough, rp_vec3 origin) {
    rp_vec3 n = rough->plane.normal;
    double offset = vec3_dot(n, origin) + rough->plane.offset;
    return (rpi_plane4){
        {float4_splat((float)n.x), float4_splat((float)n.y), float4_splat((float)n.z)},
        float4_splat((float)offset),
        float4_splat((float)(rough->error + RPI_BOX_SLACK * fabs(offset)))};
}

#endif
