/* What hides what, for snaps and selections alike. Rays decide whether a sample is visible, sixteen
 * at a time, and a rasteriser spares most of those of a whole window. A depth buffer culls whole
 * subtrees before it comes to that. All go through the one filter, so they work for every kind of
 * geometry and every callback. */
#ifndef RP_QUERY_OCCLUSION_H
#define RP_QUERY_OCCLUSION_H

#include "query/ray/search.h"
#include "query/viewpoint.h"

/* ---- depth_buffer.c ---- */

/* The block that a sample is in, along one axis. */
static inline int32_t rpi_block_of(int32_t sample) {
    return (sample - (sample & (RPI_BLOCK_SIDE - 1))) / RPI_BLOCK_SIDE;
}

/* A block is four by four samples. Those of level n are 2^-n pixels apart. */
typedef struct rpi_block_place {
    int32_t column, row, level;
} rpi_block_place;

static inline uint32_t rpi_primitive_seen(const rpi_found *found) {
    return rpi_found_is_cap(found) ? RP_NO_FACE : found->primitive;
}

/* Copies what some of its searches found. */
static inline void rpi_note_searches(rpi_seen *seen, uint32_t mask) {
    RPI_EACH_BIT(i, mask) {
        const rpi_found *found = &seen->searches[i].best;
        if ((seen->slots[i] = found->slot) != RPI_NONE) {
            seen->primitives[i] = rpi_primitive_seen(found);
            seen->depths[i] = (float)rpi_depth_of_best(&seen->searches[i]);
        }
    }
}

/* The depths of one object in a block. */
typedef struct rpi_depth_block {
    rpi_block_place place; /* its level is -1 while it is empty */
    uint32_t slot;
    float depths[RPI_WIDTH]; /* INFINITY where another object is seen, or none */
    float nearest, farthest;
} rpi_depth_block;

enum { RPI_CACHED_ACROSS = 7 };

/* Either a frame, which is filled first and then only read, by any number of threads; or a cache of
 * RPI_CACHED_ACROSS squared blocks, which are sampled when they are asked for. */
typedef struct rpi_depth_buffer {
    rpi_depth_block *blocks; /* NULL for no culling */
    bool is_cache;
    int32_t left, top; /* of a frame, in blocks */
    uint32_t columns, rows;
} rpi_depth_buffer;

rpi_depth_buffer rpi_depth_cache(rpi_depth_block blocks[RPI_CACHED_ACROSS * RPI_CACHED_ACROSS]);

/* Puts a block in the buffer. With nothing seen, all its samples are misses. */
void rpi_depth_buffer_store(const rpi_depth_buffer *buffer, rpi_block_place place,
                            const rpi_seen *seen);

/* Clears the wanted boxes whose part within `within` lies well behind one object at every sample
 * around it. So a gap within one object that is narrower than a pixel is taken as closed. */
void rpi_cull_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                       const rpi_visitor *visitor, const rpi_projection *projection,
                       const rpi_drawn_boxes *drawn, rpi_rect within, rpi_boxes *boxes,
                       const rpi_node *node);

/* The same question, of a part of an object that is drawn in `rect`, no nearer than `depth`. */
bool rpi_is_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                     const rpi_object *object, rpi_rect rect, double depth);

/* ---- raster.c ---- */

typedef enum rpi_tile_state {
    RPI_TILE_EMPTY,  /* no ray of it can hit anything */
    RPI_TILE_DRAWN,  /* its raster is filled in */
    RPI_TILE_UNDRAWN /* only rays can tell */
} rpi_tile_state;

typedef struct rpi_tile {
    rp_vec2 middle, step; /* in window units; the step between samples is positive */
    double tolerance; /* world units: a triangle is surely hit only if it would be that far aside */
    rpi_tile_state state;
    double sure_from, sure_to; /* the depths between which nothing is cut, and all was drawn */
    rpi_raster raster;
} rpi_tile;

/* For a tile whose middle, step, tolerance, blocks and scatter are set. */
void rpi_draw_tile(rpi_tile *tile, const rpi_viewpoint *viewpoint);

/* The samples of a block whose first candidate is surely what their rays hit. */
uint32_t rpi_sure_samples(const rpi_tile *tile, const rpi_raster_block *block, uint32_t *missed);

/* ---- pixels.c ---- */

/* Framebuffer pixels from (left, top) up to but without (right, bottom). */
typedef struct rpi_pixels {
    int32_t left, top, right, bottom;
} rpi_pixels;

/* Those whose centres are in a rectangle of the window. */
rp_status rpi_pixels_within(const rpi_view *view, rpi_rect rect, rpi_pixels *pixels);

/* Finds the nearest surface at each of some pixel centres, a tile at a time and on any threads. */
typedef struct rpi_tracer {
    const rpi_viewpoint *viewpoint;
    rpi_pixels pixels;
    const struct rpi_region *region; /* may be NULL; the pixels outside it are left out */
    /* NULL, or rows of evenly spaced window points that stand for the pixels from (0, 0) on. */
    const rp_vec2 *points;
    /* For the samples of a block that `mask` has bits for. With nothing seen, all are misses. */
    void (*take)(const struct rpi_tracer *tracer, const rpi_block_place *place, uint32_t mask,
                 const rpi_seen *seen);
} rpi_tracer;

