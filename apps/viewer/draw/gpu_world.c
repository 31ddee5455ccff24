#include "gpu_world.h"

#include "common/nodes.h"
#include "common/try.h"
#include "common/vec3.h"
#include "parts.h"

#include <stdlib.h>

static const struct {
    int components;
    GLenum type;
    size_t bytes;
} FORMATS[VERTEX_ATTRIBUTES] = {{3, GL_FLOAT, 12},        {3, GL_FLOAT, 12}, {2, GL_FLOAT, 8},
                                {4, GL_UNSIGNED_BYTE, 4}, {3, GL_FLOAT, 12}, {4, GL_FLOAT, 16},
                                {1, GL_FLOAT, 4}};

static const void *attribute_values(const gpu_part *part, int attribute) {
    const void *values[VERTEX_ATTRIBUTES] = {
        part->source.mesh->positions, part->source.normals,    part->source.uvs,
        part->source.colors,          part->source.deviations, part->source.rotations,
        part->source.opacities};
    return values[attribute];
}

static void upload_attributes(gpu_part *part, int count) {
    glBindBuffer(GL_ARRAY_BUFFER, part->buffer);
    for (int i = 0; i < count; i++) {
        if (attribute_values(part, i)) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)part->offsets[i],
                            (GLsizeiptr)(part->offsets[i + 1] - part->offsets[i]),
                            attribute_values(part, i));
        }
    }
    part->bounds = part_bounds(&part->source);
}

static void upload_part(gpu_part *part) {
    const rp_mesh_desc *mesh = part->source.mesh;
    for (int i = 0; i < VERTEX_ATTRIBUTES; i++) {
        size_t bytes = attribute_values(part, i) ? FORMATS[i].bytes * mesh->vertex_count : 0;
        part->offsets[i + 1] = part->offsets[i] + bytes;
    }
    size_t vertex_bytes = part->offsets[VERTEX_ATTRIBUTES];
    size_t index_bytes = mesh->indices ? mesh->index_count * sizeof(uint32_t) : 0;
    glGenBuffers(1, &part->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, part->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_bytes + index_bytes), NULL,
                 part->source.deforms ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    if (mesh->indices) {
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)vertex_bytes, (GLsizeiptr)index_bytes,
                        mesh->indices);
    }
    upload_attributes(part, VERTEX_ATTRIBUTES);
}

/* Materials that share texels share a texture. One too large for the driver is left out. */
static GLuint texture_for(const gpu_world *gpu, const rp_model_material *material) {
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (!material->texels || material->width > (uint32_t)longest ||
        material->height > (uint32_t)longest) {
        return 0;
    }
    for (uint32_t i = 0; i < gpu->material_count; i++) {
        if (gpu->materials[i].source.texels == material->texels) {
            return gpu->materials[i].texture;
        }
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)material->width,
                 (GLsizei)material->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, material->texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

/* Exporters write all white for no colour, and lit white is hard to tell from the background. */
static void drop_blank_colors(rp_model_part *part) {
    for (size_t vertex = 0; part->colors && vertex < part->mesh->vertex_count; vertex++) {
        const uint8_t *color = part->colors + 4 * vertex;
        if ((color[0] & color[1] & color[2]) != UINT8_MAX) {
            return;
        }
    }
    part->colors = NULL;
}

static rp_status upload_model(gpu_world *gpu, const world_model *model) {
    const gpu_material *materials = gpu->materials + gpu->material_count;
    for (uint32_t i = 0; i < model->info.material_count; i++) {
        gpu_material material = {.source = RP_INIT(rp_model_material)};
        rp_model_get_material(model->model, i, &material.source);
        material.texture = texture_for(gpu, &material.source);
        gpu->materials[gpu->material_count++] = material;
    }
    for (uint32_t i = 0; i < model->info.part_count; i++) {
        gpu_part *part = &gpu->parts[gpu->part_count++];
        *part = (gpu_part){.source = RP_INIT(rp_model_part), .materials = materials};
        RPI_TRY(rp_model_get_part(model->model, i, &part->source));
        drop_blank_colors(&part->source);
        upload_part(part);
    }
    return RP_OK;
}

static gpu_part *part_of(const gpu_world *gpu, uint32_t object, rp_part_kind kind) {
    const world_object found = world_object_at(gpu->world, object);
    if (!found.ids[kind]) {
        return NULL;
    }
    return &gpu->parts[gpu->first_parts[found.model] + object_part(gpu->world, object, kind)];
}

/* A counting sort, so that one call draws all the instances of a part. */
static void sort_instances(gpu_world *gpu) {
    uint32_t slot_count = gpu->world->object_count * RP_PART_KINDS;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        gpu_part *part = part_of(gpu, slot / RP_PART_KINDS, slot % RP_PART_KINDS);
        gpu->slots[slot] = part ? part->instance_count++ : 0;
    }
    for (uint32_t i = 0; i < gpu->part_count; i++) {
        gpu->parts[i].first_instance = gpu->instance_count;
        gpu->instance_count += gpu->parts[i].instance_count;
    }
}

