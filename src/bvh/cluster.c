#include "bvh/cluster.h"

static void *carve(char **block, size_t count, size_t size) {
    void *part = *block;
    *block += (count * size + 63) / 64 * 64;
    return part;
}

rpi_cluster *rpi_cluster_create(const rp_host *host, const rpi_items *items, uint32_t capacity) {
    /* Every node has two children or more. At worst each item has a record to itself. */
    size_t words = (size_t)capacity * (2 + RPI_RECORD_UNIT + items->extra_words) + RPI_MOST_IN_LEAF;
    size_t per_entry = sizeof(rpi_aabb) + 2 * sizeof(uint32_t) + 2 * sizeof(rpi_fork) +
                       sizeof(rpi_subtree) + sizeof(rpi_node) + sizeof(uint16_t);
    size_t padding = (size_t)9 * 64;
    char *block =
        rpi_allocate(host, sizeof(rpi_cluster) + capacity * per_entry + 4 * words + padding, 1);
    if (!block) {
        return NULL;
    }
    rpi_cluster *cluster = carve(&block, 1, sizeof *cluster);
    cluster->items = items;
    cluster->bounds = carve(&block, capacity, sizeof(rpi_aabb));
    cluster->keys = carve(&block, capacity, sizeof(uint32_t));
    cluster->spare = carve(&block, capacity, sizeof(uint32_t));
    cluster->local_children = carve(&block, capacity, sizeof(uint16_t));
    cluster->roots = carve(&block, capacity, sizeof(rpi_subtree));
    cluster->forks = carve(&block, capacity, 2 * sizeof(rpi_fork));
    cluster->records = carve(&block, words, sizeof(uint32_t));
    cluster->nodes = carve(&block, capacity, sizeof(rpi_node));
    return cluster;
}

static bool write_record(rpi_cluster *cluster, uint32_t begin, uint32_t end, rpi_subtree *leaf) {
    const rpi_items *items = cluster->items;
    uint32_t *record = cluster->records + cluster->record_words;
    rpi_aabb4 all = rpi_aabb4_empty();
    record[0] = end - begin;
    for (uint32_t i = begin; i < end; i++) {
        record[1 + i - begin] = cluster->numbers[cluster->keys[i] % RPI_CLUSTER_SIZE];
        all = rpi_aabb4_join(all, rpi_cluster_bounds(cluster, i));
    }
    *leaf = (rpi_subtree){rpi_aabb_from(all), RPI_LEAF + cluster->record_words / RPI_RECORD_UNIT,
                          end - begin, 0, true};
    uint32_t words =
        items->pack ? items->pack(items->context, record, &leaf->bounds) : 1 + end - begin;
    record[words] = 0;
    cluster->record_words += rpi_divide_up(words, RPI_RECORD_UNIT) * RPI_RECORD_UNIT;
    return words != 0;
}

uint32_t rpi_cluster_tip(rpi_cluster *cluster, uint32_t begin, uint32_t end) {
    rpi_fork *tip = &cluster->forks[cluster->fork_count];
    uint32_t entry = cluster->keys[begin] % RPI_CLUSTER_SIZE;
    if (cluster->subtrees) {
        tip->subtree = cluster->subtrees[entry];
    } else if (cluster->leaf_size == 1) {
        tip->subtree =
            (rpi_subtree){cluster->bounds[entry], RPI_LEAF + cluster->numbers[entry], 1, 0, false};
    } else if (!write_record(cluster, begin, end, &tip->subtree)) {
        return RPI_NONE;
    }
    tip->tip_count = 1;
    return cluster->fork_count++;
}

uint32_t rpi_cluster_fork(rpi_cluster *cluster, uint32_t left, uint32_t right) {
    const rpi_fork *a = &cluster->forks[left], *b = &cluster->forks[right];
    rpi_fork *fork = &cluster->forks[cluster->fork_count];
    rpi_aabb4_store(&fork->subtree.bounds, rpi_aabb4_join(rpi_aabb4_load(&a->subtree.bounds),
                                                          rpi_aabb4_load(&b->subtree.bounds)));
    fork->subtree.item_count = a->subtree.item_count + b->subtree.item_count;
    fork->left = (uint16_t)left;
    fork->right = (uint16_t)right;
    fork->tip_count = (uint16_t)(a->tip_count + b->tip_count);
    return cluster->fork_count++;
}

/* Returns the greatest height of a root. */
static uint32_t split_and_collapse(rpi_cluster *cluster, uint32_t count, bool is_whole,
                                   bool evenly) {
    cluster->fork_count = cluster->node_count = cluster->record_words = cluster->root_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        cluster->keys[i] = i;
    }
    /* The subtrees of later rounds are few, and deserve the better split. */
    bool by_area = cluster->subtrees || cluster->items->by_area;
    uint32_t top = (by_area ? rpi_split_sah : rpi_split_lbvh)(cluster, 0, count,
                                                              evenly ? RPI_UNEVEN_LEVELS : 0);
    rpi_collapse(cluster, top, is_whole, evenly);
    uint32_t height = 0;
    for (uint32_t i = 0; i < cluster->root_count; i++) {
        height = rpi_max(height, cluster->roots[i].height);
    }
    return height;
}

void rpi_cluster_build(rpi_cluster *cluster, uint32_t count, bool is_whole, uint32_t most_height) {
    const rpi_items *items = cluster->items;
    cluster->leaf_size = cluster->subtrees ? 1 : items->leaf_size;
    for (uint32_t i = 0; cluster->subtrees && i < count; i++) {
        cluster->bounds[i] = cluster->subtrees[i].bounds;
    }
    if (!cluster->subtrees) {
        items->bounds(items->context, (rpi_run){cluster->numbers, 0, count}, cluster->bounds);
    }
    if (split_and_collapse(cluster, count, is_whole, false) > most_height ||
        cluster->root_count > count / 2 + RPI_WIDTH) {
        split_and_collapse(cluster, count, is_whole, true);
    }
}
