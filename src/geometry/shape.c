#include "geometry/shape.h"

#include "base/compiler.h"
#include "common/sized.h"

enum { SIDE, BOTTOM, TOP };

rp_status rpi_shape_init(rpi_shape *shape, const rp_shape_desc *desc) {
    if (desc->kind > RP_SHAPE_PLANE || desc->reserved) {
        return RP_ERROR_OPTION;
    }
    rp_vec3 half = desc->half_size;
    bool usable = vec3_finite(half) && isfinite(desc->radius) && desc->radius >= 0 &&
                  vec3_equal(half, vec3_abs(half));
    if (desc->kind == RP_SHAPE_BOX) {
        usable &= vec3_largest(half) > 0;
    } else if (desc->kind == RP_SHAPE_PLANE) {
        half = vec3(half.x == 0 ? INFINITY : half.x, 0, half.z == 0 ? INFINITY : half.z);
    } else {
        usable &= desc->radius > 0;
        half = vec3(0, desc->kind == RP_SHAPE_SPHERE ? 0 : half.y, 0);
    }
    bool round = desc->kind != RP_SHAPE_BOX && desc->kind != RP_SHAPE_PLANE;
    *shape = (rpi_shape){(rp_shape_kind)desc->kind, half, round ? desc->radius : 0};
    return usable ? RP_OK : RP_ERROR_SHAPE;
}

/* The longest cross product of two of three vectors, as a unit vector. */
static rp_vec3 square_to(rp_vec3 a, rp_vec3 b, rp_vec3 c) {
    const rp_vec3 others[2] = {vec3_cross(b, c), vec3_cross(c, a)};
    rp_vec3 longest = vec3_cross(a, b);
    for (int i = 0; i < 2; i++) {
        longest = vec3_largest(others[i]) > vec3_largest(longest) ? others[i] : longest;
    }
    return vec3_normalize(longest);
}

bool rpi_shape_invert(const rpi_affine *placement, rpi_inverse *inverse) {
    /* The sliver's thickness, as a share of its width. Where the flattened direction is no axis,
     * inverting it cancels, so it has to be thicker. */
    const double along_axis = 0x1p-44, askew = 0x1p-28;
    if (rpi_affine_invert(placement, inverse)) {
        return true;
    }
    rpi_affine solid = *placement;
    rp_vec3 rows[3];
    double width = INFINITY;
    rp_vec3 *axes[3] = {&solid.x, &solid.y, &solid.z};
    for (int i = 0; i < 3; i++) {
        rows[i] = vec3(vec3_at(solid.x, i), vec3_at(solid.y, i), vec3_at(solid.z, i));
        width = vec3_largest(*axes[i]) > 0 ? min_double(vec3_largest(*axes[i]), width) : width;
    }
    rp_vec3 lost = square_to(rows[0], rows[1], rows[2]);
    double thickness = width * (vec3_largest(lost) == 1 ? along_axis : askew);
    /* Of the two ways up, the one that does not mirror. */
    rp_vec3 first = vec3_cross(lost, vec3_axis(fabs(lost.x) > 0.5)),
            second = vec3_cross(lost, first);
    rp_vec3 normal = vec3_normalize(vec3_cross(rpi_affine_direction(placement, first),
                                               rpi_affine_direction(placement, second)));
    for (int i = 0; i < 3; i++) {
        *axes[i] = vec3_along(*axes[i], normal, thickness * vec3_at(lost, i));
    }
    return rpi_affine_invert(&solid, inverse);
}

rp_box rpi_shape_bounds(const rpi_shape *shape) {
    double caps = shape->kind == RP_SHAPE_CYLINDER ? 0 : shape->radius;
    rp_vec3 half = vec3_add(shape->half_size, vec3(shape->radius, caps, shape->radius));
    return (rp_box){vec3_scale(half, -1), half};
}

/* The part of a line inside a convex solid. It is empty when it ends before it begins. */
typedef struct span {
    rpi_shape_hit in, out;
} span;

static span whole_line_if(bool inside) {
    double end = inside ? INFINITY : -INFINITY;
    return (span){{.t = -end}, {.t = end}};
}

static span span_overlap(span a, span b) {
    return (span){b.in.t > a.in.t ? b.in : a.in, b.out.t < a.out.t ? b.out : a.out};
}

/* For solids whose union is convex. */
static span span_union(span a, span b) {
    if (!(a.in.t <= a.out.t) || !(b.in.t <= b.out.t)) {
        return a.in.t <= a.out.t ? a : b;
    }
    return (span){b.in.t < a.in.t ? b.in : a.in, b.out.t > a.out.t ? b.out : a.out};
}

static span slab_span(int axis, double low, double high, rp_vec3 origin, rp_vec3 direction,
                      uint32_t low_face) {
    double start = vec3_at(origin, axis), step = vec3_at(direction, axis);
    if (step == 0) {
        return whole_line_if(start >= low && start <= high);
    }
    rp_vec3 up = vec3_axis(axis);
    rpi_shape_hit lower = {(low - start) / step, vec3_scale(up, -1), low_face, false};
    rpi_shape_hit upper = {(high - start) / step, up, low_face + 1, false};
    return step > 0 ? (span){lower, upper} : (span){upper, lower};
}

