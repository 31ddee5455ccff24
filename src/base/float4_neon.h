#ifndef RP_BASE_FLOAT4_NEON_H
#define RP_BASE_FLOAT4_NEON_H

#include "base/compiler.h"
#include <arm_neon.h>

typedef float32x4_t float4;

#define float4_splat vdupq_n_f32
#define float4_load vld1q_f32
#define float4_store vst1q_f32
#define float4_add vaddq_f32
#define float4_sub vsubq_f32
#define float4_mul vmulq_f32
#define float4_div vdivq_f32
#define float4_sqrt vsqrtq_f32
#define float4_abs vabsq_f32
/* These drop a NaN from either side; callers rely only on the first. */
#define float4_min vminnmq_f32
#define float4_max vmaxnmq_f32

RPI_INLINE float4 float4_load3(const float *p) {
    return vcombine_f32(vld1_f32(p), vld1_lane_f32(p + 2, vdup_n_f32(0), 0));
}

RPI_INLINE float4 float4_set3(float x, float y, float z) {
    const float values[4] = {x, y, z, 0};
    return vld1q_f32(values);
}

RPI_INLINE float4 float4_with_sign(float4 magnitude, float4 sign) {
    return vbslq_f32(vdupq_n_u32(0x80000000U), sign, magnitude);
}

RPI_INLINE uint32_t float4_at_most(float4 a, float4 b) {
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

RPI_INLINE void float4_store_ints(int32_t *p, float4 a) {
    vst1q_s32(p, vcvtq_s32_f32(a));
}

RPI_INLINE float4 float4_if_at_most(float4 a, float4 b, float4 yes, float4 no) {
    return vbslq_f32(vcleq_f32(a, b), yes, no);
}

RPI_INLINE float4 float4_merge_bits(uint32_t mask, float4 a, const uint32_t *b) {
    return vbslq_f32(vdupq_n_u32(mask), a, vreinterpretq_f32_u32(vld1q_u32(b)));
}

RPI_INLINE void float4_upper_halves(uint32_t *p, float4 above, float4 below) {
    vst1q_u32(p, vsriq_n_u32(vreinterpretq_u32_f32(above), vreinterpretq_u32_f32(below), 16));
}

RPI_INLINE float4 float4_least(float4 a) {
    return vdupq_n_f32(vminvq_f32(a));
}

RPI_INLINE float float4_first(float4 a) {
    return vgetq_lane_f32(a, 0);
}

RPI_INLINE float4 float4_greatest(float4 a) {
    return vdupq_n_f32(vmaxvq_f32(a));
}

RPI_INLINE uint32_t float4_sign_bits(float4 a) {
    return float4_at_most(float4_with_sign(vdupq_n_f32(1), a), vdupq_n_f32(0));
}

RPI_INLINE void float4_transpose(float4 rows[4]) {
    float32x4x2_t even = vzipq_f32(rows[0], rows[2]);
    float32x4x2_t odd = vzipq_f32(rows[1], rows[3]);
    float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
    float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
    rows[0] = low.val[0];
    rows[1] = low.val[1];
    rows[2] = high.val[0];
    rows[3] = high.val[1];
}

#endif
