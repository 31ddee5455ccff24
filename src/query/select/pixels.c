/* Marks the faces that rays through the region meet first. */
#include "query/select/job.h"

typedef struct marking_tracer {
    rpi_tracer tracer;
    const rpi_job *job;
} marking_tracer;

/* A cap selects its object, and no face. */
static void mark_found(const rpi_job *job, const rp_geometry *geometry, const rpi_found *found,
                       rpi_bits bits) {
    if (job->found.element == RP_ELEMENT_OBJECTS || !rpi_found_is_cap(found)) {
        rpi_bits_set(bits, rpi_job_element(job, geometry, found->primitive));
    }
}

static void mark_block(const rpi_tracer *tracer, rpi_depth_block *block, uint32_t mask,
                       const rpi_ray_search *searches) {
    const rpi_job *job = ((const marking_tracer *)tracer)->job;
    const rp_scene *scene = rpi_job_scene(job);
    uint32_t slot = RPI_NONE;
    const rp_geometry *geometry = NULL;
    rpi_bits bits = {NULL, scene->host.parallel_for != NULL};
    RPI_EACH_BIT(i, searches ? mask : 0) {
        const rpi_found *found = &searches[i].best;
        if (found->slot != slot && found->slot != RPI_NONE) {
            const rpi_entry *entry =
                rpi_selection_find(&job->found, rpi_id_at(scene, slot = found->slot));
            geometry = rpi_object_at(scene, slot)->geometry;
            bits.words = entry && geometry->kind != RPI_CUSTOM && rpi_job_takes_primitives(job)
                             ? rpi_entry_words(entry)
                             : NULL;
        }
        if (found->slot != RPI_NONE && bits.words) {
            mark_found(job, geometry, found, bits);
        }
    }
    if (searches && job->depths.blocks) {
        rpi_depth_buffer_store(&job->depths, block, searches);
    }
}

rp_status rpi_mark_pixels(rpi_job *job) {
    /* Below this, a ray for each hidden primitive costs less than a frame has to spare. */
    enum { FEWEST_WORTH_CULLING = 1 << 17, MOST_BLOCKS = 1 << 20 };
    marking_tracer marker = {{&job->viewpoint, {0, 0, 0, 0}, &job->region, mark_block}, job};
    const rpi_pixels *pixels = &marker.tracer.pixels;
    RPI_TRY(rpi_pixels_within(&job->viewpoint.view, job->region.bounds, &marker.tracer.pixels));
    uint32_t columns = (uint32_t)(pixels->right - pixels->left) / RPI_BLOCK_SIDE + 2,
             rows = (uint32_t)(pixels->bottom - pixels->top) / RPI_BLOCK_SIDE + 2;
    bool marks = rpi_job_takes_primitives(job) && job->dimensions & RPI_DIMENSION_SURFACES;
    double block_count = (double)columns * rows;
    if (job->primitive_count >=
            max_double(FEWEST_WORTH_CULLING, marks ? 0 : RPI_WIDTH * block_count) &&
        block_count <= MOST_BLOCKS) {
        job->depths = (rpi_depth_buffer){
            rpi_allocate(&job->found.host, (size_t)columns * rows, sizeof(rpi_depth_block)),
            columns, rows, false};
        RPI_TRY(job->depths.blocks ? RP_OK : RP_ERROR_MEMORY);
        rpi_depth_buffer_clear(&job->depths);
    }
    return marks || job->depths.blocks
               ? rpi_job_run(job, rpi_trace_tile, &marker, rpi_tile_count(*pixels))
               : RP_OK;
}

/* These stand in for centroids, so that faces smaller than a pixel are found: the rays to the
 * middle of the shape, and to the middle of each side of its box. */
void rpi_mark_seen_middles(const rpi_job *job, uint32_t slot, rpi_bits bits) {
    const rpi_view *view = &job->viewpoint.view;
    rpi_instance instance;
    rpi_instance_init(&instance, &job->viewpoint.query, slot, view->eye);
    rp_vec3 extent = rpi_geometry_bounds(instance.geometry).max;
    for (int side = 0; side < 7; side++) {
        double reach = side < 6 ? vec3_at(extent, side / 2) * (side % 2 ? 1 : -1) : 0;
        rp_vec2 window =
            rpi_view_window(view, rpi_affine_point(&instance.transform,
                                                   vec3_scale(vec3_axis(side / 2 % 3), reach)));
        rpi_ray_search search;
        if (rpi_region_holds(&job->region, window) && rpi_view_ray(view, window, &search.ray) &&
            rpi_find_nearest(&search, &job->viewpoint.query) && search.best.slot == slot) {
            mark_found(job, instance.geometry, &search.best, bits);
        }
    }
}
