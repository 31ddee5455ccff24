/* For targets with no SIMD that raypick knows. */
#ifndef RP_BASE_FLOAT4_PLAIN_H
#define RP_BASE_FLOAT4_PLAIN_H

#include "base/compiler.h"
#include <math.h>
#include <string.h>

typedef struct float4 {
    float at[4];
} float4;

#define FLOAT4_OPERATION(name, result)                                                             \
    RPI_INLINE float4 name(float4 left, float4 right) {                                            \
        for (int i = 0; i < 4; i++) {                                                              \
            float a = left.at[i], b = right.at[i];                                                 \
            left.at[i] = (result);                                                                 \
        }                                                                                          \
        return left;                                                                               \
    }
FLOAT4_OPERATION(float4_add, a + b)
FLOAT4_OPERATION(float4_sub, a - b)
FLOAT4_OPERATION(float4_mul, (a) * (b))
FLOAT4_OPERATION(float4_div, a / b)
FLOAT4_OPERATION(float4_with_sign, copysignf(a, b))
FLOAT4_OPERATION(float4_min, a < b ? a : b)
FLOAT4_OPERATION(float4_max, a > b ? a : b)

RPI_INLINE float4 float4_splat(float value) {
    return (float4){{value, value, value, value}};
}

RPI_INLINE float4 float4_load(const float *p) {
    float4 loaded;
    memcpy(&loaded, p, sizeof loaded);
    return loaded;
}

RPI_INLINE float4 float4_load3(const float *p) {
    return (float4){{p[0], p[1], p[2], 0}};
}

RPI_INLINE void float4_store(float *p, float4 a) {
    memcpy(p, a.at, sizeof a.at);
}

RPI_INLINE float4 float4_abs(float4 a) {
    return float4_max(a, float4_sub(float4_splat(0), a));
}

RPI_INLINE float4 float4_set3(float x, float y, float z) {
    return (float4){{x, y, z, 0}};
}

RPI_INLINE uint32_t float4_at_most(float4 a, float4 b) {
    return (uint32_t)((a.at[0] <= b.at[0]) | (a.at[1] <= b.at[1]) << 1 | (a.at[2] <= b.at[2]) << 2 |
                      (a.at[3] <= b.at[3]) << 3);
}

RPI_INLINE void float4_store_ints(int32_t *p, float4 a) {
    for (int i = 0; i < 4; i++) {
        p[i] = (int32_t)a.at[i];
    }
}

RPI_INLINE float4 float4_sqrt(float4 a) {
    return (float4){{sqrtf(a.at[0]), sqrtf(a.at[1]), sqrtf(a.at[2]), sqrtf(a.at[3])}};
}

RPI_INLINE float4 float4_if_at_most(float4 a, float4 b, float4 yes, float4 no) {
    for (int i = 0; i < 4; i++) {
        no.at[i] = a.at[i] <= b.at[i] ? yes.at[i] : no.at[i];
    }
    return no;
}

RPI_INLINE float4 float4_merge_bits(uint32_t mask, float4 a, const uint32_t *b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] = rpi_float_of((rpi_bits_of(a.at[i]) & mask) | (b[i] & ~mask));
    }
    return a;
}

RPI_INLINE void float4_upper_halves(uint32_t *p, float4 above, float4 below) {
    for (int i = 0; i < 4; i++) {
        p[i] = (rpi_bits_of(above.at[i]) & 0xFFFF0000U) | rpi_bits_of(below.at[i]) >> 16;
    }
}

RPI_INLINE float4 float4_least(float4 a) {
    return float4_splat(fminf(fminf(a.at[0], a.at[1]), fminf(a.at[2], a.at[3])));
}

RPI_INLINE float float4_first(float4 a) {
    return a.at[0];
}

RPI_INLINE float4 float4_greatest(float4 a) {
    return float4_splat(fmaxf(fmaxf(a.at[0], a.at[1]), fmaxf(a.at[2], a.at[3])));
}

RPI_INLINE uint32_t float4_sign_bits(float4 a) {
    return float4_at_most(float4_with_sign(float4_splat(1), a), float4_splat(0));
}

RPI_INLINE void float4_transpose(float4 rows[4]) {
    float4 old[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 4; i++) {
        rows[i] = (float4){{old[0].at[i], old[1].at[i], old[2].at[i], old[3].at[i]}};
    }
}

#endif
