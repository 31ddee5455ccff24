/* Which passes a selection needs, and in what order. */
#include "common/sized.h"
#include "query/between/pairs.h"
#include "query/edges.h"
#include "query/select/job.h"

static rp_status read_select_options(rpi_job *job, const rp_select_options *options,
                                     uint32_t known_flags) {
    const rp_scene *scene = rpi_job_scene(job);
    RPI_TRY(SIZED_READ(rp_select_options, &job->options, options));
    if (job->options.mode > RP_SELECT_TOGGLE || job->options.reserved ||
        job->options.flags & ~(known_flags | RP_SELECT_CREASES_ONLY)) {
        return RP_ERROR_OPTION;
    }
    double angle = job->options.crease_angle;
    RPI_TRY(angle >= 0 && angle <= RP_PI ? RP_OK : RP_ERROR_ANGLE);
    job->smooth =
        job->options.flags & RP_SELECT_CREASES_ONLY && job->found.element == RP_ELEMENT_EDGES
            ? rpi_fold_of_angle(angle)
            : RPI_ANY_FOLD;
    /* A vertex that touches is enclosed, and with nothing to hide behind all is visible. */
    job->enclosed =
        job->options.flags & RP_SELECT_ENCLOSED && job->found.element != RP_ELEMENT_VERTICES;
    job->visible = job->options.flags & RP_SELECT_VISIBLE &&
                   (scene->surface_count || scene->splat_count || scene->sized_count ||
                    job->viewpoint.query.filter.accept);
    return RP_OK;
}

static rpi_job *next_pass(rpi_job *job, double share_of_rest) {
    job->done += job->share;
    job->share = (1 - job->done) * share_of_rest;
    return job;
}

static rp_status prepare_occlusion(rpi_job *job) {
    enum { FEWEST_WORTH_A_GRID = 256 };
    const rp_scene *scene = rpi_job_scene(job);
    if (scene->sized_count && job->dimensions & RPI_DIMENSION_POINTS &&
        job->primitive_count >= FEWEST_WORTH_A_GRID) {
        RPI_TRY(rpi_disc_grid_draw(&job->discs, &job->viewpoint, job->centres, &job->found.host));
    }
    return scene->surface_count ? rpi_mark_pixels(next_pass(job, 0.5)) : RP_OK;
}

static rp_status run_select_passes(rpi_job *job) {
    RPI_TRY(rpi_find_candidates(job));
    bool by_edge = job->found.element == RP_ELEMENT_EDGES;
    if ((job->visible || by_edge) && job->candidate_count && rpi_job_scene(job)->pending_count) {
        RPI_TRY(rpi_build_stand_ins(next_pass(job, 0.2)));
    }
    RPI_TRY(job->visible && job->candidate_count ? prepare_occlusion(job) : RP_OK);
    RPI_TRY(rpi_job_run_pass(next_pass(job, job->enclosed ? 0.7 : 0.95), &rpi_marking));
    if (job->viewpoint.query.filter.flags & RP_CAP && job->found.element == RP_ELEMENT_OBJECTS &&
        !job->enclosed && !job->visible) {
        RPI_TRY(rpi_job_run_pass(next_pass(job, 0.5), &rpi_cap_marking));
    }
    RPI_TRY(job->enclosed && !by_edge ? rpi_job_run_pass(next_pass(job, 0.85), &rpi_unmarking)
                                      : RP_OK);
    return job->volume ? RP_OK : rpi_mark_custom_shapes(next_pass(job, 0.99));
}

static rp_status run_region_passes(rpi_job *job) {
    const rp_scene *scene = rpi_job_scene(job);
    const rpi_view *view = &job->viewpoint.view;
    job->as_drawn = job->options.flags & RP_SELECT_AS_DRAWN && scene->sized_count;
    job->centres = job->region.bounds;
    if (job->as_drawn) {
        rpi_rect viewport = {view->low, view->high},
                 padded = rpi_rect_padded(job->region.bounds, scene->largest_pixel_size / 2);
        rpi_frustum_of_rims(&job->frustum, &job->viewpoint, rpi_rect_padded(padded, 1));
        job->centres = scene->world_sized_count ? viewport : rpi_rect_overlap(padded, viewport);
    } else {
        rpi_frustum_of_rect(&job->frustum, &job->viewpoint, rpi_rect_padded(job->centres, 1));
    }
    return rpi_rect_is_empty(job->region.bounds) ? RP_OK : run_select_passes(job);
}

