/* The surface of a shape as triangles, for the queries that have no formula for it. A round one is
 * a tree of ever smaller patches that is never stored: a query splits only those that it needs. */
#ifndef RP_GEOMETRY_PATCHES_H
#define RP_GEOMETRY_PATCHES_H

#include "base/aabb.h"
#include "geometry/shape.h"

enum { RPI_MOST_PATCHES = 16 };

/* Two triangles: corners 0, 1, 2 and corners 2, 3, 0. They face outward. */
typedef struct rpi_quad {
    rp_vec3 corners[4];
    uint32_t vertices[4]; /* of a box or a bounded plane */
    uint32_t face;
} rpi_quad;

/* The faces of a box or a plane; 0 for a round shape. An endless plane is given as far as doubles
 * can follow it, round the point `near`. */
uint32_t rpi_flat_shape_quads(const rpi_shape *shape, rp_vec3 near, rpi_quad quads[6]);

/* A stretch of a round shape's profile, turned about Y within one quadrant. */
typedef struct rpi_patch {
    int8_t end; /* -1 for the bottom, 0 for the side and 1 for the top */
    uint8_t quadrant;
    float turn, turn_width, along, along_width; /* from 0 to 1 */
} rpi_patch;

uint32_t rpi_shape_patches(const rpi_shape *shape, rpi_patch patches[RPI_MOST_PATCHES]);

/* Toward `steps` in each quarter turn, a power of two. The chords then stay within 1 / steps^2 of
 * the radius from the surface. Returns 0 once the patch is that fine. */
uint32_t rpi_patch_split(const rpi_shape *shape, const rpi_patch *patch, uint32_t steps,
                         rpi_patch parts[RPI_MOST_PATCHES]);

static inline uint32_t rpi_patch_face(const rpi_shape *shape, const rpi_patch *patch) {
    return shape->kind == RP_SHAPE_SPHERE || !patch->end ? 0 : patch->end < 0 ? 1 : 2;
}

rpi_quad rpi_patch_quad(const rpi_shape *shape, const rpi_patch *patch);

/* Around all of the patch's surface. */
rpi_aabb rpi_patch_bounds(const rpi_shape *shape, const rpi_patch *patch);

#endif
