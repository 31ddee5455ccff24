/* Models that keep their tree in a scene. */
#include "io/gltf_writer.h"
#include "support/allocator.h"
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

/* The car has a triangle of its own. Its axle is lifted from z = 0 to 8 in a second, and holds a
 * wheel and a lamp that is both a triangle and a point. The hidden trailer is another root. */
static const char *car_text(void) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "SCALAR", 1, 0, 1);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 0, 0, 0, 8);
    return finish_gltf(
        writer,
        "'scenes':[{'nodes':[0,4]}],"
        "'nodes':[{'name':'car','mesh':0,'children':[1]},{'name':'axle','children':[2,3]},"
        "{'name':'wheel','mesh':0,'translation':[2,0,0]},"
        "{'name':'lamp','mesh':1,'translation':[4,0,0]},"
        "{'name':'trailer','mesh':0,'translation':[6,0,0],"
        "'extensions':{'KHR_node_visibility':{'visible':false}}}],"
        "'animations':[{'samplers':[{'input':1,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},{'primitives':["
        "{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':0}]}]",
        NULL);
}

enum { CAR, AXLE, WHEEL, LAMP, TRAILER, NODES, OBJECTS = 4 };

typedef struct placed_tree {
    rp_scene *scene;
    rp_id root, nodes[NODES], parts[OBJECTS][RP_PART_KINDS];
} placed_tree;

static placed_tree place_tree(rp_model *model) {
    placed_tree tree = {.scene = NULL};
    assert_ok(rp_scene_create(NULL, &tree.scene));
    assert_ok(rp_model_add(model, tree.scene,
                           RP_WITH(rp_placement, .flags = RP_KEEP_TREE, .first_tag = 100,
                                   .root_id = &tree.root, .node_ids = tree.nodes),
                           tree.parts[0]));
    return tree;
}

/* Of what lies over a point of the XY plane; NaN for a miss. */
static double height_at(const rp_scene *scene, double x, double y) {
    rp_hit hit = cast_ray(scene, (rp_ray){{x + 0.25, y + 0.25, 100}, {0, 0, -1}, 0, 0}, NULL);
    return hit.object ? hit.position.z : NAN;
}

static rp_object scene_object(const rp_scene *scene, rp_id id) {
    rp_object object = RP_INIT(rp_object);
    assert_ok(rp_scene_get(scene, id, &object));
    return object;
}

static uint32_t count_of(const rp_scene *scene) {
    rp_scene_info info = RP_INIT(rp_scene_info);
    assert_ok(rp_scene_get_info(scene, &info));
    return info.object_count;
}

TEST(nodes_become_objects) {
    const loaded *file = load_text("m.gltf", car_text());
    placed_tree tree = place_tree(file->model);
    const rp_id parents[NODES] = {tree.root, tree.nodes[CAR], tree.nodes[AXLE], tree.nodes[AXLE],
                                  tree.root};
    const uint64_t tags[NODES] = {100, 100 + OBJECTS + AXLE, 101, 100 + OBJECTS + LAMP, 103};
    for (int i = 0; i < NODES; i++) {
        assert_int_equal(scene_object(tree.scene, tree.nodes[i]).parent, parents[i]);
        assert_int_equal(scene_object(tree.scene, tree.nodes[i]).tag, tags[i]);
        assert_int_equal(rp_scene_is_hidden(tree.scene, tree.nodes[i]), i == TRAILER);
    }
    assert_int_equal(file->info.tree_depth, 3);
    assert_int_equal(scene_object(tree.scene, tree.root).tag, 100 + OBJECTS + NODES);
    assert_int_equal(tree.parts[1][RP_PART_TRIANGLES], tree.nodes[WHEEL]);
    assert_int_equal(rp_scene_lift(tree.scene, tree.parts[2][RP_PART_POINTS], -1),
                     tree.nodes[LAMP]);
    assert_int_equal(count_of(tree.scene), 1 + NODES + 2);
    rp_scene_destroy(tree.scene);

    assert_int_equal(count_of(file->scene), 5); /* and without the flag, only the parts */
    assert_int_equal(scene_object(file->scene, 2).parent, 0);
    assert_near(scene_object(file->scene, 2).transform.m[12], 2, 0);
}

