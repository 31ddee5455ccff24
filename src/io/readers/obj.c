/* Wavefront OBJ. */
#include "io/readers/mtl.h"
#include "io/readers/readers.h"

#include "common/vec3.h"

#include <inttypes.h>
#include <string.h>

typedef struct obj_reader {
    loader *load;
    scanner scan;
    mesh_soup soup;

    /* An element may come before its vertices, so the highest index is checked at the end. */
    int64_t highest_index;
    uint32_t highest_line;

    uint64_t curves, unknown;
    uint32_t first_unknown_line;

    material_library materials;
    ARRAY(float3) normals; /* as `vn` lists them */
    bool normals_disagree; /* some vertex has two, so none are given out */
    bool colors_are_bytes;
} obj_reader;

static const char *const curve_keywords[] = {"curv", "curv2", "surf"};

static const char *const appearance_keywords[] = {"vt", "vn", "s", "usemtl", "mtllib"};

static const char *const ignored_keywords[] = {
    "vp",    "cstype", "deg",      "bmat",     "step",       "parm",   "trim",     "hole",
    "scrv",  "sp",     "end",      "con",      "mg",         "bevel",  "lod",      "ctech",
    "stech", "maplib", "c_interp", "d_interp", "shadow_obj", "usemap", "trace_obj"};

bool rpio_is_obj_keyword(text_word word) {
    static const char *const read_keywords[] = {"v", "f", "fo", "l", "p", "o", "g"};
    return rpio_word_is_any(word, read_keywords, COUNT_OF(read_keywords)) ||
           rpio_word_is_any(word, appearance_keywords, COUNT_OF(appearance_keywords)) ||
           rpio_word_is_any(word, ignored_keywords, COUNT_OF(ignored_keywords));
}

/* After x, y and z there may be a weight, which is for curves only, or a colour. */
static void read_vertex(obj_reader *reader) {
    scanner *scan = &reader->scan;
    rpio_soup_vertex(&reader->soup, rpio_scan_point(scan));
    double extras[4] = {0};
    size_t count = 0;
    for (; scan_more(scan); count++) {
        extras[count < 3 ? count : 3] = scan_number(scan, "a weight, a colour or the line's end");
    }
    if (count >= 3 && reader->load->appearance) {
        reader->colors_are_bytes |= extras[0] > 1.5 || extras[1] > 1.5 || extras[2] > 1.5;
        extras[3] = reader->colors_are_bytes ? 255 : 1;
        *ARRAY_ADD(reader->load, reader->soup.colors, 1) = rpio_color(extras, extras[3]);
    }
}

static void read_normal(obj_reader *reader) {
    double xyz[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        (void)rpio_scan_try_number(&reader->scan, &xyz[axis]);
    }
    *ARRAY_ADD(reader->load, reader->normals, 1) = to_float3(vec3(xyz[0], xyz[1], xyz[2]));
}

static void pad_normals(mesh_soup *soup) {
    while (soup->normals.count < soup->positions.count) {
        *ARRAY_ADD(soup->load, soup->normals, 1) = (float3){{0}};
    }
}

static void assign_normal(obj_reader *reader, uint32_t vertex, int64_t index) {
    int64_t count = (int64_t)reader->normals.count;
    index = index < 0 ? index + count : index - 1;
    if (index < 0 || index >= count || vertex >= reader->soup.positions.count) {
        return;
    }
    pad_normals(&reader->soup);
    rp_vec3 old = vec3_from_floats(reader->soup.normals.items[vertex].xyz);
    rp_vec3 normal = vec3_from_floats(reader->normals.items[index].xyz);
    reader->normals_disagree |=
        vec3_largest(old) > 0 && vec3_largest(vec3_sub(old, normal)) > 0.01 * vec3_largest(old);
    reader->soup.normals.items[vertex] = reader->normals.items[index];
}

