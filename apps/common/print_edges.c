#include "print.h"

#include <stdlib.h>

enum { EDGES_FOR_PEOPLE = 8, EDGE_WRITE_BYTES = 1 << 16 };

static int compare_pairs(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Each with its lower vertex in the upper half, ascending, and once. Returns how many. */
static size_t list_pairs(const app_world *world, const rp_selection *selection, rp_id id,
                         const rp_model_part *part, uint64_t *pairs) {
    size_t count = 0, kept = 0;
    rp_id object = id;
    uint32_t side = 0;
    for (bool more = rp_selection_contains(selection, id, 0) ||
                     rp_selection_next(selection, &object, &side);
         more && object == id; more = rp_selection_next(selection, &object, &side)) {
        rp_edge edge = RP_INIT(rp_edge);
        uint64_t ends[2];
        rp_scene_get_edge(world->scene, id, side, &edge);
        for (int i = 0; i < 2; i++) {
            ends[i] = part->vertex_numbers ? part->vertex_numbers[edge.ends[i]]
                                           : part->first_vertex + edge.ends[i];
        }
        pairs[count++] = ends[0] < ends[1] ? ends[0] << 32 | ends[1] : ends[1] << 32 | ends[0];
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    for (size_t i = 0; i < count; i++) {
        if (!kept || pairs[i] != pairs[kept - 1]) {
            pairs[kept++] = pairs[i];
        }
    }
    return kept;
}

static void add_json_pairs(app_text *text, const uint64_t *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(text, i ? "],[" : ",\"edges\":[[");
        text_add_integer(text, pairs[i] >> 32);
        text_add(text, ",");
        text_add_integer(text, (uint32_t)pairs[i]);
        if (text->length > EDGE_WRITE_BYTES) {
            text_write(text, stdout);
        }
    }
    text_add(text, "]]");
}

/* Such as ": 2 edges (0 to 1, 1 to 5)". */
static void add_plain_pairs(app_text *text, const uint64_t *pairs, size_t count) {
    text_format(text, ": %zu edge%s (", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count && i < EDGES_FOR_PEOPLE; i++) {
        text_format(text, "%s%u to %u", i ? ", " : "", (uint32_t)(pairs[i] >> 32),
                    (uint32_t)pairs[i]);
    }
    text_add(text, count > EDGES_FOR_PEOPLE ? ", ...; --json lists all)" : ")");
}

void format_edges(app_text *text, const app_world *world, const world_object *object,
                  const rp_selection *selection, bool json) {
    const rp_model *model = world->models[object->model].model;
    rp_id id = object->ids[RP_PART_TRIANGLES];
    rp_model_object source = RP_INIT(rp_model_object);
    rp_model_part part = RP_INIT(rp_model_part);
    uint64_t *pairs = calloc((size_t)rp_selection_count(selection, id), sizeof *pairs);
    rp_model_get_object(model, object->index, &source);
    if (pairs && rp_model_get_part(model, source.parts[RP_PART_TRIANGLES], &part) == RP_OK) {
        size_t count = list_pairs(world, selection, id, &part, pairs);
        (json ? add_json_pairs : add_plain_pairs)(text, pairs, count);
    } else {
        text->out_of_memory = true;
    }
    free(pairs);
}
