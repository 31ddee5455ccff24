#include "io/gltf/document.h"

#include "io/text/scanner.h"
#include "io/text/unicode.h"

#include <inttypes.h>

static const char *const list_names[LIST_COUNT] = {
    "accessors", "animations", "buffers", "bufferViews", "meshes",   "nodes",   "scenes",
    "skins",     "materials",  "cameras", "images",      "samplers", "textures"};

/* Parsing a byte takes about as long as unpacking this many. */
enum { PARSING_COST = 10, MOST_HUGE_NUMBERS = 1000 };

size_t rpio_gltf_choose(const char *text, const char *const *choices, size_t count) {
    size_t i = 0;
    while (i < count && (!text || strcmp(text, choices[i]) != 0)) {
        i++;
    }
    return i;
}

static const char *text_at(gltf_document *gltf, byte_window *window, uint64_t offset, size_t size) {
    return (const char *)rpio_source_view(&gltf->text.source, window, gltf->text.offset + offset,
                                          size);
}

static _Noreturn void fail_json(gltf_document *gltf, uint64_t offset, const char *cause) {
    uint32_t line = gltf->has_lines;
    char last = 0;
    for (uint64_t at = 0; line && at < offset && at < gltf->text.size; at++) {
        char c = *text_at(gltf, &gltf->window, at, 1);
        line += c == '\r' || (c == '\n' && last != '\r');
        last = c;
    }
    rpio_fail(gltf->load, line, "its JSON is not valid: %s", cause);
}

static void release_json(void *value) {
    json_decref(value);
}

/* Jansson refuses what exporters write in names and extras: Latin-1, and numbers past a double's
 * range. A copy is mended of those. Returns NULL for any other fault. */
static json_t *parse(loader *load, const char *text, size_t size, json_error_t *error) {
    const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    char *copy = NULL;
    json_t *value = NULL;
    for (int tries = 0; tries < MOST_HUGE_NUMBERS; tries++) {
        rpio_count_unpacked(load, PARSING_COST * (double)size, "its references");
        value = json_loadb(copy ? copy : text, size, flags, error);
        enum json_error_code code = value ? json_error_unknown : json_error_code(error);
        if (!copy && (code == json_error_invalid_utf8 || code == json_error_numeric_overflow)) {
            copy = rpio_resize(load, NULL, size, UTF8_GROWTH);
            size = rpio_to_utf8(text, size, copy);
        } else if (code == json_error_numeric_overflow) {
            size_t at = (size_t)error->position;
            while (at > 0 && strchr("0123456789+-.eE", copy[at - 1])) {
                copy[--at] = ' ';
            }
            memcpy(copy + at, (char[]){'n', 'u', 'l', 'l'}, 4);
        } else {
            break;
        }
    }
    rpio_free(load, copy);
    return value || !error->text[0] ? rpio_hold(load, value, release_json) : NULL;
}

/* Follows only strings and brackets, to find the items of the lists. */
typedef struct skimmer {
    ARRAY(char) rest; /* all the text but those items */
    size_t key;       /* in `rest`: the last string at the top level */
    list_index *list; /* the one that it is within, or NULL */
    size_t rest_offsets[LIST_COUNT];
    int64_t depth;
    bool in_string, escaped, has_item;
} skimmer;

static void open_list(gltf_document *gltf, skimmer *skim, uint32_t offset) {
    for (size_t i = 0; i < LIST_COUNT; i++) {
        size_t length = strlen(list_names[i]);
        const char *key = skim->rest.items + skim->key;
        if (skim->key + length < skim->rest.count && key[length] == '"' &&
            memcmp(key, list_names[i], length) == 0) {
            skim->list = &gltf->lists[i];
            skim->list->count = skim->list->marks.count = 0;
            *ARRAY_ADD(gltf->load, skim->list->marks, 1) = offset;
            skim->rest_offsets[i] = skim->rest.count;
            skim->has_item = false;
        }
    }
}

/* For a character directly within a list. */
static void skim_list(gltf_document *gltf, skimmer *skim, char c, uint32_t offset) {
    list_index *list = skim->list;
    if (c == ',' || c == ']' || c == '}') {
        *ARRAY_ADD(gltf->load, list->marks, 1) = offset;
        list->count += skim->has_item || c == ',';
        skim->has_item = false;
        skim->list = c == ',' ? list : NULL;
        if (list == &gltf->lists[LIST_NODES]) {
            rpio_check_object_count(gltf->load, (double)list->count, "nodes");
        }
    } else if (c == '{' && skim->has_item) {
        fail_json(gltf, offset, "',' expected near '{'");
    } else {
        skim->has_item |= (unsigned char)c > ' ';
    }
}

