#include "native.h"

static PyObject *gizmo_vertices(PyObject *module, PyObject *args) {
    rp_gizmo gizmo;
    rp_camera camera;
    int triangles = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&p", to_gizmo, &gizmo, to_camera, &camera, &triangles)) {
        return NULL;
    }
    rp_gizmo_vertex *vertices = PyMem_Malloc(RP_MAX_GIZMO_VERTICES * sizeof *vertices);
    size_t count = 0;
    rp_status status = vertices ? (triangles ? rp_gizmo_triangles : rp_gizmo_lines)(
                                      &gizmo, &camera, vertices, RP_MAX_GIZMO_VERTICES, &count)
                                : RP_ERROR_MEMORY;
    PyObject *result = status == RP_OK
                           ? PyByteArray_FromStringAndSize((const char *)vertices,
                                                           (Py_ssize_t)(count * sizeof *vertices))
                           : raise_status(status);
    PyMem_Free(vertices);
    return result;
}

static PyObject *pick_gizmo(PyObject *module, PyObject *args) {
    rp_gizmo gizmo;
    rp_camera camera;
    rp_vec2 point;
    uint32_t handle = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&(dd)", to_gizmo, &gizmo, to_camera, &camera, &point.x,
                          &point.y)) {
        return NULL;
    }
    rp_status status = rp_gizmo_pick(&gizmo, &camera, point.x, point.y, &handle);
    return status == RP_OK ? PyLong_FromUnsignedLong(handle) : raise_status(status);
}

PyMethodDef gizmo_methods[] = {METHOD(gizmo_vertices), METHOD(pick_gizmo), {0}};
