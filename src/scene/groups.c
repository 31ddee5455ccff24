/* Parents and children. Every walk follows the links, so no depth needs a stack. */
#include "scene/scene.h"

static uint32_t level_of(const rp_scene *scene, uint32_t slot) {
    const rpi_member *member = rpi_member_of(scene, slot);
    return member ? member->level : 0;
}

static uint32_t lift_to(const rp_scene *scene, uint32_t slot, int64_t level) {
    for (int64_t at = level_of(scene, slot); at > level && at > 0; at--) {
        slot = rpi_member_at(scene, slot)->parent;
    }
    return slot;
}

bool rpi_is_within(const rp_scene *scene, uint32_t slot, uint32_t top) {
    return lift_to(scene, slot, level_of(scene, top)) == top;
}

/* ---- Changing a parent ---- */

rp_status rpi_prepare_parent(rp_scene *scene, uint32_t slot, rp_id parent, uint32_t *found) {
    *found = RPI_NONE;
    RPI_TRY(parent ? rpi_find_slot(scene, parent, found) : RP_OK);
    if (!parent || *found == rpi_parent_of(scene, slot)) {
        return RP_OK;
    }
    RPI_TRY(rpi_is_within(scene, *found, slot) ? RP_ERROR_CYCLE : RP_OK);
    int64_t drop = (int64_t)level_of(scene, *found) + 1 - level_of(scene, slot);
    RPI_EACH_WITHIN(below, scene, slot) {
        RPI_TRY(level_of(scene, below) + drop > RP_MAX_LEVEL ? RP_ERROR_NESTING : RP_OK);
    }
    RPI_TRY(rpi_pages_reserve(&scene->members, &scene->host, slot, sizeof(rpi_member)));
    return rpi_pages_reserve(&scene->members, &scene->host, *found, sizeof(rpi_member));
}

rpi_member *rpi_make_member(rp_scene *scene, uint32_t slot) {
    rpi_object *object = rpi_object_at(scene, slot);
    if (!(object->flags & RPI_GROUPED)) {
        object->flags |= RPI_GROUPED;
        *rpi_member_at(scene, slot) =
            (rpi_member){object->placement, RPI_NONE, RPI_NONE, RPI_NONE, RPI_NONE, 0, 0};
    }
    return rpi_member_at(scene, slot);
}

static void leave_parent(const rp_scene *scene, uint32_t slot, const rpi_member *own) {
    uint32_t *first = &rpi_member_at(scene, own->parent)->first_child;
    rpi_member_at(scene, own->next == RPI_NONE ? *first : own->next)->previous = own->previous;
    *(*first == slot ? first : &rpi_member_at(scene, own->previous)->next) = own->next;
}

static void join_parent(rp_scene *scene, uint32_t slot, rpi_member *own) {
    uint32_t *first = &rpi_make_member(scene, own->parent)->first_child;
    own->previous = *first == RPI_NONE ? slot : rpi_member_at(scene, *first)->previous;
    *(*first == RPI_NONE ? first : &rpi_member_at(scene, own->previous)->next) = slot;
    rpi_member_at(scene, *first)->previous = slot;
}

void rpi_attach(rp_scene *scene, uint32_t slot, uint32_t parent) {
    if (parent == rpi_parent_of(scene, slot)) {
        return;
    }
    rpi_member *own = rpi_make_member(scene, slot);
    if (own->parent != RPI_NONE) {
        leave_parent(scene, slot, own);
    }
    own->parent = parent;
    own->next = RPI_NONE;
    if (parent != RPI_NONE) {
        join_parent(scene, slot, own);
    }
}

/* The origins are subtracted first, so that nothing is lost far from the world's. */
static rp_status express_in(const rpi_affine *frame, rpi_affine *placement) {
    rpi_inverse inverse;
    RPI_TRY(rpi_affine_invert(frame, &inverse) ? RP_OK : RP_ERROR_SINGULAR);
    *placement = (rpi_affine){
        rpi_rows_times(inverse.rows, placement->x), rpi_rows_times(inverse.rows, placement->y),
        rpi_rows_times(inverse.rows, placement->z),
        rpi_rows_times(inverse.rows, vec3_sub(placement->origin, frame->origin))};
    return rpi_affine_finite(placement) ? RP_OK : RP_ERROR_SINGULAR;
}

