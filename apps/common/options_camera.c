/* Completes the camera that was typed, and names the flag that makes it impossible. */
#include "options.h"

#include "common/vec3.h"
#include "flag_values.h"

static void place(const app_options *options, rp_box bounds, app_camera *camera) {
    rp_vec3 target = options->given[FLAG_TARGET] ? camera->target : bounds_middle(bounds);
    camera->target = target;
    if (!options->given[FLAG_EYE]) {
        camera->eye = target;
        camera_frame_around(camera, bounds, target);
        camera->ortho_height = options->camera.ortho_height;
    }
}

static bool check_sight(const app_options *options, const app_camera *camera, app_error *error) {
    const char *const *given = options->given;
    rp_vec3 sight = vec3_normalize(vec3_sub(camera->target, camera->eye));
    if (!given[FLAG_EYE]) {
        return true;
    }
    if (vec3_equal(camera->eye, camera->target)) {
        return refuse_flag(options, FLAG_EYE,
                           given[FLAG_TARGET] ? "the eye is at the --target, so it looks nowhere"
                                              : "the eye is in the model's middle; give a --target",
                           error);
    }
    if (vec3_length(vec3_cross(sight, vec3_normalize(camera->up))) < 1e-12) {
        return FAIL(error, EXIT_USAGE,
                    "--up %s is parallel to the line from --eye to --target; give another, such "
                    "as --up %s",
                    QUOTED(given[FLAG_UP] ? given[FLAG_UP] : "0,1,0"),
                    fabs(sight.y) > 0.9 ? "0,0,-1" : "0,1,0");
    }
    return true;
}

/* A plane that was typed stays, and the other makes way for it. */
static void choose_depth(const app_options *options, rp_box bounds, app_camera *camera) {
    const app_camera *typed = &options->camera;
    camera_fit_depth(camera, bounds);
    double span = camera->z_far - camera->z_near;
    if (options->given[FLAG_NEAR]) {
        camera->z_near = typed->z_near;
        camera->z_far = max_double(camera->z_far, typed->z_near + span);
    }
    if (options->given[FLAG_FAR] && isfinite(typed->z_far)) {
        camera->z_far = typed->z_far;
        if (camera->z_near >= camera->z_far) {
            camera->z_near = camera->ortho_height > 0 ? camera->z_far - span : camera->z_far / 1000;
        }
    }
}

static bool check_matrices(const app_options *options, const app_camera *camera, app_error *error) {
    static const app_flag view_flags[] = {FLAG_VIEW, FLAG_EYE, FLAG_TARGET, FLAG_TRANSFORM,
                                          FLAG_COUNT};
    static const app_flag other_flags[] = {FLAG_PROJECTION, FLAG_ORTHO, FLAG_FOV,
                                           FLAG_NEAR,       FLAG_FAR,   FLAG_COUNT};
    static const app_flag viewport_flags[] = {FLAG_VIEWPORT, FLAG_COUNT};
    rp_camera matrices = camera_matrices(camera);
    rp_viewport viewport = matrices.viewport;
    rp_ray ray;
    rp_status status = rp_camera_ray(&matrices, viewport.x + viewport.width / 2,
                                     viewport.y + viewport.height / 2, &ray);
    const app_flag *suspects = status == RP_ERROR_VIEW         ? view_flags
                               : status == RP_ERROR_PROJECTION ? other_flags
                                                               : viewport_flags;
    for (; status != RP_OK && *suspects != FLAG_COUNT; suspects++) {
        if (options->given[*suspects]) {
            return refuse_flag(options, *suspects, rp_status_message(status), error);
        }
    }
    return check_status(status, "the camera", error);
}

bool options_camera(const app_options *options, rp_box bounds, app_camera *camera,
                    app_error *error) {
    *camera = options->camera;
    if (!camera->from_matrices) {
        place(options, bounds, camera);
        if (!check_sight(options, camera, error)) {
            return false;
        }
        choose_depth(options, bounds, camera);
    }
    return check_matrices(options, camera, error);
}
