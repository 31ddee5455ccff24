/* STL, PLY, OFF and .txt, and how a format is told. */
#include "io/loading.h"

#include <stdlib.h>
#include <string.h>

#define FACET(z)                                                                                   \
    "facet normal nan 0 0\nouter loop\nvertex 0 0 " z "\nvertex 1 0 " z "\nvertex 0 1 " z          \
    "\nendloop\nendfacet\n"
#define PLY_VERTICES "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACES "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY(elements) "ply\nformat ascii 1.0\n" elements "end_header\n"
#define SQUARE "0 0 0\n2 0 0\n2 2 0\n0 2 0\n"
#define TXT(counts, triangles)                                                                     \
    counts "VertexList (pos, normal)\n{\n0 0 0 0 0 1\n1 0 0 0 0 1\n0 1 0 0 0 1\n}\n"               \
           "TriangleList\n{\n" triangles

static void put_number(byte_list *list, const char *type, bool big, double value) {
    uint64_t bits = (uint64_t)(int64_t)value;
    size_t size = strstr(type, "char") ? 1 : strstr(type, "short") ? 2 : strstr(type, "64") ? 8 : 4;
    if (strcmp(type, "float") == 0) {
        uint32_t narrow;
        memcpy(&narrow, &(float){(float)value}, 4);
        bits = narrow;
    } else if (strcmp(type, "float64") == 0) {
        memcpy(&bits, &value, 8);
    }
    for (size_t i = 0; i < size; i++) {
        put_bytes(list, &(uint8_t){(uint8_t)(bits >> 8 * (big ? size - 1 - i : i))}, 1);
    }
}

/* Facet i lies at z = i. */
static byte_list binary_stl(const char *header, uint32_t declared, uint32_t present) {
    byte_list file = {0};
    put_text(&file, "%-80s", header);
    put_number(&file, "uint", false, declared);
    for (uint32_t i = 0; i < present; i++) {
        double numbers[12] = {0, 0, 0, 0, 0, i, 1, 0, i, 0, 1, i};
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            put_number(&file, "float", false, numbers[k]);
        }
        put_number(&file, "ushort", false, 0);
    }
    return file;
}

TEST(each_solid_with_facets_is_an_object) {
    const loaded *file =
        load_text("m.stl", "solid low part\n" FACET("0") "endsolid\nsolid empty\n"
                                                         "endsolid empty\nSOLID high\n" FACET("1")
                                                             FACET("2") "end solid");
    assert_int_equal(file->info.object_count, 2);
    assert_string_equal(object_of(file, 0).name, "low part");
    rp_hit hit = hit_at(file, 0.2, 0.2);
    assert_true(hit.tag == 1 && hit.face == 1 && hit.corners[0] == 6);
    assert_contains(only_warning(load_text("m.stl", "solid\n" FACET("0"))), "without 'endsolid'");
}

TEST(text_stl_keeps_map_coordinates) {
    const loaded *file = load_text("m.stl", "solid\n" FACET("4500000.123") FACET("4500000.124")
                                                FACET("4500000.1") "endsolid");
    assert_near(bounds_of(file).max.z, 4500000.124, 1e-7);
    file = load_text("m.stl", "solid\n" FACET("0.1") FACET("4500000.124") "endsolid");
    assert_near(bounds_of(file).min.z, 0.1f, 0);
}

TEST(binary_stl_is_known_whatever_its_header_name_or_tail) {
    static const char *const headers[] = {
        "", "solid part\nfacet normal", "ply", "OFF 1 2", "v 1 2 3", "{"};
    static const char *const names[] = {"m.stl", "m.obj", NULL};
    for (size_t i = 0; i < COUNT_OF(headers) * COUNT_OF(names) * 2; i++) {
        byte_list file = binary_stl(headers[i / 2 % COUNT_OF(headers)], 3000, 3000);
        put_bytes(&file, "tail", i % 2 * 4);
        rp_hit hit =
            hit_at(load_bytes(names[i / 2 / COUNT_OF(headers)], file.data, file.size, 0), 0.2, 0.2);
        assert_true(hit.face == 100 && hit.corners[2] == 302);
        free(file.data);
    }
}

