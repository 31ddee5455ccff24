/* Between hits, and the elements of a selection. */
#include "common/sized.h"
#include "query/edges.h"
#include "query/select/grow.h"
#include "selection/selection.h"

/* RPI_NONE unless the hit is on a side of its primitive. */
static uint32_t side_of_hit(const rpi_mesh *mesh, const rp_hit *hit) {
    if (hit->kind == RP_HIT_FACE || hit->primitive >= mesh->primitive_count) {
        return RPI_NONE;
    }
    uint32_t corners[3];
    rpi_mesh_corners(mesh, hit->primitive, corners);
    for (uint32_t n = 0; n < rpi_min(rpi_side_count(mesh), 3) && hit->ends[0] != hit->ends[1];
         n++) {
        if (corners[n] == hit->ends[0] && corners[(n + 1) % 3] == hit->ends[1]) {
            return 3 * hit->primitive + n;
        }
    }
    return RPI_NONE;
}

static rp_status add_hit_edge(rp_selection *named, const rp_scene *scene, uint32_t slot,
                              const rp_hit *hit) {
    const rpi_query query = {.scene = scene};
    rpi_instance instance;
    rpi_instance_init(&instance, &query, slot, vec3(0, 0, 0));
    uint32_t side = side_of_hit(instance.mesh, hit);
    if (side != RPI_NONE) {
        rpi_adjacency around = rpi_instance_adjacency(&query, &instance);
        rpi_entry *entry;
        RPI_TRY(rpi_selection_reserve(
            named, hit->object, rpi_divide_up(3 * instance.mesh->primitive_count, 32), &entry));
        rpi_mark_edge(&around, (rpi_bits){rpi_entry_words(entry), false}, side);
        rpi_selection_recount(named, entry);
    }
    return RP_OK;
}

static rp_status add_hit(rp_selection *named, const rp_scene *scene, const rp_hit *hit) {
    uint32_t slot, element = RPI_NONE;
    RPI_TRY(rpi_find_slot(scene, hit->object, &slot));
    const rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
    const rpi_mesh *mesh = geometry ? rpi_mesh_of(geometry) : NULL;
    switch (named->element) {
    case RP_ELEMENT_OBJECTS:
        element = 0;
        break;
    case RP_ELEMENT_FACES:
        element = hit->face;
        break;
    case RP_ELEMENT_VERTICES:
        if (mesh && hit->face != RP_NO_FACE &&
            (hit->kind == RP_HIT_VERTEX || mesh->corner_count == 1)) {
            element = hit->ends[0];
        }
        break;
    case RP_ELEMENT_EDGES:
        return mesh ? add_hit_edge(named, scene, slot, hit) : RP_OK;
    }
    return element == RPI_NONE ? RP_OK
                               : rp_selection_edit(named, RP_SELECT_ADD, hit->object, element);
}

rp_status rp_selection_edit_hit(rp_selection *selection, rp_select_mode mode, const rp_scene *scene,
                                const rp_hit *hit) {
    RPI_TRY(selection && scene ? SIZED_CHECK(rp_hit, hit) : RP_ERROR_NULL);
    rp_selection named = {.host = selection->host, .element = selection->element};
    rp_status status = hit->kind == RP_HIT_NONE ? RP_OK : add_hit(&named, scene, hit);
    status = status == RP_OK ? rp_selection_combine(selection, mode, &named) : status;
    rp_selection_clear(&named);
    return status;
}

rp_status rp_scene_get_edge(const rp_scene *scene, rp_id object, uint32_t element, rp_edge *edge) {
    uint32_t slot, corners[3];
    RPI_TRY(SIZED_CHECK(rp_edge, edge));
    RPI_TRY(rpi_find_slot(scene, object, &slot));
    const rpi_object *owner = rpi_object_at(scene, slot);
    const rpi_mesh *mesh = owner->geometry ? rpi_mesh_of(owner->geometry) : NULL;
    if (!mesh || element / 3 >= mesh->primitive_count || element % 3 >= rpi_side_count(mesh)) {
        return RP_ERROR_INDEX;
    }
    rp_edge found = {.size = sizeof found, .face = rpi_mesh_face(mesh, element / 3)};
    rpi_mesh_corners(mesh, element / 3, corners);
    for (uint32_t i = 0; i < 2; i++) {
        found.ends[i] = corners[(element + i) % 3];
        found.positions[i] =
            rpi_affine_point(&owner->placement, rpi_mesh_point(mesh, found.ends[i]));
    }
    SIZED_WRITE(edge, &found);
    return RP_OK;
}
