/* One ray through a scene and its meshes. With `plain` a function is compiled for the commonest
 * query, the nearest hit with no filter; it is the same source, less its branches. */

/* A mesh that a ray is searching. */
typedef struct mesh_target {
    const rpi_object *object;
    const rpi_mesh *mesh;
    const rpi_bvh *bvh;
    double stretch; /* bounds the sum of magnitudes in any row of its placement */
    uint32_t slot;
    bool only_moves, flipped;
    bool keeps_all; /* neither the filter nor the search has anything to say about its hits */
} mesh_target;

/* False for an object with no triangles. */
RPI_INLINE bool find_target(mesh_target *target, const rpi_ray_search *search, uint32_t slot,
                            bool plain) {
    const rpi_query *query = search->query;
    const rpi_object *object = rpi_object_at(query->scene, slot);
    const rp_geometry *geometry = object->geometry;
    if (!rpi_mesh_of(geometry) || rpi_dimension_of(geometry->kind) != RPI_DIMENSION_SURFACES) {
        return false;
    }
    *target = (mesh_target){object,
                            &geometry->mesh,
                            plain ? &geometry->bvh : rpi_bvh_of(query, slot, geometry),
                            1,
                            slot,
                            object->flags & RPI_ONLY_MOVES,
                            false,
                            false};
    target->keeps_all =
        plain ? !(object->flags & (RP_CULL_BACK | RP_CULL_FRONT)) && !geometry->mesh.cutout_count
              : !search->offer && !query->filter.clip_count && !rpi_culling(query, object) &&
                    !rpi_may_have_holes(query, geometry);
    return true;
}

RPI_INLINE bool invert_target(mesh_target *target, rpi_inverse *inverse) {
    bool inverted = rpi_affine_invert_inline(&target->object->placement, inverse);
    target->flipped = inverse->determinant < 0 && !(target->object->flags & RP_MIRROR_FLIPS_FRONT);
    target->stretch = inverse->column_sum;
    return inverted;
}

RPI_INLINE double reach_of_bounds(const rpi_aabb *bounds) {
    rpi_aabb4 box = rpi_aabb4_load(bounds);
    return float4_first(float4_greatest(float4_max(float4_abs(box.low), float4_abs(box.high))));
}

RPI_INLINE rpi_ray_setup enter_target(rpi_traversal_ray *ray, const rpi_ray_search *search,
                                      mesh_target *target, double t) {
    const rpi_affine *placement = &target->object->placement;
    rpi_local_ray local = rpi_ray_moved(&search->ray, placement->origin);
    if (!target->only_moves) {
        rpi_inverse inverse;
        if (!invert_target(target, &inverse)) {
            return RPI_RAY_UNFIT;
        }
        local = rpi_ray_transformed(&search->ray, placement, &inverse,
                                    reach_of_bounds(&target->bvh->bounds));
    }
    rpi_ray_setup setup = rpi_set_up_ray(ray, &local, t, &target->bvh->bounds);
    if (setup == RPI_RAY_READY) {
        ray->limit = rpi_limit_at(ray, search->limit);
    }
    return setup;
}

RPI_INLINE void follow_search(rpi_traversal_ray *ray, const rpi_ray_search *search, bool plain) {
    ray->limit = !plain && search->done ? -1 : rpi_limit_at(ray, search->limit);
}

/* ---- Triangles ---- */

/* One triangle of a meshlet. */
typedef struct candidate {
    float4 corners[3];
    const uint32_t *primitive, *vertices[3]; /* read only for a hit */
    float extent;
    bool welded;
} candidate;

/* The coordinates are in three rows that lie `stride` apart. */
RPI_INLINE candidate candidate_in(const rpi_meshlet *meshlet, uint32_t triangle, const float *rows,
                                  size_t stride) {
    candidate c;
    c.primitive = meshlet->triangles + triangle;
    c.extent = rpi_meshlet_extent(meshlet);
    c.welded = meshlet->triangles[-1] & RPI_MESHLET_WELDED;
    RPI_UNROLL
    for (uint32_t corner = 0; corner < 3; corner++) {
        size_t at = rpi_meshlet_corner(meshlet, triangle, corner);
        c.vertices[corner] = meshlet->vertices + at;
        c.corners[corner] = float4_set3(rows[at], rows[stride + at], rows[2 * stride + at]);
    }
    return c;
}

RPI_INLINE void name_found(rpi_found *found, const mesh_target *target, const candidate *c) {
    found->slot = target->slot;
    found->primitive = *c->primitive;
    RPI_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        found->vertices[corner] = *c->vertices[corner];
        float4_store(found->corners[corner], c->corners[corner]);
    }
    found->on_triangle = true;
    found->welded = c->welded;
    found->flipped = target->flipped;
}