/* Solved from the nearest approach, which keeps its accuracy from any distance. */
static span ball_span(double radius, rp_vec3 origin, rp_vec3 direction, uint32_t face) {
    double speed = vec3_length(direction);
    if (speed == 0) {
        return whole_line_if(vec3_length(origin) <= radius);
    }
    rp_vec3 unit = vec3_divide(direction, speed);
    double approach = -vec3_dot(origin, unit);
    rp_vec3 nearest = vec3_along(origin, unit, approach);
    double offset = vec3_length(nearest) / radius;
    if (!(offset <= 1)) {
        return whole_line_if(false);
    }
    double half_chord = radius * sqrt((1 - offset) * (1 + offset));
    return (span){
        {(approach - half_chord) / speed, vec3_along(nearest, unit, -half_chord), face, false},
        {(approach + half_chord) / speed, vec3_along(nearest, unit, half_chord), face, false}};
}

static span cylinder_span(const rpi_shape *shape, rp_vec3 origin, rp_vec3 direction) {
    span tube = ball_span(shape->radius, vec3(origin.x, 0, origin.z),
                          vec3(direction.x, 0, direction.z), SIDE);
    double half = shape->half_size.y;
    return span_overlap(tube, slab_span(1, -half, half, origin, direction, BOTTOM));
}

static span capsule_span(const rpi_shape *shape, rp_vec3 origin, rp_vec3 direction) {
    span caps =
        span_union(ball_span(shape->radius, vec3_add(origin, shape->half_size), direction, BOTTOM),
                   ball_span(shape->radius, vec3_sub(origin, shape->half_size), direction, TOP));
    return span_union(caps, cylinder_span(shape, origin, direction));
}

static int span_hits(span inside, rpi_shape_hit hits[2]) {
    if (!(inside.in.t <= inside.out.t) || !isfinite(inside.in.t) || !isfinite(inside.out.t)) {
        return 0;
    }
    hits[0] = inside.in;
    hits[0].front = true;
    hits[1] = inside.out;
    return inside.in.t < inside.out.t ? 2 : 1;
}

int rpi_box_cross(rp_box box, rp_vec3 origin, rp_vec3 direction, rpi_shape_hit hits[2]) {
    span inside = whole_line_if(true);
    for (int axis = 0; axis < 3; axis++) {
        inside =
            span_overlap(inside, slab_span(axis, vec3_at(box.min, axis), vec3_at(box.max, axis),
                                           origin, direction, 2 * (uint32_t)axis));
    }
    return span_hits(inside, hits);
}

static int plane_cross(const rpi_shape *shape, rp_vec3 origin, rp_vec3 direction,
                       rpi_shape_hit *hit) {
    *hit = (rpi_shape_hit){-origin.y / direction.y, {0, 1, 0}, 0, direction.y < 0};
    rp_vec3 at = vec3_abs(vec3_along(origin, direction, hit->t));
    return isfinite(hit->t) && at.x <= shape->half_size.x && at.z <= shape->half_size.z;
}

int rpi_shape_cross(const rpi_shape *shape, rp_vec3 origin, rp_vec3 direction,
                    rpi_shape_hit hits[2]) {
    switch (shape->kind) {
    case RP_SHAPE_BOX:
        return rpi_box_cross((rp_box){vec3_scale(shape->half_size, -1), shape->half_size}, origin,
                             direction, hits);
    case RP_SHAPE_SPHERE:
        return span_hits(ball_span(shape->radius, origin, direction, SIDE), hits);
    case RP_SHAPE_CAPSULE:
        return span_hits(capsule_span(shape, origin, direction), hits);
    case RP_SHAPE_CYLINDER:
        return span_hits(cylinder_span(shape, origin, direction), hits);
    case RP_SHAPE_PLANE:
        break;
    }
    return plane_cross(shape, origin, direction, hits);
}

rp_vec3 rpi_shape_closest(const rpi_shape *shape, rp_vec3 point, rpi_shape_hit *surface) {
    rp_vec3 core = vec3_min(vec3_max(point, vec3_scale(shape->half_size, -1)), shape->half_size);
    *surface = (rpi_shape_hit){.normal = {0, 1, 0}, .face = SIDE};
    if (shape->kind == RP_SHAPE_PLANE) {
        return core;
    }
    uint32_t cap = point.y < 0 ? BOTTOM : TOP;
    rp_vec3 out = vec3_sub(point, core);
    if (shape->kind == RP_SHAPE_CYLINDER) {
        out.y = 0;
        double past_side = vec3_length(out) - shape->radius;
        if (past_side < 0 && fabs(point.y) - shape->half_size.y > past_side) {
            *surface = (rpi_shape_hit){.normal = {0, cap == TOP ? 1 : -1, 0}, .face = cap};
            return vec3(point.x, surface->normal.y * shape->half_size.y, point.z);
        }
    } else if (shape->kind == RP_SHAPE_CAPSULE && out.y != 0) {
        surface->face = cap;
    }
    surface->normal = vec3_largest(out) > 0 ? vec3_normalize(out) : vec3(1, 0, 0);
    return vec3_along(core, surface->normal, shape->radius);
}