static void skim_character(gltf_document *gltf, skimmer *skim, char c, uint32_t offset) {
    if (skim->list && skim->depth == 2 && !skim->in_string) {
        skim_list(gltf, skim, c, offset);
    }
    if (!skim->list) {
        *ARRAY_ADD(gltf->load, skim->rest, 1) = c;
    }
    if (skim->in_string) {
        skim->in_string = skim->escaped || c != '"';
        skim->escaped = !skim->escaped && c == '\\';
    } else if (c == '"') {
        skim->in_string = true;
        skim->key = skim->depth == 1 ? skim->rest.count : skim->key;
    } else if (c == '[' || c == '{') {
        if (++skim->depth == 2 && c == '[' && !skim->list) {
            open_list(gltf, skim, offset);
        }
    } else {
        skim->depth -= c == ']' || c == '}';
    }
}

/* An item that never ends has a fault, which Jansson can name and place. */
static _Noreturn void fail_open_list(gltf_document *gltf, const list_index *list) {
    json_error_t error;
    uint32_t first = list->marks.items[0];
    size_t size = (size_t)gltf->text.size - first;
    bool small = size < (1 << 24);
    if (small && !parse(gltf->load, text_at(gltf, &gltf->window, first, size), size, &error)) {
        fail_json(gltf, first + (uint64_t)error.position, error.text);
    }
    fail_json(gltf, gltf->text.size, "it ends within a list");
}

static void read_root(gltf_document *gltf) {
    skimmer skim = {0};
    if (gltf->text.size > UINT32_MAX) {
        rpio_fail(gltf->load, 0, "its JSON is longer than the limit of 4 GiB");
    }
    ARRAY_RESERVE(gltf->load, skim.rest, 1);
    for (uint64_t at = 0; at < gltf->text.size; at += WINDOW_BYTES) {
        size_t count = gltf->text.size - at < WINDOW_BYTES ? gltf->text.size - at : WINDOW_BYTES;
        const char *text = text_at(gltf, &gltf->window, at, count);
        for (size_t i = 0; i < count; i++) {
            skim_character(gltf, &skim, text[i], (uint32_t)(at + i));
        }
    }
    if (skim.list) {
        fail_open_list(gltf, skim.list);
    }
    while (skim.rest.count > 0 && skim.rest.items[skim.rest.count - 1] == 0) {
        skim.rest.count--;
    }
    json_error_t error;
    gltf->root = parse(gltf->load, skim.rest.items, skim.rest.count, &error);
    if (!gltf->root) {
        uint64_t offset = (uint64_t)error.position;
        for (size_t i = 0; i < LIST_COUNT; i++) {
            const list_index *list = &gltf->lists[i];
            if (list->marks.count && skim.rest_offsets[i] < (size_t)error.position) {
                offset += list->marks.items[list->marks.count - 1] - list->marks.items[0] - 1;
            }
        }
        fail_json(gltf, offset, error.text);
    }
    rpio_free(gltf->load, skim.rest.items);
}

uint32_t rpio_gltf_index(const gltf_document *gltf, gltf_list list, const json_t *reference) {
    double index = json_number_value(reference);
    if (!json_is_number(reference) || !(index >= 0 && index < 0x1p53) ||
        index != (double)(uint64_t)index) {
        rpio_fail(gltf->load, 0, "a reference to one of the %s is missing or not an integer",
                  list_names[list]);
    }
    if (index >= (double)gltf->lists[list].count) {
        rpio_fail(gltf->load, 0, "it refers to %s[%.0f], but has %zu %s", list_names[list], index,
                  gltf->lists[list].count, list_names[list]);
    }
    return (uint32_t)index;
}

static text_word item_text(gltf_document *gltf, gltf_list list, size_t index) {
    const uint32_t *marks = gltf->lists[list].marks.items + index;
    size_t size = marks[1] - marks[0] - 1;
    return (text_word){text_at(gltf, &gltf->lists[list].window, marks[0] + 1, size), size};
}

