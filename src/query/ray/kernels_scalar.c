#include "exact/estimate.h"
#include "kernel/meshlet.h"
#include "kernel/traversal_ray.h"
#include "query/ray/describe.h"
#include "query/ray/splats.h"

#include "kernel/lanes_scalar.h"

#define RPI_KERNEL_TABLE rpi_kernels_scalar
#include "query/ray/kernels.inc"
