/* Meshes from Python's own arrays. */
#include "access.h"

#include <stdlib.h>

static bool refuse(rp_status status) {
    raise_status(status);
    return false;
}

static bool read_cutout(PyObject *object, size_t vertex_count, rp_cutout *cutout) {
    byte_span uvs;
    byte_span alpha;
    *cutout = RP_INIT(rp_cutout);
    if (!is_tuple(object) ||
        !PyArg_ParseTuple(object, "IIIIIIdO&O&", &cutout->first_triangle, &cutout->triangle_count,
                          &cutout->width, &cutout->height, &cutout->wrap_u, &cutout->wrap_v,
                          &cutout->cutoff, to_span, &uvs, to_span, &alpha)) {
        return false;
    }
    cutout->uvs = uvs.data;
    cutout->alpha = alpha.data;
    return (uvs.size == vertex_count * 2 * sizeof(float) &&
            alpha.size == (uint64_t)cutout->width * cutout->height) ||
           refuse(RP_ERROR_CUTOUT);
}

/* The caller frees desc->cutouts with PyMem_Free, after a failure too. */
static bool read_cutouts(PyObject *tuple, rp_mesh_desc *desc) {
    desc->cutout_count = (uint32_t)PyTuple_Size(tuple);
    rp_cutout *cutouts = PyMem_Malloc(desc->cutout_count * sizeof *cutouts);
    desc->cutouts = cutouts;
    bool read = cutouts || refuse(RP_ERROR_MEMORY);
    for (uint32_t i = 0; read && i < desc->cutout_count; i++) {
        read = read_cutout(PyTuple_GetItem(tuple, i), desc->vertex_count, &cutouts[i]);
    }
    return read;
}

/* The positions are held apart from the tables, so that an update lets go of them. */
static bool read_mesh(PyObject *args, rp_mesh_desc *desc, native_geometry *mesh,
                      PyObject **cutouts) {
    byte_span positions;
    byte_span indices;
    byte_span faces;
    byte_span numbers;
    int fast = 0;
    *desc = (rp_mesh_desc){.size = sizeof *desc, .host = native_host()};
    *mesh = (native_geometry){.vertex_bytes = 3 * sizeof(float)};
    if (!is_tuple(args) ||
        !PyArg_ParseTuple(args, "OOIp", &mesh->given, &mesh->lenders, &desc->topology, &fast) ||
        !to_span(mesh->given, &positions) || !is_tuple(mesh->lenders) ||
        !PyArg_ParseTuple(mesh->lenders, "O&O&O&IO!", to_table, &indices, to_table, &faces,
                          to_table, &numbers, &mesh->first_vertex, &PyTuple_Type, cutouts)) {
        return false;
    }
    size_t vertex_count = positions.size / mesh->vertex_bytes;
    size_t index_count = indices.size / sizeof(uint32_t);
    size_t corners = desc->topology == RP_TRIANGLES ? 3 : desc->topology == RP_LINES ? 2 : 1;
    size_t primitive_count = (indices.data ? index_count : vertex_count) / corners;
    if (vertex_count > UINT32_MAX || index_count > UINT32_MAX) {
        return refuse(RP_ERROR_LIMIT);
    }
    if ((faces.data && faces.size / sizeof(uint32_t) != primitive_count) ||
        (numbers.data && numbers.size / sizeof(uint32_t) != vertex_count)) {
        return refuse(RP_ERROR_COUNT);
    }
    desc->flags = RP_DEFER_INDEX | (fast ? RP_FAST_INDEX : 0);
    desc->vertex_count = mesh->vertex_count = (uint32_t)vertex_count;
    desc->index_count = (uint32_t)index_count;
    desc->positions = mesh->values = positions.data;
    desc->indices = indices.data;
    desc->faces = faces.data;
    mesh->vertex_numbers = numbers.data;
    return true;
}

static PyObject *create_mesh(PyObject *module, PyObject *args) {
    rp_mesh_desc desc;
    native_geometry mesh;
    PyObject *cutouts = NULL;
    PyObject *capsule = NULL;
    (void)module;
    if (!read_mesh(args, &desc, &mesh, &cutouts)) {
        return NULL;
    }
    if (read_cutouts(cutouts, &desc)) {
        PyThreadState *thread = PyEval_SaveThread();
        rp_status status = rp_mesh_create(&desc, &mesh.geometry);
        PyEval_RestoreThread(thread);
        capsule = wrap_geometry(status, &mesh);
    }
    PyMem_Free((void *)desc.cutouts);
    return capsule;
}

static PyObject *replace_mesh(PyObject *module, PyObject *args) {
    native_geometry *self = NULL;
    PyObject *description = NULL;
    PyObject *cutouts = NULL;
    rp_mesh_desc desc;
    native_geometry spare;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O", to_geometry, &self, &description) ||
        !read_mesh(description, &desc, &spare, &cutouts)) {
        return NULL;
    }
    if (PyTuple_Size(cutouts) > 0) {
        return raise_status(RP_ERROR_OPTION);
    }
    spare.geometry = self->geometry;
    Py_INCREF(spare.lenders);
    Py_INCREF(spare.given);
    PyThreadState *thread = begin_writing();
    rp_status status = rp_geometry_replace(self->geometry, &desc);
    if (status == RP_OK) {
        native_geometry old = *self;
        *self = spare;
        spare = old;
    }
    end_writing(thread);
    Py_XDECREF(spare.lenders);
    Py_XDECREF(spare.given);
    free(spare.edited);
    return none_or_raise(status);
}

PyMethodDef mesh_methods[] = {METHOD(create_mesh), METHOD(replace_mesh), {0}};
