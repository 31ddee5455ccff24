#include "kernel/range.h"

/* Plain loops, which compilers turn into SIMD. */
RPI_INLINE void find_range(const void *values, uint32_t size, uint32_t count, uint32_t range[2]) {
    uint32_t least = UINT32_MAX, greatest = 0;
    uint16_t least16 = UINT16_MAX, greatest16 = 0;
    for (const uint32_t *at = values; size == 4 && at < (const uint32_t *)values + count; at++) {
        least = rpi_min(*at, least);
        greatest = rpi_max(*at, greatest);
    }
    for (const uint16_t *at = values; size == 2 && at < (const uint16_t *)values + count; at++) {
        least16 = *at < least16 ? *at : least16;
        greatest16 = *at > greatest16 ? *at : greatest16;
    }
    range[0] = size == 4 ? least : least16;
    range[1] = size == 4 ? greatest : greatest16;
}

/* SSE2 has no unsigned minimum, and takes three times as long. */
#if defined(RPI_X86) && (defined(__GNUC__) || defined(__clang__))
__attribute__((target("avx2")))
#endif
static void
find_range_widely(const void *values, uint32_t size, uint32_t count, uint32_t range[2]) {
    find_range(values, size, count, range);
}

void rpi_find_range(uint32_t isa, const void *values, uint32_t size, uint32_t count,
                    uint32_t range[2]) {
    if (isa == RP_ISA_AVX2 || isa == RP_ISA_AVX512) {
        find_range_widely(values, size, count, range);
    } else {
        find_range(values, size, count, range);
    }
}
