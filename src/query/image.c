/* Depth, object and face images. */
#include "common/sized.h"
#include "query/occlusion/occlusion.h"
#include <raypick/pick.h>

typedef struct image_tracer {
    rpi_tracer tracer;
    rp_image image;
} image_tracer;

static void write_block(const rpi_tracer *tracer, rpi_block_place place, uint32_t mask,
                        const rpi_seen *seen) {
    const rp_image image = ((const image_tracer *)tracer)->image;
    const rpi_query *query = &tracer->viewpoint->query;
    ptrdiff_t corner =
        (ptrdiff_t)(place.row * RPI_BLOCK_SIDE - image.top) * (ptrdiff_t)image.width +
        place.column * RPI_BLOCK_SIDE - image.left;
    RPI_EACH_BIT(i, mask) {
        ptrdiff_t at = corner + (ptrdiff_t)(i / RPI_BLOCK_SIDE * image.width + i % RPI_BLOCK_SIDE);
        const rpi_object *object =
            seen && seen->slots[i] != RPI_NONE ? rpi_object_at(query->scene, seen->slots[i]) : NULL;
        bool is_hit = object && !rpi_blocks(query, object);
        if (image.depth) {
            image.depth[at] = is_hit ? seen->depths[i] : INFINITY;
        }
        if (image.object) {
            image.object[at] = is_hit ? rpi_id_of(object, seen->slots[i]) : 0;
        }
        if (image.face) {
            image.face[at] = !is_hit ? 0
                             : seen->primitives[i] == RP_NO_FACE
                                 ? RP_NO_FACE
                                 : rpi_face_of(object->geometry, seen->primitives[i]);
        }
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
    job.tracer.wants_searches = image->depth != NULL;
    double ratio = viewpoint.view.pixel_ratio;
    rpi_rect rect = {{image->left / ratio, image->top / ratio},
                     {((double)image->left + image->width) / ratio,
                      ((double)image->top + image->height) / ratio}};
    RPI_TRY(rpi_pixels_within(&viewpoint.view, rect, &job.tracer.pixels));
    rpi_parallel_for(&scene->host, rpi_trace_tile, &job, rpi_tile_count(job.tracer.pixels));
    return RP_OK;
}
