#include "creases.h"

#include "common/try.h"
#include "common/vec3.h"

#include <stdlib.h>

static const double CREASE_ANGLE = 30 * RP_PI / 180;

/* NULL unless the object has triangles that keep their shape. */
static gpu_part *rigid_part(const gpu_world *gpu, uint32_t object, rp_geometry **geometry) {
    uint32_t instance = 0;
    rp_object placed = RP_INIT(rp_object);
    const gpu_part *part = gpu_world_find(gpu, object, RP_PART_TRIANGLES, &instance);
    if (!part || part->source.deforms ||
        rp_scene_get(gpu->world->scene, gpu->world->first_ids[object], &placed) != RP_OK) {
        return NULL;
    }
    *geometry = placed.geometry;
    return &gpu->parts[part - gpu->parts];
}

rp_status creases_ask_for_tables(const gpu_world *gpu) {
    for (uint32_t object = 0; object < gpu->world->object_count; object++) {
        rp_geometry *geometry = NULL;
        RPI_TRY(rigid_part(gpu, object, &geometry) ? rp_geometry_add_edge_table(geometry) : RP_OK);
    }
    return RP_OK;
}

static rp_status upload_creases(gpu_part *part, const rp_selection *sides) {
    const uint32_t *indices = part->source.mesh->indices;
    uint32_t *ends = calloc((size_t)rp_selection_count(sides, 0) + 1, 2 * sizeof *ends);
    RPI_TRY(ends ? RP_OK : RP_ERROR_MEMORY);
    size_t count = 0;
    rp_id id = 0;
    for (uint32_t side = 0; count < INT32_MAX - 2 && rp_selection_next(sides, &id, &side);) {
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t at = side - side % 3 + (side + end) % 3;
            ends[count++] = indices ? indices[at] : at;
        }
    }
    glGenBuffers(1, &part->crease_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, part->crease_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *ends), ends, GL_STATIC_DRAW);
    part->crease_ends = (GLsizei)count;
    free(ends);
    return RP_OK;
}

/* In a scene of its own, where it is neither hidden nor repeated. */
static rp_status find_in_part(const rp_host *host, gpu_part *part, rp_geometry *geometry) {
    rp_scene *scene = NULL;
    rp_selection *sides = NULL;
    const rp_select_options *options =
        RP_WITH(rp_select_options, .flags = RP_SELECT_CREASES_ONLY, .crease_angle = CREASE_ANGLE);
    rp_status status = rp_scene_create(host, &scene);
    status = status ? status : rp_scene_add(scene, RP_WITH(rp_object, .geometry = geometry), NULL);
    status = status ? status : rp_selection_create(RP_ELEMENT_EDGES, host, &sides);
    status = status ? status
                    : rp_select_volume(scene, RP_WITH(rp_volume, .kind = RP_VOLUME_PLANES), options,
                                       NULL, sides);
    status = status ? status : upload_creases(part, sides);
    rp_selection_destroy(sides);
    rp_scene_destroy(scene);
    return status;
}

rp_status creases_find(gpu_world *gpu, double seconds) {
    for (double end = rp_seconds() + seconds; !creases_are_found(gpu) && rp_seconds() < end;) {
        rp_geometry *geometry = NULL;
        gpu_part *part = rigid_part(gpu, gpu->creases_done++, &geometry);
        /* The rim of a masked leaf is not where its triangles end. */
        if (part && !part->crease_buffer && !part->source.mesh->cutout_count) {
            RPI_TRY(find_in_part(&gpu->world->host, part, geometry));
        }
    }
    return RP_OK;
}
