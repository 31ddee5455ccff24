/* The calls of io.h: paths, progress, memory, scenes and arguments. */
#include "io/loading.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char mixed[] =
    "v 0 0 0 1 1 1\nv 2 1 0 1 1 1\nv 0 2 0 1 1 1\nv 0.5 1 0.1 1 1 1\nvn 0 0 1\n"
    "o dart\nusemtl a\nf 4//1 1//1 2//1 3//1\nf 3 4 1 2\nl 1 3\no dot\np 4\nwhat\n";

TEST(a_path_may_be_a_file_or_a_pipe) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], mixed, strlen(mixed)), strlen(mixed));
    close(ends[1]);
    char pipe_path[32];
    snprintf(pipe_path, sizeof pipe_path, "/dev/fd/%d", ends[0]);
    const char *paths[] = {write_file("tür.obj", mixed, strlen(mixed)), pipe_path};
    bool pipes_have_paths = access(pipe_path, R_OK) == 0; /* not in a root without /proc */
    for (size_t i = 0; i < (pipes_have_paths ? 2U : 1U); i++) {
        rp_model *model;
        rp_model_info info = RP_INIT(rp_model_info);
        assert_ok(rp_model_load(paths[i], NULL, &model, NULL));
        assert_ok(rp_model_get_info(model, &info));
        assert_int_equal(info.triangles, 4);
        rp_model_destroy(model);
    }
    close(ends[0]);
}

TEST(other_paths_say_what_they_are) {
    rp_model *model = NULL;
    rp_load_error error = RP_INIT(rp_load_error);
    assert_status(rp_model_load("gone.obj", NULL, &model, &error), RP_ERROR_FILE);
    assert_string_equal(error.message, "gone.obj: cannot open it: No such file or directory");
    assert_status(rp_model_load(".", NULL, &model, &error), RP_ERROR_FILE);
    assert_string_equal(error.message, ".: this is a directory, not a model file");
    assert_status(rp_model_load_memory("\nv 1", 4, NULL, &model, &error), RP_ERROR_FILE);
    assert_int_equal(error.line, 2);
    assert_null(model);
}

typedef struct progress_log {
    int calls, cancel_at;
    double last;
} progress_log;

static bool log_progress(void *user, double done) {
    progress_log *log = user;
    assert_true(done >= log->last && done <= 1);
    log->last = done;
    return ++log->calls != log->cancel_at;
}

TEST(progress_rises_to_one_and_can_cancel_at_any_call) {
    byte_list text = {0};
    for (int i = 0; i < 60000; i++) {
        put_text(&text, "v %d 0 0\n", i);
    }
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    progress_log log = {0};
    const rp_load_options *options =
        RP_WITH(rp_load_options, .host = &host, .progress = log_progress, .user = &log);
    rp_model *model;
    assert_ok(rp_model_load_memory(text.data, text.size, options, &model, NULL));
    rp_model_destroy(model);
    assert_true(log.calls > 5 && log.last == 1);
    for (int call = log.calls; call > 0; call--) {
        log = (progress_log){.cancel_at = call};
        assert_status(rp_model_load_memory(text.data, text.size, options, &model, NULL),
                      RP_ERROR_CANCELLED);
        assert_int_equal(allocator.bytes, 0);
    }
    free(text.data);
}

