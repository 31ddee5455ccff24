#include "ancestry.h"

#include "memory.h"

rpi_listener rpi_ui_listener(const rp_scene *scene, rp_id object) {
    rp_object found = RP_INIT(rp_object);
    return (rpi_listener){object, rp_scene_get(scene, object, &found) == RP_OK ? found.tag : 0};
}

static rp_id parent_of(const rp_scene *scene, rp_id object) {
    rp_id above = rp_scene_lift(scene, object, -1);
    return above == object ? 0 : above;
}

static size_t bytes_for(size_t count) {
    return sizeof(rpi_ancestry) + count * sizeof(rpi_listener);
}

static bool is_ancestry_of(const rpi_ancestry *ancestry, const rp_scene *scene, rp_id object) {
    for (size_t i = 0; i < ancestry->count; i++) {
        rpi_listener above = rpi_ui_listener(scene, object = parent_of(scene, object));
        if (above.object != ancestry->groups[i].object || above.tag != ancestry->groups[i].tag) {
            return false;
        }
    }
    return !parent_of(scene, object);
}

rp_status rpi_ui_ancestry_of(rpi_ancestry **list, const rp_host *host, const rp_scene *scene,
                             rp_id object, const rpi_ancestry **found) {
    for (*found = *list; *found; *found = (*found)->next) {
        if (is_ancestry_of(*found, scene, object)) {
            return RP_OK;
        }
    }
    size_t count = 0;
    for (rp_id above = object; (above = parent_of(scene, above));) {
        count++;
    }
    if (count == 0) {
        return RP_OK;
    }
    rpi_ancestry *made = rpi_ui_allocate(host, 1, bytes_for(count));
    if (!made) {
        return RP_ERROR_MEMORY;
    }
    made->next = *list;
    made->count = count;
    for (size_t i = 0; i < count; i++) {
        made->groups[i] = rpi_ui_listener(scene, object = parent_of(scene, object));
    }
    *found = *list = made;
    return RP_OK;
}

void rpi_ui_ancestry_sweep(rpi_ancestry **list, const rp_host *host,
                           bool (*in_use)(const void *user, const rpi_ancestry *ancestry),
                           const void *user) {
    while (*list) {
        rpi_ancestry *ancestry = *list;
        if (in_use && in_use(user, ancestry)) {
            list = &ancestry->next;
        } else {
            *list = ancestry->next;
            rpi_ui_free(host, ancestry, 1, bytes_for(ancestry->count));
        }
    }
}
