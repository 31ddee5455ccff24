/* The one visitor of every query that is not a ray. It goes through the scene's BVH and then
 * through each object's, applies the filter's rules for objects, and turns every kind of geometry
 * into primitives. A query gives it a bound to traverse with and a test for one primitive, and
 * keeps its results in a struct that begins with the visitor. */
#ifndef RP_QUERY_VISIT_H
#define RP_QUERY_VISIT_H

#include "query/primitive.h"

typedef struct rpi_visitor rpi_visitor;

/* Only `test` is needed, and not even that if `enter` passes over every object. */
typedef struct rpi_visit_hooks {
    /* The boxes that follow are in another space: that of `instance`, or the scene's if its slot is
     * RPI_NONE. It may come more than once for each. Returning false passes over an object. */
    bool (*enter)(rpi_visitor *visitor);

    /* Judges the children of a node, or with no node some primitives or patches. With no hook, all
     * that is uncut is inside. */
    void (*bound)(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node);

    /* `inside` is what the bound said of it, or of a box around it. */
    void (*test)(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside);

    /* Takes a mesh's primitives that are all inside, untested. Returning false declines them. */
    bool (*take)(rpi_visitor *visitor, rpi_run primitives);

    /* Takes a round, endless or custom shape whole. Without it they come as triangles. */
    void (*test_curved)(rpi_visitor *visitor);

    /* As `take`, for all that is beneath a node of a mesh. Each part of a visit may offer it. */
    bool (*take_node)(rpi_visitor *visitor, uint32_t node);

    /* In place of `bound`, for a leaf that is a meshlet: ranks its triangles, and returns a bit for
     * each that may matter. The frustum then culls none of them. */
    uint32_t (*bound_meshlet)(rpi_visitor *visitor, uint32_t *record, float ranks[RPI_WIDTH]);

    /* Takes each leaf of a mesh whole, in place of its primitives. */
    void (*take_leaf)(rpi_visitor *visitor, const rpi_bvh *bvh, uint32_t leaf);
} rpi_visit_hooks;

struct rpi_visitor {
    const rpi_visit_hooks *hooks;
    const rpi_query *query;
    const rpi_frustum *frustum; /* what is outside it is culled; its origin is the query's */
    uint32_t dimensions;        /* rpi_dimension bits, of the objects that are wanted */
    rpi_tier tier;
    bool takes_blockers;
    bool ranks_suffice; /* the bound leaves so few of a leaf that the frustum need not cull them */
    bool best_first;    /* by rank through the whole scene, and not just among siblings */
    uint32_t patch_steps; /* for rpi_patch_split; `enter` may set it for each shape */

    /* The hooks may lower the limit, above which no rank is visited, or end the visit. */
    float limit;
    bool done;
    uint32_t settled_faces; /* a bit for each face of the present shape that they need no more of */

    /* The present space, for the hooks to read. */
    rpi_instance instance;
    rp_box bounds;
    float rank; /* of the primitive that is being tested */
};

/* For all that takes part and does not block, of any dimension and tier. */
void rpi_visitor_init(rpi_visitor *visitor, const rpi_visit_hooks *hooks, const rpi_query *query,
                      const rpi_frustum *frustum);

void rpi_visit_scene(rpi_visitor *visitor);

/* One of some parts of one object, whatever its layers. */
void rpi_visit_object(rpi_visitor *visitor, uint32_t slot, uint32_t part, uint32_t part_count);

/* The filter's clip planes, from an origin. */
void rpi_clip_frustum(rpi_frustum *frustum, const rpi_query *query, rp_vec3 origin);

#endif
