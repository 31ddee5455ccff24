#include "geometry/index.h"

#include "geometry/closure.h"

/* A kernel tests this many as soon as it could test their box. */
enum { MOST_UNINDEXED = 4 };

/* A smaller cloud is selected in a tenth of a millisecond without its nodes' bits. */
enum { FEWEST_LISTED = 1 << 16 };

/* The work of one task, about 0.1 ms. */
enum { NODES_PER_TASK = 96 };

/* A refitted BVH is built anew once its nodes are this much larger for its size. */
#define GREATEST_SPREADING 1.5

/* Of the progress, when an edge table follows. */
#define INDEX_SHARE 0.3

rp_status rpi_index_init(rp_geometry *geometry) {
    rpi_coarse coarse;
    bool deferred = geometry->mesh.flags & RP_DEFER_INDEX;
    rp_status status = rpi_coarse_create(&coarse, &geometry->mesh, geometry->host, deferred);
    if (status == RP_OK && geometry->mesh.primitive_count > MOST_UNINDEXED) {
        geometry->index = rpi_allocate(geometry->host, 1, sizeof *geometry->index);
        status = geometry->index ? RP_OK : RP_ERROR_MEMORY;
    }
    if (geometry->index) {
        *geometry->index = (rpi_index){.coarse = coarse};
    } else {
        rpi_free(geometry->host, coarse.bvh.nodes);
    }
    if (status == RP_OK) {
        rpi_index_moved(geometry);
    }
    return status;
}

void rpi_index_free(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    if (index) {
        rpi_build_destroy(index->build);
        rpi_bvh_free(&index->built, geometry->host);
        rpi_bvh_free(&index->coarse.bvh, geometry->host);
        rpi_edge_table_reset(&index->edges, geometry->host, RPI_NO_TABLE);
        rpi_vertex_map_free(&index->map, geometry->host);
        rpi_node_bits_free(&index->node_bits, geometry->host);
        rpi_free(geometry->host, index);
    }
}

size_t rpi_index_bytes(const rp_geometry *geometry) {
    const rpi_index *index = geometry->index;
    if (!index) {
        return 0;
    }
    const void *blocks[] = {index->built.nodes,     index->coarse.bvh.nodes, index->edges.mates,
                            index->edges.sharpness, index->map.firsts,       index->map.more,
                            index->map.marks,       index->map.moved,        index->node_bits.words,
                            index->node_bits.starts};
    size_t bytes = sizeof *index;
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        bytes += rpi_block_bytes(blocks[i]);
    }
    return bytes;
}

static void begin_stage(rpi_index *index, rpi_index_stage stage) {
    index->stage = stage;
    index->cursor = 0;
    index->perimeters = 0;
}

void rpi_index_restart_edges(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    bool wanted = geometry->mesh.flags & RP_EDGE_TABLE && geometry->mesh.corner_count == 3;
    if (index) {
        rpi_edge_table_reset(&index->edges, geometry->host, wanted ? RPI_CLEARING : RPI_NO_TABLE);
        index->progress = wanted                         ? min_double(index->progress, INDEX_SHARE)
                          : index->stage == RPI_FINISHED ? 1
                                                         : index->progress;
    }
}

void rpi_index_use_coarse(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    rpi_coarse few = {.bvh = rpi_bvh_flat(rpi_mesh_items(&geometry->mesh).count, rpi_aabb_empty())};
    rpi_coarse *coarse = index ? &index->coarse : &few;
    rpi_coarse_fit(coarse, &geometry->mesh);
    geometry->bvh = coarse->bvh;
    geometry->hull = rpi_hull_around(rpi_geometry_bounds(geometry));
}

void rpi_index_moved(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    rpi_index_use_coarse(geometry);
    rpi_index_restart_edges(geometry);
    rpi_forget_closure(geometry);
    if (index) {
        begin_stage(index, index->built.nodes ? RPI_REFITTING : RPI_BUILDING);
        index->moved = true;
        index->progress = 0;
    }
}

static double perimeter_of(const rpi_aabb *bounds) {
    return rpi_aabb4_perimeter(rpi_aabb4_load(bounds));
}

static void begin_answering(rp_geometry *geometry) {
    enum { MOST_MEASURED = 1 << 16 }; /* vertices; larger meshes seldom have many instances */
    rpi_index *index = geometry->index;
    geometry->bvh = index->built;
    geometry->hull = rpi_hull_around(rpi_geometry_bounds(geometry));
    rpi_run used = {NULL, index->coarse.used[0], index->coarse.used[1] - index->coarse.used[0] + 1};
    if (used.count <= MOST_MEASURED) {
        geometry->hull.swell =
            fminf(rpi_hull_swell(&geometry->hull, &geometry->mesh, used), RPI_GREATEST_SWELL);
    }
    index->stage = RPI_FINISHED;
}

