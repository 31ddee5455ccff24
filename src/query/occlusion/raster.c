/* Draws a scene into one tile, from front to back. That settles most of its samples for much less
 * than their rays would cost. */
#include "kernel/meshlet.h"
#include "query/occlusion/occlusion.h"

/* In the raster's units of work, of about 10 ns. Past the first, rays cost less. */
enum { MOST_WORK = 20 * RPI_TILE_SIDE * RPI_TILE_SIDE, LEAF_WORK = 6, NODE_WORK = 30 };

typedef struct tile_visitor {
    rpi_visitor visitor;
    const rpi_viewpoint *viewpoint;
    rpi_tile *tile;
    rpi_projection projection;
    rp_vec2 slopes;  /* of the planes of the middle column and row, for each world unit */
    bool winds_down; /* the edge functions are negative where a ray runs against the normal */
    bool is_stale;   /* something was drawn since the visitor's limit was set */
} tile_visitor;

static void give_up(rpi_visitor *visitor) {
    ((tile_visitor *)visitor)->tile->state = RPI_TILE_UNDRAWN;
    visitor->done = true;
}

static void give_up_at_facet(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)primitive, (void)inside;
    give_up(visitor);
}

static void spend(tile_visitor *drawing, int work) {
    if ((drawing->tile->raster.work_left -= work) < 0) {
        give_up(&drawing->visitor);
    }
}

/* False if floats cannot hold it. */
static bool set_function(rpi_rough_plane *function, rpi_rough_plane from, double scale,
                         double widening, rp_vec3 reach) {
    *function =
        (rpi_rough_plane){rpi_plane_scale(from.plane, scale), (from.error + widening) * scale};
    return rpi_plane_magnitude(function->plane, vec3_max(reach, vec3(1, 1, 1))) + function->error <
           RPI_GREATEST_DRAWN;
}

static bool enter_drawn(rpi_visitor *visitor) {
    tile_visitor *drawing = (tile_visitor *)visitor;
    const rpi_instance *instance = &visitor->instance;
    const rpi_view *view = &drawing->viewpoint->view;
    rpi_projection *projection = &drawing->projection;
    rpi_tile *tile = drawing->tile;
    rpi_raster *raster = &tile->raster;
    rpi_projection_init(projection, view, tile->middle, (rp_plane){view->depth, 0},
                        &instance->transform, visitor->bounds);
    if (!view->perspective) { /* a ray's start is rounded as a point of the world */
        double rounding = RPI_VIEW_ROUNDING * vec3_largest(view->eye) / view->w.offset;
        projection->x.error += rounding * vec3_magnitude(view->x.normal) * fabs(view->half.x);
        projection->y.error += rounding * vec3_magnitude(view->y.normal) * fabs(view->half.y);
    }
    spend(drawing, NODE_WORK);
    if (instance->slot == RPI_NONE || !instance->mesh) {
        return true;
    }
    rp_vec3 reach = vec3_max(vec3_abs(visitor->bounds.min), vec3_abs(visitor->bounds.max));
    double tolerance =
        tile->tolerance > 0 ? tile->tolerance + rpi_object_tolerance(instance->object) : 0;
    double widening = tolerance * projection->scale;
    if (!instance->mesh->all_finite || vec3_largest(reach) > RPI_GREATEST_DRAWN ||
        !set_function(&raster->x, projection->x, 1 / tile->step.x, widening * drawing->slopes.x,
                      reach) ||
        !set_function(&raster->y, projection->y, 1 / tile->step.y, widening * drawing->slopes.y,
                      reach) ||
        !set_function(&raster->w, projection->w, 1, widening * vec3_magnitude(view->w.normal),
                      reach) ||
        !set_function(&raster->depth, projection->depth, 1, tolerance * vec3_magnitude(view->depth),
                      reach)) {
        give_up(visitor);
    }
    raster->slot = instance->slot;
    raster->most_clearance = rpi_has_cutouts(visitor->query, instance->geometry) ? 0 : FLT_MAX;
    for (int down = 0; down < 2; down++) {
        bool front = (down == drawing->winds_down) != instance->flipped;
        raster->side_bias[down] =
            rpi_is_culled(visitor->query, instance->object, front) ? -FLT_MAX / 2 : 0;
    }
    return !visitor->done;
}

