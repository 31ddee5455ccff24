/* Marks the faces that rays through the region meet first. */
#include "query/select/job.h"

typedef struct marking_tracer {
    rpi_tracer tracer;
    const rpi_job *job;
} marking_tracer;

/* A cap selects its object, and no face. */
static void mark_seen(const rpi_job *job, const rp_geometry *geometry, uint32_t primitive,
                      rpi_bits bits) {
    if (job->found.element == RP_ELEMENT_OBJECTS || primitive != RP_NO_FACE) {
        rpi_bits_set(bits, rpi_job_element(job, geometry, primitive));
    }
}

static void mark_block(const rpi_tracer *tracer, const rpi_block_place *place, uint32_t mask,
                       const rpi_seen *seen) {
    (void)mask;
    const rpi_job *job = ((const marking_tracer *)tracer)->job;
    const rp_scene *scene = rpi_job_scene(job);
    uint32_t slot = RPI_NONE, primitive = RPI_NONE;
    const rp_geometry *geometry = NULL;
    rpi_bits bits = {NULL, scene->host.parallel_for != NULL};
    for (uint32_t i = 0; i < RPI_WIDTH && seen && rpi_job_takes_primitives(job); i++) {
        if (seen->slots[i] == RPI_NONE ||
            (seen->slots[i] == slot && seen->primitives[i] == primitive)) {
            continue;
        }
        if (seen->slots[i] != slot) {
            const rpi_entry *entry =
                rpi_selection_find(&job->found, rpi_id_at(scene, slot = seen->slots[i]));
            geometry = rpi_object_at(scene, slot)->geometry;
            bits.words = entry && geometry->kind != RPI_CUSTOM ? rpi_entry_words(entry) : NULL;
        }
        if (bits.words) {
            mark_seen(job, geometry, primitive = seen->primitives[i], bits);
        }
    }
    if (job->depths.blocks) {
        rpi_depth_buffer_store(&job->depths, *place, seen);
    }
}

rp_status rpi_mark_pixels(rpi_job *job) {
    /* Below this, a ray for each hidden primitive costs less than a frame has to spare. */
    enum { FEWEST_WORTH_CULLING = 1 << 17, MOST_BLOCKS = 1 << 20 };
    marking_tracer marker = {
        {.viewpoint = &job->viewpoint, .region = &job->region, .take = mark_block}, job};
    const rpi_pixels *pixels = &marker.tracer.pixels;
    RPI_TRY(rpi_pixels_within(&job->viewpoint.view, job->region.bounds, &marker.tracer.pixels));
    int32_t left = rpi_block_of(pixels->left), top = rpi_block_of(pixels->top);
    uint32_t columns = (uint32_t)(rpi_block_of(pixels->right - 1) - left + 1),
             rows = (uint32_t)(rpi_block_of(pixels->bottom - 1) - top + 1);
    bool marks = rpi_job_takes_primitives(job) && job->dimensions & RPI_DIMENSION_SURFACES;
    double block_count = (double)columns * rows;
    if (job->primitive_count >= max_double(FEWEST_WORTH_CULLING, marks ? 0 : 2 * block_count) &&
        block_count <= MOST_BLOCKS) {
        job->depths = (rpi_depth_buffer){
            rpi_allocate(&job->found.host, (size_t)columns * rows, sizeof(rpi_depth_block)),
            false,
            left,
            top,
            columns,
            rows};
        RPI_TRY(job->depths.blocks ? RP_OK : RP_ERROR_MEMORY);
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
            mark_seen(job, instance.geometry, rpi_primitive_seen(&search.best), bits);
        }
    }
}

uint32_t rpi_facing_triangle(const rpi_job *job, const rpi_instance *instance) {
    /* Fewer are as soon tried one by one, and more are shared among tasks that would each ask. */
    enum { FEWEST_TRIANGLES = 8, MOST_TRIANGLES = 1 << 14 };
    const rpi_mesh *mesh = instance->mesh;
    if (!mesh || mesh->corner_count != 3 || mesh->primitive_count < FEWEST_TRIANGLES ||
        mesh->primitive_count > MOST_TRIANGLES) {
        return RPI_NONE;
    }
    rp_vec3 middle = rpi_affine_point(&instance->transform,
                                      rpi_box_centre(rpi_geometry_bounds(instance->geometry)));
    rpi_ray_search search;
    double t;
    return rpi_view_ray_to(&job->viewpoint.view, middle, &search.ray, &t) &&
                   rpi_find_on_object(&search, &job->viewpoint.query, instance->slot)
               ? search.best.primitive
               : RPI_NONE;
}
