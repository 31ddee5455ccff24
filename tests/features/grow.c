/* Growing a selection, against floods that compare every pair of sides. */
#include "support/allocator.h"
#include "terrain.h"

enum { MOST_ELEMENTS = MOST_SIDES };

typedef struct survey {
    terrain land;
    uint32_t side_count;
    double angles[MOST_SIDES];
    bool meets[MOST_SIDES][MOST_SIDES];
} survey;

static void open_survey(survey *all, test_random *random) {
    terrain_open(&all->land, random);
    all->side_count = 3 * all->land.mesh.triangle_count;
    for (uint32_t side = 0; side < all->side_count; side++) {
        all->angles[side] = angle_at_side(&all->land, side);
        for (uint32_t other = 0; other < all->side_count; other++) {
            all->meets[side][other] = have_equal_ends(&all->land, side, other);
        }
    }
}

static void flood_faces(const survey *all, rp_growth growth, double angle, uint32_t triangle,
                        bool *expected) {
    const terrain *land = &all->land;
    bool reached[MOST_ELEMENTS] = {false};
    uint32_t queue[MOST_ELEMENTS] = {land->faces[triangle]}, count = 1;
    reached[queue[0]] = true;
    for (uint32_t i = 0; i < (growth == RP_GROW_RING ? 1 : count); i++) {
        for (uint32_t side = 0; side < all->side_count; side++) {
            for (uint32_t to = 0; land->faces[side / 3] == queue[i] && to < all->side_count; to++) {
                bool barred =
                    (growth == RP_GROW_SMOOTH && all->angles[side] > angle) ||
                    (growth == RP_GROW_FLAT &&
                     angle_between(land->normals[triangle], land->normals[to / 3]) > angle);
                if (all->meets[side][to] && !barred && !reached[land->faces[to / 3]]) {
                    reached[queue[count++] = land->faces[to / 3]] = true;
                }
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        expected[queue[i]] = true;
    }
}

/* The one other crease that ends at a corner, or the side itself. */
static uint32_t crease_after(const survey *all, double angle, uint32_t side, rp_vec3 corner) {
    uint32_t next = side;
    for (uint32_t other = 0; other < all->side_count; other++) {
        if (all->angles[other] > angle && !all->meets[side][other] &&
            (vec3_equal(side_end(&all->land, other, 0), corner) ||
             vec3_equal(side_end(&all->land, other, 1), corner))) {
            if (next != side && !all->meets[next][other]) {
                return side;
            }
            next = other;
        }
    }
    return next;
}

static void flood_chain(const survey *all, double angle, uint32_t seed, bool *expected) {
    bool reached[MOST_ELEMENTS] = {false};
    uint32_t queue[MOST_ELEMENTS] = {seed}, count = all->angles[seed] > angle;
    expected[seed] = reached[seed] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t next = crease_after(all, angle, queue[i], side_end(&all->land, queue[i], end));
            if (!reached[next]) {
                reached[queue[count++] = next] = true;
            }
        }
        for (uint32_t other = 0; other < all->side_count; other++) {
            expected[other] |= all->meets[queue[i]][other];
        }
    }
}

static void check_growth(const survey *all, rp_growth growth, test_random *random) {
    const terrain *land = &all->land;
    double angle = random_one_in(random, 3) ? 0.01 : random_between(random, 0.1, 0.9);
    bool expected[MOST_ELEMENTS] = {false}, by_edge = growth == RP_GROW_CHAIN;
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(by_edge ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES, NULL, &selection));
    for (int seeds = random_one_in(random, 2) ? 1 : 12; seeds > 0; seeds--) {
        uint32_t side = random_below(random, all->side_count);
        assert_ok(rp_selection_edit(selection, RP_SELECT_ADD, land->id,
                                    by_edge ? side : land->faces[side / 3]));
        if (by_edge) {
            flood_chain(all, angle, side, expected);
        } else {
            flood_faces(all, growth, angle, side / 3, expected);
        }
    }
    assert_ok(rp_selection_grow(selection, land->scene.scene, growth, angle));
    for (uint32_t element = 0; element < MOST_ELEMENTS; element++) {
        assert_int_equal(rp_selection_contains(selection, land->id, element), expected[element]);
    }
    rp_selection_destroy(selection);
}

