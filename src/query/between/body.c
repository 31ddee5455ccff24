/* Which objects are a body's own, and which others come near each of them. */
#include "common/sized.h"
#include "query/between/pairs.h"
#include "region/obb.h"

static rp_status check_ids(const rp_scene *scene, const rp_id *ids, uint32_t count) {
    RPI_TRY(ids || !count ? RP_OK : RP_ERROR_NULL);
    for (uint32_t i = 0; i < count; i++) {
        RPI_TRY(rpi_slot_of(scene, ids[i]) == RPI_NONE ? RP_ERROR_ID : RP_OK);
    }
    return RP_OK;
}

rp_status rpi_body_init(rpi_body *body, const rp_scene *scene, const rp_body *given,
                        const rp_filter *filter) {
    rp_body *read = &body->given;
    RPI_TRY(rpi_query_init_sideless(&body->query, scene, filter));
    RPI_TRY(SIZED_NEED(rp_body, read, given));
    RPI_TRY(check_ids(scene, read->objects, read->object_count));
    RPI_TRY(check_ids(scene, read->others, read->other_count));
    read->layers = read->layers ? read->layers : UINT32_MAX;
    return vec3_finite(read->offset) ? RP_OK : RP_ERROR_POINT;
}

/* ---- The neighbours of one object ---- */

typedef struct neighbour_visit {
    rpi_visitor visitor;
    rpi_pair_search *search;
    rpi_obb around[2]; /* the body's object, along the world's axes and along its own */
    double size;
} neighbour_visit;

static void meet_pair(rpi_pair_search *search) {
    search->pair_done = false;
    (search->meet ? search->meet : rpi_traverse_pair)(search);
}

static bool may_meet(const rpi_body *body, uint32_t slot) {
    const rp_scene *scene = body->query.scene;
    const rp_body *given = &body->given;
    return !rpi_is_within_any(scene, slot, given->objects, given->object_count) &&
           (!given->other_count ||
            rpi_is_within_any(scene, slot, given->others, given->other_count));
}

static bool enter_neighbour(rpi_visitor *visitor) {
    rpi_pair_search *search = ((neighbour_visit *)visitor)->search;
    uint32_t slot = visitor->instance.slot;
    if (slot != RPI_NONE && may_meet(search->body, slot)) {
        search->instances[RPI_OTHER] = visitor->instance;
        meet_pair(search);
        visitor->limit = rpi_distance_limit(search->limit);
        visitor->done = search->done;
    }
    return slot == RPI_NONE;
}

static void bound_neighbours(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)node;
    const neighbour_visit *visit = (const neighbour_visit *)visitor;
    const rpi_affine *transform = &visitor->instance.transform;
    rp_vec3 direction = visit->search->direction;
    rpi_approach approach = {direction,
                             vec3_largest(direction) > 0 ? RPI_WIDEST_MARGIN * visit->size : 0,
                             visitor->limit};
    for (int i = 0; i < 2 && boxes->wanted && visit->size < INFINITY; i++) {
        rpi_rank_by_obb(&visit->around[i], &approach, transform,
                        rpi_reach_of(transform, visitor->bounds), boxes);
    }
}

static RPI_NOINLINE void meet_neighbours(rpi_pair_search *search) {
    static const rpi_visit_hooks hooks = {.enter = enter_neighbour, .bound = bound_neighbours};
    const rpi_instance *own = &search->instances[RPI_OWN];
    neighbour_visit visit;
    rpi_visitor_init(&visit.visitor, &hooks, &search->body->query, &search->clip);
    visit.visitor.tier = search->tier;
    visit.visitor.takes_blockers = search->takes_blockers;
    visit.visitor.limit = rpi_distance_limit(search->limit);
    visit.search = search;
    visit.size = rpi_instance_size(own);
    rpi_axes_along(vec3_axis(0), visit.around[0].axes);
    rpi_axes_of(&own->transform, visit.around[1].axes);
    for (int i = 0; i < 2; i++) {
        rpi_obb_fit_box(&visit.around[i], &own->transform, rpi_geometry_bounds(own->geometry));
    }
    rpi_visit_scene(&visit.visitor);
}

/* ---- The body's objects ---- */

static bool enter_own(rpi_pair_search *search, uint32_t slot) {
    const rpi_body *body = search->body;
    const rpi_object *object = rpi_object_at(body->query.scene, slot);
    rpi_instance *own = &search->instances[RPI_OWN];
    if (!rpi_is_shown(object) || !(object->layers & body->given.layers) ||
        !rpi_instance_init(own, &body->query, slot, object->placement.origin)) {
        return false;
    }
    own->placement.origin = vec3_add(own->placement.origin, body->given.offset);
    rpi_clip_frustum(&search->clip, &body->query, own->placement.origin);
    return vec3_finite(own->placement.origin);
}

void rpi_search_pairs_with(rpi_pair_search *search, uint32_t slot) {
    const rpi_query *query = &search->body->query;
    const rp_body *given = &search->body->given;
    for (uint32_t i = 0; i < given->object_count; i++) {
        RPI_EACH_WITHIN(own, query->scene, rpi_slot_in(given->objects[i])) {
            if (search->done) {
                return;
            }
            if (!enter_own(search, own)) {
                continue;
            }
            if (slot == RPI_NONE) {
                meet_neighbours(search);
            } else if (rpi_instance_init(&search->instances[RPI_OTHER], query, slot,
                                         search->clip.origin)) {
                meet_pair(search);
            }
        }
    }
}

void rpi_search_pairs(rpi_pair_search *search) {
    rpi_search_pairs_with(search, RPI_NONE);
}
