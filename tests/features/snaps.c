/* Feature snaps on tessellated parts, against the geometry that they were made from. */
#include "support/cameras.h"
#include "support/scenes.h"

/* Vertices are floats of about 1. */
#define ROUNDING 2e-6

typedef struct stage {
    test_scene scene;
    rp_camera camera;
    rp_filter filter;
    rp_vec3 from;
    rp_hit hit;
    rp_feature feature;
} stage;

/* Looking at the origin from a direction, with about 150 pixels to a unit. */
static stage open_stage(rp_vec3 direction) {
    return (stage){scene_open(NULL),
                   *RP_WITH(rp_camera, .convention = RP_OPENGL, .viewport = {0, 0, 1000, 1000},
                            .view = rp_look_at(vec3_scale(vec3_normalize(direction), 10),
                                               vec3(0, 0, 0), vec3(0.1, 1, 0), RP_OPENGL),
                            .projection = rp_perspective(0.65, 1, 1, 100, RP_OPENGL)),
                   .filter = RP_INIT(rp_filter)};
}

/* With the cursor a little beside a point. Returns the hit's kind. */
static uint32_t snap_beside(stage *set, rp_vec3 point, uint32_t flags) {
    drawn_point at = draw_point(&set->camera, point);
    set->hit = RP_INIT(rp_hit);
    set->feature = RP_INIT(rp_feature);
    assert_ok(rp_snap_feature(
        set->scene.scene, &set->camera, at.x + 0.3, at.y - 0.4,
        RP_WITH(rp_snap_options, .flags = flags | RP_SNAP_FEATURES, .radius = 3, .from = set->from),
        &set->filter, &set->hit, &set->feature));
    return set->hit.kind;
}

#define assert_snaps_to(set, point, flags, expected_kind)                                          \
    (assert_int_equal(snap_beside(set, point, flags), expected_kind),                              \
     assert_vec3_near((set)->hit.position, point, ROUNDING))

/* The snap finds a face, or nothing. */
#define assert_no_feature(set, point, flags)                                                       \
    assert_true(snap_beside(set, point, flags) <= RP_HIT_FACE && (set)->feature.length == 0)

static rp_id add_mesh(stage *set, test_mesh mesh, rp_mat4 transform, test_random *random) {
    static const uint32_t flags[] = {0, RP_EDGE_TABLE, RP_DEFER_INDEX};
    mesh_shuffle(&mesh, random);
    test_mesh unwelded = mesh_unweld(&mesh);
    const test_mesh *chosen = random_one_in(random, 2) ? &mesh : &unwelded;
    rp_geometry *geometry =
        scene_own_mesh(&set->scene, chosen, RP_COPY_BUFFERS | flags[random_below(random, 3)]);
    mesh_free(&mesh);
    mesh_free(&unwelded);
    return scene_place(&set->scene, geometry, transform);
}

static rp_id add_polyline(stage *set, const rp_vec3 *points, uint32_t count) {
    test_mesh mesh = mesh_reserve(count, 0);
    for (uint32_t i = 0; i < count; i++) {
        mesh_add_vertex(&mesh, points[i]);
    }
    rp_geometry *line = scene_own_desc(
        &set->scene, RP_WITH(rp_mesh_desc, .flags = RP_COPY_BUFFERS, .topology = RP_LINE_STRIP,
                             .positions = mesh.positions, .vertex_count = count));
    mesh_free(&mesh);
    return scene_place_at(&set->scene, line, 0, 0, 0);
}

static rp_vec3 blend_axes(const rp_vec3 axes[3], double x, double y, double z) {
    return vec3_along(vec3_along(vec3_scale(axes[0], x), axes[1], y), axes[2], z);
}

enum {
    EDGE_KINDS = RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_EDGES,
    OTHER_KINDS = RP_SNAP_CENTERS | RP_SNAP_INTERSECTIONS
};

