/* Glyphs of one size, rasterised into a texture as they are first needed. Fontconfig chooses
 * the font. */
#ifndef VIEWER_FONT_H
#define VIEWER_FONT_H

#include "gl.h"

enum { FONT_ATLAS_SIZE = 1024 };

/* In pixels. */
typedef struct glyph {
    uint32_t code_point;
    int atlas_x, atlas_y, width, height;
    int left, top; /* from the pen, on the baseline */
    int advance;
} glyph;

typedef struct font font;

/* `em` is in pixels. NULL if memory ran out. */
font *font_create(double em);
void font_destroy(font *face);

GLuint font_texture(const font *face);

/* Takes the next character of UTF-8 text. A bad byte or a control character shows as "?". */
glyph font_next(font *face, const char **text);

#endif
