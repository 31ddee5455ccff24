#include "geometry/patches.h"

/* Bits 0, 1 and 2 of a corner's number choose the positive side of x, y and z. */
static rpi_quad box_face(rp_vec3 centre, rp_vec3 half, uint32_t face) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    rpi_quad quad = {.face = face};
    for (int i = 0; i < 4; i++) {
        uint32_t vertex = quad.vertices[i] = faces[face][i];
        quad.corners[i] =
            vec3_add(centre, vec3(vertex & 1 ? half.x : -half.x, vertex & 2 ? half.y : -half.y,
                                  vertex & 4 ? half.z : -half.z));
    }
    return quad;
}

uint32_t rpi_flat_shape_quads(const rpi_shape *shape, rp_vec3 near, rpi_quad quads[6]) {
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

uint32_t rpi_shape_patches(const rpi_shape *shape, rpi_patch patches[RPI_MOST_PATCHES]) {
    uint32_t count = 0;
    for (int end = -1; end <= 1; end++) {
        for (int quadrant = 0; quadrant < 4 && (end || shape->half_size.y > 0); quadrant++) {
            patches[count++] = (rpi_patch){(int8_t)end, (uint8_t)quadrant, 0, 1, 0, 1};
        }
    }
    return count;
}

static bool is_domed(const rpi_shape *shape, const rpi_patch *patch) {
    return patch->end && shape->kind != RP_SHAPE_CYLINDER;
}

uint32_t rpi_patch_split(const rpi_shape *shape, const rpi_patch *patch, uint32_t steps,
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

rpi_quad rpi_patch_quad(const rpi_shape *shape, const rpi_patch *patch) {
    rpi_quad quad = {.face = rpi_patch_face(shape, patch)};
    for (int i = 0; i < 4; i++) {
        int corner = patch->end < 0 ? 3 - i : i;
        quad.corners[i] =
            patch_point(shape, patch, patch->turn + (corner > 1 ? patch->turn_width : 0),
                        patch->along + (corner == 1 || corner == 2 ? patch->along_width : 0));
    }
    return quad;
}

/* Within a quadrant every coordinate runs one way, so the corners' box holds it all. */
rpi_aabb rpi_patch_bounds(const rpi_shape *shape, const rpi_patch *patch) {
    rpi_quad quad = rpi_patch_quad(shape, patch);
    rpi_aabb4 around = rpi_aabb4_empty();
    for (int i = 0; i < 4; i++) {
        float4 at = rpi_narrowed(quad.corners[i]);
        float4 rounding = float4_mul_add(float4_abs(at), float4_splat(2 * FLT_EPSILON),
                                         float4_set3(FLT_MIN, FLT_MIN, FLT_MIN));
        around =
            rpi_aabb4_join(around, (rpi_aabb4){float4_sub(at, rounding), float4_add(at, rounding)});
    }
    return rpi_aabb_from(around);
}
