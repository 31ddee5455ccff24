#include "painter.h"

#include "common/vec3.h"
#include "parts.h"
#include "scene_shader.h"

static const double DEFAULT_POINT_SIZE = 3;
static const double SELECTED_VERTEX_SIZE = 5;
static const double SELECTED_STRENGTH = 0.85;
/* In window units: keeps lines and points in front of the faces that they lie on. */
static const double LIFT = 2.5;
static const double CREASE_LIFT = 1; /* less, or those behind a thin wall would show */

/* Linear greys for what the file gives no colour, and how much of any colour a wire keeps. */
static const float PLAIN_SURFACE = 0.36F;
static const float PLAIN_LINE = 0.03F;
static const float WIRE_LEVEL = 0.28F;

/* Wires and plain point clouds have no light on them. Fading with distance gives them a shape. */
static const float HAZE = 0.75F;

static const GLenum MODES[RP_PART_KINDS] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
static const uint32_t CORNERS[RP_PART_KINDS] = {3, 2, 1};

bool painter_create(painter *paint, app_error *error) {
    static const char *const names[UNIFORM_COUNT] = {
        "base",       "cutoff",      "textured", "lit",         "disc", "lift",
        "point_size", "culled_side", "tint",     "shaded_tint", "haze", "point_width"};
    *paint = (painter){.program = scene_shader_create(error)};
    if (!paint->program) {
        return false;
    }
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        paint->uniforms[i] = glGetUniformLocation(paint->program, names[i]);
    }
    glUseProgram(paint->program);
    glUniform1i(glGetUniformLocation(paint->program, "smooth_texels"), 1);
    glUniform1i(glGetUniformLocation(paint->program, "nearest_texels"), 2);
    glGenVertexArrays(1, &paint->vertex_array);
    glGenBuffers(1, &paint->index_buffer);
    glGenSamplers(2, paint->samplers);
    glSamplerParameteri(paint->samplers[0], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(paint->samplers[1], GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(paint->samplers[1], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

void painter_destroy(painter *paint) {
    gpu_world_destroy(paint->gpu);
    caps_destroy(&paint->caps);
    glDeleteSamplers(2, paint->samplers);
    glDeleteBuffers(1, &paint->index_buffer);
    glDeleteVertexArrays(1, &paint->vertex_array);
    glDeleteProgram(paint->program);
}

static void set_color(GLint location, rgba color) {
    glUniform4f(location, color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F);
}

static void set_tint(const painter *paint, rgba color) {
    set_color(paint->uniforms[UNIFORM_TINT], color);
    glUniform1i(paint->uniforms[UNIFORM_SHADED_TINT], color.a < 255);
}

static void set_camera(const painter *paint, const rp_filter *filter) {
    float projection[16];
    for (int i = 0; i < 16; i++) {
        projection[i] = (float)paint->eye.projection.m[i];
    }
    glUniformMatrix4fv(glGetUniformLocation(paint->program, "projection"), 1, GL_FALSE, projection);

    rp_mat4 to_world = rp_mat4_identity();
    rp_mat4_invert(paint->eye.view, &to_world);
    float planes[RP_MAX_CLIP_PLANES][4] = {{0}};
    for (uint32_t i = 0; i < filter->clip_count; i++) {
        double plane[4];
        for (int column = 0; column < 4; column++) {
            const double *m = to_world.m + 4 * column;
            plane[column] = vec3_dot(filter->clip[i].normal, vec3(m[0], m[1], m[2])) +
                            filter->clip[i].offset * m[3];
        }
        double scale = vec3_length(vec3(plane[0], plane[1], plane[2])) + fabs(plane[3]);
        for (int column = 0; column < 4; column++) {
            planes[i][column] = (float)(plane[column] / scale);
        }
    }
    glUniform4fv(glGetUniformLocation(paint->program, "clip"), RP_MAX_CLIP_PLANES, planes[0]);
    glUniform1i(glGetUniformLocation(paint->program, "clip_count"), (GLint)filter->clip_count);
}

/* The first pixel whose centre is at or past a window coordinate. */
static int pixel_edge(const painter *paint, double coordinate, double window_size) {
    return (int)ceil(clamp_double(coordinate, 0, window_size) * paint->pixel_ratio - 0.5);
}

static void begin_pass(const painter *paint, bool writes_depth) {
    glUseProgram(paint->program);
    glBindVertexArray(paint->vertex_array);
    glDisable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(writes_depth ? GL_LESS : GL_LEQUAL);
    glDepthMask(writes_depth);

    rp_viewport port = paint->eye.viewport;
    rp_vec2 window = paint->eye.window;
    int left = pixel_edge(paint, port.x, window.x);
    int bottom = pixel_edge(paint, port.y + port.height, window.y);
    GLint whole[4];
    glGetIntegerv(GL_VIEWPORT, whole);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, whole[3] - bottom, pixel_edge(paint, port.x + port.width, window.x) - left,
              bottom - pixel_edge(paint, port.y, window.y));
}

static void use_mode(const painter *paint, GLenum mode, double point_size) {
    const GLint *uniforms = paint->uniforms;
    bool faces = mode == GL_TRIANGLES;
    float culled_side = paint->cull & RP_CULL_FRONT ? 1.0F : paint->cull & RP_CULL_BACK ? -1.0F : 0;
    double lift = faces ? 0 : mode == GL_LINES ? LIFT : max_double(LIFT, point_size / 2);
    glUniform1i(uniforms[UNIFORM_LIT], faces);
    glUniform1i(uniforms[UNIFORM_DISC],
                mode == GL_POINTS && (point_size > 2 || paint->point_width > 0));
    glUniform1f(uniforms[UNIFORM_CULLED_SIDE], faces ? culled_side : 0);
    glUniform1f(uniforms[UNIFORM_LIFT], (float)(lift * paint->eye.pixel_lift));
    glUniform1f(uniforms[UNIFORM_POINT_SIZE], (float)(point_size * paint->pixel_ratio));
    glUniform1f(uniforms[UNIFORM_POINT_WIDTH], (float)paint->point_width);
}

static void use_material(const painter *paint, const gpu_part *part, uint32_t index, bool wires) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const gpu_material *material = &part->materials[index];
    const float *color = material->source.color;
    bool textured = material->texture && part->source.uvs;
    bool plain = !textured && !part->source.colors && color[0] + color[1] + color[2] == 3;
    bool faces = part->source.kind == RP_PART_TRIANGLES;
    float plain_level = faces && !wires ? PLAIN_SURFACE : PLAIN_LINE;
    float level = plain ? plain_level : wires ? WIRE_LEVEL : 1;
    glUniform4f(paint->uniforms[UNIFORM_BASE], color[0] * level, color[1] * level, color[2] * level,
                color[3]);
    glUniform1f(paint->uniforms[UNIFORM_CUTOFF], faces ? (float)material->source.cutoff : 0);
    glUniform1f(paint->uniforms[UNIFORM_HAZE],
                wires || (plain && paint->gpu->world->triangles == 0) ? HAZE : 0);
    glUniform1i(paint->uniforms[UNIFORM_TEXTURED], textured);
    for (GLuint i = 0; textured && i < 2; i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, material->texture);
        glBindSampler(1 + i, paint->samplers[i]);
        glSamplerParameteri(paint->samplers[i], GL_TEXTURE_WRAP_S, wraps[material->source.wrap_u]);
        glSamplerParameteri(paint->samplers[i], GL_TEXTURE_WRAP_T, wraps[material->source.wrap_v]);
        glActiveTexture(GL_TEXTURE0);
    }
}

