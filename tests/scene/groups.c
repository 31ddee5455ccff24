/* Groups, against a naive tree that works everything out from the top each time it is asked. */
#include "support/allocator.h"
#include "support/scenes.h"

#include <string.h>

enum { MOST_NODES = 96 };

typedef struct naive_node {
    rp_id id; /* 0 once it is removed */
    const struct naive_node *parent;
    rp_mat4 local;
    bool hidden, has_geometry;
    uint32_t joined;
} naive_node;

typedef struct forest {
    test_scene scene;
    test_allocator allocator;
    test_random random;
    naive_node nodes[MOST_NODES];
    uint32_t clock;
} forest;

/* NOLINTNEXTLINE(misc-no-recursion) */
static rp_mat4 naive_world(const naive_node *node) {
    return node->parent ? rp_mat4_multiply(naive_world(node->parent), node->local) : node->local;
}

static bool naive_within(const naive_node *node, const naive_node *group) {
    while (node && node != group) {
        node = node->parent;
    }
    return node != NULL;
}

static bool naive_hidden(const naive_node *node) {
    while (node && !node->hidden) {
        node = node->parent;
    }
    return node != NULL;
}

static rp_id naive_lift(const naive_node *node, int32_t level) {
    rp_id upward[MOST_NODES];
    int32_t count = 0;
    for (; node; node = node->parent) {
        upward[count++] = node->id;
    }
    int32_t at = level < 0 ? -level : count - 1 - level;
    return upward[at < 0 ? 0 : at >= count ? count - 1 : at];
}

static rp_id id_of(const naive_node *node) {
    return node ? node->id : 0;
}

static naive_node *any_node(forest *f, bool present) {
    for (uint32_t i = 0, first = random_below(&f->random, MOST_NODES); i < MOST_NODES; i++) {
        naive_node *node = &f->nodes[(first + i) % MOST_NODES];
        if ((node->id != 0) == present) {
            return node;
        }
    }
    return NULL;
}

static rp_mat4 any_transform(forest *f) {
    rp_vec3 scale = vec3_add(vec3(1, 1, 1), random_point(&f->random, 0.2));
    rp_mat4 turn = rp_mat4_rotation(random_direction(&f->random), random_between(&f->random, 0, 6));
    return rp_mat4_multiply(rp_mat4_translation(random_point(&f->random, 2)),
                            rp_mat4_multiply(turn, rp_mat4_scaling(scale)));
}

static void assert_matrix_near(rp_mat4 value, rp_mat4 expected, double tolerance) {
    for (int i = 0; i < 16; i++) {
        assert_near(value.m[i], expected.m[i], tolerance);
    }
}

static rp_mat4 world_of(const rp_scene *scene, rp_id id) {
    rp_mat4 world;
    assert_ok(rp_scene_get_world(scene, id, &world));
    return world;
}

static rp_object object_of(const rp_scene *scene, rp_id id) {
    rp_object object = RP_INIT(rp_object);
    assert_ok(rp_scene_get(scene, id, &object));
    return object;
}

/* ---- Edits, each to both trees. One that is refused, or finds no memory, is made to neither. ----
 */

static bool went_through(forest *f, rp_status status, rp_status expected) {
    if (status != RP_ERROR_MEMORY || !f->allocator.failures) {
        assert_status(status, expected);
    }
    return status == RP_OK;
}

static void write_node(forest *f, naive_node *node) {
    naive_node next = {node->id,
                       random_one_in(&f->random, 6) ? NULL : any_node(f, true),
                       any_transform(f),
                       random_one_in(&f->random, 12),
                       !random_one_in(&f->random, 3),
                       ++f->clock};
    next.joined = node->id && next.parent == node->parent ? node->joined : next.joined;
    rp_object *object = RP_WITH(rp_object, .flags = next.hidden ? RP_HIDDEN : 0,
                                .transform = next.local, .parent = id_of(next.parent),
                                .geometry = next.has_geometry ? f->scene.geometries[0] : NULL);
    rp_status status = node->id ? rp_scene_set(f->scene.scene, node->id, object)
                                : rp_scene_add(f->scene.scene, object, &next.id);
    if (went_through(f, status, naive_within(next.parent, node) ? RP_ERROR_CYCLE : RP_OK)) {
        *node = next;
    }
}

