/* Depth, object and face images. */
#include "access.h"

enum { PIXELS_PER_TASK = 1 << 16 };

typedef struct image_job {
    const rp_scene *scene;
    rp_image image;
    size_t pixels;
} image_job;

/* In place: from ids to Python's numbers, and from the zeros of a miss to -1. */
static void renumber_pixels(void *context, uint32_t task) {
    const image_job *job = context;
    size_t first = (size_t)task * PIXELS_PER_TASK;
    size_t end = job->pixels - first < PIXELS_PER_TASK ? job->pixels : first + PIXELS_PER_TASK;
    rp_object object = RP_INIT(rp_object);
    rp_id known = 0;
    int64_t number = -1;
    for (size_t i = first; i < end; i++) {
        rp_id id = job->image.object[i];
        if (id && id != known && rp_scene_get(job->scene, id, &object) == RP_OK) {
            known = id;
            number = entry_of(object.tag)->number;
        }
        job->image.object[i] = id ? (rp_id)number : UINT64_MAX;
        job->image.face[i] |= id ? 0 : UINT32_MAX;
    }
}

static PyObject *render(PyObject *module, PyObject *args) {
    native_scene *scene = NULL;
    rp_camera camera;
    rp_filter filter;
    rp_image image = RP_INIT(rp_image);
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&(II)O&", to_scene, &scene, to_camera, &camera, &image.width,
                          &image.height, to_filter, &filter)) {
        return NULL;
    }
    if ((uint64_t)image.width * image.height > INT32_MAX) {
        return raise_status(RP_ERROR_LIMIT);
    }
    size_t pixels = (size_t)image.width * image.height;
    PyObject *depth = new_array(pixels, sizeof *image.depth, &image.depth);
    PyObject *object = depth ? new_array(pixels, sizeof *image.object, &image.object) : NULL;
    PyObject *face = object ? new_array(pixels, sizeof *image.face, &image.face) : NULL;
    PyObject *result = Py_BuildValue("NNN", depth, object, face);
    if (!result) {
        return NULL;
    }
    PyThreadState *thread = begin_reading();
    rp_status status = rp_pick_image(scene->scene, &camera, &filter, &image);
    if (status == RP_OK) {
        run_tasks(renumber_pixels, &(image_job){scene->scene, image, pixels},
                  (pixels + PIXELS_PER_TASK - 1) / PIXELS_PER_TASK);
    }
    end_reading(thread);
    if (status != RP_OK) {
        Py_DECREF(result);
        return raise_status(status);
    }
    return result;
}

PyMethodDef image_methods[] = {METHOD(render), {0}};
