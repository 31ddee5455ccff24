/* Colliding drags and setting down. A drag that is stopped goes on with what is left of its move,
 * within the plane of the contact (Fauerby, "Improved Collision detection and Response", 2003). */
#include "collide.h"

#include "arguments.h"
#include "scratch.h"
#include <raypick/matrix.h>
#include <raypick/space.h>

enum { MOST_SLIDES = 12 }; /* in one update; the next goes on from there */

/* A drag stops this many tolerances short, so that there is no doubt which side it is on. */
#define STAND_OFF 2.0

/* The cosine between two normals that count as one. */
#define SAME_NORMAL (1 - 1e-9)

typedef struct obstacle {
    rp_hit hit;
    rp_contact contact;
} obstacle;

/* Each object slides alone, so that what one of them passes through still stops the rest. */
static rp_status first_obstacle(const rp_scene *scene, const rpi_cargo *cargo,
                                const rp_filter *filter, rp_vec3 offset, rp_vec3 by,
                                obstacle *first) {
    *first = (obstacle){RP_INIT(rp_hit), RP_INIT(rp_contact)};
    for (uint32_t i = 0; i < cargo->count; i++) {
        obstacle found = *first;
        rp_status status = rp_slide(
            scene, RP_WITH(rp_body, .objects = &cargo->ids[i], .object_count = 1, .offset = offset),
            by, filter, &found.hit, &found.contact);
        RPI_TRY(status == RP_ERROR_ID ? RP_OK : status); /* it was removed meanwhile */
        if (found.hit.kind && (!first->hit.kind || found.hit.distance < first->hit.distance)) {
            *first = found;
        }
    }
    return RP_OK;
}

/* The planes that have stopped it since it last moved freely. */
typedef struct contact_planes {
    rp_vec3 normals[MOST_SLIDES];
    int count;
} contact_planes;

static rp_vec3 along_crease(rp_vec3 wish, rp_vec3 one, rp_vec3 other) {
    rp_vec3 crease = vec3_cross(one, other);
    bool parallel = vec3_length(crease) < 1e-9;
    crease = vec3_normalize(crease);
    return parallel ? vec3(0, 0, 0) : vec3_scale(crease, vec3_dot(wish, crease));
}

/* The newest plane is tried alone, since an older one may be no more than a seam's. */
static rp_vec3 deflect(const rpi_pull *pull, const contact_planes *planes, rp_vec3 wish) {
    const rp_vec3 *newest = &planes->normals[planes->count - 1];
    bool wedged = planes->count > 1 && vec3_dot(wish, *newest) >= 0;
    for (const rp_vec3 *older = planes->normals; older < newest; older++) {
        wedged |= vec3_dot(*older, *newest) > SAME_NORMAL;
    }
    rp_drag_kind kind = pull->grip->kind;
    if (kind == RP_DRAG_SURFACE) {
        return wedged ? along_crease(wish, newest[0], newest[-1]) : reject(wish, *newest);
    }
    rp_vec3 square = kind == RP_DRAG_PLANE ? pull->grip->axis : pull->view.forward;
    return wedged || kind == RP_DRAG_AXIS ? vec3(0, 0, 0) : along_crease(wish, *newest, square);
}

rp_status rpi_ui_collide(const rpi_pull *pull, const rpi_cargo *cargo, rp_vec3 from,
                         rpi_pose *pose) {
    rp_vec3 wanted = vec3_sub(pose->offset, from), moved = {0, 0, 0};
    contact_planes planes = {.count = 0};
    double near_enough = 0;
    rp_id stopper = 0;
    for (int i = 0; i < MOST_SLIDES; i++) {
        rp_vec3 wish = vec3_sub(wanted, moved);
        rp_vec3 step = planes.count ? deflect(pull, &planes, wish) : wish;
        double length = vec3_length(step);
        if (planes.count && length <= near_enough) {
            break;
        }
        obstacle found;
        RPI_TRY(first_obstacle(pull->scene, cargo, pull->options.filter, moved, step, &found));
        if (!found.hit.kind && !planes.count) {
            return RP_OK;
        }
        double share = 1;
        if (found.hit.kind) {
            near_enough = STAND_OFF * found.contact.tolerance;
            share = max_double(found.hit.t + near_enough / vec3_dot(found.contact.normal, step), 0);
            planes.normals[planes.count] = found.contact.normal;
            stopper = found.hit.object;
        }
        planes.count = found.hit.kind ? planes.count + 1 : 0;
        moved = vec3_along(moved, step, min_double(share, 1));
    }
    pose->offset = vec3_add(from, moved);
    pose->stuck |= vec3_length(vec3_sub(wanted, moved)) > 2 * near_enough;
    pose->target = stopper;
    return RP_OK;
}

/* ---- Setting down ---- */

static rp_status set_cargo_down(rp_scene *scene, rpi_cargo *cargo, rpi_scratch *scratch,
                                rp_vec3 down, const rp_filter *theirs, rp_hit *hit) {
    const double endless = 0x1p1000;
    rp_filter filter;
    obstacle ground;
    RPI_TRY(rpi_ui_filter_without(scratch, theirs, cargo->ids, cargo->count, &filter));
    RPI_TRY(
        first_obstacle(scene, cargo, &filter, vec3(0, 0, 0), vec3_scale(down, endless), &ground));
    rpi_pose pose = {.linear = rp_mat4_identity(), .offset = vec3_scale(down, ground.hit.distance)};
    if (ground.hit.distance > 0) {
        RPI_TRY(rpi_ui_cargo_place(cargo, scene, &(rpi_grip){.kind = RP_DRAG_AXIS}, &pose));
    }
    ground.hit.t = ground.hit.distance;
    if (hit) {
        SIZED_WRITE(hit, &ground.hit);
    }
    return RP_OK;
}

rp_status rp_set_down(rp_scene *scene, const rp_id *objects, uint32_t object_count, rp_vec3 down,
                      const rp_filter *filter, const rp_host *host, rp_hit *hit) {
    RPI_TRY(scene && (objects || !object_count) ? RP_OK : RP_ERROR_NULL);
    RPI_TRY(object_count <= RP_MAX_OBJECTS ? RP_OK : RP_ERROR_LIMIT);
    RPI_TRY(vec3_finite(down) && vec3_largest(down) > 0 ? RP_OK : RP_ERROR_AXIS);
    RPI_TRY(hit ? SIZED_CHECK(rp_hit, hit) : RP_OK);
    rpi_scratch scratch;
    rpi_cargo cargo = {0};
    RPI_TRY(rpi_ui_scratch_init(&scratch, host));
    rp_status status = rpi_ui_cargo_load(&cargo, &scratch.host, scene, objects, object_count);
    if (status == RP_OK) {
        rp_vec3 unit = vec3_normalize(vec3_divide(down, vec3_largest(down)));
        status = set_cargo_down(scene, &cargo, &scratch, unit, filter, hit);
    }
    rpi_ui_cargo_free(&cargo, &scratch.host);
    rpi_ui_scratch_free(&scratch);
    return status;
}