rp_status rp_scene_set_parent(rp_scene *scene, rp_id id, rp_id parent, uint32_t flags) {
    uint32_t slot, above;
    RPI_TRY(rpi_find_slot(scene, id, &slot));
    RPI_TRY(flags & ~(uint32_t)RP_KEEP_IN_WORLD ? RP_ERROR_OPTION : RP_OK);
    RPI_TRY(rpi_prepare_parent(scene, slot, parent, &above));
    if (above == rpi_parent_of(scene, slot)) {
        return RP_OK;
    }
    if (flags & RP_KEEP_IN_WORLD) {
        rpi_affine kept = rpi_object_at(scene, slot)->placement;
        RPI_TRY(parent ? express_in(&rpi_object_at(scene, above)->placement, &kept) : RP_OK);
        rpi_keep_billboard_size(scene, slot, &kept);
        rpi_set_local(scene, slot, kept);
    }
    rpi_attach(scene, slot, above);
    rpi_scene_place_group(scene, slot);
    return RP_OK;
}

/* ---- Reading ---- */

static uint32_t slot_or_none(const rp_scene *scene, rp_id id) {
    return scene ? rpi_slot_of(scene, id) : RPI_NONE;
}

static rp_id id_or_zero(const rp_scene *scene, uint32_t slot) {
    return slot == RPI_NONE ? 0 : rpi_id_at(scene, slot);
}

rp_status rp_scene_get_world(const rp_scene *scene, rp_id id, rp_mat4 *world) {
    uint32_t slot;
    RPI_TRY(world ? rpi_find_slot(scene, id, &slot) : RP_ERROR_NULL);
    *world = rpi_affine_matrix(&rpi_object_at(scene, slot)->placement);
    return RP_OK;
}

bool rp_scene_is_hidden(const rp_scene *scene, rp_id id) {
    uint32_t slot = slot_or_none(scene, id);
    return slot != RPI_NONE && rpi_object_at(scene, slot)->flags & (RP_HIDDEN | RPI_HIDDEN_ABOVE);
}

bool rp_scene_is_within(const rp_scene *scene, rp_id id, rp_id group) {
    uint32_t slot = slot_or_none(scene, id), top = slot_or_none(scene, group);
    return slot != RPI_NONE && top != RPI_NONE && rpi_is_within(scene, slot, top);
}

rp_id rp_scene_lift(const rp_scene *scene, rp_id id, int32_t level) {
    uint32_t slot = slot_or_none(scene, id);
    if (slot == RPI_NONE) {
        return 0;
    }
    int64_t from = level < 0 ? level_of(scene, slot) : 0;
    return rpi_id_at(scene, lift_to(scene, slot, from + level));
}

static rp_id first_root_from(const rp_scene *scene, uint32_t slot) {
    for (; scene && slot < scene->slot_count; slot++) {
        if (rpi_object_at(scene, slot)->flags & RPI_IN_USE &&
            rpi_parent_of(scene, slot) == RPI_NONE) {
            return rpi_id_at(scene, slot);
        }
    }
    return 0;
}

rp_id rp_scene_next_child(const rp_scene *scene, rp_id group, rp_id after) {
    uint32_t top = slot_or_none(scene, group), slot = slot_or_none(scene, after);
    if ((group && top == RPI_NONE) ||
        (after && (slot == RPI_NONE || rpi_parent_of(scene, slot) != top))) {
        return 0;
    }
    if (!group) {
        return first_root_from(scene, after ? slot + 1 : 0);
    }
    return id_or_zero(scene,
                      after ? rpi_member_at(scene, slot)->next : rpi_first_child_of(scene, top));
}

rp_id rp_scene_next_below(const rp_scene *scene, rp_id group, rp_id after) {
    if (!after) {
        return rp_scene_next_child(scene, group, 0);
    }
    rp_id within = group ? group : rp_scene_lift(scene, after, 0);
    if (!rp_scene_is_within(scene, after, within)) {
        return 0;
    }
    uint32_t next = rpi_next_within(scene, rpi_slot_in(within), rpi_slot_in(after));
    return next == RPI_NONE && !group ? rp_scene_next_child(scene, 0, within)
                                      : id_or_zero(scene, next);
}
