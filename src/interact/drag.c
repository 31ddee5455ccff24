/* A drag's life. */
#include "drag.h"

#include "aim.h"
#include "arguments.h"
#include "collide.h"
#include "memory.h"
#include "scratch.h"
#include <raypick/matrix.h>

/* The default limit, in distances from the eye or heights of the view. */
#define DEFAULT_REACH 20.0

struct rp_drag {
    rpi_scratch scratch;
    rpi_grip grip;
    rpi_pose pose;
    double view_height; /* in world units, at the start */
    bool cancelled;
    rpi_cargo cargo;
    rpi_aim aim; /* the last, if it is a ray */
};

static rpi_pose pose_at_rest(void) {
    return (rpi_pose){.linear = rp_mat4_identity(), .scale = 1};
}

static rp_status take_hold(rp_drag *drag, const rp_scene *scene, const rp_camera *drawing,
                           const rp_drag_desc *desc) {
    RPI_TRY(rpi_ui_cargo_load(&drag->cargo, &drag->scratch.host, scene, desc->objects,
                              desc->object_count));
    rp_mat4 first = rp_mat4_identity();
    RPI_TRY(desc->object_count ? rp_scene_get_world(scene, desc->objects[0], &first) : RP_OK);
    rp_vec3 origin = matrix_column(&first, 3);
    const rp_vec3 *pivot = desc->pivot ? desc->pivot : desc->object_count ? &origin : desc->grab;
    rp_camera along;
    const rp_camera *camera = drawing;
    if (drag->aim.is_ray) {
        along = rpi_ui_aim_camera(&drag->aim);
        camera = &along;
    }
    RPI_TRY(rpi_ui_grip_init(&drag->grip, camera, drag->aim.at, desc, pivot, drawing));
    if (drag->grip.kind == RP_DRAG_SCALE) {
        rpi_ui_cargo_find_ties(&drag->cargo, scene);
    }

    rp_screen_point drawn = RP_INIT(rp_screen_point);
    RPI_TRY(rp_camera_project(camera, drag->grip.grab, &drawn));
    drag->view_height =
        drawn.world_per_pixel * camera->viewport.height / or_default(camera->pixel_ratio, 1);
    drag->aim.reach = drag->grip.carry = drag->aim.is_ray ? drawn.distance : 0;
    return RP_OK;
}

static rp_status create(const rp_scene *scene, const rp_camera *camera, rpi_aim aim,
                        const rp_drag_desc *desc, rp_drag **drag) {
    if (!desc || !drag) {
        return RP_ERROR_NULL;
    }
    rp_drag_desc own;
    RPI_TRY(SIZED_READ(rp_drag_desc, &own, desc));
    if (own.reserved) {
        return RP_ERROR_OPTION;
    }
    if (own.object_count > RP_MAX_OBJECTS) {
        return RP_ERROR_LIMIT;
    }
    if (own.object_count && (!own.objects || !scene)) {
        return RP_ERROR_NULL;
    }
    rpi_scratch scratch;
    RPI_TRY(rpi_ui_scratch_init(&scratch, own.host));
    rp_drag *made = rpi_ui_allocate(&scratch.host, 1, sizeof *made);
    if (!made) {
        rpi_ui_scratch_free(&scratch);
        return RP_ERROR_MEMORY;
    }
    *made = (rp_drag){.scratch = scratch, .pose = pose_at_rest(), .aim = aim};
    rp_status status = take_hold(made, scene, camera, &own);
    if (status == RP_OK) {
        *drag = made;
    } else {
        rp_drag_destroy(made);
    }
    return status;
}

rp_status rp_drag_create(const rp_scene *scene, const rp_camera *camera, double x, double y,
                         const rp_drag_desc *desc, rp_drag **drag) {
    return create(scene, camera, aim_at(x, y), desc, drag);
}

rp_status rp_drag_create_ray(const rp_scene *scene, const rp_camera *camera, const rp_ray *ray,
                             const rp_drag_desc *desc, rp_drag **drag) {
    rpi_aim aim;
    RPI_TRY(rpi_ui_aim_along(&aim, ray));
    return create(scene, camera, aim, desc, drag);
}

void rp_drag_destroy(rp_drag *drag) {
    if (drag) {
        rp_host host = drag->scratch.host;
        rpi_ui_cargo_free(&drag->cargo, &host);
        rpi_ui_scratch_free(&drag->scratch);
        rpi_ui_free(&host, drag, 1, sizeof *drag);
    }
}

