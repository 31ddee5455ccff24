/* The text of a DXF: lines in pairs, a group code and its value, by Autodesk's reference. */
#include "io/dxf/drawing.h"

#include "common/vec3.h"
#include "io/text/number.h"

static bool has_number(int64_t code) {
    return (code >= 10 && code < 100) || (code >= 210 && code < 240) || code == 420;
}

static void copy_type(text_word word, char type[32]) {
    size_t length = word.length < 31 ? word.length : 31;
    for (size_t i = 0; i < length; i++) {
        char c = word.start[i];
        type[i] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
    type[length] = 0;
}

#define SET_TEXT(load, array, word)                                                                \
    ((array).count = 0, ARRAY_RESERVE(load, array, (word).length + 1),                             \
     (array).count = (word).length, memcpy((array).items, (word).start, (word).length))

bool rpio_dxf_next_record(dxf_drawing *drawing) {
    scanner *scan = &drawing->scan;
    dxf_record *record = &drawing->record;
    memcpy(record->type, drawing->next_type, sizeof record->type);
    drawing->next_type[0] = 0;
    record->line = scan->line;
    record->groups.count = record->bad_line = 0;
    SET_TEXT(drawing->load, record->name, ((text_word){"", 0}));
    SET_TEXT(drawing->load, record->layer, ((text_word){"", 0}));
    while (!record_is(record, "EOF") && scan_line(scan)) {
        int64_t code = scan_integer(scan, "a group code");
        if (scan_more(scan)) {
            rpio_scan_expected(scan, "only a group code on this line");
        }
        if (!rpio_scan_next_line(scan)) {
            break;
        }
        text_word value = rpio_scan_rest(scan);
        dxf_group group = {(int)code, 0};
        if (code == 0) {
            copy_type(value, drawing->next_type);
            return true;
        }
        if (code == 2) {
            SET_TEXT(drawing->load, record->name, value);
        } else if (code == 8) {
            SET_TEXT(drawing->load, record->layer, value);
        } else if (has_number(code) && value.length > 0) {
            /* Only geometry needs its numbers. */
            if (!rpio_parse_number(scan, value, &group.value) && !record->bad_line) {
                record->bad_line = scan->line;
                (void)snprintf(record->bad_value, sizeof record->bad_value, "%.*s",
                               WORD_ARGUMENTS(value));
            }
            *ARRAY_ADD(drawing->load, record->groups, 1) = group;
        }
    }
    return record->type[0] != 0;
}

double rpio_dxf_number(const dxf_record *record, int code, double absent) {
    for (size_t i = 0; i < record->groups.count; i++) {
        if (record->groups.items[i].code == code) {
            return record->groups.items[i].value;
        }
    }
    return absent;
}

rp_vec3 rpio_dxf_point(const dxf_record *record, int code, rp_vec3 absent) {
    return vec3(rpio_dxf_number(record, code, absent.x),
                rpio_dxf_number(record, code + 10, absent.y),
                rpio_dxf_number(record, code + 20, absent.z));
}

/* AutoCAD's index: nine basic colours, then 24 hues in five shades of two strengths, then greys. */
static int32_t indexed_color(int32_t index) {
    static const int32_t basic[] = {BY_BLOCK, 0xff0000, 0xffff00, 0x00ff00, 0x00ffff,
                                    0x0000ff, 0xff00ff, 0xffffff, 0x808080, 0xc0c0c0};
    static const double shades[] = {255, 204, 153, 127, 76};
    if (index < 10 || index >= 250) {
        return index < 10    ? basic[index]
               : index < 256 ? 0x010101 * (51 + 204 * (index - 250) / 5)
                             : BY_LAYER;
    }
    int32_t color = 0, hue = index / 10 - 1;
    for (int channel = 0; channel < 3; channel++) {
        double strength = clamp_double(fabs((hue + 24 - 8 * channel) % 24 / 4.0 - 3) - 1, 0, 1);
        color = color << 8 |
                (int32_t)(shades[index % 10 / 2] * (index % 2 ? (1 + strength) / 2 : strength));
    }
    return color;
}

static int32_t color_of(const dxf_record *record) {
    int32_t index = dxf_integer(record, 62, 256), exact = dxf_integer(record, 420, -1);
    return exact >= 0 ? exact & 0xffffff : indexed_color(index < 0 ? -index : index);
}

static uint32_t find_layer(dxf_drawing *drawing, const char *name, size_t length) {
    uint32_t layer = rpio_table_add(drawing->load, &drawing->layer_names, name, length);
    if (layer == drawing->layers.count) {
        rpio_check_object_count(drawing->load, layer + 1.0, "layers");
        *ARRAY_ADD(drawing->load, drawing->layers, 1) = (dxf_layer){.color = PLAIN_COLOR};
    }
    return layer;
}

dxf_style rpio_dxf_style(dxf_drawing *drawing) {
    const dxf_record *record = &drawing->record;
    return (dxf_style){find_layer(drawing, record->layer.items, record->layer.count),
                       color_of(record)};
}

static uint32_t find_block(dxf_drawing *drawing, const char *name, size_t length) {
    uint32_t block = rpio_table_add(drawing->load, &drawing->block_names, name, length);
    if (block == drawing->blocks.count) {
        *ARRAY_ADD(drawing->load, drawing->blocks, 1) =
            (dxf_block){.defined = block <= PAPER_SPACE};
    }
    return block;
}

uint32_t rpio_dxf_block(dxf_drawing *drawing) {
    dxf_record *record = &drawing->record;
    for (size_t i = 0; i < record->name.count; i++) {
        record->name.items[i] = lower_case(record->name.items[i]);
    }
    return find_block(drawing, record->name.items, record->name.count);
}

void rpio_dxf_check_numbers(const dxf_drawing *drawing) {
    if (drawing->record.bad_line) {
        rpio_fail(drawing->load, drawing->record.bad_line, "expected a number, found '%s'",
                  drawing->record.bad_value);
    }
}

static void read_layer(dxf_drawing *drawing) {
    const dxf_record *record = &drawing->record;
    uint32_t layer = find_layer(drawing, record->name.items, record->name.count);
    drawing->layers.items[layer] =
        (dxf_layer){.color = color_of(record) < 0 ? PLAIN_COLOR : color_of(record),
                    .off = dxf_integer(record, 62, 0) < 0,
                    .frozen = dxf_integer(record, 70, 0) & 1};
}

void rpio_dxf_read_sections(dxf_drawing *drawing) {
    const dxf_record *record = &drawing->record;
    (void)find_layer(drawing, "0", 1);
    (void)find_block(drawing, "\nmodel", 6); /* no file's name has a line end */
    (void)find_block(drawing, "\npaper", 6);
    bool in_entities = false;
    uint32_t block = NOT_IN_TABLE;
    while (rpio_dxf_next_record(drawing) && !record_is(record, "EOF")) {
        if (record_is(record, "SECTION") || record_is(record, "ENDSEC")) {
            in_entities =
                record_is(record, "SECTION") &&
                rpio_word_is((text_word){record->name.items, record->name.count}, "entities");
            block = NOT_IN_TABLE;
        } else if (in_entities) {
            rpio_dxf_add_entity(drawing, dxf_integer(record, 67, 0) ? PAPER_SPACE : MODEL_SPACE);
        } else if (record_is(record, "BLOCK")) {
            rpio_dxf_check_numbers(drawing);
            block = rpio_dxf_block(drawing);
            drawing->blocks.items[block] =
                (dxf_block){rpio_dxf_point(record, 10, vec3(0, 0, 0)), .defined = true};
        } else if (record_is(record, "ENDBLK")) {
            block = NOT_IN_TABLE;
        } else if (block != NOT_IN_TABLE) {
            rpio_dxf_add_entity(drawing, block);
        } else if (record_is(record, "LAYER")) {
            read_layer(drawing);
        }
    }
    if (in_entities && !record_is(record, "EOF")) {
        rpio_fail(drawing->load, drawing->scan.line,
                  "the file ends within its entities: it was cut short");
    }
}
