#include "io/gltf/document.h"

#include "io/text/scanner.h"
#include "io/text/unicode.h"

#include <inttypes.h>
#include <string.h>

json_t *rpio_gltf_item(const gltf_document *gltf, const char *list, const json_t *index) {
    const json_t *items = FIELD(gltf->root, list);
    if (!json_is_integer(index)) {
        rpio_fail(gltf->load, 0, "a reference to one of the %s is missing or not an integer", list);
    }
    json_t *item = json_array_get(items, (size_t)json_integer_value(index));
    if (!json_is_object(item)) {
        rpio_fail(gltf->load, 0, "it refers to %s[%" JSON_INTEGER_FORMAT "], but has %zu %s", list,
                  json_integer_value(index), json_array_size(items), list);
    }
    return item;
}

uint64_t rpio_gltf_size(const gltf_document *gltf, const json_t *object, const char *key,
                        uint64_t absent) {
    const json_t *value = FIELD(object, key);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (value && !(number >= 0 && number < 0x1p40 && number == (double)(uint64_t)number)) {
        rpio_fail(gltf->load, 0, "'%s' cannot be %.40s", key, json_dumps(value, JSON_ENCODE_ANY));
    }
    return value ? (uint64_t)number : absent;
}

void rpio_gltf_numbers(const json_t *array, double *values, size_t count) {
    for (size_t i = 0; i < count && i < json_array_size(array); i++) {
        values[i] = json_number_value(json_array_get(array, i));
    }
}

static int digit_value(char c, const char *digits) {
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) : -1;
}

static const char *decode_base64(loader *load, const char *text, known_file *file) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int values[256];
    for (int c = 0; c < 256; c++) {
        values[c] = digit_value((char)c, digits);
    }
    uint8_t *bytes = NEW(load, uint8_t, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0, held = 0;
    for (; *text && *text != '='; text++) {
        int value = values[(unsigned char)*text];
        if (value < 0) {
            return "it is not base64";
        }
        bits = bits << 6 | (uint32_t)value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    *file = (known_file){NULL, bytes, size};
    return NULL;
}

static size_t decode_percents(const char *uri, char *out) {
    static const char digits[] = "0123456789abcdef";
    size_t length = 0;
    while (*uri) {
        int high = *uri == '%' ? digit_value(lower_case(uri[1]), digits) : -1;
        int low = high < 0 ? -1 : digit_value(lower_case(uri[2]), digits);
        out[length++] = (char)(low < 0 ? *uri : high * 16 + low);
        uri += low < 0 ? 1 : 3;
    }
    return length;
}

const char *rpio_gltf_open_uri(gltf_document *gltf, const char *uri, known_file *file) {
    if (strncmp(uri, "data:", 5) == 0) {
        const char *encoded = strstr(uri, ";base64,");
        return encoded ? decode_base64(gltf->load, encoded + 8, file) : "it is not base64";
    }
    uri += strncmp(uri, "file:///", 8) == 0 ? 7 : 0;
    char *decoded = NEW(gltf->load, char, strlen(uri));
    size_t length = decode_percents(uri, decoded);
    const char *problem =
        rpio_files_get(gltf->files, rpio_side_path(gltf->load, decoded, length), file);
    /* Some exporters do not escape a percent sign. */
    return problem &&
                   rpio_files_get(gltf->files, rpio_side_path(gltf->load, uri, strlen(uri)), file)
               ? problem
               : NULL;
}

static void open_buffers(gltf_document *gltf, known_file glb_chunk) {
    size_t index;
    const json_t *buffer;
    json_array_foreach(FIELD(gltf->root, "buffers"), index, buffer) {
        const char *uri = STRING(buffer, "uri");
        known_file file = index == 0 ? glb_chunk : (known_file){0};
        const char *problem = uri ? rpio_gltf_open_uri(gltf, uri, &file) : NULL;
        if (problem) {
            rpio_fail(gltf->load, 0, "cannot read its buffer '%.120s': %s", uri, problem);
        }
        uint64_t declared = rpio_gltf_size(gltf, buffer, "byteLength", file.size);
        if (declared > file.size) {
            rpio_fail(gltf->load, 0, "buffers[%zu] declares %" PRIu64 " bytes, but has %zu", index,
                      declared, file.size);
        }
        file.size = (size_t)declared;
        *ARRAY_ADD(gltf->load, gltf->buffers, 1) = file;
    }
}

/* The chunk at `*offset`, which moves past it. */
static known_file take_chunk(const byte_source *source, uint64_t *offset) {
    enum { CHUNK_HEADER = 8 };
    uint64_t start = *offset + CHUNK_HEADER;
    uint64_t size = start <= source->size ? little_endian_32(source->data + *offset) : 0;
    if (start + size > source->size) {
        rpio_fail(source->load, 0,
                  "byte %" PRIu64 ": the file is cut short: this chunk ends at byte %" PRIu64
                  ", and the file at %" PRIu64,
                  *offset, start + size, source->size);
    }
    *offset = start + size;
    return (known_file){NULL, source->data + start, (size_t)size};
}

static json_t *parse(loader *load, known_file text, bool has_lines) {
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0) {
        text = (known_file){NULL, text.data + 3, text.size - 3};
    }
    while (text.size > 0 && text.data[text.size - 1] == 0) {
        text.size--;
    }
    json_error_t error;
    json_t *root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL, &error);
    if (!root && json_error_code(&error) == json_error_invalid_utf8) {
        char *utf8 = NEW(load, char, UTF8_GROWTH *text.size);
        size_t size = rpio_to_utf8((const char *)text.data, text.size, utf8);
        root = json_loadb(utf8, size, JSON_ALLOW_NUL, &error);
    }
    if (!root) {
        rpio_fail(load, has_lines && error.line > 0 ? (uint32_t)error.line : 0,
                  "its JSON is not valid: %s", error.text);
    }
    return root;
}

static void refuse_compression(const gltf_document *gltf) {
    size_t index;
    const json_t *name;
    json_array_foreach(FIELD(gltf->root, "extensionsRequired"), index, name) {
        if (json_is_string(name) && strstr(json_string_value(name), "_meshopt_compression")) {
            rpio_fail(gltf->load, 0,
                      "it is compressed with %.40s, which Assimp cannot read; export it without",
                      json_string_value(name));
        }
    }
}

gltf_document *rpio_gltf_open(const byte_source *source, file_set *files) {
    enum { GLB_HEADER = 12 };
    loader *load = source->load;
    known_file text = {NULL, source->data, (size_t)source->size}, binary = {0};
    bool is_glb = source->size >= 4 && memcmp(source->data, "glTF", 4) == 0;
    if (is_glb) {
        uint64_t offset = GLB_HEADER;
        text = take_chunk(source, &offset);
        if (little_endian_32(source->data + 4) == 1) {
            return NULL;
        }
        if (offset < little_endian_32(source->data + 8)) {
            binary = take_chunk(source, &offset);
        }
    }
    gltf_document *gltf = NEW(load, gltf_document, 1);
    *gltf = (gltf_document){.load = load, .files = files, .root = parse(load, text, !is_glb)};
    if (json_is_object(FIELD(gltf->root, "meshes"))) {
        return NULL;
    }
    if (!json_is_object(FIELD(gltf->root, "asset"))) {
        rpio_fail(load, 0, "this is JSON, but not glTF: it has no 'asset'");
    }
    refuse_compression(gltf);
    open_buffers(gltf, binary);
    return gltf;
}
