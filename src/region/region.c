/* Reading a region, and telling whether a point is in it. */
#include "region/region.h"

#include "common/sized.h"

/* Within these, products of coordinates keep a small fraction of a pixel. */
#define FARTHEST_POINT 1e12
#define COORDINATE_ROUNDING 0x1p-49 /* sixteen of them, in finding the gap to an edge */
#define GREATEST_RADIUS 0x1p400     /* so that its square is finite */
enum { MOST_REGION_POINTS = 1 << 24 };

static rp_status check_region(const rp_region *given) {
    static const uint32_t least_points[] = {2, 3, 1, 1};
    if (given->kind > RP_REGION_BRUSH) {
        return RP_ERROR_OPTION;
    }
    bool is_chain = given->kind == RP_REGION_LASSO || given->kind == RP_REGION_BRUSH;
    uint32_t least = least_points[given->kind];
    if (given->point_count < least || (!is_chain && given->point_count > least)) {
        return RP_ERROR_REGION;
    }
    if (!given->points) {
        return RP_ERROR_NULL;
    }
    if (!(given->radius >= 0 && given->radius < INFINITY)) {
        return RP_ERROR_RADIUS;
    }
    if (given->point_count > MOST_REGION_POINTS) {
        return RP_ERROR_LIMIT;
    }
    for (size_t i = 0; i < given->point_count; i++) {
        if (!isfinite(given->points[i].x) || !isfinite(given->points[i].y)) {
            return RP_ERROR_POINT;
        }
    }
    return RP_OK;
}

rp_status rpi_region_init(rpi_region *region, const rp_region *theirs, const rpi_view *view) {
    rp_region whole, *given = &whole;
    RPI_TRY(SIZED_NEED(rp_region, given, theirs));
    RPI_TRY(check_region(given));
    uint32_t count = (uint32_t)given->point_count;
    rpi_rect around = rpi_rect_around(given->points, count);
    *region = (rpi_region){.kind = RPI_RECT, .reach = RPI_OUTLINE_SLACK};
    if (given->kind != RP_REGION_RECT) {
        double farthest = max_double(max_double(-around.low.x, -around.low.y),
                                     max_double(around.high.x, around.high.y));
        if (farthest > FARTHEST_POINT) {
            return RP_ERROR_LIMIT;
        }
        bool is_lasso = given->kind == RP_REGION_LASSO;
        region->kind = is_lasso ? RPI_LASSO : RPI_STROKE;
        region->points = given->points;
        region->point_count = count;
        region->edge_count = is_lasso ? count : rpi_max(count - 1, 1);
        region->reach += COORDINATE_ROUNDING * farthest +
                         (is_lasso ? 0 : min_double(given->radius, GREATEST_RADIUS));
    }
    /* The viewport is closed at left and top, and open at right and bottom. */
    rpi_rect viewport = {{view->low.x - RPI_OUTLINE_SLACK, view->low.y - RPI_OUTLINE_SLACK},
                         {view->high.x - RPI_OUTLINE_SLACK, view->high.y - RPI_OUTLINE_SLACK}};
    region->bounds = rpi_rect_overlap(rpi_rect_padded(around, region->reach), viewport);
    return RP_OK;
}

/* Off its outline, a lasso holds the point as it does the cell's anchor, but for each edge that
 * runs between the two. */
bool rpi_region_cell_holds(const rpi_region *region, uint32_t column, uint32_t row, rp_vec2 point) {
    const rpi_grid *grid = &region->grid;
    uint32_t cell = row * grid->columns + column;
    rp_vec2 anchor = rpi_region_anchor(region, column, row);
    bool is_lasso = region->kind == RPI_LASSO, inside = grid->anchors[cell];
    double reach_squared = region->reach * region->reach;
    for (uint32_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        rpi_segment edge = rpi_region_edge(region, grid->edges[i]);
        rp_vec2 along = rpi_vec2_sub(edge.b, edge.a);
        double side = rpi_turn(edge.a, edge.b, point);
        if (!(side * side > 2 * reach_squared * rpi_vec2_dot(along, along)) &&
            rpi_segment_gap_squared(edge, point) <= reach_squared) {
            return true;
        }
        bool parts_points = (side > 0) != (rpi_turn(edge.a, edge.b, anchor) > 0);
        bool spans = (rpi_turn(anchor, point, edge.a) > 0) != (rpi_turn(anchor, point, edge.b) > 0);
        inside ^= is_lasso & parts_points & spans;
    }
    return inside;
}