static void reparent(forest *f, naive_node *node) {
    const naive_node *parent = random_one_in(&f->random, 6) ? NULL : any_node(f, true);
    bool keep = random_one_in(&f->random, 2);
    rp_mat4 before = naive_world(node);
    rp_status status =
        rp_scene_set_parent(f->scene.scene, node->id, id_of(parent), keep ? RP_KEEP_IN_WORLD : 0);
    if (went_through(f, status, naive_within(parent, node) ? RP_ERROR_CYCLE : RP_OK) &&
        parent != node->parent) {
        node->parent = parent;
        node->joined = ++f->clock;
        if (keep) {
            node->local = object_of(f->scene.scene, node->id).transform;
            assert_matrix_near(naive_world(node), before, 1e-9);
        }
    }
}

/* Parents before or after their children, and some more than once. */
static void move_some(forest *f) {
    rp_id ids[40];
    rp_mat4 transforms[40];
    float floats[16 * 40];
    uint32_t count = 1 + random_below(&f->random, random_one_in(&f->random, 2) ? 3 : 40);
    for (size_t i = 0; i < count; i++) {
        naive_node *node = any_node(f, true);
        rp_mat4 transform = any_transform(f);
        for (size_t k = 0; k < 16; k++) {
            floats[16 * i + k] = (float)transform.m[k];
        }
        ids[i] = node->id;
        node->local = transforms[i] = rp_mat4_from_floats(floats + 16 * i);
    }
    assert_ok(count % 2 ? rp_scene_move_batch(f->scene.scene, ids, transforms, count)
                        : rp_scene_move_batch_floats(f->scene.scene, ids, floats, count));
}

static void remove_node(forest *f, const naive_node *doomed) {
    assert_ok(rp_scene_remove(f->scene.scene, doomed->id));
    for (naive_node *node = f->nodes; node < f->nodes + MOST_NODES; node++) {
        if (node->id && naive_within(node, doomed)) {
            assert_status(rp_scene_hide(f->scene.scene, node->id, true), RP_ERROR_ID);
            node->id = 0;
        }
    }
}

static void edit(forest *f) {
    naive_node *node = any_node(f, true), *unused = any_node(f, false);
    uint32_t choice = random_below(&f->random, 24);
    if (!node || (unused && choice >= 12)) {
        write_node(f, unused);
    } else if (choice < 4) {
        reparent(f, node);
    } else if (choice < 7) {
        move_some(f);
    } else if (choice < 9) {
        node->hidden = random_one_in(&f->random, 4);
        assert_ok(rp_scene_hide(f->scene.scene, node->id, node->hidden));
    } else if (choice == 9) {
        remove_node(f, node);
    } else {
        write_node(f, node);
    }
}

/* ---- Comparing them ---- */

static const naive_node *node_with(const forest *f, rp_id id) {
    const naive_node *node = f->nodes;
    while (node->id != id) {
        assert_true(++node < f->nodes + MOST_NODES);
    }
    return node;
}

static void check_steps(const forest *f, const naive_node *group) {
    const rp_scene *scene = f->scene.scene;
    uint32_t children = 0, below = 0, joined = 0;
    for (const naive_node *node = f->nodes; node < f->nodes + MOST_NODES; node++) {
        children += node->id && node->parent == group;
        below += node->id && node != group && (!group || naive_within(node, group));
    }
    for (rp_id id = 0; (id = rp_scene_next_child(scene, id_of(group), id)); children--) {
        assert_ptr_equal(node_with(f, id)->parent, group);
        assert_true(!group || node_with(f, id)->joined > joined);
        joined = node_with(f, id)->joined;
    }
    const naive_node *last = group;
    for (rp_id id = 0; (id = rp_scene_next_below(scene, id_of(group), id)); below--) {
        const naive_node *node = node_with(f, id);
        assert_true(node->parent == group || naive_within(last, node->parent));
        last = node;
    }
    assert_int_equal(children, 0);
    assert_int_equal(below, 0);
}

