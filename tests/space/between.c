/* Touching, gaps and slides of a body, against brute force. */
#include "brute.h"

/* Where a line crosses a convex polygon, or infinity. */
static double crossing_of(rp_vec3 origin, rp_vec3 direction, const polygon *p) {
    for (uint32_t i = 2; i < p->count; i++) {
        rp_vec3 a = p->corners[0], u = vec3_sub(p->corners[i - 1], a),
                v = vec3_sub(p->corners[i], a);
        rp_vec3 normal = vec3_cross(u, v), lever = vec3_cross(vec3_sub(a, origin), direction);
        double below = vec3_dot(direction, normal);
        double first = vec3_dot(v, lever) / below, second = -vec3_dot(u, lever) / below;
        if (first >= 0 && second >= 0 && first + second <= 1) {
            return vec3_dot(vec3_sub(a, origin), normal) / below;
        }
    }
    return INFINITY;
}

static rp_vec3 side_from(const polygon *p, uint32_t i) {
    return vec3_sub(p->corners[(i + 1) % p->count], p->corners[i]);
}

static bool pierces(const polygon *a, const polygon *b) {
    bool found = false;
    for (uint32_t i = 0; i < a->count; i++) {
        double t = crossing_of(a->corners[i], side_from(a, i), b);
        found |= t >= 0 && t <= 1;
    }
    return found;
}

static double sooner(double t, double least) {
    return t >= 0 ? min_double(t, least) : least;
}

/* A corner meets a face, or a side meets a side. */
static double time_of_impact(const polygon *a, const polygon *b, rp_vec3 by) {
    double least = INFINITY;
    for (uint32_t k = 0; k < b->count; k++) {
        least = sooner(crossing_of(b->corners[k], vec3_scale(by, -1), a), least);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        least = sooner(crossing_of(a->corners[i], by, b), least);
        for (uint32_t k = 0; k < b->count; k++) {
            rp_vec3 from = b->corners[k], to = vec3_add(from, side_from(b, k)), s = side_from(a, i);
            polygon swept = {4, {from, to, vec3_sub(to, s), vec3_sub(from, s)}};
            least = sooner(crossing_of(a->corners[i], by, &swept), least);
        }
    }
    return least;
}

/* No more than their distance. */
static double rough_distance(const polygon *a, const polygon *b) {
    double distance = vec3_length(vec3_sub(a->corners[0], b->corners[0]));
    for (int which = 0; which < 2; which++) {
        const polygon *p = which ? a : b;
        double reach = 0;
        for (uint32_t i = 1; i < p->count; i++) {
            reach = max_double(vec3_length(vec3_sub(p->corners[i], p->corners[0])), reach);
        }
        distance -= reach;
    }
    return distance;
}

/* A yard with no shape, and one of its objects. */
typedef struct trial {
    yard *y;
    rp_id own;
    polygon kept[YARD_PRIMITIVES];
} trial;

static bool begin_trial(trial *t, uint32_t seed, test_random *random) {
    t->y = yard_create(seed, random);
    if (!t->y->count) {
        yard_destroy(t->y);
        return false;
    }
    if (t->y->solid_id) {
        assert_ok(rp_scene_remove(t->y->scene.scene, t->y->solid_id));
    }
    t->own = t->y->primitives[random_below(random, t->y->count)].object;
    for (uint32_t i = 0; i < t->y->count; i++) {
        t->kept[i] = polygon_kept(t->y, &t->y->primitives[i]);
    }
    return true;
}

static bool is_pair(const trial *t, uint32_t own, uint32_t other) {
    return t->y->primitives[own].object == t->own && t->y->primitives[other].object != t->own &&
           t->kept[own].count && t->kept[other].count;
}

#define EACH_PAIR(t, own, other)                                                                   \
    for (uint32_t own = 0; (own) < (t)->y->count; (own)++)                                         \
        for (uint32_t other = 0; (other) < (t)->y->count; (other)++)                               \
            if (is_pair(t, own, other))

