/* Growing a selection, one object at a time. */
#include "query/select/grow.h"

#include "geometry/index.h"
#include "scene/scene.h"
#include "selection/selection.h"

static rp_status grow_in(const rpi_growing *growing) {
    if (growing->growth == RP_GROW_CHAIN) {
        rpi_grow_chains(growing);
        return RP_OK;
    }
    return rpi_grow_faces(growing);
}

/* Each step would scan a mesh that has no index yet, so it gets one for the time being. */
static rp_status grow_before_index(rpi_growing growing, const rp_geometry *geometry) {
    rpi_items items = rpi_mesh_items(&geometry->mesh);
    items.by_area = false;
    items.add_normals = NULL;
    rpi_bvh bvh = rpi_bvh_flat(0, geometry->bvh.bounds);
    growing.around.bvh = &bvh;
    rp_status status = rpi_build_at_once(growing.host, &items, &geometry->bvh.bounds, &bvh);
    status = status == RP_OK ? grow_in(&growing) : status;
    rpi_bvh_free(&bvh, growing.host);
    return status;
}

static rp_status grow_object(rp_selection *found, const rpi_entry *seeds, const rpi_object *object,
                             rp_growth growth, double angle) {
    const rp_geometry *geometry = object->geometry;
    const rpi_mesh *mesh = geometry ? rpi_mesh_of(geometry) : NULL;
    if (!mesh || !mesh->primitive_count || mesh->corner_count < (growth == RP_GROW_CHAIN ? 2 : 3)) {
        return RP_OK;
    }
    const rpi_edge_table *table = rpi_edge_table_of(geometry);
    uint32_t count = growth == RP_GROW_CHAIN ? 3 * mesh->primitive_count : mesh->face_count;
    rpi_entry *entry;
    RPI_TRY(rpi_selection_reserve(found, seeds->object, rpi_divide_up(count, 32), &entry));
    rpi_growing growing = {
        &found->host,
        rpi_adjacency_of(mesh, &geometry->bvh, table ? table->mates : NULL, &object->placement),
        growth,
        rpi_fold_of_angle(angle),
        rpi_entry_words(seeds),
        seeds->capacity,
        count,
        {rpi_entry_words(entry), false}};
    RPI_TRY(rpi_is_indexed(geometry) ? grow_in(&growing) : grow_before_index(growing, geometry));
    rpi_selection_recount(found, entry);
    return RP_OK;
}

rp_status rp_selection_grow(rp_selection *selection, const rp_scene *scene, rp_growth growth,
                            double angle) {
    RPI_TRY(selection && scene ? RP_OK : RP_ERROR_NULL);
    rp_element element = growth == RP_GROW_CHAIN ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES;
    RPI_TRY((uint32_t)growth <= RP_GROW_CHAIN && selection->element == element ? RP_OK
                                                                               : RP_ERROR_OPTION);
    RPI_TRY(angle >= 0 && angle <= RP_PI ? RP_OK : RP_ERROR_ANGLE);
    rp_selection found = {.host = selection->host, .element = element};
    rp_status status = RP_OK;
    for (const rpi_entry *seeds = rpi_selection_after(selection, 0); seeds && status == RP_OK;
         seeds = rpi_selection_after(selection, seeds->object)) {
        uint32_t slot = rpi_slot_of(scene, seeds->object);
        if (slot != RPI_NONE) {
            status = grow_object(&found, seeds, rpi_object_at(scene, slot), growth, angle);
        }
    }
    status = status == RP_OK ? rp_selection_combine(selection, RP_SELECT_ADD, &found) : status;
    rp_selection_clear(&found);
    return status;
}
