#include "io/mesh/origin.h"

#include "io/mesh/box.h"

static rp_vec3 residual_of(const mesh_soup *soup, size_t vertex) {
    return vec3_from_floats(soup->residuals.items[vertex].xyz);
}

static rp_vec3 rounded_of(const mesh_soup *soup, size_t vertex) {
    return vec3_from_floats(soup->positions.items[vertex].xyz);
}

/* NULL stands for all of them. */
static bool *find_used_vertices(const mesh_soup *soup) {
    if (!rpio_soup_has_elements(soup)) {
        return NULL;
    }
    bool *used = rpio_zeroed(soup->load, soup->positions.count, sizeof *used);
    for (uint32_t kind = 0; kind < RP_PART_KINDS; kind++) {
        const index_list list = soup->indices[kind];
        for (size_t i = 0; i < list.count; i++) {
            used[list.items[i]] = true;
        }
    }
    return used;
}

/* A round origin leaves alone the axes that are near zero already. */
static rp_vec3 round_origin(rp_box box, double extent) {
    rp_vec3 centre = vec3_scale(vec3_add(box.min, box.max), 0.5);
    if (extent == 0) {
        return centre;
    }
    double step = ldexp(1, ilogb(extent) + 1);
    return vec3(round(centre.x / step) * step, round(centre.y / step) * step,
                round(centre.z / step) * step);
}

static rp_vec3 choose_origin(const mesh_soup *soup) {
    bool *used = find_used_vertices(soup);
    rp_box box = empty_box();
    double worst = 0;
    for (size_t i = 0; i < soup->residuals.count; i++) {
        rp_vec3 exact = vec3_add(rounded_of(soup, i), residual_of(soup, i));
        if ((!used || used[i]) && vec3_finite(exact)) {
            box = box_with_point(box, exact);
            worst = max_double(vec3_largest(residual_of(soup, i)), worst);
        }
    }
    rpio_free(soup->load, used);
    double extent = vec3_largest(vec3_sub(box.max, box.min));
    return worst > (soup->wants_origin ? 0 : 1e-6 * extent) ? round_origin(box, extent)
                                                            : vec3(0, 0, 0);
}

static void drop_residuals(mesh_soup *soup) {
    ARRAY_FREE(soup->load, soup->residuals);
    soup->needs_no_origin = true;
}

/* Rounding moves a coordinate by under a millionth of a sixteenth of it. If none is above 15
 * extents, none ever is above 16, since a farther vertex stretches the extent too. */
void rpio_try_to_rule_out_origin(mesh_soup *soup) {
    const index_list used = soup->indices[RP_PART_TRIANGLES];
    size_t count = rpio_soup_has_elements(soup) ? used.count : soup->positions.count;
    if (soup->needs_no_origin || count <= 2 * soup->origin_tried_at) {
        return;
    }
    soup->origin_tried_at = count;
    rp_box box = empty_box();
    for (size_t i = 0; i < count; i++) {
        size_t vertex = used.count ? used.items[i] : i;
        if (vertex < soup->positions.count && vec3_finite(rounded_of(soup, vertex))) {
            box = box_with_point(box, rounded_of(soup, vertex));
        }
    }
    double farthest = max_double(vec3_largest(box.min), vec3_largest(box.max));
    if (!box_is_empty(box) && farthest > 1e-30 &&
        farthest <= 15 * vec3_largest(vec3_sub(box.max, box.min))) {
        drop_residuals(soup);
    }
}

rp_vec3 rpio_subtract_origin(mesh_soup *soup) {
    rp_vec3 origin = vec3(0, 0, 0);
    if (soup->residuals.count) {
        origin = choose_origin(soup);
    }
    if (vec3_largest(origin) > 0) {
        for (size_t i = 0; i < soup->positions.count; i++) {
            rp_vec3 moved = vec3_add(vec3_sub(rounded_of(soup, i), origin), residual_of(soup, i));
            soup->positions.items[i] = to_float3(moved);
        }
    }
    drop_residuals(soup);
    return origin;
}
