#include "geometry/mesh.h"

rp_status rpi_read_stride(const void *buffer, uint32_t *stride, uint32_t size, uint32_t alignment) {
    *stride = *stride ? *stride : size;
    bool usable = *stride >= size && *stride % alignment == 0 && (uintptr_t)buffer % alignment == 0;
    return usable ? RP_OK : RP_ERROR_STRIDE;
}

static rp_status count_primitives(rpi_mesh *mesh, const rp_mesh_desc *desc) {
    uint32_t corners = mesh->indices ? desc->index_count : desc->vertex_count;
    mesh->primitive_count =
        corners < mesh->corner_count ? 0 : (corners - mesh->corner_count) / mesh->index_step + 1;
    if (mesh->primitive_count > RP_MAX_PRIMITIVES || desc->vertex_count > 3 * RP_MAX_PRIMITIVES ||
        desc->vertex_count > SIZE_MAX / mesh->stride) {
        return RP_ERROR_LIMIT;
    }
    mesh->face_count = mesh->primitive_count;
    /* A closed mesh has half as many vertices as triangles. With many more, they are repeated. */
    mesh->welds = mesh->vertex_count > mesh->primitive_count + mesh->primitive_count / 4;
    bool whole = rpi_mesh_index_count(mesh, mesh->primitive_count) == corners;
    /* A count of zero beside real indices is far more often forgotten than meant. */
    return whole && (corners || !desc->vertex_count) ? RP_OK : RP_ERROR_COUNT;
}

rp_status rpi_mesh_init(rpi_mesh *mesh, const rp_mesh_desc *desc) {
    static const struct {
        uint8_t kind, corner_count, index_step;
    } topologies[] = {[RP_TRIANGLES] = {RPI_TRIANGLES, 3, 3},
                      [RP_LINES] = {RPI_LINES, 2, 2},
                      [RP_LINE_STRIP] = {RPI_LINES, 2, 1},
                      [RP_POINTS] = {RPI_POINTS, 1, 1}};
    if (desc->topology > RP_POINTS || desc->reserved || (desc->indices && desc->indices16)) {
        return RP_ERROR_OPTION;
    }
    if ((desc->vertex_count && !desc->positions) || (desc->cutout_count && !desc->cutouts) ||
        (desc->index_count && !desc->indices && !desc->indices16)) {
        return RP_ERROR_NULL;
    }
    *mesh = (rpi_mesh){.positions = (const char *)desc->positions,
                       .indices = desc->indices ? (const void *)desc->indices : desc->indices16,
                       .faces = desc->faces,
                       .stride = desc->stride,
                       .vertex_count = desc->vertex_count,
                       .kind = topologies[desc->topology].kind,
                       .index_size = desc->indices     ? 4
                                     : desc->indices16 ? 2
                                                       : 0,
                       .corner_count = topologies[desc->topology].corner_count,
                       .index_step = topologies[desc->topology].index_step,
                       .packs = desc->flags & RP_FAST_INDEX};
    RPI_TRY(rpi_read_stride(desc->positions, &mesh->stride, 3 * sizeof(float), sizeof(float)));
    if ((uintptr_t)desc->indices % 4 || (uintptr_t)desc->indices16 % 2 ||
        (uintptr_t)desc->faces % 4) {
        return RP_ERROR_STRIDE;
    }
    return count_primitives(mesh, desc);
}

void rpi_primitive_bounds(const rpi_mesh *mesh, rpi_run primitives, rpi_aabb *bounds) {
    switch ((rpi_kind)mesh->kind) {
    case RPI_TRIANGLES:
        rpi_triangle_bounds(mesh, primitives, bounds);
        break;
    case RPI_HEIGHTFIELD:
        rpi_heightfield_bounds(mesh, primitives, bounds);
        break;
    case RPI_LINES:
        rpi_segment_bounds(mesh, primitives, bounds);
        break;
    case RPI_POINTS:
        rpi_point_bounds(mesh, primitives, bounds);
        break;
    case RPI_SPLATS:
        rpi_splat_bounds(mesh, primitives, bounds);
        break;
    case RPI_SHAPE:
    case RPI_CUSTOM:
        break;
    }
}

static void bound_primitives(const void *mesh, rpi_run run, rpi_aabb *bounds) {
    rpi_primitive_bounds(mesh, run, bounds);
}

rpi_items rpi_mesh_items(const rpi_mesh *mesh) {
    rpi_items items = {.count = mesh->primitive_count, .context = mesh, .bounds = bound_primitives};
    switch ((rpi_kind)mesh->kind) {
    case RPI_TRIANGLES:
        rpi_triangle_items(mesh, &items);
        break;
    case RPI_HEIGHTFIELD:
        rpi_heightfield_items(mesh, &items);
        break;
    case RPI_LINES:
        items.leaf_size = RPI_WIDTH;
        break;
    case RPI_POINTS:
        items.leaf_size = RPI_MOST_IN_LEAF;
        break;
    case RPI_SPLATS:
        items.leaf_size = RPI_WIDTH / 2;
        items.by_area = true; /* a few splats are far larger than their neighbours */
        break;
    case RPI_SHAPE:
    case RPI_CUSTOM:
        break;
    }
    return items;
}

rpi_run rpi_mesh_take(const rpi_mesh *mesh, rpi_run *items, uint32_t room[RPI_MOST_IN_LEAF]) {
    bool tiled = mesh->kind == RPI_HEIGHTFIELD;
    rpi_run taken = {items->order, items->first,
                     rpi_min(items->count, tiled ? 1 : RPI_MOST_IN_LEAF)};
    items->first += taken.count;
    items->count -= taken.count;
    if (tiled && taken.count) {
        return (rpi_run){room, 0, rpi_tile_triangles(mesh, rpi_run_item(taken, 0), room)};
    }
    return taken;
}

bool rpi_mesh_meshlet(const rpi_mesh *mesh, rpi_run leaf, uint32_t index, uint32_t *record) {
    enum { UNSHARED = RPI_WIDTH / 3 }; /* triangles that always fit */
    bool tiled = mesh->kind == RPI_HEIGHTFIELD;
    uint32_t item = tiled ? index / 2 : index * UNSHARED;
    if (item < leaf.count && tiled) {
        rpi_tile_meshlet(mesh, rpi_run_item(leaf, item), index % 2, record);
    } else if (item < leaf.count) {
        rpi_triangle_meshlet(
            mesh, (rpi_run){leaf.order, leaf.first + item, rpi_min(UNSHARED, leaf.count - item)},
            record);
    }
    return item < leaf.count;
}
