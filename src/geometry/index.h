/* A mesh's index, and the work that is left on it. */
#ifndef RP_GEOMETRY_INDEX_H
#define RP_GEOMETRY_INDEX_H

#include "base/budget.h"
#include "bvh/build.h"
#include "geometry/coarse.h"
#include "geometry/edge_table.h"
#include "geometry/geometry.h"
#include "geometry/node_bits.h"
#include "geometry/vertex_map.h"

/* In the order in which they come. */
typedef enum rpi_index_stage {
    RPI_BUILDING,
    RPI_LISTING,
    RPI_REFITTING,
    RPI_FINISHED
} rpi_index_stage;

typedef struct rpi_index {
    rpi_index_stage stage;
    uint32_t cursor; /* the nodes that are refitted */
    double progress;
    rpi_coarse coarse;
    rpi_bvh built;
    rpi_build *build;
    bool moved;       /* since the build began */
    uint32_t closure; /* what closure.c has learnt of the mesh */

    /* The sum of the nodes' perimeters over the root's, which grows as the BVH suits the mesh less.
     */
    double perimeters, built_spread;

    rpi_edge_table edges;    /* built once the stage is RPI_FINISHED, if it is asked for */
    rpi_vertex_map map;      /* of `built`, from the first partial update on */
    rpi_node_bits node_bits; /* of `built`, for a large cloud that held still for its build */
} rpi_index;

/* The mesh and the flags are set already. Whatever is returned, the index must be freed. */
rp_status rpi_index_init(rp_geometry *geometry);
void rpi_index_free(rp_geometry *geometry);
size_t rpi_index_bytes(const rp_geometry *geometry);

/* The positions changed. Queries are right at once, and the hull is set anew. */
void rpi_index_moved(rp_geometry *geometry);

/* The same for a few vertices (partial.c), which uses the three after it. */
void rpi_index_moved_some(rp_geometry *geometry, rpi_run vertices);
void rpi_index_use_coarse(rp_geometry *geometry);

/* After a refit, which is `whole` once it has reached the root. If not, the built BVH is freed. */
bool rpi_index_still_suits(rp_geometry *geometry, bool fits, bool whole);

/* Begins the edge table anew, if the geometry's flags ask for one. */
void rpi_index_restart_edges(rp_geometry *geometry);

/* Queries stay right even if it fails. When it finishes, the hull may have shrunk. */
rp_status rpi_index_work(rp_geometry *geometry, rpi_budget *budget);

/* The rest take a geometry of any kind. */
static inline bool rpi_is_indexed(const rp_geometry *geometry) {
    return !rpi_mesh_of(geometry) || !geometry->index || geometry->index->stage == RPI_FINISHED;
}

static inline double rpi_index_progress(const rp_geometry *geometry) {
    return rpi_mesh_of(geometry) && geometry->index ? geometry->index->progress : 1;
}

/* NULL unless it is ready. */
static inline const rpi_edge_table *rpi_edge_table_of(const rp_geometry *geometry) {
    return rpi_mesh_of(geometry) && geometry->index &&
                   geometry->index->edges.stage == RPI_TABLE_READY
               ? &geometry->index->edges
               : NULL;
}

/* Roughly, on a desktop core: the work that is left, and what a query loses meanwhile. */
double rpi_index_seconds_lost(const rp_geometry *geometry);
double rpi_index_seconds_left(const rp_geometry *geometry);

#endif
