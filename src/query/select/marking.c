/* Marks the elements of one object that touch the region or volume, or unmarks those with a part
 * outside it. */
#include "geometry/index.h"
#include "kernel/traverse_frustum.h"
#include "query/edges.h"
#include "query/select/grow.h"
#include "query/select/job.h"

enum {
    RECENT_VERTICES = 256,
    STEPS_IN_VOLUME = 1024 /* a round shape's facets are then within a millionth of its radius */
};

typedef struct marker {
    rpi_visitor visitor;
    const rpi_job *job;
    rpi_bits bits;
    bool marking;        /* or else unmarking */
    bool sampled;        /* the filter may keep some points of a primitive and not others */
    bool is_plain;       /* every primitive is drawn, and none needs a question of its own */
    bool is_wide;        /* its points or lines count with their size */
    uint32_t word_count; /* of the bits, which a custom shape's faces must not overrun */
    const rpi_node_bits *node_bits;
    rpi_projection projection;
    rpi_distance_frame frame;
    /* For edges: which sides meet, and the side that is being tested. */
    rpi_adjacency around;
    const rpi_primitive *whole;
    int side;
    rpi_local_frustum cuts; /* for unmarking, which visits all that is cut away too */

    /* Samples wait here until there are enough to be worth drawing on. */
    rpi_occlusion occlusion;
    rpi_sample_batch waiting;
    uint32_t elements[RPI_MOST_SAMPLES], batch_size;
    bool at_corners; /* of triangles: only rays can tell that such a sample is visible */
    uint32_t
        recent_vertices[RECENT_VERTICES]; /* so that the triangles around one ask for it once */
} marker;

static bool is_settled(const marker *mark, uint32_t element) {
    return element / 32 >= mark->word_count || rpi_bits_has(mark->bits, element) == mark->marking;
}

static void settle(marker *mark, uint32_t element) {
    (mark->marking ? rpi_bits_set : rpi_bits_clear)(mark->bits, element);
    mark->visitor.done = mark->job->found.element == RP_ELEMENT_OBJECTS;
    mark->visitor.settled_faces |= element < 32 ? 1U << element : 0;
}

/* ---- Boxes ---- */

/* So many that a round shape's facets are within a thousandth of a window unit of it. */
static uint32_t patch_steps_for(const rpi_view *view, const rpi_affine *transform, rp_box bounds) {
    enum { FEWEST_STEPS = 16, MOST_STEPS = 1 << 14, FACETS_PER_PIXEL = 1024 };
    rp_plane w = rpi_plane_within(view->w, transform);
    double nearest = max_double(w.offset - rpi_plane_spread(w, bounds.max), 0);
    double pixels =
        vec3_length(rpi_affine_reach(transform, bounds.max)) / (view->world_per_pixel * nearest);
    uint32_t steps = FEWEST_STEPS;
    while (steps < MOST_STEPS && (double)steps * steps < FACETS_PER_PIXEL * pixels) {
        steps *= 2;
    }
    return steps;
}

/* Whether each primitive of the present mesh is the element of the same number. */
static bool has_own_numbers(const marker *mark) {
    const rpi_mesh *mesh = mark->visitor.instance.mesh;
    rp_element element = mark->job->found.element;
    return element == RP_ELEMENT_FACES
               ? !mesh->faces && mesh->kind != RPI_HEIGHTFIELD
               : element == RP_ELEMENT_VERTICES && mesh->corner_count == 1 && !mesh->indices;
}

/* NULL unless the present object is a cloud whose nodes' bits can be taken as they are. */
static const rpi_node_bits *node_bits_of(const marker *mark) {
    const rp_geometry *geometry = mark->visitor.instance.geometry;
    return mark->marking && mark->is_plain && has_own_numbers(mark) && geometry->index &&
                   rpi_is_indexed(geometry) && geometry->index->node_bits.node_count
               ? &geometry->index->node_bits
               : NULL;
}

static void mark_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside);
static void mark_waiting(marker *mark);

