#include "rig.h"

#include "common/vec3.h"

static const double DEGREE = RP_PI / 180;
static const double TURN_PER_UNIT = 0.25 * RP_PI / 180;
static const double LEAST_TILT = 0.5 * RP_PI / 180; /* from straight up or down */
static const double PLUMB_TILT = 1e-6; /* of a view from the top, so that it has a way up */
static const double ZOOM_PER_STEP = 0.85;
static const double RADII_PER_SECOND = 1.5;
static const double CLOSEST = 1e-6, FARTHEST = 1e4; /* zoom, in radii of the scene */

static rp_vec3 middle_of(rp_box box) {
    return vec3_along(box.min, vec3_sub(box.max, box.min), 0.5);
}

static double scene_radius(const camera_rig *rig) {
    double radius = vec3_length(vec3_sub(rig->bounds.max, rig->bounds.min)) / 2;
    return radius > 0 && isfinite(radius) ? radius : 1;
}

static rp_vec3 sight_of(const app_camera *camera) {
    return vec3_sub(camera->target, camera->eye);
}

static rp_vec3 forward_of(const app_camera *camera) {
    return vec3_normalize(sight_of(camera));
}

static rp_vec3 right_of(const app_camera *camera) {
    rp_vec3 right = vec3_normalize(vec3_cross(forward_of(camera), vec3_normalize(camera->up)));
    return camera->left_handed ? vec3_scale(right, -1) : right;
}

/* The view's height at a distance of 1. */
static double spread_of(const app_camera *camera) {
    return 2 * tan(camera->fov * DEGREE / 2);
}

static void shift(app_camera *camera, rp_vec3 offset) {
    camera->eye = vec3_add(camera->eye, offset);
    camera->target = vec3_add(camera->target, offset);
}

static void fit_depth(camera_rig *rig) {
    app_camera *camera = &rig->camera;
    if (camera->from_matrices) {
        return;
    }
    app_camera fitted = *camera;
    camera_fit_depth(&fitted, rig->bounds);
    bool flat = camera->ortho_height > 0;
    rig->keep_near &= flat || camera->z_near > 0;
    rig->keep_far &= flat ? isfinite(camera->z_far) : camera->z_far > 0;
    if (!rig->keep_near) {
        camera->z_near = rig->keep_far
                             ? min_double(fitted.z_near, camera->z_far - fabs(camera->z_far) / 2)
                             : fitted.z_near;
    }
    if (!rig->keep_far) {
        camera->z_far = max_double(fitted.z_far, camera->z_near + scene_radius(rig));
    }
}

/* An orthographic eye may stand anywhere along its line, so it backs out of the scene. */
static void settle(camera_rig *rig) {
    app_camera *camera = &rig->camera;
    if (camera->ortho_height > 0 && !rig->first_person && !rig->keep_near && !rig->keep_far) {
        rp_vec3 forward = forward_of(camera);
        double clearance =
            vec3_dot(vec3_sub(middle_of(rig->bounds), camera->eye), forward) - scene_radius(rig);
        camera->eye = vec3_along(camera->eye, forward, min_double(clearance, 0));
    }
    fit_depth(rig);
}

