/* SSE2, NEON or WebAssembly SIMD: whichever the target has. */
#include "kernel/meshlet.h"
#include "kernel/traversal_ray.h"
#include "query/ray/splats.h"

#include "exact/wide_plain.h"
#include "kernel/lanes_float4.h"

#define RPI_KERNEL_TABLE rpi_kernels_baseline
#include "query/ray/kernels.inc"
