/* Each side has a hash that changes its sign with its direction, so those of a closed mesh sum to
 * 0; those of an open one do with a chance of 2^-64. That takes one pass and no memory. Sums by
 * bucket then tell which sides are suspect, and only those are looked up in the BVH, with the
 * tolerance. */
#include "geometry/closure.h"

#include "base/shared_words.h"
#include "geometry/index.h"
#include "kernel/traverse_box.h"

/* The bits of a mesh's note. The first two hold wherever its vertices go. */
enum {
    CLOSED_BY_NUMBER = 1 << 0,
    OPEN_BY_NUMBER = 1 << 1,
    CLOSED_BY_POSITION = 1 << 2,
    OPEN_BY_POSITION = 1 << 3,
    MEASURED = 1 << 4,
    LARGEST_EXPONENT = 0xFF << 23 /* that of its largest coordinate, as in a float */
};

enum { WELD_STEPS = 4, LEVELS = 32, SUMS_PER_LEVEL = 8, SUMS_ON_STACK = 1024 };

static uint32_t closure_note(const rp_geometry *geometry) {
    return geometry->index ? RPI_SHARED_LOAD(&geometry->index->closure) : 0;
}

static uint32_t note_closure(const rp_geometry *geometry, uint32_t bits) {
    if (geometry->index) {
        RPI_SHARED_OR(&geometry->index->closure, bits);
    }
    return bits;
}

void rpi_forget_closure(rp_geometry *geometry) {
    if (geometry->index) {
        geometry->index->closure &= CLOSED_BY_NUMBER | OPEN_BY_NUMBER;
    }
}

/* Bounds may be loose, and an answer must not depend on how far the index is built. */
static double largest_used_coordinate(const rpi_mesh *mesh) {
    double largest = 0;
    for (uint32_t triangle = 0; triangle < mesh->primitive_count; triangle++) {
        rp_vec3 corners[3];
        if (rpi_triangle_corners(mesh, triangle, corners)) {
            largest = max_double(max_double(vec3_largest(corners[0]), vec3_largest(corners[1])),
                                 max_double(vec3_largest(corners[2]), largest));
        }
    }
    return largest;
}

double rpi_weld_tolerance(const rp_geometry *geometry) {
    double largest;
    if (rpi_mesh_of(geometry)) {
        uint32_t note = closure_note(geometry);
        if (!(note & MEASURED)) {
            uint32_t bits = rpi_bits_of((float)largest_used_coordinate(&geometry->mesh));
            note = note_closure(geometry, MEASURED | (bits & LARGEST_EXPONENT));
        }
        largest = max_double(rpi_float_of(note & LARGEST_EXPONENT), FLT_MIN);
    } else {
        rp_box bounds = rpi_geometry_bounds(geometry);
        largest = max_double(vec3_largest(bounds.min), vec3_largest(bounds.max));
    }
    return WELD_STEPS * FLT_EPSILON * rpi_power_of_two_below(largest);
}

/* ---- Hashes ---- */

RPI_INLINE uint64_t scrambled(uint64_t bits) {
    bits = (bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 29) * UINT64_C(0xD6E8FEB86659FD93);
    return bits ^ bits >> 32;
}

RPI_INLINE uint64_t directed_hash(uint64_t from, uint64_t to) {
    return from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32);
}

static bool is_closed_by_number(const rpi_mesh *mesh) {
    uint64_t sum = 0;
    for (uint32_t first = 0; mesh->indices && first < 3 * mesh->primitive_count; first += 3) {
        uint64_t a = scrambled(rpi_mesh_index(mesh, first) + UINT64_C(1)),
                 b = scrambled(rpi_mesh_index(mesh, first + 1) + UINT64_C(1)),
                 c = scrambled(rpi_mesh_index(mesh, first + 2) + UINT64_C(1));
        sum += directed_hash(a, b) + directed_hash(b, c) + directed_hash(c, a);
    }
    return mesh->indices && sum == 0;
}

typedef struct side_census {
    const rp_geometry *geometry;
    double tolerance, cells_per_unit;
    uint64_t *sums;
    uint32_t sum_count;
    /* Level n sums one side in 2^(n+1). However many are open, some are then alone in a sum
     * (Jowhari, Saglam and Tardos, "Tight Bounds for Lp Samplers", 2011). */
    uint64_t level_sums[LEVELS * SUMS_PER_LEVEL];
} side_census;

