/* The data of a PLY file, as text or in either byte order. */
#include "io/readers/ply_header.h"
#include "io/readers/readers.h"
#include "io/scans/splats.h"

#include "common/vec3.h"

#include <inttypes.h>
#include <string.h>

typedef struct ply_reader {
    loader *load;
    ply_header header;
    scanner scan;
    byte_stream stream;
    mesh_soup soup;
    const ply_element *element;
    uint32_t item;
    ARRAY(splat_chunk) chunks;

    uint64_t long_lines; /* with more values than the header declares */
    uint32_t first_long_line;
} ply_reader;

static _Noreturn void fail_short(const ply_reader *reader) {
    rpio_fail(reader->load, 0,
              "byte %" PRIu64 ": the file ends after %u of the %u %s that it declares",
              reader->stream.source->size, (unsigned)reader->item, (unsigned)reader->element->count,
              reader->element->things);
}

static inline double read_binary(ply_reader *reader, scalar_type type) {
    const uint8_t *bytes = stream_take(&reader->stream, scalar_bytes(type));
    if (!bytes) {
        fail_short(reader);
    }
    return decode_scalar(bytes, type, reader->header.format == PLY_BIG_ENDIAN);
}

/* A count or an index. Text must spell a whole number; the caller checks a binary one. */
static inline double read_whole(ply_reader *reader, scalar_type type, const char *what) {
    if (reader->header.format != PLY_TEXT) {
        return read_binary(reader, type);
    }
    return (double)scan_integer(&reader->scan, what);
}

/* Names the value just read: returns its line, or writes "byte N: ". */
static uint32_t locate(const ply_reader *reader, scalar_type type, char place[32]) {
    place[0] = 0;
    if (reader->header.format == PLY_TEXT) {
        return reader->scan.line;
    }
    (void)snprintf(place, 32, "byte %" PRIu64 ": ",
                   stream_offset(&reader->stream) - scalar_bytes(type));
    return 0;
}

static inline bool is_below(double value, uint32_t limit) {
    return value >= 0 && value < limit && value == (uint32_t)value;
}

static inline uint32_t to_vertex(const ply_reader *reader, double index, scalar_type type) {
    if (!is_below(index, reader->header.vertex_count)) {
        char place[32];
        uint32_t line = locate(reader, type, place);
        rpio_fail_index(reader->load, line, place, index, reader->header.vertex_count);
    }
    return (uint32_t)index;
}

static uint32_t read_length(ply_reader *reader, scalar_type type) {
    double length = read_whole(reader, type, "the length of a list");
    if (!is_below(length, UINT32_MAX)) {
        char place[32];
        uint32_t line = locate(reader, type, place);
        rpio_fail(reader->load, line, "%sa list cannot have %.16g items", place, length);
    }
    return (uint32_t)length;
}

static void skip_values(ply_reader *reader, scalar_type type, uint32_t count) {
    if (reader->header.format == PLY_TEXT) {
        for (uint32_t i = 0; i < count; i++) {
            if (rpio_scan_word(&reader->scan).length == 0) {
                rpio_scan_expected(&reader->scan, "a value for each property in the header");
            }
        }
    } else if (!rpio_stream_skip(&reader->stream, (uint64_t)count * scalar_bytes(type))) {
        fail_short(reader);
    }
}

/* Each triangle of a strip is a face. An index of -1 starts another strip. */
static void read_strips(ply_reader *reader, scalar_type type, uint32_t length) {
    uint32_t last[2] = {0}, run = 0;
    for (uint32_t i = 0; i < length; i++) {
        double index = read_whole(reader, type, "a vertex index");
        if (index == -1) {
            run = 0;
            continue;
        }
        uint32_t vertex = to_vertex(reader, index, type);
        if (run >= 2) {
            soup_corner(&reader->soup, last[0]);
            soup_corner(&reader->soup, last[1]);
            soup_corner(&reader->soup, vertex);
            rpio_soup_face(&reader->soup);
        }
        last[run++ % 2] = vertex;
    }
}

static void read_corners(ply_reader *reader, scalar_type type, uint32_t length) {
    if (reader->header.format == PLY_TEXT) {
        rpio_scan_corners(&reader->scan, &reader->soup, length, reader->header.vertex_count);
        return;
    }
    for (uint32_t i = 0; i < length; i++) {
        soup_corner(&reader->soup, to_vertex(reader, read_binary(reader, type), type));
    }
}

static void read_list(ply_reader *reader, const ply_property *property) {
    ply_element_kind kind = reader->element->kind;
    uint32_t length = read_length(reader, property->count_type);
    if (property->role != PLY_INDICES) {
        skip_values(reader, property->type, length);
    } else if (kind == PLY_STRIPS) {
        read_strips(reader, property->type, length);
    } else {
        read_corners(reader, property->type, length);
        (kind == PLY_FACES ? rpio_soup_face : rpio_soup_polyline)(&reader->soup);
    }
}

static void add_chunk(ply_reader *reader, const double *values) {
    splat_chunk *chunk = ARRAY_ADD(reader->load, reader->chunks, 1);
    memcpy(chunk, values + PLY_RANGES, sizeof *chunk);
    if (!ply_has(reader->element, PLY_UNUSED - 6, PLY_UNUSED - 1)) {
        chunk->color = (splat_range){{0, 0, 0}, {1, 1, 1}};
    }
}

