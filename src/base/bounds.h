/* Float boxes, as trees hold them. */
#ifndef RP_BASE_BOUNDS_H
#define RP_BASE_BOUNDS_H

#include "base/float4.h"
#include "common/vec3.h"

/* The fourth lanes mean nothing, but are finite. */
typedef struct rpi_bounds {
    float low[4], high[4];
} rpi_bounds;

/* The same in registers, for loops. */
typedef struct rpi_bounds4 {
    float4 low, high;
} rpi_bounds4;

RPI_INLINE float4 rpi_narrowed(rp_vec3 v) {
    return float4_set3((float)v.x, (float)v.y, (float)v.z);
}

/* Finite, so that its centre is a number. */
RPI_INLINE rpi_bounds4 rpi_bounds4_empty(void) {
    return (rpi_bounds4){float4_splat(FLT_MAX), float4_splat(-FLT_MAX)};
}

RPI_INLINE rpi_bounds4 rpi_bounds4_load(const rpi_bounds *bounds) {
    return (rpi_bounds4){float4_load(bounds->low), float4_load(bounds->high)};
}

RPI_INLINE void rpi_bounds4_store(rpi_bounds *bounds, rpi_bounds4 value) {
    float4_store(bounds->low, value.low);
    float4_store(bounds->high, value.high);
}

RPI_INLINE rpi_bounds4 rpi_bounds4_join(rpi_bounds4 a, rpi_bounds4 b) {
    return (rpi_bounds4){float4_min(a.low, b.low), float4_max(a.high, b.high)};
}

RPI_INLINE rpi_bounds4 rpi_bounds4_add(rpi_bounds4 bounds, float4 point) {
    return rpi_bounds4_join(bounds, (rpi_bounds4){point, point});
}

RPI_INLINE float4 rpi_bounds4_centre(rpi_bounds4 bounds) {
    float4 half = float4_splat(0.5F);
    return float4_add(float4_mul(bounds.low, half), float4_mul(bounds.high, half));
}

/* Zero when empty. */
RPI_INLINE void rpi_bounds4_size(rpi_bounds4 bounds, float size[4]) {
    float4_store(size, float4_max(float4_sub(bounds.high, bounds.low), float4_splat(0)));
}

/* Half the surface: in proportion to the chance that a ray meets it. */
RPI_INLINE float rpi_bounds4_area(rpi_bounds4 bounds) {
    float size[4];
    rpi_bounds4_size(bounds, size);
    return size[0] * (size[1] + size[2]) + size[1] * size[2];
}

/* The sum of the sides, which unlike the area tells thin boxes apart. */
RPI_INLINE float rpi_bounds4_girth(rpi_bounds4 bounds) {
    float size[4];
    rpi_bounds4_size(bounds, size);
    return size[0] + size[1] + size[2];
}

RPI_INLINE rpi_bounds rpi_bounds_from(rpi_bounds4 value) {
    rpi_bounds bounds;
    rpi_bounds4_store(&bounds, value);
    return bounds;
}

RPI_INLINE rpi_bounds4 rpi_bounds_join_all(const rpi_bounds *each, uint32_t count) {
    rpi_bounds4 all = rpi_bounds4_empty();
    for (uint32_t i = 0; i < count; i++) {
        all = rpi_bounds4_join(all, rpi_bounds4_load(&each[i]));
    }
    return all;
}

RPI_INLINE bool rpi_bounds_is_empty(const rpi_bounds *bounds) {
    return bounds->low[0] > bounds->high[0];
}

RPI_INLINE rp_box rpi_bounds_box(const rpi_bounds *bounds) {
    return (rp_box){vec3_from_floats(bounds->low), vec3_from_floats(bounds->high)};
}

#endif
