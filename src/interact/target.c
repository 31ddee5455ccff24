#include "target.h"

#include "arguments.h"

static rp_id lifted(const rpi_stage *stage, const rp_hit *hit) {
    return stage->options.flags & RP_LIFT_EVENTS
               ? rp_scene_lift(stage->scene, hit->object, stage->options.level)
               : hit->object;
}

static rp_status target_of_hit(const rpi_stage *stage, const rp_hit *hit, rpi_target *target) {
    *target = (rpi_target){.hit = *hit, .first = rpi_ui_listener(stage->scene, lifted(stage, hit))};
    return stage->options.flags & RP_BUBBLE_EVENTS
               ? rpi_ui_ancestry_of(stage->ancestries, &stage->scratch->host, stage->scene,
                                    target->first.object, &target->ancestry)
               : RP_OK;
}

rp_status rpi_ui_find_behind(const rpi_stage *stage, const rpi_aim *aim, rp_id object,
                             rp_hit *hit) {
    const rp_snap_options *snap = stage->options.snap;
    rp_filter filter;
    RPI_TRY(rpi_ui_filter_without(stage->scratch, stage->options.filter, &object, object != 0,
                                  &filter));
    *hit = RP_INIT(rp_hit);
    if (!aim->is_ray) {
        return snap ? rp_snap(stage->scene, stage->camera, aim->at.x, aim->at.y, snap, &filter, hit)
                    : rp_pick(stage->scene, stage->camera, aim->at.x, aim->at.y, &filter, hit);
    }
    if (!snap) {
        return rp_cast(stage->scene, &aim->ray, &filter, hit);
    }
    rp_camera camera = rpi_ui_aim_camera(aim);
    RPI_TRY(rp_snap(stage->scene, &camera, aim->at.x, aim->at.y, snap, &filter, hit));
    hit->t /= vec3_length(aim->ray.direction);
    return RP_OK;
}

rp_status rpi_ui_find_target(const rpi_stage *stage, const rpi_aim *aim, rpi_target *target) {
    const rp_gizmo *gizmo = stage->options.gizmo;
    *target = no_target();
    if (gizmo) {
        RPI_TRY(aim->is_ray
                    ? rp_gizmo_cast(gizmo, stage->camera, &aim->ray, &target->handle)
                    : rp_gizmo_pick(gizmo, stage->camera, aim->at.x, aim->at.y, &target->handle));
    }
    if (target->handle) {
        return RP_OK;
    }
    rp_hit hit;
    RPI_TRY(rpi_ui_find_behind(stage, aim, 0, &hit));
    return target_of_hit(stage, &hit, target);
}

/* A snap may find a point or line that the list lacks, so the top of a stack is kept apart. */
typedef struct stack {
    rp_hit top;
    const rp_hit_list *below;
} stack;

static const rp_hit *stack_at(const stack *s, size_t index) {
    return index == 0 ? &s->top : rp_hit_list_at(s->below, index - 1);
}

static bool repeats_an_object(const rpi_stage *stage, const stack *s, size_t index) {
    rp_id object = lifted(stage, stack_at(s, index));
    for (size_t i = index; i-- > 0;) {
        if (lifted(stage, stack_at(s, i)) == object) {
            return true;
        }
    }
    return false;
}

rp_status rpi_ui_find_in_stack(const rpi_stage *stage, const rpi_aim *aim, rp_id object, bool next,
                               rpi_target *target) {
    const rp_filter *filter = stage->options.filter;
    rp_hit_list *hits = stage->scratch->hits;
    stack s = {.below = hits};
    RPI_TRY(rpi_ui_find_behind(stage, aim, 0, &s.top));
    RPI_TRY(aim->is_ray
                ? rp_cast_all(stage->scene, &aim->ray, filter, hits)
                : rp_pick_all(stage->scene, stage->camera, aim->at.x, aim->at.y, filter, hits));
    size_t index = 0;
    while (stack_at(&s, index) && lifted(stage, stack_at(&s, index)) != object) {
        index++;
    }
    if (!stack_at(&s, index)) {
        *target = no_target();
        return RP_OK;
    }
    if (next) {
        do {
            index++;
        } while (stack_at(&s, index) && repeats_an_object(stage, &s, index));
    }
    return target_of_hit(stage, stack_at(&s, index) ? stack_at(&s, index) : &s.top, target);
}

bool rpi_ui_target_exists(const rpi_stage *stage, const rpi_target *target) {
    if (target->handle) {
        return stage->options.gizmo != NULL;
    }
    rp_id id = target->first.object;
    return !id || rp_scene_get(stage->scene, id, &RP_INIT(rp_object)) == RP_OK;
}
