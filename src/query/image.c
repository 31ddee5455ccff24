/* Depth, object and face images. */
#include "common/sized.h"
#include "query/occlusion/occlusion.h"
#include <raypick/pick.h>

typedef struct image_tracer {
    rpi_tracer tracer;
    rp_image image;
} image_tracer;

typedef struct image_block {
    float depths[RPI_WIDTH];
    rp_id objects[RPI_WIDTH];
    uint32_t faces[RPI_WIDTH];
} image_block;

RPI_INLINE void write_pixels(const rp_image *image, ptrdiff_t at, const image_block *block,
                             ptrdiff_t first, size_t count) {
    ptrdiff_t below = (ptrdiff_t)image->width * RPI_BLOCK_SIDE;
    below = at + below < (ptrdiff_t)image->width * (ptrdiff_t)image->height ? below : 0;
    /* A tile's rows are too short for the CPU to foresee the next, so the block below is fetched.
     */
    if (image->depth) {
        memcpy(image->depth + at, block->depths + first, count * sizeof(float));
        rpi_prefetch(image->depth + at + below);
    }
    if (image->object) {
        memcpy(image->object + at, block->objects + first, count * sizeof(rp_id));
        rpi_prefetch(image->object + at + below);
    }
    if (image->face) {
        memcpy(image->face + at, block->faces + first, count * sizeof(uint32_t));
        rpi_prefetch(image->face + at + below);
    }
}

static RPI_NOINLINE void fill_block(image_block *block, const rpi_query *query,
                                    const rpi_seen *seen, uint32_t mask) {
    const rpi_view *view = query->view;
    rp_hit room[RPI_WIDTH], *hits[RPI_WIDTH];
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        hits[i] = &room[i];
    }
    rpi_write_seen(query, seen, mask, hits, sizeof(rp_hit));
    RPI_EACH_BIT(i, mask) {
        const rp_hit *hit = &room[i];
        double depth = view->perspective ? vec3_dot(view->depth, vec3_sub(hit->position, view->eye))
                                         : hit->distance;
        block->depths[i] = hit->object ? (float)depth : INFINITY;
        block->objects[i] = hit->object;
        block->faces[i] = hit->face;
    }
}

static void write_block(const rpi_tracer *tracer, const rpi_block_place *place, uint32_t mask,
                        const rpi_seen *seen) {
    const rp_image image = ((const image_tracer *)tracer)->image;
    const rpi_query *query = &tracer->viewpoint->query;
    ptrdiff_t corner =
        (ptrdiff_t)(place->row * RPI_BLOCK_SIDE - image.top) * (ptrdiff_t)image.width +
        place->column * RPI_BLOCK_SIDE - image.left;
    image_block block;
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        block.depths[i] = INFINITY;
        block.objects[i] = block.faces[i] = 0;
    }
    if (seen) {
        fill_block(&block, query, seen, mask);
    }
    if (mask == rpi_low_bits(RPI_WIDTH)) {
        for (ptrdiff_t row = 0; row < RPI_BLOCK_SIDE; row++) {
            write_pixels(&image, corner + row * (ptrdiff_t)image.width, &block,
                         row * RPI_BLOCK_SIDE, RPI_BLOCK_SIDE);
        }
        return;
    }
    RPI_EACH_BIT(i, mask) {
        write_pixels(&image,
                     corner + (ptrdiff_t)(i / RPI_BLOCK_SIDE * image.width + i % RPI_BLOCK_SIDE),
                     &block, i, 1);
    }
}

rp_status rp_pick_image(const rp_scene *scene, const rp_camera *camera, const rp_filter *filter,
                        const rp_image *given) {
    rpi_viewpoint viewpoint;
    image_tracer job = {.tracer = {.viewpoint = &viewpoint, .take = write_block}};
    const rp_image *image = &job.image;
    RPI_TRY(rpi_viewpoint_init(&viewpoint, scene, camera, filter));
    viewpoint.query.splats_only_hide = false;
    RPI_TRY(SIZED_NEED(rp_image, &job.image, given));
    RPI_TRY(image->unused || image->reserved ? RP_ERROR_OPTION : RP_OK);
    double ratio = viewpoint.view.pixel_ratio;
    rpi_rect rect = {{image->left / ratio, image->top / ratio},
                     {((double)image->left + image->width) / ratio,
                      ((double)image->top + image->height) / ratio}};
    RPI_TRY(rpi_pixels_within(&viewpoint.view, rect, &job.tracer.pixels));
    rpi_parallel_for(&scene->host, rpi_trace_tile, &job, rpi_tile_count(job.tracer.pixels));
    return RP_OK;
}
