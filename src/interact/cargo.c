#include "cargo.h"

#include "arguments.h"
#include "memory.h"
#include <raypick/matrix.h>
#include <stdlib.h>

/* An object's share of the block: a place in each of the four arrays. */
#define BYTES_PER_OBJECT (sizeof(rpi_carried) + sizeof(rp_mat4) + 2 * sizeof(rp_id))

/* An axis lies along another unless it strays by more than this share, which floats may. */
#define OFF_AXIS 1e-6

/* Above every id, so that it can mark one in a list. */
#define TAKEN (UINT64_C(1) << 63)

static int compare_ids(const void *a, const void *b) {
    rp_id first = *(const rp_id *)a & ~TAKEN;
    rp_id second = *(const rp_id *)b & ~TAKEN;
    return (first > second) - (first < second);
}

static bool is_below_one_of(const rp_scene *scene, rp_id id, const rp_id *sorted, size_t count) {
    for (rp_id above; (above = rp_scene_lift(scene, id, -1)) != id; id = above) {
        if (bsearch(&above, sorted, count, sizeof *sorted, compare_ids)) {
            return true;
        }
    }
    return false;
}

static rp_status frame_of(const rp_scene *scene, rp_id group, rp_mat4 *frame, rp_mat4 *inverse) {
    RPI_TRY(rp_scene_get_world(scene, group, frame));
    return rp_mat4_invert(*frame, inverse);
}

static rp_status take_object(rpi_cargo *cargo, const rp_scene *scene, rp_id id,
                             const rp_object *object) {
    rpi_carried start = {object->transform, object->transform, object->parent, 0};
    if (object->parent) {
        rp_mat4 frame;
        rp_mat4 inverse;
        RPI_TRY(frame_of(scene, object->parent, &frame, &inverse));
        start.world = rp_mat4_multiply(frame, object->transform);
    }
    cargo->ids[cargo->count] = id;
    cargo->starts[cargo->count++] = start;
    return RP_OK;
}

rp_status rpi_ui_cargo_load(rpi_cargo *cargo, const rp_host *host, const rp_scene *scene,
                            const rp_id *ids, uint32_t count) {
    if (count == 0) {
        return RP_OK;
    }
    cargo->starts = rpi_ui_allocate(host, count, BYTES_PER_OBJECT);
    if (!cargo->starts) {
        return RP_ERROR_MEMORY;
    }
    cargo->capacity = count;
    cargo->batch_transforms = (rp_mat4 *)(cargo->starts + count);
    cargo->ids = (rp_id *)(cargo->batch_transforms + count);
    cargo->batch_ids = cargo->ids + count;

    rp_id *sorted = memcpy(cargo->batch_ids, ids, count * sizeof *ids);
    qsort(sorted, count, sizeof *sorted, compare_ids);
    for (uint32_t i = 0; i < count; i++) {
        rp_object object = RP_INIT(rp_object);
        RPI_TRY(rp_scene_get(scene, ids[i], &object));
        rp_id *listed = bsearch(&ids[i], sorted, count, sizeof *sorted, compare_ids);
        if (listed && !(*listed & TAKEN) && !is_below_one_of(scene, ids[i], sorted, count)) {
            *listed |= TAKEN;
            RPI_TRY(take_object(cargo, scene, ids[i], &object));
        }
    }
    return RP_OK;
}

void rpi_ui_cargo_free(rpi_cargo *cargo, const rp_host *host) {
    rpi_ui_free(host, cargo->starts, cargo->capacity, BYTES_PER_OBJECT);
}

/* ---- Scaling with no shear ---- */

/* A direction keeps its angles only if all the axes that it has a part along scale alike. */
static uint32_t ties_of_direction(const rp_mat4 *frame, const rp_mat4 *inverse, rp_vec3 direction) {
    rp_vec3 shares = vec3_abs(rp_mat4_direction(*inverse, direction));
    bool along[3];
    for (size_t i = 0; i < 3; i++) {
        along[i] = vec3_at(shares, (int)i) * vec3_length(matrix_column(frame, i)) >
                   OFF_AXIS * vec3_length(direction);
    }
    return (uint32_t)(along[1] && along[2]) | (uint32_t)(along[2] && along[0]) << 1 |
           (uint32_t)(along[0] && along[1]) << 2;
}

