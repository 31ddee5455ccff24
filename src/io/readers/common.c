/* Steps that several readers share. */
#include "io/readers/readers.h"

#include "io/mesh/parts.h"

#include <inttypes.h>

void rpio_fail_short(const scanner *scan, uint32_t index, uint32_t count, const char *things) {
    rpio_fail(scan->load, scan->line, "the file ends after %u of the %u %s that it declares",
              (unsigned)index, (unsigned)count, things);
}

void rpio_fail_index(loader *load, uint32_t line, const char *place, double index,
                     uint32_t vertex_count) {
    rpio_fail(load, line, "%svertex index %.16g is out of range: there are %u, counted from 0",
              place, index, (unsigned)vertex_count);
}

void rpio_check_point_count(loader *load, uint64_t count) {
    if (count > RP_MAX_PRIMITIVES) {
        rpio_fail(load, 0, "it has more than the limit of %u points", RP_MAX_PRIMITIVES);
    }
}

void rpio_reserve_points(mesh_soup *soup, uint64_t count) {
    rpio_check_point_count(soup->load, count);
    ARRAY_RESERVE(soup->load, soup->positions, (size_t)count);
}

void rpio_check_room(const byte_source *source, uint64_t offset, uint64_t count, uint64_t bytes) {
    uint64_t room = source->size > offset ? (source->size - offset) / bytes : 0;
    if (count > room) {
        rpio_fail(source->load, 0,
                  "byte %" PRIu64 ": the file ends after %" PRIu64 " of the %" PRIu64
                  " points that it declares",
                  source->size, room, count);
    }
}

static RPIO_RARE uint32_t read_any_corner(scanner *scan, uint32_t vertex_count) {
    int64_t index = scan_integer(scan, "a vertex index");
    if (index < 0 || index >= vertex_count) {
        rpio_fail_index(scan->load, scan->line, "", (double)index, vertex_count);
    }
    return (uint32_t)index;
}

void rpio_scan_corners(scanner *scan, mesh_soup *soup, uint64_t count, uint32_t vertex_count) {
    const char *at = scan->at;
    for (; count > 0; count--) {
        /* Most are short, and follow one space. */
        uint64_t index;
        size_t length = *at == ' ' ? read_short_digits(at + 1, &index) : 0;
        if (length > 0 && ends_plainly(at[length + 1]) && index < vertex_count) {
            at += length + 1;
        } else {
            scan->at = at;
            index = read_any_corner(scan, vertex_count);
            at = scan->at;
        }
        soup_corner(soup, (uint32_t)index);
    }
    scan->at = at;
}

void rpio_count_objects_ahead(const scanner *scan, mesh_soup *soup,
                              line_role (*role_of)(text_word)) {
    enum { VERY_MANY = RP_MAX_OBJECTS / 16, LINES_BETWEEN_REPORTS = 1 << 16 };
    if (soup->load->model->objects.count < VERY_MANY || soup->has_counted_objects) {
        return;
    }
    soup->has_counted_objects = true;
    byte_source quiet = *scan->source;
    quiet.reports_progress = false;
    scanner ahead = rpio_scan_open(&quiet);
    uint32_t count = 0;
    for (bool opened = true, continued = false;
         count <= RP_MAX_OBJECTS && rpio_scan_next_line(&ahead);) {
        line_role role = continued ? LINE_OTHER : role_of(rpio_scan_word(&ahead));
        count += opened && role == LINE_HAS_ELEMENT;
        opened = role == LINE_OTHER ? opened : role == LINE_OPENS_OBJECT;
        text_word rest = rpio_scan_rest(&ahead);
        continued = rest.length && rest.start[rest.length - 1] == '\\';
        if (ahead.line % LINES_BETWEEN_REPORTS == 0) {
            rpio_progress(soup->load, 0); /* so that it can be cancelled */
        }
    }
    rpio_free(soup->load, ahead.window.items);
    rpio_check_object_count(soup->load, count, "objects");
}

void rpio_finish_text(const scanner *scan, mesh_soup *soup, const char *format) {
    rpio_scan_check_commas(scan);
    rpio_soup_to_objects(soup, format);
}
