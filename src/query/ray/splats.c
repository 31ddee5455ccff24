#include "query/ray/splats.h"

#include "geometry/splats.h"
#include "query/primitive.h"

/* Shares of the light. */
#define LIGHT_AT_HIT 0.5
#define LEAST_LIGHT_SEEN 0.1

/* A splat that takes light from the ray. */
typedef struct dimmer {
    double t, transmittance;
    rp_id object;
    uint32_t splat;
} dimmer;

/* One traversal, which takes the dimmers after one and up to another, in no set order. */
typedef struct light_trace {
    rpi_ray_search search;
    void (*take)(struct light_trace *trace, const dimmer *met);
    dimmer after, until;
    double light;
} light_trace;

static bool dims_earlier(const dimmer *a, const dimmer *b) {
    return a->t != b->t             ? a->t < b->t
           : a->object != b->object ? a->object < b->object
                                    : a->splat < b->splat;
}

/* Every splat that acts at this t comes before it. */
static dimmer last_at(double t) {
    return (dimmer){.t = t, .object = UINT64_MAX};
}

static void begin_trace(light_trace *trace, const rpi_query *query, const rp_ray *ray,
                        rpi_tier tier, dimmer until) {
    trace->search.query = query;
    trace->search.ray = *ray;
    trace->search.tier = tier;
    trace->after = (dimmer){.t = ray->t_min};
    trace->until = until;
    trace->light = 1;
}

static void run_trace(light_trace *trace, void take(light_trace *, const dimmer *)) {
    rpi_ray_search *search = &trace->search;
    trace->take = take;
    search->ray.t_min = trace->after.t;
    search->limit = trace->until.t;
    search->done = search->limit < search->ray.t_min;
    rpi_kernels_of(search->query->scene)->traverse_splats(search);
}

/* ---- One splat ---- */

bool rpi_splat_ray_init(rpi_splat_ray *local, const rpi_ray_search *search, uint32_t slot) {
    const rpi_object *object = rpi_object_at(search->query->scene, slot);
    if (!rpi_shape_invert(&object->placement, &local->inverse)) {
        return false;
    }
    rp_vec3 direction = rpi_rows_times(local->inverse.rows, search->ray.direction);
    local->mesh = &object->geometry->mesh;
    local->slot = slot;
    local->origin =
        rpi_rows_times(local->inverse.rows, vec3_sub(search->ray.origin, object->placement.origin));
    local->speed = rpi_power_of_two_below(max_double(vec3_largest(direction), DBL_MIN));
    local->direction = vec3_divide(direction, local->speed);
    return true;
}

/* Its t is that of the world ray. */
RPI_INLINE bool pass_splat(const rpi_splat_ray *local, uint32_t splat, rpi_splat_pass *pass) {
    const double rounding = 1 + 0x1p-30; /* so that the ball never decides */
    rp_vec3 offset =
        vec3_sub(vec3_from_floats(rpi_mesh_position(local->mesh, splat)), local->origin);
    double foot = vec3_dot(offset, local->direction) / vec3_dot(local->direction, local->direction);
    double radius = rounding * rpi_splat_radius(local->mesh->splats, splat);
    offset = vec3_along(offset, local->direction, -foot);
    if (!(vec3_dot(offset, offset) <= radius * radius) ||
        !rpi_splat_cross(local->mesh->splats, splat, offset, local->direction, pass)) {
        return false;
    }
    pass->t = (foot + pass->t) / local->speed + 0.0;
    return isfinite(pass->t);
}

static rpi_found found_splat(const rpi_splat_ray *local, uint32_t splat,
                             const rpi_splat_pass *pass) {
    return (rpi_found){.crossing = {.t = pass->t,
                                    .weights = {1, 0, 0},
                                    .normal = rpi_inverse_normal(&local->inverse, pass->normal),
                                    .against = true},
                       .slot = local->slot,
                       .primitive = splat,
                       .vertices = {splat, splat, splat}};
}

