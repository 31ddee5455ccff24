#include "query/context.h"

#include "base/ray.h"
#include "common/sized.h"
#include "exact/crossing.h"

static rp_status check_filter(const rp_filter *filter) {
    rp_filter whole;
    RPI_TRY(SIZED_NEED(rp_filter, &whole, filter));
    filter = &whole;
    if (filter->flags & ~(uint32_t)(RP_CULL_BACK | RP_CULL_FRONT | RP_IGNORE_CUTOUTS) ||
        filter->reserved) {
        return RP_ERROR_OPTION;
    }
    if ((filter->ignore_count && !filter->ignore) || (filter->clip_count && !filter->clip)) {
        return RP_ERROR_NULL;
    }
    if (filter->clip_count > RP_MAX_CLIP_PLANES) {
        return RP_ERROR_LIMIT;
    }
    for (uint32_t i = 0; i < filter->clip_count; i++) {
        RPI_TRY(rpi_check_plane(filter->clip[i]));
    }
    return RP_OK;
}

rp_status rpi_context_init(rpi_context *context, const rp_scene *scene, const rp_filter *filter) {
    if (!scene) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(filter ? check_filter(filter) : RP_OK);
    *context = (rpi_context){scene, filter ? *filter : RP_INIT(rp_filter)};
    if (!context->filter.layers) {
        context->filter.layers = UINT32_MAX;
    }
    return RP_OK;
}

bool rpi_front_is_flipped(const rpi_object *object) {
    return !(object->flags & RP_MIRROR_FLIPS_FRONT) && rpi_mirrors(&object->placement);
}

void rpi_hit_begin(rp_hit *hit, const rp_scene *scene, uint32_t slot, uint32_t primitive) {
    const rpi_mesh *mesh = rpi_mesh_of(&scene->objects[slot]);
    *hit = RP_INIT(rp_hit);
    rpi_hit_name(hit, scene, slot, primitive);
    if (mesh) {
        rpi_mesh_corners(mesh, primitive, hit->corners);
    }
}

void rpi_write_miss(rp_hit *hit) {
    memset((char *)hit + sizeof hit->size, 0, hit->size - sizeof hit->size);
}
