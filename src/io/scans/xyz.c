/* XYZ, PTS, ASC and CSV: a point a line, after any title, count or header. */
#include "common/vec3.h"
#include "io/mesh/origin.h"
#include "io/readers/readers.h"
#include "io/scans/cells.h"

#include <inttypes.h>

/* The first that makes sense of a line is the file's. A comma comes last, as it may be decimal. */
static const char separators[] = {';', '|', '\t', ' ', ','};

/* A line before the first point that is more like a damaged point than a title. */
typedef struct near_point {
    uint32_t line;
    size_t cell_count;
    char fault[96];
} near_point;

typedef struct xyz_reader {
    loader *load;
    scanner scan;
    text_word line;
    table_row *row;

    table_header header; /* of no columns if there is none */
    uint64_t declared;   /* the sum of the counts so far */
    uint32_t count_line, summaries;
    near_point first_near, last_near[sizeof separators];

    char separator;
    size_t cell_count;  /* of the first point */
    ARRAY(char) joined; /* a row of several lines */
} xyz_reader;

/* `open` says whether the text begins within quotes. Those count only at the start of a cell. */
static bool ends_within_quotes(text_word text, char separator, bool open) {
    const char *end = text.start + text.length, *closed = NULL;
    for (const char *at = text.start; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        bool opens = !open && (at == text.start || at[-1] == separator || at - 1 == closed);
        closed = open ? at : NULL;
        open = opens;
    }
    return open;
}

/* Under a header, as spreadsheets write it, a cell in quotes may hold line ends. */
static void join_quoted_lines(xyz_reader *reader) {
    char separator = reader->header.separator;
    if (!separator || separator == ' ' || !ends_within_quotes(reader->line, separator, false)) {
        return;
    }
    uint32_t first_line = reader->scan.line;
    text_word piece = reader->line;
    reader->joined.count = 0;
    for (bool open = true;; open = ends_within_quotes(piece, separator, true)) {
        memcpy(ARRAY_ADD(reader->load, reader->joined, piece.length + 1), piece.start,
               piece.length);
        reader->joined.items[reader->joined.count - 1] = open ? ' ' : '\n';
        if (!open) {
            break;
        }
        if (!rpio_scan_next_line(&reader->scan)) {
            rpio_fail(reader->load, first_line, "a quote opens a cell here, and is never closed");
        }
        piece = rpio_scan_rest(&reader->scan);
    }
    size_t length = reader->joined.count - 1;
    memset(ARRAY_ADD(reader->load, reader->joined, SCAN_SLACK), 0, SCAN_SLACK);
    reader->line = (text_word){reader->joined.items, length}; /* only now, since growing moves it */
}

