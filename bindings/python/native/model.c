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
    int splats = 0;
    byte_span span = {0};
    (void)module;
    if (!PyArg_ParseTuple(args, "yOzLdp", &name, &data, &animation_name, &animation_number,
                          &seconds, &splats) ||
        (data != Py_None && !to_span(data, &span))) {
        return NULL;
    }
    rp_model *model = NULL;
    rp_load_error error = RP_INIT(rp_load_error);
    PyThreadState *thread = PyEval_SaveThread();
    const rp_load_options *options =
        RP_WITH(rp_load_options, .flags = splats ? RP_LOAD_SPLATS : 0, .name = name,
                .host = native_host(), .progress = heed_signals, .user = &thread);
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

static PyObject *warning_item(const void *model, uint32_t index) {
    rp_model_info info = RP_INIT(rp_model_info);
    rp_model_get_info(model, &info);
    return PyUnicode_FromString(info.warnings[index]);
}

static PyObject *object_item(const void *model, uint32_t index) {
    rp_model_object object = RP_INIT(rp_model_object);
    rp_model_get_object(model, index, &object);
    return Py_BuildValue("sy#(III)Ny#", object.name, BYTES_OF(object.transform), object.parts[0],
                         object.parts[1], object.parts[2],
                         PyBool_FromLong(object.flags & RP_HIDDEN), BYTES_OF(object.local));
}

static PyObject *node_item(const void *model, uint32_t index) {
    rp_model_node node = RP_INIT(rp_model_node);
    rp_model_get_node(model, index, &node);
    return Py_BuildValue("sLy#NII", node.name,
                         node.parent == RP_NO_NODE ? -1LL : (long long)node.parent,
                         BYTES_OF(node.transform), PyBool_FromLong(node.flags & RP_HIDDEN),
                         node.first_object, node.object_count);
}

static PyObject *animation_item(const void *model, uint32_t index) {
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
    PyObject *objects = list_of(model, 0, info.object_count, object_item);
    PyObject *nodes = objects ? list_of(model, 0, info.node_count, node_item) : NULL;
    PyObject *animations = nodes ? list_of(model, 0, info.animation_count, animation_item) : NULL;
    PyObject *warnings = animations ? list_of(model, 0, info.warning_count, warning_item) : NULL;
    return Py_BuildValue("sy#INNNN", info.format, BYTES_OF(bounds), info.part_count, objects, nodes,
                         animations, warnings);
}

static bool read_part(const rp_model *model, unsigned index, rp_model_part *part) {
    *part = RP_INIT(rp_model_part);
    rp_status status = rp_model_get_part(model, index, part);
    if (status != RP_OK) {
        raise_status(status);
    }
    return status == RP_OK;
}

static PyObject *create_part(PyObject *module, PyObject *args) {
    rp_model *model = NULL;
    unsigned index = 0;
    int fast = 0;
    rp_model_part part;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&Ip", to_model, &model, &index, &fast) ||
        !read_part(model, index, &part)) {
        return NULL;
    }
    rp_mesh_desc desc = *part.mesh;
    desc.flags = RP_DEFER_INDEX | (fast ? RP_FAST_INDEX : 0);
    desc.host = native_host();
    native_geometry mesh = {.lenders = args,
                            .values = desc.positions,
                            .vertex_count = desc.vertex_count,
                            .vertex_bytes = 3 * sizeof(float),
                            .first_vertex = part.first_vertex,
                            .vertex_numbers = part.vertex_numbers};
    const rp_splats_desc *splats =
        RP_WITH(rp_splats_desc, .flags = RP_DEFER_INDEX, .count = desc.vertex_count,
                .positions = desc.positions, .deviations = part.deviations,
                .rotations = part.rotations, .opacities = part.opacities, .host = desc.host);
    rp_status status = part.opacities ? rp_splats_create(splats, &mesh.geometry)
                                      : rp_mesh_create(&desc, &mesh.geometry);
    PyObject *capsule = wrap_geometry(status, &mesh);
    return Py_BuildValue("NIIIIO", capsule, desc.topology, desc.vertex_count, part.primitive_count,
                         part.kind == RP_PART_TRIANGLES ? part.face_count : part.primitive_count,
                         part.opacities ? Py_True : Py_False);
}

