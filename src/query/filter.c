#include "query/filter.h"

#include "common/sized.h"
#include "exact/crossing.h"

rp_status rpi_query_init(rpi_query *query, const rp_scene *scene, const rp_filter *given,
                         const rpi_view *view) {
    rp_filter *filter = &query->filter;
    *query = (rpi_query){.scene = scene, .view = view};
    RPI_TRY(scene ? SIZED_READ(rp_filter, filter, given) : RP_ERROR_NULL);
    if (filter->flags & ~(uint32_t)(RP_CULL_BACK | RP_CULL_FRONT | RP_IGNORE_CUTOUTS | RP_CAP) ||
        filter->reserved) {
        return RP_ERROR_OPTION;
    }
    if ((filter->ignore_count && !filter->ignore) || (filter->clip_count && !filter->clip)) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(filter->clip_count > RP_MAX_CLIP_PLANES ? RP_ERROR_LIMIT : RP_OK);
    for (uint32_t i = 0; i < filter->clip_count; i++) {
        RPI_TRY(rpi_check_plane(filter->clip[i]));
    }
    filter->layers = filter->layers ? filter->layers : UINT32_MAX;
    return RP_OK;
}

bool rpi_is_within_any(const rp_scene *scene, uint32_t slot, const rp_id *ids, uint32_t count) {
    for (; slot != RPI_NONE; slot = rpi_parent_of(scene, slot)) {
        rp_id id = rpi_id_at(scene, slot);
        for (uint32_t i = 0; i < count; i++) {
            if (ids[i] == id) {
                return true;
            }
        }
    }
    return false;
}

bool rpi_is_ignored(const rpi_query *query, uint32_t slot) {
    return rpi_is_within_any(query->scene, slot, query->filter.ignore, query->filter.ignore_count);
}

/* A surface must keep an area, and anything else a length. */
static bool survives_flattening(const rp_geometry *geometry, rpi_affine placement) {
    if (geometry->kind == RPI_SHAPE && geometry->shape.kind == RP_SHAPE_PLANE) {
        placement.y = vec3(0, 0, 0); /* it has no height to make one of */
    }
    return rpi_rank_of(&placement) >=
           (rpi_dimension_of(geometry->kind) == RPI_DIMENSION_SURFACES ? 2 : 1);
}

bool rpi_instance_init(rpi_instance *instance, const rpi_query *query, uint32_t slot,
                       rp_vec3 origin) {
    const rpi_object *object = rpi_object_at(query->scene, slot);
    instance->slot = slot;
    instance->object = object;
    instance->geometry = object->geometry;
    instance->mesh = rpi_mesh_of(object->geometry);
    instance->transform = instance->placement = object->placement;
    instance->transform.origin = vec3_sub(instance->placement.origin, origin);
    int handedness = object->flags & RPI_ONLY_MOVES ? 1 : rpi_handedness(&instance->placement);
    instance->flipped = handedness < 0 && !(object->flags & RP_MIRROR_FLIPS_FRONT);
    instance->flat = handedness == 0;
    return !instance->flat || survives_flattening(object->geometry, instance->placement);
}

const rpi_bvh *rpi_find_stand_in(const rpi_query *query, uint32_t slot,
                                 const rp_geometry *geometry) {
    const rpi_stand_in *at = query->stand_ins, *end = at + query->stand_in_count;
    for (uint32_t left = query->stand_in_count; left > 1; left -= left / 2) {
        at += (uintptr_t)at[left / 2 - 1].geometry < (uintptr_t)geometry ? left / 2 : 0;
    }
    for (; at < end && at->geometry == geometry; at++) {
        if (at->slot == slot || at->slot == RPI_NONE) {
            return &at->bvh;
        }
    }
    return &geometry->bvh;
}

bool rpi_filter_keeps(const rpi_query *query, const rpi_object *object, const rp_hit *hit) {
    return !rpi_is_culled(query, object, hit->front) &&
           !(rpi_has_cutouts(query, object->geometry) && hit->kind != RP_HIT_CAP &&
             rpi_is_cut_out(&object->geometry->mesh, hit->primitive, hit->barycentric)) &&
           (!query->filter.accept || query->filter.accept(query->filter.user, hit));
}
