/* Plane geometry in window units. */
#ifndef RP_REGION_POLYGON_H
#define RP_REGION_POLYGON_H

#include "common/vec3.h"

static inline rp_vec2 rpi_vec2_sub(rp_vec2 a, rp_vec2 b) {
    return (rp_vec2){a.x - b.x, a.y - b.y};
}

static inline double rpi_vec2_dot(rp_vec2 a, rp_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline rp_vec2 rpi_vec2_between(rp_vec2 a, rp_vec2 b, double share) {
    return (rp_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* Twice the signed area of the triangle. */
static inline double rpi_turn(rp_vec2 a, rp_vec2 b, rp_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

typedef struct rpi_segment {
    rp_vec2 a, b;
} rpi_segment;

static inline rp_vec2 rpi_segment_nearest(rpi_segment segment, rp_vec2 point) {
    rp_vec2 along = rpi_vec2_sub(segment.b, segment.a);
    double reached = rpi_vec2_dot(rpi_vec2_sub(point, segment.a), along);
    double whole = rpi_vec2_dot(along, along);
    return !(reached > 0)     ? segment.a
           : reached >= whole ? segment.b
                              : rpi_vec2_between(segment.a, segment.b, reached / whole);
}

static inline double rpi_segment_gap_squared(rpi_segment segment, rp_vec2 point) {
    rp_vec2 gap = rpi_vec2_sub(point, rpi_segment_nearest(segment, point));
    return rpi_vec2_dot(gap, gap);
}

/* How far along `segment`, from 0 to 1, it meets the line through `other`. */
static inline bool rpi_segment_meets_line(rpi_segment segment, rpi_segment other, double *share) {
    double from = rpi_turn(other.a, other.b, segment.a), to = rpi_turn(other.a, other.b, segment.b);
    *share = from / (from - to);
    return *share >= 0 && *share <= 1;
}

/* Closed. */
typedef struct rpi_rect {
    rp_vec2 low, high;
} rpi_rect;

static inline bool rpi_rect_is_empty(rpi_rect rect) {
    return !(rect.low.x <= rect.high.x && rect.low.y <= rect.high.y);
}

static inline bool rpi_rect_holds(rpi_rect rect, rp_vec2 point) {
    return (point.x >= rect.low.x) & (point.x <= rect.high.x) & (point.y >= rect.low.y) &
           (point.y <= rect.high.y);
}

static inline rpi_rect rpi_rect_overlap(rpi_rect a, rpi_rect b) {
    return (rpi_rect){{max_double(a.low.x, b.low.x), max_double(a.low.y, b.low.y)},
                      {min_double(a.high.x, b.high.x), min_double(a.high.y, b.high.y)}};
}

static inline rpi_rect rpi_rect_padded(rpi_rect rect, double pad) {
    return (rpi_rect){{rect.low.x - pad, rect.low.y - pad}, {rect.high.x + pad, rect.high.y + pad}};
}

static inline double rpi_rect_longer_side(rpi_rect rect) {
    return max_double(rect.high.x - rect.low.x, rect.high.y - rect.low.y);
}

static inline rpi_rect rpi_rect_around(const rp_vec2 *points, size_t count) {
    rpi_rect rect = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        rect = (rpi_rect){
            {min_double(points[i].x, rect.low.x), min_double(points[i].y, rect.low.y)},
            {max_double(points[i].x, rect.high.x), max_double(points[i].y, rect.high.y)}};
    }
    return rect;
}

/* A triangle gains at most a corner from each plane and side that cuts it. */
enum { RPI_MOST_CORNERS = 56 };

/* Convex and closed. It may be as thin as a segment or a point. */
typedef struct rpi_polygon {
    uint32_t count;
    rp_vec2 corners[RPI_MOST_CORNERS];
} rpi_polygon;

static inline rpi_segment rpi_polygon_side(const rpi_polygon *polygon, uint32_t i) {
    return (rpi_segment){polygon->corners[i], polygon->corners[i + 1 < polygon->count ? i + 1 : 0]};
}

rp_vec2 rpi_polygon_middle(const rpi_polygon *polygon);

/* On its outline the answer may be either. */
bool rpi_polygon_holds(const rpi_polygon *polygon, rp_vec2 point);

/* May leave it with no corners. */
void rpi_polygon_crop(rpi_polygon *polygon, rpi_rect rect);

/* The least and greatest x between two heights. False if none of it is there. */
bool rpi_polygon_span(const rpi_polygon *polygon, double top, double bottom, double span[2]);

/* Finds a point of the polygon within `reach` of the segment. */
bool rpi_polygon_nears(const rpi_polygon *polygon, rpi_segment segment, double reach,
                       rp_vec2 *witness);

#endif
