#include "print.h"

enum { RANGES_FOR_PEOPLE = 12, WRITE_BYTES = 1 << 16 };

#define NO_ELEMENT UINT64_MAX

/* Steps through what is selected of one part, in the file's numbers. */
typedef struct part_cursor {
    const uint32_t *bits;
    size_t word_count;
    uint64_t bit;
    uint64_t first;
    const uint32_t *numbers;
    uint64_t current;
} part_cursor;

static void advance(part_cursor *cursor) {
    cursor->current = NO_ELEMENT;
    while (cursor->current == NO_ELEMENT && cursor->bit / 32 < cursor->word_count) {
        uint64_t bit = cursor->bit;
        uint32_t rest = cursor->bits[bit / 32] >> bit % 32;
        cursor->bit = rest ? bit + 1 : (bit | 31) + 1;
        if (rest & 1) {
            cursor->current = cursor->numbers ? cursor->numbers[bit] : cursor->first + bit;
        }
    }
}

/* False if nothing of the object is selected. */
static bool start_cursors(const app_world *world, const world_object *object,
                          const rp_selection *selection, rp_element what, part_cursor *cursors,
                          app_text *text) {
    const rp_model *model = world->models[object->model].model;
    bool any = false, of_polygons = what == RP_ELEMENT_FACES || what == RP_ELEMENT_EDGES;
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        part_cursor *cursor = &cursors[kind];
        *cursor = (part_cursor){0};
        if (object->ids[kind] && (!of_polygons || kind == RP_PART_TRIANGLES)) {
            cursor->bits = rp_selection_bits(selection, object->ids[kind], &cursor->word_count);
        }
        if (cursor->word_count && what == RP_ELEMENT_VERTICES) {
            rp_model_object source = RP_INIT(rp_model_object);
            rp_model_part part = RP_INIT(rp_model_part);
            rp_model_get_object(model, object->index, &source);
            text->out_of_memory |= rp_model_get_part(model, source.parts[kind], &part) != RP_OK;
            cursor->first = part.first_vertex;
            cursor->numbers = part.vertex_numbers;
        }
        advance(cursor);
        any |= cursor->current != NO_ELEMENT;
    }
    return any;
}

/* A vertex that both a face and a line use comes once. */
static uint64_t next_element(part_cursor *cursors) {
    uint64_t lowest = NO_ELEMENT;
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        lowest = cursors[kind].current < lowest ? cursors[kind].current : lowest;
    }
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        while (lowest != NO_ELEMENT && cursors[kind].current == lowest) {
            advance(&cursors[kind]);
        }
    }
    return lowest;
}

static void add_json_elements(app_text *text, rp_element what, part_cursor *cursors) {
    const char *before = what == RP_ELEMENT_FACES ? ",\"faces\":[" : ",\"vertices\":[";
    for (uint64_t element; (element = next_element(cursors)) != NO_ELEMENT; before = ",") {
        text_add(text, before);
        text_add_integer(text, element);
        if (text->length > WRITE_BYTES) {
            text_write(text, stdout);
        }
    }
    text_add(text, "]");
}

/* Such as ": 5 faces (0-3, 9)". */
static void add_plain_elements(app_text *text, rp_element what, part_cursor *cursors) {
    static const char *const nouns[2][2] = {{"faces", "face"}, {"vertices", "vertex"}};
    app_text ranges = {0};
    unsigned long long count = 0;
    uint64_t element = next_element(cursors);
    for (uint64_t range = 0; element != NO_ELEMENT; range++) {
        unsigned long long first = element;
        unsigned long long last = element;
        while ((element = next_element(cursors)) == last + 1) {
            last++;
        }
        count += last - first + 1;
        if (range < RANGES_FOR_PEOPLE) {
            text_format(&ranges, "%s%llu", range ? ", " : "", first);
            if (last > first) {
                text_format(&ranges, "-%llu", last);
            }
        } else if (range == RANGES_FOR_PEOPLE) {
            text_add(&ranges, ", ...; --json lists all");
        }
    }
    text_format(text, ": %llu %s (%s)", count, nouns[what == RP_ELEMENT_VERTICES][count == 1],
                ranges.length ? ranges.bytes : "");
    text_release(&ranges);
}

void print_selection(const app_world *world, const app_options *options,
                     const rp_selection *selection, rp_element what) {
    app_text text = {0};
    bool first = true;
    text_add(&text, options->json ? "{\"selected\":[" : "");
    for (uint32_t i = 0; i < world->object_count; i++) {
        part_cursor cursors[RP_PART_KINDS];
        const world_object object = world_object_at(world, i);
        if (!start_cursors(world, &object, selection, what, cursors, &text)) {
            continue;
        }
        if (options->json) {
            text_format(&text, "%s{\"object\":%u,\"name\":", first ? "" : ",", i);
            text_add_json(&text, object.name);
        } else {
            format_object(&text, world, i);
        }
        if (what == RP_ELEMENT_EDGES) {
            format_edges(&text, world, &object, selection, options->json);
        } else if (what != RP_ELEMENT_OBJECTS) {
            (options->json ? add_json_elements : add_plain_elements)(&text, what, cursors);
        }
        text_add(&text, options->json ? "}" : "\n");
        first = false;
    }
    text_add(&text, options->json ? "]}\n" : first ? "nothing selected\n" : "");
    text_write(&text, stdout);
}
