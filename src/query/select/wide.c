/* Points and lines with a size, as they are drawn: a disc, or the hull of a disc at each end. Each
 * becomes a convex polygon, which a region of any kind knows how to judge. */
#include "query/select/job.h"

enum { QUARTER = 12, RIM_CORNERS = 4 * QUARTER, MOST_LINE_STEPS = 1 << 13 };

_Static_assert(RIM_CORNERS + 4 <= RPI_MOST_CORNERS, "a crop adds up to four corners");

/* Window units: beyond any viewport, and small enough for a crop to keep its accuracy. */
#define WIDEST_RIM 1e9

typedef struct drawn_disc {
    rp_vec2 centre;
    double radius;
} drawn_disc;

static drawn_disc draw_wide_point(const rpi_job *job, rpi_rim rim, rp_vec3 from_eye) {
    const rpi_view *view = &job->viewpoint.view;
    return (drawn_disc){rpi_view_window(view, from_eye),
                        min_double(rpi_rim_at(rim, view, from_eye), WIDEST_RIM)};
}

/* Its corners are the hull's furthest points in evenly spread directions. */
static void draw_hull(rpi_polygon *hull, drawn_disc a, drawn_disc b) {
    const rp_vec2 step = {0.9914448613738104, 0.13052619222005157}; /* a twelfth of a right angle */
    rp_vec2 along = rpi_vec2_sub(b.centre, a.centre), first = {1, 0};
    hull->count = RIM_CORNERS;
    for (int i = 0; i < QUARTER; i++) {
        rp_vec2 outward = first;
        for (int quarter = 0; quarter < 4; quarter++) {
            drawn_disc end = rpi_vec2_dot(along, outward) + b.radius > a.radius ? b : a;
            hull->corners[quarter * QUARTER + i] = (rp_vec2){end.centre.x + end.radius * outward.x,
                                                             end.centre.y + end.radius * outward.y};
            outward = (rp_vec2){-outward.y, outward.x};
        }
        first = (rp_vec2){first.x * step.x - first.y * step.y, first.x * step.y + first.y * step.x};
    }
}

static bool hull_is_selected(const rpi_job *job, drawn_disc a, drawn_disc b, bool enclosed) {
    const rpi_region *region = &job->region;
    rpi_rect around = rpi_rect_around((const rp_vec2[]){a.centre, b.centre}, 2);
    rpi_cover cover =
        rpi_region_cover(region, rpi_rect_padded(around, max_double(a.radius, b.radius)));
    if (cover != RPI_ACROSS || rpi_region_holds(region, a.centre) != enclosed) {
        return cover == RPI_ACROSS ? !enclosed : cover == RPI_INSIDE;
    }
    rpi_polygon hull;
    rp_vec2 witness;
    draw_hull(&hull, a, b);
    if (enclosed) {
        return rpi_region_encloses(region, &hull);
    }
    rpi_polygon_crop(&hull, region->bounds);
    return hull.count && rpi_region_touches(region, &hull, &witness);
}

static bool is_centre_drawn(const rpi_job *job, rp_vec3 from_eye) {
    const rpi_view *view = &job->viewpoint.view;
    return rpi_is_uncut(&job->viewpoint, from_eye) &&
           rpi_view_contains(view, rpi_view_window(view, from_eye));
}

bool rpi_wide_corner_is_selected(const rpi_job *job, const rpi_primitive *primitive, int corner) {
    rp_vec3 point = primitive->corners[corner];
    if (!is_centre_drawn(job, point)) {
        return false;
    }
    drawn_disc disc = draw_wide_point(job, rpi_job_rim(job, primitive->instance), point);
    return hull_is_selected(job, disc, disc, (job->options.flags & RP_SELECT_ENCLOSED) != 0);
}

bool rpi_wide_is_enclosed(const rpi_job *job, const rpi_primitive *primitive) {
    const rp_vec3 *ends = primitive->corners;
    rpi_rim rim = rpi_job_rim(job, primitive->instance);
    return is_centre_drawn(job, ends[0]) && is_centre_drawn(job, ends[1]) &&
           hull_is_selected(job, draw_wide_point(job, rim, ends[0]),
                            draw_wide_point(job, rim, ends[1]), true);
}

bool rpi_wide_line_touches(const rpi_job *job, const rpi_primitive *line,
                           const rpi_sampling *sampling) {
    const rpi_view *view = &job->viewpoint.view;
    rpi_rim rim = rpi_job_rim(job, line->instance);
    rpi_clipped part;
    rpi_clip_primitive(&part, line, &job->frustum);
    if (!part.count) {
        return false;
    }
    rp_vec3 weights[2] = {part.corners[0], part.corners[part.count - 1]};
    drawn_disc ends[2];
    double w[2];
    for (int i = 0; i < 2; i++) {
        rp_vec3 end = rpi_primitive_point(line, weights[i]);
        w[i] = rpi_plane_at(view->w, end);
        ends[i] = draw_wide_point(job, rim, end);
        if (!(w[i] > 0 && vec2_finite(ends[i].centre))) {
            return false;
        }
    }
    bool touches = hull_is_selected(job, ends[0], ends[1], false);
    if (!touches || !sampling) {
        return touches;
    }
    /* A step for each pixel, evenly on screen. */
    rp_vec2 along = rpi_vec2_sub(ends[1].centre, ends[0].centre);
    double pixels = sqrt(rpi_vec2_dot(along, along)) * view->pixel_ratio;
    uint32_t steps = (uint32_t)clamp_double(ceil(pixels), 1, MOST_LINE_STEPS);
    for (uint32_t i = 0; i < steps; i++) {
        rp_vec3 at[2];
        drawn_disc discs[2];
        for (uint32_t k = 0; k < 2; k++) {
            double share = (i + k) * w[0] / ((i + k) * w[0] + (steps - i - k) * w[1]);
            at[k] = vec3_along(weights[0], vec3_sub(weights[1], weights[0]), share);
            discs[k] = draw_wide_point(job, rim, rpi_primitive_point(line, at[k]));
        }
        if (hull_is_selected(job, discs[0], discs[1], false) &&
            sampling->test(sampling->context, line, vec3_scale(vec3_add(at[0], at[1]), 0.5))) {
            return true;
        }
    }
    return false;
}
