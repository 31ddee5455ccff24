/* A snap, with the feature edge that it came from. */
#include "access.h"
#include "record.h"

static PyObject *snap_feature(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    rp_camera camera;
    rp_vec2 point;
    rp_snap_options snap;
    rp_filter filter;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&(dd)O&O&", to_scene, &self, to_camera, &camera, &point.x,
                          &point.y, to_snap, &snap, to_filter, &filter)) {
        return NULL;
    }
    rp_hit hit = RP_INIT(rp_hit);
    rp_feature feature = RP_INIT(rp_feature);
    hit_record record;
    PyThreadState *thread = begin_reading();
    rp_status status =
        rp_snap_feature(self->scene, &camera, point.x, point.y, &snap, &filter, &hit, &feature);
    write_record(&record, &hit);
    end_reading(thread);
    if (status != RP_OK) {
        return raise_status(status);
    }
    return Py_BuildValue("y#((ddd)(ddd))d(ddd)dK", BYTES_OF(record), XYZ_OF(feature.ends[0]),
                         XYZ_OF(feature.ends[1]), feature.length, XYZ_OF(feature.on_edge),
                         feature.radius, (unsigned long long)feature.other);
}

PyMethodDef feature_methods[] = {METHOD(snap_feature), {0}};
