#include "query/visit.h"

#include "kernel/meshlet.h"
#include "query/ray/search.h"

/* A child of the scene's BVH, if its slot is RPI_NONE, or of an object's. */
typedef struct branch {
    float rank;
    uint32_t slot, child;
    bool uncut, inside;
} branch;

/* A dense scene overflows the queue. Going depth first from there would try whole subtrees while
 * the limit is still loose. So a first round drops poor branches, as a beam search does, and finds
 * a tight limit. If one of those may still matter, a second round visits at once what has no room.
 */
enum { QUEUE_LENGTH = 159 };

typedef struct visit {
    rpi_visitor *visitor;
    bool entered, admitted; /* the visitor's instance is set; and its object is to be visited */
    const rpi_bvh *bvh;
    bool suits_floats;
    rpi_local_frustum frustum;
    branch *queue; /* a binary heap, with the lowest rank first; or NULL */
    uint32_t queued;
    bool may_drop;
    float least_dropped; /* at most FLT_MAX, since a rank may be infinite; INFINITY for none */
} visit;

/* What a bound left of sixteen boxes. */
typedef struct verdicts {
    uint32_t wanted, uncut, inside;
    float ranks[RPI_WIDTH];
} verdicts;

void rpi_visitor_init(rpi_visitor *visitor, const rpi_visit_hooks *hooks, const rpi_query *query,
                      const rpi_frustum *frustum) {
    enum { USUAL_PATCH_STEPS = 256 };
    visitor->hooks = hooks;
    visitor->query = query;
    visitor->frustum = frustum;
    visitor->dimensions = RPI_ANY_DIMENSION;
    visitor->tier = RPI_ANY_TIER;
    visitor->takes_blockers = visitor->ranks_suffice = visitor->best_first = visitor->done = false;
    visitor->patch_steps = USUAL_PATCH_STEPS;
    visitor->limit = INFINITY;
}

void rpi_clip_frustum(rpi_frustum *frustum, const rpi_query *query, rp_vec3 origin) {
    frustum->origin = origin;
    frustum->count = query->filter.clip_count;
    for (uint32_t i = 0; i < frustum->count; i++) {
        frustum->planes[i] =
            (rp_plane){query->filter.clip[i].normal, rpi_plane_at(query->filter.clip[i], origin)};
    }
}

/* ---- Spaces ---- */

static bool enter_space(visit *v, uint32_t slot) {
    rpi_visitor *visitor = v->visitor;
    rpi_instance *instance = &visitor->instance;
    if (v->entered && instance->slot == slot) {
        return v->admitted;
    }
    const rpi_scene_tree *top = &visitor->query->scene->top;
    v->entered = v->admitted = true;
    visitor->settled_faces = 0;
    if (slot == RPI_NONE) {
        instance->slot = slot;
        instance->transform = rpi_affine_identity();
        instance->transform.origin = vec3_sub(top->origin, visitor->frustum->origin);
        v->bvh = &top->tree.bvh;
        visitor->bounds = rpi_aabb_box(&v->bvh->bounds);
    } else {
        v->admitted = rpi_instance_init(instance, visitor->query, slot, visitor->frustum->origin);
        v->bvh = instance->mesh ? rpi_bvh_of(visitor->query, slot, instance->geometry) : NULL;
        visitor->bounds = rpi_geometry_bounds(instance->geometry);
    }
    v->suits_floats = vec3_largest(visitor->bounds.min) <= RPI_LARGEST_COORDINATE &&
                      vec3_largest(visitor->bounds.max) <= RPI_LARGEST_COORDINATE;
    return v->admitted = v->admitted && visitor->bounds.min.x <= visitor->bounds.max.x &&
                         rpi_frustum_into(&v->frustum, visitor->frustum, &instance->transform,
                                          visitor->bounds) &&
                         (!visitor->hooks->enter || visitor->hooks->enter(visitor));
}

/* ---- Bounds ---- */

