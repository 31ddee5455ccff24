/* Selecting edges, against a selection of lines that lie on the same sides. */
#include "support/cameras.h"
#include "terrain.h"

static rp_id add_sides_as_lines(terrain *land, uint32_t indices[2 * MOST_SIDES]) {
    for (uint32_t side = 0; side < 3 * land->mesh.triangle_count; side++) {
        indices[2 * (size_t)side] = land->mesh.indices[side];
        indices[2 * side + 1] = land->mesh.indices[side - side % 3 + (side + 1) % 3];
    }
    rp_mesh_desc desc = mesh_desc(&land->mesh, 0, NULL);
    desc.topology = RP_LINES;
    desc.indices = indices;
    desc.index_count *= 2;
    return scene_place(&land->scene, scene_own_desc(&land->scene, &desc), land->transform);
}

/* In one region or volume, into both selections. */
static void select_at_random(const terrain *land, test_random *random, rp_select_options options,
                             rp_selection *const selections[2]) {
    rp_vec3 centre = rp_mat4_point(land->transform, vec3(CELLS / 2.0, CELLS / 2.0, 0));
    rp_camera camera = random_camera(random, centre, 12);
    drawn_point at = draw_point(&camera, vec3_add(centre, random_point(random, 2)));
    rp_plane clip = {random_direction(random), 0};
    clip.offset = 1 - vec3_dot(clip.normal, centre);
    const rp_filter *filter =
        RP_WITH(rp_filter, .clip = &clip, .clip_count = random_below(random, 2));
    const rp_region *circle =
        RP_WITH(rp_region, .kind = RP_REGION_CIRCLE, .radius = camera.viewport.height / 4,
                .point_count = 1, .points = &(rp_vec2){at.x, at.y});
    const rp_volume *ball = RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre = centre,
                                    .radius = random_between(random, 1, 4));
    bool in_space = random_one_in(random, 3);
    options.flags |= !in_space && random_one_in(random, 2) ? RP_SELECT_VISIBLE : 0;
    for (int i = 0; i < 2; i++) {
        assert_ok(
            in_space
                ? rp_select_volume(land->scene.scene, ball, &options, filter, selections[i])
                : rp_select(land->scene.scene, &camera, circle, &options, filter, selections[i]));
    }
}

TEST(an_edge_is_selected_as_a_line_is) {
    test_random random = {2};
    rp_selection *edges = NULL, *lines = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_EDGES, NULL, &edges));
    assert_ok(rp_selection_create(RP_ELEMENT_FACES, NULL, &lines));
    uint64_t total = 0;
    for (uint32_t round = 0; round < test_rounds(60); round++) {
        terrain land;
        uint32_t indices[2 * MOST_SIDES];
        terrain_open(&land, &random);
        rp_id wire = add_sides_as_lines(&land, indices);
        rp_select_options options =
            *RP_WITH(rp_select_options, .crease_angle = random_between(&random, 0.1, 0.9));
        options.flags |= random_one_in(&random, 2) ? RP_SELECT_CREASES_ONLY : 0;
        options.flags |= random_one_in(&random, 3) ? RP_SELECT_ENCLOSED : 0;
        select_at_random(&land, &random, options, (rp_selection *[]){edges, lines});
        bool expected[MOST_SIDES] = {false};
        uint32_t side_count = 3 * land.mesh.triangle_count;
        for (uint32_t side = 0; side < side_count; side++) {
            bool as_line = rp_selection_contains(lines, wire, side);
            assert_int_equal(rp_selection_contains(edges, wire, 3 * side) || !as_line, true);
            bool counts =
                as_line && angle_at_side(&land, side) >
                               (options.flags & RP_SELECT_CREASES_ONLY ? options.crease_angle : -1);
            for (uint32_t other = 0; counts && other < side_count; other++) {
                expected[other] |= have_equal_ends(&land, side, other);
            }
        }
        for (uint32_t side = 0; side < MOST_SIDES; side++) {
            assert_int_equal(rp_selection_contains(edges, land.id, side), expected[side]);
        }
        total += rp_selection_count(edges, land.id);
        terrain_close(&land);
    }
    assert_true(total > 1000);
    rp_selection_destroy(edges);
    rp_selection_destroy(lines);
}

