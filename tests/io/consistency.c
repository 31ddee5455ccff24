#include "io/consistency.h"

#include <raypick/matrix.h>
#include <stdlib.h>
#include <string.h>

/* Table 3-7 of the Unicode standard. */
static bool is_utf8(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        unsigned lead = *at++;
        int more = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        if (more && (lead < 0xc2 || lead > 0xf4)) {
            return false;
        }
        for (; more > 0; more--, at++, low = 0x80, high = 0xbf) {
            if (*at < low || *at > high) {
                return false;
            }
        }
    }
    return true;
}

bool is_printable(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 0x20 || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0)) {
            return false;
        }
    }
    return is_utf8(text);
}

static void read_last(const void *items, size_t bytes) {
    if (items) {
        (void)((const volatile char *)items)[bytes - 1];
    }
}

static bool uses_each_vertex(const rp_mesh_desc *mesh) {
    bool *used = calloc(mesh->vertex_count, sizeof *used);
    uint32_t count = 0, i = 0;
    for (; i < mesh->index_count && mesh->indices[i] < mesh->vertex_count; i++) {
        count += !used[mesh->indices[i]];
        used[mesh->indices[i]] = true;
    }
    free(used);
    return i == mesh->index_count && count == mesh->vertex_count;
}

static const char *part_fault(const rp_model_part *part, uint32_t material_count) {
    const rp_mesh_desc *mesh = part->mesh;
    uint32_t corners = mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (corners == 0 || corners != part->primitive_count * (3 - part->kind)) {
        return "the count of primitives";
    }
    if (mesh->indices && !uses_each_vertex(mesh)) {
        return "the indices";
    }
    for (uint32_t i = 1; part->vertex_numbers && i < mesh->vertex_count; i++) {
        if (part->vertex_numbers[i] <= part->vertex_numbers[i - 1]) {
            return "the order of the vertex numbers";
        }
    }
    for (uint32_t i = 0; mesh->faces && i < part->primitive_count; i++) {
        if (mesh->faces[i] >= part->face_count || (i > 0 && mesh->faces[i] < mesh->faces[i - 1])) {
            return "the face table";
        }
    }
    uint32_t covered = 0;
    for (uint32_t i = 0; i < part->run_count; i++) {
        if (part->runs[i].first != covered || part->runs[i].material >= material_count) {
            return "a run";
        }
        covered += part->runs[i].count;
    }
    read_last(mesh->positions, 12 * (size_t)mesh->vertex_count);
    read_last(part->normals, 12 * (size_t)mesh->vertex_count);
    read_last(part->uvs, 8 * (size_t)mesh->vertex_count);
    read_last(part->colors, 4 * (size_t)mesh->vertex_count);
    read_last(part->deviations, 12 * (size_t)mesh->vertex_count);
    read_last(part->rotations, 16 * (size_t)mesh->vertex_count);
    for (uint32_t i = 0; part->opacities && i < mesh->vertex_count; i++) {
        if (!(part->opacities[i] >= 0 && part->opacities[i] <= 1) || !part->deviations ||
            !part->rotations) {
            return "a splat";
        }
    }
    return covered == part->primitive_count ? NULL : "the runs' total";
}

/* Each object hangs from one node, and is where the nodes above it put it. */
static const char *tree_fault(const rp_model *model, const rp_model_info *info) {
    rp_mat4 *worlds = calloc(info->node_count, sizeof *worlds);
    const char *fault = NULL;
    uint32_t objects = 0;
    for (uint32_t i = 0; i < info->node_count && !fault; i++) {
        rp_model_node node = RP_INIT(rp_model_node);
        if (rp_model_get_node(model, i, &node) || !is_utf8(node.name) ||
            node.first_object != objects || (node.parent != RP_NO_NODE && node.parent >= i)) {
            fault = "a node";
            break;
        }
        worlds[i] = node.parent == RP_NO_NODE
                        ? node.transform
                        : rp_mat4_multiply(worlds[node.parent], node.transform);
        for (; objects < node.first_object + node.object_count; objects++) {
            rp_model_object object = RP_INIT(rp_model_object);
            rp_model_get_object(model, objects, &object);
            rp_mat4 world = rp_mat4_multiply(worlds[i], object.local), unused;
            bool placed = object.node == i && strcmp(object.name, node.name) == 0;
            for (size_t k = 0; k < 16 && rp_mat4_invert(world, &unused) == RP_OK; k++) {
                placed &= world.m[k] == object.transform.m[k];
            }
            fault = placed ? fault : "an object's place";
        }
    }
    free(worlds);
    return fault || objects == info->object_count ? fault : "the nodes' objects";
}

const char *model_fault(const rp_model *model) {
    rp_model_info info = RP_INIT(rp_model_info);
    rp_box bounds;
    if (rp_model_get_info(model, &info) || rp_model_get_bounds(model, (rp_mat4){{0}}, &bounds) ||
        !(bounds.min.x <= bounds.max.x)) {
        return "the bounds";
    }
    for (uint32_t i = 0; i < info.warning_count; i++) {
        if (!is_printable(info.warnings[i])) {
            return "a warning";
        }
    }
    const char *fault = tree_fault(model, &info);
    for (uint32_t i = 0; i < info.part_count && !fault; i++) {
        rp_model_part part = RP_INIT(rp_model_part);
        fault =
            rp_model_get_part(model, i, &part) ? "a part" : part_fault(&part, info.material_count);
    }
    return fault;
}
