/* The kinds of geometry. Whatever depends on the kind is a switch with no default, so that the
 * compiler lists the places where a new one is missing. */
#ifndef RP_GEOMETRY_KIND_H
#define RP_GEOMETRY_KIND_H

#include "base/compiler.h"

typedef enum rpi_kind {
    RPI_TRIANGLES,
    RPI_HEIGHTFIELD,
    RPI_LINES,
    RPI_POINTS,
    RPI_SPLATS, /* points to every query but a ray; their boxes hold their ellipsoids */
    RPI_SHAPE,
    RPI_CUSTOM
} rpi_kind;

/* What a kind is made of, as bits, so that a query can ask for several. */
typedef enum rpi_dimension {
    RPI_DIMENSION_POINTS = 1 << 0,
    RPI_DIMENSION_LINES = 1 << 1,
    RPI_DIMENSION_SURFACES = 1 << 2,
    RPI_ANY_DIMENSION = 7
} rpi_dimension;

RPI_INLINE rpi_dimension rpi_dimension_of(rpi_kind kind) {
    switch (kind) {
    case RPI_POINTS:
    case RPI_SPLATS:
        return RPI_DIMENSION_POINTS;
    case RPI_LINES:
        return RPI_DIMENSION_LINES;
    case RPI_TRIANGLES:
    case RPI_HEIGHTFIELD:
    case RPI_SHAPE:
    case RPI_CUSTOM:
        break;
    }
    return RPI_DIMENSION_SURFACES;
}

/* Whether it has numbered vertices and primitives (an rpi_mesh), and a BVH over them. */
RPI_INLINE bool rpi_kind_is_mesh(rpi_kind kind) {
    switch (kind) {
    case RPI_SHAPE:
    case RPI_CUSTOM:
        return false;
    case RPI_TRIANGLES:
    case RPI_HEIGHTFIELD:
    case RPI_LINES:
    case RPI_POINTS:
    case RPI_SPLATS:
        break;
    }
    return true;
}

#endif
