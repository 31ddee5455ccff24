/* Builds a scene's next BVH beside the one that answers, a short step every so many edits. The
 * objects that were edited meanwhile are then put right in it, and it takes over. */
#include "scene/scene.h"

#include "base/plane.h"

enum {
    /* What one short step goes through. */
    SLOTS_PER_STEP = 4096,
    NODES_PER_STEP = 1024,
    EDITS_PER_STEP = 128,
    /* A build takes about three steps for every 4096 objects, so it ends after a twentieth as many
     * edits as there are objects. */
    EDITS_BETWEEN_STEPS = 64,
    /* Inserting into full nodes splits them, so a fresh BVH soon needs about twice as many. */
    NODE_ROOM = 2
};

typedef struct rpi_rebuild {
    enum { LISTING, BUILDING, ADOPTING, CATCHING_UP, READY } stage;
    uint32_t cursor, slot_count;
    bool by_area;
    rpi_scene_tree next;
    uint32_t *listed; /* the slots that go into the BVH */
    uint32_t listed_count;
    rpi_aabb around;
    rpi_build *build;
    uint32_t *edited; /* since it began */
    uint32_t edited_count;
} rpi_rebuild;

void rpi_rebuild_cancel(rp_scene *scene) {
    rpi_rebuild *rebuild = scene->rebuild;
    if (rebuild) {
        rpi_build_destroy(rebuild->build);
        rpi_dynamic_free(&rebuild->next.tree);
        rpi_free(&scene->host, rebuild->listed);
        rpi_free(&scene->host, rebuild->edited);
        rpi_free(&scene->host, rebuild);
        scene->rebuild = NULL;
    }
}

size_t rpi_rebuild_bytes(const rp_scene *scene) {
    const rpi_rebuild *rebuild = scene->rebuild;
    return rebuild ? rpi_dynamic_bytes(&rebuild->next.tree) + rpi_block_bytes(rebuild->listed) : 0;
}

/* Follows a scene that has wandered far from its origin, where floats would blur its boxes. */
static rp_vec3 choose_origin(const rpi_scene_tree *top) {
    rp_box box = rpi_aabb_box(&top->tree.bvh.bounds);
    bool far =
        top->tree.count && vec3_largest(rpi_box_centre(box)) > 32 * vec3_largest(rpi_box_half(box));
    return far ? vec3_add(top->origin, rpi_box_centre(box)) : top->origin;
}

static rp_status begin_rebuild(rp_scene *scene, bool by_area) {
    rpi_rebuild *rebuild = scene->rebuild = rpi_allocate(&scene->host, 1, sizeof *rebuild);
    RPI_TRY(rebuild ? RP_OK : RP_ERROR_MEMORY);
    *rebuild = (rpi_rebuild){.slot_count = scene->slot_count,
                             .by_area = by_area,
                             .next.origin = choose_origin(&scene->top),
                             .around = rpi_aabb_empty()};
    rpi_dynamic_init(&rebuild->next.tree, &scene->host);
    RPI_TRY(RPI_GROW(&scene->host, rebuild->listed, scene->slot_count));
    /* With room for the slots that can be added before the rebuild after this one ends. */
    return rpi_dynamic_extend(&rebuild->next.tree, scene->slot_count + scene->slot_count / 2, 0);
}

static rp_status note_edit(rp_scene *scene, uint32_t slot) {
    rpi_rebuild *rebuild = scene->rebuild;
    RPI_TRY(RPI_GROW(&scene->host, rebuild->edited, rebuild->edited_count + 1));
    rebuild->edited[rebuild->edited_count++] = slot;
    return RP_OK;
}

static void bound_listed(const void *context, rpi_run run, rpi_aabb *bounds) {
    const rpi_rebuild *rebuild = context;
    for (uint32_t i = 0; i < run.count; i++) {
        bounds[i] = rebuild->next.tree.bounds[rebuild->listed[rpi_run_item(run, i)]];
    }
}

static rp_status list_slots(rp_scene *scene, rpi_rebuild *rebuild) {
    rpi_dynamic_tree *tree = &rebuild->next.tree;
    uint32_t end = rpi_min(rebuild->cursor + SLOTS_PER_STEP, rebuild->slot_count);
    RPI_TRY(rpi_dynamic_extend(tree, end, end));
    bool same_origin = vec3_equal(rebuild->next.origin, scene->top.origin);
    for (uint32_t slot = rebuild->cursor; slot < end; slot++) {
        rpi_aabb bounds = same_origin
                              ? scene->top.tree.bounds[slot]
                              : rpi_object_bounds(rpi_object_at(scene, slot), rebuild->next.origin);
        if (rpi_aabb_suits_floats(&bounds)) {
            tree->bounds[slot] = bounds;
            rebuild->listed[rebuild->listed_count++] = slot;
            rpi_aabb4_store(&rebuild->around, rpi_aabb4_join(rpi_aabb4_load(&rebuild->around),
                                                             rpi_aabb4_load(&bounds)));
        } else if (!rpi_aabb_is_empty(&bounds)) {
            RPI_TRY(note_edit(scene, slot));
        }
    }
    rebuild->cursor = end;
    if (end < rebuild->slot_count) {
        return RP_OK;
    }
    if (rebuild->listed_count < 2) { /* too few for a node */
        rebuild->stage = CATCHING_UP;
        rebuild->cursor = 0;
        return rebuild->listed_count ? note_edit(scene, rebuild->listed[0]) : RP_OK;
    }
    rpi_items items = {.count = rebuild->listed_count,
                       .leaf_size = 1,
                       .by_area = rebuild->by_area,
                       .context = rebuild,
                       .bounds = bound_listed,
                       .node_room = NODE_ROOM};
    rebuild->stage = BUILDING;
    return rpi_build_begin(&scene->host, &items, &rebuild->around, &rebuild->build);
}

