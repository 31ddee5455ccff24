/* DXF. In these drawings a blank stands for a line end. */
#include "io/loading.h"

#include <stdlib.h>
#include <string.h>

#define SECTION(name, content) "0 SECTION 2 " name " " content "0 ENDSEC "
#define DRAWING(blocks, entities) SECTION("BLOCKS", blocks) SECTION("ENTITIES", entities) "0 EOF "
#define BLOCK(name, content) "0 BLOCK 2 " name " " content "0 ENDBLK "
#define FACE(layer, z)                                                                             \
    "0 3DFACE 8 " layer " 10 1 20 0 30 " z " 11 3 21 0 31 " z " 12 1 22 1 32 " z                   \
    " 13 1 23 1 33 " z " "

static const char *in_lines(const char *words) {
    static byte_list text;
    text.size = 0;
    for (; *words; words++) {
        put_text(&text, *words == ' ' ? "\r\n" : "%c", *words);
    }
    return text.data;
}

static const loaded *load_dxf(const char *words) {
    return load_drawn(NULL, in_lines(words));
}

TEST(each_layer_is_an_object_whose_shapes_have_their_own_corners) {
    const loaded *file = load_dxf(
        "999 #note " DRAWING("", FACE("roof", "3") "0 LINE 8 wire 10 0 11 1 " FACE("roof", "5")));
    assert_string_equal(file->info.format, "DXF");
    assert_true(file->info.object_count == 2 && file->info.triangles == 2 && file->info.lines == 1);
    assert_string_equal(path_of(file, 1), "/wire");
    assert_true(hit_at(file, 1.2, 0.2).face == 1 && hit_at(file, 1.2, 0.2).corners[0] == 3);
    assert_int_equal(part_of(file, 1, RP_PART_LINES).first_vertex, 0);
    assert_string_equal(object_of(load_dxf(DRAWING("", FACE("roof", "3"))), 0).name, "");
}

TEST(a_block_is_moved_from_its_base_then_scaled_and_turned) {
    static const char drawing[] = DRAWING(BLOCK("ROW", "0 INSERT 2 tile 70 2 44 10 50 90 41 2 ")
                                              BLOCK("TILE", "10 1 " FACE("0", "0")),
                                          "0 INSERT 2 ROW 10 4500000.125 30 2 ");
    const loaded *file = load_dxf(drawing);
    assert_int_equal(file->info.faces, 2);
    assert_vec3_near(bounds_of(file).min, vec3(4499999.125, 0, 2), 0);
    assert_vec3_near(bounds_of(file).max, vec3(4500000.125, 14, 2), 0);
    assert_survives_failing_allocations("m.dxf", in_lines(drawing));

    /* Seen from below, as mirroring leaves it, its x runs the other way. */
    file = load_dxf(
        DRAWING(BLOCK("TILE", FACE("0", "1")), "0 INSERT 2 TILE 10 5 210 0 220 0 230 -1 "));
    assert_vec3_near(bounds_of(file).min, vec3(-8, 0, -1), 0);
}

static void assert_on_circle(const loaded *file, rp_vec3 centre, double radius, double degrees) {
    double swept = 0;
    for (uint32_t i = 0; i < 2 * file->info.lines; i += 2) {
        rp_vec3 from = point_of(file, RP_PART_LINES, i), to = point_of(file, RP_PART_LINES, i + 1);
        double angle = 2 * asin(vec3_length(vec3_sub(to, from)) / 2 / radius) * 180 / RP_PI;
        assert_near(vec3_length(vec3_sub(to, centre)), radius, 1e-6);
        assert_true(angle <= 6 &&
                    (i == 0 || vec3_equal(from, point_of(file, RP_PART_LINES, i - 1))));
        swept += angle;
    }
    assert_near(swept, degrees, 1e-3);
}

TEST(curves_are_polylines_with_their_corners_on_them) {
    const loaded *file = load_dxf(DRAWING("", "0 CIRCLE 10 1 20 2 30 3 40 2 "));
    assert_on_circle(file, vec3(1, 2, 3), 2, 360);
    assert_vec3_near(point_of(file, RP_PART_LINES, 2 * file->info.lines - 1),
                     point_of(file, RP_PART_LINES, 0), 0);

    file = load_dxf(DRAWING("", "0 ARC 40 1 50 270 51 30 "));
    assert_on_circle(file, vec3(0, 0, 0), 1, 120);
    assert_near(bounds_of(file).max.y, 0.5, 1e-6);

    /* A bulge of 1 is half a turn anticlockwise, and of -tan(22.5 degrees) a quarter clockwise. */
    file = load_dxf(DRAWING("", "0 LWPOLYLINE 38 4 10 0 20 0 42 1 10 2 20 0 "));
    assert_on_circle(file, vec3(1, 0, 4), 1, 180);
    assert_near(bounds_of(file).min.y, -1, 1e-6);
    file = load_dxf(DRAWING(
        "", "0 POLYLINE 0 VERTEX 10 0 20 1 42 -0.41421356237 0 VERTEX 10 1 20 0 0 SEQEND "));
    assert_on_circle(file, vec3(0, 0, 0), 1, 90);

    file = load_dxf(DRAWING("", "0 ELLIPSE 11 0 21 4 40 0.5 41 0 42 6.283185307179586 "));
    assert_vec3_near(bounds_of(file).max, vec3(2, 4, 0), 1e-6);
}