TEST(binary_stl_may_have_a_wide_header_or_a_long_tail) {
    byte_list file = binary_stl("", 1, 1);
    memcpy(file.data, "S\0T\0L\0", 6);
    assert_int_equal(load_bytes("m.stl", file.data, file.size, 0)->info.triangles, 1);
    memcpy(file.data, "OFF road", 8);
    put_text(&file, "%1000s", "tail");
    assert_int_equal(load_bytes("m.stl", file.data, file.size, 0)->info.triangles, 1);
    free(file.data);
}

TEST(binary_stl_must_hold_what_it_declares) {
    byte_list file = binary_stl("solid", 4000000000u, 2);
    assert_string_equal(
        refusal_of_bytes("m.stl", file.data, file.size),
        "m.stl: byte 80: this binary STL declares 4000000000 triangles, but its 184 "
        "bytes hold only 2");
    assert_contains(refusal_of_bytes("m.stl", file.data, 83), "m.stl: byte 83: the file ends");
    free(file.data);
}

static byte_list binary_ply(const char *type, bool big, const char *line_end, double last_index) {
    byte_list file = {0};
    put_text(&file, "ply%sformat binary_%s_endian 1.0%s", line_end, big ? "big" : "little",
             line_end);
    put_text(&file, "element vertex 3%sproperty uchar red%s", line_end, line_end);
    for (int axis = 0; axis < 3; axis++) {
        put_text(&file, "property %s %c%s", type, "zyx"[axis], line_end);
    }
    put_text(&file, "element face 1%sproperty list uchar float64 other%s", line_end, line_end);
    put_text(&file, "property list %s %s vertex_index%send_header%s", type, type, line_end,
             line_end);
    double z = type[0] == 'u' ? 3 : -3, vertices[3][3] = {{z, 0, 0}, {z, 0, 100}, {z, 90, 0}};
    for (int i = 0; i < 9; i++) {
        put_bytes(&file, "\n", i % 3 == 0);
        put_number(&file, type, big, vertices[i / 3][i % 3]);
    }
    put_bytes(&file, "\1abcdefgh", 9);
    double face[] = {3, 0, 1, last_index};
    for (size_t i = 0; i < COUNT_OF(face); i++) {
        put_number(&file, type, big, face[i]);
    }
    return file;
}

TEST(binary_ply_in_every_type_order_and_line_end) {
    static const char *const types[] = {"char", "uchar", "short",  "ushort", "int",
                                        "uint", "int64", "uint64", "float",  "float64"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (size_t k = 0; k < 2 * COUNT_OF(line_ends); k++) {
            byte_list file = binary_ply(types[i], k % 2, line_ends[k / 2], 2);
            const loaded *model = load_bytes("m.ply", file.data, file.size, 0);
            assert_vec3_near(bounds_of(model).max, vec3(100, 90, types[i][0] == 'u' ? 3 : -3), 0);
            assert_int_equal(hit_at(model, 1, 1).front, 1);
            free(file.data);
        }
    }
}

TEST(binary_ply_faults_name_their_byte) {
    byte_list file = binary_ply("int", false, "\n", 3), expected = {0};
    put_text(&expected, "m.ply: byte %zu: vertex index 3 is out of range", file.size - 4);
    assert_contains(refusal_of_bytes("m.ply", file.data, file.size), expected.data);
    assert_contains(refusal_of_bytes("m.ply", file.data, file.size - 1),
                    "the file ends after 0 of the 1 faces");
    free(expected.data);
    free(file.data);
}

TEST(ply_has_faces_first_edges_strips_and_clouds) {
    assert_int_equal(
        load_text("m.ply", PLY(PLY_FACES PLY_VERTICES) "4 0 1 2 3\n" SQUARE)->info.triangles, 2);
    assert_int_equal(load_text("m.ply", PLY(PLY_VERTICES "element face 0\n") SQUARE)->info.points,
                     4);
    const loaded *file = load_text(
        "m.ply", PLY(PLY_VERTICES "element edge 1\nproperty int vertex1\nproperty int vertex2\n"
                                  "element tristrips 1\nproperty list int int vertex_indices\n")
                     SQUARE "0 2\n8 0 1 3 2 -1 0 1 2\n");
    assert_true(file->info.lines == 1 && file->info.faces == 3);
    rp_hit hit = hit_at(file, 1.5, 1.8);
    assert_true(hit.face == 1 && hit.front);
}

