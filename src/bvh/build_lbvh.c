/* The default index, a linear BVH: sort along a Morton curve, and split where the curve jumps
 * furthest (Lauterbach et al., "Fast BVH Construction on GPUs", 2009). */
#include "bvh/cluster.h"
#include "bvh/morton.h"

enum { DIGIT_BITS = RPI_MORTON_BITS / 2, DIGITS = 1 << DIGIT_BITS, SHORT_RUN = 48 };

static void insertion_sort(uint32_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint32_t key = keys[i], at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

RPI_INLINE uint32_t digit_of(uint32_t key, int place) {
    return key >> (RPI_CLUSTER_BITS + place * DIGIT_BITS) & (DIGITS - 1);
}

static void radix_sort(uint32_t *keys, uint32_t *spare, uint32_t count) {
    uint16_t starts[2][DIGITS] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        starts[0][digit_of(keys[i], 0)]++;
        starts[1][digit_of(keys[i], 1)]++;
    }
    uint16_t totals[2] = {0, 0};
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        for (int place = 0; place < 2; place++) {
            uint16_t size = starts[place][digit];
            starts[place][digit] = totals[place];
            totals[place] += size;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        spare[starts[0][digit_of(keys[i], 0)]++] = keys[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[starts[1][digit_of(spare[i], 1)]++] = spare[i];
    }
}

static RPI_NOINLINE void sort_along_curve(rpi_cluster *cluster, uint32_t begin, uint32_t end) {
    rpi_morton curve = rpi_morton_over(rpi_cluster_centres(cluster, begin, end));
    uint32_t *keys = cluster->keys;
    const rpi_aabb *bounds = cluster->bounds;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t item = keys[i] % RPI_CLUSTER_SIZE;
        keys[i] = rpi_morton_code(curve, &bounds[item]) << RPI_CLUSTER_BITS | item;
    }
    if (end - begin <= SHORT_RUN) {
        insertion_sort(keys + begin, end - begin);
    } else {
        radix_sort(keys + begin, cluster->spare, end - begin);
    }
}

RPI_INLINE uint32_t jump_between(uint32_t key, uint32_t other) {
    return (key ^ other) >> RPI_CLUSTER_BITS;
}

/* The first key with the highest differing bit set. */
static uint32_t widest_jump(const uint32_t *keys, uint32_t begin, uint32_t end) {
    uint32_t bit = 1U << rpi_highest_bit(keys[begin] ^ keys[end - 1]);
    uint32_t at = begin;
    for (uint32_t left = end - begin; left > 1; left -= left / 2) {
        at += keys[at + left / 2] & bit ? 0 : left / 2;
    }
    return at + 1;
}

/* The same for a run of two leaves' worth, among the cuts that make no third. */
static uint32_t widest_last_jump(const uint32_t *keys, uint32_t begin, uint32_t end,
                                 uint32_t leaf_size) {
    uint32_t best = 0;
    for (uint32_t at = end - leaf_size; at <= begin + leaf_size; at++) {
        best = rpi_max(best, jump_between(keys[at - 1], keys[at]) << RPI_CLUSTER_BITS | at);
    }
    return best % RPI_CLUSTER_SIZE;
}

static uint32_t choose_split(rpi_cluster *cluster, uint32_t begin, uint32_t end, uint32_t *depth) {
    const uint32_t *keys = cluster->keys;
    uint32_t count = end - begin, usual = cluster->leaf_size - cluster->leaf_size / 8;
    /* All in one cell, as at the start, or for a teapot in a stadium: lay a finer curve. */
    if (*depth < RPI_UNEVEN_LEVELS && !jump_between(keys[begin], keys[end - 1])) {
        sort_along_curve(cluster, begin, end);
        *depth = jump_between(keys[begin], keys[end - 1]) ? *depth : RPI_UNEVEN_LEVELS;
    }
    if (*depth >= RPI_UNEVEN_LEVELS) {
        return rpi_cluster_middle(cluster, begin, end);
    }
    return count > usual && count <= 2 * usual ? widest_last_jump(keys, begin, end, usual)
                                               : widest_jump(keys, begin, end);
}

uint32_t rpi_split_lbvh(rpi_cluster *cluster, uint32_t begin, uint32_t end, uint32_t depth) {
    uint32_t tip =
        end - begin <= cluster->leaf_size ? rpi_cluster_tip(cluster, begin, end) : RPI_NONE;
    if (tip != RPI_NONE) {
        return tip;
    }
    uint32_t middle = choose_split(cluster, begin, end, &depth);
    uint32_t left = rpi_split_lbvh(cluster, begin, middle, depth + 1);
    return rpi_cluster_fork(cluster, left, rpi_split_lbvh(cluster, middle, end, depth + 1));
}
