/* Every colour that the viewer chooses. */
#ifndef VIEWER_PALETTE_H
#define VIEWER_PALETTE_H

#include <stdint.h>

/* sRGB, not premultiplied. */
typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

#define COLOR_BACKGROUND ((rgba){192, 192, 192, 255})
#define COLOR_PICKED ((rgba){0, 204, 102, 255})
#define COLOR_HOVERED ((rgba){255, 204, 51, 255})
#define COLOR_SELECTED ((rgba){38, 132, 255, 255})
#define COLOR_CAP ((rgba){200, 92, 72, 255})
#define COLOR_RAY ((rgba){214, 40, 160, 255})
#define COLOR_CREASE ((rgba){52, 56, 64, 255})
#define COLOR_X ((rgba){206, 58, 66, 255})
#define COLOR_Y ((rgba){66, 150, 44, 255})
#define COLOR_Z ((rgba){52, 108, 214, 255})

#define COLOR_INK ((rgba){24, 27, 33, 255})
#define COLOR_CARD ((rgba){24, 27, 33, 228})
#define COLOR_KEY ((rgba){70, 76, 88, 255})
#define COLOR_TEXT ((rgba){244, 246, 248, 255})
#define COLOR_LABEL ((rgba){164, 172, 184, 255})
#define COLOR_ERROR ((rgba){168, 32, 38, 240})

static inline rgba with_alpha(rgba color, double alpha) {
    color.a = (uint8_t)(alpha * 255 + 0.5);
    return color;
}

#endif
