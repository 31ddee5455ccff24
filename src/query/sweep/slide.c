/* How far a body can move before it would pass into another object.
 *
 * Two primitives pass through each other if they overlap when seen along the motion, and one is yet
 * to get past the other. A crate's bottom and sides do not overlap its floor, seen along it, so it
 * slides. Parts that rest on each other seldom do so exactly, and all this is within a tolerance.
 */
#include "query/between/pairs.h"
#include "query/sweep/passage.h"
#include "region/distance.h"

/* The depth to which two objects may overlap and slide is four float steps, but within these shares
 * of the smaller one's size. It is also a small share of the two primitives. */
#define LEAST_SLIDING_DEPTH 0x1p-18
#define MOST_SLIDING_DEPTH (RPI_WIDEST_MARGIN / RESTING_DEPTHS)
#define DEPTH_IN_PRIMITIVE 0x1p-4

/* Up to this many such depths they rest on each other, and beyond it they pass through. So a slide
 * that sinks in a little before it is stopped does not leave the body free to fall through. */
#define RESTING_DEPTHS 4

/* Of a coordinate: more than placing, moving and projecting a corner can lose. */
#define SLIDE_ROUNDING 0x1p-48

/* A plane that is nearer to the motion than these says nothing of when two meet: for those that
 * overlap deeply, and for those that graze. */
#define LEAST_SPEED 0x1p-40
#define LEAST_GRAZING_SPEED 0x1p-12

enum { REMEMBERED_OBJECTS = 16 };

typedef struct slide_search {
    rpi_pair_search pairs;
    rp_vec3 axes[3]; /* the first is the direction */

    /* A point that falls on a seam overlaps neither triangle, yet hits one however it is nudged. So
     * this is the first contact with each nudge, and the last of those counts. */
    rpi_pair_hit firsts[RPI_NUDGES];

    /* Of the present pair of objects. It is thin if either has no bulk. */
    bool changed, knows_bulk, own_has_bulk, is_thin;

    /* Whether the body passes through some objects already, by their slots. */
    struct {
        rp_id object;
        bool passes;
    } known[REMEMBERED_OBJECTS];
} slide_search;

/* ---- Tolerances ---- */

static double resting_margin(const rpi_pair_search *pairs) {
    const rpi_instance *own = &pairs->instances[RPI_OWN], *other = &pairs->instances[RPI_OTHER];
    double steps =
        max_double(rpi_object_tolerance(own->object), rpi_object_tolerance(other->object));
    double size = min_double(rpi_instance_size(own), rpi_instance_size(other));
    return RESTING_DEPTHS *
           (size > 0 && size < INFINITY
                ? clamp_double(steps, LEAST_SLIDING_DEPTH * size, MOST_SLIDING_DEPTH * size)
                : steps);
}

static double fragment_size(const rpi_fragment *fragment) {
    const rp_vec3 *at = fragment->corners;
    return max_double(vec3_largest(vec3_sub(at[1], at[0])), vec3_largest(vec3_sub(at[2], at[0])));
}

typedef struct slide_depths {
    double sliding, resting;
} slide_depths;

static slide_depths depths_for(const rpi_pair_search *pairs, const rpi_fragment *own,
                               const rpi_fragment *other) {
    double rounding =
        SLIDE_ROUNDING * (rpi_primitive_reach(own->primitive) +
                          rpi_primitive_reach(other->primitive) + vec3_largest(pairs->clip.origin));
    double size = max_double(fragment_size(own), fragment_size(other));
    return (slide_depths){min_double(pairs->margin / RESTING_DEPTHS, DEPTH_IN_PRIMITIVE * size) +
                              rounding,
                          pairs->margin + RESTING_DEPTHS * rounding};
}

/* Whether some corners from all over a mesh lie in one plane. Its box would not show a tilted one.
 */