TEST(ply_clouds_have_colours_normals_and_millimetres) {
    const loaded *file = load_drawn(
        "m.ply",
        PLY("element vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
            "property float nx\nproperty float ny\nproperty float nz\nproperty ushort red\n"
            "property ushort green\nproperty ushort blue\n") "4500000.001 0 0 0 1 0 65535 0 257\n"
                                                             "4500002.002 0 0 0 0 1 0 0 0\n");
    rp_model_part part = part_of(file, 0, RP_PART_POINTS);
    assert_memory_equal(part.colors, ((uint8_t[]){255, 0, 1, 255}), 4);
    assert_near(part.normals[5], 1, 0);
    assert_near(bounds_of(file).max.x, 4500002.002, 1e-6);
}

TEST(off_comes_in_many_dialects) {
    static const char *const files[] = {
        "OFF4 1 4\n" SQUARE "4 0 1 2 3 255 0 0\n", "4 1 0\n" SQUARE "4 0 1 2 3\n",
        "4OFF\n4 1\n0 0 0 1\n4 0 0 2\n1 1 0 0.5\n0 2 0 1\n4 0 1 2 3\n",
        "nOFF\n2\n4 1 0\n0 0\n2 0\n2 2\n0 2\n4 0 1 2 3\n",
        ("COFF\n4 1 0\n0 0 0 9 9 9 255\n2 0 0 9 9 9 255\n2 2 0 9 9 9 255\n0 2 0 9 9 9 255\n"
         "4 0 1 2 3")};
    const loaded *file = NULL;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        file = load_drawn("m.off", files[i]);
        assert_int_equal(file->info.triangles, 2);
        assert_vec3_near(bounds_of(file).max, vec3(2, 2, 0), 0);
    }
    assert_int_equal(part_of(file, 0, RP_PART_TRIANGLES).colors[0], 9);
    assert_contains(only_warning(load_text("m.off", "OFF\n4 1 0\n" SQUARE "3 0 1 2\n3 0 2 3\n")),
                    "skipped 1 line after the data that the header declares, from line 8");
}

TEST(a_text_ply_may_have_undeclared_columns) {
    const loaded *file = load_text(
        "m", PLY(PLY_VERTICES PLY_FACES) "0 0 0\n1 0 0 9 9\n1 1 0\n0 1 0\n3 0 1 2 255 0 0\n");
    assert_true(file->info.triangles == 1 && bounds_of(file).max.x == 1);
    assert_contains(only_warning(file), "does not declare on 2 lines, from line 11");
}

TEST(a_binary_stl_may_leave_its_count_at_zero) {
    char bytes[84 + 2 * 50 + 1] = "solid";
    memcpy(bytes + 84 + 50 + 12, (float[]){0, 0, 3, 1, 0, 3, 0, 1, 3}, 36);
    static const char *const names[] = {"m.stl", NULL};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        bytes[0] = i < COUNT_OF(names) ? 's' : 'x';
        const loaded *file = load_bytes(names[i % COUNT_OF(names)], bytes, sizeof bytes - 1, 0);
        assert_int_equal(hit_at(file, 0.2, 0.2).face, 1);
        assert_contains(only_warning(file), "read 2 triangles, though its count was left at 0");
    }
    assert_contains(refusal_of_bytes("m.stl", bytes, sizeof bytes), "declares 0 triangles");
}