static bool allocate_tables(gpu_world *gpu) {
    const app_world *world = gpu->world;
    size_t parts = 1;
    size_t materials = 1;
    for (uint32_t i = 0; i < world->model_count; i++) {
        parts += world->models[i].info.part_count;
        materials += world->models[i].info.material_count;
    }
    size_t slots = (size_t)world->object_count * RP_PART_KINDS + 1;
    gpu->parts = calloc(parts, sizeof *gpu->parts);
    gpu->materials = calloc(materials, sizeof *gpu->materials);
    gpu->first_parts = calloc((size_t)world->model_count + 1, sizeof *gpu->first_parts);
    gpu->slots = calloc(slots, sizeof *gpu->slots);
    gpu->instances = calloc(slots, sizeof *gpu->instances);
    return gpu->parts && gpu->materials && gpu->first_parts && gpu->slots && gpu->instances;
}

gpu_world *gpu_world_create(const app_world *world, app_error *error) {
    gpu_world *gpu = calloc(1, sizeof *gpu);
    if (gpu) {
        gpu->world = world;
    }
    if (!gpu || !allocate_tables(gpu)) {
        gpu_world_destroy(gpu);
        check_status(RP_ERROR_MEMORY, "drawing", error);
        return NULL;
    }
    for (uint32_t i = 0; i < world->model_count; i++) {
        gpu->first_parts[i] = gpu->part_count;
        if (!check_status(upload_model(gpu, &world->models[i]), "drawing", error)) {
            gpu_world_destroy(gpu);
            return NULL;
        }
    }
    sort_instances(gpu);
    glGenBuffers(1, &gpu->instance_buffer);
    if (!gl_check("taking the model", error)) {
        gpu_world_destroy(gpu);
        return NULL;
    }
    return gpu;
}

void gpu_world_destroy(gpu_world *gpu) {
    if (!gpu) {
        return;
    }
    for (uint32_t i = 0; i < gpu->part_count; i++) {
        glDeleteBuffers(1, &gpu->parts[i].buffer);
        glDeleteBuffers(1, &gpu->parts[i].crease_buffer);
    }
    for (uint32_t i = 0; i < gpu->material_count; i++) {
        glDeleteTextures(1, &gpu->materials[i].texture); /* a second time does nothing */
    }
    glDeleteBuffers(1, &gpu->instance_buffer);
    free(gpu->parts);
    free(gpu->materials);
    free(gpu->first_parts);
    free(gpu->slots);
    free(gpu->instances);
    free(gpu);
}

void gpu_world_deform(gpu_world *gpu) {
    for (uint32_t i = 0; i < gpu->part_count; i++) {
        if (gpu->parts[i].source.deforms) {
            upload_attributes(&gpu->parts[i], ATTRIBUTE_NORMAL + 1);
        }
    }
}

