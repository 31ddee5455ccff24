/* Four floats in whichever SIMD every CPU of the target has. Each header below gives:
 *
 *   float4_splat, _load, _store    no alignment needed
 *   float4_load3                   reads only three floats; the fourth lane is 0
 *   float4_set3                    likewise, from values
 *   float4_add, _sub, _mul, _div, _abs, _sqrt
 *   float4_with_sign               a magnitude that is not negative, with the sign of another
 *   float4_min, _max               a < b ? a : b and a > b ? a : b, so a NaN in `a` gives `b`
 *   float4_at_most                 bit i is set where a[i] <= b[i]
 *   float4_sign_bits               bit i is the sign of a[i]
 *   float4_if_at_most              a <= b ? yes : no
 *   float4_merge_bits              the bits of `a` where a mask has ones, and of `b` elsewhere
 *   float4_upper_halves            the upper 16 bits of one value above those of another
 *   float4_least, _greatest        of the four lanes, in every lane; none may be NaN
 *   float4_first                   the first lane
 *   float4_store_ints              truncates values that fit
 *   float4_transpose
 */
#ifndef RP_BASE_FLOAT4_H
#define RP_BASE_FLOAT4_H

#include "base/compiler.h"

#if defined(RPI_X86)
#include "base/float4_sse2.h"
#elif defined(RPI_NEON)
#include "base/float4_neon.h"
#elif defined(RPI_WASM)
#include "base/float4_wasm.h"
#else
#include "base/float4_plain.h"
#endif

/* a * b + c, not fused. */
RPI_INLINE float4 float4_mul_add(float4 a, float4 b, float4 c) {
    return float4_add(float4_mul(a, b), c);
}

/* A NaN gives 0. */
RPI_INLINE float4 float4_clamp(float4 value, float highest) {
    return float4_min(float4_max(value, float4_splat(0)), float4_splat(highest));
}

#endif
