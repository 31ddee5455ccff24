/* OBJ: numbering, groups, map coordinates and appearance. */
#include "io/loading.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"

static void assert_corners(rp_hit hit, uint32_t a, uint32_t b, uint32_t c) {
    assert_memory_equal(hit.corners, ((uint32_t[]){a, b, c}), sizeof hit.corners);
}

TEST(objects_faces_and_vertices_keep_the_files_numbers) {
    const loaded *file =
        load_text("m.obj", SQUARE "v 9 9 9\nv 4 0 0\nv 6 0 0\nv 4 2 0\n"
                                  "f 1 2 3 4\n"
                                  "o unused\ng door #2\nf 1 1 1\nf 6/1 7/2/3 8//1\n"
                                  "g door #2\nl 2 6 8\np -1 3\n");
    assert_int_equal(file->info.object_count, 3);
    assert_string_equal(object_of(file, 0).name, "");
    assert_string_equal(object_of(file, 1).name, "door #2");
    assert_int_equal(file->info.faces, 3);
    assert_int_equal(file->info.triangles, 4);
    assert_int_equal(file->info.lines, 2);
    assert_int_equal(file->info.points, 2);
    assert_vec3_near(bounds_of(file).max, vec3(6, 2, 0), 0);

    rp_hit hit = hit_at(file, 0.5, 1.5);
    assert_true(hit.tag == 0 && hit.face == 0 && hit.primitive == 1);
    assert_corners(hit, 0, 2, 3);
    hit = hit_at(file, 4.5, 0.5);
    assert_true(hit.tag == 1 && hit.face == 1 && hit.primitive == 1);
    assert_corners(hit, 5, 6, 7);

    rp_model_part points = part_of(file, 2, RP_PART_POINTS);
    assert_int_equal(points.mesh->vertex_count, 2);
    assert_int_equal(points.vertex_numbers[points.mesh->indices[0]], 7);
    assert_int_equal(object_of(file, 2).parts[RP_PART_TRIANGLES], RP_NO_PART);
}

TEST(a_part_holds_only_its_own_of_many_vertices) {
    byte_list text = {0};
    for (int i = 0; i < 1000; i++) {
        put_text(&text, "v %d %d 0\n", i, i % 2);
    }
    put_text(&text, "f 1000 1 501\n");
    rp_model_part part = part_of(load_text("m.obj", text.data), 0, RP_PART_TRIANGLES);
    assert_memory_equal(part.vertex_numbers, ((uint32_t[]){0, 500, 999}), 12);
    assert_memory_equal(part.mesh->indices, ((uint32_t[]){2, 0, 1}), 12);
    assert_near(part.mesh->positions[3], 500, 0);
    free(text.data);
}

TEST(statements_may_go_on_and_come_early) {
    const loaded *file =
        load_text("m.obj", "# from C:\\models\\\nF 1 2\\\n3 \\ \r\n 4 # quad\n" SQUARE);
    assert_int_equal(file->info.triangles, 2);
    assert_int_equal(file->info.warning_count, 0);
}

TEST(a_name_goes_on_only_after_a_blank) {
    const loaded *file =
        load_text("m.obj", SQUARE "g door \\\r\n  f\nf 1 2 3\no C:\\parts\\\nfo 1 3 4\ng \\");
    assert_true(file->info.object_count == 2 && file->info.warning_count == 0);
    assert_string_equal(object_of(file, 0).name, "door f");
    assert_string_equal(object_of(file, 1).name, "C:\\parts\\");
}

TEST(a_short_face_keeps_its_number) {
    const loaded *file = load_text("m.obj", SQUARE "f 1 2\nf 1 2 3\n");
    assert_int_equal(hit_at(file, 1.5, 0.5).face, 1);
    assert_int_equal(file->info.lines, 1);
    assert_contains(only_warning(file), "1 face with fewer than three corners");
}

