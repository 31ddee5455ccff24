/* The Point Cloud Library's PCD: a header of text, then points as text, binary or packed by LZF. */
#include "common/vec3.h"
#include "io/load/scalar.h"
#include "io/readers/readers.h"

#include <inttypes.h>

#ifdef RPIO_HAS_LZF
#include <lzf.h>
#endif

enum { MAX_FIELDS = 1024, MAX_FIELD_COUNT = 1 << 20 };

typedef enum pcd_role { PCD_X, PCD_NORMAL = 3, PCD_COLOR = 6, PCD_UNUSED } pcd_role;

typedef struct pcd_field {
    unsigned role;
    uint32_t bytes, count; /* of each value, and how many a point has */
    char letter;           /* f, i or u */
    bool is_padding;
    scalar_type type;
} pcd_field;

typedef struct pcd_reader {
    loader *load;
    scanner scan;
    mesh_soup soup;
    ARRAY(pcd_field) fields;
    uint32_t roles; /* a bit for each that there is */
    uint32_t count;
} pcd_reader;

static void read_names(pcd_reader *reader) {
    static const char *const names[] = {"x", "y", "z", "normal_x", "normal_y", "normal_z", "rgb"};
    reader->fields.count = reader->roles = 0;
    while (scan_more(&reader->scan)) {
        text_word name = rpio_scan_word(&reader->scan);
        name.length -= rpio_word_is(name, "rgba");
        unsigned role = PCD_X;
        while (role < PCD_UNUSED &&
               (!rpio_word_is(name, names[role]) || reader->roles >> role & 1)) {
            role++;
        }
        if (reader->fields.count == MAX_FIELDS) {
            rpio_fail(reader->load, reader->scan.line, "it has more than %d fields", MAX_FIELDS);
        }
        reader->roles |= 1u << role;
        *ARRAY_ADD(reader->load, reader->fields, 1) =
            (pcd_field){role, 4, 1, 'f', rpio_word_is(name, "_"), SCALAR_FLOAT32};
    }
}

static void read_row(pcd_reader *reader, text_word keyword) {
    scanner *scan = &reader->scan;
    for (size_t i = 0; i < reader->fields.count; i++) {
        pcd_field *field = &reader->fields.items[i];
        if (rpio_word_is(keyword, "size")) {
            field->bytes = rpio_scan_count(scan, "bytes of each field", 0, 8);
        } else if (rpio_word_is(keyword, "count")) {
            field->count = rpio_scan_count(scan, "values of each field", 0, MAX_FIELD_COUNT);
        } else if (!scan_more(scan) || !strchr("fiu", lower_case(*scan->at))) {
            rpio_scan_expected(scan, "F, I or U for each field");
        } else {
            field->letter = lower_case(*rpio_scan_word(scan).start);
        }
    }
}

static void check_fields(pcd_reader *reader) {
    static const scalar_type integers[] = {
        [1] = SCALAR_INT8, [2] = SCALAR_INT16, [4] = SCALAR_INT32, [8] = SCALAR_INT64};
    if ((reader->roles & 7) != 7) {
        rpio_fail(reader->load, reader->scan.line, "its FIELDS lack x, y and z");
    }
    for (size_t i = 0; i < reader->fields.count; i++) {
        pcd_field *field = &reader->fields.items[i];
        field->type = field->letter != 'f' ? integers[field->bytes] + (field->letter == 'u')
                      : field->bytes == 8  ? SCALAR_FLOAT64
                                           : SCALAR_FLOAT32;
        if (field->role != PCD_UNUSED &&
            (!field->count || scalar_bytes(field->type) != field->bytes)) {
            rpio_fail(reader->load, reader->scan.line,
                      "field %zu has a SIZE of %u and a COUNT of %u, which its TYPE cannot", i + 1,
                      (unsigned)field->bytes, (unsigned)field->count);
        }
    }
}