/* The primitives of the bound part from `first` up to `end`. */
static void draw_range(const painter *paint, const gpu_part *part, uint32_t first, uint32_t end,
                       uint32_t instances, bool wires) {
    GLenum mode = MODES[part->source.kind];
    size_t corners = CORNERS[part->source.kind];
    for (uint32_t i = 0; i < part->source.run_count; i++) {
        rp_material_run run = part->source.runs[i];
        uint32_t from = run.first > first ? run.first : first;
        uint32_t to = run.first + run.count < end ? run.first + run.count : end;
        if (from >= to) {
            continue;
        }
        use_material(paint, part, run.material, wires);
        GLsizei count = (GLsizei)((to - from) * corners);
        if (part->source.mesh->indices) {
            size_t offset = part->offsets[VERTEX_ATTRIBUTES] + from * corners * sizeof(uint32_t);
            glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, gl_offset(offset),
                                    (GLsizei)instances);
        } else {
            glDrawArraysInstanced(mode, (GLint)(from * corners), count, (GLsizei)instances);
        }
    }
}

/* With no colour, as the scene is drawn. */
static void draw_whole(const painter *paint, const gpu_part *part, uint32_t instance,
                       uint32_t instances, rgba color) {
    bool wires = paint->wireframe && part->source.kind == RP_PART_TRIANGLES;
    gpu_world_bind(paint->gpu, part, instance);
    use_mode(paint, MODES[part->source.kind], paint->point_size);
    set_tint(paint, color);
    if (wires) {
        glUniform1i(paint->uniforms[UNIFORM_LIT], false);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    }
    draw_range(paint, part, 0, part->source.primitive_count, instances, wires);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void draw_creases(const painter *paint) {
    use_mode(paint, GL_LINES, 1);
    set_tint(paint, COLOR_CREASE);
    glUniform1f(paint->uniforms[UNIFORM_LIFT], (float)(CREASE_LIFT * paint->eye.pixel_lift));
    glUniform1f(paint->uniforms[UNIFORM_CUTOFF], 0);
    for (uint32_t i = 0; i < paint->gpu->part_count; i++) {
        const gpu_part *part = &paint->gpu->parts[i];
        if (part->crease_ends) {
            gpu_world_bind(paint->gpu, part, part->first_instance);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, part->crease_buffer);
            glDrawElementsInstanced(GL_LINES, part->crease_ends, GL_UNSIGNED_INT, NULL,
                                    (GLsizei)part->instance_count);
        }
    }
}

