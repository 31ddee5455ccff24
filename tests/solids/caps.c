/* Caps: rays against rational arithmetic, and all other queries against a box that is really cut.
 */
#include "bodies.h"
#include "support/cameras.h"
#include "support/oracle.h"
#include "support/solids.h"

enum { PLANE_COUNT = 2, BODY_COUNT = 2 };

/* Where the ray meets one plane and the others keep it; or NULL. */
static rational exact_cap_t(rp_ray ray, const rp_filter *filter, uint32_t plane, rational3 *point) {
    rational3 origin = q3_from(ray.origin), direction = q3_from(ray.direction);
    rational rise = q3_dot(q3_from(filter->clip[plane].normal), direction);
    if (!q_sign(rise)) {
        return NULL;
    }
    rational t = q_div(q_sub(q_from(0), exact_height(filter->clip[plane], origin)), rise);
    *point = q3_along(origin, direction, t);
    bool kept = q_sign(t) >= 0;
    for (uint32_t i = 0; i < filter->clip_count; i++) {
        kept &= q_sign(exact_height(filter->clip[i], *point)) >= 0;
    }
    return kept ? t : NULL;
}

typedef struct expected_hit {
    rational t;
    rp_id object;
    uint32_t kind, primitive;
} expected_hit;

static void keep_nearer(expected_hit *best, expected_hit other) {
    int order = best->t ? q_sign(q_sub(other.t, best->t)) : -1;
    *best = order < 0 || (order == 0 && other.object < best->object) ? other : *best;
}

static bool has_face_at(const oracle_answer *faces, rp_id object, rational t) {
    for (size_t i = 0; i < faces->count; i++) {
        if (faces->hits[i].hit.object == object && mpq_equal(faces->hits[i].t, t)) {
            return true;
        }
    }
    return false;
}

/* Returns how many caps the ray meets. One that runs within a face is passed over. */
static size_t check_ray(const rp_scene *scene, const placed_mesh *bodies, rp_ray ray,
                        const rp_filter *filter, rp_hit_list *list) {
    oracle_answer faces = oracle_cast(bodies, BODY_COUNT, ray, filter);
    expected_hit best = {0};
    if (faces.count) {
        const rp_hit *first = &faces.hits[0].hit;
        best = (expected_hit){faces.hits[0].t, first->object, RP_HIT_FACE, first->primitive};
    }
    size_t caps = 0, listed = 0;
    bool along_face = false;
    rational previous = NULL;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        rational3 point;
        rational t = exact_cap_t(ray, filter, plane, &point);
        for (int i = 0; t && !(previous && mpq_equal(previous, t)) && i < BODY_COUNT; i++) {
            whereabouts where = locate_in_tetrahedra(&bodies[i], point);
            along_face |= where == ON_SURFACE && !has_face_at(&faces, bodies[i].id, t);
            if (where == WITHIN) {
                keep_nearer(&best, (expected_hit){t, bodies[i].id, RP_HIT_CAP, plane});
                caps++;
            }
        }
        previous = t;
    }
    assert_ok(rp_cast_all(scene, &ray, filter, list));
    for (size_t i = 0; i < rp_hit_list_count(list); i++) {
        listed += rp_hit_list_at(list, i)->kind == RP_HIT_CAP;
    }
    rp_hit hit = cast_ray(scene, ray, filter);
    if (!along_face) {
        assert_int_equal(listed, caps);
        assert_true(hit.object == best.object && hit.kind == best.kind);
        assert_int_equal(hit.primitive, best.primitive);
    }
    if (!along_face && hit.kind == RP_HIT_CAP) {
        assert_near(hit.t, mpq_get_d(best.t), 1e-6 * (1 + hit.t));
    }
    oracle_free(&faces);
    rationals_release();
    return caps;
}

static rp_plane lattice_plane(test_random *random) {
    rp_vec3 normal = lattice_point(random, 1);
    return vec3_largest(normal) > 0 ? (rp_plane){normal, 0.5 * random_below(random, 3)}
                                    : (rp_plane){random_direction(random), 0.1};
}

