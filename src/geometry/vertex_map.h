/* Which nodes of a BVH have a leaf that uses each vertex, so that moving a few refits only those.
 */
#ifndef RP_GEOMETRY_VERTEX_MAP_H
#define RP_GEOMETRY_VERTEX_MAP_H

#include "base/host.h"
#include "geometry/edges.h"

typedef struct rpi_vertex_map {
    /* A node; or RPI_LEAF plus a place in `more`; or RPI_NONE. NULL until the map is made. */
    uint32_t *firsts;
    struct rpi_vertex_link {
        uint32_t node, next;
    } * more;
    uint32_t *marks,
        *moved; /* a bit for each node, and for each vertex; all clear between updates */
} rpi_vertex_map;

/* Whatever is returned, it must be freed. */
rp_status rpi_vertex_map_make(rpi_vertex_map *map, const rpi_mesh *mesh, const rpi_bvh *bvh,
                              const rp_host *host);
void rpi_vertex_map_free(rpi_vertex_map *map, const rp_host *host);

/* Marks the nodes that use a vertex, and all above them. */
void rpi_vertex_map_mark(rpi_vertex_map *map, const rpi_bvh *bvh, uint32_t vertex);

/* Takes the primitives in those children of a node that are leaves. */
void rpi_each_primitive_of_node(const rpi_mesh *mesh, const rpi_bvh *bvh, uint32_t node,
                                rpi_number_taker *take, void *context);

#endif
