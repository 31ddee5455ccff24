/* Whether a region touches or encloses a convex polygon. */
#include "region/region.h"

/* A gap in a stroke that is narrower than this may go unseen. */
#define FINEST_GAP 0x1p-8
#define FINEST_SHARE 0x1p-24 /* or this share of a huge region, which bounds the halving */

typedef bool edge_test(const rpi_region *region, const rpi_polygon *polygon, rpi_segment edge,
                       rp_vec2 *witness);

/* Tries each edge that reaches the polygon, perhaps more than once. */
static bool any_edge_near(const rpi_region *region, const rpi_polygon *polygon, edge_test *test,
                          rp_vec2 *witness) {
    const rpi_grid *grid = &region->grid;
    rpi_rect around = rpi_rect_around(polygon->corners, polygon->count);
    rpi_rect within_reach = rpi_rect_padded(around, region->reach);
    uint32_t last_row = rpi_region_row(region, around.high.y), columns[2], latest = UINT32_MAX;
    for (uint32_t row = rpi_region_row(region, around.low.y); row <= last_row; row++) {
        if (!rpi_region_columns_near(region, polygon, 0, row, columns)) {
            continue;
        }
        const uint32_t *starts = grid->starts + (size_t)row * grid->columns;
        for (uint32_t i = starts[columns[0]]; i < starts[columns[1] + 1]; i++) {
            rpi_segment edge = rpi_region_edge(region, grid->edges[i]);
            rpi_rect extent = rpi_rect_around((const rp_vec2[]){edge.a, edge.b}, 2);
            if (grid->edges[i] != latest &&
                !rpi_rect_is_empty(rpi_rect_overlap(extent, within_reach)) &&
                test(region, polygon, edge, witness)) {
                return true;
            }
            latest = grid->edges[i];
        }
    }
    return false;
}

static bool edge_reaches(const rpi_region *region, const rpi_polygon *polygon, rpi_segment edge,
                         rp_vec2 *witness) {
    return rpi_polygon_nears(polygon, edge, region->reach, witness);
}

bool rpi_region_touches(const rpi_region *region, const rpi_polygon *polygon, rp_vec2 *witness) {
    *witness = rpi_polygon_middle(polygon);
    return region->kind == RPI_RECT || rpi_region_holds(region, *witness) ||
           any_edge_near(region, polygon, edge_reaches, witness);
}

static bool holds_corners(const rpi_region *region, const rpi_polygon *polygon) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        if (!rpi_region_holds(region, polygon->corners[i])) {
            return false;
        }
    }
    return true;
}

/* ---- A lasso. An edge may only graze the polygon, or be drawn twice and so bound nothing, so
 * what counts is whether a point just beside it is in the polygon and out of the lasso. ---- */

static double length_of(rpi_segment segment) {
    return vec3_length(vec3(segment.b.x - segment.a.x, segment.b.y - segment.a.y, 0));
}

static bool side_leaves_at(const rpi_region *region, rpi_segment side, double share, double step) {
    for (int sign = -1; sign <= 1; sign += 2) {
        double beside = clamp_double(share + sign * step / length_of(side), 0, 1);
        if (!rpi_region_holds(region, rpi_vec2_between(side.a, side.b, beside))) {
            return true;
        }
    }
    return false;
}

static bool edge_cuts_off(const rpi_region *region, const rpi_polygon *polygon, rpi_segment edge,
                          rp_vec2 *outside) {
    double step = 1024 * region->reach, length = length_of(edge);
    if (length == 0) {
        return false;
    }
    /* Where the edge's line enters and leaves the polygon, in lengths of the edge. */
    double enters = INFINITY, leaves = -INFINITY;
    rp_vec2 along = rpi_vec2_sub(edge.b, edge.a);
    for (uint32_t i = 0; i < polygon->count; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        double share;
        if (rpi_segment_meets_line(side, edge, &share)) {
            rp_vec2 offset = rpi_vec2_sub(rpi_vec2_between(side.a, side.b, share), edge.a);
            double at = rpi_vec2_dot(offset, along) / (length * length);
            if (fabs(at - 0.5) <= 0.5 + step / length &&
                side_leaves_at(region, side, share, step)) {
                return true;
            }
            enters = min_double(at, enters);
            leaves = max_double(at, leaves);
        }
    }
    enters = max_double(enters, 0);
    leaves = min_double(leaves, 1);
    for (int sign = -1; sign <= 1 && enters <= leaves; sign += 2) {
        rp_vec2 middle = rpi_vec2_between(edge.a, edge.b, (enters + leaves) / 2);
        double aside = sign * step / length;
        *outside = (rp_vec2){middle.x - aside * along.y, middle.y + aside * along.x};
        if (rpi_polygon_holds(polygon, *outside) && !rpi_region_holds(region, *outside)) {
            return true;
        }
    }
    return false;
}

/* ---- A stroke. It is a union of convex capsules, so the polygon is halved until each part has
 * its corners in one capsule, or a corner in none. ---- */

static bool one_capsule_holds(const rpi_region *region, const rpi_polygon *polygon) {
    const rpi_grid *grid = &region->grid;
    uint32_t cell = rpi_region_row(region, polygon->corners[0].y) * grid->columns +
                    rpi_region_column(region, polygon->corners[0].x);
    for (uint32_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        rpi_segment edge = rpi_region_edge(region, grid->edges[i]);
        uint32_t held = 0;
        while (held < polygon->count && rpi_segment_gap_squared(edge, polygon->corners[held]) <=
                                            region->reach * region->reach) {
            held++;
        }
        if (held == polygon->count) {
            return true;
        }
    }
    return false;
}

static bool stroke_holds_halves(const rpi_region *region, const rpi_polygon *polygon,
                                rpi_rect around) {
    rp_vec2 size = rpi_vec2_sub(around.high, around.low);
    rp_vec2 middle = rpi_vec2_between(around.low, around.high, 0.5);
    for (int i = 0; i < 2; i++) {
        rpi_rect kept = around;
        rp_vec2 *moved = i ? &kept.low : &kept.high;
        *moved = size.x > size.y ? (rp_vec2){middle.x, moved->y} : (rp_vec2){moved->x, middle.y};
        rpi_polygon half = *polygon;
        rpi_polygon_crop(&half, kept);
        if (half.count && !rpi_region_encloses(region, &half)) {
            return false;
        }
    }
    return true;
}

bool rpi_region_encloses(const rpi_region *region, const rpi_polygon *polygon) {
    rpi_rect around = rpi_rect_around(polygon->corners, polygon->count);
    rpi_cover cover = rpi_region_cover(region, around);
    if (cover != RPI_ACROSS || !holds_corners(region, polygon)) {
        return cover == RPI_INSIDE;
    }
    if (region->kind == RPI_LASSO) {
        rp_vec2 outside;
        return rpi_region_holds(region, rpi_polygon_middle(polygon)) &&
               !any_edge_near(region, polygon, edge_cuts_off, &outside);
    }
    double finest = max_double(FINEST_GAP, FINEST_SHARE * rpi_rect_longer_side(region->bounds));
    return rpi_rect_longer_side(around) < finest || one_capsule_holds(region, polygon) ||
           stroke_holds_halves(region, polygon, around);
}
