#include "camera.h"

#include "common/vec3.h"

/* The share of the viewport that a framed model's box may fill. */
static const double framed_share = 0.92;

static rp_viewport viewport_of(const app_camera *camera) {
    return camera->viewport.width > 0 ? camera->viewport
                                      : (rp_viewport){0, 0, camera->width, camera->height};
}

static double aspect_of(const app_camera *camera) {
    rp_viewport viewport = viewport_of(camera);
    return viewport.width / viewport.height;
}

rp_camera camera_matrices(const app_camera *camera) {
    rp_camera result = RP_INIT(rp_camera);
    result.viewport = viewport_of(camera);
    if (camera->from_matrices) {
        result.convention = camera->convention;
        result.view = camera->view;
        result.projection = camera->projection;
        return result;
    }
    result.convention = RP_OPENGL | (camera->left_handed ? RP_LEFT_HANDED : 0);
    result.view = rp_look_at(camera->eye, camera->target, camera->up, result.convention);
    result.projection = camera->ortho_height > 0
                            ? rp_orthographic(camera->ortho_height, aspect_of(camera),
                                              camera->z_near, camera->z_far, result.convention)
                            : rp_perspective(camera->fov * (RP_PI / 180), aspect_of(camera),
                                             camera->z_near, camera->z_far, result.convention);
    return result;
}

/* A box with a size, even for a single point or for nothing at all. */
static rp_box solid_bounds(rp_box bounds) {
    if (!(bounds.min.x <= bounds.max.x) || !vec3_finite(vec3_sub(bounds.max, bounds.min))) {
        bounds = (rp_box){{0, 0, 0}, {0, 0, 0}};
    }
    if (!vec3_equal(bounds.min, bounds.max)) {
        return bounds;
    }
    double reach = max_double(1, 1e-6 * vec3_largest(bounds.min));
    rp_vec3 half = vec3(reach, reach, reach);
    return (rp_box){vec3_sub(bounds.min, half), vec3_add(bounds.max, half)};
}

static rp_vec3 corner_of(rp_box box, int corner) {
    return vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                corner & 4 ? box.max.z : box.min.z);
}

static double radius_of(rp_box box) {
    return vec3_length(vec3_sub(box.max, box.min)) / 2;
}

/* From the front, the right and above, so that no plane of the axes is seen edge-on. */
static rp_vec3 three_quarter_direction(const app_camera *camera) {
    rp_vec3 up = vec3_normalize(camera->up);
    rp_vec3 front = vec3_normalize(vec3_cross(vec3_axis(fabs(up.x) > 0.9 ? 1 : 0), up));
    rp_vec3 to_eye = vec3_along(vec3_scale(up, 0.5), vec3_cross(up, front), 0.8);
    return vec3_normalize(vec3_scale(vec3_along(to_eye, front, camera->left_handed ? -1 : 1), -1));
}

void camera_frame_around(app_camera *camera, rp_box bounds, rp_vec3 target) {
    bounds = solid_bounds(bounds);
    rp_vec3 forward = vec3_equal(camera->eye, camera->target)
                          ? three_quarter_direction(camera)
                          : vec3_normalize(vec3_sub(camera->target, camera->eye));
    rp_vec3 right = vec3_normalize(vec3_cross(forward, camera->up));
    rp_vec3 up = vec3_cross(right, forward);
    double slope = tan(camera->fov * (RP_PI / 360));
    double half_height = 1e-3 * radius_of(bounds);
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
        rp_vec3 offset = vec3_sub(corner_of(bounds, corner), target);
        double across = fabs(vec3_dot(offset, right)) / aspect_of(camera);
        double reach = max_double(across, fabs(vec3_dot(offset, up))) / framed_share;
        double clearance = max_double(reach / slope, 0.1 * radius_of(bounds));
        half_height = max_double(half_height, reach);
        distance = max_double(distance, clearance - vec3_dot(offset, forward));
    }
    camera->target = target;
    camera->eye = vec3_along(target, forward, -distance);
    if (camera->ortho_height > 0) {
        camera->ortho_height = 2 * half_height;
    }
}

rp_vec3 bounds_middle(rp_box bounds) {
    bounds = solid_bounds(bounds);
    return vec3_along(bounds.min, vec3_sub(bounds.max, bounds.min), 0.5);
}

void camera_frame(app_camera *camera, rp_box bounds) {
    camera_frame_around(camera, bounds, bounds_middle(bounds));
}

void camera_fit_depth(app_camera *camera, rp_box bounds) {
    bounds = solid_bounds(bounds);
    rp_vec3 sight = vec3_sub(camera->target, camera->eye);
    double radius = radius_of(bounds);
    double nearest = INFINITY;
    double farthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        rp_vec3 offset = vec3_sub(corner_of(bounds, corner), camera->eye);
        double depth = vec3_dot(offset, vec3_normalize(sight));
        nearest = min_double(nearest, depth);
        farthest = max_double(farthest, depth);
    }
    if (camera->ortho_height > 0) {
        camera->z_near = max_double(0, nearest - 10 * radius);
        camera->z_far = farthest + 10 * radius;
    } else {
        /* As far out as is safe, for the sake of depth buffers. */
        double least = min_double(1e-4 * radius, 1e-2 * vec3_length(sight));
        camera->z_near = max_double(least, 0.1 * nearest);
        camera->z_far = INFINITY;
    }
}