/* Gathers vertex numbers, and draws them whenever it is full. */
typedef struct index_batch {
    GLenum mode;
    uint32_t count;
    uint32_t indices[6 * 2048];
} index_batch;

static void batch_flush(index_batch *batch) {
    if (batch->count) {
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(uint32_t)),
                     batch->indices, GL_STREAM_DRAW);
        glDrawElementsInstanced(batch->mode, (GLsizei)batch->count, GL_UNSIGNED_INT, NULL, 1);
    }
    batch->count = 0;
}

static void batch_add(index_batch *batch, uint32_t vertex) {
    batch->indices[batch->count++] = vertex;
    if (batch->count == sizeof batch->indices / sizeof *batch->indices) {
        batch_flush(batch);
    }
}

typedef struct bit_set {
    const uint32_t *words;
    size_t word_count;
} bit_set;

static bool has_bit(bit_set set, uint32_t bit) {
    return bit / 32 < set.word_count && set.words[bit / 32] >> bit % 32 & 1;
}

static void draw_selected_faces(const painter *paint, const gpu_part *part, bit_set selected,
                                index_batch *batch) {
    const rp_mesh_desc *mesh = part->source.mesh;
    size_t corners = CORNERS[part->source.kind];
    batch->mode = MODES[part->source.kind];
    use_mode(paint, batch->mode, paint->point_size);
    set_tint(paint, with_alpha(COLOR_SELECTED, SELECTED_STRENGTH));
    for (uint32_t i = 0; i < part->source.run_count; i++) {
        rp_material_run run = part->source.runs[i];
        use_material(paint, part, run.material, false);
        for (uint32_t primitive = run.first; primitive < run.first + run.count; primitive++) {
            if (!has_bit(selected, mesh->faces ? mesh->faces[primitive] : primitive)) {
                continue;
            }
            for (size_t at = primitive * corners; at < (primitive + 1) * corners; at++) {
                batch_add(batch, mesh->indices ? mesh->indices[at] : (uint32_t)at);
            }
        }
        batch_flush(batch);
    }
}

