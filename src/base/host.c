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

void *rpi_allocate_bare(const rp_host *host, size_t bytes) {
    return host->allocate ? host->allocate(host->allocator_user, bytes) : malloc(bytes);
}

void rpi_free_bare(const rp_host *host, void *start, size_t bytes) {
    if (host->deallocate) {
        host->deallocate(host->allocator_user, start, bytes);
    } else {
        free(start);
    }
}

void *rpi_allocate(const rp_host *host, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t usable = count * size;
    size_t alignment = CACHE_LINE;
#ifdef MADV_HUGEPAGE
    if (!host->allocate && usable >= (size_t)(host->reserved ? 4 : 1) * HUGE_PAGE) {
        alignment = HUGE_PAGE;
    }
#endif
    size_t allocated = usable + sizeof(block_header) + alignment;
    char *start = rpi_allocate_bare(host, allocated);
    if (!start) {
        return NULL;
    }
    char *block = start + sizeof(block_header);
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    *header_of(block) = (block_header){start, allocated, usable};
#ifdef MADV_HUGEPAGE
    /* Page faults are otherwise a third of a build. */
    if (alignment == HUGE_PAGE) {
        madvise(block, usable - usable % HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void rpi_free(const rp_host *host, void *block) {
    if (block) {
        rpi_free_bare(host, header_of(block)->start, header_of(block)->allocated);
    }
}

size_t rpi_block_bytes(const void *block) {
    return block ? header_of(block)->usable : 0;
}

rp_status rpi_grow_in_place(const rp_host *host, void *pointer, size_t count, size_t size) {
    void *block;
    memcpy(&block, pointer, sizeof block);
    size_t capacity = rpi_block_bytes(block) / size, roomy = capacity + capacity / 2;
    if (block && count <= capacity) {
        return RP_OK;
    }
    void *grown = rpi_allocate(host, count > roomy ? count : roomy, size);
    if (!grown) {
        return RP_ERROR_MEMORY;
    }
    if (block) {
        memcpy(grown, block, capacity * size);
        rpi_free(host, block);
    }
    memcpy(pointer, &grown, sizeof grown);
    return RP_OK;
}

rp_status rpi_owner_create(const rp_host *given, size_t size, void **owner) {
    rp_host host;
    RPI_TRY(rpi_host_init(&host, given));
    void *made = rpi_allocate_bare(&host, size);
    if (!made) {
        return RP_ERROR_MEMORY;
    }
    *(rp_host *)memset(made, 0, size) = host;
    *owner = made;
    return RP_OK;
}

void rpi_owner_free(void *owner, size_t size) {
    rp_host host = *(rp_host *)owner;
    rpi_free_bare(&host, owner, size);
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
