#include "io/readers/ply_header.h"

#include "io/text/number.h"

#include <inttypes.h>

/* Reads a word, and returns its place among `choices`. */
static size_t read_choice(scanner *scan, const char *const *choices, size_t count,
                          const char *what) {
    text_word word = rpio_scan_word(scan);
    for (size_t i = 0; i < count; i++) {
        if (rpio_word_is(word, choices[i])) {
            return i;
        }
    }
    scan->at = word.start;
    rpio_scan_expected(scan, what);
}

static scalar_type read_type(scanner *scan) {
    static const char *const names[] = {"int8",   "char",   "uint8",   "uchar",   "int16",
                                        "short",  "uint16", "ushort",  "int32",   "int",
                                        "uint32", "uint",   "float32", "float",   "int64",
                                        "int64",  "uint64", "uint64",  "float64", "double"};
    return (scalar_type)(read_choice(scan, names, COUNT_OF(names), "a type such as 'float'") / 2);
}

static ply_role find_splat_role(const ply_element *element, text_word name) {
    static const char *const names[PLY_UNUSED - PLY_SH_COLOR] = {
        "f_dc_0",          "f_dc_1",       "f_dc_2",
        "opacity",         "scale_0",      "scale_1",
        "scale_2",         "rot_0",        "rot_1",
        "rot_2",           "rot_3",        "packed_position",
        "packed_rotation", "packed_scale", "packed_color",
        "min_x",           "min_y",        "min_z",
        "max_x",           "max_y",        "max_z",
        "min_scale_x",     "min_scale_y",  "min_scale_z",
        "max_scale_x",     "max_scale_y",  "max_scale_z",
        "min_r",           "min_g",        "min_b",
        "max_r",           "max_g",        "max_b"};
    for (unsigned role = PLY_SH_COLOR; role < PLY_UNUSED; role++) {
        if (element->kind == (role < PLY_RANGES ? PLY_VERTICES : PLY_CHUNKS) &&
            rpio_word_is(name, names[role - PLY_SH_COLOR])) {
            return (ply_role)role;
        }
    }
    return PLY_UNUSED;
}

static ply_role find_role(const ply_element *element, text_word name, bool is_list) {
    static const struct {
        ply_element_kind kind;
        ply_role role;
        const char *names[3];
    } roles[] = {{PLY_VERTICES, PLY_X, {"x"}},
                 {PLY_VERTICES, PLY_Y, {"y"}},
                 {PLY_VERTICES, PLY_Z, {"z"}},
                 {PLY_VERTICES, PLY_NX, {"nx", "normal_x"}},
                 {PLY_VERTICES, PLY_NY, {"ny", "normal_y"}},
                 {PLY_VERTICES, PLY_NZ, {"nz", "normal_z"}},
                 {PLY_VERTICES, PLY_RED, {"red", "diffuse_red", "r"}},
                 {PLY_VERTICES, PLY_GREEN, {"green", "diffuse_green", "g"}},
                 {PLY_VERTICES, PLY_BLUE, {"blue", "diffuse_blue", "b"}},
                 {PLY_EDGES, PLY_END_1, {"vertex1"}},
                 {PLY_EDGES, PLY_END_2, {"vertex2"}},
                 {PLY_EDGES, PLY_INDICES, {"vertex_indices", "vertex_index"}},
                 {PLY_FACES, PLY_INDICES, {"vertex_indices", "vertex_index", "vertex_ids"}},
                 {PLY_STRIPS, PLY_INDICES, {"vertex_indices", "vertex_index"}}};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        ply_role role = roles[i].role;
        if (roles[i].kind != element->kind || is_list != (role == PLY_INDICES) ||
            ply_has(element, role, role)) {
            continue;
        }
        for (size_t k = 0; k < COUNT_OF(roles[i].names) && roles[i].names[k]; k++) {
            if (rpio_word_is(name, roles[i].names[k])) {
                return role;
            }
        }
    }
    return is_list ? PLY_UNUSED : find_splat_role(element, name);
}

static void read_property(scanner *scan, ply_header *header) {
    if (header->elements.count == 0) {
        rpio_fail(scan->load, scan->line, "a property comes before any element");
    }
    ply_element *element = &header->elements.items[header->elements.count - 1];
    ply_property property = {.is_list = scan_more(scan) && rpio_scan_prefix(scan, "list")};
    if (property.is_list) {
        property.count_type = read_type(scan);
    }
    property.type = read_type(scan);
    if (!scan_more(scan)) {
        rpio_scan_expected(scan, "the property's name");
    }
    property.role = find_role(element, rpio_scan_word(scan), property.is_list);
    element->roles |= (uint64_t)1 << property.role;
    if (property.role == PLY_RED) {
        bool is_float = property.type == SCALAR_FLOAT32 || property.type == SCALAR_FLOAT64;
        element->full_color = is_float ? 1 : property.type == SCALAR_UINT16 ? 65535 : 255;
    }
    *ARRAY_ADD(scan->load, element->properties, 1) = property;
}

