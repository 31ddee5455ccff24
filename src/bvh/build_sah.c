/* The fast index: split where the surface area heuristic (SAH) is least, over bins (Wald, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies", 2007). */
#include "bvh/cluster.h"

enum { MOST_BINS = 16 };

typedef struct binning {
    float4 origin, scale;
    uint32_t count;
} binning;

typedef struct bin_row {
    rpi_aabb4 bounds[MOST_BINS];
    uint32_t sizes[MOST_BINS];
} bin_row;

typedef struct bin_cut {
    float cost;
    int axis;
    int32_t bin; /* the first on the right */
} bin_cut;

static binning bins_over(rpi_aabb4 centres, uint32_t item_count) {
    uint32_t count = rpi_min(MOST_BINS, 4 + item_count / 8);
    float scale[4];
    rpi_aabb4_size(centres, scale);
    for (int axis = 0; axis < 4; axis++) {
        scale[axis] = scale[axis] > RPI_LEAST_SPAN ? (float)count / scale[axis] : 0;
    }
    return (binning){centres.low, float4_load(scale), count};
}

RPI_INLINE void find_bins(const binning *bins, rpi_aabb4 item, int32_t found[4]) {
    float4 offset = float4_sub(rpi_aabb4_centre(item), bins->origin);
    float4_store_ints(found,
                      float4_clamp(float4_mul(offset, bins->scale), (float)(bins->count - 1)));
}

/* A leaf costs the same however many of its lanes are full. */
RPI_INLINE float side_cost(rpi_aabb4 bounds, uint32_t size, float leaves_per_item) {
    return rpi_aabb4_area(bounds) * (float)(int32_t)((float)size * leaves_per_item + 0.99F);
}

static void improve_cut(bin_cut *best, const bin_row *row, uint32_t bin_count, int axis,
                        uint32_t item_count, float leaves_per_item) {
    float right_costs[MOST_BINS];
    rpi_aabb4 side = rpi_aabb4_empty();
    uint32_t size = 0;
    for (uint32_t bin = bin_count; bin-- > 1;) {
        side = rpi_aabb4_join(side, row->bounds[bin]);
        size += row->sizes[bin];
        right_costs[bin] = side_cost(side, size, leaves_per_item);
    }
    side = rpi_aabb4_empty();
    size = 0;
    for (uint32_t bin = 1; bin < bin_count; bin++) {
        side = rpi_aabb4_join(side, row->bounds[bin - 1]);
        size += row->sizes[bin - 1];
        float cost = side_cost(side, size, leaves_per_item) + right_costs[bin];
        if (cost < best->cost && size > 0 && size < item_count) {
            *best = (bin_cut){cost, axis, (int32_t)bin};
        }
    }
}

static bin_cut cheapest_cut(const rpi_cluster *cluster, const binning *bins, uint32_t begin,
                            uint32_t end) {
    bin_row rows[3];
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t bin = 0; bin < bins->count; bin++) {
            rows[axis].bounds[bin] = rpi_aabb4_empty();
            rows[axis].sizes[bin] = 0;
        }
    }
    for (uint32_t i = begin; i < end; i++) {
        rpi_aabb4 item = rpi_aabb4_load(&cluster->bounds[cluster->keys[i]]);
        int32_t found[4];
        find_bins(bins, item, found);
        for (int axis = 0; axis < 3; axis++) {
            rpi_aabb4 *bin = &rows[axis].bounds[found[axis]];
            *bin = rpi_aabb4_join(*bin, item);
            rows[axis].sizes[found[axis]]++;
        }
    }
    bin_cut best = {INFINITY, -1, 0};
    float usual_leaf =
        (float)rpi_min(cluster->leaf_size - cluster->leaf_size / 8, (end - begin) * 3 / 4);
    for (int axis = 0; axis < 3; axis++) {
        improve_cut(&best, &rows[axis], bins->count, axis, end - begin, 1 / usual_leaf);
    }
    return best;
}

/* Across the longest side. */
static bin_cut middle_cut(const binning *bins) {
    float scale[4];
    float4_store(scale, bins->scale);
    bin_cut cut = {INFINITY, -1, (int32_t)bins->count / 2};
    for (int axis = 0; axis < 3; axis++) {
        cut =
            scale[axis] > 0 && scale[axis] < cut.cost ? (bin_cut){scale[axis], axis, cut.bin} : cut;
    }
    return cut;
}

/* Reorders the run and returns where its second part begins. */
static RPI_NOINLINE uint32_t cut_run(rpi_cluster *cluster, uint32_t begin, uint32_t end) {
    binning bins = bins_over(rpi_cluster_centres(cluster, begin, end), end - begin);
    /* So few tips mostly end in one node, where it matters little how they were split. */
    bool few = cluster->leaf_size == 1 && end - begin <= RPI_WIDTH;
    bin_cut cut = few ? middle_cut(&bins) : cheapest_cut(cluster, &bins, begin, end);
    if (cut.axis < 0) {
        return rpi_cluster_middle(cluster, begin, end);
    }
    uint32_t *keys = cluster->keys, *spare = cluster->spare, middle = begin, moved = 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t key = keys[i];
        int32_t found[4];
        find_bins(&bins, rpi_aabb4_load(&cluster->bounds[key]), found);
        bool left = found[cut.axis] < cut.bin;
        keys[middle] = spare[moved] = key; /* both, since a branch here would be a coin toss */
        middle += left;
        moved += !left;
    }
    for (uint32_t i = 0; i < moved; i++) {
        keys[middle + i] = spare[i];
    }
    return moved && middle > begin ? middle : rpi_cluster_middle(cluster, begin, end);
}

uint32_t rpi_split_sah(rpi_cluster *cluster, uint32_t begin, uint32_t end, uint32_t depth) {
    uint32_t tip =
        end - begin <= cluster->leaf_size ? rpi_cluster_tip(cluster, begin, end) : RPI_NONE;
    if (tip != RPI_NONE) {
        return tip;
    }
    uint32_t middle = depth < RPI_UNEVEN_LEVELS && end - begin > 2
                          ? cut_run(cluster, begin, end)
                          : rpi_cluster_middle(cluster, begin, end);
    uint32_t left = rpi_split_sah(cluster, begin, middle, depth + 1);
    return rpi_cluster_fork(cluster, left, rpi_split_sah(cluster, middle, end, depth + 1));
}
