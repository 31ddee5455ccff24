/* A point with a size is a disc. It hides the points whose centres it covers and that lie more than
 * its own width behind it. */
#include "query/occlusion/occlusion.h"

/* Window units: more than a window point loses as a float, in a window of up to 16,384. */
#define DISC_ROUNDING 0x1p-9

/* Visits the discs that may hide points of one tier. */
typedef struct disc_visit {
    rpi_visitor visitor;
    const rpi_viewpoint *viewpoint;
    rpi_tier tier;
    rpi_projection projection;
    rpi_rim rim;
    double widest;       /* the radius of those met so far, while the discs are measured */
    rpi_disc_grid *grid; /* to draw; or else the point to hide, and the disc that does: */
    rp_vec2 window;
    rp_vec3 axis;
    double distance;
    rpi_disc found;
} disc_visit;

typedef struct exact_disc {
    rp_vec2 window;
    double radius, distance, width;
    bool on_top;
} exact_disc;

static bool enter_cloud(rpi_visitor *visitor) {
    disc_visit *visit = (disc_visit *)visitor;
    const rpi_instance *instance = &visitor->instance;
    visit->rim = rpi_rim_of(visitor->query, instance->slot);
    if (instance->slot != RPI_NONE &&
        ((visit->rim.fixed == 0 && visit->rim.at_unit_w == 0) ||
         rpi_tier_of(visitor->query, instance->object) > visit->tier)) {
        return false;
    }
    if (!visit->grid) {
        /* Depths are taken a disc's width farther on, which is where it begins to hide. */
        const rpi_view *view = visitor->query->view;
        double per_w =
            instance->slot == RPI_NONE ? 0 : instance->object->pixel_size * view->world_per_pixel;
        rpi_projection_init(&visit->projection, view, visit->window,
                            rpi_plane_mix((rp_plane){visit->axis, 0}, view->w, per_w),
                            &instance->transform, visitor->bounds);
    }
    return true;
}

static exact_disc disc_of(const disc_visit *visit, const rpi_primitive *point) {
    const rpi_view *view = &visit->viewpoint->view;
    const rpi_object *object = point->instance->object;
    double radius = rpi_rim_at(visit->rim, view, point->corners[0]);
    return (exact_disc){rpi_view_window(view, point->corners[0]), radius,
                        rpi_view_distance(view, point->corners[0]),
                        2 * radius * view->world_per_pixel *
                            rpi_plane_at(view->w, point->corners[0]),
                        rpi_tier_of(&visit->viewpoint->query, object) < visit->tier};
}

static bool is_drawn(const disc_visit *visit, const rpi_primitive *point, const exact_disc *disc) {
    const rpi_viewpoint *viewpoint = visit->viewpoint;
    if (!rpi_is_uncut(viewpoint, point->corners[0]) ||
        !rpi_view_contains(&viewpoint->view, disc->window)) {
        return false;
    }
    if (!viewpoint->query.filter.accept) {
        return true;
    }
    rp_hit hit;
    rpi_describe_seen(&hit, &viewpoint->view, point, vec3(1, 0, 0), point->corners[0]);
    return rpi_filter_keeps(&viewpoint->query, point->instance->object, &hit);
}

/* Its radius allows for its rounding; its `beyond` is within RPI_BOX_SLACK. */
static rpi_disc rounded(const exact_disc *disc) {
    double rounding =
        DISC_ROUNDING + FLT_EPSILON * (fabs(disc->window.x) + fabs(disc->window.y) + disc->radius);
    return (rpi_disc){(float)disc->window.x, (float)disc->window.y,
                      (float)max_double(disc->radius - rounding, 0),
                      disc->on_top ? -FLT_MAX : (float)(disc->distance + disc->width)};
}

static float surely_before(double distance) {
    return (float)(distance - RPI_BOX_SLACK * fabs(distance) - FLT_MIN);
}

/* ---- One point ---- */

/* Those over the point come first, from the front: they are the likeliest to hide its neighbours
 * too. */
static void bound_discs(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)node;
    const disc_visit *visit = (const disc_visit *)visitor;
    double latest = rpi_first_tier(visitor->query) < visit->tier ? INFINITY : visit->distance;
    rpi_drawn_boxes drawn;
    rpi_project_boxes(&visit->projection, boxes, &drawn);
    RPI_EACH_BIT(i, boxes->wanted) {
        double radius = rpi_rim_in_box(visit->rim, &visit->projection, &drawn, i);
        boxes->ranks[i] =
            drawn.gap[i] > radius / 2 ? drawn.gap[i] : rpi_rank_under_cursor(drawn.depth[i]);
        boxes->wanted ^= (uint32_t)(drawn.gap[i] > radius || drawn.depth[i] > latest) << i;
    }
}

