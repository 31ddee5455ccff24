/* The open sides of meshes, as loops. */
#include "geometry/closure.h"
#include "query/section/outlines.h"

typedef struct border_gatherer {
    rp_outline_list *list;
    const rpi_mesh *mesh;
    rp_status status;
} border_gatherer;

static bool gather_open_side(void *context, uint32_t side) {
    border_gatherer *gatherer = context;
    rp_vec3 corners[3];
    rpi_triangle_corners(gatherer->mesh, side / 3, corners);
    gatherer->status =
        rpi_add_segment(gatherer->list, corners[side % 3], corners[(side + 1) % 3], side / 3);
    return gatherer->status == RP_OK;
}

static rp_status outline_borders(rp_outline_list *list, uint32_t slot, const void *scene) {
    const rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
    border_gatherer gatherer = {list, &geometry->mesh, RP_OK};
    uint32_t sum_count = geometry->mesh.primitive_count / 2 + 1;
    RPI_TRY(RPI_GROW(&list->host, list->sums, sum_count));
    rpi_each_open_side(geometry, list->sums, sum_count, gather_open_side, &gatherer);
    RPI_TRY(gatherer.status);
    return rpi_add_outline(list, scene, slot, 0);
}

rp_status rp_find_borders(const rp_scene *scene, rp_id id, rp_outline_list *list) {
    uint32_t top, count = 0;
    RPI_TRY(list ? rpi_find_slot(scene, id, &top) : RP_ERROR_NULL);
    RPI_EACH_WITHIN(slot, scene, top) {
        const rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
        if (geometry && rpi_mesh_of(geometry) &&
            rpi_dimension_of(geometry->kind) == RPI_DIMENSION_SURFACES && !rpi_is_solid(geometry)) {
            RPI_TRY(RPI_GROW(&list->host, list->objects, (size_t)count + 1));
            list->objects[count++] = (rpi_keyed){(double)rpi_id_at(scene, slot), slot};
        }
    }
    return rpi_outline_objects(list, count, outline_borders, scene);
}
