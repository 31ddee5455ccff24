/* Objects that face the camera or keep their size on screen. The scene's camera goes into their
 * world matrices, so no query has to know of them. */
#include "base/host.h"
#include "camera/view.h"
#include "scene/scene.h"

rp_status rpi_prepare_billboard(rp_scene *scene, uint32_t slot, uint32_t flags) {
    if (!(flags & RPI_BILLBOARD)) {
        return RP_OK;
    }
    RPI_TRY(rpi_pages_reserve(&scene->members, &scene->host, slot, sizeof(rpi_member)));
    return RPI_GROW(&scene->host, scene->billboards, (size_t)scene->billboard_count + 1);
}

void rpi_list_billboard(rp_scene *scene, uint32_t slot, uint32_t flags) {
    bool was = (rpi_object_at(scene, slot)->flags & RPI_BILLBOARD) != 0;
    if (flags & RPI_BILLBOARD && !was) {
        rpi_make_member(scene, slot)->billboard = scene->billboard_count;
        scene->billboards[scene->billboard_count++] = rpi_id_at(scene, slot);
    } else if (was && !(flags & RPI_BILLBOARD)) {
        uint32_t place = rpi_member_at(scene, slot)->billboard;
        rp_id last = scene->billboards[--scene->billboard_count];
        scene->billboards[place] = last;
        rpi_member_at(scene, rpi_slot_in(last))->billboard = place;
    }
}

static void take_lengths(rpi_affine *affine, const rpi_affine *from, double factor) {
    affine->x = vec3_scale(vec3_normalize(affine->x), vec3_length(from->x) * factor);
    affine->y = vec3_scale(vec3_normalize(affine->y), vec3_length(from->y) * factor);
    affine->z = vec3_scale(vec3_normalize(affine->z), vec3_length(from->z) * factor);
}

void rpi_face_camera(const rp_scene *scene, rpi_object *object, const rpi_affine *local) {
    const rpi_facing *camera = &scene->facing;
    if (!camera->is_set) {
        return;
    }
    rp_vec3 origin = object->placement.origin;
    rpi_affine faced = object->flags & RP_FACE_CAMERA ? camera->frame : object->placement;
    if (object->flags & RP_SCREEN_SIZE) {
        double pixel = rpi_plane_at(camera->pixel, vec3_sub(origin, camera->frame.origin));
        take_lengths(&faced, local, max_double(pixel, 0));
    } else {
        take_lengths(&faced, &object->placement, 1);
    }
    faced.origin = origin;
    rpi_object_set_placement(object,
                             rpi_affine_finite(&faced) ? faced : (rpi_affine){.origin = origin});
}

void rpi_keep_billboard_size(const rp_scene *scene, uint32_t slot, rpi_affine *local) {
    if (rpi_object_at(scene, slot)->flags & RP_SCREEN_SIZE) {
        const rpi_affine *old = &rpi_member_at(scene, slot)->local;
        if (vec3_largest(rpi_affine_reach(local, vec3(1, 1, 1))) == 0) { /* behind the eye */
            *local = (rpi_affine){old->x, old->y, old->z, local->origin};
        }
        take_lengths(local, old, 1);
    }
}

static rp_status read_facing(rpi_facing *facing, const rp_camera *camera) {
    rpi_view view;
    rpi_inverse inverse;
    RPI_TRY(rpi_view_init(&view, camera));
    rpi_view_measure(&view);
    rpi_affine to_view = rpi_affine_from(camera->view.m);
    RPI_TRY(rpi_affine_invert(&to_view, &inverse) ? RP_OK : RP_ERROR_VIEW);
    *facing = (rpi_facing){{rpi_rows_times(inverse.rows, vec3_axis(0)),
                            rpi_rows_times(inverse.rows, vec3_axis(1)),
                            rpi_rows_times(inverse.rows, vec3_axis(2)), view.eye},
                           rpi_plane_scale(view.w, view.world_per_pixel),
                           true};
    return RP_OK;
}

rp_status rp_scene_set_camera(rp_scene *scene, const rp_camera *camera) {
    rpi_facing facing = {.is_set = false};
    RPI_TRY(!scene ? RP_ERROR_NULL : camera ? read_facing(&facing, camera) : RP_OK);
    scene->facing = facing;
    if (scene->billboard_count) {
        for (uint32_t i = 0; i < scene->billboard_count; i++) {
            rpi_object_at(scene, rpi_slot_in(scene->billboards[i]))->flags |= RPI_STALE;
        }
        rpi_scene_place_stale(scene, scene->billboards, scene->billboard_count, true);
    }
    return RP_OK;
}
