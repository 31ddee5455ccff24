#include "access.h"
#include "query.h"

#define CONSTANT(name)                                                                             \
    { #name, RP_##name }
#define QUERY(name)                                                                                \
    { "QUERY_" #name, name }

static const struct {
    const char *name;
    long value;
} constants[] = {CONSTANT(DEPTH_MINUS_ONE_TO_ONE),
                 CONSTANT(DEPTH_ZERO_TO_ONE),
                 CONSTANT(REVERSED_DEPTH),
                 CONSTANT(Y_DOWN),
                 CONSTANT(LEFT_HANDED),
                 CONSTANT(CULL_BACK),
                 CONSTANT(CULL_FRONT),
                 CONSTANT(IGNORE_CUTOUTS),
                 CONSTANT(CAP),
                 CONSTANT(SNAP_VERTICES),
                 CONSTANT(SNAP_MIDPOINTS),
                 CONSTANT(SNAP_EDGES),
                 CONSTANT(SNAP_CREASES_ONLY),
                 CONSTANT(SNAP_FEATURES),
                 CONSTANT(SNAP_CENTERS),
                 CONSTANT(SNAP_INTERSECTIONS),
                 CONSTANT(SNAP_PERPENDICULARS),
                 CONSTANT(SELECT_ENCLOSED),
                 CONSTANT(SELECT_VISIBLE),
                 CONSTANT(SELECT_CREASES_ONLY),
                 CONSTANT(SELECT_AS_DRAWN),
                 CONSTANT(HIT_NONE),
                 CONSTANT(HIT_FACE),
                 CONSTANT(HIT_VERTEX),
                 CONSTANT(HIT_MIDPOINT),
                 CONSTANT(HIT_EDGE),
                 CONSTANT(HIT_LINE),
                 CONSTANT(HIT_POINT),
                 CONSTANT(HIT_CENTER),
                 CONSTANT(HIT_INTERSECTION),
                 CONSTANT(HIT_PERPENDICULAR),
                 CONSTANT(HIT_CAP),
                 CONSTANT(HIT_SPLAT),
                 CONSTANT(GIZMO_LOCAL),
                 CONSTANT(GIZMO_NO_SHEAR),
                 CONSTANT(CYCLE_CLICKS),
                 CONSTANT(LIFT_EVENTS),
                 CONSTANT(ALIGN_TO_NORMAL),
                 CONSTANT(STEP_ON_GRID),
                 CONSTANT(COLLIDE),
                 QUERY(PICK),
                 QUERY(SNAP),
                 QUERY(CAST),
                 QUERY(CAST_ANY),
                 QUERY(CAST_BALL),
                 QUERY(NEAREST),
                 QUERY(CONTAINS),
                 QUERY(SIGNED_DISTANCE),
                 QUERY(TOUCH),
                 QUERY(GAP),
                 QUERY(SLIDE),
                 CONSTANT(MAX_CLIP_PLANES),
                 CONSTANT(MAX_PRIMITIVES)};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "raypick._native",
                                     .m_size = -1};
    PyMethodDef *const tables[] = {
        camera_methods,   contact_methods, distortion_methods, drag_methods,   feature_methods,
        geometry_methods, gizmo_methods,   group_methods,      image_methods,  mesh_methods,
        model_methods,    pointer_methods, query_methods,      record_methods, scene_methods,
        select_methods,   solid_methods,   splat_methods};
    PyObject *module = access_start() ? PyModule_Create(&definition) : NULL;
    bool made = module && PyModule_AddStringConstant(module, "version", rp_version()) == 0;
    for (size_t i = 0; made && i < sizeof tables / sizeof(PyMethodDef *); i++) {
        made = PyModule_AddFunctions(module, tables[i]) == 0;
    }
    for (size_t i = 0; made && i < sizeof constants / sizeof *constants; i++) {
        made = PyModule_AddIntConstant(module, constants[i].name, constants[i].value) == 0;
    }
    if (!made) {
        Py_XDECREF(module);
        return NULL;
    }
    return module;
}
