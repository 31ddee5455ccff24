/* Occlusion culling by a depth buffer, in the manner of Greene, Kass and Miller ("Hierarchical
 * Z-Buffer Visibility", 1993). Its samples are rays, so it needs no rasteriser of its own. */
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

static rpi_depth_block *place_of(const rpi_depth_buffer *buffer, int32_t column, int32_t row,
                                 int32_t level) {
    /* The levels are staggered, since a box that tries one tries the next. */
    uint32_t shift = (1U << 30) + 3 * (uint32_t)level;
    return &buffer->blocks[((uint32_t)row + shift) % buffer->rows * buffer->columns +
                           ((uint32_t)column + shift) % buffer->columns];
}

void rpi_depth_buffer_clear(const rpi_depth_buffer *buffer) {
    for (size_t i = 0; i < (size_t)buffer->columns * buffer->rows; i++) {
        buffer->blocks[i].level = -1;
    }
}

void rpi_trace_block(const rpi_viewpoint *viewpoint, rpi_depth_block *block, uint32_t mask,
                     rpi_ray_search searches[RPI_WIDTH], rpi_coherence *coherence) {
    const rpi_view *view = &viewpoint->view;
    double scale = view->pixel_ratio * (1 << block->level);
    double columns[RPI_BLOCK_SIDE], rows[RPI_BLOCK_SIDE];
    for (int i = 0; i < RPI_BLOCK_SIDE; i++) {
        columns[i] = ((double)block->column * RPI_BLOCK_SIDE + i + 0.5) / scale;
        rows[i] = ((double)block->row * RPI_BLOCK_SIDE + i + 0.5) / scale;
    }
    rpi_kernels_of(viewpoint->query.scene)->aim_block(view, columns, rows, mask, searches);
    rpi_find_nearest_group(searches, RPI_WIDTH, &viewpoint->query, coherence);
}

void rpi_depth_buffer_store(const rpi_depth_buffer *buffer, rpi_depth_block *block,
                            const rpi_ray_search searches[RPI_WIDTH]) {
    block->slot = RPI_NONE;
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        const rpi_ray_search *search =
            &searches[(i + RPI_BLOCK_SIDE + 1) % RPI_WIDTH]; /* from the middle */
        block->slot = block->slot == RPI_NONE ? search->best.slot : block->slot;
        bool own = search->best.slot == block->slot && block->slot != RPI_NONE;
        block->depths[search - searches] = own ? (float)rpi_depth_of_best(search) : INFINITY;
    }
    *place_of(buffer, block->column, block->row, block->level) = *block;
}

static RPI_NOINLINE void sample_block(const rpi_depth_buffer *buffer,
                                      const rpi_viewpoint *viewpoint, rpi_depth_block block) {
    rpi_ray_search searches[RPI_WIDTH];
    rpi_trace_block(viewpoint, &block, rpi_low_bits(RPI_WIDTH), searches, &(rpi_coherence){0, 0});
    rpi_depth_buffer_store(buffer, &block, searches);
}

/* A box on the screen. */
typedef struct occludee {
    const rpi_depth_buffer *buffer;
    const rpi_viewpoint *viewpoint;
    rpi_rect rect;
    double depth, tolerance;
    rpi_tier tier; /* that it may be in */
} occludee;

/* The samples that are behind an occludee's rectangle, as far as they have been looked at. */
typedef struct cover {
    uint32_t slot;
    float nearest, farthest;
} cover;

static bool add_block(cover *found, const occludee *box, rpi_depth_block wanted,
                      const int32_t first[2], const int32_t last[2]) {
    const rpi_depth_block *block = place_of(box->buffer, wanted.column, wanted.row, wanted.level);
    if (block->level != wanted.level || block->column != wanted.column ||
        block->row != wanted.row) {
        if (!box->buffer->samples_on_demand) {
            return false;
        }
        sample_block(box->buffer, box->viewpoint, wanted);
    }
    if (block->slot == RPI_NONE || (found->slot != RPI_NONE && found->slot != block->slot)) {
        return false;
    }
    found->slot = block->slot;
    int32_t left = wanted.column * RPI_BLOCK_SIDE, top = wanted.row * RPI_BLOCK_SIDE;
    for (int32_t row = first[1] > top ? first[1] - top : 0;
         row < RPI_BLOCK_SIDE && top + row <= last[1]; row++) {
        for (int32_t column = first[0] > left ? first[0] - left : 0;
             column < RPI_BLOCK_SIDE && left + column <= last[0]; column++) {
            float depth = block->depths[row * RPI_BLOCK_SIDE + column];
            found->nearest = depth < found->nearest ? depth : found->nearest;
            found->farthest = depth > found->farthest ? depth : found->farthest;
        }
    }
    const rpi_query *query = &box->viewpoint->query;
    rpi_tier tier = rpi_tier_of(query, rpi_object_at(query->scene, found->slot));
    return tier < box->tier ? found->farthest < INFINITY
                            : tier == box->tier && found->farthest < box->depth;
}

static bool is_hidden_at_level(const occludee *box, int32_t level) {
    const rpi_view *view = &box->viewpoint->view;
    double scale = view->pixel_ratio * (1 << level);
    rp_vec2 low = {box->rect.low.x * scale - 0.5, box->rect.low.y * scale - 0.5},
            high = {box->rect.high.x * scale + 0.5, box->rect.high.y * scale + 0.5};
    if (!(low.x > -1 && low.y > -1 && high.x < FARTHEST_SAMPLE && high.y < FARTHEST_SAMPLE)) {
        return false;
    }
    const int32_t first[2] = {(int32_t)(low.x + 1) - 1, (int32_t)(low.y + 1) - 1},
                  last[2] = {(int32_t)high.x, (int32_t)high.y};
    cover found = {RPI_NONE, INFINITY, -INFINITY};
    for (int32_t row = rpi_block_of(first[1]); row <= rpi_block_of(last[1]); row++) {
        for (int32_t column = rpi_block_of(first[0]); column <= rpi_block_of(last[0]); column++) {
            if (!add_block(&found, box,
                           (rpi_depth_block){.column = column, .row = row, .level = level}, first,
                           last)) {
                return false;
            }
        }
    }
    const rpi_object *occluder = rpi_object_at(box->viewpoint->query.scene, found.slot);
    if (rpi_tier_of(&box->viewpoint->query, occluder) < box->tier) {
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
        if (!hidden && level && buffer->samples_on_demand &&
            primitives >= LEAST_PRIMITIVES_FOR_FINER_LEVELS) {
            hidden = is_hidden_at_level(&box, level);
        }
        boxes->wanted ^= (uint32_t)hidden << i;
    }
}
