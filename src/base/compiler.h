/* The few things that compilers spell differently. */
#ifndef RP_BASE_COMPILER_H
#define RP_BASE_COMPILER_H

#include "common/try.h"
#include <float.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) ||                                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "raypick's error bounds need IEEE arithmetic: compile it without fast-math"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "x87 arithmetic would change raypick's answers: compile it with -msse2 -mfpmath=sse"
#endif

#if defined(__x86_64__) || defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) ||       \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define RPI_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define RPI_NEON 1
#elif defined(__wasm_simd128__)
#define RPI_WASM 1
#endif

#if defined(__GNUC__) || defined(__clang__)
#define RPI_INLINE static inline __attribute__((always_inline))
#define RPI_NOINLINE __attribute__((noinline))
#define RPI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Hides where a pointer came from, so that no register is spent on each offset from its base. */
#define RPI_OPAQUE(pointer) __asm__("" : "+r"(pointer))
#define RPI_UNROLL _Pragma("GCC unroll 16") /* so that arrays of vectors stay in registers */

RPI_INLINE void rpi_prefetch(const void *address) {
    __builtin_prefetch(address);
}

/* These two need a bit to be set. */
RPI_INLINE uint32_t rpi_lowest_bit(uint32_t bits) {
    return (uint32_t)__builtin_ctz(bits);
}

RPI_INLINE uint32_t rpi_highest_bit(uint32_t bits) {
    return 31U - (uint32_t)__builtin_clz(bits);
}
#else
#include <intrin.h>
#define RPI_INLINE static __forceinline
#define RPI_NOINLINE __declspec(noinline)
#define RPI_UNLIKELY(condition) (condition)
#define RPI_OPAQUE(pointer) (void)(pointer)
#define RPI_UNROLL

RPI_INLINE void rpi_prefetch(const void *address) {
#ifdef RPI_X86
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

RPI_INLINE uint32_t rpi_lowest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
}

RPI_INLINE uint32_t rpi_highest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanReverse(&index, bits);
    return index;
}
#endif

RPI_INLINE uint32_t rpi_bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

RPI_INLINE float rpi_float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The greatest power of two that is no more than a magnitude: its fraction bits are cleared. */
RPI_INLINE double rpi_power_of_two_below(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_C(0x7FF) << 52;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* A mask of the lowest `count` bits, up to 31. */
RPI_INLINE uint32_t rpi_low_bits(uint32_t count) {
    return (1U << count) - 1;
}

/* A loop in which `bit` is the number of each set bit of a mask, from the lowest. */
#define RPI_EACH_BIT(bit, mask)                                                                    \
    for (uint32_t bit##_left = (mask), (bit) = 0;                                                  \
         bit##_left && ((bit) = rpi_lowest_bit(bit##_left), 1); bit##_left &= bit##_left - 1)

RPI_INLINE uint32_t rpi_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

RPI_INLINE uint32_t rpi_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

RPI_INLINE uint32_t rpi_divide_up(uint32_t count, uint32_t group) {
    return count / group + (count % group != 0);
}

#endif
