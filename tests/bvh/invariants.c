/* What every traversal takes for granted, read from the nodes themselves: each box holds all that
 * is beneath it, each item is there once, and the links and counts agree. */
#include "geometry/index.h"
#include "scene/scene.h"
#include "support/allocator.h"
#include "support/awkward.h"
#include <stdlib.h>

typedef struct walk {
    const rpi_bvh *bvh;
    const rpi_mesh *mesh;  /* or else */
    const rp_scene *scene; /* whose objects are all meshes or planes */
    bool is_built;         /* so its nodes keep their counts and their order */
    uint32_t depth, deepest, node_count;
    uint32_t nodes[RPI_MAX_DEPTH], slots[RPI_MAX_DEPTH]; /* the way down */
    uint8_t *found;                                      /* for each primitive or object */
} walk;

/* As a kernel loads it, stray bits and all. */
static double loaded(const float *row, uint32_t slot) {
    float value;
    memcpy(&value, (const char *)row + slot * sizeof value, sizeof value);
    return value;
}

static bool box_holds(const rpi_aabb *box, rp_vec3 point) {
    bool holds = true;
    for (int axis = 0; axis < 3; axis++) {
        holds &= box->low[axis] <= vec3_at(point, axis) && vec3_at(point, axis) <= box->high[axis];
    }
    return holds;
}

static bool child_holds(const rpi_bvh *bvh, uint32_t index, uint32_t slot, rp_vec3 point) {
    const rpi_node *node = &bvh->nodes[index];
    const rpi_slabs *slabs = bvh->slabs ? &bvh->slabs[index] : NULL;
    bool holds = node->occupied >> slot & 1 && box_holds(&node->bounds, point);
    double height = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double offset = vec3_at(point, (int)axis) - node->centre[axis];
        holds &= loaded(rpi_node_row(node, axis, 0), slot) <= offset &&
                 offset <= loaded(rpi_node_row(node, axis, 1), slot);
        height += slabs ? offset * loaded(rpi_slab_normals(slabs, axis), slot) : 0;
    }
    return holds && (!slabs || (loaded(rpi_half_row(slabs->rows[2], 0), slot) <= height &&
                                height <= loaded(rpi_half_row(slabs->rows[2], 1), slot)));
}

static void check_point(const walk *w, rp_vec3 point) {
    bool holds = box_holds(&w->bvh->bounds, point);
    for (uint32_t level = 0; level < w->depth; level++) {
        holds &= child_holds(w->bvh, w->nodes[level], w->slots[level], point);
    }
    assert_true(holds);
}

/* Returns whether they are all finite. */
static bool get_corners(const rpi_mesh *mesh, uint32_t primitive, rp_vec3 corners[3]) {
    uint32_t vertices[3];
    rpi_mesh_corners(mesh, primitive, vertices);
    for (int i = 0; i < 3; i++) {
        corners[i] = rpi_mesh_point(mesh, vertices[i]);
    }
    return vec3_finite(corners[0]) && vec3_finite(corners[1]) && vec3_finite(corners[2]);
}

static uint32_t check_mesh_leaf(walk *w, uint32_t leaf) {
    rpi_run items = rpi_bvh_leaf(w->bvh, leaf);
    uint32_t item_count = items.count, room[RPI_MOST_IN_LEAF];
    while (items.count) {
        rpi_run primitives = rpi_mesh_take(w->mesh, &items, room);
        for (uint32_t i = 0; i < primitives.count; i++) {
            uint32_t primitive = rpi_run_item(primitives, i);
            rp_vec3 corners[3];
            assert_true(primitive < w->mesh->primitive_count && !w->found[primitive]++);
            for (int k = get_corners(w->mesh, primitive, corners) ? 3 : 0; k-- > 0;) {
                check_point(w, corners[k]);
            }
        }
    }
    return item_count;
}

