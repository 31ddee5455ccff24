#include "query/occlusion/occlusion.h"

#include "query/ray/splats.h"

/* A sample, as its ray's search sees it. */
typedef struct target {
    rp_vec3 from_eye;
    double t, tolerance, far_t;
} target;

/* A surface that the sample lies on does not hide it. */
static void note_occluder(rpi_ray_search *search, const rpi_found *found) {
    const target *sample = search->context;
    double along = fabs(sample->t - found->crossing.t);
    double across =
        along * fabs(vec3_dot(vec3_normalize(found->crossing.normal), search->ray.direction));
    if (!found->on_triangle) {
        search->done = across > sample->tolerance;
        return;
    }
    rpi_triangle triangle = rpi_found_triangle(search, found);
    rp_vec3 *corners = triangle.corners,
            origin = vec3_sub(triangle.placement->origin, search->query->view->eye), weights;
    double largest = vec3_largest(
        vec3_max(vec3_max(vec3_abs(corners[0]), vec3_abs(corners[1])), vec3_abs(corners[2])));
    double tolerance = max_double(sample->tolerance, rpi_on_tolerance(triangle.placement, largest));
    search->done = across > 2 * tolerance; /* even from its plane */
    for (int i = 0; i < 3 && !search->done; i++) {
        corners[i] =
            vec3_sub(vec3_add(rpi_affine_direction(triangle.placement, corners[i]), origin),
                     sample->from_eye);
    }
    search->done =
        search->done || vec3_length(rpi_closest_on_triangle(corners, &weights)) > tolerance;
}

static bool is_behind_splats(const rpi_viewpoint *viewpoint, rpi_tier tier, rpi_sample sample) {
    rp_ray ray;
    double t;
    return !rpi_view_ray_to(&viewpoint->view, sample.from_eye, &ray, &t) ||
           rpi_splats_hide(&viewpoint->query, &ray, tier, t,
                           rpi_tolerance_in_view(&viewpoint->view, sample));
}

/* The last two are room for each of the samples in `mask`. */
static uint32_t clear_of_surfaces(rpi_occlusion *occlusion, rpi_tier own, const rpi_sample *samples,
                                  uint32_t mask, rpi_ray_search *searches, target *targets) {
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    uint32_t count = 0, places[RPI_WIDTH];
    RPI_EACH_BIT(i, mask) {
        target *sample = &targets[count];
        sample->from_eye = samples[i].from_eye;
        sample->tolerance = rpi_tolerance_in_view(&viewpoint->view, samples[i]);
        if (rpi_view_ray_to(&viewpoint->view, sample->from_eye, &searches[count].ray, &sample->t)) {
            sample->far_t = searches[count].ray.t_max;
            places[count++] = i;
        } else {
            mask ^= 1U << i;
        }
    }
    for (rpi_tier tier = rpi_first_tier(&viewpoint->query); tier <= own && count; tier++) {
        uint32_t searching = 0;
        for (uint32_t i = 0; i < count; i++) {
            /* What is nearer to the sample than its tolerance is what it lies on. */
            rpi_ray_search *search = &searches[i];
            search->ray.t_max =
                tier == own ? targets[i].t - 0.75 * targets[i].tolerance : targets[i].far_t;
            rpi_search_begin(search, &viewpoint->query);
            search->tier = tier;
            search->offer = note_occluder;
            search->context = &targets[i];
            search->done |= !(mask >> places[i] & 1) || search->ray.t_min > search->ray.t_max;
            searching |= (uint32_t)!search->done << i;
        }
        rpi_search_group(searches, count, &occlusion->coherence);
        RPI_EACH_BIT(i, searching) {
            mask &= ~((uint32_t)searches[i].done << places[i]);
        }
    }
    return mask;
}

/* A snap asks about one sample at a time, from deep in its stack. */
static RPI_NOINLINE uint32_t clear_one(rpi_occlusion *occlusion, rpi_tier own,
                                       const rpi_sample *samples, uint32_t mask) {
    rpi_ray_search search;
    target sample;
    return clear_of_surfaces(occlusion, own, samples, mask, &search, &sample);
}

