/* A triangle, segment or point of an instance, as the visitor hands it to a query. */
#ifndef RP_QUERY_PRIMITIVE_H
#define RP_QUERY_PRIMITIVE_H

#include "geometry/closest.h"
#include "geometry/patches.h"
#include "query/filter.h"
#include "region/frustum.h"

/* A segment or a point repeats its last corner. */
typedef struct rpi_primitive {
    const rpi_instance *instance;
    uint32_t number; /* of a shape, its face */
    uint32_t corner_count, vertices[3];
    rp_vec3 local[3], corners[3]; /* in object space, and from the query's origin */
} rpi_primitive;

/* Gives it its `corners`. False if it is not drawn: a corner is not finite, or the instance's
 * placement squeezes it to no area. */
bool rpi_primitive_place(rpi_primitive *primitive);

/* Of a mesh. It returns what rpi_primitive_place does. */
bool rpi_primitive_fetch(rpi_primitive *primitive, const rpi_instance *instance, uint32_t number);

/* The same, of a shape. */
bool rpi_primitive_of_facet(rpi_primitive *primitive, const rpi_instance *instance,
                            const rpi_facet *facet);

/* The largest magnitude among its corners' coordinates. */
static inline double rpi_primitive_reach(const rpi_primitive *primitive) {
    const rp_vec3 *corners = primitive->corners;
    return vec3_largest(
        vec3_max(vec3_max(vec3_abs(corners[0]), vec3_abs(corners[1])), vec3_abs(corners[2])));
}

/* Of the front side, at any length; zero for a segment, a point or a triangle with no area. */
static inline rp_vec3 rpi_primitive_normal(const rpi_primitive *primitive) {
    const rpi_affine *transform = &primitive->instance->transform;
    rp_vec3 first =
        rpi_affine_direction(transform, vec3_sub(primitive->local[1], primitive->local[0]));
    rp_vec3 second =
        rpi_affine_direction(transform, vec3_sub(primitive->local[2], primitive->local[0]));
    return vec3_scale(vec3_cross(first, second), primitive->instance->flipped ? -1 : 1);
}

/* From the query's origin, by the weights of its corners. */
static inline rp_vec3 rpi_primitive_point(const rpi_primitive *primitive, rp_vec3 weights) {
    return rpi_blend(primitive->corners, weights);
}

/* Fills in a face, line or point hit, but for its `distance`, `t` and `pixels`. `towards` is the
 * direction in which it is seen. */
void rpi_describe_primitive(rp_hit *hit, const rpi_primitive *primitive, rp_vec3 weights,
                            rp_vec3 towards);

/* World units within which a point counts as on a surface whose largest coordinate, in its own
 * space, is this one: four float steps. */
double rpi_on_tolerance(const rpi_affine *placement, double largest);

/* The most that this can be for any of its points. An endless plane has none. */
static inline double rpi_object_tolerance(const rpi_object *object) {
    const rpi_hull *hull = &object->geometry->hull;
    rp_vec3 reach =
        vec3_add(vec3_abs(vec3_from_floats(hull->centre)), vec3_from_floats(hull->half));
    return vec3_finite(reach) ? rpi_on_tolerance(&object->placement, vec3_largest(reach)) : 0;
}

static inline double rpi_primitive_tolerance(const rpi_primitive *primitive) {
    const rp_vec3 *local = primitive->local;
    return rpi_on_tolerance(&primitive->instance->transform,
                            vec3_largest(vec3_max(vec3_max(vec3_abs(local[0]), vec3_abs(local[1])),
                                                  vec3_abs(local[2]))));
}

/* ---- clip.c ---- */

/* A convex part of a primitive. Each corner is the three weights that give it. */
typedef struct rpi_clipped {
    uint32_t count;
    rp_vec3 corners[3 + RPI_MOST_PLANES];
} rpi_clipped;

/* Keeps what is on the inner side of the planes. A part of one or two corners stays so. */
void rpi_clip_part(rpi_clipped *part, const rpi_primitive *primitive, const rpi_frustum *frustum);

/* The same for all of a primitive. */
void rpi_clip_primitive(rpi_clipped *part, const rpi_primitive *primitive,
                        const rpi_frustum *frustum);

/* The same, but it errs outward: what only touches the frustum keeps a part. */
void rpi_clip_loosely(rpi_clipped *part, const rpi_primitive *primitive,
                      const rpi_frustum *frustum);

/* One of the triangles that cover a part; a segment or a point is one. False past the last. */
static inline bool rpi_fan_of(const rpi_clipped *part, uint32_t index, rp_vec3 fan[3]) {
    for (uint32_t i = 0; i < 3 && part->count; i++) {
        fan[i] = part->corners[i ? rpi_min(index + i, part->count - 1) : 0];
    }
    return index ? index + 2 < part->count : part->count > 0;
}

#endif
