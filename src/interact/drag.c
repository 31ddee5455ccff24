/* A drag's life, and carrying its pose over to the objects. */
#include "drag.h"

#include "arguments.h"
#include "memory.h"
#include "scratch.h"
#include <raypick/matrix.h>

/* The default limit, in distances from the eye or heights of the view. */
#define DEFAULT_REACH 20.0

/* An object's share of a drag's block: a place in each of its four arrays. */
#define BYTES_PER_OBJECT (2 * (sizeof(rp_mat4) + sizeof(rp_id)))

struct rp_drag {
    rpi_scratch scratch;
    rpi_grip grip;
    rpi_pose pose;
    double view_height; /* in world units, at the start */
    bool cancelled;

    uint32_t count;
    rp_mat4 *starts; /* begins the block */
    rp_id *ids;
    rp_mat4 *batch_transforms; /* of those that are still there, for one move */
    rp_id *batch_ids;
};

static rpi_pose pose_at_rest(void) {
    return (rpi_pose){.linear = rp_mat4_identity(), .scale = 1};
}

static rp_status read_transform(const rp_scene *scene, rp_id id, rp_mat4 *transform) {
    rp_object object = RP_INIT(rp_object);
    RPI_TRY(rp_scene_get(scene, id, &object));
    *transform = object.transform;
    return RP_OK;
}

static rp_status take_objects(rp_drag *drag, const rp_scene *scene, const rp_drag_desc *desc) {
    if (desc->object_count == 0) {
        return RP_OK;
    }
    drag->starts = rpi_ui_allocate(&drag->scratch.host, desc->object_count, BYTES_PER_OBJECT);
    if (!drag->starts) {
        return RP_ERROR_MEMORY;
    }
    drag->count = desc->object_count;
    drag->batch_transforms = drag->starts + drag->count;
    drag->ids = (rp_id *)(drag->batch_transforms + drag->count);
    drag->batch_ids = drag->ids + drag->count;
    for (uint32_t i = 0; i < drag->count; i++) {
        drag->ids[i] = desc->objects[i];
        RPI_TRY(read_transform(scene, drag->ids[i], &drag->starts[i]));
    }
    return RP_OK;
}

static rp_status take_hold(rp_drag *drag, const rp_scene *scene, const rp_camera *camera,
                           rp_vec2 cursor, const rp_drag_desc *desc) {
    RPI_TRY(take_objects(drag, scene, desc));
    rp_vec3 origin = drag->count ? matrix_column(drag->starts, 3) : vec3(0, 0, 0);
    const rp_vec3 *pivot = desc->pivot ? desc->pivot : drag->count ? &origin : desc->grab;
    RPI_TRY(rpi_ui_grip_init(&drag->grip, camera, cursor, desc, pivot));

    rp_screen_point drawn = RP_INIT(rp_screen_point);
    RPI_TRY(rp_camera_project(camera, drag->grip.grab, &drawn));
    drag->view_height =
        drawn.world_per_pixel * camera->viewport.height / or_default(camera->pixel_ratio, 1);
    return RP_OK;
}

rp_status rp_drag_create(const rp_scene *scene, const rp_camera *camera, double x, double y,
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
    *made = (rp_drag){.scratch = scratch, .pose = pose_at_rest()};
    rp_status status = take_hold(made, scene, camera, (rp_vec2){x, y}, &own);
    if (status == RP_OK) {
        *drag = made;
    } else {
        rp_drag_destroy(made);
    }
    return status;
}

void rp_drag_destroy(rp_drag *drag) {
    if (drag) {
        rp_host host = drag->scratch.host;
        rpi_ui_free(&host, drag->starts, drag->count, BYTES_PER_OBJECT);
        rpi_ui_scratch_free(&drag->scratch);
        rpi_ui_free(&host, drag, 1, sizeof *drag);
    }
}

/* Only the arm from the pivot is multiplied, so no digits are lost far from the world's origin. */
static rp_vec3 posed_point(const rpi_grip *grip, const rpi_pose *pose, rp_vec3 point) {
    rp_vec3 arm = vec3_sub(point, grip->pivot);
    rp_vec3 swing = vec3_sub(rp_mat4_direction(pose->linear, arm), arm);
    return vec3_add(point, vec3_add(pose->offset, swing));
}

