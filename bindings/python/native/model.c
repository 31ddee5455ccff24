/* A model is posed only while its load is the one that knows of it. After that it never changes,
 * and so needs no lock. */
#include "access.h"

#include <string.h>

static void destroy_capsule(PyObject *capsule) {
    rp_model_destroy(PyCapsule_GetPointer(capsule, MODEL_CAPSULE));
}

static bool heed_signals(void *user, double done) {
    PyThreadState **thread = user;
    (void)done;
    PyEval_RestoreThread(*thread);
    bool going = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    *thread = PyEval_SaveThread();
    return going;
}

/* By name if there is one, else by number. RP_REST_POSE if there is no such animation. */
static uint32_t find_animation(const rp_model *model, const char *name, long long number) {
    rp_model_animation animation = RP_INIT(rp_model_animation);
    for (uint32_t i = 0; rp_model_get_animation(model, i, &animation) == RP_OK; i++) {
        if (name ? strcmp(name, animation.name) == 0 : number == i) {
            return i;
        }
    }
    return RP_REST_POSE;
}

static PyObject *load_model(PyObject *module, PyObject *args) {
    PyObject *data = NULL;
    const char *name = NULL;
    const char *animation_name = NULL;
    long long animation_number = 0;
    double seconds = 0;
    byte_span span = {0};
    (void)module;
    if (!PyArg_ParseTuple(args, "yOzLd", &name, &data, &animation_name, &animation_number,
                          &seconds) ||
        (data != Py_None && !to_span(data, &span))) {
        return NULL;
    }
    rp_model *model = NULL;
    rp_load_error error = RP_INIT(rp_load_error);
    PyThreadState *thread = PyEval_SaveThread();
    const rp_load_options *options = RP_WITH(rp_load_options, .name = name, .host = native_host(),
                                             .progress = heed_signals, .user = &thread);
    rp_status status = data == Py_None ? rp_model_load(name, options, &model, &error)
                                       : rp_model_load_memory(span.data ? span.data : "", span.size,
                                                              options, &model, &error);
    uint32_t animation =
        status == RP_OK ? find_animation(model, animation_name, animation_number) : RP_REST_POSE;
    if (animation != RP_REST_POSE) {
        status = rp_model_pose(model, animation, seconds, NULL);
    }
    PyEval_RestoreThread(thread);

    PyObject *result = NULL;
    if (!PyErr_Occurred()) {
        result =
            status == RP_OK ? PyCapsule_New(model, MODEL_CAPSULE, destroy_capsule)
            : error.message[0] && status != RP_ERROR_MEMORY
                ? PyUnicode_DecodeUTF8(error.message, (Py_ssize_t)strlen(error.message), "replace")
                : raise_status(status);
    }
    if (status != RP_OK || !result) {
        rp_model_destroy(model);
    }
    return result;
}

typedef PyObject *model_item(const rp_model *model, uint32_t index);

static PyObject *list_of(const rp_model *model, uint32_t count, model_item *item) {
    PyObject *list = PyList_New(0);
    for (uint32_t i = 0; list && i < count; i++) {
        PyObject *value = item(model, i);
        if (!value || PyList_Append(list, value) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(value);
    }
    return list;
}

static PyObject *warning_item(const rp_model *model, uint32_t index) {
    rp_model_info info = RP_INIT(rp_model_info);
    rp_model_get_info(model, &info);
    return PyUnicode_FromString(info.warnings[index]);
}

static PyObject *object_item(const rp_model *model, uint32_t index) {
    rp_model_object object = RP_INIT(rp_model_object);
    rp_model_get_object(model, index, &object);
    return Py_BuildValue("sy#(III)N", object.name, (const char *)&object.transform,
                         (Py_ssize_t)sizeof object.transform, object.parts[0], object.parts[1],
                         object.parts[2], PyBool_FromLong(object.flags & RP_HIDDEN));
}

static PyObject *animation_item(const rp_model *model, uint32_t index) {
    rp_model_animation animation = RP_INIT(rp_model_animation);
    rp_model_get_animation(model, index, &animation);
    return Py_BuildValue("sd", animation.name, animation.seconds);
}

static PyObject *describe_model(PyObject *module, PyObject *args) {
    rp_model *model = NULL;
    rp_model_info info = RP_INIT(rp_model_info);
    rp_box bounds = {{0, 0, 0}, {0, 0, 0}};
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_model, &model)) {
        return NULL;
    }
    rp_model_get_info(model, &info);
    rp_model_get_bounds(model, rp_mat4_identity(), &bounds);
    PyObject *objects = list_of(model, info.object_count, object_item);
    PyObject *animations = objects ? list_of(model, info.animation_count, animation_item) : NULL;
    PyObject *warnings = animations ? list_of(model, info.warning_count, warning_item) : NULL;
    return Py_BuildValue("sy#INNN", info.format, (const char *)&bounds, (Py_ssize_t)sizeof bounds,
                         info.part_count, objects, animations, warnings);
}

static bool read_part(PyObject *args, rp_model_part *part, int *flag) {
    rp_model *model = NULL;
    unsigned index = 0;
    if (!PyArg_ParseTuple(args, "O&I|p", to_model, &model, &index, flag)) {
        return false;
    }
    *part = RP_INIT(rp_model_part);
    rp_status status = rp_model_get_part(model, index, part);
    if (status != RP_OK) {
        raise_status(status);
    }
    return status == RP_OK;
}

static PyObject *create_part(PyObject *module, PyObject *args) {
    rp_model_part part;
    int fast = 0;
    (void)module;
    if (!read_part(args, &part, &fast)) {
        return NULL;
    }
    rp_mesh_desc desc = *part.mesh;
    desc.flags = RP_DEFER_INDEX | (fast ? RP_FAST_INDEX : 0);
    desc.host = native_host();
    native_geometry mesh = {.lenders = args,
                            .value_bytes = (size_t)desc.vertex_count * 3 * sizeof(float),
                            .first_vertex = part.first_vertex,
                            .vertex_numbers = part.vertex_numbers};
    PyObject *capsule = wrap_geometry(rp_mesh_create(&desc, &mesh.geometry), &mesh);
    return Py_BuildValue("NIIII", capsule, desc.topology, desc.vertex_count, part.primitive_count,
                         part.kind == RP_PART_TRIANGLES ? part.face_count : part.primitive_count);
}

/* "y#" turns a NULL array into None. */
static PyObject *copy_part(PyObject *module, PyObject *args) {
    rp_model_part part;
    int unused = 0;
    (void)module;
    if (!read_part(args, &part, &unused)) {
        return NULL;
    }
    const rp_mesh_desc *mesh = part.mesh;
    return Py_BuildValue("y#y#y#y#I", (const char *)mesh->positions,
                         (Py_ssize_t)mesh->vertex_count * 12, (const char *)mesh->indices,
                         (Py_ssize_t)mesh->index_count * 4, (const char *)mesh->faces,
                         (Py_ssize_t)part.primitive_count * 4, (const char *)part.vertex_numbers,
                         (Py_ssize_t)mesh->vertex_count * 4, part.first_vertex);
}

PyMethodDef model_methods[] = {
    METHOD(load_model), METHOD(describe_model), METHOD(create_part), METHOD(copy_part), {0}};