/* An object that no pixel saw is mostly just small, and one sample on its front then settles it. */
static void mark_facing_triangle(marker *mark) {
    const rpi_instance *instance = &mark->visitor.instance;
    uint32_t number = rpi_facing_triangle(mark->job, instance);
    rpi_primitive triangle;
    if (number != RPI_NONE && rpi_primitive_fetch(&triangle, instance, number)) {
        mark_primitive(&mark->visitor, &triangle, false);
        mark_waiting(mark);
    }
}

static bool enter_candidate(rpi_visitor *visitor) {
    marker *mark = (marker *)visitor;
    const rpi_job *job = mark->job;
    const rpi_instance *instance = &visitor->instance;
    const rpi_view *view = &job->viewpoint.view;
    mark->sampled = mark->marking && rpi_may_have_holes(visitor->query, instance->geometry);
    mark->is_plain = instance->mesh && instance->mesh->all_finite && !instance->flat &&
                     !(mark->marking && (mark->sampled || job->visible ||
                                         rpi_culling(visitor->query, instance->object)));
    mark->is_wide = rpi_job_is_wide(job, instance);
    mark->node_bits = node_bits_of(mark);
    mark->whole = NULL;
    if (job->found.element == RP_ELEMENT_EDGES) {
        mark->around = rpi_instance_adjacency(visitor->query, instance);
    }
    mark->word_count =
        instance->geometry->kind == RPI_CUSTOM
            ? rpi_selection_find(&job->found, rpi_id_of(instance->object, instance->slot))->capacity
            : UINT32_MAX;
    if (job->volume) {
        visitor->patch_steps = STEPS_IN_VOLUME;
        rpi_volume_enter(&mark->frame, job->volume, &instance->transform, visitor->bounds);
    } else {
        visitor->patch_steps =
            instance->mesh ? 0 : patch_steps_for(view, &instance->transform, visitor->bounds);
        rpi_projection_init(&mark->projection, view, job->region.bounds.low,
                            (rp_plane){view->depth, 0}, &instance->transform, visitor->bounds);
    }
    if (!mark->marking &&
        !rpi_frustum_into(&mark->cuts, &job->frustum, &instance->transform, visitor->bounds)) {
        mark->cuts = (rpi_local_frustum){1, {{{{0, 0, 0}, -1}, 0}}};
    }
    if (mark->marking && job->visible && job->found.element == RP_ELEMENT_OBJECTS) {
        mark_facing_triangle(mark);
    }
    return !visitor->done;
}

/* A selection visits all that is wanted, and in a large cloud it mostly waits for memory. */
static void fetch_children(const marker *mark, const rpi_boxes *boxes, const rpi_node *node) {
    const rp_geometry *cloud = mark->visitor.instance.geometry;
    uint32_t across = 0;
    RPI_EACH_BIT(i, boxes->wanted) {
        uint32_t child = node->children[i], lines = 3;
        const rpi_word *words = NULL;
        const void *first = child < RPI_LEAF ? (const void *)&cloud->bvh.nodes[child]
                                             : rpi_bvh_record(&cloud->bvh, child);
        if (child < RPI_LEAF) {
            uint32_t count =
                boxes->inside >> i & 1 ? rpi_words_of_node(mark->node_bits, child, &words) : 0;
            lines = count ? rpi_min(count / 8 + 2, 16) : 5;
            first = count ? words : first;
        }
        for (size_t line = 0; line < lines; line++) {
            rpi_prefetch((const char *)first + 64 * line);
        }
        across |= (uint32_t)(child >= RPI_LEAF) << i & ~boxes->inside;
    }
    RPI_EACH_BIT(i, across) {
        rpi_run leaf = rpi_bvh_leaf(&cloud->bvh, node->children[i]);
        for (uint32_t at = 0; at < leaf.count; at++) {
            rpi_prefetch(rpi_mesh_position(&cloud->mesh, rpi_run_item(leaf, at)));
        }
    }
}

/* What is in a node that is inside may still be culled. */
static void keep_judging_nodes(rpi_boxes *boxes, const rpi_node *node) {
    boxes->inside &= boxes->wanted;
    RPI_EACH_BIT(i, boxes->inside) {
        boxes->inside ^= (uint32_t)(node->children[i] < RPI_LEAF) << i;
    }
}

