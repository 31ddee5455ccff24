/* Builds a BVH in short steps. The items are dealt into clusters, and the bottom of the BVH is
 * built over each. Later rounds build over the roots that this leaves, until there is one. The
 * result depends neither on the size of the steps nor on the threads. */
#ifndef RP_BVH_BUILD_H
#define RP_BVH_BUILD_H

#include "base/host.h"
#include "bvh/items.h"

/* A step of one task takes about 0.15 ms, or 0.7 ms when splitting by area. */
enum { RPI_MOST_TASKS = 16 };

typedef struct rpi_build rpi_build;

/* `bounds` holds all the items, of which there is at least one. */
rp_status rpi_build_begin(const rp_host *host, const rpi_items *items, const rpi_aabb *bounds,
                          rpi_build **build);

/* A step that fails may be tried again. */
rp_status rpi_build_step(rpi_build *build, uint32_t tasks);

/* 1 once it is finished. */
double rpi_build_progress(const rpi_build *build);

/* The sum over the finished nodes, by which a refit can tell how much worse they have become. */
double rpi_build_perimeters(const rpi_build *build);

/* Hands over the finished BVH, and destroys the build. */
rpi_bvh rpi_build_finish(rpi_build *build);
void rpi_build_destroy(rpi_build *build);

/* All of the above in one call. */
rp_status rpi_build_at_once(const rp_host *host, const rpi_items *items, const rpi_aabb *bounds,
                            rpi_bvh *bvh);

void rpi_bvh_free(rpi_bvh *bvh, const rp_host *host);

/* Fits one node to its items' present boxes, and to its other children as they are. Returns false
 * if a record no longer fits its items, and so the BVH has to be built anew. */
bool rpi_bvh_refit_node(rpi_bvh *bvh, const rpi_items *items, uint32_t index);

/* Sets a node's slabs, once it and all beneath it are fitted. */
void rpi_bvh_fit_slabs(rpi_bvh *bvh, const rpi_items *items, uint32_t index);

/* As rpi_bvh_refit_node for the root, which may be a leaf. It sets the BVH's bounds. */
bool rpi_bvh_refit_root(rpi_bvh *bvh, const rpi_items *items);

#endif
