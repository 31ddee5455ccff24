/* raypick._native: the calls that the Python package is built on.
 *
 * Three rules keep any use of it from crashing the interpreter:
 *  - Arrays come in as `bytes`, which nothing can change or free while we hold them, and their
 *    lengths are checked here. Results leave in new objects.
 *  - Owners are capsules, and each holds a reference to all that it borrows from.
 *  - Scenes and geometries are used only under the lock of access.h. */
#ifndef NATIVE_H
#define NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x03090000
#include <Python.h>

#include <raypick/io.h>
#include <raypick/raypick.h>

#define GEOMETRY_CAPSULE "raypick.geometry"
#define MODEL_CAPSULE "raypick.model"
#define SCENE_CAPSULE "raypick.scene"

typedef struct native_geometry {
    rp_geometry *geometry;
    PyObject *lenders;     /* a tuple of the bytes, or the model, that it was made from */
    PyObject *values;      /* its positions or heights, unless those are the model's */
    size_t value_bytes;    /* 0 for a shape */
    uint32_t first_vertex; /* the file's numbering: see rp_model_part */
    const uint32_t *vertex_numbers;
} native_geometry;

/* An object's tag points to its entry. */
typedef struct scene_entry {
    struct scene_entry *previous, *next;
    PyObject *capsule;
    const native_geometry *geometry;
    int64_t number; /* what Python calls the object */
} scene_entry;

typedef struct native_scene {
    rp_scene *scene;
    scene_entry entries; /* the head of a ring */
} native_scene;

static inline scene_entry *entry_of(uint64_t tag) {
    return (scene_entry *)(uintptr_t)tag; /* NOLINT(performance-no-int-to-ptr) */
}

typedef enum query_kind { PICK, SNAP, CAST, CAST_ANY, NEAREST, QUERY_KINDS } query_kind;

/* The contents of a `bytes`; NULL if it is empty. */
typedef struct byte_span {
    const void *data;
    size_t size;
} byte_span;

/* Converters for "O&". */
int to_span(PyObject *object, void *span);
int to_matrix(PyObject *object, void *matrix);
int to_camera(PyObject *object, void *camera);
int to_filter(PyObject *object, void *filter);
int to_geometry(PyObject *object, void *geometry);
int to_model(PyObject *object, void *model);
int to_scene(PyObject *object, void *scene);

/* Raises the status's exception, and returns NULL. */
PyObject *raise_status(rp_status status);
PyObject *none_or_raise(rp_status status);

/* Takes over `geometry->geometry`, and adds references to its lenders and values. */
PyObject *wrap_geometry(rp_status status, const native_geometry *geometry);

/* _native.pyi gives their arguments and results. */
#define METHOD(name)                                                                               \
    { #name, name, METH_VARARGS, NULL }

extern PyMethodDef camera_methods[], geometry_methods[], model_methods[], query_methods[],
    record_methods[], scene_methods[], select_methods[];

#endif
