/* Whether each of many samples of one object is visible, by drawing the scene on them: an irregular
 * depth buffer (Johnson, Lee, Burns and Mark, "The Irregular Z-Buffer", 2005). */
#include "query/occlusion/occlusion.h"

enum { GROUPS = RPI_MOST_SAMPLES / RPI_WIDTH };

/* Samples that lie closer together than this, in window units, are drawn as if they did not. */
#define LEAST_STEP 0x1p-12

typedef struct scattered_tile {
    rpi_tile tile;
    rpi_scatter scatter;
    rpi_raster_block blocks[GROUPS];
    double depths[RPI_MOST_SAMPLES];
} scattered_tile;

static void frame_samples(rpi_tile *tile, const rp_vec2 *places, const uint32_t *masks,
                          uint32_t groups) {
    rp_vec2 low = {DBL_MAX, DBL_MAX}, high = {-DBL_MAX, -DBL_MAX};
    for (size_t group = 0; group < groups; group++) {
        RPI_EACH_BIT(i, masks[group]) {
            rp_vec2 at = places[group * RPI_WIDTH + i];
            low = (rp_vec2){min_double(at.x, low.x), min_double(at.y, low.y)};
            high = (rp_vec2){max_double(at.x, high.x), max_double(at.y, high.y)};
        }
    }
    tile->middle = (rp_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2};
    tile->step = (rp_vec2){max_double((high.x - low.x) / (RPI_TILE_SIDE - 1), LEAST_STEP),
                           max_double((high.y - low.y) / (RPI_TILE_SIDE - 1), LEAST_STEP)};
}

/* Each sample starts as a candidate just behind itself, so that nothing farther is drawn. */
static void place_group(scattered_tile *drawn, const rpi_view *view, const rpi_sample *samples,
                        const rp_vec2 *places, uint32_t mask, uint32_t group) {
    const double behind = 0x1p-14;
    rpi_tile *tile = &drawn->tile;
    rpi_scatter *scatter = &drawn->scatter;
    rpi_raster_block *block = &drawn->blocks[group];
    float bounds[2][2] = {{FLT_MAX, -FLT_MAX}, {FLT_MAX, -FLT_MAX}};
    rp_vec2 per_step = {1 / tile->step.x, 1 / tile->step.y};
    rpi_clear_block(block, -FLT_MAX);
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        uint32_t at = group * RPI_WIDTH + (mask >> i & 1 || !mask ? i : rpi_lowest_bit(mask));
        float place[2] = {mask ? (float)((places[at].x - tile->middle.x) * per_step.x) : 0,
                          mask ? (float)((places[at].y - tile->middle.y) * per_step.y) : 0};
        for (int axis = 0; axis < 2; axis++) {
            scatter->places[group][axis][i] = place[axis];
            bounds[axis][0] = place[axis] < bounds[axis][0] ? place[axis] : bounds[axis][0];
            bounds[axis][1] = place[axis] > bounds[axis][1] ? place[axis] : bounds[axis][1];
        }
        block->surely_by[i] = mask >> i & 1 ? FLT_MAX : -FLT_MAX;
        if (mask >> i & 1) {
            double depth = drawn->depths[at] = vec3_dot(view->depth, samples[at].from_eye);
            block->nearest[i] = (float)clamp_double(depth + behind * fabs(depth),
                                                    -RPI_GREATEST_DRAWN, RPI_GREATEST_DRAWN);
            tile->tolerance = max_double(rpi_tolerance_in_view(view, samples[at]), tile->tolerance);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        scatter->low[axis][group] = bounds[axis][0];
        scatter->high[axis][group] = bounds[axis][1];
    }
}

/* Clears the bits of those that are surely hidden, and returns those that are surely not. */
static uint32_t judge_group(const scattered_tile *drawn, uint32_t slot, const uint32_t *own,
                            uint32_t group, uint32_t *mask) {
    const rpi_raster_block *block = &drawn->blocks[group];
    double drawn_to = min_double(drawn->scatter.farthest[group], drawn->tile.sure_to);
    uint32_t clear = 0, hidden = 0;
    RPI_EACH_BIT(i, *mask) {
        uint32_t at = group * RPI_WIDTH + i;
        double depth = drawn->depths[at];
        bool is_own =
            rpi_bits_of(block->slots[i]) == slot && rpi_bits_of(block->primitives[i]) == own[at];
        clear |=
            (uint32_t)((depth < drawn_to) & (depth < (is_own ? block->second : block->nearest)[i]))
            << i;
        hidden |= (uint32_t)((block->surely_by[i] < min_double(depth, drawn->tile.sure_to)) &&
                             (block->nearest[i] > drawn->tile.sure_from))
                  << i;
    }
    *mask &= ~hidden;
    return clear;
}

bool rpi_draw_on_samples(const rpi_viewpoint *viewpoint, uint32_t slot,
                         const rpi_sample_batch *batch, const rp_vec2 *places, uint32_t *masks,
                         uint32_t *clear) {
    scattered_tile drawn;
    uint32_t groups = rpi_divide_up(batch->count, RPI_WIDTH);
    drawn.tile = (rpi_tile){.raster = {.blocks = drawn.blocks, .scatter = &drawn.scatter}};
    frame_samples(&drawn.tile, places, masks, groups);
    for (uint32_t group = 0; group < GROUPS; group++) {
        place_group(&drawn, &viewpoint->view, batch->samples, places,
                    group < groups ? masks[group] : 0, group);
    }
    rpi_draw_tile(&drawn.tile, viewpoint);
    for (uint32_t group = 0; group < groups && drawn.tile.state != RPI_TILE_UNDRAWN; group++) {
        clear[group] = judge_group(&drawn, slot, batch->triangles, group, &masks[group]);
    }
    return drawn.tile.state != RPI_TILE_UNDRAWN;
}
