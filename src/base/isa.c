#include "base/isa.h"

#include "base/compiler.h"

#if defined(RPI_X86) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>

#ifdef __clang__
__attribute__((target("xsave")))
#endif
static rp_isa
best_x86(void) {
    enum { FMA_OSXSAVE_AVX = 1 << 12 | 1 << 27 | 1 << 28, BMI_AVX2 = 1 << 3 | 1 << 5 };
    enum { AVX_STATE = 0x06, AVX512_STATE = 0xE6 };
    const unsigned avx512_f_dq_vl = 1U << 16 | 1U << 17 | 1U << 31;
    int registers[4];
    __cpuid(registers, 1);
    if ((registers[2] & FMA_OSXSAVE_AVX) != FMA_OSXSAVE_AVX) {
        return RP_ISA_SSE2;
    }
    unsigned saved = (unsigned)_xgetbv(0);
    __cpuidex(registers, 7, 0);
    if ((saved & AVX_STATE) != AVX_STATE || (registers[1] & BMI_AVX2) != BMI_AVX2) {
        return RP_ISA_SSE2;
    }
    bool wide = (saved & AVX512_STATE) == AVX512_STATE &&
                ((unsigned)registers[1] & avx512_f_dq_vl) == avx512_f_dq_vl;
    return wide ? RP_ISA_AVX512 : RP_ISA_AVX2;
}
#elif defined(RPI_X86)
static rp_isa best_x86(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi")) {
        return RP_ISA_SSE2;
    }
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                __builtin_cpu_supports("avx512vl");
    return wide ? RP_ISA_AVX512 : RP_ISA_AVX2;
}
#endif

rp_isa rpi_best_isa(void) {
#if defined(RPI_X86)
    return best_x86();
#elif defined(RPI_NEON)
    return RP_ISA_NEON;
#elif defined(RPI_WASM)
    return RP_ISA_WASM;
#else
    return RP_ISA_SCALAR;
#endif
}

bool rp_isa_supported(rp_isa isa) {
#ifdef RPI_X86
    if (isa == RP_ISA_SSE2 || (isa == RP_ISA_AVX2 && best_x86() == RP_ISA_AVX512)) {
        return true;
    }
#endif
    return isa == RP_ISA_BEST || isa == RP_ISA_SCALAR || isa == rpi_best_isa();
}

const char *rp_isa_name(rp_isa isa) {
    static const char *const names[] = {NULL, "scalar", "sse2", "avx2", "neon", "wasm", "avx512"};
    size_t index = isa == RP_ISA_BEST ? rpi_best_isa() : isa;
    return index < sizeof names / sizeof *names ? names[index] : NULL;
}
