/* The area that some loops wind round. A sweep cuts it into trapezoids, between strips in which no
 * edge ends or crosses another. Unlike a sum of signed areas, that counts overlapping shells once,
 * whichever way each of them faces. */
#include "query/section/outlines.h"
#include "region/distance.h"

/* Edges that stay this near to each other, as a share of the loops' size, do not cross. */
#define SWEEP_ROUNDING 0x1p-40

typedef struct rpi_swept_edge {
    rp_vec2 left;
    double right_x, slope;
    double from_y, to_y; /* at the two sides of the present strip */
    int winding;
} swept_edge;

typedef struct area_sweep {
    rp_vec3 origin, axes[3]; /* x and y run along the last two */
    const rpi_frustum *clip;
    swept_edge *edges; /* those across the strip, from the bottom up */
    uint32_t edge_count;
    double rounding;
} area_sweep;

static void order_edges(const area_sweep *sweep, double from, double to) {
    swept_edge *edges = sweep->edges;
    for (uint32_t i = 0; i < sweep->edge_count; i++) {
        swept_edge edge = edges[i];
        edge.from_y = edge.left.y + (from - edge.left.x) * edge.slope;
        edge.to_y = edge.left.y + (to - edge.left.x) * edge.slope;
        uint32_t at = i;
        for (; at && edges[at - 1].from_y + edges[at - 1].to_y > edge.from_y + edge.to_y; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = edge;
    }
}

/* Where two neighbours first cross within the strip, or else its end. */
static double first_edge_crossing(const area_sweep *sweep, double from, double to) {
    double first = to;
    for (uint32_t i = 1; i < sweep->edge_count; i++) {
        const swept_edge *edge = &sweep->edges[i];
        double before = edge->from_y - edge[-1].from_y, after = edge->to_y - edge[-1].to_y;
        if (min_double(before, after) < -sweep->rounding) {
            double x = from + (to - from) * before / (before - after);
            first = x > from + sweep->rounding && x < first - sweep->rounding ? x : first;
        }
    }
    return first;
}

/* The share of a triangle that the clip planes keep. */
static double kept_share(const area_sweep *sweep, const rp_vec2 corners[3]) {
    rpi_primitive triangle = {.corner_count = 3};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = vec3_along(vec3_along(sweep->origin, sweep->axes[1], corners[i].x),
                                         sweep->axes[2], corners[i].y);
    }
    rpi_clipped part;
    rpi_clip_primitive(&part, &triangle, sweep->clip);
    double share = 0;
    rp_vec3 fan[3];
    for (uint32_t i = 0; rpi_fan_of(&part, i, fan); i++) {
        share += fabs(vec3_dot(fan[0], vec3_cross(fan[1], fan[2])));
    }
    return share;
}

static double area_of_strip(const area_sweep *sweep, double from, double to) {
    double sides = 0;
    int winding = 0;
    for (uint32_t i = 1; i < sweep->edge_count; i++) {
        const swept_edge *low = &sweep->edges[i - 1], *high = low + 1;
        winding += low->winding;
        if (winding) {
            const rp_vec2 quad[4] = {
                {from, low->from_y}, {from, high->from_y}, {to, low->to_y}, {to, high->to_y}};
            sides +=
                (quad[1].y - quad[0].y) * (sweep->clip->count ? kept_share(sweep, quad) : 1) +
                (quad[3].y - quad[2].y) * (sweep->clip->count ? kept_share(sweep, quad + 1) : 1);
        }
    }
    return sides * (to - from) / 2;
}

static double area_between(area_sweep *sweep, double from, double end) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweep->edge_count; i++) {
        sweep->edges[kept] = sweep->edges[i];
        kept += sweep->edges[i].right_x > from;
    }
    sweep->edge_count = kept;
    double area = 0, to = end;
    while (from < end) {
        order_edges(sweep, from, to);
        double crossing = first_edge_crossing(sweep, from, to);
        if (crossing < to) {
            to = crossing;
        } else {
            area += area_of_strip(sweep, from, to);
            from = to;
            to = end;
        }
    }
    return area;
}

static rp_vec2 end_in_plane(const area_sweep *sweep, const rp_outline_list *list,
                            const rpi_affine *placement, uint32_t end) {
    rp_vec3 offset =
        rpi_affine_direction(placement, vec3_sub(list->ends[list->welds[end]], list->ends[0]));
    return (rp_vec2){vec3_dot(offset, sweep->axes[1]), vec3_dot(offset, sweep->axes[2])};
}

rp_status rpi_enclosed_area(rp_outline_list *list, const rpi_affine *placement, rp_vec3 normal,
                            const rpi_frustum *clip, double *area) {
    uint32_t end_count = 2 * list->segment_count;
    RPI_TRY(RPI_GROW(&list->host, list->keyed, end_count));
    RPI_TRY(RPI_GROW(&list->host, list->swept, list->segment_count));
    area_sweep sweep = {rpi_affine_point(placement, list->ends[0]), .clip = clip,
                        .edges = list->swept};
    rpi_axes_along(normal, sweep.axes);
    for (uint32_t end = 0; end < end_count; end++) {
        rp_vec2 at = end_in_plane(&sweep, list, placement, end);
        list->keyed[end] = (rpi_keyed){at.x, end};
        sweep.rounding = max_double(SWEEP_ROUNDING * (fabs(at.x) + fabs(at.y)), sweep.rounding);
    }
    rpi_sort_keyed(list->keyed, end_count);
    *area = 0;
    for (uint32_t i = 0; i + 1 < end_count; i++) {
        uint32_t end = list->keyed[i].item;
        rp_vec2 left = end_in_plane(&sweep, list, placement, end),
                right = end_in_plane(&sweep, list, placement, end ^ 1);
        double slope = (right.y - left.y) / (right.x - left.x);
        if (left.x < right.x && isfinite(slope)) {
            sweep.edges[sweep.edge_count++] =
                (swept_edge){left, right.x, slope, .winding = end % 2 ? -1 : 1};
        }
        if (list->keyed[i + 1].key > left.x) {
            *area += area_between(&sweep, left.x, list->keyed[i + 1].key);
        }
    }
    return RP_OK;
}
