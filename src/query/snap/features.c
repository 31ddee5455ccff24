/* The points of feature edges that a snap may land on. */
#include "query/snap/features.h"

static const rpi_feature_edge *edge_through(rpi_feature_snap *features, const rpi_creases *creases,
                                            const rpi_piece *piece) {
    for (uint32_t i = 0; i < rpi_min(features->edge_count, RPI_REMEMBERED_EDGES); i++) {
        const rpi_feature_edge *edge = &features->edges[i].edge;
        rp_vec3 a = edge->ends[0].at, b = edge->ends[1].at;
        if (features->edges[i].slot == creases->instance->slot &&
            features->edges[i].cap == creases->cap &&
            rpi_is_on_segment(piece->ends[0], a, b, edge->tolerance) &&
            rpi_is_on_segment(piece->ends[1], a, b, edge->tolerance)) {
            return edge;
        }
    }
    struct rpi_remembered_edge *added =
        &features->edges[features->edge_count++ % RPI_REMEMBERED_EDGES];
    *added = (struct rpi_remembered_edge){creases->instance->slot, creases->cap,
                                          rpi_feature_edge_of(creases, piece)};
    return &added->edge;
}

/* ---- Offering ---- */

rpi_candidate rpi_candidate_on(rpi_snapper *snapper, const rpi_creases *creases,
                               const rpi_piece *piece, rp_hit_kind kind) {
    return (rpi_candidate){snapper,     piece->primitive,      kind,
                           piece->side, (piece->side + 1) % 3, creases->cap};
}

/* Returns whether an offer has won since the count was taken. */
static bool keep_if_best(rpi_snapper *snapper, uint32_t count, const rpi_creases *creases,
                         const rpi_piece *piece) {
    if (snapper->best_count != count) {
        snapper->features->best = (rpi_kept_piece){creases->instance->slot, creases->cap, *piece};
    }
    return snapper->best_count != count;
}

static bool offer_at_weights(const rpi_candidate *what, const rpi_creases *creases,
                             const rpi_piece *piece, rp_vec3 weights, rp_vec3 point) {
    const rpi_instance *instance = creases->instance;
    uint32_t count = what->snapper->best_count;
    rpi_offer_point(what, weights, rpi_affine_point(&instance->transform, point));
    bool won = keep_if_best(what->snapper, count, creases, piece);
    if (won && what->cap == RPI_NONE) { /* the edge's own, whichever of its pieces offered it */
        what->snapper->best.position = rpi_affine_point(&instance->placement, point);
    }
    return won;
}

bool rpi_offer_on_piece(rpi_snapper *snapper, const rpi_creases *creases, const rpi_piece *piece,
                        rp_hit_kind kind, rp_vec3 point) {
    double place = rpi_place_along(point, piece->ends[0], piece->ends[1]),
           slack = piece->tolerance / vec3_length(vec3_sub(piece->ends[1], piece->ends[0]));
    rpi_candidate what = rpi_candidate_on(snapper, creases, piece, kind);
    return place >= -slack && place <= 1 + slack &&
           offer_at_weights(
               &what, creases, piece,
               rpi_point_along(piece->weights[0], piece->weights[1], clamp_double(place, 0, 1)),
               point);
}

/* A T-junction is left to the primitives that have it for a corner. */
static void offer_end(rpi_snapper *snapper, const rpi_creases *creases, const rpi_piece *piece,
                      int end) {
    rpi_candidate what = rpi_candidate_on(snapper, creases, piece, RP_HIT_VERTEX);
    rp_vec3 point = piece->ends[end],
            from_eye = rpi_affine_point(&creases->instance->transform, point);
    what.from = what.to = end ? what.to : what.from;
    if ((what.cap != RPI_NONE || vec3_equal(point, piece->primitive->local[what.from])) &&
        rpi_may_be_near(snapper, from_eye, from_eye) && rpi_ends_feature_edge(creases, point)) {
        offer_at_weights(&what, creases, piece, piece->weights[end], point);
    }
}

