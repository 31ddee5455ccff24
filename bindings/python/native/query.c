#include "access.h"
#include "record.h"

#include <stdlib.h>

enum { TASK_ROWS = 64, MOST_TASKS = 256 };

typedef struct batch {
    query_kind kind;
    const rp_scene *scene;
    rp_camera camera;
    rp_filter filter;
    rp_snap_options snap;
    const double *rows;
    size_t count;
    hit_record *records;
    rp_status statuses[MOST_TASKS];
} batch;

static const size_t row_widths[QUERY_KINDS] = {2, 2, 8, 8, 4};

static rp_ray ray_of(const double *v) {
    return (rp_ray){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, v[6], v[7]};
}

static rp_status answer(const batch *self, const double *v, rp_hit *hit) {
    if (self->kind == PICK) {
        return rp_pick(self->scene, &self->camera, v[0], v[1], &self->filter, hit);
    }
    if (self->kind == SNAP) {
        return rp_snap(self->scene, &self->camera, v[0], v[1], &self->snap, &self->filter, hit);
    }
    if (self->kind == NEAREST) {
        return rp_nearest(self->scene, (rp_vec3){v[0], v[1], v[2]}, v[3], &self->filter, hit);
    }
    rp_ray ray = ray_of(v);
    return (self->kind == CAST ? rp_cast : rp_cast_any)(self->scene, &ray, &self->filter, hit);
}

static void run_task(void *context, uint32_t index) {
    batch *self = context;
    rp_status status = RP_OK;
    size_t first = (size_t)index * TASK_ROWS;
    for (size_t i = first; status == RP_OK && i < first + TASK_ROWS && i < self->count; i++) {
        rp_hit hit = RP_INIT(rp_hit);
        status = answer(self, self->rows + i * row_widths[self->kind], &hit);
        write_record(&self->records[i], status == RP_OK ? &hit : &RP_INIT(rp_hit));
    }
    self->statuses[index] = status;
}

/* In rounds, so that Ctrl+C and a thread that waits to change the scene are heard between them. */
static bool run_batch(batch *self, size_t count) {
    const rp_host *host = native_host();
    const size_t round_rows = (size_t)TASK_ROWS * MOST_TASKS;
    for (; count > 0; count -= self->count) {
        self->count = count < round_rows ? count : round_rows;
        uint32_t tasks = (uint32_t)((self->count + TASK_ROWS - 1) / TASK_ROWS);
        PyThreadState *thread = begin_reading();
        host->parallel_for(host->parallel_user, run_task, self, tasks);
        end_reading(thread);
        for (uint32_t i = 0; i < tasks; i++) {
            if (self->statuses[i] != RP_OK) {
                raise_status(self->statuses[i]);
                return false;
            }
        }
        if (PyErr_CheckSignals() != 0) {
            return false;
        }
        self->rows += self->count * row_widths[self->kind];
        self->records += self->count;
    }
    return true;
}

static bool read_batch(PyObject *args, batch *self, size_t *count) {
    native_scene *scene = NULL;
    PyObject *camera = NULL;
    unsigned kind = 0;
    byte_span rows;
    self->snap = RP_INIT(rp_snap_options);
    if (!PyArg_ParseTuple(args, "O&IOO&O&|Idd", to_scene, &scene, &kind, &camera, to_span, &rows,
                          to_filter, &self->filter, &self->snap.flags, &self->snap.radius,
                          &self->snap.crease_angle) ||
        (kind <= SNAP && !to_camera(camera, &self->camera))) {
        return false;
    }
    if (kind >= QUERY_KINDS) {
        raise_status(RP_ERROR_OPTION);
        return false;
    }
    self->kind = (query_kind)kind;
    self->scene = scene->scene;
    self->rows = rows.data;
    *count = rows.size / (row_widths[kind] * sizeof(double));
    return true;
}

static PyObject *query(PyObject *module, PyObject *args) {
    batch self;
    size_t count = 0;
    (void)module;
    if (!read_batch(args, &self, &count)) {
        return NULL;
    }
    if (count > PY_SSIZE_T_MAX / sizeof(hit_record)) {
        return PyErr_NoMemory();
    }
    PyObject *result =
        PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof(hit_record)));
    if (!result) {
        return NULL;
    }
    self.records = (void *)PyByteArray_AsString(result);
    if (!run_batch(&self, count)) {
        Py_CLEAR(result);
    }
    return result;
}

/* Entries can go as soon as the lock does, so the records are made under it. */
static rp_status list_records(const batch *self, hit_record **records, size_t *count) {
    rp_hit_list *list = NULL;
    rp_status status = rp_hit_list_create(native_host(), &list);
    if (status == RP_OK && self->kind == PICK) {
        status = rp_pick_all(self->scene, &self->camera, self->rows[0], self->rows[1],
                             &self->filter, list);
    } else if (status == RP_OK) {
        rp_ray ray = ray_of(self->rows);
        status = rp_cast_all(self->scene, &ray, &self->filter, list);
    }
    if (status == RP_OK) {
        *count = rp_hit_list_count(list);
        *records = calloc(*count + 1, sizeof **records);
        status = *records ? RP_OK : RP_ERROR_MEMORY;
    }
    for (size_t i = 0; status == RP_OK && i < *count; i++) {
        write_record(&(*records)[i], rp_hit_list_at(list, i));
    }
    rp_hit_list_destroy(list);
    return status;
}

static PyObject *query_all(PyObject *module, PyObject *args) {
    batch self;
    size_t count = 0;
    hit_record *records = NULL;
    (void)module;
    if (!read_batch(args, &self, &count)) {
        return NULL;
    }
    if (count != 1 || (self.kind != PICK && self.kind != CAST)) {
        return raise_status(RP_ERROR_OPTION);
    }
    PyThreadState *thread = begin_reading();
    rp_status status = list_records(&self, &records, &count);
    end_reading(thread);
    PyObject *result =
        status == RP_OK
            ? PyByteArray_FromStringAndSize((char *)records, (Py_ssize_t)(count * sizeof *records))
            : raise_status(status);
    free(records);
    return result;
}

PyMethodDef query_methods[] = {METHOD(query), METHOD(query_all), {0}};