TEST(polylines_may_be_paths_or_meshes) {
#define FOUR "0 VERTEX 10 0 0 VERTEX 10 1 0 VERTEX 20 1 0 VERTEX 10 1 20 1 "
    assert_int_equal(load_dxf(DRAWING("", "0 POLYLINE 70 9 " FOUR "0 SEQEND "))->info.lines, 4);
    static const char *const squares[] = {
        DRAWING("", "0 POLYLINE 70 64 " FOUR "0 VERTEX 71 1 72 -2 73 4 74 3 0 SEQEND "),
        DRAWING("", "0 POLYLINE 70 16 71 2 72 2 " FOUR "0 SEQEND "),
        DRAWING("", "0 SOLID 10 0 11 1 22 1 13 1 23 1 "),
        DRAWING("", "0 MESH 92 4 10 0 10 1 10 1 20 1 10 0 20 1 93 5 90 4 90 0 90 1 90 2 90 3 94 1 "
                    "90 0 90 1 ")};
    for (size_t i = 0; i < COUNT_OF(squares); i++) {
        const loaded *file = load_dxf(squares[i]);
        assert_true(file->info.faces == 1 && file->info.triangles == 2 &&
                    file->info.warning_count == 0);
        assert_true(hit_at(file, 0.1, 0.5).front && hit_at(file, 0.9, 0.5).front);
    }
}

TEST(a_layer_gives_its_colour_and_may_be_off) {
    const loaded *file = load_dxf(SECTION("TABLES", "0 LAYER 2 roof 62 -1 0 LAYER 2 floor 62 30 ")
                                      DRAWING("", FACE("roof", "3") FACE("floor", "1")));
    assert_true(object_of(file, 0).flags == RP_HIDDEN && hit_at(file, 1.2, 0.2).tag == 1);
    assert_memory_equal(part_of(file, 1, RP_PART_TRIANGLES).colors, ((uint8_t[]){255, 127, 0}), 3);
}

TEST(what_is_left_out_is_named) {
    const loaded *file =
        load_dxf(DRAWING(BLOCK("A", "0 HATCH ") BLOCK("UNUSED", "0 MTEXT "),
                         FACE("0", "0") "0 TEXT 0 SPLINE 0 TEXT 0 INSERT 2 A 0 LINE 67 1 11 9 "));
    assert_contains(only_warning(file), "skipped these entities: TEXT, SPLINE, HATCH, paper space");
    assert_int_equal(file->info.lines, 0);
}

TEST(faults_are_named) {
    static const char *const cases[][2] = {
        {DRAWING("", "0 LINE 10 one "), "m.dxf:14: expected a number, found 'one'"},
        {DRAWING("", "0 LINE ten 1 "), "m.dxf:13: expected a group code, found 'ten'"},
        {DRAWING("", "0 3DSOLID "), "no geometry in it but what raypick does not read: 3DSOLID"},
        {DRAWING("", "0 POLYLINE 70 64 0 VERTEX 10 0 0 VERTEX 71 1 72 2 "),
         "vertex index 2 is out of range"},
        {DRAWING(BLOCK("A", "0 INSERT 2 A "), "0 INSERT 2 A "), "'a' is inserted within itself"},
        {DRAWING(BLOCK("A", FACE("0", "0")) BLOCK("B", "0 INSERT 2 A 70 5000 "),
                 "0 INSERT 2 B 71 5000 "),
         "the limit of 16777215 objects"},
        {DRAWING(BLOCK("A", "0 CIRCLE 40 1 "), "0 INSERT 2 A 70 1000 71 1000 "),
         "its blocks would unpack to more than the limit"},
        {"0 SECTION 2 ENTITIES " FACE("0", "0"), "cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of("m.dxf", in_lines(cases[i][0])), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layer_is_an_object_whose_shapes_have_their_own_corners),
        cmocka_unit_test(a_block_is_moved_from_its_base_then_scaled_and_turned),
        cmocka_unit_test(curves_are_polylines_with_their_corners_on_them),
        cmocka_unit_test(polylines_may_be_paths_or_meshes),
        cmocka_unit_test(a_layer_gives_its_colour_and_may_be_off),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
