/* The caps of a scene's solids, filled from their sections through the stencil buffer. */
#ifndef VIEWER_CAPS_H
#define VIEWER_CAPS_H

#include "gpu_world.h"

/* One object's section by one plane: a fan of triangles over its loops, and then their segments. */
typedef struct cap_drawing {
    uint32_t object, plane;
    rp_id id;
    GLint first;
    GLsizei fan_count, line_count; /* of vertices; an open mesh has no fan */
} cap_drawing;

/* Start from {0}. */
typedef struct cap_set {
    GLuint vertex_array, buffer;
    rp_outline_list *sections;
    cap_drawing *drawings;
    float (*vertices)[3]; /* in the lens's space */
    size_t count, vertex_count;
} cap_set;

/* Cuts the world anew. With no RP_CAP, or no memory, there are none. */
void caps_update(cap_set *caps, const app_world *world, const rp_filter *filter, const lens *eye);
void caps_destroy(cap_set *caps);

/* These draw with the scene's shader, as its uniforms stand. Call the first before the others. */
void caps_begin(const cap_set *caps);
void caps_fill(const cap_drawing *cap);
void caps_outline(const cap_drawing *cap);

#endif
