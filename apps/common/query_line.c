#include "query_line.h"

#include "fields.h"
#include "text/encoding.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 256 };

/* A line is read by the first of these that gives the right count of numbers. Splitting at a
 * decimal comma adds a field, so two of them cannot both fit and disagree. */
static const char *const separator_sets[] = {";", ",", "\t", "|", " \t", ANY_SEPARATOR};
enum { SEPARATOR_SETS = sizeof separator_sets / sizeof *separator_sets };

typedef struct field_list {
    app_field fields[MOST_COLUMNS];
    size_t count;
} field_list;

/* The ASCII that a character stands for, or 0. */
static char plain_form(uint32_t character) {
    if (character == 0x2212 || character == 0x2013) {
        return '-';
    }
    if (character == 0x201c || character == 0x201d) {
        return '"';
    }
    bool blank = character == 0xa0 || character == 0xfeff || character == 0x202f ||
                 character == 0x3000 || (character >= 0x2000 && character <= 0x200b);
    bool wrapping = character < 0x80 && strchr("[]{}\x1a", (int)character);
    return blank || wrapping ? ' ' : '\0';
}

/* What a spreadsheet leaves in a cell that it could not work out. */
static bool is_cell_error(const char *at) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (strncmp(at, errors[i], strlen(errors[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* A mark that is part of a field, as in "pin#3", ",#ff0000" or "file://", starts no comment. */
static bool starts_comment(const char *line, const char *at) {
    if (at[0] == '#' ? is_cell_error(at) : at[0] != '/' || at[1] != '/') {
        return false;
    }
    return at == line || at[1] == ' ' ||
           !(isalpha((unsigned char)at[-1]) || strchr(",;:\"", at[-1]));
}

/* Round brackets wrap tuples, but round one number they are an accountant's minus sign. */
static bool wraps_one_number(const char *at) {
    size_t digits = strspn(at + 1, "0123456789.");
    return digits > 0 && at[1 + digits] == ')';
}

static void tidy(char *line) {
    char *out = line;
    bool quoted = false;
    bool in_brackets = false;
    for (const char *in = line; *in && (quoted || !starts_comment(line, in));) {
        uint32_t character = 0;
        size_t length = utf8_next(in, &character);
        length = length ? length : 1; /* Latin-1 */
        char plain = plain_form(character);
        if (character == '(' ? !wraps_one_number(in) : character == ')' && in_brackets) {
            plain = ' ';
        }
        in_brackets = character == '(' ? plain == ' ' : in_brackets;
        quoted ^= character == '"';
        if (plain) {
            *out++ = plain;
        } else {
            memmove(out, in, length);
            out += length;
        }
        in += length;
    }
    *out = '\0';
}

/* A spreadsheet pads its rows with empty cells. Those in front count only under a header. */
static void split(const char *line, const char *separators, bool by_position, field_list *list) {
    size_t seen = 0;
    list->count = 0;
    while (seen < MOST_COLUMNS && next_field(&line, separators, &list->fields[seen])) {
        if (list->fields[seen].length) {
            list->count = ++seen;
        } else if (seen || by_position) {
            seen++;
        }
    }
}

static bool is_named(app_field field, const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        if (i == field.length || tolower((unsigned char)field.start[i]) != name[i]) {
            return false;
        }
    }
    /* A unit may follow, as in "X (px)". */
    return field.length == length || field.start[length] == ' ';
}

static bool read_header(query_layout *layout, const char *line) {
    static const char *const names[] = {"x", "y", "z", "ox", "oy", "oz", "dx", "dy", "dz"};
    const char *const *wanted = layout->count == RAY_VALUES ? names + PLACE_VALUES : names;
    for (size_t set = 0; set < SEPARATOR_SETS; set++) {
        field_list list;
        size_t columns[RAY_VALUES] = {0};
        size_t found = 0;
        split(line, separator_sets[set], true, &list);
        while (found < layout->count && columns[found] < list.count) {
            if (is_named(list.fields[columns[found]], wanted[found])) {
                found++;
            } else {
                columns[found]++;
            }
        }
        if (found == layout->count) {
            memcpy(layout->columns, columns, sizeof columns);
            layout->column_count = list.count;
            return true;
        }
    }
    return false;
}

static size_t commas_between_digits(const char *line) {
    size_t count = 0;
    for (const char *at = strchr(line + 1, ','); at; at = strchr(at + 1, ',')) {
        count += isdigit((unsigned char)at[-1]) && (isdigit((unsigned char)at[1]) || at[1] == '-');
    }
    return count;
}

/* Picks out the query's fields, if these separators give the right count. */
static bool find_fields(const query_layout *layout, const char *line, const char *separators,
                        app_field *fields) {
    if (strcmp(separators, ANY_SEPARATOR) == 0) {
        /* "0,0,5 0,0,-1" is a ray, and "1,5;2,5;3,5" is half of one. */
        size_t commas = commas_between_digits(line);
        if (commas != 0 && commas != 4) {
            return false;
        }
    }
    field_list list;
    split(line, separators, layout->column_count > 0, &list);
    if (layout->column_count ? list.count > layout->column_count : list.count != layout->count) {
        return false;
    }
    for (size_t i = 0; i < layout->count; i++) {
        size_t column = layout->column_count ? layout->columns[i] : i;
        if (column >= list.count) {
            return false;
        }
        fields[i] = list.fields[column];
    }
    return true;
}

/* Like 1,234. */
static bool may_group_thousands(app_field field, char mark) {
    size_t sign = field.start[0] == '-' || field.start[0] == '+';
    return field.length >= sign + 5 && field.length <= sign + 7 && field.start[sign] != '0' &&
           field.start[field.length - 4] == mark;
}

static bool read_numbers(const app_field *fields, size_t count, char decimal_mark, double *values,
                         app_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!field_number(fields[i], decimal_mark, &values[i]) || !isfinite(values[i])) {
            return FAIL(error, EXIT_USAGE, "%s is not a finite number",
                        QUOTED_PART(fields[i].start, fields[i].length));
        }
    }
    return true;
}

static bool refuse_mark(app_field field, app_error *error) {
    return FAIL(error, EXIT_USAGE,
                "%s could be read in two ways; write decimal points throughout, and no mark for "
                "thousands",
                QUOTED_PART(field.start, field.length));
}

static bool accept_decimal_points(const query_layout *layout, const app_field *fields,
                                  app_error *error) {
    for (size_t i = 0; layout->has_decimal_commas && i < layout->count; i++) {
        if (may_group_thousands(fields[i], '.')) {
            return refuse_mark(fields[i], error);
        }
    }
    return true;
}

/* Semicolons between fields imply decimal commas. Elsewhere the numbers have to show them. */
static bool accept_decimal_commas(query_layout *layout, const app_field *fields,
                                  const char *separators, app_error *error) {
    const app_field *doubtful = NULL;
    bool shown = layout->has_decimal_commas || separators[0] == ';';
    for (size_t i = 0; i < layout->count; i++) {
        if (memchr(fields[i].start, ',', fields[i].length)) {
            doubtful = &fields[i];
            shown |= !may_group_thousands(fields[i], ',') &&
                     !(layout->has_separating_commas && separators[0] != ',');
        }
    }
    if (doubtful && !shown) {
        return refuse_mark(*doubtful, error);
    }
    layout->has_decimal_commas = true;
    return true;
}

static bool read_query(query_layout *layout, const char *line, double *values, app_error *error) {
    bool explained = false;
    for (size_t set = 0; set < SEPARATOR_SETS; set++) {
        const char *separators = separator_sets[set];
        app_field fields[RAY_VALUES];
        app_error unused;
        if (!find_fields(layout, line, separators, fields)) {
            continue;
        }
        if (read_numbers(fields, layout->count, '.', values, explained ? &unused : error)) {
            layout->has_separating_commas |= strcmp(separators, ",") == 0;
            return accept_decimal_points(layout, fields, error);
        }
        if (read_numbers(fields, layout->count, ',', values, &unused)) {
            return accept_decimal_commas(layout, fields, separators, error);
        }
        explained = true;
    }
    if (!explained) {
        set_error(error, EXIT_USAGE, "expected %s",
                  layout->column_count            ? "the columns that the header names"
                  : layout->count == POINT_VALUES ? "two numbers, X,Y"
                  : layout->count == PLACE_VALUES ? "three numbers, X,Y,Z"
                                                  : "six numbers, OX,OY,OZ,DX,DY,DZ");
    }
    return false;
}

/* Words, as opposed to a query with a slip in it, which must not be passed over. */
static bool is_title(const query_layout *layout, const char *line) {
    field_list list;
    split(line, ANY_SEPARATOR "|", false, &list);
    size_t numbers = 0;
    for (size_t i = 0; i < list.count; i++) {
        double value = 0;
        numbers += field_number(list.fields[i], '.', &value);
    }
    size_t words = list.count - numbers;
    const char *first = list.count ? list.fields[0].start : "";
    return !strchr("+-.0123456789#", *first) && words > 0 &&
           (numbers == 0 || (words > numbers && list.count != layout->count));
}

line_kind parse_query_line(query_layout *layout, char *line, double *values, app_error *error) {
    tidy(line);
    bool blank = line[strspn(line, ANY_SEPARATOR "|\"\f")] == '\0';
    /* A row of dashes under a header is a rule, or says that the columns have no unit. */
    bool rule = !layout->has_queries && line[strspn(line, ANY_SEPARATOR "|-=:")] == '\0';
    if (blank || rule || strncmp(line, "```", 3) == 0) {
        return LINE_NOTHING;
    }
    if (read_query(layout, line, values, error)) {
        layout->has_queries = true;
        return LINE_QUERY;
    }
    /* Files that were joined repeat their header. Excel's "sep=;" needs no heed. */
    if (read_header(layout, line) || strncmp(line + strspn(line, " \""), "sep=", 4) == 0) {
        return LINE_NOTHING;
    }
    return !layout->has_queries && is_title(layout, line) ? LINE_TITLE : LINE_BAD;
}
