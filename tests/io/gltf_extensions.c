/* glTF's extensions. The compressed samples are from gltfpack, draco_encoder and cwebp. */
#include "io/gltf_writer.h"

#include <string.h>

#define INSTANCES(attributes)                                                                      \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"
#define HIDDEN "'extensions':{'KHR_node_visibility':{'visible':false}}"
#define POINTER(sampler, pointer)                                                                  \
    "{'sampler':" sampler                                                                          \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer       \
    "'}}}}"

TEST(gpu_instances_stand_in_their_nodes_place) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "VEC3", 3, 5, 0, 0, 20, 0, 1);
    ADD(writer, int8_t, "'componentType':5120,'type':'VEC4','normalized':true", 4, 0, 0, 0, 127, 0,
        0, 127, 0);
    ADD_FLOATS(writer, "VEC3", 3, 1, 1, 1, 3, 3, 3);
    const char *text = finish_gltf(
        writer,
        "'nodes':[{'name':'tree','mesh':0,'translation':[0,10,0],'children':[1]," INSTANCES(
            "'TRANSLATION':1,'ROTATION':2,'SCALE':3") "},"
                                                      "{'name':'sign','mesh':0,'translation':[50,0,"
                                                      "0]}]," TRIANGLE,
        NULL);
    const loaded *file = load_text(NULL, text);
    assert_true(file->info.object_count == 3 && file->info.part_count == 1 &&
                node_at(file, 0).object_count == 2);
    assert_int_equal(hit_at(file, 0.2, 10.2).kind, RP_HIT_NONE);
    assert_true(hit_at(file, 18, 9.5).tag == 1 && hit_at(file, 18, 9.5).position.z == 1);
    assert_string_equal(path_of(file, 1), "/tree");
    assert_int_equal(hit_at(file, 50.2, 10.2).tag, 2);
    assert_survives_failing_allocations("m.gltf", text);
}

TEST(instances_past_the_limit_are_refused_before_any_is_made) {
    gltf_writer *writer = begin_gltf();
    add_accessor(writer, "'componentType':5126,'type':'VEC3'", "", 0, 9000000);
    assert_contains(
        refusal_of_gltf(writer,
                        "'nodes':[{'mesh':0," INSTANCES("'SCALE':1") "},{'mesh':0," INSTANCES(
                            "'_ID':1") "}]," TRIANGLE),
        "the limit of 16777215 objects");
}

TEST(what_is_hidden_keeps_its_number_and_starts_hidden) {
    const loaded *file =
        load_gltf(begin_gltf(), "'nodes':[{'children':[1]," HIDDEN
                                "},{'mesh':0,'translation':[0,0,5]},{'mesh':0}]," TRIANGLE);
    assert_int_equal(hit_at(file, 0.2, 0.2).tag, 1);
    assert_true(node_at(file, 0).flags == RP_HIDDEN && node_at(file, 1).flags == 0);
    assert_true(object_of(file, 0).flags == RP_HIDDEN && object_of(file, 1).flags == 0);
    assert_ok(rp_scene_hide(file->scene, 1, false));
    assert_near(hit_at(file, 0.2, 0.2).position.z, 5, 0);
}

TEST(a_tiles_centre_stays_while_it_is_animated_by_pointers) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "SCALAR", 1, 0, 1);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 0, 0, 0, 8);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 4, 0, 0, 4, 0, 0, 4);
    const loaded *file = load_gltf(
        writer, ONE_NODE
        "'extensions':{'CESIUM_RTC':{'center':[4000000.125,0,1]}},"
        "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':1}],'channels':"
        "[" POINTER("0", "/nodes/0/translation") "," POINTER("1", "/nodes/0/weights/1") "," POINTER(
            "1", "/materials/0/alphaCutoff") "]}]," MESH("'attributes':{'POSITION':0},'targets':[{'"
                                                         "POSITION':0},{'POSITION':3}]"));
    assert_vec3_near(bounds_of(file).min, vec3(4000000.125, 0, 1), 0);
    pose(file, 0, 0.5);
    assert_near(hit_at(file, 4000000.3, 0.2).position.z, 1 + 4 + 2, 0);
    assert_contains(only_warning(file), "skipped 1 KHR_animation_pointer channel");
}