static void try_disc(rpi_visitor *visitor, const rpi_primitive *point, bool inside) {
    (void)inside;
    disc_visit *visit = (disc_visit *)visitor;
    exact_disc disc = disc_of(visit, point);
    if ((disc.on_top || visit->distance - disc.distance > disc.width) &&
        vec3_length(vec3(disc.window.x - visit->window.x, disc.window.y - visit->window.y, 0)) <=
            disc.radius &&
        is_drawn(visit, point, &disc)) {
        visit->found = rounded(&disc);
        visitor->done = true;
    }
}

static void visit_discs(disc_visit *visit, const rpi_visit_hooks *hooks,
                        const rpi_viewpoint *viewpoint, rpi_rect rect) {
    rpi_frustum frustum;
    rpi_frustum_of_rims(&frustum, viewpoint, rect);
    if (hooks->bound ==
        bound_discs) { /* it culls by a circle, which leaves the sides nothing to do */
        frustum.count = viewpoint->cuts.count;
        memcpy(frustum.planes, viewpoint->cuts.planes, frustum.count * sizeof(rp_plane));
    }
    rpi_visitor_init(&visit->visitor, hooks, &viewpoint->query, &frustum);
    visit->viewpoint = viewpoint;
    visit->visitor.dimensions = RPI_DIMENSION_POINTS;
    visit->visitor.takes_blockers = true;
    rpi_visit_scene(&visit->visitor);
    visit->visitor.frustum = NULL;
}

bool rpi_recent_discs_hide(const rpi_recent_discs *recent, rpi_tier tier, rpi_rect rect,
                           double distance) {
    float4 left = float4_splat((float)rect.low.x), right = float4_splat((float)rect.high.x);
    float4 top = float4_splat((float)rect.low.y), bottom = float4_splat((float)rect.high.y),
           before = float4_splat(surely_before(distance));
    uint32_t count = recent->tier == tier ? rpi_min(recent->count, RPI_RECENT_DISCS) : 0;
    for (uint32_t first = 0; first < count; first += RPI_WIDTH) {
        float4 shortfall = float4_splat(0); /* negative where a disc is wide and near enough */
        RPI_UNROLL
        for (uint32_t i = 0; i < RPI_WIDTH; i += 4) {
            float4 x = float4_load(recent->x + first + i), y = float4_load(recent->y + first + i),
                   radius = float4_load(recent->radius + first + i);
            x = float4_max(float4_sub(x, left), float4_sub(right, x));
            y = float4_max(float4_sub(y, top), float4_sub(bottom, y));
            shortfall =
                float4_min(float4_max(float4_sub(float4_load(recent->beyond + first + i), before),
                                      float4_sub(float4_mul_add(x, x, float4_mul(y, y)),
                                                 float4_mul(radius, radius))),
                           shortfall);
        }
        if (float4_at_most(float4_splat(0), shortfall) != 15) {
            return true;
        }
    }
    return false;
}

static void remember_disc(rpi_recent_discs *recent, rpi_tier tier, rpi_disc disc) {
    if (recent->tier != tier) {
        *recent = (rpi_recent_discs){.tier = tier};
    }
    uint32_t at = recent->count++ % RPI_RECENT_DISCS;
    recent->x[at] = disc.x;
    recent->y[at] = disc.y;
    recent->radius[at] = disc.radius;
    recent->beyond[at] = disc.beyond;
}

/* ---- A grid ---- */

static uint32_t cell_at(const rpi_disc_grid *grid, double offset, uint32_t count) {
    return (uint32_t)clamp_double(offset * grid->scale, 0, count - 1);
}

static void draw_disc(rpi_visitor *visitor, const rpi_primitive *point, bool inside) {
    (void)inside;
    const disc_visit *visit = (const disc_visit *)visitor;
    const rpi_disc_grid *grid = visit->grid;
    exact_disc disc = disc_of(visit, point);
    rpi_disc drawn = rounded(&disc),
             *cell =
                 &grid->cells[(size_t)cell_at(grid, disc.window.y - grid->rect.low.y, grid->rows) *
                                  grid->columns +
                              cell_at(grid, disc.window.x - grid->rect.low.x, grid->columns)];
    if (drawn.beyond < cell->beyond && is_drawn(visit, point, &disc)) {
        *cell = drawn;
    }
}

static void bound_wider_discs(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)node;
    const disc_visit *visit = (const disc_visit *)visitor;
    rpi_drawn_boxes drawn;
    rpi_project_boxes(&visit->projection, boxes, &drawn);
    RPI_EACH_BIT(i, boxes->wanted) {
        double radius = rpi_rim_in_box(visit->rim, &visit->projection, &drawn, i);
        boxes->ranks[i] = (float)-min_double(radius, FLT_MAX);
        boxes->wanted ^= (uint32_t)(radius <= visit->widest) << i;
    }
}

static void measure_disc(rpi_visitor *visitor, const rpi_primitive *point, bool inside) {
    (void)inside;
    const double spare = 1.0625; /* so that those of nearly the same size are passed over */
    disc_visit *visit = (disc_visit *)visitor;
    exact_disc disc = disc_of(visit, point);
    if (disc.radius > visit->widest && is_drawn(visit, point, &disc)) {
        visit->widest = spare * disc.radius;
    }
}

