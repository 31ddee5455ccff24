/* Traverses the BVHs of two objects together (Gottschalk, Lin and Manocha, "OBBTree", 1996). Of two
 * branches the larger is opened, and its children are ranked against the other. */
#include "query/between/pairs.h"

#include "query/ray/search.h"
#include "region/obb.h"

enum {
    PAIR_PATCH_STEPS = 64, /* a round shape's facets are then within 1 / 4096 of its radius */
    MOST_REFUSALS = 4
};

/* Up to sixteen primitives of a leaf, which mostly meet several of the other side's in a row. A
 * shape keeps its patches' boxes here. */
typedef struct open_leaf {
    uint32_t child, part; /* which they are */
    uint32_t fetched, drawn;
    uint32_t numbers[RPI_WIDTH];
    rpi_boxes boxes;
} open_leaf;

/* One of the two objects. */
typedef struct pair_side {
    const rpi_instance *instance;
    const rpi_bvh *bvh; /* NULL for a shape */
    rp_vec3 axes[3], stretch, reach;
    bool suits_floats, opens_first;
    const rpi_box_kernels *kernels;
    rpi_local_frustum cuts;
    open_leaf leaf;
    rpi_primitive primitives[RPI_WIDTH]; /* those of `leaf` that are fetched */
} pair_side;

typedef struct pair_traversal {
    rpi_pair_search *search;
    pair_side sides[2];
    bool aligned; /* the two have the same axes */
} pair_traversal;

/* A primitive, a patch, a child of a BVH or a whole shape. */
typedef struct pair_branch {
    int side;
    uint32_t child;
    const rpi_patch *patch;
    const rpi_primitive *primitive;
    rp_box box; /* of all but a primitive */
} pair_branch;

typedef struct ranking {
    uint32_t wanted;
    float ranks[RPI_WIDTH];
} ranking;

static void descend_pair(pair_traversal *t, const pair_branch *a, const pair_branch *b);

/* ---- Bounds ---- */

static void fit_branch(rpi_obb *obb, const pair_traversal *t, const pair_branch *branch) {
    if (branch->primitive) {
        rpi_obb_fit_corners(obb, branch->primitive->corners);
    } else {
        rpi_obb_fit_box(obb, &t->sides[branch->side].instance->transform, branch->box);
    }
}

/* Of one side's boxes, against a branch of the other: along their axes, and then along its own. */
static void rank_boxes(const pair_traversal *t, rpi_boxes *boxes, const pair_branch *facing) {
    const pair_side *side = &t->sides[!facing->side], *across = &t->sides[facing->side];
    const rpi_pair_search *search = t->search;
    const rpi_primitive *primitive = facing->primitive;
    if (!side->suits_floats || !(primitive || across->suits_floats)) {
        return;
    }
    if (side->cuts.count) {
        rpi_cull_boxes(boxes, &side->cuts);
    }
    rpi_approach approach = {vec3_scale(search->direction, facing->side == RPI_OWN ? 1 : -1),
                             search->margin, rpi_distance_limit(search->limit)};
    rpi_obb obb;
    memcpy(obb.axes, side->axes, sizeof obb.axes);
    fit_branch(&obb, t, facing);
    rpi_rank_by_obb(&obb, &approach, &side->instance->transform, side->reach, boxes);
    if (boxes->wanted && (primitive ? primitive->corner_count > 1 : !t->aligned)) {
        if (primitive) {
            rpi_axes_of_triangle(primitive->corners, obb.axes);
        } else {
            memcpy(obb.axes, across->axes, sizeof obb.axes);
        }
        fit_branch(&obb, t, facing);
        rpi_rank_by_obb(&obb, &approach, &side->instance->transform, side->reach, boxes);
    }
}

/* Of a node's children, or with none of the boxes of the side's `leaf`. It keeps them out of the
 * recursion. */