/* Of a node's children, or else of some boxes. It keeps its large locals out of the recursion. */
static RPI_NOINLINE void judge(visit *v, const branch *parent, const rpi_node *node,
                               const rpi_aabb *each, uint32_t count, verdicts *found) {
    if (parent->inside || !v->suits_floats) {
        uint32_t all = node ? node->occupied : rpi_low_bits(count);
        *found = (verdicts){all, parent->inside ? all : 0, parent->inside ? all : 0, {0}};
        for (uint32_t i = 0; i < count; i++) {
            found->ranks[i] = parent->rank;
        }
        return;
    }
    const rpi_box_kernels *kernels = &rpi_kernels_of(v->visitor->query->scene)->boxes;
    rpi_boxes boxes;
    if (node) {
        rpi_unpack_node(&boxes, kernels, node);
    } else {
        rpi_unpack_aabbs(&boxes, kernels, each, count);
    }
    if (!parent->uncut && (node || !v->visitor->ranks_suffice)) {
        rpi_cull_boxes(&boxes, &v->frustum);
    }
    if (!v->visitor->hooks->bound) {
        boxes.inside = boxes.uncut;
    } else if (boxes.wanted) {
        v->visitor->hooks->bound(v->visitor, &boxes, node);
    }
    found->wanted = boxes.wanted;
    found->uncut = boxes.uncut;
    found->inside = boxes.inside;
    memcpy(found->ranks, boxes.ranks, sizeof found->ranks);
}

/* Takes the wanted one of lowest rank, as a branch whose `child` is its place among the sixteen. */
static bool take_best(const visit *v, verdicts *from, branch *best) {
    if (!from->wanted || v->visitor->done) {
        return false;
    }
    uint32_t at = rpi_lowest_bit(from->wanted);
    RPI_EACH_BIT(i, from->inside >> at & 1 ? 0 : from->wanted & (from->wanted - 1)) {
        at = from->ranks[i] < from->ranks[at] ? i : at;
    }
    from->wanted ^= 1U << at;
    *best =
        (branch){from->ranks[at], best->slot, at, from->uncut >> at & 1, from->inside >> at & 1};
    return best->rank <= v->visitor->limit || best->inside;
}

/* ---- Primitives ---- */

RPI_INLINE void test_wanted(visit *v, const branch *leaf, rpi_run primitives, verdicts *found) {
    rpi_visitor *visitor = v->visitor;
    for (branch next = *leaf; take_best(v, found, &next);) {
        rpi_primitive primitive;
        visitor->rank = next.rank;
        if (rpi_primitive_fetch(&primitive, &visitor->instance,
                                rpi_run_item(primitives, next.child))) {
            visitor->hooks->test(visitor, &primitive, next.inside);
        }
    }
}

static RPI_NOINLINE void visit_primitives(visit *v, const branch *leaf, rpi_run primitives) {
    rpi_visitor *visitor = v->visitor;
    rpi_aabb each[RPI_WIDTH];
    verdicts found;
    if (!leaf->inside) {
        rpi_primitive_bounds(visitor->instance.mesh, primitives, each);
    }
    judge(v, leaf, NULL, each, primitives.count, &found);
    if (visitor->hooks->take && !leaf->inside && found.wanted & found.inside) {
        uint32_t numbers[RPI_WIDTH], count = 0;
        RPI_EACH_BIT(i, found.wanted & found.inside) {
            numbers[count++] = rpi_run_item(primitives, i);
        }
        found.wanted &= visitor->hooks->take(visitor, (rpi_run){numbers, 0, count}) ? ~found.inside
                                                                                    : UINT32_MAX;
    }
    test_wanted(v, leaf, primitives, &found);
}

static RPI_NOINLINE void visit_meshlet(visit *v, const branch *leaf) {
    verdicts found;
    found.uncut = found.inside = 0;
    found.wanted = v->visitor->hooks->bound_meshlet(v->visitor, rpi_bvh_record(v->bvh, leaf->child),
                                                    found.ranks);
    test_wanted(v, leaf, rpi_bvh_leaf(v->bvh, leaf->child), &found);
}

/* Takes items off the front of a run until RPI_WIDTH of them are not wholly outside a plane. */
RPI_INLINE uint32_t keep_within(rpi_mesh mesh, rpi_four_planes planes, rpi_run *run,
                                uint32_t kept[RPI_WIDTH]) {
    const rpi_run all = *run;
    uint32_t count = 0, at = 0;
    for (; at < all.count && count < RPI_WIDTH; at++) {
        uint32_t item = rpi_run_item(all, at), corners[3];
        rpi_mesh_corners(&mesh, rpi_run_item(all, rpi_min(at + 2 * RPI_WIDTH, all.count - 1)),
                         corners);
        RPI_UNROLL
        for (int corner = 0; corner < 3; corner++) {
            rpi_prefetch(rpi_mesh_position(&mesh, corners[corner]));
        }
        rpi_mesh_corners(&mesh, item, corners);
        if (RPI_UNLIKELY(!rpi_planes_exclude(&planes, rpi_mesh_position(&mesh, corners[0]),
                                             rpi_mesh_position(&mesh, corners[1]),
                                             rpi_mesh_position(&mesh, corners[2])))) {
            kept[count++] = item;
        }
    }
    *run = (rpi_run){all.order, all.first + at, all.count - at};
    return count;
}

