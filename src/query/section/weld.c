/* Welding through a hashed grid, which holds only the first point of each cluster. */
#include "geometry/edges.h"
#include "query/section/outlines.h"

/* So that a point's neighbours are mostly in its own cell. */
enum { TOLERANCES_PER_CELL = 16 };

typedef struct weld_grid {
    const rp_vec3 *points;
    double tolerance;
    uint32_t *table;
    size_t mask;
} weld_grid;

/* Round numbers lie in the middle of a cell. */
static rp_vec3 weld_cell(const weld_grid *grid, rp_vec3 point, double shift) {
    double width = TOLERANCES_PER_CELL * grid->tolerance;
    return vec3(floor((point.x + shift) / width + 0.5), floor((point.y + shift) / width + 0.5),
                floor((point.z + shift) / width + 0.5));
}

/* Lowers `first` to any point of the cell that is near, and returns the free place after them. */
static size_t search_cell(const weld_grid *grid, rp_vec3 cell, rp_vec3 point, uint32_t *first) {
    size_t at = (size_t)rpi_hash_of_point(cell) & grid->mask;
    for (uint32_t other; (other = grid->table[at]) != RPI_NONE; at = (at + 1) & grid->mask) {
        if (other < *first &&
            vec3_largest(vec3_sub(grid->points[other], point)) <= grid->tolerance) {
            *first = other;
        }
    }
    return at;
}

static uint32_t weld_point(const weld_grid *grid, uint32_t index) {
    rp_vec3 point = grid->points[index], low = weld_cell(grid, point, -grid->tolerance),
            high = weld_cell(grid, point, grid->tolerance);
    uint32_t first = index, across = (uint32_t)(high.x > low.x) | (uint32_t)(high.y > low.y) << 1 |
                                     (uint32_t)(high.z > low.z) << 2;
    for (uint32_t corner = 0; corner <= across; corner++) {
        if (!(corner & ~across)) {
            search_cell(grid, vec3_add(low, vec3(corner & 1, corner >> 1 & 1, corner >> 2)), point,
                        &first);
        }
    }
    if (first == index) {
        grid->table[search_cell(grid, weld_cell(grid, point, 0), point, &first)] = index;
    }
    return first;
}

rp_status rpi_weld(rp_outline_list *list, const rp_vec3 *points, uint32_t count, double tolerance) {
    size_t size = 2;
    while (size / 2 < count) {
        size *= 2;
    }
    RPI_TRY(RPI_GROW(&list->host, list->words, size));
    RPI_TRY(RPI_GROW(&list->host, list->welds, count));
    memset(list->words, 0xFF, size * sizeof *list->words);
    const weld_grid grid = {points, tolerance, list->words, size - 1};
    for (uint32_t i = 0; i < count; i++) {
        list->welds[i] = weld_point(&grid, i);
    }
    return RP_OK;
}
