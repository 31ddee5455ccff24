/* Checks each call, and undoes one that fails half way. */
#include "arguments.h"
#include "memory.h"
#include "tracker.h"
#include <string.h>

#define DEFAULT_DRAG_DISTANCE 4.0
#define DEFAULT_DOUBLE_CLICK_SECONDS 0.5

struct rp_pointers {
    rpi_scratch scratch;
    rpi_queue queue;
    rpi_tracker tracker;
    rpi_ancestry *ancestries;
    rpi_tracker before; /* the call in progress */
};

rp_status rp_pointers_create(const rp_host *host, rp_pointers **pointers) {
    if (!pointers) {
        return RP_ERROR_NULL;
    }
    rpi_scratch scratch;
    RPI_TRY(rpi_ui_scratch_init(&scratch, host));
    rp_pointers *made = rpi_ui_allocate(&scratch.host, 1, sizeof *made);
    if (!made) {
        rpi_ui_scratch_free(&scratch);
        return RP_ERROR_MEMORY;
    }
    memset(made, 0, sizeof *made);
    made->scratch = scratch;
    *pointers = made;
    return RP_OK;
}

void rp_pointers_destroy(rp_pointers *pointers) {
    if (pointers) {
        rp_host host = pointers->scratch.host;
        rpi_ui_ancestry_sweep(&pointers->ancestries, &host, NULL, NULL);
        rpi_ui_queue_free(&pointers->queue, &host);
        rpi_ui_scratch_free(&pointers->scratch);
        rpi_ui_free(&host, pointers, 1, sizeof *pointers);
    }
}

static rp_status read_options(const rp_pointer_options *theirs, rp_pointer_options *options) {
    RPI_TRY(SIZED_READ(rp_pointer_options, options, theirs));
    if (options->flags & ~(uint32_t)(RP_CYCLE_CLICKS | RP_BUBBLE_EVENTS | RP_LIFT_EVENTS) ||
        options->reserved || options->unused) {
        return RP_ERROR_OPTION;
    }
    if (!is_amount(options->drag_distance)) {
        return RP_ERROR_RADIUS;
    }
    if (!is_amount(options->double_click_seconds)) {
        return RP_ERROR_STEP;
    }
    options->drag_distance = or_default(options->drag_distance, DEFAULT_DRAG_DISTANCE);
    options->double_click_seconds =
        or_default(options->double_click_seconds, DEFAULT_DOUBLE_CLICK_SECONDS);
    return RP_OK;
}

/* Only the part in use, which is seldom more than one pointer. */
static void copy_tracker(rpi_tracker *to, const rpi_tracker *from) {
    to->hover_count = from->hover_count;
    to->press_count = from->press_count;
    to->clicks = from->clicks;
    memcpy(to->hovers, from->hovers, from->hover_count * sizeof *from->hovers);
    memcpy(to->presses, from->presses, from->press_count * sizeof *from->presses);
}

static bool is_in_use(const void *user, const rpi_ancestry *ancestry) {
    const rpi_tracker *tracker = user;
    bool used = false;
    for (size_t i = 0; i < tracker->hover_count; i++) {
        used |= tracker->hovers[i].target.ancestry == ancestry;
    }
    for (size_t i = 0; i < tracker->press_count; i++) {
        used |= tracker->presses[i].target.ancestry == ancestry;
    }
    return used;
}

static rp_status run_step(rp_pointers *pointers, const rp_scene *scene, const rp_camera *camera,
                          const rp_input *input, const rpi_aim *aim,
                          const rp_pointer_options *options) {
    rpi_step step = {.tracker = &pointers->tracker,
                     .queue = &pointers->queue,
                     .stage = {.scene = scene,
                               .camera = camera,
                               .scratch = &pointers->scratch,
                               .ancestries = &pointers->ancestries}};
    RPI_TRY(read_options(options, &step.stage.options));

    size_t queued = pointers->queue.count;
    copy_tracker(&pointers->before, &pointers->tracker);
    rp_status status = input ? rpi_ui_track_input(&step, input, aim) : rpi_ui_track_changes(&step);
    if (status != RP_OK) {
        copy_tracker(&pointers->tracker, &pointers->before);
        pointers->queue.count = queued;
    }
    rpi_ui_ancestry_sweep(&pointers->ancestries, &pointers->scratch.host, is_in_use,
                          &pointers->tracker);
    return status;
}

static rp_status check_place(const rp_scene *scene, const rp_camera *camera, double x, double y) {
    rp_ray ray;
    return scene ? rp_camera_ray(camera, x, y, &ray) : RP_ERROR_NULL;
}

rp_status rp_pointers_feed(rp_pointers *pointers, const rp_scene *scene, const rp_camera *camera,
                           const rp_input *input, const rp_pointer_options *options) {
    if (!pointers || !input) {
        return RP_ERROR_NULL;
    }
    rp_input own;
    RPI_TRY(SIZED_READ(rp_input, &own, input));
    if (own.kind > RP_INPUT_CANCEL || own.reserved) {
        return RP_ERROR_OPTION;
    }
    rpi_aim aim = aim_at(own.x, own.y);
    /* These two must work in a minimised window too, where there is no valid camera. */
    if (own.kind != RP_INPUT_GONE && own.kind != RP_INPUT_CANCEL) {
        if (vec3_equal(own.ray.direction, vec3(0, 0, 0))) {
            RPI_TRY(check_place(scene, camera, own.x, own.y));
        } else {
            RPI_TRY(scene ? rpi_ui_aim_along(&aim, &own.ray) : RP_ERROR_NULL);
        }
        if (!is_amount(own.seconds)) {
            return RP_ERROR_STEP;
        }
    }
    return run_step(pointers, scene, camera, &own, &aim, options);
}

static bool has_only_rays(const rpi_tracker *tracker) {
    for (size_t i = 0; i < tracker->hover_count; i++) {
        if (!tracker->hovers[i].at.is_ray) {
            return false;
        }
    }
    return true;
}

rp_status rp_pointers_refresh(rp_pointers *pointers, const rp_scene *scene, const rp_camera *camera,
                              const rp_pointer_options *options) {
    if (!pointers) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(scene && !camera && has_only_rays(&pointers->tracker)
                ? RP_OK
                : check_place(scene, camera, 0, 0));
    return run_step(pointers, scene, camera, NULL, NULL, options);
}

const rp_event *rp_pointers_next(rp_pointers *pointers) {
    return pointers ? rpi_ui_queue_take(&pointers->queue) : NULL;
}

rp_status rp_pointers_get_details(const rp_pointers *pointers, rp_event_details *details) {
    RPI_TRY(pointers ? SIZED_CHECK(rp_event_details, details) : RP_ERROR_NULL);
    SIZED_WRITE(details, &pointers->queue.taken.details);
    return RP_OK;
}

void rp_pointers_stop_bubbling(rp_pointers *pointers) {
    if (pointers) {
        rpi_ui_queue_skip_followers(&pointers->queue);
    }
}