static void add_packed_splat(ply_reader *reader, const double *values) {
    size_t chunk = reader->item / SPLATS_PER_CHUNK;
    if (chunk >= reader->chunks.count) {
        rpio_fail(reader->load, reader->element->line,
                  "its %u compressed splats need a chunk for each %d, but %zu come before them",
                  (unsigned)reader->element->count, SPLATS_PER_CHUNK, reader->chunks.count);
    }
    uint32_t packed[4];
    for (size_t i = 0; i < 4; i++) {
        packed[i] =
            fabs(values[PLY_PACKED + i]) < 0x1p32 ? (uint32_t)(int64_t)values[PLY_PACKED + i] : 0;
    }
    rpio_add_packed_splat(&reader->soup, &reader->chunks.items[chunk], packed);
}

static void add_vertex(ply_reader *reader, const double *values) {
    mesh_soup *soup = &reader->soup;
    const ply_element *element = reader->element;
    if (ply_is_packed(element)) {
        add_packed_splat(reader, values);
        return;
    }
    rpio_soup_vertex(soup, vec3(values[PLY_X], values[PLY_Y], values[PLY_Z]));
    bool is_splat = reader->load->splats && ply_has(element, PLY_OPACITY, PLY_PACKED - 1);
    if (is_splat) {
        rpio_add_trained_shape(soup, values + PLY_SCALE, values + PLY_ROTATION,
                               values[PLY_OPACITY]);
    } else if (!reader->load->appearance) {
        return;
    }
    if (reader->load->appearance && ply_has(element, PLY_NX, PLY_NZ)) {
        *ARRAY_ADD(reader->load, soup->normals, 1) =
            to_float3(vec3(values[PLY_NX], values[PLY_NY], values[PLY_NZ]));
    }
    if (ply_has(reader->element, PLY_RED, PLY_BLUE)) {
        double full = reader->element->full_color;
        *ARRAY_ADD(reader->load, soup->colors, 1) = rpio_color(
            (double[]){values[PLY_RED], values[PLY_GREEN], values[PLY_BLUE], full}, full);
    } else if (ply_has(element, PLY_SH_COLOR, PLY_SH_COLOR + 2)) {
        rpio_add_trained_color(soup, values + PLY_SH_COLOR);
    }
}

static void read_item(ply_reader *reader, double *values) {
    const ply_element *element = reader->element;
    for (size_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        if (property->is_list) {
            read_list(reader, property);
        } else if (property->role == PLY_UNUSED) {
            skip_values(reader, property->type, 1);
        } else if (property->role == PLY_END_1 || property->role == PLY_END_2) {
            double index = read_whole(reader, property->type, "a vertex index");
            values[property->role] = to_vertex(reader, index, property->type);
        } else if (reader->header.format == PLY_TEXT) {
            values[property->role] = scan_number(&reader->scan, "a number");
        } else {
            values[property->role] = read_binary(reader, property->type);
        }
    }
    if (element->kind == PLY_VERTICES) {
        add_vertex(reader, values);
    } else if (ply_has(element, PLY_RANGES, PLY_RANGES + 11)) {
        add_chunk(reader, values);
    } else if (ply_has(element, PLY_END_1, PLY_END_2)) {
        soup_corner(&reader->soup, (uint32_t)values[PLY_END_1]);
        soup_corner(&reader->soup, (uint32_t)values[PLY_END_2]);
        rpio_soup_polyline(&reader->soup);
    }
}

static void read_element(ply_reader *reader, const ply_element *element) {
    bool is_text = reader->header.format == PLY_TEXT;
    double values[PLY_UNUSED] = {0};
    reader->element = element;
    for (reader->item = 0; reader->item < element->count; reader->item++) {
        if (is_text) {
            scan_item(&reader->scan, reader->item, element->count, element->things);
        }
        read_item(reader, values);
        if (is_text && scan_more(&reader->scan) && reader->long_lines++ == 0) {
            reader->first_long_line = reader->scan.line;
        }
    }
}

void rpio_read_ply(const byte_source *source) {
    ply_reader reader = {
        .load = source->load, .scan = rpio_scan_open(source), .soup = rpio_soup_open(source->load)};
    reader.header = rpio_read_ply_header(&reader.scan);
    if (reader.header.format != PLY_TEXT) {
        reader.stream = rpio_stream_open(source, reader.header.data_offset);
    }
    ARRAY_RESERVE(reader.load, reader.soup.positions, reader.header.vertex_count);
    for (size_t i = 0; i < reader.header.elements.count; i++) {
        if (reader.header.elements.items[i].properties.count) {
            read_element(&reader, &reader.header.elements.items[i]);
        }
    }
    if (reader.long_lines) {
        rpio_warn(reader.load,
                  "skipped values that the header does not declare on %" PRIu64
                  " line%s, from line %u",
                  reader.long_lines, plural(reader.long_lines), (unsigned)reader.first_long_line);
    }
    if (rpio_soup_has_elements(&reader.soup)) { /* a mesh's vertices are no splats */
        reader.soup.deviations.count = reader.soup.rotations.count = reader.soup.opacities.count =
            0;
    }
    if (reader.header.format == PLY_TEXT) {
        rpio_scan_warn_of_rest(&reader.scan);
    } else if (source->size - stream_offset(&reader.stream) > sizeof "\r\n" - 1) {
        rpio_warn(reader.load, "skipped %" PRIu64 " bytes after the data that the header declares",
                  source->size - stream_offset(&reader.stream));
    }
    rpio_finish_text(&reader.scan, &reader.soup, "PLY");
}
