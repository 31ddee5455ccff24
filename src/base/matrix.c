#include "base/affine.h"
#include "base/compiler.h"
#include <raypick/matrix.h>

static rp_mat4 zeros_as_identity(rp_mat4 matrix) {
    bool zeros = matrix.m[15] == 0 && affine_check(matrix.m) == RP_OK;
    return zeros ? rp_mat4_identity() : matrix;
}

rp_mat4 rp_mat4_identity(void) {
    return rp_mat4_translation(vec3(0, 0, 0));
}

rp_mat4 rp_mat4_from_floats(const float values[16]) {
    rp_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i] = values ? values[i] : NAN;
    }
    return matrix;
}

rp_mat4 rp_mat4_translation(rp_vec3 offset) {
    rpi_affine moved = rpi_affine_identity();
    moved.origin = offset;
    return rpi_affine_matrix(&moved);
}

rp_mat4 rp_mat4_scaling(rp_vec3 factors) {
    return (rp_mat4){{[0] = factors.x, [5] = factors.y, [10] = factors.z, [15] = 1}};
}

static rp_vec3 turn_about(rp_vec3 unit_axis, double angle, rp_vec3 v) {
    rp_vec3 along = vec3_scale(unit_axis, vec3_dot(unit_axis, v));
    rp_vec3 turned = vec3_along(along, vec3_sub(v, along), cos(angle));
    return vec3_along(turned, vec3_cross(unit_axis, v), sin(angle));
}

rp_mat4 rp_mat4_rotation(rp_vec3 axis, double angle) {
    rp_vec3 unit = vec3_divide(axis, vec3_length(axis));
    rpi_affine turned = {turn_about(unit, angle, vec3_axis(0)),
                         turn_about(unit, angle, vec3_axis(1)),
                         turn_about(unit, angle, vec3_axis(2)),
                         {0, 0, 0}};
    return rpi_affine_matrix(&turned);
}

rp_mat4 rp_mat4_multiply(rp_mat4 outer, rp_mat4 inner) {
    outer = zeros_as_identity(outer);
    inner = zeros_as_identity(inner);
    rp_mat4 product = {{0}};
    for (int column = 0; column < 16; column += 4) {
        for (int k = 0; k < 4; k++) {
            for (int row = 0; row < 4; row++) {
                product.m[column + row] += outer.m[4 * k + row] * inner.m[column + k];
            }
        }
    }
    return product;
}

rp_status rp_mat4_invert(rp_mat4 matrix, rp_mat4 *inverse) {
    if (!inverse) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(affine_check(matrix.m));
    rpi_affine forward = rpi_affine_from(matrix.m);
    rpi_inverse linear;
    if (!rpi_affine_invert(&forward, &linear)) {
        return RP_ERROR_SINGULAR;
    }
    rpi_affine back = {rpi_rows_times(linear.rows, vec3_axis(0)),
                       rpi_rows_times(linear.rows, vec3_axis(1)),
                       rpi_rows_times(linear.rows, vec3_axis(2)),
                       vec3_scale(rpi_rows_times(linear.rows, forward.origin), -1)};
    *inverse = rpi_affine_matrix(&back);
    return RP_OK;
}

rp_vec3 rp_mat4_point(rp_mat4 matrix, rp_vec3 point) {
    rpi_affine transform = rpi_affine_from(matrix.m);
    return rpi_affine_point(&transform, point);
}

rp_vec3 rp_mat4_direction(rp_mat4 matrix, rp_vec3 direction) {
    rpi_affine transform = rpi_affine_from(matrix.m);
    return rpi_affine_direction(&transform, direction);
}