static uint32_t check_scene_leaf(walk *w, uint32_t slot) {
    const rpi_object *object = rpi_object_at(w->scene, slot);
    assert_true(slot < w->scene->slot_count && !w->found[slot]++);
    assert_int_equal(w->scene->top.tree.places[slot], w->nodes[w->depth - 1]);
    const rpi_mesh *mesh = rpi_mesh_of(object->geometry);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        check_point(w,
                    vec3_add(rpi_affine_direction(&object->placement, rpi_mesh_point(mesh, vertex)),
                             vec3_sub(object->placement.origin, w->scene->top.origin)));
    }
    return 1;
}

/* Returns the number of items beneath it. */
static uint32_t check_child(walk *w, uint32_t child) {
    if (child >= RPI_LEAF) {
        return w->mesh ? check_mesh_leaf(w, child) : check_scene_leaf(w, child - RPI_LEAF);
    }
    assert_true(child < w->bvh->node_count && w->depth < RPI_MAX_DEPTH);
    const rpi_node *node = &w->bvh->nodes[child];
    assert_in_range(node->child_count, 1, RPI_WIDTH);
    assert_int_equal(node->occupied >> node->child_count, 0);
    if (w->is_built || w->scene) {
        assert_int_equal(node->parent, w->depth ? w->nodes[w->depth - 1] : RPI_NONE);
    }
    uint32_t level = w->depth++, item_count = 0, height = 1;
    w->deepest = rpi_max(w->deepest, w->depth);
    w->node_count++;
    w->nodes[level] = child;
    for (uint32_t slot = 0; slot < node->child_count; slot++) {
        uint32_t below = node->children[slot];
        w->slots[level] = slot;
        item_count += check_child(w, below);
        if (w->is_built && below < RPI_LEAF) {
            assert_true(below < child);
            height = rpi_max(height, w->bvh->nodes[below].height + 1);
        }
    }
    w->depth--;
    if (w->is_built) {
        assert_int_equal(node->item_count, item_count);
        assert_int_equal(node->height, height);
    }
    return item_count;
}

/* Whatever queries traverse now: the index, or the coarse bounds. */
static void check_geometry(const rp_geometry *geometry) {
    const rpi_mesh *mesh = rpi_mesh_of(geometry);
    walk w = {.bvh = &geometry->bvh,
              .mesh = mesh,
              .is_built = rpi_is_indexed(geometry),
              .found = allocate_zeroed(mesh->primitive_count, 1)};
    check_child(&w, w.bvh->root);
    assert_true(!w.is_built || w.node_count == w.bvh->node_count);
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        rp_vec3 corners[3];
        assert_true(w.found[i] || !get_corners(mesh, i, corners));
    }
    free(w.found);
}

static void check_scene(const rp_scene *scene) {
    const rpi_dynamic_tree *tree = &scene->top.tree;
    walk w = {
        .bvh = &tree->bvh, .scene = scene, .found = allocate_zeroed(scene->slot_count + 1, 1)};
    assert_int_equal(tree->count ? check_child(&w, tree->bvh.root) : 0, tree->count);
    assert_int_equal(w.node_count + tree->free_count, tree->bvh.node_count);
    assert_true(w.deepest <= tree->height);
    for (uint32_t i = 0; i < tree->loose_count; i++) {
        assert_int_equal(tree->places[tree->loose[i]], RPI_LOOSE + i);
        assert_false(w.found[tree->loose[i]]++);
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const rpi_object *object = rpi_object_at(scene, slot);
        bool shown = object->geometry && !rp_scene_is_hidden(scene, rpi_id_of(object, slot));
        assert_int_equal(w.found[slot], shown);
    }
    free(w.found);
}

