/* Builds the grid over a lasso or a stroke. */
#include "region/region.h"

#include "base/host.h"
#include <string.h>

enum { FEWEST_CELLS = 64, MOST_CELLS = 1 << 18, MOST_LISTINGS = 1 << 20 };

/* Roughly how many cells of some size the edges reach, counted edge by edge. */
static double count_listings(const rpi_region *region, double cell_size) {
    double longest = rpi_rect_longer_side(region->bounds) / cell_size, listings = 0;
    double width = min_double(2 * region->reach / cell_size, longest) + 1;
    for (uint32_t i = 0; i < region->edge_count; i++) {
        rpi_segment edge = rpi_region_edge(region, i);
        double length = (fabs(edge.b.x - edge.a.x) + fabs(edge.b.y - edge.a.y)) / cell_size;
        listings += width * (min_double(length, 2 * longest) + width);
    }
    return listings;
}

static void choose_cells(rpi_region *region, double tests) {
    rp_vec2 size = rpi_vec2_sub(region->bounds.high, region->bounds.low);
    double cells = clamp_double(tests / 16 + region->edge_count, FEWEST_CELLS, MOST_CELLS);
    double longer = rpi_rect_longer_side(region->bounds);
    double cell_size =
        max_double(sqrt(size.x / cells) * sqrt(size.y), max_double(longer / cells, 1));
    double affordable = min_double(tests, MOST_LISTINGS) + 8.0 * region->edge_count + FEWEST_CELLS;
    while (cell_size < longer && count_listings(region, cell_size) > affordable) {
        cell_size *= 1.5;
    }
    region->grid = (rpi_grid){.columns = (uint32_t)(size.x / cell_size) + 1,
                              .rows = (uint32_t)(size.y / cell_size) + 1,
                              .cell_size = cell_size,
                              .scale = 1 / cell_size};
}

/* Covers every rounding in finding a cell. */
static double cell_margin(const rpi_region *region) {
    return region->grid.cell_size / 64;
}

bool rpi_region_columns_near(const rpi_region *region, const rpi_polygon *polygon, double reach,
                             uint32_t row, uint32_t columns[2]) {
    double top = region->bounds.low.y + row * region->grid.cell_size, span[2];
    reach += cell_margin(region);
    if (!rpi_polygon_span(polygon, top - reach, top + region->grid.cell_size + reach, span)) {
        return false;
    }
    columns[0] = rpi_region_column(region, span[0] - reach);
    columns[1] = rpi_region_column(region, span[1] + reach);
    return true;
}

static rpi_cover edge_cover(const rpi_region *region, rpi_segment edge, uint32_t column,
                            uint32_t row) {
    double size = region->grid.cell_size, half_diagonal = 0.7072 * size + cell_margin(region);
    rp_vec2 centre = {region->bounds.low.x + (column + 0.5) * size,
                      region->bounds.low.y + (row + 0.5) * size};
    double gap = sqrt(rpi_segment_gap_squared(edge, centre));
    return (rpi_cover)((gap <= region->reach + half_diagonal) +
                       (gap < region->reach - half_diagonal));
}

/* Run twice: to count each cell's edges, and once there is room for them, to list them. */
static void spread_edge(rpi_region *region, uint32_t index) {
    rpi_grid *grid = &region->grid;
    rpi_segment edge = rpi_region_edge(region, index);
    rpi_polygon line;
    line.count = 2;
    line.corners[0] = edge.a;
    line.corners[1] = edge.b;
    rpi_rect around =
        rpi_rect_padded(rpi_rect_around(line.corners, 2), region->reach + cell_margin(region));
    uint32_t last_row = rpi_region_row(region, around.high.y), columns[2];
    for (uint32_t row = rpi_region_row(region, around.low.y); row <= last_row; row++) {
        if (!rpi_region_columns_near(region, &line, region->reach, row, columns)) {
            continue;
        }
        for (uint32_t column = columns[0]; column <= columns[1]; column++) {
            uint32_t cell = row * grid->columns + column;
            rpi_cover cover = edge_cover(region, edge, column, row);
            if (cover != RPI_OUTSIDE && grid->edges) {
                grid->edges[--grid->starts[cell]] = index;
            } else if (cover != RPI_OUTSIDE) {
                grid->starts[cell]++;
                grid->covers[cell] = (uint8_t)rpi_max(grid->covers[cell], cover);
            }
        }
    }
}

