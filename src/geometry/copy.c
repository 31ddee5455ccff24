#include "geometry/copy.h"

#include "base/host.h"
#include "geometry/splats.h"
#include <string.h>

/* With no block it only measures. */
typedef struct packer {
    char *block;
    uint64_t used;
} packer;

static void copy_elements(char *to, const char *from, size_t count, size_t size, size_t stride) {
    if (stride == size && count) {
        memmove(to, from, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * size, from + i * stride, size);
    }
}

static void *reserve_bytes(packer *into, uint64_t bytes) {
    void *at = into->block ? into->block + into->used : NULL;
    into->used += (bytes + 3) / 4 * 4;
    return at;
}

static void *append_elements(packer *into, const void *from, uint32_t count, uint32_t size,
                             uint32_t stride) {
    void *to = from ? reserve_bytes(into, (uint64_t)count * size) : NULL;
    if (to) {
        copy_elements(to, from, count, size, stride);
    }
    return to;
}

static const uint8_t *append_image(packer *into, const rp_cutout *cutout) {
    char *to = reserve_bytes(into, (uint64_t)cutout->width * cutout->height);
    for (size_t y = 0; to && y < cutout->height; y++) {
        copy_elements(to + y * cutout->width, (const char *)cutout->alpha + y * cutout->row_stride,
                      cutout->width, 1, cutout->texel_stride);
    }
    return (const uint8_t *)to;
}

static uint32_t position_size(const rpi_mesh *mesh) {
    return (mesh->kind == RPI_HEIGHTFIELD ? 1 : 3) * sizeof(float);
}

/* The positions come first, and then the stride that they had. */
static void pack_buffers(packer *into, rpi_mesh *mesh) {
    uint32_t index_count = rpi_mesh_index_count(mesh, mesh->primitive_count);
    mesh->positions = append_elements(into, mesh->positions, mesh->vertex_count,
                                      position_size(mesh), mesh->stride);
    append_elements(into, &mesh->stride, 1, sizeof mesh->stride, sizeof mesh->stride);
    mesh->stride = position_size(mesh);
    mesh->indices =
        append_elements(into, mesh->indices, index_count, mesh->index_size, mesh->index_size);
    mesh->faces = append_elements(into, mesh->faces, mesh->primitive_count, 4, 4);
    for (int field = 0; mesh->kind == RPI_SPLATS && field < RPI_SPLAT_FIELDS; field++) {
        rpi_splats *splats = mesh->splats;
        const char *copy = append_elements(into, splats->buffers[field], mesh->vertex_count,
                                           rpi_splat_field_size(field), splats->strides[field]);
        if (into->block) {
            splats->buffers[field] = copy;
            splats->strides[field] = rpi_splat_field_size(field);
        }
    }

    /* Runs of triangles usually share one UV buffer. */
    rp_cutout previous = {0};
    const float *uvs = NULL;
    for (uint32_t i = 0; i < mesh->cutout_count; i++) {
        rp_cutout *cutout = &mesh->cutouts[i];
        if (cutout->uvs != previous.uvs || cutout->uv_stride != previous.uv_stride) {
            uvs = append_elements(into, cutout->uvs, mesh->vertex_count, 8, cutout->uv_stride);
        }
        previous = *cutout;
        const uint8_t *alpha = append_image(into, cutout);
        if (into->block) {
            cutout->uvs = uvs;
            cutout->alpha = alpha;
            cutout->uv_stride = 8;
            cutout->texel_stride = 1;
            cutout->row_stride = cutout->width;
        }
    }
}

rp_status rpi_copy_buffers(rpi_mesh *mesh, const rp_host *host) {
    packer measure = {NULL, 0};
    rpi_mesh trial = *mesh;
    pack_buffers(&measure, &trial);
    void *block = measure.used < SIZE_MAX ? rpi_allocate(host, (size_t)measure.used, 1) : NULL;
    if (block) {
        pack_buffers(&(packer){block, 0}, mesh);
    }
    mesh->positions = block;
    return block ? RP_OK : RP_ERROR_MEMORY;
}

void rpi_copy_positions(const rpi_mesh *mesh, uint32_t first, uint32_t count, const void *from) {
    uint32_t from_stride;
    memcpy(&from_stride, rpi_mesh_position(mesh, mesh->vertex_count), sizeof from_stride);
    copy_elements((char *)rpi_mesh_position(mesh, first),
                  (const char *)from + (size_t)first * from_stride, count, position_size(mesh),
                  from_stride);
}
