/* Just enough matrix arithmetic to place objects. Angles are in radians. */
#ifndef RAYPICK_MATRIX_H
#define RAYPICK_MATRIX_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

RP_API rp_mat4 rp_mat4_identity(void);
RP_API rp_mat4 rp_mat4_from_floats(const float values[16]);
RP_API rp_mat4 rp_mat4_translation(rp_vec3 offset);
RP_API rp_mat4 rp_mat4_scaling(rp_vec3 factors);

/* About an axis through the origin, of any length. A positive angle about +Z turns +X to +Y. */
RP_API rp_mat4 rp_mat4_rotation(rp_vec3 axis, double angle);

/* The matrix that applies `inner`, then `outer`. */
RP_API rp_mat4 rp_mat4_multiply(rp_mat4 outer, rp_mat4 inner);

/* These three are for affine matrices. */
RP_API rp_status rp_mat4_invert(rp_mat4 matrix, rp_mat4 *inverse);
RP_API rp_vec3 rp_mat4_point(rp_mat4 matrix, rp_vec3 point);
RP_API rp_vec3 rp_mat4_direction(rp_mat4 matrix, rp_vec3 direction);

#ifdef __cplusplus
}
#endif
#endif
