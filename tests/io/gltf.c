/* glTF 2 without extensions. */
#include "io/gltf_writer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

TEST(nodes_of_the_default_scene_are_instances_in_double) {
    const loaded *file = load_gltf(
        begin_gltf(),
        "'scene':1,'scenes':[{'nodes':[4]},{'nodes':[2,0]}],'nodes':[{'mesh':0},"
        "{'name':'same','mesh':0,'translation':[0.001,0,0]},"
        "{'name':'same','mesh':0,'children':[3],'translation':[4500000.123,0,0]},"
        "{'children':[1],'matrix':[2,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1]},{'mesh':0}]," TRIANGLE);
    assert_string_equal(file->info.format, "glTF");
    assert_true(file->info.object_count == 3 && file->info.part_count == 1);
    assert_string_equal(object_of(file, 1).name, "same");
    assert_string_equal(object_of(file, 2).name, "");
    assert_near(object_of(file, 1).transform.m[12], 4500000.125, 1e-9);
    assert_int_equal(hit_at(file, 4500001.6, 5.1).tag, 1);
}

TEST(numbers_run_through_a_meshs_primitives) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "VEC3", 3, 9, 9, 9, 5, 0, 0, 6, 0, 0, 5, 1, 0, 6, 1, 0);
    ADD(writer, uint8_t, BYTES("SCALAR"), 1, 1, 2, 3, 4);
    const loaded *file =
        load_gltf(writer, ONE_NODE MESH("'attributes':{'POSITION':0}},{'attributes':{}},"
                                        "{'attributes':{'POSITION':0},'mode':2},"
                                        "{'attributes':{'POSITION':1},'indices':2,'mode':5},"
                                        "{'attributes':{'POSITION':0},'mode':0"));
    assert_true(file->info.faces == 3 && file->info.lines == 3 && file->info.points == 3);
    rp_hit hit = hit_at(file, 5.9, 0.9);
    assert_true(hit.face == 2 && hit.front);
    assert_memory_equal(hit.corners, ((uint32_t[]){8, 10, 9}), sizeof hit.corners);
    assert_int_equal(part_of(file, 0, RP_PART_POINTS).first_vertex, 11);
    assert_near(bounds_of(file).max.x, 6, 0);
}

TEST(fans_strips_and_spare_corners) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("SCALAR"), 1, 2, 0, 1, 1);
    const loaded *file = load_gltf(
        writer,
        ONE_NODE MESH(
            "'attributes':{'POSITION':0},'indices':1,'mode':6},"
            "{'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'mode':3},"
            "{'attributes':{'POSITION':0},'mode':1"));
    assert_memory_equal(part_of(file, 0, RP_PART_TRIANGLES).mesh->indices,
                        ((uint32_t[]){0, 1, 2, 1, 1, 2, 5, 3, 4}), 36);
    assert_memory_equal(part_of(file, 0, RP_PART_LINES).mesh->indices,
                        ((uint32_t[]){0, 1, 1, 2, 3, 4}), 24);
    assert_contains(only_warning(file), "skipped 2 corners");
}

TEST(a_mesh_with_nothing_to_draw_keeps_its_object_number) {
    const loaded *file = load_gltf(
        begin_gltf(),
        "'nodes':[{'mesh':1},{'mesh':0}],'meshes':["
        "{'primitives':[{'attributes':{'POSITION':0}}]},{'primitives':[{'attributes':{}}]}]");
    assert_int_equal(hit_at(file, 0.2, 0.2).tag, 1);
}

TEST(quantised_and_sparse_positions) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("SCALAR"), 1, 2);
    ADD(writer, int16_t, "'componentType':5122,'type':'VEC3'", 3, 0, -32767, 0);
    ADD(writer, int16_t,
        "'componentType':5122,'type':'VEC3','normalized':true,'sparse':{'count':1,"
        "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}",
        3, 0, 0, 0, 32767, 0, 0, 7, 7, 7);
    rp_box bounds = bounds_of(load_gltf(writer, ONE_NODE MESH("'attributes':{'POSITION':3}")));
    assert_vec3_near(bounds.min, vec3(0, -1, 0), 0);
    assert_vec3_near(bounds.max, vec3(1, 0, 0), 0);
}

