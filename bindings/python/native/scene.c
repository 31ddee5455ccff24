#include "access.h"

static void release_entry(scene_entry *entry) {
    Py_DECREF(entry->capsule);
    PyMem_Free(entry);
}

static void release_entries(scene_entry *entry, const scene_entry *end) {
    while (entry != end) {
        scene_entry *next = entry->next;
        release_entry(entry);
        entry = next;
    }
}

static void release_scene(native_scene *self) {
    /* Its geometries know of it, and other threads may be using those. */
    PyThreadState *thread = begin_writing();
    rp_scene_destroy(self->scene);
    end_writing(thread);
    release_entries(self->entries.next, &self->entries);
    PyMem_Free(self);
}

static void destroy_capsule(PyObject *capsule) {
    release_scene(PyCapsule_GetPointer(capsule, SCENE_CAPSULE));
}

static PyObject *create_scene(PyObject *module, PyObject *args) {
    (void)module;
    (void)args;
    native_scene *self = PyMem_Malloc(sizeof *self);
    if (!self) {
        return PyErr_NoMemory();
    }
    *self = (native_scene){.entries = {.previous = &self->entries, .next = &self->entries}};
    rp_status status = rp_scene_create(native_host(), &self->scene);
    PyObject *capsule = status == RP_OK ? PyCapsule_New(self, SCENE_CAPSULE, destroy_capsule)
                                        : raise_status(status);
    if (!capsule) {
        release_scene(self);
    }
    return capsule;
}

static PyObject *add_object(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    native_geometry *geometry = NULL;
    rp_object object = RP_INIT(rp_object);
    PyObject *capsule = NULL;
    long long number = 0;
    unsigned long long parent = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&OLO&IIfdK", to_scene, &self, &capsule, &number, to_matrix,
                          &object.transform, &object.flags, &object.layers, &object.pixel_size,
                          &object.world_size, &parent) ||
        (capsule != Py_None && !to_geometry(capsule, &geometry))) {
        return NULL;
    }
    scene_entry *entry = PyMem_Malloc(sizeof *entry);
    if (!entry) {
        return PyErr_NoMemory();
    }
    *entry = (scene_entry){.capsule = capsule, .geometry = geometry, .number = number};
    Py_INCREF(entry->capsule);
    object.geometry = geometry ? geometry->geometry : NULL;
    object.parent = parent;
    object.tag = (uintptr_t)entry;

    rp_id id = 0;
    PyThreadState *thread = begin_writing();
    rp_status status = rp_scene_add(self->scene, &object, &id);
    if (status == RP_OK) {
        entry->previous = self->entries.previous;
        entry->next = &self->entries;
        entry->previous->next = entry;
        entry->next->previous = entry;
    }
    end_writing(thread);
    if (status != RP_OK) {
        release_entry(entry);
        return raise_status(status);
    }
    return PyLong_FromUnsignedLongLong(id);
}

/* Takes the entries of an object and all below it out of the ring, as a list. */
static scene_entry *unlink_entries(const rp_scene *scene, rp_id top) {
    scene_entry *list = NULL;
    rp_object object = RP_INIT(rp_object);
    for (rp_id id = top; rp_scene_get(scene, id, &object) == RP_OK;
         id = rp_scene_next_below(scene, top, id == top ? 0 : id)) {
        scene_entry *entry = entry_of(object.tag);
        entry->previous->next = entry->next;
        entry->next->previous = entry->previous;
        entry->next = list;
        list = entry;
    }
    return list;
}

static PyObject *remove_object(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&K", to_scene, &self, &id)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    scene_entry *entries = unlink_entries(self->scene, id);
    rp_status status = rp_scene_remove(self->scene, id); /* fails only if there are none */
    end_writing(thread);
    release_entries(entries, NULL);
    return none_or_raise(status);
}

static PyObject *hide_object(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned long long id = 0;
    int hidden = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&Kp", to_scene, &self, &id, &hidden)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    rp_status status = rp_scene_hide(self->scene, id, hidden);
    end_writing(thread);
    return none_or_raise(status);
}

static PyObject *move_objects(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    byte_span ids;
    byte_span transforms;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_scene, &self, to_span, &ids, to_span, &transforms)) {
        return NULL;
    }
    size_t count = ids.size / sizeof(rp_id);
    if (transforms.size / sizeof(rp_mat4) != count) {
        return raise_status(RP_ERROR_COUNT);
    }
    PyThreadState *thread = begin_writing();
    rp_status status = rp_scene_move_batch(self->scene, ids.data, transforms.data, count);
    end_writing(thread);
    return none_or_raise(status);
}

static PyObject *build_index(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_scene, &self)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    rp_status status = rp_scene_build(self->scene, INFINITY, NULL, NULL);
    end_writing(thread);
    self->scans = 0;
    return none_or_raise(status);
}

/* Changes do not restart the count, or small ones would keep a large mesh unindexed. */
static PyObject *should_build(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    double waiting = 0;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&d", to_scene, &self, &waiting)) {
        return NULL;
    }
    double scans = self->scans + waiting;
    PyThreadState *thread = begin_reading();
    bool scanning = rp_scene_should_build(self->scene, INFINITY);
    bool pays = rp_scene_should_build(self->scene, scans);
    end_reading(thread);
    self->scans = scanning ? scans : 0;
    return PyBool_FromLong(pays);
}

static PyObject *add_edge_tables(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_scene, &self)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    rp_status status = rp_scene_add_edge_tables(self->scene);
    end_writing(thread);
    return none_or_raise(status);
}

PyMethodDef scene_methods[] = {METHOD(create_scene), METHOD(add_object),      METHOD(remove_object),
                               METHOD(hide_object),  METHOD(move_objects),    METHOD(build_index),
                               METHOD(should_build), METHOD(add_edge_tables), {0}};
