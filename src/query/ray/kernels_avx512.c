#include "exact/estimate.h"
#include "kernel/meshlet.h"
#include "kernel/traversal_ray.h"
#include "query/ray/describe.h"
#include "query/ray/splats.h"

#ifdef RPI_X86
#include "kernel/x86_intrinsics.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,avx512f,avx512dq,avx512vl"))),    \
                             apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,fma,bmi,avx512f,avx512dq,avx512vl")
#endif

#include "kernel/lanes_avx512.h"

#define RPI_KERNEL_TABLE rpi_kernels_avx512
#include "query/ray/kernels.inc"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