/* A mesh with no index has long runs, of which a narrow frustum wants next to nothing. */
static RPI_NOINLINE void visit_long_run(visit *v, const branch *leaf, rpi_run run) {
    const rpi_mesh *mesh = v->visitor->instance.mesh;
    const rpi_four_planes planes = rpi_first_planes(&v->frustum, v->visitor->bounds);
    /* With these as constants, the loop for the usual mesh has half the instructions. */
    const rpi_mesh usual = {.kind = RPI_TRIANGLES,
                            .positions = mesh->positions,
                            .stride = mesh->stride,
                            .indices = mesh->indices,
                            .index_size = 4,
                            .index_step = 3,
                            .corner_count = 3};
    while (run.count && !v->visitor->done) {
        uint32_t kept[RPI_WIDTH];
        uint32_t count =
            mesh->kind == RPI_TRIANGLES && usual.indices && mesh->index_size == 4 && !run.order
                ? keep_within(usual, planes, &run, kept)
                : keep_within(*mesh, planes, &run, kept);
        if (count) {
            visit_primitives(v, leaf, (rpi_run){kept, 0, count});
        }
    }
}

/* A meshlet names its vertices, so they need not wait for the mesh's indices. */
static void fetch_vertices(const visit *v, const branch *leaf) {
    const rpi_mesh *mesh = v->visitor->instance.mesh;
    if (mesh->kind == RPI_TRIANGLES && !v->bvh->run_length) {
        rpi_meshlet meshlet = rpi_meshlet_at(rpi_bvh_record(v->bvh, leaf->child));
        for (uint32_t i = 0; i < meshlet.vertex_count; i++) {
            rpi_prefetch(rpi_mesh_position(mesh, meshlet.vertices[i]));
        }
    }
}

static void visit_leaf(visit *v, const branch *leaf, rpi_run items) {
    rpi_visitor *visitor = v->visitor;
    if (visitor->hooks->bound_meshlet && items.count && v->suits_floats && !v->bvh->run_length &&
        visitor->instance.geometry->kind == RPI_TRIANGLES) {
        visit_meshlet(v, leaf);
        return;
    }
    if (items.count > RPI_MOST_IN_LEAF && visitor->instance.mesh->kind != RPI_HEIGHTFIELD &&
        !leaf->uncut && !leaf->inside && v->suits_floats && v->frustum.count) {
        visit_long_run(v, leaf, items);
        return;
    }
    while (items.count && !visitor->done) {
        uint32_t room[RPI_MOST_IN_LEAF];
        rpi_run run = rpi_mesh_take(visitor->instance.mesh, &items, room);
        if (leaf->inside && visitor->hooks->take && visitor->hooks->take(visitor, run)) {
            continue;
        }
        rpi_mesh_prefetch(visitor->instance.mesh, run);
        fetch_vertices(v, leaf);
        for (uint32_t at = 0; at < run.count; at += RPI_WIDTH) {
            visit_primitives(
                v, leaf, (rpi_run){run.order, run.first + at, rpi_min(RPI_WIDTH, run.count - at)});
        }
    }
}

static bool is_settled_face(const rpi_visitor *visitor, uint32_t face) {
    return face < 32 && visitor->settled_faces >> face & 1;
}

typedef struct facet_visit {
    rpi_visitor *visitor;
    bool inside;
} facet_visit;

static bool visit_facet(void *context, const rpi_facet *facet) {
    const facet_visit *at = context;
    rpi_visitor *visitor = at->visitor;
    rpi_primitive triangle;
    if (!is_settled_face(visitor, facet->face) &&
        rpi_primitive_of_facet(&triangle, &visitor->instance, facet)) {
        visitor->hooks->test(visitor, &triangle, at->inside);
    }
    return !visitor->done;
}

static void visit_facets(rpi_visitor *visitor, const rpi_patch *patch, bool inside) {
    rpi_each_facet(visitor->instance.geometry, patch, &visitor->instance.transform, visit_facet,
                   &(facet_visit){visitor, inside});
}

