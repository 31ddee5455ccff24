/* LAS 1.0 to 1.4, by the ASPRS specification. */
#include "io/scans/las.h"

#include "common/vec3.h"
#include "io/load/scalar.h"
#include "io/mesh/parts.h"
#include "io/readers/readers.h"

#include <inttypes.h>

/* Places in the header. */
enum {
    VERSION_AT = 24,
    HEADER_BYTES_AT = 94,
    DATA_OFFSET_AT = 96,
    FORMAT_AT = 104,
    RECORD_BYTES_AT = 105,
    COUNT_AT = 107,
    SCALE_AT = 131,
    OFFSET_AT = 155,
    SHORTEST_HEADER = 227,
    LONG_COUNT_AT = 247
};

static uint32_t read_16(const uint8_t *bytes) {
    return (uint32_t)decode_scalar(bytes, SCALAR_UINT16, false);
}

las_header rpio_read_las_header(const byte_source *source) {
    static const struct {
        uint8_t bytes, color_offset;
    } formats[] = {{20, 0}, {28, 0},  {26, 20}, {34, 28}, {57, 0}, {63, 28},
                   {30, 0}, {36, 30}, {38, 30}, {59, 0},  {67, 30}};
    loader *load = source->load;
    uint8_t bytes[LONG_COUNT_AT + 8] = {0};
    if (rpio_source_read(source, 0, bytes, sizeof bytes) < SHORTEST_HEADER ||
        memcmp(bytes, "LASF", 4) != 0) {
        rpio_fail(load, 0, "this is not a LAS point cloud: it lacks the header that begins 'LASF'");
    }
    unsigned format = bytes[FORMAT_AT] & 0x3f;
    if (bytes[VERSION_AT] != 1 || format >= COUNT_OF(formats)) {
        rpio_fail(load, 0, "this is LAS %u.%u with point format %u; only 1.x with 0 to 10 is read",
                  bytes[VERSION_AT], bytes[VERSION_AT + 1], format);
    }
    las_header header = {.count = little_endian_32(bytes + COUNT_AT),
                         .data_offset = little_endian_32(bytes + DATA_OFFSET_AT),
                         .record_bytes = read_16(bytes + RECORD_BYTES_AT),
                         .color_offset = formats[format].color_offset,
                         .compressed = bytes[FORMAT_AT] != format};
    if (header.count == 0 && bytes[VERSION_AT + 1] >= 4 &&
        read_16(bytes + HEADER_BYTES_AT) >= sizeof bytes) {
        header.count = little_endian_32(bytes + LONG_COUNT_AT) |
                       (uint64_t)little_endian_32(bytes + LONG_COUNT_AT + 4) << 32;
    }
    if (header.record_bytes < formats[format].bytes || header.data_offset < SHORTEST_HEADER) {
        rpio_fail(load, 0,
                  "its header is damaged: points of format %u cannot have %u bytes and begin at %u",
                  format, (unsigned)header.record_bytes, (unsigned)header.data_offset);
    }
    for (size_t i = 0; i < 3; i++) {
        header.scale[i] = decode_scalar(bytes + SCALE_AT + 8 * i, SCALAR_FLOAT64, false);
        header.offset[i] = decode_scalar(bytes + OFFSET_AT + 8 * i, SCALAR_FLOAT64, false);
        if (header.scale[i] == 0 || !isfinite(header.scale[i] + header.offset[i])) {
            rpio_fail(load, 0, "its header is damaged: %c has the scale %g and the offset %g",
                      "xyz"[i], header.scale[i], header.offset[i]);
        }
    }
    return header;
}

/* Colours should fill 16 bits, but many writers leave them at 8. */
void rpio_add_las_point(mesh_soup *soup, const las_header *header, const int32_t steps[3],
                        const uint16_t color[3]) {
    const double *scale = header->scale, *offset = header->offset;
    soup->wants_origin = true;
    rpio_soup_vertex(soup, vec3(steps[0] * scale[0] + offset[0], steps[1] * scale[1] + offset[1],
                                steps[2] * scale[2] + offset[2]));
    if (header->color_offset && soup->load->appearance) {
        rpio_soup_color(soup, (double[]){color[0], color[1], color[2]}, 255);
    }
}

void rpio_read_las(const byte_source *source) {
    las_header header = rpio_read_las_header(source);
    if (header.compressed) {
        rpio_read_laz(source);
        return;
    }
    mesh_soup soup = rpio_soup_open(source->load);
    rpio_check_room(source, header.data_offset, header.count, header.record_bytes);
    rpio_reserve_points(&soup, header.count);
    byte_stream stream = rpio_stream_open(source, header.data_offset);
    uint32_t wanted = header.color_offset ? header.color_offset + 6 : 12;
    for (uint64_t i = 0; i < header.count; i++) {
        const uint8_t *record = stream_take(&stream, wanted);
        int32_t steps[3];
        uint16_t color[3];
        for (size_t k = 0; k < 3; k++) {
            steps[k] = (int32_t)little_endian_32(record + 4 * k);
            color[k] = (uint16_t)read_16(record + header.color_offset + 2 * k);
        }
        rpio_add_las_point(&soup, &header, steps, color);
        (void)rpio_stream_skip(&stream, header.record_bytes - wanted);
    }
    rpio_soup_to_objects(&soup, "LAS");
}
