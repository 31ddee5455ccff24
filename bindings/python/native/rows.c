#include "rows.h"

#include <string.h>

static bool read_column(PyObject *object, size_t count, row_column *column) {
    Py_ssize_t size = 0;
    unsigned char item_bytes = 0;
    unsigned char width = 0;
    /* "y#" takes only what keeps its memory for as long as it lives. */
    if (!is_tuple(object) ||
        !PyArg_ParseTuple(object, "y#bb", &column->data, &size, &item_bytes, &width)) {
        return false;
    }
    size_t row_bytes = (size_t)item_bytes * width;
    column->item_bytes = item_bytes;
    column->width = width;
    column->step = (size_t)size == row_bytes ? 0 : row_bytes;
    if ((item_bytes != sizeof(float) && item_bytes != sizeof(double)) || width == 0 ||
        (column->step && (size_t)size / row_bytes != count)) {
        raise_status(RP_ERROR_COUNT);
        return false;
    }
    return true;
}

int to_rows(PyObject *object, void *table) {
    row_table *self = table;
    Py_ssize_t count = 0;
    Py_ssize_t image_width = 0;
    PyObject *columns = NULL;
    *self = (row_table){0};
    if (!is_tuple(object) || !PyArg_ParseTuple(object, "nnpO!", &count, &image_width,
                                               &self->invalid_misses, &PyTuple_Type, &columns)) {
        return 0;
    }
    self->count = (size_t)count;
    self->image_width = image_width > 0 && image_width < count ? (size_t)image_width : 0;
    self->column_count = (size_t)PyTuple_Size(columns);
    if (count < 0 || self->column_count > MOST_COLUMNS) {
        raise_status(RP_ERROR_COUNT);
        return 0;
    }
    for (size_t i = 0; i < self->column_count; i++) {
        if (!read_column(PyTuple_GetItem(columns, (Py_ssize_t)i), self->count, &self->columns[i])) {
            return 0;
        }
        self->width += self->columns[i].width;
    }
    return 1;
}

static void read_items(const char *from, size_t item_bytes, size_t width, double *to) {
    for (size_t i = 0; i < width; i++) {
        if (item_bytes == sizeof(float)) {
            float narrow = 0;
            memcpy(&narrow, from + i * sizeof narrow, sizeof narrow);
            to[i] = narrow;
        } else {
            memcpy(&to[i], from + i * sizeof *to, sizeof *to);
        }
    }
}

/* Column by column, so that many loads are under way at once. */
void read_rows(const row_table *table, const size_t *rows, size_t count, double *values) {
    for (size_t c = 0; c < table->column_count; values += table->columns[c++].width) {
        const row_column column = table->columns[c];
        for (size_t i = 0; i < count; i++) {
            const char *from = column.data + rows[i] * column.step;
            if (column.width == 3) {
                read_items(from, column.item_bytes, 3, values + i * table->width);
            } else {
                read_items(from, column.item_bytes, column.width, values + i * table->width);
            }
        }
    }
}

void order_rows(const row_table *table, size_t first, size_t count, size_t *rows) {
    enum { BLOCK_SIDE = 4 };
    size_t band = BLOCK_SIDE * table->image_width;
    size_t banded = band ? table->count - table->count % band : 0;
    size_t within = band ? first % band : 0;
    for (size_t place = first; place < first + count; place++) {
        *rows++ = place < banded ? place - within + within % BLOCK_SIDE * table->image_width +
                                       within / BLOCK_SIDE
                                 : place;
        within = within + 1 == band ? 0 : within + 1;
    }
}