static bool keeps_splat(const rpi_ray_search *search, const rpi_splat_ray *local, uint32_t splat,
                        const rpi_splat_pass *pass) {
    if (!search->query->filter.clip_count && !search->query->filter.accept) {
        return true;
    }
    rpi_found found = found_splat(local, splat, pass);
    return rpi_passes_filter(search, &found);
}

void rpi_try_splats(rpi_ray_search *search, const rpi_splat_ray *local, rpi_run splats) {
    light_trace *trace = (light_trace *)search;
    rp_id object = rpi_id_at(search->query->scene, local->slot);
    for (uint32_t i = 0; splats.order && i < rpi_min(splats.count, RPI_MOST_IN_LEAF); i++) {
        uint32_t splat = rpi_run_item(splats, i);
        rpi_prefetch(rpi_mesh_position(local->mesh, splat));
        for (int field = 0; field < RPI_SPLAT_FIELDS; field++) {
            rpi_prefetch(rpi_splat_values(local->mesh->splats, (rpi_splat_field)field, splat));
        }
    }
    for (uint32_t i = 0; i < splats.count && !search->done; i++) {
        uint32_t splat = rpi_run_item(splats, i);
        rpi_splat_pass pass;
        if (pass_splat(local, splat, &pass) && pass.t <= search->limit) {
            dimmer met = {pass.t, 1 - pass.alpha, object, splat};
            if (dims_earlier(&trace->after, &met) && !dims_earlier(&trace->until, &met) &&
                keeps_splat(search, local, splat, &pass)) {
                trace->take(trace, &met);
            }
        }
    }
}

/* ---- How much light is left ---- */

/* Any less than the least that is seen is as good as none. */
static void dim_light(light_trace *trace, const dimmer *met) {
    trace->light *= met->transmittance;
    trace->search.done = trace->light < LEAST_LIGHT_SEEN;
}

/* What is on top counts as nearer than all the rest. */
static double light_entering(const rpi_query *query, const rp_ray *ray, rpi_tier tier) {
    light_trace trace;
    if (tier != RPI_ORDINARY || !query->filter.priority_layers) {
        return 1;
    }
    begin_trace(&trace, query, ray, RPI_ON_TOP, last_at(ray->t_max));
    run_trace(&trace, dim_light);
    return trace.light;
}

typedef struct point_trace {
    light_trace trace;
    rp_vec3 point;
    double tolerance;
} point_trace;

static void dim_point(light_trace *trace, const dimmer *met) {
    const point_trace *lit = (const point_trace *)trace;
    const rpi_object *object = rpi_object_at(trace->search.query->scene, rpi_slot_in(met->object));
    rp_vec3 centre =
        rpi_affine_point(&object->placement, rpi_mesh_point(&object->geometry->mesh, met->splat));
    if (vec3_length(vec3_sub(centre, lit->point)) > lit->tolerance) {
        dim_light(trace, met);
    }
}

bool rpi_splats_hide(const rpi_query *query, const rp_ray *ray, rpi_tier tier, double t,
                     double tolerance) {
    point_trace lit;
    lit.point = rpi_ray_at(ray, t);
    lit.tolerance = tolerance;
    begin_trace(&lit.trace, query, ray, tier, (dimmer){.t = t - tolerance});
    lit.trace.light = light_entering(query, ray, tier);
    run_trace(&lit.trace, dim_point);
    return lit.trace.light < LEAST_LIGHT_SEEN;
}

/* ---- Where half of it is lost ---- */

/* A query has no memory but its stack, so it sorts the nearest few dimmers at a time, like the
 * k-buffer of Moenne-Loccoz et al. ("3D Gaussian Ray Tracing", 2024). */
enum { MOST_SORTED = 96 };

typedef struct sorting_trace {
    light_trace trace; /* its light is what is left before the first of these */
    uint32_t count;
    double light_after; /* the last of them */
    dimmer sorted[MOST_SORTED + 1];
} sorting_trace;

