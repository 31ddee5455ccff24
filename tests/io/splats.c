/* The three formats of Gaussian splats. */
#include "io/loading.h"

#include <stdlib.h>
#include <string.h>

static void assert_floats_near(const float *values, const double *expected, size_t count,
                               double tolerance) {
    for (size_t i = 0; i < count; i++) {
        assert_near(values[i], expected[i], tolerance);
    }
}

TEST(a_ply_holds_logarithms_and_a_logit) {
    rp_model_part part = part_of(load_path(SEEDS "/ply/splats.ply"), 0, RP_PART_POINTS);
    assert_floats_near(part.deviations, (double[]){1, 0.3678794, 2.7182818}, 3, 1e-6);
    assert_floats_near(part.rotations, (double[]){2, 0, 0, 0}, 4, 0);
    assert_near(part.opacities[0], 0.8807971, 1e-6);
    assert_memory_equal(part.colors, ((uint8_t[]){128, 199, 56, 255}), 4);
}

TEST(a_compressed_ply_holds_steps_within_a_chunk) {
    const loaded *file = load_path(SEEDS "/ply/packed-splats.ply");
    rp_model_part part = part_of(file, 0, RP_PART_POINTS);
    assert_vec3_near(point_of(file, RP_PART_POINTS, 0), vec3(1, 0, 3 * 1024 / 2047.0), 1e-6);
    assert_floats_near(part.deviations, (double[]){0.3678794, 0.3678794, 1}, 3, 1e-6);
    assert_floats_near(part.rotations, (double[]){0, 0, 1, 0}, 4, 1e-3);
    assert_near(part.opacities[0], 1, 0);
    assert_memory_equal(part.colors, ((uint8_t[]){16, 32, 48, 255}), 4);

    const byte_list *bytes = read_file(SEEDS "/ply/packed-splats.ply");
    strstr(bytes->data, "chunk")[0] = 'x';
    assert_contains(refusal_of_bytes("m", bytes->data, bytes->size), "need a chunk for each 256");
}

TEST(a_splat_file_holds_rows) {
    const loaded *file = load_path(SEEDS "/splat/two.splat");
    rp_model_part part = part_of(file, 0, RP_PART_POINTS);
    assert_vec3_near(point_of(file, RP_PART_POINTS, 1), vec3(4, 5, 6), 0);
    assert_floats_near(part.deviations, (double[]){0.1, 0.2, 0.3}, 3, 1e-6);
    assert_floats_near(part.rotations + 4, (double[]){0, 0.5, 0, -0.5}, 4, 0);
    assert_near(part.opacities[0], 0.2, 1e-6);
    assert_memory_equal(part.colors, ((uint8_t[]){9, 8, 7, 255}), 4);
    assert_contains(refusal_of_bytes("m.splat", read_file(SEEDS "/splat/two.splat")->data, 63),
                    "ends within a splat");
}

TEST(without_the_flag_splats_are_points) {
    static const char *const paths[] = {SEEDS "/ply/splats.ply", SEEDS "/ply/packed-splats.ply",
                                        SEEDS "/splat/two.splat"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const byte_list *bytes = read_file(paths[i]);
        rp_model_part part =
            part_of(load_bytes(paths[i], bytes->data, bytes->size, 0), 0, RP_PART_POINTS);
        assert_true(!part.deviations && !part.rotations && !part.opacities && !part.colors);
    }
}

TEST(with_the_flag_a_ray_hits_them) {
    const byte_list *bytes = read_file(SEEDS "/splat/two.splat");
    bytes->data[32 + 27] = (char)255; /* the second one's opacity */
    rp_hit hit = hit_at(load_bytes("m.splat", bytes->data, bytes->size, RP_LOAD_SPLATS), 4, 5);
    assert_true(hit.kind == RP_HIT_SPLAT && hit.ends[0] == 1);
    assert_int_equal(hit_at(load_bytes("m.splat", bytes->data, bytes->size, 0), 4, 5).kind,
                     RP_HIT_NONE);
}

TEST(a_splat_whose_shape_is_no_number_keeps_its_number_and_is_no_geometry) {
    const byte_list *bytes = read_file(SEEDS "/splat/two.splat");
    memcpy(bytes->data + 12, &(float){NAN}, sizeof(float));
    const loaded *file = load_bytes("m.splat", bytes->data, bytes->size, RP_LOAD_SPLATS);
    assert_contains(only_warning(file), "skipped 1 primitive");
    assert_vec3_near(bounds_of(file).min, vec3(4, 5, 6), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ply_holds_logarithms_and_a_logit),
        cmocka_unit_test(a_compressed_ply_holds_steps_within_a_chunk),
        cmocka_unit_test(a_splat_file_holds_rows),
        cmocka_unit_test(without_the_flag_splats_are_points),
        cmocka_unit_test(with_the_flag_a_ray_hits_them),
        cmocka_unit_test(a_splat_whose_shape_is_no_number_keeps_its_number_and_is_no_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