static RPI_NOINLINE ranking rank_children(const pair_traversal *t, const rpi_node *node,
                                          const pair_branch *facing) {
    rpi_boxes boxes;
    if (node) {
        rpi_unpack_node(&boxes, t->sides[0].kernels, node);
    } else {
        boxes = t->sides[!facing->side].leaf.boxes;
    }
    rank_boxes(t, &boxes, facing);
    ranking found = {.wanted = boxes.wanted};
    memcpy(found.ranks, boxes.ranks, sizeof found.ranks);
    return found;
}

static bool is_over(const rpi_pair_search *search) {
    return search->done || search->pair_done || search->refusals >= MOST_REFUSALS;
}

/* Takes the wanted one of lowest rank. */
static bool take_nearest(const pair_traversal *t, ranking *from, uint32_t *at) {
    if (!from->wanted || is_over(t->search)) {
        return false;
    }
    *at = rpi_lowest_bit(from->wanted);
    RPI_EACH_BIT(i, from->ranks[*at] > 0 ? from->wanted : 0) {
        *at = from->ranks[i] < from->ranks[*at] ? i : *at;
    }
    from->wanted ^= 1U << *at;
    return from->ranks[*at] <= rpi_distance_limit(t->search->limit);
}

/* ---- Primitives ---- */

static bool is_uncut_primitive(const rpi_primitive *primitive, const rpi_frustum *clip) {
    return rpi_frustum_holds(clip, primitive->corners[0]) &&
           rpi_frustum_holds(clip, primitive->corners[1]) &&
           rpi_frustum_holds(clip, primitive->corners[2]);
}

static rpi_fragment fragment_of(const rpi_primitive *primitive, const rp_vec3 *weights) {
    rpi_fragment fragment = {.primitive = primitive, .weights = weights};
    for (int i = 0; i < 3; i++) {
        fragment.corners[i] =
            weights ? rpi_primitive_point(primitive, weights[i]) : primitive->corners[i];
    }
    return fragment;
}

static RPI_NOINLINE void test_cut_primitives(rpi_pair_search *search, const rpi_primitive *own,
                                             const rpi_primitive *other) {
    rpi_clipped parts[2];
    rp_vec3 fans[2][3];
    rpi_clip_loosely(&parts[0], own, &search->clip);
    rpi_clip_loosely(&parts[1], other, &search->clip);
    for (uint32_t i = 0; rpi_fan_of(&parts[0], i, fans[0]); i++) {
        for (uint32_t k = 0; rpi_fan_of(&parts[1], k, fans[1]) && !is_over(search); k++) {
            const rpi_fragment both[2] = {fragment_of(own, fans[0]), fragment_of(other, fans[1])};
            search->test(search, &both[0], &both[1]);
        }
    }
}

static RPI_NOINLINE void test_primitives(rpi_pair_search *search, const rpi_primitive *own,
                                         const rpi_primitive *other) {
    if (is_uncut_primitive(own, &search->clip) && is_uncut_primitive(other, &search->clip)) {
        const rpi_fragment both[2] = {fragment_of(own, NULL), fragment_of(other, NULL)};
        search->test(search, &both[0], &both[1]);
    } else {
        test_cut_primitives(search, own, other);
    }
}

static void descend_from_primitive(pair_traversal *t, const rpi_primitive *primitive,
                                   const pair_branch *facing) {
    descend_pair(t, &(pair_branch){.side = !facing->side, .primitive = primitive}, facing);
    t->search->refusals = facing->side == RPI_OWN ? 0 : t->search->refusals;
}

/* ---- Meshes ---- */

static RPI_NOINLINE void unpack_leaf(pair_side *side, rpi_run primitives) {
    rpi_aabb each[RPI_WIDTH];
    rpi_primitive_bounds(side->instance->mesh, primitives, each);
    rpi_unpack_aabbs(&side->leaf.boxes, side->kernels, each, primitives.count);
    side->leaf.fetched = side->leaf.drawn = 0;
    for (uint32_t i = 0; i < primitives.count; i++) {
        side->leaf.numbers[i] = rpi_run_item(primitives, i);
    }
}

