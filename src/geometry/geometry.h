/* A geometry of any kind. */
#ifndef RP_GEOMETRY_GEOMETRY_H
#define RP_GEOMETRY_GEOMETRY_H

#include "geometry/mesh.h"
#include "geometry/shape.h"
#include <raypick/scene.h>

/* What a scene bounds its objects by: a box, and in it an ellipsoid with the same proportions. A
 * turned ellipsoid has a much smaller box than a turned box has. */
typedef struct rpi_hull {
    float centre[3], half[3]; /* `half` is negative if it is empty, and infinite if endless */
    float swell;              /* the ellipsoid's axes over `half` */
} rpi_hull;

/* That of the ellipsoid through the box's corners, the square root of 3, rounded up. */
#define RPI_GREATEST_SWELL 1.7321F

/* One geometry in one scene. Through it a change to the geometry reaches its objects. */
typedef struct rpi_use {
    rp_scene *scene; /* NULL while a geometry's first use is free */
    struct rpi_use *next;
    uint32_t first_object, object_count;
    uint32_t pending; /* its place in the scene's list of unfinished work, or RPI_NONE */
} rpi_use;

struct rp_geometry {
    const rp_host *host; /* its own copy, or one that all small geometries share */
    union {
        struct {
            rpi_bvh bvh; /* what queries traverse: the index, or until then the coarse bounds */
            rpi_mesh mesh;
            struct rpi_index *index; /* NULL for a mesh that is too small to need one */
        };
        rpi_shape shape;
        rp_custom_desc custom;
    };
    rpi_kind kind;
    rpi_hull hull;
    rpi_use use; /* the first; any others are allocated */
};

/* NULL for a shape. */
RPI_INLINE const rpi_mesh *rpi_mesh_of(const rp_geometry *geometry) {
    return rpi_kind_is_mesh(geometry->kind) ? &geometry->mesh : NULL;
}

/* A shape's primitives are its faces. */
RPI_INLINE uint32_t rpi_face_of(const rp_geometry *geometry, uint32_t primitive) {
    return rpi_kind_is_mesh(geometry->kind) ? rpi_mesh_face(&geometry->mesh, primitive) : primitive;
}

/* In its own space; infinite for an endless plane. */
rp_box rpi_geometry_bounds(const rp_geometry *geometry);

/* A hull with no ellipsoid to speak of. */
rpi_hull rpi_hull_around(rp_box box);

static inline bool rpi_hulls_equal(const rpi_hull *a, const rpi_hull *b) {
    return vec3_equal(vec3_from_floats(a->centre), vec3_from_floats(b->centre)) &&
           vec3_equal(vec3_from_floats(a->half), vec3_from_floats(b->half)) && a->swell == b->swell;
}

/* The least swell that holds some of a mesh's vertices. */
float rpi_hull_swell(const rpi_hull *hull, const rpi_mesh *mesh, rpi_run vertices);

#endif