/* Of the cell, one float step wide, that a position is in. So -2.7e-16 is 0 at no cost. */
RPI_INLINE uint64_t cell_hash(const side_census *census, rp_vec3 point) {
    const double rounder = 0x1.8p52;
    const double rounded[3] = {point.x * census->cells_per_unit + rounder,
                               point.y * census->cells_per_unit + rounder,
                               point.z * census->cells_per_unit + rounder};
    uint64_t cell[3];
    memcpy(cell, rounded, sizeof cell);
    return scrambled(scrambled(cell[0] + (cell[1] << 32)) + cell[2]);
}

typedef struct hashed_side {
    uint64_t hash;
    uint32_t bucket, level_bucket; /* the same in both directions */
} hashed_side;

/* False for a triangle that is no geometry. */
RPI_INLINE bool hash_sides(const side_census *census, uint32_t triangle, rp_vec3 corners[3],
                           hashed_side sides[3]) {
    if (!rpi_triangle_corners(&census->geometry->mesh, triangle, corners)) {
        return false;
    }
    const uint64_t cells[3] = {cell_hash(census, corners[0]), cell_hash(census, corners[1]),
                               cell_hash(census, corners[2])};
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        uint64_t key = cells[i] + cells[(i + 1) % 3];
        sides[i] =
            (hashed_side){directed_hash(cells[i], cells[(i + 1) % 3]),
                          (uint32_t)((key >> 32) * census->sum_count >> 32),
                          rpi_lowest_bit((uint32_t)key | 1U << (LEVELS - 1)) * SUMS_PER_LEVEL +
                              (uint32_t)(key >> 32) % SUMS_PER_LEVEL};
    }
    return true;
}

/* Returns how many triangles it counted. */
static uint32_t take_census(side_census *census, const rp_geometry *geometry, uint64_t *sums,
                            uint32_t sum_count) {
    double tolerance = rpi_weld_tolerance(geometry);
    *census = (side_census){geometry, tolerance, WELD_STEPS / tolerance, sums, sum_count, {0}};
    memset(sums, 0, sum_count * sizeof *sums);
    uint32_t counted = 0;
    for (uint32_t triangle = 0; triangle < geometry->mesh.primitive_count; triangle++) {
        rp_vec3 corners[3];
        hashed_side sides[3];
        if (hash_sides(census, triangle, corners, sides)) {
            for (int i = 0; i < 3; i++) {
                sums[sides[i].bucket] += sides[i].hash;
                census->level_sums[sides[i].level_bucket] += sides[i].hash;
            }
            counted++;
        }
    }
    return counted;
}

/* ---- Looking a side up ---- */

/* How many more sides run with it than against it: of those near it, and of those in its cells. */
typedef struct side_balance {
    const side_census *census;
    uint32_t triangle;
    rp_vec3 from, to;
    uint64_t hash;
    int64_t near, in_cells;
    int64_t earlier; /* of those that run with it in its cells */
} side_balance;

RPI_INLINE bool are_one(const side_census *census, rp_vec3 a, rp_vec3 b) {
    return vec3_largest(vec3_sub(a, b)) <= census->tolerance;
}

static void weigh_triangle(side_balance *balance, uint32_t triangle, const rp_vec3 corners[3]) {
    const side_census *census = balance->census;
    for (int i = 0; i < 3; i++) {
        if (!are_one(census, corners[i], balance->from)) {
            continue;
        }
        for (int step = 1; step <= 2; step++) {
            rp_vec3 other = corners[(i + step) % 3];
            if (are_one(census, other, balance->to)) {
                int way = step == 1 ? 1 : -1;
                uint64_t hash =
                    directed_hash(cell_hash(census, corners[i]), cell_hash(census, other));
                balance->near += way;
                balance->in_cells += hash == balance->hash ? way : 0;
                balance->earlier +=
                    hash == balance->hash && way > 0 && triangle < balance->triangle;
            }
        }
    }
}

