/* Tells a crossing as a hit. It is compiled once for each wide header. */

/* Held within the triangle's box, so that a hit on a level floor is at exactly its height. */
RPI_INLINE wide position_on(const wide corners[3], const rpi_affine *placement, bool only_moves,
                            wide on_ray, const rpi_crossing *crossing) {
    wide a = corners[0], b = corners[1], c = corners[2], origin = wide_of(placement->origin);
    if (!only_moves) {
        a = wide_direction(placement, a);
        b = wide_direction(placement, b);
        c = wide_direction(placement, c);
    }
    if (RPI_UNLIKELY(isinf(crossing->t))) { /* the direction is so short that t overflows */
        on_ray = wide_add(wide_add(origin, wide_scale(a, crossing->weights[0])),
                          wide_scale(b, crossing->weights[1]));
        on_ray = wide_add(on_ray, wide_scale(c, crossing->weights[2]));
    }
    on_ray = wide_max(on_ray, wide_add(wide_min(wide_min(a, b), c), origin));
    return wide_min(on_ray, wide_add(wide_max(wide_max(a, b), c), origin));
}

/* With no placement there is no triangle. */
RPI_INLINE void describe_crossing(rp_hit *hit, const rp_ray *ray, const rpi_crossing *crossing,
                                  const wide corners[3], const rpi_affine *placement,
                                  bool only_moves, bool flipped) {
    const wide zero = wide_of(vec3(0, 0, 0)); /* adding it turns -0 into 0 */
    wide position =
        wide_add(wide_of(ray->origin), wide_scale(wide_of(ray->direction), crossing->t));
    position =
        placement ? position_on(corners, placement, only_moves, position, crossing) : position;
    double length = vec3_length(crossing->normal);
    length = length == 0 ? 1 : length;
    hit->position = wide_vec3(wide_add(position, zero));
    hit->normal = wide_vec3(
        wide_add(wide_divide(wide_of(crossing->normal), flipped ? -length : length), zero));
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
    const wide corners[3] = {wide_from_floats(found->corners[0]),
                             wide_from_floats(found->corners[1]),
                             wide_from_floats(found->corners[2])};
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