static void find_crossings(const trial *t, rp_selection *faces) {
    EACH_PAIR(t, i, k) {
        if (pierces(&t->kept[i], &t->kept[k]) || pierces(&t->kept[k], &t->kept[i])) {
            const primitive *p = &t->y->primitives[k];
            assert_ok(rp_selection_edit(faces, RP_SELECT_ADD, p->object, p->face));
        }
    }
}

static void check_contact(const trial *t, const rp_hit *hit, const rp_contact *contact, rp_vec3 by,
                          double gap) {
    const primitive *p = t->y->primitives;
    while (p->object != t->own || p->number != contact->primitive) {
        assert_true(++p < t->y->primitives + t->y->count);
    }
    assert_int_equal(contact->object, t->own);
    assert_near(distance_to_polygon(contact->from, p->corners, p->corner_count), 0, 1e-9);
    assert_true(yard_primitive(t->y, hit)->object != t->own);
    assert_true(yard_clearance(t->y, hit->position) > -1e-9);
    assert_true(yard_clearance(t->y, contact->from) > -1e-9);
    assert_vec3_near(vec3_add(contact->from, by), vec3_along(hit->position, contact->normal, gap),
                     1e-9);
}

TEST(touching_and_gaps) {
    static trial t;
    uint32_t touching = 0, apart = 0;
    for (uint32_t seed = 0; seed < test_rounds(70); seed++) {
        test_random random = {seed};
        if (!begin_trial(&t, seed, &random)) {
            continue;
        }
        const rp_scene *scene = t.y->scene.scene;
        rp_selection *expected = selection_of(RP_ELEMENT_FACES);
        find_crossings(&t, expected);
        bool touches = rp_selection_count(expected, 0);
        assert_ok(rp_select_touching(scene, BODY(t.own),
                                     RP_WITH(rp_select_options, .mode = RP_SELECT_TOGGLE),
                                     &t.y->filter, expected));
        assert_int_equal(rp_selection_count(expected, 0), 0);

        rp_hit hit = RP_INIT(rp_hit);
        rp_contact contact = RP_INIT(rp_contact);
        assert_ok(rp_touch(scene, BODY(t.own), &t.y->filter, &hit, NULL));
        assert_int_equal(hit.kind != RP_HIT_NONE, touches);
        assert_ok(rp_gap(scene, BODY(t.own), INFINITY, &t.y->filter, &hit, &contact));
        if (hit.kind) {
            check_contact(&t, &hit, &contact, vec3(0, 0, 0), hit.distance);
            assert_int_equal(hit.distance == 0, touches);
        }
        EACH_PAIR(&t, i, k) {
            assert_true(hit.kind);
            if (!touches && rough_distance(&t.kept[i], &t.kept[k]) < hit.distance) {
                assert_true(polygon_distance(&t.kept[i], &t.kept[k]) > hit.distance - 1e-9);
            }
        }
        touching += touches;
        apart += hit.distance > 0;
        rp_selection_destroy(expected);
        yard_destroy(t.y);
    }
    assert_true(touching > 8 && apart > 8);
}

TEST(slides) {
    static trial t;
    uint32_t stopped = 0;
    for (uint32_t seed = 0; seed < test_rounds(110); seed++) {
        test_random random = {seed};
        if (!begin_trial(&t, seed, &random)) {
            continue;
        }
        rp_selection *crossed = selection_of(RP_ELEMENT_FACES);
        find_crossings(&t, crossed);
        rp_vec3 by = random_point(&random, 0.5);
        EACH_PAIR(&t, i, k) { /* towards some other */
            if (random_one_in(&random, 20)) {
                by = vec3_add(vec3_sub(t.kept[k].corners[0], t.kept[i].corners[0]),
                              random_point(&random, 0.5));
            }
        }
        double first = INFINITY;
        EACH_PAIR(&t, i, k) {
            if (!rp_selection_count(crossed, t.y->primitives[k].object)) {
                first = min_double(time_of_impact(&t.kept[i], &t.kept[k], by), first);
            }
        }
        rp_hit hit = RP_INIT(rp_hit);
        rp_contact contact = RP_INIT(rp_contact);
        assert_ok(rp_slide(t.y->scene.scene, BODY(t.own), by, &t.y->filter, &hit, &contact));
        if (hit.kind ? !(fabs(hit.t - first) < 1e-9) : first < 1) {
            fail_msg("seed %u: stopped at %g, and not at %g", seed, hit.kind ? hit.t : 1, first);
        }
        if (hit.kind) {
            check_contact(&t, &hit, &contact, vec3_scale(by, hit.t), 0);
            assert_near(hit.distance, hit.t * vec3_length(by), 1e-12);
            assert_true(vec3_dot(contact.normal, by) < 0);
            stopped++;
        }
        rp_selection_destroy(crossed);
        yard_destroy(t.y);
    }
    assert_true(stopped > 10);
}

