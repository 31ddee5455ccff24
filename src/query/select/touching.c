/* Marks the elements of other objects that have a point in common with a body. */
#include "query/between/pairs.h"
#include "query/edges.h"
#include "query/select/job.h"

typedef struct touch_marker {
    rpi_pair_search pairs;
    rpi_job *job;
    rpi_entry *entry; /* of the present object; NULL while nothing of it is marked */
    rp_status status;
} touch_marker;

static bool is_marked(const touch_marker *mark, uint32_t element) {
    return mark->entry && element / 32 < mark->entry->capacity &&
           rpi_bits_has((rpi_bits){rpi_entry_words(mark->entry), false}, element);
}

static bool touch_is_kept(const rpi_pair_search *pairs, const rpi_fragment *own,
                          const rpi_fragment *other) {
    const rpi_query *query = &pairs->body->query;
    if (!rpi_may_have_holes(query, pairs->instances[RPI_OTHER].geometry) &&
        !rpi_has_cutouts(query, pairs->instances[RPI_OWN].geometry)) {
        return true;
    }
    rpi_pair_hit found;
    rpi_describe_pair(&found, own, other, vec3(0, 0, 0));
    found.hit.t = found.hit.distance = 0;
    return rpi_filter_keeps_pair(pairs, &found);
}

/* A custom shape tells its faces' numbers only as they are met. */
static rp_status make_room(touch_marker *mark, uint32_t element) {
    const rpi_instance *other = &mark->pairs.instances[RPI_OTHER];
    if (other->mesh) {
        return mark->entry ? RP_OK : rpi_make_entry(mark->job, other->slot, &mark->entry);
    }
    RPI_TRY(element < RP_MAX_PRIMITIVES ? RP_OK : RP_ERROR_LIMIT);
    return rpi_selection_reserve(&mark->job->found, rpi_id_of(other->object, other->slot),
                                 element / 32 + 1, &mark->entry);
}

static void mark_if_touching(touch_marker *mark, const rpi_fragment *own, const rpi_fragment *other,
                             uint32_t element) {
    if (mark->pairs.done || is_marked(mark, element) || !rpi_fragments_touch(own, other) ||
        !touch_is_kept(&mark->pairs, own, other)) {
        return;
    }
    mark->status = make_room(mark, element);
    mark->pairs.done = mark->status != RP_OK;
    mark->pairs.pair_done = mark->job->found.element == RP_ELEMENT_OBJECTS;
    if (mark->status == RP_OK) {
        rpi_bits_set((rpi_bits){rpi_entry_words(mark->entry), false}, element);
    }
}

/* The part of a primitive from one of its corners to another, or to the same. */
static void mark_part_if_touching(touch_marker *mark, const rpi_fragment *own,
                                  const rpi_primitive *whole, int from, int to, uint32_t element) {
    rpi_primitive narrowed = *whole;
    for (int i = 0; i < 3; i++) {
        narrowed.vertices[i] = whole->vertices[i ? to : from];
        narrowed.local[i] = whole->local[i ? to : from];
        narrowed.corners[i] = whole->corners[i ? to : from];
    }
    const rp_vec3 weights[3] = {vec3_axis(from), vec3_axis(to), vec3_axis(to)};
    rpi_fragment part = {
        &narrowed, {narrowed.corners[0], narrowed.corners[1], narrowed.corners[2]}, NULL};
    if (!is_marked(mark, element) && rpi_fragments_touch(own, &part)) {
        part.primitive = whole; /* which is what the filter is asked about */
        part.weights = weights;
        mark_if_touching(mark, own, &part, element);
    }
}

static void mark_touching_pair(rpi_pair_search *pairs, const rpi_fragment *own,
                               const rpi_fragment *other) {
    touch_marker *mark = (touch_marker *)pairs;
    const rpi_primitive *primitive = other->primitive;
    if (rpi_job_takes_primitives(mark->job)) {
        mark_if_touching(
            mark, own, other,
            rpi_job_element(mark->job, primitive->instance->geometry, primitive->number));
    } else if (mark->job->found.element == RP_ELEMENT_VERTICES) {
        for (int i = 0; i < (int)primitive->corner_count; i++) {
            mark_part_if_touching(mark, own, primitive, i, i, primitive->vertices[i]);
        }
    } else if (rpi_fragments_touch(own, other)) {
        for (int i = 0; i < (int)rpi_side_count(primitive->instance->mesh); i++) {
            if (rpi_side_counts(&pairs->body->query, primitive, i, mark->job->smooth)) {
                mark_part_if_touching(mark, own, primitive, i, (i + 1) % 3,
                                      3 * primitive->number + (uint32_t)i);
            }
        }
    }
}

static void mark_neighbour(rpi_pair_search *pairs) {
    touch_marker *mark = (touch_marker *)pairs;
    const rpi_instance *other = &pairs->instances[RPI_OTHER];
    rp_element element = mark->job->found.element;
    mark->entry = rpi_selection_find(&mark->job->found, rpi_id_of(other->object, other->slot));
    mark->status = rpi_job_report(mark->job, 0);
    pairs->done = mark->status != RP_OK;
    if (element == RP_ELEMENT_OBJECTS ? !mark->entry : other->mesh || element == RP_ELEMENT_FACES) {
        rpi_traverse_pair(pairs);
    }
}

rp_status rpi_mark_touching(rpi_job *job) {
    touch_marker mark = {.pairs = {.body = job->body,
                                   .test = mark_touching_pair,
                                   .meet = mark_neighbour,
                                   .tier = RPI_ANY_TIER},
                         .job = job};
    rpi_search_pairs(&mark.pairs);
    return mark.status;
}
