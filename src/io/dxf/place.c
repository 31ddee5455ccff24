/* DXF: blocks are placed where they are inserted, and each layer with shapes becomes an object. */
#include "io/dxf/drawing.h"

#include "common/vec3.h"
#include "io/mesh/parts.h"
#include "io/readers/readers.h"

#include <raypick/matrix.h>

enum { MAX_NESTING = 100, BYTES_PER_CORNER = 60 };

/* A layer's shapes, in the drawing's coordinates. */
typedef struct placed_layer {
    uint32_t layer;
    bool shown; /* some shape on it is */
    ARRAY(dxf_shape) shapes;
    ARRAY(rp_vec3) corners;
} placed_layer;

typedef struct placer {
    dxf_drawing *drawing;
    ARRAY(placed_layer) layers;
    key_table skipped;
    char skipped_list[300];
} placer;

/* What a block's shapes take from its insert. */
typedef struct placement {
    rp_mat4 matrix;
    dxf_style style;
    bool frozen;
} placement;

static void note_skipped(placer *place, const char *kind) {
    size_t known = place->skipped.ends.count, length = strlen(place->skipped_list);
    if (rpio_table_add(place->drawing->load, &place->skipped, kind, strlen(kind)) == known) {
        (void)snprintf(place->skipped_list + length, sizeof place->skipped_list - length, "%s%s",
                       length ? ", " : "", kind);
    }
}

/* Counts before anything is placed, as blocks within blocks multiply. */
static const dxf_block *count_block(placer *place, uint32_t number, int depth) {
    dxf_drawing *drawing = place->drawing;
    dxf_block *block = &drawing->blocks.items[number];
    if (block->is_open) {
        rpio_fail(drawing->load, 0, "the block '%.60s' is inserted within itself",
                  table_key(&drawing->block_names, number));
    }
    if (depth + block->height > MAX_NESTING) {
        rpio_fail(drawing->load, 0, "its blocks are nested deeper than the limit of %d",
                  MAX_NESTING);
    }
    if (block->placements > 0) {
        return block;
    }
    for (size_t i = 0; i < block->skipped.ends.count; i++) {
        note_skipped(place, table_key(&block->skipped, i));
    }
    if (!block->defined) {
        note_skipped(place, "INSERT of a block that is not in the file");
    }
    block->is_open = true;
    block->placements = 1;
    block->corner_total = (double)block->corners.count;
    for (size_t i = 0; i < block->inserts.count; i++) {
        const dxf_insert *insert = &block->inserts.items[i];
        const dxf_block *inner = count_block(place, insert->block, depth + 1);
        block->placements += (double)insert->columns * insert->rows * inner->placements;
        block->corner_total += (double)insert->columns * insert->rows * inner->corner_total;
        block->height = inner->height < block->height ? block->height : inner->height + 1;
    }
    block->is_open = false;
    return block;
}

/* Within a block, layer 0 looks as the insert's layer does. */
static dxf_style resolve_style(const dxf_drawing *drawing, dxf_style own, dxf_style outer) {
    own.layer = own.layer == 0 ? outer.layer : own.layer;
    own.color = own.color == BY_BLOCK   ? outer.color
                : own.color == BY_LAYER ? drawing->layers.items[own.layer].color
                                        : own.color;
    return own;
}

static void place_shapes(placer *place, const dxf_block *block, const placement *where) {
    dxf_drawing *drawing = place->drawing;
    const rp_vec3 *corner = block->corners.items;
    for (size_t i = 0; i < block->shapes.count; i++) {
        dxf_shape shape = block->shapes.items[i];
        dxf_layer *layer = &drawing->layers.items[shape.style.layer];
        if (!layer->object || !place->layers.items) {
            *ARRAY_ADD(drawing->load, place->layers, 1) =
                (placed_layer){.layer = shape.style.layer};
            layer->object = (uint32_t)place->layers.count;
        }
        placed_layer *placed = &place->layers.items[layer->object - 1];
        shape.style = resolve_style(drawing, shape.style, where->style);
        const dxf_layer *look = &drawing->layers.items[shape.style.layer];
        placed->shown |= !where->frozen && !look->off && !look->frozen;
        *ARRAY_ADD(drawing->load, placed->shapes, 1) = shape;
        for (uint32_t k = 0; k < shape.corner_count; k++) {
            *ARRAY_ADD(drawing->load, placed->corners, 1) = rp_mat4_point(where->matrix, *corner++);
        }
    }
}