TEST(one_mesh_under_two_skins_with_bones_of_one_name) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("VEC4"), 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD(writer, uint8_t, BYTES("VEC4") ",'normalized':true", 4, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0,
        0, 0);
    const loaded *file = load_gltf(
        writer,
        "'skins':[{'joints':[3]},{'joints':[4]}],'nodes':[{'mesh':0,'skin':0,'scale':[0,0,0]},"
        "{'mesh':0,'skin':1,'translation':[0,50,0]},{'mesh':0},"
        "{'name':'bone','translation':[10,0,0]},"
        "{'name':'bone','translation':[20,0,0],'rotation':" QUARTER_TURN
        "}]," MESH("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}"));
    assert_true(hit_at(file, 10.2, 0.2).kind == RP_HIT_FACE && hit_at(file, 10.2, 0.2).tag == 0);
    assert_int_equal(hit_at(file, 19.8, 0.2).tag, 1);
    assert_int_equal(hit_at(file, 0.2, 0.2).tag, 2);
}

TEST(a_skin_may_have_eight_influences_and_follows_its_bone) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("VEC4"), 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD(writer, uint8_t, BYTES("VEC4"), 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS(writer, "VEC4", 4, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0);
    ADD_FLOATS(writer, "SCALAR", 1, 0, 2);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 8, 0, 0, 16);
    const loaded *file = load_gltf(
        writer,
        "'skins':[{'joints':[1,2]}],'nodes':[{'mesh':0,'skin':0},{},{'translation':[0,0,4]}],"
        "'animations':[{'samplers':[{'input':4,'output':5}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]," MESH(
            "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':3,'JOINTS_1':2,'WEIGHTS_1':3}"));
    assert_near(hit_at(file, 0.2, 0.2).position.z, 2, 1e-6);
    pose(file, 0, 1);
    assert_near(hit_at(file, 0.2, 0.2).position.z, 6, 1e-6);
    assert_near(bounds_of(file).max.z, 6, 1e-6);
    assert_true(part_of(file, 0, RP_PART_TRIANGLES).deforms);
}

TEST(morph_weights_come_from_the_node_the_mesh_or_the_animation) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 4, 0, 0, 4, 0, 0, 4);
    ADD_FLOATS(writer, "SCALAR", 1, 0, 1);
    const char *text = finish_gltf(
        writer,
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0.25],'translation':[5,0,0]}],"
        "'animations':[{'samplers':[{'input':2,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}],"
        "'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
        "'targets':[{'POSITION':1,'NORMAL':0}]}]}]",
        NULL);
    const loaded *file = load_drawn("m.gltf", text);
    assert_near(hit_at(file, 0.2, 0.2).position.z, 4, 0);
    pose(file, 0, 0.75);
    assert_near(hit_at(file, 0.2, 0.2).position.z, 3, 0);
    assert_near(hit_at(file, 5.2, 0.2).position.z, 1, 0);
    assert_near(part_of(file, 0, RP_PART_TRIANGLES).normals[3], 0.75, 0);
    assert_survives_failing_allocations("m.gltf", text);
}

#define ANIMATION(name, path, sampler)                                                             \
    "{'name':'" name "','samplers':[{'input':1," sampler "}],"                                     \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}"

TEST(animations_blend_as_the_specification_says) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "SCALAR", 1, 1, 3);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 2, 0, 0, 6);
    /* z = (t - 1)^3, which is 8 at t = 3 with a slope of 12. */
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0);
    ADD_FLOATS(writer, "VEC4", 4, 0, 0, 0, 1, 0, 0, -0.70710678f, -0.70710678f);
    /* clang-format off */
    const loaded *file = load_gltf(
        writer, "'nodes':[{'children':[1]},{'mesh':0}]," TRIANGLE ",'animations':["
        ANIMATION("linear", "translation", "'output':2") ","
        ANIMATION("step", "translation", "'output':2,'interpolation':'STEP'") ","
        ANIMATION("cubic", "translation", "'output':3,'interpolation':'CUBICSPLINE'") ","
        ANIMATION("turn", "rotation", "'output':4") ","
        ANIMATION("short", "rotation", "'output':2") "]");
    /* clang-format on */
    static const struct {
        uint32_t animation;
        double seconds, z;
    } samples[] = {{0, 0, 2}, {0, 1.5, 3},     {0, 99, 6}, {1, 2.9, 2},
                   {1, 3, 6}, {2, 2.5, 3.375}, {4, 2, 0},  {RP_REST_POSE, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        pose(file, samples[i].animation, samples[i].seconds);
        assert_near(hit_at(file, 0.2, 0.2).position.z, samples[i].z, 1e-12);
    }
    pose(file, 3, 1.5);
    assert_near(object_of(file, 0).transform.m[1], sin(RP_PI / 8), 1e-7);
    rp_model_animation animation = RP_INIT(rp_model_animation);
    assert_ok(rp_model_get_animation(file->model, 3, &animation));
    assert_true(strcmp(animation.name, "turn") == 0 && animation.seconds == 3);
    assert_contains(only_warning(file), "skipped 1 animation channel");

    rp_id ids[RP_PART_KINDS];
    assert_ok(rp_model_add(file->model, file->scene,
                           RP_WITH(rp_placement, .transform = rp_mat4_translation(vec3(7, 0, 1))),
                           ids));
    pose(file, 0, 3);
    assert_near(hit_at(file, 7.2, 0.2).position.z, 7, 0);
    assert_ok(rp_scene_remove(file->scene, ids[0]));
    pose(file, 0, 1);
    assert_near(hit_at(file, 0.2, 0.2).position.z, 2, 0);
}

