/* A mesh's vertices, numbered on from one primitive to the next. */
#include "io/gltf/primitive.h"

#include "io/mesh/parts.h"

#include <math.h>

static void read_normals(gltf_document *gltf, const gltf_primitive *primitive, mesh_soup *soup) {
    size_t count = soup->positions.count;
    if (soup->normals.count == 0) {
        memset(ARRAY_ADD(gltf->load, soup->normals, count), 0, count * sizeof(float3));
    }
    (void)rpio_gltf_read_attribute(gltf, primitive, primitive->attributes, "NORMAL", 3,
                                   soup->normals.items->xyz, 3);
}

static void read_colors(gltf_document *gltf, gltf_primitive primitive, mesh_soup *soup) {
    size_t count = soup->positions.count;
    if (soup->colors.count == 0) {
        memset(ARRAY_ADD(gltf->load, soup->colors, count), 0xff, count * sizeof(color8));
    }
    color8 *colors = soup->colors.items + primitive.first_vertex;
    float *linear = rpio_resize(gltf->load, NULL, primitive.vertex_count, sizeof(float3));
    primitive.first_vertex = 0;
    bool read =
        rpio_gltf_read_attribute(gltf, &primitive, primitive.attributes, "COLOR_0", 3, linear, 3);
    for (size_t i = 0; read && i < primitive.vertex_count; i++) {
        double rgba[4] = {0, 0, 0, 1};
        for (size_t k = 0; k < 3; k++) {
            double value = linear[3 * i + k];
            rgba[k] = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
        }
        colors[i] = rpio_color(rgba, 1);
    }
    rpio_free(gltf->load, linear);
}

static void read_uvs(gltf_document *gltf, const gltf_primitive *primitive,
                     const gltf_material *material, mesh_soup *soup) {
    char name[32];
    (void)snprintf(name, sizeof name, "TEXCOORD_%u", (unsigned)material->uv_set);
    if (!FIELD(primitive->attributes, name)) {
        return;
    }
    size_t count = soup->positions.count;
    if (soup->uvs.count == 0) {
        memset(ARRAY_ADD(gltf->load, soup->uvs, count), 0, count * sizeof(float2));
    }
    (void)rpio_gltf_read_attribute(gltf, primitive, primitive->attributes, name, 2,
                                   soup->uvs.items->uv, 2);
    const double *matrix = material->uv_matrix;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        float *uv = soup->uvs.items[primitive->first_vertex + i].uv;
        double u = uv[0], v = uv[1];
        uv[0] = (float)(matrix[0] * u + matrix[1] * v + matrix[2]);
        uv[1] = (float)(matrix[3] * u + matrix[4] * v + matrix[5]);
    }
}

static void read_primitive(gltf_document *gltf, const gltf_primitive *primitive, mesh_soup *soup) {
    size_t held = gltf->load->held.count;
    const gltf_material *material = rpio_gltf_material(gltf, FIELD(primitive->json, "material"));
    rpio_soup_material(soup, material->number);
    rpio_gltf_add_elements(gltf, primitive, soup);
    (void)rpio_gltf_read_attribute(gltf, primitive, primitive->attributes, "POSITION", 3,
                                   soup->positions.items->xyz, 3);
    if (material->textured) {
        read_uvs(gltf, primitive, material, soup);
    }
    if (gltf->load->appearance && FIELD(primitive->attributes, "NORMAL")) {
        read_normals(gltf, primitive, soup);
    }
    if (gltf->load->appearance && FIELD(primitive->attributes, "COLOR_0")) {
        read_colors(gltf, *primitive, soup);
    }
    rpio_release(gltf->load, held);
}

static void note_weights(gltf_document *gltf, uint32_t tree_node, const part_deformer *deformer) {
    if (!gltf->first_weights) {
        size_t count = gltf->load->model->tree.nodes.count;
        gltf->first_weights = rpio_zeroed(gltf->load, count, sizeof(uint32_t));
        gltf->weight_counts = rpio_zeroed(gltf->load, count, sizeof(uint32_t));
    }
    gltf->first_weights[tree_node] = deformer->first_weight;
    gltf->weight_counts[tree_node] = deformer->target_count;
}

part_set rpio_gltf_read_mesh(gltf_document *gltf, uint32_t index, const json_t *mesh,
                             const json_t *node, uint32_t tree_node) {
    loader *load = gltf->load;
    ARRAY(gltf_primitive) primitives = {0};
    size_t number, vertex_count = 0;
    const json_t *json;
    json_array_foreach(FIELD(mesh, "primitives"), number, json) {
        gltf_primitive primitive = {
            .json = json, .mesh = index, .number = (uint32_t)number, .first_vertex = vertex_count};
        rpio_gltf_open_primitive(gltf, &primitive);
        rpio_count_unpacked(load, (load->appearance ? 32.0 : 16.0) * (double)primitive.vertex_count,
                            "its meshes");
        vertex_count += primitive.vertex_count;
        if (primitive.vertex_count > 0) {
            *ARRAY_ADD(load, primitives, 1) = primitive;
        }
    }
    if (vertex_count == 0) {
        return (part_set){0, 0};
    }
    mesh_soup soup = rpio_soup_open(load);
    soup.needs_no_origin = true;
    (void)ARRAY_ADD(load, soup.positions, vertex_count);
    for (size_t i = 0; i < primitives.count; i++) {
        read_primitive(gltf, &primitives.items[i], &soup);
    }
    part_deformer deformer =
        rpio_gltf_read_deformer(gltf, primitives.items, primitives.count, mesh, node);
    part_set parts = rpio_soup_end_group(&soup);
    (void)rpio_soup_finish(&soup);
    deformer.node = tree_node;
    if (deformer.target_count) {
        note_weights(gltf, tree_node, &deformer);
    }
    rpio_rig_add_deformer(load, deformer, vertex_count, parts.first, part_count_of(parts.kinds));
    rpio_free(load, primitives.items);
    return parts;
}
