#include "geometry/edges.h"

#include "kernel/traverse_box.h"

rpi_adjacency rpi_adjacency_of(const rpi_mesh *mesh, const rpi_bvh *bvh, const uint32_t *mates,
                               const rpi_affine *transform) {
    double size = max_double(max_double(vec3_largest(transform->x), vec3_largest(transform->y)),
                             vec3_largest(transform->z));
    double scale = 1 / rpi_power_of_two_below(
                           max_double(size, DBL_MIN)); /* exact, and keeps products in range */
    rp_vec3 a = vec3_scale(transform->x, scale), b = vec3_scale(transform->y, scale),
            c = vec3_scale(transform->z, scale);
    rp_vec3 x = vec3_cross(b, c), y = vec3_cross(c, a), z = vec3_cross(a, b);
    return (rpi_adjacency){mesh, bvh, mates, {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

typedef struct mate_search {
    const rpi_mesh *mesh;
    rpi_number_taker *take;
    void *context;
    uint32_t own;
    rp_vec3 from, to;
} mate_search;

static bool take_mates(void *context, rpi_run items) {
    const mate_search search = *(const mate_search *)context;
    const rpi_mesh mesh = *search.mesh;
    for (uint32_t room[RPI_MOST_IN_LEAF]; items.count;) {
        rpi_run run = rpi_mesh_take(search.mesh, &items, room);
        for (uint32_t i = 0; i < run.count; i++) {
            uint32_t triangle = rpi_run_item(run, i), vertices[3];
            rpi_mesh_corners(&mesh, triangle, vertices);
            /* One of any two corners of a mate is at an end, and x alone rules out most. */
            double a = rpi_mesh_point(&mesh, vertices[0]).x,
                   b = rpi_mesh_point(&mesh, vertices[1]).x;
            bool may_be = (a == search.from.x) | (a == search.to.x) | (b == search.from.x) |
                          (b == search.to.x);
            rp_vec3 corners[3];
            int side =
                may_be && triangle != search.own && rpi_triangle_corners(&mesh, triangle, corners)
                    ? rpi_side_between(corners, search.from, search.to)
                    : -1;
            if (side >= 0 && !search.take(search.context, 3 * triangle + (uint32_t)side)) {
                return false;
            }
        }
    }
    return true;
}

bool rpi_each_mate(const rpi_adjacency *around, uint32_t side, rpi_number_taker *take,
                   void *context) {
    if (around->mates && around->mates[side] != RPI_ASK_BVH) {
        return around->mates[side] == RPI_NO_MATE || take(context, around->mates[side]);
    }
    rp_vec3 corners[3];
    bool finite = rpi_triangle_corners(around->mesh, side / 3, corners);
    mate_search search = {around->mesh,           take, context, side / 3, corners[side % 3],
                          corners[(side + 1) % 3]};
    return !finite ||
           rpi_traverse_box(around->bvh, around->bvh->root, vec3_max(search.from, search.to),
                            vec3_min(search.from, search.to), take_mates, &search);
}

typedef struct side_search {
    const rpi_mesh *mesh;
    rpi_side_taker *take;
    void *context;
    float4 low, high;
} side_search;

/* A bit for each face of the search's box that a point is beyond. */
RPI_INLINE uint32_t outcode_of(const side_search *search, rp_vec3 point) {
    float4 at = rpi_narrowed(point);
    return ~(float4_at_most(search->low, at) | float4_at_most(at, search->high) << 4) & 0x77;
}

static bool take_near_sides(void *context, rpi_run items) {
    const side_search search = *(const side_search *)context;
    const rpi_mesh mesh = *search.mesh;
    for (uint32_t room[RPI_MOST_IN_LEAF]; items.count;) {
        rpi_run run = rpi_mesh_take(search.mesh, &items, room);
        for (uint32_t i = 0; i < run.count; i++) {
            uint32_t primitive = rpi_run_item(run, i);
            rp_vec3 corners[3];
            bool finite = rpi_triangle_corners(&mesh, primitive, corners);
            const uint32_t codes[3] = {outcode_of(&search, corners[0]),
                                       outcode_of(&search, corners[1]),
                                       outcode_of(&search, corners[2])};
            if (!finite || codes[0] & codes[1] & codes[2]) {
                continue;
            }
            for (uint32_t n = 0; n < rpi_side_count(&mesh); n++) {
                if (!(codes[n] & codes[(n + 1) % 3]) &&
                    !search.take(search.context, 3 * primitive + n, corners[n],
                                 corners[(n + 1) % 3])) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool rpi_each_side_near(const rpi_adjacency *around, rp_vec3 from, rp_vec3 to, double margin,
                        rpi_side_taker *take, void *context) {
    rp_vec3 pad = {margin, margin, margin}, low = vec3_sub(vec3_min(from, to), pad),
            high = vec3_add(vec3_max(from, to), pad);
    side_search search = {around->mesh, take, context, rpi_narrowed(low), rpi_narrowed(high)};
    return rpi_traverse_box(around->bvh, around->bvh->root, low, high, take_near_sides, &search);
}

RPI_INLINE rp_vec3 area_vector_of(const rpi_adjacency *around, uint32_t triangle) {
    rp_vec3 corners[3];
    if (!rpi_triangle_corners(around->mesh, triangle, corners)) {
        return vec3(0, 0, 0);
    }
    return rpi_rows_times(around->cofactors, vec3_cross(vec3_sub(corners[1], corners[0]),
                                                        vec3_sub(corners[2], corners[0])));
}

rp_vec3 rpi_triangle_normal(const rpi_adjacency *around, uint32_t triangle) {
    return vec3_normalize(area_vector_of(around, triangle));
}

bool rpi_is_plainly_smooth(const rpi_adjacency *around, uint32_t side, double smooth) {
    const double slack = 0x1p-40; /* far more than the rounding of a cosine */
    if (!around->mates || around->mates[side] >= RPI_ASK_BVH) {
        return false;
    }
    rp_vec3 own = area_vector_of(around, side / 3),
            other = area_vector_of(around, around->mates[side] / 3);
    double along = vec3_dot(own, other), cosine = max_double(1 - smooth * smooth / 2, 0) + slack;
    double squares = vec3_dot(own, own) * vec3_dot(other, other);
    return along > 0 && squares > DBL_MIN / DBL_EPSILON &&
           along * along > cosine * cosine * squares;
}

rp_vec3 rpi_face_normal(const rpi_adjacency *around, uint32_t triangle) {
    enum { FARTHEST_SIBLING = 64 };
    const rpi_mesh *mesh = around->mesh;
    rp_vec3 normal = rpi_triangle_normal(around, triangle);
    for (uint32_t i = 2; vec3_largest(normal) == 0 && mesh->faces && i < 2 * FARTHEST_SIBLING;
         i++) {
        uint32_t other = i % 2 ? triangle - i / 2 : triangle + i / 2;
        if (other < mesh->primitive_count && mesh->faces[other] == mesh->faces[triangle]) {
            normal = rpi_triangle_normal(around, other);
        }
    }
    return normal;
}

typedef struct fold_search {
    const rpi_adjacency *around;
    uint32_t face;
    rp_vec3 normal; /* zero if no fold is measured */
    double fold;    /* negative until a mate has a normal */
} fold_search;

static bool meet_mate(void *context, uint32_t mate) {
    fold_search *search = context;
    if (rpi_mesh_face(search->around->mesh, mate / 3) == search->face) {
        return false;
    }
    rp_vec3 theirs = vec3_largest(search->normal) > 0 ? rpi_face_normal(search->around, mate / 3)
                                                      : search->normal;
    search->fold = vec3_largest(theirs) > 0
                       ? max_double(vec3_length(vec3_sub(theirs, search->normal)), search->fold)
                       : search->fold;
    return true;
}

static bool has_length(const rpi_mesh *mesh, uint32_t side) {
    rp_vec3 corners[3];
    return rpi_triangle_corners(mesh, side / 3, corners) &&
           !vec3_equal(corners[side % 3], corners[(side + 1) % 3]);
}

bool rpi_side_is_edge(const rpi_adjacency *around, uint32_t side) {
    const rpi_mesh *mesh = around->mesh;
    return has_length(mesh, side) &&
           ((!mesh->faces && mesh->kind != RPI_HEIGHTFIELD) || mesh->corner_count == 2 ||
            rpi_each_mate(around, side, meet_mate,
                          &(fold_search){around, rpi_mesh_face(mesh, side / 3), {0, 0, 0}, -1}));
}

double rpi_side_fold(const rpi_adjacency *around, uint32_t side) {
    if (around->mesh->corner_count == 2) {
        return has_length(around->mesh, side) ? RPI_BORDER_FOLD : 0;
    }
    fold_search search = {around, rpi_mesh_face(around->mesh, side / 3),
                          rpi_face_normal(around, side / 3), -1};
    if (vec3_largest(search.normal) == 0 || !has_length(around->mesh, side) ||
        !rpi_each_mate(around, side, meet_mate, &search)) {
        return 0;
    }
    return search.fold < 0 ? RPI_BORDER_FOLD : search.fold;
}
