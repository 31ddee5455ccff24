/* The cells of one line of a table of text, as spreadsheets and scanners' programs write them. */
#ifndef RP_IO_SCANS_CELLS_H
#define RP_IO_SCANS_CELLS_H

#include "io/text/scanner.h"

enum { MAX_COLUMNS = 1024 };

typedef struct table_row {
    text_word cells[MAX_COLUMNS]; /* without their quotes, or blanks at either end */
    size_t count;                 /* up to the last that is not empty */
    bool has_label;               /* its first cell is in quotes, and its second is not */
} table_row;

/* Finds at most `most` cells. A separator of ' ' stands for any run of blanks. */
void rpio_split_row(text_word line, char separator, size_t most, table_row *row);

static inline text_word cell_at(const table_row *row, size_t column) {
    return column < row->count ? row->cells[column] : (text_word){"", 0};
}

/* What a column may be for. */
typedef enum column_role {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_RED,
    COLUMN_GREEN,
    COLUMN_BLUE,
    COLUMN_ROLES
} column_role;

typedef struct table_header {
    size_t columns[COLUMN_ROLES]; /* MAX_COLUMNS for a role that has none */
    size_t count;
    char separator;
} table_header;

/* If the line names X, Y and Z, fills in the header. `row` is room to work in. */
bool rpio_read_header(text_word line, table_row *row, table_header *header);

/* Lines a header up with a row that has another number of cells. False if that is a guess. */
bool rpio_fit_header(table_header *header, const table_row *row);

#endif
