/* Sections, against rational arithmetic, counted cells and formulas. */
#include "bodies.h"
#include "support/allocator.h"

static int make_list(void **state) {
    return rp_outline_list_create(NULL, (rp_outline_list **)state) != RP_OK;
}

static int free_list(void **state) {
    rp_outline_list_destroy(*state);
    return 0;
}

/* Zeros if nothing is cut. */
static rp_outline section_of(const test_scene *scene, rp_plane plane, const rp_filter *filter,
                             rp_outline_list *list) {
    rp_outline outline = RP_INIT(rp_outline);
    assert_ok(rp_section(scene->scene, plane, filter, list));
    rp_outline_list_get(list, 0, &outline);
    return outline;
}

/* Checks that they are closed and in the plane. Anticlockwise about -normal counts as positive. */
static double signed_area_of_loops(const rp_outline_list *list, rp_outline outline,
                                   rp_plane plane) {
    double area = 0, length = 0;
    for (uint32_t i = 0; i < outline.loop_count; i++) {
        rp_loop loop = RP_INIT(rp_loop);
        assert_ok(rp_outline_list_loop(list, outline.first_loop + i, &loop));
        assert_true(loop.closed);
        for (size_t k = 0; k < loop.point_count; k++) {
            rp_vec3 from = loop.points[k], to = loop.points[(k + 1) % loop.point_count];
            assert_near(vec3_dot(plane.normal, from) + plane.offset, 0, 1e-5);
            area -= vec3_dot(vec3_cross(from, to), vec3_normalize(plane.normal)) / 2;
            length += vec3_length(vec3_sub(to, from));
        }
    }
    assert_near(length, outline.length, 1e-9);
    return area;
}

static double exact_section_length(const placed_mesh *placed, rp_plane plane) {
    double length = 0;
    for (size_t first = 0; first < (size_t)3 * placed->mesh->triangle_count; first += 3) {
        rp_vec3 ends[2] = {{0, 0, 0}, {0, 0, 0}};
        for (size_t i = 0; i < 3; i++) {
            rational3 from = exact_vertex(placed, placed->mesh->indices[first + i]),
                      to = exact_vertex(placed, placed->mesh->indices[first + (i + 1) % 3]);
            rational start = exact_height(plane, from), end = exact_height(plane, to);
            if ((q_sign(start) < 0) != (q_sign(end) < 0)) {
                ends[q_sign(start) < 0] =
                    q3_rounded(q3_along(from, q3_sub(to, from), q_div(start, q_sub(start, end))));
            }
        }
        length += vec3_length(vec3_sub(ends[1], ends[0]));
        rationals_release();
    }
    return length;
}

static void loops_close_and_have_the_exact_length(void **state) {
    test_random random = {1};
    for (uint32_t round = 0; round < test_rounds(300); round++) {
        test_scene scene = scene_open(NULL);
        test_mesh mesh = random_tetrahedra(&random);
        placed_mesh body = {&mesh, RP_INIT(rp_object), 0, false};
        body.object.transform =
            awkward_matrix(&random, (matrix_kind)random_below(&random, MATRIX_SHEARED + 1));
        scene_place(&scene, scene_own_mesh(&scene, &mesh, round % 2 ? RP_DEFER_INDEX : 0),
                    body.object.transform);
        rp_vec3 normal = vec3_add(lattice_point(&random, 1), vec3(0, 0, round % 2 ? 2 : -3));
        rp_plane plane = {normal, -vec3_dot(normal, placed_corner(&body, 0, 0))};
        rp_outline outline = section_of(&scene, plane, NULL, *state);
        assert_near(outline.length, exact_section_length(&body, plane), 1e-5);
        double area = signed_area_of_loops(*state, outline, plane);
        if (mesh.triangle_count == 4) {
            assert_near(outline.area, fabs(area), 1e-9);
        }
        scene_close(&scene);
        mesh_free(&mesh);
    }
}

