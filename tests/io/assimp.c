/* The formats that Assimp reads, and the child process that it runs in. */
#include "io/loading.h"

#include "io/child/child.h"
#include "io/load/load.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOURCE(id, count, numbers, stride, parameters)                                             \
    "<source id='" id "'><float_array id='" id "-array' count='" numbers "</float_array>"          \
    "<technique_common><accessor source='#" id "-array' count='" count "' stride='" stride         \
    "'>" parameters "</accessor></technique_common></source>"
#define XYZ                                                                                        \
    "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>"

/* An L, twice. The second rises from z = 0 to 8 in two seconds. */
static const char collada[] =
    "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "
    "version='1.4.1'>"
    "<asset><unit meter='0.001'/><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g'><mesh>" SOURCE(
        "p", "6", "18'>2 0 0 2 1 0 1 1 0 1 2 0 0 2 0 0 0 0", "3",
        XYZ) "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><polylist "
             "count='1'>"
             "<input semantic='VERTEX' source='#v' offset='0'/><vcount>6</vcount><p>0 1 2 3 4 5</p>"
             "</polylist></mesh></geometry></library_geometries><library_animations><animation "
             "name='rise'>" SOURCE("t", "2", "2'>0 2", "1", "<param name='TIME' type='float'/>")
                 SOURCE(
                     "z", "2", "6'>5 0 0 5 0 8", "3",
                     XYZ) "<sampler id='s'><input semantic='INPUT' source='#t'/><input "
                          "semantic='OUTPUT' source='#z'/>"
                          "</sampler><channel source='#s' "
                          "target='b/place'/></animation></library_animations>"
                          "<library_visual_scenes><visual_scene id='all'>"
                          "<node id='a' name='left one'><instance_geometry url='#g'/></node>"
                          "<node id='b' name='right one'><translate sid='place'>5 0 0</translate>"
                          "<instance_geometry "
                          "url='#g'/></node></visual_scene></library_visual_scenes>"
                          "<scene><instance_visual_scene url='#all'/></scene></COLLADA>";

TEST(collada_keeps_its_names_polygons_and_coordinates) {
    const loaded *file = load_text("misnamed.stl", collada);
    assert_string_equal(file->info.format, "Collada");
    assert_true(file->info.faces == 2 && file->info.triangles == 8 && file->info.part_count == 1);
    assert_string_equal(path_of(file, 1), "/right one");
    assert_vec3_near(bounds_of(file).max, vec3(7, 2, 0), 0);
    assert_int_equal(hit_at(file, 1.2, 1.2).kind, RP_HIT_NONE);
    assert_ok(rp_model_pose(file->model, 0, 0.5, file->scene));
    assert_near(hit_at(file, 5.5, 1.5).position.z, 2, 1e-6);
}

/* A quad and a triangle, in a node whose parent moves it. */
TEST(fbx_keeps_its_names_polygons_and_hierarchy) {
    const loaded *file =
        load_text(NULL, "; FBX 7.4.0 project file\n"
                        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                        "Objects: {\n"
                        "Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
                        "Vertices: *15 {\na: 0,0,0,1,0,0,1,1,0,0,1,0,2,0,0\n}\n"
                        "PolygonVertexIndex: *7 {\na: 0,1,2,-4,1,4,-3\n}\n}\n"
                        "Model: 2, \"Model::door\", \"Mesh\" {\n}\n"
                        "Model: 3, \"Model::car\", \"Null\" {\nProperties70: {\n"
                        "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",10,0,3\n}\n}\n}\n"
                        "Connections: {\nC: \"OO\",3,0\nC: \"OO\",2,3\nC: \"OO\",1,2\n}\n");
    assert_string_equal(file->info.format, "FBX");
    assert_true(file->info.object_count == 1 && file->info.triangles == 3);
    assert_string_equal(path_of(file, 0), "/car/door");
    rp_hit hit = hit_at(file, 11.2, 0.2);
    assert_true(hit.face == 1 && hit.position.z == 3);
}

#define FBX(settings, objects, connections)                                                        \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"                       \
    "GlobalSettings: {\nProperties70: {\n" settings "}\n}\nObjects: {\n"                           \
    "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"           \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n" objects "}\nConnections: {\n" connections "}\n"