TEST(faults_name_their_line_and_value) {
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 70\nf 1 2 3\n", "m.obj:5: vertex index 70 is out of range: there are 4"},
        {SQUARE "f 1 2 4294967299\n", "m.obj:5: vertex index 4294967299 is out of range"},
        {SQUARE "f 1 2 -5\n", "m.obj:5: vertex index -5 is out of range"},
        {SQUARE "f 0 1 2\n", "m.obj:5: vertex index 0 is not valid"},
        {SQUARE "f 1 2 2.5\n", "m.obj:5: expected a vertex index, found '2.5'"},
        {SQUARE "f 1 2", "m.obj:5: expected a face's third corner, but the file ends"},
        {SQUARE "v1 2 3\nf 1 2 3\n", "m.obj:5: expected an OBJ statement"},
        {"v 0 0 0 v 1 0 0\n", "m.obj:1: expected a weight, a colour or the line's end, found 'v'"},
        {SQUARE "curv 0 1 1 2\n", "free-form"},
        {"# nothing\n", "m.obj: no geometry"},
        {"v nan 0 0\n", "m.obj: no geometry: everything in it has a NaN"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of("m.obj", cases[i][0]), cases[i][1]);
    }
    static const char holed[] = SQUARE "\0\0\0\0f 1 2 3\n";
    assert_contains(refusal_of_bytes("m.obj", holed, sizeof holed - 1), "zero bytes");
}

TEST(what_is_skipped_is_one_warning_with_a_count) {
    const loaded *file =
        load_text("m.obj", SQUARE "v nan 0 0\nv 50 0 0\nf 1 5 6\nf 2 5 6\nf 1 2 3\n");
    assert_string_equal(only_warning(file),
                        "m.obj: skipped 2 primitives with a NaN or infinite corner");
    assert_int_equal(hit_at(file, 1.5, 0.5).face, 2);
    assert_near(bounds_of(file).max.x, 2, 0);

    file = load_text("m.obj",
                     SQUARE "f 1 2 3\ncstype bezier\ncurv 0 1 \\\n1 2\nsurf 0 1 0 1 1\nend\n");
    assert_string_equal(only_warning(file), "m.obj: skipped 2 free-form curves or surfaces");
    static const char padded[] = SQUARE "f 1 2 3\0\0\r\n\0\0";
    file = load_bytes("m.obj", padded, sizeof padded, 0);
    assert_int_equal(file->info.triangles, 1);
    assert_contains(only_warning(file), "skipped the zero bytes that it ends in");
    file = load_text("m.obj", SQUARE "what\nf 1 2 3\never\n");
    assert_string_equal(only_warning(file), "m.obj: skipped 2 unknown statements, from line 5");
}

TEST(map_coordinates_keep_their_millimetres_with_one_origin) {
    const loaded *file =
        load_text("m.obj", "v 0 0 0\n"
                           "v 4500000.123 5700000.456 7\nv 4500004.123 5700000.456 7\n"
                           "v 4500000.123 5700004.456 7\nv 4500004.123 5700004.456 7\n"
                           "o a\nf 2 3 4\no b\nf 3 5 4\n");
    assert_vec3_near(bounds_of(file).min, vec3(4500000.123, 5700000.456, 7), 1e-6);
    assert_int_equal(hit_at(file, 4500000.124, 5700000.457).kind, RP_HIT_FACE);
    assert_int_equal(hit_at(file, 4500000.122, 5700000.457).kind, RP_HIT_NONE);
    assert_memory_equal(object_of(file, 0).transform.m, object_of(file, 1).transform.m, 128);

    assert_near(bounds_of(load_text("m.obj", "v 4500000.123 0 0\n")).min.x, 4500000.123, 1e-7);
}

TEST(ordinary_coordinates_are_only_rounded) {
    const loaded *file = load_text("m.obj", "v 10.1 0 0\nv 12.3 0 0\n");
    assert_near(object_of(file, 0).transform.m[12], 0, 0);
    assert_near(bounds_of(file).min.x, 10.1f, 0);
}

