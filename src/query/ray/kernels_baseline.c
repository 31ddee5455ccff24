/* SSE2, NEON or WebAssembly SIMD: whichever the target has. */
#include "exact/estimate.h"
#include "kernel/meshlet.h"
#include "kernel/traversal_ray.h"
#include "query/ray/describe.h"
#include "query/ray/splats.h"

#include "kernel/lanes_float4.h"

#ifndef RPI_SINGLE_RAYS_ONLY
#define RPI_KERNEL_TABLE rpi_kernels_baseline
#include "query/ray/kernels.inc"
#else
/* For a download that casts one ray at a time, with a filter, and has no splats. Nothing refers to
 * the full table, so the linker drops its other kernels. */
#define RPI_KERNEL_TABLE rpi_kernels_unused
#include "query/ray/kernels.inc"
const rpi_ray_kernels rpi_kernels_baseline = {.search_scene = search_scene,
                                              .search_object = search_object,
                                              .boxes = {unpack_node, cull_boxes, project_boxes}};
#endif
