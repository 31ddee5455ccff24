/* Occlusion culling by a depth buffer, in the manner of Greene, Kass and Miller ("Hierarchical
 * Z-Buffer Visibility", 1993). */
#include "query/occlusion/occlusion.h"

enum {
    FINEST_LEVEL = 4,
    /* A box is tried only where that costs less than testing its primitives one by one. */
    SAMPLES_PER_PRIMITIVE = 8,
    LEAST_PRIMITIVES_FOR_FINER_LEVELS = 64,
    PRIMITIVES_PER_OBJECT = 1024,
    /* A valley between two samples may be this many of their spacings deeper than they are. */
    DEEPEST_VALLEY = 4
};

/* Samples farther out than this, which only a huge viewport has, are not counted in integers. */
#define FARTHEST_SAMPLE 0x1p30

/* NULL outside a frame. */
static rpi_depth_block *place_of(const rpi_depth_buffer *buffer, int32_t column, int32_t row,
                                 int32_t level) {
    /* A cache's levels are staggered, since a box that tries one tries the next. */
    uint32_t x = (uint32_t)(column - buffer->left + 3 * level),
             y = (uint32_t)(row - buffer->top + 3 * level);
    if (buffer->is_cache) {
        return &buffer->blocks[y % RPI_CACHED_ACROSS * RPI_CACHED_ACROSS + x % RPI_CACHED_ACROSS];
    }
    return x < buffer->columns && y < buffer->rows
               ? &buffer->blocks[(size_t)y * buffer->columns + x]
               : NULL;
}

rpi_depth_buffer rpi_depth_cache(rpi_depth_block blocks[RPI_CACHED_ACROSS * RPI_CACHED_ACROSS]) {
    for (size_t i = 0; i < (size_t)RPI_CACHED_ACROSS * RPI_CACHED_ACROSS; i++) {
        blocks[i].place.level = -1;
    }
    return (rpi_depth_buffer){blocks, true, -1, -1, 0, 0};
}

void rpi_depth_buffer_store(const rpi_depth_buffer *buffer, rpi_block_place place,
                            const rpi_seen *seen) {
    rpi_depth_block *block = place_of(buffer, place.column, place.row, place.level);
    if (!block) {
        return;
    }
    block->place = place;
    block->slot = RPI_NONE;
    for (uint32_t i = 0; i < RPI_WIDTH && seen && block->slot == RPI_NONE; i++) {
        block->slot = seen->slots[(i + RPI_BLOCK_SIDE + 1) % RPI_WIDTH]; /* from the middle */
    }
    float nearest = INFINITY, farthest = -INFINITY;
    for (uint32_t i = 0; i < RPI_WIDTH && block->slot != RPI_NONE; i++) {
        float depth = block->depths[i] = seen->slots[i] == block->slot ? seen->depths[i] : INFINITY;
        nearest = depth < nearest ? depth : nearest;
        farthest = depth > farthest ? depth : farthest;
    }
    block->nearest = nearest;
    block->farthest = farthest;
}

static RPI_NOINLINE void sample_block(const rpi_depth_buffer *buffer,
                                      const rpi_viewpoint *viewpoint, rpi_block_place place) {
    const rpi_view *view = &viewpoint->view;
    const uint32_t all = rpi_low_bits(RPI_WIDTH);
    double scale = view->pixel_ratio * (1 << place.level);
    double columns[RPI_BLOCK_SIDE], rows[RPI_BLOCK_SIDE];
    for (int i = 0; i < RPI_BLOCK_SIDE; i++) {
        columns[i] = ((double)place.column * RPI_BLOCK_SIDE + i + 0.5) / scale;
        rows[i] = ((double)place.row * RPI_BLOCK_SIDE + i + 0.5) / scale;
    }
    rpi_seen seen;
    rpi_kernels_of(viewpoint->query.scene)->aim_block(view, columns, rows, all, seen.searches);
    rpi_find_nearest_group(seen.searches, RPI_WIDTH, &viewpoint->query, &(rpi_coherence){0, 0});
    rpi_note_searches(&seen, all);
    rpi_depth_buffer_store(buffer, place, &seen);
}

/* A box on the screen. */
typedef struct occludee {
    const rpi_depth_buffer *buffer;
    const rpi_viewpoint *viewpoint;
    rpi_rect rect;
    double depth, tolerance;
    rpi_tier tier; /* that it may be in */
} occludee;

/* The samples around an occludee's rectangle, as far as they have been looked at. */
typedef struct cover {
    int32_t first[2], last[2];
    uint32_t slot;
    float nearest, farthest;
    float before; /* the depth that they must be nearer than */
} cover;

RPI_INLINE void add_depths(cover *found, float nearest, float farthest) {
    found->nearest = nearest < found->nearest ? nearest : found->nearest;
    found->farthest = farthest > found->farthest ? farthest : found->farthest;
}