/* A TGA image of two by two texels, from the top, with the alphas 0, 51, 255 and 102. */
static const uint8_t image[] = {0,  0, 2, 0, 0, 0, 0, 0, 0,  0, 0, 0, 2,   0, 2, 0, 32,
                                40, 3, 2, 1, 0, 0, 0, 0, 51, 0, 0, 0, 255, 0, 0, 0, 102};

/* Which texels' centres are solid, as bits. The UVs are the positions times 2. */
static unsigned solid_texels(const char *material, const char *more_texture, double alpha) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "VEC2", 2, 0, 0, 2, 0, 0, 2);
    ADD(writer, uint8_t, BYTES("VEC2") ",'normalized':true", 2, 0, 255, 0, 255, 0, 255);
    add_accessor(writer, BYTES("SCALAR"), image, sizeof image, sizeof image);
    byte_list fields = {0};
    put_text(&fields,
             "'images':[{'bufferView':3,'mimeType':'image/tga'}],"
             "'samplers':[{'wrapT':33071}],'textures':[{'source':0,'sampler':0}],"
             "'materials':[{%s,'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,%g],"
             "'baseColorTexture':{'index':0%s}}}]," ONE_NODE MESH(
                 "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'material':0"),
             material, alpha, more_texture);
    const loaded *file = load_gltf(writer, fields.data);
    free(fields.data);
    unsigned solid = 0;
    for (unsigned texel = 0; texel < 4; texel++) {
        rp_hit hit = hit_at(file, texel & 1 ? 0.375 : 0.125, texel & 2 ? 0.375 : 0.125);
        solid |= (unsigned)(hit.kind == RP_HIT_FACE) << texel;
    }
    return solid;
}

TEST(masks_cut_out_by_the_nearest_texel) {
    assert_int_equal(solid_texels("'alphaMode':'BLEND'", "", 1), 0xf);
    assert_int_equal(solid_texels("'alphaMode':'MASK'", "", 1), 0x4);
    assert_int_equal(solid_texels("'alphaMode':'MASK','alphaCutoff':0.2", "", 1), 0xe);
    assert_int_equal(solid_texels("'alphaMode':'MASK','alphaCutoff':0.15", "", 0.5), 0xc);
    assert_int_equal(solid_texels("'alphaMode':'MASK','alphaCutoff':0", "", 1), 0xf);
    assert_int_equal(solid_texels("'alphaMode':'MASK'", "", 0.25), 0);
    assert_int_equal(solid_texels("'alphaMode':'MASK'", ",'texCoord':1", 1), 0xf);
    assert_int_equal(solid_texels("'alphaMode':'MASK'",
                                  ",'extensions':{'KHR_texture_transform':{'offset':[0.5,0.5]}}",
                                  1),
                     0xa);
}

TEST(a_mask_that_cannot_be_read_is_solid_with_a_warning) {
    const loaded *file = load_gltf(
        begin_gltf(), "'images':[{'uri':'leaf.webp'}],"
                      "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],"
                      "'materials':[{'name':'leaf','alphaMode':'MASK',"
                      "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]," ONE_NODE MESH(
                          "'attributes':{'POSITION':0},'material':0"));
    assert_contains(only_warning(file),
                    "skipped 1 texture, with any alpha mask; cannot read 'leaf");
    assert_int_equal(hit_at(file, 0.2, 0.2).kind, RP_HIT_FACE);
}

