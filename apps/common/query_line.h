/* One line of a file of points or rays, as people and spreadsheets write it. */
#ifndef APP_QUERY_LINE_H
#define APP_QUERY_LINE_H

#include "error.h"

enum { POINT_VALUES = 2, PLACE_VALUES = 3, RAY_VALUES = 6 };

/* What the lines so far have shown. Set `count`, and the rest to zero. */
typedef struct query_layout {
    size_t count;               /* POINT_VALUES, PLACE_VALUES or RAY_VALUES */
    size_t column_count;        /* of a header that names the columns, or 0 */
    size_t columns[RAY_VALUES]; /* where that header puts each value */
    bool has_queries;
    bool has_decimal_commas;
    bool has_separating_commas;
} query_layout;

typedef enum line_kind {
    LINE_QUERY,
    LINE_NOTHING, /* blank, a comment, or a header that names the columns */
    LINE_TITLE,   /* other words before the first query */
    LINE_BAD
} line_kind;

/* It tidies `line` in place. For LINE_TITLE too, `error` says why the line is no query. */
line_kind parse_query_line(query_layout *layout, char *line, double *values, app_error *error);

#endif