static RPI_NOINLINE bool looks_flat(const rpi_instance *instance, double margin) {
    enum { SAMPLES = 12 };
    rp_vec3 points[3 * SAMPLES];
    uint32_t count = 0, all = instance->mesh->primitive_count, samples = rpi_min(SAMPLES, all);
    for (uint64_t i = 0; i < samples; i++) {
        rpi_primitive sample;
        if (rpi_primitive_fetch(&sample, instance, (uint32_t)((2 * i + 1) * all / 2 / samples))) {
            memcpy(points + count, sample.corners, sizeof sample.corners);
            count += 3;
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        points[i] = vec3_sub(points[i], points[0]);
    }
    /* Takes out the direction of the farthest twice, which leaves their heights over a plane. */
    rp_vec3 farthest = {0, 0, 0};
    for (int round = 0; round < 3; round++) {
        rp_vec3 taken = vec3_normalize(farthest);
        farthest = vec3(0, 0, 0);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = vec3_along(points[i], taken, -vec3_dot(points[i], taken));
            farthest = vec3_largest(points[i]) > vec3_largest(farthest) ? points[i] : farthest;
        }
    }
    return vec3_largest(farthest) <= margin;
}

/* Whether it is a surface, and no flat sheet. */
static bool has_bulk(const rpi_instance *instance, double margin) {
    if (instance->flat || rpi_dimension_of(instance->geometry->kind) != RPI_DIMENSION_SURFACES) {
        return false;
    }
    rp_vec3 half = rpi_box_half(rpi_geometry_bounds(instance->geometry));
    return instance->mesh ? !looks_flat(instance, margin) : half.x > 0 && half.y > 0 && half.z > 0;
}

/* ---- What it passes through already ---- */

typedef struct crossing_search {
    rpi_pair_search pairs;
    rp_vec3 flush; /* the normal of the first two faces that lay in each other, or zero */
} crossing_search;

static bool passes_through(const rpi_fragment *own, const rpi_fragment *other, double depth) {
    rpi_parting partings[RPI_MOST_PARTING_PLANES];
    uint32_t count = rpi_partings_of(own->corners, other->corners, vec3(0, 0, 0), partings);
    for (uint32_t i = 0; i < count; i++) {
        if (!(partings[i].ahead < -depth && partings[i].past > depth)) {
            return false;
        }
    }
    return count > 0;
}

/* Whether two faces lie in each other with their fronts to the same side, whose normal it gives. */
static bool lie_flush(const rpi_fragment *own, const rpi_fragment *other, slide_depths depths,
                      rp_vec3 *normal) {
    rp_vec3 axes[3];
    *normal = vec3_normalize(rpi_primitive_normal(other->primitive));
    bool flush = vec3_dot(*normal, rpi_primitive_normal(own->primitive)) > 0;
    for (int i = 0; i < 3 && flush; i++) {
        flush =
            fabs(vec3_dot(*normal, vec3_sub(own->corners[i], other->corners[0]))) <= depths.resting;
    }
    rpi_axes_along(*normal, axes);
    return flush && rpi_overlap_along(axes, own->corners, other->corners, depths.sliding, 0).deep;
}

/* A copy that was made in place crosses its original nowhere, but is flush with it all round. */
static void try_crossing(rpi_pair_search *pairs, const rpi_fragment *own,
                         const rpi_fragment *other) {
    const double opposed = -0x1p-10; /* the cosine of a little over a right angle */
    crossing_search *search = (crossing_search *)pairs;
    slide_depths depths = depths_for(pairs, own, other);
    rp_vec3 normal;
    bool crosses = passes_through(own, other, depths.resting);
    if (!crosses && lie_flush(own, other, depths, &normal)) {
        crosses = vec3_dot(normal, search->flush) < opposed;
        search->flush = vec3_largest(search->flush) > 0 ? search->flush : normal;
    }
    if (crosses) {
        rpi_pair_hit found;
        rpi_describe_pair(&found, own, other, vec3(0, 0, 0));
        pairs->done = rpi_filter_keeps_pair(pairs, &found);
    }
}

