/* 3MF as slicers save it. */
#include "io/zip_writer.h"

#include <stdlib.h>
#include <string.h>

#define MESH(z, triangle)                                                                          \
    "<mesh><vertices><vertex x='9' y='9' z='9'/><vertex x='0' y='0' z='" z                         \
    "'/><vertex x='1' y='0' z='" z "'/><vertex x='0' y='1' z='" z                                  \
    "'/></vertices><triangles><triangle " triangle "/></triangles></mesh>"
#define CORNERS "v1='2' v2='3' v3='1'"
#define MODEL(resources, build)                                                                    \
    "<model unit='meter'><resources>" resources "</resources><build>" build "</build></model>"
#define AT(x) " transform='1 0 0 0 1 0 0 0 1 " x " 0 0'"

/* Lasts until the next. */
static byte_list pack(const char *model, const char *part, const char *settings) {
    static byte_list archive;
    const zip_entry entries[] = {
        {"_rels/.rels",
         "<Relationships><Relationship Target='/3D/main%20part.model' "
         "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>"},
        {"3D/main part.model", model},
        {"3D/Objects/a.model", part},
        {"Metadata/model_settings.config", settings}};
    free(archive.data);
    return archive = write_zip(entries, settings ? 4 : part ? 3 : 2);
}

static const loaded *load_3mf(const char *model, const char *part, const char *settings) {
    byte_list archive = pack(model, part, settings);
    return load_bytes(NULL, archive.data, archive.size, RP_LOAD_APPEARANCE);
}

static const char *refusal_of_3mf(const char *model) {
    byte_list archive = pack(model, NULL, NULL);
    return refusal_of_bytes("m.3mf", archive.data, archive.size);
}

TEST(items_are_instances_and_vertices_count_within_a_mesh) {
#define LID "<object id='1' name='Lid &amp; hinge'>" MESH("0", CORNERS) "</object>"
#define UNNAMED "<object id='7'>" MESH("2", CORNERS) "</object>"
#define UNUSED "<object id='8'>" MESH("nan", CORNERS) "</object>"
#define MOVED "<item objectid='7'" AT("5") "/>"
#define TURNED "<item objectid='1' transform='0 2 0 -2 0 0 0 0 2 10 0 1'/>"
    const loaded *file =
        load_3mf(MODEL(LID UNNAMED UNUSED, "<item objectid='1'/>" MOVED TURNED), NULL, NULL);
    assert_string_equal(file->info.format, "3MF");
    assert_true(file->info.object_count == 3 && file->info.part_count == 2 &&
                file->info.warning_count == 0);
    assert_true(hit_at(file, 5.2, 0.2).tag == 1 && hit_at(file, 5.2, 0.2).corners[0] == 2);
    assert_string_equal(path_of(file, 1), "/Object_7");
    assert_string_equal(path_of(file, hit_at(file, 9.8, 1.5).tag), "/Lid & hinge");
    assert_near(hit_at(file, 9.8, 1.5).position.z, 1, 0);
}

TEST(meshes_may_lie_in_other_parts_and_names_in_the_slicers_settings) {
    static const char model[] = MODEL(
        "<object id='1'>" MESH(
            "1",
            CORNERS) "</object><object id='2'><components><component p:path='/3d/objects/A.model' "
                     "objectid='1'" AT("3") "/><component objectid='1'/></components></object>",
        "<item objectid='2'" AT("10") "/>");
    static const char part[] =
        MODEL("<object id='1'>" MESH("7", CORNERS) "</object>", "<item objectid='1'/>");
    const loaded *file =
        load_3mf(model, part,
                 "<config><object id='2'><metadata key='name' value='box'/><part id='1'><metadata "
                 "key='name' value='lid'/></part></object><plate><metadata key='name' "
                 "value='no'/></plate></config>");
    assert_true(file->info.object_count == 2 && hit_at(file, 13.2, 0.2).position.z == 7 &&
                hit_at(file, 10.2, 0.2).position.z == 1);
    assert_string_equal(path_of(file, 0), "/box/lid");
    assert_string_equal(path_of(file, 1), "/box/Object_1");
    assert_contains(only_warning(load_3mf(model, part, "<config")), "the slicer's settings");
    byte_list archive = pack(model, part, "<config/>");
    assert_bytes_survive_failing_allocations("m.3mf", archive.data, archive.size);
}

