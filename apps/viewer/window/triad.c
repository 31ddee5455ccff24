#include "triad.h"

#include "common/vec3.h"

static const double LENGTH = 30, KNOB = 8, MARGIN = 10, LEAST_ROOM = 340;

void triad_draw(picture *image, double bottom) {
    static const char *const names[] = {"X", "Y", "Z"};
    const rgba colors[] = {COLOR_X, COLOR_Y, COLOR_Z};
    canvas *overlay = &image->overlay;
    rp_vec2 centre = {MARGIN + KNOB + LENGTH, round(bottom - MARGIN - KNOB - LENGTH)};
    rp_vec3 axes[3];
    int order[3] = {0, 1, 2};
    for (int i = 0; i < 3; i++) {
        axes[i] = vec3_normalize(rp_mat4_direction(image->paint.eye.view, vec3_axis(i)));
        for (int at = i; at > 0 && axes[order[at - 1]].z > axes[i].z; at--) { /* furthest first */
            order[at] = order[at - 1];
            order[at - 1] = i;
        }
    }
    for (int i = 0; i < 3 && bottom >= LEAST_ROOM; i++) {
        int axis = order[i];
        rp_vec2 tip = {centre.x + LENGTH * axes[axis].x, centre.y - LENGTH * axes[axis].y};
        canvas_line(overlay, centre, tip, 2.5, colors[axis]);
        canvas_box(overlay, (rp_viewport){tip.x - KNOB, tip.y - KNOB, 2 * KNOB, 2 * KNOB}, KNOB,
                   colors[axis]);
        canvas_text(overlay, (rp_vec2){tip.x - canvas_text_width(overlay, names[axis]) / 2, tip.y},
                    names[axis], COLOR_TEXT);
    }
}
