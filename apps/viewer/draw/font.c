#include "font.h"

#include "common/error.h"
#include "text/encoding.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_GLYPHS = 512, MAX_GLYPH_SIZE = 128 };

struct font {
    unsigned char *file;
    stbtt_fontinfo outlines;
    double em;
    GLuint texture;
    int shelf_x, shelf_y, shelf_height;
    size_t glyph_count;
    glyph glyphs[MAX_GLYPHS];
    unsigned char bitmap[MAX_GLYPH_SIZE][MAX_GLYPH_SIZE];
};

static unsigned char *read_font(const char *path, int index, stbtt_fontinfo *outlines) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    unsigned char *bytes = size > 1024 ? malloc((size_t)size) : NULL;
    bool usable = bytes && fseek(file, 0, SEEK_SET) == 0 &&
                  fread(bytes, (size_t)size, 1, file) == 1 &&
                  stbtt_InitFont(outlines, bytes, stbtt_GetFontOffsetForIndex(bytes, index));
    fclose(file);
    if (!usable) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

static unsigned char *find_font(stbtt_fontinfo *outlines) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif:fontformat=TrueType");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(config, wanted, &(FcResult){0});
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetString(found, FC_FILE, 0, &path);
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    unsigned char *file = path ? read_font((const char *)path, index & 0xffff, outlines) : NULL;
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return file;
}

font *font_create(double em) {
    font *face = calloc(1, sizeof *face);
    if (!face) {
        return NULL;
    }
    face->em = fmin(em, MAX_GLYPH_SIZE / 2.0);
    face->file = find_font(&face->outlines);
    if (!face->file) {
        print_warning("no font was found, so no text is drawn (Debian: fonts-dejavu-core)");
    }
    glGenTextures(1, &face->texture);
    glBindTexture(GL_TEXTURE_2D, face->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, GL_RED,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return face;
}

void font_destroy(font *face) {
    if (face) {
        glDeleteTextures(1, &face->texture);
        free(face->file);
        free(face);
    }
}

GLuint font_texture(const font *face) {
    return face->texture;
}

static glyph rasterise_outline(font *face, int code_point) {
    float scale = stbtt_ScaleForMappingEmToPixels(&face->outlines, (float)face->em);
    glyph made = {0};
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointHMetrics(&face->outlines, code_point, &made.advance, NULL);
    stbtt_GetCodepointBitmapBox(&face->outlines, code_point, scale, scale, &made.left, &made.top,
                                &right, &bottom);
    made.advance = (int)lround(made.advance * (double)scale);
    made.width = (int)fmin(right - made.left, MAX_GLYPH_SIZE);
    made.height = (int)fmin(bottom - made.top, MAX_GLYPH_SIZE);
    stbtt_MakeCodepointBitmap(&face->outlines, face->bitmap[0], made.width, made.height,
                              MAX_GLYPH_SIZE, scale, scale, code_point);
    return made;
}

static glyph add_glyph(font *face, uint32_t code_point) {
    glyph made = face->file ? rasterise_outline(face, (int)code_point) : (glyph){0};
    if (face->shelf_x + made.width > FONT_ATLAS_SIZE) {
        face->shelf_y += face->shelf_height;
        face->shelf_x = face->shelf_height = 0;
    }
    if (face->glyph_count == MAX_GLYPHS || face->shelf_y + made.height > FONT_ATLAS_SIZE) {
        /* Starting afresh may garble the text of one frame, after hundreds of rare characters. */
        face->glyph_count = 0;
        face->shelf_x = face->shelf_y = face->shelf_height = 0;
    }
    made.code_point = code_point;
    made.atlas_x = face->shelf_x;
    made.atlas_y = face->shelf_y;
    face->shelf_x += made.width;
    face->shelf_height = made.height > face->shelf_height ? made.height : face->shelf_height;
    face->glyphs[face->glyph_count++] = made;

    glBindTexture(GL_TEXTURE_2D, face->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, MAX_GLYPH_SIZE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, made.atlas_x, made.atlas_y, made.width, made.height, GL_RED,
                    GL_UNSIGNED_BYTE, face->bitmap);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return made;
}

glyph font_next(font *face, const char **text) {
    uint32_t code_point;
    size_t length = utf8_next(*text, &code_point);
    code_point = length == 0 || code_point < ' ' || code_point == 0x7f ? '?' : code_point;
    *text += length ? length : 1;
    for (size_t i = 0; i < face->glyph_count; i++) {
        if (face->glyphs[i].code_point == code_point) {
            return face->glyphs[i];
        }
    }
    return add_glyph(face, code_point);
}