/* A scene with no groups, of what should be left, gives the same hits. */
static void check_hits(forest *f, const naive_node *ignored) {
    test_scene flat = scene_open(NULL);
    rp_hit_list *lists[2];
    for (const naive_node *node = f->nodes; node < f->nodes + MOST_NODES; node++) {
        if (node->id && node->has_geometry && !naive_hidden(node) && !naive_within(node, ignored)) {
            scene_add(&flat, RP_WITH(rp_object, .geometry = f->scene.geometries[0],
                                     .transform = naive_world(node), .tag = node->id));
        }
    }
    assert_ok(rp_hit_list_create(NULL, &lists[0]));
    assert_ok(rp_hit_list_create(NULL, &lists[1]));
    rp_filter *filter = RP_WITH(rp_filter, .ignore = &(rp_id){id_of(ignored)}, .ignore_count = 1);
    for (int i = 0; i < 8; i++) {
        rp_ray ray = {random_point(&f->random, 3), random_direction(&f->random), -99, 99};
        assert_ok(rp_cast_all(f->scene.scene, &ray, filter, lists[0]));
        assert_ok(rp_cast_all(flat.scene, &ray, NULL, lists[1]));
        assert_int_equal(rp_hit_list_count(lists[0]), rp_hit_list_count(lists[1]));
        for (size_t k = 0; k < rp_hit_list_count(lists[0]); k++) {
            assert_int_equal(rp_hit_list_at(lists[0], k)->object, rp_hit_list_at(lists[1], k)->tag);
            assert_near(rp_hit_list_at(lists[0], k)->t, rp_hit_list_at(lists[1], k)->t, 0);
        }
    }
    rp_hit_list_destroy(lists[0]);
    rp_hit_list_destroy(lists[1]);
    scene_close(&flat);
}

static void compare(forest *f) {
    const rp_scene *scene = f->scene.scene;
    const naive_node *group = any_node(f, true);
    int32_t level = (int32_t)random_below(&f->random, 9) - 4;
    for (const naive_node *node = f->nodes; node < f->nodes + MOST_NODES; node++) {
        if (node->id) {
            rp_object object = object_of(scene, node->id);
            assert_int_equal(object.parent, id_of(node->parent));
            assert_int_equal(object.flags, node->hidden ? RP_HIDDEN : 0);
            assert_memory_equal(&object.transform, &node->local, sizeof node->local);
            assert_matrix_near(world_of(scene, node->id), naive_world(node), 0);
            assert_int_equal(rp_scene_is_hidden(scene, node->id), naive_hidden(node));
            assert_int_equal(rp_scene_is_within(scene, node->id, group->id),
                             naive_within(node, group));
            assert_int_equal(rp_scene_lift(scene, node->id, level), naive_lift(node, level));
        }
    }
    check_steps(f, group);
    check_steps(f, NULL);
    check_hits(f, random_one_in(&f->random, 2) ? group : NULL);
}

/* Returns how many allocations it made. */
static size_t grow_forest(uint64_t seed, uint32_t edits, size_t failing_call) {
    forest f = {.random = {seed}};
    rp_host host = allocator_host(&f.allocator);
    f.scene = scene_open(&host);
    scene_own_square(&f.scene);
    size_t before = f.allocator.calls;
    f.allocator.failing_call = failing_call ? before + failing_call : 0;
    for (uint32_t i = 0; i < edits; i++) {
        size_t failures = f.allocator.failures;
        edit(&f);
        if (!failing_call || f.allocator.failures > failures || i == edits - 1) {
            compare(&f);
        }
    }
    scene_close(&f.scene);
    assert_int_equal(f.allocator.bytes, 0);
    return f.allocator.calls - before;
}

TEST(any_edits_leave_what_a_naive_tree_gives) {
    for (uint32_t seed = 0; seed < test_rounds(5); seed++) {
        grow_forest(seed, 500, 0);
    }
}

TEST(every_allocation_fails_in_turn) {
    size_t calls = grow_forest(7, 80, 0);
    assert_true(calls > 10);
    for (size_t call = 1; call <= calls; call++) {
        grow_forest(7, 80, call);
    }
}

/* ---- Cases ---- */

