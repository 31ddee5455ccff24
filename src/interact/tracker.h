/* The rules that turn input into events. A step that fails may leave the tracker half changed. */
#ifndef RP_INTERACT_TRACKER_H
#define RP_INTERACT_TRACKER_H

#include "clicks.h"
#include "queue.h"
#include "target.h"

typedef struct rpi_hover {
    uint64_t pointer;
    rpi_aim at;
    rpi_target target;
} rpi_hover;

typedef struct rpi_press {
    uint64_t pointer;
    uint32_t button;
    bool dragging;
    bool cycles; /* it repeats the last click, so its own goes to the next object */
    double seconds;
    rpi_aim start, at;
    rp_ray ray; /* of its last DRAG */
    rpi_target target;
} rpi_press;

typedef struct rpi_tracker {
    size_t hover_count, press_count;
    rpi_hover hovers[RP_MAX_POINTERS];
    rpi_press presses[RP_MAX_POINTERS];
    rpi_clicks clicks;
} rpi_tracker;

typedef struct rpi_step {
    rpi_tracker *tracker;
    rpi_queue *queue;
    rpi_stage stage;
} rpi_step;

rp_status rpi_ui_track_input(const rpi_step *step, const rp_input *input, const rpi_aim *aim);
rp_status rpi_ui_track_changes(const rpi_step *step);

/* ---- report.c ---- */

/* LEAVE for all that only the first target has, and then ENTER for all that only the second has. */
rp_status rpi_ui_report_crossing(const rpi_step *step, const rpi_hover *hover,
                                 const rpi_target *to);
rp_status rpi_ui_report_press(const rpi_step *step, rp_event_kind kind, const rpi_press *press);

#endif
