#include "bvh/build.h"

static void add_normals(const rpi_bvh *bvh, const rpi_items *items, uint32_t child, float sum[4]) {
    if (child >= RPI_LEAF) {
        items->add_normals(rpi_bvh_record(bvh, child), sum);
        return;
    }
    for (uint32_t slot = 0; slot < bvh->nodes[child].child_count; slot++) {
        add_normals(bvh, items, bvh->nodes[child].children[slot], sum);
    }
}

static void measure_span(const rpi_bvh *bvh, const rpi_items *items, uint32_t child,
                         rpi_span *span) {
    if (child >= RPI_LEAF) {
        items->measure_span(rpi_bvh_record(bvh, child), span);
        return;
    }
    for (uint32_t slot = 0; slot < bvh->nodes[child].child_count; slot++) {
        measure_span(bvh, items, bvh->nodes[child].children[slot], span);
    }
}

static bool has_slab(const rpi_bvh *bvh, const rpi_items *items, const rpi_node *node,
                     uint32_t slot) {
    uint32_t child = node->children[slot];
    return node->occupied >> slot & 1 &&
           (child >= RPI_LEAF || bvh->nodes[child].item_count <= items->most_in_slab);
}

/* Scaled so that its magnitudes sum to just under 1 even with stray bits, and clear of denormals.
 */
static void write_normal(rpi_slabs *slabs, uint32_t slot, const float sum[4]) {
    /* A component this small does not tilt a slab, and its products are far from denormal. */
    const float least = 0x1p-20F;
    float scale = 0.98F / (fabsf(sum[0]) + fabsf(sum[1]) + fabsf(sum[2]));
    uint32_t halves[3];
    for (int axis = 0; axis < 3; axis++) {
        float component = sum[axis] * scale;
        halves[axis] =
            rpi_bits_of(fabsf(component) > least && fabsf(component) < 1 ? component : least) >> 16;
    }
    slabs->rows[0][slot] = halves[0] << 16;
    slabs->rows[1][slot] = halves[1] << 16 | halves[2];
}

void rpi_bvh_fit_slabs(rpi_bvh *bvh, const rpi_items *items, uint32_t index) {
    const rpi_node *node = &bvh->nodes[index];
    rpi_slabs *slabs = &bvh->slabs[index];
    for (uint32_t slot = 0; slot < RPI_WIDTH; slot++) {
        float sum[4] = {0};
        if (has_slab(bvh, items, node, slot)) {
            add_normals(bvh, items, node->children[slot], sum);
        }
        write_normal(slabs, slot, sum);
    }
    /* A vertex's offset along a normal is off by at most 4u of its distance from the centre. */
    rpi_aabb4 box = rpi_aabb4_load(&node->bounds);
    float rounding = 0x1p-20F * float4_first(float4_greatest(float4_sub(box.high, box.low)));
    float lows[RPI_WIDTH], highs[RPI_WIDTH];
    for (uint32_t slot = 0; slot < RPI_WIDTH; slot++) {
        rpi_span span = {.low = FLT_MAX, .high = -FLT_MAX};
        for (uint32_t axis = 0; axis < 3;
             axis++) { /* as a kernel will load it, stray bits and all */
            memcpy(&span.normal[axis],
                   (const char *)rpi_slab_normals(slabs, axis) + slot * sizeof(float),
                   sizeof(float));
            span.origin[axis] = node->centre[axis];
        }
        bool bounded = has_slab(bvh, items, node, slot);
        if (bounded) {
            measure_span(bvh, items, node->children[slot], &span);
        }
        lows[slot] = bounded ? span.low - rounding : -FLT_MAX;
        highs[slot] = bounded ? span.high + rounding : FLT_MAX;
    }
    for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
        rpi_store_bounds(slabs->rows[2] + first, float4_load(lows + first),
                         float4_load(highs + first));
    }
}