TEST(an_unknown_extension_is_refused_only_if_it_can_change_geometry) {
    assert_contains(
        refusal_of_gltf(begin_gltf(),
                        "'extensionsRequired':['ACME_packing']," ONE_NODE MESH(
                            "'attributes':{'POSITION':0},'extensions':{'ACME_packing':{}}")),
        "requires the extension ACME_packing");
    assert_contains(
        refusal_of_gltf(begin_gltf(), "'extensionsRequired':['ACME_any']," ONE_NODE TRIANGLE),
        "ACME_any");
    const loaded *file = load_gltf(
        begin_gltf(), "'extensionsRequired':['KHR_mesh_quantization','ACME_glow','KHR_materials_"
                      "sheen'],'materials':[{'extensions':{'ACME_glow':{}}}]," ONE_NODE TRIANGLE);
    assert_contains(only_warning(file), "change no geometry: ACME_glow, KHR_materials_sheen");
}

TEST(copies_that_multiply_are_refused) {
    assert_contains(
        refusal_of(
            "m.gltf",
            "{\"asset\":{},\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{"
            "\"POSITION\":0}}]}],"
            "\"accessors\":[{\"type\":\"VEC3\",\"componentType\":5126,\"count\":99000000}]}"),
        "would unpack to more than the limit");
}

/* A square from (0, 0) to (2, 2) at z = 3, whose left half is cut out. */
static inline void assert_half_cut_out(const loaded *file) {
    assert_int_equal(file->info.warning_count, 0);
    assert_int_equal(hit_at(file, 0.5, 1).kind, RP_HIT_NONE);
    assert_near(hit_at(file, 1.5, 1).position.z, 3, 0);
}

#if !defined(RPIO_HAS_DRACO) || !defined(RPIO_HAS_MESHOPT)
static const char *refusal_of_sample(const char *path) {
    return refusal_of_bytes(NULL, read_file(path)->data, read_file(path)->size);
}
#endif

TEST(a_mask_may_be_webp) {
#ifdef RPIO_HAS_WEBP
    assert_half_cut_out(load_path(SEEDS "/gltf/webp.glb"));
#else
    assert_contains(only_warning(load_path(SEEDS "/gltf/webp.glb")), "libwebp-dev");
#endif
}

TEST(draco_may_pack_integers) {
#ifdef RPIO_HAS_DRACO
    assert_half_cut_out(load_path(SEEDS "/gltf/draco.glb"));
    assert_half_cut_out(load_path(SEEDS "/gltf/draco-sequential.glb"));
    const byte_list *bytes = read_file(SEEDS "/gltf/draco-sequential.glb");
    char *header = bytes->data;
    while (memcmp(header, "DRACO", 5) != 0) {
        header++;
    }
    memcpy(header + 11, (uint8_t[]){0xff, 0xff, 0xff, 0x7f}, 4); /* the number of faces */
    assert_contains(refusal_of_bytes(NULL, bytes->data, bytes->size), "Draco meshes would unpack");
#else
    assert_contains(refusal_of_sample(SEEDS "/gltf/draco.glb"), "libdraco-dev");
#endif
}

/* The square turns half round and rises by 4 in a second. */
TEST(meshopt_packs_vertices_indices_and_animations) {
#ifdef RPIO_HAS_MESHOPT
    const loaded *file = load_path(SEEDS "/gltf/meshopt.glb");
    assert_vec3_near(bounds_of(file).max, vec3(2, 2, 3), 1e-3);
    assert_true(part_of(file, 0, RP_PART_TRIANGLES).normals[2] > 0.99);
    pose(file, 0, 1);
    assert_vec3_near(bounds_of(file).min, vec3(-2, -2, 7), 1e-2);
#else
    assert_contains(refusal_of_sample(SEEDS "/gltf/meshopt.glb"), "libmeshoptimizer-dev");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gpu_instances_stand_in_their_nodes_place),
        cmocka_unit_test(instances_past_the_limit_are_refused_before_any_is_made),
        cmocka_unit_test(what_is_hidden_keeps_its_number_and_starts_hidden),
        cmocka_unit_test(a_tiles_centre_stays_while_it_is_animated_by_pointers),
        cmocka_unit_test(an_unknown_extension_is_refused_only_if_it_can_change_geometry),
        cmocka_unit_test(copies_that_multiply_are_refused),
        cmocka_unit_test(a_mask_may_be_webp),
        cmocka_unit_test(draco_may_pack_integers),
        cmocka_unit_test(meshopt_packs_vertices_indices_and_animations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