RPI_INLINE bool add_block(cover *found, const occludee *box, int32_t column, int32_t row,
                          int32_t level) {
    const rpi_depth_block *block = place_of(box->buffer, column, row, level);
    if (box->buffer->is_cache &&
        (block->place.level != level || block->place.column != column || block->place.row != row)) {
        sample_block(box->buffer, box->viewpoint, (rpi_block_place){column, row, level});
    }
    if (!block || block->slot == RPI_NONE ||
        (found->slot != RPI_NONE && found->slot != block->slot)) {
        return false;
    }
    if (found->slot == RPI_NONE) {
        const rpi_query *query = &box->viewpoint->query;
        rpi_tier tier = rpi_tier_of(query, rpi_object_at(query->scene, found->slot = block->slot));
        found->before = tier < box->tier    ? INFINITY
                        : tier == box->tier ? (float)box->depth
                                            : -INFINITY;
    }
    /* Far from the occludee, all of a block can stand for the part that is wanted. */
    if (block->nearest >= found->before ||
        block->farthest + 8 * (block->farthest - block->nearest) < found->before) {
        add_depths(found, block->nearest, block->farthest);
        return block->nearest < found->before;
    }
    int32_t left = column * RPI_BLOCK_SIDE, top = row * RPI_BLOCK_SIDE;
    for (int32_t y = found->first[1] > top ? found->first[1] - top : 0;
         y < RPI_BLOCK_SIDE && top + y <= found->last[1]; y++) {
        for (int32_t x = found->first[0] > left ? found->first[0] - left : 0;
             x < RPI_BLOCK_SIDE && left + x <= found->last[0]; x++) {
            add_depths(found, block->depths[y * RPI_BLOCK_SIDE + x],
                       block->depths[y * RPI_BLOCK_SIDE + x]);
        }
    }
    return found->farthest < found->before;
}

static bool is_hidden_at_level(const occludee *box, int32_t level) {
    const rpi_view *view = &box->viewpoint->view;
    double scale = view->pixel_ratio * (1 << level);
    rp_vec2 low = {box->rect.low.x * scale - 0.5, box->rect.low.y * scale - 0.5},
            high = {box->rect.high.x * scale + 0.5, box->rect.high.y * scale + 0.5};
    if (!(low.x > -1 && low.y > -1 && high.x < FARTHEST_SAMPLE && high.y < FARTHEST_SAMPLE)) {
        return false;
    }
    cover found = {{(int32_t)(low.x + 1) - 1, (int32_t)(low.y + 1) - 1},
                   {(int32_t)high.x, (int32_t)high.y},
                   RPI_NONE,
                   INFINITY,
                   -INFINITY,
                   0};
    const int32_t columns[2] = {rpi_block_of(found.first[0]), rpi_block_of(found.last[0])},
                  rows[2] = {rpi_block_of(found.first[1]), rpi_block_of(found.last[1])};
    /* A large box that shows at all mostly does so at a corner. */
    for (int i = 0; i < 4 && columns[1] - columns[0] + rows[1] - rows[0] > RPI_CACHED_ACROSS; i++) {
        if (!add_block(&found, box, columns[i % 2], rows[i / 2], level)) {
            return false;
        }
    }
    for (int32_t row = rows[0]; row <= rows[1]; row++) {
        for (int32_t column = columns[0]; column <= columns[1]; column++) {
            if (!add_block(&found, box, column, row, level)) {
                return false;
            }
        }
    }
    const rpi_object *occluder = rpi_object_at(box->viewpoint->query.scene, found.slot);
    if (found.before == INFINITY) {
        return true;
    }
    /* Where the samples differ much they straddle a ridge, and the surface may go on falling. */
    double spacing =
        view->world_per_pixel / scale *
        (view->perspective ? vec3_length(view->w.normal) * box->depth : view->w.offset);
    double margin = 2 * (found.farthest - found.nearest) + DEEPEST_VALLEY * spacing +
                    RPI_BOX_SLACK * fabs(box->depth);
    return box->depth >
           found.farthest + margin + 4 * (box->tolerance + rpi_object_tolerance(occluder));
}

bool rpi_is_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                     const rpi_object *object, rpi_rect rect, double depth) {
    return is_hidden_at_level(&(occludee){buffer, viewpoint, rect, depth,
                                          rpi_object_tolerance(object),
                                          rpi_tier_of(&viewpoint->query, object)},
                              0);
}

void rpi_cull_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                       const rpi_visitor *visitor, const rpi_projection *projection,
                       const rpi_drawn_boxes *drawn, rpi_rect within, rpi_boxes *boxes,
                       const rpi_node *node) {
    const rpi_instance *instance = &visitor->instance;
    bool in_scene = instance->slot == RPI_NONE;
    double ratio = viewpoint->view.pixel_ratio;
    uint32_t primitives = in_scene ? PRIMITIVES_PER_OBJECT
                          : node   ? node->item_count / node->child_count
                                   : 2;
    /* An object's box in the scene already has its tolerance to spare. */
    occludee box = {buffer, viewpoint,
                    .tolerance = in_scene ? 0 : rpi_object_tolerance(instance->object),
                    .tier = !in_scene ? rpi_tier_of(&viewpoint->query, instance->object)
                            : visitor->tier == RPI_ANY_TIER ? rpi_first_tier(&viewpoint->query)
                                                            : visitor->tier};
    RPI_EACH_BIT(i, boxes->wanted) {
        box.rect = rpi_rect_overlap(rpi_drawn_rect(projection, drawn, i), within);
        box.depth = drawn->depth[i];
        rp_vec2 size = {(box.rect.high.x - box.rect.low.x) * ratio,
                        (box.rect.high.y - box.rect.low.y) * ratio};
        if (rpi_rect_is_empty(box.rect) ||
            (size.x + 1) * (size.y + 1) > (double)SAMPLES_PER_PRIMITIVE * primitives) {
            continue;
        }
        bool hidden = is_hidden_at_level(&box, 0);
        /* Beside the outline of an occluder, only finer samples can tell. */
        int32_t level = 0;
        while (level < FINEST_LEVEL && max_double(size.x, size.y) * (1 << level) < 1) {
            level++;
        }
        if (!hidden && level && buffer->is_cache &&
            primitives >= LEAST_PRIMITIVES_FOR_FINER_LEVELS) {
            hidden = is_hidden_at_level(&box, level);
        }
        boxes->wanted ^= (uint32_t)hidden << i;
    }
}