/* Stops after the keyword DATA. VIEWPOINT is the sensor's pose, and moves no point. */
static void read_header(pcd_reader *reader) {
    static const char *const rows[] = {"size", "type", "count"};
    scanner *scan = &reader->scan;
    uint64_t width = 0, height = 1, points = UINT64_MAX;
    for (;;) {
        if (!scan_line(scan) || is_digit(*scan->at) || *scan->at == '-') {
            rpio_scan_expected(scan, "'DATA'");
        }
        text_word keyword = rpio_scan_word(scan);
        if (rpio_word_is(keyword, "data")) {
            break;
        }
        if (rpio_word_is(keyword, "fields") || rpio_word_is(keyword, "columns")) {
            read_names(reader);
        } else if (rpio_word_is_any(keyword, rows, COUNT_OF(rows))) {
            read_row(reader, keyword);
        } else if (rpio_word_is(keyword, "width")) {
            width = rpio_scan_count(scan, "columns", 0, RP_MAX_PRIMITIVES);
        } else if (rpio_word_is(keyword, "height")) {
            height = rpio_scan_count(scan, "rows", 0, RP_MAX_PRIMITIVES);
        } else if (rpio_word_is(keyword, "points")) {
            points = rpio_scan_count(scan, "points", 0, RP_MAX_PRIMITIVES);
        }
    }
    check_fields(reader);
    points = points == UINT64_MAX ? width * height : points;
    rpio_check_point_count(reader->load, points);
    reader->count = (uint32_t)points;
}

/* A colour's bytes are packed in 32 bits, which may be declared to be a float. */
static void add_point(pcd_reader *reader, const double *values) {
    mesh_soup *soup = &reader->soup;
    rpio_soup_vertex(soup, vec3(values[0], values[1], values[2]));
    if (reader->load->appearance && (reader->roles >> PCD_NORMAL & 7) == 7) {
        *ARRAY_ADD(reader->load, soup->normals, 1) =
            to_float3(vec3(values[PCD_NORMAL], values[PCD_NORMAL + 1], values[PCD_NORMAL + 2]));
    }
    if (reader->load->appearance && reader->roles >> PCD_COLOR & 1) {
        double color = values[PCD_COLOR];
        uint32_t bits;
        memcpy(&bits, &(float){(float)color}, sizeof bits);
        bits = color == floor(color) && fabs(color) < 0x1p32 ? (uint32_t)(int64_t)color : bits;
        *ARRAY_ADD(reader->load, soup->colors, 1) =
            (color8){{(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, 255}};
    }
}

static void read_text(pcd_reader *reader) {
    scanner *scan = &reader->scan;
    for (uint32_t point = 0; point < reader->count; point++) {
        double values[PCD_UNUSED + 1] = {0};
        scan_item(scan, point, reader->count, "points");
        for (size_t i = 0; i < reader->fields.count; i++) {
            const pcd_field *field = &reader->fields.items[i];
            for (uint32_t k = 0; k < field->count; k++) {
                values[k ? PCD_UNUSED : field->role] = scan_number(scan, "a number for each field");
            }
        }
        add_point(reader, values);
    }
    rpio_scan_warn_of_rest(scan);
}

static void decode_field(const pcd_field *field, const uint8_t *bytes, double *values) {
    if (field->role != PCD_UNUSED) {
        bool packed = field->role == PCD_COLOR && field->bytes == 4;
        values[field->role] = decode_scalar(bytes, packed ? SCALAR_UINT32 : field->type, false);
    }
}

static uint64_t point_bytes(const pcd_reader *reader, bool with_padding) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < reader->fields.count; i++) {
        const pcd_field *field = &reader->fields.items[i];
        bytes += with_padding || !field->is_padding ? field->bytes * field->count : 0;
    }
    return bytes;
}

