#include "geometry/vertex_map.h"

void rpi_each_primitive_of_node(const rpi_mesh *mesh, const rpi_bvh *bvh, uint32_t node,
                                rpi_number_taker *take, void *context) {
    for (uint32_t slot = 0; slot < bvh->nodes[node].child_count; slot++) {
        uint32_t child = bvh->nodes[node].children[slot], room[RPI_MOST_IN_LEAF];
        for (rpi_run items = child < RPI_LEAF ? (rpi_run){NULL, 0, 0} : rpi_bvh_leaf(bvh, child);
             items.count;) {
            rpi_run run = rpi_mesh_take(mesh, &items, room);
            for (uint32_t i = 0; i < run.count; i++) {
                take(context, rpi_run_item(run, i));
            }
        }
    }
}

typedef struct map_maker {
    rpi_vertex_map *map;
    const rpi_mesh *mesh;
    uint32_t node, link_count;
} map_maker;

static bool map_corners(void *context, uint32_t primitive) {
    map_maker *maker = context;
    uint32_t corners[3];
    rpi_mesh_corners(maker->mesh, primitive, corners);
    for (int i = 0; i < 3; i++) {
        uint32_t *first = &maker->map->firsts[corners[i]];
        if (*first == RPI_NONE) {
            *first = maker->node;
        } else if ((*first < RPI_LEAF ? *first : maker->map->more[*first - RPI_LEAF].node) !=
                   maker->node) {
            maker->map->more[maker->link_count] = (struct rpi_vertex_link){maker->node, *first};
            *first = RPI_LEAF + maker->link_count++;
        }
    }
    return true;
}

static rp_status allocate_filled(uint32_t **words, const rp_host *host, uint32_t count, int byte) {
    RPI_TRY(RPI_GROW(host, *words, (size_t)count + 1));
    memset(*words, byte, ((size_t)count + 1) * sizeof **words);
    return RP_OK;
}

rp_status rpi_vertex_map_make(rpi_vertex_map *map, const rpi_mesh *mesh, const rpi_bvh *bvh,
                              const rp_host *host) {
    enum { MOST_CORNERS_IN_NODE = 3 * RPI_MOST_IN_LEAF * RPI_WIDTH };
    RPI_TRY(allocate_filled(&map->marks, host, bvh->node_count / 32, 0));
    RPI_TRY(allocate_filled(&map->moved, host, mesh->vertex_count / 32, 0));
    RPI_TRY(allocate_filled(&map->firsts, host, mesh->vertex_count, 0xFF));
    for (map_maker maker = {map, mesh, 0, 0}; maker.node < bvh->node_count; maker.node++) {
        RPI_TRY(maker.link_count < RPI_LEAF - MOST_CORNERS_IN_NODE ? RP_OK : RP_ERROR_LIMIT);
        RPI_TRY(RPI_GROW(host, map->more, (size_t)maker.link_count + MOST_CORNERS_IN_NODE));
        rpi_each_primitive_of_node(mesh, bvh, maker.node, map_corners, &maker);
    }
    return RP_OK;
}

void rpi_vertex_map_free(rpi_vertex_map *map, const rp_host *host) {
    rpi_free(host, map->firsts);
    rpi_free(host, map->more);
    rpi_free(host, map->marks);
    rpi_free(host, map->moved);
    *map = (rpi_vertex_map){0};
}

void rpi_vertex_map_mark(rpi_vertex_map *map, const rpi_bvh *bvh, uint32_t vertex) {
    for (uint32_t at = map->firsts[vertex]; at != RPI_NONE;
         at = at < RPI_LEAF ? RPI_NONE : map->more[at - RPI_LEAF].next) {
        uint32_t node = at < RPI_LEAF ? at : map->more[at - RPI_LEAF].node;
        for (; node != RPI_NONE && !(map->marks[node / 32] >> node % 32 & 1);
             node = bvh->nodes[node].parent) {
            map->marks[node / 32] |= 1U << node % 32;
        }
    }
}