static void meet_for_crossing(rpi_pair_search *pairs) {
    pairs->margin = resting_margin(pairs);
    rpi_traverse_pair(pairs);
}

static RPI_NOINLINE bool already_passes(const rpi_body *body, uint32_t slot) {
    crossing_search search = {
        .pairs = {.body = body, .test = try_crossing, .meet = meet_for_crossing}};
    rpi_search_pairs_with(&search.pairs, slot);
    return search.pairs.done;
}

/* ---- Two primitives ---- */

/* Of two that lie flat on each other only the winding tells which is on top. A sheet's says little,
 * since it is as likely to lie on either of its sides. */
static bool presses_on_front(const slide_search *search, const rpi_fragment *own,
                             const rpi_fragment *other) {
    double own_facing = vec3_dot(rpi_primitive_normal(own->primitive), search->axes[0]);
    double other_facing = vec3_dot(rpi_primitive_normal(other->primitive), search->axes[0]);
    bool own_counts = other_facing == 0 || search->own_has_bulk;
    return other_facing <= 0 && (own_facing >= 0 || !own_counts);
}

/* The plane at which two that overlap along the motion meet, and how far the body has come by then.
 * NULL if it is past the other, or lifts off it. */
static const rpi_parting *first_meeting(const rpi_parting *partings, uint32_t count,
                                        double least_speed, slide_depths depths, double *distance,
                                        bool *flat) {
    const rpi_parting *latest = NULL;
    bool apart = false, rests = false, leaves = false;
    *distance = -INFINITY;
    *flat = false;
    for (const rpi_parting *at = partings; at < partings + count; at++) {
        if (at->speed >= least_speed) {
            bool before = at->ahead >= -depths.resting, after = at->past <= depths.resting;
            apart |= at->ahead > depths.resting;
            rests |= before;
            leaves |= after && (!before || at->past < -depths.resting);
            *flat |= after;
            latest = at->ahead / at->speed > *distance ? at : latest;
            *distance = max_double(at->ahead / at->speed, *distance);
        }
    }
    *flat &= !apart;
    *distance = max_double(*distance, 0);
    if (!latest || (!apart && (leaves || !rests))) {
        return NULL;
    }
    /* Of the planes that part them just then, a face's is the better one to slide along. */
    for (const rpi_parting *at = partings; at < latest; at++) {
        if (at->speed >= least_speed && at->ahead - at->speed * *distance >= -depths.sliding) {
            return at;
        }
    }
    return latest;
}

static const rpi_pair_hit *last_of_firsts(const slide_search *search) {
    const rpi_pair_hit *last = search->firsts;
    for (const rpi_pair_hit *at = last + 1; at < search->firsts + RPI_NUDGES; at++) {
        last = at->hit.distance > last->hit.distance || !at->hit.kind ? at : last;
    }
    return last;
}

/* Those of some nudges with which a pair would be the first contact. */
static uint32_t nudges_improved(const slide_search *search, uint32_t nudges,
                                const rpi_fragment *own, const rpi_fragment *other,
                                double distance) {
    RPI_EACH_BIT(i, nudges) {
        nudges ^= (uint32_t)!rpi_pair_precedes(own, other, distance, &search->firsts[i]) << i;
    }
    return nudges;
}