static test_mesh random_mesh(test_random *random) {
    uint32_t count = 1 + random_below(random, random_one_in(random, 4) ? 9000 : 400);
    uint32_t choice = random_below(random, 7);
    test_mesh mesh = choice == 0   ? awkward_mesh(random)
                     : choice == 1 ? mesh_ball(count + 20, 0.1)
                     : choice == 2 ? mesh_rods(count + 100)
                     : choice == 3 ? mesh_stadium(count + 200)
                     : choice == 4 ? mesh_identical(count)
                     : choice == 5 ? mesh_concentric(count)
                                   : mesh_soup(random, count, 0.1);
    if (random_one_in(random, 2)) {
        mesh_shuffle(&mesh, random);
    }
    if (random_one_in(random, 3)) {
        mesh_rescale(&mesh, ldexp(1, (int)random_below(random, 40) - 20),
                     random_point(random, 100));
    }
    if (random_one_in(random, 4)) {
        mesh_spoil(&mesh, random);
    }
    return mesh;
}

static void build_in_steps(rp_geometry *geometry) {
    double progress = 0;
    for (uint32_t step = 0; progress < 1; step++) {
        if ((step & (step - 1)) == 0) {
            check_geometry(geometry);
        }
        assert_ok(rp_geometry_build(geometry, 0, NULL, &progress));
    }
    check_geometry(geometry);
}

/* `values` has `width` floats for each vertex. */
static void deform(rp_geometry *geometry, float *values, uint32_t vertex_count, uint32_t width,
                   test_random *random) {
    uint32_t moved[20];
    build_in_steps(geometry);
    for (int round = 0; round < 3; round++) {
        bool is_partial = random_one_in(random, 2);
        double reach = random_one_in(random, 3) ? 50 : 0.01;
        for (uint32_t i = 0; i < (is_partial ? COUNT_OF(moved) : vertex_count); i++) {
            size_t vertex = is_partial ? (moved[i] = random_below(random, vertex_count)) : i;
            float *value = &values[vertex * width + random_below(random, width)];
            *value = random_one_in(random, 500) ? NAN
                                                : (isfinite(*value) ? *value : 0) +
                                                      (float)random_between(random, -reach, reach);
        }
        assert_ok(is_partial ? rp_geometry_update_vertices(geometry, NULL, moved, COUNT_OF(moved))
                             : rp_geometry_update(geometry, NULL));
        check_geometry(geometry);
        if (random_one_in(random, 2)) {
            build_in_steps(geometry);
        }
    }
}

TEST(meshes_through_builds_and_refits) {
    for (uint32_t seed = 0; seed < test_rounds(96); seed++) {
        test_random random = {seed};
        test_mesh mesh = random_mesh(&random);
        rp_mesh_desc desc = mesh_desc(&mesh, seed % 4, NULL);
        desc.topology = seed / 4 % 2 ? RP_TRIANGLES : seed / 8 % 4;
        desc.index_count -= desc.topology == RP_LINES ? desc.index_count % 2 : 0;
        rp_geometry *geometry = NULL;
        assert_ok(rp_mesh_create(&desc, &geometry));
        deform(geometry, mesh.positions, mesh.vertex_count, 3, &random);
        rp_geometry_destroy(geometry);
        mesh_free(&mesh);
    }
}

TEST(heightfields_through_builds_and_refits) {
    for (uint32_t seed = 0; seed < test_rounds(16); seed++) {
        test_random random = {seed};
        uint32_t columns = 2 + random_below(&random, 70), rows = 2 + random_below(&random, 70);
        float *heights = allocate_zeroed((size_t)columns * rows, sizeof *heights);
        rp_geometry *geometry = NULL;
        assert_ok(
            rp_heightfield_create(RP_WITH(rp_heightfield_desc, .flags = seed % 4,
                                          .columns = columns, .rows = rows, .heights = heights),
                                  &geometry));
        deform(geometry, heights, columns * rows, 1, &random);
        rp_geometry_destroy(geometry);
        free(heights);
    }
}

enum { MOST_OBJECTS = 6000 };

typedef struct crowd {
    test_scene scene;
    test_random random;
    rp_vec3 middle;
    uint32_t count;
    rp_id ids[MOST_OBJECTS]; /* 0, or perhaps stale */
} crowd;

