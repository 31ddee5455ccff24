/* The parts of a ray's search that need no SIMD. */
#include "query/ray/search.h"

#include "geometry/custom.h"
#include "query/ray/splats.h"

static void search_every_triangle(rpi_ray_search *search, const rpi_instance *instance) {
    for (uint32_t i = 0; i < instance->mesh->primitive_count && !search->done; i++) {
        rpi_found found = {.slot = instance->slot,
                           .primitive = i,
                           .on_triangle = true,
                           .flipped = instance->flipped};
        rpi_mesh_corners(instance->mesh, i, found.vertices);
        for (int corner = 0; corner < 3; corner++) {
            float4_store(found.corners[corner],
                         rpi_narrowed(rpi_mesh_point(instance->mesh, found.vertices[corner])));
        }
        rpi_try_triangle(search, &found);
    }
}

static void offer_shape_hit(rpi_ray_search *search, const rpi_instance *instance,
                            const rpi_inverse *inverse, const rpi_shape_hit *hit) {
    if (!search->done && hit->t >= search->ray.t_min && hit->t <= search->limit) {
        rpi_offer_found(
            search, &(rpi_found){.crossing = {.t = hit->t + 0.0,
                                              .normal = rpi_inverse_normal(inverse, hit->normal),
                                              .against = hit->front},
                                 .slot = instance->slot,
                                 .primitive = hit->face,
                                 .flipped = inverse->determinant < 0 &&
                                            instance->object->flags & RP_MIRROR_FLIPS_FRONT});
    }
}

static bool to_shape_space(const rpi_instance *instance, rpi_inverse *inverse, rp_ray *ray) {
    if (!rpi_shape_invert(&instance->placement, inverse)) {
        return false;
    }
    ray->origin = rpi_rows_times(inverse->rows, vec3_sub(ray->origin, instance->placement.origin));
    ray->direction = rpi_rows_times(inverse->rows, ray->direction);
    return true;
}

static void search_shape(rpi_ray_search *search, const rpi_instance *instance) {
    rpi_inverse inverse;
    rp_ray local = search->ray;
    rpi_shape_hit hits[2];
    int count =
        to_shape_space(instance, &inverse, &local)
            ? rpi_shape_cross(&instance->geometry->shape, local.origin, local.direction, hits)
            : 0;
    for (int i = 0; i < count; i++) {
        offer_shape_hit(search, instance, &inverse, &hits[i]);
    }
}

static void search_custom(rpi_ray_search *search, const rpi_instance *instance) {
    enum {
        MOST_HITS = 4096
    }; /* a callback that never stops finding surfaces must not hang a query */
    rpi_inverse inverse;
    rp_ray local = search->ray;
    bool more = to_shape_space(instance, &inverse, &local);
    for (int i = 0; more && i < MOST_HITS && !search->done && local.t_min <= search->limit; i++) {
        rpi_shape_hit hit;
        local.t_max = search->limit;
        more = rpi_custom_cross(&instance->geometry->custom, local, &hit);
        if (more) {
            offer_shape_hit(search, instance, &inverse, &hit);
            local.t_min = nextafter(hit.t, INFINITY);
        }
    }
}

void rpi_search_without_bvh(rpi_ray_search *search, uint32_t slot) {
    rpi_instance instance;
    if (!rpi_instance_init(&instance, search->query, slot, vec3(0, 0, 0))) {
        return;
    }
    switch (instance.geometry->kind) {
    case RPI_TRIANGLES:
    case RPI_HEIGHTFIELD:
        search_every_triangle(search, &instance);
        break;
    case RPI_SHAPE:
        search_shape(search, &instance);
        break;
    case RPI_CUSTOM:
        search_custom(search, &instance);
        break;
    case RPI_LINES:
    case RPI_POINTS:
    case RPI_SPLATS:
        break;
    }
}

void rpi_search_scene(rpi_ray_search *search) {
    if (RPI_HAS_CAPS_AND_SPLATS && search->query->filter.flags & RP_CAP) {
        rpi_search_caps(search);
    }
    rpi_kernels_of(search->query->scene)->search_scene(search);
    if (RPI_HAS_CAPS_AND_SPLATS && search->query->scene->splat_count) {
        rpi_search_splats(search);
    }
}

void rpi_search_object(rpi_ray_search *search, uint32_t slot) {
    if (!search->done) {
        rpi_kernels_of(search->query->scene)->search_object(search, slot, search->ray.t_min);
    }
}

void rpi_search_group(rpi_ray_search *searches, uint32_t count, rpi_coherence *coherence) {
    enum { FEWEST_IN_PACKET = 4 };
    const rpi_ray_kernels *kernels = rpi_kernels_of(searches->query->scene);
    for (uint32_t i = 0; searches->query->filter.flags & RP_CAP && i < count; i++) {
        rpi_search_caps(&searches[i]);
    }
    if (count >= FEWEST_IN_PACKET && rpi_is_worth_trying(coherence) &&
        rpi_note_attempt(coherence, kernels->search_packet(searches, count))) {
        return;
    }
    if (count > 1 && searches->query->takes_turns) {
        kernels->search_in_turns(searches, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        kernels->search_scene(&searches[i]);
    }
}

bool rpi_find_nearest(rpi_ray_search *search, const rpi_query *query) {
    for (rpi_search_begin(search, query);
         search->tier <= RPI_ORDINARY && search->best.slot == RPI_NONE; search->tier++) {
        rpi_search_scene(search);
    }
    return search->best.slot != RPI_NONE;
}

static void search_tier_in_group(rpi_ray_search *searches, uint32_t count,
                                 rpi_coherence *coherence) {
    rpi_search_group(searches, count, coherence);
    for (uint32_t i = 0; searches->query->scene->splat_count && i < count; i++) {
        rpi_search_splats(&searches[i]);
    }
}

void rpi_find_nearest_group(rpi_ray_search *searches, uint32_t count, const rpi_query *query,
                            rpi_coherence *coherence) {
    for (uint32_t i = 0; i < count; i++) {
        rpi_search_begin(&searches[i], query);
    }
    search_tier_in_group(searches, count, coherence);
    if (searches->tier == RPI_ON_TOP) {
        for (uint32_t i = 0; i < count; i++) {
            searches[i].tier = RPI_ORDINARY;
            searches[i].done |= searches[i].best.slot != RPI_NONE;
        }
        search_tier_in_group(searches, count, coherence);
    }
}
