/* Bounds how far each pixel of the cursor's travel moves a drag. The move is given a cursor of its
 * own, which goes from where the grabbed point is drawn towards the real one as far as the bound
 * allows. So it works alike for an axis, a plane and surfaces. */
#include "drag.h"

#include "arguments.h"

enum { HALVINGS = 48 };

/* In window units' worth: what rounding may move a point that is drawn and found again. */
#define ROUNDING 1e-6

typedef struct bound {
    rp_vec3 from;  /* the last offset */
    double stride; /* how far it may go from there */
    double radius; /* and from the start, so that it comes back when the cursor does */
} bound;

static bool is_within(const bound *b, const rpi_pose *pose) {
    return !pose->stuck && vec3_length(vec3_sub(pose->offset, b->from)) <= b->stride &&
           vec3_length(pose->offset) <= b->radius;
}

static rp_status try_cursor(const rpi_pull *pull, rp_vec2 cursor, const rpi_pose *pose,
                            rpi_pose *tried) {
    rpi_pull unstepped = *pull;
    unstepped.cursor = cursor;
    unstepped.options.step = 0;
    *tried = *pose;
    return rpi_ui_pull_to_cursor(&unstepped, tried);
}

/* A camera that moves counts as travel too. False if the grabbed point is now behind the eye. */
static bool find_bound(const rpi_pull *pull, rpi_pace *pace, bound *b) {
    rp_vec2 drawn;
    if (!rpi_ui_view_project(&pull->view, pace->offset, &drawn)) {
        pace->drift = INFINITY;
        return false;
    }
    double drift = pace->is_known ? distance_2d(drawn, pace->drawn) : 0;
    double rate = pull->options.limit_per_pixel;
    double least = ROUNDING * pull->view.origin.world_per_pixel;
    pace->drift += drift;
    *b = (bound){
        pace->offset, max_double(rate * (distance_2d(pull->cursor, pace->cursor) + drift), least),
        max_double(rate * (distance_2d(pull->cursor, pull->grip->start) + pace->drift), least)};
    return true;
}

/* Leaves in `reached` where the drag gets to, and in the pull the cursor that takes it there. */
static rp_status hold_back(rpi_pull *pull, const bound *b, const rpi_pose *pose,
                           rpi_pose *reached) {
    double length = vec3_length(b->from);
    rp_vec2 low;
    rp_vec2 high = pull->cursor;
    if (!rpi_ui_view_project(
            &pull->view, vec3_scale(b->from, length > b->radius ? b->radius / length : 1), &low)) {
        return RP_OK;
    }
    rpi_pose short_of;
    rpi_pose beyond = *reached;
    RPI_TRY(try_cursor(pull, low, pose, &short_of));
    for (int i = 0; i < HALVINGS; i++) {
        rp_vec2 middle = {(low.x + high.x) / 2, (low.y + high.y) / 2};
        rpi_pose tried;
        RPI_TRY(try_cursor(pull, middle, pose, &tried));
        bool within = is_within(b, &tried);
        *(within ? &low : &high) = middle;
        *(within ? &short_of : &beyond) = tried;
    }
    /* Where a surface ends there is no way on but to leap. */
    bool leaps = pull->grip->kind == RP_DRAG_SURFACE && !reached->stuck &&
                 (beyond.stuck || vec3_length(vec3_sub(beyond.offset, short_of.offset)) >
                                      pull->view.origin.world_per_pixel);
    if (!leaps) {
        pull->cursor = low;
        *reached = short_of;
    }
    return RP_OK;
}

rp_status rpi_ui_pace(rpi_pull *pull, rpi_pose *pose) {
    rpi_pace pace = pose->pace;
    if (!pose->begun) {
        /* A path over surfaces may be longer than the way straight back. */
        pace = (rpi_pace){.is_known = true,
                          .cursor = pull->grip->start,
                          .drawn = pull->grip->start,
                          .drift = pull->grip->kind == RP_DRAG_SURFACE ? INFINITY : 0};
    } else if (!pace.is_known) {
        pace.offset = pose->offset;
        pace.drift = INFINITY;
    }
    rp_vec2 cursor = pull->cursor;
    bound b;
    pace.is_known = pull->options.limit_per_pixel > 0 && find_bound(pull, &pace, &b);
    if (pace.is_known) {
        rpi_pose reached;
        RPI_TRY(try_cursor(pull, cursor, pose, &reached));
        RPI_TRY(is_within(&b, &reached) ? RP_OK : hold_back(pull, &b, pose, &reached));
        pace.offset = reached.offset;
        pace.is_known = rpi_ui_view_project(&pull->view, pace.offset, &pace.drawn);
    }
    pace.cursor = cursor;
    pose->pace = pace;
    return RP_OK;
}