/* A little past the depth by which each sample of some blocks has a candidate. */
static float past_candidates(const rpi_raster_block *blocks, size_t count) {
    const float margin = 0x1p-12F; /* so that the farthest candidate can still be sure */
    float4 rows[RPI_BLOCK_SIDE];
    for (size_t row = 0; row < RPI_BLOCK_SIDE; row++) {
        rows[row] = float4_splat(-FLT_MAX / 2);
    }
    for (size_t i = 0; i < count; i++) {
        RPI_UNROLL
        for (size_t row = 0; row < RPI_BLOCK_SIDE; row++) {
            rows[row] = float4_max(float4_load(blocks[i].nearest + 4 * row), rows[row]);
        }
    }
    float farthest = float4_first(
        float4_greatest(float4_max(float4_max(rows[0], rows[1]), float4_max(rows[2], rows[3]))));
    return farthest == FLT_MAX ? farthest : farthest + margin * fabsf(farthest);
}

static void follow_raster(tile_visitor *drawing) {
    rpi_tile *tile = drawing->tile;
    rpi_scatter *scatter = tile->raster.scatter;
    float limit =
        scatter ? -FLT_MAX
                : past_candidates(tile->raster.blocks, (size_t)RPI_TILE_BLOCKS * RPI_TILE_BLOCKS);
    for (size_t i = 0; scatter && i < RPI_WIDTH; i++) {
        scatter->farthest[i] = past_candidates(&tile->raster.blocks[i], 1);
        limit = scatter->farthest[i] > limit ? scatter->farthest[i] : limit;
    }
    drawing->visitor.limit = limit;
    drawing->is_stale = false;
    tile->sure_to = min_double(limit, tile->sure_to);
}

/* In steps: more than the roundings of the boxes, and of the samples' places. */
#define BOX_MARGIN 0x1p-10F

/* Whether a stretch of the tile, from its middle, has one of its rows or columns in it. */
static bool holds_line(float low, float high) {
    const double side = RPI_TILE_SIDE;
    return (int)clamp_double(low + (side + 1) / 2, 0, side) <
           (int)clamp_double(high + (side + 1) / 2, 0, side);
}

/* Which of sixteen rectangles meet one, and end no nearer than its depth. */
RPI_INLINE uint32_t rects_reached(const float lows[2][RPI_WIDTH], const float highs[2][RPI_WIDTH],
                                  const float *depths, const float low[2], const float high[2],
                                  float depth) {
    uint32_t all = 0;
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += 4) {
        float4 gap = float4_if_at_most(float4_splat(depth), float4_load(depths + at),
                                       float4_splat(0), float4_splat(1));
        RPI_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            gap = float4_max(
                gap,
                float4_max(float4_sub(float4_splat(low[axis]), float4_load(highs[axis] + at)),
                           float4_sub(float4_load(lows[axis] + at), float4_splat(high[axis]))));
        }
        all |= float4_at_most(gap, float4_splat(0)) << at;
    }
    return all;
}

static bool reaches_scatter(const rpi_raster *raster, const float low[2], const float high[2],
                            float depth) {
    const rpi_scatter *scatter = raster->scatter;
    RPI_EACH_BIT(i,
                 rects_reached(scatter->low, scatter->high, scatter->farthest, low, high, depth)) {
        if (rects_reached(scatter->places[i], scatter->places[i], raster->blocks[i].surely_by, low,
                          high, depth)) {
            return true;
        }
    }
    return false;
}