const json_t *rpio_gltf_item(gltf_document *gltf, gltf_list list, size_t index) {
    json_error_t error;
    text_word text = item_text(gltf, list, index);
    const json_t *item = parse(gltf->load, text.start, text.length, &error);
    if (!item) {
        fail_json(gltf, gltf->lists[list].marks.items[index] + (uint64_t)error.position,
                  error.text);
    }
    if (!json_is_object(item)) {
        rpio_fail(gltf->load, 0, "%s[%zu] is not an object", list_names[list], index);
    }
    if (text.length > WINDOW_BYTES) {
        ARRAY_FREE(gltf->load, gltf->lists[list].window.bytes);
    }
    return item;
}

const json_t *rpio_gltf_follow(gltf_document *gltf, gltf_list list, const json_t *reference) {
    return rpio_gltf_item(gltf, list, rpio_gltf_index(gltf, list, reference));
}

bool rpio_gltf_list_mentions(gltf_document *gltf, gltf_list list, const char *string) {
    for (size_t i = 0; i < gltf->lists[list].count; i++) {
        text_word text = item_text(gltf, list, i);
        rpio_count_unpacked(gltf->load, PARSING_COST * (double)text.length, "its extensions");
        if (rpio_find_text(text.start, text.length, string)) {
            return true;
        }
    }
    return false;
}

uint64_t rpio_gltf_size(const gltf_document *gltf, const json_t *object, const char *key,
                        uint64_t absent) {
    const json_t *value = FIELD(object, key);
    double number = json_number_value(value);
    if (value && !json_is_number(value)) {
        rpio_fail(gltf->load, 0, "'%s' is not a number", key);
    }
    if (!(number >= 0 && number < 0x1p40 && number == (double)(uint64_t)number)) {
        rpio_fail(gltf->load, 0, "'%s' cannot be %.17g", key, number);
    }
    return value ? (uint64_t)number : absent;
}

void rpio_gltf_numbers(const json_t *array, double *values, size_t count) {
    for (size_t i = 0; i < count && i < json_array_size(array); i++) {
        values[i] = json_number_value(json_array_get(array, i));
    }
}

/* The GLB chunk at `offset`. */
static byte_range find_chunk(const byte_source *source, uint64_t offset) {
    uint8_t header[8] = {0};
    (void)rpio_source_read(source, offset, header, sizeof header);
    byte_range chunk = {*source, offset + sizeof header, little_endian_32(header)};
    if (chunk.offset + chunk.size > source->size) {
        rpio_fail(source->load, 0,
                  "byte %" PRIu64 ": the file is cut short: this chunk ends at byte %" PRIu64
                  ", and the file at %" PRIu64,
                  offset, chunk.offset + chunk.size, source->size);
    }
    return chunk;
}

static byte_range as_utf8(const byte_source *source, text_encoding encoding) {
    const char *bytes = (const char *)rpio_source_whole(source);
    char *text = rpio_resize(source->load, NULL, (size_t)source->size, UTF8_GROWTH);
    size_t size = convert_to_utf8(encoding, bytes, (size_t)source->size, text);
    return (byte_range){{source->load, NULL, (const uint8_t *)text, size, false}, 0, size};
}

bool rpio_gltf_open(gltf_document *gltf, const byte_source *source) {
    uint8_t header[12] = {0};
    (void)rpio_source_read(source, 0, header, sizeof header);
    *gltf = (gltf_document){.load = source->load, .text = {*source, 0, source->size}};
    gltf->has_lines = memcmp(header, "glTF", 4) != 0;
    if (!gltf->has_lines) {
        if (little_endian_32(header + 4) == 1) {
            return false;
        }
        gltf->text = find_chunk(source, sizeof header);
        if (gltf->text.offset + gltf->text.size < little_endian_32(header + 8)) {
            gltf->binary_chunk = find_chunk(source, gltf->text.offset + gltf->text.size);
        }
    } else if (encoding_of(header) != TEXT_8_BIT) {
        gltf->text = as_utf8(source, encoding_of(header));
    }
    if (gltf->text.size >= 3 &&
        memcmp(text_at(gltf, &gltf->window, 0, 3), "\xef\xbb\xbf", 3) == 0) {
        gltf->text.offset += 3;
        gltf->text.size -= 3;
    }
    gltf->text.source.reports_progress = false;
    read_root(gltf);
    if (json_is_object(FIELD(gltf->root, "meshes"))) {
        return false;
    }
    if (!json_is_object(FIELD(gltf->root, "asset"))) {
        rpio_fail(gltf->load, 0, "this is JSON, but not glTF: it has no 'asset'");
    }
    return true;
}