/* One of the three edges at the corner that faces the camera. */
static void check_block_edge(stage *set, const rp_vec3 axes[3], test_random *random) {
    double along = random_between(random, 0.2, 0.8) * (random_one_in(random, 2) ? 1 : -1);
    rp_vec3 point = blend_axes(axes, along, 1, 1);
    assert_snaps_to(set, blend_axes(axes, -1, 1, 1), EDGE_KINDS, RP_HIT_VERTEX);
    assert_snaps_to(set, blend_axes(axes, 0, 1, 1), EDGE_KINDS, RP_HIT_MIDPOINT);
    assert_near(set->feature.length, 2 * vec3_length(axes[0]), ROUNDING);
    assert_int_equal(snap_beside(set, point, EDGE_KINDS | OTHER_KINDS), RP_HIT_EDGE);
    assert_near(set->feature.length, 2 * vec3_length(axes[0]), ROUNDING);
    assert_vec3_near(vec3_add(set->feature.ends[0], set->feature.ends[1]),
                     blend_axes(axes, 0, 2, 2), ROUNDING);
    set->from = blend_axes(axes, along, 3, -2);
    assert_snaps_to(set, point, RP_SNAP_PERPENDICULARS, RP_HIT_PERPENDICULAR);
    assert_no_feature(set, point, RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | OTHER_KINDS);
    assert_no_feature(set, blend_axes(axes, 0, along, 1), EDGE_KINDS);      /* a flat seam */
    assert_no_feature(set, blend_axes(axes, 0, -1, -1), RP_SNAP_MIDPOINTS); /* hidden */
}

TEST(a_block_has_twelve_edges_however_it_is_tessellated) {
    test_random random = {3};
    for (uint32_t round = 0; round < test_rounds(30); round++) {
        rp_mat4 turn = rp_mat4_rotation(random_direction(&random),
                                        round % 3 ? random_between(&random, 0, 3) : 0);
        rp_vec3 axes[5];
        for (int i = 0; i < 5; i++) {
            axes[i] = i < 3 ? rp_mat4_direction(
                                  turn, vec3_scale(vec3_axis(i), random_between(&random, 0.7, 1.5)))
                            : axes[i - 3];
        }
        stage set = open_stage(blend_axes(axes, 1, 1.2, 0.9));
        add_mesh(&set, mesh_block(axes, 1 + random_below(&random, 5), random_below(&random, 2)),
                 rp_mat4_identity(), &random);
        for (int first = 0; first < 3; first++) {
            check_block_edge(&set, axes + first, &random);
        }
        scene_close(&set.scene);
    }
}

TEST(a_border_ends_where_a_face_begins_to_lie_along_it) {
    const float corners[] = {-2, -1, 0, 2, -1, 0, 2, 0, 0, -2, 0, 0, 1, 0, 0, 2, 0, 0, 2, 1, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6};
    stage set = open_stage(vec3(0, 0, 1));
    scene_place_at(
        &set.scene,
        scene_own_desc(&set.scene, RP_WITH(rp_mesh_desc, .positions = corners, .vertex_count = 7,
                                           .indices = indices, .index_count = 9)),
        0, 0, 0);
    assert_snaps_to(&set, vec3(-0.5, 0, 0), EDGE_KINDS, RP_HIT_MIDPOINT);
    assert_near(set.feature.length, 3, 0);
    assert_snaps_to(&set, vec3(1, 0, 0), EDGE_KINDS, RP_HIT_VERTEX);
    assert_int_equal(set.hit.ends[0], 4);
    assert_snaps_to(&set, vec3(2, 0, 0), EDGE_KINDS, RP_HIT_MIDPOINT);
    assert_no_feature(&set, vec3(1.5, 0, 0), EDGE_KINDS);
    scene_close(&set.scene);
}

static rp_vec3 on_circle(double radius, double angle, double z) {
    return vec3(radius * cos(angle), radius * sin(angle), z);
}

static void check_circle(stage *set, rp_mat4 placed, rp_vec3 on_it, double radius) {
    assert_int_equal(snap_beside(set, rp_mat4_point(placed, on_it), RP_SNAP_CENTERS),
                     RP_HIT_CENTER);
    assert_vec3_near(set->hit.position, rp_mat4_point(placed, vec3(0, 0, on_it.z)), 10 * ROUNDING);
    assert_vec3_near(set->hit.normal, vec3_normalize(rp_mat4_direction(placed, vec3_axis(2))),
                     10 * ROUNDING);
    assert_near(set->feature.radius, radius, 10 * ROUNDING);
    assert_vec3_near(set->feature.on_edge, rp_mat4_point(placed, on_it), 0.02);
}

