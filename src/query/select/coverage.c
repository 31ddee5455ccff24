/* Whether a primitive touches the region on screen, or lies within it. A volume has its own tests.
 */
#include "query/select/job.h"

enum { FEW_STEPS = 6, MOST_STEPS = 1 << 13 };

/* Window units. Corners that are drawn farther apart would cost the crop its accuracy. */
#define LONGEST_UNCLIPPED 65536

static bool draw_if_uncut(const rpi_viewpoint *viewpoint, const rpi_primitive *primitive,
                          rpi_polygon *drawn) {
    drawn->count = primitive->corner_count;
    for (uint32_t i = 0; i < drawn->count; i++) {
        if (!rpi_is_uncut(viewpoint, primitive->corners[i])) {
            return false;
        }
        drawn->corners[i] = rpi_view_window(&viewpoint->view, primitive->corners[i]);
    }
    return true;
}

static void draw_cut(const rpi_job *job, const rpi_primitive *primitive, rpi_polygon *drawn) {
    rpi_clipped part;
    rpi_clip_primitive(&part, primitive, &job->frustum);
    drawn->count = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        rp_vec3 corner = rpi_primitive_point(primitive, part.corners[i]);
        drawn->corners[drawn->count] = rpi_view_window(&job->viewpoint.view, corner);
        drawn->count += rpi_plane_at(job->viewpoint.view.w, corner) > 0 &&
                        vec2_finite(drawn->corners[drawn->count]);
    }
}

/* Leaves in `drawn` its uncut part within the region's bounds. */
static bool find_witness(const rpi_job *job, const rpi_primitive *primitive, rpi_polygon *drawn,
                         rp_vec2 *witness) {
    bool uncut = draw_if_uncut(&job->viewpoint, primitive, drawn);
    rpi_rect around = uncut ? rpi_rect_around(drawn->corners, drawn->count) : job->region.bounds;
    if (uncut && rpi_region_cover(&job->region, around) == RPI_OUTSIDE) {
        return false;
    }
    /* Corners that are drawn far away would cost the crop its accuracy. */
    if (!uncut || !(rpi_rect_longer_side(around) < LONGEST_UNCLIPPED)) {
        draw_cut(job, primitive, drawn);
    }
    rpi_polygon_crop(drawn, job->region.bounds);
    return drawn->count && rpi_region_touches(&job->region, drawn, witness);
}

bool rpi_primitive_is_enclosed(const rpi_job *job, const rpi_primitive *primitive) {
    rpi_polygon drawn;
    if (job->volume) {
        return rpi_volume_encloses(job->volume, primitive);
    }
    if (rpi_job_is_wide(job, primitive->instance)) {
        return rpi_wide_is_enclosed(job, primitive);
    }
    return draw_if_uncut(&job->viewpoint, primitive, &drawn) &&
           rpi_region_encloses(&job->region, &drawn);
}

bool rpi_primitive_touches(const rpi_job *job, const rpi_primitive *primitive) {
    rpi_polygon drawn;
    rp_vec2 witness;
    if (rpi_job_is_wide(job, primitive->instance)) {
        return rpi_wide_line_touches(job, primitive, NULL);
    }
    return job->volume ? rpi_volume_has_point(job->volume, primitive, NULL)
                       : find_witness(job, primitive, &drawn, &witness);
}

/* ---- Sampling ---- */

typedef struct sampler {
    const rpi_job *job;
    const rpi_primitive *primitive;
    rpi_sampling sampling;
} sampler;

/* What is drawn at a window point lies on both its column's plane and its row's. */
static bool holds_at(const sampler *samples, rp_vec2 window) {
    const rpi_view *view = &samples->job->viewpoint.view;
    rp_plane column = rpi_view_column(view, window.x), row = rpi_view_row(view, window.y);
    rp_vec3 offsets[3];
    for (int i = 0; i < 3; i++) {
        offsets[i] = vec3(rpi_plane_at(column, samples->primitive->corners[i]),
                          rpi_plane_at(row, samples->primitive->corners[i]), 0);
    }
    rp_vec3 weights;
    rpi_closest_on_triangle(offsets, &weights);
    if (samples->primitive->corner_count < 3) {
        weights = vec3(weights.x, weights.y + weights.z, 0);
    }
    return samples->sampling.test(samples->sampling.context, samples->primitive, weights);
}

/* At steps of at most `step`, with both ends. */
static bool holds_along(const sampler *samples, rpi_segment line, double step) {
    double length = vec3_length(vec3(line.b.x - line.a.x, line.b.y - line.a.y, 0));
    uint32_t steps = (uint32_t)clamp_double(ceil(length / step), 1, 2 * MOST_STEPS);
    for (uint32_t i = 0; i <= steps; i++) {
        rp_vec2 window = rpi_vec2_between(line.a, line.b, (double)i / steps);
        if (rpi_region_holds(&samples->job->region, window) && holds_at(samples, window)) {
            return true;
        }
    }
    return false;
}

static rpi_segment longest_side(const rpi_polygon *polygon) {
    rpi_segment longest = {polygon->corners[0], polygon->corners[0]};
    for (uint32_t i = 0; i < polygon->count; i++) {
        rpi_segment side = rpi_polygon_side(polygon, i);
        rp_vec2 along = rpi_vec2_sub(side.b, side.a), best = rpi_vec2_sub(longest.b, longest.a);
        longest = rpi_vec2_dot(along, along) > rpi_vec2_dot(best, best) ? side : longest;
    }
    return longest;
}

/* On a lattice that, at a pixel's step, is the pixel centres. */
static bool holds_within(const sampler *samples, const rpi_polygon *drawn, rpi_rect around,
                         double step) {
    double first_row = ceil(around.low.y / step - 0.5), span[2];
    for (int row = 0; row <= MOST_STEPS && (first_row + row + 0.5) * step <= around.high.y; row++) {
        double y = (first_row + row + 0.5) * step;
        if (!rpi_polygon_span(drawn, y, y, span)) {
            continue;
        }
        double left = (ceil(span[0] / step - 0.5) + 0.5) * step;
        for (int column = 0; column <= MOST_STEPS && left + column * step <= span[1]; column++) {
            rp_vec2 window = {left + column * step, y};
            if (rpi_region_holds(&samples->job->region, window) && holds_at(samples, window)) {
                return true;
            }
        }
    }
    return false;
}

bool rpi_primitive_has_point(const rpi_job *job, const rpi_primitive *primitive,
                             rpi_sampling sampling) {
    rpi_polygon drawn;
    rp_vec2 witness;
    if (job->volume) {
        return rpi_volume_has_point(job->volume, primitive, &sampling);
    }
    if (rpi_job_is_wide(job, primitive->instance)) {
        return rpi_wide_line_touches(job, primitive, &sampling);
    }
    if (!find_witness(job, primitive, &drawn, &witness)) {
        return false;
    }
    sampler samples = {job, primitive, sampling};
    if (holds_at(&samples, witness)) {
        return true;
    }
    rpi_rect around = rpi_rect_around(drawn.corners, drawn.count);
    double step =
        max_double(rpi_rect_longer_side(around) / (sampling.finely ? MOST_STEPS : FEW_STEPS),
                   1 / job->viewpoint.view.pixel_ratio);
    return primitive->corner_count == 3 ? holds_within(&samples, &drawn, around, step)
                                        : holds_along(&samples, longest_side(&drawn), step);
}