TEST(buffers_and_images_are_files_beside_the_model) {
    gltf_writer *writer = begin_gltf();
    write_file("my data.bin", writer->data.data, writer->data.size);
    write_file("my image.tga", image, sizeof image);
    const char *name = scratch_path("m.gltf");
    const loaded *file = load_drawn(
        name,
        finish_gltf(
            writer,
            "'images':[{'uri':'my%20image.tga'}],'textures':[{'source':0}],"
            "'materials':[{'name':'paint','pbrMetallicRoughness':{'baseColorFactor':[0.5,0,1,1],"
            "'baseColorTexture':{'index':0}}}]," ONE_NODE MESH(
                "'attributes':{'POSITION':0},'material':0"),
            "my%20data.bin"));
    rp_model_material paint =
        material_of(file, part_of(file, 0, RP_PART_TRIANGLES).runs[0].material);
    assert_true(strcmp(paint.name, "paint") == 0 && paint.color[0] == 0.5f && paint.width == 2);
    assert_memory_equal(paint.texels, ((uint8_t[]){1, 2, 3, 0}), 4);

    assert_int_equal(mkfifo(scratch_path("pipe.bin"), 0600), 0);
    static const char *const cases[][2] = {{"gone.bin", "'gone.bin': No such file"},
                                           {"pipe.bin", "it is not a regular file"},
                                           {"my%20image.tga", "declares 36 bytes, but has 34"},
                                           {"scheme://a.invalid/m.bin", "the network"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of(name, finish_gltf(writer, ONE_NODE TRIANGLE, cases[i][0])),
                        cases[i][1]);
    }
}

TEST(a_glb_is_known_by_its_content) {
    gltf_writer *writer = begin_gltf();
    const char *json = finish_gltf(writer, ONE_NODE TRIANGLE, "");
    uint32_t json_bytes = (uint32_t)strlen(json), data_bytes = (uint32_t)writer->data.size;
    byte_list glb = {0};
    put_bytes(&glb,
              (uint32_t[]){0x46546c67, 2, 28 + json_bytes + data_bytes, json_bytes, 0x4e4f534a},
              20);
    put_bytes(&glb, json, json_bytes);
    put_bytes(&glb, (uint32_t[]){data_bytes, 0x004e4942}, 8);
    put_bytes(&glb, writer->data.data, data_bytes);
    assert_int_equal(load_bytes("m.obj", glb.data, glb.size, 0)->info.triangles, 1);
    assert_contains(refusal_of_bytes("m.glb", glb.data, glb.size - 1), "the file is cut short");
    free(glb.data);
}

TEST(nodes_keep_their_tree_as_it_is_posed) {
    gltf_writer *writer = begin_gltf();
    ADD_FLOATS(writer, "SCALAR", 1, 0, 1);
    ADD_FLOATS(writer, "VEC3", 3, 0, 0, 2, 0, 0, 6);
    const loaded *file =
        load_gltf(writer, "'nodes':[{'name':'axle','children':[2,3],'translation':[0,0,1]},{'name':"
                          "'car','children':[0],'scale':[2,2,2]},"
                          "{'name':'wheel','mesh':0},{'mesh':0,'translation':[5,0,0]}],'meshes':[{'"
                          "name':'plate','primitives':[{'attributes':{'POSITION':0}}]}],"
                          "'animations':[" ANIMATION("lift", "translation", "'output':2") "]");
    assert_int_equal(file->info.node_count, 4);
    assert_string_equal(path_of(file, 0), "/car/axle/wheel");
    assert_string_equal(path_of(file, 1), "/car/axle/plate");
    assert_true(node_at(file, 1).transform.m[14] == 1 && node_at(file, 1).object_count == 0);
    pose(file, 0, 0.5);
    assert_true(node_at(file, 1).transform.m[14] == 4 && node_at(file, 3).transform.m[14] == 0);
    assert_near(hit_at(file, 10.5, 0.5).position.z, 8, 0);
    assert_status(rp_model_get_node(file->model, 4, &RP_INIT(rp_model_node)), RP_ERROR_ID);
}

