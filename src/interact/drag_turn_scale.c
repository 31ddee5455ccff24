/* The drags that leave the pivot where it is. */
#include "drag.h"

#include "arguments.h"
#include <raypick/matrix.h>

/* A scale never reaches zero, which could not be undone by another drag, and never mirrors. */
#define SMALLEST_SCALE 1e-3
#define LARGEST_SCALE 1e3

static bool has_dial(const rpi_grip *grip) {
    return grip->dial.x != 0 || grip->dial.y != 0;
}

static double read_dial(const rpi_pull *pull) {
    const rpi_grip *grip = pull->grip;
    return (pull->cursor.x - grip->start.x) * grip->dial.x +
           (pull->cursor.y - grip->start.y) * grip->dial.y;
}

/* The direction from the axis to where the cursor meets the circle's plane; zero near the axis.
 * Leaving out the division of a ray-plane test carries it smoothly over the plane's horizon. */
static rp_vec3 spoke_to_cursor(const rpi_pull *pull, rp_vec3 centre) {
    rp_vec3 axis = pull->grip->axis;
    rp_vec2 drawn;
    rp_ray ray;
    if (!rpi_ui_view_ray(&pull->view, pull->cursor, &ray) ||
        (rpi_ui_view_project(&pull->view, centre, &drawn) &&
         distance_2d(drawn, pull->cursor) < RPI_DEAD_ZONE)) {
        return vec3(0, 0, 0);
    }
    rp_vec3 origin = vec3_sub(ray.origin, centre);
    double height = vec3_dot(origin, axis);
    double slope = vec3_dot(ray.direction, axis);
    rp_vec3 spoke = vec3_along(vec3_scale(origin, slope), ray.direction, -height);
    double side = pull->view.perspective ? -height : slope;
    return vec3_normalize(vec3_scale(reject(spoke, axis), (side > 0) - (side < 0)));
}

/* Adds up the change since the last update, so the angle passes half a turn without wrapping. */
static void wind(const rpi_pull *pull, rpi_pose *pose) {
    const rpi_grip *grip = pull->grip;
    rp_vec3 centre = reject(vec3_sub(grip->pivot, grip->grab), grip->axis);
    if (!pose->begun && vec3_length(centre) >= RPI_DEAD_ZONE * pull->view.origin.world_per_pixel) {
        pose->spoke = vec3_normalize(vec3_scale(centre, -1));
    }
    rp_vec3 spoke = spoke_to_cursor(pull, centre);
    pose->stuck = vec3_largest(spoke) == 0 || !vec3_finite(spoke);
    if (pose->stuck) {
        return;
    }
    if (vec3_largest(pose->spoke) > 0) {
        pose->free_angle += atan2(vec3_dot(vec3_cross(pose->spoke, spoke), grip->axis),
                                  vec3_dot(pose->spoke, spoke));
    }
    pose->spoke = spoke;
}

rp_status rpi_ui_pull_turn(const rpi_pull *pull, rpi_pose *pose) {
    if (has_dial(pull->grip)) {
        pose->free_angle = read_dial(pull);
    } else {
        wind(pull, pose);
    }
    pose->angle = round_to_step(pose->free_angle, pull->options.step);
    pose->linear = rp_mat4_rotation(pull->grip->axis, pose->angle);
    return RP_OK;
}

/* The grabbed point slides along the line that scaling moves it on. */
static bool scale_to_cursor(const rpi_pull *pull, double *scale) {
    const rpi_grip *grip = pull->grip;
    if (has_dial(grip)) {
        *scale = exp2(read_dial(pull));
        return true;
    }
    rp_vec3 arm = vec3_sub(grip->grab, grip->pivot);
    rp_vec3 line = vec3_largest(grip->axis) > 0 ? grip->axis : vec3_normalize(arm);
    double along = 0;
    bool found = rpi_ui_view_on_axis(&pull->view, pull->cursor, line, &along);
    *scale = 1 + along / vec3_dot(arm, line);
    return found;
}

static double step_scale(double scale, double step) {
    double stepped = 1 + round_to_step(scale - 1, step);
    return stepped < SMALLEST_SCALE / 2 ? stepped + step : stepped;
}

rp_status rpi_ui_pull_scale(const rpi_pull *pull, rpi_pose *pose) {
    double wanted = 1;
    pose->stuck = !scale_to_cursor(pull, &wanted);
    if (pose->stuck) {
        return RP_OK;
    }
    double scale = clamp_double(wanted, SMALLEST_SCALE, LARGEST_SCALE);
    pose->stuck = scale != wanted;
    pose->scale = pull->options.step > 0 ? step_scale(scale, pull->options.step) : scale;

    rp_vec3 axis = pull->grip->axis;
    pose->keeps_angles =
        vec3_largest(axis) > 0 && (pull->grip->keeps_angles || pull->options.flags & RP_NO_SHEAR);
    for (int i = 0; i < 3; i++) {
        rp_vec3 column = vec3_largest(axis) > 0 ? vec3_along(reject(vec3_axis(i), axis), axis,
                                                             pose->scale * vec3_at(axis, i))
                                                : vec3_scale(vec3_axis(i), pose->scale);
        set_matrix_column(&pose->linear, (size_t)i, column);
    }
    return RP_OK;
}