static rp_ray ray_at_cut(test_random *random, const placed_mesh *body, rp_plane plane) {
    rp_ray ray = aimed_ray(random, body);
    rp_vec3 middle = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        middle = vec3_along(middle, placed_corner(body, i, 1), 0.25);
    }
    middle = vec3_along(middle, plane.normal,
                        -(vec3_dot(plane.normal, middle) + plane.offset) /
                            vec3_dot(plane.normal, plane.normal));
    rp_vec3 direction = vec3_sub(middle, ray.origin);
    bool at_middle = random_one_in(random, 2) && vec3_largest(direction) > 0;
    direction = at_middle ? direction : ray.direction;
    /* A cap whose t overflows is not hit. */
    return (rp_ray){ray.origin,
                    vec3_largest(direction) < 1e-300 ? vec3_normalize(direction) : direction, 0, 0};
}

TEST(rays_meet_the_caps_that_rationals_give) {
    test_random random = {1};
    rp_hit_list *list = NULL;
    size_t caps = 0;
    assert_ok(rp_hit_list_create(NULL, &list));
    FOR_EACH_ISA(host) {
        for (uint32_t round = 0; round < test_rounds(15); round++) {
            test_scene scene = scene_open(&host);
            test_mesh meshes[BODY_COUNT];
            placed_mesh bodies[BODY_COUNT];
            rp_plane planes[PLANE_COUNT];
            for (int i = 0; i < BODY_COUNT; i++) {
                meshes[i] = random_tetrahedra(&random);
                bodies[i] = (placed_mesh){&meshes[i], RP_INIT(rp_object), 0, false};
                bodies[i].object.geometry = scene_own_mesh(&scene, &meshes[i], 0);
                bodies[i].object.transform = i ? solid_matrix(&random) : rp_mat4_identity();
                bodies[i].id = scene_add(&scene, &bodies[i].object);
                planes[i] = lattice_plane(&random);
            }
            for (int i = 0; i < 24; i++) {
                caps += check_ray(
                    scene.scene, bodies, ray_at_cut(&random, &bodies[i % 2], planes[i / 2 % 2]),
                    RP_WITH(rp_filter, .flags = RP_CAP, .clip = planes, .clip_count = PLANE_COUNT),
                    list);
            }
            scene_close(&scene);
            for (int i = 0; i < BODY_COUNT; i++) {
                mesh_free(&meshes[i]);
            }
        }
    }
    assert_true(caps > 30);
    rp_hit_list_destroy(list);
}

/* These run through the corners, edges and diagonals of a box, and along its walls. */
TEST(a_cap_has_its_outline) {
    test_scene scene = scene_of_box(vec3(-1, -1, -9), vec3(1, 1, -3));
    const rp_plane plane = {{0, 0, -3}, -13};
    for (int x = -2; x <= 2; x++) {
        for (int y = -2; y <= 2; y++) {
            rp_hit hit =
                cast_ray(scene.scene, ray_down(x, y),
                         RP_WITH(rp_filter, .flags = RP_CAP, .clip = &plane, .clip_count = 1));
            assert_int_equal(hit.kind, x * x <= 1 && y * y <= 1 ? RP_HIT_CAP : RP_HIT_NONE);
        }
    }
    scene_close(&scene);
}

TEST(shapes_have_caps) {
    test_random random = {2};
    for (uint32_t round = 0; round < test_rounds(40); round++) {
        test_scene scene = scene_open(NULL);
        rp_shape_desc solid = random_solid(&random);
        scene_place_at(&scene, scene_own_shape(&scene, solid.kind, solid.half_size, solid.radius),
                       0, 0, 0);
        rp_plane plane = {random_direction(&random), 0.2};
        for (int i = 0; i < 100; i++) {
            rp_vec3 point = random_point(&random, 1.5),
                    way = vec3_along(random_point(&random, 1), plane.normal, 2);
            point = vec3_along(point, plane.normal, -vec3_dot(plane.normal, point) - plane.offset);
            rp_hit hit =
                cast_ray(scene.scene, (rp_ray){vec3_sub(point, way), way, 0, 0},
                         RP_WITH(rp_filter, .flags = RP_CAP, .clip = &plane, .clip_count = 1));
            assert_int_equal(hit.kind == RP_HIT_CAP, solid_distance(&solid, point) < 0);
        }
        scene_close(&scene);
    }
}

/* ---- A box that planes cut, and one that is as small ---- */

static const rp_plane box_cuts[] = {{{-2, 0, 0}, 2}, {{0, 0, -1}, 1}};

typedef struct twins {
    test_scene cut, small;
    rp_filter capping, plain;
} twins;

static twins make_twins(uint32_t flags) {
    twins both = {scene_of_box(vec3(-1, -1, -1), vec3(3, 1, 2)),
                  scene_of_box(vec3(-1, -1, -1), vec3(1, 1, 1)),
                  *RP_WITH(rp_filter, .flags = flags | RP_CAP, .clip = box_cuts, .clip_count = 2),
                  *RP_WITH(rp_filter, .flags = flags)};
    return both;
}

