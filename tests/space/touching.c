/* Whether two primitives touch, against GMP. */
#include "brute.h"

#include "support/rational.h"
#include <string.h>

static rational3 exact_corner(const rp_mat4 *matrix, const float *local) {
    const double *m = matrix->m;
    rational3 point = q3_from(vec3(m[12], m[13], m[14]));
    for (size_t i = 0; i < 3; i++) {
        point =
            q3_along(point, q3_from(vec3(m[4 * i], m[4 * i + 1], m[4 * i + 2])), q_from(local[i]));
    }
    return point;
}

static bool is_parted_by(rational3 axis, const rational3 corners[6]) {
    rational along[6];
    for (int i = 0; i < 6; i++) {
        along[i] = q3_dot(axis, corners[i]);
    }
    int above = 0, below = 0;
    for (int i = 0; i < 9; i++) {
        int order = mpq_cmp(along[i / 3], along[3 + i % 3]);
        above += order > 0;
        below += order < 0;
    }
    return above == 9 || below == 9;
}

/* If they are apart, the line between their nearest points parts them. It joins two corners, or is
 * square to a side, to two sides or to a face. */
static bool touch_exactly(const rational3 corners[6]) {
    rational3 sides[6];
    for (int i = 0; i < 6; i++) {
        sides[i] = q3_sub(corners[i / 3 * 3 + (i + 1) % 3], corners[i]);
    }
    bool parted = is_parted_by(q3_cross(sides[0], sides[1]), corners) ||
                  is_parted_by(q3_cross(sides[3], sides[4]), corners);
    for (int i = 0; i < 9 && !parted; i++) {
        rational3 a = sides[i / 3], b = sides[3 + i % 3];
        rational3 between = q3_sub(corners[i / 3], corners[3 + i % 3]);
        parted = is_parted_by(q3_cross(a, b), corners) || is_parted_by(between, corners) ||
                 is_parted_by(q3_cross(a, q3_cross(between, a)), corners) ||
                 is_parted_by(q3_cross(b, q3_cross(between, b)), corners);
    }
    return !parted;
}

static rp_id add_primitive(test_scene *scene, test_random *random, rp_mat4 matrix, bool level,
                           double scale, rational3 exact[3]) {
    static const rp_topology topologies[] = {RP_POINTS, RP_LINES, RP_TRIANGLES};
    uint32_t count = random_one_in(random, 2) ? 3 : 1 + random_below(random, 3);
    float positions[3][3];
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 point = vec3_scale(lattice_point(random, 1 + level), scale);
        memcpy(positions[i], (float[]){(float)point.x, (float)point.y, level ? 0 : (float)point.z},
               sizeof positions[i]);
    }
    for (uint32_t i = 0; i < 3; i++) {
        exact[i] = exact_corner(&matrix, positions[i < count ? i : count - 1]);
    }
    const rp_mesh_desc *desc =
        RP_WITH(rp_mesh_desc, .flags = RP_COPY_BUFFERS, .topology = topologies[count - 1],
                .positions = positions[0], .vertex_count = count);
    return scene_place(scene, scene_own_desc(scene, desc), matrix);
}

TEST(touching_is_exact) {
    const double scales[] = {1, 1, 1, 0x1p-100, 0x1p100}, stretches[] = {1, 1, 1, 1e-150, 1e150};
    uint32_t touching = 0, rounds = test_rounds(1500);
    for (uint32_t seed = 0; seed < rounds; seed++) {
        test_random random = {seed};
        test_scene scene = scene_open(NULL);
        double stretch = stretches[random_below(&random, 5)];
        rp_mat4 first =
            rp_mat4_multiply(rp_mat4_scaling(vec3(stretch, stretch, stretch)),
                             awkward_matrix(&random, MATRIX_LATTICE + random_below(&random, 3)));
        rp_mat4 second = first;
        for (int i = 0; i < 15 && seed % 2; i++) {
            second.m[i] =
                i % 4 < 3 && random_one_in(&random, 6) ? nudge(&random, second.m[i]) : second.m[i];
        }
        bool level = random_one_in(&random, 3);
        double scale = scales[random_below(&random, 5)];
        rational3 corners[6];
        rp_id own = add_primitive(&scene, &random, first, level, scale, corners);
        rp_id other = add_primitive(&scene, &random, second, level, scale, corners + 3);
        bool expected = touch_exactly(corners);
        rp_hit hit = RP_INIT(rp_hit);
        assert_ok(rp_touch(scene.scene, BODY(own), NULL, &hit, NULL));
        if (hit.object != (expected ? other : 0)) {
            fail_msg("seed %u: they %s", seed, expected ? "touch" : "do not touch");
        }
        assert_ok(rp_gap(scene.scene, BODY(other), INFINITY, NULL, &hit, NULL));
        assert_int_equal(hit.object, own);
        assert_int_equal(hit.distance == 0, expected);
        touching += expected;
        rationals_release();
        scene_close(&scene);
    }
    assert_in_range(touching, rounds / 5, rounds - rounds / 5);
}

static uint64_t count_touching(const test_scene *scene, rp_id id, rp_element element) {
    rp_selection *found = selection_of(element);
    assert_ok(rp_select_touching(scene->scene, BODY(id), NULL, NULL, found));
    uint64_t count = rp_selection_count(found, 0);
    rp_selection_destroy(found);
    return count;
}

TEST(a_crate_touches_its_floor_with_its_bottom) {
    test_scene scene = scene_open(NULL);
    rp_mat4 turned = rp_mat4_rotation(vec3(1, 2, 3), 1);
    rp_id floor = scene_add_box(&scene, vec3(-9, -1, -9), vec3(9, 0, 9), turned);
    scene_add_box(&scene, vec3(-1, 0, -1), vec3(1, 2, 1), turned);
    scene_add_box(&scene, vec3(3, 1e-30, 3), vec3(4, 1, 4), turned);
    assert_int_equal(count_touching(&scene, floor, RP_ELEMENT_OBJECTS), 1);
    assert_int_equal(count_touching(&scene, floor, RP_ELEMENT_FACES), 10);
    assert_int_equal(count_touching(&scene, floor, RP_ELEMENT_VERTICES), 4);
    /* All but the top's four sides and its diagonal, each of which two triangles have. */
    assert_int_equal(count_touching(&scene, floor, RP_ELEMENT_EDGES), 36 - 10);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_exact),
        cmocka_unit_test(a_crate_touches_its_floor_with_its_bottom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
