/* Drags. The writers' lock guards their own state too. */
#include "access.h"

#define DRAG_CAPSULE "raypick.drag"

static int to_drag(PyObject *object, void *drag) {
    return open_capsule(object, DRAG_CAPSULE, drag);
}

static void destroy_capsule(PyObject *capsule) {
    rp_drag_destroy(PyCapsule_GetPointer(capsule, DRAG_CAPSULE));
}

static PyObject *create_drag(PyObject *module, PyObject *args) {
    native_scene *scene = NULL;
    rp_camera camera;
    rp_vec2 point;
    byte_span ids;
    optional grab = {to_vector, &(rp_vec3){0}};
    optional pivot = {to_vector, &(rp_vec3){0}};
    optional gizmo = {to_gizmo, &(rp_gizmo){0}};
    rp_drag_desc desc = {.size = sizeof desc, .host = native_host()};
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&(dd)O&IO&O&O&O&I", to_scene, &scene, to_camera, &camera,
                          &point.x, &point.y, to_span, &ids, &desc.kind, to_vector, &desc.axis,
                          to_optional, &grab, to_optional, &pivot, to_optional, &gizmo,
                          &desc.handle)) {
        return NULL;
    }
    desc.objects = ids.data;
    desc.object_count = (uint32_t)(ids.size / sizeof(rp_id));
    desc.grab = grab.value;
    desc.pivot = pivot.value;
    desc.gizmo = gizmo.value;
    rp_drag *drag = NULL;
    PyThreadState *thread = begin_reading();
    rp_status status = rp_drag_create(scene->scene, &camera, point.x, point.y, &desc, &drag);
    end_reading(thread);
    PyObject *capsule =
        status == RP_OK ? PyCapsule_New(drag, DRAG_CAPSULE, destroy_capsule) : raise_status(status);
    if (!capsule) {
        rp_drag_destroy(drag);
    }
    return capsule;
}

static PyObject *update_drag(PyObject *module, PyObject *args) {
    rp_drag *drag = NULL;
    native_scene *scene = NULL;
    rp_camera camera;
    rp_vec2 point;
    rp_filter filter;
    optional snap = {to_snap, &(rp_snap_options){0}};
    rp_drag_options options = {.size = sizeof options, .filter = &filter};
    rp_motion motion = RP_INIT(rp_motion);
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&O&(dd)IddO&O&", to_drag, &drag, to_scene, &scene, to_camera,
                          &camera, &point.x, &point.y, &options.flags, &options.step,
                          &options.limit, to_optional, &snap, to_filter, &filter)) {
        return NULL;
    }
    options.snap = snap.value;
    PyThreadState *thread = begin_writing();
    rp_status status =
        rp_drag_update(drag, scene->scene, &camera, point.x, point.y, &options, &motion);
    end_writing(thread);
    if (status != RP_OK) {
        return raise_status(status);
    }
    return Py_BuildValue("y#(ddd)(ddd)ddKN", BYTES_OF(motion.transform), XYZ_OF(motion.grab),
                         XYZ_OF(motion.offset), motion.angle, motion.scale,
                         (unsigned long long)motion.target, PyBool_FromLong(motion.stuck));
}

static PyObject *cancel_drag(PyObject *module, PyObject *args) {
    rp_drag *drag = NULL;
    native_scene *scene = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&", to_drag, &drag, to_scene, &scene)) {
        return NULL;
    }
    PyThreadState *thread = begin_writing();
    rp_status status = rp_drag_cancel(drag, scene->scene);
    end_writing(thread);
    return none_or_raise(status);
}

PyMethodDef drag_methods[] = {METHOD(create_drag), METHOD(update_drag), METHOD(cancel_drag), {0}};
