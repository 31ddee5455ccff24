/* Which sides of triangles are edges, and which of those are creases. */
#ifndef RP_QUERY_EDGES_H
#define RP_QUERY_EDGES_H

#include "query/primitive.h"

/* As a crease angle: every side is an edge, but for the diagonals of a face. */
#define RPI_ANY_ANGLE (-1.0)

/* Side n runs from corner n to the next. */
bool rpi_side_is_edge(const rpi_query *query, const rpi_primitive *triangle, int side,
                      double crease_angle);

/* Clears the wanted children of a mesh's node that surely hold no crease. Returns roughly what that
 * cost, in rays. */
uint32_t rpi_cull_smooth(const rpi_query *query, const rpi_instance *instance, double crease_angle,
                         rpi_boxes *boxes, const rpi_node *node);

#endif