static RPI_NOINLINE uint32_t clear_many(rpi_occlusion *occlusion, rpi_tier own,
                                        const rpi_sample *samples, uint32_t mask) {
    rpi_ray_search searches[RPI_WIDTH];
    target targets[RPI_WIDTH];
    return clear_of_surfaces(occlusion, own, samples, mask, searches, targets);
}

static uint32_t samples_in_view(const rpi_viewpoint *viewpoint, const rpi_sample *samples,
                                uint32_t count, rp_vec2 *places) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (rpi_is_uncut(viewpoint, samples[i].from_eye)) {
            places[i] = rpi_view_window(&viewpoint->view, samples[i].from_eye);
            mask |= (uint32_t)rpi_view_contains(&viewpoint->view, places[i]) << i;
        }
    }
    return mask;
}

/* Of those in `mask`. No surface hides those in `clear`. */
static uint32_t unhidden_samples(rpi_occlusion *occlusion, const rpi_object *object,
                                 const rpi_sample *samples, uint32_t mask, uint32_t clear) {
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    const rp_scene *scene = viewpoint->query.scene;
    rpi_tier tier = rpi_tier_of(&viewpoint->query, object);
    bool is_point = rpi_dimension_of(object->geometry->kind) == RPI_DIMENSION_POINTS;
    uint32_t unsure = scene->surface_count ? mask & ~clear : 0;
    if (unsure) {
        mask = (mask & clear) |
               (unsure & (unsure - 1) ? clear_many : clear_one)(occlusion, tier, samples, unsure);
    }
    RPI_EACH_BIT(i, is_point && scene->sized_count ? mask : 0) {
        mask ^= (uint32_t)rpi_is_behind_disc(occlusion, tier, samples[i].from_eye) << i;
    }
    RPI_EACH_BIT(i, scene->splat_count ? mask : 0) {
        mask ^= (uint32_t)is_behind_splats(viewpoint, tier, samples[i]) << i;
    }
    return mask;
}

uint32_t rpi_visible_samples(rpi_occlusion *occlusion, const rpi_object *object,
                             const rpi_sample *samples, uint32_t count) {
    rp_vec2 places[RPI_WIDTH];
    return unhidden_samples(occlusion, object, samples,
                            samples_in_view(occlusion->viewpoint, samples, count, places), 0);
}

static RPI_NOINLINE void draw_on_batch(rpi_occlusion *occlusion, uint32_t slot,
                                       const rpi_sample_batch *batch, uint32_t *masks,
                                       uint32_t *clear) {
    enum { FEWEST_WORTH_DRAWING = 2 * RPI_WIDTH };
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    rp_vec2 places[RPI_MOST_SAMPLES];
    uint32_t any = 0;
    for (uint32_t first = 0; first < batch->count; first += RPI_WIDTH) {
        any |= masks[first / RPI_WIDTH] =
            samples_in_view(viewpoint, batch->samples + first,
                            rpi_min(batch->count - first, RPI_WIDTH), places + first);
    }
    if (any && batch->count >= FEWEST_WORTH_DRAWING && viewpoint->query.scene->surface_count &&
        rpi_is_worth_trying(&occlusion->drawing)) {
        rpi_note_attempt(&occlusion->drawing,
                         rpi_draw_on_samples(viewpoint, slot, batch, places, masks, clear));
    }
}

void rpi_visible_in_batch(rpi_occlusion *occlusion, uint32_t slot, const rpi_sample_batch *batch,
                          uint32_t masks[RPI_WIDTH]) {
    const rpi_object *object = rpi_object_at(occlusion->viewpoint->query.scene, slot);
    uint32_t clear[RPI_WIDTH] = {0};
    draw_on_batch(occlusion, slot, batch, masks, clear);
    for (size_t group = 0; group * RPI_WIDTH < batch->count; group++) {
        masks[group] = unhidden_samples(occlusion, object, batch->samples + group * RPI_WIDTH,
                                        masks[group], clear[group]);
    }
}
