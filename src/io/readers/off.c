/* Geomview's Object File Format: [ST][C][N][4][n]OFF, the counts, vertices, then faces. */
#include "io/readers/readers.h"

#include "common/vec3.h"

#include <inttypes.h>

typedef struct off_layout {
    bool colors, normals, homogeneous, states_dimension;
    int64_t dimension;
} off_layout;

/* Moves past the keyword, if it is there. */
static bool read_keyword(scanner *scan, off_layout *layout) {
    const char *start = scan->at;
    off_layout found = *layout;
    (void)rpio_scan_prefix(scan, "st");
    found.colors = rpio_scan_prefix(scan, "c");
    /* Here case matters: N is for normals, and n for a dimension of the file's own. */
    found.normals = *scan->at == 'N' && rpio_scan_prefix(scan, "n");
    found.colors |= rpio_scan_prefix(scan, "c");
    found.homogeneous = rpio_scan_prefix(scan, "4");
    found.states_dimension = rpio_scan_prefix(scan, "n");
    if (!rpio_scan_prefix(scan, "off") ||
        !(is_digit(*scan->at) || rpio_scan_word_ends(scan, scan->at))) {
        scan->at = start;
        return false;
    }
    *layout = found;
    return true;
}

bool rpio_is_off_keyword(text_word word) {
    scanner scan = {.at = word.start};
    off_layout layout = {0};
    return word.length > 0 && read_keyword(&scan, &layout);
}

static off_layout read_layout(scanner *scan) {
    off_layout layout = {.dimension = 3};
    (void)scan_line(scan);
    if (!read_keyword(scan, &layout) && !is_digit(*scan->at)) {
        rpio_scan_expected(scan, "'OFF'");
    }
    if (scan_onward(scan) && rpio_scan_prefix(scan, "binary")) {
        rpio_fail(scan->load, scan->line, "binary OFF is not supported; save it as text");
    }
    if (layout.states_dimension) {
        layout.dimension = scan_integer(scan, "the dimension");
        if (layout.dimension != 2 && layout.dimension != 3) {
            rpio_fail(scan->load, scan->line,
                      "its vertices have %" PRId64 " dimensions, not 2 or 3", layout.dimension);
        }
    }
    return layout;
}

static void read_appearance(scanner *scan, mesh_soup *soup, const off_layout *layout) {
    double values[7] = {0};
    size_t count = 0;
    while (count < COUNT_OF(values) && rpio_scan_try_number(scan, &values[count])) {
        count++;
    }
    size_t first = layout->normals ? 3 : 0;
    if (layout->normals && count >= 3) {
        *ARRAY_ADD(scan->load, soup->normals, 1) = to_float3(vec3(values[0], values[1], values[2]));
    }
    if (layout->colors && count >= first + 3) {
        const double *rgba = values + first;
        double full = rgba[0] > 1 || rgba[1] > 1 || rgba[2] > 1 || rgba[3] > 1 ? 255 : 1;
        *ARRAY_ADD(scan->load, soup->colors, 1) =
            rpio_color((double[]){rgba[0], rgba[1], rgba[2], full}, full);
    }
}

static void read_vertex(scanner *scan, mesh_soup *soup, const off_layout *layout) {
    rp_vec3 position = vec3(0, 0, 0);
    if (layout->dimension == 3) {
        position = rpio_scan_point(scan);
    } else {
        position.x = scan_number(scan, "a number for x");
        position.y = scan_number(scan, "a number for y");
    }
    if (layout->homogeneous) {
        position = vec3_divide(position, scan_number(scan, "a number for w"));
    }
    rpio_soup_vertex(soup, position);
    if (scan->load->appearance) {
        read_appearance(scan, soup, layout);
    }
}

/* A colour may follow the corners, so a face that lacks one cannot look on the next line. */
static void read_face(scanner *scan, mesh_soup *soup, uint32_t vertex_count) {
    int64_t corners = scan_integer(scan, "a face's number of corners");
    if (corners < 1) {
        rpio_fail(scan->load, scan->line, "a face cannot have %" PRId64 " corners", corners);
    }
    rpio_scan_corners(scan, soup, (uint64_t)corners, vertex_count);
    rpio_soup_face(soup);
}

void rpio_read_off(const byte_source *source) {
    scanner scan = rpio_scan_open(source);
    mesh_soup soup = rpio_soup_open(source->load);
    off_layout layout = read_layout(&scan);
    (void)scan_onward(&scan);
    uint32_t vertex_count = rpio_scan_count(&scan, "vertices", sizeof "0 0", MAX_VERTICES);
    uint32_t face_count = rpio_scan_count(&scan, "faces", sizeof "1 0", RP_MAX_PRIMITIVES);
    ARRAY_RESERVE(source->load, soup.positions, vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++) {
        scan_item(&scan, i, vertex_count, "vertices");
        read_vertex(&scan, &soup, &layout);
    }
    for (uint32_t i = 0; i < face_count; i++) {
        scan_item(&scan, i, face_count, "faces");
        read_face(&scan, &soup, vertex_count);
    }
    rpio_scan_warn_of_rest(&scan);
    rpio_finish_text(&scan, &soup, "OFF");
}
