#include "query/edges.h"

#include "geometry/index.h"
#include "kernel/meshlet.h"
#include "kernel/traverse_box.h"

rpi_adjacency rpi_instance_adjacency(const rpi_query *query, const rpi_instance *instance) {
    const rpi_edge_table *table = rpi_edge_table_of(instance->geometry);
    return rpi_adjacency_of(instance->mesh, rpi_bvh_of(query, instance->slot, instance->geometry),
                            table ? table->mates : NULL, &instance->transform);
}

bool rpi_side_counts(const rpi_query *query, const rpi_primitive *triangle, int side,
                     double smooth) {
    const rpi_instance *instance = triangle->instance;
    if (!instance->mesh) { /* side 2 is the diagonal of a quad, and a box's faces are square */
        return side != 2 && !vec3_equal(triangle->local[side], triangle->local[side + 1]) &&
               !(instance->geometry->shape.kind == RP_SHAPE_BOX && smooth >= sqrt(2));
    }
    rpi_adjacency around = rpi_instance_adjacency(query, instance);
    return rpi_side_exceeds(&around, 3 * triangle->number + (uint32_t)side, smooth);
}

/* ---- With an edge table ---- */

/* No fold grows by more than the ratio of the most to the least that a transform stretches normals.
 * Gershgorin's discs bound the squares of those, and so do the trace and the determinant. */
static double greatest_stretch_ratio(const rp_vec3 rows[3]) {
    double most = 0, least = INFINITY, trace = 0,
           determinant = vec3_dot(rows[0], vec3_cross(rows[1], rows[2]));
    for (int i = 0; i < 3; i++) {
        rp_vec3 products = rpi_rows_times(rows, rows[i]);
        most = max_double(vec3_magnitude(products), most);
        least = min_double(2 * vec3_at(products, i) - vec3_magnitude(products), least);
        trace += vec3_at(products, i);
    }
    return sqrt(most / max_double(least, 4 * determinant * determinant / (trace * trace)));
}

static uint32_t sharp_children(const rpi_adjacency *around, const uint8_t sharpness[RPI_WIDTH],
                               double smooth) {
    uint32_t least = rpi_sharpness_of(smooth / greatest_stretch_ratio(around->cofactors) *
                                      (1 - RPI_BOX_SLACK)),
             sharp = 0;
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        sharp |= (uint32_t)(sharpness[i] >= least) << i;
    }
    return sharp;
}

/* ---- Without one ----
 * A box has no crease if the normals of the triangles in it lie within a cone of that angle, and
 * each of their sides in it is also run through the other way. For the second, a hash of each side
 * that changes its sign with its direction must sum to 0, which a border does with a chance of
 * 2^-64. */

typedef struct smoothness {
    rpi_adjacency around;
    double least_cosine_squared;
    uint32_t triangle_count;
    float4 low, high;
    rp_vec3 axis; /* the first normal */
    bool has_axis, is_turned;
    uint64_t sum;
} smoothness;

/* A meshlet's vertices, each read once. */
typedef struct smooth_vertices {
    rp_vec3 points[RPI_WIDTH];
    uint64_t hashes[RPI_WIDTH];
    uint32_t within, finite;
} smooth_vertices;

RPI_INLINE bool add_smooth_triangle(smoothness *test, const smooth_vertices *vertices,
                                    const uint32_t corners[3]) {
    uint32_t all = 1U << corners[0] | 1U << corners[1] | 1U << corners[2],
             within = vertices->within & all;
    if (all & ~vertices->finite || !(within & (within - 1))) {
        return true;
    }
    const uint64_t hashes[3] = {vertices->hashes[corners[0]], vertices->hashes[corners[1]],
                                vertices->hashes[corners[2]]};
    if (hashes[0] == hashes[1] || hashes[1] == hashes[2] || hashes[2] == hashes[0]) {
        return !test->around.mesh->faces; /* it has no area, and no face to lend it a normal */
    }
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        uint64_t from = hashes[i], to = hashes[(i + 1) % 3];
        test->sum += (within >> corners[i] & within >> corners[(i + 1) % 3] & 1) *
                     (from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32));
    }
    rp_vec3 first = vertices->points[corners[0]];
    rp_vec3 normal = vec3_cross(vec3_sub(vertices->points[corners[1]], first),
                                vec3_sub(vertices->points[corners[2]], first));
    normal = test->is_turned ? rpi_rows_times(test->around.cofactors, normal) : normal;
    if (RPI_UNLIKELY(!test->has_axis)) {
        test->axis = vec3_normalize(normal);
        test->has_axis = true;
    }
    double along = vec3_dot(normal, test->axis);
    return along > 0 && along * along > test->least_cosine_squared * vec3_dot(normal, normal);
}

