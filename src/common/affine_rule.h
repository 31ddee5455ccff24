/* Which matrices count as affine: the one rule of the libraries and the command line. */
#ifndef RP_COMMON_AFFINE_RULE_H
#define RP_COMMON_AFFINE_RULE_H

#include <math.h>
#include <raypick/base.h>

/* A general 4x4 inverse in float32 leaves this much in the last number, and in the sum of the
 * other three of the last row. */
#define AFFINE_LAST_TOLERANCE 0x1p-12
#define AFFINE_ROW_TOLERANCE 1e-6

/* Whether a public matrix is finite and affine, or sixteen zeros. */
static inline rp_status affine_check(const double m[16]) {
    double poison[4];
    for (int i = 0; i < 4; i++) {
        poison[i] = (m[i] * 0 + m[i + 4] * 0) + (m[i + 8] * 0 + m[i + 12] * 0);
    }
    if ((poison[0] + poison[1]) + (poison[2] + poison[3]) != 0) {
        return RP_ERROR_MATRIX;
    }
    if (fabs(m[15] - 1) <= AFFINE_LAST_TOLERANCE &&
        fabs(m[3]) + fabs(m[7]) + fabs(m[11]) <= AFFINE_ROW_TOLERANCE) {
        return RP_OK;
    }
    for (int i = 0; i < 16; i++) {
        if (m[i] != 0) {
            return RP_ERROR_NOT_AFFINE;
        }
    }
    return RP_OK;
}

/* Checks a matrix, and makes its last row exactly 0, 0, 0, 1. Zeros become the identity. */
static inline rp_status affine_tidy(rp_mat4 *matrix) {
    double *m = matrix->m;
    rp_status status = affine_check(m);
    for (int i = 0; status == RP_OK && i < 16; i++) {
        m[i] = m[15] == 0 ? i % 5 == 0 : i % 4 == 3 ? i == 15 : m[i] / m[15];
    }
    return status;
}

#endif