static uint32_t resolve_vertex(obj_reader *reader, int64_t index) {
    int64_t known = (int64_t)reader->soup.positions.count;
    if (index == 0) {
        rpio_fail(reader->load, reader->scan.line,
                  "vertex index 0 is not valid: OBJ counts from 1");
    }
    if (index < -known) {
        rpio_fail(reader->load, reader->scan.line,
                  "vertex index %" PRId64 " is out of range: %" PRId64 " come before this line",
                  index, known);
    }
    if (index > reader->highest_index) {
        reader->highest_index = index;
        reader->highest_line = reader->scan.line;
    }
    return (uint32_t)(index < 0 ? known + index : index - 1);
}

/* Corners are v, v/vt, v//vn or v/vt/vn. */
static void read_corners(obj_reader *reader) {
    scanner *scan = &reader->scan;
    do {
        (void)scan_more(scan);
        const char *start = scan->at;
        int64_t indices[3] = {0};
        bool valid = scan_digits(scan, &indices[0]);
        for (int i = 1; i < 3 && *scan->at == '/'; i++) {
            scan->at++;
            (void)scan_digits(scan, &indices[i]);
        }
        if (!valid || !(ends_plainly(*scan->at) || rpio_scan_word_ends(scan, scan->at))) {
            scan->at = start;
            indices[0] = rpio_scan_integer_slowly(scan, "a vertex index");
        }
        uint32_t vertex = resolve_vertex(reader, indices[0]);
        soup_corner(&reader->soup, vertex);
        if (indices[2] && reader->normals.count) {
            assign_normal(reader, vertex, indices[2]);
        }
    } while (scan_more(scan));
}

static void read_face(obj_reader *reader) {
    read_corners(reader);
    if (reader->soup.corners.count < 3 && rpio_scan_line_is_open(&reader->scan)) {
        rpio_scan_expected(&reader->scan, "a face's third corner");
    }
    rpio_soup_face(&reader->soup);
}

static void read_polyline(obj_reader *reader) {
    read_corners(reader);
    if (reader->soup.corners.count < 2) {
        rpio_scan_expected(&reader->scan, "a line's second vertex");
    }
    rpio_soup_polyline(&reader->soup);
}

/* A backslash continues a name only after a blank, since a name may be a Windows path. */
static bool is_continued(text_word name) {
    const char *end = name.start + name.length;
    return name.length > 0 && end[-1] == '\\' &&
           (name.length == 1 || end[-2] == ' ' || end[-2] == '\t');
}

static line_role role_in_obj(text_word keyword) {
    int letter = keyword.length == 1 ? lower_case(keyword.start[0]) : 0;
    return letter == 'o' || letter == 'g'                    ? LINE_OPENS_OBJECT
           : letter == 'f' || letter == 'l' || letter == 'p' ? LINE_HAS_ELEMENT
                                                             : LINE_OTHER;
}

static void read_group(obj_reader *reader) {
    scanner *scan = &reader->scan;
    ARRAY(char) name = {0};
    for (bool more = true; more;) {
        text_word piece = rpio_scan_rest(scan);
        more = is_continued(piece);
        size_t length = piece.length - more;
        if (length > 0) {
            memcpy(ARRAY_ADD(reader->load, name, length), piece.start, length);
        }
        if (more) {
            scan->at = piece.start + length;
            (void)scan_more(scan);
        }
    }
    rpio_soup_object(&reader->soup, name.items, name.count);
    rpio_free(reader->load, name.items);
    rpio_count_objects_ahead(scan, &reader->soup, role_in_obj);
}

/* Skipping a damaged `v` or `f` would renumber all that follow it, so those fail. */
static bool is_damaged(text_word word) {
    char first = lower_case(word.start[0]), second = lower_case(word.start[1]);
    bool damaged = (first == 'v' || first == 'f') && (second < 'a' || second > 'z');
    for (size_t i = 0; i < word.length; i++) {
        damaged |= (unsigned char)word.start[i] < ' ';
    }
    return damaged;
}

