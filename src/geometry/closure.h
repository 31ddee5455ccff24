/* Whether a mesh is closed, and which of its sides are open.
 *
 * What is learnt is noted in one word of the mesh's index, which is the only thing that a query
 * ever writes. Its bits follow from the mesh alone and are only ever set, so threads need no order.
 */
#ifndef RP_GEOMETRY_CLOSURE_H
#define RP_GEOMETRY_CLOSURE_H

#include "geometry/edges.h"
#include "geometry/geometry.h"

bool rpi_is_solid(const rp_geometry *geometry);

/* Positions of a surface that differ by no more than this on each axis are one. In object space. */
double rpi_weld_tolerance(const rp_geometry *geometry);

/* Takes the open sides of a mesh of triangles, ascending. `sums` is room to work in: the more, the
 * fewer sides are looked up in vain. False if it was ended. */
bool rpi_each_open_side(const rp_geometry *geometry, uint64_t *sums, uint32_t sum_count,
                        rpi_number_taker *take, void *context);

/* After its vertices moved. */
void rpi_forget_closure(rp_geometry *geometry);

#endif
