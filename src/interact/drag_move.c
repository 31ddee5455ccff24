/* Moves along an axis, in a plane and parallel to the screen; and the snaps of every move. */
#include "drag.h"

#include "arguments.h"
#include <raypick/matrix.h>

static bool along_axis(const rpi_pull *pull, rp_vec3 axis, rp_vec3 *offset) {
    double along = 0;
    bool found = rpi_ui_view_on_axis(&pull->view, pull->cursor, axis, &along);
    *offset = vec3_scale(axis, along);
    return found && isfinite(along);
}

static bool follow_cursor(const rpi_pull *pull, rp_vec3 *offset) {
    const rpi_view *view = &pull->view;
    rp_vec3 axis = pull->grip->axis;
    if (pull->grip->kind == RP_DRAG_AXIS) {
        return along_axis(pull, axis, offset);
    }
    if (pull->grip->kind == RP_DRAG_VIEW && pull->grip->carry > 0) {
        rp_ray ray = {0};
        bool found = rpi_ui_view_ray(view, pull->cursor, &ray);
        *offset = vec3_along(ray.origin, ray.direction, pull->grip->carry);
        return found;
    }
    if (pull->grip->kind == RP_DRAG_VIEW) {
        return rpi_ui_view_on_plane(view, pull->cursor, view->forward, offset);
    }
    if (pull->grip->on_horizon && is_on_horizon(view, axis)) {
        return along_axis(pull, vec3_normalize(vec3_cross(axis, view->forward)), offset);
    }
    return rpi_ui_view_on_plane(view, pull->cursor, axis, offset);
}

double rpi_ui_step_along(const rpi_pull *pull, rp_vec3 offset, rp_vec3 direction) {
    double base =
        pull->options.flags & RP_STEP_ON_GRID ? vec3_dot(pull->grip->pivot, direction) : 0;
    return round_to_step(base + vec3_dot(offset, direction), pull->options.step) - base;
}

/* The directions in which it takes steps. Parallel to the screen they are the world's, so that the
 * numbers come out round. */
static int step_directions(const rpi_pull *pull, rp_vec3 directions[3]) {
    const rpi_grip *grip = pull->grip;
    int count = 0;
    if (grip->kind == RP_DRAG_AXIS) {
        directions[count++] = grip->axis;
    } else if (grip->kind == RP_DRAG_PLANE) {
        directions[count++] = grip->across;
        directions[count++] = vec3_cross(grip->axis, grip->across);
    } else {
        for (int axis = 0; axis < 3; axis++) {
            if (grip->carry > 0 || fabs(vec3_at(pull->view.forward, axis)) < 1 - 1e-9) {
                directions[count++] = vec3_axis(axis);
            }
        }
    }
    return count;
}

/* Rounds to the nearest step, or towards the start where the nearest is past the limit. */
static rp_vec3 take_steps(const rpi_pull *pull, rp_vec3 offset) {
    rp_vec3 directions[3];
    rp_vec3 nearest = vec3(0, 0, 0);
    rp_vec3 within = nearest;
    for (int i = step_directions(pull, directions); i-- > 0;) {
        double along = rpi_ui_step_along(pull, offset, directions[i]);
        nearest = vec3_along(nearest, directions[i], along);
        if (fabs(along) > fabs(vec3_dot(offset, directions[i]))) {
            along -= copysign(min_double(pull->options.step, fabs(along)), along);
        }
        within = vec3_along(within, directions[i], along);
    }
    return vec3_length(nearest) <= pull->options.limit * (1 + 1e-12) ? nearest : within;
}

/* Sets the pose's target if there is something to snap to within the limit. */
static rp_status snap(const rpi_pull *pull, rpi_pose *pose) {
    const rpi_grip *grip = pull->grip;
    rp_hit hit = RP_INIT(rp_hit);
    RPI_TRY(rp_snap(pull->scene, pull->camera, pull->cursor.x - grip->slip.x,
                    pull->cursor.y - grip->slip.y, pull->options.snap, pull->options.filter, &hit));
    rp_vec3 arm = rp_mat4_direction(pose->linear, vec3_sub(grip->anchor, grip->pivot));
    rp_vec3 offset = vec3_sub(vec3_sub(hit.position, grip->pivot), arm);
    if (grip->kind == RP_DRAG_AXIS) {
        offset = vec3_scale(grip->axis, vec3_dot(offset, grip->axis));
    } else if (grip->kind == RP_DRAG_PLANE) {
        offset = reject(offset, grip->axis);
    }
    if (hit.object && hit.kind != RP_HIT_FACE && vec3_length(offset) <= pull->options.limit) {
        pose->offset = offset;
        pose->target = hit.object;
        pose->stuck = false;
    }
    return RP_OK;
}

static void slide(const rpi_pull *pull, rpi_pose *pose) {
    rp_vec3 offset;
    pose->stuck = !follow_cursor(pull, &offset);
    if (pose->stuck) {
        return;
    }
    double length = vec3_length(offset);
    if (length > pull->options.limit) {
        offset = vec3_scale(offset, pull->options.limit / length);
        pose->stuck = true;
    }
    pose->offset = pull->options.step > 0 ? take_steps(pull, offset) : offset;
    pose->target = 0;
}

rp_status rpi_ui_pull_to_cursor(const rpi_pull *pull, rpi_pose *pose) {
    if (pull->grip->kind == RP_DRAG_SURFACE) {
        return rpi_ui_pull_over_surface(pull, pose);
    }
    slide(pull, pose);
    return RP_OK;
}

rp_status rpi_ui_pull_move(const rpi_pull *pull, rpi_pose *pose) {
    rpi_pull paced = *pull;
    RPI_TRY(rpi_ui_pace(&paced, pose));
    RPI_TRY(rpi_ui_pull_to_cursor(&paced, pose));
    pose->stuck |= distance_2d(paced.cursor, pull->cursor) > 0;
    return pull->options.snap ? snap(pull, pose) : RP_OK;
}
