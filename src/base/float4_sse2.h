#ifndef RP_BASE_FLOAT4_SSE2_H
#define RP_BASE_FLOAT4_SSE2_H

#include "base/compiler.h"
#include <emmintrin.h>

typedef __m128 float4;

#define float4_splat _mm_set1_ps
#define float4_load _mm_loadu_ps
#define float4_store _mm_storeu_ps
#define float4_add _mm_add_ps
#define float4_sub _mm_sub_ps
#define float4_mul _mm_mul_ps
#define float4_div _mm_div_ps
#define float4_sqrt _mm_sqrt_ps
#define float4_first _mm_cvtss_f32
#define float4_min _mm_min_ps
#define float4_max _mm_max_ps

RPI_INLINE float4 float4_load3(const float *p) {
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadl_epi64((const void *)p)), _mm_load_ss(p + 2));
}

RPI_INLINE float4 float4_abs(float4 a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

RPI_INLINE float4 float4_set3(float x, float y, float z) {
    return _mm_setr_ps(x, y, z, 0);
}

RPI_INLINE float4 float4_with_sign(float4 magnitude, float4 sign) {
    return _mm_or_ps(magnitude, _mm_and_ps(_mm_set1_ps(-0.0F), sign));
}

RPI_INLINE uint32_t float4_at_most(float4 a, float4 b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

RPI_INLINE void float4_store_ints(int32_t *p, float4 a) {
    _mm_storeu_si128((void *)p, _mm_cvttps_epi32(a));
}

RPI_INLINE float4 float4_if_at_most(float4 a, float4 b, float4 yes, float4 no) {
    float4 mask = _mm_cmple_ps(a, b);
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

RPI_INLINE float4 float4_merge_bits(uint32_t mask, float4 a, const uint32_t *b) {
    float4 ones = _mm_castsi128_ps(_mm_set1_epi32((int)mask));
    return _mm_or_ps(_mm_and_ps(ones, a), _mm_andnot_ps(ones, _mm_loadu_ps((const void *)b)));
}

RPI_INLINE void float4_upper_halves(uint32_t *p, float4 above, float4 below) {
    __m128i upper = _mm_and_si128(_mm_castps_si128(above), _mm_set1_epi32(-0x10000));
    _mm_storeu_si128((void *)p, _mm_or_si128(upper, _mm_srli_epi32(_mm_castps_si128(below), 16)));
}

RPI_INLINE float4 float4_least(float4 a) {
    a = _mm_min_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_min_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

RPI_INLINE float4 float4_greatest(float4 a) {
    a = _mm_max_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_max_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

RPI_INLINE uint32_t float4_sign_bits(float4 a) {
    return (uint32_t)_mm_movemask_ps(a);
}

RPI_INLINE void float4_transpose(float4 rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#endif
