/* What a pointer is on: a handle, an object, or one of several objects stacked there. */
#ifndef RP_INTERACT_TARGET_H
#define RP_INTERACT_TARGET_H

#include "aim.h"
#include "ancestry.h"
#include "scratch.h"
#include <raypick/interact.h>

typedef struct rpi_target {
    uint32_t handle;
    rp_hit hit;                   /* a miss if there is a handle */
    rpi_listener first;           /* the hit's object, or the group that it is lifted to */
    const rpi_ancestry *ancestry; /* of that, if events bubble; else NULL */
} rpi_target;

/* What one call was given to look at. */
typedef struct rpi_stage {
    const rp_scene *scene;
    const rp_camera *camera;
    rp_pointer_options options; /* with their defaults filled in */
    rpi_scratch *scratch;
    rpi_ancestry **ancestries;
} rpi_stage;

static inline rpi_target no_target(void) {
    return (rpi_target){.hit = RP_INIT(rp_hit)};
}

static inline bool is_something(const rpi_target *target) {
    return target->handle || target->hit.object;
}

/* Those that hear of a target are counted from its first upward. */
static inline size_t listener_count(const rpi_target *target) {
    return 1 + (target->ancestry ? target->ancestry->count : 0);
}

static inline rpi_listener listener_at(const rpi_target *target, size_t index) {
    return index && target->ancestry ? target->ancestry->groups[index - 1] : target->first;
}

rp_status rpi_ui_find_target(const rpi_stage *stage, const rpi_aim *aim, rpi_target *target);

/* What is aimed at in the scene apart from one object, which may be 0, and all below that. */
rp_status rpi_ui_find_behind(const rpi_stage *stage, const rpi_aim *aim, rp_id object, rp_hit *hit);

/* Looks for an object among those stacked along an aim, and takes it or the one after it, going
 * round to the top from the last. The target is nothing if the object is not there. */
rp_status rpi_ui_find_in_stack(const rpi_stage *stage, const rpi_aim *aim, rp_id object, bool next,
                               rpi_target *target);

/* False once the object is removed or the handle is taken away. */
bool rpi_ui_target_exists(const rpi_stage *stage, const rpi_target *target);

#endif