TEST(a_tree_of_any_depth_needs_no_stack) {
    enum { DEPTH = 30000 };
    byte_list fields = {0};
    put_text(&fields, "{\"nodes\":[");
    for (int i = 1; i < DEPTH; i++) {
        put_text(&fields, "{\"translation\":[1,0,0],\"children\":[%d]},", i);
    }
    put_text(&fields, "{\"mesh\":0}],\"scenes\":[{\"nodes\":[0]}],%s",
             finish_gltf(begin_gltf(), TRIANGLE, NULL) + 1);
    assert_near(bounds_of(load_text(NULL, fields.data)).max.x, DEPTH, 0);
    free(fields.data);
}

TEST(any_valid_number_and_any_encoding_is_read) {
    const char *text =
        finish_gltf(begin_gltf(),
                    "'nodes':[{'name':'T\xfcr "
                    "\\'[','mesh':0.0,'extras':[123456789012345678901234567890,-1e999]}]," MESH(
                        "'attributes':{'POSITION':0e0}"),
                    NULL);
    assert_string_equal(object_of(load_text(NULL, text), 0).name, "Tür \"[");
    byte_list wide = {0};
    put_text(&wide, "\xff\xfe");
    for (const char *at = text; *at; at++) {
        put_bytes(&wide, (char[]){(char)(*at == '\n' ? '\r' : *at), 0}, 2);
    }
    assert_string_equal(object_of(load_bytes(NULL, wide.data, wide.size, 0), 0).name, "Tür \"[");
    free(wide.data);
}

TEST(faults_are_named) {
    gltf_writer *writer = begin_gltf();
    ADD(writer, uint8_t, BYTES("SCALAR"), 1, 0, 1, 3);
    add_accessor(writer, "'componentType':5126,'type':'VEC3'", (float[3]){0}, 12, 2000000000);
    static const char *const cases[][2] = {
        {ONE_NODE MESH("'attributes':{'POSITION':0},'indices':1"),
         "m.gltf: meshes[0].primitives[0]: vertex index 3 is out of range"},
        {ONE_NODE MESH("'attributes':{'POSITION':2}"), "accessors[2] declares 2000000000 elements"},
        {ONE_NODE MESH("'attributes':{'POSITION':7}"), "it refers to accessors[7], but has 3"},
        {"'nodes':[{'mesh':0,'scale':[1,1]}]," TRIANGLE, "scale"},
        {"'nodes':[{'mesh':0,'children':[1,1]},{}]," TRIANGLE, "nodes[1] has two parents"},
        {"'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'children':[0]}]," TRIANGLE,
         "lies within itself"},
        {"'nodes':[{'mesh':0} {}]," TRIANGLE, "m.gltf:2: its JSON is not valid: ',' expected"},
        {"'nodes':[{'mesh':0}]\n\n'meshes':[]", "m.gltf:4: its JSON is not valid"},
        {"'nodes':[{'mesh':0.5}]," TRIANGLE, "not an integer"},
        {"'nodes':[{}]," TRIANGLE, "no geometry"},
        {"'nodes':[oops]", "m.gltf:2: its JSON is not valid"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of_gltf(writer, cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_of_the_default_scene_are_instances_in_double),
        cmocka_unit_test(numbers_run_through_a_meshs_primitives),
        cmocka_unit_test(fans_strips_and_spare_corners),
        cmocka_unit_test(a_mesh_with_nothing_to_draw_keeps_its_object_number),
        cmocka_unit_test(quantised_and_sparse_positions),
        cmocka_unit_test(one_mesh_under_two_skins_with_bones_of_one_name),
        cmocka_unit_test(a_skin_may_have_eight_influences_and_follows_its_bone),
        cmocka_unit_test(morph_weights_come_from_the_node_the_mesh_or_the_animation),
        cmocka_unit_test(animations_blend_as_the_specification_says),
        cmocka_unit_test(masks_cut_out_by_the_nearest_texel),
        cmocka_unit_test(a_mask_that_cannot_be_read_is_solid_with_a_warning),
        cmocka_unit_test(buffers_and_images_are_files_beside_the_model),
        cmocka_unit_test(a_glb_is_known_by_its_content),
        cmocka_unit_test(nodes_keep_their_tree_as_it_is_posed),
        cmocka_unit_test(a_tree_of_any_depth_needs_no_stack),
        cmocka_unit_test(any_valid_number_and_any_encoding_is_read),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