static void descend_from_leaf(pair_traversal *t, pair_side *side, const pair_branch *facing) {
    open_leaf *leaf = &side->leaf;
    ranking found = rank_children(t, NULL, facing);
    for (uint32_t i; take_nearest(t, &found, &i);) {
        if (!(leaf->fetched >> i & 1)) {
            leaf->fetched |= 1U << i;
            leaf->drawn |= (uint32_t)rpi_primitive_fetch(&side->primitives[i], side->instance,
                                                         leaf->numbers[i])
                           << i;
        }
        if (leaf->drawn >> i & 1) {
            descend_from_primitive(t, &side->primitives[i], facing);
        }
    }
}

static RPI_NOINLINE void open_pair_leaf(pair_traversal *t, const pair_branch *leaf,
                                        const pair_branch *facing) {
    pair_side *side = &t->sides[leaf->side];
    rpi_run items = rpi_bvh_leaf(side->bvh, leaf->child);
    for (uint32_t part = 0; items.count && !is_over(t->search);) {
        uint32_t room[RPI_MOST_IN_LEAF];
        rpi_run run = rpi_mesh_take(side->instance->mesh, &items, room);
        for (uint32_t at = 0; at < run.count; at += RPI_WIDTH, part++) {
            if (side->leaf.child != leaf->child || side->leaf.part != part) {
                side->leaf.child = leaf->child;
                side->leaf.part = part;
                unpack_leaf(
                    side, (rpi_run){run.order, run.first + at, rpi_min(RPI_WIDTH, run.count - at)});
            }
            descend_from_leaf(t, side, facing);
        }
    }
}

static double child_bound(const rpi_node *node, uint32_t child, uint32_t axis, size_t high) {
    float bound;
    memcpy(&bound, (const char *)rpi_node_row(node, axis, high) + child * sizeof bound,
           sizeof bound);
    return (double)node->centre[axis] + bound +
           (high ? RPI_BOX_SLACK : -RPI_BOX_SLACK) * fabsf(bound);
}

static rp_vec3 child_corner(const rpi_node *node, uint32_t child, size_t high) {
    return vec3(child_bound(node, child, 0, high), child_bound(node, child, 1, high),
                child_bound(node, child, 2, high));
}

static RPI_NOINLINE void open_pair_node(pair_traversal *t, const pair_branch *parent,
                                        const pair_branch *facing) {
    const rpi_node *node = &t->sides[parent->side].bvh->nodes[parent->child];
    ranking found = rank_children(t, node, facing);
    for (uint32_t i; take_nearest(t, &found, &i);) {
        descend_pair(t,
                     &(pair_branch){.side = parent->side,
                                    .child = node->children[i],
                                    .box = {child_corner(node, i, 0), child_corner(node, i, 1)}},
                     facing);
    }
}

/* ---- Shapes ---- */

typedef struct facet_descent {
    pair_traversal *traversal;
    const pair_branch *facing;
} facet_descent;

static bool descend_from_facet(void *context, const rpi_facet *facet) {
    const facet_descent *at = context;
    rpi_primitive triangle;
    if (rpi_primitive_of_facet(&triangle, at->traversal->sides[!at->facing->side].instance,
                               facet)) {
        descend_from_primitive(at->traversal, &triangle, at->facing);
    }
    return !is_over(at->traversal->search);
}

