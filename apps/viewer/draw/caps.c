#include "caps.h"

#include "common/vec3.h"

#include <stdlib.h>

/* In the lens's units: a cap lies this far within the kept side, or its own plane would clip it. */
static const double CAP_INSET = 2e-6;

/* A fan's three vertices and a line's two. */
enum { VERTICES_PER_POINT = 5, MOST_VERTICES = 1 << 27 };

static bool make_room(cap_set *caps) {
    size_t vertices = caps->vertex_count, count = rp_outline_list_count(caps->sections);
    rp_loop loop = RP_INIT(rp_loop);
    for (size_t i = 0; rp_outline_list_loop(caps->sections, i, &loop) == RP_OK; i++) {
        vertices += VERTICES_PER_POINT * loop.point_count;
    }
    if (!count || vertices > MOST_VERTICES) {
        return false;
    }
    void *drawings = realloc(caps->drawings, (caps->count + count) * sizeof *caps->drawings);
    caps->drawings = drawings ? drawings : caps->drawings;
    void *room = realloc(caps->vertices, (vertices + 1) * sizeof *caps->vertices);
    caps->vertices = room ? room : caps->vertices;
    return drawings && room;
}

static void add_vertex(cap_set *caps, const rp_mat4 *to_lens, rp_vec3 point) {
    point = rp_mat4_point(*to_lens, point);
    for (int axis = 0; axis < 3; axis++) {
        caps->vertices[caps->vertex_count][axis] = (float)vec3_at(point, axis);
    }
    caps->vertex_count++;
}

/* Returns how many vertices it added. */
static GLsizei add_loops(cap_set *caps, const rp_mat4 *to_lens, const rp_outline *outline,
                         bool as_fan) {
    size_t before = caps->vertex_count;
    for (uint32_t i = 0; i < outline->loop_count; i++) {
        rp_loop loop = RP_INIT(rp_loop);
        rp_outline_list_loop(caps->sections, outline->first_loop + i, &loop);
        for (size_t from = 0; from + !loop.closed < loop.point_count; from++) {
            if (as_fan) {
                add_vertex(caps, to_lens, loop.points[0]);
            }
            add_vertex(caps, to_lens, loop.points[from]);
            add_vertex(caps, to_lens, loop.points[(from + 1) % loop.point_count]);
        }
    }
    return (GLsizei)(caps->vertex_count - before);
}

static bool is_culled(const cap_set *caps, const cap_drawing *cap, const lens *eye, rp_vec3 inward,
                      uint32_t flags) {
    bool perspective = eye->projection.m[11] != 0;
    rp_vec3 sight = perspective ? vec3_from_floats(caps->vertices[cap->first]) : vec3(0, 0, -1);
    return flags & (vec3_dot(sight, inward) > 0 ? RP_CULL_FRONT : RP_CULL_BACK);
}

static void add_plane(cap_set *caps, const rp_filter *filter, uint32_t plane, const lens *eye) {
    rp_vec3 inward =
        vec3_normalize(rp_mat4_direction(eye->view, vec3_normalize(filter->clip[plane].normal)));
    rp_mat4 to_lens =
        rp_mat4_multiply(rp_mat4_translation(vec3_scale(inward, CAP_INSET)), eye->view);
    rp_outline outline = RP_INIT(rp_outline);
    for (size_t i = 0; rp_outline_list_get(caps->sections, i, &outline) == RP_OK; i++) {
        cap_drawing cap = {(uint32_t)outline.tag,     plane, outline.object,
                           (GLint)caps->vertex_count, 0,     0};
        cap.fan_count = outline.solid ? add_loops(caps, &to_lens, &outline, true) : 0;
        cap.line_count = add_loops(caps, &to_lens, &outline, false);
        if (cap.line_count && !is_culled(caps, &cap, eye, inward, filter->flags)) {
            caps->drawings[caps->count++] = cap;
        }
    }
}

void caps_update(cap_set *caps, const app_world *world, const rp_filter *filter, const lens *eye) {
    caps->count = caps->vertex_count = 0;
    if (!(filter->flags & RP_CAP) ||
        (!caps->sections && rp_outline_list_create(NULL, &caps->sections) != RP_OK)) {
        return;
    }
    /* The shader cuts by the other planes, so the loops stay closed. */
    rp_filter uncut = *filter;
    uncut.clip_count = 0;
    for (uint32_t plane = 0; plane < filter->clip_count; plane++) {
        if (rp_section(world->scene, filter->clip[plane], &uncut, caps->sections) == RP_OK &&
            make_room(caps)) {
            add_plane(caps, filter, plane, eye);
        }
    }
    if (!caps->buffer) {
        glGenVertexArrays(1, &caps->vertex_array);
        glGenBuffers(1, &caps->buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, caps->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(caps->vertex_count * sizeof *caps->vertices),
                 caps->vertices, GL_STREAM_DRAW);
}

void caps_destroy(cap_set *caps) {
    glDeleteBuffers(1, &caps->buffer);
    glDeleteVertexArrays(1, &caps->vertex_array);
    rp_outline_list_destroy(caps->sections);
    free(caps->drawings);
    free(caps->vertices);
}

void caps_begin(const cap_set *caps) {
    glBindVertexArray(caps->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, caps->buffer);
    gl_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, 0, 0);
    for (GLuint row = 0; row < 3; row++) {
        glVertexAttrib4f(ATTRIBUTE_ROWS + row, row == 0, row == 1, row == 2, 0);
    }
    glVertexAttrib3f(ATTRIBUTE_ANCHOR, 0, 0, 0);
    glVertexAttrib2f(ATTRIBUTE_STATE, 1, 0);
    glVertexAttrib1f(ATTRIBUTE_OPACITY, -1);
    glClear(GL_STENCIL_BUFFER_BIT);
}

/* The first pass leaves the winding number in the stencil, and the second paints and clears it. */
void caps_fill(const cap_drawing *cap) {
    glEnable(GL_STENCIL_TEST);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, UINT8_MAX);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    glDrawArrays(GL_TRIANGLES, cap->first, cap->fan_count);

    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_ZERO, GL_ZERO);
    glDrawArrays(GL_TRIANGLES, cap->first, cap->fan_count);
    glDisable(GL_STENCIL_TEST);
}

void caps_outline(const cap_drawing *cap) {
    glDrawArrays(GL_LINES, cap->first + cap->fan_count, cap->line_count);
}
