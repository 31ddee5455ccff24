#include "groups.h"

#include "common/nodes.h"
#include "common/vec3.h"
#include "markers.h"
#include "parts.h"

enum { MOST_TINTED = 256 };

bool next_object_within(const app_world *world, rp_id group, rp_id *at, uint32_t *object) {
    rp_object found = RP_INIT(rp_object);
    do {
        *at = !*at ? group : rp_scene_next_below(world->scene, group, *at == group ? 0 : *at);
        if (rp_scene_get(world->scene, *at, &found) != RP_OK) {
            return false;
        }
    } while (found.tag >= world->object_count || world->first_ids[found.tag] != *at);
    *object = (uint32_t)found.tag;
    return true;
}

static rp_vec3 corner_of(rp_box box, int corner) {
    return vec3((corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                (corner & 4 ? box.max : box.min).z);
}

rp_box group_bounds(const picture *image, rp_id group, rp_mat4 from_world) {
    const app_world *world = image->world;
    rp_box bounds = EMPTY_BOX;
    uint32_t object = 0, instance = 0;
    for (rp_id at = 0; next_object_within(world, group, &at, &object);) {
        rp_mat4 transform = rp_mat4_multiply(from_world, object_transform(world, object));
        for (rp_part_kind kind = 0; kind < RP_PART_KINDS && is_shown(world, at); kind++) {
            const gpu_part *part = gpu_world_find(image->paint.gpu, object, kind, &instance);
            for (int corner = 0; part && corner < 8; corner++) {
                box_take(&bounds, rp_mat4_point(transform, corner_of(part->bounds, corner)));
            }
        }
    }
    return bounds;
}

void mark_group(picture *image, rp_id group, rgba color) {
    uint32_t objects[MOST_TINTED + 1], count = 0;
    for (rp_id at = 0;
         count <= MOST_TINTED && next_object_within(image->world, group, &at, &objects[count]);) {
        count++;
    }
    for (uint32_t i = 0; count <= MOST_TINTED && i < count; i++) {
        painter_highlight_object(&image->paint, objects[i], color);
    }
    rp_box box;
    if (count > MOST_TINTED && rp_scene_get_bounds(image->world->scene, group, &box) == RP_OK &&
        box.min.x <= box.max.x) {
        for (int corner = 0; corner < 8; corner++) {
            for (int step = 1; step < 8; step *= 2) {
                if (!(corner & step)) {
                    mark_line(image, corner_of(box, corner), corner_of(box, corner | step),
                              with_alpha(color, 1));
                }
            }
        }
    }
}
