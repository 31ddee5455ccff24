/* The arguments of a batch of queries, read in place: copying them would take as long as a ray
 * does. Another thread may write to them meanwhile, so a row is copied out before it is checked. */
#ifndef NATIVE_ROWS_H
#define NATIVE_ROWS_H

#include "native.h"

enum { MOST_COLUMNS = 5, WIDEST_ROW = 9 };

/* Floats or doubles: `width` of them for each row, or with a step of 0 the same for all. */
typedef struct row_column {
    const char *data;
    size_t item_bytes, width, step;
} row_column;

typedef struct row_table {
    size_t count, width;
    size_t image_width; /* if not 0, they are the pixels of an image, row by row */
    int invalid_misses;
    size_t column_count;
    row_column columns[MOST_COLUMNS];
} row_table;

/* A converter for "O&". */
int to_rows(PyObject *object, void *table);

/* The rows at some places of an order in which an image's neighbours come together, so that their
 * rays make tight packets. */
void order_rows(const row_table *table, size_t first, size_t count, size_t *rows);

/* Writes table->width values for each. */
void read_rows(const row_table *table, const size_t *rows, size_t count, double *values);

#endif