/* Every triangle of a mesh as an object of its own, so that no BVH of it is traversed. */
static void add_apart(test_scene *scene, const test_mesh *mesh, rp_mat4 transform, rp_id parent) {
    static const float unit[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    rp_geometry *triangle =
        scene_own_desc(scene, RP_WITH(rp_mesh_desc, .positions = unit, .vertex_count = 3));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        rp_vec3 a = mesh_corner(mesh, i, 0), u = vec3_sub(mesh_corner(mesh, i, 1), a),
                v = vec3_sub(mesh_corner(mesh, i, 2), a), n = vec3_cross(u, v);
        rp_mat4 onto = {{u.x, u.y, u.z, 0, v.x, v.y, v.z, 0, n.x, n.y, n.z, 0, a.x, a.y, a.z, 1}};
        scene_add(scene, RP_WITH(rp_object, .geometry = triangle, .parent = parent,
                                 .transform = rp_mat4_multiply(transform, onto)));
    }
}

TEST(deep_trees_agree_with_groups_of_single_triangles) {
    test_mesh ball = mesh_ball(1000, 0.2);
    for (uint32_t seed = 0; seed < test_rounds(4); seed++) {
        test_random random = {seed};
        test_scene whole = scene_open(NULL), apart = scene_open(NULL);
        rp_geometry *geometry = scene_own_mesh(&whole, &ball, seed % 3);
        rp_vec3 away = vec3_scale(random_direction(&random), seed % 2 ? 1.5 : 3);
        rp_id own = scene_add(&apart, &RP_INIT(rp_object));
        for (int i = 0; i < 2; i++) {
            rp_mat4 place = rp_mat4_multiply(rp_mat4_translation(vec3_scale(away, i)),
                                             rp_mat4_rotation(random_direction(&random), 1));
            scene_place(&whole, geometry, place);
            add_apart(&apart, &ball, place, i ? 0 : own);
        }
        rp_hit hits[2][2];
        uint64_t counts[2];
        for (int i = 0; i < 2; i++) {
            const rp_scene *scene = i ? apart.scene : whole.scene;
            rp_selection *found = selection_of(RP_ELEMENT_FACES);
            hits[i][0] = hits[i][1] = RP_INIT(rp_hit);
            assert_ok(rp_gap(scene, BODY(own), INFINITY, NULL, &hits[i][0], NULL));
            assert_ok(rp_slide(scene, BODY(own), away, NULL, &hits[i][1], NULL));
            assert_ok(rp_select_touching(scene, BODY(own), NULL, NULL, found));
            counts[i] = rp_selection_count(found, 0);
            rp_selection_destroy(found);
        }
        assert_int_equal(counts[0], counts[1]);
        assert_int_equal(counts[0] > 0, seed % 2);
        assert_near(hits[0][0].distance, hits[1][0].distance, 1e-12);
        assert_near(hits[0][1].distance, seed % 2 ? 0 : hits[1][1].distance, 1e-12);
        assert_int_equal(hits[0][1].object, seed % 2 ? 0 : 2);
        scene_close(&whole);
        scene_close(&apart);
    }
    mesh_free(&ball);
}

static rp_hit gap_of(const test_scene *scene, const rp_body *body, const rp_filter *filter) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_gap(scene->scene, body, INFINITY, filter, &hit, NULL));
    return hit;
}

