/* A region, checked, cut to the viewport and indexed. A lasso or a stroke is a chain of edges, and
 * a grid lists the edges that reach each cell. The grid only saves work: answers do not depend on
 * its size. */
#ifndef RP_REGION_REGION_H
#define RP_REGION_REGION_H

#include "base/compiler.h"
#include "camera/view.h"
#include "region/polygon.h"
#include <raypick/select.h>

/* Window units by which a region is grown, so that rounding cannot take a point off its outline. */
#define RPI_OUTLINE_SLACK 0x1p-30

/* Sums of these tell a block of cells: nothing for outside, twice its size for inside. */
typedef enum rpi_cover { RPI_OUTSIDE, RPI_ACROSS, RPI_INSIDE } rpi_cover;

typedef struct rpi_grid {
    uint32_t columns, rows;
    double cell_size, scale; /* each is 1 / the other */
    uint8_t *covers;
    uint8_t *anchors; /* of a lasso: 1 where the cell's anchor is inside */
    uint32_t *sums;   /* of the covers above and left of each corner */
    uint32_t *starts; /* where each cell's part of `edges` begins */
    uint32_t *edges;
} rpi_grid;

typedef struct rpi_region {
    enum { RPI_RECT, RPI_LASSO, RPI_STROKE } kind;
    rpi_rect bounds; /* all there is to a rectangle; the grid begins at its low corner */
    const rp_vec2 *points;
    uint32_t point_count, edge_count;
    double reach; /* from an edge, of the points that belong to it */
    rpi_grid grid;
} rpi_region;

static inline rpi_segment rpi_region_edge(const rpi_region *region, uint32_t edge) {
    return (rpi_segment){region->points[edge],
                         region->points[edge + 1 < region->point_count ? edge + 1 : 0]};
}

/* The column or row at some distance from the grid's corner, or the nearest one. */
RPI_INLINE uint32_t rpi_grid_step(const rpi_grid *grid, double offset, uint32_t count) {
    return (uint32_t)(int32_t)clamp_double(offset * grid->scale, 0, (int32_t)count - 1);
}

RPI_INLINE uint32_t rpi_region_column(const rpi_region *region, double x) {
    return rpi_grid_step(&region->grid, x - region->bounds.low.x, region->grid.columns);
}

RPI_INLINE uint32_t rpi_region_row(const rpi_region *region, double y) {
    return rpi_grid_step(&region->grid, y - region->bounds.low.y, region->grid.rows);
}

/* A point of a cell at shares that no drawn edge will pass through. */
static inline rp_vec2 rpi_region_anchor(const rpi_region *region, uint32_t column, uint32_t row) {
    return (rp_vec2){region->bounds.low.x + (column + 0.4342944819032518) * region->grid.cell_size,
                     region->bounds.low.y + (row + 0.5772156649015329) * region->grid.cell_size};
}

/* ---- region.c ---- */

/* The bounds may come out empty. Only a rectangle can be asked about before it is indexed. */
rp_status rpi_region_init(rpi_region *region, const rp_region *theirs, const rpi_view *view);

bool rpi_region_cell_holds(const rpi_region *region, uint32_t column, uint32_t row, rp_vec2 point);

RPI_INLINE bool rpi_region_holds(const rpi_region *region, rp_vec2 point) {
    bool within = rpi_rect_holds(region->bounds, point);
    if (!within || region->kind == RPI_RECT) {
        return within;
    }
    uint32_t column = rpi_region_column(region, point.x), row = rpi_region_row(region, point.y);
    uint8_t cover = region->grid.covers[row * region->grid.columns + column];
    return cover == RPI_ACROSS ? rpi_region_cell_holds(region, column, row, point) : cover != 0;
}

/* Of the cells from one corner to another, both included. */
RPI_INLINE rpi_cover rpi_grid_cover(const rpi_grid *grid, uint32_t left, uint32_t top,
                                    uint32_t right, uint32_t bottom) {
    const uint32_t *above = grid->sums + (size_t)top * (grid->columns + 1);
    const uint32_t *below = grid->sums + (size_t)(bottom + 1) * (grid->columns + 1);
    uint32_t sum = below[right + 1] - below[left] - above[right + 1] + above[left];
    return (rpi_cover)((sum != 0) + (sum == RPI_INSIDE * (right + 1 - left) * (bottom + 1 - top)));
}

/* RPI_ACROSS when in doubt. */
RPI_INLINE rpi_cover rpi_region_cover(const rpi_region *region, rpi_rect rect) {
    if (rpi_rect_is_empty(rpi_rect_overlap(rect, region->bounds))) {
        return RPI_OUTSIDE;
    }
    rpi_cover cover = region->kind == RPI_RECT
                          ? RPI_INSIDE
                          : rpi_grid_cover(&region->grid, rpi_region_column(region, rect.low.x),
                                           rpi_region_row(region, rect.low.y),
                                           rpi_region_column(region, rect.high.x),
                                           rpi_region_row(region, rect.high.y));
    bool within =
        rpi_rect_holds(region->bounds, rect.low) && rpi_rect_holds(region->bounds, rect.high);
    return cover == RPI_INSIDE && !within ? RPI_ACROSS : cover;
}

/* ---- grid.c ---- */

/* The grid is finer the more `tests` are expected. Whatever is returned, it must be freed. */
rp_status rpi_region_index(rpi_region *region, const rp_host *host, double tests);
void rpi_region_free(rpi_region *region, const rp_host *host);

/* The first and last column of a row that may be within `reach` of the polygon. */
bool rpi_region_columns_near(const rpi_region *region, const rpi_polygon *polygon, double reach,
                             uint32_t row, uint32_t columns[2]);

/* ---- overlap.c ---- */

/* For a polygon within the bounds. The witness is a point of both. */
bool rpi_region_touches(const rpi_region *region, const rpi_polygon *polygon, rp_vec2 *witness);

bool rpi_region_encloses(const rpi_region *region, const rpi_polygon *polygon);

#endif
