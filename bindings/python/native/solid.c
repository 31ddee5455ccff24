/* What is closed, what holds a point, and outlines. Batches of points are in query.c. */
#include "access.h"

#include <stdlib.h>

static PyObject *is_solid(PyObject *module, PyObject *args) {
    native_geometry *self = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_geometry, &self)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    bool solid = rp_geometry_is_solid(self->geometry);
    end_reading(thread);
    return PyBool_FromLong(solid);
}

static PyObject *solids_around(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    rp_vec3 point;
    rp_filter filter;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_scene, &self, to_vector, &point, to_filter, &filter)) {
        return NULL;
    }
    size_t count = 0;
    PyThreadState *thread = begin_reading();
    rp_status status = rp_inside(self->scene, point, &filter, NULL, 0, &count);
    rp_id *ids = calloc(count + 1, sizeof *ids);
    if (status == RP_OK && count > 0) {
        status = rp_inside(self->scene, point, &filter, ids, count, &count);
    }
    end_reading(thread);
    PyObject *result =
        !ids ? PyErr_NoMemory()
        : status != RP_OK
            ? raise_status(status)
            : PyBytes_FromStringAndSize((const char *)ids, (Py_ssize_t)(count * sizeof *ids));
    free(ids);
    return result;
}

static PyObject *loop_item(const void *list, uint32_t index) {
    rp_loop loop = RP_INIT(rp_loop);
    rp_outline_list_loop(list, index, &loop);
    return Py_BuildValue("y#Ndy#", (const char *)loop.points,
                         (Py_ssize_t)(loop.point_count * sizeof *loop.points),
                         PyBool_FromLong(loop.closed), loop.length, (const char *)loop.primitives,
                         (Py_ssize_t)(loop.point_count * sizeof *loop.primitives));
}

static PyObject *outline_item(const void *list, uint32_t index) {
    rp_outline outline = RP_INIT(rp_outline);
    rp_outline_list_get(list, index, &outline);
    return Py_BuildValue("KNddN", (unsigned long long)outline.object,
                         PyBool_FromLong(outline.solid), outline.length, outline.area,
                         list_of(list, outline.first_loop, outline.loop_count, loop_item));
}

/* Destroys the list. */
static PyObject *take_outlines(rp_status status, rp_outline_list *list) {
    PyObject *result = status == RP_OK
                           ? list_of(list, 0, (uint32_t)rp_outline_list_count(list), outline_item)
                           : raise_status(status);
    rp_outline_list_destroy(list);
    return result;
}

static PyObject *section(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    rp_plane plane;
    rp_filter filter;
    rp_outline_list *list = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&dO&", to_scene, &self, to_vector, &plane.normal, &plane.offset,
                          to_filter, &filter)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    rp_status status = rp_outline_list_create(native_host(), &list);
    status = status == RP_OK ? rp_section(self->scene, plane, &filter, list) : status;
    end_reading(thread);
    return take_outlines(status, list);
}

static PyObject *find_borders(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    rp_outline_list *list = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&K", to_scene, &self, &id)) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    rp_status status = rp_outline_list_create(native_host(), &list);
    status = status == RP_OK ? rp_find_borders(self->scene, id, list) : status;
    end_reading(thread);
    return take_outlines(status, list);
}

PyMethodDef solid_methods[] = {
    METHOD(is_solid), METHOD(solids_around), METHOD(section), METHOD(find_borders), {0}};
