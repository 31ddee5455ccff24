/* The pass over a mesh's indices, which is most of what its first pick waits for. */
#ifndef RP_KERNEL_RANGE_H
#define RP_KERNEL_RANGE_H

#include "base/compiler.h"

/* The least and the greatest of one or more values of two or four bytes each. */
void rpi_find_range(uint32_t isa, const void *values, uint32_t size, uint32_t count,
                    uint32_t range[2]);

#endif