TEST(the_rims_of_a_tube_and_of_its_cut_are_circles) {
    static const uint32_t side_counts[] = {13, 24, 100, 700};
    test_random random = {4};
    for (uint32_t round = 0; round < test_rounds(16); round++) {
        uint32_t sides = side_counts[round % 4];
        double scale = random_between(&random, 0.8, 1.5),
               angle = 2 * RP_PI * random_below(&random, sides) / sides;
        rp_mat4 placed = rp_mat4_multiply(rp_mat4_rotation(random_direction(&random), 2),
                                          rp_mat4_scaling(vec3(scale, -scale, 1)));
        rp_vec3 axis = rp_mat4_direction(placed, vec3_axis(2));
        stage set = open_stage(vec3_along(axis, random_direction(&random), 0.4));
        rp_id id = add_mesh(&set, mesh_tube(sides, 1 + (sides < 700) * random_below(&random, 3)),
                            placed, &random);
        check_circle(&set, placed, on_circle(1, angle, 1), scale);
        check_circle(&set, placed, on_circle(0.5, angle, 1), scale / 2);

        set.filter = *RP_WITH(rp_filter, .flags = RP_CAP | RP_CULL_BACK, .clip_count = 1,
                              .clip = &(rp_plane){vec3_scale(axis, -1), 0.3});
        check_circle(&set, placed, on_circle(0.5, angle, 0.3), scale / 2);
        assert_int_equal(set.hit.face, RP_NO_FACE);

        set.filter = RP_INIT(rp_filter);
        placed = rp_mat4_multiply(placed, rp_mat4_scaling(vec3(1, 1.3, 1)));
        assert_ok(rp_scene_move(set.scene.scene, id, placed));
        if (sides == 13) { /* on a finer ellipse, five corners in a row are an arc */
            assert_no_feature(&set, rp_mat4_point(placed, on_circle(1, 2 * RP_PI / 13, 1)),
                              RP_SNAP_CENTERS);
        }
        scene_close(&set.scene);
    }
}

TEST(a_slot_has_two_arcs_and_two_straight_sides) {
    enum { STEPS = 9 };
    rp_vec3 points[2 * STEPS + 3];
    for (int i = 0; i < 2 * STEPS + 3; i++) {
        int end = i / (STEPS + 1) % 2;
        points[i] =
            vec3_add(on_circle(0.5, RP_PI * (end - 0.5 + (double)(i % (STEPS + 1)) / STEPS), 0),
                     vec3(end ? -1 : 1, 0, 0));
    }
    stage set = open_stage(vec3(0.2, 0.3, -1));
    add_polyline(&set, points, 2 * STEPS + 3);
    for (int i = 0; i < 2 * STEPS + 2; i++) {
        bool straight = i % (STEPS + 1) == STEPS;
        rp_vec3 middle = vec3_scale(vec3_add(points[i], points[i + 1]), 0.5);
        assert_int_equal(snap_beside(&set, middle, RP_SNAP_CENTERS),
                         straight ? RP_HIT_LINE : RP_HIT_CENTER);
        assert_int_equal(set.hit.primitive, i);
        assert_vec3_near(set.hit.position, straight ? middle : vec3(i < STEPS ? 1 : -1, 0, 0),
                         straight ? 0.01 : ROUNDING);
        assert_near(set.feature.radius, straight ? 0 : 0.5, ROUNDING);
    }
    scene_close(&set.scene);
}

/* The two sides that meet where it turns the other way are one straight edge. */
TEST(each_side_of_an_ogee_is_part_of_an_arc) {
    enum { STEPS = 7 };
    const rp_vec3 centre = {0.5, 0, 0};
    rp_vec3 points[2 * STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        points[STEPS + i] = vec3_sub(centre, on_circle(0.5, RP_PI * i / STEPS, 0));
        points[STEPS - i] = vec3_scale(points[STEPS + i], -1);
    }
    stage set = open_stage(vec3(0.2, 0.3, -1));
    add_polyline(&set, points, 2 * STEPS + 1);
    for (int i = 0; i < 2 * STEPS; i++) {
        rp_vec3 middle = vec3_scale(vec3_add(points[i], points[i + 1]), 0.5);
        assert_int_equal(snap_beside(&set, middle, RP_SNAP_CENTERS), RP_HIT_CENTER);
        assert_vec3_near(set.hit.position, vec3_scale(centre, i < STEPS ? -1 : 1), ROUNDING);
        assert_near(set.feature.radius, 0.5, ROUNDING);
    }
    scene_close(&set.scene);
}

/* Each corner is within the tolerance of the line between its neighbours. */
TEST(a_very_fine_curve_is_not_one_straight_edge) {
    enum { COUNT = 4000 };
    static rp_vec3 points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = on_circle(1.5, 2e-4 * i, 0);
    }
    stage set = open_stage(vec3(0, 0, 1));
    add_polyline(&set, points, COUNT);
    assert_int_equal(snap_beside(&set, points[COUNT / 2], RP_SNAP_CENTERS), RP_HIT_CENTER);
    assert_true(set.feature.length < 0.005);
    assert_near(set.feature.radius, 1.5, 1e-4);
    scene_close(&set.scene);
}