TEST(a_pose_does_not_tear_a_moved_model_apart) {
    const loaded *file = load_text("m.gltf", car_text());
    placed_tree tree = place_tree(file->model);
    rp_id holder;
    assert_ok(rp_scene_add(tree.scene, &RP_INIT(rp_object), &holder));
    assert_ok(rp_model_add(file->model, tree.scene, RP_WITH(rp_placement, .parent = holder), NULL));
    assert_ok(rp_scene_move(tree.scene, tree.root, rp_mat4_translation(vec3(0, 10, 1))));
    assert_ok(rp_scene_move(tree.scene, holder, rp_mat4_translation(vec3(0, 20, 1))));
    assert_ok(rp_scene_move(tree.scene, tree.nodes[LAMP], rp_mat4_translation(vec3(-2, 0, 0))));
    assert_ok(rp_model_pose(file->model, 0, 0.5, tree.scene));
    for (int y = 10; y <= 20; y += 10) {
        assert_near(height_at(tree.scene, 0, y), 1, 0);
        assert_near(height_at(tree.scene, 2, y), 5, 0);
    }
    assert_near(height_at(tree.scene, -2, 10), 5, 0);
    assert_true(isnan(height_at(tree.scene, 2, 0)));

    assert_ok(rp_scene_remove(tree.scene, tree.nodes[AXLE]));
    assert_ok(rp_model_pose(file->model, 0, 1, tree.scene));
    assert_near(height_at(tree.scene, 2, 20), 9, 0);
    rp_scene_destroy(tree.scene);
}

TEST(a_skin_outlives_the_flattening_of_its_node) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("VEC4"), 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(writer, "VEC4", 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS(writer, "SCALAR", 1, 0, 1);
    ADD_FLOATS(writer, "VEC3", 3, 2, 2, 2, 0, 0, 0);
    const loaded *file = load_gltf(
        writer, "'nodes':[{'mesh':0,'skin':0},{'translation':[0,0,3]}],'skins':[{'joints':[1]}],"
                "'animations':[{'samplers':[{'input':3,'output':4}],"
                "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]," MESH(
                    "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}"));
    for (int first = 0; first < 2; first++) {
        assert_ok(rp_model_pose(file->model, 0, first, NULL));
        placed_tree tree = place_tree(file->model);
        assert_ok(rp_scene_move(tree.scene, tree.root, rp_mat4_translation(vec3(5, 0, 0))));
        for (int step = 1; step < 4; step++) {
            assert_near(height_at(tree.scene, 5, 0), 3, 1e-6);
            assert_ok(rp_model_pose(file->model, 0, (first + step) % 2, tree.scene));
        }
        rp_scene_destroy(tree.scene);
    }
}

TEST(a_tree_past_the_limit_is_refused) {
    for (uint32_t depth = RP_MAX_LEVEL; depth <= RP_MAX_LEVEL + 1; depth++) {
        byte_list text = {0};
        put_text(&text, "{\"nodes\":[");
        for (uint32_t i = 1; i < depth; i++) {
            put_text(&text, "{\"children\":[%u]},", i);
        }
        put_text(&text, "{\"mesh\":0}],%s", finish_gltf(begin_gltf(), TRIANGLE, NULL) + 1);
        const loaded *file = load_text("m.gltf", text.data);
        assert_int_equal(file->info.tree_depth, depth);
        assert_status(rp_model_add(file->model, file->scene,
                                   RP_WITH(rp_placement, .flags = RP_KEEP_TREE), NULL),
                      depth > RP_MAX_LEVEL ? RP_ERROR_NESTING : RP_OK);
        assert_int_equal(count_of(file->scene), depth > RP_MAX_LEVEL ? 1 : depth + 2);
        free(text.data);
    }
}