#define MODEL(id, name, properties)                                                                \
    "Model: " id ", \"Model::" name "\", \"Mesh\" {\nProperties70: {\n" properties "}\n}\n"
#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"\", \"A\"," values "\n"
#define INTEGER(name, value) "P: \"" name "\", \"int\", \"\", \"\"," value "\n"
#define JOIN(child, parent) "C: \"OO\"," child "," parent "\n"

TEST(fbx_pivots_are_no_nodes_and_geometric_transforms_are_not_inherited) {
    const loaded *file =
        load_text(NULL, FBX(INTEGER("UpAxis", "2") INTEGER("FrontAxis", "1"),
                            MODEL("2", "arm",
                                  VECTOR("RotationPivot", "1,0,0") VECTOR("Lcl Rotation", "0,0,180")
                                      VECTOR("GeometricTranslation", "0,0,5"))
                                MODEL("3", "hand", VECTOR("Lcl Translation", "0,-3,0")),
                            JOIN("2", "0") JOIN("3", "2") JOIN("1", "2") JOIN("1", "3")));
    assert_true(file->info.node_count == 2 && file->info.warning_count == 0);
    assert_string_equal(path_of(file, 1), "/arm/hand");
    assert_near(hit_at(file, 1.8, -0.2).position.z, 5, 1e-6);
    assert_near(object_of(file, 0).local.m[14], 5, 0);
    assert_vec3_near(hit_at(file, 1.8, 2.8).position, vec3(1.8, 2.8, 0), 1e-6);
}

#define RAISED_CORNER                                                                              \
    "{\nIndexes: *1 {\na: 0\n}\nVertices: *3 {\na: 0,0,4\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
#define SHAPE(id) "Geometry: " id ", \"Geometry::up" id "\", \"Shape\" " RAISED_CORNER
#define BLENDED(shapes, joins)                                                                     \
    FBX("",                                                                                        \
        MODEL("2", "face", "") shapes                                                              \
        "Deformer: 4, \"Deformer::all\", \"BlendShape\" {\n}\n"                                    \
        "Deformer: 5, \"SubDeformer::smile\", \"BlendShapeChannel\" {\nDeformPercent: 100\n}\n",   \
        JOIN("2", "0") JOIN("1", "2") JOIN("4", "1") JOIN("5", "4") joins "")

TEST(fbx_blend_shapes_keep_their_weights_or_are_warned_of) {
    const loaded *file = load_text(NULL, BLENDED(SHAPE("6"), JOIN("6", "5")));
    assert_true(bounds_of(file).max.z == 4 && file->info.warning_count == 0);
    file = load_text(NULL, BLENDED(SHAPE("6") SHAPE("7"), JOIN("6", "5") JOIN("7", "5")));
    assert_contains(only_warning(file), "in-betweens");
}

#define INHERITING(type, scale)                                                                    \
    FBX("",                                                                                        \
        MODEL("2", "a", VECTOR("Lcl Scaling", scale))                                              \
            MODEL("3", "b", INTEGER("InheritType", type) VECTOR("Lcl Rotation", "0,0,30")),        \
        JOIN("2", "0") JOIN("3", "2") JOIN("1", "3"))

TEST(fbx_inherit_modes_are_warned_of_where_they_matter) {
    assert_contains(only_warning(load_text(NULL, INHERITING("0", "1,2,1"))), "inherit mode");
    assert_contains(only_warning(load_text(NULL, INHERITING("2", "2,2,2"))), "inherit mode");
    assert_int_equal(load_text(NULL, INHERITING("0", "2,2,2"))->info.warning_count, 0);
    assert_int_equal(load_text(NULL, INHERITING("1", "1,2,1"))->info.warning_count, 0);
}