static void close_twins(twins *both) {
    scene_close(&both->cut);
    scene_close(&both->small);
}

static rp_vec2 cursor_near_box(test_random *random, const rp_camera *camera) {
    drawn_point drawn = draw_point(camera, random_point(random, 1.3));
    return (rp_vec2){drawn.x, drawn.y};
}

static uint64_t count_selected(const rp_scene *scene, const rp_filter *filter,
                               const rp_camera *camera, const rp_region *region,
                               const rp_volume *volume, uint32_t flags, rp_element element) {
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(element, NULL, &selection));
    assert_ok(volume ? rp_select_volume(scene, volume, NULL, filter, selection)
                     : rp_select(scene, camera, region, RP_WITH(rp_select_options, .flags = flags),
                                 filter, selection));
    uint64_t count = rp_selection_count(selection, 0);
    rp_selection_destroy(selection);
    return count;
}

TEST(a_cap_is_picked_and_selects_as_a_face_would) {
    test_random random = {3};
    for (uint32_t round = 0; round < test_rounds(1500); round++) {
        const uint32_t cullings[] = {0, RP_CULL_BACK, RP_CULL_FRONT};
        twins both = make_twins(cullings[round % 3]);
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), 8);
        rp_vec2 cursor = cursor_near_box(&random, &camera);
        rp_hit hit = RP_INIT(rp_hit), expected = RP_INIT(rp_hit);
        assert_ok(rp_pick_batch(both.cut.scene, &camera, &cursor, 1, &both.capping, &hit));
        assert_ok(rp_pick(both.small.scene, &camera, cursor.x, cursor.y, &both.plain, &expected));
        assert_true(hit.object == expected.object && hit.front == expected.front);
        assert_vec3_near(hit.position, expected.position, 1e-9);
        assert_vec3_near(hit.normal, expected.normal, 1e-12);

        const rp_region *circle =
            RP_WITH(rp_region, .kind = RP_REGION_CIRCLE, .points = &cursor, .point_count = 1,
                    .radius = random_between(&random, 1, 9));
        const rp_volume *ball = RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .radius = 0.3,
                                        .centre = random_point(&random, 1.5));
        const rp_volume *volume = round % 4 ? NULL : ball;
        assert_int_equal(count_selected(both.cut.scene, &both.capping, &camera, circle, volume, 0,
                                        RP_ELEMENT_OBJECTS),
                         count_selected(both.small.scene, &both.plain, &camera, circle, volume, 0,
                                        RP_ELEMENT_OBJECTS));
        close_twins(&both);
    }
}

static rp_hit snap_at(const rp_scene *scene, const rp_camera *camera, rp_vec2 cursor,
                      uint32_t flags, const rp_filter *filter) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_snap(scene, camera, cursor.x, cursor.y,
                      RP_WITH(rp_snap_options, .flags = flags, .radius = 9, .crease_angle = 0.5),
                      filter, &hit));
    return hit;
}

TEST(a_cap_is_snapped_to_as_a_face_would_be) {
    const uint32_t flags[] = {0, RP_SNAP_VERTICES, RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY,
                              RP_SNAP_FEATURES | RP_SNAP_VERTICES | RP_SNAP_EDGES};
    test_random random = {4};
    twins both = make_twins(0);
    for (uint32_t round = 0; round < test_rounds(2000); round++) {
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), 8);
        rp_vec2 cursor = cursor_near_box(&random, &camera);
        rp_hit hit = snap_at(both.cut.scene, &camera, cursor, flags[round % 4], &both.capping),
               expected = snap_at(both.small.scene, &camera, cursor, flags[round % 4], &both.plain);
        assert_int_equal(hit.kind == RP_HIT_CAP ? RP_HIT_FACE : hit.kind, expected.kind);
        assert_near(hit.pixels, expected.pixels, 0.02);
    }
    close_twins(&both);
}

static bool accept_all(void *user, const rp_hit *candidate) {
    (void)user, (void)candidate;
    return true;
}

