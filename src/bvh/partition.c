#include "bvh/partition.h"

#include "base/host.h"
#include "bvh/cluster.h"
#include "bvh/morton.h"
#include <string.h>

enum { STRIPE = 16384, HANDFUL = 256, FEWEST_CELL_BITS = 9, MOST_CELL_BITS = 16 };

static rpi_range current_range(const rpi_partition *partition) {
    return partition->pending[partition->pending_count - 1];
}

static uint32_t cell_bits_for(uint32_t count) {
    return rpi_min(MOST_CELL_BITS, rpi_max(FEWEST_CELL_BITS + 6, rpi_highest_bit(count)) - 6);
}

static void begin_coding(rpi_partition *partition) {
    partition->pass = RPI_CODING;
    partition->cursor = 0;
    partition->cell_bits = cell_bits_for(current_range(partition).count);
    memset(partition->cell_ends, 0, sizeof(uint32_t) << partition->cell_bits);
}

rp_status rpi_partition_begin(rpi_partition *partition, const rp_host *host, const rpi_items *items,
                              const rpi_aabb *bounds) {
    uint32_t count = items->count;
    *partition = (rpi_partition){.host = host, .items = items, .centres = *bounds};
    partition->order = rpi_allocate(host, count, sizeof(uint32_t));
    partition->clusters = rpi_allocate(host, 1, sizeof(rpi_range));
    if (!partition->order || !partition->clusters) {
        return RP_ERROR_MEMORY;
    }
    if (count <= RPI_CLUSTER_SIZE) {
        for (uint32_t i = 0; i < count; i++) {
            partition->order[i] = i;
        }
        partition->clusters[partition->cluster_count++] = (rpi_range){0, count};
        partition->settled = count;
        return RP_OK;
    }
    partition->pending = rpi_allocate(host, 1, sizeof(rpi_range));
    partition->cells = rpi_allocate(host, count, sizeof(uint16_t));
    partition->cell_ends = rpi_allocate(host, (size_t)1 << cell_bits_for(count), sizeof(uint32_t));
    if (!partition->pending || !partition->cells || !partition->cell_ends) {
        return RP_ERROR_MEMORY;
    }
    partition->pending[partition->pending_count++] = (rpi_range){0, count};
    begin_coding(partition);
    return RP_OK;
}

/* The boxes of a few items, from `at` in the current range. Returns how many. */
static uint32_t fetch_handful(const rpi_partition *partition, uint32_t at, uint32_t end,
                              rpi_aabb bounds[HANDFUL]) {
    rpi_run run = {partition->again ? partition->order : NULL, current_range(partition).first + at,
                   rpi_min(HANDFUL, end - at)};
    partition->items->bounds(partition->items->context, run, bounds);
    return run.count;
}

static void measure_centres(rpi_partition *partition, uint32_t end) {
    rpi_aabb4 centres = rpi_aabb4_load(&partition->centres);
    for (uint32_t at = partition->cursor; at < end; at += HANDFUL) {
        rpi_aabb bounds[HANDFUL];
        uint32_t count = fetch_handful(partition, at, end, bounds);
        for (uint32_t i = 0; i < count; i++) {
            centres = rpi_aabb4_add(centres, rpi_aabb4_centre(rpi_aabb4_load(&bounds[i])));
        }
    }
    rpi_aabb4_store(&partition->centres, centres);
}

static void code_stripe(void *context, uint32_t stripe) {
    const rpi_partition *partition = context;
    rpi_range range = current_range(partition);
    uint32_t begin = partition->cursor + stripe * STRIPE,
             end = rpi_min(begin + STRIPE, range.count);
    rpi_morton curve = rpi_morton_over(rpi_aabb4_load(&partition->centres));
    uint32_t shift = RPI_MORTON_BITS - partition->cell_bits;
    for (uint32_t at = begin; at < end; at += HANDFUL) {
        rpi_aabb bounds[HANDFUL];
        uint32_t count = fetch_handful(partition, at, end, bounds);
        uint16_t *cells = partition->cells + at;
        for (uint32_t i = 0; i < count; i++) {
            cells[i] = (uint16_t)(rpi_morton_code(curve, &bounds[i]) >> shift);
        }
    }
    uint32_t *order = partition->order + range.first + begin;
    if (partition->again) {
        memcpy(partition->arrived + begin, order, (end - begin) * sizeof *order);
    } else {
        /* Dealing writes all over; without this, its first step would take every page fault. */
        for (uint32_t at = 0; at < end - begin; at += 1024) {
            order[at] = 0;
        }
    }
}

static void count_cells(rpi_partition *partition, uint32_t end) {
    uint32_t *sizes = partition->cell_ends;
    const uint16_t *cells = partition->cells;
    for (uint32_t i = partition->cursor; i < end; i++) {
        sizes[cells[i]]++;
    }
}

/* Each cell's end starts at its beginning, and dealing moves it up. */
static void begin_dealing(rpi_partition *partition) {
    uint32_t start = current_range(partition).first;
    for (uint32_t cell = 0; cell < 1U << partition->cell_bits; cell++) {
        uint32_t size = partition->cell_ends[cell];
        partition->cell_ends[cell] = start;
        start += size;
    }
    partition->pass = RPI_DEALING;
    partition->cursor = 0;
}