static bool weigh_leaf(void *context, rpi_run items) {
    side_balance *balance = context;
    const rpi_mesh *mesh = &balance->census->geometry->mesh;
    for (uint32_t room[RPI_MOST_IN_LEAF]; items.count;) {
        rpi_run run = rpi_mesh_take(mesh, &items, room);
        for (uint32_t i = 0; i < run.count; i++) {
            rp_vec3 corners[3];
            if (rpi_triangle_corners(mesh, rpi_run_item(run, i), corners)) {
                weigh_triangle(balance, rpi_run_item(run, i), corners);
            }
        }
    }
    return true;
}

/* Where several sides share their ends, only as many are open as are left over. */
static bool is_open_side(const side_census *census, uint32_t triangle, rp_vec3 from, rp_vec3 to,
                         uint64_t hash) {
    const rpi_bvh *bvh = &census->geometry->bvh;
    const rp_vec3 pad = {census->tolerance, census->tolerance, census->tolerance};
    side_balance balance = {census, triangle, from, to, hash, 0, 0, 0};
    if (!are_one(census, from, to)) {
        rpi_traverse_box(bvh, bvh->root, vec3_sub(vec3_max(from, to), pad),
                         vec3_add(vec3_min(from, to), pad), weigh_leaf, &balance);
    }
    return balance.earlier < balance.near && balance.earlier < balance.in_cells;
}

/* Of all the suspects, or of the few that are alone in a level's sum. */
static bool take_open_sides(const side_census *census, bool only_lone, rpi_number_taker *take,
                            void *context) {
    uint64_t any = 0;
    for (uint32_t i = 0; i < census->sum_count; i++) {
        any |= census->sums[i];
    }
    for (uint32_t triangle = 0; any && triangle < census->geometry->mesh.primitive_count;
         triangle++) {
        rp_vec3 corners[3];
        hashed_side sides[3];
        uint32_t side_count = hash_sides(census, triangle, corners, sides) ? 3 : 0;
        for (uint32_t i = 0; i < side_count; i++) {
            bool suspect = only_lone ? census->level_sums[sides[i].level_bucket] == sides[i].hash
                                     : census->sums[sides[i].bucket] != 0;
            if (suspect &&
                is_open_side(census, triangle, corners[i], corners[(i + 1) % 3], sides[i].hash) &&
                !take(context, 3 * triangle + i)) {
                return false;
            }
        }
    }
    return true;
}

bool rpi_each_open_side(const rp_geometry *geometry, uint64_t *sums, uint32_t sum_count,
                        rpi_number_taker *take, void *context) {
    side_census census;
    take_census(&census, geometry, sums, sum_count);
    return take_open_sides(&census, false, take, context);
}

/* ---- Solids ---- */

static bool stop_at_side(void *context, uint32_t side) {
    (void)context, (void)side;
    return false;
}

static RPI_NOINLINE bool is_closed_by_position(const rp_geometry *geometry) {
    side_census census;
    uint64_t sums[SUMS_ON_STACK];
    return take_census(&census, geometry, sums, SUMS_ON_STACK) &&
           take_open_sides(&census, true, stop_at_side, NULL) &&
           take_open_sides(&census, false, stop_at_side, NULL);
}

static bool is_closed_mesh(const rp_geometry *geometry) {
    const rpi_mesh *mesh = &geometry->mesh;
    uint32_t note = closure_note(geometry);
    if (!(note & (CLOSED_BY_NUMBER | OPEN_BY_NUMBER))) {
        note |=
            note_closure(geometry, is_closed_by_number(mesh) ? CLOSED_BY_NUMBER : OPEN_BY_NUMBER);
    }
    if (note & CLOSED_BY_NUMBER && mesh->all_finite) {
        return mesh->primitive_count > 0;
    }
    if (!(note & (CLOSED_BY_POSITION | OPEN_BY_POSITION))) {
        note = note_closure(geometry, is_closed_by_position(geometry) ? CLOSED_BY_POSITION
                                                                      : OPEN_BY_POSITION);
    }
    return note & CLOSED_BY_POSITION;
}

bool rpi_is_solid(const rp_geometry *geometry) {
    return geometry->kind == RPI_SHAPE
               ? geometry->shape.kind != RP_SHAPE_PLANE
               : geometry->kind == RPI_TRIANGLES && is_closed_mesh(geometry);
}