static PyObject *copy_splats(PyObject *module, PyObject *args) {
    rp_model *model = NULL;
    unsigned index = 0;
    rp_model_part part;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&I", to_model, &model, &index) ||
        !read_part(model, index, &part)) {
        return NULL;
    }
    Py_ssize_t size = (Py_ssize_t)(part.mesh->vertex_count * sizeof(float));
    return Py_BuildValue("y#y#y#", (const char *)part.deviations, 3 * size,
                         (const char *)part.rotations, 4 * size, (const char *)part.opacities,
                         size);
}

typedef struct strided_grid {
    const void *first;
    size_t columns, rows, item_bytes, column_stride, row_stride;
} strided_grid;

/* Packed bytes. Many cutouts share a texture, so the dict `copies` keeps each by its address. */
static PyObject *shared_copy(PyObject *copies, strided_grid grid) {
    PyObject *key = Py_BuildValue("y#", BYTES_OF(grid));
    PyObject *copy = key ? PyDict_GetItem(copies, key) : NULL;
    Py_XINCREF(copy);
    if (key && !copy) {
        copy = PyBytes_FromStringAndSize(NULL,
                                         (Py_ssize_t)(grid.columns * grid.rows * grid.item_bytes));
        char *out = copy ? PyBytes_AsString(copy) : NULL;
        for (size_t row = 0; out && row < grid.rows; row++) {
            const char *in = (const char *)grid.first + row * grid.row_stride;
            for (size_t column = 0; column < grid.columns; column++, out += grid.item_bytes) {
                memcpy(out, in + column * grid.column_stride, grid.item_bytes);
            }
        }
        if (copy && PyDict_SetItem(copies, key, copy) != 0) {
            Py_CLEAR(copy);
        }
    }
    Py_XDECREF(key);
    return copy;
}

/* As read_cutout in mesh.c takes it. */
static PyObject *copy_cutout(PyObject *copies, const rp_cutout *cutout, size_t vertex_count) {
    const size_t uv_bytes = 2 * sizeof(float);
    size_t uv_stride = cutout->uv_stride ? cutout->uv_stride : uv_bytes;
    size_t texel_stride = cutout->texel_stride ? cutout->texel_stride : 1;
    size_t row_stride = cutout->row_stride ? cutout->row_stride : cutout->width * texel_stride;
    PyObject *uvs =
        shared_copy(copies, (strided_grid){cutout->uvs, vertex_count, 1, uv_bytes, uv_stride, 0});
    PyObject *alpha =
        uvs ? shared_copy(copies, (strided_grid){cutout->alpha, cutout->width, cutout->height, 1,
                                                 texel_stride, row_stride})
            : NULL;
    return Py_BuildValue("IIIIIIdNN", cutout->first_triangle, cutout->triangle_count, cutout->width,
                         cutout->height, cutout->wrap_u, cutout->wrap_v, cutout->cutoff, uvs,
                         alpha);
}

static PyObject *copy_part(PyObject *module, PyObject *args) {
    rp_model *model = NULL;
    unsigned index = 0;
    PyObject *copies = NULL;
    rp_model_part part;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&IO!", to_model, &model, &index, &PyDict_Type, &copies) ||
        !read_part(model, index, &part)) {
        return NULL;
    }
    const rp_mesh_desc *mesh = part.mesh;
    PyObject *cutouts = PyTuple_New(mesh->cutout_count);
    for (uint32_t i = 0; cutouts && i < mesh->cutout_count; i++) {
        PyObject *cutout = copy_cutout(copies, &mesh->cutouts[i], mesh->vertex_count);
        if (!cutout || PyTuple_SetItem(cutouts, i, cutout) != 0) {
            Py_CLEAR(cutouts);
        }
    }
    /* "y#" turns a NULL array into None. */
    return Py_BuildValue("y#y#y#IN", (const char *)mesh->indices, (Py_ssize_t)mesh->index_count * 4,
                         (const char *)mesh->faces, (Py_ssize_t)part.primitive_count * 4,
                         (const char *)part.vertex_numbers, (Py_ssize_t)mesh->vertex_count * 4,
                         part.first_vertex, cutouts);
}

PyMethodDef model_methods[] = {METHOD(load_model), METHOD(describe_model), METHOD(create_part),
                               METHOD(copy_part),  METHOD(copy_splats),    {0}};