/* The first stage of a crossing. Returns false unless that settles it as a miss or a hit. */
RPI_INLINE bool settle_quickly(rpi_ray_search *search, const mesh_target *target,
                               const candidate *c) {
    const rp_ray *ray = &search->ray;
    const rpi_affine *placement = &target->object->placement;
    float floats[3][4];
    rp_vec3 corners[3];
    RPI_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        float4_store(floats[corner], c->corners[corner]);
        corners[corner] = vec3_from_floats(floats[corner]);
    }
    /* Larger than the triangle's own sizes, and quicker to find. */
    rpi_sizes sizes = rpi_sizes_within(
        ray, placement, target->stretch * float4_first(float4_greatest(float4_abs(c->corners[0]))),
        target->stretch * c->extent);
    rpi_estimate e;
    bool bounded = rpi_estimate_crossing(ray, corners, placement, target->only_moves, sizes, &e);
    double clearance = rpi_clearance_of(&e);
    if (!(bounded && clearance >= -e.edge_error &&
          e.edge_error <= RPI_WORST_ACCURACY * fabs(e.below))) {
        return bounded && clearance < -e.edge_error;
    }
    rpi_crossing crossing;
    rpi_crossing_from(&crossing, &e);
    double earliest = crossing.t - crossing.t_error, latest = crossing.t + crossing.t_error;
    bool is_sure = clearance > e.edge_error && earliest > ray->t_min;
    if (!(is_sure && latest < search->beaten_before)) {
        if (earliest > search->limit || latest < ray->t_min) {
            return true;
        }
        if (!(is_sure && latest < ray->t_max)) {
            return false;
        }
    }
    if (!target->keeps_all || latest >= search->beaten_before) {
        rpi_found found;
        found.crossing = crossing;
        name_found(&found, target, c);
        rpi_offer_found(search, &found);
        return true;
    }
    search->best.crossing = crossing;
    name_found(&search->best, target, c);
    rpi_follow_best(search);
    return true;
}

/* These two are out of line, so that they take no registers from the traversal. */
static RPI_NOINLINE void try_closely(rpi_ray_search *search, const mesh_target *target,
                                     uint32_t *record, const float *rows, size_t stride,
                                     uint32_t triangle) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    candidate c = candidate_in(&meshlet, triangle, rows, stride);
    rpi_found found;
    name_found(&found, target, &c);
    rpi_try_triangle(search, &found);
}

static RPI_NOINLINE void try_candidate(rpi_ray_search *search, const mesh_target *target,
                                       uint32_t *record, const float *rows, size_t stride,
                                       uint32_t triangle) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    candidate c = candidate_in(&meshlet, triangle, rows, stride);
    if (RPI_UNLIKELY(!settle_quickly(search, target, &c))) {
        try_closely(search, target, record, rows, stride, triangle);
    }
}

/* The rows of a meshlet's coordinates: its own if it is packed, or else gathered in `room`. Spare
 * lanes repeat a vertex, which costs less than a branch. */
RPI_INLINE const float *find_rows(const rpi_mesh *mesh, const rpi_meshlet *meshlet,
                                  float room[3 * RPI_WIDTH], size_t *stride) {
    bool packed = meshlet->triangles[-1] & RPI_MESHLET_PACKED;
    *stride = packed ? meshlet->vertex_count : RPI_WIDTH;
    if (packed) {
        return meshlet->rows;
    }
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        if (is_past_use(first, meshlet->vertex_count)) {
            break;
        }
        const float *points[LANES];
        RPI_UNROLL
        for (uint32_t i = 0; i < LANES; i++) {
            points[i] = rpi_mesh_position(
                mesh, meshlet->vertices[rpi_min(first + i, meshlet->vertex_count - 1)]);
        }
        store_points(room + first, points);
    }
    return room;
}

/* Returns whether there was any candidate, and so the search's limit may have changed. */
RPI_INLINE bool search_meshlet(rpi_ray_search *search, const mesh_target *target, const shear *by,
                               uint32_t *record, bool plain) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    float room[3 * RPI_WIDTH];
    size_t stride;
    const float *rows = find_rows(target->mesh, &meshlet, room, &stride);
    uint32_t kept = cull_meshlet(by, &meshlet, rows, stride);
    for (uint32_t left = kept; left && (plain || !search->done); left &= left - 1) {
        try_candidate(search, target, record, rows, stride, rpi_lowest_bit(left));
    }
    return kept != 0;
}

static RPI_NOINLINE void search_loose_meshlet(rpi_ray_search *search, const mesh_target *target,
                                              const shear *by, uint32_t *record) {
    search_meshlet(search, target, by, record, false);
}

