/* Tables of points, as people save them. */
#include "io/loading.h"

TEST(every_way_of_saving_gives_the_same_points) {
    static const char *const files[] = {
        "4500000.125 2 3\n4500004.5 5 -6",
        "  4500000.125\t2  3 # first\r\n\r\n# a note\r\n4500004.5 5 -6e0\r\n",
        "4500000.125\t2\t3\r4500004.5 5\t-6\r",
        "4500000.125, 2, 3, label one\n4500004.5 ,5 ,-6\n",
        "4500000,125 2 3\n4500004,5 5 -6\n",
        "4500000.125|2|3|\n4500004.5|5|-6|\n",
        "2\n4500000.125 2 3 -1200 9 9 9\n4500004.5 5 -6 -1200 9 9 9\n",
        "1\n4500000.125 2 3\n1\n4500004.5 5 -6\n",
        "\xef\xbb\xbfsep=;\nScan 4 of 2024;;\n;;\nX;Y;Z\n4500000,125;2;3\n;;\n4500004,5;5;-6\n;;\n",
        "id,Z,X,Y\n0,3,4500000.125,2\n1,-6,4500004.5,5\n",
        ("\"Name, full\",\"X [m]\",\"Y [m]\",\"Z [m]\"\n"
         "\"a \"\"b\"\", c\",\"4500000,125\",2,3\n,\"4500004,5\",\"5\",-6\n"),
        ",normal_x,pos_y,pos_x,pos_z\n,-,m,m,m\n0,1,2,4500000.125,3\n1,0,5,4500004.5,-6\n",
        "Point\tNorthing\tEasting\tElevation\nP 1\t2\t4500000.125\t3\n\t5\t4500004.5\t-6\n",
        "//X Y Z Scalar field\n2\n4500000.125 2 3 0\n4500004.5 5 -6 0\n",
        "# columns: z (m) x (m) y (m)\n3,4500000.125,2\n-6,4500004.5,5\n",
        "Points as X Y Z\n4500000.125 2 3 # one\n4500004.5 5 -6\n",
        "\"x\" \"y\" \"z\"\n\"1\" 4500000.125 2 3\n\"2\" 4500004.5 5 -6\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const loaded *file = load_text("m.csv", files[i]);
        assert_true(file->info.points == 2 && file->info.warning_count == 0);
        assert_vec3_near(point_of(file, RP_PART_POINTS, 0), vec3(4500000.125, 2, 3), 0);
        assert_vec3_near(point_of(file, RP_PART_POINTS, 1), vec3(4500004.5, 5, -6), 0);
    }
    assert_survives_failing_allocations("m.csv", files[8]);
}

TEST(a_table_is_known_by_its_content_where_the_name_says_nothing) {
    assert_string_equal(load_text(NULL, "0 0 0\n1 2 3\n")->info.format, "XYZ");
    assert_string_equal(load_text("m.txt", "x,y,z\n1,2,3\n")->info.format, "XYZ");
    assert_contains(refusal_of(NULL, "3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"), "not OBJ");
}

TEST(a_quoted_cell_may_hold_lines_and_totals_are_no_point) {
    const loaded *file = load_text(
        "m.csv", "note,x,y,z\n\"a\n\n0,0,0,0 \"\"b\"\"\nc\",1,2,3\n5\" pipe,4,5,6\nTotal,5,7,9\n");
    assert_int_equal(file->info.points, 2);
    assert_vec3_near(bounds_of(file).min, vec3(1, 2, 3), 0);
    assert_vec3_near(bounds_of(file).max, vec3(4, 5, 6), 0);
    assert_contains(only_warning(file), "skipped 1 row of totals");
    assert_contains(refusal_of("m.csv", "x,y,z,note\n1,2,3,\"a\n4,5,6,b\n"), "m.csv:2: a quote");
}

TEST(a_gap_keeps_its_number) {
    const loaded *file = load_text("m.xyz", "NaN NaN NaN\n1 2 3\n");
    assert_vec3_near(point_of(file, RP_PART_POINTS, 1), vec3(1, 2, 3), 0);
    assert_vec3_near(bounds_of(file).min, vec3(1, 2, 3), 0);
}

TEST(colours_are_found_by_name_or_by_place) {
    static const char *const files[] = {"0 0 0 0 0 1\n1 2 3 255 51 0\n",
                                        "0 0 0 7 0 0 0\n1 2 3 -9 255 51 0\n",
                                        "b,g,r,x,y,z\n0,0,0,0,0,0\n0,0.2,1,1,2,3\n",
                                        "x y z red green blue\n0 0 0 1 1 1\n1 2 3 65535 13107 0\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const uint8_t *colors = part_of(load_drawn("m.asc", files[i]), 0, RP_PART_POINTS).colors;
        assert_memory_equal(colors + 4, ((uint8_t[]){255, 51, 0, 255}), 4);
        assert_int_equal(colors[0], 0);
    }
    assert_null(part_of(load_drawn("m.asc", "1 2 3 0.0 0.0 1.0\n"), 0, RP_PART_POINTS).colors);
}

TEST(faults_name_their_line_and_value) {
    static const char *const cases[][2] = {
        {"1 2 3\n4 five 6\n", "m.xyz:2: expected a number for y, found 'five'"},
        {"one 2 3\n4 5 6\n", "m.xyz:1: expected a number for x, found 'one'"},
        {"1 2\n4 5 6\n", "m.xyz:1: expected a number for z, found nothing"},
        {"1,2,3\n4,,6,7\n", "m.xyz:2: expected a number for y, found nothing"},
        {"1\t2\t3\t4\n4\t\t6\t7\n", "m.xyz:2: expected a number for y, found nothing"},
        {"1,2,3\n#N/A,5,6\n", "m.xyz:2: expected a number for x, found '#N/A'"},
        {"x,y,z\nNA,NA,NA\n4,5,6\n", "m.xyz:2: expected a number for x, found 'NA'"},
        {"P1,1,2,3\nP2,4,5,6\n", "m.xyz:1: expected a number for x, found 'P1'"},
        {"x,y,z\n1,5,2,5,3,5\n", "m.xyz:2: it has more values than the header has columns"},
        {"Point ID X Y Z\n7 1 2 3\n", "m.xyz:2: this line has 4 values, but the header has 5"},
        {"1.5;2;3\n1,234;2;3\n", "m.xyz:2: the comma in '1,234' may mark thousands"},
        {"3\n1 2 3\n4 5 6\n", "m.xyz:1: the file ends after 2 of the 3 points"},
        {"name,price\n", "m.xyz: no geometry"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of("m.xyz", cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_points),
        cmocka_unit_test(a_table_is_known_by_its_content_where_the_name_says_nothing),
        cmocka_unit_test(a_quoted_cell_may_hold_lines_and_totals_are_no_point),
        cmocka_unit_test(a_gap_keeps_its_number),
        cmocka_unit_test(colours_are_found_by_name_or_by_place),
        cmocka_unit_test(faults_name_their_line_and_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