static void try_passage(rpi_pair_search *pairs, const rpi_fragment *own,
                        const rpi_fragment *other) {
    slide_search *search = (slide_search *)pairs;
    if (!nudges_improved(search, RPI_ALL_NUDGES, own, other, 0)) {
        return;
    }
    if (!search->knows_bulk) {
        search->knows_bulk = true;
        search->own_has_bulk = has_bulk(&pairs->instances[RPI_OWN], pairs->margin);
        search->is_thin =
            !search->own_has_bulk || !has_bulk(&pairs->instances[RPI_OTHER], pairs->margin);
    }
    slide_depths depths = depths_for(pairs, own, other);
    rpi_overlap overlap =
        rpi_overlap_along(search->axes, own->corners, other->corners, depths.sliding,
                          search->is_thin ? depths.resting / RESTING_DEPTHS : 0);
    if (!overlap.deep && !(search->is_thin && overlap.nudges)) {
        return;
    }
    rpi_parting partings[RPI_MOST_PARTING_PLANES];
    uint32_t count = rpi_partings_of(own->corners, other->corners, pairs->direction, partings);
    double distance;
    bool flat;
    const rpi_parting *plane =
        first_meeting(partings, count, overlap.deep ? LEAST_SPEED : LEAST_GRAZING_SPEED, depths,
                      &distance, &flat);
    uint32_t nudges = plane ? nudges_improved(search, overlap.nudges, own, other, distance) : 0;
    if (!nudges || (flat && !presses_on_front(search, own, other))) {
        return;
    }
    rpi_pair_hit found;
    rpi_describe_pair(&found, own, other, vec3_scale(pairs->direction, distance));
    found.hit.distance = distance;
    found.hit.front = vec3_dot(found.hit.normal, pairs->direction) <= 0;
    found.contact.normal = vec3_sub(vec3(0, 0, 0), plane->normal);
    found.contact.tolerance = depths.resting;
    if (rpi_filter_keeps_pair(pairs, &found)) {
        RPI_EACH_BIT(i, nudges) {
            search->firsts[i] = found;
        }
        search->changed = true;
        pairs->limit = last_of_firsts(search)->hit.distance;
    }
}

/* ---- Two objects ---- */

/* Whether it passes through an object is asked only if that would stop it. */
static void meet_for_slide(rpi_pair_search *pairs) {
    slide_search *search = (slide_search *)pairs;
    const rpi_instance *other = &pairs->instances[RPI_OTHER];
    rp_id id = rpi_id_of(other->object, other->slot);
    uint32_t at = other->slot % REMEMBERED_OBJECTS;
    if (search->known[at].object == id && search->known[at].passes) {
        return;
    }
    rpi_pair_hit before[RPI_NUDGES];
    memcpy(before, search->firsts, sizeof before);
    pairs->margin = resting_margin(pairs);
    search->knows_bulk = false;
    search->changed = false;
    rpi_traverse_pair(pairs);
    if (search->changed && search->known[at].object != id) {
        search->known[at].object = id;
        search->known[at].passes = already_passes(pairs->body, other->slot);
        if (search->known[at].passes) {
            memcpy(search->firsts, before, sizeof before);
            pairs->limit = last_of_firsts(search)->hit.distance;
        }
    }
}

rp_status rp_slide(const rp_scene *scene, const rp_body *body, rp_vec3 by, const rp_filter *filter,
                   rp_hit *hit, rp_contact *contact) {
    const double short_of_end = 1 - 0x1p-40; /* a way that ends in contact is free */
    rpi_body read;
    double length = vec3_length(by);
    RPI_TRY(rpi_body_init(&read, scene, body, filter));
    RPI_TRY(rpi_check_pair_outputs(hit, contact));
    RPI_TRY(vec3_finite(by) && isfinite(length) ? RP_OK : RP_ERROR_POINT);
    slide_search search = {.pairs = {.body = &read,
                                     .test = try_passage,
                                     .meet = meet_for_slide,
                                     .direction = vec3_normalize(by),
                                     .tier = RPI_ANY_TIER,
                                     .takes_blockers = true,
                                     .limit = length * short_of_end,
                                     .done = length == 0}};
    rpi_axes_along(by, search.axes);
    for (int i = 0; i < RPI_NUDGES; i++) {
        search.firsts[i].hit.distance = search.pairs.limit;
    }
    rpi_search_pairs(&search.pairs);
    rpi_pair_hit last = *last_of_firsts(&search);
    last.hit.t = last.hit.kind ? last.hit.distance / length : 0;
    rpi_write_pair_hit(&last, hit, contact);
    return RP_OK;
}
