/* Depth, object and face images. */
#include "common/sized.h"
#include "query/occlusion/occlusion.h"
#include <raypick/pick.h>

typedef struct image_tracer {
    rpi_tracer tracer;
    rp_image image;
} image_tracer;

/* Where the ray of a window point meets the plane of a triangle that it hits. Whether a ray or the
 * rasteriser found the triangle depends on the kernels, so its depth is always worked out here. */
static float depth_on_triangle(const rpi_view *view, const rpi_object *object, uint32_t triangle,
                               rp_vec2 point) {
    const rpi_mesh *mesh = &object->geometry->mesh;
    uint32_t vertices[3];
    rpi_mesh_corners(mesh, triangle, vertices);
    rp_vec3 corner = rpi_mesh_point(mesh, vertices[0]),
            first = vec3_sub(rpi_mesh_point(mesh, vertices[1]), corner),
            second = vec3_sub(rpi_mesh_point(mesh, vertices[2]), corner);
    if (!(object->flags & RPI_ONLY_MOVES)) {
        corner = rpi_affine_direction(&object->placement, corner);
        first = rpi_affine_direction(&object->placement, first);
        second = rpi_affine_direction(&object->placement, second);
    }
    corner = vec3_add(corner, vec3_sub(object->placement.origin, view->eye));
    rp_vec3 normal = vec3_cross(first, second), swept = rpi_view_sweep(view, point);
    double depth =
        view->perspective
            ? vec3_dot(normal, corner) * vec3_dot(view->depth, swept) / vec3_dot(normal, swept)
            : vec3_dot(normal, vec3_sub(corner, swept)) / vec3_dot(normal, view->forward);
    /* A sliver's normal may have cancelled, but the hit still lies between its corners. */
    double base = vec3_dot(view->depth, corner), rise = vec3_dot(view->depth, first),
           other = vec3_dot(view->depth, second);
    return (float)min_double(max_double(depth, base + min_double(min_double(rise, other), 0)),
                             base + max_double(max_double(rise, other), 0));
}

typedef struct image_block {
    float depths[RPI_WIDTH];
    rp_id objects[RPI_WIDTH];
    uint32_t faces[RPI_WIDTH];
} image_block;

RPI_INLINE void write_pixels(const rp_image *image, ptrdiff_t at, const image_block *block,
                             ptrdiff_t first, size_t count) {
    ptrdiff_t below = (ptrdiff_t)image->width * RPI_BLOCK_SIDE;
    below = at + below < (ptrdiff_t)image->width * image->height ? below : 0;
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

static void write_block(const rpi_tracer *tracer, rpi_block_place place, uint32_t mask,
                        const rpi_seen *seen) {
    const rp_image image = ((const image_tracer *)tracer)->image;
    const rpi_query *query = &tracer->viewpoint->query;
    ptrdiff_t corner =
        (ptrdiff_t)(place.row * RPI_BLOCK_SIDE - image.top) * (ptrdiff_t)image.width +
        place.column * RPI_BLOCK_SIDE - image.left;
    image_block block;
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        block.depths[i] = INFINITY;
        block.objects[i] = block.faces[i] = 0;
    }
    RPI_EACH_BIT(i, seen ? mask : 0) {
        const rpi_object *object =
            seen->slots[i] != RPI_NONE ? rpi_object_at(query->scene, seen->slots[i]) : NULL;
        if (object && !rpi_blocks(query, object)) {
            const rp_geometry *geometry = object->geometry;
            bool is_cap = seen->primitives[i] == RP_NO_FACE;
            block.objects[i] = rpi_id_of(object, seen->slots[i]);
            block.faces[i] = is_cap ? RP_NO_FACE : rpi_face_of(geometry, seen->primitives[i]);
            block.depths[i] =
                image.depth && !is_cap && rpi_mesh_of(geometry) && geometry->mesh.corner_count == 3
                    ? depth_on_triangle(query->view, object, seen->primitives[i],
                                        (rp_vec2){seen->columns[i % RPI_BLOCK_SIDE],
                                                  seen->rows[i / RPI_BLOCK_SIDE]})
                    : seen->depths[i];
        }
    }
    if (mask == rpi_low_bits(RPI_WIDTH)) {
        for (ptrdiff_t row = 0; row < RPI_BLOCK_SIDE; row++) {
            write_pixels(&image, corner + row * image.width, &block, row * RPI_BLOCK_SIDE,
                         RPI_BLOCK_SIDE);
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
