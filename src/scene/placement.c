/* Where objects are: moving them, and keeping the scene's BVH in step. */
#include "scene/scene.h"

#include "base/plane.h"
#include "common/sized.h"

/* `axes` are those of its placement, rounded to floats. */
RPI_INLINE rpi_aabb4 placed_bounds(const rpi_object *object, rp_vec3 origin, const float4 axes[3]) {
    /* Each term below passes through at most six roundings of 2^-24. */
    const float rounding = 0x1p-21F;
    const float lost_square = 0x1p-60F; /* of one that was denormal */
    if (!rpi_is_shown(object)) {
        return rpi_aabb4_empty();
    }
    const rpi_hull *hull = &object->geometry->hull;
    float4 centre = rpi_narrowed(vec3_sub(object->placement.origin, origin));
    float4 of_box = float4_splat(0), squares = of_box, terms = float4_abs(centre);
    /* A denormal axis may lose FLT_MIN for each unit of this. From 1 on, that is not denormal
     * itself, which would be slow. */
    float span = 1;
    RPI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        float4 size = float4_abs(axes[axis]);
        span += hull->half[axis] + fabsf(hull->centre[axis]);
        float4 half = float4_mul(size, float4_splat(hull->half[axis]));
        centre = float4_mul_add(axes[axis], float4_splat(hull->centre[axis]), centre);
        terms = float4_mul_add(size, float4_splat(fabsf(hull->centre[axis])), terms);
        of_box = float4_add(of_box, half);
        squares = float4_mul_add(half, half, squares);
    }
    float4 of_ellipsoid =
        float4_mul_add(float4_sqrt(squares), float4_splat(hull->swell), float4_splat(lost_square));
    float4 reach =
        float4_mul_add(float4_add(terms, of_box), float4_splat(rounding),
                       float4_add(float4_min(of_ellipsoid, of_box), float4_splat(span * FLT_MIN)));
    const float4 most = float4_splat(FLT_MAX);
    if (float4_at_most(float4_add(float4_abs(centre), reach), most) != 15) {
        return (rpi_aabb4){float4_splat(-FLT_MAX), most};
    }
    return (rpi_aabb4){float4_sub(centre, reach), float4_add(centre, reach)};
}

rpi_aabb rpi_object_bounds(const rpi_object *object, rp_vec3 origin) {
    const rpi_affine *placement = &object->placement;
    const float4 axes[3] = {rpi_narrowed(placement->x), rpi_narrowed(placement->y),
                            rpi_narrowed(placement->z)};
    return rpi_aabb_from(placed_bounds(object, origin, axes));
}

void rpi_scene_place(rp_scene *scene, uint32_t slot) {
    rpi_scene_tree *top = &scene->top;
    if (!top->tree.count && !top->tree.loose_count) {
        top->origin = rpi_object_at(scene, slot)->placement.origin;
    }
    rpi_aabb bounds = rpi_object_bounds(rpi_object_at(scene, slot), top->origin);
    rpi_dynamic_set(&top->tree, slot, &bounds);
    rpi_rebuild_note(scene, slot);
}

static bool is_wholesale(const rp_scene *scene, size_t count) {
    return count > RPI_WIDTH + scene->slot_count / 16;
}

rpi_place_batch rpi_batch_begin(rp_scene *scene, size_t count) {
    bool wholesale = is_wholesale(scene, count);
    if (wholesale) {
        rpi_rebuild_cancel(scene);
    }
    return (rpi_place_batch){scene, wholesale};
}

void rpi_batch_place(const rpi_place_batch *batch, uint32_t slot) {
    rpi_scene_tree *top = &batch->scene->top;
    if (batch->wholesale) {
        top->tree.bounds[slot] = rpi_object_bounds(rpi_object_at(batch->scene, slot), top->origin);
    } else {
        rpi_scene_place(batch->scene, slot);
    }
}

void rpi_batch_end(const rpi_place_batch *batch) {
    if (batch->wholesale) {
        rpi_dynamic_refit_all(&batch->scene->top.tree);
        rpi_rebuild_now(batch->scene);
    }
}

