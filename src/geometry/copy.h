/* Owned copies of a mesh's buffers, for RP_COPY_BUFFERS. */
#ifndef RP_GEOMETRY_COPY_H
#define RP_GEOMETRY_COPY_H

#include "geometry/mesh.h"

/* Points the mesh and its cutouts into one new block, which `positions` then names, even if that is
 * NULL for want of memory. */
rp_status rpi_copy_buffers(rpi_mesh *mesh, const rp_host *host);

/* Copies some vertices again, from a buffer like the first. */
void rpi_copy_positions(const rpi_mesh *mesh, uint32_t first, uint32_t count, const void *from);

#endif