TEST(zip64_and_colours) {
    const loaded *file = load_path(SEEDS "/3mf/zip64.3mf");
    rp_model_material red = material_of(file, part_of(file, 0, RP_PART_TRIANGLES).runs[0].material);
    assert_true(strcmp(red.name, "red") == 0 && red.color[0] == 1 && red.color[1] == 0);
    assert_vec3_near(bounds_of(file).max, vec3(14, 4, 1), 0);
}

TEST(components_that_multiply_or_nest_too_deeply_are_refused) {
    static const struct {
        int depth, copies;
        const char *cause;
    } cases[] = {{60, 2, "the limit of 16777215 objects"},
                 {101, 1, "deeper than the limit of 100"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        byte_list model = {0};
        put_text(&model, "<model><resources><object id='0'>" MESH("0", CORNERS) "</object>");
        for (int id = 1; id <= cases[i].depth; id++) {
            put_text(&model, "<object id='%d'><components>", id);
            for (int copy = 0; copy < cases[i].copies; copy++) {
                put_text(&model, "<component objectid='%d'/>", id - 1);
            }
            put_text(&model, "</components></object>");
        }
        put_text(&model, "</resources><build><item objectid='%d'/></build></model>",
                 cases[i].depth);
        assert_contains(refusal_of_3mf(model.data), cases[i].cause);
        free(model.data);
    }
}

TEST(faults_are_named) {
    static const char *const cases[][2] = {
        {MODEL("<object id='1'>\n" MESH("0", "v1='0' v2='1' v3='4'") "</object>", ""),
         "3D/main part.model, line 2: vertex index 4 is out of range"},
        {MODEL("<object id='1'>" MESH("high", CORNERS) "</object>", ""),
         "expected a number for z, found 'high'"},
        {MODEL("", "<item objectid='3'/>"), "object 3, which it does not define"},
        {MODEL("", "<item objectid='3' transform='1 0 0'/>"), "is not twelve numbers"},
        {MODEL("", "<item objectid='3' p:path='/3D/gone.model'/>"),
         "the part '/3D/gone.model', which it lacks"},
        {MODEL("<object id='1'><components><component objectid='1'/></components></object>",
               "<item objectid='1'/>"),
         "a component of itself"},
        {MODEL("<object id='1'><mesh><b:beamlattice/></mesh></object>", "<item objectid='1'/>"),
         "no triangles, but a beamlattice"},
        {"<!DOCTYPE model [<!ENTITY a 'b'>]><model/>", "it declares entities"},
        {"<model><resources>", "its XML is not valid"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of_3mf(cases[i][0]), cases[i][1]);
    }
    byte_list archive = pack(MODEL("", ""), NULL, NULL);
    assert_contains(refusal_of_bytes("m.3mf", archive.data, archive.size - 30),
                    "damaged or cut short");
}

TEST(a_part_that_unpacks_to_far_more_than_the_file_is_refused_unread) {
    const byte_list *bytes = read_file(SEEDS "/3mf/zip64.3mf");
    char *entry = bytes->data;
    while (memcmp(entry, "PK\1\2", 4) != 0) {
        entry++;
    }
    entry[27] = 0x10; /* the top byte of its size */
    assert_contains(refusal_of_bytes("m.3mf", bytes->data, bytes->size),
                    "would unpack to more than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_instances_and_vertices_count_within_a_mesh),
        cmocka_unit_test(meshes_may_lie_in_other_parts_and_names_in_the_slicers_settings),
        cmocka_unit_test(zip64_and_colours),
        cmocka_unit_test(components_that_multiply_or_nest_too_deeply_are_refused),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_part_that_unpacks_to_far_more_than_the_file_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