static uint32_t ties_of_group(const rp_scene *scene, rp_id group) {
    rp_mat4 frame;
    rp_mat4 inverse;
    rp_mat4 member;
    uint32_t ties = 0;
    if (frame_of(scene, group, &frame, &inverse) == RP_OK) {
        for (rp_id id = 0; (id = rp_scene_next_below(scene, group, id)) &&
                           rp_scene_get_world(scene, id, &member) == RP_OK;) {
            for (size_t i = 0; i < 3; i++) {
                ties |= ties_of_direction(&frame, &inverse, matrix_column(&member, i));
            }
        }
    }
    return ties & (ties - 1) ? 7 : ties; /* two pairs tie all three */
}

void rpi_ui_cargo_find_ties(rpi_cargo *cargo, const rp_scene *scene) {
    for (uint32_t i = 0; i < cargo->count; i++) {
        cargo->starts[i].ties = ties_of_group(scene, cargo->ids[i]);
    }
}

/* Each axis takes the length that the stretch gave it, and keeps its direction. Axes that are tied
 * take the greater of their changes. */
static void take_out_shear(const rpi_carried *start, rp_mat4 *posed) {
    double factors[3];
    for (size_t i = 0; i < 3; i++) {
        double length = vec3_length(matrix_column(&start->world, i));
        factors[i] = length > 0 ? vec3_length(matrix_column(posed, i)) / length : 1;
    }
    for (size_t i = 0; i < 3; i++) {
        double *a = &factors[(i + 1) % 3];
        double *b = &factors[(i + 2) % 3];
        if (start->ties >> i & 1) {
            *a = *b = fabs(log(*a)) > fabs(log(*b)) ? *a : *b;
        }
    }
    for (size_t i = 0; i < 3; i++) {
        double factor = factors[start->ties == 7 ? 0 : i];
        set_matrix_column(posed, i, vec3_scale(matrix_column(&start->world, i), factor));
    }
}

/* ---- Placing ---- */

/* Only the arm from the pivot is multiplied, so no digits are lost far from the world's origin. */
rp_vec3 rpi_ui_posed_point(const rpi_grip *grip, const rpi_pose *pose, rp_vec3 point) {
    rp_vec3 arm = vec3_sub(point, grip->pivot);
    rp_vec3 swing = vec3_sub(rp_mat4_direction(pose->linear, arm), arm);
    return vec3_add(point, vec3_add(pose->offset, swing));
}

rp_mat4 rpi_ui_posed_transform(const rpi_grip *grip, const rpi_pose *pose, rp_mat4 start) {
    rp_mat4 posed = start;
    for (size_t i = 0; i < 3; i++) {
        set_matrix_column(&posed, i, rp_mat4_direction(pose->linear, matrix_column(&start, i)));
    }
    set_matrix_column(&posed, 3, rpi_ui_posed_point(grip, pose, matrix_column(&start, 3)));
    return posed;
}

/* Only the change goes through the inverse, so a move leaves the object's axes as they were. */
static rp_status express_in(const rp_scene *scene, rp_id parent, const rpi_carried *start,
                            rp_mat4 *transform) {
    rp_mat4 frame;
    rp_mat4 inverse;
    RPI_TRY(frame_of(scene, parent, &frame, &inverse));
    rp_mat4 unmoved = rp_mat4_multiply(frame, start->local);
    for (size_t i = 0; i < 4; i++) {
        rp_vec3 change = vec3_sub(matrix_column(transform, i), matrix_column(&unmoved, i));
        set_matrix_column(
            transform, i,
            vec3_add(matrix_column(&start->local, i), rp_mat4_direction(inverse, change)));
    }
    return RP_OK;
}

rp_status rpi_ui_cargo_place(rpi_cargo *cargo, rp_scene *scene, const rpi_grip *grip,
                             const rpi_pose *pose) {
    size_t count = 0;
    for (uint32_t i = 0; i < cargo->count; i++) {
        const rpi_carried *start = &cargo->starts[i];
        rp_object now = RP_INIT(rp_object);
        if (rp_scene_get(scene, cargo->ids[i], &now) != RP_OK) {
            continue;
        }
        rp_mat4 transform = pose ? rpi_ui_posed_transform(grip, pose, start->world) : start->world;
        if (pose && pose->keeps_angles) {
            take_out_shear(start, &transform);
        }
        if (!pose && now.parent == start->parent) {
            transform = start->local;
        } else if (now.parent && express_in(scene, now.parent, start, &transform) != RP_OK) {
            continue; /* its group has been squeezed flat meanwhile */
        }
        cargo->batch_ids[count] = cargo->ids[i];
        cargo->batch_transforms[count++] = transform;
    }
    return count ? rp_scene_move_batch(scene, cargo->batch_ids, cargo->batch_transforms, count)
                 : RP_OK;
}
