/* A convex volume, as planes. They stay planes under any matrix, so one form serves every space. */
#ifndef RP_REGION_FRUSTUM_H
#define RP_REGION_FRUSTUM_H

#include "base/boxes.h"
#include "base/plane.h"

enum { RPI_MOST_PLANES = 48 };

/* Each plane is a function of (world point - origin), and is not negative inside. */
typedef struct rpi_frustum {
    rp_vec3 origin;
    uint32_t count;
    rp_plane planes[RPI_MOST_PLANES];
} rpi_frustum;

static inline bool rpi_frustum_holds(const rpi_frustum *frustum, rp_vec3 from_origin) {
    for (uint32_t i = 0; i < frustum->count; i++) {
        if (!(rpi_plane_at(frustum->planes[i], from_origin) >= 0)) {
            return false;
        }
    }
    return true;
}

/* A plane times `scale`, for points within +-`reach` once they are transformed. Its error covers 64
 * roundings of a double, so that no cull disagrees with a test of a transformed point; and a normal
 * that underflows as a float, times the largest coordinate. */
static inline rpi_rough_plane rpi_plane_into(rp_plane plane, const rpi_affine *transform,
                                             rp_vec3 reach, double scale) {
    const double rounding = 0x1p-47, underflow = 0x1p-64;
    return (rpi_rough_plane){rpi_plane_scale(rpi_plane_within(plane, transform), scale),
                             rounding * scale * rpi_plane_magnitude(plane, reach) + underflow};
}

#endif