/* A patch that is inside needs no more than a rough form. */
static void visit_patches(visit *v, const branch *parent, const rpi_patch *patches,
                          uint32_t count) {
    enum { ROUGH_STEPS = 16 };
    const rp_geometry *geometry = v->visitor->instance.geometry;
    rpi_aabb each[RPI_MOST_PATCHES];
    verdicts found;
    for (uint32_t i = 0; i < count && !parent->inside; i++) {
        each[i] = rpi_patch_bounds(geometry, &patches[i]);
    }
    judge(v, parent, NULL, each, count, &found);
    for (branch next = *parent; take_best(v, &found, &next);) {
        if (is_settled_face(v->visitor, rpi_patch_face(geometry, &patches[next.child]))) {
            continue;
        }
        rpi_patch parts[RPI_MOST_PATCHES];
        uint32_t steps = next.inside || !v->suits_floats ? ROUGH_STEPS : v->visitor->patch_steps;
        uint32_t part_count = rpi_patch_split(geometry, &patches[next.child], steps, parts);
        if (part_count) {
            visit_patches(v, &next, parts, part_count);
        } else {
            visit_facets(v->visitor, &patches[next.child], next.inside);
        }
    }
}

static RPI_NOINLINE void visit_shape(visit *v, const branch *whole) {
    rpi_visitor *visitor = v->visitor;
    const rp_geometry *geometry = visitor->instance.geometry;
    rpi_patch patches[RPI_MOST_PATCHES];
    uint32_t count = rpi_first_patches(geometry, patches);
    bool flat = rpi_is_flat_shape(geometry);
    if (visitor->hooks->test_curved && !(flat && vec3_finite(geometry->shape.half_size))) {
        visitor->hooks->test_curved(visitor);
    } else if (flat) {
        visit_facets(visitor, patches, whole->inside);
    } else {
        visit_patches(v, whole, patches, count);
    }
}

/* ---- Branches ---- */

static void enqueue(visit *v, const branch *added) {
    if (v->queued == QUEUE_LENGTH) { /* the last is a leaf of the heap, and so among the worse */
        const branch *last = &v->queue[QUEUE_LENGTH - 1];
        bool is_worse = added->rank >= last->rank;
        double dropped = min_double(is_worse ? added->rank : last->rank, FLT_MAX);
        v->least_dropped = (float)min_double(dropped, v->least_dropped);
        if (is_worse) {
            return;
        }
        v->queued--;
    }
    uint32_t at = v->queued++;
    for (; at && added->rank < v->queue[(at - 1) / 2].rank; at = (at - 1) / 2) {
        v->queue[at] = v->queue[(at - 1) / 2];
    }
    v->queue[at] = *added;
}

static branch dequeue(visit *v) {
    branch first = v->queue[0], last = v->queue[--v->queued];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < v->queued; at = child) {
        child += child + 1 < v->queued && v->queue[child + 1].rank < v->queue[child].rank;
        if (last.rank <= v->queue[child].rank) {
            break;
        }
        v->queue[at] = v->queue[child];
    }
    v->queue[at] = last;
    return first;
}

static void visit_branch(visit *v, branch at, uint32_t part, uint32_t part_count);

static void visit_instance(visit *v, branch whole, uint32_t part, uint32_t part_count) {
    rpi_visitor *visitor = v->visitor;
    if (!enter_space(v, whole.slot)) {
        return;
    }
    switch (visitor->instance.geometry->kind) {
    case RPI_TRIANGLES:
    case RPI_HEIGHTFIELD:
    case RPI_LINES:
    case RPI_POINTS:
    case RPI_SPLATS:
        whole.child = v->bvh->root;
        visit_branch(v, whole, part, part_count);
        break;
    case RPI_SHAPE:
    case RPI_CUSTOM:
        if (part == 0) {
            visit_shape(v, &whole);
        }
        break;
    }
}

static void visit_slot(visit *v, branch whole) {
    const rpi_visitor *visitor = v->visitor;
    const rpi_object *object = rpi_object_at(visitor->query->scene, whole.slot);
    if (rpi_dimension_of(object->geometry->kind) & visitor->dimensions &&
        rpi_takes_part(visitor->query, whole.slot, visitor->tier) &&
        (visitor->takes_blockers || !rpi_blocks(visitor->query, object))) {
        visit_instance(v, whole, 0, 1);
    }
}

