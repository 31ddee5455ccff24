#ifndef RP_BASE_FLOAT4_WASM_H
#define RP_BASE_FLOAT4_WASM_H

#include "base/compiler.h"
#include <wasm_simd128.h>

typedef v128_t float4;

#define float4_splat wasm_f32x4_splat
#define float4_load wasm_v128_load
#define float4_store wasm_v128_store
#define float4_add wasm_f32x4_add
#define float4_sub wasm_f32x4_sub
#define float4_mul wasm_f32x4_mul
#define float4_div wasm_f32x4_div
#define float4_sqrt wasm_f32x4_sqrt
#define float4_abs wasm_f32x4_abs

/* The "pseudo" forms are one instruction on x86, with the operands the other way round. */
RPI_INLINE float4 float4_min(float4 a, float4 b) {
    return wasm_f32x4_pmin(b, a);
}

RPI_INLINE float4 float4_max(float4 a, float4 b) {
    return wasm_f32x4_pmax(b, a);
}

RPI_INLINE float4 float4_load3(const float *p) {
    return wasm_v128_load32_lane(p + 2, wasm_v128_load64_zero(p), 2);
}

RPI_INLINE float4 float4_set3(float x, float y, float z) {
    return wasm_f32x4_make(x, y, z, 0);
}

RPI_INLINE float4 float4_with_sign(float4 magnitude, float4 sign) {
    return wasm_v128_or(magnitude, wasm_v128_and(wasm_f32x4_splat(-0.0F), sign));
}

RPI_INLINE uint32_t float4_at_most(float4 a, float4 b) {
    return wasm_i32x4_bitmask(wasm_f32x4_le(a, b));
}

RPI_INLINE void float4_store_ints(int32_t *p, float4 a) {
    wasm_v128_store(p, wasm_i32x4_trunc_sat_f32x4(a));
}

RPI_INLINE float4 float4_if_at_most(float4 a, float4 b, float4 yes, float4 no) {
    return wasm_v128_bitselect(yes, no, wasm_f32x4_le(a, b));
}

RPI_INLINE float4 float4_merge_bits(uint32_t mask, float4 a, const uint32_t *b) {
    return wasm_v128_bitselect(a, wasm_v128_load(b), wasm_i32x4_splat((int32_t)mask));
}

RPI_INLINE void float4_upper_halves(uint32_t *p, float4 above, float4 below) {
    v128_t upper = wasm_v128_and(above, wasm_i32x4_splat(-0x10000));
    wasm_v128_store(p, wasm_v128_or(upper, wasm_u32x4_shr(below, 16)));
}

RPI_INLINE float4 float4_least(float4 a) {
    a = wasm_f32x4_pmin(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_pmin(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
}

RPI_INLINE float float4_first(float4 a) {
    return wasm_f32x4_extract_lane(a, 0);
}

RPI_INLINE float4 float4_greatest(float4 a) {
    a = wasm_f32x4_pmax(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_pmax(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
}

RPI_INLINE uint32_t float4_sign_bits(float4 a) {
    return wasm_i32x4_bitmask(a);
}

RPI_INLINE void float4_transpose(float4 rows[4]) {
    v128_t low01 = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
    v128_t low23 = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    v128_t high01 = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
    v128_t high23 = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    rows[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    rows[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    rows[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

#endif
