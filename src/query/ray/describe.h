/* Tells a crossing as a hit. */
#ifndef RP_QUERY_RAY_DESCRIBE_H
#define RP_QUERY_RAY_DESCRIBE_H

#include "query/ray/search.h"

/* Held within the triangle's box, so that a hit on a level floor is at exactly its height. */
RPI_INLINE rp_vec3 position_on(const rp_vec3 corners[3], const rpi_affine *placement,
                               bool only_moves, rp_vec3 on_ray, const double *weights) {
    rp_vec3 a = corners[0], b = corners[1], c = corners[2], origin = placement->origin;
    if (!only_moves) {
        a = rpi_affine_direction(placement, a);
        b = rpi_affine_direction(placement, b);
        c = rpi_affine_direction(placement, c);
    }
    if (RPI_UNLIKELY(weights)) { /* the direction is so short that t overflows */
        on_ray =
            vec3_along(vec3_along(vec3_along(origin, a, weights[0]), b, weights[1]), c, weights[2]);
    }
    on_ray = vec3_max(on_ray, vec3_add(vec3_min(vec3_min(a, b), c), origin));
    return vec3_min(on_ray, vec3_add(vec3_max(vec3_max(a, b), c), origin));
}

/* With no placement there is no triangle. */
RPI_INLINE void describe_crossing(rp_hit *hit, const rp_ray *ray, const rpi_crossing *crossing,
                                  const rp_vec3 corners[3], const rpi_affine *placement,
                                  bool only_moves, bool flipped) {
    const rp_vec3 zero = vec3(0, 0, 0); /* adding it turns -0 into 0 */
    rp_vec3 position = vec3_add(ray->origin, vec3_scale(ray->direction, crossing->t));
    position = placement ? position_on(corners, placement, only_moves, position,
                                       isinf(crossing->t) ? crossing->weights : NULL)
                         : position;
    double length = vec3_length(crossing->normal);
    length = length == 0 ? 1 : length;
    hit->position = vec3_add(position, zero);
    hit->normal = vec3_add(vec3_divide(crossing->normal, flipped ? -length : length), zero);
    hit->t = crossing->t;
    hit->distance = crossing->t * vec3_length(ray->direction);
    if (RPI_UNLIKELY(isinf(crossing->t))) {
        hit->distance = copysign(vec3_length(vec3_sub(hit->position, ray->origin)), crossing->t);
    }
    hit->front = crossing->against != flipped;
    hit->pixels = hit->ends[0] = hit->ends[1] = 0;
    for (int i = 0; i < 3; i++) {
        hit->barycentric[i] = crossing->weights[i];
    }
}

/* All but its size. */
RPI_INLINE void describe_found(rp_hit *hit, const rpi_ray_search *search, const rpi_found *found) {
    const rpi_object *object = rpi_object_at(search->query->scene, found->slot);
    const rp_vec3 corners[3] = {vec3_from_floats(found->corners[0]),
                                vec3_from_floats(found->corners[1]),
                                vec3_from_floats(found->corners[2])};
    describe_crossing(hit, &search->ray, &found->crossing, corners,
                      found->on_triangle ? &object->placement : NULL,
                      object->flags & RPI_ONLY_MOVES, found->flipped);
    rpi_hit_name(hit, object, found->slot, found->primitive);
    for (int i = 0; i < 3; i++) {
        hit->corners[i] = found->vertices[i];
    }
    for (uint32_t i = 0; RPI_UNLIKELY(found->welded) && i < 3; i++) {
        hit->corners[i] = rpi_mesh_index(&object->geometry->mesh, 3 * found->primitive + i);
    }
}

#endif