/* `inside` is wholly in the region when marking, and wholly outside it when unmarking. */
static void bound_by_region(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    const marker *mark = (const marker *)visitor;
    const rpi_job *job = mark->job;
    uint32_t all = boxes->wanted, covers[3] = {0, 0, 0};
    if (!mark->marking) {
        rpi_cull_boxes(boxes, &mark->cuts);
    }
    rpi_drawn_boxes drawn;
    if (job->volume) {
        covers[RPI_INSIDE] = rpi_volume_cull(&mark->frame, job->volume, boxes);
        covers[RPI_ACROSS] = boxes->wanted;
    } else {
        rpi_project_boxes(&mark->projection, boxes, &drawn);
        RPI_EACH_BIT(i, boxes->wanted) {
            rpi_rect rect = rpi_drawn_rect(&mark->projection, &drawn, i);
            if (mark->is_wide) {
                rect = rpi_rect_padded(rect, rpi_rim_in_box(rpi_job_rim(job, &visitor->instance),
                                                            &mark->projection, &drawn, i));
            }
            covers[rpi_region_cover(&job->region, rect)] |= 1U << i;
        }
    }
    uint32_t reaching = covers[RPI_INSIDE] | covers[RPI_ACROSS],
             enclosed = covers[RPI_INSIDE] & boxes->uncut;
    boxes->wanted = mark->marking ? reaching : all & ~enclosed;
    boxes->inside = mark->marking ? enclosed : all & ~reaching;
    if (job->smooth >= 0 && node && mark->around.mates) {
        rpi_cull_smooth(visitor->query, &visitor->instance, job->smooth, boxes, node);
        keep_judging_nodes(boxes, node);
    }
    if (mark->node_bits && node) {
        fetch_children(mark, boxes, node);
    }
    if (mark->marking && job->depths.blocks && node && !mark->is_wide) {
        rpi_cull_occluded(&job->depths, &job->viewpoint, visitor, &mark->projection, &drawn,
                          job->region.bounds, boxes, node);
        keep_judging_nodes(boxes, node);
    }
}

/* The pixels have settled most of a visible selection's faces, which then need not be fetched. */
static void mark_unsettled_faces(marker *mark, rpi_run run) {
    const rpi_instance *instance = &mark->visitor.instance;
    rpi_mesh_prefetch(instance->mesh, run);
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t number = rpi_run_item(run, i);
        rpi_primitive primitive;
        if (!is_settled(mark, rpi_mesh_face(instance->mesh, number)) &&
            rpi_primitive_fetch(&primitive, instance, number)) {
            mark_primitive(&mark->visitor, &primitive, true);
        }
    }
}

static bool take_primitives(rpi_visitor *visitor, rpi_run run) {
    marker *mark = (marker *)visitor;
    const rpi_mesh mesh = *visitor->instance.mesh;
    rp_element element = mark->job->found.element;
    if (mark->marking && mark->job->visible && element == RP_ELEMENT_FACES) {
        mark_unsettled_faces(mark, run);
        return true;
    }
    if (!mark->is_plain || element == RP_ELEMENT_EDGES) {
        return false;
    }
    if (element == RP_ELEMENT_OBJECTS) {
        settle(mark, 0);
    } else if (mark->marking && has_own_numbers(mark)) {
        rpi_bits_set_run(mark->bits, run);
    } else if (element == RP_ELEMENT_FACES) {
        for (uint32_t i = 0; i < run.count; i++) {
            (mark->marking ? rpi_bits_set : rpi_bits_clear)(
                mark->bits, rpi_mesh_face(&mesh, rpi_run_item(run, i)));
        }
    } else {
        for (uint32_t i = 0; i < run.count; i++) {
            uint32_t corners[3];
            rpi_mesh_corners(&mesh, rpi_run_item(run, i), corners);
            for (int corner = 0; corner < 3; corner++) {
                rpi_bits_set(mark->bits, corners[corner]);
            }
        }
    }
    return true;
}

