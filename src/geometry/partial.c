/* Following a few vertices that moved, at the cost of the leaves that use them. */
#include "geometry/closure.h"
#include "geometry/index.h"

static bool has_bit(const uint32_t *bits, uint32_t index) {
    return bits[index / 32] >> index % 32 & 1;
}

/* From `node` on. A node comes after its children, so this goes from the bottom up. */
static uint32_t next_marked(const rpi_index *index, uint32_t node) {
    while (node < index->built.node_count && !has_bit(index->map.marks, node)) {
        node += index->map.marks[node / 32] >> node % 32 ? 1 : 32 - node % 32;
    }
    return node < index->built.node_count ? node : RPI_NONE;
}

static bool refit_marked(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    rpi_bvh *bvh = &index->built;
    rpi_items items = rpi_mesh_items(&geometry->mesh);
    items.most_in_slab =
        RPI_WIDTH * RPI_WIDTH; /* a larger slab would cost more than all the rest */
    bool fits = true;
    for (uint32_t node = next_marked(index, 0); node != RPI_NONE;
         node = next_marked(index, node + 1)) {
        bool counted = index->stage == RPI_FINISHED || node < index->cursor;
        double before = rpi_aabb4_perimeter(rpi_aabb4_load(&bvh->nodes[node].bounds));
        fits &= rpi_bvh_refit_node(bvh, &items, node);
        index->perimeters +=
            counted ? rpi_aabb4_perimeter(rpi_aabb4_load(&bvh->nodes[node].bounds)) - before : 0;
    }
    return rpi_bvh_refit_root(bvh, &items) && fits;
}

static bool mark_triangle(void *context, uint32_t triangle) {
    rp_geometry *geometry = context;
    uint32_t corners[3];
    rpi_mesh_corners(&geometry->mesh, triangle, corners);
    rpi_vertex_map_mark(&geometry->index->map, &geometry->bvh, corners[0]);
    return true;
}

static bool mend_if_moved(void *context, uint32_t triangle) {
    rp_geometry *geometry = context;
    const uint32_t *moved = geometry->index->map.moved;
    uint32_t corners[3];
    rpi_mesh_corners(&geometry->mesh, triangle, corners);
    if (has_bit(moved, corners[0]) || has_bit(moved, corners[1]) || has_bit(moved, corners[2])) {
        rpi_edge_table_mend(&geometry->index->edges, &geometry->mesh, &geometry->bvh, triangle,
                            mark_triangle, geometry);
    }
    return true;
}

static void mend_edge_table(rp_geometry *geometry, rpi_run vertices) {
    rpi_index *index = geometry->index;
    for (uint32_t i = 0; i < vertices.count; i++) {
        index->map.moved[rpi_run_item(vertices, i) / 32] |= 1U << rpi_run_item(vertices, i) % 32;
    }
    for (uint32_t node = next_marked(index, 0); node != RPI_NONE;
         node = next_marked(index, node + 1)) {
        rpi_each_primitive_of_node(&geometry->mesh, &geometry->bvh, node, mend_if_moved, geometry);
    }
    for (uint32_t node = next_marked(index, 0); node != RPI_NONE;
         node = next_marked(index, node + 1)) {
        rpi_edge_table_grade(&index->edges, &geometry->mesh, &geometry->bvh, node);
    }
    for (uint32_t i = 0; i < vertices.count; i++) {
        index->map.moved[rpi_run_item(vertices, i) / 32] = 0;
    }
}

static void follow_with_hull(rp_geometry *geometry, rpi_run vertices) {
    rpi_hull hull = rpi_hull_around(rpi_geometry_bounds(geometry));
    hull.swell = geometry->hull.swell;
    bool same_box = rpi_hulls_equal(&hull, &geometry->hull);
    hull.swell = same_box
                     ? fminf(fmaxf(rpi_hull_swell(&hull, &geometry->mesh, vertices), hull.swell),
                             RPI_GREATEST_SWELL)
                     : RPI_GREATEST_SWELL;
    geometry->hull = hull;
}

static bool has_vertex_map(rp_geometry *geometry) {
    rpi_index *index = geometry->index;
    if (!index->map.firsts &&
        rpi_vertex_map_make(&index->map, &geometry->mesh, &index->built, geometry->host) != RP_OK) {
        rpi_vertex_map_free(&index->map, geometry->host);
    }
    return index->map.firsts != NULL;
}

void rpi_index_moved_some(rp_geometry *geometry, rpi_run vertices) {
    enum { VERTICES_PER_MOVED = 16 }; /* with fewer, one pass over all is as quick */
    rpi_index *index = geometry->index;
    rpi_mesh *mesh = &geometry->mesh;
    if (!index || !index->built.node_count ||
        vertices.count > mesh->vertex_count / VERTICES_PER_MOVED || !has_vertex_map(geometry)) {
        rpi_index_moved(geometry);
        return;
    }
    for (uint32_t i = 0; i < vertices.count; i++) {
        mesh->all_finite &= vec3_finite(rpi_mesh_point(mesh, rpi_run_item(vertices, i)));
        rpi_vertex_map_mark(&index->map, &index->built, rpi_run_item(vertices, i));
    }
    rpi_forget_closure(geometry);
    bool fits = refit_marked(geometry);
    if (!rpi_index_still_suits(geometry, fits, index->stage == RPI_FINISHED)) {
        rpi_index_moved(geometry);
        return;
    }
    if (index->stage == RPI_FINISHED) {
        geometry->bvh = index->built;
        follow_with_hull(geometry, vertices);
    } else {
        rpi_index_use_coarse(geometry);
    }
    if (index->edges.stage == RPI_TABLE_READY) {
        mend_edge_table(geometry, vertices);
    } else {
        rpi_index_restart_edges(geometry);
    }
    memset(index->map.marks, 0, rpi_block_bytes(index->map.marks));
}