/* Matrices cannot be steered, so the first move swaps them for the nearest eye and target. */
static app_camera *steerable(camera_rig *rig) {
    app_camera *camera = &rig->camera;
    if (!camera->from_matrices) {
        return camera;
    }
    rp_camera matrices = camera_matrices(camera);
    rp_viewport port = matrices.viewport;
    rp_ray middle = {0};
    rp_ray top = {0};
    rp_ray side = {0};
    rp_camera_ray(&matrices, port.x + port.width / 2, port.y + port.height / 2, &middle);
    rp_camera_ray(&matrices, port.x + port.width / 2, port.y, &top);
    rp_camera_ray(&matrices, port.x + port.width, port.y + port.height / 2, &side);

    bool flat = !vec3_equal(top.origin, middle.origin);
    rp_vec3 up =
        flat ? vec3_sub(top.origin, middle.origin) : vec3_sub(top.direction, middle.direction);
    rp_vec3 right =
        flat ? vec3_sub(side.origin, middle.origin) : vec3_sub(side.direction, middle.direction);
    double depth = vec3_dot(vec3_sub(middle_of(rig->bounds), middle.origin), middle.direction);
    camera->from_matrices = false;
    camera->eye = middle.origin;
    camera->target =
        vec3_along(middle.origin, middle.direction, max_double(depth, scene_radius(rig)));
    camera->ortho_height = flat ? 2 * vec3_length(up) : 0;
    camera->fov = flat ? 45 : min_double(4 * asin(vec3_length(up) / 2) / DEGREE, 170);
    camera->left_handed = vec3_dot(vec3_cross(middle.direction, up), right) < 0;

    /* Turning about the axis that it stands nearest to keeps a level camera level. */
    up = vec3_normalize(vec3_along(up, middle.direction, -vec3_dot(up, middle.direction)));
    camera->up = up;
    right = right_of(camera);
    double best = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(vec3_at(right, axis)) < 1e-3 && fabs(vec3_at(up, axis)) > best + 1e-3) {
            best = fabs(vec3_at(up, axis));
            camera->up = vec3_scale(vec3_axis(axis), copysign(1, vec3_at(up, axis)));
        }
    }
    return camera;
}

bool rig_start(camera_rig *rig, const app_options *options, rp_box bounds, app_error *error) {
    *rig = (camera_rig){.first_person = options->walk,
                        .bounds = bounds,
                        .keep_near = options->given[FLAG_NEAR] != NULL,
                        .keep_far = options->given[FLAG_FAR] != NULL};
    return options_camera(options, bounds, &rig->camera, error);
}

void rig_resize(camera_rig *rig, int width, int height) {
    rig->camera.width = width;
    rig->camera.height = height;
}

void rig_set_bounds(camera_rig *rig, rp_box bounds) {
    rig->bounds = bounds;
    fit_depth(rig);
}

void rig_turn(camera_rig *rig, rp_vec2 drag) {
    app_camera *camera = steerable(rig);
    rp_vec3 up = vec3_normalize(camera->up);
    rp_vec3 forward = forward_of(camera);
    rp_vec3 right = right_of(camera);
    rp_vec3 level = vec3_normalize(vec3_along(forward, up, -vec3_dot(forward, up)));
    double yaw = drag.x * TURN_PER_UNIT;
    double tilt = atan2(vec3_dot(forward, level), vec3_dot(forward, up)) + drag.y * TURN_PER_UNIT;
    tilt = clamp_double(tilt, LEAST_TILT, RP_PI - LEAST_TILT);
    level = vec3_along(vec3_scale(level, cos(yaw)), right, sin(yaw));
    forward = vec3_along(vec3_scale(up, cos(tilt)), level, sin(tilt));

    double distance = vec3_length(sight_of(camera));
    if (rig->first_person) {
        camera->target = vec3_along(camera->eye, forward, distance);
    } else {
        camera->eye = vec3_along(camera->target, forward, -distance);
    }
    settle(rig);
}

void rig_walk(camera_rig *rig, rp_vec3 direction, double seconds) {
    app_camera *camera = steerable(rig);
    rp_vec3 step = vec3_scale(right_of(camera), direction.x);
    step = vec3_along(step, vec3_normalize(camera->up), direction.y);
    step = vec3_along(step, forward_of(camera), direction.z);
    /* Zoomed in on a detail, or far out, it walks to suit. */
    double reach = camera->ortho_height > 0 ? camera->ortho_height : vec3_length(sight_of(camera));
    double speed = clamp_double(RADII_PER_SECOND * scene_radius(rig), 0.1 * reach, 4 * reach);
    shift(camera, vec3_scale(step, speed * seconds));
    settle(rig);
}

