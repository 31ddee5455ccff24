/* The matrix helpers, and the texts of statuses and kernel sets. */
#include "support/awkward.h"

#include <stdio.h>
#include <string.h>

TEST(rotations_follow_the_right_hand) {
    for (int axis = 0; axis < 3; axis++) {
        rp_mat4 turn = rp_mat4_rotation(vec3_scale(vec3_axis(axis), 1e-200), RP_PI / 2);
        assert_vec3_near(rp_mat4_point(turn, vec3_axis((axis + 1) % 3)), vec3_axis((axis + 2) % 3),
                         1e-15);
    }
    rp_mat4 third = rp_mat4_rotation(vec3(5, 5, 5), 2 * RP_PI / 3);
    assert_vec3_near(rp_mat4_point(third, vec3(1, 2, 3)), vec3(3, 1, 2), 1e-14);
}

TEST(the_inner_matrix_applies_first) {
    rp_mat4 both =
        rp_mat4_multiply(rp_mat4_translation(vec3(1, 2, 3)), rp_mat4_scaling(vec3(2, 3, 4)));
    assert_vec3_near(rp_mat4_point(both, vec3(1, 1, 1)), vec3(3, 5, 7), 0);
    assert_vec3_near(rp_mat4_direction(both, vec3(1, 1, 1)), vec3(2, 3, 4), 0);
    const float floats[16] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1};
    assert_memory_equal(rp_mat4_from_floats(floats).m, both.m, sizeof both.m);
}

TEST(sixteen_zeros_are_the_identity) {
    rp_mat4 zeros = {{0}}, inverse;
    rp_mat4 move = rp_mat4_translation(vec3(1, 0, 0));
    rp_vec3 point = {1, 2, 3};
    assert_vec3_near(rp_mat4_point(zeros, point), point, 0);
    assert_vec3_near(rp_mat4_direction(zeros, point), point, 0);
    assert_vec3_near(rp_mat4_point(rp_mat4_multiply(zeros, move), point), vec3(2, 2, 3), 0);
    assert_vec3_near(rp_mat4_point(rp_mat4_multiply(move, zeros), point), vec3(2, 2, 3), 0);
    assert_ok(rp_mat4_invert(zeros, &inverse));
    assert_vec3_near(rp_mat4_point(inverse, point), point, 0);
}

TEST(an_inverse_undoes_at_any_scale) {
    test_random random = {1};
    for (int i = 0; i < 300; i++) {
        double scale = pow(10, i % 120 - 60);
        rp_mat4 matrix = rp_mat4_multiply(rp_mat4_scaling(vec3(scale, scale, -scale)),
                                          awkward_matrix(&random, MATRIX_LATTICE + i % 3));
        rp_mat4 inverse;
        rp_vec3 point = random_point(&random, 1);
        assert_ok(rp_mat4_invert(matrix, &inverse));
        assert_vec3_near(rp_mat4_point(inverse, rp_mat4_point(matrix, point)), point, 1e-10);
    }
}

TEST(some_matrices_have_no_inverse) {
    rp_mat4 inverse;
    assert_status(rp_mat4_invert(rp_mat4_scaling(vec3(1, 0, 1)), &inverse), RP_ERROR_SINGULAR);
    assert_status(rp_mat4_invert(rp_mat4_scaling(vec3(1, NAN, 1)), &inverse), RP_ERROR_MATRIX);
    assert_status(rp_mat4_invert(rp_perspective(1, 1, 1, 2, RP_OPENGL), &inverse),
                  RP_ERROR_NOT_AFFINE);
    assert_status(rp_mat4_invert(rp_mat4_identity(), NULL), RP_ERROR_NULL);
}

TEST(each_status_has_its_own_message) {
    for (int status = RP_OK; status <= RP_ERROR_FILE; status++) {
        for (int other = -1; other < status; other++) {
            assert_string_not_equal(rp_status_message((rp_status)status),
                                    rp_status_message((rp_status)other));
        }
    }
}

TEST(the_version_and_the_kernel_sets_have_names) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", RP_VERSION_MAJOR, RP_VERSION_MINOR,
             RP_VERSION_PATCH);
    assert_string_equal(rp_version(), version);
    const char *last = NULL;
    FOR_EACH_ISA(host) {
        last = rp_isa_name((rp_isa)host.isa);
    }
    assert_string_equal(rp_isa_name(RP_ISA_BEST), last);
    assert_string_equal(rp_isa_name(RP_ISA_SCALAR), "scalar");
    assert_true(rp_isa_supported(RP_ISA_SCALAR) && rp_isa_supported(RP_ISA_BEST));
    assert_null(rp_isa_name((rp_isa)(RP_ISA_AVX512 + 1)));
    assert_false(rp_isa_supported((rp_isa)(RP_ISA_AVX512 + 1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_follow_the_right_hand),
        cmocka_unit_test(the_inner_matrix_applies_first),
        cmocka_unit_test(sixteen_zeros_are_the_identity),
        cmocka_unit_test(an_inverse_undoes_at_any_scale),
        cmocka_unit_test(some_matrices_have_no_inverse),
        cmocka_unit_test(each_status_has_its_own_message),
        cmocka_unit_test(the_version_and_the_kernel_sets_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
