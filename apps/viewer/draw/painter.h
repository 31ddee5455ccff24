/* Draws a world, and draws parts of it again as highlights. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "caps.h"
#include "palette.h"

typedef struct scene_style {
    const rp_filter *filter; /* its culling and clip planes */
    bool wireframe;
    bool creases;                  /* those that creases_find has found */
    double point_size;             /* window units; 0 for a size that is easy to see */
    double point_width;            /* world units, or 0 */
    const rp_selection *selection; /* or NULL */
    rp_element selected;
} scene_style;

/* The uniforms that change within a frame. */
typedef enum painter_uniform {
    UNIFORM_BASE,
    UNIFORM_CUTOFF,
    UNIFORM_TEXTURED,
    UNIFORM_LIT,
    UNIFORM_DISC,
    UNIFORM_LIFT,
    UNIFORM_POINT_SIZE,
    UNIFORM_CULLED_SIDE,
    UNIFORM_TINT,
    UNIFORM_SHADED_TINT,
    UNIFORM_HAZE,
    UNIFORM_POINT_WIDTH,
    UNIFORM_COUNT
} painter_uniform;

typedef struct painter {
    GLuint program, vertex_array, index_buffer, samplers[2];
    GLint uniforms[UNIFORM_COUNT];
    gpu_world *gpu; /* or NULL */

    /* As the scene was last drawn */
    lens eye;
    cap_set caps;
    double pixel_ratio, point_size;
    double point_width; /* in pixels, where w = 1 */
    uint32_t cull;
    bool wireframe;
} painter;

/* Call painter_destroy whatever it returns. */
bool painter_create(painter *paint, app_error *error);
void painter_destroy(painter *paint);

void painter_draw_scene(painter *paint, const lens *eye, double pixel_ratio,
                        const scene_style *style);

/* These draw over that scene, on its depths. A colour's alpha is how much of it shows. */
void painter_highlight_object(painter *paint, uint32_t object, rgba color);
void painter_highlight_hit(painter *paint, const rp_hit *hit, rgba color);

#endif