static bool take_node(rpi_visitor *visitor, uint32_t node) {
    const marker *mark = (const marker *)visitor;
    const rpi_word *words = NULL;
    uint32_t count = mark->node_bits ? rpi_words_of_node(mark->node_bits, node, &words) : 0;
    const rpi_bits bits = mark->bits;
    for (uint32_t i = 0; i < count; i++) {
        rpi_bits_set_word(bits, words[i].index, words[i].bits);
    }
    return count > 0;
}

/* ---- Primitives ---- */

static bool is_kept_at(void *context, const rpi_primitive *primitive, rp_vec3 weights) {
    const marker *mark = context;
    rp_hit hit;
    if (mark->whole) { /* the filter sees the primitive that the side is of */
        primitive = mark->whole;
        weights = vec3_along(vec3_scale(vec3_axis(mark->side), weights.x),
                             vec3_axis((mark->side + 1) % 3), weights.y + weights.z);
    }
    if (mark->sampled && mark->job->volume) {
        rpi_describe_primitive(&hit, primitive, weights, vec3(0, 0, 0));
    } else if (mark->sampled) {
        rpi_describe_seen(&hit, &mark->job->viewpoint.view, primitive, weights,
                          rpi_primitive_point(primitive, weights));
    }
    return !mark->sampled ||
           rpi_filter_keeps(mark->visitor.query, primitive->instance->object, &hit);
}

static bool is_seen_at(void *context, const rpi_primitive *primitive, rp_vec3 weights) {
    marker *mark = context;
    rpi_sample sample = {rpi_primitive_point(primitive, weights),
                         rpi_primitive_tolerance(primitive)};
    return is_kept_at(mark, primitive, weights) &&
           rpi_visible_samples(&mark->occlusion, primitive->instance->object, &sample, 1);
}

static void mark_waiting(marker *mark) {
    uint32_t masks[RPI_WIDTH];
    rpi_visible_in_batch(&mark->occlusion, mark->visitor.instance.slot, &mark->waiting, masks);
    for (uint32_t first = 0; first < mark->waiting.count; first += RPI_WIDTH) {
        RPI_EACH_BIT(i, masks[first / RPI_WIDTH]) {
            settle(mark, mark->elements[first + i]);
        }
    }
    mark->waiting.count = 0;
    mark->batch_size = mark->at_corners ? RPI_WIDTH : RPI_MOST_SAMPLES;
}

static void mark_if_visible(marker *mark, rpi_sample sample, uint32_t triangle, uint32_t element) {
    mark->waiting.samples[mark->waiting.count] = sample;
    mark->waiting.triangles[mark->waiting.count] = triangle;
    mark->elements[mark->waiting.count++] = element;
    if (mark->waiting.count == mark->batch_size) {
        mark_waiting(mark);
    }
}

static void mark_corner(marker *mark, const rpi_primitive *primitive, int corner, uint32_t element,
                        bool inside) {
    const rpi_job *job = mark->job;
    uint32_t vertex = primitive->vertices[corner],
             *recent = &mark->recent_vertices[vertex % RECENT_VERTICES];
    bool remembers = job->visible && job->found.element == RP_ELEMENT_VERTICES;
    if (is_settled(mark, element) || (remembers && *recent == vertex) ||
        !(inside || (mark->is_wide ? rpi_wide_corner_is_selected(job, primitive, corner)
                                   : rpi_job_holds(job, primitive->corners[corner]))) ||
        !is_kept_at(mark, primitive, vec3_axis(corner))) {
        return;
    }
    *recent = vertex;
    if (job->visible) {
        mark_if_visible(mark,
                        (rpi_sample){primitive->corners[corner],
                                     rpi_on_tolerance(&primitive->instance->transform,
                                                      vec3_largest(primitive->local[corner]))},
                        RPI_NONE, element);
    } else {
        settle(mark, element);
    }
}

static void mark_centroid(marker *mark, const rpi_primitive *triangle, uint32_t element,
                          bool inside) {
    const rp_vec3 thirds = {1.0 / 3, 1.0 / 3, 1.0 / 3};
    rp_vec3 centroid = vec3_scale(
        vec3_add(vec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]),
        thirds.x);
    if ((inside || rpi_job_holds(mark->job, centroid)) && is_kept_at(mark, triangle, thirds)) {
        mark_if_visible(mark, (rpi_sample){centroid, rpi_primitive_tolerance(triangle)},
                        triangle->number, element);
    }
}

