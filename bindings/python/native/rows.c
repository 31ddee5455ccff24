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

void read_row(const row_table *table, size_t row, double values[WIDEST_ROW]) {
    for (size_t i = 0; i < table->column_count; i++) {
        const row_column *column = &table->columns[i];
        const char *item = column->data + row * column->step;
        for (size_t k = 0; k < column->width; k++, item += column->item_bytes, values++) {
            if (column->item_bytes == sizeof(float)) {
                float narrow = 0;
                memcpy(&narrow, item, sizeof narrow);
                *values = narrow;
            } else {
                memcpy(values, item, sizeof *values);
            }
        }
    }
}

size_t row_in_block_order(const row_table *table, size_t place) {
    enum { BLOCK_SIDE = 4 };
    size_t band = BLOCK_SIDE * table->image_width;
    size_t within = band ? place % band : 0;
    if (band == 0 || place - within + band > table->count) {
        return place;
    }
    return place - within + within % BLOCK_SIDE * table->image_width + within / BLOCK_SIDE;
}