static void offer_foot(rpi_snapper *snapper, const rpi_creases *creases, const rpi_piece *piece,
                       const rpi_feature_edge *edge) {
    const rpi_affine *placement = &creases->instance->placement;
    rp_vec3 a = edge->ends[0].at, b = edge->ends[1].at;
    double place = rpi_place_along(snapper->options.from, rpi_affine_point(placement, a),
                                   rpi_affine_point(placement, b));
    rpi_offer_on_piece(snapper, creases, piece, RP_HIT_PERPENDICULAR, rpi_point_along(a, b, place));
}

static void offer_points(rpi_snapper *snapper, const rpi_creases *creases, const rpi_piece *piece) {
    uint32_t flags = snapper->options.flags;
    for (int end = 0; end < 2 && flags & RP_SNAP_VERTICES; end++) {
        offer_end(snapper, creases, piece, end);
    }
    if (flags & (RP_SNAP_MIDPOINTS | RP_SNAP_PERPENDICULARS)) {
        const rpi_feature_edge *edge = edge_through(snapper->features, creases, piece);
        if (flags & RP_SNAP_MIDPOINTS) {
            rpi_offer_on_piece(snapper, creases, piece, RP_HIT_MIDPOINT,
                               vec3_scale(vec3_add(edge->ends[0].at, edge->ends[1].at), 0.5));
        }
        if (flags & RP_SNAP_PERPENDICULARS) {
            offer_foot(snapper, creases, piece, edge);
        }
    }
    if (flags & RP_SNAP_INTERSECTIONS) {
        rpi_snap_to_intersections(snapper, creases, piece);
    }
}

static void offer_piece(const rpi_piece_search *search, const rpi_creases *creases,
                        const rpi_piece *piece) {
    rpi_snapper *snapper = search->context;
    bool is_line = rpi_dimension_of(creases->instance->geometry->kind) == RPI_DIMENSION_LINES;
    rp_hit_kind kind = is_line ? RP_HIT_LINE : RP_HIT_EDGE;
    rpi_candidate what = rpi_candidate_on(snapper, creases, piece,
                                          snapper->pass == RPI_SNAP_FACES ? RP_HIT_CAP : kind);
    if (what.cap == RPI_NONE && rpi_faces_away(&snapper->viewpoint, piece->primitive)) {
        return;
    }
    if (snapper->pass == RPI_SNAP_POINTS) {
        offer_points(snapper, creases, piece);
        return;
    }
    uint32_t count = snapper->best_count;
    bool forward = rpi_comes_first(piece->ends[0], piece->ends[1]);
    rpi_offer_stretch(&what, piece->weights[!forward], piece->weights[forward]);
    keep_if_best(snapper, count, creases, piece);
}

static bool is_near_cursor(const rpi_piece_search *search, rp_vec3 from, rp_vec3 to) {
    return rpi_may_be_near(search->context, from, to);
}

static rpi_piece_search search_near_cursor(rpi_snapper *snapper) {
    return (rpi_piece_search){&snapper->viewpoint.query,
                              snapper->smooth,
                              &snapper->frustum,
                              is_near_cursor,
                              offer_piece,
                              snapper};
}

void rpi_snap_to_pieces(rpi_snapper *snapper, const rpi_primitive *primitive) {
    rpi_piece_search search = search_near_cursor(snapper);
    rpi_each_piece(&search, primitive);
}

void rpi_snap_to_outlines(rpi_snapper *snapper, const rpi_primitive *triangle) {
    rpi_feature_snap *usual = snapper->features;
    rpi_piece_search search = search_near_cursor(snapper);
    snapper->features = snapper->outlines;
    rpi_each_outline_piece(&search, triangle);
    snapper->features = usual;
}