static rp_status build_nodes(rpi_rebuild *rebuild, uint32_t tasks) {
    RPI_TRY(rpi_build_step(rebuild->build, tasks));
    if (rpi_build_progress(rebuild->build) == 1) {
        rebuild->next.tree.bvh = rpi_build_finish(rebuild->build);
        rebuild->next.tree.bvh.item_count = rebuild->slot_count;
        rebuild->build = NULL;
        rebuild->stage = ADOPTING;
        rebuild->cursor = 0;
    }
    return RP_OK;
}

static void adopt_nodes(rpi_rebuild *rebuild) {
    rpi_dynamic_tree *tree = &rebuild->next.tree;
    uint32_t end = rpi_min(rebuild->cursor + NODES_PER_STEP, tree->bvh.node_count);
    rpi_dynamic_adopt(tree, rebuild->listed, rebuild->cursor, end);
    rebuild->stage = end == tree->bvh.node_count ? CATCHING_UP : ADOPTING;
    rebuild->cursor = end == tree->bvh.node_count ? 0 : end;
}

static rp_status catch_up(const rp_scene *scene, rpi_rebuild *rebuild) {
    rpi_scene_tree *next = &rebuild->next;
    RPI_TRY(rpi_dynamic_extend(&next->tree, scene->slot_count, scene->slot_count));
    for (uint32_t left = EDITS_PER_STEP; left && rebuild->cursor < rebuild->edited_count; left--) {
        uint32_t slot = rebuild->edited[rebuild->cursor++];
        rpi_aabb bounds = rpi_object_bounds(rpi_object_at(scene, slot), next->origin);
        rpi_dynamic_set(&next->tree, slot, &bounds);
    }
    rebuild->stage = rebuild->cursor == rebuild->edited_count ? READY : CATCHING_UP;
    return RP_OK;
}

/* Without memory the present BVH stays, and is given as long again. */
static void settle(rp_scene *scene, rp_status status) {
    if (status != RP_OK) {
        scene->top.tree.decay = 0;
        rpi_rebuild_cancel(scene);
    } else if (scene->rebuild->stage == READY) {
        rpi_scene_tree old = scene->top;
        scene->top = scene->rebuild->next;
        scene->rebuild->next = old;
        rpi_rebuild_cancel(scene);
    }
}

static void step_rebuild(rp_scene *scene, uint32_t tasks) {
    rpi_rebuild *rebuild = scene->rebuild;
    rp_status status = RP_OK;
    if (rebuild->stage == LISTING) {
        status = list_slots(scene, rebuild);
    } else if (rebuild->stage == BUILDING) {
        status = build_nodes(rebuild, tasks);
    } else if (rebuild->stage == ADOPTING) {
        adopt_nodes(rebuild);
    } else {
        status = catch_up(scene, rebuild);
    }
    settle(scene, status);
}

/* Whether the BVH has decayed as much as if a share of its objects had been inserted. A rebuild
 * also looks through the slots that are nowhere. */
static bool has_decayed(const rp_scene *scene, double share) {
    const rpi_dynamic_tree *tree = &scene->top.tree;
    return !(tree->decay <= RPI_WIDTH + share * (tree->count + scene->slot_count / 16.0));
}

void rpi_rebuild_note(rp_scene *scene, uint32_t slot) {
    if (!scene->rebuild) {
        /* Whoever adds deferred geometry will call rp_scene_build. The slot is free until added. */
        const rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
        bool deferred = geometry && rpi_mesh_of(geometry) &&
                        geometry->mesh.flags & RP_DEFER_INDEX && slot == scene->free_slot;
        if (!deferred && has_decayed(scene, 0.2)) {
            settle(scene, begin_rebuild(scene, true));
        }
        return;
    }
    settle(scene, note_edit(scene, slot));
    uint32_t interval = scene->slot_count < SLOTS_PER_STEP ? 1 : EDITS_BETWEEN_STEPS;
    if (scene->rebuild && scene->rebuild->edited_count % interval == 0) {
        step_rebuild(scene, 1);
    }
}

void rpi_rebuild_now(rp_scene *scene) {
    if (has_decayed(scene, 0.25)) {
        /* Whoever moves everything may do so each frame, and is better served by the quicker build.
         */
        settle(scene, begin_rebuild(scene, false));
        while (scene->rebuild) {
            step_rebuild(scene, RPI_MOST_TASKS);
        }
    }
}

bool rpi_rebuild_would_pay(const rp_scene *scene, double query_count) {
    const double queries_per_slot =
        4; /* that lose as much to a decayed BVH as a slot adds to its build */
    return has_decayed(scene, 0.2) && query_count > queries_per_slot * scene->slot_count;
}

void rpi_rebuild_work(rp_scene *scene, rpi_budget *budget) {
    const double step_seconds = 5e-4;
    if (!scene->rebuild && !rpi_budget_is_spent(budget) && has_decayed(scene, 0.03)) {
        settle(scene, begin_rebuild(scene, true));
    }
    while (scene->rebuild && !rpi_budget_is_spent(budget)) {
        step_rebuild(scene, isinf(budget->seconds) ? RPI_MOST_TASKS : 1);
        rpi_budget_charge(budget,
                          step_seconds * min_double(scene->slot_count / (double)SLOTS_PER_STEP, 1));
    }
}
