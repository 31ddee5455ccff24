/* The big numbers, and the signs that are built on them, against GMP's rationals. */
#include "exact/big.h"
#include "exact/meeting.h"
#include "exact/planes.h"
#include "exact/predicates.h"
#include "support/awkward.h"
#include "support/rational.h"

enum { ROOM = 40 * RPI_COORDINATE_LIMBS };

/* Rich in long carries and in cancellation. With `any_size`, from denormals up to the largest. */
static double random_double(test_random *random, bool any_size) {
    const double mantissas[] = {0,
                                1,
                                3,
                                0x1p32 - 1,
                                0x1p32 + 1,
                                0x1p53 - 1,
                                (double)(random_bits(random) >> 11),
                                (double)(random_bits(random) >> 11)};
    double mantissa = mantissas[random_below(random, COUNT_OF(mantissas))];
    int exponent = any_size ? (int)random_below(random, 1074 + 971 + 1) - 1074
                            : (int)random_below(random, 70) - 60;
    return ldexp(random_one_in(random, 2) ? mantissa : -mantissa, exponent);
}

static rp_vec3 random_vector(test_random *random, bool any_size) {
    double x = random_double(random, any_size), y = random_double(random, any_size);
    return vec3(x, y, random_double(random, any_size));
}

static void assert_big_equal(rpi_big big, rational expected) {
    assert_int_equal(big.sign, q_sign(expected));
    assert_true(big.sign ? big.limbs[0] && big.limbs[big.length - 1] : big.length == 0);
    mpq_t value;
    mpq_init(value);
    mpz_import(mpq_numref(value), (size_t)big.length, -1, sizeof *big.limbs, 0, 0, big.limbs);
    mpz_mul_si(mpq_numref(value), mpq_numref(value), big.sign);
    (big.exponent < 0 ? mpq_div_2exp
                      : mpq_mul_2exp)(value, value, (mp_bitcnt_t)(32 * fabs((double)big.exponent)));
    bool equal = mpq_equal(value, expected);
    mpq_clear(value);
    assert_true(equal);
}

TEST(sums_of_products_of_doubles) {
    test_random random = {1};
    uint32_t limbs[ROOM];
    rpi_arena arena = {limbs, 0};
    for (uint32_t round = 0; round < test_rounds(10000); round++) {
        rationals_release();
        arena.used = 0;
        double a[8], b[8];
        int count = 1 + (int)random_below(&random, COUNT_OF(a));
        rational sum = q_from(0);
        for (int i = 0; i < count; i++) {
            bool cancels = i % 2 && random_one_in(&random, 2);
            a[i] = cancels ? -b[i - 1] : random_double(&random, round % 4 == 0);
            b[i] = cancels ? nextafter(a[i - 1], round % 3 ? a[i - 1] : 0)
                           : random_double(&random, round % 4 == 0);
            assert_big_equal(rpi_big_of(&arena, a[i]), q_from(a[i]));
            sum = q_add(sum, q_mul(q_from(a[i]), q_from(b[i])));
        }
        assert_big_equal(rpi_big_dot_doubles(&arena, a, b, count), sum);
    }
}

TEST(formulas_of_big_numbers_and_their_ratios) {
    test_random random = {2};
    uint32_t limbs[ROOM];
    rpi_arena arena = {limbs, 0};
    for (uint32_t round = 0; round < test_rounds(3000); round++) {
        rationals_release();
        arena.used = 0;
        rpi_big3 big[3];
        rational3 exact[3];
        for (int i = 0; i < 3; i++) {
            rp_vec3 to = random_vector(&random, round % 8 == 0),
                    from = random_vector(&random, round % 8 == 0);
            for (int axis = 0; axis < 3; axis++) {
                rpi_big minuend = rpi_big_of(&arena, vec3_at(to, axis));
                big[i].at[axis] =
                    rpi_big_sub(&arena, minuend, rpi_big_of(&arena, vec3_at(from, axis)));
            }
            exact[i] = q3_sub(q3_from(to), q3_from(from));
        }
        rpi_big3 cross = rpi_big3_cross(&arena, &big[0], &big[1]);
        rational3 exact_cross = q3_cross(exact[0], exact[1]);
        assert_big_equal(cross.at[0], exact_cross.x);
        assert_big_equal(cross.at[1], exact_cross.y);
        assert_big_equal(cross.at[2], exact_cross.z);
        assert_big_equal(rpi_big_dot(&arena, cross.at, big[0].at, 3), q_from(0));
        if (q_sign(q3_dot(exact_cross, exact_cross))) {
            assert_vec3_near(vec3_normalize(rpi_big3_direction(&cross)), q3_direction(exact_cross),
                             1e-14);
        }

        rpi_big kept[2];
        kept[0] = rpi_big_dot(&arena, cross.at, big[2].at, 3);
        kept[1] = rpi_big_dot(&arena, big[0].at, big[1].at, 3);
        rpi_big_keep(&arena, 0, kept, 2);
        assert_int_equal(arena.used, kept[0].length + kept[1].length);
        rational above = q3_dot(exact_cross, exact[2]), below = q3_dot(exact[0], exact[1]);
        assert_big_equal(kept[0], above);
        assert_big_equal(kept[1], below);
        double ratio = rpi_big_ratio(kept[0], kept[1]);
        if (round % 8 && q_sign(above) && q_sign(below)) {
            double error = mpq_get_d(q_sub(q_div(q_mul(q_from(ratio), below), above), q_from(1)));
            assert_near(error, 0, 0x1p-50);
        }
    }
}

