#include "access.h"

static PyObject *bits_by_id(const rp_selection *selection) {
    PyObject *result = PyDict_New();
    for (rp_id id = 0; result && (id = rp_selection_next_object(selection, id)) != 0;) {
        size_t words = 0;
        const uint32_t *bits = rp_selection_bits(selection, id, &words);
        PyObject *key = PyLong_FromUnsignedLongLong(id);
        PyObject *value =
            key ? PyBytes_FromStringAndSize((const char *)bits, (Py_ssize_t)(words * 4)) : NULL;
        if (!value || PyDict_SetItem(result, key, value) != 0) {
            Py_CLEAR(result);
        }
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return result;
}

/* What all ways of selecting take first, as one tuple. */
typedef struct select_job {
    const rp_scene *scene;
    rp_element element;
    rp_select_options options;
    rp_filter filter;
    rp_selection *selection;
} select_job;

static int to_job(PyObject *object, void *job) {
    select_job *self = job;
    native_scene *scene = NULL;
    unsigned element = 0;
    *self = (select_job){.options = {.size = sizeof self->options, .mode = RP_SELECT_ADD}};
    if (!is_tuple(object) ||
        !PyArg_ParseTuple(object, "O&IIdO&", to_scene, &scene, &element, &self->options.flags,
                          &self->options.crease_angle, to_filter, &self->filter)) {
        return 0;
    }
    self->scene = scene->scene;
    self->element = (rp_element)element;
    return 1;
}

static rp_status begin_job(select_job *job) {
    return rp_selection_create(job->element, native_host(), &job->selection);
}

/* An exception may be set already. */
static PyObject *finish_job(select_job *job, rp_status status) {
    PyObject *result = PyErr_Occurred()  ? NULL
                       : status == RP_OK ? bits_by_id(job->selection)
                                         : raise_status(status);
    rp_selection_destroy(job->selection);
    return result;
}

static bool read_region(PyObject *object, rp_region *region) {
    byte_span points;
    *region = RP_INIT(rp_region);
    if (!is_tuple(object) ||
        !PyArg_ParseTuple(object, "IO&d", &region->kind, to_span, &points, &region->radius)) {
        return false;
    }
    region->points = points.data;
    region->point_count = points.size / sizeof(rp_vec2);
    return true;
}

static PyObject *select_regions(PyObject *module, PyObject *args) {
    select_job job;
    rp_camera camera;
    PyObject *regions = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O!", to_job, &job, to_camera, &camera, &PyTuple_Type,
                          &regions)) {
        return NULL;
    }
    rp_status status = begin_job(&job);
    rp_region region;
    for (Py_ssize_t i = 0; status == RP_OK && i < PyTuple_Size(regions) &&
                           read_region(PyTuple_GetItem(regions, i), &region);
         i++) {
        PyThreadState *thread = begin_reading();
        status = rp_select(job.scene, &camera, &region, &job.options, &job.filter, job.selection);
        end_reading(thread);
    }
    return finish_job(&job, status);
}

static int to_volume(PyObject *object, void *volume) {
    rp_volume *self = volume;
    rp_vec3 first;
    rp_vec3 second;
    byte_span planes;
    *self = RP_INIT(rp_volume);
    if (!is_tuple(object) ||
        !PyArg_ParseTuple(object, "IO&O&dO&O&", &self->kind, to_vector, &first, to_vector, &second,
                          &self->radius, to_matrix, &self->transform, to_span, &planes)) {
        return 0;
    }
    self->box = (rp_box){first, second};
    self->centre = self->ends[0] = first;
    self->ends[1] = second;
    self->planes = planes.data;
    self->plane_count = planes.size / sizeof(rp_plane);
    return 1;
}

static PyObject *select_volume(PyObject *module, PyObject *args) {
    select_job job;
    rp_volume volume;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&", to_job, &job, to_volume, &volume)) {
        return NULL;
    }
    rp_status status = begin_job(&job);
    if (status == RP_OK) {
        PyThreadState *thread = begin_reading();
        status = rp_select_volume(job.scene, &volume, &job.options, &job.filter, job.selection);
        end_reading(thread);
    }
    return finish_job(&job, status);
}

static PyObject *select_touching(PyObject *module, PyObject *args) {
    select_job job;
    rp_body body;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&", to_job, &job, to_body, &body)) {
        return NULL;
    }
    rp_status status = begin_job(&job);
    if (status == RP_OK) {
        PyThreadState *thread = begin_reading();
        status = rp_select_touching(job.scene, &body, &job.options, &job.filter, job.selection);
        end_reading(thread);
    }
    return finish_job(&job, status);
}

/* With no snap, it picks. */
static PyObject *select_at(PyObject *module, PyObject *args) {
    select_job job;
    rp_camera camera;
    rp_vec2 point;
    optional snap = {to_snap, &(rp_snap_options){0}};
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&(dd)O&", to_job, &job, to_camera, &camera, &point.x, &point.y,
                          to_optional, &snap)) {
        return NULL;
    }
    rp_status status = begin_job(&job);
    if (status == RP_OK) {
        rp_hit hit = RP_INIT(rp_hit);
        PyThreadState *thread = begin_reading();
        status = snap.value
                     ? rp_snap(job.scene, &camera, point.x, point.y, snap.value, &job.filter, &hit)
                     : rp_pick(job.scene, &camera, point.x, point.y, &job.filter, &hit);
        status = status == RP_OK
                     ? rp_selection_edit_hit(job.selection, RP_SELECT_ADD, job.scene, &hit)
                     : status;
        end_reading(thread);
    }
    return finish_job(&job, status);
}

/* Takes an id and little-endian bits. If they are not that, it sets an exception. */
static rp_status add_bits(rp_selection *selection, PyObject *pair) {
    unsigned long long id = 0;
    byte_span bits;
    if (!is_tuple(pair) || !PyArg_ParseTuple(pair, "KO&", &id, to_span, &bits)) {
        return RP_ERROR_OPTION;
    }
    const uint8_t *octets = bits.data;
    rp_status status = bits.size > UINT32_MAX / 8 ? RP_ERROR_LIMIT : RP_OK;
    for (uint32_t i = 0; status == RP_OK && i < bits.size; i++) {
        for (uint32_t bit = 0; status == RP_OK && octets[i] >> bit; bit++) {
            if (octets[i] >> bit & 1) {
                status = rp_selection_edit(selection, RP_SELECT_ADD, id, 8 * i + bit);
            }
        }
    }
    return status;
}

static PyObject *grow_selection(PyObject *module, PyObject *args) {
    select_job job;
    PyObject *members = NULL;
    unsigned growth = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O!I", to_job, &job, &PyTuple_Type, &members, &growth)) {
        return NULL;
    }
    rp_status status = begin_job(&job);
    for (Py_ssize_t i = 0; status == RP_OK && i < PyTuple_Size(members); i++) {
        status = add_bits(job.selection, PyTuple_GetItem(members, i));
    }
    if (status == RP_OK) {
        PyThreadState *thread = begin_reading();
        status = rp_selection_grow(job.selection, job.scene, (rp_growth)growth,
                                   job.options.crease_angle);
        end_reading(thread);
    }
    return finish_job(&job, status);
}

PyMethodDef select_methods[] = {METHOD(select_regions),  METHOD(select_volume),
                                METHOD(select_touching), METHOD(select_at),
                                METHOD(grow_selection),  {0}};
