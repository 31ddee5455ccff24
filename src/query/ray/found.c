/* Filtering and ordering what a search found, and telling it as a hit. */
#include "query/ray/search.h"

#include "common/sized.h"

#include "query/ray/describe.h"

/* `triangle` is room for the result to point at. */
static rpi_ray_point point_of(const rpi_ray_search *search, const rpi_found *found,
                              rpi_triangle *triangle) {
    *triangle = rpi_found_triangle(search, found);
    return (rpi_ray_point){&found->crossing, found->on_triangle ? triangle : NULL};
}

int rpi_found_distance_order(const rpi_ray_search *search, const rpi_found *a, const rpi_found *b) {
    rpi_triangle first, second;
    return rpi_crossing_order(&search->ray, point_of(search, a, &first),
                              point_of(search, b, &second));
}

int rpi_found_order(const rpi_ray_search *search, const rpi_found *a, const rpi_found *b) {
    int order = rpi_found_distance_order(search, a, b);
    if (order == 0 && a->slot != b->slot) {
        return rpi_id_at(search->query->scene, a->slot) < rpi_id_at(search->query->scene, b->slot)
                   ? -1
                   : 1;
    }
    order = order ? order : rpi_found_is_cap(a) - rpi_found_is_cap(b);
    return order ? order : (a->primitive > b->primitive) - (a->primitive < b->primitive);
}

bool rpi_passes_filter(const rpi_ray_search *search, const rpi_found *found) {
    const rpi_query *query = search->query;
    const rpi_object *object = rpi_object_at(query->scene, found->slot);
    for (uint32_t i = 0; i < query->filter.clip_count && !rpi_found_is_cap(found); i++) {
        rpi_triangle triangle;
        if (rpi_crossing_side(&search->ray, point_of(search, found, &triangle),
                              query->filter.clip[i]) < 0) {
            return false;
        }
    }
    if (!rpi_may_have_holes(query, object->geometry)) {
        return !rpi_is_culled(query, object, found->crossing.against != found->flipped);
    }
    rp_hit candidate;
    rpi_describe_found(&candidate, search, found);
    return rpi_filter_keeps(query, object, &candidate);
}

void rpi_offer_found(rpi_ray_search *search, const rpi_found *found) {
    if (search->offer) {
        if (!(found->crossing.t - found->crossing.t_error > search->limit) &&
            rpi_passes_filter(search, found)) {
            search->offer(search, found);
        }
    } else if ((search->best.slot == RPI_NONE ||
                rpi_found_order(search, found, &search->best) < 0) &&
               rpi_passes_filter(search, found)) {
        search->best = *found;
        rpi_follow_best(search);
    }
}

void rpi_try_triangle(rpi_ray_search *search, rpi_found *found) {
    rpi_triangle triangle = rpi_found_triangle(search, found);
    if (rpi_cross(&search->ray, &triangle, &found->crossing)) {
        rpi_offer_found(search, found);
    }
}

void rpi_describe_crossing(rp_hit *hit, const rp_ray *ray, const rpi_crossing *crossing,
                           const rpi_triangle *triangle, bool flipped) {
    hit->kind = RP_HIT_FACE;
    describe_crossing(hit, ray, crossing, triangle ? triangle->corners : NULL,
                      triangle ? triangle->placement : NULL, false, flipped);
}

void rpi_describe_found(rp_hit *hit, const rpi_ray_search *search, const rpi_found *found) {
    if (rpi_found_is_cap(found)) {
        const rpi_crossing *crossing = &found->crossing;
        rpi_name_cap(hit, search->query, found->slot, found->primitive,
                     rpi_ray_at(&search->ray, crossing->t));
        hit->t = crossing->t;
        hit->distance = crossing->t * vec3_length(search->ray.direction);
        hit->front = crossing->against;
        return;
    }
    hit->size = sizeof *hit;
    describe_found(hit, search, found);
    if (!found->on_triangle &&
        rpi_object_at(search->query->scene, found->slot)->geometry->kind == RPI_SPLATS) {
        hit->kind = RP_HIT_SPLAT;
        hit->ends[0] = hit->ends[1] = found->primitive;
    }
}

void rpi_write_best(rp_hit *hit, const rpi_ray_search *search) {
    bool missed = search->best.slot == RPI_NONE || rpi_found_blocks(search->query, &search->best);
    uint32_t size = hit->size;
    if (missed || size > sizeof *hit) {
        SIZED_WRITE(hit, &(rp_hit){0});
    }
    if (!missed) {
        rpi_describe_found(hit, search, &search->best);
        hit->size = size;
    }
}
