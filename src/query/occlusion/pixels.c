/* What is drawn at the centres of many pixels. */
#include "query/occlusion/occlusion.h"
#include "region/region.h"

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
                                       RPI_TILE_BLOCKS)
                       : 0;
}

uint32_t rpi_tile_count(rpi_pixels pixels) {
    return tiles_between(pixels.left, pixels.right) * tiles_between(pixels.top, pixels.bottom);
}

/* Of a tile's samples. */
typedef struct lattice {
    int32_t left, top; /* in pixels */
    double columns[RPI_TILE_SIDE], rows[RPI_TILE_SIDE];
    uint32_t wanted[2],
        shown[2]; /* bits for the columns and the rows: in the pixels; in the viewport */
} lattice;

static void lay_out(lattice *samples, rpi_tile *tile, const rpi_tracer *tracer) {
    const rpi_view *view = &tracer->viewpoint->view;
    const rpi_pixels *pixels = &tracer->pixels;
    const rp_vec2 *points = tracer->points;
    tile->step = points
                     ? (rp_vec2){points[1].x - points[0].x, points[pixels->right].y - points[0].y}
                     : (rp_vec2){1 / view->pixel_ratio, 1 / view->pixel_ratio};
    for (int32_t i = 0; i < RPI_TILE_SIDE; i++) {
        int32_t x = samples->left + i, y = samples->top + i;
        bool has_x = x >= pixels->left && x < pixels->right,
             has_y = y >= pixels->top && y < pixels->bottom;
        rp_vec2 at = rpi_pixel_centre(view, x, y);
        if (points) {
            at.x = has_x ? points[x].x : points[0].x + x * tile->step.x;
            at.y = has_y ? points[(size_t)y * (size_t)pixels->right].y
                         : points[0].y + y * tile->step.y;
        }
        samples->columns[i] = at.x;
        samples->rows[i] = at.y;
        samples->wanted[0] |= (uint32_t)has_x << i;
        samples->wanted[1] |= (uint32_t)has_y << i;
        samples->shown[0] |= (uint32_t)(at.x >= view->low.x && at.x < view->high.x) << i;
        samples->shown[1] |= (uint32_t)(at.y >= view->low.y && at.y < view->high.y) << i;
    }
    tile->middle = (rp_vec2){(samples->columns[0] + samples->columns[RPI_TILE_SIDE - 1]) / 2,
                             (samples->rows[0] + samples->rows[RPI_TILE_SIDE - 1]) / 2};
}

/* From the bits of a tile's columns and rows, to those of the block that starts at (x, y). */
static uint32_t block_mask(const uint32_t lines[2], int32_t x, int32_t y) {
    uint32_t rows = lines[1] >> y;
    return (lines[0] >> x & 15) *
           ((rows & 1) | (rows & 2) << 3 | (rows & 4) << 6 | (rows & 8) << 9);
}

/* Rays answer for the samples that the raster is not sure of. False if all are surely misses. */
static bool see_block(rpi_seen *seen, const rpi_tracer *tracer, const rpi_tile *tile,
                      const lattice *samples, int32_t x, int32_t y, uint32_t mask,
                      rpi_coherence *coherence) {
    enum { FEWEST_IN_PACKET = 6 };
    const rpi_query *query = &tracer->viewpoint->query;
    const rpi_raster_block *block =
        &tile->raster.blocks[(y * RPI_TILE_BLOCKS + x) / RPI_BLOCK_SIDE];
    uint32_t sure = 0, missed = 0;
    if (tile->state == RPI_TILE_DRAWN) {
        sure = rpi_sure_samples(tile, block, &missed) & mask;
    }
    if (!(mask &= ~missed)) {
        return false;
    }
    uint32_t unsure = 0;
    for (uint32_t left = mask & ~sure; left; left &= left - 1) {
        unsure++;
    }
    bool as_packet = unsure >= FEWEST_IN_PACKET;
    sure = as_packet ? 0 : sure;
    uint32_t searched = mask & ~sure;
    if (searched) {
        rpi_kernels_of(query->scene)
            ->aim_block(query->view, samples->columns + x, samples->rows + y, searched,
                        seen->searches);
    }
    if (as_packet) {
        rpi_find_nearest_group(seen->searches, RPI_WIDTH, query, coherence);
    }
    RPI_EACH_BIT(i, as_packet ? 0 : searched) {
        rpi_find_nearest(&seen->searches[i], query);
    }
    seen->drawn = sure;
    seen->columns = samples->columns + x;
    seen->rows = samples->rows + y;
    memcpy(seen->slots, block->slots, sizeof seen->slots);
    memcpy(seen->primitives, block->primitives, sizeof seen->primitives);
    memcpy(seen->depths, block->surely_by, sizeof seen->depths);
    RPI_EACH_BIT(i, mask ^ rpi_low_bits(RPI_WIDTH)) {
        seen->slots[i] = RPI_NONE;
    }
    rpi_note_searches(seen, searched);
    return true;
}

