#include "bvh/node.h"

/* Sixteen stray bits move a float by under 2^-7 of itself. Widening by this share leaves 2^-15 of
 * it to spare, which covers the roundings here and in the kernels that scale with a bound. */
#define WIDENING (0x1p-7F + 0x1p-13F)

/* Keeps bounds and their products clear of denormal numbers, which are slow. */
#define LEAST_MARGIN 0x1p-100F

/* An empty child's low bound, and minus its high one. No ray that suits floats meets that. */
#define FAR_OUT 0x1p70F

RPI_INLINE float4 widened(float4 offset, float direction) {
    offset = float4_min(float4_max(offset, float4_splat(-FAR_OUT)), float4_splat(FAR_OUT));
    float4 margin = float4_mul_add(float4_abs(offset), float4_splat(direction * WIDENING),
                                   float4_splat(direction * LEAST_MARGIN));
    return float4_add(offset, margin);
}

void rpi_store_bounds(uint32_t *row, float4 lows, float4 highs) {
    float4_upper_halves(row, widened(highs, 1), widened(lows, -1));
}

void rpi_node_fit(rpi_node *node, const rpi_aabb children[]) {
    uint32_t count = node->child_count, occupied = 0;
    rpi_aabb4 around = rpi_aabb_join_all(children, count);
    float centre[4];
    float4_store(centre, rpi_aabb4_centre(around));
    rpi_aabb4_store(&node->bounds, around);
    memcpy(node->centre, centre, sizeof node->centre);

    for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
        float4 lows[4], highs[4];
        for (uint32_t i = 0; i < 4; i++) {
            rpi_aabb4 child =
                first + i < count ? rpi_aabb4_load(&children[first + i]) : rpi_aabb4_empty();
            lows[i] = child.low;
            highs[i] = child.high;
        }
        float4_transpose(lows);
        float4_transpose(highs);
        occupied |= float4_at_most(lows[0], highs[0]) << first;
        for (int axis = 0; axis < 3; axis++) {
            float4 middle = float4_splat(centre[axis]);
            rpi_store_bounds(&node->rows[axis][first], float4_sub(lows[axis], middle),
                             float4_sub(highs[axis], middle));
        }
    }
    node->occupied = occupied;
}