TEST(wrong_placements_are_refused) {
    const loaded *file = load_text("m.gltf", car_text());
    const struct {
        const rp_placement *placement;
        rp_status status;
    } wrong[] = {{RP_WITH(rp_placement, .flags = 2), RP_ERROR_OPTION},
                 {RP_WITH(rp_placement, .reserved = 1), RP_ERROR_OPTION},
                 {RP_WITH(rp_placement, .root_id = &(rp_id){0}), RP_ERROR_OPTION},
                 {RP_WITH(rp_placement, .parent = 99), RP_ERROR_ID},
                 {RP_WITH(rp_placement, .flags = RP_KEEP_TREE, .parent = 99), RP_ERROR_ID}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_status(rp_model_add(file->model, file->scene, wrong[i].placement, NULL),
                      wrong[i].status);
        assert_int_equal(count_of(file->scene), 5);
    }
}

TEST(a_failed_add_or_a_destroyed_model_leaves_no_group) {
    const char *text = car_text();
    for (size_t call = 1, failures = 1; failures; call++) {
        test_allocator allocator = {0};
        rp_host host = allocator_host(&allocator);
        rp_model *model;
        rp_scene *scene;
        assert_ok(rp_model_load_memory(text, strlen(text), RP_WITH(rp_load_options, .host = &host),
                                       &model, NULL));
        assert_ok(rp_scene_create(&host, &scene));
        allocator.failing_call = allocator.calls + call;
        for (uint32_t added = 0; added < 3;) {
            rp_id root = 0;
            rp_status status = rp_model_add(
                model, scene, RP_WITH(rp_placement, .flags = RP_KEEP_TREE, .root_id = &root), NULL);
            assert_status(status, root ? RP_OK : RP_ERROR_MEMORY);
            added += root != 0;
            assert_int_equal(count_of(scene), added * (1 + NODES + 2));
        }
        rp_model_destroy(model);
        assert_int_equal(count_of(scene), 0);
        rp_scene_destroy(scene);
        assert_int_equal(allocator.bytes, 0);
        failures = allocator.failures;
    }
}

#ifdef RPIO_HAS_ASSIMP
TEST(a_hit_on_an_ifc_is_lifted_to_its_window) {
    const loaded *file = load_path("/usr/share/assimp/models/IFC/AC14-FZK-Haus.ifc");
    rp_scene *scene;
    rp_hit hit = RP_INIT(rp_hit);
    rp_model_part part = part_of(file, 3, RP_PART_TRIANGLES);
    rp_vec3 corner =
        rp_mat4_point(object_of(file, 3).transform, vec3_from_floats(part.mesh->positions));
    assert_ok(rp_scene_create(NULL, &scene));
    assert_ok(rp_model_add(file->model, scene, RP_WITH(rp_placement, .flags = RP_KEEP_TREE), NULL));
    rp_id window = 0;
    while ((window = rp_scene_next_below(scene, 0, window)) &&
           scene_object(scene, window).tag != 3) {
    }
    window = rp_scene_lift(scene, window, -1);
    uint64_t node = scene_object(scene, window).tag - file->info.object_count;
    assert_contains(node_at(file, (uint32_t)node).name, "IfcWindow_");
    assert_ok(rp_scene_set_parent(scene, window, 0, RP_KEEP_IN_WORLD));
    assert_ok(rp_scene_hide(scene, 1, true));
    assert_ok(rp_nearest(scene, corner, 1e-6, NULL, &hit));
    assert_string_equal(object_of(file, (uint32_t)hit.tag).name, "IfcMappedItem");
    assert_int_equal(rp_scene_lift(scene, hit.object, 0), window);
    rp_scene_destroy(scene);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_become_objects),
        cmocka_unit_test(a_pose_does_not_tear_a_moved_model_apart),
        cmocka_unit_test(a_skin_outlives_the_flattening_of_its_node),
        cmocka_unit_test(a_tree_past_the_limit_is_refused),
        cmocka_unit_test(wrong_placements_are_refused),
        cmocka_unit_test(a_failed_add_or_a_destroyed_model_leaves_no_group),
#ifdef RPIO_HAS_ASSIMP
        cmocka_unit_test(a_hit_on_an_ifc_is_lifted_to_its_window),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
