/* Memory and threads, as lent by the caller. */
#ifndef RP_BASE_HOST_H
#define RP_BASE_HOST_H

#include "base/compiler.h"

/* Checks `given`, which may be NULL, and settles RP_ISA_BEST. */
rp_status rpi_host_init(rp_host *host, const rp_host *given);

/* Large blocks get huge pages, but the fault of one can take milliseconds, which an edit cannot
 * spare. After this, only a block whose small pages would take as long to free gets them. */
static inline void rpi_host_prefer_small_pages(rp_host *host) {
    host->reserved = host;
}

/* Blocks are aligned to a cache line, know their own size, and are not cleared. NULL is returned
 * only on failure, and may be freed or measured. */
void *rpi_allocate(const rp_host *host, size_t count, size_t size);
void rpi_free(const rp_host *host, void *block);
size_t rpi_block_bytes(const void *block);

/* With no header and no extra alignment, for what a scene may hold millions of. */
void *rpi_allocate_bare(const rp_host *host, size_t bytes);
void rpi_free_bare(const rp_host *host, void *start, size_t bytes);

/* Grows a block, which may be NULL, to at least `count` elements, by half or more. On failure it is
 * as it was. */
#define RPI_GROW(host, block, count) rpi_grow_in_place(host, &(block), count, sizeof *(block))
rp_status rpi_grow_in_place(const rp_host *host, void *pointer, size_t count, size_t size);

/* Makes a cleared owner whose first field is its rp_host. */
rp_status rpi_owner_create(const rp_host *given, size_t size, void **owner);
void rpi_owner_free(void *owner, size_t size);

void rpi_parallel_for(const rp_host *host, rp_task *task, void *context, uint32_t count);

#endif