/* Boxes on a lattice overlap and face either way, and the whole is turned about z. */
static void the_area_is_that_of_the_cells_that_are_wound_round(void **state) {
    enum { REACH = 4, BOX_COUNT = 5 };
    test_random random = {2};
    for (uint32_t round = 0; round < test_rounds(400); round++) {
        int windings[2 * REACH][2 * REACH] = {{0}}, cells = 0, kept_cells = 0;
        test_mesh mesh = mesh_reserve(8 * BOX_COUNT, 12 * BOX_COUNT);
        for (int box = 0; box < BOX_COUNT; box++) {
            rp_vec3 a = lattice_point(&random, REACH), b = lattice_point(&random, REACH);
            add_box(&mesh, vec3(a.x, a.y, -1 - box), vec3(b.x, b.y, 1 + box));
            for (int cell = 0; cell < 4 * REACH * REACH; cell++) {
                int x = cell % (2 * REACH) - REACH, y = cell / (2 * REACH) - REACH;
                windings[x + REACH][y + REACH] +=
                    ((x >= a.x) - (x >= b.x)) * ((y >= a.y) - (y >= b.y));
            }
        }
        for (int cell = 0; cell < 4 * REACH * REACH; cell++) {
            bool held = windings[cell % (2 * REACH)][cell / (2 * REACH)] != 0;
            cells += held;
            kept_cells += held && cell % (2 * REACH) - REACH >= -1;
        }
        test_scene scene = scene_open(NULL);
        rp_mat4 turn = rp_mat4_rotation(vec3_axis(2), round % 4 ? round : 0);
        scene_place(&scene, scene_own_mesh(&scene, &mesh, 0), turn);
        const rp_plane planes[] = {{{0, 0, 3}, 0.9}, {rp_mat4_direction(turn, vec3_axis(0)), 1}};
        assert_near(section_of(&scene, planes[0], NULL, *state).area, cells, 1e-9);
        assert_near(section_of(&scene, planes[0],
                               RP_WITH(rp_filter, .clip = planes, .clip_count = 2), *state)
                        .area,
                    kept_cells, 1e-9);
        scene_close(&scene);
        mesh_free(&mesh);
    }
}

static void a_plane_does_not_pass_between_two_spellings_of_zero(void **state) {
    test_random random = {3};
    test_mesh halves = mesh_reserve(16, 24);
    add_box(&halves, vec3(0, -1, -1), vec3(1, 1, 1));
    test_mesh soup = mesh_unweld(&halves);
    for (uint32_t round = 0; round < 50; round++) {
        for (uint32_t i = 0; i < soup.vertex_count; i++) {
            rp_vec3 corner = mesh_corner(&halves, i / 3, i % 3);
            corner.x =
                corner.x == 0 && i / 3 >= 2 && random_one_in(&random, 2) ? 2.7e-16 : corner.x;
            mesh_set_vertex(&soup, i, corner);
        }
        test_scene scene = scene_open(NULL);
        scene_place_at(&scene, scene_own_mesh(&scene, &soup, 0), 0, 0, 0);
        const rp_plane plane = {{-1, 0, 0}, 0};
        rp_outline outline = section_of(&scene, plane, NULL, *state);
        assert_true(outline.solid && outline.loop_count == 1);
        assert_near(signed_area_of_loops(*state, outline, plane), 4, 1e-12);
        scene_close(&scene);
    }
    mesh_free(&soup);
    mesh_free(&halves);
}

static void shapes_are_cut_within_their_facets_error(void **state) {
    const struct {
        rp_shape_kind kind;
        double length, area;
    } shapes[] = {{RP_SHAPE_BOX, 12, 8},
                  {RP_SHAPE_SPHERE, 1.6 * RP_PI, 0.64 * RP_PI},
                  {RP_SHAPE_CAPSULE, 1.6 * RP_PI + 8, 0.64 * RP_PI + 6.4},
                  {RP_SHAPE_CYLINDER, 11.2, 6.4}};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        test_scene scene = scene_open(NULL);
        scene_place(&scene, scene_own_shape(&scene, shapes[i / 2].kind, vec3(1, 2, 1), 1),
                    rp_mat4_scaling(vec3(i % 2 ? -1 : 1, 1, 1)));
        const rp_plane plane = {{0, 0, 1e-200}, 0.6e-200};
        rp_outline outline = section_of(&scene, plane, NULL, *state);
        assert_int_equal(outline.loop_count, 1);
        assert_near(outline.length, shapes[i / 2].length, 2e-4);
        assert_near(outline.area, shapes[i / 2].area, 2e-4);
        assert_near(signed_area_of_loops(*state, outline, plane), outline.area, 1e-9);
        scene_close(&scene);
    }
}

