/* Which parts of a primitive are pieces. A side with no mate may still lie along other such sides,
 * at a T-junction. Their ends divide it, and each part is a crease or not on its own. */
#include "geometry/index.h"
#include "query/feature/feature.h"

rpi_creases rpi_creases_of(const rpi_query *query, const rpi_instance *instance, double smooth,
                           uint32_t cap) {
    /* Feature edges lead far from the cursor, so a query's stand-ins will not do. */
    const rp_geometry *geometry = instance->geometry;
    const rpi_edge_table *table = rpi_edge_table_of(geometry);
    rp_box bounds = rpi_geometry_bounds(geometry);
    return (rpi_creases){
        query,
        instance,
        smooth,
        cap,
        rpi_adjacency_of(instance->mesh, instance->mesh ? &geometry->bvh : NULL,
                         table ? table->mates : NULL, &instance->transform),
        vec3_add(rpi_reach_of(&instance->placement, bounds), vec3_abs(instance->transform.origin)),
        rpi_tolerance_between(bounds.min, bounds.max),
        NULL};
}

/* ---- T-junctions ---- */

/* The part of a border that goes on from one place of it. */
typedef struct border_part {
    const rpi_creases *creases;
    rp_vec3 from, to;
    double place;
    uint32_t side; /* the border itself, or RPI_NONE if no fold is wanted */

    double places[2];
    rp_vec3 ends[2];
    double fold; /* negative until another face lies along it */
} border_part;

static void note_junction(border_part *part, rp_vec3 point, double place, double slack) {
    if (place > part->place + slack && place < min_double(part->places[1], 1 - slack)) {
        part->places[1] = place;
        part->ends[1] = point;
    } else if (place <= part->place + slack && place > max_double(part->places[0], slack)) {
        part->places[0] = place;
        part->ends[0] = point;
    }
}

static bool note_side_along(void *context, const rpi_sharp_side *side) {
    border_part *part = context;
    rp_vec3 a = side->ends[0], b = side->ends[1], along = vec3_sub(part->to, part->from);
    double at_a = vec3_dot(vec3_sub(a, part->from), along),
           at_b = vec3_dot(vec3_sub(b, part->from), along), whole = vec3_dot(along, along);
    bool divides = (at_a > 0 && at_a < whole) || (at_b > 0 && at_b < whole);
    if (!side->open || side->number == part->side || (part->side == RPI_NONE && !divides)) {
        return true;
    }
    at_a /= whole;
    at_b /= whole;
    double first = max_double(min_double(at_a, at_b), 0),
           last = min_double(max_double(at_a, at_b), 1);
    double tolerance = max_double(side->tolerance, rpi_tolerance_between(part->from, part->to)),
           slack = tolerance / sqrt(whole);
    if (!(last - first > slack) ||
        !rpi_is_on_segment(rpi_point_along(part->from, part->to, first), a, b, tolerance) ||
        !rpi_is_on_segment(rpi_point_along(part->from, part->to, last), a, b, tolerance)) {
        return true;
    }
    note_junction(part, a, at_a, slack);
    note_junction(part, b, at_b, slack);
    if (part->side != RPI_NONE && side->number / 3 != part->side / 3 &&
        first <= part->place + slack && (last > part->place + slack || last >= 1 - slack)) {
        rp_vec3 own = rpi_face_normal(&part->creases->around, part->side / 3);
        part->fold = max_double(vec3_length(vec3_sub(side->normal, own)), part->fold);
    }
    return true;
}

static border_part part_of_border(const rpi_creases *creases, rp_vec3 from, rp_vec3 to,
                                  double place, uint32_t side) {
    border_part part = {creases, from, to, place, side, {0, 1}, {from, to}, -1};
    rpi_each_sharp_side(creases, from, to, note_side_along, &part);
    return part;
}

rp_vec3 rpi_next_junction(const rpi_creases *creases, rp_vec3 from, rp_vec3 to) {
    return part_of_border(creases, from, to, 0, RPI_NONE).ends[1];
}

static void take_parts_of_border(const rpi_piece_search *search, const rpi_creases *creases,
                                 const rpi_piece *whole, const rpi_clipped *within) {
    const rp_vec3 *weights = whole->weights;
    double one = vec3_dot(within->corners[0], weights[1]),
           other = vec3_dot(within->corners[within->count - 1], weights[1]);
    double place = min_double(one, other);
    do {
        border_part part = part_of_border(creases, whole->ends[0], whole->ends[1], place,
                                          3 * whole->primitive->number + (uint32_t)whole->side);
        rpi_piece piece = *whole;
        for (int i = 0; i < 2; i++) {
            piece.ends[i] = part.ends[i];
            piece.weights[i] = rpi_point_along(weights[0], weights[1], part.places[i]);
        }
        if (part.fold < 0 || part.fold > creases->smooth) {
            search->take(search, creases, &piece);
        }
        place = part.places[1];
    } while (place < max_double(one, other));
}

/* ---- Primitives ---- */

static void take_pieces_of_side(const rpi_piece_search *search, const rpi_primitive *primitive,
                                int side) {
    int next = (side + 1) % 3;
    const rp_vec3 *local = primitive->local;
    const rpi_piece whole = {{local[side], local[next]},
                             rpi_tolerance_between(local[side], local[next]),
                             primitive,
                             side,
                             {vec3_axis(side), vec3_axis(next)}};
    rpi_creases creases =
        rpi_creases_of(search->query, primitive->instance, search->smooth, RPI_NONE);
    if (primitive->corner_count == 2 || !primitive->instance->mesh) {
        if (primitive->corner_count == 2 ||
            rpi_side_counts(search->query, primitive, side, search->smooth)) {
            search->take(search, &creases, &whole);
        }
        return;
    }
    uint32_t number = 3 * primitive->number + (uint32_t)side;
    double fold = rpi_is_plainly_smooth(&creases.around, number, search->smooth)
                      ? 0
                      : rpi_side_fold(&creases.around, number);
    if (fold == RPI_BORDER_FOLD) {
        rpi_clipped within;
        within.count = 2;
        memcpy(within.corners, whole.weights, sizeof whole.weights);
        rpi_clip_part(&within, primitive, search->frustum);
        if (within.count) {
            take_parts_of_border(search, &creases, &whole, &within);
        }
    } else if (fold > search->smooth) {
        search->take(search, &creases, &whole);
    }
}

void rpi_each_outline_piece(const rpi_piece_search *search, const rpi_primitive *triangle) {
    rpi_creases creases = rpi_creases_of(search->query, triangle->instance, search->smooth, 0);
    for (; creases.cap < search->query->filter.clip_count; creases.cap++) {
        rpi_piece piece = {.primitive = triangle};
        if (rpi_outline_piece(&creases, triangle->local, &piece) &&
            !vec3_equal(piece.ends[0], piece.ends[1]) &&
            search->wants(search, rpi_primitive_point(triangle, piece.weights[0]),
                          rpi_primitive_point(triangle, piece.weights[1]))) {
            search->take(search, &creases, &piece);
        }
    }
}

void rpi_each_piece(const rpi_piece_search *search, const rpi_primitive *primitive) {
    int side_count = primitive->corner_count == 3 ? 3 : (int)primitive->corner_count - 1;
    for (int side = 0; side < side_count; side++) {
        if (search->wants(search, primitive->corners[side], primitive->corners[(side + 1) % 3])) {
            take_pieces_of_side(search, primitive, side);
        }
    }
    if (rpi_has_outlines(search->query, primitive->instance)) {
        rpi_each_outline_piece(search, primitive);
    }
}