static bool is_in_region(marker *mark, const rpi_primitive *primitive, bool inside) {
    const rpi_job *job = mark->job;
    if (job->enclosed && !inside && !rpi_primitive_is_enclosed(job, primitive)) {
        return false;
    }
    if (job->visible || mark->sampled) {
        bool finely =
            job->visible || rpi_has_cutouts(mark->visitor.query, primitive->instance->geometry);
        return rpi_primitive_has_point(
            job, primitive, (rpi_sampling){job->visible ? is_seen_at : is_kept_at, mark, finely});
    }
    return inside || job->enclosed || rpi_primitive_touches(job, primitive);
}

/* Side n of a primitive, as a segment. */
static rpi_primitive segment_of_side(const rpi_primitive *primitive, int n) {
    rpi_primitive segment = {primitive->instance, primitive->number, .corner_count = 2};
    for (int i = 0; i < 3; i++) {
        int corner = i ? (n + 1) % 3 : n;
        segment.vertices[i] = primitive->vertices[corner];
        segment.local[i] = primitive->local[corner];
        segment.corners[i] = primitive->corners[corner];
    }
    return segment;
}

static void mark_sides(marker *mark, const rpi_primitive *primitive, bool inside) {
    const rpi_adjacency *around = &mark->around;
    double smooth = mark->job->smooth;
    /* Then each of its mates is inside too, and is marked in its own turn. */
    bool alone = inside && mark->is_plain && smooth < 0;
    mark->whole = primitive;
    for (int n = 0; n < (int)rpi_side_count(around->mesh); n++) {
        uint32_t side = 3 * primitive->number + (uint32_t)n;
        if (is_settled(mark, side) || !rpi_side_exceeds(around, side, smooth)) {
            continue;
        }
        rpi_primitive segment = segment_of_side(primitive, mark->side = n);
        if (alone) {
            rpi_bits_set(mark->bits, side);
        } else if (is_in_region(mark, &segment, inside)) {
            rpi_mark_edge(around, mark->bits, side);
        }
    }
}

static void mark_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    marker *mark = (marker *)visitor;
    const rpi_job *job = mark->job;
    if (job->found.element == RP_ELEMENT_EDGES) {
        if (!rpi_faces_away(&job->viewpoint, primitive)) {
            mark_sides(mark, primitive, inside);
        }
        return;
    }
    bool by_vertex = job->found.element == RP_ELEMENT_VERTICES;
    uint32_t element =
        by_vertex ? 0 : rpi_job_element(job, primitive->instance->geometry, primitive->number);
    if ((!by_vertex && is_settled(mark, element)) || rpi_faces_away(&job->viewpoint, primitive)) {
        return;
    }
    if (by_vertex || primitive->corner_count == 1) {
        for (int i = 0; i < (int)primitive->corner_count; i++) {
            mark_corner(mark, primitive, i, by_vertex ? primitive->vertices[i] : element, inside);
        }
    } else if (job->visible && primitive->corner_count == 3) {
        mark_centroid(mark, primitive, element, inside);
    } else if (is_in_region(mark, primitive, inside)) {
        settle(mark, element);
    }
}

static void unmark_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool outside) {
    marker *mark = (marker *)visitor;
    uint32_t element = rpi_job_element(mark->job, primitive->instance->geometry, primitive->number);
    if (element / 32 < mark->word_count && (is_settled(mark, element) || outside ||
                                            !rpi_primitive_is_enclosed(mark->job, primitive))) {
        settle(mark, element);
    }
}

/* ---- The passes ---- */

