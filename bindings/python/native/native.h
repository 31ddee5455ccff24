/* raypick._native: the calls that the Python package is built on.
 *
 * Three rules keep any use of it from crashing the interpreter:
 *  - Arrays come in as `bytes`, which nothing can change or free while we hold them, and their
 *    lengths are checked here. Only the rows of a query may be NumPy's own: see rows.h. Results
 *    leave in new objects.
 *  - Owners are capsules, and each holds a reference to all that it borrows from.
 *  - Scenes and geometries are used only under the lock of access.h. */
#ifndef NATIVE_H
#define NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x03090000
#include <Python.h>

#include <raypick/interact.h>
#include <raypick/io.h>
#include <raypick/raypick.h>

#define GEOMETRY_CAPSULE "raypick.geometry"
#define MODEL_CAPSULE "raypick.model"
#define SCENE_CAPSULE "raypick.scene"

typedef struct native_geometry {
    rp_geometry *geometry;
    PyObject *lenders;     /* a tuple of the bytes, or the model, that it was made from */
    const float *values;   /* its positions or heights, which lie in the model or one of these: */
    PyObject *given;       /* bytes */
    float *edited;         /* a copy of our own, from the first update of some vertices on */
    uint32_t vertex_count; /* 0 for a shape */
    uint32_t vertex_bytes;
    uint32_t first_vertex; /* the file's numbering: see rp_model_part */
    const uint32_t *vertex_numbers;
} native_geometry;

/* An object's tag points to its entry. */
typedef struct scene_entry {
    struct scene_entry *previous, *next;
    PyObject *capsule;               /* None for a group */
    const native_geometry *geometry; /* NULL for a group */
    int64_t number;                  /* what Python calls the object */
} scene_entry;

typedef struct native_scene {
    rp_scene *scene;
    scene_entry entries; /* the head of a ring */
    double scans;        /* queries since it last had nothing to build; guarded by the GIL */
} native_scene;

static inline scene_entry *entry_of(uint64_t tag) {
    return (scene_entry *)(uintptr_t)tag; /* NOLINT(performance-no-int-to-ptr) */
}

/* The contents of a `bytes`; NULL if it is empty. */
typedef struct byte_span {
    const void *data;
    size_t size;
} byte_span;

/* Converters for "O&". */
int to_span(PyObject *object, void *span);
int to_table(PyObject *object, void *span); /* bytes or None */
int to_vector(PyObject *object, void *vector);
int to_matrix(PyObject *object, void *matrix);
int to_camera(PyObject *object, void *camera);
int to_filter(PyObject *object, void *filter);
int to_snap(PyObject *object, void *snap);
int to_body(PyObject *object, void *body);
int to_gizmo(PyObject *object, void *gizmo);
int to_geometry(PyObject *object, void *geometry);
int to_model(PyObject *object, void *model);
int to_scene(PyObject *object, void *scene);

/* An argument that may be None, for "O&". Then `value` is set to NULL; else it is filled in. */
typedef struct optional {
    int (*convert)(PyObject *object, void *value);
    void *value;
} optional;

int to_optional(PyObject *object, void *argument);

/* For converters: sets the pointer that `pointer` points to. */
int open_capsule(PyObject *object, const char *name, void *pointer);

/* Raises unless it is one. */
bool is_tuple(PyObject *object);

/* Uninitialised memory from numpy.empty, whose large blocks are far quicker to fill than
 * malloc's, since it asks for huge pages. `data` points to a pointer. */
PyObject *new_array(size_t count, size_t item_bytes, void *data);

typedef PyObject *list_item(const void *owner, uint32_t index);
PyObject *list_of(const void *owner, uint32_t first, uint32_t count, list_item *item);

/* A value as "y#" takes it. */
#define BYTES_OF(value) (const char *)&(value), (Py_ssize_t)sizeof(value)

/* A vector as "(ddd)" takes it. */
#define XYZ_OF(vector) (vector).x, (vector).y, (vector).z

/* Raises the status's exception, and returns NULL. */
PyObject *raise_status(rp_status status);
PyObject *none_or_raise(rp_status status);

/* Takes over `geometry->geometry`, and adds references to its lenders and what was given. */
PyObject *wrap_geometry(rp_status status, const native_geometry *geometry);

/* _native.pyi gives their arguments and results. */
#define METHOD(name)                                                                               \
    { #name, name, METH_VARARGS, NULL }

extern PyMethodDef camera_methods[], contact_methods[], distortion_methods[], drag_methods[],
    feature_methods[], geometry_methods[], gizmo_methods[], group_methods[], image_methods[],
    mesh_methods[], model_methods[], pointer_methods[], query_methods[], record_methods[],
    scene_methods[], select_methods[], solid_methods[], splat_methods[];

#endif
