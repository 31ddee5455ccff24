/* Which sides of an instance's triangles are edges, and which of those are creases. */
#ifndef RP_QUERY_EDGES_H
#define RP_QUERY_EDGES_H

#include "geometry/edges.h"
#include "query/primitive.h"

/* As the greatest fold that is left out: every edge counts, creased or not. */
#define RPI_ANY_FOLD (-1.0)

/* Of a mesh. */
rpi_adjacency rpi_instance_adjacency(const rpi_query *query, const rpi_instance *instance);

/* Whether a side of a mesh is an edge whose fold is greater than `smooth`. */
static inline bool rpi_side_exceeds(const rpi_adjacency *around, uint32_t side, double smooth) {
    return smooth < 0 ? rpi_side_is_edge(around, side)
                      : !rpi_is_plainly_smooth(around, side, smooth) &&
                            rpi_side_fold(around, side) > smooth;
}

/* The same of side n of a triangle, which may be a shape's. */
bool rpi_side_counts(const rpi_query *query, const rpi_primitive *triangle, int side,
                     double smooth);

/* Clears the wanted children of a mesh's node that surely hold no greater fold. Returns roughly
 * what that cost, in rays. */
uint32_t rpi_cull_smooth(const rpi_query *query, const rpi_instance *instance, double smooth,
                         rpi_boxes *boxes, const rpi_node *node);

#endif
