#include "tracker.h"

#include "arguments.h"
#include "view.h"
#include <string.h>

static rpi_hover *find_hover(rpi_tracker *tracker, uint64_t pointer) {
    for (size_t i = 0; i < tracker->hover_count; i++) {
        if (tracker->hovers[i].pointer == pointer) {
            return &tracker->hovers[i];
        }
    }
    return NULL;
}

static rpi_press *find_press(rpi_tracker *tracker, const rp_input *input) {
    for (size_t i = 0; i < tracker->press_count; i++) {
        rpi_press *press = &tracker->presses[i];
        if (press->pointer == input->pointer && press->button == input->button) {
            return press;
        }
    }
    return NULL;
}

static bool is_dragging(const rpi_tracker *tracker, uint64_t pointer) {
    for (size_t i = 0; i < tracker->press_count; i++) {
        if (tracker->presses[i].pointer == pointer && tracker->presses[i].dragging) {
            return true;
        }
    }
    return false;
}

static void remove_press(rpi_tracker *tracker, rpi_press *press) {
    const rpi_press *last = &tracker->presses[--tracker->press_count];
    memmove(press, press + 1, (size_t)(last - press) * sizeof *press);
}

static rp_status cancel_press(const rpi_step *step, rpi_press *press) {
    RPI_TRY(rpi_ui_report_press(step, RP_EVENT_CANCEL, press));
    rpi_ui_clicks_forget(&step->tracker->clicks, press->pointer);
    remove_press(step->tracker, press);
    return RP_OK;
}

/* Those of one pointer, or with NULL all whose targets are gone. */
static rp_status cancel_presses(const rpi_step *step, const uint64_t *pointer) {
    for (size_t i = 0; i < step->tracker->press_count;) {
        rpi_press *press = &step->tracker->presses[i];
        if (pointer ? press->pointer == *pointer
                    : !rpi_ui_target_exists(&step->stage, &press->target)) {
            RPI_TRY(cancel_press(step, press));
        } else {
            i++;
        }
    }
    return RP_OK;
}

static rp_status update_hover(const rpi_step *step, rpi_hover *hover) {
    if (is_dragging(step->tracker, hover->pointer)) {
        return RP_OK;
    }
    rpi_target target;
    RPI_TRY(rpi_ui_find_target(&step->stage, &hover->at, &target));
    if (target.handle != hover->target.handle ||
        target.first.object != hover->target.first.object ||
        target.ancestry != hover->target.ancestry) {
        RPI_TRY(rpi_ui_report_crossing(step, hover, &target));
        hover->target = target;
    }
    return RP_OK;
}

static rp_status move_press(const rpi_step *step, rpi_press *press, rpi_aim to) {
    rp_ray ray = to.ray;
    RPI_TRY(to.is_ray ? RP_OK : rp_camera_ray(step->stage.camera, to.at.x, to.at.y, &ray));
    bool changed = distance_2d(press->at.at, to.at) > 0 || !same_ray(&ray, &press->ray);
    press->at = to;
    press->ray = ray;
    if (!press->dragging) {
        if (rpi_ui_aim_distance(&press->start, &to) <= step->stage.options.drag_distance) {
            return RP_OK;
        }
        press->dragging = true;
        rpi_ui_clicks_forget(&step->tracker->clicks, press->pointer);
        RPI_TRY(rpi_ui_report_press(step, RP_EVENT_DRAG_START, press));
    }
    return changed ? rpi_ui_report_press(step, RP_EVENT_DRAG, press) : RP_OK;
}

static rp_status move_pointer(const rpi_step *step, rpi_hover *hover, rpi_aim to) {
    hover->at = to;
    for (size_t i = 0; i < step->tracker->press_count; i++) {
        rpi_press *press = &step->tracker->presses[i];
        if (press->pointer == hover->pointer) {
            RPI_TRY(move_press(step, press, to));
        }
    }
    return update_hover(step, hover);
}

static rpi_click click_of(const rpi_press *press) {
    return (rpi_click){.pointer = press->pointer,
                       .button = press->button,
                       .handle = press->target.handle,
                       .object = press->target.first.object,
                       .at = press->start,
                       .seconds = press->seconds};
}

/* Keeps to the object that cycling has reached, so that a hidden one can be dragged. */
static rp_status resume_cycle(const rpi_step *step, rpi_press *press) {
    rpi_click click = click_of(press);
    rp_id last = rpi_ui_clicks_repeated(&step->tracker->clicks, &click, &step->stage.options);
    if (!last || press->target.handle) {
        return RP_OK;
    }
    rpi_target same;
    RPI_TRY(rpi_ui_find_in_stack(&step->stage, &press->start, last, false, &same));
    if (is_something(&same)) {
        press->cycles = true;
        press->target = same;
    }
    return RP_OK;
}

/* How far along a ray lies what it pressed. */
static double reach_of(const rpi_stage *stage, const rpi_press *press) {
    if (!press->target.handle) {
        return press->target.hit.distance;
    }
    rp_vec3 origin = matrix_column(&stage->options.gizmo->transform, 3);
    return vec3_length(vec3_sub(origin, press->start.ray.origin));
}