static RPI_NOINLINE void take_blocks(const rpi_tracer *tracer, const rpi_tile *tile,
                                     const lattice *samples, rpi_cover cover) {
    rpi_coherence coherence = {0, 0};
    rpi_seen seen;
    for (int32_t y = 0; y < RPI_TILE_SIDE; y += RPI_BLOCK_SIDE) {
        for (int32_t x = 0; x < RPI_TILE_SIDE; x += RPI_BLOCK_SIDE) {
            uint32_t mask = cover == RPI_OUTSIDE ? 0 : block_mask(samples->wanted, x, y);
            RPI_EACH_BIT(i, cover == RPI_ACROSS ? mask : 0) {
                rp_vec2 at = {samples->columns[x + i % RPI_BLOCK_SIDE],
                              samples->rows[y + i / RPI_BLOCK_SIDE]};
                mask ^= (uint32_t)!rpi_region_holds(tracer->region, at) << i;
            }
            bool any = tile->state != RPI_TILE_EMPTY &&
                       see_block(&seen, tracer, tile, samples, x, y,
                                 mask & block_mask(samples->shown, x, y), &coherence);
            tracer->take(tracer,
                         &(rpi_block_place){rpi_block_of(samples->left + x),
                                            rpi_block_of(samples->top + y), 0},
                         mask, any ? &seen : NULL);
        }
    }
}

void rpi_trace_tile(void *context, uint32_t number) {
    const rpi_tracer *tracer = context;
    uint32_t across = rpi_max(tiles_between(tracer->pixels.left, tracer->pixels.right), 1);
    lattice samples = {.left = rpi_block_of(tracer->pixels.left) * RPI_BLOCK_SIDE +
                               (int32_t)(number % across) * RPI_TILE_SIDE,
                       .top = rpi_block_of(tracer->pixels.top) * RPI_BLOCK_SIDE +
                              (int32_t)(number / across) * RPI_TILE_SIDE};
    rpi_raster_block blocks[RPI_TILE_BLOCKS * RPI_TILE_BLOCKS];
    rpi_tile tile = {.state = RPI_TILE_EMPTY, .raster.blocks = blocks};
    lay_out(&samples, &tile, tracer);
    rpi_rect rect = {{samples.columns[0], samples.rows[0]},
                     {samples.columns[RPI_TILE_SIDE - 1], samples.rows[RPI_TILE_SIDE - 1]}};
    rpi_cover cover = tracer->region ? rpi_region_cover(tracer->region, rect) : RPI_INSIDE;
    if (cover != RPI_OUTSIDE && samples.shown[0] && samples.shown[1]) {
        rpi_draw_tile(&tile, tracer->viewpoint);
    }
    take_blocks(tracer, &tile, &samples, cover);
}

void rpi_write_seen(const rpi_query *query, const rpi_seen *seen, uint32_t mask,
                    rp_hit *const hits[RPI_WIDTH], uint32_t size) {
    const rp_hit miss = {.size = size};
    uint32_t written =
        seen && seen->drawn ? rpi_kernels_of(query->scene)->describe_drawn(query, seen, hits) : 0;
    RPI_EACH_BIT(i, mask) {
        hits[i]->size = size;
        if (!seen || seen->slots[i] == RPI_NONE) {
            *hits[i] = miss;
        } else if (!(seen->drawn >> i & 1)) {
            rpi_write_best(hits[i], &seen->searches[i]);
        } else if (!(written >> i & 1)) {
            rpi_ray_search search;
            rpi_view_pick_ray(
                query->view,
                (rp_vec2){seen->columns[i % RPI_BLOCK_SIDE], seen->rows[i / RPI_BLOCK_SIDE]},
                &search.ray);
            rpi_find_nearest(&search, query);
            rpi_write_best(hits[i], &search);
        }
    }
}
