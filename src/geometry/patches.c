#include "geometry/patches.h"

/* Two facets: corners 0, 1, 2 and corners 2, 3, 0. */
typedef struct quad_of_facets {
    rp_vec3 corners[4];
    uint32_t vertices[4];
    uint32_t face;
} quad_of_facets;

/* ---- Flat shapes ---- */

/* Bits 0, 1 and 2 of a corner's number choose the positive side of x, y and z. */
static quad_of_facets box_face(rp_vec3 centre, rp_vec3 half, uint32_t face) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    quad_of_facets quad = {.face = face};
    for (int i = 0; i < 4; i++) {
        uint32_t vertex = quad.vertices[i] = faces[face][i];
        quad.corners[i] =
            vec3_add(centre, vec3(vertex & 1 ? half.x : -half.x, vertex & 2 ? half.y : -half.y,
                                  vertex & 4 ? half.z : -half.z));
    }
    return quad;
}

static uint32_t flat_shape_quads(const rpi_shape *shape, rp_vec3 near, quad_of_facets quads[6]) {
    enum { UPWARD = 3 };
    /* Its horizon is then off by a ten-thousandth of a pixel, and its rounding near by is as small.
     */
    const double farthest = 0x1p26;
    rp_vec3 half = shape->half_size, centre = {0, 0, 0};
    switch (shape->kind) {
    case RP_SHAPE_BOX:
        for (uint32_t face = 0; face < 6; face++) {
            quads[face] = box_face(centre, half, face);
        }
        return 6;
    case RP_SHAPE_PLANE:
        centre = vec3(isinf(half.x) ? near.x : 0, 0, isinf(half.z) ? near.z : 0);
        double far = farthest * (vec3_magnitude(vec3_sub(near, centre)) + 1);
        quads[0] = box_face(
            centre, vec3(isinf(half.x) ? far : half.x, 0, isinf(half.z) ? far : half.z), UPWARD);
        quads[0].face = 0;
        for (int i = 0; i < 4; i++) {
            quads[0].vertices[i] = (quads[0].vertices[i] & 1) | (quads[0].vertices[i] & 4) >> 1;
        }
        return 1;
    case RP_SHAPE_SPHERE:
    case RP_SHAPE_CAPSULE:
    case RP_SHAPE_CYLINDER:
        break;
    }
    return 0;
}

/* ---- Round shapes ---- */

static bool is_domed(const rpi_shape *shape, const rpi_patch *patch) {
    return patch->end && shape->kind != RP_SHAPE_CYLINDER;
}

static uint32_t split_round(const rpi_shape *shape, const rpi_patch *patch, uint32_t steps,
                            rpi_patch parts[RPI_MOST_PATCHES]) {
    uint32_t turns = rpi_min((uint32_t)(patch->turn_width * (float)steps),
                             is_domed(shape, patch) ? 4 : RPI_MOST_PATCHES);
    uint32_t alongs = is_domed(shape, patch) ? turns : 1, count = turns > 1 ? turns * alongs : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % turns, row = i / turns;
        parts[i] = *patch;
        parts[i].turn_width /= (float)turns;
        parts[i].along_width /= (float)alongs;
        parts[i].turn += (float)column * parts[i].turn_width;
        parts[i].along += (float)row * parts[i].along_width;
    }
    return count;
}

/* A quarter of the unit circle, by the tangent of the half angle: exact at its ends, and the same
 * on every CPU. */
static rp_vec2 on_circle(double share) {
    return (rp_vec2){(1 - share * share) / (1 + share * share), 2 * share / (1 + share * share)};
}

static rp_vec3 patch_point(const rpi_shape *shape, const rpi_patch *patch, double turn,
                           double along) {
    rp_vec2 heading = on_circle(turn), arc = on_circle(along);
    for (int quarter = 0; quarter < patch->quadrant; quarter++) {
        heading = (rp_vec2){-heading.y, heading.x};
    }
    /* An end runs from its rim to the axis, and the side from the bottom to the top. */
    bool domed = is_domed(shape, patch);
    double out = shape->radius * (domed ? arc.x : patch->end ? 1 - along : 1);
    double y = patch->end ? patch->end * (shape->half_size.y + domed * shape->radius * arc.y)
                          : shape->half_size.y * (2 * along - 1);
    return vec3(out * heading.x, y, out * heading.y);
}

static uint32_t round_face(const rpi_shape *shape, const rpi_patch *patch) {
    return shape->kind == RP_SHAPE_SPHERE || !patch->end ? 0 : patch->end < 0 ? 1 : 2;
}

static quad_of_facets round_quad(const rpi_shape *shape, const rpi_patch *patch) {
    quad_of_facets quad = {.face = round_face(shape, patch)};
    for (int i = 0; i < 4; i++) {
        int corner = patch->end < 0 ? 3 - i : i;
        quad.corners[i] =
            patch_point(shape, patch, patch->turn + (corner > 1 ? patch->turn_width : 0),
                        patch->along + (corner == 1 || corner == 2 ? patch->along_width : 0));
    }
    return quad;
}