/* ---- Groups ---- */

/* Adds those below `top` to a count, as far as it takes to choose a kind of batch. Stale groups are
 * counted on their own. */
static size_t count_below(const rp_scene *scene, uint32_t top, size_t count) {
    uint32_t slot = rpi_first_child_of(scene, top);
    while (slot != RPI_NONE && !is_wholesale(scene, count)) {
        bool stale = rpi_object_at(scene, slot)->flags & RPI_STALE;
        count += !stale;
        slot = stale ? rpi_next_beside(scene, top, slot) : rpi_next_within(scene, top, slot);
    }
    return count;
}

RPI_INLINE void inherit(const rp_scene *scene, rpi_object *object, rpi_member *member) {
    object->flags &= ~(uint32_t)RPI_HIDDEN_ABOVE;
    if (member->parent == RPI_NONE) {
        member->level = 0;
        rpi_object_set_placement(object, member->local);
        return;
    }
    const rpi_object *above = rpi_object_at(scene, member->parent);
    member->level = rpi_member_at(scene, member->parent)->level + 1;
    object->flags |= above->flags & (RP_HIDDEN | RPI_HIDDEN_ABOVE) ? RPI_HIDDEN_ABOVE : 0;
    rpi_object_set_placement(object, rpi_affine_product(&above->placement, &member->local));
    if (RPI_UNLIKELY(!rpi_affine_finite(&object->placement))) {
        rpi_object_set_placement(object, (rpi_affine){.origin = above->placement.origin});
    }
}

static void place_within(const rpi_place_batch *batch, uint32_t top) {
    RPI_EACH_WITHIN(slot, batch->scene, top) {
        rpi_object *object = rpi_object_at(batch->scene, slot);
        object->flags &= ~(uint32_t)RPI_STALE;
        if (object->flags & RPI_GROUPED) {
            inherit(batch->scene, object, rpi_member_at(batch->scene, slot));
            if (RPI_UNLIKELY(object->flags & RPI_BILLBOARD)) {
                rpi_face_camera(batch->scene, object, &rpi_member_at(batch->scene, slot)->local);
            }
        }
        if (object->geometry || slot == top) { /* the top may just have lost its geometry */
            rpi_batch_place(batch, slot);
        }
    }
}

void rpi_scene_place_group(rp_scene *scene, uint32_t top) {
    rpi_place_batch batch = rpi_batch_begin(scene, count_below(scene, top, 1));
    place_within(&batch, top);
    rpi_batch_end(&batch);
}

void rpi_scene_place_stale(rp_scene *scene, const rp_id *ids, size_t count, bool any_group) {
    size_t total = count;
    for (size_t i = 0; i < count && !is_wholesale(scene, total); i++) {
        total = count_below(scene, rpi_slot_in(ids[i]), total);
    }
    rpi_place_batch batch = rpi_batch_begin(scene, total);
    for (size_t i = 0; i < count; i++) {
        uint32_t top = rpi_slot_in(ids[i]);
        if (rpi_object_at(scene, top)->flags & RPI_STALE) {
            for (uint32_t up = top; any_group && up != RPI_NONE; up = rpi_parent_of(scene, up)) {
                top = rpi_object_at(scene, up)->flags & RPI_STALE ? up : top;
            }
            place_within(&batch, top);
        }
    }
    rpi_batch_end(&batch);
}

/* ---- Moving ---- */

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

static void move_members(rp_scene *scene, const rp_id *ids, const rp_mat4 *doubles,
                         const float *floats, size_t count) {
    bool any_group = false;
    for (size_t i = 0; i < count; i++) {
        rp_mat4 widened;
        uint32_t slot = rpi_slot_in(ids[i]);
        rpi_set_local(scene, slot, rpi_affine_from(matrix_at(doubles, floats, i, &widened)));
        rpi_object_at(scene, slot)->flags |= RPI_STALE;
        any_group |= rpi_first_child_of(scene, slot) != RPI_NONE;
    }
    rpi_scene_place_stale(scene, ids, count, any_group);
}

