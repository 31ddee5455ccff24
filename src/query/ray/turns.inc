/* Unrelated rays through a mesh that is too large for the cache. They take turns, a node or a leaf
 * each, and each fetches its next one while the others work. */

enum {
    LEAST_TRIANGLES_FOR_TURNS = 1 << 17,
    MOST_HEIGHT_FOR_TURNS = 9 /* so that the stacks of all the rays are small */
};

typedef struct turn {
    rpi_ray_search *search;
    mesh_target target;
    rpi_traversal_ray ray;
    traversal walk;
    uint32_t child;
    bool vertices_fetched;
    ray_frame frames[MOST_HEIGHT_FOR_TURNS + 1];
} turn;

/* Searches as usual, but stops at the first large mesh. */
static void visit_until_large(rpi_ray_search *search, uint32_t slot, double t, void *context) {
    turn *own = context;
    if (!rpi_takes_part(search->query, slot, search->tier)) {
        return;
    }
    const rpi_bvh *bvh = find_target(&own->target, search, slot, false) ? own->target.bvh : NULL;
    if (bvh && bvh->item_count >= LEAST_TRIANGLES_FOR_TURNS && !bvh->run_length &&
        bvh->nodes[bvh->root].height <= MOST_HEIGHT_FOR_TURNS &&
        enter_target(&own->ray, search, &own->target, t) == RPI_RAY_READY) {
        own->search = search;
        own->walk = (traversal){bvh->nodes, bvh->slabs, bvh, own->frames, own->frames, 0};
        own->child = bvh->root;
        own->vertices_fetched = false;
        search->done = true;
    } else {
        search_object(search, slot, t);
    }
}

static void visit_all_but(rpi_ray_search *search, uint32_t slot, double t, void *context) {
    if (slot != ((const turn *)context)->target.slot) {
        visit_filtered(search, slot, t, NULL);
    }
}

static RPI_NOINLINE void traverse_scene_with(rpi_ray_search *search, object_visit *visit,
                                             turn *own) {
    traverse_scene(search, visit, own, false);
}

RPI_INLINE void fetch_nothing(const void *owner, uint32_t child) {
    (void)owner;
    (void)child;
}

/* Returns false when the ray is through the mesh. */
RPI_INLINE bool take_turn(turn *own) {
    const rpi_bvh *bvh = own->target.bvh;
    uint32_t child = RPI_NONE;
    if (own->child < RPI_LEAF) {
        child = open_node(&own->walk, &own->ray, own->child, bvh->slabs != NULL, fetch_nothing);
    } else if (!own->target.mesh->packs && !own->vertices_fetched) {
        rpi_meshlet meshlet = rpi_meshlet_at(rpi_bvh_record(bvh, own->child));
        RPI_UNROLL
        for (uint32_t i = 0; i < RPI_WIDTH; i++) {
            rpi_prefetch(rpi_mesh_position(own->target.mesh,
                                           meshlet.vertices[rpi_min(i, meshlet.vertex_count - 1)]));
        }
        return own->vertices_fetched = true;
    } else {
        shear by = shear_of(&own->ray);
        search_loose_meshlet(own->search, &own->target, &by, rpi_bvh_record(bvh, own->child));
        follow_search(&own->ray, own->search, false);
        own->vertices_fetched = false;
    }
    own->child = child = child == RPI_NONE ? resume(&own->walk, own->ray.limit) : child;
    if (child == RPI_NONE) {
        return false;
    }
    const uint32_t *next =
        child < RPI_LEAF ? bvh->nodes[child].children : rpi_bvh_record(bvh, child);
    rpi_prefetch(next);
    fetch_record(next, child < RPI_LEAF || own->target.mesh->packs);
    for (uint32_t row = 0; row < 3 && child < RPI_LEAF && bvh->slabs; row++) {
        rpi_prefetch(bvh->slabs[child].rows[row]);
    }
    return true;
}

static void search_in_turns(rpi_ray_search *searches, uint32_t count) {
    turn turns[RPI_WIDTH];
    uint32_t begun = 0;
    for (uint32_t i = 0; i < count; i++) {
        turns[i].search = NULL;
        traverse_scene_with(&searches[i], visit_until_large, &turns[i]);
        begun |= (uint32_t)(turns[i].search != NULL) << i;
        searches[i].done &= !turns[i].search;
    }
    for (uint32_t running = begun; running;) {
        RPI_EACH_BIT(i, running) {
            running ^= (uint32_t)!take_turn(&turns[i]) << i;
        }
    }
    /* With what they found there, the rays go through the rest of the scene. */
    RPI_EACH_BIT(i, searches->query->scene->slot_count > 1 ? begun : 0) {
        traverse_scene_with(&searches[i], visit_all_but, &turns[i]);
    }
}
