/* Joins segments end to end. Ends that are welded make a joint, which the first of them names. */
#include "geometry/closure.h"
#include "query/section/outlines.h"

typedef struct loop_tracer {
    rp_outline_list *list;
    const rpi_affine *placement;
    uint32_t
        *heads[2];     /* of each joint: the first end that leaves it, and the first that arrives */
    uint32_t *nexts;   /* of each end: the next in that chain */
    uint32_t *degrees; /* of each joint: its ends that are still unused */
    uint32_t *places;  /* of each joint: where it is on the path, or RPI_NONE */
    uint32_t *used;    /* of each segment */
    uint32_t *path;    /* the ends by which joints were left */
    uint32_t path_length;
} loop_tracer;

static void link_ends(loop_tracer *tracer) {
    const rp_outline_list *list = tracer->list;
    for (uint32_t end = 0; end < 2 * list->segment_count; end++) {
        tracer->heads[0][end] = tracer->heads[1][end] = tracer->places[end] = RPI_NONE;
        tracer->degrees[end] = 0;
    }
    for (uint32_t end = 2 * list->segment_count; end-- > 0;) {
        uint32_t joint = list->welds[end];
        tracer->used[end / 2] = joint == list->welds[end ^ 1];
        tracer->degrees[joint] += !tracer->used[end / 2];
        tracer->nexts[end] = tracer->heads[end % 2][joint];
        tracer->heads[end % 2][joint] = end;
    }
}

/* It goes against a segment only where it must, as in a mesh with flipped faces. Where shells
 * touch, the triangle with the nearest number is likely to be of the same one. */
static uint32_t way_on(const loop_tracer *tracer, uint32_t joint, uint32_t primitive) {
    enum { MOST_COMPARED = 8 };
    uint32_t best = RPI_NONE, least_gap = UINT32_MAX;
    for (int arriving = 0; arriving < 2 && best == RPI_NONE; arriving++) {
        uint32_t *link = &tracer->heads[arriving][joint];
        for (int compared = 0; *link != RPI_NONE && compared < MOST_COMPARED;) {
            uint32_t end = *link, theirs = tracer->list->primitives[end / 2];
            uint32_t gap = rpi_max(theirs, primitive) - rpi_min(theirs, primitive);
            if (tracer->used[end / 2]) {
                *link = tracer->nexts[end];
                continue;
            }
            if (best == RPI_NONE || gap < least_gap) {
                best = end;
                least_gap = gap;
            }
            link = &tracer->nexts[end];
            compared++;
        }
    }
    return best;
}

/* Takes the path from a place on off it, as a loop. */
static rp_status store_loop(loop_tracer *tracer, uint32_t first, bool closed) {
    rp_outline_list *list = tracer->list;
    rpi_outlines *staged = &list->staged;
    size_t count = (size_t)(tracer->path_length - first) + !closed, at = staged->point_count;
    RPI_TRY(staged->loop_count < UINT32_MAX ? RP_OK : RP_ERROR_LIMIT);
    RPI_TRY(RPI_GROW(&list->host, staged->loops, staged->loop_count + 1));
    RPI_TRY(RPI_GROW(&list->host, staged->points, at + count));
    RPI_TRY(RPI_GROW(&list->host, staged->primitives, at + count));
    double length = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_last = first + i == tracer->path_length;
        uint32_t end = is_last ? tracer->path[first + i - 1] ^ 1 : tracer->path[first + i];
        rp_vec3 from = list->ends[list->welds[end]], to = list->ends[list->welds[end ^ 1]];
        staged->points[at + i] = vec3_add(rpi_affine_point(tracer->placement, from), vec3(0, 0, 0));
        staged->primitives[at + i] = list->primitives[end / 2];
        length +=
            is_last ? 0 : vec3_length(rpi_affine_direction(tracer->placement, vec3_sub(to, from)));
        tracer->places[list->welds[end]] = RPI_NONE;
    }
    staged->loops[staged->loop_count++] = (struct rpi_stored_loop){at, count, length, closed};
    staged->point_count += count;
    tracer->path_length = first;
    return RP_OK;
}

/* Whenever the path meets itself a loop comes off it, so none passes a joint twice. */
static rp_status trace_from(loop_tracer *tracer, uint32_t end) {
    const rp_outline_list *list = tracer->list;
    while (end != RPI_NONE) {
        uint32_t from = list->welds[end], to = list->welds[end ^ 1];
        tracer->used[end / 2] = true;
        tracer->degrees[from]--;
        tracer->degrees[to]--;
        tracer->places[from] = tracer->path_length;
        tracer->path[tracer->path_length++] = end;
        RPI_TRY(tracer->places[to] == RPI_NONE ? RP_OK
                                               : store_loop(tracer, tracer->places[to], true));
        end = way_on(tracer, to, list->primitives[end / 2]);
    }
    return tracer->path_length ? store_loop(tracer, 0, false) : RP_OK;
}

static rp_status trace_loops(rp_outline_list *list, const rpi_affine *placement) {
    enum { OPEN_FORWARD, OPEN_BACKWARD, CLOSED_FORWARD, WORDS_PER_END = 6 };
    size_t ends = (size_t)2 * list->segment_count;
    RPI_TRY(RPI_GROW(&list->host, list->words, WORDS_PER_END * ends));
    uint32_t *words = list->words;
    loop_tracer tracer = {list,
                          placement,
                          {words, words + ends},
                          words + 2 * ends,
                          words + 3 * ends,
                          words + 4 * ends,
                          words + 5 * ends,
                          words + 5 * ends + ends / 2,
                          0};
    link_ends(&tracer);
    /* An open loop must be begun at one of its ends, where the degree is odd. */
    for (int round = OPEN_FORWARD; round <= CLOSED_FORWARD; round++) {
        for (uint32_t end = round == OPEN_BACKWARD; end < ends; end += 2) {
            if (!tracer.used[end / 2] &&
                (round == CLOSED_FORWARD || tracer.degrees[list->welds[end]] % 2)) {
                RPI_TRY(trace_from(&tracer, end));
            }
        }
    }
    return RP_OK;
}

rp_status rpi_add_outline(rp_outline_list *list, const rp_scene *scene, uint32_t slot,
                          double area) {
    const rpi_object *object = rpi_object_at(scene, slot);
    rpi_outlines *staged = &list->staged;
    size_t first = staged->loop_count;
    RPI_TRY(
        rpi_weld(list, list->ends, 2 * list->segment_count, rpi_weld_tolerance(object->geometry)));
    RPI_TRY(trace_loops(list, &object->placement));
    if (staged->loop_count == first && area == 0) {
        return RP_OK;
    }
    rp_outline outline = {.solid = rpi_is_solid(object->geometry),
                          .object = rpi_id_of(object, slot),
                          .tag = object->tag,
                          .area = area,
                          .first_loop = (uint32_t)first,
                          .loop_count = (uint32_t)(staged->loop_count - first)};
    for (size_t i = first; i < staged->loop_count; i++) {
        outline.length += staged->loops[i].length;
    }
    RPI_TRY(RPI_GROW(&list->host, staged->outlines, staged->outline_count + 1));
    staged->outlines[staged->outline_count++] = outline;
    return RP_OK;
}
