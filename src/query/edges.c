/* Faces meet where the ends of a side have equal positions, so the BVH finds a side's neighbours.
 */
#include "query/edges.h"

#include "kernel/traverse_box.h"

/* Radians. Rounding must not make a crease of a fold that is exactly at the angle, or of none at 0.
 */
#define ANGLE_SLACK 0x1p-40

/* ---- One side ---- */

typedef struct neighbourhood {
    const rpi_primitive *triangle;
    rp_vec3 ends[2];
    double crease_angle;
    bool is_diagonal, is_shared, is_creased;
} neighbourhood;

/* A polygon with corners in line has triangles with no area, which borrow a sibling's normal. */
static rp_vec3 face_normal(const rpi_primitive *triangle) {
    enum { FARTHEST_SIBLING = 64 };
    const rpi_mesh *mesh = triangle->instance->mesh;
    rp_vec3 normal = rpi_primitive_normal(triangle);
    for (uint32_t i = 2; vec3_largest(normal) == 0 && i < 2 * FARTHEST_SIBLING; i++) {
        uint32_t other = i % 2 ? triangle->number - i / 2 : triangle->number + i / 2;
        rpi_primitive sibling;
        if (other < mesh->primitive_count &&
            rpi_mesh_face(mesh, other) == rpi_mesh_face(mesh, triangle->number) &&
            rpi_primitive_fetch(&sibling, triangle->instance, other)) {
            normal = rpi_primitive_normal(&sibling);
        }
    }
    return vec3_normalize(normal);
}

static bool has_ends(const rpi_mesh *mesh, uint32_t triangle, const rp_vec3 ends[2]) {
    uint32_t corners[3];
    rpi_mesh_corners(mesh, triangle, corners);
    int first = 0, second = 0;
    for (int i = 0; i < 3; i++) {
        rp_vec3 corner = rpi_mesh_point(mesh, corners[i]);
        first += vec3_equal(corner, ends[0]);
        second += vec3_equal(corner, ends[1]);
    }
    return first == 1 && second == 1;
}

static void meet_neighbour(neighbourhood *around, uint32_t number) {
    const rpi_instance *instance = around->triangle->instance;
    rpi_primitive other;
    if (number == around->triangle->number || !has_ends(instance->mesh, number, around->ends) ||
        !rpi_primitive_fetch(&other, instance, number)) {
        return;
    }
    around->is_diagonal |= rpi_mesh_face(instance->mesh, number) ==
                           rpi_mesh_face(instance->mesh, around->triangle->number);
    if (around->crease_angle >= 0) {
        rp_vec3 own = face_normal(around->triangle), theirs = face_normal(&other);
        around->is_shared |= vec3_largest(theirs) > 0;
        around->is_creased |= vec3_largest(theirs) > 0 &&
                              atan2(vec3_length(vec3_cross(own, theirs)), vec3_dot(own, theirs)) >
                                  around->crease_angle + ANGLE_SLACK;
    }
}

static bool meet_neighbours(void *context, rpi_run items) {
    neighbourhood *around = context;
    while (items.count) {
        uint32_t room[RPI_MOST_IN_LEAF];
        rpi_run run = rpi_mesh_take(around->triangle->instance->mesh, &items, room);
        for (uint32_t i = 0; i < run.count; i++) {
            meet_neighbour(around, rpi_run_item(run, i));
        }
    }
    return !around->is_diagonal;
}

bool rpi_side_is_edge(const rpi_query *query, const rpi_primitive *triangle, int side,
                      double crease_angle) {
    const rpi_instance *instance = triangle->instance;
    neighbourhood around = {triangle,     {triangle->local[side], triangle->local[(side + 1) % 3]},
                            crease_angle, false,
                            false,        false};
    if (vec3_equal(around.ends[0], around.ends[1])) {
        return false;
    }
    if (!instance->mesh) {
        return side != 2 &&
               !(instance->geometry->shape.kind == RP_SHAPE_BOX && crease_angle >= RP_PI / 2);
    }
    if (crease_angle < 0 && !instance->mesh->faces && instance->geometry->kind != RPI_HEIGHTFIELD) {
        return true;
    }
    if (crease_angle >= 0 && vec3_largest(face_normal(triangle)) == 0) {
        return false;
    }
    const rpi_bvh *bvh = rpi_bvh_of(query, instance->slot, instance->geometry);
    rpi_traverse_box(bvh, bvh->root, vec3_max(around.ends[0], around.ends[1]),
                     vec3_min(around.ends[0], around.ends[1]), meet_neighbours, &around);
    return !around.is_diagonal && (!around.is_shared || around.is_creased);
}

