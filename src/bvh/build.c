#include "bvh/build.h"

#include "bvh/cluster.h"
#include "bvh/partition.h"

enum {
    /* A round may raise the BVH by two levels, and the first and the last by a few more. A billion
     * items then stay within RPI_MAX_DEPTH, with room for a scene's edits. */
    FIRST_HEIGHT = 6,
    LAST_RISE = 4,
    /* Kernels load whole vectors, past the end of the last record. */
    SPARE_WORDS = RPI_WIDTH,
    /* The highest nodes with slabs take about 0.2 ms each, and the lowest a hundredth of that. */
    SLAB_NODES_PER_TASK = 4,
    /* Parts are kept in blocks that are large enough for huge pages, which are quicker to get. */
    BLOCK_BYTES = 2 << 20
};

/* The nodes and records of one cluster, until all are gathered into one block. */
typedef struct built_part {
    struct built_part *next;
    void *block; /* to free after it, or NULL */
    uint32_t node_count, record_words;
} built_part;

struct rpi_build {
    const rp_host *host;
    rpi_items items;
    rpi_partition partition;
    rpi_cluster *clusters[RPI_MOST_TASKS];

    /* The present round takes the partition's clusters, or later `entries`, and makes `roots`. */
    uint32_t round, cluster_count, built;
    rpi_subtree *entries, *roots;
    uint32_t entry_count, root_count;

    built_part *first_part, *last_part;
    char *room; /* what is left of the last block */
    size_t room_bytes;

    rpi_bvh bvh;
    uint64_t record_words, gathered_words;
    uint32_t gathered_nodes, slab_nodes;
    double perimeters;
    enum { DEALING, CLUSTERING, GATHERING, FITTING_SLABS, FINISHED } stage;
};

rp_status rpi_build_begin(const rp_host *host, const rpi_items *items, const rpi_aabb *bounds,
                          rpi_build **build) {
    rpi_build *made = rpi_allocate(host, 1, sizeof *made);
    if (!made) {
        return RP_ERROR_MEMORY;
    }
    *made = (rpi_build){.host = host, .items = *items};
    made->bvh = (rpi_bvh){.item_count = items->count, .run_length = items->leaf_size == 1};
    rp_status status = rpi_partition_begin(&made->partition, host, &made->items, bounds);
    if (status != RP_OK) {
        rpi_build_destroy(made);
        return status;
    }
    *build = made;
    return RP_OK;
}

/* ---- Clusters ---- */

static void build_one_cluster(void *context, uint32_t task) {
    const rpi_build *build = context;
    rpi_cluster *cluster = build->clusters[task];
    uint32_t index = build->built + task;
    rpi_range range;
    if (build->round == 0) {
        range = build->partition.clusters[index];
    } else {
        uint32_t share = rpi_divide_up(build->entry_count, build->cluster_count);
        range = (rpi_range){index * share, rpi_min(share, build->entry_count - index * share)};
    }
    cluster->numbers = build->round ? NULL : build->partition.order + range.first;
    cluster->subtrees = build->round ? build->entries + range.first : NULL;
    bool is_whole = build->cluster_count == 1;
    rpi_cluster_build(cluster, range.count, is_whole,
                      FIRST_HEIGHT + 2 * build->round + is_whole * LAST_RISE);
}

static built_part *new_part(rpi_build *build, size_t bytes) {
    void *block = NULL;
    bytes = (sizeof(built_part) + bytes + 7) / 8 * 8;
    if (bytes > build->room_bytes) {
        bool is_large =
            (uint64_t)build->items.count * 4 * build->items.leaf_size > 8U * BLOCK_BYTES;
        size_t size = is_large && bytes < BLOCK_BYTES ? BLOCK_BYTES : bytes;
        block = rpi_allocate(build->host, size, 1);
        if (!block) {
            return NULL;
        }
        build->room = block;
        build->room_bytes = size;
    }
    built_part *part = (void *)build->room;
    build->room += bytes;
    build->room_bytes -= bytes;
    *part = (built_part){.block = block};
    if (build->last_part) {
        build->last_part->next = part;
        /* A block is freed after the last of its parts. */
        part->block = block ? block : build->last_part->block;
        build->last_part->block = block ? build->last_part->block : NULL;
    }
    build->first_part = build->first_part ? build->first_part : part;
    return build->last_part = part;
}

