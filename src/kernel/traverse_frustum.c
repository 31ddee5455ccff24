#include "kernel/traverse_frustum.h"

_Static_assert((int)RPI_BOX_COUNT == RPI_WIDTH, "the boxes are a node's children");

bool rpi_frustum_into(rpi_local_frustum *local, const rpi_frustum *frustum,
                      const rpi_affine *transform, rp_box bounds) {
    rp_vec3 reach = rpi_reach_of(transform, bounds), centre = rpi_box_centre(bounds),
            half = rpi_box_half(bounds);
    local->count = 0;
    for (uint32_t i = 0; i < frustum->count; i++) {
        rpi_rough_plane rough = rpi_plane_into(frustum->planes[i], transform, reach, 1);
        double value = rpi_plane_at(rough.plane, centre),
               spread = rpi_plane_spread(rough.plane, half) + 2 * rough.error;
        if (value < -spread) {
            return false;
        }
        if (!(value > spread)) { /* the near and far planes seldom cut anything */
            double scale = 1 / (vec3_largest(rough.plane.normal) + DBL_MIN);
            local->planes[local->count++] =
                rpi_plane_into(frustum->planes[i], transform, reach, scale);
        }
    }
    return true;
}

RPI_INLINE void store_axis(rpi_boxes *boxes, uint32_t axis, uint32_t first, float4 low,
                           float4 high) {
    float4 slack =
        float4_mul(float4_max(float4_abs(low), float4_abs(high)), float4_splat(RPI_BOX_SLACK));
    float4_store(boxes->centre[axis] + first,
                 float4_mul(float4_add(low, high), float4_splat(0.5F)));
    float4_store(boxes->half[axis] + first,
                 float4_mul_add(float4_sub(high, low), float4_splat(0.5F), slack));
}

RPI_INLINE void begin_boxes(rpi_boxes *boxes, const rpi_box_kernels *kernels, const float origin[3],
                            uint32_t occupied) {
    boxes->kernels = kernels;
    boxes->origin = vec3_from_floats(origin);
    boxes->wanted = boxes->uncut = occupied;
    boxes->inside = 0;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
        float4_store(boxes->ranks + first, float4_splat(0));
    }
}

void rpi_unpack_node(rpi_boxes *boxes, const rpi_box_kernels *kernels, const rpi_node *node) {
    begin_boxes(boxes, kernels, node->centre, node->occupied);
    kernels->unpack_node(boxes, node);
}

void rpi_unpack_aabbs(rpi_boxes *boxes, const rpi_box_kernels *kernels, const rpi_aabb *each,
                      uint32_t count) {
    /* An empty box stands in as the first that is not, so that no lane overflows. */
    uint32_t occupied = 0;
    for (uint32_t i = 0; i < count; i++) {
        occupied |= (uint32_t)!rpi_aabb_is_empty(&each[i]) << i;
    }
    const rpi_aabb *first_box = &each[occupied ? rpi_lowest_bit(occupied) : 0];
    float4 origin = float4_load(first_box->low);
    begin_boxes(boxes, kernels, first_box->low, occupied);
    for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
        float4 lows[4], highs[4];
        RPI_UNROLL
        for (uint32_t i = 0; i < 4; i++) {
            const rpi_aabb *box = occupied >> (first + i) & 1 ? &each[first + i] : first_box;
            lows[i] = float4_sub(float4_load(box->low), origin);
            highs[i] = float4_sub(float4_load(box->high), origin);
        }
        float4_transpose(lows);
        float4_transpose(highs);
        RPI_UNROLL
        for (uint32_t axis = 0; axis < 3; axis++) {
            store_axis(boxes, axis, first, lows[axis], highs[axis]);
        }
    }
}

rpi_four_planes rpi_first_planes(const rpi_local_frustum *frustum, rp_box bounds) {
    rp_vec3 reach = vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max));
    float rows[4][4];
    for (uint32_t i = 0; i < 4; i++) {
        const rpi_rough_plane *rough = &frustum->planes[rpi_min(i, frustum->count - 1)];
        for (int axis = 0; axis < 3; axis++) {
            rows[axis][i] = (float)vec3_at(rough->plane.normal, axis);
        }
        rows[3][i] = (float)(-rough->plane.offset - rough->error - FLT_MIN -
                             RPI_BOX_SLACK * rpi_plane_magnitude(rough->plane, reach));
    }
    return (rpi_four_planes){{float4_load(rows[0]), float4_load(rows[1]), float4_load(rows[2])},
                             float4_load(rows[3])};
}