/* Keeps the dimmers up to the one that is hit, as far as they fit. */
static void sort_dimmer(light_trace *trace, const dimmer *met) {
    sorting_trace *nearest = (sorting_trace *)trace;
    uint32_t at = nearest->count++, kept = 0;
    for (; at && dims_earlier(met, &nearest->sorted[at - 1]); at--) {
        nearest->sorted[at] = nearest->sorted[at - 1];
    }
    nearest->sorted[at] = *met;
    double light = trace->light;
    while (kept < rpi_min(nearest->count, MOST_SORTED) && light > LIGHT_AT_HIT) {
        light *= nearest->sorted[kept++].transmittance;
    }
    nearest->count = kept;
    nearest->light_after = light;
    if (light <= LIGHT_AT_HIT || kept == MOST_SORTED) {
        trace->until = nearest->sorted[kept - 1];
        trace->search.limit = trace->until.t;
    }
}

typedef struct pivot_trace {
    light_trace trace;
    dimmer pivot;
    uint32_t count;
} pivot_trace;

/* Reservoir sampling (Vitter, "Random Sampling with a Reservoir", 1985), by a hash. */
static void draw_pivot(light_trace *trace, const dimmer *met) {
    pivot_trace *drawn = (pivot_trace *)trace;
    uint64_t hash = (met->object << 32 | met->splat) + ++drawn->count;
    for (int round = 0; round < 2; round++) {
        hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    }
    drawn->pivot = (hash >> 32) % drawn->count ? drawn->pivot : *met;
}

/* Sorting a fog of faint splats a few at a time would take quadratic time. This moves a trace's
 * start up to near the hit, by bisection as in Hoare's quickselect. */
static RPI_NOINLINE void skip_fog(light_trace *trace) {
    for (dimmer until = trace->until;;) {
        pivot_trace drawn = {.trace = *trace};
        drawn.trace.until = until;
        run_trace(&drawn.trace, draw_pivot);
        if (drawn.count <= MOST_SORTED) {
            return;
        }
        drawn.trace.until = drawn.pivot;
        run_trace(&drawn.trace, dim_light);
        if (drawn.trace.light > LIGHT_AT_HIT) {
            trace->after = drawn.pivot;
            trace->light = drawn.trace.light;
        } else if (dims_earlier(&drawn.pivot, &until)) {
            until = drawn.pivot;
        } else {
            return;
        }
    }
}

static RPI_NOINLINE bool find_hit_splat(const rpi_ray_search *search, dimmer *hit) {
    enum { ROUNDS_BETWEEN_SKIPS = 8 };
    sorting_trace nearest;
    light_trace *trace = &nearest.trace;
    begin_trace(trace, search->query, &search->ray, search->tier, last_at(search->limit));
    trace->light = light_entering(search->query, &search->ray, search->tier);
    for (uint32_t round = 1; trace->light > LIGHT_AT_HIT; round++) {
        trace->until = last_at(search->limit);
        if (round % ROUNDS_BETWEEN_SKIPS == 0) {
            skip_fog(trace);
        }
        nearest.count = 0;
        nearest.light_after = trace->light;
        run_trace(trace, sort_dimmer);
        if (nearest.light_after <= LIGHT_AT_HIT) {
            *hit = trace->until;
            return true;
        }
        if (nearest.count < MOST_SORTED) {
            break;
        }
        trace->after = trace->until;
        trace->light = nearest.light_after;
    }
    return false;
}

void rpi_search_splats(rpi_ray_search *search) {
    const rpi_query *query = search->query;
    rpi_found *best = &search->best;
    dimmer hit;
    rpi_splat_ray local;
    rpi_splat_pass pass;
    if (search->done) {
        return;
    }
    if (query->splats_only_hide) {
        if (best->slot != RPI_NONE &&
            rpi_splats_hide(query, &search->ray, search->tier, best->crossing.t,
                            rpi_object_tolerance(rpi_object_at(query->scene, best->slot)))) {
            best->slot = RPI_NONE;
        }
    } else if (find_hit_splat(search, &hit) &&
               rpi_splat_ray_init(&local, search, rpi_slot_in(hit.object)) &&
               pass_splat(&local, hit.splat, &pass)) {
        rpi_found found = found_splat(&local, hit.splat, &pass);
        rpi_offer_found(search, &found);
    }
}
