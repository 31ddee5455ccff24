#include "region/projection.h"

/* Window units: more than the rounding of a window point in doubles. */
#define WINDOW_ROUNDING 0x1p-24

void rpi_projection_init(rpi_projection *projection, const rpi_view *view, rp_vec2 anchor,
                         rp_plane depth, const rpi_affine *transform, rp_box bounds) {
    rp_vec3 reach = rpi_reach_of(transform, bounds);
    double scale = 1 / rpi_plane_magnitude(view->w, reach); /* so that w suits floats */
    projection->anchor = anchor;
    projection->scale = scale;
    projection->x = rpi_plane_into(rpi_view_column(view, anchor.x), transform, reach, scale);
    projection->y = rpi_plane_into(rpi_view_row(view, anchor.y), transform, reach, scale);
    projection->w = rpi_plane_into(view->w, transform, reach, scale);
    projection->depth = rpi_plane_into(depth, transform, reach, 1);
    /* Making the planes of the anchor's column and row may have cancelled. */
    double cancelled = (fabs(anchor.x) + fabs(anchor.y) + fabs(view->half.x) + fabs(view->half.y)) *
                       projection->w.error;
    projection->x.error += cancelled;
    projection->y.error += cancelled;
}

/* A point is drawn (x - x0 w) / w from x0, where the centre of its box is drawn; and that numerator
 * is a plane through the centre. The gap is taken the same way, in the direction of the anchor. */
void rpi_project_boxes(const rpi_projection *projection, const rpi_boxes *boxes,
                       rpi_drawn_boxes *drawn) {
    const rpi_plane4 w = rpi_plane4_at(&projection->w, boxes->origin),
                     depth = rpi_plane4_at(&projection->depth, boxes->origin);
    const rpi_plane4 xy[2] = {rpi_plane4_at(&projection->x, boxes->origin),
                              rpi_plane4_at(&projection->y, boxes->origin)};
    const float4 zero = float4_splat(0), one = float4_splat(1), most = float4_splat(FLT_MAX),
                 least = float4_splat(-FLT_MAX);
    for (uint32_t first = 0; first < RPI_BOX_COUNT; first += 4) {
        if (!(boxes->wanted >> first & 15)) {
            continue;
        }
        /* The slack in the halves does not cover planes whose terms cancel, so it is added here. */
        float4 slack = zero;
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            slack =
                float4_add(slack, float4_add(float4_abs(float4_load(boxes->centre[axis] + first)),
                                             float4_load(boxes->half[axis] + first)));
        }
        slack = float4_mul(slack, float4_splat(RPI_BOX_SLACK));
        float4 middle_w = rpi_boxes_value(boxes, first, w.normal, w.offset);
        float4 least_w = float4_sub(middle_w, rpi_boxes_spread(boxes, first, w.normal, w.error));
        float4 per_w = float4_div(one, middle_w),
               per_least = float4_div(float4_splat(1 + RPI_BOX_SLACK), float4_max(least_w, zero));
        float4 w_error = float4_mul_add(
            slack, float4_splat((float)vec3_largest(projection->w.plane.normal)), w.error);
        float4 at[2], across[2][3], errors[2];
        RPI_UNROLL
        for (int i = 0; i < 2; i++) {
            at[i] = float4_mul(rpi_boxes_value(boxes, first, xy[i].normal, xy[i].offset), per_w);
            RPI_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                across[i][axis] = float4_sub(xy[i].normal[axis], float4_mul(at[i], w.normal[axis]));
            }
            float steepest =
                (float)vec3_largest((i ? &projection->y : &projection->x)->plane.normal);
            errors[i] = float4_mul_add(float4_abs(at[i]), w_error,
                                       float4_mul_add(slack, float4_splat(steepest), xy[i].error));
            float4 reach = float4_mul_add(rpi_boxes_spread(boxes, first, across[i], errors[i]),
                                          per_least, float4_splat(WINDOW_ROUNDING));
            float4_store(drawn->low[i] + first, float4_max(float4_sub(at[i], reach), least));
            float4_store(drawn->high[i] + first, float4_min(float4_add(at[i], reach), most));
        }
        float4 length = float4_sqrt(float4_mul_add(at[0], at[0], float4_mul(at[1], at[1]))),
               outward[3];
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            outward[axis] =
                float4_mul_add(at[0], across[0][axis], float4_mul(at[1], across[1][axis]));
        }
        float4 inward =
            float4_add(float4_div(rpi_boxes_spread(boxes, first, outward, zero), length),
                       float4_add(errors[0], errors[1]));
        float4 gap = float4_sub(float4_min(length, float4_splat(RPI_LARGEST_COORDINATE)),
                                float4_mul_add(inward, per_least, float4_splat(WINDOW_ROUNDING)));
        float4_store(drawn->per_w + first, per_least);
        float4_store(drawn->gap + first, float4_max(gap, least));
        float4 nearest = float4_sub(rpi_boxes_value(boxes, first, depth.normal, depth.offset),
                                    rpi_boxes_spread(boxes, first, depth.normal, depth.error));
        float4_store(drawn->depth + first, float4_max(nearest, least));
    }
}
