/* An array in pages of a fixed length, so that growing never copies more than one page. */
#ifndef RP_BASE_PAGES_H
#define RP_BASE_PAGES_H

#include "base/host.h"

enum { RPI_PAGE_BITS = 14, RPI_PAGE_LENGTH = 1 << RPI_PAGE_BITS };

typedef struct rpi_pages {
    char **pages;
    uint32_t page_count;
} rpi_pages;

RPI_INLINE void *rpi_pages_at(const rpi_pages *array, uint32_t index, size_t size) {
    return array->pages[index >> RPI_PAGE_BITS] + index % RPI_PAGE_LENGTH * size;
}

/* Makes room for one element, and for those before it in its page. Elements may move. */
rp_status rpi_pages_reserve(rpi_pages *array, const rp_host *host, uint32_t index, size_t size);
size_t rpi_pages_bytes(const rpi_pages *array);
void rpi_pages_free(rpi_pages *array, const rp_host *host);

#endif
