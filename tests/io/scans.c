/* PCD, LAS and LAZ. The small LAS and LAZ samples are from laspy. */
#include "io/loading.h"

#include <string.h>

static void assert_pcd_sample(const loaded *file) {
    assert_string_equal(file->info.format, "PCD");
    assert_vec3_near(point_of(file, RP_PART_POINTS, 0), vec3(1, 4500000.125, -3), 0);
    assert_vec3_near(point_of(file, RP_PART_POINTS, 1), vec3(2, 4500001.5, 7), 0);
    rp_model_part part = part_of(file, 0, RP_PART_POINTS);
    assert_memory_equal(part.colors, ((uint8_t[]){16, 32, 48, 255, 255, 0, 0, 255}), 8);
    assert_near(part.normals[5], 1, 0);
}

static const char *refusal_of_start(const char *path, size_t missing) {
    const byte_list *bytes = read_file(path);
    return refusal_of_bytes("m", bytes->data, bytes->size - missing);
}

TEST(pcd_is_text_binary_or_compressed) {
    /* The first colour is the float whose bits are 0x102030. */
    assert_pcd_sample(load_drawn(
        NULL, "# .PCD v.7\r\nVERSION .7\r\nFIELDS h x y z rgba normal_x normal_y normal_z\r\nCOUNT "
              "2 1 1 1 1 1 1 1\r\nWIDTH 1\r\nHEIGHT 2\r\nDATA ascii\r\n"
              "9 9 1 4500000.125 -3 1.480914e-39 0 0 1\r\n9 9 2 4500001.5 7 4294901760 0 0 1\r\n"));
    assert_pcd_sample(load_path(SEEDS "/pcd/binary.pcd"));
    assert_contains(refusal_of_start(SEEDS "/pcd/binary.pcd", 1),
                    "the file ends after 1 of the 2 points");
#ifdef RPIO_HAS_LZF
    assert_pcd_sample(load_path(SEEDS "/pcd/compressed.pcd"));
    assert_contains(refusal_of_start(SEEDS "/pcd/compressed.pcd", 1), "packed into");
#else
    assert_contains(refusal_of_start(SEEDS "/pcd/compressed.pcd", 0), "liblzf-dev");
#endif
}

TEST(a_gap_in_a_pcd_keeps_its_number) {
    const loaded *file =
        load_text(NULL, "FIELDS x y z\nPOINTS 2\nDATA ascii\nnan nan nan\n4 5 6\n");
    assert_vec3_near(point_of(file, RP_PART_POINTS, 1), vec3(4, 5, 6), 0);
    assert_vec3_near(bounds_of(file).min, vec3(4, 5, 6), 0);
}

TEST(faults_of_a_pcd_are_named) {
    static const char *const cases[][2] = {
        {"FIELDS x y\nDATA ascii\n", "m:2: its FIELDS lack x, y and z"},
        {"FIELDS x y z\nSIZE 4 4 2\nDATA ascii\n", "field 3 has a SIZE of 2"},
        {"FIELDS x y z\nTYPE F F\n", "m:2: expected F, I or U for each field"},
        {"FIELDS x y z\nPOINTS 2\nDATA ascii\n1 2 3\n", "the file ends after 1 of the 2 points"},
        {"FIELDS x y z\nPOINTS 1\nDATA ascii\n1 two 3\n",
         "m:4: expected a number for each field, found 'two'"},
        {"FIELDS x y z\nWIDTH 100000\nHEIGHT 100000\nDATA binary\n",
         "the limit of 1000000000 points"},
        {"FIELDS x y z\nDATA zipped\n", "found 'zipped'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of("m", cases[i][0]), cases[i][1]);
    }
}

static void assert_las_sample(const loaded *file) {
    assert_int_equal(file->info.points, 3);
    assert_vec3_near(point_of(file, RP_PART_POINTS, 0), vec3(4500000.123, 5700000.456, 1.5), 1e-6);
    assert_vec3_near(point_of(file, RP_PART_POINTS, 2), vec3(4500001, 5700001, -3), 1e-6);
    assert_memory_equal(part_of(file, 0, RP_PART_POINTS).colors, ((uint8_t[]){255, 128, 0}), 3);
}

TEST(las_keeps_its_millimetres_and_colours) {
    assert_las_sample(load_path(SEEDS "/las/three.las"));
    assert_las_sample(load_path(SEEDS "/las/seven.las"));
    assert_contains(refusal_of_start(SEEDS "/las/seven.las", 1),
                    "the file ends after 2 of the 3 points");
    assert_contains(refusal_of("m.las", "~Version\nVERS. 2.0: a well log\n"),
                    "not a LAS point cloud");
    const byte_list *bytes = read_file(SEEDS "/las/three.las");
    bytes->data[104] = 5; /* the point format */
    assert_contains(refusal_of_bytes("m", bytes->data, bytes->size),
                    "format 5 cannot have 34 bytes");
}

TEST(laz_gives_what_las_does) {
#ifdef RPIO_HAS_LASZIP
    assert_las_sample(load_path(SEEDS "/laz/three.laz"));
    assert_las_sample(load_path(SEEDS "/laz/seven.laz"));
    assert_contains(refusal_of_start(SEEDS "/laz/three.laz", 40), "LASzip");
    const byte_list *bytes = read_file(SEEDS "/laz/three.laz");
    bytes->data[110] = 0x20; /* the top byte of the count */
    assert_contains(refusal_of_bytes("m", bytes->data, bytes->size),
                    "would unpack to more than the limit");

    enum { COUNT = 1065 };
    static rp_vec3 points[COUNT];
    static uint8_t colors[4 * COUNT];
    const loaded *file = load_path(RAYPICK_SHARED_DIR "/models/scans/simple.las");
    memcpy(colors, part_of(file, 0, RP_PART_POINTS).colors, sizeof colors);
    for (uint32_t i = 0; i < COUNT; i++) {
        points[i] = point_of(file, RP_PART_POINTS, i);
    }
    file = load_path(RAYPICK_SHARED_DIR "/models/scans/simple.laz");
    assert_int_equal(file->info.points, COUNT);
    assert_memory_equal(part_of(file, 0, RP_PART_POINTS).colors, colors, sizeof colors);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_vec3_near(point_of(file, RP_PART_POINTS, i), points[i], 0);
    }
#else
    assert_contains(refusal_of_start(SEEDS "/laz/three.laz", 0), "LAZ needs LASzip");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pcd_is_text_binary_or_compressed),
        cmocka_unit_test(a_gap_in_a_pcd_keeps_its_number),
        cmocka_unit_test(faults_of_a_pcd_are_named),
        cmocka_unit_test(las_keeps_its_millimetres_and_colours),
        cmocka_unit_test(laz_gives_what_las_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
