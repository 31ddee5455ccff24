/* The coarse bounds that answer until an index is ready: a BVH whose leaves are long runs of
 * primitives in their own order. It costs one pass over each buffer. The pass that checks the
 * indices notes the range of vertices that each run uses, and the box of that range is the run's
 * box. Meshes are mostly written neighbour by neighbour, so that rules out most runs. */
#ifndef RP_GEOMETRY_COARSE_H
#define RP_GEOMETRY_COARSE_H

#include "base/host.h"
#include "geometry/mesh.h"

typedef struct rpi_coarse {
    rpi_bvh bvh;      /* its nodes begin the one block that holds all of this */
    uint32_t used[2]; /* the first and last vertex that the mesh uses */
    uint32_t block_count;
    float scanned_share;   /* of the primitives, by a usual ray: the runs' area over the root's */
    uint32_t (*ranges)[2]; /* for each run, its first and last block of vertices */
    rpi_aabb *pyramid;     /* the blocks' boxes from `block_count` on; i joins 2i and 2i + 1 */
} rpi_coarse;

/* Checks the indices. Without `in_runs` all is one leaf. It must be fitted before use. */
rp_status rpi_coarse_create(rpi_coarse *coarse, const rpi_mesh *mesh, const rp_host *host,
                            bool in_runs);

/* To the present positions. It also sets the mesh's `all_finite`. */
void rpi_coarse_fit(rpi_coarse *coarse, rpi_mesh *mesh);

#endif
