/* A model file, flattened to one mesh. */
#include "bench.h"

#ifdef BENCH_READS_FILES
#include "common/vec3.h"
#include <ctype.h>
#include <raypick/io.h>
#include <stdio.h>
#include <string.h>

/* False if the object has no triangles. */
static bool object_triangles(const rp_model *file, uint32_t index, rp_model_object *object,
                             rp_model_part *part) {
    bench_require(rp_model_get_object(file, index, object));
    uint32_t number = object->parts[RP_PART_TRIANGLES];
    return number != RP_NO_PART && rp_model_get_part(file, number, part) == RP_OK;
}

static void append(test_mesh *mesh, const rp_model_part *part, rp_mat4 transform) {
    uint32_t first = mesh->vertex_count;
    for (size_t vertex = 0; vertex < part->mesh->vertex_count; vertex++) {
        rp_vec3 position = vec3_from_floats(part->mesh->positions + 3 * vertex);
        mesh_add_vertex(mesh, rp_mat4_point(transform, position));
    }
    uint32_t *corners = mesh->indices + (size_t)mesh->triangle_count * 3;
    for (uint32_t i = 0; i < part->primitive_count * 3; i++) {
        corners[i] = first + (part->mesh->indices ? part->mesh->indices[i] : i);
    }
    mesh->triangle_count += part->primitive_count;
}

static test_mesh flatten(const char *path, const rp_model *file, rp_vec3 centre) {
    rp_model_info info = RP_INIT(rp_model_info);
    rp_model_object object = RP_INIT(rp_model_object);
    rp_model_part part = RP_INIT(rp_model_part);
    bench_require(rp_model_get_info(file, &info));
    uint64_t vertices = 0;
    for (uint32_t i = 0; i < info.object_count; i++) {
        vertices += object_triangles(file, i, &object, &part) ? part.mesh->vertex_count : 0;
    }
    if (info.triangles == 0 || info.triangles > RP_MAX_PRIMITIVES || vertices > UINT32_MAX) {
        bench_fail("%s: no triangles, or too many for one mesh", path);
    }
    test_mesh mesh = mesh_reserve((uint32_t)vertices, (uint32_t)info.triangles);
    rp_mat4 to_origin = rp_mat4_translation(vec3_scale(centre, -1));
    for (uint32_t i = 0; i < info.object_count; i++) {
        if (object_triangles(file, i, &object, &part)) {
            append(&mesh, &part, rp_mat4_multiply(to_origin, object.transform));
        }
    }
    return mesh;
}

void model_read(const char *path, bench_model *model) {
    rp_model *file = NULL;
    rp_load_error error = RP_INIT(rp_load_error);
    if (rp_model_load(path, NULL, &file, &error) != RP_OK) {
        bench_fail("%s", error.message);
    }
    rp_box box;
    bench_require(rp_model_get_bounds(file, rp_mat4_identity(), &box));
    rp_vec3 half_size = vec3_scale(vec3_sub(box.max, box.min), 0.5);
    model->mesh = flatten(path, file, vec3_add(box.min, half_size));
    model->camera = camera_on_ball(vec3(0, 0, 0), vec3_largest(half_size));
    rp_model_destroy(file);

    const char *slash = strrchr(path, '/');
    snprintf(model->name, sizeof model->name, "%s", slash ? slash + 1 : path);
    for (char *letter = model->name; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr(".-", *letter)) {
            *letter = '_';
        }
    }
}
#else
void model_read(const char *path, bench_model *model) {
    (void)model;
    bench_fail("%s: this build has no file readers", path);
}
#endif
