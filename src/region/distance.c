#include "region/distance.h"

void rpi_distance_frame_init(rpi_distance_frame *frame, const rpi_affine *transform,
                             rp_box bounds) {
    const double least_sine = 0x1p-20; /* so that rounding leaves the axes square to 2^-32 */
    rp_vec3 x = vec3_normalize(transform->x), z = vec3_cross(x, vec3_normalize(transform->y));
    bool spans_plane = vec3_largest(z) > least_sine;
    x = spans_plane ? x : vec3_axis(0);
    z = spans_plane ? vec3_normalize(z) : vec3_axis(2);
    const rp_vec3 axes[3] = {x, vec3_cross(z, x), z}, reach = rpi_reach_of(transform, bounds);
    frame->reach = (float)clamp_double(vec3_largest(reach), FLT_MIN, FLT_MAX);
    for (int i = 0; i < 3; i++) {
        frame->axes[i] = rpi_plane_into((rp_plane){axes[i], 0}, transform, reach,
                                        1 / max_double(vec3_largest(reach), frame->reach));
    }
}

void rpi_rank_by_distance(const rpi_distance_frame *frame, rpi_boxes *boxes, float limit) {
    const rpi_plane4 axes[3] = {rpi_plane4_at(&frame->axes[0], boxes->origin),
                                rpi_plane4_at(&frame->axes[1], boxes->origin),
                                rpi_plane4_at(&frame->axes[2], boxes->origin)};
    const float4 zero = float4_splat(0);
    uint32_t within = 0;
    for (uint32_t first = 0; first < RPI_BOX_COUNT && boxes->wanted >> first; first += 4) {
        float4 squares = zero;
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            float4 value =
                float4_abs(rpi_boxes_value(boxes, first, axes[i].normal, axes[i].offset));
            float4 gap = float4_max(
                float4_sub(value, rpi_boxes_spread(boxes, first, axes[i].normal, axes[i].error)),
                zero);
            squares = float4_mul_add(gap, gap, squares);
        }
        float4 ranks =
            float4_mul(float4_sqrt(squares), float4_splat(frame->reach * (1 - RPI_BOX_SLACK)));
        float4_store(boxes->ranks + first, ranks);
        within |= float4_at_most(ranks, float4_splat(limit)) << first;
    }
    boxes->wanted &= within;
}
