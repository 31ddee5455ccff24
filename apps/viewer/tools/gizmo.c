/* A gizmo's handles, over the picture. */
#include "viewer/window/session.h"

static rgba color_of(const rp_gizmo_vertex *vertex) {
    return (rgba){vertex->rgba[0], vertex->rgba[1], vertex->rgba[2], vertex->rgba[3]};
}

void draw_gizmo(session *view, const rp_gizmo *gizmo) {
    static rp_gizmo_vertex vertices[RP_MAX_GIZMO_VERTICES];
    canvas *overlay = &view->image.overlay;
    rp_camera camera = session_camera(view);
    size_t count = 0;
    rp_gizmo_lines(gizmo, &camera, vertices, RP_MAX_GIZMO_VERTICES, &count);
    for (int pass = 0; pass < 2; pass++) {
        for (const rp_gizmo_vertex *at = vertices; at < vertices + count; at += 2) {
            canvas_line(overlay, at[0].window, at[1].window, pass ? 2.5 : 4.5,
                        pass ? color_of(at) : with_alpha(COLOR_INK, at->rgba[3] / 320.0));
        }
    }
    count = 0;
    rp_gizmo_triangles(gizmo, &camera, vertices, RP_MAX_GIZMO_VERTICES, &count);
    for (const rp_gizmo_vertex *at = vertices; at < vertices + count; at += 3) {
        canvas_triangle(overlay, (rp_vec2[]){at[0].window, at[1].window, at[2].window},
                        color_of(at));
    }
}