RPI_INLINE rp_status move_objects(rp_scene *scene, const rp_id *ids, const rp_mat4 *doubles,
                                  const float *floats, size_t count) {
    enum { LOOK_AHEAD = 16 };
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
    for (size_t i = 0; scene->members.page_count && i < count; i++) {
        if (rpi_member_of(scene, rpi_slot_in(ids[i]))) {
            move_members(scene, ids, doubles, floats, count);
            return RP_OK;
        }
    }
    rpi_place_batch batch = rpi_batch_begin(scene, count);
    for (size_t i = 0; i < count; i++) {
        const rpi_object *ahead =
            rpi_object_at(scene, rpi_slot_in(ids[i + LOOK_AHEAD < count ? i + LOOK_AHEAD : i]));
        rpi_prefetch(ahead);
        rpi_prefetch(&ahead->geometry);
        uint32_t slot = rpi_slot_in(ids[i]);
        rpi_object *object = rpi_object_at(scene, slot);
        if (batch.wholesale && all_plain) { /* the floats need not be narrowed again */
            const float *m = floats + 16 * i;
            const float4 axes[3] = {float4_load(m), float4_load(m + 4), float4_load(m + 8)};
            rpi_object_set_placement(
                object, (rpi_affine){vec3_from_floats(m), vec3_from_floats(m + 4),
                                     vec3_from_floats(m + 8), vec3_from_floats(m + 12)});
            rpi_aabb4_store(&scene->top.tree.bounds[slot],
                            placed_bounds(object, scene->top.origin, axes));
        } else {
            rpi_object_set_placement(object,
                                     rpi_affine_from(matrix_at(doubles, floats, i, &widened)));
            rpi_batch_place(&batch, slot);
        }
    }
    rpi_batch_end(&batch);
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

/* ---- Bounds ---- */

static const rp_box no_bounds = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};

/* Widens a box to hold an object in the world, with room for its own roundings. */
static void hold_object(rp_box *bounds, const rpi_object *object) {
    const double rounding = 0x1p-48; /* 32 of a double's, as a share of its coordinates */
    if (!rpi_is_shown(object)) {
        return;
    }
    rp_box box = rpi_geometry_bounds(object->geometry);
    rp_vec3 centre = rpi_affine_point(&object->placement, rpi_box_centre(box));
    rp_vec3 reach = vec3_along(rpi_affine_reach(&object->placement, rpi_box_half(box)),
                               rpi_reach_of(&object->placement, box), rounding);
    box = (rp_box){vec3_sub(centre, reach), vec3_add(centre, reach)};
    if (vec3_finite(box.min) && vec3_finite(box.max)) {
        *bounds = (rp_box){vec3_min(box.min, bounds->min), vec3_max(box.max, bounds->max)};
    }
}

rp_status rp_scene_get_bounds(const rp_scene *scene, rp_id id, rp_box *bounds) {
    uint32_t top;
    RPI_TRY(bounds ? rpi_find_slot(scene, id, &top) : RP_ERROR_NULL);
    *bounds = no_bounds;
    RPI_EACH_WITHIN(slot, scene, top) {
        hold_object(bounds, rpi_object_at(scene, slot));
    }
    return RP_OK;
}

rp_status rp_scene_get_info(const rp_scene *scene, rp_scene_info *info) {
    RPI_TRY(scene ? SIZED_CHECK(rp_scene_info, info) : RP_ERROR_NULL);
    rp_scene_info found = {
        .object_count = scene->object_count,
        .bytes = sizeof *scene + rpi_pages_bytes(&scene->objects) + rpi_pages_bytes(&scene->links) +
                 rpi_pages_bytes(&scene->members) + rpi_pages_bytes(&scene->pending) +
                 rpi_pages_bytes(&scene->world_sizes) + rpi_dynamic_bytes(&scene->top.tree) +
                 rpi_rebuild_bytes(scene) + scene->billboard_count * sizeof(rp_id),
        .bounds = no_bounds};
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        hold_object(&found.bounds, rpi_object_at(scene, slot));
    }
    SIZED_WRITE(info, &found);
    return RP_OK;
}