/* Often singular, or a step of a double from it. */
static rpi_affine random_affine(test_random *random, bool any_size) {
    if (any_size) {
        rp_vec3 x = random_vector(random, true), y = random_vector(random, true),
                z = random_vector(random, true);
        return (rpi_affine){x, y, random_one_in(random, 4) ? x : z, random_vector(random, true)};
    }
    rpi_affine a =
        rpi_affine_from(awkward_matrix(random, (matrix_kind)random_below(random, MATRIX_KINDS)).m);
    a.y = random_one_in(random, 8) ? vec3_scale(a.x, 3) : a.y;
    a.z = random_one_in(random, 3) ? vec3_sub(a.x, a.y) : a.z;
    a.z.x = random_one_in(random, 3) ? nudge(random, a.z.x) : a.z.x;
    return a;
}

static rational3 exact_point(const rpi_affine *a, rp_vec3 local) {
    rational3 sum = q3_along(q3_from(a->origin), q3_from(a->x), q_from(local.x));
    return q3_along(q3_along(sum, q3_from(a->y), q_from(local.y)), q3_from(a->z), q_from(local.z));
}

static bool is_zero(rational3 v) {
    return !q_sign(v.x) && !q_sign(v.y) && !q_sign(v.z);
}

TEST(handedness_rank_and_area) {
    test_random random = {3};
    uint32_t of_rank[4] = {0};
    for (uint32_t round = 0; round < test_rounds(4000); round++) {
        rationals_release();
        rpi_affine a = random_affine(&random, round % 8 == 0);
        rational3 x = q3_from(a.x), y = q3_from(a.y), z = q3_from(a.z);
        int volume = q_sign(q3_dot(q3_cross(x, y), z));
        int rank = (volume != 0) + !(is_zero(x) && is_zero(y) && is_zero(z)) +
                   !(is_zero(q3_cross(x, y)) && is_zero(q3_cross(y, z)) && is_zero(q3_cross(z, x)));
        assert_int_equal(rpi_handedness(&a), volume);
        assert_int_equal(rpi_exact_determinant_sign(&a), volume);
        assert_int_equal(rpi_rank_of(&a), rank);
        of_rank[rank]++;

        rpi_triangle triangle = {.placement = &a};
        rational3 corners[3];
        for (int i = 0; i < 3; i++) {
            triangle.corners[i] = lattice_point(&random, 1);
            corners[i] = exact_point(&a, triangle.corners[i]);
        }
        bool has_area =
            !is_zero(q3_cross(q3_sub(corners[1], corners[0]), q3_sub(corners[2], corners[0])));
        assert_int_equal(rpi_has_area(&triangle), has_area);
        assert_int_equal(rpi_exact_has_area(&triangle), has_area);
    }
    assert_true(of_rank[1] > 10 && of_rank[2] > 10 && of_rank[3] > 10);
}

static int sign_of(double value) {
    return (value > 0) - (value < 0);
}

/* The planes pass through the point, as nearly as doubles can say. */
TEST(the_side_of_a_plane_that_a_placed_point_is_on) {
    test_random random = {4};
    uint32_t on_plane = 0;
    for (uint32_t round = 0; round < test_rounds(4000); round++) {
        rationals_release();
        rpi_affine a = random_affine(&random, round % 8 == 0);
        rp_vec3 local = lattice_point(&random, 4);
        rp_plane plane = {
            round % 2 ? lattice_point(&random, 3) : random_vector(&random, round % 16 == 0), 0};
        double offset = nudge(&random, -vec3_dot(plane.normal, rpi_affine_point(&a, local)));
        plane.offset = isfinite(offset) ? offset : 0;
        int side = q_sign(
            q_add(q3_dot(q3_from(plane.normal), exact_point(&a, local)), q_from(plane.offset)));
        assert_int_equal(sign_of(rpi_height_above(plane, &a, local)), side);
        assert_int_equal(sign_of(rpi_exact_height(plane, &a, local)), side);
        on_plane += side == 0;
    }
    assert_true(on_plane > 10);
}

