#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT: the name is libc's, and reveals madvise */
#endif

#include "base/host.h"

#include "base/compiler.h"
#include "base/isa.h"
#include "common/sized.h"
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* Sits just before each block. */
typedef struct block_header {
    void *start;
    size_t allocated, usable;
} block_header;

static block_header *header_of(const void *block) {
    return (block_header *)block - 1;
}

rp_status rpi_host_init(rp_host *host, const rp_host *given) {
    RPI_TRY(SIZED_READ(rp_host, host, given));
    if (host->reserved) {
        return RP_ERROR_OPTION;
    }
    if (!host->allocate != !host->deallocate) {
        return RP_ERROR_HOST;
    }
    if (host->isa == RP_ISA_BEST) {
        host->isa = rpi_best_isa();
    }
    return rp_isa_supported((rp_isa)host->isa) ? RP_OK : RP_ERROR_ISA;
}

void *rpi_allocate(const rp_host *host, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t usable = count * size;
    /* Two lines, since a tree node spans two and CPUs fetch them in pairs. */
    size_t alignment = usable >= 4096 ? 2 * CACHE_LINE : CACHE_LINE;
#ifdef MADV_HUGEPAGE
    if (!host->allocate && usable >= HUGE_PAGE) {
        alignment = HUGE_PAGE;
    }
#endif
    size_t allocated = usable + sizeof(block_header) + alignment;
    char *start =
        host->allocate ? host->allocate(host->allocator_user, allocated) : malloc(allocated);
    if (!start) {
        return NULL;
    }
    char *block = start + sizeof(block_header);
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    *header_of(block) = (block_header){start, allocated, usable};
#ifdef MADV_HUGEPAGE
    /* Page faults are otherwise a third of a build, and TLB misses slow each pick. */
    if (alignment == HUGE_PAGE) {
        madvise(block, usable - usable % HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void rpi_free(const rp_host *host, void *block) {
    if (!block) {
        return;
    }
    block_header header = *header_of(block);
    if (host->deallocate) {
        host->deallocate(host->allocator_user, header.start, header.allocated);
    } else {
        free(header.start);
    }
}

size_t rpi_block_bytes(const void *block) {
    return block ? header_of(block)->usable : 0;
}

void *rpi_grow(const rp_host *host, void *block, size_t count, size_t size) {
    size_t capacity = rpi_block_bytes(block) / size;
    if (block && count <= capacity) {
        return block;
    }
    size_t roomy = capacity + capacity / 2;
    void *grown = rpi_allocate(host, count > roomy ? count : roomy, size);
    if (grown && block) {
        memcpy(grown, block, capacity * size);
        rpi_free(host, block);
    }
    return grown;
}

rp_status rpi_owner_create(const rp_host *given, size_t size, void **owner) {
    rp_host host;
    RPI_TRY(rpi_host_init(&host, given));
    void *made = rpi_allocate(&host, 1, size);
    if (!made) {
        return RP_ERROR_MEMORY;
    }
    memset(made, 0, size);
    *(rp_host *)made = host;
    *owner = made;
    return RP_OK;
}

void rpi_owner_free(void *owner) {
    rp_host host = *(rp_host *)owner;
    rpi_free(&host, owner);
}

void rpi_parallel_for(const rp_host *host, rp_task *task, void *context, uint32_t count) {
    if (host->parallel_for && count > 1) {
        host->parallel_for(host->parallel_user, task, context, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
    }
}
