#include "io/loading.h"

#include "io/consistency.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static loaded current;

const loaded *load_bytes(const char *name, const void *data, size_t size, uint32_t flags) {
    rp_model_destroy(current.model);
    rp_scene_destroy(current.scene);
    current = (loaded){.info = RP_INIT(rp_model_info)};
    rp_load_error error = RP_INIT(rp_load_error);
    rp_model_load_memory(data, size, RP_WITH(rp_load_options, .name = name, .flags = flags),
                         &current.model, &error);
    assert_string_equal(error.message, "");
    const char *fault = model_fault(current.model);
    assert_string_equal(fault ? fault : "", "");
    assert_ok(rp_model_get_info(current.model, &current.info));
    assert_ok(rp_scene_create(NULL, &current.scene));
    assert_ok(rp_model_add(current.model, current.scene, NULL, NULL));
    return &current;
}

const loaded *load_text(const char *name, const char *text) {
    return load_bytes(name, text, strlen(text), 0);
}

const loaded *load_drawn(const char *name, const char *text) {
    return load_bytes(name, text, strlen(text), RP_LOAD_APPEARANCE);
}

const byte_list *read_file(const char *path) {
    static byte_list bytes;
    FILE *file = fopen(path, "rb");
    if (!file) {
        skip();
    }
    char piece[4096];
    bytes.size = 0;
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;) {
        put_bytes(&bytes, piece, size);
    }
    fclose(file);
    return &bytes;
}

const loaded *load_path(const char *path) {
    const byte_list *bytes = read_file(path);
    return load_bytes(path, bytes->data, bytes->size, RP_LOAD_APPEARANCE | RP_LOAD_SPLATS);
}

const char *refusal_of_bytes(const char *name, const void *data, size_t size) {
    static rp_load_error error = {.size = sizeof error};
    rp_model *model = NULL;
    assert_status(
        rp_model_load_memory(data, size, RP_WITH(rp_load_options, .name = name), &model, &error),
        RP_ERROR_FILE);
    assert_null(model);
    assert_true(is_printable(error.message));
    return error.message;
}

const char *refusal_of(const char *name, const char *text) {
    return refusal_of_bytes(name, text, strlen(text));
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text, part);
        _fail(file, line);
    }
}

rp_model_object object_of(const loaded *file, uint32_t object) {
    rp_model_object result = RP_INIT(rp_model_object);
    assert_ok(rp_model_get_object(file->model, object, &result));
    return result;
}

rp_model_node node_at(const loaded *file, uint32_t node) {
    rp_model_node result = RP_INIT(rp_model_node);
    assert_ok(rp_model_get_node(file->model, node, &result));
    return result;
}

static void put_path(const loaded *file, uint32_t node, byte_list *path) {
    if (node != RP_NO_NODE) {
        put_path(file, node_at(file, node).parent, path);
        put_text(path, "/%s", node_at(file, node).name);
    }
}

const char *path_of(const loaded *file, uint32_t object) {
    static byte_list path;
    path.size = 0;
    put_path(file, object_of(file, object).node, &path);
    return path.data;
}

rp_vec3 point_of(const loaded *file, rp_part_kind kind, uint32_t vertex) {
    const rp_mesh_desc *mesh = part_of(file, 0, kind).mesh;
    assert_true(vertex < mesh->vertex_count);
    return rp_mat4_point(object_of(file, 0).transform,
                         vec3_from_floats(mesh->positions + 3 * (size_t)vertex));
}

rp_model_part part_of(const loaded *file, uint32_t object, rp_part_kind kind) {
    rp_model_part part = RP_INIT(rp_model_part);
    assert_ok(rp_model_get_part(file->model, object_of(file, object).parts[kind], &part));
    return part;
}

rp_model_material material_of(const loaded *file, uint32_t material) {
    rp_model_material result = RP_INIT(rp_model_material);
    assert_ok(rp_model_get_material(file->model, material, &result));
    return result;
}

rp_box bounds_of(const loaded *file) {
    rp_box bounds;
    assert_ok(rp_model_get_bounds(file->model, rp_mat4_identity(), &bounds));
    return bounds;
}

const char *only_warning(const loaded *file) {
    assert_int_equal(file->info.warning_count, 1);
    return file->info.warnings[0];
}

rp_hit hit_at(const loaded *file, double x, double y) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_cast(file->scene, &(rp_ray){{x, y, 100}, {0, 0, -1}, 0, 0}, NULL, &hit));
    assert_ok(rp_model_renumber(file->model, (uint32_t)hit.tag, &hit));
    return hit;
}

void assert_survives_failing_allocations(const char *name, const char *text) {
    assert_bytes_survive_failing_allocations(name, text, strlen(text));
}

void assert_bytes_survive_failing_allocations(const char *name, const void *data, size_t size) {
    for (size_t call = 1, failures = 1; failures > 0; call++) {
        test_allocator allocator = {.failing_call = call, .keep_failing = true};
        rp_host host = allocator_host(&allocator);
        rp_model *model = NULL;
        rp_scene *scene = NULL;
        rp_status status = rp_model_load_memory(
            data, size,
            RP_WITH(rp_load_options, .name = name, .flags = RP_LOAD_APPEARANCE, .host = &host),
            &model, NULL);
        status = status ? status : rp_scene_create(&host, &scene);
        status = status ? status : rp_model_add(model, scene, NULL, NULL);
        assert_status(status, status && allocator.failures ? RP_ERROR_MEMORY : RP_OK);
        rp_scene_info info = RP_INIT(rp_scene_info);
        if (scene) {
            assert_ok(rp_scene_get_info(scene, &info));
        }
        assert_int_equal(info.object_count > 0, status == RP_OK);
        rp_scene_destroy(scene);
        rp_model_destroy(model);
        assert_int_equal(allocator.bytes, 0);
        failures = allocator.failures;
    }
}

void put_bytes(byte_list *list, const void *bytes, size_t size) {
    if (list->size + size >= list->capacity) {
        list->capacity = 2 * (list->size + size) + 1;
        list->data = realloc(list->data, list->capacity);
        assert_non_null(list->data);
    }
    memcpy(list->data + list->size, bytes, size);
    list->size += size;
    list->data[list->size] = 0;
}

void put_text(byte_list *list, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    put_bytes(list, text, (size_t)length);
}

static char scratch_paths[16][512];
static size_t scratch_count;

static void remove_scratch(void) {
    while (scratch_count > 0) {
        remove(scratch_paths[--scratch_count]);
    }
}

const char *scratch_path(const char *name) {
    static char folder[] = "scratch-XXXXXX";
    if (scratch_count == 0) {
        assert_non_null(mkdtemp(folder));
        memcpy(scratch_paths[scratch_count++], folder, sizeof folder);
        atexit(remove_scratch);
    }
    assert_true(scratch_count < COUNT_OF(scratch_paths));
    snprintf(scratch_paths[scratch_count], sizeof *scratch_paths, "%s/%s", folder, name);
    return scratch_paths[scratch_count++];
}

const char *write_file(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}