/* The bounds are those that ufbx gives. */
TEST(fbx_samples_have_their_bounds_or_a_warning) {
    static const struct {
        const char *name;
        rp_box bounds;
    } samples[] = {{"blender_340_z_up_7400_binary", {{-100, 0, 100}, {100, 200, 500}}},
                   {"blender_331_static_blend_shape_7400_binary", {{-1, -1.4255, -1}, {1, 1, 1}}},
                   {"max_transformed_skin_7500_binary",
                    {{-28.8148, -29.3838, -6.7855}, {31.7092, -9.2308, 48.5184}}}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char path[512];
        snprintf(path, sizeof path, RAYPICK_SHARED_DIR "/models/fbx/%s.fbx", samples[i].name);
        const loaded *file = load_path(path);
        assert_int_equal(file->info.warning_count, 0);
        assert_vec3_near(bounds_of(file).min, samples[i].bounds.min, 1e-3);
        assert_vec3_near(bounds_of(file).max, samples[i].bounds.max, 1e-3);
    }
    assert_contains(only_warning(load_path(RAYPICK_SHARED_DIR
                                           "/models/fbx/maya_dual_quaternion_7500_ascii.fbx")),
                    "dual-quaternion");
}

TEST(a_path_in_an_ifc_leads_to_the_window) {
    const loaded *file = load_path("/usr/share/assimp/models/IFC/AC14-FZK-Haus.ifc");
    assert_string_equal(object_of(file, 3).name, "IfcMappedItem");
    assert_contains(path_of(file, 3), "/IfcBuildingStorey_0.Erdgeschoss");
    assert_contains(node_at(file, node_at(file, object_of(file, 3).node).parent).name,
                    "IfcWindow_");
    assert_null(strstr(path_of(file, 3), "$Rel"));
}

TEST(assimps_own_refusal_is_passed_on) {
    assert_contains(refusal_of("m.dae", "<COLLADA><oops"), "m.dae: Assimp cannot read it: ");
}

static child_reader *misbehaviour;

static void read_badly(const byte_source *source) {
    rpio_read_in_child("Assimp", misbehaviour, source, NULL);
}

static void crash(const byte_source *source, const char *suffix) {
    (void)source, (void)suffix;
    abort();
}

static void block(const byte_source *source, const char *suffix) {
    (void)source, (void)suffix;
    for (;;) {
        pause();
    }
}

static bool cancel(void *user, double done) {
    (void)user, (void)done;
    return false;
}

static void assert_no_child_is_left(void) {
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

TEST(a_crash_is_an_error_about_the_file) {
    rp_model *model;
    rp_load_error error = RP_INIT(rp_load_error);
    misbehaviour = crash;
    assert_status(rpio_load_memory_as(read_badly, "x", 1, NULL, &model, &error), RP_ERROR_FILE);
    assert_contains(error.message, "<memory>: Assimp crashed on it (Abort");
    assert_no_child_is_left();
}

TEST(a_cancelled_child_is_ended) {
    rp_model *model;
    misbehaviour = block;
    assert_status(rpio_load_memory_as(read_badly, "x", 1,
                                      RP_WITH(rp_load_options, .progress = cancel), &model, NULL),
                  RP_ERROR_CANCELLED);
    assert_no_child_is_left();
}

TEST(a_program_may_ignore_its_children) {
    signal(SIGCHLD, SIG_IGN);
    assert_int_equal(load_text("m.dae", collada)->info.object_count, 2);
    signal(SIGCHLD, SIG_DFL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collada_keeps_its_names_polygons_and_coordinates),
        cmocka_unit_test(fbx_keeps_its_names_polygons_and_hierarchy),
        cmocka_unit_test(fbx_pivots_are_no_nodes_and_geometric_transforms_are_not_inherited),
        cmocka_unit_test(fbx_blend_shapes_keep_their_weights_or_are_warned_of),
        cmocka_unit_test(fbx_inherit_modes_are_warned_of_where_they_matter),
        cmocka_unit_test(fbx_samples_have_their_bounds_or_a_warning),
        cmocka_unit_test(a_path_in_an_ifc_leads_to_the_window),
        cmocka_unit_test(assimps_own_refusal_is_passed_on),
        cmocka_unit_test(a_crash_is_an_error_about_the_file),
        cmocka_unit_test(a_cancelled_child_is_ended),
        cmocka_unit_test(a_program_may_ignore_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
