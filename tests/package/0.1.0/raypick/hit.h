/* What a query found. */
#ifndef RAYPICK_HIT_H
#define RAYPICK_HIT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rp_hit_kind {
    RP_HIT_NONE = 0,
    RP_HIT_FACE = 1, /* a triangle, or the surface of a shape */
    RP_HIT_VERTEX = 2,
    RP_HIT_MIDPOINT = 3,
    RP_HIT_EDGE = 4,
    RP_HIT_LINE = 5,
    RP_HIT_POINT = 6
} rp_hit_kind;

/* Start with RP_INIT(rp_hit). A miss sets every field but `size` to zero. On a shape,
 * `primitive` is the face, and there are no corners or weights. */
typedef struct rp_hit {
    uint32_t size;
    uint32_t kind; /* rp_hit_kind */
    rp_id object;
    uint64_t tag; /* the object's */

    rp_vec3 position; /* world space */
    rp_vec3 normal;   /* unit, of the front side, in world space; zero for lines and points */
    double distance;  /* world units from the ray's origin; negative behind an orthographic eye */
    double t;         /* the same in lengths of the ray's direction */
    double pixels;    /* window units from the cursor; 0 for what lies under it */

    double barycentric[3]; /* the weights of `corners` at `position` */
    uint32_t corners[3];   /* the primitive's vertices; a segment or point repeats its last */
    uint32_t primitive;    /* the triangle, segment or point, counted within its geometry */
    uint32_t face;         /* from the mesh's face table; without one, `primitive` */
    uint32_t front;        /* 1 if seen from the side that (b - a) x (c - a) points to */
    uint32_t ends[2];      /* the vertices of an edge, midpoint or line; of a vertex or point,
                              that vertex twice */
} rp_hit;

/* Blends a vertex attribute (UV, normal, colour) of `components` floats at a hit on a mesh or a
 * heightfield. `stride` is in bytes; 0 means packed. */
RP_API rp_status rp_hit_interpolate(const rp_hit *hit, const float *attribute, uint32_t stride,
                                    uint32_t components, float *value);

#ifdef __cplusplus
}
#endif
#endif