/* A radius that none of the discs which reach into a rectangle needs more of. */
static double widest_disc(const rpi_viewpoint *viewpoint, rpi_rect rect) {
    static const rpi_visit_hooks hooks = {
        .enter = enter_cloud, .bound = bound_wider_discs, .test = measure_disc};
    const rp_vec2 half = viewpoint->view.half;
    disc_visit visit = {.tier = RPI_ORDINARY,
                        .window = rect.low,
                        .widest = viewpoint->query.scene->largest_pixel_size / 2};
    if (viewpoint->query.scene->world_sized_count) {
        visit_discs(&visit, &hooks, viewpoint, rpi_rect_padded(rect, visit.widest + DISC_ROUNDING));
    }
    return min_double(visit.widest, 2 * (fabs(half.x) + fabs(half.y)));
}

rp_status rpi_disc_grid_draw(rpi_disc_grid *grid, const rpi_viewpoint *viewpoint, rpi_rect rect,
                             const rp_host *host) {
    enum { MOST_CELLS_ACROSS = 2048 };
    static const rpi_visit_hooks hooks = {.enter = enter_cloud, .test = draw_disc};
    double radius = grid->radius = widest_disc(viewpoint, rect);
    grid->rect = rpi_rect_padded(rect, radius + DISC_ROUNDING);
    grid->scale =
        1 / max_double(0.7 * radius, rpi_rect_longer_side(grid->rect) / MOST_CELLS_ACROSS);
    grid->columns = (uint32_t)((grid->rect.high.x - grid->rect.low.x) * grid->scale) + 1;
    grid->rows = (uint32_t)((grid->rect.high.y - grid->rect.low.y) * grid->scale) + 1;
    grid->cells = rpi_allocate(host, (size_t)grid->columns * grid->rows, sizeof *grid->cells);
    RPI_TRY(grid->cells ? RP_OK : RP_ERROR_MEMORY);
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        grid->cells[i] = (rpi_disc){.beyond = INFINITY};
    }
    visit_discs(&(disc_visit){.tier = RPI_ORDINARY, .grid = grid}, &hooks, viewpoint, grid->rect);
    return RP_OK;
}

typedef enum grid_verdict { SHOWS, HIDDEN, IN_DOUBT } grid_verdict;

static grid_verdict look_in_grid(const rpi_disc_grid *grid, rp_vec2 window, double distance) {
    double radius = grid->radius + DISC_ROUNDING;
    rp_vec2 at = rpi_vec2_sub(window, grid->rect.low);
    uint32_t left = cell_at(grid, at.x - radius, grid->columns),
             right = cell_at(grid, at.x + radius, grid->columns);
    float before = surely_before(distance), after = -surely_before(-distance), x = (float)window.x,
          y = (float)window.y;
    bool hidden = false, in_doubt = false;
    for (uint32_t row = cell_at(grid, at.y - radius, grid->rows),
                  last = cell_at(grid, at.y + radius, grid->rows);
         row <= last && !hidden; row++) {
        const rpi_disc *cells = grid->cells + (size_t)row * grid->columns;
        for (const rpi_disc *disc = cells + left; disc <= cells + right; disc++) {
            in_doubt |= disc->beyond <= after;
            hidden |= (disc->beyond <= before) &
                      ((disc->x - x) * (disc->x - x) + (disc->y - y) * (disc->y - y) <
                       disc->radius * disc->radius);
        }
    }
    return hidden ? HIDDEN : in_doubt ? IN_DOUBT : SHOWS;
}

bool rpi_is_behind_disc(rpi_occlusion *occlusion, rpi_tier tier, rp_vec3 from_eye) {
    static const rpi_visit_hooks hooks = {
        .enter = enter_cloud, .bound = bound_discs, .test = try_disc};
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    double radius = viewpoint->query.scene->largest_pixel_size / 2 + DISC_ROUNDING;
    disc_visit visit;
    visit.tier = tier;
    visit.grid = NULL;
    visit.window = rpi_view_window(&viewpoint->view, from_eye);
    visit.distance = rpi_view_distance(&viewpoint->view, from_eye);
    grid_verdict verdict = occlusion->grid && tier == RPI_ORDINARY
                               ? look_in_grid(occlusion->grid, visit.window, visit.distance)
                               : IN_DOUBT;
    if (verdict != IN_DOUBT ||
        rpi_recent_discs_hide(&occlusion->recent, tier, (rpi_rect){visit.window, visit.window},
                              visit.distance)) {
        return verdict != SHOWS;
    }
    visit.axis = rpi_distance_axis(&viewpoint->view, vec3_divide(from_eye, visit.distance));
    visit_discs(&visit, &hooks, viewpoint, rpi_square_around(visit.window, radius));
    if (visit.visitor.done) {
        remember_disc(&occlusion->recent, tier, visit.found);
    }
    return visit.visitor.done;
}