/* A callback might make holes in a cap, so with one a snap asks a ray about each candidate. */
TEST(what_a_snap_culls_behind_a_cap_is_hidden) {
    test_random random = {5};
    test_mesh ball = mesh_ball(1500, 0.3), points = mesh_soup(&random, 60, 0.1);
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, scene_own_mesh(&scene, &ball, 0), 0, 0, 0);
    rp_mesh_desc cloud = mesh_desc(&points, 0, NULL);
    cloud.topology = RP_POINTS;
    scene_add(&scene,
              RP_WITH(rp_object, .geometry = scene_own_desc(&scene, &cloud), .pixel_size = 3));
    for (uint32_t round = 0; round < test_rounds(600); round++) {
        assert_ok(
            rp_scene_move(scene.scene, id, rp_mat4_rotation(random_direction(&random), round)));
        rp_camera camera = random_camera(&random, vec3(0, 0, 0), round % 3 ? 25 : 6);
        rp_plane planes[2] = {{.offset = 0.1}, {.offset = 0.4}};
        planes[0].normal = random_direction(&random);
        planes[1].normal = random_direction(&random);
        rp_filter filter =
            *RP_WITH(rp_filter, .flags = RP_CAP, .clip = planes, .clip_count = 1 + round / 2 % 2);
        drawn_point drawn = draw_point(&camera, random_point(&random, 0.7));
        rp_vec2 cursor = {drawn.x, drawn.y};
        uint32_t flags = round % 2 ? RP_SNAP_VERTICES : RP_SNAP_EDGES;
        rp_hit hit = snap_at(scene.scene, &camera, cursor, flags, &filter);
        filter.accept = accept_all;
        rp_hit expected = snap_at(scene.scene, &camera, cursor, flags, &filter);
        assert_int_equal(hit.kind, expected.kind);
        assert_near(hit.pixels, expected.pixels, 0.02);
    }
    scene_close(&scene);
    mesh_free(&points);
    mesh_free(&ball);
}

TEST(a_cap_hides_and_has_no_face) {
    test_scene scene = scene_of_box(vec3(-4, -4, -14), vec3(4, 4, -6));
    scene_place_at(&scene, scene_own_square(&scene), 0, 0, -10);
    const rp_plane plane = {{0, 0, -1}, -8};
    const rp_filter *filter = RP_WITH(rp_filter, .flags = RP_CAP, .clip = &plane, .clip_count = 1);
    rp_camera camera = plain_camera(false);
    const rp_vec2 corners[] = {{80, 80}, {120, 120}};
    const rp_region *rect = RP_WITH(rp_region, .points = corners, .point_count = 2);
    for (int element = RP_ELEMENT_OBJECTS; element <= RP_ELEMENT_EDGES; element++) {
        assert_int_equal(count_selected(scene.scene, filter, &camera, rect, NULL, RP_SELECT_VISIBLE,
                                        (rp_element)element),
                         element == RP_ELEMENT_OBJECTS);
    }
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_snap(scene.scene, &camera, 110, 110,
                      RP_WITH(rp_snap_options, .flags = RP_SNAP_VERTICES, .radius = 8), filter,
                      &hit));
    assert_true(hit.kind == RP_HIT_CAP && hit.face == RP_NO_FACE && hit.position.z == -8);
    hit = snap_at(scene.scene, &camera, (rp_vec2){148, 52}, RP_SNAP_VERTICES, filter);
    assert_int_equal(hit.kind, RP_HIT_VERTEX);
    for (int element = RP_ELEMENT_OBJECTS; element <= RP_ELEMENT_EDGES; element++) {
        rp_selection *selection = NULL;
        assert_ok(rp_selection_create((rp_element)element, NULL, &selection));
        assert_ok(rp_selection_edit_hit(selection, RP_SELECT_ADD, scene.scene, &hit));
        assert_int_equal(rp_selection_count(selection, 0), element == RP_ELEMENT_OBJECTS);
        rp_selection_destroy(selection);
    }
    uint32_t face = 0;
    float depth = 0;
    assert_ok(rp_pick_image(scene.scene, &camera, filter,
                            RP_WITH(rp_image, .width = 1, .height = 1, .left = 99, .top = 99,
                                    .face = &face, .depth = &depth)));
    assert_true(face == RP_NO_FACE && depth == 8);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_caps_that_rationals_give),
        cmocka_unit_test(a_cap_has_its_outline),
        cmocka_unit_test(shapes_have_caps),
        cmocka_unit_test(a_cap_is_picked_and_selects_as_a_face_would),
        cmocka_unit_test(a_cap_is_snapped_to_as_a_face_would_be),
        cmocka_unit_test(what_a_snap_culls_behind_a_cap_is_hidden),
        cmocka_unit_test(a_cap_hides_and_has_no_face)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
