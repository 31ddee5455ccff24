#include "region/polygon.h"

#include <string.h>

rp_vec2 rpi_polygon_middle(const rpi_polygon *polygon) {
    rp_vec2 middle = polygon->corners[0];
    for (uint32_t i = 1; i < polygon->count; i++) {
        middle = rpi_vec2_between(middle, polygon->corners[i], 1.0 / (i + 1));
    }
    return middle;
}

static double side_x_at(rpi_segment side, double y) {
    return side.a.x + (side.b.x - side.a.x) * ((y - side.a.y) / (side.b.y - side.a.y));
}

/* By crossings, which unlike the sides' directions mean something when corners nearly coincide. */
bool rpi_polygon_holds(const rpi_polygon *polygon, rp_vec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < polygon->count; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        inside ^=
            (side.a.y > point.y) != (side.b.y > point.y) && side_x_at(side, point.y) > point.x;
    }
    return inside;
}

/* Sutherland and Hodgman's clipping. Keeps what lies at `level` or, on one axis, to the side of it
 * that `sign` gives. */
static void crop_at_level(rpi_polygon *polygon, bool is_y, double level, double sign) {
    rp_vec2 kept[RPI_MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count && count + 2 <= RPI_MOST_CORNERS; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        double from = sign * ((is_y ? side.a.y : side.a.x) - level);
        double to = sign * ((is_y ? side.b.y : side.b.x) - level);
        if (from >= 0) {
            kept[count++] = side.a;
        }
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
            rp_vec2 cut = rpi_vec2_between(side.a, side.b, from / (from - to));
            kept[count++] = is_y ? (rp_vec2){cut.x, level} : (rp_vec2){level, cut.y};
        }
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

void rpi_polygon_crop(rpi_polygon *polygon, rpi_rect rect) {
    rpi_rect around = polygon->count ? rpi_rect_around(polygon->corners, polygon->count) : rect;
    if (around.low.x < rect.low.x || around.high.x > rect.high.x) {
        crop_at_level(polygon, false, rect.low.x, 1);
        crop_at_level(polygon, false, rect.high.x, -1);
    }
    if (around.low.y < rect.low.y || around.high.y > rect.high.y) {
        crop_at_level(polygon, true, rect.low.y, 1);
        crop_at_level(polygon, true, rect.high.y, -1);
    }
}

bool rpi_polygon_span(const rpi_polygon *polygon, double top, double bottom, double span[2]) {
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (uint32_t i = 0; i < polygon->count; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        if (max_double(side.a.y, side.b.y) < top || min_double(side.a.y, side.b.y) > bottom) {
            continue;
        }
        bool level = side.a.y == side.b.y;
        double from = level ? side.a.x : side_x_at(side, clamp_double(side.a.y, top, bottom));
        double to = level ? side.b.x : side_x_at(side, clamp_double(side.b.y, top, bottom));
        span[0] = min_double(min_double(from, to), span[0]);
        span[1] = max_double(max_double(from, to), span[1]);
    }
    return span[0] <= span[1];
}

bool rpi_polygon_nears(const rpi_polygon *polygon, rpi_segment segment, double reach,
                       rp_vec2 *witness) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        double share;
        bool meets = rpi_segment_meets_line(side, segment, &share);
        const rp_vec2 nearest[] = {side.a, rpi_segment_nearest(side, segment.a),
                                   rpi_segment_nearest(side, segment.b),
                                   rpi_vec2_between(side.a, side.b, meets ? share : 0)};
        for (int j = 0; j < 3 + meets; j++) {
            if (rpi_segment_gap_squared(segment, nearest[j]) <= reach * reach) {
                *witness = nearest[j];
                return true;
            }
        }
    }
    *witness = segment.a;
    return rpi_polygon_holds(polygon, segment.a);
}
