#include "io/scans/cells.h"

static const char *past_padding(const char *at, const char *end, char separator) {
    for (size_t length;
         at < end && (*at != separator || separator == ' ') && (length = blank_length(at)) > 0;) {
        at += length;
    }
    return at < end ? at : end;
}

static bool ends_cell(const char *at, char separator) {
    return separator == ' ' ? !is_plain(*at) && blank_length(at) > 0 : *at == separator;
}

/* NULL if the cell at `start` is not in quotes. A doubled quote is one within the cell. */
static const char *closing_quote(const char *start, const char *end) {
    if (*start != '"' && *start != '\'') {
        return NULL;
    }
    const char *at = start + 1;
    while (at < end && (*at != *start || at[1] == *start)) {
        at += *at == *start ? 2 : 1;
    }
    return at < end ? at : NULL;
}

void rpio_split_row(text_word line, char separator, size_t most, table_row *row) {
    const char *at = line.start, *end = at + line.length;
    /* A comment may follow the last number. */
    const char *remark = memchr(at, '#', line.length);
    if (remark && remark - at > 1 && remark[-1] == ' ' && is_digit(remark[-2]) &&
        !memchr(at, '"', line.length)) {
        end = remark;
    }
    row->count = 0;
    most = most < MAX_COLUMNS ? most : MAX_COLUMNS;
    for (size_t column = 0; column < most && (at = past_padding(at, end, separator)) < end;
         column++) {
        const char *start = at, *quote = closing_quote(at, end);
        for (at = quote ? quote : at; at < end && !ends_cell(at, separator);) {
            at++;
        }
        const char *stop = at;
        while (stop > start && (stop[-1] == ' ' || stop[-1] == '\t')) {
            stop--;
        }
        bool quoted = quote && quote + 1 == stop;
        row->cells[column] = (text_word){start + quoted, (size_t)(stop - start) - 2 * quoted};
        row->has_label = column == 0 ? quoted : row->has_label && (column > 1 || !quoted);
        row->count = row->cells[column].length ? column + 1 : row->count;
        at += separator != ' ';
    }
}

static bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

/* Takes the next run of letters and digits, before any unit in brackets. */
static text_word take_word(text_word *name) {
    const char *at = name->start, *end = at + name->length;
    while (at < end && !is_letter(*at) && !is_digit(*at)) {
        at = *at == '(' || *at == '[' ? end : at + 1;
    }
    const char *start = at;
    while (at < end && (is_letter(*at) || is_digit(*at))) {
        at++;
    }
    *name = (text_word){at, (size_t)(end - at)};
    return (text_word){start, (size_t)(at - start)};
}

/* How surely a cell names a role: 3 for "X" or "x [m]", 2 for "pos_x" or "X coordinate", 1 for
 * "Easting", and 0 for "normal_x". */
static int match_name(text_word name, size_t role) {
    static const char *const names[COLUMN_ROLES][7] = {
        {"x", "easting", "east", "posx", "positionx", "xcoord", "xpos"},
        {"y", "northing", "north", "posy", "positiony", "ycoord", "ypos"},
        {"z", "elevation", "height", "posz", "positionz", "zcoord", "zpos"},
        {"r", "red"},
        {"g", "green"},
        {"b", "blue"}};
    static const char *const fillers[] = {
        "pos",   "position", "point",  "points", "coord", "coords", "coordinate", "coordinates",
        "value", "color",    "colour", "m",      "mm",    "cm",     "ft",         "in"};
    int sureness = 0;
    bool alone = true;
    for (text_word word; (word = take_word(&name)).length > 0;) {
        size_t i = 0;
        while (i < COUNT_OF(*names) && names[role][i] && !rpio_word_is(word, names[role][i])) {
            i++;
        }
        if (i < COUNT_OF(*names) && names[role][i]) {
            sureness = i == 0 ? 2 : 1;
        } else if (rpio_word_is_any(word, fillers, COUNT_OF(fillers))) {
            alone = false;
        } else {
            return 0;
        }
    }
    return sureness + (alone && sureness == 2);
}

/* Between blanks, a comment's mark, a label and a unit look like names of their own. */
static void drop_remarks(table_row *row) {
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        text_word cell = row->cells[i], rest = cell;
        if (cell.length > 0 && cell.start[cell.length - 1] == ':') {
            kept = 0;
        } else if (take_word(&rest).length > 0 || cell.length == 0 ||
                   !strchr("#/%!;([", cell.start[0])) {
            row->cells[kept++] = cell;
        }
    }
    row->count = kept;
}

static bool find_columns(const table_row *row, size_t *columns) {
    for (size_t role = 0; role < COLUMN_ROLES; role++) {
        int best = 0;
        columns[role] = MAX_COLUMNS;
        for (size_t i = 0; i < row->count; i++) {
            int sureness = match_name(row->cells[i], role);
            columns[role] = sureness > best ? i : columns[role];
            best = sureness > best ? sureness : best;
        }
        if (!best && role <= COLUMN_Z) {
            return false;
        }
    }
    return true;
}

bool rpio_read_header(text_word line, table_row *row, table_header *header) {
    for (const char *separator = ";|\t, "; *separator; separator++) {
        table_header found = {.separator = *separator};
        rpio_split_row(line, *separator, MAX_COLUMNS, row);
        if (*separator == ' ') {
            drop_remarks(row);
        }
        if (find_columns(row, found.columns)) {
            /* Columns with no name count, also at the end. */
            size_t separated = 1;
            for (size_t i = 0; i < line.length; i++) {
                separated += line.start[i] == *separator;
            }
            found.count = *separator == ',' ? separated : row->count;
            *header = found;
            return true;
        }
    }
    return false;
}

bool rpio_fit_header(table_header *header, const table_row *row) {
    size_t first = MAX_COLUMNS, last_axis = 0, roles = 0;
    for (size_t role = 0; role < COLUMN_ROLES; role++) {
        size_t column = header->columns[role];
        first = column < first ? column : first;
        last_axis = role <= COLUMN_Z && column > last_axis ? column : last_axis;
        roles += column < MAX_COLUMNS;
    }
    /* R gives a row's label no name. A title may end in the columns' names. */
    bool labelled = header->count > 0 && row->has_label && row->count == header->count + 1;
    bool titled = header->separator == ' ' && row->count == roles && header->count == first + roles;
    for (size_t role = 0; (labelled || titled) && role < COLUMN_ROLES; role++) {
        size_t *column = &header->columns[role];
        *column = *column == MAX_COLUMNS ? *column : labelled ? *column + 1 : *column - first;
    }
    header->count += labelled;
    return titled || header->separator != ' ' || row->count == header->count || last_axis < 3;
}
