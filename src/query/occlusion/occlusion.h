/* What hides what, for snaps and selections alike. Rays decide whether a sample is visible, sixteen
 * at a time. A depth buffer, which the same rays fill, culls whole subtrees before it comes to
 * that. Both go through the one filter, so they work for every kind of geometry and every callback.
 */
#ifndef RP_QUERY_OCCLUSION_H
#define RP_QUERY_OCCLUSION_H

#include "query/ray/search.h"
#include "query/viewpoint.h"

/* ---- depth_buffer.c ---- */

enum { RPI_BLOCK_SIDE = 4 };

/* The block that a sample is in, along one axis. */
static inline int32_t rpi_block_of(int32_t sample) {
    return (sample - (sample & (RPI_BLOCK_SIDE - 1))) / RPI_BLOCK_SIDE;
}

/* The depths of one object at four by four samples. Those of level n are 2^-n pixels apart. */
typedef struct rpi_depth_block {
    int32_t column, row, level; /* of the block; the level is -1 while it is empty */
    uint32_t slot;
    float depths[RPI_WIDTH]; /* INFINITY where another object is seen, or none */
} rpi_depth_block;

/* Block (column, row) is kept at (column % columns, row % rows). */
typedef struct rpi_depth_buffer {
    rpi_depth_block *blocks; /* NULL for no culling */
    uint32_t columns, rows;
    bool samples_on_demand; /* or else it is only read, by any number of threads */
} rpi_depth_buffer;

void rpi_depth_buffer_clear(const rpi_depth_buffer *buffer);

/* Finds the nearest surface at those samples of a block that a mask has bits for, in rows. */
void rpi_trace_block(const rpi_viewpoint *viewpoint, rpi_depth_block *block, uint32_t mask,
                     rpi_ray_search searches[RPI_WIDTH], rpi_coherence *coherence);

/* Sets a block's depths from its searches, and puts it in the buffer. */
void rpi_depth_buffer_store(const rpi_depth_buffer *buffer, rpi_depth_block *block,
                            const rpi_ray_search searches[RPI_WIDTH]);

/* Clears the wanted boxes whose part within `within` lies well behind one object at every sample
 * around it. So a gap within one object that is narrower than a pixel is taken as closed. */
void rpi_cull_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                       const rpi_visitor *visitor, const rpi_projection *projection,
                       const rpi_drawn_boxes *drawn, rpi_rect within, rpi_boxes *boxes,
                       const rpi_node *node);

/* The same question, of a part of an object that is drawn in `rect`, no nearer than `depth`. */
bool rpi_is_occluded(const rpi_depth_buffer *buffer, const rpi_viewpoint *viewpoint,
                     const rpi_object *object, rpi_rect rect, double depth);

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
    /* For the samples of a block that `mask` has bits for. With no searches, all are misses. */
    void (*take)(const struct rpi_tracer *tracer, rpi_depth_block *block, uint32_t mask,
                 const rpi_ray_search *searches);
} rpi_tracer;

uint32_t rpi_tile_count(rpi_pixels pixels);
/* A task, whose context is a tracer. */
void rpi_trace_tile(void *context, uint32_t tile);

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
    rpi_coherence coherence;
    const rpi_disc_grid *grid; /* may be NULL */
    rpi_recent_discs recent;
} rpi_occlusion;

static inline void rpi_occlusion_init(rpi_occlusion *occlusion, const rpi_viewpoint *viewpoint,
                                      const rpi_disc_grid *grid) {
    occlusion->viewpoint = viewpoint;
    occlusion->coherence = (rpi_coherence){0, 0};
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

#endif