static void draw_selected_vertices(const painter *paint, const gpu_part *part, bit_set selected,
                                   index_batch *batch) {
    batch->mode = GL_POINTS;
    use_mode(paint, GL_POINTS,
             part->source.kind == RP_PART_POINTS ? paint->point_size : SELECTED_VERTEX_SIZE);
    if (part->source.kind != RP_PART_POINTS) {
        glUniform1f(paint->uniforms[UNIFORM_POINT_WIDTH], 0);
    }
    set_tint(paint, COLOR_SELECTED);
    glUniform1f(paint->uniforms[UNIFORM_CUTOFF], 0);
    for (uint32_t vertex = 0; vertex < part->source.mesh->vertex_count; vertex++) {
        if (has_bit(selected, vertex)) {
            batch_add(batch, vertex);
        }
    }
    batch_flush(batch);
}

static void draw_selected_edges(const painter *paint, const gpu_part *part, bit_set selected,
                                index_batch *batch) {
    const rp_mesh_desc *mesh = part->source.mesh;
    size_t corners = CORNERS[part->source.kind];
    batch->mode = GL_LINES;
    use_mode(paint, GL_LINES, paint->point_size);
    set_tint(paint, COLOR_SELECTED);
    glUniform1f(paint->uniforms[UNIFORM_CUTOFF], 0);
    for (uint32_t side = 0; side < 3 * part->source.primitive_count; side++) {
        for (uint32_t end = 0; end < 2 && has_bit(selected, side); end++) {
            size_t at = side / 3 * corners + (side + end) % 3;
            batch_add(batch, mesh->indices ? mesh->indices[at] : (uint32_t)at);
        }
    }
    batch_flush(batch);
}

static void draw_selected(const painter *paint, const rp_selection *selection, rp_element what) {
    const app_world *world = paint->gpu->world;
    index_batch batch = {0};
    begin_pass(paint, false);
    for (uint32_t slot = 0; slot < world->object_count * RP_PART_KINDS; slot++) {
        uint32_t object = slot / RP_PART_KINDS;
        rp_id id = world_object_at(world, object).ids[slot % RP_PART_KINDS];
        if (!id || !rp_selection_count(selection, id)) {
            continue;
        }
        bit_set selected = {0};
        selected.words = rp_selection_bits(selection, id, &selected.word_count);
        uint32_t instance = 0;
        const gpu_part *part = gpu_world_find(paint->gpu, object, slot % RP_PART_KINDS, &instance);
        gpu_world_bind(paint->gpu, part, instance);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, paint->index_buffer);
        if (what == RP_ELEMENT_FACES) {
            draw_selected_faces(paint, part, selected, &batch);
        } else if (what == RP_ELEMENT_EDGES) {
            draw_selected_edges(paint, part, selected, &batch);
        } else {
            draw_selected_vertices(paint, part, selected, &batch);
        }
    }
}

/* A cap is flat and unlit, so a highlight is mixed into its colour here. */
static void draw_cap(const painter *paint, const cap_drawing *cap, rgba highlight) {
    rgba color = COLOR_CAP;
    double share = highlight.a / 255.0;
    color.r = (uint8_t)(color.r + share * (highlight.r - color.r));
    color.g = (uint8_t)(color.g + share * (highlight.g - color.g));
    color.b = (uint8_t)(color.b + share * (highlight.b - color.b));
    use_mode(paint, GL_TRIANGLES, 1);
    glUniform1i(paint->uniforms[UNIFORM_LIT], false);
    glUniform1f(paint->uniforms[UNIFORM_CULLED_SIDE], 0);
    glUniform1f(paint->uniforms[UNIFORM_CUTOFF], 0);
    set_tint(paint, color);
    if (!paint->wireframe) {
        caps_fill(cap);
    }
    use_mode(paint, GL_LINES, 1);
    set_tint(paint, paint->wireframe ? color : COLOR_INK);
    caps_outline(cap);
}