static bool add_smooth_meshlet(smoothness *given, uint32_t *record) {
    smoothness test = *given;
    const rpi_mesh mesh = *test.around.mesh;
    const rpi_meshlet meshlet = rpi_meshlet_at(record);
    smooth_vertices vertices;
    vertices.within = vertices.finite = 0;
    for (uint32_t i = 0; i < meshlet.vertex_count; i++) {
        rp_vec3 point = vertices.points[i] = rpi_mesh_point(&mesh, meshlet.vertices[i]);
        float4 at = rpi_narrowed(point);
        vertices.within |=
            (uint32_t)((float4_at_most(test.low, at) & float4_at_most(at, test.high)) == 15) << i;
        vertices.finite |= (uint32_t)(mesh.all_finite || vec3_finite(point)) << i;
        vertices.hashes[i] = rpi_hash_of_point(point);
    }
    bool smooth = true;
    for (uint32_t i = 0; i < meshlet.count && vertices.within; i++) {
        const uint32_t corners[3] = {rpi_meshlet_corner(&meshlet, i, 0),
                                     rpi_meshlet_corner(&meshlet, i, 1),
                                     rpi_meshlet_corner(&meshlet, i, 2)};
        smooth &= add_smooth_triangle(&test, &vertices, corners);
    }
    test.triangle_count += meshlet.count;
    *given = test;
    return smooth;
}

static bool add_smooth_leaf(void *context, rpi_run items) {
    smoothness *test = context;
    const rpi_bvh *bvh = test->around.bvh;
    if (!bvh->run_length) {
        return add_smooth_meshlet(test, bvh->leaves + (items.order - bvh->leaves));
    }
    bool smooth = true;
    uint32_t record[RPI_MESHLET_WORDS];
    for (uint32_t i = 0; smooth && rpi_mesh_meshlet(test->around.mesh, items, i, record); i++) {
        smooth = add_smooth_meshlet(test, record);
    }
    return smooth;
}

uint32_t rpi_cull_smooth(const rpi_query *query, const rpi_instance *instance, double smooth,
                         rpi_boxes *boxes, const rpi_node *node) {
    enum { MOST_TRIANGLES = 8192, TRIANGLES_PER_RAY = 32 };
    /* Far more than the rounding of a normal that has an area. */
    const double cosine_slack = 0x1p-30;
    const rpi_edge_table *table = rpi_edge_table_of(instance->geometry);
    smoothness test = {rpi_instance_adjacency(query, instance),
                       .least_cosine_squared = 1 - smooth * smooth / 4 + cosine_slack,
                       .is_turned = !(instance->object->flags & RPI_ONLY_MOVES)};
    if (table && !instance->flat) {
        boxes->wanted &=
            sharp_children(&test.around, table->sharpness[node - test.around.bvh->nodes], smooth);
    }
    if (table || !rpi_is_indexed(instance->geometry) ||
        node->item_count > MOST_TRIANGLES * node->child_count) {
        return 0;
    }
    RPI_EACH_BIT(i, boxes->wanted) {
        rp_vec3 centre = vec3_add(
            boxes->origin, vec3(boxes->centre[0][i], boxes->centre[1][i], boxes->centre[2][i]));
        rp_vec3 half = {boxes->half[0][i], boxes->half[1][i], boxes->half[2][i]};
        rpi_aabb box = rpi_aabb_from((rpi_aabb4){test.low = rpi_narrowed(vec3_sub(centre, half)),
                                                 test.high = rpi_narrowed(vec3_add(centre, half))});
        test.has_axis = false;
        test.sum = 0;
        boxes->wanted ^=
            (uint32_t)(rpi_traverse_box(test.around.bvh, test.around.bvh->root,
                                        vec3_from_floats(box.low), vec3_from_floats(box.high),
                                        add_smooth_leaf, &test) &&
                       !test.sum)
            << i;
    }
    return test.triangle_count / TRIANGLES_PER_RAY;
}
