/* Affine transforms in double precision. */
#ifndef RP_BASE_AFFINE_H
#define RP_BASE_AFFINE_H

#include "base/compiler.h"
#include "common/affine_rule.h"
#include "common/vec3.h"
#include <string.h>

/* Where the three axes and the origin go. */
typedef struct rpi_affine {
    rp_vec3 x, y, z, origin;
} rpi_affine;

static inline rpi_affine rpi_affine_identity(void) {
    return (rpi_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

/* Sixteen zeros, or a matrix whose last number is not quite 1. */
rpi_affine rpi_affine_unusual(const double m[16]);

static inline rpi_affine rpi_affine_from(const double m[16]) {
    rpi_affine a = {
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    return m[15] == 1 ? a : rpi_affine_unusual(m);
}

static inline rp_mat4 rpi_affine_matrix(const rpi_affine *a) {
    return (rp_mat4){{a->x.x, a->x.y, a->x.z, 0, a->y.x, a->y.y, a->y.z, 0, a->z.x, a->z.y, a->z.z,
                      0, a->origin.x, a->origin.y, a->origin.z, 1}};
}

/* Compares bits, which is quicker; a -0 merely takes the general path. */
static inline bool rpi_affine_only_moves(const rpi_affine *a) {
    const uint64_t one = UINT64_C(0x3FF) << 52;
    uint64_t m[9];
    memcpy(m, a, sizeof m);
    return ((m[0] ^ one) | m[1] | m[2] | m[3] | (m[4] ^ one) | m[5] | m[6] | m[7] | (m[8] ^ one)) ==
           0;
}

static inline rp_vec3 rpi_affine_direction(const rpi_affine *a, rp_vec3 v) {
    return vec3_along(vec3_along(vec3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline rp_vec3 rpi_affine_point(const rpi_affine *a, rp_vec3 p) {
    return vec3_add(rpi_affine_direction(a, p), a->origin);
}

/* The one that applies `inner`, then `outer`. */
RPI_INLINE rpi_affine rpi_affine_product(const rpi_affine *outer, const rpi_affine *inner) {
    return (rpi_affine){
        rpi_affine_direction(outer, inner->x), rpi_affine_direction(outer, inner->y),
        rpi_affine_direction(outer, inner->z), rpi_affine_point(outer, inner->origin)};
}

RPI_INLINE bool rpi_affine_finite(const rpi_affine *a) {
    rp_vec3 poison =
        vec3_along(vec3_along(vec3_along(vec3_scale(a->x, 0), a->y, 0), a->z, 0), a->origin, 0);
    return poison.x + poison.y + poison.z == 0;
}

/* The transposed linear part, which takes a plane's normal from outside to inside. */
static inline rp_vec3 rpi_affine_transposed(const rpi_affine *a, rp_vec3 v) {
    return vec3(vec3_dot(a->x, v), vec3_dot(a->y, v), vec3_dot(a->z, v));
}

/* How far, on each axis, a vector within +-size can reach. */
static inline rp_vec3 rpi_affine_reach(const rpi_affine *a, rp_vec3 size) {
    rpi_affine magnitudes = {vec3_abs(a->x), vec3_abs(a->y), vec3_abs(a->z), {0, 0, 0}};
    return rpi_affine_direction(&magnitudes, vec3_abs(size));
}

/* On each axis, the most that the terms of a transformed point of the box can add up to. */
static inline rp_vec3 rpi_reach_of(const rpi_affine *transform, rp_box box) {
    return vec3_add(rpi_affine_reach(transform, vec3_max(vec3_abs(box.min), vec3_abs(box.max))),
                    vec3_abs(transform->origin));
}

/* The inverse of the linear part. */
typedef struct rpi_inverse {
    rp_vec3 rows[3];
    double determinant;
    /* With L the largest magnitude in each column, the skew is the product of the three over the
     * determinant: about 1 for any rotation and scale. No entry of row i is above 2 skew / L[i]. */
    double skew, least_column, column_sum;
} rpi_inverse;

/* Within these, no product of an inverse overflows or underflows. */
#define RPI_LEAST_DETERMINANT 0x1p-700
#define RPI_GREATEST_ENTRY 0x1p250

/* A determinant that cancelled this much may be a hundredth off. */
#define RPI_WORST_CONDITION 0x1p44

/* False when doubles cannot tell the transform from a singular one. */
bool rpi_affine_invert(const rpi_affine *a, rpi_inverse *inverse);

/* The same for hot code. It also gives up on the few transforms whose skew alone is too great. */
RPI_INLINE bool rpi_affine_invert_inline(const rpi_affine *a, rpi_inverse *inverse) {
    rp_vec3 cofactors[3] = {vec3_cross(a->y, a->z), vec3_cross(a->z, a->x), vec3_cross(a->x, a->y)};
    rp_vec3 sizes = {vec3_largest(a->x), vec3_largest(a->y), vec3_largest(a->z)};
    inverse->determinant = vec3_dot(a->x, cofactors[0]);
    double reciprocal = 1 / inverse->determinant;
    for (int i = 0; i < 3; i++) {
        inverse->rows[i] = vec3_scale(cofactors[i], reciprocal);
    }
    inverse->skew = sizes.x * sizes.y * sizes.z * fabs(reciprocal);
    inverse->least_column = min_double(min_double(sizes.x, sizes.y), sizes.z);
    inverse->column_sum = sizes.x + sizes.y + sizes.z;
    return 6 * inverse->skew < RPI_WORST_CONDITION &&
           fabs(inverse->determinant) > RPI_LEAST_DETERMINANT &&
           inverse->column_sum < RPI_GREATEST_ENTRY;
}

static inline rp_vec3 rpi_rows_times(const rp_vec3 rows[3], rp_vec3 v) {
    return vec3(vec3_dot(rows[0], v), vec3_dot(rows[1], v), vec3_dot(rows[2], v));
}

/* By the inverse transpose; not normalised. */
static inline rp_vec3 rpi_inverse_normal(const rpi_inverse *inverse, rp_vec3 normal) {
    rpi_affine transposed = {inverse->rows[0], inverse->rows[1], inverse->rows[2], {0, 0, 0}};
    return rpi_affine_direction(&transposed, normal);
}

#endif
