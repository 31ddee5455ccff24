/* Where objects are: moving them, and keeping the top tree in step. */
#include "base/host.h"
#include "common/sized.h"
#include "scene/scene.h"

RPI_INLINE bool is_present(const rpi_object *object) {
    return object->geometry && !(object->flags & RP_HIDDEN) &&
           object->geometry->bounds.min.x <= object->geometry->bounds.max.x;
}

/* Around the object in the world, with room for its own roundings. */
static rp_box world_box(const rpi_object *object) {
    const rp_box *box = &object->geometry->bounds;
    rp_vec3 middle = vec3_scale(vec3_add(box->min, box->max), 0.5);
    rp_vec3 half = vec3_along(vec3_sub(box->max, middle), vec3_abs(middle), 0x1p-48);
    rp_vec3 centre = rpi_affine_point(&object->placement, middle);
    rp_vec3 reach = rpi_affine_reach(&object->placement, half);
    reach = vec3_along(reach, vec3_add(reach, vec3_abs(centre)), 0x1p-50);
    return (rp_box){vec3_sub(centre, reach), vec3_add(centre, reach)};
}

/* A geometry's box in floats, kept from one object to the next. Its halves are grown by what
 * transforming it in floats can lose. */
typedef struct extent {
    const rp_geometry *geometry;
    float4 middle[3], half[3], underflow;
} extent;

static void measure_extent(extent *box, const rp_geometry *geometry) {
    box->geometry = geometry;
    double underflow = FLT_MIN;
    for (int axis = 0; axis < 3; axis++) {
        double low = vec3_at(geometry->bounds.min, axis),
               high = vec3_at(geometry->bounds.max, axis);
        double size = fabs(low) + fabs(high);
        box->middle[axis] = float4_splat((float)((low + high) / 2));
        box->half[axis] = float4_splat((float)((high - low) / 2 + 0x1p-20 * size + FLT_MIN));
        underflow += 0x1p-140 * size;
    }
    box->underflow = float4_splat((float)underflow);
}

/* From the scene's origin. `axes` are those of its placement, rounded to floats. */
RPI_INLINE rpi_bounds4 placed_bounds(const rp_scene *scene, const rpi_object *object,
                                     const float4 axes[3], extent *box) {
    if (!is_present(object)) {
        return rpi_bounds4_empty();
    }
    if (box->geometry != object->geometry) {
        measure_extent(box, object->geometry);
    }
    float4 centre = rpi_narrowed(vec3_sub(object->placement.origin, scene->origin));
    float4 reach =
        float4_add(float4_mul(float4_abs(centre), float4_splat(0x1p-21F)), box->underflow);
    for (int axis = 0; axis < 3; axis++) {
        centre = float4_add(centre, float4_mul(axes[axis], box->middle[axis]));
        reach = float4_add(reach, float4_mul(float4_abs(axes[axis]), box->half[axis]));
    }
    const float4 most = float4_splat(FLT_MAX);
    if (float4_at_most(float4_add(float4_abs(centre), reach), most) != 15) {
        return (rpi_bounds4){float4_splat(-FLT_MAX), most};
    }
    return (rpi_bounds4){float4_sub(centre, reach), float4_add(centre, reach)};
}

RPI_INLINE rpi_bounds object_bounds(const rp_scene *scene, uint32_t slot, extent *box) {
    const rpi_affine *placement = &scene->objects[slot].placement;
    const float4 axes[3] = {rpi_narrowed(placement->x), rpi_narrowed(placement->y),
                            rpi_narrowed(placement->z)};
    return rpi_bounds_from(placed_bounds(scene, &scene->objects[slot], axes, box));
}

/* Follows a scene that has wandered far from its origin, where floats would blur its boxes. */
static void recentre(rp_scene *scene) {
    rp_box box = rpi_bounds_box(&scene->top.tree.bounds);
    rp_vec3 centre = vec3_scale(vec3_add(box.min, box.max), 0.5);
    if (!scene->top.count ||
        vec3_largest(centre) <= 16 * vec3_largest(vec3_sub(box.max, box.min))) {
        return;
    }
    scene->origin = vec3_add(scene->origin, centre);
    extent last = {0};
    for (uint32_t slot = 0; slot < scene->top.item_count; slot++) {
        scene->top.bounds[slot] = object_bounds(scene, slot, &last);
    }
    rpi_dynamic_refit_all(&scene->top);
}

static void mend_wear(rp_scene *scene) {
    if (rpi_dynamic_is_worn(&scene->top)) {
        recentre(scene);
        rpi_dynamic_rebuild(&scene->top);
    }
}

void rpi_scene_place(rp_scene *scene, uint32_t slot) {
    if (!scene->top.count && !scene->top.loose_count) {
        scene->origin = scene->objects[slot].placement.origin;
    }
    rpi_bounds bounds = object_bounds(scene, slot, &(extent){0});
    rpi_dynamic_set(&scene->top, slot, &bounds);
    mend_wear(scene);
}