TEST(each_growth_is_the_union_of_its_seeds_floods) {
    static survey all;
    test_random random = {1};
    for (uint32_t round = 0; round < test_rounds(40); round++) {
        open_survey(&all, &random);
        for (int growth = RP_GROW_RING; growth <= RP_GROW_CHAIN; growth++) {
            check_growth(&all, (rp_growth)growth, &random);
        }
        terrain_close(&all.land);
    }
}

static uint64_t grown_count(const test_scene *scene, rp_id id, uint32_t seed, rp_growth growth) {
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(growth == RP_GROW_CHAIN ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES,
                                  NULL, &selection));
    assert_ok(rp_selection_edit(selection, RP_SELECT_ADD, id, seed));
    assert_ok(rp_selection_grow(selection, scene->scene, growth, 0.5));
    uint64_t count = rp_selection_count(selection, 0);
    rp_selection_destroy(selection);
    return count;
}

TEST(other_kinds_of_geometry) {
    const float heights[16] = {0};
    const uint32_t segments[] = {0, 1, 1, 2, 2, 1, 2, 3, 2, 0};
    test_scene scene = scene_open(NULL);
    rp_geometry *field = NULL;
    assert_ok(rp_heightfield_create(
        RP_WITH(rp_heightfield_desc, .columns = 4, .rows = 4, .heights = heights), &field));
    rp_id ground = scene_place_at(&scene, scene_own(&scene, field), 0, 0, 0);
    assert_int_equal(grown_count(&scene, ground, 4, RP_GROW_RING), 5);
    assert_int_equal(grown_count(&scene, ground, 4, RP_GROW_FLAT), 9);
    assert_int_equal(grown_count(&scene, ground, 0, RP_GROW_CHAIN), 12);
    assert_int_equal(grown_count(&scene, ground, 999, RP_GROW_CONNECTED), 1);

    /* A triangle with one side twice, and a tail at its corner 2. */
    rp_id lines = scene_place_at(
        &scene,
        scene_own_desc(&scene,
                       RP_WITH(rp_mesh_desc, .topology = RP_LINES, .positions = square_positions,
                               .vertex_count = 4, .indices = segments, .index_count = 10)),
        0, 0, 0);
    assert_int_equal(grown_count(&scene, lines, 0, RP_GROW_CHAIN), 4);
    assert_int_equal(grown_count(&scene, lines, 0, RP_GROW_CONNECTED), 1);

    rp_id box =
        scene_place_at(&scene, scene_own_shape(&scene, RP_SHAPE_BOX, vec3(1, 1, 1), 0), 0, 0, 0);
    assert_int_equal(grown_count(&scene, box, 0, RP_GROW_CONNECTED), 1);
    assert_int_equal(grown_count(&scene, box + 1, 0, RP_GROW_CONNECTED), 1);
    scene_close(&scene);
}

TEST(a_failure_changes_nothing) {
    test_mesh grid = mesh_grid(12);
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, scene_own_mesh(&scene, &grid, RP_DEFER_INDEX), 0, 0, 0);
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    rp_selection *faces = NULL;
    assert_ok(rp_selection_create(RP_ELEMENT_FACES, &host, &faces));
    assert_ok(rp_selection_edit(faces, RP_SELECT_ADD, id, 7));
    assert_status(rp_selection_grow(faces, NULL, RP_GROW_FLAT, 0), RP_ERROR_NULL);
    assert_status(rp_selection_grow(faces, scene.scene, RP_GROW_CHAIN, 0), RP_ERROR_OPTION);
    assert_status(rp_selection_grow(faces, scene.scene, RP_GROW_FLAT, NAN), RP_ERROR_ANGLE);
    rp_status status = RP_ERROR_MEMORY;
    for (size_t call = 1; status == RP_ERROR_MEMORY; call++) {
        assert_int_equal(rp_selection_count(faces, 0), 1);
        allocator.failing_call = allocator.calls + call;
        status = rp_selection_grow(faces, scene.scene, RP_GROW_FLAT, 0);
    }
    assert_ok(status);
    assert_true(allocator.failures > 3);
    assert_int_equal(rp_selection_count(faces, 0), grid.triangle_count);
    rp_selection_destroy(faces);
    assert_int_equal(allocator.bytes, 0);
    scene_close(&scene);
    mesh_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_growth_is_the_union_of_its_seeds_floods),
        cmocka_unit_test(other_kinds_of_geometry),
        cmocka_unit_test(a_failure_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
