/* Alpha masks. */
#ifndef RP_GEOMETRY_CUTOUT_H
#define RP_GEOMETRY_CUTOUT_H

#include "base/host.h"
#include "geometry/mesh.h"

/* Checks the description's cutouts, and gives the mesh a copy with their defaults filled in. */
rp_status rpi_read_cutouts(rpi_mesh *mesh, const rp_mesh_desc *desc, const rp_host *host);

bool rpi_is_cut_out(const rpi_mesh *mesh, uint32_t triangle, const double weights[3]);

#endif