static gpu_instance place_instance(const lens *eye, rp_mat4 transform, rp_box bounds) {
    rp_mat4 to_lens = rp_mat4_multiply(eye->view, transform);
    const double *m = to_lens.m;
    rp_mat4 inverse = rp_mat4_identity();
    rp_mat4_invert(to_lens, &inverse); /* any anchor will do for a flattened object */
    rp_vec3 nearest = vec3_min(
        vec3_max(vec3(inverse.m[12], inverse.m[13], inverse.m[14]), bounds.min), bounds.max);

    /* Without `volatile`, GCC 12's vectoriser skips this rounding. */
    volatile float rounded[3] = {(float)nearest.x, (float)nearest.y, (float)nearest.z};
    gpu_instance instance = {.anchor = {rounded[0], rounded[1], rounded[2]}};
    rp_vec3 anchor = rp_mat4_point(to_lens, vec3_from_floats(instance.anchor));
    rp_vec3 rows[3];
    for (int row = 0; row < 3; row++) {
        rows[row] = vec3(m[row], m[4 + row], m[8 + row]);
        for (int column = 0; column < 3; column++) {
            instance.rows[row][column] = (float)m[4 * column + row];
        }
        instance.rows[row][3] = (float)vec3_at(anchor, row);
    }
    bool mirrored = vec3_dot(vec3_cross(rows[0], rows[1]), rows[2]) < 0;
    instance.winding = (float)(mirrored ? -eye->winding : eye->winding);
    return instance;
}

void gpu_world_place(gpu_world *gpu, const lens *eye, const rp_selection *selected_objects) {
    const app_world *world = gpu->world;
    for (uint32_t object = 0; object < world->object_count; object++) {
        rp_mat4 transform = object_transform(world, object);
        const world_object placed = world_object_at(world, object);
        const rp_id *ids = placed.ids;
        bool selected = false;
        for (rp_part_kind kind = 0; selected_objects && kind < RP_PART_KINDS; kind++) {
            selected |= ids[kind] && rp_selection_contains(selected_objects, ids[kind], 0);
        }
        for (rp_part_kind kind = 0; kind < RP_PART_KINDS; kind++) {
            uint32_t instance = 0;
            const gpu_part *part = gpu_world_find(gpu, object, kind, &instance);
            if (part && !is_shown(world, ids[kind])) { /* all of it at one point, far out of view */
                gpu->instances[instance] = (gpu_instance){.rows[0][3] = 1e30F};
            } else if (part) {
                gpu->instances[instance] = place_instance(eye, transform, part->bounds);
                gpu->instances[instance].selected = selected;
            }
        }
    }
    glBindBuffer(GL_ARRAY_BUFFER, gpu->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(gpu->instance_count * sizeof(gpu_instance)),
                 gpu->instances, GL_STREAM_DRAW);
}

const gpu_part *gpu_world_find(const gpu_world *gpu, uint32_t object, rp_part_kind kind,
                               uint32_t *instance) {
    const gpu_part *part = part_of(gpu, object, kind);
    *instance = part ? part->first_instance + gpu->slots[object * RP_PART_KINDS + kind] : 0;
    return part;
}

void gpu_world_bind(const gpu_world *gpu, const gpu_part *part, uint32_t instance) {
    glBindBuffer(GL_ARRAY_BUFFER, part->buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, part->buffer);
    for (int i = 0; i < VERTEX_ATTRIBUTES; i++) {
        if (attribute_values(part, i)) {
            gl_attribute(i, FORMATS[i].components, FORMATS[i].type, 0, part->offsets[i]);
        } else {
            float absent = i == ATTRIBUTE_COLOR ? 1.0F : i == ATTRIBUTE_OPACITY ? -1.0F : 0;
            glDisableVertexAttribArray(i);
            glVertexAttrib4f(i, absent, absent, absent, 1);
        }
    }
    const size_t stride = sizeof(gpu_instance);
    size_t start = instance * stride;
    glBindBuffer(GL_ARRAY_BUFFER, gpu->instance_buffer);
    for (int row = 0; row < 3; row++) {
        gl_attribute(ATTRIBUTE_ROWS + row, 4, GL_FLOAT, stride, start + row * sizeof(float[4]));
    }
    gl_attribute(ATTRIBUTE_ANCHOR, 3, GL_FLOAT, stride, start + offsetof(gpu_instance, anchor));
    gl_attribute(ATTRIBUTE_STATE, 2, GL_FLOAT, stride, start + offsetof(gpu_instance, winding));
    for (int i = VERTEX_ATTRIBUTES; i < ATTRIBUTE_COUNT; i++) {
        glVertexAttribDivisor(i, 1);
    }
}