static void bound_by_samples(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    tile_visitor *drawing = (tile_visitor *)visitor;
    const rpi_scatter *scatter = drawing->tile->raster.scatter;
    const double per_step[2] = {1 / drawing->tile->step.x, 1 / drawing->tile->step.y},
                 side = RPI_TILE_SIDE;
    rpi_drawn_boxes drawn;
    (void)node;
    if (drawing->is_stale) {
        follow_raster(drawing);
    }
    rpi_project_boxes(&drawing->projection, boxes, &drawn);
    RPI_EACH_BIT(i, boxes->wanted) {
        float low[2], high[2];
        for (int axis = 0; axis < 2; axis++) {
            low[axis] =
                (float)clamp_double(drawn.low[axis][i] * per_step[axis], -side, side) - BOX_MARGIN;
            high[axis] =
                (float)clamp_double(drawn.high[axis][i] * per_step[axis], -side, side) + BOX_MARGIN;
        }
        bool reaches = scatter ? reaches_scatter(&drawing->tile->raster, low, high, drawn.depth[i])
                               : holds_line(low[0], high[0]) && holds_line(low[1], high[1]);
        boxes->ranks[i] = drawn.depth[i];
        boxes->wanted ^= (uint32_t)!reaches << i;
    }
    spend(drawing, NODE_WORK);
}

static void draw_leaf(rpi_visitor *visitor, const rpi_bvh *bvh, uint32_t leaf) {
    tile_visitor *drawing = (tile_visitor *)visitor;
    rpi_tile *tile = drawing->tile;
    const rpi_mesh *mesh = visitor->instance.mesh;
    const rpi_ray_kernels *kernels = rpi_kernels_of(visitor->query->scene);
    for (size_t i = 0;
         tile->state == RPI_TILE_EMPTY && i < (size_t)RPI_TILE_BLOCKS * RPI_TILE_BLOCKS; i++) {
        rpi_clear_block(&tile->raster.blocks[i], FLT_MAX);
    }
    tile->state = tile->state == RPI_TILE_EMPTY ? RPI_TILE_DRAWN : tile->state;
    drawing->is_stale = true;
    if (!bvh->run_length) {
        kernels->draw_record(&tile->raster, mesh, rpi_bvh_record(bvh, leaf));
        spend(drawing, LEAF_WORK);
        return;
    }
    uint32_t record[RPI_MESHLET_WORDS] = {0};
    for (uint32_t i = 0;
         !visitor->done && rpi_mesh_meshlet(mesh, rpi_bvh_leaf(bvh, leaf), i, record); i++) {
        kernels->draw_record(&tile->raster, mesh, record);
        spend(drawing, LEAF_WORK);
    }
}

/* The ray at a corner of the tile, from the eye, with depth as its parameter. */
static rp_ray corner_ray(const rpi_view *view, rpi_rect rect, int corner) {
    rp_vec3 swept = rpi_view_sweep(view, (rp_vec2){corner & 1 ? rect.high.x : rect.low.x,
                                                   corner & 2 ? rect.high.y : rect.low.y});
    return view->perspective
               ? (rp_ray){.direction = vec3_divide(swept, vec3_dot(view->depth, swept))}
               : (rp_ray){.origin = swept, .direction = view->forward};
}

/* The depths between which no plane cuts any ray of the tile. What the planes keep is convex, so it
 * is enough that this holds at the corners. */
static void find_uncut_depths(rpi_tile *tile, const rpi_viewpoint *viewpoint, rpi_rect rect) {
    const double rounding = 0x1p-40; /* far more than that of the planes and the rays */
    const rpi_view *view = &viewpoint->view;
    rpi_frustum cuts;
    rpi_clip_frustum(&cuts, &viewpoint->query, view->eye);
    cuts.planes[cuts.count++] = view->caps[0];
    cuts.planes[cuts.count++] = view->caps[1];
    double from = view->perspective ? 0 : -RPI_GREATEST_DRAWN, to = RPI_GREATEST_DRAWN;
    for (int corner = 0; corner < 4; corner++) {
        rp_ray ray = corner_ray(view, rect, corner);
        rp_vec3 reach = vec3_add(vec3_abs(view->eye), vec3_abs(ray.origin));
        for (uint32_t i = 0; i < cuts.count; i++) {
            rp_plane plane = cuts.planes[i];
            double value =
                rpi_plane_at(plane, ray.origin) - rounding * rpi_plane_magnitude(plane, reach);
            double slope = vec3_dot(plane.normal, ray.direction),
                   doubt = rounding * rpi_plane_spread(plane, vec3_abs(ray.direction));
            for (int sign = -1; sign <= 1; sign += 2) {
                double tilted = slope + sign * doubt;
                from = tilted > 0 ? max_double(-value / tilted, from) : from;
                to = tilted < 0 ? min_double(-value / tilted, to) : to;
                to = tilted == 0 && value < 0 ? -RPI_GREATEST_DRAWN : to;
            }
        }
    }
    tile->sure_from = from;
    tile->sure_to = to;
}

