/* STL, as text and as binary. Its normals are ignored, since many writers leave them wrong. */
#include "io/readers/readers.h"

#include "io/mesh/origin.h"
#include "io/mesh/parts.h"

#include <inttypes.h>
#include <string.h>

void rpio_read_binary_stl(const byte_source *source) {
    loader *load = source->load;
    byte_stream stream = rpio_stream_open(source, 0);
    const uint8_t *header = stream_take(&stream, STL_HEADER_BYTES);
    if (!header) {
        rpio_fail(load, 0, "byte %" PRIu64 ": the file ends within the header of a binary STL",
                  source->size);
    }
    uint32_t count = little_endian_32(header + STL_HEADER_BYTES - 4);
    uint64_t room = (source->size - STL_HEADER_BYTES) / STL_FACET_BYTES;
    if (count == 0 && room > 0 && (source->size - STL_HEADER_BYTES) % STL_FACET_BYTES == 0) {
        count = room < UINT32_MAX ? (uint32_t)room : UINT32_MAX;
        rpio_warn(load, "read %" PRIu64 " triangle%s, though its count was left at 0", room,
                  plural(room));
    }
    if (count > room) {
        rpio_fail(load, 0,
                  "byte 80: this binary STL declares %u triangles, but its %" PRIu64
                  " bytes hold only %" PRIu64,
                  (unsigned)count, source->size, room);
    }
    if (count == 0 || count > RP_MAX_PRIMITIVES) {
        rpio_fail(load, 0, "byte 80: this binary STL declares %u triangles%s", (unsigned)count,
                  count ? ", more than the limit of a billion" : ", so it has no geometry");
    }
    mesh_soup soup = rpio_soup_open(load);
    soup.unindexed_triangles = true;
    float3 *corners = ARRAY_ADD(load, soup.positions, 3 * (size_t)count);
    for (uint32_t i = 0; i < count; i++, corners += 3) {
        const uint8_t *facet = stream_take(&stream, STL_FACET_BYTES);
        uint32_t bits[9];
        for (size_t k = 0; k < COUNT_OF(bits); k++) {
            bits[k] = little_endian_32(facet + 12 + 4 * k);
        }
        memcpy(corners, bits, sizeof bits);
    }
    rpio_soup_to_objects(&soup, "STL");
}

/* The usual lower case is compared all at once. */
static inline bool take_prefix(scanner *scan, const char *prefix) {
    if (memcmp(scan->at, prefix, strlen(prefix)) == 0) {
        scan->at += strlen(prefix);
        return true;
    }
    return lower_case(*scan->at) == *prefix && rpio_scan_prefix(scan, prefix);
}

static inline bool take_keyword(scanner *scan, const char *keyword) {
    const char *start = scan->at;
    if (take_prefix(scan, keyword) &&
        (ends_plainly(*scan->at) || rpio_scan_word_ends(scan, scan->at))) {
        return true;
    }
    scan->at = start;
    return false;
}

/* Both "endloop" and "end loop" are in use. */
static inline bool take_pair(scanner *scan, const char *first, const char *second) {
    const char *start = scan->at;
    if (take_prefix(scan, first) && scan_more(scan) && take_keyword(scan, second)) {
        return true;
    }
    scan->at = start;
    return false;
}

static inline void expect_end(scanner *scan, const char *of, const char *what) {
    if (!scan_onward(scan) || !take_pair(scan, "end", of)) {
        rpio_scan_expected(scan, what);
    }
}

static void read_facet(scanner *scan, mesh_soup *soup) {
    /* "normal" and its three numbers, however they are spelled. */
    if (scan_more(scan) && take_keyword(scan, "normal")) {
        scan->at += strcspn(scan->at, "oO#\r\n");
    }
    for (int words = 0; !scan_onward(scan) || !take_pair(scan, "outer", "loop"); words++) {
        if (words == 4 || rpio_scan_word(scan).length == 0) {
            rpio_scan_expected(scan, "'outer loop'");
        }
    }
    while (scan_onward(scan) && take_keyword(scan, "vertex")) {
        soup_corner(soup, (uint32_t)soup->positions.count);
        rpio_soup_vertex(soup, rpio_scan_point(scan));
    }
    if (soup->corners.count < 3) {
        rpio_scan_expected(scan, "'vertex', as a facet has three");
    }
    rpio_soup_face(soup);
    expect_end(scan, "loop", "'endloop'");
    expect_end(scan, "facet", "'endfacet'");
}

static line_role role_in_stl(text_word keyword) {
    return rpio_word_is(keyword, "solid")   ? LINE_OPENS_OBJECT
           : rpio_word_is(keyword, "facet") ? LINE_HAS_ELEMENT
                                            : LINE_OTHER;
}

void rpio_read_text_stl(const byte_source *source) {
    scanner scan = rpio_scan_open(source);
    mesh_soup soup = rpio_soup_open(source->load);
    bool in_solid = false;
    while (scan_onward(&scan)) {
        bool between_solids = !in_solid && soup.positions.count > 0;
        if (take_keyword(&scan, "facet")) {
            read_facet(&scan, &soup);
            rpio_try_to_rule_out_origin(&soup);
        } else if (take_keyword(&scan, "solid")) {
            text_word name = rpio_scan_rest(&scan);
            rpio_soup_object(&soup, name.start, name.length);
            rpio_count_objects_ahead(&scan, &soup, role_in_stl);
            in_solid = true;
        } else if (take_pair(&scan, "end", "solid")) {
            (void)rpio_scan_rest(&scan);
            in_solid = false;
        } else if (take_keyword(&scan, "color") || (between_solids && *scan.at == 0)) {
            (void)rpio_scan_rest(&scan); /* zeros are padding to a block's end */
        } else if (!between_solids) {
            rpio_scan_expected(&scan, in_solid ? "'facet' or 'endsolid'" : "'solid'");
        } else {
            rpio_scan_expected(&scan, "'solid' or the end of the file");
        }
    }
    if (in_solid) {
        rpio_warn(source->load, "it ends without 'endsolid', so it may have been cut short");
    }
    rpio_finish_text(&scan, &soup, "STL");
}