rp_status rp_scene_move(rp_scene *scene, rp_id id, rp_mat4 transform) {
    return rp_scene_move_batch(scene, &id, &transform, 1);
}

/* Finite, with a last row of exactly 0, 0, 0, 1: the usual case, and quick to tell. */
RPI_INLINE bool is_plain(const float *m) {
    float4 sum = float4_add(float4_add(float4_abs(float4_load(m)), float4_abs(float4_load(m + 4))),
                            float4_abs(float4_load(m + 8)));
    static const float last[4] = {0, 0, 0, 1}, most[4] = {FLT_MAX, FLT_MAX, FLT_MAX, 0};
    sum = float4_add(sum, float4_abs(float4_sub(float4_load(m + 12), float4_load(last))));
    return float4_at_most(sum, float4_load(most)) == 15;
}

/* One of the two arrays is given. */
RPI_INLINE const double *matrix_at(const rp_mat4 *doubles, const float *floats, size_t index,
                                   rp_mat4 *widened) {
    for (size_t i = 0; floats && i < 16; i++) {
        widened->m[i] = floats[16 * index + i];
    }
    return floats ? widened->m : doubles[index].m;
}

RPI_INLINE rp_status move_objects(rp_scene *scene, const rp_id *ids, const rp_mat4 *doubles,
                                  const float *floats, size_t count) {
    if (!scene || (count && (!ids || (!doubles && !floats)))) {
        return RP_ERROR_NULL;
    }
    rp_mat4 widened;
    bool all_plain = floats != NULL;
    for (size_t i = 0; i < count; i++) {
        RPI_TRY(rpi_slot_of(scene, ids[i]) == RPI_NONE ? RP_ERROR_ID : RP_OK);
        if (!floats || !is_plain(floats + 16 * i)) {
            RPI_TRY(affine_check(matrix_at(doubles, floats, i, &widened)));
            all_plain = false;
        }
    }
    /* Past this share, one pass over the tree costs less than a walk up it for each. */
    bool wholesale = count > 16 + scene->top.item_count / 16;
    extent last = {0};
    for (size_t i = 0; i < count; i++) {
        const rpi_object *ahead = &scene->objects[rpi_slot_in(ids[i + 16 < count ? i + 16 : i])];
        rpi_prefetch(ahead);
        rpi_prefetch(&ahead->geometry);
        uint32_t slot = rpi_slot_in(ids[i]);
        rpi_object *object = &scene->objects[slot];
        if (wholesale && all_plain) {
            const float *m = floats + 16 * i;
            const float4 axes[3] = {float4_load(m), float4_load(m + 4), float4_load(m + 8)};
            object->placement = (rpi_affine){vec3_from_floats(m), vec3_from_floats(m + 4),
                                             vec3_from_floats(m + 8), vec3_from_floats(m + 12)};
            rpi_bounds4_store(&scene->top.bounds[slot], placed_bounds(scene, object, axes, &last));
            continue;
        }
        object->placement = rpi_affine_from(matrix_at(doubles, floats, i, &widened));
        if (wholesale) {
            scene->top.bounds[slot] = object_bounds(scene, slot, &last);
        } else {
            rpi_scene_place(scene, slot);
        }
    }
    if (wholesale) {
        rpi_dynamic_refit_all(&scene->top);
        mend_wear(scene);
    }
    return RP_OK;
}

rp_status rp_scene_move_batch(rp_scene *scene, const rp_id *ids, const rp_mat4 *transforms,
                              size_t count) {
    return move_objects(scene, ids, transforms, NULL, count);
}

rp_status rp_scene_move_batch_floats(rp_scene *scene, const rp_id *ids, const float *transforms,
                                     size_t count) {
    return move_objects(scene, ids, NULL, transforms, count);
}

rp_status rp_scene_get_info(const rp_scene *scene, rp_scene_info *info) {
    RPI_TRY(scene ? SIZED_CHECK(rp_scene_info, info) : RP_ERROR_NULL);
    rp_scene_info found = {.object_count = scene->object_count,
                           .bytes = sizeof *scene + scene->use_count * sizeof(rpi_use) +
                                    rpi_block_bytes(scene->objects) +
                                    rpi_block_bytes(scene->links) + rpi_dynamic_bytes(&scene->top),
                           .bounds = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}}};
    for (uint32_t slot = 0; slot < scene->top.item_count; slot++) {
        if (!is_present(&scene->objects[slot])) {
            continue;
        }
        rp_box box = world_box(&scene->objects[slot]);
        if (vec3_finite(box.min) && vec3_finite(box.max)) {
            found.bounds.min = vec3_min(box.min, found.bounds.min);
            found.bounds.max = vec3_max(box.max, found.bounds.max);
        }
    }
    SIZED_WRITE(info, &found);
    return RP_OK;
}
