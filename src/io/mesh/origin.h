/* Keeps the millimetres of map coordinates, which a float cannot hold. */
#ifndef RP_IO_MESH_ORIGIN_H
#define RP_IO_MESH_ORIGIN_H

#include "io/mesh/soup.h"

/* If rounding moved a vertex by more than a millionth of the extent, moves all positions near zero
 * and returns what it subtracted. Unused vertices have no say. */
rp_vec3 rpio_subtract_origin(mesh_soup *soup);

/* Stops keeping residuals if the triangles so far, or with no elements all the vertices, show that
 * no origin will be needed. It may be called often. */
void rpio_try_to_rule_out_origin(mesh_soup *soup);

#endif