/* Flips, in each row that the edge crosses, the first anchor to its right. */
static void flip_anchors(rpi_region *region, rpi_segment edge) {
    rpi_grid *grid = &region->grid;
    uint32_t last_row = rpi_region_row(region, max_double(edge.a.y, edge.b.y));
    for (uint32_t row = rpi_region_row(region, min_double(edge.a.y, edge.b.y)); row <= last_row;
         row++) {
        double y = rpi_region_anchor(region, 0, row).y;
        if ((edge.a.y > y) != (edge.b.y > y)) {
            double x = rpi_vec2_between(edge.a, edge.b, (y - edge.a.y) / (edge.b.y - edge.a.y)).x;
            uint32_t column = rpi_region_column(region, x);
            column += rpi_region_anchor(region, column, row).x < x;
            if (column < grid->columns) {
                grid->anchors[row * grid->columns + column] ^= 1;
            }
        }
    }
}

/* Fills the lasso, sums the covers, and turns each cell's count into the end of its list. */
static void sum_cells(rpi_grid *grid) {
    uint32_t listed = 0, width = grid->columns + 1;
    size_t cell = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        uint32_t *sums = grid->sums + (row + 1) * width + 1, in_row = 0;
        const uint32_t *above = sums - width;
        uint8_t inside = 0;
        for (size_t column = 0; column + 1 < width; column++, cell++) {
            grid->anchors[cell] = inside ^= grid->anchors[cell];
            uint8_t cover =
                grid->covers[cell] ? grid->covers[cell] : (uint8_t)(RPI_INSIDE * inside);
            in_row += grid->covers[cell] = cover;
            sums[column] = above[column] + in_row;
            grid->starts[cell] = listed += grid->starts[cell];
        }
    }
    grid->starts[cell] = listed;
}

rp_status rpi_region_index(rpi_region *region, const rp_host *host, double tests) {
    if (region->kind == RPI_RECT) {
        return RP_OK;
    }
    choose_cells(region, tests);
    rpi_grid *grid = &region->grid;
    size_t cells = (size_t)grid->columns * grid->rows;
    size_t corners = (size_t)(grid->columns + 1) * (grid->rows + 1);
    size_t bytes = (corners + cells + 1) * sizeof(uint32_t) + 2 * cells;
    grid->sums = rpi_allocate(host, bytes, 1);
    if (!grid->sums) {
        return RP_ERROR_MEMORY;
    }
    memset(grid->sums, 0, bytes);
    grid->starts = grid->sums + corners;
    grid->covers = (uint8_t *)(grid->starts + cells + 1);
    grid->anchors = grid->covers + cells;
    for (uint32_t i = 0; i < region->edge_count; i++) {
        spread_edge(region, i);
        if (region->kind == RPI_LASSO) {
            flip_anchors(region, rpi_region_edge(region, i));
        }
    }
    sum_cells(grid);
    grid->edges = rpi_allocate(host, grid->starts[cells], sizeof *grid->edges);
    if (!grid->edges) {
        return RP_ERROR_MEMORY;
    }
    for (uint32_t i = region->edge_count; i-- > 0;) {
        spread_edge(region, i);
    }
    return RP_OK;
}

void rpi_region_free(rpi_region *region, const rp_host *host) {
    rpi_free(host, region->grid.sums);
    rpi_free(host, region->grid.edges);
}