static rp_status keep_cluster(rpi_build *build, const rpi_cluster *cluster) {
    const uint32_t bases[2] = {build->bvh.node_count,
                               (uint32_t)(build->record_words / RPI_RECORD_UNIT)};
    if ((build->record_words + cluster->record_words) / RPI_RECORD_UNIT >= RPI_LEAF - 1) {
        return RP_ERROR_MEMORY; /* past 16 GB, records cannot be numbered */
    }
    RPI_TRY(RPI_GROW(build->host, build->roots, build->root_count + cluster->root_count));
    size_t node_bytes = cluster->node_count * sizeof(rpi_node);
    built_part *part = new_part(build, node_bytes + cluster->record_words * sizeof(uint32_t));
    if (!part) {
        return RP_ERROR_MEMORY;
    }
    part->node_count = cluster->node_count;
    part->record_words = cluster->record_words;
    rpi_node *nodes = memcpy(part + 1, cluster->nodes, node_bytes);
    memcpy(nodes + part->node_count, cluster->records, part->record_words * sizeof(uint32_t));
    for (uint32_t i = 0; i < part->node_count; i++) {
        RPI_EACH_BIT(slot, cluster->local_children[i]) {
            nodes[i].children[slot] += bases[nodes[i].children[slot] >= RPI_LEAF];
        }
    }
    for (uint32_t i = 0; i < cluster->root_count; i++) {
        rpi_subtree *root = &build->roots[build->root_count++];
        *root = cluster->roots[i];
        root->child += root->is_local ? bases[root->child >= RPI_LEAF] : 0;
        root->is_local = false;
    }
    build->bvh.node_count += part->node_count;
    build->record_words += part->record_words;
    build->built++;
    return RP_OK;
}

static void end_round(rpi_build *build) {
    rpi_free(build->host, build->entries);
    rpi_free(build->host, build->partition.order);
    build->partition.order = NULL;
    build->stage = build->cluster_count == 1 ? GATHERING : CLUSTERING;
    build->entries = build->roots;
    build->entry_count = build->root_count;
    build->cluster_count = rpi_divide_up(build->entry_count, RPI_CLUSTER_SIZE);
    build->roots = NULL;
    build->root_count = build->built = 0;
    build->round++;
}

static rp_status build_clusters(rpi_build *build, uint32_t tasks) {
    /* A cluster of subtrees is split by area, and so takes as long as several of items. */
    tasks = build->round && !build->items.by_area ? rpi_divide_up(tasks, 4) : tasks;
    uint32_t end = rpi_min(build->built + tasks, build->cluster_count);
    while (build->built < end) {
        /* Alone, one task's room serves every cluster and stays in the cache. */
        uint32_t together = build->host->parallel_for ? end - build->built : 1;
        for (uint32_t task = 0; task < together; task++) {
            if (!build->clusters[task]) {
                build->clusters[task] = rpi_cluster_create(
                    build->host, &build->items, rpi_min(build->items.count, RPI_CLUSTER_SIZE));
            }
            RPI_TRY(build->clusters[task] ? RP_OK : RP_ERROR_MEMORY);
        }
        rpi_parallel_for(build->host, build_one_cluster, build, together);
        for (uint32_t task = 0; task < together; task++) {
            RPI_TRY(keep_cluster(build, build->clusters[task]));
        }
    }
    if (build->built == build->cluster_count) {
        end_round(build);
    }
    return RP_OK;
}

/* ---- Gathering ---- */

static void drop_part(rpi_build *build) {
    built_part *part = build->first_part;
    build->first_part = part->next;
    rpi_free(build->host, part->block);
}

static void gather_node(rpi_build *build, const rpi_node *node) {
    uint32_t index = build->gathered_nodes++;
    build->bvh.nodes[index] = *node;
    build->perimeters += rpi_aabb4_perimeter(rpi_aabb4_load(&node->bounds));
    for (uint32_t slot = 0; slot < node->child_count; slot++) {
        if (node->children[slot] < RPI_LEAF) {
            build->bvh.nodes[node->children[slot]].parent = index;
        }
    }
}

static void fit_some_slabs(void *context, uint32_t task) {
    rpi_build *build = context;
    uint32_t first = build->slab_nodes + task * SLAB_NODES_PER_TASK;
    for (uint32_t index = first;
         index < rpi_min(first + SLAB_NODES_PER_TASK, build->bvh.node_count); index++) {
        rpi_bvh_fit_slabs(&build->bvh, &build->items, index);
    }
}

static void fit_slabs(rpi_build *build, uint32_t tasks) {
    rpi_parallel_for(build->host, fit_some_slabs, build,
                     rpi_min(tasks, rpi_divide_up(build->bvh.node_count - build->slab_nodes,
                                                  SLAB_NODES_PER_TASK)));
    build->slab_nodes += tasks * SLAB_NODES_PER_TASK;
    build->stage = build->slab_nodes < build->bvh.node_count ? FITTING_SLABS : FINISHED;
}

