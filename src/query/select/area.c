/* Reading a region, and telling whether a point is in it. */
#include "query/select/area.h"

#include "common/sized.h"

/* Within these, products of coordinates keep a small fraction of a pixel. */
#define FARTHEST_POINT 1e12
enum { MOST_REGION_POINTS = 1 << 24 };

static rp_status check_region(const rp_region *region) {
    static const uint32_t least_points[] = {2, 3, 1, 1};
    rp_region whole;
    RPI_TRY(SIZED_NEED(rp_region, &whole, region));
    region = &whole;
    if (region->kind > RP_REGION_BRUSH) {
        return RP_ERROR_OPTION;
    }
    bool is_chain = region->kind == RP_REGION_LASSO || region->kind == RP_REGION_BRUSH;
    uint32_t least = least_points[region->kind];
    if (region->point_count < least || (!is_chain && region->point_count > least)) {
        return RP_ERROR_REGION;
    }
    if (!region->points) {
        return RP_ERROR_NULL;
    }
    if (!(region->radius >= 0 && region->radius < INFINITY)) {
        return RP_ERROR_RADIUS;
    }
    if (region->point_count > MOST_REGION_POINTS) {
        return RP_ERROR_LIMIT;
    }
    for (size_t i = 0; i < region->point_count; i++) {
        if (!isfinite(region->points[i].x) || !isfinite(region->points[i].y)) {
            return RP_ERROR_POINT;
        }
    }
    return RP_OK;
}

rp_status rpi_area_init(rpi_area *area, const rp_region *region, const rpi_view *view) {
    RPI_TRY(check_region(region));
    uint32_t count = (uint32_t)region->point_count;
    rpi_rect around = rpi_rect_around(region->points, count);
    *area = (rpi_area){.kind = RPI_RECT, .reach = RPI_OUTLINE_SLACK};
    if (region->kind != RP_REGION_RECT) {
        double farthest = max_double(max_double(-around.low.x, -around.low.y),
                                     max_double(around.high.x, around.high.y));
        if (farthest > FARTHEST_POINT) {
            return RP_ERROR_LIMIT;
        }
        bool is_lasso = region->kind == RP_REGION_LASSO;
        area->kind = is_lasso ? RPI_LASSO : RPI_STROKE;
        area->points = region->points;
        area->point_count = count;
        area->edge_count = is_lasso ? count : rpi_max(count - 1, 1);
        area->reach += 0x1p-49 * farthest + (is_lasso ? 0 : min_double(region->radius, 0x1p400));
    }
    /* The viewport is closed at left and top, and open at right and bottom. */
    rpi_rect viewport = {{view->low.x - RPI_OUTLINE_SLACK, view->low.y - RPI_OUTLINE_SLACK},
                         {view->high.x - RPI_OUTLINE_SLACK, view->high.y - RPI_OUTLINE_SLACK}};
    area->bounds = rpi_rect_overlap(rpi_rect_padded(around, area->reach), viewport);
    return RP_OK;
}

/* Off its outline, a lasso holds the point as it does the cell's anchor, but for each edge that
 * runs between the two. */
bool rpi_area_cell_holds(const rpi_area *area, uint32_t column, uint32_t row, rp_vec2 point) {
    const rpi_grid *grid = &area->grid;
    uint32_t cell = row * grid->columns + column;
    rp_vec2 anchor = rpi_area_anchor(area, column, row);
    bool is_lasso = area->kind == RPI_LASSO, inside = grid->anchors[cell];
    double reach_squared = area->reach * area->reach;
    for (uint32_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        rpi_segment edge = rpi_area_edge(area, grid->edges[i]);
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
