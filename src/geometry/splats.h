/* Gaussian splats (Kerbl, Kopanas, Leimkuehler and Drettakis, "3D Gaussian Splatting for Real-Time
 * Radiance Field Rendering", 2023): a mesh of points, each with an ellipsoid and an opacity. */
#ifndef RP_GEOMETRY_SPLATS_H
#define RP_GEOMETRY_SPLATS_H

#include "base/host.h"
#include "geometry/mesh.h"

/* In deviations. Farther from its centre a splat has no alpha. */
#define RPI_SPLAT_REACH 3.0

typedef enum rpi_splat_field {
    RPI_DEVIATIONS,
    RPI_ROTATION,
    RPI_OPACITY,
    RPI_SPLAT_FIELDS
} rpi_splat_field;

typedef struct rpi_splats {
    const char *buffers[RPI_SPLAT_FIELDS];
    uint32_t strides[RPI_SPLAT_FIELDS];
} rpi_splats;

static inline uint32_t rpi_splat_field_size(int field) {
    return (field == RPI_DEVIATIONS ? 3 : field == RPI_ROTATION ? 4 : 1) * (uint32_t)sizeof(float);
}

RPI_INLINE const float *rpi_splat_values(const rpi_splats *splats, rpi_splat_field field,
                                         uint32_t splat) {
    return (const float *)(const void *)(splats->buffers[field] +
                                         (size_t)splat * splats->strides[field]);
}

/* The radius of a ball that holds it. */
RPI_INLINE double rpi_splat_radius(const rpi_splats *splats, uint32_t splat) {
    return RPI_SPLAT_REACH *
           vec3_largest(vec3_from_floats(rpi_splat_values(splats, RPI_DEVIATIONS, splat)));
}

/* Checks every value. The caller gives the mesh a lasting copy of `splats`. */
rp_status rpi_splats_init(rpi_mesh *mesh, rpi_splats *splats, const rp_splats_desc *desc);

/* Where a line passes a splat at the fewest deviations. */
typedef struct rpi_splat_pass {
    double t;       /* in lengths of the direction, from the foot of the perpendicular */
    double alpha;   /* above 0 */
    rp_vec3 normal; /* of the plane in which parallel lines pass it; against the direction */
} rpi_splat_pass;

/* `offset` leads from the line to the centre, square to it. False where it has no alpha. */
bool rpi_splat_cross(const rpi_splats *splats, uint32_t splat, rp_vec3 offset, rp_vec3 direction,
                     rpi_splat_pass *pass);

#endif