static rp_status gather_parts(rpi_build *build, uint32_t tasks) {
    rpi_bvh *bvh = &build->bvh;
    if (!bvh->nodes) {
        uint64_t node_bytes =
            (uint64_t)bvh->node_count * rpi_max(build->items.node_room, 1) * sizeof(rpi_node);
        uint64_t slab_bytes =
            build->items.add_normals ? (uint64_t)bvh->node_count * sizeof(rpi_slabs) : 0;
        uint64_t bytes =
            node_bytes + slab_bytes + (build->record_words + SPARE_WORDS) * sizeof(uint32_t);
        bvh->nodes = bytes < SIZE_MAX ? rpi_allocate(build->host, (size_t)bytes, 1) : NULL;
        RPI_TRY(bvh->nodes ? RP_OK : RP_ERROR_MEMORY);
        char *rest = (char *)bvh->nodes + node_bytes;
        bvh->slabs = slab_bytes ? (void *)rest : NULL;
        bvh->leaves = bvh->run_length ? NULL : (void *)(rest + slab_bytes);
        bvh->root = build->entries[0].child;
        bvh->bounds = build->entries[0].bounds;
    }
    for (uint32_t left = 2 * tasks; left && build->first_part; left--, drop_part(build)) {
        const built_part *part = build->first_part;
        const rpi_node *nodes = (const void *)(part + 1);
        if (bvh->leaves) {
            uint32_t *words = bvh->leaves + build->gathered_words;
            memcpy(words, nodes + part->node_count, part->record_words * sizeof *words);
            memset(words + part->record_words, 0, SPARE_WORDS * sizeof *words);
            build->gathered_words += part->record_words;
        }
        for (uint32_t i = 0; i < part->node_count; i++) {
            gather_node(build, &nodes[i]);
        }
    }
    build->stage = build->first_part ? GATHERING : bvh->slabs ? FITTING_SLABS : FINISHED;
    return RP_OK;
}

rp_status rpi_build_step(rpi_build *build, uint32_t tasks) {
    if (build->stage == DEALING && build->partition.pending_count) {
        return rpi_partition_step(&build->partition, tasks);
    }
    if (build->stage == DEALING) {
        rpi_partition_free_scratch(&build->partition);
        build->cluster_count = build->partition.cluster_count;
        build->stage = CLUSTERING;
    }
    if (build->stage == CLUSTERING) {
        RPI_TRY(build_clusters(build, tasks));
        if (build->items.count > RPI_CLUSTER_SIZE) {
            return RP_OK;
        }
    }
    if (build->stage == FITTING_SLABS) {
        fit_slabs(build, tasks);
        return RP_OK;
    }
    return gather_parts(build, tasks);
}

double rpi_build_progress(const rpi_build *build) {
    const double dealt = build->items.by_area ? 0.05 : 0.2, clustered = 0.85, gathered = 0.9;
    double nodes = build->bvh.node_count + 1;
    switch (build->stage) {
    case DEALING:
        return dealt * rpi_partition_progress(&build->partition);
    case CLUSTERING:
        return build->round ? clustered
                            : dealt + (clustered - dealt) * build->built / build->cluster_count;
    case GATHERING:
        return clustered + (gathered - clustered) * build->gathered_nodes / nodes;
    case FITTING_SLABS:
        return gathered + (1 - gathered) * build->slab_nodes / nodes;
    case FINISHED:
        break;
    }
    return 1;
}

double rpi_build_perimeters(const rpi_build *build) {
    return build->perimeters;
}

rpi_bvh rpi_build_finish(rpi_build *build) {
    rpi_bvh bvh = build->bvh;
    build->bvh.nodes = NULL;
    rpi_build_destroy(build);
    return bvh;
}

void rpi_build_destroy(rpi_build *build) {
    if (!build) {
        return;
    }
    const rp_host *host = build->host;
    while (build->first_part) {
        drop_part(build);
    }
    for (uint32_t task = 0; task < RPI_MOST_TASKS; task++) {
        rpi_free(host, build->clusters[task]);
    }
    rpi_partition_free_scratch(&build->partition);
    rpi_free(host, build->partition.order);
    rpi_free(host, build->partition.clusters);
    rpi_free(host, build->entries);
    rpi_free(host, build->roots);
    rpi_free(host, build->bvh.nodes);
    rpi_free(host, build);
}

void rpi_bvh_free(rpi_bvh *bvh, const rp_host *host) {
    rpi_free(host, bvh->nodes);
    *bvh = rpi_bvh_flat(0, rpi_aabb_empty());
}

rp_status rpi_build_at_once(const rp_host *host, const rpi_items *items, const rpi_aabb *bounds,
                            rpi_bvh *bvh) {
    rpi_build *build = NULL;
    rp_status status = rpi_build_begin(host, items, bounds, &build);
    while (status == RP_OK && rpi_build_progress(build) < 1) {
        status = rpi_build_step(build, RPI_MOST_TASKS);
    }
    if (status == RP_OK) {
        *bvh = rpi_build_finish(build);
    } else {
        rpi_build_destroy(build);
    }
    return status;
}