TEST(normals_and_colours_are_read_for_drawing) {
    static const char smooth[] =
        "v 0 0 0 1 0 0\nv 1 0 0 0 0.2 0\nv 0 1 0 0 0 1\nvn 0 1 0\nvn 0 0 1\n"
        "f 1//2 2//1 3//-1\n";
    rp_model_part part = part_of(load_drawn("m.obj", smooth), 0, RP_PART_TRIANGLES);
    assert_memory_equal(part.normals, ((float[]){0, 0, 1, 0, 1, 0, 0, 0, 1}), 36);
    assert_memory_equal(part.colors + 4, ((uint8_t[]){0, 51, 0, 255}), 4);

    part = part_of(load_text("m.obj", smooth), 0, RP_PART_TRIANGLES);
    assert_true(!part.normals && !part.colors);
}

TEST(materials_come_from_the_library_beside_the_file) {
    static const char library[] = "newmtl red paint\nKd 1 0 0,25\nnewmtl grey\nKd 0.5\n";
    write_file("my paints.mtl", library, strlen(library));
    const loaded *file =
        load_drawn(scratch_path("m.obj"),
                   SQUARE "f 1 2 3\nusemtl red paint\nf 1 2 3 4\nusemtl gone\n"
                          "usemtl grey\nf 1 2 3\ng next\nf 1 2 3\nmtllib my paints.mtl\n");
    rp_model_part part = part_of(file, 0, RP_PART_TRIANGLES);
    assert_int_equal(part.run_count, 3);
    assert_true(part.runs[0].material == 0 && part.runs[1].first == 1 && part.runs[1].count == 2);
    assert_memory_equal(material_of(file, part.runs[1].material).color, ((float[]){1, 0, 0.25f, 1}),
                        16);
    uint32_t carried_on = part_of(file, 1, RP_PART_TRIANGLES).runs[0].material;
    assert_string_equal(material_of(file, carried_on).name, "grey");
    assert_near(material_of(file, carried_on).color[2], 0.5, 0);
}

TEST(a_library_that_is_no_file_is_only_a_warning) {
    assert_int_equal(mkfifo(scratch_path("pipe.mtl"), 0600), 0);
    assert_contains(only_warning(load_drawn(scratch_path("m.obj"), "mtllib pipe.mtl\n" SQUARE)),
                    "'pipe.mtl': it is not a regular file");
    assert_int_equal(load_text("m.obj", "mtllib gone.mtl\n" SQUARE)->info.warning_count, 0);
}

/* The reader never comes to the bad index, an eighth of the way through. */
TEST(a_file_past_the_object_limit_is_refused_early) {
    static const char object[] = "g\np 1\n";
    const size_t length = sizeof object - 1;
    byte_list text = {0};
    put_text(&text, "v 0 0 0\n");
    for (uint32_t i = 0; i <= RP_MAX_OBJECTS; i++) {
        put_bytes(&text, i == RP_MAX_OBJECTS / 8 ? "g\np 0\n" : object, length);
    }
    assert_contains(refusal_of_bytes("m.obj", text.data, text.size),
                    "the limit of 16777215 objects");
    assert_contains(refusal_of_bytes("m.obj", text.data, text.size - length), "index 0");
    free(text.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_faces_and_vertices_keep_the_files_numbers),
        cmocka_unit_test(a_part_holds_only_its_own_of_many_vertices),
        cmocka_unit_test(statements_may_go_on_and_come_early),
        cmocka_unit_test(a_name_goes_on_only_after_a_blank),
        cmocka_unit_test(a_short_face_keeps_its_number),
        cmocka_unit_test(faults_name_their_line_and_value),
        cmocka_unit_test(what_is_skipped_is_one_warning_with_a_count),
        cmocka_unit_test(map_coordinates_keep_their_millimetres_with_one_origin),
        cmocka_unit_test(ordinary_coordinates_are_only_rounded),
        cmocka_unit_test(normals_and_colours_are_read_for_drawing),
        cmocka_unit_test(materials_come_from_the_library_beside_the_file),
        cmocka_unit_test(a_library_that_is_no_file_is_only_a_warning),
        cmocka_unit_test(a_file_past_the_object_limit_is_refused_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
