#include "native.h"

#include <string.h>

PyObject *raise_status(rp_status status) {
    PyErr_SetString(status == RP_ERROR_MEMORY ? PyExc_MemoryError
                    : status == RP_ERROR_ID   ? PyExc_KeyError
                                              : PyExc_ValueError,
                    rp_status_message(status));
    return NULL;
}

PyObject *none_or_raise(rp_status status) {
    return status == RP_OK ? Py_BuildValue("") : raise_status(status);
}

PyObject *new_array(size_t count, size_t item_bytes, void *data) {
    static PyObject *empty;
    if (!empty) {
        PyObject *numpy = PyImport_ImportModule("numpy");
        empty = numpy ? PyObject_GetAttrString(numpy, "empty") : NULL;
        Py_XDECREF(numpy);
    }
    if (count > PY_SSIZE_T_MAX / item_bytes) {
        return PyErr_NoMemory();
    }
    Py_ssize_t size = (Py_ssize_t)(count * item_bytes);
    PyObject *array = empty ? PyObject_CallFunction(empty, "ns", size, "u1") : NULL;
    const char *contents = NULL;
    if (array && !PyArg_Parse(array, "y#", &contents, &size)) {
        Py_CLEAR(array);
    }
    memcpy(data, &contents, sizeof contents);
    return array;
}

PyObject *list_of(const void *owner, uint32_t first, uint32_t count, list_item *item) {
    PyObject *list = PyList_New(0);
    for (uint32_t i = 0; list && i < count; i++) {
        PyObject *value = item(owner, first + i);
        if (!value || PyList_Append(list, value) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(value);
    }
    return list;
}

int to_span(PyObject *object, void *span) {
    if (!PyBytes_CheckExact(object)) {
        PyErr_SetString(PyExc_TypeError, "expected bytes");
        return 0;
    }
    size_t size = (size_t)PyBytes_Size(object);
    *(byte_span *)span = (byte_span){size ? PyBytes_AsString(object) : NULL, size};
    return 1;
}

int to_table(PyObject *object, void *span) {
    *(byte_span *)span = (byte_span){NULL, 0};
    return object == Py_None || to_span(object, span);
}

int to_matrix(PyObject *object, void *matrix) {
    byte_span span;
    if (!to_span(object, &span)) {
        return 0;
    }
    if (span.size != sizeof(rp_mat4)) {
        raise_status(RP_ERROR_COUNT);
        return 0;
    }
    memcpy(matrix, span.data, sizeof(rp_mat4));
    return 1;
}

bool is_tuple(PyObject *object) {
    if (!PyTuple_Check(object)) {
        PyErr_SetString(PyExc_TypeError, "expected a tuple");
        return false;
    }
    return true;
}

int to_vector(PyObject *object, void *vector) {
    rp_vec3 *result = vector;
    return is_tuple(object) && PyArg_ParseTuple(object, "ddd", &result->x, &result->y, &result->z);
}

int to_camera(PyObject *object, void *camera) {
    rp_camera *result = camera;
    rp_viewport *viewport = &result->viewport;
    *result = RP_INIT(rp_camera);
    return is_tuple(object) &&
           PyArg_ParseTuple(object, "IO&O&ddddd", &result->convention, to_matrix, &result->view,
                            to_matrix, &result->projection, &viewport->x, &viewport->y,
                            &viewport->width, &viewport->height, &result->pixel_ratio);
}

int to_filter(PyObject *object, void *filter) {
    rp_filter *result = filter;
    byte_span ignore;
    byte_span clip;
    *result = RP_INIT(rp_filter);
    if (!is_tuple(object) || !PyArg_ParseTuple(object, "IIIIO&O&", &result->flags, &result->layers,
                                               &result->blocking_layers, &result->priority_layers,
                                               to_span, &ignore, to_span, &clip)) {
        return 0;
    }
    result->ignore = ignore.data;
    result->ignore_count = (uint32_t)(ignore.size / sizeof(rp_id));
    result->clip = clip.data;
    result->clip_count = (uint32_t)(clip.size / sizeof(rp_plane));
    return 1;
}

int to_snap(PyObject *object, void *snap) {
    rp_snap_options *result = snap;
    *result = RP_INIT(rp_snap_options);
    return is_tuple(object) && PyArg_ParseTuple(object, "IddO&", &result->flags, &result->radius,
                                                &result->crease_angle, to_vector, &result->from);
}

int to_body(PyObject *object, void *body) {
    rp_body *result = body;
    byte_span objects;
    byte_span others;
    *result = RP_INIT(rp_body);
    if (!is_tuple(object) || !PyArg_ParseTuple(object, "O&O&O&", to_span, &objects, to_span,
                                               &others, to_vector, &result->offset)) {
        return 0;
    }
    result->objects = objects.data;
    result->object_count = (uint32_t)(objects.size / sizeof(rp_id));
    result->others = others.data;
    result->other_count = (uint32_t)(others.size / sizeof(rp_id));
    return 1;
}

int to_gizmo(PyObject *object, void *gizmo) {
    rp_gizmo *result = gizmo;
    *result = RP_INIT(rp_gizmo);
    return is_tuple(object) &&
           PyArg_ParseTuple(object, "IIIO&dd", &result->flags, &result->handles, &result->highlight,
                            to_matrix, &result->transform, &result->length, &result->tolerance);
}

int to_optional(PyObject *object, void *argument) {
    optional *self = argument;
    self->value = object == Py_None ? NULL : self->value;
    return !self->value || self->convert(object, self->value);
}

int open_capsule(PyObject *object, const char *name, void *pointer) {
    void *contents = PyCapsule_GetPointer(object, name);
    memcpy(pointer, &contents, sizeof contents);
    return contents != NULL;
}

int to_geometry(PyObject *object, void *geometry) {
    return open_capsule(object, GEOMETRY_CAPSULE, geometry);
}

int to_model(PyObject *object, void *model) {
    return open_capsule(object, MODEL_CAPSULE, model);
}

int to_scene(PyObject *object, void *scene) {
    return open_capsule(object, SCENE_CAPSULE, scene);
}
