/* The nearest points of a body and of the other objects, and whether they touch. */
#include "query/between/pairs.h"

/* Of their coordinates: more than a distance between two fragments can be off by. */
#define GAP_ROUNDING 0x1p-40

typedef struct gap_search {
    rpi_pair_search pairs;
    bool takes_any;
    rpi_pair_hit best;
} gap_search;

/* Near the best pair so far its own direction parts the others far better than their boxes do. */
static bool is_surely_farther(const rpi_fragment *own, const rpi_fragment *other,
                              const rpi_pair_hit *best, double rounding) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 3; i++) {
        low = min_double(vec3_dot(best->contact.normal, own->corners[i]), low);
        high = max_double(vec3_dot(best->contact.normal, other->corners[i]), high);
    }
    return low - high > best->hit.distance + rounding;
}

static void try_gap(rpi_pair_search *pairs, const rpi_fragment *own, const rpi_fragment *other) {
    gap_search *search = (gap_search *)pairs;
    double rounding = GAP_ROUNDING *
                      (rpi_primitive_reach(own->primitive) + rpi_primitive_reach(other->primitive));
    if (!rpi_pair_precedes(own, other, 0, &search->best) ||
        is_surely_farther(own, other, &search->best, rounding)) {
        return;
    }
    bool touch = rpi_fragments_touch(own, other);
    if (!touch && pairs->limit == 0) {
        return;
    }
    rpi_pair_hit found;
    rpi_describe_pair(&found, own, other, vec3(0, 0, 0));
    found.hit.t = found.hit.distance = touch ? 0 : max_double(DBL_MIN, found.hit.distance);
    if (touch) {
        found.hit.front = true;
        found.contact.normal = vec3(0, 0, 0);
    }
    if (!(found.hit.distance < INFINITY) ||
        !rpi_pair_precedes(own, other, found.hit.distance, &search->best)) {
        return;
    }
    if (rpi_filter_keeps_pair(pairs, &found)) {
        search->best = found;
        pairs->limit = found.hit.distance;
        pairs->done = search->takes_any;
    } else {
        pairs->refusals += pairs->counts_refusals;
    }
}

static void meet_for_gap(rpi_pair_search *pairs) {
    const rpi_query *query = &pairs->body->query;
    pairs->counts_refusals =
        pairs->limit > 0 && (rpi_may_have_holes(query, pairs->instances[RPI_OTHER].geometry) ||
                             rpi_has_cutouts(query, pairs->instances[RPI_OWN].geometry));
    rpi_traverse_pair(pairs);
}

static rp_status find_gap(const rp_scene *scene, const rp_body *given, gap_search *search,
                          const rp_filter *filter, rp_hit *hit, rp_contact *contact) {
    rpi_body body;
    rpi_pair_search *pairs = &search->pairs;
    RPI_TRY(rpi_body_init(&body, scene, given, filter));
    RPI_TRY(rpi_check_pair_outputs(hit, contact));
    RPI_TRY(pairs->limit >= 0 ? RP_OK : RP_ERROR_RADIUS);
    pairs->body = &body;
    pairs->test = try_gap;
    pairs->meet = meet_for_gap;
    search->best.hit.distance = pairs->limit;
    for (pairs->tier = rpi_first_tier(&body.query);
         pairs->tier <= RPI_ORDINARY && !search->best.hit.kind; pairs->tier++) {
        rpi_search_pairs(pairs);
    }
    pairs->body = NULL;
    rpi_write_pair_hit(&search->best, hit, contact);
    return RP_OK;
}

rp_status rp_gap(const rp_scene *scene, const rp_body *body, double max_distance,
                 const rp_filter *filter, rp_hit *hit, rp_contact *contact) {
    return find_gap(scene, body, &(gap_search){.pairs.limit = max_distance}, filter, hit, contact);
}

rp_status rp_touch(const rp_scene *scene, const rp_body *body, const rp_filter *filter, rp_hit *hit,
                   rp_contact *contact) {
    return find_gap(scene, body, &(gap_search){.takes_any = true}, filter, hit, contact);
}
