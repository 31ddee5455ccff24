/* Where a body touches another object, comes nearest to one, or would slide into one. */
#include "access.h"
#include "query.h"
#include "record.h"

static PyObject *find_contact(PyObject *module, PyObject *args) {
    native_scene *self = NULL;
    unsigned kind = 0;
    rp_body body;
    double reach = 0;
    rp_vec3 by;
    rp_filter filter;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&IO&dO&O&", to_scene, &self, &kind, to_body, &body, &reach,
                          to_vector, &by, to_filter, &filter)) {
        return NULL;
    }
    rp_hit hit = RP_INIT(rp_hit);
    rp_contact contact = RP_INIT(rp_contact);
    rp_object own = RP_INIT(rp_object);
    hit_record record;
    PyThreadState *thread = begin_reading();
    rp_status status = kind == TOUCH   ? rp_touch(self->scene, &body, &filter, &hit, &contact)
                       : kind == GAP   ? rp_gap(self->scene, &body, reach, &filter, &hit, &contact)
                       : kind == SLIDE ? rp_slide(self->scene, &body, by, &filter, &hit, &contact)
                                       : RP_ERROR_OPTION;
    write_record(&record, &hit);
    long long number =
        rp_scene_get(self->scene, contact.object, &own) == RP_OK ? entry_of(own.tag)->number : -1;
    end_reading(thread);
    if (status != RP_OK) {
        return raise_status(status);
    }
    return Py_BuildValue("y#LI(ddd)(ddd)", BYTES_OF(record), number, contact.primitive,
                         XYZ_OF(contact.from), XYZ_OF(contact.normal));
}

PyMethodDef contact_methods[] = {METHOD(find_contact), {0}};