static void open_meshes_and_clip_planes_leave_loops_open(void **state) {
    test_random random = {4};
    test_mesh grid = mesh_grid(9);
    mesh_shuffle(&grid, &random);
    for (size_t first = 0; first < (size_t)3 * grid.triangle_count; first += 6) {
        uint32_t corner = grid.indices[first];
        grid.indices[first] = grid.indices[first + 1];
        grid.indices[first + 1] = corner;
    }
    test_scene scene = scene_of_box(vec3(0, 0, 1), vec3(9, 9, 2));
    scene_place_at(&scene, scene_own_mesh(&scene, &grid, 0), 0, 0, 0);
    const rp_plane clip = {{0, -1, 0}, 6.5};
    section_of(&scene, (rp_plane){{1, 0, 0}, -4.25},
               RP_WITH(rp_filter, .clip = &clip, .clip_count = 1), *state);
    assert_int_equal(rp_outline_list_count(*state), 2);
    for (size_t i = 0; i < 2; i++) {
        rp_outline outline = RP_INIT(rp_outline);
        rp_loop loop = RP_INIT(rp_loop);
        assert_ok(rp_outline_list_get(*state, i, &outline));
        assert_ok(rp_outline_list_loop(*state, outline.first_loop, &loop));
        assert_true(outline.object == i + 1 && outline.loop_count == 1 && !loop.closed);
        assert_near(outline.length, i ? 6.5 : 14, 1e-9);
        assert_near(outline.area, i ? 0 : 6.5, 1e-9);
    }
    assert_status(rp_outline_list_loop(*state, 2, &RP_INIT(rp_loop)), RP_ERROR_INDEX);
    assert_status(rp_section(scene.scene, (rp_plane){{0, 0, 0}, 1}, NULL, *state), RP_ERROR_PLANE);
    scene_close(&scene);
    mesh_free(&grid);
}

/* The area comes from a sweep that knows nothing of the caps' segments. */
static void loops_close_along_caps(void **state) {
    test_mesh mesh = mesh_reserve(16, 24);
    add_box(&mesh, vec3(-2, -2, -2), vec3(2, 2, 2));
    add_box(&mesh, vec3(1, -1, -1), vec3(-1, 1, 1));
    test_scene scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_mesh(&scene, &mesh, RP_COPY_BUFFERS), 0, 0, 0);
    mesh_free(&mesh);
    rp_plane level = {{0, 0, 1}, 0}, clip[3] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}};
    rp_filter filter = *RP_WITH(rp_filter, .flags = RP_CAP, .clip = clip, .clip_count = 2);
    rp_outline quarter = section_of(&scene, level, &filter, *state);
    assert_int_equal(quarter.loop_count, 1);
    assert_near(quarter.length, 8, 1e-9);
    assert_near(signed_area_of_loops(*state, quarter, level), 3, 1e-9);

    test_random random = {9};
    for (uint32_t round = 0; round < test_rounds(200); round++) {
        rp_plane plane = {random_point(&random, 1), random_between(&random, -0.3, 0.3)};
        filter.clip_count = 1 + round % 3;
        for (uint32_t i = 0; i < filter.clip_count; i++) {
            clip[i] = (rp_plane){random_point(&random, 1), random_between(&random, -0.5, 1)};
        }
        rp_outline outline = section_of(&scene, plane, &filter, *state);
        assert_near(signed_area_of_loops(*state, outline, plane), outline.area, 1e-6);
    }
    scene_close(&scene);
}

TEST(a_list_stays_whole_when_memory_runs_out) {
    test_mesh ball = mesh_ball(300, 0.1);
    test_scene scene = scene_of_box(vec3(4, 4, 4), vec3(5, 5, 5));
    scene_place_at(&scene, scene_own_mesh(&scene, &ball, 0), 0, 0, 0);
    rp_status status = RP_ERROR_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        test_allocator allocator = {0};
        rp_host host = allocator_host(&allocator);
        rp_outline_list *list = NULL;
        assert_ok(rp_outline_list_create(&host, &list));
        rp_outline outline = section_of(&scene, (rp_plane){{1, 0, 0}, -4.5}, NULL, list);
        allocator.failing_call = allocator.calls + failing;
        status = rp_section(scene.scene, (rp_plane){{1, 0, 0}, 0}, NULL, list);
        assert_status(status, allocator.failures ? RP_ERROR_MEMORY : RP_OK);
        assert_ok(rp_outline_list_get(list, 0, &outline));
        assert_int_equal(outline.object, status == RP_OK ? 2 : 1);
        rp_outline_list_destroy(list);
        assert_int_equal(allocator.bytes, 0);
    }
    scene_close(&scene);
    mesh_free(&ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_close_and_have_the_exact_length),
        cmocka_unit_test(the_area_is_that_of_the_cells_that_are_wound_round),
        cmocka_unit_test(a_plane_does_not_pass_between_two_spellings_of_zero),
        cmocka_unit_test(shapes_are_cut_within_their_facets_error),
        cmocka_unit_test(open_meshes_and_clip_planes_leave_loops_open),
        cmocka_unit_test(loops_close_along_caps),
        cmocka_unit_test(a_list_stays_whole_when_memory_runs_out)};
    return cmocka_run_group_tests(tests, make_list, free_list);
}
