#include "access.h"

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
                 CONSTANT(SNAP_VERTICES),
                 CONSTANT(SNAP_MIDPOINTS),
                 CONSTANT(SNAP_EDGES),
                 CONSTANT(SNAP_CREASES_ONLY),
                 CONSTANT(SELECT_ENCLOSED),
                 CONSTANT(SELECT_VISIBLE),
                 CONSTANT(HIT_NONE),
                 CONSTANT(HIT_FACE),
                 CONSTANT(HIT_VERTEX),
                 CONSTANT(HIT_MIDPOINT),
                 CONSTANT(HIT_EDGE),
                 CONSTANT(HIT_LINE),
                 CONSTANT(HIT_POINT),
                 QUERY(PICK),
                 QUERY(SNAP),
                 QUERY(CAST),
                 QUERY(CAST_ANY),
                 QUERY(NEAREST),
                 CONSTANT(MAX_CLIP_PLANES),
                 CONSTANT(MAX_PRIMITIVES)};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "raypick._native",
                                     .m_size = -1};
    PyMethodDef *const tables[] = {camera_methods, geometry_methods, model_methods, query_methods,
                                   record_methods, scene_methods,    select_methods};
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
