#include "geometry/mesh.h"

#include "common/sized.h"

enum { KNOWN_FLAGS = RP_DEFER_INDEX | RP_FAST_INDEX | RP_COPY_BUFFERS, LONGEST_SIDE = 1 << 24 };

rp_status rpi_read_stride(const void *buffer, uint32_t *stride, uint32_t size, uint32_t alignment) {
    *stride = *stride ? *stride : size;
    bool usable = *stride >= size && *stride % alignment == 0 && (uintptr_t)buffer % alignment == 0;
    return usable ? RP_OK : RP_ERROR_STRIDE;
}

static rp_status count_primitives(rpi_mesh *mesh, const rp_mesh_desc *desc) {
    static const uint8_t corner_counts[] = {3, 2, 2, 1}, steps[] = {3, 2, 1, 1};
    mesh->corner_count = corner_counts[desc->topology];
    mesh->index_step = steps[desc->topology];
    uint32_t corners = desc->indices || desc->indices16 ? desc->index_count : desc->vertex_count;
    mesh->primitive_count =
        corners < mesh->corner_count ? 0 : (corners - mesh->corner_count) / mesh->index_step + 1;
    if (mesh->primitive_count > RP_MAX_PRIMITIVES || desc->vertex_count > 3 * RP_MAX_PRIMITIVES) {
        return RP_ERROR_LIMIT;
    }
    mesh->face_count = mesh->primitive_count;
    bool whole = rpi_mesh_index_count(mesh, mesh->primitive_count) == corners;
    /* A count of zero beside real indices is far more often forgotten than meant. */
    return whole && (corners || !desc->vertex_count) ? RP_OK : RP_ERROR_COUNT;
}

rp_status rpi_mesh_init(rpi_mesh *mesh, const rp_mesh_desc *desc) {
    rp_mesh_desc whole;
    RPI_TRY(SIZED_NEED(rp_mesh_desc, &whole, desc));
    desc = &whole;
    if (desc->flags & ~(uint32_t)KNOWN_FLAGS || desc->topology > RP_POINTS || desc->reserved ||
        (desc->indices && desc->indices16)) {
        return RP_ERROR_OPTION;
    }
    if ((desc->vertex_count && !desc->positions) || (desc->cutout_count && !desc->cutouts) ||
        (desc->index_count && !desc->indices && !desc->indices16)) {
        return RP_ERROR_NULL;
    }
    *mesh = (rpi_mesh){.positions = (const char *)desc->positions,
                       .indices = desc->indices,
                       .indices16 = desc->indices16,
                       .faces = desc->faces,
                       .stride = desc->stride,
                       .vertex_count = desc->vertex_count};
    RPI_TRY(rpi_read_stride(desc->positions, &mesh->stride, 3 * sizeof(float), sizeof(float)));
    if ((uintptr_t)desc->indices % 4 || (uintptr_t)desc->indices16 % 2 ||
        (uintptr_t)desc->faces % 4) {
        return RP_ERROR_STRIDE;
    }
    if (desc->vertex_count > SIZE_MAX / mesh->stride) {
        return RP_ERROR_LIMIT;
    }
    return count_primitives(mesh, desc);
}

rp_status rpi_heightfield_init(rpi_mesh *mesh, const rp_heightfield_desc *desc) {
    rp_heightfield_desc whole;
    RPI_TRY(SIZED_NEED(rp_heightfield_desc, &whole, desc));
    desc = &whole;
    if (desc->flags & ~(uint32_t)KNOWN_FLAGS) {
        return RP_ERROR_OPTION;
    }
    if (!desc->heights) {
        return RP_ERROR_NULL;
    }
    if (desc->columns < 2 || desc->rows < 2) {
        return RP_ERROR_COUNT;
    }
    uint64_t cells = (uint64_t)(desc->columns - 1) * (desc->rows - 1);
    if (desc->columns > LONGEST_SIDE || desc->rows > LONGEST_SIDE ||
        cells > RP_MAX_PRIMITIVES / 2) {
        return RP_ERROR_LIMIT;
    }
    *mesh = (rpi_mesh){.positions = (const char *)desc->heights,
                       .corner_count = 3,
                       .index_step = 3,
                       .vertex_count = desc->columns * desc->rows,
                       .primitive_count = 2 * (uint32_t)cells,
                       .face_count = (uint32_t)cells,
                       .columns = desc->columns,
                       .rows = desc->rows};
    return rpi_read_stride(desc->heights, &mesh->stride, sizeof(float), sizeof(float));
}