TEST(every_kind_takes_part) {
    static const float heights[] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    test_scene scene = scene_open(NULL);
    rp_geometry *hill = NULL;
    assert_ok(rp_heightfield_create(
        RP_WITH(rp_heightfield_desc, .heights = heights, .columns = 3, .rows = 3), &hill));
    /* Each reaches up to 1, and all but the last two down to -1. */
    const struct {
        rp_geometry *geometry;
        rp_vec3 shift;
        double error;
    } kinds[] = {
        {scene_own_shape(&scene, RP_SHAPE_BOX, vec3(1, 1, 1), 0), {0, 0, 0}, 1e-12},
        {scene_own_shape(&scene, RP_SHAPE_SPHERE, vec3(0, 0, 0), 1), {0, 0, 0}, 1e-12},
        {scene_own_shape(&scene, RP_SHAPE_CAPSULE, vec3(0, 0.5, 0), 0.5), {0, 0, 0}, 1e-12},
        {scene_own_custom_ball(&scene), {0, 0, 0}, 0.02},
        {scene_own(&scene, hill), {-1, 0, -1}, 1e-12},
        {scene_own_shape(&scene, RP_SHAPE_PLANE, vec3(0, 0, 0), 0), {0, 1, 0}, 1e-6}};
    for (size_t i = 0; i < 4 * COUNT_OF(kinds); i++) {
        size_t upper = i % 4, lower = i / 4;
        rp_id own = scene_place_at(&scene, kinds[upper].geometry, 0, 2.25, 0);
        rp_id other =
            scene_place(&scene, kinds[lower].geometry, rp_mat4_translation(kinds[lower].shift));
        double error = kinds[upper].error + kinds[lower].error;
        rp_hit hit = RP_INIT(rp_hit);
        if (upper != 3 || lower != 3) { /* two custom shapes are slow */
            assert_near(gap_of(&scene, BODY(own), NULL).distance, 0.25, error);
            assert_ok(rp_slide(scene.scene, BODY(other), vec3(0, 9, 0), NULL, &hit, NULL));
            assert_near(hit.distance, 0.25, error);
        }
        assert_ok(
            rp_touch(scene.scene,
                     RP_WITH(rp_body, .objects = &own, .object_count = 1, .offset = {0, -0.5, 0}),
                     NULL, &hit, NULL));
        assert_int_equal(hit.object, other);
        assert_ok(rp_scene_remove(scene.scene, own));
        assert_ok(rp_scene_remove(scene.scene, other));
    }
    scene_close(&scene);
}

TEST(round_shapes_are_within_their_stated_error) {
    test_random random = {1};
    test_scene scene = scene_open(NULL);
    rp_geometry *sphere = scene_own_shape(&scene, RP_SHAPE_SPHERE, vec3(0, 0, 0), 1);
    rp_id own = scene_place_at(&scene, sphere, 0, 0, 0),
          other = scene_place_at(&scene, sphere, 0, 0, 0);
    for (int i = 0; i < 2; i++) {
        rp_vec3 away = vec3_scale(random_direction(&random), 2.125);
        assert_ok(rp_scene_move(scene.scene, other, rp_mat4_translation(away)));
        assert_near(gap_of(&scene, BODY(own), NULL).distance, 0.125, 2.0 / 4096);
    }
    scene_close(&scene);
}

static bool refuse_object(void *user, const rp_hit *candidate) {
    return candidate->object != *(const rp_id *)user;
}

