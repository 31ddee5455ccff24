/* Axis-aligned bounding boxes (AABBs), in floats. */
#ifndef RP_BASE_AABB_H
#define RP_BASE_AABB_H

#include "base/float4.h"
#include "common/vec3.h"

/* The fourth lanes are 0, unless it is empty or endless. */
typedef struct rpi_aabb {
    float low[4], high[4];
} rpi_aabb;

/* The same in registers, for loops. */
typedef struct rpi_aabb4 {
    float4 low, high;
} rpi_aabb4;

RPI_INLINE float4 rpi_narrowed(rp_vec3 v) {
    return float4_set3((float)v.x, (float)v.y, (float)v.z);
}

/* Finite, so that its centre is a number. */
RPI_INLINE rpi_aabb4 rpi_aabb4_empty(void) {
    return (rpi_aabb4){float4_splat(FLT_MAX), float4_splat(-FLT_MAX)};
}

RPI_INLINE rpi_aabb4 rpi_aabb4_load(const rpi_aabb *bounds) {
    return (rpi_aabb4){float4_load(bounds->low), float4_load(bounds->high)};
}

RPI_INLINE void rpi_aabb4_store(rpi_aabb *bounds, rpi_aabb4 value) {
    float4_store(bounds->low, value.low);
    float4_store(bounds->high, value.high);
}

RPI_INLINE rpi_aabb4 rpi_aabb4_join(rpi_aabb4 a, rpi_aabb4 b) {
    return (rpi_aabb4){float4_min(a.low, b.low), float4_max(a.high, b.high)};
}

RPI_INLINE rpi_aabb4 rpi_aabb4_add(rpi_aabb4 bounds, float4 point) {
    return rpi_aabb4_join(bounds, (rpi_aabb4){point, point});
}

RPI_INLINE float4 rpi_aabb4_centre(rpi_aabb4 bounds) {
    float4 half = float4_splat(0.5F);
    return float4_add(float4_mul(bounds.low, half), float4_mul(bounds.high, half));
}

/* Zero when empty. */
RPI_INLINE void rpi_aabb4_size(rpi_aabb4 bounds, float size[4]) {
    float4_store(size, float4_max(float4_sub(bounds.high, bounds.low), float4_splat(0)));
}

/* Half the surface: in proportion to the chance that a ray meets it. */
RPI_INLINE float rpi_aabb4_area(rpi_aabb4 bounds) {
    float size[4];
    rpi_aabb4_size(bounds, size);
    return size[0] * (size[1] + size[2]) + size[1] * size[2];
}

/* The sum of the three sides, which unlike the area tells thin boxes apart. */
RPI_INLINE float rpi_aabb4_perimeter(rpi_aabb4 bounds) {
    float size[4];
    rpi_aabb4_size(bounds, size);
    return size[0] + size[1] + size[2];
}

RPI_INLINE rpi_aabb rpi_aabb_from(rpi_aabb4 value) {
    rpi_aabb bounds;
    rpi_aabb4_store(&bounds, value);
    return bounds;
}

RPI_INLINE rpi_aabb4 rpi_aabb_join_all(const rpi_aabb *each, uint32_t count) {
    rpi_aabb4 all = rpi_aabb4_empty();
    for (uint32_t i = 0; i < count; i++) {
        all = rpi_aabb4_join(all, rpi_aabb4_load(&each[i]));
    }
    return all;
}

RPI_INLINE bool rpi_aabb_is_empty(const rpi_aabb *bounds) {
    return bounds->low[0] > bounds->high[0];
}

RPI_INLINE rpi_aabb rpi_aabb_empty(void) {
    return rpi_aabb_from(rpi_aabb4_empty());
}

/* A box that is smaller than this cannot be divided into cells: their scale would overflow. */
#define RPI_LEAST_SPAN 0x1p-120F

/* Culling in floats is proved not to overflow up to here. Larger geometry is tested in full. */
#define RPI_LARGEST_COORDINATE 0x1p59F

/* False for an empty box too. */
RPI_INLINE bool rpi_aabb_suits_floats(const rpi_aabb *bounds) {
    float4 reach =
        float4_max(float4_abs(float4_load(bounds->low)), float4_abs(float4_load(bounds->high)));
    return (float4_at_most(reach, float4_splat(RPI_LARGEST_COORDINATE)) & 7) == 7;
}

RPI_INLINE rp_box rpi_aabb_box(const rpi_aabb *bounds) {
    return (rp_box){vec3_from_floats(bounds->low), vec3_from_floats(bounds->high)};
}

#endif
