/* The surface of a shape as triangles, for the queries that have no formula for it. A round or
 * custom one is a tree of ever smaller patches that is never stored: a query splits only those that
 * it needs. A flat one is a single patch. */
#ifndef RP_GEOMETRY_PATCHES_H
#define RP_GEOMETRY_PATCHES_H

#include "geometry/geometry.h"

enum { RPI_MOST_PATCHES = 16 };

/* Of a round shape, a stretch of its profile that is turned about Y within one quadrant. Of a
 * custom one, a cube of the cells that its bounds are divided into. */
typedef struct rpi_patch {
    int8_t end; /* -1 for the bottom, 0 for the side and 1 for the top */
    uint8_t quadrant;
    uint8_t first_cell[3], cell_count;
    float turn, turn_width, along, along_width; /* from 0 to 1 */
} rpi_patch;

/* It faces outward. Side 2 is the diagonal of a quad, except on a custom shape. */
typedef struct rpi_facet {
    rp_vec3 corners[3];
    uint32_t vertices[3]; /* of a box or a bounded plane */
    uint32_t face;
} rpi_facet;

/* Returns false to end the search. */
typedef bool rpi_facet_taker(void *context, const rpi_facet *facet);

/* These take any geometry that is no mesh. */

static inline bool rpi_is_flat_shape(const rp_geometry *geometry) {
    return geometry->kind == RPI_SHAPE && geometry->shape.radius == 0;
}

uint32_t rpi_first_patches(const rp_geometry *geometry, rpi_patch patches[RPI_MOST_PATCHES]);

/* Returns 0 once the patch is fine enough. For a round shape that is at `steps` in each quarter
 * turn, a power of two. The chords then stay within 1 / steps^2 of the radius from the surface. */
uint32_t rpi_patch_split(const rp_geometry *geometry, const rpi_patch *patch, uint32_t steps,
                         rpi_patch parts[RPI_MOST_PATCHES]);

/* Around all of the patch's surface. */
rpi_aabb rpi_patch_bounds(const rp_geometry *geometry, const rpi_patch *patch);

/* RPI_NONE if it may have several. */
uint32_t rpi_patch_face(const rp_geometry *geometry, const rpi_patch *patch);

/* Of a patch that is fine enough. An endless plane is given as far as doubles can follow it, round
 * the point that `transform` takes to the origin. False if it was ended. */
bool rpi_each_facet(const rp_geometry *geometry, const rpi_patch *patch,
                    const rpi_affine *transform, rpi_facet_taker *take, void *context);

/* ---- marching.c: a custom shape's part in those ---- */

enum { RPI_CUSTOM_CELLS = 32, RPI_MARCHED_CELLS = 4 }; /* across its bounds, and the least patch */

rp_box rpi_cells_box(const rp_custom_desc *custom, const rpi_patch *patch);
bool rpi_march_cells(const rp_custom_desc *custom, const rpi_patch *patch, rpi_facet_taker *take,
                     void *context);

#endif
