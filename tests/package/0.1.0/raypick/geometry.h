/* What objects are made of: meshes, heightfields and shapes, each shared by any number. */
#ifndef RAYPICK_GEOMETRY_H
#define RAYPICK_GEOMETRY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_geometry rp_geometry;

/* Larger geometry is refused with RP_ERROR_LIMIT before any of it is read. */
#define RP_MAX_PRIMITIVES 1000000000u

typedef enum rp_topology {
    RP_TRIANGLES = 0,
    RP_LINES = 1,      /* two vertices a segment */
    RP_LINE_STRIP = 2, /* one polyline */
    RP_POINTS = 3
} rp_topology;

/* Flags of a mesh or a heightfield. */
enum {
    /* Do not wait for the index, now or in rp_geometry_update. Queries scan instead, with the same
     * answers, until rp_geometry_build or rp_scene_build has finished it. */
    RP_DEFER_INDEX = 1 << 0,
    /* Quicker picks on triangles for a slower build and about six times the memory. */
    RP_FAST_INDEX = 1 << 1,
    /* Copy every buffer. Otherwise they are borrowed until the geometry is destroyed, and never
     * written. */
    RP_COPY_BUFFERS = 1 << 2
};

typedef enum rp_wrap { RP_WRAP_REPEAT = 0, RP_WRAP_CLAMP = 1, RP_WRAP_MIRROR = 2 } rp_wrap;

/* An alpha mask over a run of triangles: queries pass through where the nearest texel, as
 * 0..1, is below the cutoff. UV (0, 0) is the outer corner of the first texel. */
typedef struct rp_cutout {
    uint32_t size;
    uint32_t first_triangle;
    uint32_t triangle_count; /* 0 means all the rest */
    uint32_t uv_stride;      /* bytes; 0 means 8 */
    uint32_t width, height;  /* texels */
    uint32_t texel_stride;   /* bytes; 0 means 1. For RGBA give 4, and point at the first A. */
    uint32_t row_stride;     /* bytes; 0 means width * texel_stride */
    uint32_t wrap_u, wrap_v; /* rp_wrap */
    double cutoff;           /* 0 means 0.5 */
    const float *uvs;        /* two floats for each vertex of the mesh */
    const uint8_t *alpha;
} rp_cutout;

typedef struct rp_mesh_desc {
    uint32_t size;
    uint32_t flags;
    uint32_t topology; /* rp_topology */
    uint32_t vertex_count;
    uint32_t stride; /* bytes from one position to the next, a multiple of 4; 0 means 12 */
    uint32_t index_count;
    uint32_t cutout_count;
    uint32_t reserved; /* 0 */

    const float *positions;  /* x, y, z. A primitive with a NaN or infinite corner is never hit. */
    const uint32_t *indices; /* with neither kind of index, the vertices are taken in order */
    const uint16_t *indices16; /* in place of `indices` */

    /* For each primitive, your number for its polygon or part, below RP_MAX_PRIMITIVES. Hits and
     * selections report it, and a side shared by two triangles of one face is no edge. */
    const uint32_t *faces;

    const rp_cutout *cutouts; /* ascending, not overlapping; each has its size set */
    const rp_host *host;
} rp_mesh_desc;

/* A grid of heights. Vertex row * columns + column lies at (column, height, row); the object's
 * transform gives the spacing. The cell at (column, row) is face row * (columns - 1) + column, and
 * its two triangles, 2 * face and the next, face +Y and meet on the diagonal from
 * (column + 1, row) to (column, row + 1). A NaN height makes a hole. */
typedef struct rp_heightfield_desc {
    uint32_t size;
    uint32_t flags;
    uint32_t columns, rows; /* of vertices: from 2 to 2^24 each */
    const float *heights;
    const rp_host *host;
} rp_heightfield_desc;

/* Centred on the origin, with the axis along Y. The faces of a box are 0..5 for -X, +X, -Y, +Y,
 * -Z, +Z; of a cylinder or a capsule 0 for the side, 1 the bottom and 2 the top. */
typedef enum rp_shape_kind {
    RP_SHAPE_BOX = 0,      /* half_size */
    RP_SHAPE_SPHERE = 1,   /* radius */
    RP_SHAPE_CAPSULE = 2,  /* radius; half_size.y reaches the centre of each cap */
    RP_SHAPE_CYLINDER = 3, /* radius, half_size.y */
    RP_SHAPE_PLANE = 4     /* y = 0, facing +Y; half_size.x and .z, where 0 means endless */
} rp_shape_kind;

typedef struct rp_shape_desc {
    uint32_t size;
    uint32_t kind; /* rp_shape_kind */
    rp_vec3 half_size;
    double radius;
    const rp_host *host;
    void *reserved; /* NULL */
} rp_shape_desc;

/* A shape of your own. */
typedef struct rp_custom_desc {
    uint32_t size;
    uint32_t reserved; /* 0 */
    rp_box bounds;     /* holds all of it, in object space */

    /* Finds the first surface on an object-space ray, from t_min to t_max, and gives its t, its
     * outward normal (of any length) and, if you like, a face number. It is asked again from just
     * past a hit when a query needs the next, and from every thread that queries. */
    bool (*intersect)(void *user, const rp_ray *ray, double *t, rp_vec3 *normal, uint32_t *face);
    void *user;

    const rp_host *host;
    void *reserved_pointer; /* NULL */
} rp_custom_desc;

RP_API rp_status rp_mesh_create(const rp_mesh_desc *desc, rp_geometry **geometry);
RP_API rp_status rp_heightfield_create(const rp_heightfield_desc *desc, rp_geometry **geometry);
RP_API rp_status rp_shape_create(const rp_shape_desc *desc, rp_geometry **geometry);
RP_API rp_status rp_custom_create(const rp_custom_desc *desc, rp_geometry **geometry);

/* Also removes its objects from their scenes, so that borrowed buffers may be freed at once.
 * NULL is allowed, as in every destroy function. */
RP_API void rp_geometry_destroy(rp_geometry *geometry);

/* Says that a mesh's positions or a heightfield's heights changed: in place (pass NULL), or to
 * another buffer of the same length and stride. Every scene that uses it follows. Call it
 * before the next query. With RP_COPY_BUFFERS the values are needed, and copied again. Indices and
 * faces cannot change. If memory runs out it still succeeds, and queries scan. */
RP_API rp_status rp_geometry_update(rp_geometry *geometry, const float *values);

/* Seconds from any fixed moment: glfwGetTime, or rp_seconds from <raypick/pool.h>. */
typedef double rp_clock(void);

/* Works on a deferred index for about `seconds` (INFINITY finishes it), and always for one short
 * step. With a NULL clock the time is estimated from the work done. `progress`, which may be NULL,
 * rises from 0 and is 1 only when nothing is left. */
RP_API rp_status rp_geometry_build(rp_geometry *geometry, double seconds, rp_clock *clock,
                                   double *progress);

typedef struct rp_geometry_info {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t primitive_count;
    uint32_t indexed; /* 0 while queries scan */
    uint64_t bytes;   /* held by the library */
    rp_box bounds;    /* holds all of it, in object space; may be loose until it is indexed */
} rp_geometry_info;

RP_API rp_status rp_geometry_get_info(const rp_geometry *geometry, rp_geometry_info *info);

#ifdef __cplusplus
}
#endif
#endif