TEST(edges_cross_each_other_and_pass_through_faces) {
    const rp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    test_random random = {5};
    for (uint32_t round = 0; round < test_rounds(20); round++) {
        stage set = open_stage(vec3(1, 1.2, 2));
        rp_id block =
            round % 4 ? add_mesh(&set, mesh_block(axes, 2, round % 2), rp_mat4_identity(), &random)
                      : scene_place_at(&set.scene,
                                       scene_own_shape(&set.scene, RP_SHAPE_BOX, vec3(1, 1, 1), 0),
                                       0, 0, 0);
        double along = random_between(&random, 0.2, 0.8);
        rp_vec3 on_face = {along, -along, 1}, on_edge = {along, 1, 1}, aloft = {-along, 1.6, 0};
        rp_vec3 out = vec3_add(vec3(0, 0, 0.4), random_point(&random, 0.2)),
                across = {out.x, 0.2, -0.2};
        rp_id rod =
            add_polyline(&set, (rp_vec3[]){vec3_sub(on_face, out), vec3_add(on_face, out)}, 2);
        assert_snaps_to(&set, on_face, RP_SNAP_INTERSECTIONS, RP_HIT_INTERSECTION);
        assert_true(set.hit.object == rod && set.feature.other == block);

        rod = add_polyline(&set, (rp_vec3[]){vec3_sub(on_edge, across), vec3_add(on_edge, across)},
                           2);
        assert_snaps_to(&set, on_edge, RP_SNAP_INTERSECTIONS, RP_HIT_INTERSECTION);
        assert_true(set.hit.object + set.feature.other == rod + block);
        set.filter = *RP_WITH(rp_filter, .ignore = &rod, .ignore_count = 1);
        assert_no_feature(&set, on_edge, RP_SNAP_INTERSECTIONS);
        set.filter = RP_INIT(rp_filter);

        /* One polyline that crosses itself, or just misses. */
        rp_vec3 miss = {0, 0, round % 2 ? 1e-4 : 0}, level = {0.3, 0, 0}, upright = {0, 0.3, 0};
        add_polyline(&set,
                     (rp_vec3[]){vec3_sub(aloft, level), vec3_add(aloft, level),
                                 vec3_add(vec3_add(aloft, upright), miss),
                                 vec3_add(vec3_sub(aloft, upright), miss)},
                     4);
        assert_int_equal(snap_beside(&set, aloft, RP_SNAP_INTERSECTIONS),
                         round % 2 ? RP_HIT_LINE : RP_HIT_INTERSECTION);
        assert_int_equal(snap_beside(&set, vec3_add(aloft, level), RP_SNAP_INTERSECTIONS),
                         RP_HIT_LINE);
        assert_no_feature(&set, vec3(1, 1, 1), RP_SNAP_INTERSECTIONS);
        scene_close(&set.scene);
    }
}

/* A line that was modelled far from the origin is rounded more coarsely than the one it crosses. */
TEST(two_edges_cross_within_the_greater_of_their_tolerances) {
    const double far = 1024, float_step = 0x1p-13;
    for (int steps = 3; steps <= 5; steps += 2) {
        stage set = open_stage(vec3(0, 0, 1));
        rp_id fine = add_polyline(&set, (rp_vec3[]){{-1, 0, 0}, {1, 0, 0}}, 2);
        rp_id coarse = add_polyline(&set, (rp_vec3[]){{far, -1, 0}, {far, 1, 0}}, 2);
        rp_object object = RP_INIT(rp_object);
        assert_ok(rp_scene_get(set.scene.scene, coarse, &object));
        object.transform = rp_mat4_translation(vec3(-far, 0, -steps * float_step));
        assert_ok(rp_scene_set(set.scene.scene, coarse, &object));
        assert_int_equal(snap_beside(&set, vec3(0, 0, 0), RP_SNAP_INTERSECTIONS),
                         steps < 4 ? RP_HIT_INTERSECTION : RP_HIT_LINE);
        assert_true(steps > 4 || set.hit.object + set.feature.other == fine + coarse);
        scene_close(&set.scene);
    }
}

TEST(a_line_passes_through_a_ball) {
    stage set = open_stage(vec3(0, 0, 1));
    scene_place_at(&set.scene, scene_own_shape(&set.scene, RP_SHAPE_SPHERE, vec3(0, 0, 0), 1), 0, 0,
                   0);
    add_polyline(&set, (rp_vec3[]){{0, 0, 0}, {1.5, 0, 2}}, 2);
    assert_snaps_to(&set, vec3(0.6, 0, 0.8), RP_SNAP_INTERSECTIONS, RP_HIT_INTERSECTION);
    set.filter.flags = RP_CULL_FRONT;
    assert_int_equal(snap_beside(&set, vec3(0.6, 0, 0.8), RP_SNAP_INTERSECTIONS), RP_HIT_LINE);
    scene_close(&set.scene);
}