static rp_mat4 posed_transform(const rpi_grip *grip, const rpi_pose *pose, rp_mat4 start) {
    (void)affine_tidy(&start); /* only for sixteen zeros: the scene has checked it */
    rp_mat4 posed = start;
    for (size_t i = 0; i < 3; i++) {
        set_matrix_column(&posed, i, rp_mat4_direction(pose->linear, matrix_column(&start, i)));
    }
    set_matrix_column(&posed, 3, posed_point(grip, pose, matrix_column(&start, 3)));
    return posed;
}

/* With no pose, back where they began. */
static rp_status place_objects(rp_drag *drag, rp_scene *scene, const rpi_pose *pose) {
    size_t count = 0;
    for (uint32_t i = 0; i < drag->count; i++) {
        rp_mat4 now;
        if (read_transform(scene, drag->ids[i], &now) == RP_OK) {
            drag->batch_ids[count] = drag->ids[i];
            drag->batch_transforms[count++] =
                pose ? posed_transform(&drag->grip, pose, drag->starts[i]) : drag->starts[i];
        }
    }
    return count ? rp_scene_move_batch(scene, drag->batch_ids, drag->batch_transforms, count)
                 : RP_OK;
}

static rp_status read_options(const rp_drag_options *theirs, rp_drag_options *options) {
    RPI_TRY(SIZED_READ(rp_drag_options, options, theirs));
    if (options->flags & ~(uint32_t)(RP_ALIGN_TO_NORMAL | RP_STEP_ON_GRID)) {
        return RP_ERROR_OPTION;
    }
    if (!is_amount(options->step)) {
        return RP_ERROR_STEP;
    }
    return options->limit >= 0 ? RP_OK : RP_ERROR_RADIUS;
}

static rp_status follow(rp_drag *drag, rpi_pull *pull, rp_scene *scene) {
    RPI_TRY(rpi_ui_view_init(&pull->view, pull->camera, drag->grip.grab));
    double reach = DEFAULT_REACH * max_double(vec3_length(pull->view.eye), drag->view_height);
    pull->options.limit = or_default(pull->options.limit, reach);

    rpi_pose pose = drag->pose;
    RPI_TRY(drag->grip.kind == RP_DRAG_TURN    ? rpi_ui_pull_turn(pull, &pose)
            : drag->grip.kind == RP_DRAG_SCALE ? rpi_ui_pull_scale(pull, &pose)
                                               : rpi_ui_pull_move(pull, &pose));
    pose.begun = true;
    RPI_TRY(place_objects(drag, scene, &pose));
    drag->pose = pose;
    return RP_OK;
}

static void report(const rp_drag *drag, rp_motion *motion) {
    const rpi_pose *pose = &drag->pose;
    rp_motion own = {.stuck = pose->stuck,
                     .transform = posed_transform(&drag->grip, pose, rp_mat4_identity()),
                     .grab = posed_point(&drag->grip, pose, drag->grip.grab),
                     .offset = pose->offset,
                     .angle = pose->angle,
                     .scale = pose->scale,
                     .target = pose->target};
    SIZED_WRITE(motion, &own);
}

rp_status rp_drag_update(rp_drag *drag, rp_scene *scene, const rp_camera *camera, double x,
                         double y, const rp_drag_options *options, rp_motion *motion) {
    if (!drag) {
        return RP_ERROR_NULL;
    }
    rpi_pull pull = {.grip = &drag->grip,
                     .scene = scene,
                     .camera = camera,
                     .cursor = {x + drag->grip.slip.x, y + drag->grip.slip.y},
                     .hits = drag->scratch.hits};
    RPI_TRY(read_options(options, &pull.options));
    if (!scene && (drag->count || drag->grip.kind == RP_DRAG_SURFACE || pull.options.snap)) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(motion ? SIZED_CHECK(rp_motion, motion) : RP_OK);
    rp_filter filter;
    RPI_TRY(rpi_ui_filter_without(&drag->scratch, pull.options.filter, drag->ids, drag->count,
                                  &filter));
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

rp_status rp_drag_cancel(rp_drag *drag, rp_scene *scene) {
    if (!drag || drag->cancelled) {
        return RP_OK;
    }
    if (drag->count && !scene) {
        return RP_ERROR_NULL;
    }
    RPI_TRY(place_objects(drag, scene, NULL));
    drag->pose = pose_at_rest();
    drag->cancelled = true;
    return RP_OK;
}