static RPI_NOINLINE void open_pair_patch(pair_traversal *t, const pair_branch *parent,
                                         const pair_branch *facing) {
    pair_side *side = &t->sides[parent->side];
    const rp_geometry *geometry = side->instance->geometry;
    rpi_patch parts[RPI_MOST_PATCHES];
    uint32_t count = parent->patch
                         ? rpi_patch_split(geometry, parent->patch, PAIR_PATCH_STEPS, parts)
                         : rpi_first_patches(geometry, parts);
    if (!count || rpi_is_flat_shape(geometry)) {
        rpi_each_facet(geometry, count ? parts : parent->patch, &side->instance->transform,
                       descend_from_facet, &(facet_descent){t, facing});
        return;
    }
    rpi_aabb each[RPI_MOST_PATCHES];
    for (uint32_t i = 0; i < count; i++) {
        each[i] = rpi_patch_bounds(geometry, &parts[i]);
    }
    rpi_unpack_aabbs(&side->leaf.boxes, side->kernels, each, count);
    ranking found = rank_children(t, NULL, facing);
    for (uint32_t i; take_nearest(t, &found, &i);) {
        descend_pair(
            t,
            &(pair_branch){.side = parent->side, .patch = &parts[i], .box = rpi_aabb_box(&each[i])},
            facing);
    }
}

/* ---- Both ---- */

static double branch_size(const pair_traversal *t, const pair_branch *branch) {
    const pair_side *side = &t->sides[branch->side];
    return branch->primitive ? -1
           : side->opens_first
               ? INFINITY
               : vec3_dot(vec3_sub(branch->box.max, branch->box.min), side->stretch);
}

static void descend_pair(pair_traversal *t, const pair_branch *a, const pair_branch *b) {
    const pair_branch *own = a->side == RPI_OWN ? a : b, *other = a->side == RPI_OWN ? b : a;
    if (own->primitive && other->primitive) {
        test_primitives(t->search, own->primitive, other->primitive);
        return;
    }
    bool opens_own = other->primitive || branch_size(t, own) > branch_size(t, other);
    const pair_branch *opened = opens_own ? own : other, *facing = opens_own ? other : own;
    if (!t->sides[opened->side].bvh) {
        open_pair_patch(t, opened, facing);
    } else if (opened->child >= RPI_LEAF) {
        open_pair_leaf(t, opened, facing);
    } else {
        open_pair_node(t, opened, facing);
    }
}

/* False if nothing of it is left. */
static bool begin_side(pair_traversal *t, int which, pair_branch *whole) {
    const rpi_pair_search *search = t->search;
    const rpi_instance *instance = &search->instances[which];
    const rpi_affine *transform = &instance->transform;
    pair_side *side = &t->sides[which];
    rp_box bounds = rpi_geometry_bounds(instance->geometry);
    side->instance = instance;
    side->kernels = &rpi_kernels_of(search->body->query.scene)->boxes;
    side->bvh = instance->mesh ? &instance->geometry->bvh : NULL;
    rpi_axes_of(transform, side->axes);
    side->stretch =
        vec3(vec3_length(transform->x), vec3_length(transform->y), vec3_length(transform->z));
    side->reach = rpi_reach_of(transform, bounds);
    side->suits_floats = vec3_largest(bounds.min) <= RPI_LARGEST_COORDINATE &&
                         vec3_largest(bounds.max) <= RPI_LARGEST_COORDINATE;
    side->opens_first = !side->suits_floats || (which == RPI_OTHER && search->counts_refusals);
    side->leaf.child = 0; /* no leaf's number */
    *whole = (pair_branch){.side = which, .child = side->bvh ? side->bvh->root : 0, .box = bounds};
    return bounds.min.x <= bounds.max.x &&
           rpi_frustum_into(&side->cuts, &search->clip, transform, bounds);
}

void rpi_traverse_pair(rpi_pair_search *search) {
    pair_traversal t;
    pair_branch own, other;
    t.search = search;
    if (begin_side(&t, RPI_OWN, &own) && begin_side(&t, RPI_OTHER, &other)) {
        t.aligned = vec3_equal(t.sides[0].axes[0], t.sides[1].axes[0]) &&
                    vec3_equal(t.sides[0].axes[1], t.sides[1].axes[1]);
        descend_pair(&t, &own, &other);
    }
}
