#include "base/affine.h"

#include <float.h>

rpi_affine rpi_affine_unusual(const double m[16]) {
    if (m[15] == 0) {
        return rpi_affine_identity();
    }
    rp_vec3 columns[4];
    for (size_t i = 0; i < 4; i++) {
        rp_vec3 column = vec3_divide(vec3(m[4 * i], m[4 * i + 1], m[4 * i + 2]), m[15]);
        columns[i] = vec3_min(vec3(DBL_MAX, DBL_MAX, DBL_MAX),
                              vec3_max(vec3(-DBL_MAX, -DBL_MAX, -DBL_MAX), column));
    }
    return (rpi_affine){columns[0], columns[1], columns[2], columns[3]};
}

bool rpi_affine_invert(const rpi_affine *a, rpi_inverse *inverse) {
    if (rpi_affine_invert_inline(a, inverse)) {
        return true;
    }
    rp_vec3 y = vec3_abs(a->y), z = vec3_abs(a->z);
    rp_vec3 terms = {y.y * z.z + y.z * z.y, y.z * z.x + y.x * z.z, y.x * z.y + y.y * z.x};
    double size = fabs(inverse->determinant);
    return vec3_dot(vec3_abs(a->x), terms) / size < RPI_WORST_CONDITION &&
           size > RPI_LEAST_DETERMINANT &&
           vec3_largest(rpi_affine_reach(a, vec3(1, 1, 1))) < RPI_GREATEST_ENTRY;
}
