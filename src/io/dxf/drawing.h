/* A DXF drawing: blocks of shapes and of other blocks' inserts, before any is placed. */
#ifndef RP_IO_DXF_DRAWING_H
#define RP_IO_DXF_DRAWING_H

#include "io/mesh/soup.h"
#include "io/text/scanner.h"

/* Colours are 0xRRGGBB, or one of these. */
enum { BY_LAYER = -1, BY_BLOCK = -2, PLAIN_COLOR = 0xffffff };

typedef struct dxf_style {
    uint32_t layer;
    int32_t color;
} dxf_style;

/* A face, a line or a point. Its corners follow those of the one before. */
typedef struct dxf_shape {
    dxf_style style;
    uint32_t corner_count;
} dxf_shape;

typedef struct dxf_insert {
    dxf_style style;
    uint32_t block;
    uint32_t columns, rows;
    rp_vec2 spacing;
    rp_vec3 scale;
    rp_mat4 frame; /* its plane, place and turn */
} dxf_insert;

typedef struct dxf_block {
    rp_vec3 base;
    bool defined, is_open;
    ARRAY(dxf_shape) shapes;
    ARRAY(rp_vec3) corners;
    ARRAY(dxf_insert) inserts;
    key_table skipped; /* the kinds of entity that were left out */

    /* Of all that placing it makes, once it is counted. */
    double placements, corner_total;
    int height;
} dxf_block;

typedef struct dxf_layer {
    int32_t color;
    bool off, frozen;
    uint32_t object; /* its number plus 1, once a shape is placed on it */
} dxf_layer;

typedef struct dxf_group {
    int code;
    double value;
} dxf_group;

/* The groups from one code 0 to the next. */
typedef struct dxf_record {
    char type[32];
    uint32_t line;
    ARRAY(char) name, layer;
    ARRAY(dxf_group) groups; /* those with numbers */
    uint32_t bad_line;       /* of the first that has a word instead, or 0 */
    char bad_value[32];
} dxf_record;

enum { MODEL_SPACE, PAPER_SPACE };

typedef struct dxf_drawing {
    loader *load;
    scanner scan;
    dxf_record record;
    char next_type[32];
    key_table block_names, layer_names;
    ARRAY(dxf_block) blocks; /* the two spaces come first */
    ARRAY(dxf_layer) layers;
} dxf_drawing;

/* records.c. The first returns false at the end of the file. */
bool rpio_dxf_next_record(dxf_drawing *drawing);
void rpio_dxf_read_sections(dxf_drawing *drawing);
uint32_t rpio_dxf_block(dxf_drawing *drawing); /* the one that the record names */
void rpio_dxf_check_numbers(const dxf_drawing *drawing);
dxf_style rpio_dxf_style(dxf_drawing *drawing);

/* The record's first number of that code, and its point from `code`, `code` + 10 and + 20. */
double rpio_dxf_number(const dxf_record *record, int code, double absent);
rp_vec3 rpio_dxf_point(const dxf_record *record, int code, rp_vec3 absent);

/* A number that counts or indexes, cut to a range that converts safely. */
static inline int32_t dxf_integer(const dxf_record *record, int code, int32_t absent) {
    double value = rpio_dxf_number(record, code, absent);
    return value > -0x1p30 && value < 0x1p30 ? (int32_t)value : 1 << 30;
}

static inline bool record_is(const dxf_record *record, const char *type) {
    return strcmp(record->type, type) == 0;
}

/* entities.c. Adds the record, and those that belong to it, to a block. */
void rpio_dxf_add_entity(dxf_drawing *drawing, uint32_t block);

#endif
