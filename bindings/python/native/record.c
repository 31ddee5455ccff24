#include "record.h"

#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static void fill_reals(double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = count > 1 ? NAN : INFINITY; /* no vector, or an endless distance */
    }
}

static void fill_integers(int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = -1;
    }
}

static void widen(int64_t *values, size_t count, const uint32_t *narrow) {
    for (size_t i = 0; i < count; i++) {
        values[i] = narrow[i];
    }
}

/* From a mesh's numbers to its file's. NULL stands for a hit that has no such vertices. */
static void renumber(int64_t *vertices, size_t count, const native_geometry *geometry) {
    for (size_t i = 0; i < count; i++) {
        vertices[i] = !geometry || vertices[i] >= geometry->vertex_count ? -1
                      : geometry->vertex_numbers ? geometry->vertex_numbers[vertices[i]]
                                                 : geometry->first_vertex + vertices[i];
    }
}

#define NO_REALS(name) fill_reals(record->name, LENGTH(record->name));
#define NO_INTEGERS(name) fill_integers(record->name, LENGTH(record->name));
#define COPY_REALS(name) memcpy(record->name, &hit->name, sizeof record->name);
#define COPY_INTEGERS(name) widen(record->name, LENGTH(record->name), (const void *)&hit->name);

void write_record(hit_record *record, const rp_hit *hit) {
    memset(&record->front, 0, sizeof *record - offsetof(hit_record, front));
    if (!hit->object) {
        RECORD_REALS(NO_REALS)
        RECORD_INTEGERS(NO_INTEGERS)
        record->object = -1;
        return;
    }
    const scene_entry *entry = entry_of(hit->tag);
    const native_geometry *mesh = hit->face == RP_NO_FACE ? NULL : entry->geometry;
    RECORD_REALS(COPY_REALS)
    RECORD_INTEGERS(COPY_INTEGERS)
    record->object = entry->number;
    record->face[0] = mesh ? record->face[0] : -1;
    record->front = hit->front;
    record->kind = (uint8_t)hit->kind;
    renumber(record->corners, LENGTH(record->corners), mesh);
    renumber(record->ends, LENGTH(record->ends), hit->kind == RP_HIT_FACE ? NULL : mesh);
}

int to_subset(PyObject *object, void *subset) {
    record_subset *self = subset;
    byte_span words;
    if (!to_span(object, &words)) {
        return 0;
    }
    bool valid = words.size > 0 && words.size <= RECORD_WORDS;
    for (size_t i = 0; valid && i < words.size; i++) {
        self->words[i] = ((const uint8_t *)words.data)[i];
        valid = self->words[i] < RECORD_WORDS && (i == 0 || self->words[i] > self->words[i - 1]);
    }
    self->bytes = words.size * RECORD_WORD_BYTES;
    if (!valid) {
        raise_status(RP_ERROR_OPTION);
    }
    return valid;
}

void write_subset(char *records, size_t index, const record_subset *subset, const rp_hit *hit) {
    char *out = records + index * subset->bytes;
    if (subset->bytes == sizeof(hit_record)) {
        write_record((void *)out, hit);
        return;
    }
    hit_record whole;
    write_record(&whole, hit);
    for (size_t i = 0; i < subset->bytes / RECORD_WORD_BYTES; i++, out += RECORD_WORD_BYTES) {
        memcpy(out, (char *)&whole + (size_t)subset->words[i] * RECORD_WORD_BYTES,
               RECORD_WORD_BYTES);
    }
}

#define COLUMN(name, format, type)                                                                 \
    {#name, format, sizeof(((hit_record *)0)->name), sizeof(type), offsetof(hit_record, name)},
#define REAL_COLUMN(name) COLUMN(name, "d", double)
#define INTEGER_COLUMN(name) COLUMN(name, "q", int64_t)

static PyObject *record_layout(PyObject *module, PyObject *args) {
    static const struct {
        const char *name, *format;
        size_t bytes, item_bytes, offset;
    } columns[] = {
        /* clang-format off */
        RECORD_REALS(REAL_COLUMN)
        INTEGER_COLUMN(object)
        RECORD_INTEGERS(INTEGER_COLUMN)
        COLUMN(front, "?", bool)
        COLUMN(kind, "B", uint8_t)
        /* clang-format on */
    };
    (void)module;
    (void)args;
    PyObject *list = PyList_New(LENGTH(columns));
    for (size_t i = 0; list && i < LENGTH(columns); i++) {
        PyObject *column = Py_BuildValue("ssnn", columns[i].name, columns[i].format,
                                         (Py_ssize_t)(columns[i].bytes / columns[i].item_bytes),
                                         (Py_ssize_t)columns[i].offset);
        if (!column || PyList_SetItem(list, (Py_ssize_t)i, column) != 0) {
            Py_CLEAR(list);
        }
    }
    return list ? Py_BuildValue("nN", (Py_ssize_t)sizeof(hit_record), list) : NULL;
}

PyMethodDef record_methods[] = {METHOD(record_layout), {0}};
