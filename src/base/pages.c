#include "base/pages.h"

rp_status rpi_pages_reserve(rpi_pages *array, const rp_host *host, uint32_t index, size_t size) {
    uint32_t page = index >> RPI_PAGE_BITS;
    while (page >= array->page_count) {
        RPI_TRY(RPI_GROW(host, array->pages, page + 1));
        array->pages[array->page_count++] = NULL;
    }
    /* The first page doubles, so that a small array is small. */
    size_t length =
        index < RPI_PAGE_LENGTH / 2 ? 2U << rpi_highest_bit(index | 1) : RPI_PAGE_LENGTH;
    return rpi_grow_in_place(host, &array->pages[page], length, size);
}

size_t rpi_pages_bytes(const rpi_pages *array) {
    size_t bytes = rpi_block_bytes(array->pages);
    for (uint32_t page = 0; page < array->page_count; page++) {
        bytes += rpi_block_bytes(array->pages[page]);
    }
    return bytes;
}

void rpi_pages_free(rpi_pages *array, const rp_host *host) {
    for (uint32_t page = 0; page < array->page_count; page++) {
        rpi_free(host, array->pages[page]);
    }
    rpi_free(host, array->pages);
}
