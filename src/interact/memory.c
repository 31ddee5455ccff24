#include "memory.h"

#include "arguments.h"
#include <stdlib.h>

rp_status rpi_ui_read_host(const rp_host *theirs, rp_host *host) {
    RPI_TRY(SIZED_READ(rp_host, host, theirs));
    if (host->reserved) {
        return RP_ERROR_OPTION;
    }
    return !host->allocate == !host->deallocate ? RP_OK : RP_ERROR_HOST;
}

void *rpi_ui_allocate(const rp_host *host, size_t count, size_t size) {
    if (count == 0 || count > SIZE_MAX / size) {
        return NULL;
    }
    return host->allocate ? host->allocate(host->allocator_user, count * size)
                          : malloc(count * size);
}

void rpi_ui_free(const rp_host *host, void *block, size_t count, size_t size) {
    if (!host->deallocate) {
        free(block);
    } else if (block) {
        host->deallocate(host->allocator_user, block, count * size);
    }
}
