#include "scratch.h"

#include "arguments.h"
#include "memory.h"
#include <string.h>

rp_status rpi_ui_scratch_init(rpi_scratch *scratch, const rp_host *host) {
    *scratch = (rpi_scratch){.hits = NULL};
    RPI_TRY(rpi_ui_read_host(host, &scratch->host));
    return rp_hit_list_create(&scratch->host, &scratch->hits);
}

void rpi_ui_scratch_free(rpi_scratch *scratch) {
    rp_hit_list_destroy(scratch->hits);
    rpi_ui_free(&scratch->host, scratch->ignored, scratch->ignored_capacity, sizeof(rp_id));
}

static rp_status reserve_ignored(rpi_scratch *scratch, size_t count) {
    if (count > scratch->ignored_capacity) {
        rp_id *ids = rpi_ui_allocate(&scratch->host, count, sizeof *ids);
        if (!ids) {
            return RP_ERROR_MEMORY;
        }
        rpi_ui_free(&scratch->host, scratch->ignored, scratch->ignored_capacity, sizeof *ids);
        scratch->ignored = ids;
        scratch->ignored_capacity = count;
    }
    return RP_OK;
}

rp_status rpi_ui_filter_without(rpi_scratch *scratch, const rp_filter *theirs, const rp_id *ids,
                                uint32_t count, rp_filter *filter) {
    RPI_TRY(SIZED_READ(rp_filter, filter, theirs));
    if (count == 0) {
        return RP_OK;
    }
    if (filter->ignore_count == 0) {
        filter->ignore = ids;
        filter->ignore_count = count;
        return RP_OK;
    }
    if (!filter->ignore) {
        return RP_ERROR_NULL;
    }
    if (filter->ignore_count > UINT32_MAX - count) {
        return RP_ERROR_LIMIT;
    }
    RPI_TRY(reserve_ignored(scratch, (size_t)filter->ignore_count + count));
    memcpy(scratch->ignored, ids, count * sizeof *ids);
    memcpy(scratch->ignored + count, filter->ignore, filter->ignore_count * sizeof *ids);
    filter->ignore = scratch->ignored;
    filter->ignore_count += count;
    return RP_OK;
}
