#include "access.h"

#include <stdlib.h>
#include <string.h>

/* No scene can be using it, since each would hold a reference. So it needs no lock. */
static void release_geometry(native_geometry *self) {
    rp_geometry_destroy(self->geometry);
    Py_XDECREF(self->lenders);
    Py_XDECREF(self->given);
    free(self->edited);
    PyMem_Free(self);
}

static void destroy_capsule(PyObject *capsule) {
    release_geometry(PyCapsule_GetPointer(capsule, GEOMETRY_CAPSULE));
}

PyObject *wrap_geometry(rp_status status, const native_geometry *geometry) {
    if (status != RP_OK) {
        return raise_status(status);
    }
    native_geometry *self = PyMem_Malloc(sizeof *self);
    if (!self) {
        rp_geometry_destroy(geometry->geometry);
        return PyErr_NoMemory();
    }
    *self = *geometry;
    Py_XINCREF(self->lenders);
    Py_XINCREF(self->given);
    PyObject *capsule = PyCapsule_New(self, GEOMETRY_CAPSULE, destroy_capsule);
    if (!capsule) {
        release_geometry(self);
    }
    return capsule;
}

static PyObject *create_heightfield(PyObject *module, PyObject *args) {
    rp_heightfield_desc desc = {
        .size = sizeof desc, .flags = RP_DEFER_INDEX, .host = native_host()};
    byte_span heights;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&II", to_span, &heights, &desc.rows, &desc.columns)) {
        return NULL;
    }
    if (heights.size / sizeof(float) != (uint64_t)desc.rows * desc.columns) {
        return raise_status(RP_ERROR_COUNT);
    }
    desc.heights = heights.data;
    native_geometry field = {.values = heights.data,
                             .given = PyTuple_GetItem(args, 0),
                             .vertex_count = desc.rows * desc.columns,
                             .vertex_bytes = sizeof(float)};
    return wrap_geometry(rp_heightfield_create(&desc, &field.geometry), &field);
}

static PyObject *create_shape(PyObject *module, PyObject *args) {
    rp_shape_desc desc = {.size = sizeof desc, .host = native_host()};
    native_geometry shape = {0};
    (void)module;
    if (!PyArg_ParseTuple(args, "Idddd", &desc.kind, &desc.half_size.x, &desc.half_size.y,
                          &desc.half_size.z, &desc.radius)) {
        return NULL;
    }
    return wrap_geometry(rp_shape_create(&desc, &shape.geometry), &shape);
}

/* Under the lock, since a mesh that is replaced changes its size. */
static size_t value_bytes(const native_geometry *self) {
    return (size_t)self->vertex_count * self->vertex_bytes;
}

static PyObject *update_geometry(PyObject *module, PyObject *args) {
    native_geometry *self = NULL;
    byte_span span;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&", to_geometry, &self, to_span, &span)) {
        return NULL;
    }
    PyObject *spare = PyTuple_GetItem(args, 1);
    Py_INCREF(spare);
    PyThreadState *thread = begin_writing();
    rp_status status = span.size == value_bytes(self)
                           ? rp_geometry_update(self->geometry, span.data)
                           : RP_ERROR_COUNT;
    if (status == RP_OK) {
        PyObject *old = self->given;
        self->given = spare;
        spare = old;
        self->values = span.data;
        free(self->edited);
        self->edited = NULL;
    }
    end_writing(thread);
    Py_XDECREF(spare);
    return none_or_raise(status);
}

static rp_status edit_vertices(native_geometry *self, byte_span values, const uint32_t *vertices,
                               size_t count) {
    if (self->vertex_count == 0 || values.size != count * self->vertex_bytes) {
        return RP_ERROR_COUNT;
    }
    if (count >= UINT32_MAX) {
        return RP_ERROR_LIMIT;
    }
    for (size_t i = 0; i < count; i++) {
        if (vertices[i] >= self->vertex_count) {
            return RP_ERROR_INDEX;
        }
    }
    if (!self->edited) {
        self->edited = malloc(value_bytes(self));
        if (!self->edited) {
            return RP_ERROR_MEMORY;
        }
        self->values = memcpy(self->edited, self->values, value_bytes(self));
    }
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)self->edited + (size_t)vertices[i] * self->vertex_bytes,
               (const char *)values.data + i * self->vertex_bytes, self->vertex_bytes);
    }
    return rp_geometry_update_vertices(self->geometry, self->edited, vertices, count);
}

static PyObject *update_vertices(PyObject *module, PyObject *args) {
    native_geometry *self = NULL;
    byte_span values;
    byte_span vertices;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_geometry, &self, to_span, &values, to_span,
                          &vertices)) {
        return NULL;
    }
    PyObject *spare = NULL;
    PyThreadState *thread = begin_writing();
    rp_status status = edit_vertices(self, values, vertices.data, vertices.size / sizeof(uint32_t));
    if (status == RP_OK) {
        spare = self->given;
        self->given = NULL;
    }
    end_writing(thread);
    Py_XDECREF(spare);
    return none_or_raise(status);
}

static PyObject *copy_values(PyObject *module, PyObject *args) {
    native_geometry *self = NULL;
    Py_ssize_t size = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_geometry, &self)) {
        return NULL;
    }
    PyObject *copy = NULL;
    for (bool fits = false; !fits;) {
        Py_XDECREF(copy);
        copy = PyBytes_FromStringAndSize(NULL, size);
        if (!copy) {
            return NULL;
        }
        char *contents = PyBytes_AsString(copy);
        PyThreadState *thread = begin_reading();
        fits = (size_t)size == value_bytes(self);
        size = (Py_ssize_t)value_bytes(self);
        if (fits && size) {
            memcpy(contents, self->values, (size_t)size);
        }
        end_reading(thread);
    }
    return copy;
}

PyMethodDef geometry_methods[] = {METHOD(create_heightfield), METHOD(create_shape),
                                  METHOD(update_geometry),    METHOD(update_vertices),
                                  METHOD(copy_values),        {0}};
