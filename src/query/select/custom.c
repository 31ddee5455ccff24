/* Selecting among the faces of custom shapes. Only rays can be asked of them, so they are sampled
 * at the pixel centres that their boxes cover. */
#include "kernel/traverse_frustum.h"
#include "query/select/job.h"

typedef struct custom_sampler {
    const rpi_job *job;
    const rpi_query *query;
    rpi_instance instance;
    rp_selection faces;
    bool marking;   /* or else unmarking */
    bool in_region; /* the present ray */
    rp_status status;
} custom_sampler;

static bool needs_no_more(const custom_sampler *sampler) {
    bool marked = sampler->faces.count != 0;
    return sampler->status != RP_OK ||
           (sampler->marking ? marked && sampler->faces.element == RP_ELEMENT_OBJECTS : !marked);
}

static void note_custom_hit(rpi_ray_search *search, const rpi_found *found) {
    custom_sampler *sampler = search->context;
    const rpi_viewpoint *viewpoint = &sampler->job->viewpoint;
    rp_vec3 from_eye = vec3_along(vec3_sub(search->ray.origin, viewpoint->view.eye),
                                  search->ray.direction, found->crossing.t);
    if (sampler->marking || !sampler->in_region || !rpi_is_uncut(viewpoint, from_eye)) {
        sampler->status = rp_selection_edit(
            &sampler->faces, sampler->marking ? RP_SELECT_ADD : RP_SELECT_SUBTRACT, 1,
            rpi_job_element(sampler->job, sampler->instance.geometry, found->primitive));
    }
    search->done = needs_no_more(sampler);
}

static void sample_custom_at(custom_sampler *sampler, rp_vec2 window) {
    const rpi_job *job = sampler->job;
    const rpi_instance *instance = &sampler->instance;
    rpi_ray_search search = {.context = sampler};
    sampler->in_region = rpi_region_holds(&job->region, window);
    if (needs_no_more(sampler) || (sampler->marking && !sampler->in_region) ||
        !rpi_view_ray(&job->viewpoint.view, window, &search.ray)) {
        return;
    }
    if (!sampler
             ->marking) { /* from before the box, since what the near plane cuts off counts too */
        rpi_affine from_ray = instance->placement;
        from_ray.origin = vec3_sub(from_ray.origin, search.ray.origin);
        search.ray.t_min =
            -2 * vec3_length(rpi_reach_of(&from_ray, rpi_geometry_bounds(instance->geometry)));
        search.ray.t_max = INFINITY;
    }
    if (!sampler->marking || !job->visible) {
        rpi_search_begin(&search, sampler->query);
        search.offer = note_custom_hit;
        rpi_search_object(&search, instance->slot);
    } else if (rpi_find_nearest(&search, sampler->query) && search.best.slot == instance->slot) {
        note_custom_hit(&search, &search.best);
    }
}

static rp_status sample_custom_in(custom_sampler *sampler, rpi_rect rect, double share) {
    const rpi_view *view = &sampler->job->viewpoint.view;
    rpi_pixels pixels = {0, 0, 0, 0};
    RPI_TRY(rpi_rect_is_empty(rect) ? RP_OK : rpi_pixels_within(view, rect, &pixels));
    for (int32_t row = pixels.top; row < pixels.bottom && !needs_no_more(sampler); row++) {
        RPI_TRY((row - pixels.top) % 32 == 31 ? rpi_job_report(sampler->job, share) : RP_OK);
        for (int32_t column = pixels.left; column < pixels.right; column++) {
            sample_custom_at(sampler, rpi_pixel_centre(view, column, row));
        }
    }
    return sampler->status;
}

/* All of the viewport and a pixel more, unless all its corners are before the eye. */
static rpi_rect rect_of_box(const rpi_viewpoint *viewpoint, const rpi_affine *transform, rp_box box,
                            bool *uncut) {
    const rpi_view *view = &viewpoint->view;
    rpi_rect most = rpi_rect_padded((rpi_rect){view->low, view->high}, 1 / view->pixel_ratio);
    rp_vec2 windows[8];
    bool before_eye = *uncut = true;
    for (int i = 0; i < 8; i++) {
        rp_vec3 corner = rpi_affine_point(transform, vec3(i & 1 ? box.max.x : box.min.x,
                                                          i & 2 ? box.max.y : box.min.y,
                                                          i & 4 ? box.max.z : box.min.z));
        windows[i] = rpi_view_window(view, corner);
        before_eye &= rpi_plane_at(view->w, corner) > 0;
        *uncut &= rpi_is_uncut(viewpoint, corner);
    }
    return before_eye ? rpi_rect_overlap(rpi_rect_around(windows, 8), most) : most;
}

static rp_status select_custom(custom_sampler *sampler, double share) {
    const rpi_job *job = sampler->job;
    const rpi_affine *transform = &sampler->instance.transform;
    rp_box box = rpi_geometry_bounds(sampler->instance.geometry);
    bool uncut;
    rpi_rect drawn = rect_of_box(&job->viewpoint, transform, box, &uncut);

    /* Two more rays find a shape, or serve a region, that lies between pixel centres. */
    sample_custom_at(sampler, rpi_view_window(&job->viewpoint.view,
                                              rpi_affine_point(transform, rpi_box_centre(box))));
    sample_custom_at(sampler,
                     rpi_vec2_between(job->region.bounds.low, job->region.bounds.high, 0.5));
    RPI_TRY(sample_custom_in(sampler, rpi_rect_overlap(drawn, job->region.bounds), share));
    if (!job->enclosed || (uncut && rpi_region_cover(&job->region, drawn) == RPI_INSIDE)) {
        return RP_OK;
    }
    /* What the filter takes away must be enclosed too. */
    const rpi_query unfiltered = {.scene = rpi_job_scene(job)};
    custom_sampler unmarking = *sampler;
    unmarking.query = &unfiltered;
    unmarking.marking = false;
    rp_status status = sample_custom_in(&unmarking, drawn, share);
    sampler->faces = unmarking.faces;
    return status;
}

rp_status rpi_mark_custom_shapes(rpi_job *job) {
    for (uint32_t i = 0; i < job->candidate_count; i++) {
        rpi_entry *entry = job->candidates[i];
        if (rpi_job_object(job, entry)->geometry->kind != RPI_CUSTOM) {
            continue;
        }
        double share = (double)i / job->candidate_count;
        custom_sampler sampler = {job, &job->viewpoint.query,
                                  .faces = {.host = job->found.host, .element = job->found.element},
                                  .marking = true};
        rpi_instance_init(&sampler.instance, sampler.query, rpi_slot_in(entry->object),
                          job->viewpoint.view.eye);
        rp_status status = select_custom(&sampler, share);
        rpi_entry *faces = rpi_selection_find(&sampler.faces, 1);
        if (faces) { /* its words change hands */
            rpi_entry empty = *entry;
            *entry = *faces;
            entry->object = empty.object;
            entry->count = 0;
            *faces = empty;
        }
        rp_selection_clear(&sampler.faces);
        RPI_TRY(status == RP_OK ? rpi_job_report(job, share) : status);
    }
    return RP_OK;
}