/* Moves to the next line with more than blanks, separators and quotes. Comments count. */
static bool next_line(xyz_reader *reader) {
    scanner *scan = &reader->scan;
    while (rpio_scan_next_line(scan)) {
        const char *start = scan->at + (memcmp(scan->at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        bool has_cells = is_digit(*start) || !is_line_end(start[strspn(start, ",;|\t \"")]);
        if (rpio_scan_rest(scan).length > 0 && has_cells) {
            reader->line = (text_word){start, (size_t)(scan->at - start)};
            join_quoted_lines(reader);
            return true;
        }
    }
    return false;
}

/* What spreadsheets and data frames write for a value that they lack. */
static bool is_missing_value(text_word cell) {
    static const char *const marks[] = {"na",      "n/a",     "null",  "none",  "#n/a",
                                        "#div/0!", "#value!", "#ref!", "#num!", "#name?"};
    return rpio_word_is_any(cell, marks, COUNT_OF(marks));
}

static bool is_comment(text_word line) {
    const char *at = line.start + (is_digit(*line.start) ? 0 : strspn(line.start, " \t"));
    return (*at == '#' || *at == '%' || (at[0] == '/' && at[1] == '/')) &&
           !is_missing_value((text_word){at, strcspn(at, ",;|\t \r\n")});
}

static bool read_cell(xyz_reader *reader, size_t column, double *value) {
    text_word cell = cell_at(reader->row, column);
    return cell.length > 0 && cell.start[0] != ',' && rpio_parse_number(&reader->scan, cell, value);
}

/* Returns how many are numbers before one is not. */
static size_t read_three(xyz_reader *reader, const size_t *columns, double values[3]) {
    size_t count = 0;
    while (count < 3 && read_cell(reader, columns[count], &values[count])) {
        count++;
    }
    return count;
}

static near_point describe_fault(const xyz_reader *reader, size_t axis) {
    near_point near = {reader->scan.line, reader->row->count, ""};
    text_word cell = cell_at(reader->row, reader->header.columns[axis]);
    (void)snprintf(near.fault, sizeof near.fault, "expected a number for %c, found %s%.*s%s",
                   "xyz"[axis], cell.length ? "'" : "nothing", WORD_ARGUMENTS(cell),
                   cell.length ? "'" : "");
    return near;
}

static _Noreturn void fail_at(const xyz_reader *reader, near_point near) {
    rpio_fail(reader->load, near.line, "%s", near.fault);
}

static bool take_count(xyz_reader *reader, uint64_t before) {
    const char *digits = reader->line.start + strspn(reader->line.start, " \t\"");
    uint64_t count = 0;
    const char *end = add_digits(digits, &count);
    if (end == digits || end - digits > 15 || !is_line_end(end[strspn(end, ",;|\t \"")])) {
        return false;
    }
    reader->declared = before + count;
    reader->count_line = reader->scan.line;
    return true;
}

static size_t count_values(xyz_reader *reader, const size_t *columns, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        size_t column = columns ? columns[i] : i;
        found += read_cell(reader, column, &(double){0}) ||
                 is_missing_value(cell_at(reader->row, column));
    }
    return found;
}

/* Whether the line is the first point. If it is nearly one, that is noted. */
static bool take_first_point(xyz_reader *reader) {
    const table_row *row = reader->row;
    char own = reader->header.separator;
    bool as_header = own && own != ' ' && memchr(reader->line.start, own, reader->line.length);
    for (size_t i = 0; i < sizeof separators; i++) {
        if (as_header && separators[i] != own) {
            continue;
        }
        rpio_split_row(reader->line, separators[i], MAX_COLUMNS, reader->row);
        size_t values = count_values(reader, NULL, row->count);
        table_header fitted = reader->header;
        bool fits = values < 3 || rpio_fit_header(&fitted, row);
        size_t read = read_three(reader, fitted.columns, (double[3]){0});
        if (!fits) {
            rpio_fail(reader->load, reader->scan.line,
                      "this line has %zu values, but the header has %zu names, so its columns are "
                      "not clear; part the names with tabs or commas",
                      row->count, fitted.count);
        }
        if (read == 3) {
            reader->header = fitted;
            reader->separator = separators[i];
            reader->cell_count = row->count;
            near_point near = reader->last_near[i];
            if (near.line && (near.cell_count == row->count || near.cell_count == 2 || own)) {
                fail_at(reader, near);
            }
            return true;
        }
        if (count_values(reader, fitted.columns, 3) >= 2 || (own && values > (as_header ? 0 : 2))) {
            reader->last_near[i] = describe_fault(reader, read);
            reader->first_near =
                reader->first_near.line ? reader->first_near : reader->last_near[i];
        }
    }
    return false;
}

/* Stops on the first point, if there is one. */
static bool read_preamble(xyz_reader *reader) {
    reader->header = (table_header){.columns = {0, 1, 2, MAX_COLUMNS, MAX_COLUMNS, MAX_COLUMNS}};
    while (next_line(reader)) {
        if (rpio_read_header(reader->line, reader->row, &reader->header)) {
            memset(reader->last_near, 0, sizeof reader->last_near);
        } else if (!is_comment(reader->line) && !take_count(reader, 0) &&
                   take_first_point(reader)) {
            return true;
        }
    }
    return false;
}

/* With no header, colours follow the position or, in a PTS, an intensity. Unlike normals they are
 * written as whole numbers. */
static void guess_colors(xyz_reader *reader) {
    size_t first = reader->cell_count % 3 == 1 ? 4 : 3;
    for (size_t i = 0; i < 3; i++) {
        text_word cell = cell_at(reader->row, first + i);
        if (cell.length == 0 || strspn(cell.start, "0123456789") != cell.length) {
            return;
        }
    }
    for (size_t i = 0; i < 3; i++) {
        reader->header.columns[COLUMN_RED + i] = first + i;
    }
}

/* A spreadsheet's row of sums looks like a point, but for its label. */
static bool is_summary(const xyz_reader *reader) {
    static const char *const labels[] = {"total",    "totals", "total:",  "grand total",
                                         "subtotal", "sum",    "average", "mean"};
    text_word label = cell_at(reader->row, 0);
    return label.length > 2 && label.start[0] > '9' &&
           rpio_word_is_any(label, labels, COUNT_OF(labels));
}

static void read_point(xyz_reader *reader, mesh_soup *soup, size_t wanted_cells) {
    const size_t *columns = reader->header.columns;
    double values[3];
    rpio_split_row(reader->line, reader->separator, wanted_cells, reader->row);
    size_t read = read_three(reader, columns, values);
    if (read < 3) {
        if (reader->count_line && soup->positions.count == reader->declared &&
            take_count(reader, reader->declared)) {
            return; /* a PTS may hold one scan after another */
        }
        /* Typed by hand, tabs and spaces get mixed. */
        near_point fault = describe_fault(reader, read);
        rpio_split_row(reader->line, ' ', MAX_COLUMNS, reader->row);
        if (reader->separator != '\t' || reader->row->count != reader->cell_count ||
            read_three(reader, columns, values) < 3) {
            fail_at(reader, fault);
        }
    }
    if (is_summary(reader)) {
        reader->summaries++;
        return;
    }
    if (reader->header.separator == ',' && reader->row->count > reader->header.count) {
        rpio_fail(reader->load, reader->scan.line,
                  "it has more values than the header has columns, %zu; a number with a comma in "
                  "it needs quotes",
                  reader->header.count);
    }
    rpio_check_point_count(reader->load, soup->positions.count + 1);
    rpio_soup_vertex(soup, vec3(values[0], values[1], values[2]));
    rpio_try_to_rule_out_origin(soup);
    if (reader->load->appearance && read_three(reader, columns + COLUMN_RED, values) == 3) {
        rpio_soup_color(soup, values, reader->header.count ? 1 : 255);
    }
}

static xyz_reader open_reader(const byte_source *source) {
    return (xyz_reader){.load = source->load,
                        .scan = rpio_scan_open(source),
                        .row = NEW(source->load, table_row, 1)};
}

void rpio_read_xyz(const byte_source *source) {
    xyz_reader reader = open_reader(source);
    if (!read_preamble(&reader)) {
        rpio_fail(reader.load, reader.first_near.line, "%s",
                  reader.first_near.line
                      ? reader.first_near.fault
                      : "no geometry in it: no line begins with three numbers, or has them under "
                        "a header that names X, Y and Z");
    }
    if (!reader.header.count) {
        guess_colors(&reader);
    }
    size_t wanted_cells = reader.header.separator == ',' ? reader.header.count + 1 : 0;
    for (size_t role = 0; role < (reader.load->appearance ? COLUMN_ROLES : COLUMN_RED); role++) {
        size_t column = reader.header.columns[role] % MAX_COLUMNS;
        wanted_cells = column < wanted_cells ? wanted_cells : column + 1;
    }
    mesh_soup soup = rpio_soup_open(reader.load);
    do {
        if (!is_comment(reader.line)) {
            read_point(&reader, &soup, wanted_cells);
        }
    } while (next_line(&reader));
    if (soup.positions.count < reader.declared) {
        rpio_fail(reader.load, reader.count_line,
                  "the file ends after %zu of the %" PRIu64 " points that it declares",
                  soup.positions.count, reader.declared);
    }
    if (reader.summaries) {
        rpio_warn(reader.load, "skipped %u row%s of totals", (unsigned)reader.summaries,
                  plural(reader.summaries));
    }
    rpio_scan_warn_of_zeros(&reader.scan);
    rpio_finish_text(&reader.scan, &soup, "XYZ");
}

/* The last line may be cut off. */
bool rpio_looks_like_xyz(const byte_source *head) {
    xyz_reader reader = open_reader(head);
    bool alike = read_preamble(&reader);
    while (alike && !reader.header.count && next_line(&reader) &&
           !rpio_scan_line_is_open(&reader.scan)) {
        rpio_split_row(reader.line, reader.separator, MAX_COLUMNS, reader.row);
        alike = reader.row->count == reader.cell_count || is_comment(reader.line);
    }
    return alike;
}
