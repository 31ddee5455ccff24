/* Where a piece near the cursor meets other pieces, or the faces of other objects. It visits what
 * lies within the piece's own tolerance of it. A piece with a greater tolerance may be farther off,
 * but it is near the cursor too, so it finds this one in its turn. */
#include "query/snap/features.h"
#include "region/distance.h"

typedef struct crossing_visit {
    rpi_visitor visitor;
    rpi_snapper *snapper;
    const rpi_creases *creases;
    const rpi_piece *piece;
    rp_vec3 ends[3];  /* of all the piece, from the eye; the last comes twice */
    double places[2]; /* of its part near the cursor */
    rp_vec3 axes[3];  /* the first runs along it */
    double tolerance; /* in world units */
} crossing_visit;

static rp_vec3 crossing_point(const crossing_visit *visit, double place) {
    return rpi_point_along(visit->piece->ends[0], visit->piece->ends[1], clamp_double(place, 0, 1));
}

static void offer_crossing(const crossing_visit *visit, double place, uint32_t other) {
    if (rpi_offer_on_piece(visit->snapper, visit->creases, visit->piece, RP_HIT_INTERSECTION,
                           crossing_point(visit, place))) {
        visit->snapper->features->other = rpi_id_at(visit->visitor.query->scene, other);
    }
}

/* ---- Faces ---- */

static void note_pierced_face(rpi_ray_search *search, const rpi_found *found) {
    const crossing_visit *visit = search->context;
    const rpi_viewpoint *viewpoint = &visit->snapper->viewpoint;
    const rpi_object *object = rpi_object_at(viewpoint->query.scene, found->slot);
    rp_vec3 normal = vec3_scale(vec3_normalize(found->crossing.normal), found->flipped ? -1 : 1),
            from_eye = rpi_point_along(visit->ends[0], visit->ends[1], found->crossing.t);
    bool lies_in_it = fabs(vec3_dot(normal, search->ray.direction)) <=
                      2 * max_double(visit->tolerance, rpi_object_tolerance(object));
    if (!lies_in_it &&
        !rpi_is_culled(&viewpoint->query, object,
                       vec3_dot(normal, rpi_towards(&viewpoint->view, from_eye)) <= 0)) {
        offer_crossing(visit, found->crossing.t, found->slot);
    }
}

/* Faces are culled as the camera sees them, and not as the ray does. */
static void pierce_object(crossing_visit *visit, uint32_t slot) {
    const rpi_instance *own = visit->creases->instance;
    rpi_query sideless = *visit->visitor.query;
    sideless.sideless = true;
    rp_vec3 along = vec3_sub(visit->ends[1], visit->ends[0]);
    double slack = visit->tolerance / vec3_length(along);
    rpi_ray_search search;
    search.ray = (rp_ray){rpi_affine_point(&own->placement, visit->piece->ends[0]), along,
                          visit->places[0] - slack, visit->places[1] + slack};
    rpi_search_begin(&search, &sideless);
    search.offer = note_pierced_face;
    search.context = visit;
    rpi_search_object(&search, slot);
}

static void pass_over_curved(rpi_visitor *visitor) {
    (void)visitor; /* it has no pieces, and its faces are left to the ray */
}

/* ---- Other pieces ---- */

/* The places along both at which they are nearest, and how near that is. */
static double gap_to_segment(const crossing_visit *visit, rp_vec3 from, rp_vec3 to,
                             double places[2]) {
    rp_vec3 weights[2];
    double gap =
        rpi_closest_between(visit->ends, (const rp_vec3[]){from, to, to}, &weights[0], &weights[1]);
    places[0] = 1 - weights[0].x;
    places[1] = 1 - weights[1].x;
    return gap;
}

static bool runs_along(const crossing_visit *visit, rp_vec3 from, rp_vec3 to, double tolerance) {
    rp_vec3 own = vec3_sub(visit->ends[1], visit->ends[0]), other = vec3_sub(to, from);
    return vec3_length(vec3_cross(own, other)) <=
           2 * tolerance * max_double(vec3_length(own), vec3_length(other));
}

/* Seen along the piece, the other must pass through one point. */
static bool may_cross(const rpi_piece_search *search, rp_vec3 from, rp_vec3 to) {
    const crossing_visit *visit = search->context;
    const rpi_instance *other = &visit->visitor.instance;
    rp_vec3 a = rpi_rows_times(visit->axes, vec3_sub(from, visit->ends[0])),
            b = rpi_rows_times(visit->axes, vec3_sub(to, visit->ends[0]));
    a.x = b.x = 0;
    bool follows = false;
    for (int i = 0; i < 2 && other->slot == visit->creases->instance->slot; i++) {
        follows |= vec3_equal(from, visit->ends[i]) || vec3_equal(to, visit->ends[i]);
    }
    return !follows && rpi_is_on_segment(vec3(0, 0, 0), a, b, visit->tolerance);
}

static bool is_at_edge_end(const rpi_creases *creases, const rpi_piece *piece, double place) {
    rp_vec3 end = piece->ends[place > 0.5];
    return rpi_is_near(rpi_point_along(piece->ends[0], piece->ends[1], place), end,
                       2 * piece->tolerance) &&
           rpi_ends_feature_edge(creases, end);
}

static double world_tolerance_of(const rpi_piece *piece) {
    return piece->tolerance * rpi_on_tolerance(&piece->primitive->instance->placement, 1) /
           (4 * FLT_EPSILON);
}