/* A mesh that moves meanwhile keeps its build, which a refit then puts right. */
static rp_status step_build(rp_geometry *geometry, uint32_t tasks, double *fraction) {
    rpi_index *index = geometry->index;
    if (!index->build) {
        rpi_items items = rpi_mesh_items(&geometry->mesh);
        index->moved = false;
        RPI_TRY(rpi_build_begin(geometry->host, &items, &geometry->bvh.bounds, &index->build));
    }
    RPI_TRY(rpi_build_step(index->build, tasks));
    *fraction = rpi_build_progress(index->build);
    if (*fraction == 1) {
        index->perimeters = rpi_build_perimeters(index->build);
        index->built = rpi_build_finish(index->build);
        index->build = NULL;
        index->built_spread = index->perimeters / perimeter_of(&index->built.bounds);
        if (index->moved) {
            begin_stage(index, RPI_REFITTING);
        } else if (geometry->mesh.corner_count == 1 && index->built.item_count >= FEWEST_LISTED) {
            index->stage = RPI_LISTING;
        } else {
            begin_answering(geometry);
        }
    }
    return RP_OK;
}

bool rpi_index_still_suits(rp_geometry *geometry, bool fits, bool whole) {
    rpi_index *index = geometry->index;
    geometry->mesh.welds &= fits; /* vertices that were welded have parted, and may again */
    if (fits && !(whole && index->perimeters / perimeter_of(&index->built.bounds) >
                               GREATEST_SPREADING * index->built_spread)) {
        return true;
    }
    rpi_bvh_free(&index->built, geometry->host);
    rpi_vertex_map_free(&index->map, geometry->host);
    rpi_node_bits_free(&index->node_bits, geometry->host);
    return false;
}

static void step_refit(rp_geometry *geometry, uint32_t tasks, double *fraction) {
    rpi_index *index = geometry->index;
    rpi_bvh *bvh = &index->built;
    rpi_items items = rpi_mesh_items(&geometry->mesh);
    bool fits = true;
    for (uint32_t end =
             rpi_min(index->cursor + tasks * (bvh->slabs ? NODES_PER_TASK / 8 : NODES_PER_TASK),
                     bvh->node_count);
         index->cursor < end; index->cursor++) {
        fits &= rpi_bvh_refit_node(bvh, &items, index->cursor);
        index->perimeters += perimeter_of(&bvh->nodes[index->cursor].bounds);
    }
    *fraction = index->cursor / (bvh->node_count + 1.0);
    bool last = index->cursor == bvh->node_count;
    fits &= !last || rpi_bvh_refit_root(bvh, &items);
    if (!rpi_index_still_suits(geometry, fits, last)) {
        begin_stage(index, RPI_BUILDING);
    } else if (last) {
        begin_answering(geometry);
    }
}

static double seconds_per_item(const rp_geometry *geometry) {
    rpi_items items = rpi_mesh_items(&geometry->mesh);
    return items.by_area || items.leaf_size == 1 ? 1.6e-7 : 4e-8;
}

double rpi_index_seconds_left(const rp_geometry *geometry) {
    const double seconds_per_table_entry = 1e-7;
    double left = 1 - rpi_index_progress(geometry);
    return left > 0 ? left * (geometry->bvh.item_count * seconds_per_item(geometry) +
                              (geometry->index->edges.stage != RPI_NO_TABLE) *
                                  seconds_per_table_entry * geometry->mesh.primitive_count)
                    : 0;
}

double rpi_index_seconds_lost(const rp_geometry *geometry) {
    const double seconds_per_scanned = 4e-9, seconds_per_crease_snap = 1e-3;
    if (rpi_is_indexed(geometry)) {
        return rpi_index_progress(geometry) < 1 ? seconds_per_crease_snap : 0;
    }
    return seconds_per_scanned * geometry->mesh.primitive_count *
           geometry->index->coarse.scanned_share;
}

static rp_status step_index(rp_geometry *geometry, rpi_budget *budget) {
    rpi_index *index = geometry->index;
    double task_seconds =
        2e-6 + rpi_min(geometry->bvh.item_count, 4096) * seconds_per_item(geometry);
    /* Steps shorten toward the deadline, and leave room for tasks that are slow. */
    double affordable = (budget->seconds - budget->spent) / (8 * task_seconds), fraction = 1;
    uint32_t tasks = (uint32_t)clamp_double(affordable, 1, RPI_MOST_TASKS);
    switch (index->stage) {
    case RPI_BUILDING:
        RPI_TRY(step_build(geometry, tasks, &fraction));
        break;
    case RPI_LISTING:
        if (!rpi_node_bits_step(&index->node_bits, &index->built, geometry->host,
                                tasks * NODES_PER_TASK)) {
            begin_answering(geometry);
        }
        break;
    case RPI_REFITTING:
        step_refit(geometry, tasks, &fraction);
        break;
    case RPI_FINISHED:
        RPI_TRY(
            rpi_edge_table_step(&index->edges, &geometry->mesh, &geometry->bvh, geometry->host));
        tasks = 1;
    }
    double of_edges = rpi_edge_table_progress(&index->edges, &geometry->mesh, &geometry->bvh);
    fraction = index->edges.stage == RPI_NO_TABLE
                   ? fraction
                   : INDEX_SHARE * fraction + (1 - INDEX_SHARE) * of_edges;
    index->progress = index->stage == RPI_FINISHED && of_edges == 1
                          ? 1
                          : clamp_double(fraction, index->progress, 0.999);
    rpi_budget_charge(budget, tasks * task_seconds);
    return RP_OK;
}

rp_status rpi_index_work(rp_geometry *geometry, rpi_budget *budget) {
    while (rpi_index_progress(geometry) < 1 && !rpi_budget_is_spent(budget)) {
        RPI_TRY(step_index(geometry, budget));
    }
    return RP_OK;
}