TEST(bodies_and_filters_choose_the_objects) {
    test_scene scene = scene_open(NULL);
    rp_geometry *box =
        scene_take_mesh(&scene, mesh_box(vec3(0, 0, 0), vec3(1, 1, 1)), RP_TRIANGLES);
    rp_id ids[5] = {scene_add(&scene, &RP_INIT(rp_object))}; /* a group of the next two */
    for (uint32_t i = 1; i < 5; i++) {
        ids[i] = scene_add(&scene, RP_WITH(rp_object, .geometry = box, .layers = 1U << i,
                                           .parent = i < 3 ? ids[0] : 0,
                                           .transform = rp_mat4_translation(vec3(i * i, 0, 0))));
    }
    const rp_body *group = BODY(ids[0]);
    assert_near(gap_of(&scene, BODY(ids[1]), NULL).distance, 2, 0);
    assert_near(gap_of(&scene, group, NULL).distance, 4, 0);
    assert_near(
        gap_of(&scene, RP_WITH(rp_body, .objects = ids, .object_count = 1, .layers = 2), NULL)
            .distance,
        7, 0);
    assert_near(gap_of(&scene,
                       RP_WITH(rp_body, .objects = ids, .object_count = 1, .others = &ids[4],
                               .other_count = 1),
                       NULL)
                    .distance,
                11, 0);
    const rp_filter *farther[] = {RP_WITH(rp_filter, .layers = 16),
                                  RP_WITH(rp_filter, .priority_layers = 16),
                                  RP_WITH(rp_filter, .blocking_layers = 8),
                                  RP_WITH(rp_filter, .ignore = &ids[3], .ignore_count = 1),
                                  RP_WITH(rp_filter, .accept = refuse_object, .user = &ids[3])};
    rp_hit hit = RP_INIT(rp_hit);
    for (size_t i = 0; i < COUNT_OF(farther); i++) {
        assert_int_equal(gap_of(&scene, group, farther[i]).object, ids[4]);
        assert_ok(rp_slide(scene.scene, group, vec3(99, 0, 0), farther[i], &hit, NULL));
        assert_int_equal(hit.object, i == 1 || i == 2 ? ids[3] : ids[4]);
    }
    assert_ok(rp_gap(scene.scene, group, 3.9, NULL, &hit, NULL));
    assert_same_hit(&hit, &RP_INIT(rp_hit));
    assert_ok(rp_scene_hide(scene.scene, ids[2], true));
    assert_near(gap_of(&scene, group, NULL).distance, 7, 0);
    scene_close(&scene);
}

TEST(bad_arguments_are_refused) {
    test_scene scene = scene_open(NULL);
    const rp_scene *s = scene.scene;
    rp_id id = scene_place_at(&scene, scene_own_square(&scene), 0, 0, 0), stale = 7;
    rp_hit hit = RP_INIT(rp_hit);
    rp_selection *found = selection_of(RP_ELEMENT_OBJECTS);
    assert_status(rp_touch(s, BODY(stale), NULL, &hit, NULL), RP_ERROR_ID);
    assert_status(
        rp_touch(s, RP_WITH(rp_body, .others = &stale, .other_count = 1), NULL, &hit, NULL),
        RP_ERROR_ID);
    assert_status(rp_touch(s, NULL, NULL, &hit, NULL), RP_ERROR_NULL);
    assert_status(rp_touch(NULL, BODY(id), NULL, &hit, NULL), RP_ERROR_NULL);
    assert_status(rp_touch(s, RP_WITH(rp_body, .object_count = 1), NULL, &hit, NULL),
                  RP_ERROR_NULL);
    assert_status(rp_touch(s, RP_WITH(rp_body, .offset = {NAN, 0, 0}), NULL, &hit, NULL),
                  RP_ERROR_POINT);
    assert_status(rp_touch(s, BODY(id), NULL, &hit, &(rp_contact){0}), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_gap(s, BODY(id), -1, NULL, &hit, NULL), RP_ERROR_RADIUS);
    assert_status(rp_gap(s, BODY(id), NAN, NULL, &hit, NULL), RP_ERROR_RADIUS);
    assert_status(rp_slide(s, BODY(id), vec3(0, INFINITY, 0), NULL, &hit, NULL), RP_ERROR_POINT);
    assert_status(rp_slide(s, BODY(id), vec3(0, 1, 0), NULL, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_select_touching(s, BODY(id),
                                     RP_WITH(rp_select_options, .flags = RP_SELECT_ENCLOSED), NULL,
                                     found),
                  RP_ERROR_OPTION);
    rp_selection_destroy(found);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_and_gaps),
        cmocka_unit_test(slides),
        cmocka_unit_test(deep_trees_agree_with_groups_of_single_triangles),
        cmocka_unit_test(every_kind_takes_part),
        cmocka_unit_test(round_shapes_are_within_their_stated_error),
        cmocka_unit_test(bodies_and_filters_choose_the_objects),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