static void draw_caps(const painter *paint, const rp_selection *selected_objects) {
    if (paint->caps.count) {
        caps_begin(&paint->caps);
    }
    for (size_t i = 0; i < paint->caps.count; i++) {
        const cap_drawing *cap = &paint->caps.drawings[i];
        bool selected = selected_objects && rp_selection_contains(selected_objects, cap->id, 0);
        draw_cap(paint, cap, with_alpha(COLOR_SELECTED, selected ? SELECTED_STRENGTH : 0));
    }
}

/* Those of one plane, or with NULL of all. */
static void highlight_caps(const painter *paint, uint32_t object, const uint32_t *plane,
                           rgba color) {
    for (size_t i = 0; i < paint->caps.count; i++) {
        const cap_drawing *cap = &paint->caps.drawings[i];
        if (cap->object == object && (!plane || cap->plane == *plane)) {
            caps_begin(&paint->caps);
            draw_cap(paint, cap, color);
        }
    }
}

void painter_draw_scene(painter *paint, const lens *eye, double pixel_ratio,
                        const scene_style *style) {
    gpu_world *gpu = paint->gpu;
    bool by_object = style->selected == RP_ELEMENT_OBJECTS;
    paint->eye = *eye;
    paint->pixel_ratio = pixel_ratio;
    paint->point_size = style->point_size > 0    ? style->point_size
                        : style->point_width > 0 ? 1
                                                 : DEFAULT_POINT_SIZE;
    paint->point_width = style->point_width * eye->per_world_unit * pixel_ratio;
    paint->cull = style->filter->flags;
    paint->wireframe = style->wireframe;

    begin_pass(paint, true);
    set_camera(paint, style->filter);
    glUniform2f(glGetUniformLocation(paint->program, "half_frame"),
                (float)(eye->window.x * pixel_ratio / 2), (float)(eye->window.y * pixel_ratio / 2));
    glUniform2f(glGetUniformLocation(paint->program, "depth_span"), (float)eye->nearest,
                (float)eye->farthest + 1e-6F);
    set_color(glGetUniformLocation(paint->program, "selected_tint"),
              with_alpha(COLOR_SELECTED, SELECTED_STRENGTH));
    gpu_world_place(gpu, eye, by_object ? style->selection : NULL);
    for (uint32_t i = 0; i < gpu->part_count; i++) {
        const gpu_part *part = &gpu->parts[i];
        if (part->instance_count) {
            draw_whole(paint, part, part->first_instance, part->instance_count, (rgba){0});
        }
    }
    if (style->creases && !style->wireframe) {
        draw_creases(paint);
    }
    caps_update(&paint->caps, gpu->world, style->filter, eye);
    draw_caps(paint, by_object ? style->selection : NULL);
    if (style->selection && !by_object) {
        draw_selected(paint, style->selection, style->selected);
    }
}

void painter_highlight_object(painter *paint, uint32_t object, rgba color) {
    begin_pass(paint, false);
    for (rp_part_kind kind = 0; kind < RP_PART_KINDS; kind++) {
        uint32_t instance = 0;
        const gpu_part *part = gpu_world_find(paint->gpu, object, kind, &instance);
        if (part) {
            draw_whole(paint, part, instance, 1, color);
        }
    }
    highlight_caps(paint, object, NULL, color);
}

void painter_highlight_hit(painter *paint, const rp_hit *hit, rgba color) {
    uint32_t instance = 0;
    const gpu_part *part = gpu_world_find(paint->gpu, (uint32_t)hit->tag,
                                          hit_part_kind(paint->gpu->world, hit), &instance);
    begin_pass(paint, false);
    if (hit->kind == RP_HIT_CAP) {
        highlight_caps(paint, (uint32_t)hit->tag, &hit->primitive, color);
        return;
    }
    gpu_world_bind(paint->gpu, part, instance);
    use_mode(paint, MODES[part->source.kind], paint->point_size);
    set_tint(paint, color);
    draw_range(paint, part, hit->primitive, hit->primitive + 1, 1, false);
}
