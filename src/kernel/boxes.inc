/* Unpacks, culls and projects sixteen boxes. It is compiled once for each lanes header. */

/* Window units: more than the rounding of a window point in doubles. */
#define WINDOW_ROUNDING 0x1p-24

/* Never fused, so that every instruction set ranks the boxes alike, and visits them in one order.
 */
RPI_INLINE lanes mul_then_add(lanes a, lanes b, lanes c) {
    return lanes_add(lanes_mul(a, b), c);
}

/* normal . centre + offset, for some of the boxes. */
RPI_INLINE lanes value_at_centres(const rpi_boxes *boxes, uint32_t first, const lanes normal[3],
                                  lanes offset) {
    RPI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        offset = mul_then_add(lanes_load(boxes->centre[axis] + first), normal[axis], offset);
    }
    return offset;
}

/* How far that may vary within each, plus an error. */
RPI_INLINE lanes spread_in_boxes(const rpi_boxes *boxes, uint32_t first, const lanes normal[3],
                                 lanes error) {
    RPI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        error = mul_then_add(lanes_load(boxes->half[axis] + first), lanes_abs(normal[axis]), error);
    }
    return error;
}

typedef struct plane_in_lanes {
    lanes normal[3], offset, error;
} plane_in_lanes;

RPI_INLINE plane_in_lanes plane_in_lanes_at(const rpi_rough_plane *rough, rp_vec3 origin) {
    rp_vec3 n = rough->plane.normal;
    double offset = vec3_dot(n, origin) + rough->plane.offset;
    return (plane_in_lanes){
        {lanes_splat((float)n.x), lanes_splat((float)n.y), lanes_splat((float)n.z)},
        lanes_splat((float)offset),
        lanes_splat((float)(rough->error + RPI_BOX_SLACK * fabs(offset)))};
}

RPI_INLINE void store_box_axis(rpi_boxes *boxes, uint32_t axis, uint32_t first, lanes low,
                               lanes high) {
    lanes slack = lanes_mul(lanes_max(lanes_abs(low), lanes_abs(high)), lanes_splat(RPI_BOX_SLACK));
    lanes_store(boxes->centre[axis] + first, lanes_mul(lanes_add(low, high), lanes_splat(0.5F)));
    lanes_store(boxes->half[axis] + first,
                mul_then_add(lanes_sub(high, low), lanes_splat(0.5F), slack));
}

static void unpack_node(rpi_boxes *boxes, const rpi_node *node) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        RPI_UNROLL
        for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
            store_box_axis(boxes, axis, first, lanes_load(rpi_node_row(node, axis, 0) + first),
                           lanes_load(rpi_node_row(node, axis, 1) + first));
        }
    }
}

/* A NaN, from a plane that floats cannot hold, leaves a box wanted and cut. */
static void cull_boxes(rpi_boxes *boxes, const rpi_local_frustum *frustum) {
    uint32_t wanted = boxes->wanted, uncut = boxes->uncut;
    for (uint32_t i = 0; i < frustum->count && wanted; i++) {
        plane_in_lanes plane = plane_in_lanes_at(&frustum->planes[i], boxes->origin);
        uint32_t outside = 0, inside = 0;
        RPI_UNROLL
        for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
            lanes value = value_at_centres(boxes, first, plane.normal, plane.offset);
            lanes spread = spread_in_boxes(boxes, first, plane.normal, plane.error);
            outside |= lanes_at_most(lanes_add(value, spread), lanes_splat(-FLT_MIN)) << first;
            inside |= lanes_at_most(lanes_splat(0), lanes_sub(value, spread)) << first;
        }
        wanted &= ~outside;
        uncut &= inside;
    }
    boxes->wanted = wanted;
    boxes->uncut = uncut & wanted;
}

/* A point is drawn (x - x0 w) / w from x0, where the centre of its box is drawn; and that numerator
 * is a plane through the centre. The gap is taken the same way, in the direction of the anchor. */
static void project_boxes(const rpi_projection *projection, const rpi_boxes *boxes,
                          rpi_drawn_boxes *drawn) {
    const plane_in_lanes w = plane_in_lanes_at(&projection->w, boxes->origin),
                         depth = plane_in_lanes_at(&projection->depth, boxes->origin);
    const plane_in_lanes xy[2] = {plane_in_lanes_at(&projection->x, boxes->origin),
                                  plane_in_lanes_at(&projection->y, boxes->origin)};
    const lanes zero = lanes_splat(0), one = lanes_splat(1), most = lanes_splat(FLT_MAX),
                least = lanes_splat(-FLT_MAX);
    for (uint32_t first = 0; first < RPI_BOX_COUNT; first += LANES) {
        if (!(boxes->wanted >> first & rpi_low_bits(LANES))) {
            continue;
        }
        /* The slack in the halves does not cover planes whose terms cancel, so it is added here. */
        lanes slack = zero;
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            slack = lanes_add(slack, lanes_add(lanes_abs(lanes_load(boxes->centre[axis] + first)),
                                               lanes_load(boxes->half[axis] + first)));
        }
        slack = lanes_mul(slack, lanes_splat(RPI_BOX_SLACK));
        lanes middle_w = value_at_centres(boxes, first, w.normal, w.offset);
        lanes least_w = lanes_sub(middle_w, spread_in_boxes(boxes, first, w.normal, w.error));
        lanes per_w = lanes_div(one, middle_w),
              per_least = lanes_div(lanes_splat(1 + RPI_BOX_SLACK), lanes_max(least_w, zero));
        lanes w_error = mul_then_add(
            slack, lanes_splat((float)vec3_largest(projection->w.plane.normal)), w.error);
        lanes at[2], across[2][3], errors[2];
        RPI_UNROLL
        for (int i = 0; i < 2; i++) {
            at[i] = lanes_mul(value_at_centres(boxes, first, xy[i].normal, xy[i].offset), per_w);
            RPI_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                across[i][axis] = lanes_sub(xy[i].normal[axis], lanes_mul(at[i], w.normal[axis]));
            }
            float steepest =
                (float)vec3_largest((i ? &projection->y : &projection->x)->plane.normal);
            errors[i] = mul_then_add(lanes_abs(at[i]), w_error,
                                     mul_then_add(slack, lanes_splat(steepest), xy[i].error));
            lanes reach = mul_then_add(spread_in_boxes(boxes, first, across[i], errors[i]),
                                       per_least, lanes_splat(WINDOW_ROUNDING));
            lanes_store(drawn->low[i] + first, lanes_max(lanes_sub(at[i], reach), least));
            lanes_store(drawn->high[i] + first, lanes_min(lanes_add(at[i], reach), most));
        }
        lanes length = lanes_sqrt(mul_then_add(at[0], at[0], lanes_mul(at[1], at[1]))), outward[3];
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            outward[axis] = mul_then_add(at[0], across[0][axis], lanes_mul(at[1], across[1][axis]));
        }
        lanes inward = lanes_add(lanes_div(spread_in_boxes(boxes, first, outward, zero), length),
                                 lanes_add(errors[0], errors[1]));
        lanes gap = lanes_sub(lanes_min(length, lanes_splat(RPI_LARGEST_COORDINATE)),
                              mul_then_add(inward, per_least, lanes_splat(WINDOW_ROUNDING)));
        lanes_store(drawn->per_w + first, per_least);
        lanes_store(drawn->gap + first, lanes_max(gap, least));
        lanes nearest = lanes_sub(value_at_centres(boxes, first, depth.normal, depth.offset),
                                  spread_in_boxes(boxes, first, depth.normal, depth.error));
        lanes_store(drawn->depth + first, lanes_max(nearest, least));
    }
}