/* Two planes through one point of a ray, as nearly as doubles can say. */
TEST(the_order_in_which_a_ray_meets_planes) {
    test_random random = {5};
    uint32_t ties = 0;
    for (uint32_t round = 0; round < test_rounds(4000); round++) {
        rationals_release();
        rp_ray ray = {.t_min = -INFINITY, .t_max = INFINITY};
        ray.origin = round % 2 ? lattice_point(&random, 9) : random_point(&random, 9);
        ray.direction = round % 2 ? lattice_point(&random, 2) : random_direction(&random);
        rp_vec3 point = vec3_along(ray.origin, ray.direction, round % 3 ? 2 : 1.0 / 3);
        rp_plane planes[2];
        rpi_crossing crossings[2];
        rational t[2] = {NULL, NULL};
        for (int i = 0; i < 2; i++) {
            planes[i].normal = lattice_point(&random, 2);
            planes[i].offset = nudge(&random, -vec3_dot(planes[i].normal, point));
            rational3 normal = q3_from(planes[i].normal);
            rational rise = q3_dot(normal, q3_from(ray.direction));
            rational depth = q_sub(q_from(-planes[i].offset), q3_dot(normal, q3_from(ray.origin)));
            assert_int_equal(rpi_cross_plane(&ray, &planes[i], &crossings[i]), q_sign(rise) != 0);
            if (q_sign(rise)) {
                t[i] = q_div(depth, rise);
                assert_near(mpq_get_d(q_sub(t[i], q_from(crossings[i].t))), 0,
                            crossings[i].t_error);
            }
        }
        if (t[0] && t[1]) {
            rpi_ray_point first = {&crossings[0], NULL}, second = {&crossings[1], NULL};
            rational3 at = q3_along(q3_from(ray.origin), q3_from(ray.direction), t[0]);
            assert_int_equal(rpi_crossing_order(&ray, first, second), q_sign(q_sub(t[0], t[1])));
            assert_int_equal(
                rpi_crossing_side(&ray, first, planes[1]),
                q_sign(q_add(q3_dot(q3_from(planes[1].normal), at), q_from(planes[1].offset))));
            ties += mpq_equal(t[0], t[1]) != 0;
        }
    }
    assert_true(ties > 10);
}

/* Tiny or huge, with every bit of its mantissa in use. */
static double extreme(test_random *random, int digits, int least, int most) {
    double mantissa = (double)(random_bits(random) >> (64 - digits) | 1);
    return ldexp(random_one_in(random, 2) ? mantissa : -mantissa,
                 random_one_in(random, 2) ? least : most - digits);
}

static rp_vec3 extreme_vector(test_random *random, bool of_floats) {
    double v[3];
    for (int i = 0; i < 3; i++) {
        v[i] = of_floats ? extreme(random, FLT_MANT_DIG, -149, FLT_MAX_EXP)
                         : extreme(random, DBL_MANT_DIG, -1074, DBL_MAX_EXP);
    }
    return vec3(v[0], v[1], v[2]);
}

/* These fill the arenas nearly to their ends, where AddressSanitizer watches. */
TEST(crossings_whose_numbers_span_every_exponent) {
    test_random random = {6};
    uint32_t hits = 0;
    for (uint32_t round = 0; round < test_rounds(100); round++) {
        rationals_release();
        rp_ray ray = {.origin = extreme_vector(&random, false)};
        ray.direction = extreme_vector(&random, false);
        rpi_affine placements[2];
        rpi_triangle triangles[2];
        rpi_crossing crossing;
        rational t[2];
        for (int k = 0; k < 2; k++) {
            rpi_affine *a = &placements[k];
            rp_vec3 *columns[] = {&a->x, &a->y, &a->z, &a->origin};
            for (int i = 0; i < 4; i++) {
                *columns[i] = extreme_vector(&random, false);
            }
            triangles[k] = (rpi_triangle){.placement = a};
            rational3 corners[3], direction = q3_from(ray.direction);
            for (int i = 0; i < 3; i++) {
                triangles[k].corners[i] = extreme_vector(&random, true);
                corners[i] = q3_sub(exact_point(a, triangles[k].corners[i]), q3_from(ray.origin));
            }
            int turns = 0;
            for (int i = 0; i < 3; i++) {
                turns += q_sign(q3_dot(q3_cross(corners[i], corners[(i + 1) % 3]), direction));
            }
            assert_int_equal(rpi_exact_cross(&ray, &triangles[k], &crossing), turns * turns == 9);
            hits += turns * turns == 9;
            rational3 normal =
                q3_cross(q3_sub(corners[1], corners[0]), q3_sub(corners[2], corners[0]));
            t[k] = q_div(q3_dot(normal, corners[0]), q3_dot(normal, direction));
        }
        assert_int_equal(rpi_exact_order(&ray, (rpi_ray_point){&crossing, &triangles[0]},
                                         (rpi_ray_point){&crossing, &triangles[1]}),
                         q_sign(q_sub(t[0], t[1])));
        triangles[1].placement = triangles[0].placement;
        triangles[1].corners[2] = triangles[0].corners[2];
        assert_true(rpi_triangles_meet(&triangles[0], &triangles[1]));
    }
    assert_true(hits > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_of_products_of_doubles),
        cmocka_unit_test(formulas_of_big_numbers_and_their_ratios),
        cmocka_unit_test(handedness_rank_and_area),
        cmocka_unit_test(the_side_of_a_plane_that_a_placed_point_is_on),
        cmocka_unit_test(the_order_in_which_a_ray_meets_planes),
        cmocka_unit_test(crossings_whose_numbers_span_every_exponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
