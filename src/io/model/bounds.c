/* Tight bounds of parts and of a whole model. */
#include "io/mesh/box.h"
#include "io/model/model.h"

#include <raypick/matrix.h>

static rp_vec3 position_of(const model_part *part, size_t vertex) {
    return vec3_from_floats(part->positions + 3 * vertex);
}

/* Slower than a walk over the vertices, but it leaves out whole primitives that are not finite. */
static rp_box bound_primitives(const model_part *part, const rp_mat4 *transform,
                               uint32_t *not_finite) {
    rp_box bounds = empty_box();
    size_t corners = corners_of(part->kind);
    *not_finite = 0;
    for (size_t first = 0; first < corners * part->primitive_count; first += corners) {
        rp_box grown = bounds;
        bool finite = true;
        for (size_t i = first; i < first + corners; i++) {
            rp_vec3 corner = position_of(part, part->indices ? part->indices[i] : i);
            finite &= vec3_finite(corner);
            grown = box_with_point(grown, transform ? rp_mat4_point(*transform, corner) : corner);
        }
        bounds = finite ? grown : bounds;
        *not_finite += !finite;
    }
    return bounds;
}

/* Four vertices at a time, as twelve lanes that the compiler can vectorise. False if any
 * coordinate is not finite. */
static bool bound_vertices(const model_part *part, rp_box *bounds) {
    enum { LANES = 12 };
    float low[LANES], high[LANES], zero[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = high[lane] = part->positions[lane % 3];
        zero[lane] = 0;
    }
    size_t grouped = part->vertex_count - part->vertex_count % 4;
    for (size_t vertex = 0; vertex < grouped; vertex += 4) {
        const float *values = part->positions + 3 * vertex;
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++) {
            low[lane] = values[lane] < low[lane] ? values[lane] : low[lane];
            high[lane] = values[lane] > high[lane] ? values[lane] : high[lane];
            zero[lane] += values[lane] * 0;
        }
    }
    bool finite = true;
    *bounds = empty_box();
    for (int lane = 0; lane < LANES; lane += 3) {
        *bounds = box_union(*bounds,
                            (rp_box){vec3_from_floats(low + lane), vec3_from_floats(high + lane)});
        finite &= vec3_finite(vec3_from_floats(zero + lane));
    }
    for (size_t vertex = grouped; vertex < part->vertex_count; vertex++) {
        *bounds = box_with_point(*bounds, position_of(part, vertex));
        finite &= vec3_finite(position_of(part, vertex));
    }
    return finite;
}

rp_box rpio_part_measure(const model_part *part, uint32_t *not_finite) {
    rp_box bounds;
    *not_finite = 0;
    return bound_vertices(part, &bounds) ? bounds : bound_primitives(part, NULL, not_finite);
}

static rp_box transform_box(rp_box box, rp_mat4 transform) {
    rp_box moved = empty_box();
    for (int corner = 0; corner < 8; corner++) {
        rp_vec3 point = vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                             corner & 4 ? box.max.z : box.min.z);
        moved = box_with_point(moved, rp_mat4_point(transform, point));
    }
    return moved;
}

/* Under such a transform a tight box stays tight. */
static bool keeps_axes(rp_mat4 transform) {
    const double *m = transform.m;
    for (int row = 0; row < 3; row++) {
        if ((m[row] != 0) + (m[4 + row] != 0) + (m[8 + row] != 0) > 1) {
            return false;
        }
    }
    return true;
}

static rp_box add_part(rp_box bounds, const model_part *part, rp_mat4 transform) {
    const part_details *details = details_of(part);
    uint32_t not_finite = details->not_finite;
    rp_box own = details->bounds ? *details->bounds : rpio_part_measure(part, &not_finite);
    if (box_is_empty(own)) {
        return bounds;
    }
    rp_box loose = box_union(bounds, transform_box(own, transform));
    bool adds_nothing = vec3_equal(loose.min, bounds.min) && vec3_equal(loose.max, bounds.max);
    if (adds_nothing || keeps_axes(transform)) {
        return loose;
    }
    if (not_finite) {
        return box_union(bounds, bound_primitives(part, &transform, &not_finite));
    }
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        bounds = box_with_point(bounds, rp_mat4_point(transform, position_of(part, vertex)));
    }
    return bounds;
}

rp_status rp_model_get_bounds(const rp_model *model, rp_mat4 transform, rp_box *bounds) {
    if (!model || !bounds) {
        return RP_ERROR_NULL;
    }
    /* The core says which matrices are transforms; a flat one is. */
    rp_mat4 unused;
    rp_status status = rp_mat4_invert(transform, &unused);
    if (status != RP_OK && status != RP_ERROR_SINGULAR) {
        return status;
    }
    *bounds = empty_box();
    for (size_t i = 0; i < model->objects.count; i++) {
        const model_object *object = &model->objects.items[i];
        rp_mat4 world = rp_mat4_multiply(transform, rpio_object_transform(model, object));
        for (uint32_t k = 0; k < part_count_of(object->kinds); k++) {
            *bounds = add_part(*bounds, &model->parts.items[object->first_part + k], world);
        }
    }
    return RP_OK;
}
