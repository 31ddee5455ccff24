/* Gaussian splats, as PLY files hold them. */
#ifndef RP_IO_SCANS_SPLATS_H
#define RP_IO_SCANS_SPLATS_H

#include "io/mesh/soup.h"

/* For the last vertex, as training leaves them: logarithms, a logit, and the coefficients of the
 * constant spherical harmonic. */
void rpio_add_trained_shape(mesh_soup *soup, const double scales[3], const double rotation[4],
                            double opacity);
void rpio_add_trained_color(mesh_soup *soup, const double coefficients[3]);

/* In the compressed PLY of PlayCanvas, each splat's numbers are steps within its chunk's ranges. */
enum { SPLATS_PER_CHUNK = 256 };

typedef struct splat_range {
    double low[3], high[3];
} splat_range;

typedef struct splat_chunk {
    splat_range position, scale, color;
} splat_chunk;

/* `packed` is the position, the rotation, the scale and the colour. */
void rpio_add_packed_splat(mesh_soup *soup, const splat_chunk *chunk, const uint32_t packed[4]);

#endif