static rp_status read_options(const rp_drag_options *theirs, rp_drag_options *options) {
    RPI_TRY(SIZED_READ(rp_drag_options, options, theirs));
    if (options->flags &
            ~(uint32_t)(RP_ALIGN_TO_NORMAL | RP_STEP_ON_GRID | RP_NO_SHEAR | RP_COLLIDE) ||
        (options->flags & RP_COLLIDE && options->flags & RP_ALIGN_TO_NORMAL)) {
        return RP_ERROR_OPTION;
    }
    if (!is_amount(options->step)) {
        return RP_ERROR_STEP;
    }
    return options->limit >= 0 && is_amount(options->limit_per_pixel) ? RP_OK : RP_ERROR_RADIUS;
}

static rp_status follow(rp_drag *drag, rpi_pull *pull, rp_scene *scene) {
    RPI_TRY(rpi_ui_view_init(&pull->view, pull->camera, drag->grip.grab));
    double reach = DEFAULT_REACH * max_double(vec3_length(pull->view.eye), drag->view_height);
    pull->options.limit = or_default(pull->options.limit, reach);

    rpi_pose pose = drag->pose;
    RPI_TRY(drag->grip.kind == RP_DRAG_TURN    ? rpi_ui_pull_turn(pull, &pose)
            : drag->grip.kind == RP_DRAG_SCALE ? rpi_ui_pull_scale(pull, &pose)
                                               : rpi_ui_pull_move(pull, &pose));
    if (pull->options.flags & RP_COLLIDE && drag->grip.kind <= RP_DRAG_SURFACE) {
        RPI_TRY(rpi_ui_collide(pull, &drag->cargo, drag->pose.offset, &pose));
    }
    pose.begun = true;
    RPI_TRY(rpi_ui_cargo_place(&drag->cargo, scene, &drag->grip, &pose));
    drag->pose = pose;
    return RP_OK;
}

static void report(const rp_drag *drag, rp_motion *motion) {
    const rpi_pose *pose = &drag->pose;
    rp_motion own = {.stuck = pose->stuck,
                     .transform = rpi_ui_posed_transform(&drag->grip, pose, rp_mat4_identity()),
                     .grab = rpi_ui_posed_point(&drag->grip, pose, drag->grip.grab),
                     .offset = pose->offset,
                     .angle = pose->angle,
                     .scale = pose->scale,
                     .target = pose->target};
    SIZED_WRITE(motion, &own);
}

static rp_status update(rp_drag *drag, rp_scene *scene, const rp_camera *camera, rp_vec2 cursor,
                        const rp_drag_options *options, rp_motion *motion) {
    rpi_pull pull = {.grip = &drag->grip,
                     .scene = scene,
                     .camera = camera,
                     .cursor = {cursor.x + drag->grip.slip.x, cursor.y + drag->grip.slip.y},
                     .hits = drag->scratch.hits};
    RPI_TRY(read_options(options, &pull.options));
    if (!scene && (drag->cargo.count || drag->grip.kind == RP_DRAG_SURFACE || pull.options.snap)) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(motion ? SIZED_CHECK(rp_motion, motion) : RP_OK);
    rp_filter filter;
    RPI_TRY(rpi_ui_filter_without(&drag->scratch, pull.options.filter, drag->cargo.ids,
                                  drag->cargo.count, &filter));
    pull.options.filter = &filter;

    rp_ray ray;
    RPI_TRY(rp_camera_ray(camera, pull.cursor.x, pull.cursor.y, &ray));
    if (!drag->cancelled && (drag->pose.begun || !same_ray(&ray, &drag->grip.ray))) {
        RPI_TRY(follow(drag, &pull, scene));
    }
    if (motion) {
        report(drag, motion);
    }
    return RP_OK;
}

rp_status rp_drag_update(rp_drag *drag, rp_scene *scene, const rp_camera *camera, double x,
                         double y, const rp_drag_options *options, rp_motion *motion) {
    RPI_TRY(!drag ? RP_ERROR_NULL : drag->aim.is_ray ? RP_ERROR_OPTION : RP_OK);
    return update(drag, scene, camera, (rp_vec2){x, y}, options, motion);
}

rp_status rp_drag_update_ray(rp_drag *drag, rp_scene *scene, const rp_ray *ray,
                             const rp_drag_options *options, rp_motion *motion) {
    RPI_TRY(!drag ? RP_ERROR_NULL : drag->aim.is_ray ? RP_OK : RP_ERROR_OPTION);
    rpi_aim aim = drag->aim;
    RPI_TRY(rpi_ui_aim_swing(&aim, ray));
    rp_camera camera = rpi_ui_aim_camera(&aim);
    RPI_TRY(update(drag, scene, &camera, aim.at, options, motion));
    drag->aim = aim;
    return RP_OK;
}

rp_status rp_drag_cancel(rp_drag *drag, rp_scene *scene) {
    if (!drag || drag->cancelled) {
        return RP_OK;
    }
    if (drag->cargo.count && !scene) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(rpi_ui_cargo_place(&drag->cargo, scene, &drag->grip, NULL));
    drag->pose = pose_at_rest();
    drag->cancelled = true;
    return RP_OK;
}
