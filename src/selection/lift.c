/* From what was selected to the groups that it is in. */
#include "scene/scene.h"
#include "selection/selection.h"

static bool has_all_of(const rp_selection *members, const rp_scene *scene, rp_id group) {
    RPI_EACH_WITHIN(slot, scene, rpi_slot_in(group)) {
        if (rpi_is_shown(rpi_object_at(scene, slot)) &&
            !rpi_selection_find(members, rpi_id_at(scene, slot))) {
            return false;
        }
    }
    return true;
}

rp_status rp_selection_lift(rp_selection *selection, rp_select_mode mode,
                            const rp_selection *members, const rp_scene *scene, int32_t level,
                            uint32_t flags) {
    RPI_TRY(selection && members && scene ? RP_OK : RP_ERROR_NULL);
    RPI_TRY(flags & ~(uint32_t)RP_LIFT_WHOLE_GROUPS ? RP_ERROR_OPTION : RP_OK);
    rp_selection groups = {.host = selection->host, .element = RP_ELEMENT_OBJECTS};
    rp_status status = RP_OK;
    for (rp_id id = 0; status == RP_OK && (id = rp_selection_next_object(members, id));) {
        rp_id group = rp_scene_lift(scene, id, level);
        status = group ? rp_selection_edit(&groups, RP_SELECT_ADD, group, 0) : RP_OK;
    }
    for (rp_id group = 0; flags && (group = rp_selection_next_object(&groups, group));) {
        if (!has_all_of(members, scene, group)) {
            rpi_selection_set_count(&groups, rpi_selection_find(&groups, group), 0);
        }
    }
    status = status == RP_OK ? rp_selection_combine(selection, mode, &groups) : status;
    rp_selection_clear(&groups);
    return status;
}
