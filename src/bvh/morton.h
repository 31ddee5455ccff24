/* Positions along a Z-order curve through a cube of 64 cells a side. */
#ifndef RP_BVH_MORTON_H
#define RP_BVH_MORTON_H

#include "base/aabb.h"

enum { RPI_MORTON_BITS = 18 };

typedef struct rpi_morton {
    float4 origin, scale;
} rpi_morton;

RPI_INLINE rpi_morton rpi_morton_over(rpi_aabb4 centres) {
    float size[4];
    rpi_aabb4_size(centres, size);
    float side = size[0] > size[1] ? size[0] : size[1];
    side = side > size[2] ? side : size[2];
    return (rpi_morton){centres.low, float4_splat(side > RPI_LEAST_SPAN ? 64 / side : 0)};
}

#define RPI_SPREAD2(base) (base), (base) + 1, (base) + 8, (base) + 9
#define RPI_SPREAD4(base)                                                                          \
    RPI_SPREAD2(base), RPI_SPREAD2((base) + 64), RPI_SPREAD2((base) + 512),                        \
        RPI_SPREAD2((base) + 576)

RPI_INLINE uint32_t rpi_morton_code(rpi_morton curve, const rpi_aabb *bounds) {
    /* Each number with two zeros after each of its bits. */
    static const uint16_t spread[64] = {RPI_SPREAD4(0), RPI_SPREAD4(4096), RPI_SPREAD4(32768),
                                        RPI_SPREAD4(36864)};
    float4 offset = float4_sub(rpi_aabb4_centre(rpi_aabb4_load(bounds)), curve.origin);
    int32_t cell[4];
    float4_store_ints(cell, float4_clamp(float4_mul(offset, curve.scale), 63));
    return 4U * spread[cell[0]] + 2U * spread[cell[2]] + spread[cell[1]];
}

#endif