static rp_id add_below(test_scene *scene, rp_id parent, rp_geometry *geometry, rp_vec3 offset) {
    return scene_add(scene, RP_WITH(rp_object, .parent = parent, .geometry = geometry,
                                    .transform = rp_mat4_translation(offset)));
}

TEST(nesting_ends_at_the_limit) {
    test_scene scene = scene_open(NULL);
    rp_geometry *square = scene_own_square(&scene);
    rp_id last = 0;
    for (uint32_t level = 0; level <= RP_MAX_LEVEL; level++) {
        last = add_below(&scene, last, level == RP_MAX_LEVEL ? square : NULL, vec3(0, 0, -1));
    }
    rp_id other = add_below(&scene, 0, NULL, vec3(0, 0, 0));
    assert_status(rp_scene_add(scene.scene, RP_WITH(rp_object, .parent = last), NULL),
                  RP_ERROR_NESTING);
    assert_status(rp_scene_set_parent(scene.scene, other, last, 0), RP_ERROR_NESTING);
    assert_status(rp_scene_set_parent(scene.scene, 1, other, 0), RP_ERROR_NESTING);
    assert_status(rp_scene_set(scene.scene, 1, RP_WITH(rp_object, .parent = other)),
                  RP_ERROR_NESTING);
    assert_status(rp_scene_set_parent(scene.scene, 1, last, 0), RP_ERROR_CYCLE);
    assert_near(cast_ray(scene.scene, ray_down(0, 0), NULL).distance, RP_MAX_LEVEL + 1, 0);
    assert_int_equal(rp_scene_lift(scene.scene, last, INT32_MIN), 1);
    assert_int_equal(rp_scene_lift(scene.scene, last, INT32_MAX), last);

    assert_ok(rp_scene_set_parent(scene.scene, 2, other, 0));
    assert_near(cast_ray(scene.scene, ray_down(0, 0), NULL).distance, RP_MAX_LEVEL, 0);
    assert_ok(rp_scene_remove(scene.scene, other));
    assert_int_equal(rp_scene_next_below(scene.scene, 0, 1), 0);
    scene_close(&scene);
}

TEST(refusals_change_nothing) {
    test_scene scene = scene_open(NULL);
    rp_id flat = scene_place(&scene, NULL, rp_mat4_scaling(vec3(1, 0, 1)));
    rp_id gone = add_below(&scene, flat, NULL, vec3(0, 0, 0));
    rp_id own = scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
    assert_ok(rp_scene_remove(scene.scene, gone));
    assert_status(rp_scene_set_parent(scene.scene, own, flat, RP_KEEP_IN_WORLD), RP_ERROR_SINGULAR);
    assert_status(rp_scene_set_parent(scene.scene, own, own, 0), RP_ERROR_CYCLE);
    assert_status(rp_scene_set_parent(scene.scene, own, gone, 0), RP_ERROR_ID);
    assert_status(rp_scene_set_parent(scene.scene, gone, own, 0), RP_ERROR_ID);
    assert_status(rp_scene_set_parent(scene.scene, own, flat, 2), RP_ERROR_OPTION);
    assert_status(rp_scene_set_parent(NULL, own, flat, 0), RP_ERROR_NULL);
    assert_status(rp_scene_add(scene.scene, RP_WITH(rp_object, .parent = gone), NULL), RP_ERROR_ID);
    assert_status(rp_scene_get_world(scene.scene, own, NULL), RP_ERROR_NULL);
    assert_status(rp_scene_get_bounds(scene.scene, gone, &(rp_box){.min.x = 0}), RP_ERROR_ID);
    assert_false(rp_scene_lift(scene.scene, gone, 0) || rp_scene_lift(NULL, own, 0));
    assert_false(rp_scene_next_child(scene.scene, gone, 0) || rp_scene_next_child(NULL, 0, 0));
    assert_false(rp_scene_next_child(scene.scene, flat, own) || rp_scene_next_below(NULL, 0, own));
    assert_false(rp_scene_next_below(scene.scene, flat, own) || rp_scene_is_hidden(NULL, own));
    assert_false(rp_scene_is_within(scene.scene, own, 0));
    assert_int_equal(object_of(scene.scene, own).parent, 0);
    assert_near(cast_ray(scene.scene, ray_down(0, 0), NULL).distance, 5, 0);
    scene_close(&scene);
}

