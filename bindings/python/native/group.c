/* The tree of a scene's objects. */
#include "access.h"

#include <stdlib.h>

static PyObject *set_parent(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    unsigned long long parent = 0;
    int keep_in_world = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&KKp", to_scene, &self, &id, &parent, &keep_in_world)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    rp_status status =
        rp_scene_set_parent(self->scene, id, parent, keep_in_world ? RP_KEEP_IN_WORLD : 0);
    end_writing(thread);
    return none_or_raise(status);
}

static PyObject *read_object(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    rp_object object = RP_INIT(rp_object);
    rp_mat4 world;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&K", to_scene, &self, &id)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    rp_status status = rp_scene_get(self->scene, id, &object);
    status = status == RP_OK ? rp_scene_get_world(self->scene, id, &world) : status;
    bool within_hidden = rp_scene_is_hidden(self->scene, id);
    end_reading(thread);
    if (status != RP_OK) {
        return raise_status(status);
    }
    return Py_BuildValue("y#y#KNN", BYTES_OF(object.transform), BYTES_OF(world),
                         (unsigned long long)object.parent,
                         PyBool_FromLong(object.flags & RP_HIDDEN), PyBool_FromLong(within_hidden));
}

static PyObject *object_bounds(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    rp_scene_info info = RP_INIT(rp_scene_info);
    (void)module;
    if (!PyArg_ParseTuple(args, "O&K", to_scene, &self, &id)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    rp_status status = id ? rp_scene_get_bounds(self->scene, id, &info.bounds)
                          : rp_scene_get_info(self->scene, &info);
    end_reading(thread);
    return status == RP_OK ? Py_BuildValue("y#", BYTES_OF(info.bounds)) : raise_status(status);
}

static PyObject *lift_object(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    int level = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&Ki", to_scene, &self, &id, &level)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    id = rp_scene_lift(self->scene, id, level);
    end_reading(thread);
    return PyLong_FromUnsignedLongLong(id);
}

static PyObject *objects_below(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long group = 0;
    int children = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&Kp", to_scene, &self, &group, &children)) {
        return NULL;
    }
    rp_id (*next)(const rp_scene *, rp_id, rp_id) =
        children ? rp_scene_next_child : rp_scene_next_below;
    size_t count = 0;
    PyThreadState *thread = begin_reading();
    for (rp_id id = 0; (id = next(self->scene, group, id)) != 0;) {
        count++;
    }
    rp_id *ids = calloc(count + 1, sizeof *ids);
    for (size_t i = 0; ids && i < count; i++) {
        ids[i] = next(self->scene, group, i ? ids[i - 1] : 0);
    }
    end_reading(thread);
    PyObject *result =
        ids ? PyBytes_FromStringAndSize((const char *)ids, (Py_ssize_t)(count * sizeof *ids))
            : PyErr_NoMemory();
    free(ids);
    return result;
}

PyMethodDef group_methods[] = {METHOD(set_parent),  METHOD(read_object),   METHOD(object_bounds),
                               METHOD(lift_object), METHOD(objects_below), {0}};