TEST(faults_name_their_line_and_cause) {
    static const char *const cases[][2] = {
        {"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nendloop\n",
         "m:6: expected 'vertex', as a facet has three, found 'endloop'"},
        {"solid\n" FACET("0") "facet normal 0 0", "m:9: expected 'outer loop', but the file ends"},
        {"solid\nendsolid\n", "m: no geometry"},
        {PLY(PLY_VERTICES PLY_FACES) SQUARE "3 0 1 4\n", "m:14: vertex index 4 is out of range"},
        {PLY(PLY_VERTICES PLY_FACES) SQUARE, "m:13: the file ends after 0 of the 1 faces"},
        {PLY(PLY_VERTICES "element face 2000000000\nproperty list uchar int vertex_indices\n"),
         "m:7: it declares 2000000000 faces, but the file's"},
        {PLY("element vertex 1\nproperty real x\n"),
         "m:4: expected a type such as 'float', found 'real'"},
        {PLY("element vertex 1\nproperty float u\n") "1\n",
         "m:3: the vertices lack the properties x"},
        {"ply\nformat ascii 1.0\n" PLY_VERTICES SQUARE, "m:7: expected 'end_header', found '0'"},
        {"OFF\n4 1 0\n" SQUARE "3 0 1 -1\n", "m:7: vertex index -1 is out of range"},
        {"OFF\n4 1 0\n" SQUARE "4 0 1 2\n", "m:7: expected a vertex index, but the line ends"},
        {"OFF\n4 2 0\n" SQUARE "3 0 1 2\n", "m:7: the file ends after 1 of the 2 faces"},
        {"OFF\n353535235358 6 0\n", "m:2: it declares 353535235358 vertices, more than a file of"},
        {"OFF\n-4 1 0\n", "m:2: the number of vertices is negative: -4"},
        {TXT("VertexCount: 4\nTriangleCount: 1\n", "0 1 2\n}"),
         "m:8: the list ends after 3 of the 4"},
        {TXT("VertexCount: 2\nTriangleCount: 1\n", "0 1 2\n}"),
         "m:7: expected '}' after the 2 vertices"},
        {TXT("VertexCount: 3\nTriangleCount: 1\n", "0 1 3\n}"),
         "m:11: vertex index 3 is out of range"},
        {TXT("VertexCount: 3\nTriangleCount: 1\n", "0 1 2\n"), "but the file ends"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of("m", cases[i][0]), cases[i][1]);
    }
}

TEST(content_overrules_the_suffix) {
    assert_string_equal(load_text("m.stl", "OFF\n4 0 0\n" SQUARE)->info.format, "OFF");
    assert_string_equal(load_text("m.txt", "mtllib a\ng b\nv 0 0 0\n")->info.format, "OBJ");
    assert_string_equal(load_text("m.glb", PLY(PLY_VERTICES) SQUARE)->info.format, "PLY");
    assert_string_equal(load_text("m.obj", "solid\n" FACET("0") "endsolid\n")->info.format, "STL");
}

TEST(look_alikes_are_named) {
    assert_string_equal(refusal_of("m.obj", ""), "m.obj: the file is empty");
    assert_contains(refusal_of("m.glb", "version https://git-lfs.github.com/spec/v1\n"),
                    "git lfs pull");
    assert_contains(refusal_of("m.stl", "\n<!DOCTYPE html>\n<html>"), "a web page");
    assert_contains(refusal_of("m.ply.gz", "\x1f\x8b\x08"), "gzip");
    assert_contains(refusal_of("notes.md", "Dear reader"), "not OBJ, STL, PLY, OFF");
    assert_contains(
        refusal_of("part", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));"),
        "a STEP file, which holds exact surfaces and no mesh; export it");
    assert_contains(refusal_of("m.fbx", "; FBX 6.1.0 project file\nFBXVersion: 6100\n"),
                    "FBX 6.1, which is too old for Assimp; export it as FBX 2011 or later");
    static const char old[] = "Kaydara FBX Binary  \0\x1a\0\xa8\x16\0\0";
    assert_contains(refusal_of_bytes(NULL, old, sizeof old), "FBX 5.8, which is too old");
    assert_contains(refusal_of("m.dxf", "AutoCAD Binary DXF\r\n\x1a"), "save it as a text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_solid_with_facets_is_an_object),
        cmocka_unit_test(text_stl_keeps_map_coordinates),
        cmocka_unit_test(binary_stl_is_known_whatever_its_header_name_or_tail),
        cmocka_unit_test(binary_stl_may_have_a_wide_header_or_a_long_tail),
        cmocka_unit_test(binary_stl_must_hold_what_it_declares),
        cmocka_unit_test(binary_ply_in_every_type_order_and_line_end),
        cmocka_unit_test(binary_ply_faults_name_their_byte),
        cmocka_unit_test(ply_has_faces_first_edges_strips_and_clouds),
        cmocka_unit_test(ply_clouds_have_colours_normals_and_millimetres),
        cmocka_unit_test(off_comes_in_many_dialects),
        cmocka_unit_test(a_text_ply_may_have_undeclared_columns),
        cmocka_unit_test(a_binary_stl_may_leave_its_count_at_zero),
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(content_overrules_the_suffix),
        cmocka_unit_test(look_alikes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
