/* Pointer events. The capsule's context is its scene's capsule, and the writers' lock guards the
 * state of the pointers too. */
#include "access.h"
#include "record.h"

#define POINTERS_CAPSULE "raypick.pointers"

typedef struct native_pointers {
    rp_pointers *pointers;
    native_scene *scene;
} native_pointers;

static int to_pointers(PyObject *object, void *pointers) {
    native_pointers *self = pointers;
    return open_capsule(object, POINTERS_CAPSULE, &self->pointers) &&
           to_scene(PyCapsule_GetContext(object), &self->scene);
}

static void destroy_capsule(PyObject *capsule) {
    rp_pointers_destroy(PyCapsule_GetPointer(capsule, POINTERS_CAPSULE));
    Py_DECREF((PyObject *)PyCapsule_GetContext(capsule));
}

static PyObject *create_pointers(PyObject *module, PyObject *args) {
    native_scene *scene = NULL;
    rp_pointers *pointers = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_scene, &scene)) {
        return NULL;
    }
    rp_status status = rp_pointers_create(native_host(), &pointers);
    PyObject *capsule = status == RP_OK ? PyCapsule_New(pointers, POINTERS_CAPSULE, destroy_capsule)
                                        : raise_status(status);
    if (!capsule) {
        rp_pointers_destroy(pointers);
        return NULL;
    }
    PyObject *owner = PyTuple_GetItem(args, 0);
    Py_INCREF(owner);
    PyCapsule_SetContext(capsule, owner);
    return capsule;
}

static int to_input(PyObject *object, void *input) {
    rp_input *self = input;
    unsigned long long pointer = 0;
    *self = RP_INIT(rp_input);
    bool read =
        is_tuple(object) && PyArg_ParseTuple(object, "IK(dd)dI", &self->kind, &pointer, &self->x,
                                             &self->y, &self->seconds, &self->button);
    self->pointer = pointer;
    return read;
}

/* With no input, it refreshes. */
static PyObject *feed_pointers(PyObject *module, PyObject *args) {
    native_pointers self;
    optional camera = {to_camera, &(rp_camera){0}};
    optional input = {to_input, &(rp_input){0}};
    optional snap = {to_snap, &(rp_snap_options){0}};
    optional gizmo = {to_gizmo, &(rp_gizmo){0}};
    rp_filter filter;
    rp_pointer_options options = {.size = sizeof options, .filter = &filter};
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O&IiddO&O&O&", to_pointers, &self, to_optional, &camera,
                          to_optional, &input, &options.flags, &options.level,
                          &options.drag_distance, &options.double_click_seconds, to_filter, &filter,
                          to_optional, &snap, to_optional, &gizmo)) {
        return NULL;
    }
    options.snap = snap.value;
    options.gizmo = gizmo.value;
    const rp_scene *scene = self.scene->scene;
    PyThreadState *thread = begin_writing();
    rp_status status =
        input.value ? rp_pointers_feed(self.pointers, scene, camera.value, input.value, &options)
                    : rp_pointers_refresh(self.pointers, scene, camera.value, &options);
    end_writing(thread);
    return none_or_raise(status);
}

static PyObject *next_event(PyObject *module, PyObject *args) {
    native_pointers self;
    rp_event event = {0};
    hit_record record;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&", to_pointers, &self)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    const rp_event *next = rp_pointers_next(self.pointers);
    if (next) {
        event = *next;
        /* The tag of an object that was removed points to nothing. */
        bool exists =
            rp_scene_get(self.scene->scene, event.hit->object, &RP_INIT(rp_object)) == RP_OK;
        write_record(&record, exists ? event.hit : &RP_INIT(rp_hit));
    }
    end_writing(thread);
    if (!next) {
        Py_RETURN_NONE;
    }
    return Py_BuildValue("IKI(dd)(dd)KIy#", event.kind, (unsigned long long)event.object,
                         event.handle, event.x, event.y, event.press_x, event.press_y,
                         (unsigned long long)event.pointer, event.button, BYTES_OF(record));
}

PyMethodDef pointer_methods[] = {
    METHOD(create_pointers), METHOD(feed_pointers), METHOD(next_event), {0}};