static bool offer_seams(rpi_visitor *visitor) {
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    if (visitor->instance.slot != RPI_NONE) {
        rpi_piece_search search = search_near_cursor(snapper);
        rpi_each_seam(&search, &visitor->instance);
    }
    return visitor->instance.slot == RPI_NONE;
}

void rpi_snap_to_seams(rpi_snapper *snapper) {
    static const rpi_visit_hooks hooks = {.enter = offer_seams};
    const rp_filter *filter = &snapper->viewpoint.query.filter;
    const rpi_visit_hooks *usual = snapper->visitor.hooks;
    if (filter->flags & RP_CAP && filter->clip_count > 1) {
        snapper->rim = (rpi_rim){0, 0};
        rpi_feature_snap *features = snapper->features;
        snapper->features = snapper->outlines;
        snapper->visitor.hooks = &hooks;
        rpi_visit_scene(&snapper->visitor);
        snapper->features = features;
        snapper->visitor.hooks = usual;
    }
}

/* ---- The winner ---- */

/* Sets `creases`, which then points at `instance`. */
static const rpi_feature_edge *edge_of_best(rpi_snapper *snapper, rpi_instance *instance,
                                            rpi_creases *creases) {
    const rpi_query *query = &snapper->viewpoint.query;
    const rpi_kept_piece *best = &snapper->features->best;
    rpi_instance_init(instance, query, best->slot, snapper->viewpoint.view.eye);
    *creases = rpi_creases_of(query, instance, snapper->smooth, best->cap);
    return edge_through(snapper->features, creases, &best->piece);
}

bool rpi_snap_to_centre(rpi_snapper *snapper) {
    const rpi_view *view = &snapper->viewpoint.view;
    rpi_instance instance;
    rpi_creases creases;
    rpi_circle circle;
    const rpi_feature_edge *edge = edge_of_best(snapper, &instance, &creases);
    if (!rpi_find_arc(&creases, edge, &snapper->features->best.piece, &circle)) {
        return false;
    }
    rp_hit *hit = &snapper->best;
    rp_vec3 from_eye = vec3_sub(circle.centre, view->eye);
    bool away = vec3_dot(circle.axis, rpi_towards(view, from_eye)) > 0;
    snapper->features->radius = circle.radius;
    snapper->features->on_arc = hit->position;
    hit->kind = RP_HIT_CENTER;
    hit->position = circle.centre;
    hit->normal = vec3_add(vec3_scale(circle.axis, away ? -1 : 1), vec3(0, 0, 0));
    hit->front = 1;
    hit->t = hit->distance = rpi_view_distance(view, from_eye);
    return true;
}

rp_feature rpi_feature_of_best(rpi_snapper *snapper) {
    const uint32_t along_edges = 1U << RP_HIT_MIDPOINT | 1U << RP_HIT_EDGE | 1U << RP_HIT_LINE |
                                 1U << RP_HIT_CENTER | 1U << RP_HIT_INTERSECTION |
                                 1U << RP_HIT_PERPENDICULAR;
    const rpi_feature_snap *features = snapper->features;
    uint32_t kind = snapper->best.kind;
    if (!features || !(along_edges >> kind & 1)) {
        return RP_INIT(rp_feature);
    }
    rpi_instance instance;
    rpi_creases creases;
    const rpi_edge_end *ends = edge_of_best(snapper, &instance, &creases)->ends;
    bool forward = rpi_comes_first(ends[0].at, ends[1].at);
    return (rp_feature){
        .size = sizeof(rp_feature),
        .ends = {rpi_affine_point(&instance.placement, ends[!forward].at),
                 rpi_affine_point(&instance.placement, ends[forward].at)},
        .length = vec3_length(
            rpi_affine_direction(&instance.placement, vec3_sub(ends[1].at, ends[0].at))),
        .on_edge = kind == RP_HIT_CENTER ? features->on_arc : snapper->best.position,
        .radius = kind == RP_HIT_CENTER ? features->radius : 0,
        .other = kind == RP_HIT_INTERSECTION ? features->other : 0};
}