rp_vec3 rig_point_under(camera_rig *rig, rp_vec2 cursor) {
    app_camera *camera = steerable(rig);
    rp_camera matrices = camera_matrices(camera);
    rp_ray ray;
    if (rp_camera_ray(&matrices, cursor.x, cursor.y, &ray) != RP_OK) {
        return camera->target;
    }
    return vec3_along(ray.origin, ray.direction,
                      vec3_length(sight_of(camera)) / vec3_dot(ray.direction, forward_of(camera)));
}

void rig_zoom(camera_rig *rig, rp_vec3 anchor, double steps) {
    app_camera *camera = steerable(rig);
    bool flat = camera->ortho_height > 0;
    double reach = flat ? camera->ortho_height : vec3_length(sight_of(camera));
    /* Far from the origin, doubles must still tell the eye from the target. */
    double closest = max_double(CLOSEST * scene_radius(rig), 1e-11 * vec3_largest(camera->eye));
    double factor = clamp_double(pow(ZOOM_PER_STEP, steps), min_double(closest / reach, 1),
                                 max_double(FARTHEST * scene_radius(rig) / reach, 1));
    if (flat) {
        rp_vec3 forward = forward_of(camera);
        rp_vec3 aside = vec3_sub(anchor, camera->eye);
        shift(camera,
              vec3_scale(vec3_along(aside, forward, -vec3_dot(aside, forward)), 1 - factor));
        camera->ortho_height *= factor;
    } else {
        camera->eye = vec3_along(anchor, vec3_sub(camera->eye, anchor), factor);
        camera->target = vec3_along(anchor, vec3_sub(camera->target, anchor), factor);
    }
    settle(rig);
}

void rig_pan(camera_rig *rig, rp_vec3 anchor, rp_vec2 drag) {
    app_camera *camera = steerable(rig);
    rp_camera matrices = camera_matrices(camera);
    rp_screen_point seen = RP_INIT(rp_screen_point);
    if (rp_camera_project(&matrices, anchor, &seen) != RP_OK || !seen.in_front) {
        return;
    }
    rp_vec3 right = right_of(camera);
    rp_vec3 up = vec3_scale(vec3_cross(right, forward_of(camera)), camera->left_handed ? -1 : 1);
    shift(camera,
          vec3_scale(vec3_along(vec3_scale(up, drag.y), right, -drag.x), seen.world_per_pixel));
    settle(rig);
}

void rig_frame(camera_rig *rig, rp_box bounds) {
    if (vec3_equal(bounds.min, bounds.max)) { /* a point has no size to frame */
        app_camera *camera = steerable(rig);
        shift(camera, vec3_sub(bounds.min, camera->target));
    } else {
        camera_frame(steerable(rig), bounds);
    }
    settle(rig);
}

void rig_look_from(camera_rig *rig, standard_view side, bool opposite) {
    app_camera *camera = steerable(rig);
    /* From the front, +X is to the right, unless that is up. */
    rp_vec3 up = vec3_normalize(camera->up);
    rp_vec3 right = vec3_axis(fabs(up.x) < 0.9 ? 0 : 1);
    right = vec3_normalize(vec3_along(right, up, -vec3_dot(right, up)));
    rp_vec3 front = vec3_scale(vec3_cross(right, up), camera->left_handed ? -1 : 1);
    const rp_vec3 towards_eye[] = {front, right, up, vec3_add(vec3_add(front, right), up)};
    rp_vec3 away = vec3_scale(towards_eye[side], opposite ? -1 : 1);
    away = vec3_along(away, front, side == VIEW_TOP ? PLUMB_TILT : 0);
    camera->target = vec3(0, 0, 0);
    camera->eye = away;
    camera_frame(camera, rig->bounds);
    settle(rig);
}

void rig_toggle_orthographic(camera_rig *rig) {
    app_camera *camera = steerable(rig);
    if (camera->ortho_height > 0) {
        camera->eye = vec3_along(camera->target, forward_of(camera),
                                 -camera->ortho_height / spread_of(camera));
        camera->ortho_height = 0;
    } else {
        camera->ortho_height = vec3_length(sight_of(camera)) * spread_of(camera);
    }
    settle(rig);
}