static void deal_items(rpi_partition *partition, uint32_t end) {
    uint32_t *order = partition->order, *ends = partition->cell_ends;
    const uint32_t *arrived = partition->again ? partition->arrived : NULL;
    const uint16_t *cells = partition->cells;
    for (uint32_t i = partition->cursor; i < end; i++) {
        order[ends[cells[i]]++] = arrived ? arrived[i] : i;
    }
}

/* Halves a block of cells until each part is a cluster or one cell, and writes the parts, last
 * first, unless `parts` is NULL. Returns how many. */
static uint32_t cut_cells(const uint32_t *ends, uint32_t cell_count, uint32_t first,
                          rpi_range *parts) {
    uint32_t count = ends[cell_count - 1] - first, half = cell_count / 2;
    if (count > RPI_CLUSTER_SIZE && half) {
        uint32_t later = cut_cells(ends + half, half, ends[half - 1], parts);
        return later + cut_cells(ends, half, first, parts ? parts + later : NULL);
    }
    if (parts && count) {
        *parts = (rpi_range){first, count};
    }
    return count > 0;
}

/* Replaces the dealt range by its parts, and moves on to the next that is too large. */
static rp_status cut_range(rpi_partition *partition) {
    rpi_range range = current_range(partition);
    uint32_t cell_count = 1U << partition->cell_bits;
    uint32_t part_count = cut_cells(partition->cell_ends, cell_count, range.first, NULL);
    /* Centres that share a cell of their own bounds coincide, so any cut is as good. */
    bool stuck = part_count == 1 && partition->again;
    part_count = stuck ? rpi_divide_up(range.count, RPI_CLUSTER_SIZE) : part_count;

    size_t most = (size_t)partition->pending_count + part_count;
    RPI_TRY(RPI_GROW(partition->host, partition->pending, most));
    RPI_TRY(RPI_GROW(partition->host, partition->clusters, partition->cluster_count + most));
    rpi_range *pending = partition->pending, *clusters = partition->clusters;
    rpi_range *parts = pending + partition->pending_count - 1;
    for (uint32_t i = 0; stuck && i < part_count; i++) {
        uint32_t at = (part_count - 1 - i) * RPI_CLUSTER_SIZE;
        parts[i] = (rpi_range){range.first + at, rpi_min(RPI_CLUSTER_SIZE, range.count - at)};
    }
    if (!stuck) {
        cut_cells(partition->cell_ends, cell_count, range.first, parts);
    }
    partition->pending_count += part_count - 1;
    while (partition->pending_count && current_range(partition).count <= RPI_CLUSTER_SIZE) {
        partition->settled += current_range(partition).count;
        clusters[partition->cluster_count++] = pending[--partition->pending_count];
    }
    partition->pass = RPI_MEASURING;
    partition->cursor = 0;
    partition->again = true;
    partition->centres = rpi_aabb_empty();
    return RP_OK;
}

static rp_status reserve_arrived(rpi_partition *partition, uint32_t count) {
    if (rpi_block_bytes(partition->arrived) / sizeof(uint32_t) < count) {
        rpi_free(partition->host, partition->arrived);
        partition->arrived = rpi_allocate(partition->host, count, sizeof(uint32_t));
    }
    return partition->arrived ? RP_OK : RP_ERROR_MEMORY;
}

rp_status rpi_partition_step(rpi_partition *partition, uint32_t tasks) {
    uint32_t count = current_range(partition).count;
    uint32_t end = rpi_min(partition->cursor + tasks * STRIPE, count);
    void (*begin_next)(rpi_partition *) = NULL;
    switch (partition->pass) {
    case RPI_MEASURING:
        RPI_TRY(reserve_arrived(partition, count));
        measure_centres(partition, end);
        begin_next = begin_coding;
        break;
    case RPI_CODING:
        rpi_parallel_for(partition->host, code_stripe, partition,
                         rpi_divide_up(end - partition->cursor, STRIPE));
        count_cells(partition, end);
        begin_next = begin_dealing;
        break;
    case RPI_DEALING:
        deal_items(partition, end);
        partition->pass = end == count ? RPI_CUTTING : RPI_DEALING;
        break;
    default:
        return cut_range(partition);
    }
    partition->cursor = end;
    if (end == count && begin_next) {
        begin_next(partition);
    }
    return RP_OK;
}

double rpi_partition_progress(const rpi_partition *partition) {
    double count = partition->items->count;
    if (partition->again || !partition->pending_count) {
        return 0.9 + 0.1 * partition->settled / count;
    }
    double through = partition->cursor / count;
    return partition->pass == RPI_CODING ? 0.6 * through : 0.6 + 0.29 * through;
}

void rpi_partition_free_scratch(rpi_partition *partition) {
    rpi_free(partition->host, partition->pending);
    rpi_free(partition->host, partition->cell_ends);
    rpi_free(partition->host, partition->cells);
    rpi_free(partition->host, partition->arrived);
    partition->pending = NULL;
    partition->cell_ends = partition->arrived = NULL;
    partition->cells = NULL;
}
