/* Queues an event for its target and, if events bubble, for each group above. */
#include "arguments.h"
#include "tracker.h"

static rpi_entry entry_for(rp_event_kind kind, uint64_t pointer, const rpi_target *target,
                           size_t listener, const rpi_aim *aim) {
    return (rpi_entry){
        .event = {.size = sizeof(rp_event),
                  .kind = kind,
                  .pointer = pointer,
                  .handle = target->handle,
                  .object = listener_at(target, listener).object,
                  .tag = listener_at(target, listener).tag,
                  .x = aim->at.x,
                  .y = aim->at.y,
                  .press_x = aim->at.x,
                  .press_y = aim->at.y},
        .hit = target->hit,
        .details = {.from_ray = aim->is_ray, .source = target->first.object, .ray = aim->ray}};
}

static rp_status queue_entry(const rpi_step *step, const rpi_entry *entry) {
    return rpi_ui_queue_push(step->queue, &step->stage.scratch->host, entry);
}

static bool has_listener(const rpi_target *target, uint32_t handle, rp_id object) {
    for (size_t i = 0; i < listener_count(target) && target->handle == handle; i++) {
        if (listener_at(target, i).object == object) {
            return true;
        }
    }
    return false;
}

/* Groups are left from the inside outward, and entered from the outside inward. */
static rp_status report_difference(const rpi_step *step, rp_event_kind kind, const rpi_hover *hover,
                                   const rpi_target *target, const rpi_target *other) {
    size_t count = is_something(target) ? listener_count(target) : 0;
    for (size_t i = 0; i < count; i++) {
        size_t listener = kind == RP_EVENT_LEAVE ? i : count - 1 - i;
        if (!has_listener(other, target->handle, listener_at(target, listener).object)) {
            rpi_entry entry = entry_for(kind, hover->pointer, target, listener, &hover->at);
            RPI_TRY(queue_entry(step, &entry));
        }
    }
    return RP_OK;
}

rp_status rpi_ui_report_crossing(const rpi_step *step, const rpi_hover *hover,
                                 const rpi_target *to) {
    RPI_TRY(report_difference(step, RP_EVENT_LEAVE, hover, &hover->target, to));
    return report_difference(step, RP_EVENT_ENTER, hover, to, &hover->target);
}

rp_status rpi_ui_report_press(const rpi_step *step, rp_event_kind kind, const rpi_press *press) {
    const rpi_aim *aim = kind == RP_EVENT_DRAG_START ? &press->start : &press->at;
    for (size_t i = 0; i < listener_count(&press->target); i++) {
        rpi_entry entry = entry_for(kind, press->pointer, &press->target, i, aim);
        entry.follows = i > 0;
        entry.event.button = press->button;
        entry.event.press_x = press->start.at.x;
        entry.event.press_y = press->start.at.y;
        if (kind == RP_EVENT_DRAG || kind == RP_EVENT_DROP) {
            RPI_TRY(rpi_ui_find_behind(&step->stage, aim, entry.event.object, &entry.hit));
        }
        RPI_TRY(queue_entry(step, &entry));
    }
    return RP_OK;
}
