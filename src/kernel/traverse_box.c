#include "kernel/traverse_box.h"

uint32_t rpi_children_reaching(const rpi_node *node, rp_vec3 low, rp_vec3 high) {
    uint32_t wanted = node->occupied;
    for (uint32_t axis = 0; axis < 3 && rpi_aabb_suits_floats(&node->bounds); axis++) {
        float from = (float)(vec3_at(low, (int)axis) - node->centre[axis]),
              to = (float)(vec3_at(high, (int)axis) - node->centre[axis]);
        float4 least = float4_splat(from - FLT_EPSILON * fabsf(from)),
               most = float4_splat(to + FLT_EPSILON * fabsf(to));
        uint32_t reaching = 0;
        RPI_UNROLL
        for (uint32_t first = 0; first < RPI_WIDTH; first += 4) {
            reaching |= (float4_at_most(least, float4_load(rpi_node_row(node, axis, 1) + first)) &
                         float4_at_most(float4_load(rpi_node_row(node, axis, 0) + first), most))
                        << first;
        }
        wanted &= reaching;
    }
    return wanted;
}

bool rpi_traverse_box(const rpi_bvh *bvh, uint32_t child, rp_vec3 low, rp_vec3 high,
                      rpi_leaf_taker *take, void *context) {
    if (child >= RPI_LEAF) {
        return take(context, rpi_bvh_leaf(bvh, child));
    }
    RPI_EACH_BIT(i, rpi_children_reaching(&bvh->nodes[child], low, high)) {
        if (!rpi_traverse_box(bvh, bvh->nodes[child].children[i], low, high, take, context)) {
            return false;
        }
    }
    return true;
}