/* Edges that only end at one corner do not cross, and neither do those that a cap cuts short. */
static void cross_piece(const rpi_piece_search *search, const rpi_creases *creases,
                        const rpi_piece *piece) {
    const crossing_visit *visit = search->context;
    const rpi_instance *other = creases->instance;
    rp_vec3 from = rpi_affine_point(&other->transform, piece->ends[0]),
            to = rpi_affine_point(&other->transform, piece->ends[1]);
    double places[2], tolerance = max_double(visit->tolerance, world_tolerance_of(piece));
    if ((other->slot == visit->creases->instance->slot &&
         (creases->cap != RPI_NONE || visit->creases->cap != RPI_NONE)) ||
        gap_to_segment(visit, from, to, places) > tolerance ||
        runs_along(visit, from, to, tolerance) ||
        (is_at_edge_end(visit->creases, visit->piece, places[0]) &&
         is_at_edge_end(creases, piece, places[1]))) {
        return;
    }
    rp_hit hit;
    rpi_candidate what = rpi_candidate_on(visit->snapper, creases, piece, RP_HIT_INTERSECTION);
    if (rpi_describe_candidate(&what,
                               rpi_point_along(piece->weights[0], piece->weights[1], places[1]),
                               rpi_point_along(from, to, places[1]), &hit)) {
        offer_crossing(visit, places[0], other->slot);
    }
}

static void cross_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    crossing_visit *visit = (crossing_visit *)visitor;
    rpi_each_piece(&(rpi_piece_search){visitor->query, visit->snapper->smooth, visitor->frustum,
                                       may_cross, cross_piece, visit},
                   primitive);
}

/* ---- The visit ---- */

static void box_around_piece(rpi_frustum *box, const crossing_visit *visit) {
    double margin = visit->tolerance;
    rp_vec3 from = rpi_point_along(visit->ends[0], visit->ends[1], visit->places[0]),
            to = rpi_point_along(visit->ends[0], visit->ends[1], visit->places[1]);
    box->origin = visit->snapper->viewpoint.view.eye;
    box->count = 0;
    for (int i = 0; i < 3; i++) {
        rp_vec3 axis = visit->axes[i];
        box->planes[box->count++] = (rp_plane){axis, margin - vec3_dot(axis, from)};
        box->planes[box->count++] = (rp_plane){vec3_scale(axis, -1), margin + vec3_dot(axis, to)};
    }
}

static bool cross_object(rpi_visitor *visitor) {
    crossing_visit *visit = (crossing_visit *)visitor;
    const rpi_instance *other = &visitor->instance;
    if (other->slot == visit->creases->instance->slot) {
        return visit->creases->cap == RPI_NONE; /* an outline crosses nothing of its own object */
    }
    if (other->slot != RPI_NONE &&
        rpi_dimension_of(other->geometry->kind) == RPI_DIMENSION_SURFACES) {
        pierce_object(visit, other->slot);
    }
    return true;
}

/* An edge's two sides would find the same, and the first would win. */
static bool is_left_to_mate(const rpi_creases *creases, const rpi_piece *piece) {
    const rpi_instance *instance = creases->instance;
    uint32_t side = 3 * piece->primitive->number + (uint32_t)piece->side;
    if (creases->cap != RPI_NONE || !creases->around.mates || creases->around.mates[side] > side ||
        rpi_culling(creases->query, instance->object) || instance->flat ||
        rpi_may_have_holes(creases->query, instance->geometry)) {
        return false;
    }
    return rpi_side_fold(&creases->around, side) < RPI_BORDER_FOLD;
}

void rpi_snap_to_intersections(rpi_snapper *snapper, const rpi_creases *creases,
                               const rpi_piece *piece) {
    static const rpi_visit_hooks hooks = {
        .enter = cross_object, .test = cross_primitive, .test_curved = pass_over_curved};
    if (is_left_to_mate(creases, piece)) {
        return;
    }
    rpi_clipped part;
    part.count = 2;
    memcpy(part.corners, piece->weights, sizeof piece->weights);
    rpi_clip_part(&part, piece->primitive, &snapper->frustum);
    crossing_visit visit = {.snapper = snapper,
                            .creases = creases,
                            .piece = piece,
                            .tolerance = world_tolerance_of(piece)};
    for (int i = 0; i < 3; i++) {
        visit.ends[i] = rpi_affine_point(&creases->instance->transform, piece->ends[i > 0]);
    }
    if (!part.count || vec3_equal(visit.ends[0], visit.ends[1])) {
        return;
    }
    rp_vec3 from = rpi_primitive_point(piece->primitive, part.corners[0]),
            to = rpi_primitive_point(piece->primitive, part.corners[part.count - 1]);
    double one = rpi_place_along(from, visit.ends[0], visit.ends[1]),
           other = rpi_place_along(to, visit.ends[0], visit.ends[1]);
    visit.places[0] = min_double(one, other);
    visit.places[1] = max_double(one, other);
    rpi_frustum box;
    rpi_axes_along(vec3_sub(visit.ends[1], visit.ends[0]), visit.axes);
    box_around_piece(&box, &visit);
    rpi_visitor_init(&visit.visitor, &hooks, &snapper->viewpoint.query, &box);
    visit.visitor.dimensions = RPI_DIMENSION_LINES | RPI_DIMENSION_SURFACES;
    rpi_visit_scene(&visit.visitor);
    snapper->wasted++; /* so that a long search goes on among the pieces that show */
}