/* From the last, so that none moves first. */
static void recount_entries(rp_selection *found) {
    for (size_t block = found->block_count; block-- > 0;) {
        for (uint32_t i = found->blocks[block].count; i-- > 0;) {
            rpi_selection_recount(found, &found->blocks[block].entries[i]);
        }
    }
}

static rp_status select_into(rpi_job *job, rp_status run(rpi_job *), rp_selection *selection) {
    RPI_TRY(rpi_job_report(job, 0));
    RPI_TRY(run(job));
    recount_entries(&job->found);
    job->done = 1;
    RPI_TRY(rpi_job_report(job, 0));
    if (job->options.mode != RP_SELECT_REPLACE) {
        return rp_selection_combine(selection, (rp_select_mode)job->options.mode, &job->found);
    }
    rp_selection replaced = *selection;
    *selection = job->found;
    job->found = replaced;
    return RP_OK;
}

static rp_status do_job(rpi_job *job, rp_status run(rpi_job *), rp_selection *selection) {
    rp_status status = select_into(job, run, selection);
    rpi_region_free(&job->region, &selection->host);
    rpi_free_stand_ins(job);
    rpi_free(&selection->host, job->candidates);
    rpi_free(&selection->host, job->depths.blocks);
    rpi_free(&selection->host, job->discs.cells);
    rp_selection_clear(&job->found);
    return status;
}

rp_status rp_select(const rp_scene *scene, const rp_camera *camera, const rp_region *region,
                    const rp_select_options *options, const rp_filter *filter,
                    rp_selection *selection) {
    RPI_TRY(selection ? RP_OK : RP_ERROR_NULL);
    rpi_job job = {.found = {.host = selection->host, .element = selection->element}};
    RPI_TRY(rpi_viewpoint_init(&job.viewpoint, scene, camera, filter));
    RPI_TRY(rpi_region_init(&job.region, region, &job.viewpoint.view));
    RPI_TRY(read_select_options(&job, options,
                                RP_SELECT_ENCLOSED | RP_SELECT_VISIBLE | RP_SELECT_AS_DRAWN));
    return do_job(&job, run_region_passes, selection);
}

static rp_status begin_in_space(rpi_job *job, const rp_scene *scene, const rp_filter *filter,
                                const rp_selection *selection) {
    RPI_TRY(selection ? RP_OK : RP_ERROR_NULL);
    *job = (rpi_job){.found = {.host = selection->host, .element = selection->element}};
    return rpi_query_init_sideless(&job->viewpoint.query, scene, filter);
}

rp_status rp_select_volume(const rp_scene *scene, const rp_volume *volume,
                           const rp_select_options *options, const rp_filter *filter,
                           rp_selection *selection) {
    rpi_job job;
    rpi_volume read;
    RPI_TRY(begin_in_space(&job, scene, filter, selection));
    RPI_TRY(rpi_volume_init(&read, &job.frustum, &job.viewpoint.query, volume));
    RPI_TRY(read_select_options(&job, options, RP_SELECT_ENCLOSED));
    job.volume = &read;
    return do_job(&job, run_select_passes, selection);
}

rp_status rp_select_touching(const rp_scene *scene, const rp_body *body,
                             const rp_select_options *options, const rp_filter *filter,
                             rp_selection *selection) {
    rpi_job job;
    rpi_body read;
    RPI_TRY(begin_in_space(&job, scene, filter, selection));
    RPI_TRY(rpi_body_init(&read, scene, body, filter));
    RPI_TRY(read_select_options(&job, options, 0));
    job.body = &read;
    return do_job(&job, rpi_mark_touching, selection);
}