static void read_binary(pcd_reader *reader, const byte_source *source, uint64_t offset) {
    rpio_check_room(source, offset, reader->count, point_bytes(reader, true));
    rpio_reserve_points(&reader->soup, reader->count);
    byte_stream stream = rpio_stream_open(source, offset);
    for (uint32_t point = 0; point < reader->count; point++) {
        double values[PCD_UNUSED] = {0};
        for (size_t i = 0; i < reader->fields.count; i++) {
            const pcd_field *field = &reader->fields.items[i];
            uint32_t first = field->count ? field->bytes : 0;
            decode_field(field, stream_take(&stream, first), values);
            (void)rpio_stream_skip(&stream, field->bytes * field->count - first);
        }
        add_point(reader, values);
    }
}

static uint8_t *unpack(const byte_source *source, uint64_t offset, uint32_t packed_bytes,
                       uint32_t bytes) {
#ifdef RPIO_HAS_LZF
    enum { BEST_RATIO = 88 }; /* three bytes stand for at most 264 */
    loader *load = source->load;
    if (packed_bytes > source->size - offset || bytes > (uint64_t)BEST_RATIO * packed_bytes) {
        rpio_fail(load, 0, "it declares %u bytes, packed into %u, but has %" PRIu64,
                  (unsigned)bytes, (unsigned)packed_bytes, source->size - offset);
    }
    byte_window packed = {0};
    uint8_t *data = NEW(load, uint8_t, bytes);
    if (bytes && lzf_decompress(rpio_source_view(source, &packed, offset, packed_bytes),
                                packed_bytes, data, bytes) != bytes) {
        rpio_fail(load, 0, "its compressed points are damaged");
    }
    ARRAY_FREE(load, packed.bytes);
    return data;
#else
    (void)offset, (void)packed_bytes, (void)bytes;
    rpio_fail_absent(source->load, "compressed PCD", "liblzf (Debian: liblzf-dev)");
#endif
}

/* Each field's values lie together. Most writers leave out the padding. */
static void read_compressed(pcd_reader *reader, const byte_source *source, uint64_t offset) {
    uint8_t sizes[8];
    if (rpio_source_read(source, offset, sizes, sizeof sizes) != sizeof sizes) {
        rpio_fail(reader->load, 0, "the file ends before its compressed points");
    }
    uint32_t bytes = little_endian_32(sizes + 4);
    bool padded = bytes == reader->count * point_bytes(reader, true);
    if (!padded && bytes != reader->count * point_bytes(reader, false)) {
        rpio_fail(reader->load, 0, "it declares %u points of %" PRIu64 " bytes, but unpacks to %u",
                  (unsigned)reader->count, point_bytes(reader, false), (unsigned)bytes);
    }
    uint8_t *data = unpack(source, offset + sizeof sizes, little_endian_32(sizes), bytes);
    rpio_reserve_points(&reader->soup, reader->count);
    for (size_t point = 0; point < reader->count; point++) {
        double values[PCD_UNUSED] = {0};
        const uint8_t *column = data;
        for (size_t i = 0; i < reader->fields.count; i++) {
            const pcd_field *field = &reader->fields.items[i];
            size_t stride = padded || !field->is_padding ? field->bytes * field->count : 0;
            decode_field(field, column + point * stride, values);
            column += reader->count * stride;
        }
        add_point(reader, values);
    }
    rpio_free(reader->load, data);
}

void rpio_read_pcd(const byte_source *source) {
    pcd_reader reader = {
        .load = source->load, .scan = rpio_scan_open(source), .soup = rpio_soup_open(source->load)};
    read_header(&reader);
    text_word kind = rpio_scan_word(&reader.scan);
    if (rpio_word_is(kind, "ascii")) {
        read_text(&reader);
    } else if (rpio_word_is(kind, "binary")) {
        read_binary(&reader, source, rpio_scan_find_data(&reader.scan, false));
    } else if (rpio_word_is(kind, "binary_compressed")) {
        read_compressed(&reader, source, rpio_scan_find_data(&reader.scan, false));
    } else {
        reader.scan.at = kind.start;
        rpio_scan_expected(&reader.scan, "'ascii', 'binary' or 'binary_compressed'");
    }
    rpio_finish_text(&reader.scan, &reader.soup, "PCD");
}
