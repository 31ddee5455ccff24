/* rp_select: which passes a selection needs, and in what order. */
#include "base/host.h"
#include "common/sized.h"
#include "query/select/spots.h"

/* In the units of rpi_pass. */
enum { OBJECT_COST = 32, SHAPE_COST = 256, VISIBLE_FACTOR = 4 };

static rp_status read_select_options(rpi_job *job, const rp_select_options *options) {
    RPI_TRY(SIZED_READ(rp_select_options, &job->options, options));
    if (job->options.mode > RP_SELECT_TOGGLE || job->options.reserved ||
        job->options.flags & ~(uint32_t)(RP_SELECT_ENCLOSED | RP_SELECT_VISIBLE)) {
        return RP_ERROR_OPTION;
    }
    /* A vertex that touches is enclosed. */
    job->enclosed =
        job->options.flags & RP_SELECT_ENCLOSED && job->found.element != RP_ELEMENT_VERTICES;
    job->visible = job->options.flags & RP_SELECT_VISIBLE;
    return RP_OK;
}

static bool is_whole_and_marked(const rpi_job *job, const rpi_entry *entry) {
    return job->found.element == RP_ELEMENT_OBJECTS && rpi_entry_words(entry)[0];
}

static uint64_t marking_cost(const rpi_job *job, const rpi_object *object, const rpi_entry *entry) {
    const rpi_mesh *mesh = rpi_mesh_of(object);
    if (is_whole_and_marked(job, entry)) {
        return 0;
    }
    if (!mesh) {
        return SHAPE_COST;
    }
    if (job->visible) {
        return OBJECT_COST + (uint64_t)VISIBLE_FACTOR * mesh->primitive_count;
    }
    /* A whole object is mostly settled at once, however large. */
    return OBJECT_COST +
           mesh->primitive_count / (job->found.element == RP_ELEMENT_OBJECTS ? 1024 : 4);
}

static uint64_t unmarking_cost(const rpi_job *job, const rpi_object *object,
                               const rpi_entry *entry) {
    const rpi_mesh *mesh = rpi_mesh_of(object);
    if (!rpi_entry_length(entry) || !mesh) {
        return rpi_entry_length(entry) ? SHAPE_COST : 0;
    }
    if (job->found.element == RP_ELEMENT_OBJECTS) {
        return OBJECT_COST + mesh->primitive_count / 1024;
    }
    /* Otherwise each face is one primitive, and was marked only if enclosed. */
    bool unsure = mesh->faces || mesh->columns || (job->visible && mesh->corner_count == 3);
    return unsure ? OBJECT_COST + mesh->primitive_count / 2 : 0;
}

static bool has_surfaces(const rpi_job *job) {
    const rp_scene *scene = rpi_job_scene(job);
    for (size_t i = 0; i < job->found.entry_count; i++) {
        const rpi_object *object =
            &scene->objects[rpi_slot_of(scene, job->found.entries[i].object)];
        const rpi_mesh *mesh = rpi_mesh_of(object);
        if (mesh ? mesh->corner_count == 3 : object->geometry->kind == RPI_SHAPE) {
            return true;
        }
    }
    return false;
}

static void begin_pass(rpi_job *job, double share_of_rest) {
    job->done += job->share;
    job->share = (1 - job->done) * share_of_rest;
}

static rp_status run_passes(rpi_job *job) {
    static const rpi_pass marking = {marking_cost, rpi_mark_mesh, rpi_mark_shape};
    static const rpi_pass unmarking = {unmarking_cost, rpi_unmark_mesh, rpi_unmark_shape};
    rpi_rect around = rpi_rect_padded(job->area.bounds, 1);
    rpi_sight_volume(&job->sight, around.low, around.high, &job->volume);
    RPI_TRY(rpi_find_candidates(job));
    if (!job->found.entry_count) {
        return RP_OK;
    }
    RPI_TRY(job->visible ? rpi_job_reserve_scratch(job, sizeof(rpi_spots)) : RP_OK);
    if (job->visible && job->found.element != RP_ELEMENT_VERTICES && has_surfaces(job)) {
        begin_pass(job, 0.4);
        RPI_TRY(rpi_mark_pixels(job));
    }
    begin_pass(job, job->enclosed ? 0.7 : 0.95);
    RPI_TRY(rpi_job_run_pass(job, &marking));
    if (job->enclosed) {
        begin_pass(job, 0.85);
        RPI_TRY(rpi_job_run_pass(job, &unmarking));
    }
    begin_pass(job, 0.99);
    return rpi_mark_custom_shapes(job);
}

static rp_status select_into(rpi_job *job, rp_selection *selection) {
    RPI_TRY(rpi_job_report(job, 0));
    RPI_TRY(rpi_rect_is_empty(job->area.bounds) ? RP_OK : run_passes(job));
    rpi_selection_settle(&job->found);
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

rp_status rp_select(const rp_scene *scene, const rp_camera *camera, const rp_region *region,
                    const rp_select_options *options, const rp_filter *filter,
                    rp_selection *selection) {
    if (!selection) {
        return RP_ERROR_NULL;
    }
    rpi_job job = {.found = {.host = selection->host, .element = selection->element}};
    RPI_TRY(rpi_sight_init(&job.sight, scene, camera, filter));
    RPI_TRY(rpi_area_init(&job.area, region, &job.sight.view));
    RPI_TRY(read_select_options(&job, options));
    rp_status status = select_into(&job, selection);
    rpi_area_free(&job.area, &selection->host);
    rpi_free(&selection->host, job.scratch);
    rp_selection_clear(&job.found);
    return status;
}
