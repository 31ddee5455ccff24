/* Gaussian splats, from Python's own arrays. */
#include "access.h"

static PyObject *create_splats(PyObject *module, PyObject *args) {
    native_geometry splats = {.vertex_bytes = 3 * sizeof(float)};
    byte_span centres;
    byte_span deviations;
    byte_span rotations;
    byte_span opacities;
    byte_span numbers;
    (void)module;
    if (!PyArg_ParseTuple(args, "OO!", &splats.given, &PyTuple_Type, &splats.lenders) ||
        !to_span(splats.given, &centres) ||
        !PyArg_ParseTuple(splats.lenders, "O&O&O&O&I", to_span, &deviations, to_span, &rotations,
                          to_span, &opacities, to_table, &numbers, &splats.first_vertex)) {
        return NULL;
    }
    size_t count = opacities.size / sizeof(float);
    if (count > RP_MAX_PRIMITIVES) {
        return raise_status(RP_ERROR_LIMIT);
    }
    if (centres.size != 3 * opacities.size || deviations.size != 3 * opacities.size ||
        rotations.size != 4 * opacities.size || (numbers.data && numbers.size != opacities.size)) {
        return raise_status(RP_ERROR_COUNT);
    }
    splats.values = centres.data;
    splats.vertex_count = (uint32_t)count;
    splats.vertex_numbers = numbers.data;
    PyThreadState *thread = PyEval_SaveThread();
    rp_status status = rp_splats_create(
        RP_WITH(rp_splats_desc, .flags = RP_DEFER_INDEX, .count = splats.vertex_count,
                .positions = centres.data, .deviations = deviations.data,
                .rotations = rotations.data, .opacities = opacities.data, .host = native_host()),
        &splats.geometry);
    PyEval_RestoreThread(thread);
    return wrap_geometry(status, &splats);
}

PyMethodDef splat_methods[] = {METHOD(create_splats), {0}};