/* Which of up to LANES triangles of the caller's buffers stay candidates. */
RPI_INLINE uint32_t cull_run(const rpi_mesh *mesh, const shear *by, rpi_run run, bool indexed32) {
    const float *points[3][LANES];
    RPI_UNROLL
    for (uint32_t i = 0; i < LANES; i++) {
        uint32_t first = 3 * rpi_run_item(run, rpi_min(i, run.count - 1));
        RPI_UNROLL
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = indexed32 ? ((const uint32_t *)mesh->indices)[first + corner]
                                        : rpi_mesh_index(mesh, first + corner);
            points[corner][i] = rpi_mesh_position(mesh, vertex);
        }
    }
    float rows[9 * RPI_WIDTH];
    RPI_UNROLL
    for (size_t corner = 0; corner < 3; corner++) {
        store_points(rows + 3 * corner * RPI_WIDTH, points[corner]);
    }
    return cull_separate(by, rows) & rpi_low_bits(run.count);
}

/* A leaf that is no record: tiles of a heightfield, or triangles that have no index. */
static RPI_NOINLINE void search_run(rpi_ray_search *search, const mesh_target *target,
                                    const shear *by, rpi_run run) {
    const rpi_mesh mesh = *target->mesh;
    uint32_t record[RPI_MESHLET_WORDS] = {0};
    for (uint32_t i = 0;
         mesh.kind == RPI_HEIGHTFIELD && rpi_mesh_meshlet(target->mesh, run, i, record); i++) {
        search_loose_meshlet(search, target, by, record);
    }
    for (uint32_t at = 0; mesh.kind == RPI_TRIANGLES && at < run.count && !search->done;
         at += LANES) {
        rpi_run some = {run.order, run.first + at, rpi_min(LANES, run.count - at)};
        RPI_EACH_BIT(i, mesh.index_size == 4 ? cull_run(&mesh, by, some, true)
                                             : cull_run(&mesh, by, some, false)) {
            rpi_triangle_meshlet(target->mesh, (rpi_run){run.order, some.first + i, 1}, record);
            search_loose_meshlet(search, target, by, record);
        }
    }
}

/* The lines after the first, whose addresses would otherwise wait for the record's first word. */
RPI_INLINE void fetch_record(const uint32_t *record, bool packed) {
    rpi_prefetch(record + 16);
    rpi_prefetch(record + 32);
    if (packed) {
        rpi_prefetch(record + 48);
        rpi_prefetch(record + 64);
    }
}

RPI_INLINE void fetch_in_mesh(const void *owner, uint32_t child) {
    const rpi_bvh *bvh = owner;
    /* As integers, since a branch would be a coin toss and one of the two lies nowhere. */
    uintptr_t node = (uintptr_t)bvh->nodes + child * sizeof(rpi_node);
    uintptr_t record =
        (uintptr_t)bvh->leaves + (size_t)(child - RPI_LEAF) * RPI_RECORD_UNIT * sizeof(uint32_t);
    RPI_UNROLL
    for (uintptr_t line = 0; line < sizeof(rpi_node); line += 64) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        rpi_prefetch((const void *)((child < RPI_LEAF ? node : record) + line));
    }
}

RPI_INLINE void fetch_in_scene(const void *owner, uint32_t child) {
    const rp_scene *scene = owner;
    uint32_t is_leaf = 0 - child / RPI_LEAF;
    const void *both[2] = {&scene->top.tree.bvh.nodes[child & ~is_leaf],
                           rpi_object_at(scene, (child - RPI_LEAF) & is_leaf)};
    const uint32_t *first = both[is_leaf & 1];
    rpi_prefetch(first);
    rpi_prefetch(first + 16);
    for (uint32_t line = 2; line < 5; line++) {
        rpi_prefetch(first + (16 * line & ~is_leaf));
    }
}

RPI_INLINE bool search_leaf(rpi_ray_search *search, const mesh_target *target, const shear *by,
                            uint32_t leaf, bool plain) {
    if (RPI_UNLIKELY(target->bvh->run_length)) {
        search_run(search, target, by, rpi_bvh_leaf(target->bvh, leaf));
        return true;
    }
    fetch_record(rpi_bvh_record(target->bvh, leaf), target->mesh->packs);
    return search_meshlet(search, target, by, rpi_bvh_record(target->bvh, leaf), plain);
}

/* ---- Objects ---- */