static void read_element(scanner *scan, ply_header *header) {
    static const char *const names[] = {"vertex", "face", "tristrips", "edge", "chunk"};
    static const char *const plurals[] = {"vertices", "faces", "triangle strips", "edges",
                                          "chunks"};
    text_word name = rpio_scan_word(scan);
    ply_element element = {.kind = PLY_OTHER, .line = scan->line};
    (void)snprintf(element.things, sizeof element.things, "'%.*s' elements", WORD_ARGUMENTS(name));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (rpio_word_is(name, names[i]) || rpio_word_is(name, plurals[i])) {
            element.kind = (ply_element_kind)i;
            (void)snprintf(element.things, sizeof element.things, "%s", plurals[i]);
        }
    }
    element.count = rpio_scan_count(scan, element.things, 0, MAX_VERTICES);
    *ARRAY_ADD(scan->load, header->elements, 1) = element;
}

static void check_roles(loader *load, ply_header *header, ply_element *element) {
    if (element->count == 0) {
        return;
    }
    if (element->kind == PLY_VERTICES) {
        if (header->vertex_count || !(ply_has(element, PLY_X, PLY_Y) || ply_is_packed(element))) {
            rpio_fail(load, element->line, "%s",
                      header->vertex_count ? "the vertices are declared twice"
                                           : "the vertices lack the properties x and y");
        }
        header->vertex_count = element->count;
    } else if (element->kind < PLY_CHUNKS && !ply_has(element, PLY_INDICES, PLY_INDICES) &&
               !ply_has(element, PLY_END_1, PLY_END_2)) {
        if (element->kind != PLY_EDGES) {
            rpio_fail(load, element->line, "the %s lack the list 'vertex_indices'",
                      element->things);
        }
        rpio_warn(load, "skipped %u edge%s without 'vertex1' and 'vertex2'",
                  (unsigned)element->count, plural(element->count));
        element->kind = PLY_OTHER;
    }
}

static void check_elements(const scanner *scan, ply_header *header) {
    uint64_t size = scan->source->size;
    uint64_t room = size > header->data_offset ? size - header->data_offset : 0;
    for (size_t i = 0; i < header->elements.count; i++) {
        ply_element *element = &header->elements.items[i];
        check_roles(scan->load, header, element);
        uint64_t least = 0;
        for (size_t k = 0; k < element->properties.count; k++) {
            const ply_property *property = &element->properties.items[k];
            scalar_type first = property->is_list ? property->count_type : property->type;
            least += header->format == PLY_TEXT ? sizeof "0" : scalar_bytes(first);
        }
        if (least && element->count > room / least) {
            rpio_fail(scan->load, element->line,
                      "it declares %u %s, but the file's %" PRIu64
                      " bytes have room for at most %" PRIu64,
                      (unsigned)element->count, element->things, size, room / least);
        }
        room -= least * element->count;
    }
}

ply_header rpio_read_ply_header(scanner *scan) {
    static const char *const magic[] = {"ply"};
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    ply_header header = {0};
    (void)scan_line(scan);
    (void)read_choice(scan, magic, 1, "'ply'");
    (void)rpio_scan_rest(scan);
    bool lines_end_in_cr = scan->at[0] == '\r' && scan->at + 1 < scan->end && scan->at[1] != '\n';
    bool has_format = false;
    for (;;) {
        if (!scan_line(scan) || is_digit(*scan->at) || *scan->at == '-') {
            rpio_scan_expected(scan, "'end_header'");
        }
        text_word keyword = rpio_scan_word(scan);
        if (rpio_word_is(keyword, "end_header")) {
            break;
        }
        /* Other lines are comments: some writers leave the keyword out. */
        if (rpio_word_is(keyword, "format")) {
            header.format =
                (ply_format)read_choice(scan, formats, COUNT_OF(formats),
                                        "'ascii', 'binary_little_endian' or 'binary_big_endian'");
            has_format = true;
        } else if (rpio_word_is(keyword, "element")) {
            read_element(scan, &header);
        } else if (rpio_word_is(keyword, "property")) {
            read_property(scan, &header);
        }
    }
    if (!has_format) {
        rpio_fail(scan->load, scan->line, "the header has no 'format' line");
    }
    if (header.format != PLY_TEXT) {
        header.data_offset = rpio_scan_find_data(scan, lines_end_in_cr);
    }
    check_elements(scan, &header);
    return header;
}