static void read_other(obj_reader *reader, text_word keyword) {
    scanner *scan = &reader->scan;
    bool appearance = reader->load->appearance;
    if (rpio_word_is(keyword, "fo")) { /* the old spelling of `f` */
        read_face(reader);
    } else if (appearance && rpio_word_is(keyword, "vn")) {
        read_normal(reader);
    } else if (appearance && rpio_word_is(keyword, "usemtl")) {
        rpio_mtl_use(&reader->soup, &reader->materials, rpio_scan_rest(scan));
    } else if (appearance && rpio_word_is(keyword, "mtllib")) {
        rpio_mtl_read(reader->load, &reader->materials, rpio_scan_rest(scan));
    } else if (rpio_word_is_any(keyword, appearance_keywords, COUNT_OF(appearance_keywords))) {
        (void)rpio_scan_rest(scan);
    } else {
        if (rpio_word_is_any(keyword, curve_keywords, COUNT_OF(curve_keywords))) {
            reader->curves++;
        } else if (is_damaged(keyword)) {
            scan->at = keyword.start;
            rpio_scan_expected(scan, "an OBJ statement such as 'v' or 'f'");
        } else if (!rpio_is_obj_keyword(keyword) && reader->unknown++ == 0) {
            reader->first_unknown_line = scan->line;
        }
        while (rpio_scan_word(scan).length) { /* it may go on over several lines */
        }
    }
}

static void read_statement(obj_reader *reader) {
    text_word keyword = rpio_scan_word(&reader->scan);
    switch (keyword.length == 1 ? lower_case(keyword.start[0]) : 0) {
    case 'v':
        read_vertex(reader);
        break;
    case 'f':
        read_face(reader);
        break;
    case 'l':
        read_polyline(reader);
        break;
    case 'p':
        read_corners(reader);
        rpio_soup_points(&reader->soup);
        break;
    case 'o':
    case 'g':
        read_group(reader);
        break;
    default:
        read_other(reader, keyword);
    }
}

static void report(obj_reader *reader) {
    loader *load = reader->load;
    uint64_t vertex_count = reader->soup.positions.count;
    if ((uint64_t)reader->highest_index > vertex_count) {
        rpio_fail(load, reader->highest_line,
                  "vertex index %" PRId64 " is out of range: there are %" PRIu64 ", counted from 1",
                  reader->highest_index, vertex_count);
    }
    if (vertex_count == 0 && reader->unknown) {
        rpio_fail(load, reader->first_unknown_line,
                  "this is not an OBJ statement, and there is no geometry in the file");
    }
    if (reader->curves && !rpio_soup_has_elements(&reader->soup)) {
        rpio_fail(load, 0,
                  "no geometry but free-form curves and surfaces; export them as polygons");
    }
    if (reader->curves) {
        rpio_warn(load, "skipped %" PRIu64 " free-form curve%s or surface%s", reader->curves,
                  plural(reader->curves), plural(reader->curves));
    }
    if (reader->unknown) {
        rpio_warn(load, "skipped %" PRIu64 " unknown statement%s, from line %u", reader->unknown,
                  plural(reader->unknown), (unsigned)reader->first_unknown_line);
    }
}

static void finish_normals(obj_reader *reader) {
    mesh_soup *soup = &reader->soup;
    if (!rpio_soup_has_elements(soup)) { /* a cloud lists a normal for each point */
        for (size_t i = 0; i < reader->normals.count; i++) {
            *ARRAY_ADD(reader->load, soup->normals, 1) = reader->normals.items[i];
        }
    } else if (reader->normals_disagree) {
        soup->normals.count = 0;
    } else if (soup->normals.count) {
        pad_normals(soup);
    }
}

void rpio_read_obj(const byte_source *source) {
    obj_reader reader = {
        .load = source->load, .scan = rpio_scan_open(source), .soup = rpio_soup_open(source->load)};
    reader.scan.joins_lines = true;
    while (scan_line(&reader.scan)) {
        read_statement(&reader);
    }
    report(&reader);
    rpio_scan_warn_of_zeros(&reader.scan);
    finish_normals(&reader);
    rpio_mtl_resolve(&reader.soup, &reader.materials);
    rpio_finish_text(&reader.scan, &reader.soup, "OBJ");
}
