/* View and projection matrices, for callers with none of their own. */
#include "base/affine.h"
#include "camera/convention.h"

static rp_mat4 impossible_matrix(void) {
    rp_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i] = NAN;
    }
    return matrix;
}

/* View-space z for one unit ahead. */
static double ahead(uint32_t convention) {
    return convention & RP_LEFT_HANDED ? 1 : -1;
}

rp_mat4 rp_look_at(rp_vec3 eye, rp_vec3 target, rp_vec3 up, uint32_t convention) {
    rp_vec3 z = vec3_scale(vec3_normalize(vec3_sub(target, eye)), ahead(convention));
    rp_vec3 side = vec3_cross(vec3_normalize(up), z);
    const double least_sine = 0x1p-46; /* below it, rounding decides which way is up */
    if (!(vec3_length(side) > least_sine)) {
        return impossible_matrix();
    }
    /* With `up` nearly along z, rounding leaves `side` off square: cross twice more. */
    rp_vec3 y = vec3_normalize(vec3_cross(z, side));
    rp_vec3 x = vec3_cross(y, z);
    rpi_affine view = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    view.origin = vec3_sub(view.origin, rpi_affine_direction(&view, eye));
    return rpi_affine_matrix(&view);
}

/* The parts that both kinds of projection share, and the depths of the near and far planes. */
static bool begin_projection(rp_mat4 *matrix, double half_height, double aspect,
                             uint32_t convention, double depths[2]) {
    *matrix = (rp_mat4){
        {[0] = 1 / (half_height * aspect), [5] = (convention & RP_Y_DOWN ? -1 : 1) / half_height}};
    int lowest = convention & RP_REVERSED_DEPTH ? 1 : 0;
    depths[lowest] = convention & RP_DEPTH_ZERO_TO_ONE ? 0 : -1;
    depths[!lowest] = 1;
    return rpi_convention_is_valid(convention) && half_height > 0 && aspect > 0 &&
           isfinite(half_height * aspect);
}

rp_mat4 rp_perspective(double fov, double aspect, double z_near, double z_far,
                       uint32_t convention) {
    rp_mat4 matrix;
    double depths[2];
    /* A right angle is the usual worked example, and tan() misses 1 by a rounding. */
    double half_height = fov == RP_PI / 2 ? 1 : tan(fov / 2);
    if (!begin_projection(&matrix, half_height, aspect, convention, depths) ||
        !(fov > 0 && fov < RP_PI && z_near > 0 && z_near < z_far)) {
        return impossible_matrix();
    }
    double excess = z_near / (z_far - z_near), span = depths[1] - depths[0];
    matrix.m[10] = ahead(convention) * (depths[1] + span * excess);
    matrix.m[11] = ahead(convention);
    matrix.m[14] = -span * z_near * (1 + excess);
    return matrix;
}

rp_mat4 rp_orthographic(double height, double aspect, double z_near, double z_far,
                        uint32_t convention) {
    rp_mat4 matrix;
    double depths[2], length = z_far - z_near;
    if (!begin_projection(&matrix, height / 2, aspect, convention, depths) ||
        !(length > 0 && isfinite(length))) {
        return impossible_matrix();
    }
    matrix.m[10] = ahead(convention) * (depths[1] - depths[0]) / length;
    matrix.m[14] = (depths[0] * z_far - depths[1] * z_near) / length;
    matrix.m[15] = 1;
    return matrix;
}
