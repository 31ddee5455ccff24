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

static double tolerance_in_view(const rpi_view *view, rpi_sample sample) {
    const double doubles = 0x1p-46; /* the rounding of a sample, as a share of its coordinates */
    return sample.tolerance + doubles * (vec3_largest(view->eye) + vec3_largest(sample.from_eye));
}

static bool is_behind_splats(const rpi_viewpoint *viewpoint, rpi_tier tier, rpi_sample sample) {
    rp_ray ray;
    double t;
    return !rpi_view_ray_to(&viewpoint->view, sample.from_eye, &ray, &t) ||
           rpi_splats_hide(&viewpoint->query, &ray, tier, t,
                           tolerance_in_view(&viewpoint->view, sample));
}

static RPI_NOINLINE uint32_t clear_of_surfaces(rpi_occlusion *occlusion, rpi_tier own,
                                               const rpi_sample *samples, uint32_t mask) {
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    rpi_ray_search searches[RPI_WIDTH];
    target targets[RPI_WIDTH];
    uint32_t count = 0, places[RPI_WIDTH];
    RPI_EACH_BIT(i, mask) {
        target *sample = &targets[count];
        sample->from_eye = samples[i].from_eye;
        sample->tolerance = tolerance_in_view(&viewpoint->view, samples[i]);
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

uint32_t rpi_visible_samples(rpi_occlusion *occlusion, const rpi_object *object,
                             const rpi_sample *samples, uint32_t count) {
    const rpi_viewpoint *viewpoint = occlusion->viewpoint;
    const rp_scene *scene = viewpoint->query.scene;
    rpi_tier tier = rpi_tier_of(&viewpoint->query, object);
    bool is_point = rpi_dimension_of(object->geometry->kind) == RPI_DIMENSION_POINTS;
    uint32_t mask = 0;
    for (uint32_t i = 0; i < count; i++) {
        mask |=
            (uint32_t)(rpi_is_uncut(viewpoint, samples[i].from_eye) &&
                       rpi_view_contains(&viewpoint->view,
                                         rpi_view_window(&viewpoint->view, samples[i].from_eye)))
            << i;
    }
    mask = scene->surface_count ? clear_of_surfaces(occlusion, tier, samples, mask) : mask;
    RPI_EACH_BIT(i, is_point && scene->sized_count ? mask : 0) {
        mask ^= (uint32_t)rpi_is_behind_disc(occlusion, tier, samples[i].from_eye) << i;
    }
    RPI_EACH_BIT(i, scene->splat_count ? mask : 0) {
        mask ^= (uint32_t)is_behind_splats(viewpoint, tier, samples[i]) << i;
    }
    return mask;
}