static rp_status begin_press(const rpi_step *step, const rp_input *input, const rpi_aim *aim) {
    rpi_tracker *tracker = step->tracker;
    if (!aim->is_ray && !rpi_ui_in_viewport(step->stage.camera, input->x, input->y)) {
        return RP_OK;
    }
    if (tracker->press_count == RP_MAX_POINTERS) {
        return RP_ERROR_POINTERS;
    }
    rpi_press *press = &tracker->presses[tracker->press_count++];
    *press = (rpi_press){.pointer = input->pointer,
                         .button = input->button,
                         .seconds = input->seconds,
                         .start = *aim,
                         .at = *aim};
    RPI_TRY(rpi_ui_find_target(&step->stage, &press->start, &press->target));
    press->start.reach = reach_of(&step->stage, press);
    if (step->stage.options.flags & RP_CYCLE_CLICKS) {
        RPI_TRY(resume_cycle(step, press));
    }
    return rpi_ui_report_press(step, RP_EVENT_PRESS, press);
}

static rp_status report_click(const rpi_step *step, const rpi_press *press) {
    rpi_press clicked = *press;
    if (press->cycles) {
        rpi_target next;
        RPI_TRY(rpi_ui_find_in_stack(&step->stage, &press->start, press->target.first.object, true,
                                     &next));
        clicked.target = is_something(&next) ? next : press->target;
    }
    RPI_TRY(rpi_ui_report_press(step, RP_EVENT_CLICK, &clicked));

    rpi_click click = click_of(press);
    bool twice = rpi_ui_clicks_pair(&step->tracker->clicks, &click, &step->stage.options);
    click.object = clicked.target.first.object;
    click.seconds = twice ? 0 : click.seconds;
    rpi_ui_clicks_add(&step->tracker->clicks, &click);
    return twice ? rpi_ui_report_press(step, RP_EVENT_DOUBLE_CLICK, press) : RP_OK;
}

static rp_status end_press(const rpi_step *step, rpi_press *press, rpi_hover *hover) {
    bool dragged = press->dragging;
    RPI_TRY(rpi_ui_report_press(step, RP_EVENT_RELEASE, press));
    RPI_TRY(dragged ? rpi_ui_report_press(step, RP_EVENT_DROP, press) : report_click(step, press));
    remove_press(step->tracker, press);
    return dragged ? update_hover(step, hover) : RP_OK;
}

/* Its presses stay: a mouse that leaves the window in mid-drag goes on reporting. */
static rp_status remove_pointer(const rpi_step *step, uint64_t pointer) {
    rpi_hover *hover = find_hover(step->tracker, pointer);
    if (hover) {
        rpi_target nothing = no_target();
        RPI_TRY(rpi_ui_report_crossing(step, hover, &nothing));
        *hover = step->tracker->hovers[--step->tracker->hover_count];
    }
    return RP_OK;
}

static rp_status track_position(const rpi_step *step, const rp_input *input, const rpi_aim *aim) {
    rpi_tracker *tracker = step->tracker;
    rpi_hover *hover = find_hover(tracker, input->pointer);
    if (!hover) {
        if (tracker->hover_count == RP_MAX_POINTERS) {
            return RP_ERROR_POINTERS;
        }
        hover = &tracker->hovers[tracker->hover_count++];
        *hover = (rpi_hover){.pointer = input->pointer, .target = no_target()};
    }
    RPI_TRY(cancel_presses(step, NULL));
    rpi_press *press = find_press(tracker, input);
    if (press && input->kind == RP_INPUT_DOWN) {
        RPI_TRY(cancel_press(step, press)); /* its UP was lost */
    }
    RPI_TRY(move_pointer(step, hover, *aim));
    if (input->kind == RP_INPUT_DOWN) {
        return begin_press(step, input, aim);
    }
    return press && input->kind == RP_INPUT_UP ? end_press(step, press, hover) : RP_OK;
}

rp_status rpi_ui_track_input(const rpi_step *step, const rp_input *input, const rpi_aim *aim) {
    switch (input->kind) {
    case RP_INPUT_GONE:
        return remove_pointer(step, input->pointer);
    case RP_INPUT_CANCEL:
        return cancel_presses(step, &input->pointer);
    default:
        return track_position(step, input, aim);
    }
}

rp_status rpi_ui_track_changes(const rpi_step *step) {
    rpi_tracker *tracker = step->tracker;
    RPI_TRY(cancel_presses(step, NULL));
    for (size_t i = 0; i < tracker->press_count; i++) {
        rpi_press *press = &tracker->presses[i];
        if (press->dragging) {
            RPI_TRY(move_press(step, press, press->at));
        }
    }
    for (size_t i = 0; i < tracker->hover_count; i++) {
        RPI_TRY(update_hover(step, &tracker->hovers[i]));
    }
    return RP_OK;
}