/* ---- A whole box ----
 * It has no crease if the normals of the triangles in it lie within a cone of that angle, and each
 * of their sides in it is also run through the other way. For the second, a hash of each side that
 * changes its sign with its direction must sum to 0, which a border does with a chance of 2^-64. */

typedef struct smoothness {
    const rpi_instance *instance;
    rp_box box;
    rp_vec3 cofactors[3]; /* take a normal to the world */
    rp_vec3 axis;         /* the first normal; zero before */
    double least_cosine_squared;
    uint64_t sum;
    uint32_t triangle_count;
} smoothness;

static uint64_t hash_of_point(rp_vec3 point) {
    uint64_t hash =
        (rpi_bits_of((float)point.x + 0.0F) | (uint64_t)rpi_bits_of((float)point.y + 0.0F) << 32) *
        UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32 ^ rpi_bits_of((float)point.z + 0.0F)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 29;
}

static bool add_smooth_triangle(smoothness *test, uint32_t number) {
    const rpi_mesh *mesh = test->instance->mesh;
    uint32_t vertices[3], within = 0;
    rp_vec3 corners[3];
    rpi_mesh_corners(mesh, number, vertices);
    for (int i = 0; i < 3; i++) {
        corners[i] = rpi_mesh_point(mesh, vertices[i]);
        within |= (uint32_t)vec3_equal(vec3_max(vec3_min(corners[i], test->box.max), test->box.min),
                                       corners[i])
                  << i;
    }
    if (!(within & (within - 1))) {
        return true;
    }
    const uint64_t hashes[3] = {hash_of_point(corners[0]), hash_of_point(corners[1]),
                                hash_of_point(corners[2])};
    if (hashes[0] == hashes[1] || hashes[1] == hashes[2] || hashes[2] == hashes[0]) {
        return !mesh->faces; /* it has no area, and no face to lend it a normal */
    }
    for (int i = 0; i < 3; i++) {
        uint64_t from = hashes[i], to = hashes[(i + 1) % 3];
        test->sum += within >> i & within >> (i + 1) % 3 & 1
                         ? from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32)
                         : 0;
    }
    rp_vec3 normal = rpi_rows_times(test->cofactors, vec3_cross(vec3_sub(corners[1], corners[0]),
                                                                vec3_sub(corners[2], corners[0])));
    test->axis = vec3_largest(test->axis) > 0 ? test->axis : vec3_normalize(normal);
    double along = vec3_dot(normal, test->axis);
    return along > 0 && along * along > test->least_cosine_squared * vec3_dot(normal, normal);
}

static bool add_smooth_triangles(void *context, rpi_run items) {
    smoothness *test = context;
    bool smooth = true;
    while (items.count && smooth) {
        uint32_t room[RPI_MOST_IN_LEAF];
        rpi_run run = rpi_mesh_take(test->instance->mesh, &items, room);
        test->triangle_count += run.count;
        for (uint32_t i = 0; i < run.count && smooth; i++) {
            smooth = add_smooth_triangle(test, rpi_run_item(run, i));
        }
    }
    return smooth;
}

uint32_t rpi_cull_smooth(const rpi_query *query, const rpi_instance *instance, double crease_angle,
                         rpi_boxes *boxes, const rpi_node *node) {
    enum { MOST_TRIANGLES = 8192, TRIANGLES_PER_RAY = 32 };
    const double cosine_slack =
        0x1p-30; /* far more than the rounding of a normal that has an area */
    const rpi_bvh *bvh = rpi_bvh_of(query, instance->slot, instance->geometry);
    const rpi_affine *t = &instance->transform;
    if (bvh->run_length || instance->flat || !instance->mesh->all_finite ||
        node->item_count > MOST_TRIANGLES * node->child_count) {
        return 0;
    }
    rp_vec3 x = vec3_cross(t->y, t->z), y = vec3_cross(t->z, t->x), z = vec3_cross(t->x, t->y);
    smoothness test = {.instance = instance,
                       .cofactors = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}},
                       .least_cosine_squared = (1 + cos(crease_angle)) / 2 + cosine_slack};
    RPI_EACH_BIT(i, boxes->wanted) {
        rp_vec3 centre = vec3_add(
            boxes->origin, vec3(boxes->centre[0][i], boxes->centre[1][i], boxes->centre[2][i]));
        rp_vec3 half = {boxes->half[0][i], boxes->half[1][i], boxes->half[2][i]};
        test.box = (rp_box){vec3_sub(centre, half), vec3_add(centre, half)};
        test.axis = vec3(0, 0, 0);
        test.sum = 0;
        boxes->wanted ^= (uint32_t)(rpi_traverse_box(bvh, bvh->root, test.box.min, test.box.max,
                                                     add_smooth_triangles, &test) &&
                                    !test.sum)
                         << i;
    }
    return test.triangle_count / TRIANGLES_PER_RAY;
}