/* It sees the weights of the triangle, and not those of its side. */
static bool is_near_corner_2(void *user, const rp_hit *candidate) {
    (void)user;
    return candidate->primitive == 0 && candidate->barycentric[2] > 0.6;
}

TEST(the_filter_takes_edges_away) {
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
    rp_camera camera = plain_camera(true);
    const rp_region *all =
        RP_WITH(rp_region, .point_count = 2, .points = (rp_vec2[]){{0, 0}, {200, 200}});
    rp_selection *edges = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_EDGES, NULL, &edges));
    assert_ok(rp_select(scene.scene, &camera, all, NULL, RP_WITH(rp_filter, .flags = RP_CULL_FRONT),
                        edges));
    assert_int_equal(rp_selection_count(edges, 0), 0);
    assert_ok(rp_select(scene.scene, &camera, all, NULL,
                        RP_WITH(rp_filter, .accept = is_near_corner_2), edges));
    size_t words = 0;
    assert_int_equal(rp_selection_bits(edges, id, &words)[0], 1 << 1 | 1 << 2 | 1 << 3);
    assert_status(rp_select(scene.scene, &camera, all,
                            RP_WITH(rp_select_options, .crease_angle = 4), NULL, edges),
                  RP_ERROR_ANGLE);
    rp_selection_destroy(edges);
    scene_close(&scene);
}

TEST(a_hit_names_one_element_of_each_kind) {
    static const struct {
        uint32_t flags;
        uint64_t counts[4]; /* by rp_element */
    } cases[] = {
        {0, {1, 1, 0, 0}}, {RP_SNAP_VERTICES, {1, 1, 1, 0}}, {RP_SNAP_EDGES, {1, 1, 0, 2}}};
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
    rp_camera camera = plain_camera(true);
    for (size_t i = 0; i < COUNT_OF(cases) * 4; i++) {
        rp_hit hit = RP_INIT(rp_hit);
        rp_selection *selection = NULL;
        assert_ok(rp_selection_create((rp_element)(i % 4), NULL, &selection));
        assert_ok(rp_snap(scene.scene, &camera, 105, 96,
                          RP_WITH(rp_snap_options, .flags = cases[i / 4].flags, .radius = 8), NULL,
                          &hit));
        assert_ok(rp_selection_edit_hit(selection, RP_SELECT_ADD, scene.scene, &hit));
        assert_int_equal(rp_selection_count(selection, id), cases[i / 4].counts[i % 4]);
        hit.object++;
        assert_status(rp_selection_edit_hit(selection, RP_SELECT_REPLACE, scene.scene, &hit),
                      RP_ERROR_ID);
        assert_ok(
            rp_selection_edit_hit(selection, RP_SELECT_REPLACE, scene.scene, &RP_INIT(rp_hit)));
        assert_int_equal(rp_selection_count(selection, 0), 0);
        rp_selection_destroy(selection);
    }
    rp_edge edge = RP_INIT(rp_edge);
    assert_ok(rp_scene_get_edge(scene.scene, id, 5, &edge));
    assert_true(edge.face == 1 && edge.ends[0] == 3 && edge.ends[1] == 0);
    assert_vec3_near(edge.positions[0], vec3(-1, 1, -5), 0);
    assert_status(rp_scene_get_edge(scene.scene, id, 6, &edge), RP_ERROR_INDEX);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_is_selected_as_a_line_is),
        cmocka_unit_test(the_filter_takes_edges_away),
        cmocka_unit_test(a_hit_names_one_element_of_each_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