TEST(a_struct_from_before_groups_keeps_the_parent) {
    test_scene scene = scene_open(NULL);
    rp_id group = add_below(&scene, 0, NULL, vec3(0, 0, -5));
    rp_id child = add_below(&scene, group, scene_own_square(&scene), vec3(0, 0, -1));
    for (rp_id id = group; id <= child; id++) {
        rp_object old = {.size = offsetof(rp_object, parent), .parent = 77};
        assert_ok(rp_scene_get(scene.scene, id, &old));
        old.tag = 9;
        assert_ok(rp_scene_set(scene.scene, id, &old));
        assert_int_equal(old.parent, 77);
    }
    assert_int_equal(object_of(scene.scene, child).parent, group);
    assert_int_equal(cast_ray(scene.scene, ray_down(0, 0), NULL).tag, 9);
    assert_near(cast_ray(scene.scene, ray_down(0, 0), NULL).distance, 6, 0);
    scene_close(&scene);
}

TEST(an_overflow_is_not_hit_until_it_is_undone) {
    test_scene scene = scene_open(NULL);
    rp_mat4 wide = rp_mat4_scaling(vec3(1e200, 1e200, 1));
    rp_id group = scene_place(&scene, NULL, wide);
    wide.m[14] = -2;
    rp_id child = scene_add(&scene, RP_WITH(rp_object, .parent = group, .transform = wide,
                                            .geometry = scene_own_square(&scene)));
    assert_int_equal(cast_ray(scene.scene, ray_down(0, 0), NULL).object, 0);
    assert_near(world_of(scene.scene, child).m[0], 0, 0);
    assert_ok(rp_scene_move(scene.scene, group, rp_mat4_scaling(vec3(1e-200, 1e-200, 1))));
    assert_near(cast_ray(scene.scene, ray_down(0.5, 0), NULL).distance, 2, 0);
    scene_close(&scene);
}

TEST(bounds_and_a_destroyed_geometry_take_in_all_below) {
    test_scene scene = scene_open(NULL);
    rp_geometry *square = scene_own_square(&scene), *doomed = scene_own_square(&scene);
    rp_id top = add_below(&scene, 0, square, vec3(10, 0, 0));
    rp_id middle = add_below(&scene, top, doomed, vec3(0, 10, 0));
    add_below(&scene, add_below(&scene, middle, doomed, vec3(0, 0, 3)), square, vec3(5, 0, 0));
    assert_ok(rp_scene_hide(scene.scene, add_below(&scene, middle, square, vec3(99, 0, 0)), true));
    rp_box box;
    assert_ok(rp_scene_get_bounds(scene.scene, middle, &box));
    assert_vec3_near(box.min, vec3(9, 9, 0), 1e-6);
    assert_vec3_near(box.max, vec3(16, 11, 3), 1e-6);
    rp_geometry_destroy(scene.geometries[--scene.geometry_count]);
    assert_int_equal(rp_scene_next_below(scene.scene, 0, 0), top);
    assert_int_equal(rp_scene_next_below(scene.scene, 0, top), 0);
    scene_close(&scene);
}

TEST(an_empty_mesh_may_fill_up_later) {
    test_scene scene = scene_open(NULL);
    rp_geometry *dots = scene_own_desc(&scene, RP_WITH(rp_mesh_desc, .topology = RP_POINTS));
    rp_id id = add_below(&scene, add_below(&scene, 0, NULL, vec3(0, 0, -5)), dots, vec3(1, 1, 0));
    assert_ok(rp_geometry_replace(dots, RP_WITH(rp_mesh_desc, .topology = RP_POINTS,
                                                .positions = square_positions, .vertex_count = 1)));
    rp_camera camera = plain_camera(false);
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(
        rp_snap(scene.scene, &camera, 100, 100, RP_WITH(rp_snap_options, .radius = 1), NULL, &hit));
    assert_int_equal(hit.object, id);
    scene_close(&scene);
}