/* Nothing of the object comes before `t`. */
RPI_INLINE void search_object_inline(rpi_ray_search *search, uint32_t slot, double t, bool plain) {
    mesh_target target;
    rpi_traversal_ray ray;
    rpi_ray_setup setup = find_target(&target, search, slot, plain)
                              ? enter_target(&ray, search, &target, t)
                              : RPI_RAY_UNFIT;
    if (RPI_UNLIKELY(setup != RPI_RAY_READY)) {
        if (setup == RPI_RAY_UNFIT) {
            rpi_search_without_bvh(search, slot);
        }
        return;
    }
    ray_frame frames[RPI_MAX_DEPTH + 1];
    traversal walk = {target.bvh->nodes, target.bvh->slabs, target.bvh, frames, frames, 0};
    shear by = shear_of(&ray);
    for (uint32_t leaf = target.bvh->root;
         (leaf = next_leaf(&walk, &ray, leaf, fetch_in_mesh)) != RPI_NONE; leaf = RPI_NONE) {
        if (search_leaf(search, &target, &by, leaf, plain)) {
            follow_search(&ray, search, plain);
        }
    }
}

static RPI_NOINLINE void search_object(rpi_ray_search *search, uint32_t slot, double t) {
    search_object_inline(search, slot, t, false);
}

static RPI_NOINLINE void search_plain_object(rpi_ray_search *search, uint32_t slot, double t) {
    search_object_inline(search, slot, t, true);
}

/* What a traversal of the scene does with each object that it meets. */
typedef void object_visit(rpi_ray_search *search, uint32_t slot, double t, void *context);

RPI_INLINE void traverse_scene(rpi_ray_search *search, object_visit *visit, void *context,
                               bool plain) {
    const rp_scene *scene = search->query->scene;
    const rpi_dynamic_tree *tree = &scene->top.tree;
    for (uint32_t i = 0; i < tree->loose_count && !search->done; i++) {
        visit(search, tree->loose[i], search->ray.t_min, context);
    }
    if (search->done || tree->count == 0) {
        return;
    }
    rpi_traversal_ray ray;
    rpi_local_ray local = rpi_ray_moved(&search->ray, scene->top.origin);
    rpi_ray_setup setup = scene->slot_count == 1
                              ? RPI_RAY_UNFIT
                              : rpi_set_up_ray(&ray, &local, search->ray.t_min, &tree->bvh.bounds);
    if (setup != RPI_RAY_READY) {
        for (uint32_t slot = 0; setup == RPI_RAY_UNFIT && slot < scene->slot_count && !search->done;
             slot++) {
            if (tree->places[slot] < RPI_LOOSE) {
                visit(search, slot, search->ray.t_min, context);
            }
        }
        return;
    }
    ray_frame frames[RPI_MAX_DEPTH + 1];
    traversal walk = {tree->bvh.nodes, NULL, scene, frames, frames, 0};
    follow_search(&ray, search, plain);
    for (uint32_t leaf = tree->bvh.root;
         (leaf = next_leaf(&walk, &ray, leaf, fetch_in_scene)) != RPI_NONE; leaf = RPI_NONE) {
        rpi_prefetch(rpi_object_at(scene, leaf - RPI_LEAF));
        visit(search, leaf - RPI_LEAF, max_double(rpi_t_before(&ray, walk.key), search->ray.t_min),
              context);
        follow_search(&ray, search, plain);
    }
}

RPI_INLINE void visit_filtered(rpi_ray_search *search, uint32_t slot, double t, void *context) {
    (void)context;
    if (rpi_takes_part(search->query, slot, search->tier)) {
        search_object(search, slot, t);
    }
}

RPI_INLINE void visit_plainly(rpi_ray_search *search, uint32_t slot, double t, void *context) {
    (void)context;
    search_plain_object(search, slot, t);
}

static void search_scene(rpi_ray_search *search) {
    traverse_scene(search, visit_filtered, NULL, false);
}

static RPI_NOINLINE void search_plain_scene(rpi_ray_search *search) {
    traverse_scene(search, visit_plainly, NULL, true);
}

static rp_status cast_plainly(const rp_scene *scene, const rpi_view *view, const rp_ray *ray,
                              rp_hit *hit) {
    const rpi_query query = {.scene = scene, .view = view, .filter.layers = UINT32_MAX};
    rpi_ray_search search;
    RPI_TRY(rpi_read_ray(ray, &search.ray));
    rpi_search_begin(&search, &query);
    if (scene->slot_count == 1 && scene->top.tree.count == 1 && !search.done) {
        search_object_inline(&search, 0, search.ray.t_min, true);
    } else {
        search_plain_scene(&search);
    }
    if (search.best.slot == RPI_NONE) {
        *hit = (rp_hit){.size = sizeof *hit};
    } else {
        describe_found(hit, &search, &search.best);
    }
    return RP_OK;
}