static void place_block(placer *place, const dxf_block *block, const placement *where) {
    const dxf_drawing *drawing = place->drawing;
    place_shapes(place, block, where);
    for (size_t i = 0; i < block->inserts.count; i++) {
        const dxf_insert *insert = &block->inserts.items[i];
        const dxf_block *inner = &drawing->blocks.items[insert->block];
        rp_mat4 frame = rp_mat4_multiply(where->matrix, insert->frame);
        rp_mat4 own = rp_mat4_multiply(rp_mat4_scaling(insert->scale),
                                       rp_mat4_translation(vec3_scale(inner->base, -1)));
        placement next = {.style = resolve_style(drawing, insert->style, where->style)};
        next.frozen = where->frozen || drawing->layers.items[next.style.layer].frozen;
        for (uint32_t row = 0; inner->corner_total > 0 && row < insert->rows; row++) {
            for (uint32_t column = 0; column < insert->columns; column++) {
                rp_vec3 step = vec3(column * insert->spacing.x, row * insert->spacing.y, 0);
                next.matrix =
                    rp_mat4_multiply(frame, rp_mat4_multiply(rp_mat4_translation(step), own));
                place_block(place, inner, &next);
            }
            rpio_progress(drawing->load, 0);
        }
    }
}

/* Each shape has corners of its own. The only layer of a drawing gives its object no name. */
static void add_object(const placer *place, placed_layer *placed, mesh_soup *soup) {
    loader *load = soup->load;
    const rp_vec3 *corner = placed->corners.items;
    soup->group.vertex_zero = (uint32_t)soup->positions.count;
    for (size_t i = 0; i < placed->shapes.count; i++) {
        dxf_shape shape = placed->shapes.items[i];
        int32_t rgb = shape.style.color;
        for (uint32_t k = 0; k < shape.corner_count; k++) {
            soup_corner(soup, (uint32_t)soup->positions.count);
            rpio_soup_vertex(soup, *corner++);
            if (load->appearance) {
                *ARRAY_ADD(load, soup->colors, 1) =
                    (color8){{(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}};
            }
        }
        (shape.corner_count > 2    ? rpio_soup_face
         : shape.corner_count == 2 ? rpio_soup_polyline
                                   : rpio_soup_points)(soup);
    }
    ARRAY_FREE(load, placed->shapes);
    ARRAY_FREE(load, placed->corners);
    const char *name =
        place->layers.count > 1 ? table_key(&place->drawing->layer_names, placed->layer) : "";
    uint32_t node =
        rpio_tree_add_node(load, RP_NO_NODE, rpio_tree_add_name(load, name, strlen(name)),
                           IDENTITY_MATRIX, !placed->shown);
    rpio_model_add_object(load, rpio_soup_end_group(soup), node, IDENTITY_MATRIX);
}

void rpio_read_dxf(const byte_source *source) {
    loader *load = source->load;
    dxf_drawing drawing = {.load = load, .scan = rpio_scan_open(source)};
    placer place = {.drawing = &drawing};
    rpio_dxf_read_sections(&drawing);

    /* A sheet's frame would lie across the model, so it is read only where there is no model. */
    const dxf_block *space = count_block(&place, MODEL_SPACE, 0),
                    *paper = &drawing.blocks.items[PAPER_SPACE];
    if (space->corner_total == 0) {
        space = count_block(&place, PAPER_SPACE, 0);
    } else if (paper->shapes.count || paper->inserts.count) {
        note_skipped(&place, "paper space");
    }
    rpio_check_object_count(load, space->placements - 1, "inserted blocks");
    rpio_count_unpacked(load, BYTES_PER_CORNER * space->corner_total, "its blocks");
    if (space->corner_total == 0) {
        rpio_fail(load, 0, "no geometry in it%s%s",
                  place.skipped_list[0] ? " but what raypick does not read: " : "",
                  place.skipped_list);
    }
    if (place.skipped_list[0]) {
        rpio_warn(load, "skipped these entities: %s", place.skipped_list);
    }
    place_block(&place, space, &(placement){rp_mat4_identity(), {0, PLAIN_COLOR}, false});
    for (size_t i = 0; i < drawing.blocks.count; i++) {
        ARRAY_FREE(load, drawing.blocks.items[i].shapes);
        ARRAY_FREE(load, drawing.blocks.items[i].corners);
    }
    mesh_soup soup = rpio_soup_open(load);
    for (size_t i = 0; i < place.layers.count; i++) {
        add_object(&place, &place.layers.items[i], &soup);
    }
    rpio_finish_text(&drawing.scan, &soup, "DXF");
}