static void visit_candidate(const rpi_job *job, bool marking, uint32_t slot, rpi_bits bits,
                            uint32_t part, uint32_t part_count) {
    static const rpi_visit_hooks hooks[2] = {
        {enter_candidate, bound_by_region, unmark_primitive, .take = take_primitives},
        {enter_candidate, bound_by_region, mark_primitive, take_primitives,
         .take_node = take_node}};
    rpi_frustum everywhere;
    everywhere.origin = job->frustum.origin;
    everywhere.count = 0;
    marker mark;
    rpi_visitor_init(&mark.visitor, &hooks[marking], &job->viewpoint.query,
                     marking ? &job->frustum : &everywhere);
    rpi_occlusion_init(&mark.occlusion, &job->viewpoint, job->discs.cells ? &job->discs : NULL);
    mark.job = job;
    mark.bits = bits;
    mark.marking = marking;
    mark.waiting.count = 0;
    mark.at_corners = job->found.element == RP_ELEMENT_VERTICES &&
                      rpi_dimension_of(rpi_object_at(rpi_job_scene(job), slot)->geometry->kind) ==
                          RPI_DIMENSION_SURFACES;
    /* A whole object is mostly settled by its first few. */
    mark.batch_size =
        job->found.element == RP_ELEMENT_OBJECTS || mark.at_corners ? RPI_WIDTH : RPI_MOST_SAMPLES;
    mark.word_count = 1;
    memset(mark.recent_vertices, 0xFF,
           job->visible && job->found.element == RP_ELEMENT_VERTICES ? sizeof mark.recent_vertices
                                                                     : 0);
    if (job->found.element != RP_ELEMENT_OBJECTS || !is_settled(&mark, 0)) {
        rpi_visit_object(&mark.visitor, slot, part, part_count);
    }
    if (mark.waiting.count) {
        mark_waiting(&mark);
    }
}

static void mark_candidate(const rpi_job *job, uint32_t slot, rpi_bits bits, uint32_t part,
                           uint32_t part_count) {
    if (job->visible && !rpi_mesh_of(rpi_object_at(rpi_job_scene(job), slot)->geometry)) {
        rpi_mark_seen_middles(job, slot, bits);
    } else {
        visit_candidate(job, true, slot, bits, part, part_count);
    }
}

static void unmark_candidate(const rpi_job *job, uint32_t slot, rpi_bits bits, uint32_t part,
                             uint32_t part_count) {
    visit_candidate(job, false, slot, bits, part, part_count);
}

/* In the units of rpi_pass. A whole object is mostly settled at once, however large. */
enum {
    OBJECT_COST = 32,
    SHAPE_COST = 256,
    VISIBLE_COST = 4,
    SIDES_COST = 8,
    PRIMITIVES_PER_WHOLE_UNIT = 1024
};

static uint64_t marking_cost(const rpi_job *job, const rp_geometry *geometry,
                             const rpi_entry *entry) {
    const rpi_mesh *mesh = rpi_mesh_of(geometry);
    bool whole = job->found.element == RP_ELEMENT_OBJECTS;
    if (!mesh || (whole && rpi_entry_words(entry)[0])) {
        return whole && rpi_entry_words(entry)[0] ? 0 : SHAPE_COST;
    }
    if (job->found.element == RP_ELEMENT_EDGES) {
        return rpi_side_count(mesh) ? OBJECT_COST + (uint64_t)SIDES_COST * mesh->primitive_count
                                    : 0;
    }
    return OBJECT_COST + (job->visible
                              ? (uint64_t)VISIBLE_COST * mesh->primitive_count
                              : mesh->primitive_count / (whole ? PRIMITIVES_PER_WHOLE_UNIT : 4));
}

static uint64_t unmarking_cost(const rpi_job *job, const rp_geometry *geometry,
                               const rpi_entry *entry) {
    const rpi_mesh *mesh = rpi_mesh_of(geometry);
    if (!rpi_entry_length(entry) || !mesh) {
        return rpi_entry_length(entry) ? SHAPE_COST : 0;
    }
    if (job->found.element == RP_ELEMENT_OBJECTS) {
        return OBJECT_COST + mesh->primitive_count / PRIMITIVES_PER_WHOLE_UNIT;
    }
    /* Otherwise each face is one primitive, and was marked only if enclosed. */
    bool unsure = mesh->faces || geometry->kind == RPI_HEIGHTFIELD ||
                  (job->visible && mesh->corner_count == 3);
    return unsure ? OBJECT_COST + mesh->primitive_count / 2 : 0;
}

const rpi_pass rpi_marking = {marking_cost, mark_candidate},
               rpi_unmarking = {unmarking_cost, unmark_candidate};
