#include "region/distance.h"

void rpi_axes_along(rp_vec3 direction, rp_vec3 axes[3]) {
    axes[0] = vec3_largest(direction) > 0 ? vec3_normalize(direction) : vec3_axis(0);
    rp_vec3 size = vec3_abs(axes[0]);
    int least = size.y <= min_double(size.x, size.z) ? 1 : size.x < size.z ? 0 : 2;
    axes[2] = vec3_normalize(vec3_cross(axes[0], vec3_axis(least)));
    axes[1] = vec3_cross(axes[2], axes[0]);
}

void rpi_axes_of(const rpi_affine *transform, rp_vec3 axes[3]) {
    const double least_sine = 0x1p-20; /* so that rounding leaves the axes square to 2^-32 */
    rp_vec3 x = vec3_normalize(transform->x), z = vec3_cross(x, vec3_normalize(transform->y));
    bool spans_plane = vec3_largest(z) > least_sine;
    axes[0] = spans_plane ? x : vec3_axis(0);
    axes[2] = spans_plane ? vec3_normalize(z) : vec3_axis(2);
    axes[1] = vec3_cross(axes[2], axes[0]);
}

void rpi_distance_frame_along(rpi_distance_frame *frame, rp_vec3 direction,
                              const rpi_affine *transform, rp_box bounds) {
    rp_vec3 axes[3], reach = rpi_reach_of(transform, bounds);
    if (vec3_largest(direction) > 0) {
        rpi_axes_along(direction, axes);
    } else {
        rpi_axes_of(transform, axes);
    }
    frame->reach = (float)clamp_double(vec3_largest(reach), FLT_MIN, FLT_MAX);
    for (int i = 0; i < 3; i++) {
        frame->axes[i] = rpi_plane_into((rp_plane){axes[i], 0}, transform, reach,
                                        1 / max_double(vec3_largest(reach), frame->reach));
    }
}

void rpi_distance_frame_init(rpi_distance_frame *frame, const rpi_affine *transform,
                             rp_box bounds) {
    rpi_distance_frame_along(frame, vec3(0, 0, 0), transform, bounds);
}

uint32_t rpi_cull_by_capsule(const rpi_distance_frame *frame, rpi_boxes *boxes, double length,
                             double radius) {
    const float4 zero = float4_splat(0), end = float4_splat((float)(length / frame->reach));
    /* Raising `end` by its rounding can only make a box seem nearer; lowering it, farther. */
    const float4 ends[2] = {float4_mul(end, float4_splat(1 + RPI_BOX_SLACK)),
                            float4_mul(end, float4_splat(1 - RPI_BOX_SLACK))};
    uint32_t reached = 0, held = 0;
    for (uint32_t first = 0; first < RPI_BOX_COUNT && boxes->wanted >> first; first += 4) {
        float4 nearest = zero, farthest = zero;
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            rpi_plane4 axis = rpi_plane4_at(&frame->axes[i], boxes->origin);
            float4 value = rpi_boxes_value(boxes, first, axis.normal, axis.offset),
                   spread = rpi_boxes_spread(boxes, first, axis.normal, axis.error),
                   before = float4_sub(zero, value);
            float4 near = float4_max(float4_sub(value, i ? zero : ends[0]), before),
                   far = float4_max(float4_sub(value, i ? zero : ends[1]), before);
            near = float4_max(float4_sub(near, spread), zero);
            far = float4_max(zero, float4_add(far, spread));
            nearest = float4_mul_add(near, near, nearest);
            farthest = float4_mul_add(far, far, farthest);
        }
        double share = min_double(radius / frame->reach, 4);
        reached |= float4_at_most(float4_sqrt(nearest), float4_splat(rpi_distance_limit(share)))
                   << first;
        held |= float4_at_most(float4_sqrt(float4_add(farthest, float4_splat(FLT_MIN))),
                               float4_splat((float)(share * (1 - RPI_BOX_SLACK))))
                << first;
    }
    boxes->wanted &= reached;
    return held;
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
