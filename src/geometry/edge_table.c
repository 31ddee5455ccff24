#include "geometry/edge_table.h"

/* The work of one step. */
enum { BUCKETS_PER_STEP = 1 << 16, TRIANGLES_PER_STEP = 1024, NODES_PER_STEP = 4 };

/* A closed mesh then fills three eighths of them, and a soup three quarters. */
static size_t bucket_count(const rpi_mesh *mesh) {
    return (size_t)4 * mesh->primitive_count;
}

static rpi_adjacency own_adjacency(const rpi_mesh *mesh, const rpi_bvh *bvh,
                                   const uint32_t *mates) {
    return (rpi_adjacency){mesh, bvh, mates, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

void rpi_edge_table_reset(rpi_edge_table *table, const rp_host *host, rpi_table_stage stage) {
    rpi_free(host, table->mates);
    rpi_free(host, table->sharpness);
    rpi_free(host, table->buckets);
    *table = (rpi_edge_table){.stage = stage};
}

/* ---- Mates ---- */

/* False for one that is not finite, or has two corners at one position: it is nobody's mate. */
static bool can_mate(const rpi_mesh *mesh, uint32_t triangle, rp_vec3 corners[3]) {
    return rpi_triangle_corners(mesh, triangle, corners) && !vec3_equal(corners[0], corners[1]) &&
           !vec3_equal(corners[1], corners[2]) && !vec3_equal(corners[2], corners[0]);
}

static void mate_side(rpi_edge_table *table, const rpi_mesh *mesh, uint32_t side, size_t bucket,
                      rp_vec3 from, rp_vec3 to) {
    uint32_t *mates = table->mates, first;
    for (; (first = table->buckets[bucket]) != RPI_NO_MATE;
         bucket = bucket + 1 < bucket_count(mesh) ? bucket + 1 : 0) {
        rp_vec3 corners[3];
        rpi_triangle_corners(mesh, first / 3, corners);
        if (rpi_side_between(corners, from, to) == (int)(first % 3)) {
            break;
        }
    }
    if (first == RPI_NO_MATE) {
        table->buckets[bucket] = side;
        mates[side] = RPI_NO_MATE;
    } else if (mates[first] == RPI_NO_MATE) {
        mates[first] = side;
        mates[side] = first;
    } else { /* more than two meet there */
        mates[mates[first] == RPI_ASK_BVH ? first : mates[first]] = RPI_ASK_BVH;
        mates[first] = mates[side] = RPI_ASK_BVH;
    }
}

/* A few at a time, so that their buckets are fetched together. */
static void mate_triangles(rpi_edge_table *table, const rpi_mesh *mesh, uint32_t first,
                           uint32_t count) {
    rp_vec3 corners[RPI_WIDTH][3];
    size_t buckets[RPI_WIDTH][3];
    uint32_t mating = 0;
    for (uint32_t i = 0; i < count; i++) {
        mating |= (uint32_t)can_mate(mesh, first + i, corners[i]) << i;
        const uint64_t hashes[3] = {rpi_hash_of_point(corners[i][0]),
                                    rpi_hash_of_point(corners[i][1]),
                                    rpi_hash_of_point(corners[i][2])};
        for (uint32_t n = 0; n < 3; n++) {
            buckets[i][n] =
                (size_t)(((hashes[n] + hashes[(n + 1) % 3]) >> 32) * bucket_count(mesh) >> 32);
            rpi_prefetch(&table->buckets[buckets[i][n]]);
            table->mates[3 * (first + i) + n] = RPI_ASK_BVH;
        }
    }
    RPI_EACH_BIT(i, mating) {
        for (uint32_t n = 0; n < 3; n++) {
            mate_side(table, mesh, 3 * (first + i) + n, buckets[i][n], corners[i][n],
                      corners[i][(n + 1) % 3]);
        }
    }
}

typedef struct mending {
    uint32_t *mates;
    rpi_number_taker *take;
    void *context;
    uint32_t count, last; /* of the mates that were found */
} mending;

static bool forget_mate(void *context, uint32_t side) {
    mending *found = context;
    uint32_t former = found->mates[side];
    if (former < RPI_ASK_BVH && found->mates[former] == side) {
        found->mates[former] = RPI_ASK_BVH;
        found->take(found->context, former / 3);
    }
    found->mates[side] = RPI_ASK_BVH;
    found->count++;
    found->last = side;
    return found->take(found->context, side / 3);
}

void rpi_edge_table_mend(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                         uint32_t triangle, rpi_number_taker *take, void *context) {
    rpi_adjacency around = own_adjacency(mesh, bvh, NULL);
    rp_vec3 corners[3];
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
        mending found = {table->mates, take, context, 0, 0};
        forget_mate(&found, side);
        found.count = 0;
        if (can_mate(mesh, triangle, corners) &&
            rpi_each_mate(&around, side, forget_mate, &found) && found.count <= 1) {
            table->mates[side] = found.count ? found.last : RPI_NO_MATE;
            table->mates[found.last] = found.count ? side : RPI_NO_MATE;
        }
    }
}

/* ---- Sharpness ---- */

/* What the mates alone cannot tell is taken as a border: asking the BVH could take quadratic time.
 */
static double greatest_fold(const rpi_adjacency *around, uint32_t triangle) {
    rp_vec3 normal = rpi_triangle_normal(around, triangle);
    double greatest = vec3_largest(normal) == 0 && around->mesh->faces ? RPI_BORDER_FOLD : 0;
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3 && vec3_largest(normal) > 0;
         side++) {
        uint32_t mate = around->mates[side];
        if (mate >= RPI_ASK_BVH) {
            return RPI_BORDER_FOLD;
        }
        if (rpi_mesh_face(around->mesh, mate / 3) != rpi_mesh_face(around->mesh, triangle)) {
            rp_vec3 theirs = rpi_face_normal(around, mate / 3);
            greatest = max_double(vec3_largest(theirs) > 0 ? vec3_length(vec3_sub(theirs, normal))
                                                           : RPI_BORDER_FOLD,
                                  greatest);
        }
    }
    return greatest;
}