/* ---- Any shape ---- */

static bool is_round(const rp_geometry *geometry) {
    return geometry->kind == RPI_SHAPE && geometry->shape.radius > 0;
}

uint32_t rpi_first_patches(const rp_geometry *geometry, rpi_patch patches[RPI_MOST_PATCHES]) {
    if (!is_round(geometry)) {
        patches[0] = (rpi_patch){.cell_count = geometry->kind == RPI_CUSTOM ? RPI_CUSTOM_CELLS : 0};
        return 1;
    }
    uint32_t count = 0;
    for (int end = -1; end <= 1; end++) {
        for (int quadrant = 0; quadrant < 4 && (end || geometry->shape.half_size.y > 0);
             quadrant++) {
            patches[count++] =
                (rpi_patch){(int8_t)end, (uint8_t)quadrant, .turn_width = 1, .along_width = 1};
        }
    }
    return count;
}

uint32_t rpi_patch_split(const rp_geometry *geometry, const rpi_patch *patch, uint32_t steps,
                         rpi_patch parts[RPI_MOST_PATCHES]) {
    if (is_round(geometry)) {
        return split_round(&geometry->shape, patch, steps, parts);
    }
    uint32_t count = patch->cell_count > RPI_MARCHED_CELLS ? 8 : 0;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = *patch;
        parts[i].cell_count /= 2;
        for (int axis = 0; axis < 3; axis++) {
            parts[i].first_cell[axis] += i >> axis & 1 ? parts[i].cell_count : 0;
        }
    }
    return count;
}

static rpi_aabb4 around_point(rp_vec3 point) {
    float4 at = rpi_narrowed(point);
    float4 rounding = float4_mul_add(float4_abs(at), float4_splat(2 * FLT_EPSILON),
                                     float4_set3(FLT_MIN, FLT_MIN, FLT_MIN));
    return (rpi_aabb4){float4_sub(at, rounding), float4_add(at, rounding)};
}

rpi_aabb rpi_patch_bounds(const rp_geometry *geometry, const rpi_patch *patch) {
    if (!is_round(geometry)) {
        rp_box box = geometry->kind == RPI_CUSTOM ? rpi_cells_box(&geometry->custom, patch)
                                                  : rpi_geometry_bounds(geometry);
        return rpi_aabb_from(rpi_aabb4_join(around_point(box.min), around_point(box.max)));
    }
    /* Within a quadrant every coordinate runs one way, so the corners' box holds it all. */
    quad_of_facets quad = round_quad(&geometry->shape, patch);
    rpi_aabb4 around = rpi_aabb4_empty();
    for (int i = 0; i < 4; i++) {
        around = rpi_aabb4_join(around, around_point(quad.corners[i]));
    }
    return rpi_aabb_from(around);
}

uint32_t rpi_patch_face(const rp_geometry *geometry, const rpi_patch *patch) {
    return is_round(geometry) ? round_face(&geometry->shape, patch) : RPI_NONE;
}

static bool take_quad(const quad_of_facets *quad, bool may_collapse, rpi_facet_taker *take,
                      void *context) {
    for (int first = 0; first < 4; first += 2) {
        rpi_facet facet = {.face = quad->face};
        for (int i = 0; i < 3; i++) {
            facet.vertices[i] = quad->vertices[(first + i) % 4];
            facet.corners[i] = quad->corners[(first + i) % 4];
        }
        bool collapsed = vec3_equal(facet.corners[0], facet.corners[1]) ||
                         vec3_equal(facet.corners[1], facet.corners[2]);
        if ((may_collapse || !collapsed) && !take(context, &facet)) {
            return false;
        }
    }
    return true;
}

static RPI_NOINLINE bool take_flat_shape(const rpi_shape *shape, const rpi_affine *transform,
                                         rpi_facet_taker *take, void *context) {
    rpi_inverse inverse;
    rp_vec3 near = {0, 0, 0};
    if (!vec3_finite(shape->half_size) && rpi_shape_invert(transform, &inverse)) {
        near = vec3_scale(rpi_rows_times(inverse.rows, transform->origin), -1);
    }
    quad_of_facets quads[6];
    uint32_t count = flat_shape_quads(shape, near, quads), taken = 0;
    while (taken < count && take_quad(&quads[taken], true, take, context)) {
        taken++;
    }
    return taken == count;
}

bool rpi_each_facet(const rp_geometry *geometry, const rpi_patch *patch,
                    const rpi_affine *transform, rpi_facet_taker *take, void *context) {
    if (is_round(geometry)) {
        quad_of_facets quad = round_quad(&geometry->shape, patch);
        return take_quad(&quad, false, take, context);
    }
    return geometry->kind == RPI_CUSTOM
               ? rpi_march_cells(&geometry->custom, patch, take, context)
               : take_flat_shape(&geometry->shape, transform, take, context);
}