TEST(every_allocation_may_fail) {
    assert_survives_failing_allocations("m.obj", mixed);
    assert_survives_failing_allocations(
        "m.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                 "end_header\n4500000.123 1\n");
}

TEST(a_count_beyond_the_file_allocates_nothing_for_it) {
    static const char *const files[] = {
        "OFF\n900000000 900000000 0\n", "VertexCount: 900000000\nTriangleCount: 1\n",
        ("ply\nformat binary_big_endian 1.0\nelement vertex 900000000\nproperty float x\n"
         "property float y\nend_header\n")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        test_allocator allocator = {0};
        rp_host host = allocator_host(&allocator);
        rp_model *model;
        assert_status(rp_model_load_memory(files[i], strlen(files[i]),
                                           RP_WITH(rp_load_options, .host = &host), &model, NULL),
                      RP_ERROR_FILE);
        assert_true(allocator.peak_bytes < 1000000);
    }
}

TEST(a_placement_moves_tags_and_sizes_its_objects) {
    const loaded *file = load_text("m.obj", mixed);
    rp_id ids[2 * RP_PART_KINDS];
    assert_ok(rp_model_add(file->model, file->scene,
                           RP_WITH(rp_placement, .transform = rp_mat4_translation(vec3(10, 0, 0)),
                                   .first_tag = 50, .layers = 4, .pixel_size = 6),
                           ids));
    assert_true(ids[0] && ids[1] && !ids[2] && !ids[3] && !ids[4] && ids[5]);
    rp_object dot = RP_INIT(rp_object);
    assert_ok(rp_scene_get(file->scene, ids[5], &dot));
    assert_true(dot.tag == 51 && dot.layers == 4 && dot.pixel_size == 6 &&
                dot.transform.m[12] == 10);
}

TEST(each_object_of_a_format_with_no_tree_is_a_root) {
    const loaded *file = load_text("m.obj", mixed);
    assert_true(file->info.node_count == 2 && node_at(file, 1).first_object == 1);
    assert_string_equal(path_of(file, 1), "/dot");
}

TEST(many_small_objects_take_little_memory) {
    enum { COUNT = 20000 };
    byte_list text = {0};
    for (int i = 0; i < COUNT; i++) {
        put_text(&text, "o o%d\nv %d 0 0\nv %d.5 0 0\nv %d 1 0\nf -3 -2 -1\n", i, i, i, i);
    }
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    rp_model *model;
    assert_ok(rp_model_load_memory(text.data, text.size, RP_WITH(rp_load_options, .host = &host),
                                   &model, NULL));
    assert_in_range(allocator.bytes, 48 * COUNT, 125 * COUNT);
    rp_model_destroy(model);
    assert_int_equal(hit_at(load_text(NULL, text.data), COUNT - 0.9, 0.1).corners[0],
                     3 * COUNT - 3);
    free(text.data);
}

TEST(a_model_and_its_scene_may_be_destroyed_in_either_order) {
    for (int model_first = 0; model_first < 2; model_first++) {
        rp_model *model;
        rp_scene *scene;
        rp_scene_info info = RP_INIT(rp_scene_info);
        assert_ok(rp_model_load_memory(mixed, strlen(mixed), NULL, &model, NULL));
        assert_ok(rp_scene_create(NULL, &scene));
        assert_ok(
            rp_model_add(model, scene, RP_WITH(rp_placement, .mesh_flags = RP_DEFER_INDEX), NULL));
        rp_model_destroy(model_first ? model : NULL);
        assert_ok(rp_scene_get_info(scene, &info));
        assert_int_equal(info.object_count, model_first ? 0 : 3);
        rp_scene_destroy(scene);
        rp_model_destroy(model_first ? NULL : model);
    }
}

TEST(bounds_are_tight_under_a_rotation) {
    const loaded *file = load_text("m.obj", "v 1 0 0\nv 0 1 0\nv -1 0 0\nf 1 2 3\n");
    rp_box bounds;
    assert_ok(
        rp_model_get_bounds(file->model, rp_mat4_rotation(vec3(0, 0, 1), RP_PI / 4), &bounds));
    assert_vec3_near(bounds.max, vec3(sqrt(0.5), sqrt(0.5), 0), 1e-15);
}

TEST(bounds_take_any_transform_that_a_scene_does) {
    const loaded *file = load_text("m.obj", "v 1 0 0\nv 0 1 0\nv -1 0 0\nf 1 2 3\n");
    rp_mat4 flat = {{[0] = 2, [15] = 1 + 0x1p-20}};
    rp_box bounds;
    assert_ok(rp_model_get_bounds(file->model, flat, &bounds));
    assert_vec3_near(bounds.max, vec3(2 / (1 + 0x1p-20), 0, 0), 1e-15);
    flat.m[3] = 1;
    assert_status(rp_model_get_bounds(file->model, flat, &bounds), RP_ERROR_NOT_AFFINE);
    flat.m[3] = NAN;
    assert_status(rp_model_get_bounds(file->model, flat, &bounds), RP_ERROR_MATRIX);
}

TEST(wrong_arguments_are_refused) {
    const loaded *file = load_text("m.obj", mixed);
    rp_model *model;
    rp_host half = RP_INIT(rp_host);
    half.allocate = allocator_host(&(test_allocator){0}).allocate;
    assert_status(rp_model_load(NULL, NULL, &model, NULL), RP_ERROR_NULL);
    assert_status(rp_model_load_memory(NULL, 1, NULL, &model, NULL), RP_ERROR_NULL);
    assert_status(rp_model_load("m", &(rp_load_options){0}, &model, NULL), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_model_load("m", RP_WITH(rp_load_options, .flags = 64), &model, NULL),
                  RP_ERROR_OPTION);
    assert_status(rp_model_load("m", RP_WITH(rp_load_options, .host = &half), &model, NULL),
                  RP_ERROR_HOST);
    assert_status(rp_model_get_info(file->model, &(rp_model_info){0}), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_model_get_object(file->model, 2, &RP_INIT(rp_model_object)), RP_ERROR_ID);
    assert_status(rp_model_get_animation(file->model, 0, &RP_INIT(rp_model_animation)),
                  RP_ERROR_ID);
    assert_status(rp_model_pose(file->model, 0, 0, NULL), RP_ERROR_ID);
    assert_ok(rp_model_pose(file->model, RP_REST_POSE, 0, file->scene));
    assert_status(rp_model_renumber(file->model, 1, RP_WITH(rp_hit, .kind = RP_HIT_FACE)),
                  RP_ERROR_ID);
    assert_status(
        rp_model_renumber(file->model, 0, RP_WITH(rp_hit, .kind = RP_HIT_FACE, .corners = {9})),
        RP_ERROR_INDEX);
    assert_status(rp_model_add(file->model, file->scene,
                               RP_WITH(rp_placement, .transform = {{1, 0, 0, 1}}), NULL),
                  RP_ERROR_NOT_AFFINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_may_be_a_file_or_a_pipe),
        cmocka_unit_test(other_paths_say_what_they_are),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel_at_any_call),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_count_beyond_the_file_allocates_nothing_for_it),
        cmocka_unit_test(a_placement_moves_tags_and_sizes_its_objects),
        cmocka_unit_test(each_object_of_a_format_with_no_tree_is_a_root),
        cmocka_unit_test(many_small_objects_take_little_memory),
        cmocka_unit_test(a_model_and_its_scene_may_be_destroyed_in_either_order),
        cmocka_unit_test(bounds_are_tight_under_a_rotation),
        cmocka_unit_test(bounds_take_any_transform_that_a_scene_does),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