void rpi_edge_table_grade(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                          uint32_t node) {
    rpi_adjacency around = own_adjacency(mesh, bvh, table->mates);
    memset(table->sharpness[node], 0, RPI_WIDTH);
    for (uint32_t slot = 0; slot < bvh->nodes[node].child_count; slot++) {
        uint32_t child = bvh->nodes[node].children[slot], sharpest = 0, room[RPI_MOST_IN_LEAF];
        for (uint32_t i = 0; child < RPI_LEAF && i < RPI_WIDTH; i++) {
            sharpest = rpi_max(table->sharpness[child][i], sharpest);
        }
        for (rpi_run items = child < RPI_LEAF ? (rpi_run){NULL, 0, 0} : rpi_bvh_leaf(bvh, child);
             items.count;) {
            rpi_run run = rpi_mesh_take(mesh, &items, room);
            for (uint32_t i = 0; i < run.count && sharpest < UINT8_MAX; i++) {
                sharpest = rpi_max(rpi_sharpness_of(greatest_fold(&around, rpi_run_item(run, i))),
                                   sharpest);
            }
        }
        table->sharpness[node][slot] = (uint8_t)sharpest;
    }
}

/* ---- Steps ---- */

static size_t length_of_stage(rpi_table_stage stage, const rpi_mesh *mesh, const rpi_bvh *bvh) {
    return stage == RPI_CLEARING ? bucket_count(mesh)
           : stage == RPI_MATING ? mesh->primitive_count
                                 : bvh->node_count;
}

double rpi_edge_table_progress(const rpi_edge_table *table, const rpi_mesh *mesh,
                               const rpi_bvh *bvh) {
    if (table->stage != RPI_MATING && table->stage != RPI_GRADING) {
        return table->stage != RPI_CLEARING;
    }
    return ((table->stage == RPI_GRADING) +
            (double)table->cursor / ((double)length_of_stage(table->stage, mesh, bvh) + 1)) /
           2;
}

rp_status rpi_edge_table_step(rpi_edge_table *table, const rpi_mesh *mesh, const rpi_bvh *bvh,
                              const rp_host *host) {
    size_t from = table->cursor, length = length_of_stage(table->stage, mesh, bvh);
    size_t step = table->stage == RPI_CLEARING ? BUCKETS_PER_STEP
                  : table->stage == RPI_MATING ? TRIANGLES_PER_STEP
                                               : NODES_PER_STEP;
    size_t end = length - from > step ? from + step : length;
    if (table->stage == RPI_CLEARING) {
        RPI_TRY(RPI_GROW(host, table->mates, (size_t)3 * mesh->primitive_count));
        RPI_TRY(RPI_GROW(host, table->sharpness, (size_t)bvh->node_count + 1));
        RPI_TRY(RPI_GROW(host, table->buckets, length));
        memset(table->buckets + from, 0xFF, (end - from) * sizeof *table->buckets);
    }
    for (size_t at = from; table->stage == RPI_MATING && at < end; at += RPI_WIDTH) {
        mate_triangles(table, mesh, (uint32_t)at, rpi_min((uint32_t)(end - at), RPI_WIDTH));
    }
    for (size_t at = from; table->stage == RPI_GRADING && at < end; at++) {
        rpi_edge_table_grade(table, mesh, bvh, (uint32_t)at);
    }
    table->cursor = end < length ? end : 0;
    table->stage += end == length;
    if (table->stage == RPI_GRADING) {
        rpi_free(host, table->buckets);
        table->buckets = NULL;
    }
    return RP_OK;
}