/* Writes whole hits, each of this size, from what a tracer's `take` is given. */
void rpi_write_seen(const rpi_query *query, const rpi_seen *seen, uint32_t mask,
                    rp_hit *const hits[RPI_WIDTH], uint32_t size);

uint32_t rpi_tile_count(rpi_pixels pixels);
/* A task, whose context is a tracer. */
void rpi_trace_tile(void *context, uint32_t number);

/* ---- discs.c: points with a size, which hide other points ---- */

/* In window units, on the safe side of their rounding. It hides what is farther than `beyond`. */
typedef struct rpi_disc {
    float x, y, radius, beyond;
} rpi_disc;

/* The discs that were last found to hide something. They often hide its neighbours too. */
enum { RPI_RECENT_DISCS = 64 };

typedef struct rpi_recent_discs {
    rpi_tier tier; /* of the points that they hide */
    uint32_t count;
    float x[RPI_RECENT_DISCS], y[RPI_RECENT_DISCS], radius[RPI_RECENT_DISCS],
        beyond[RPI_RECENT_DISCS];
} rpi_recent_discs;

/* The nearest disc in each cell of a grid, which settles most points of a whole cloud. */
typedef struct rpi_disc_grid {
    rpi_disc *cells; /* NULL for none */
    rpi_rect rect;
    double scale;
    double radius; /* of the widest disc */
    uint32_t columns, rows;
} rpi_disc_grid;

/* For the ordinary points in a rectangle. The caller frees its cells. */
rp_status rpi_disc_grid_draw(rpi_disc_grid *grid, const rpi_viewpoint *viewpoint, rpi_rect rect,
                             const rp_host *host);

/* Whether a recent disc hides every point of a tier in a rectangle, from some distance on. */
bool rpi_recent_discs_hide(const rpi_recent_discs *recent, rpi_tier tier, rpi_rect rect,
                           double distance);

/* ---- occlusion.c ---- */

/* What one thread of a query knows. Start with rpi_occlusion_init. */
typedef struct rpi_occlusion {
    const rpi_viewpoint *viewpoint;
    rpi_coherence coherence, drawing; /* of its packets, and of its batches */
    const rpi_disc_grid *grid;        /* may be NULL */
    rpi_recent_discs recent;
} rpi_occlusion;

static inline void rpi_occlusion_init(rpi_occlusion *occlusion, const rpi_viewpoint *viewpoint,
                                      const rpi_disc_grid *grid) {
    occlusion->viewpoint = viewpoint;
    occlusion->coherence = occlusion->drawing = (rpi_coherence){0, 0};
    occlusion->grid = grid;
    occlusion->recent.count = 0;
    occlusion->recent.tier = RPI_ANY_TIER;
}

bool rpi_is_behind_disc(rpi_occlusion *occlusion, rpi_tier tier, rp_vec3 from_eye);

/* A point of an object, to be tested for visibility. */
typedef struct rpi_sample {
    rp_vec3 from_eye;
    double tolerance; /* from rpi_on_tolerance; a surface this near does not hide it */
} rpi_sample;

/* A bit for each of up to RPI_WIDTH samples of one object that is in the viewport, uncut, and
 * hidden neither by a surface, nor by splats, nor, if it is a point primitive, by another point's
 * disc. */
uint32_t rpi_visible_samples(rpi_occlusion *occlusion, const rpi_object *object,
                             const rpi_sample *samples, uint32_t count);

static inline double rpi_tolerance_in_view(const rpi_view *view, rpi_sample sample) {
    const double doubles = 0x1p-46; /* the rounding of a sample, as a share of its coordinates */
    return sample.tolerance + doubles * (vec3_largest(view->eye) + vec3_largest(sample.from_eye));
}

enum { RPI_MOST_SAMPLES = RPI_WIDTH * RPI_WIDTH };

/* Samples of one object. Neighbours in it should be neighbours in space. */
typedef struct rpi_sample_batch {
    uint32_t count;
    rpi_sample samples[RPI_MOST_SAMPLES];
    uint32_t triangles[RPI_MOST_SAMPLES]; /* that each lies inside, or RPI_NONE */
} rpi_sample_batch;

/* The same for a batch, with a mask for each RPI_WIDTH of its samples. */
void rpi_visible_in_batch(rpi_occlusion *occlusion, uint32_t slot, const rpi_sample_batch *batch,
                          uint32_t masks[RPI_WIDTH]);

/* ---- scatter.c ---- */

/* For the samples in `masks`, which are drawn at `places`: clears the bits of those that a surface
 * surely hides, and sets in `clear` those that none does. False if only rays can tell. */
bool rpi_draw_on_samples(const rpi_viewpoint *viewpoint, uint32_t slot,
                         const rpi_sample_batch *batch, const rp_vec2 *places, uint32_t *masks,
                         uint32_t *clear);

#endif