TEST(groups_take_memory_only_where_they_are) {
    enum { OBJECTS = 70000 };
    test_scene scene = scene_open(NULL);
    rp_scene_info before = RP_INIT(rp_scene_info), after = before;
    for (int i = 0; i < OBJECTS; i++) {
        scene_add(&scene, &RP_INIT(rp_object));
    }
    assert_ok(rp_scene_get_info(scene.scene, &before));
    assert_ok(rp_scene_set_parent(scene.scene, OBJECTS, 1, 0));
    assert_ok(rp_scene_get_info(scene.scene, &after));
    assert_in_range(after.bytes - before.bytes, 1, 30 * OBJECTS);
    assert_ok(rp_scene_set_parent(scene.scene, OBJECTS / 2, OBJECTS, 0));
    assert_int_equal(rp_scene_lift(scene.scene, OBJECTS / 2, 0), 1);
    scene_close(&scene);
}

static uint32_t as_mask(const rp_selection *selection) {
    uint32_t mask = 0;
    for (rp_id id = 0; (id = rp_selection_next_object(selection, id));) {
        mask |= 1U << id;
    }
    return mask;
}

/* 1 holds 2 and 5; 2 holds 3 and 4; 6 holds 7 and the hidden 8. */
TEST(a_selection_is_lifted) {
    const rp_id parents[] = {0, 1, 2, 2, 1, 0, 6, 6}, chosen[] = {3, 4, 7, 99};
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    test_scene scene = scene_open(NULL);
    rp_geometry *square = scene_own_square(&scene);
    rp_selection *faces, *groups;
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        add_below(&scene, parents[i], i == 0 || i == 1 || i == 5 ? NULL : square, vec3(0, 0, 0));
    }
    assert_ok(rp_scene_hide(scene.scene, 8, true));
    assert_ok(rp_selection_create(RP_ELEMENT_FACES, NULL, &faces));
    assert_ok(rp_selection_create(RP_ELEMENT_OBJECTS, &host, &groups));
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        assert_ok(rp_selection_edit(faces, RP_SELECT_ADD, chosen[i], 1));
    }
    assert_ok(rp_selection_lift(groups, RP_SELECT_TOGGLE, faces, scene.scene, 0, 0));
    assert_int_equal(as_mask(groups), 1 << 1 | 1 << 6);
    assert_ok(
        rp_selection_lift(groups, RP_SELECT_SUBTRACT, faces, scene.scene, 0, RP_LIFT_WHOLE_GROUPS));
    for (size_t call = 1;; call++) {
        assert_int_equal(as_mask(groups), 1 << 1);
        allocator.failing_call = allocator.calls + call;
        if (rp_selection_lift(groups, RP_SELECT_REPLACE, faces, scene.scene, 1, 0) == RP_OK) {
            break;
        }
    }
    allocator.failing_call = 0;
    assert_int_equal(as_mask(groups), 1 << 2 | 1 << 7);
    assert_ok(rp_selection_lift(groups, RP_SELECT_REPLACE, groups, scene.scene, -1, 0));
    assert_int_equal(as_mask(groups), 1 << 1 | 1 << 6);

    assert_status(rp_selection_lift(faces, RP_SELECT_ADD, groups, scene.scene, 0, 0),
                  RP_ERROR_OPTION);
    assert_status(rp_selection_lift(groups, RP_SELECT_ADD, faces, scene.scene, 0, 2),
                  RP_ERROR_OPTION);
    assert_status(rp_selection_lift(groups, RP_SELECT_ADD, faces, NULL, 0, 0), RP_ERROR_NULL);
    rp_selection_destroy(faces);
    rp_selection_destroy(groups);
    assert_int_equal(allocator.bytes, 0);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_leave_what_a_naive_tree_gives),
        cmocka_unit_test(every_allocation_fails_in_turn),
        cmocka_unit_test(nesting_ends_at_the_limit),
        cmocka_unit_test(refusals_change_nothing),
        cmocka_unit_test(a_struct_from_before_groups_keeps_the_parent),
        cmocka_unit_test(an_overflow_is_not_hit_until_it_is_undone),
        cmocka_unit_test(bounds_and_a_destroyed_geometry_take_in_all_below),
        cmocka_unit_test(an_empty_mesh_may_fill_up_later),
        cmocka_unit_test(groups_take_memory_only_where_they_are),
        cmocka_unit_test(a_selection_is_lifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
