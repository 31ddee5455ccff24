/* What is drawn at the centres of many pixels. */
#include "query/occlusion/occlusion.h"
#include "region/region.h"

enum { TILE_BLOCKS = 8 }; /* along each side of a tile */

rp_status rpi_pixels_within(const rpi_view *view, rpi_rect rect, rpi_pixels *pixels) {
    enum { FARTHEST_PIXEL = 1 << 24, MOST_PIXELS = 1 << 30 };
    double ratio = view->pixel_ratio;
    double left = ceil(rect.low.x * ratio - 0.5), right = floor(rect.high.x * ratio + 0.5);
    double top = ceil(rect.low.y * ratio - 0.5), bottom = floor(rect.high.y * ratio + 0.5);
    RPI_TRY(max_double(max_double(-left, right), max_double(-top, bottom)) <= FARTHEST_PIXEL &&
                    (right - left) * (bottom - top) <= MOST_PIXELS
                ? RP_OK
                : RP_ERROR_LIMIT);
    *pixels = (rpi_pixels){(int32_t)left, (int32_t)top, (int32_t)right, (int32_t)bottom};
    return RP_OK;
}

static uint32_t tiles_between(int32_t first, int32_t end) {
    return end > first ? rpi_divide_up((uint32_t)(rpi_block_of(end - 1) - rpi_block_of(first) + 1),
                                       TILE_BLOCKS)
                       : 0;
}

uint32_t rpi_tile_count(rpi_pixels pixels) {
    return tiles_between(pixels.left, pixels.right) * tiles_between(pixels.top, pixels.bottom);
}

static void end_visit(rpi_visitor *visitor) {
    visitor->done = true;
}

static void end_at_leaf(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)boxes;
    visitor->done = !node;
}

static void end_at_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)primitive, (void)inside;
    end_visit(visitor);
}

static RPI_NOINLINE bool may_show_surface(const rpi_viewpoint *viewpoint, rpi_rect rect) {
    static const rpi_visit_hooks hooks = {
        .bound = end_at_leaf, .test = end_at_primitive, .test_curved = end_visit};
    rpi_frustum frustum;
    rpi_visitor visitor;
    rpi_frustum_of_rect(&frustum, viewpoint,
                        rpi_rect_padded(rect, 0.5 / viewpoint->view.pixel_ratio));
    frustum.count = 4; /* rays decide the cuts, and do it exactly */
    rpi_visitor_init(&visitor, &hooks, &viewpoint->query, &frustum);
    bool hits_splats = viewpoint->query.scene->splat_count && !viewpoint->query.splats_only_hide;
    visitor.dimensions = RPI_DIMENSION_SURFACES | (hits_splats ? RPI_DIMENSION_POINTS : 0);
    rpi_visit_scene(&visitor);
    return visitor.done;
}

static uint32_t wanted_samples(const rpi_tracer *tracer, const rpi_depth_block *block,
                               rpi_cover cover) {
    const rpi_pixels *pixels = &tracer->pixels;
    int32_t left = block->column * RPI_BLOCK_SIDE, top = block->row * RPI_BLOCK_SIDE;
    if (cover == RPI_INSIDE && left >= pixels->left && left + RPI_BLOCK_SIDE <= pixels->right &&
        top >= pixels->top && top + RPI_BLOCK_SIDE <= pixels->bottom) {
        return rpi_low_bits(RPI_WIDTH);
    }
    uint32_t mask = 0;
    for (int32_t i = 0; i < RPI_WIDTH; i++) {
        int32_t x = left + i % RPI_BLOCK_SIDE, y = top + i / RPI_BLOCK_SIDE;
        mask |= (uint32_t)(x >= pixels->left && x < pixels->right && y >= pixels->top &&
                           y < pixels->bottom &&
                           (cover == RPI_INSIDE ||
                            rpi_region_holds(tracer->region,
                                             rpi_pixel_centre(&tracer->viewpoint->view, x, y))))
                << i;
    }
    return mask;
}

void rpi_trace_tile(void *context, uint32_t tile) {
    const rpi_tracer *tracer = context;
    const rpi_view *view = &tracer->viewpoint->view;
    uint32_t across = rpi_max(tiles_between(tracer->pixels.left, tracer->pixels.right), 1);
    int32_t left = rpi_block_of(tracer->pixels.left) + (int32_t)(tile % across) * TILE_BLOCKS;
    int32_t top = rpi_block_of(tracer->pixels.top) + (int32_t)(tile / across) * TILE_BLOCKS;
    rpi_rect rect = {rpi_pixel_centre(view, left * RPI_BLOCK_SIDE, top * RPI_BLOCK_SIDE),
                     rpi_pixel_centre(view, (left + TILE_BLOCKS) * RPI_BLOCK_SIDE - 1,
                                      (top + TILE_BLOCKS) * RPI_BLOCK_SIDE - 1)};
    rpi_cover cover = tracer->region ? rpi_region_cover(tracer->region, rect) : RPI_INSIDE;
    bool may_show = cover != RPI_OUTSIDE && may_show_surface(tracer->viewpoint, rect);
    rpi_coherence coherence = {0, 0};
    rpi_ray_search searches[RPI_WIDTH];
    for (int32_t i = 0; i < TILE_BLOCKS * TILE_BLOCKS && cover != RPI_OUTSIDE; i++) {
        rpi_depth_block block;
        block.column = left + i % TILE_BLOCKS;
        block.row = top + i / TILE_BLOCKS;
        block.level = 0;
        uint32_t mask = wanted_samples(tracer, &block, cover);
        if (mask && may_show) {
            rpi_trace_block(tracer->viewpoint, &block, mask, searches, &coherence);
        }
        if (mask) {
            tracer->take(tracer, &block, mask, may_show ? searches : NULL);
        }
    }
}