static rp_mat4 random_place(crowd *c) {
    rp_mat4 linear =
        awkward_matrix(&c->random, (matrix_kind)(1 + random_below(&c->random, MATRIX_KINDS - 1)));
    return rp_mat4_multiply(rp_mat4_translation(vec3_add(c->middle, random_point(&c->random, 200))),
                            linear);
}

static bool is_present(const crowd *c, rp_id id) {
    return rp_scene_get(c->scene.scene, id, &RP_INIT(rp_object)) == RP_OK;
}

static void edit(crowd *c, rp_id *id) {
    rp_scene *scene = c->scene.scene;
    uint32_t choice = random_below(&c->random, 8);
    if (!is_present(c, *id)) {
        rp_id parent = c->ids[random_below(&c->random, c->count)];
        bool is_endless = random_one_in(&c->random, 50);
        *id = scene_add(&c->scene, RP_WITH(rp_object, .geometry = c->scene.geometries[is_endless],
                                           .transform = random_place(c)));
        if (choice == 0 && is_present(c, parent) && rp_scene_lift(scene, parent, 0) == parent) {
            assert_ok(rp_scene_set_parent(scene, *id, parent, 0));
        }
    } else if (choice < 2) {
        assert_ok(rp_scene_remove(scene, *id));
    } else if (choice < 4) {
        assert_ok(rp_scene_hide(scene, *id, choice == 2));
    } else {
        assert_ok(rp_scene_move(scene, *id, random_place(c)));
    }
}

static void move_all(crowd *c) {
    rp_id *ids = allocate_zeroed(c->count, sizeof *ids);
    rp_mat4 *places = allocate_zeroed(c->count, sizeof *places);
    size_t count = 0;
    c->middle = random_point(&c->random, random_one_in(&c->random, 2) ? 1e6 : 1);
    for (uint32_t i = 0; i < c->count; i++) {
        ids[count] = c->ids[i];
        places[count] = random_place(c);
        count += is_present(c, c->ids[i]);
    }
    assert_ok(rp_scene_move_batch(c->scene.scene, ids, places, count));
    free(places);
    free(ids);
}

TEST(scenes_through_edits_and_rebuilds) {
    const uint32_t counts[] = {3, 20, 300, MOST_OBJECTS};
    uint32_t rebuilds_seen = 0;
    for (uint32_t seed = 0; seed < test_rounds(8); seed++) {
        crowd *c = allocate_zeroed(1, sizeof *c);
        c->scene = scene_open(NULL);
        c->random = (test_random){seed};
        c->count = counts[seed % COUNT_OF(counts)];
        test_mesh mesh = mesh_soup(&c->random, 2, 1);
        rp_geometry *geometry = scene_own_mesh(&c->scene, &mesh, seed / 4 % 2 ? RP_DEFER_INDEX : 0);
        scene_own_shape(&c->scene, RP_SHAPE_PLANE, vec3(0, 0, 0), 0);
        for (uint32_t round = 1; round <= 30; round++) {
            for (uint32_t i = 0; i <= c->count / 8; i++) {
                edit(c, &c->ids[random_below(&c->random, c->count)]);
            }
            rebuilds_seen += c->scene.scene->rebuild != NULL;
            if (round % 13 == 0) {
                move_all(c);
            } else if (round % 11 == 0) {
                mesh_rescale(&mesh, 1.5, vec3(1, 0, 0));
                assert_ok(rp_geometry_update(geometry, NULL));
            } else if (round % 7 == 0) {
                assert_ok(rp_scene_build(c->scene.scene, round % 2 ? 0 : INFINITY, NULL, NULL));
            }
            check_scene(c->scene.scene);
        }
        scene_close(&c->scene);
        mesh_free(&mesh);
        free(c);
    }
    assert_true(rebuilds_seen > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_through_builds_and_refits),
        cmocka_unit_test(heightfields_through_builds_and_refits),
        cmocka_unit_test(scenes_through_edits_and_rebuilds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