TEST(two_cuts_of_a_block_leave_a_smaller_block) {
    test_random random = {6};
    rp_selection *vertices = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_VERTICES, NULL, &vertices));
    for (uint32_t round = 0; round < test_rounds(20); round++) {
        rp_mat4 placed = rp_mat4_rotation(random_direction(&random), round % 3 ? 1 : 0);
        rp_vec3 axes[3];
        for (int i = 0; i < 3; i++) {
            axes[i] = rp_mat4_direction(placed, vec3_axis(i));
        }
        stage set = open_stage(blend_axes(axes, 1, 1.2, 0.9));
        rp_geometry *box = scene_own_shape(&set.scene, RP_SHAPE_BOX, vec3(1, 1, 1), 0);
        if (round % 4) {
            add_mesh(&set, mesh_block((rp_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, 0), placed,
                     &random);
        } else {
            scene_place(&set.scene, box, placed);
        }
        double y = random_between(&random, -0.2, 0.6), z = random_between(&random, 0.2, 0.6);
        const rp_plane cuts[] = {{vec3_scale(axes[1], -2), 2 * y}, {vec3_scale(axes[2], -1), z}};
        set.filter = *RP_WITH(rp_filter, .flags = RP_CAP, .clip = cuts, .clip_count = 2);
        assert_snaps_to(&set, blend_axes(axes, 1, y, z), EDGE_KINDS, RP_HIT_VERTEX);
        assert_snaps_to(&set, blend_axes(axes, 1, -1, z), EDGE_KINDS, RP_HIT_VERTEX);
        assert_ok(rp_selection_edit_hit(vertices, RP_SELECT_ADD, set.scene.scene, &set.hit));
        assert_int_equal(rp_selection_count(vertices, 0), 0); /* it is none of the mesh's */
        assert_snaps_to(&set, blend_axes(axes, 1, (y - 1) / 2, z), EDGE_KINDS, RP_HIT_MIDPOINT);
        assert_true(set.hit.face == RP_NO_FACE && set.hit.primitive == 1);
        assert_near(set.feature.length, 1 + y, ROUNDING);
        assert_snaps_to(&set, blend_axes(axes, 0, y, z), EDGE_KINDS, RP_HIT_MIDPOINT);
        assert_near(set.feature.length, 2, ROUNDING);
        assert_int_equal(snap_beside(&set, blend_axes(axes, 0.5, y, z), EDGE_KINDS | OTHER_KINDS),
                         RP_HIT_EDGE);
        set.filter.flags = 0;
        assert_no_feature(&set, blend_axes(axes, 1, y, z), RP_SNAP_VERTICES);
        scene_close(&set.scene);
    }
    rp_selection_destroy(vertices);
}

TEST(refusals) {
    stage set = open_stage(vec3(0, 0, 1));
    rp_hit hit = RP_INIT(rp_hit);
    assert_status(rp_snap(set.scene.scene, &set.camera, 1, 1,
                          RP_WITH(rp_snap_options, .from = {NAN, 0, 0}), NULL, &hit),
                  RP_ERROR_POINT);
    assert_status(
        rp_snap_feature(set.scene.scene, &set.camera, 1, 1, NULL, NULL, &hit, &(rp_feature){0}),
        RP_ERROR_STRUCT_SIZE);
    scene_close(&set.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_has_twelve_edges_however_it_is_tessellated),
        cmocka_unit_test(a_border_ends_where_a_face_begins_to_lie_along_it),
        cmocka_unit_test(the_rims_of_a_tube_and_of_its_cut_are_circles),
        cmocka_unit_test(a_slot_has_two_arcs_and_two_straight_sides),
        cmocka_unit_test(each_side_of_an_ogee_is_part_of_an_arc),
        cmocka_unit_test(a_very_fine_curve_is_not_one_straight_edge),
        cmocka_unit_test(edges_cross_each_other_and_pass_through_faces),
        cmocka_unit_test(two_edges_cross_within_the_greater_of_their_tolerances),
        cmocka_unit_test(a_line_passes_through_a_ball),
        cmocka_unit_test(two_cuts_of_a_block_leave_a_smaller_block),
        cmocka_unit_test(refusals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
