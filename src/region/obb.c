#include "region/obb.h"

/* Of the terms of a coordinate: more than placing a point and projecting it can lose. */
#define OBB_ROUNDING 0x1p-47

void rpi_obb_fit_box(rpi_obb *obb, const rpi_affine *transform, rp_box box) {
    rp_vec3 centre = rpi_box_centre(box), half = rpi_box_half(box);
    double error = OBB_ROUNDING * vec3_magnitude(rpi_reach_of(transform, box));
    for (int i = 0; i < 3; i++) {
        rp_plane along = rpi_plane_within((rp_plane){obb->axes[i], 0}, transform);
        obb->middles[i] = rpi_plane_at(along, centre);
        obb->halves[i] = rpi_plane_spread(along, half) + error;
    }
}

void rpi_obb_fit_corners(rpi_obb *obb, const rp_vec3 corners[3]) {
    double error = OBB_ROUNDING * (vec3_magnitude(corners[0]) + vec3_magnitude(corners[1]) +
                                   vec3_magnitude(corners[2]));
    for (int i = 0; i < 3; i++) {
        double a = vec3_dot(obb->axes[i], corners[0]), b = vec3_dot(obb->axes[i], corners[1]),
               c = vec3_dot(obb->axes[i], corners[2]);
        double low = min_double(min_double(a, b), c), high = max_double(max_double(a, b), c);
        obb->middles[i] = (low + high) / 2;
        obb->halves[i] = (high - low) / 2 + error;
    }
}

void rpi_axes_of_triangle(const rp_vec3 corners[3], rp_vec3 axes[3]) {
    rp_vec3 sides[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        sides[i] = vec3_sub(corners[(i + 1) % 3], corners[i]);
        longest =
            vec3_dot(sides[i], sides[i]) > vec3_dot(sides[longest], sides[longest]) ? i : longest;
    }
    if (vec3_equal(corners[1], corners[2])) {
        rpi_axes_along(sides[0], axes);
    } else {
        rpi_axes_of(&(rpi_affine){.x = sides[longest], .y = sides[(longest + 1) % 3]}, axes);
    }
}

/* The slab test of Kay and Kajiya ("Ray Tracing Complex Scenes", 1986). A NaN culls nothing. */
static void rank_by_travel(const rpi_distance_frame *frame, const double speeds[3], float limit,
                           rpi_boxes *boxes) {
    /* At this speed it drifts by less than the boxes' slack, however far it comes. */
    const double slowest = 0x1p-60;
    rpi_plane4 axes[3];
    float4 paces[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = rpi_plane4_at(&frame->axes[i], boxes->origin);
        paces[i] =
            float4_splat((float)(1 / copysign(max_double(fabs(speeds[i]), slowest), speeds[i])));
    }
    uint32_t within = 0;
    for (uint32_t first = 0; first < RPI_BOX_COUNT && boxes->wanted >> first; first += 4) {
        float4 enters = float4_splat(0), leaves = float4_splat(INFINITY);
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            float4 middle =
                float4_mul(rpi_boxes_value(boxes, first, axes[i].normal, axes[i].offset), paces[i]);
            float4 half = float4_mul(rpi_boxes_spread(boxes, first, axes[i].normal, axes[i].error),
                                     float4_abs(paces[i]));
            enters = float4_max(float4_sub(middle, half), enters);
            leaves = float4_min(float4_add(middle, half), leaves);
        }
        enters = float4_mul(enters, float4_splat(1 - RPI_BOX_SLACK));
        float4 ranks = float4_mul(enters, float4_splat(frame->reach));
        float4_store(boxes->ranks + first, ranks);
        within |= (float4_at_most(enters, leaves) & float4_at_most(ranks, float4_splat(limit)))
                  << first;
    }
    boxes->wanted &= within;
}

void rpi_rank_by_obb(const rpi_obb *obb, const rpi_approach *approach, const rpi_affine *transform,
                     rp_vec3 reach, rpi_boxes *boxes) {
    rp_vec3 middles = {obb->middles[0], obb->middles[1], obb->middles[2]};
    double size = max_double(vec3_largest(reach), vec3_largest(middles)), speeds[3];
    rpi_distance_frame frame;
    frame.reach = (float)clamp_double(size, FLT_MIN, FLT_MAX);
    double scale = 1 / max_double(size, frame.reach);
    for (int i = 0; i < 3; i++) {
        frame.axes[i] =
            rpi_plane_into((rp_plane){obb->axes[i], -obb->middles[i]}, transform, reach, scale);
        frame.axes[i].error +=
            (obb->halves[i] + approach->margin) * scale * (1 + RPI_BOX_SLACK) + OBB_ROUNDING;
        speeds[i] = vec3_dot(obb->axes[i], approach->direction);
    }
    float before[RPI_BOX_COUNT];
    memcpy(before, boxes->ranks, sizeof before);
    if (vec3_largest(approach->direction) > 0) {
        rank_by_travel(&frame, speeds, approach->limit, boxes);
    } else {
        rpi_rank_by_distance(&frame, boxes, approach->limit);
    }
    for (uint32_t first = 0; first < RPI_BOX_COUNT; first += 4) {
        float4_store(boxes->ranks + first,
                     float4_max(float4_load(boxes->ranks + first), float4_load(before + first)));
    }
}
