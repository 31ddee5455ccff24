#include "geometry/coarse.h"

#include "kernel/range.h"

enum { RUN = 256, TILE_RUN = RPI_MOST_IN_LEAF, BLOCK = 256 };

static rp_status check_indices(const rpi_mesh *mesh, const rp_host *host, rpi_run run,
                               uint32_t range[2]) {
    uint32_t first = run.first * mesh->index_step, count = rpi_mesh_index_count(mesh, run.count);
    range[0] = first;
    range[1] = first + count - 1;
    if (mesh->indices) {
        rpi_find_range(host->isa, (const char *)mesh->indices + (size_t)first * mesh->index_size,
                       mesh->index_size, count, range);
    }
    return range[1] < mesh->vertex_count ? RP_OK : RP_ERROR_INDEX;
}

/* Level by level from the bottom, sixteen consecutive children a node. */
static void link_nodes(rpi_bvh *bvh, uint32_t width) {
    for (uint32_t below = RPI_LEAF; width > 1; width = bvh->node_count - below) {
        uint32_t level = bvh->node_count;
        for (uint32_t i = 0; i < width; i++) {
            if (i % RPI_WIDTH == 0) {
                bvh->nodes[bvh->node_count++] = (rpi_node){.parent = RPI_NONE};
            }
            rpi_node *node = &bvh->nodes[bvh->node_count - 1];
            node->children[node->child_count++] = below + i;
            node->item_count +=
                below == RPI_LEAF ? bvh->run_length : bvh->nodes[below + i].item_count;
        }
        bvh->root = below = level;
    }
}

static rp_status lay_runs(rpi_coarse *coarse, const rpi_mesh *mesh, const rp_host *host,
                          uint32_t run_count) {
    coarse->block_count =
        mesh->kind == RPI_HEIGHTFIELD ? 0 : rpi_divide_up(mesh->vertex_count, BLOCK);
    size_t node_count =
        run_count / (RPI_WIDTH - 1) + RPI_MAX_DEPTH / 4 * (run_count > RPI_WIDTH) + 1;
    size_t box_count = (size_t)2 * coarse->block_count;
    coarse->bvh.nodes = rpi_allocate(host,
                                     node_count * sizeof(rpi_node) + box_count * sizeof(rpi_aabb) +
                                         run_count * sizeof *coarse->ranges,
                                     1);
    if (!coarse->bvh.nodes) {
        return RP_ERROR_MEMORY;
    }
    coarse->pyramid = (void *)(coarse->bvh.nodes + node_count);
    coarse->ranges = (void *)(coarse->pyramid + box_count);
    link_nodes(&coarse->bvh, run_count);
    for (uint32_t i = 0; coarse->block_count && i < run_count; i++) {
        uint32_t *range = coarse->ranges[i];
        RPI_TRY(check_indices(mesh, host, rpi_bvh_leaf(&coarse->bvh, RPI_LEAF + i), range));
        range[0] /= BLOCK;
        range[1] /= BLOCK;
    }
    return RP_OK;
}

rp_status rpi_coarse_create(rpi_coarse *coarse, const rpi_mesh *mesh, const rp_host *host,
                            bool in_runs) {
    bool tiled = mesh->kind == RPI_HEIGHTFIELD;
    uint32_t item_count = rpi_mesh_items(mesh).count, run_length = tiled ? TILE_RUN : RUN;
    *coarse = (rpi_coarse){rpi_bvh_flat(item_count, rpi_aabb_empty()),
                           .used = {0, mesh->vertex_count - 1}};
    if (item_count && !mesh->vertex_count) {
        return RP_ERROR_INDEX;
    }
    if (item_count > run_length && (in_runs || tiled)) {
        coarse->bvh.run_length = run_length;
        return lay_runs(coarse, mesh, host, rpi_divide_up(item_count, run_length));
    }
    return tiled || !item_count
               ? RP_OK
               : check_indices(mesh, host, (rpi_run){NULL, 0, item_count}, coarse->used);
}

static void fit_pyramid(rpi_coarse *coarse, rpi_mesh *mesh) {
    for (uint32_t block = 0; block < coarse->block_count; block++) {
        uint32_t first = block * BLOCK;
        coarse->pyramid[coarse->block_count + block] = rpi_vertex_bounds(
            mesh, first, rpi_min(BLOCK, mesh->vertex_count - first), &mesh->all_finite);
    }
    for (size_t i = coarse->block_count; i-- > 1;) {
        coarse->pyramid[i] = rpi_aabb_from(rpi_aabb_join_all(&coarse->pyramid[2 * i], 2));
    }
}

static rpi_aabb run_bounds(const rpi_coarse *coarse, rpi_mesh *mesh, uint32_t leaf) {
    rpi_run run = rpi_bvh_leaf(&coarse->bvh, leaf);
    if (mesh->kind == RPI_HEIGHTFIELD || (!coarse->block_count && run.count <= RPI_MOST_IN_LEAF)) {
        rpi_aabb each[RPI_MOST_IN_LEAF];
        mesh->all_finite = false; /* so that each is checked */
        rpi_mesh_items(mesh).bounds(mesh, run, each);
        return rpi_aabb_from(rpi_aabb_join_all(each, run.count));
    }
    if (!coarse->block_count) {
        return rpi_vertex_bounds(mesh, coarse->used[0], coarse->used[1] - coarse->used[0] + 1,
                                 &mesh->all_finite);
    }
    rpi_aabb4 all = rpi_aabb4_empty();
    uint32_t first = coarse->block_count + coarse->ranges[leaf - RPI_LEAF][0];
    uint32_t last = coarse->block_count + coarse->ranges[leaf - RPI_LEAF][1];
    for (; first <= last; first = (first + 1) / 2, last = (last - 1) / 2) {
        if (first % 2 == 1) {
            all = rpi_aabb4_join(all, rpi_aabb4_load(&coarse->pyramid[first]));
        }
        if (last % 2 == 0) {
            all = rpi_aabb4_join(all, rpi_aabb4_load(&coarse->pyramid[last]));
        }
    }
    return rpi_aabb_from(all);
}

void rpi_coarse_fit(rpi_coarse *coarse, rpi_mesh *mesh) {
    rpi_bvh *bvh = &coarse->bvh;
    mesh->all_finite = true;
    fit_pyramid(coarse, mesh);
    double areas = 0;
    for (rpi_node *node = bvh->nodes; node && node < bvh->nodes + bvh->node_count; node++) {
        rpi_aabb children[RPI_WIDTH];
        for (uint32_t slot = 0; slot < node->child_count; slot++) {
            uint32_t child = node->children[slot];
            children[slot] =
                child < RPI_LEAF ? bvh->nodes[child].bounds : run_bounds(coarse, mesh, child);
            areas += child < RPI_LEAF ? 0 : rpi_aabb4_area(rpi_aabb4_load(&children[slot]));
        }
        rpi_node_fit(node, children);
    }
    bvh->bounds = bvh->nodes ? bvh->nodes[bvh->root].bounds : run_bounds(coarse, mesh, bvh->root);
    double share = areas * bvh->run_length /
                   ((double)rpi_aabb4_area(rpi_aabb4_load(&bvh->bounds)) * bvh->item_count);
    coarse->scanned_share = bvh->nodes ? (float)min_double(share, 1) : 1;
}