/* The parts of a node share out its children, or if they are more, each takes a part of one. */
static void visit_branch(visit *v, branch at, uint32_t part, uint32_t part_count) {
    if (at.slot == RPI_NONE && at.child >= RPI_LEAF) {
        at.slot = at.child - RPI_LEAF;
        visit_slot(v, at);
        return;
    }
    if (!enter_space(v, at.slot)) {
        return;
    }
    if (at.child >= RPI_LEAF && v->visitor->hooks->take_leaf) {
        v->visitor->hooks->take_leaf(v->visitor, v->bvh, at.child);
        return;
    }
    if (at.child >= RPI_LEAF) {
        visit_leaf(v, &at, part ? (rpi_run){NULL, 0, 0} : rpi_bvh_leaf(v->bvh, at.child));
        return;
    }
    const rpi_node *node = &v->bvh->nodes[at.child];
    if (at.inside && at.slot != RPI_NONE && v->visitor->hooks->take_node &&
        v->visitor->hooks->take_node(v->visitor, at.child)) {
        return;
    }
    verdicts found;
    judge(v, &at, node, NULL, node->child_count, &found);
    uint32_t groups = rpi_min(part_count, node->child_count), own = 0;
    for (uint32_t i = groups > 1 ? part % groups : RPI_WIDTH; i < RPI_WIDTH; i += groups) {
        own |= 1U << i;
    }
    found.wanted &= groups > 1 ? own : UINT32_MAX;
    RPI_EACH_BIT(i, found.wanted) {
        uint32_t child = node->children[i];
        const char *first =
            child < RPI_LEAF ? (const void *)&v->bvh->nodes[child]
            : at.slot == RPI_NONE
                ? (const void *)rpi_object_at(v->visitor->query->scene, child - RPI_LEAF)
            : v->bvh->run_length ? (const void *)node
                                 : rpi_bvh_record(v->bvh, child);
        for (size_t line = 0; line < sizeof *node; line += 64) {
            rpi_prefetch(first + line);
        }
    }
    while (take_best(v, &found, &at)) {
        at.child = node->children[at.child];
        if (v->queue && (v->may_drop || v->queued < QUEUE_LENGTH)) {
            enqueue(v, &at);
        } else {
            visit_branch(v, at, part / groups,
                         part_count / groups + (part % groups < part_count % groups));
        }
    }
}

static void begin_visit(visit *v, rpi_visitor *visitor, branch *queue) {
    v->visitor = visitor;
    v->entered = false;
    v->queue = queue;
    v->queued = 0;
}

static float visit_all(rpi_visitor *visitor, branch *queue, bool may_drop) {
    const rp_scene *scene = visitor->query->scene;
    const rpi_dynamic_tree *tree = &scene->top.tree;
    visit v;
    begin_visit(&v, visitor, queue);
    v.may_drop = may_drop;
    v.least_dropped = INFINITY;
    for (uint32_t i = 0; i < tree->loose_count && !visitor->done; i++) {
        visit_slot(&v, (branch){.rank = -FLT_MAX, .slot = tree->loose[i]});
    }
    if (tree->count && !visitor->done) {
        visit_branch(&v,
                     (branch){.rank = -FLT_MAX,
                              .slot = RPI_NONE,
                              .child = scene->slot_count == 1 ? RPI_LEAF : tree->bvh.root},
                     0, 1);
    }
    while (queue && v.queued && !visitor->done && queue[0].rank <= visitor->limit) {
        visit_branch(&v, dequeue(&v), 0, 1);
    }
    return v.least_dropped;
}

static RPI_NOINLINE void visit_best_first(rpi_visitor *visitor) {
    branch queue[QUEUE_LENGTH];
    /* With no surfaces to hide what is tried, the second round alone is quicker. */
    float dropped = visit_all(visitor, queue, visitor->query->scene->surface_count > 0);
    if (dropped < INFINITY && dropped <= visitor->limit) {
        visit_all(visitor, queue, false);
    }
}

void rpi_visit_scene(rpi_visitor *visitor) {
    if (visitor->best_first) {
        visit_best_first(visitor);
    } else {
        visit_all(visitor, NULL, false);
    }
}

void rpi_visit_object(rpi_visitor *visitor, uint32_t slot, uint32_t part, uint32_t part_count) {
    visit v;
    begin_visit(&v, visitor, NULL);
    visit_instance(&v, (branch){.rank = -FLT_MAX, .slot = slot}, part, part_count);
}
