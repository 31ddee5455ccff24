#include "query/nearest/nearest.h"

#include "common/sized.h"
#include "query/nearest/curved.h"
#include "query/nearest/support.h"
#include "query/solid/solid.h"
#include "region/distance.h"
#include <raypick/snap.h>

typedef struct nearest_visit {
    rpi_visitor visitor;
    rpi_distance_frame frame;
    rp_hit best; /* while its kind is none, its `distance` is how far the query looks */
} nearest_visit;

static void bound_by_distance(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    rpi_rank_by_distance(&((const nearest_visit *)visitor)->frame, boxes, visitor->limit);
    if (visitor->limit < INFINITY) {
        rpi_prefetch_wanted(&visitor->instance, boxes, node);
    }
}

static uint32_t bound_meshlet_by_distance(rpi_visitor *visitor, uint32_t *record,
                                          float ranks[RPI_WIDTH]) {
    return rpi_rank_meshlet_by_distance(&((const nearest_visit *)visitor)->frame,
                                        visitor->instance.mesh, record, visitor->limit, ranks);
}

static bool is_nearer(const rp_hit *hit, const rp_hit *best) {
    if (hit->distance != best->distance || !best->kind) {
        return hit->distance <= best->distance;
    }
    if (hit->object != best->object) {
        return hit->object < best->object;
    }
    return hit->kind != best->kind ? hit->kind < best->kind : hit->primitive < best->primitive;
}

static void keep_nearest(nearest_visit *visit, const rp_hit *hit) {
    visit->best = *hit;
    visit->visitor.limit = rpi_distance_limit(hit->distance);
}

/* Gives the weights, within the primitive, of the nearest point of a part of it. */
static double closest_on_part(const rpi_primitive *primitive, const rpi_clipped *part,
                              rp_vec3 *weights) {
    double least = INFINITY;
    rp_vec3 fan[3];
    for (uint32_t i = 0; rpi_fan_of(part, i, fan); i++) {
        const rp_vec3 corners[3] = {rpi_primitive_point(primitive, fan[0]),
                                    rpi_primitive_point(primitive, fan[1]),
                                    rpi_primitive_point(primitive, fan[2])};
        rp_vec3 shares;
        double distance = vec3_length(rpi_closest_on_triangle(corners, &shares));
        *weights = distance < least ? rpi_blend(fan, shares) : *weights;
        least = min_double(distance, least);
    }
    return least;
}

static void try_nearest_primitive(rpi_visitor *visitor, const rpi_primitive *primitive,
                                  bool inside) {
    (void)inside;
    nearest_visit *visit = (nearest_visit *)visitor;
    rp_vec3 weights;
    double distance = vec3_length(rpi_closest_on_triangle(primitive->corners, &weights));
    if (!(distance <= visitor->limit) ||
        (primitive->corner_count == 3 && vec3_largest(rpi_primitive_normal(primitive)) == 0)) {
        return;
    }
    if (visitor->frustum->count) {
        rpi_clipped part;
        rpi_clip_primitive(&part, primitive, visitor->frustum);
        distance = closest_on_part(primitive, &part, &weights);
    }
    if (distance <= visit->best.distance && distance < INFINITY) {
        rp_hit hit;
        rpi_describe_primitive(&hit, primitive, weights, primitive->corners[0]);
        hit.t = hit.distance = distance;
        if (is_nearer(&hit, &visit->best) &&
            rpi_filter_keeps(visitor->query, primitive->instance->object, &hit)) {
            keep_nearest(visit, &hit);
        }
    }
}

static void try_nearest_curved(rpi_visitor *visitor) {
    nearest_visit *visit = (nearest_visit *)visitor;
    rp_hit hit;
    if (rpi_nearest_on_curved(visitor, &hit) && is_nearer(&hit, &visit->best)) {
        keep_nearest(visit, &hit);
    }
}

/* A cap's nearest point is that of all its plane, or else on its outline, and so on a face. */
static RPI_NOINLINE void try_nearest_caps(nearest_visit *visit) {
    const rpi_visitor *visitor = &visit->visitor;
    rp_vec3 origin = visitor->frustum->origin;
    for (uint32_t plane = 0; plane < visitor->query->filter.clip_count; plane++) {
        rpi_primitive cap;
        if (!rpi_cap_triangle(&cap, visitor->query, &visitor->instance, origin, plane)) {
            continue;
        }
        rpi_clipped part;
        rp_vec3 weights = {1, 0, 0};
        rpi_clip_primitive(&part, &cap, visitor->frustum);
        double distance = closest_on_part(&cap, &part, &weights);
        rp_vec3 offset = rpi_primitive_point(&cap, weights);
        rp_hit hit;
        if (part.count && distance <= visit->best.distance &&
            rpi_describe_cap(&hit, visitor->query, &cap, vec3_add(origin, offset), offset)) {
            hit.t = hit.distance = vec3_length(vec3_sub(hit.position, origin));
            if (is_nearer(&hit, &visit->best)) {
                keep_nearest(visit, &hit);
            }
        }
    }
}

static bool enter_nearest_space(rpi_visitor *visitor) {
    nearest_visit *visit = (nearest_visit *)visitor;
    rpi_distance_frame_init(&visit->frame, &visitor->instance.transform, visitor->bounds);
    if (visitor->query->filter.flags & RP_CAP && visitor->instance.slot != RPI_NONE) {
        try_nearest_caps(visit);
    }
    return true;
}

rp_hit rpi_nearest_to_point(const rpi_query *query, rp_vec3 point, double max_distance) {
    static const rpi_visit_hooks hooks = {.enter = enter_nearest_space,
                                          .bound = bound_by_distance,
                                          .test = try_nearest_primitive,
                                          .test_curved = try_nearest_curved,
                                          .bound_meshlet = bound_meshlet_by_distance};
    rpi_frustum clip;
    nearest_visit visit;
    rpi_clip_frustum(&clip, query, point);
    rpi_visitor_init(&visit.visitor, &hooks, query, &clip);
    keep_nearest(&visit, &(rp_hit){.distance = max_distance});
    for (visit.visitor.tier = rpi_first_tier(query);
         visit.visitor.tier <= RPI_ORDINARY && !visit.best.kind; visit.visitor.tier++) {
        rpi_visit_scene(&visit.visitor);
    }
    visit.best.distance = visit.best.kind ? visit.best.distance : 0;
    return visit.best;
}

rp_status rp_nearest(const rp_scene *scene, rp_vec3 point, double max_distance,
                     const rp_filter *filter, rp_hit *hit) {
    rpi_query query;
    RPI_TRY(rpi_query_init(&query, scene, filter, NULL));
    RPI_TRY(vec3_finite(point) ? SIZED_CHECK(rp_hit, hit) : RP_ERROR_POINT);
    RPI_TRY(max_distance >= 0 ? RP_OK : RP_ERROR_RADIUS);
    rp_hit nearest = rpi_nearest_to_point(&query, point, max_distance);
    SIZED_WRITE(hit, &nearest);
    return RP_OK;
}