/* With any other filter, only rays can tell what is kept. */
static bool suits_raster(const rp_filter *filter) {
    return !filter->accept && !filter->priority_layers &&
           !(filter->flags & ~(uint32_t)(RP_CULL_BACK | RP_CULL_FRONT | RP_IGNORE_CUTOUTS));
}

static void give_up_at_leaf(rpi_visitor *visitor, const rpi_bvh *bvh, uint32_t leaf) {
    (void)bvh, (void)leaf;
    give_up(visitor);
}

void rpi_draw_tile(rpi_tile *tile, const rpi_viewpoint *viewpoint) {
    static const rpi_visit_hooks drawing_hooks = {.enter = enter_drawn,
                                                  .bound = bound_by_samples,
                                                  .test = give_up_at_facet,
                                                  .test_curved = give_up,
                                                  .take_leaf = draw_leaf},
                                 looking_hooks = {.test = give_up_at_facet,
                                                  .test_curved = give_up,
                                                  .take_leaf = give_up_at_leaf};
    const rpi_view *view = &viewpoint->view;
    rp_vec2 half = {tile->step.x * RPI_TILE_SIDE / 2, tile->step.y * RPI_TILE_SIDE / 2};
    rpi_rect rect = {{tile->middle.x - half.x, tile->middle.y - half.y},
                     {tile->middle.x + half.x, tile->middle.y + half.y}};
    find_uncut_depths(tile, viewpoint, rect);
    bool hits_splats = viewpoint->query.scene->splat_count && !viewpoint->query.splats_only_hide;
    bool draws =
        suits_raster(&viewpoint->query.filter) && !hits_splats && tile->sure_from < tile->sure_to;
    rpi_frustum frustum;
    rpi_frustum_of_rect(&frustum, viewpoint, rect);
    frustum.count = draws ? frustum.count : 4;

    tile_visitor drawing = {.viewpoint = viewpoint, .tile = tile};
    rpi_visitor_init(&drawing.visitor, draws ? &drawing_hooks : &looking_hooks, &viewpoint->query,
                     &frustum);
    drawing.visitor.dimensions = RPI_DIMENSION_SURFACES | (hits_splats ? RPI_DIMENSION_POINTS : 0);
    drawing.visitor.takes_blockers = true;
    drawing.winds_down = vec3_dot(vec3_cross(vec3_normalize(frustum.planes[0].normal),
                                             vec3_normalize(frustum.planes[2].normal)),
                                  view->depth) > 0;
    drawing.slopes = (rp_vec2){vec3_magnitude(rpi_view_column(view, tile->middle.x).normal),
                               vec3_magnitude(rpi_view_row(view, tile->middle.y).normal)};
    tile->state = !tile->raster.scatter ? RPI_TILE_EMPTY
                  : draws               ? RPI_TILE_DRAWN
                                        : RPI_TILE_UNDRAWN;
    tile->raster.least_depth = view->perspective ? 0 : -FLT_MAX;
    tile->raster.work_left = MOST_WORK;
    if (tile->state == RPI_TILE_DRAWN) {
        follow_raster(&drawing);
    }
    if (tile->state != RPI_TILE_UNDRAWN) {
        rpi_visit_scene(&drawing.visitor);
    }
}

uint32_t rpi_sure_samples(const rpi_tile *tile, const rpi_raster_block *block, uint32_t *missed) {
    const float4 from = float4_splat((float)tile->sure_from),
                 to = float4_splat((float)tile->sure_to);
    uint32_t unsure = 0;
    *missed = 0;
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += 4) {
        float4 nearest = float4_load(block->nearest + at);
        *missed |= float4_at_most(float4_splat(FLT_MAX), nearest) << at;
        unsure |= (float4_at_most(float4_min(float4_load(block->second + at), to),
                                  float4_load(block->surely_by + at)) |
                   float4_at_most(nearest, from))
                  << at;
    }
    return unsure ^ rpi_low_bits(RPI_WIDTH);
}
