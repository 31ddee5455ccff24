/* A grid of heights. Its BVH holds square tiles of cells. */
#include "geometry/mesh.h"
#include "kernel/meshlet.h"

enum { LONGEST_SIDE = 1 << 24, TILE_SIDE = 4 };

rp_status rpi_heightfield_init(rpi_mesh *mesh, const rp_heightfield_desc *desc) {
    if (!desc->heights) {
        return RP_ERROR_NULL;
    }
    if (desc->columns < 2 || desc->rows < 2) {
        return RP_ERROR_COUNT;
    }
    uint64_t cells = (uint64_t)(desc->columns - 1) * (desc->rows - 1);
    if (desc->columns > LONGEST_SIDE || desc->rows > LONGEST_SIDE ||
        cells > RP_MAX_PRIMITIVES / 2) {
        return RP_ERROR_LIMIT;
    }
    *mesh = (rpi_mesh){.positions = (const char *)desc->heights,
                       .vertex_count = desc->columns * desc->rows,
                       .primitive_count = 2 * (uint32_t)cells,
                       .face_count = (uint32_t)cells,
                       .columns = desc->columns,
                       .kind = RPI_HEIGHTFIELD,
                       .corner_count = 3,
                       .index_step = 3};
    return rpi_read_stride(desc->heights, &mesh->stride, sizeof(float), sizeof(float));
}

/* Vertices, with both ends included. */
typedef struct tile_cells {
    uint32_t left, right, top, bottom;
} tile_cells;

static tile_cells tile_at(const rpi_mesh *mesh, uint32_t tile) {
    uint32_t across = rpi_divide_up(mesh->columns - 1, TILE_SIDE);
    uint32_t left = tile % across * TILE_SIDE, top = tile / across * TILE_SIDE;
    return (tile_cells){left, rpi_min(left + TILE_SIDE, mesh->columns - 1), top,
                        rpi_min(top + TILE_SIDE, mesh->vertex_count / mesh->columns - 1)};
}

static rpi_aabb cell_bounds(const rpi_mesh *mesh, tile_cells cells) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t row = cells.top; row <= cells.bottom; row++) {
        const float *heights = rpi_mesh_position(mesh, row * mesh->columns);
        for (uint32_t column = cells.left; column <= cells.right; column++) {
            float height = heights[column] + heights[column] * 0; /* an infinity becomes NaN */
            low = height < low ? height : low;
            high = height > high ? height : high;
        }
    }
    return low > high ? rpi_aabb_empty()
                      : (rpi_aabb){{(float)cells.left, low, (float)cells.top, 0},
                                   {(float)cells.right, high, (float)cells.bottom, 0}};
}

static void bound_tiles(const void *mesh, rpi_run tiles, rpi_aabb *bounds) {
    for (uint32_t i = 0; i < tiles.count; i++) {
        bounds[i] = cell_bounds(mesh, tile_at(mesh, rpi_run_item(tiles, i)));
    }
}

void rpi_heightfield_items(const rpi_mesh *mesh, rpi_items *items) {
    items->count = rpi_divide_up(mesh->columns - 1, TILE_SIDE) *
                   rpi_divide_up(mesh->vertex_count / mesh->columns - 1, TILE_SIDE);
    items->leaf_size = 1;
    items->bounds = bound_tiles;
}

void rpi_heightfield_bounds(const rpi_mesh *mesh, rpi_run triangles, rpi_aabb *bounds) {
    for (uint32_t i = 0; i < triangles.count; i++) {
        uint32_t corners[3];
        rpi_heightfield_corners(mesh, rpi_run_item(triangles, i), corners);
        rpi_aabb4 around = rpi_aabb4_empty();
        bool finite = true;
        for (int corner = 0; corner < 3; corner++) {
            float4 at = rpi_narrowed(rpi_heightfield_point(mesh, corners[corner]));
            around = rpi_aabb4_add(around, at);
            finite &= rpi_is_finite4(at);
        }
        rpi_aabb4_store(&bounds[i], finite ? around : rpi_aabb4_empty());
    }
}

static uint32_t list_triangles(const rpi_mesh *mesh, tile_cells cells, uint32_t *triangles) {
    uint32_t count = 0;
    for (uint32_t row = cells.top; row < cells.bottom; row++) {
        for (uint32_t half = 2 * cells.left; half < 2 * cells.right; half++) {
            triangles[count++] = 2 * row * (mesh->columns - 1) + half;
        }
    }
    return count;
}

uint32_t rpi_tile_triangles(const rpi_mesh *mesh, uint32_t tile,
                            uint32_t triangles[RPI_MOST_IN_LEAF]) {
    return list_triangles(mesh, tile_at(mesh, tile), triangles);
}

void rpi_tile_meshlet(const rpi_mesh *mesh, uint32_t tile, uint32_t half, uint32_t *record) {
    tile_cells cells = tile_at(mesh, tile);
    cells.top = rpi_min(cells.top + half * TILE_SIDE / 2, cells.bottom);
    cells.bottom = rpi_min(cells.top + TILE_SIDE / 2, cells.bottom);
    uint32_t width = cells.right - cells.left,
             vertex_count = (width + 1) * (cells.bottom - cells.top + 1);
    record[0] = list_triangles(mesh, cells, record + 1) | vertex_count << 8 | RPI_MESHLET_PACKED;

    rpi_aabb bounds = cell_bounds(mesh, cells);
    rpi_meshlet_set_extent(record, rpi_aabb4_load(&bounds));
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    for (uint32_t i = 0; i < meshlet.count; i++) {
        uint32_t corners[3];
        rpi_cell_corners(i / 2 + (i >= 2 * width), width + 1, i % 2, corners);
        for (uint32_t corner = 0; corner < 3; corner++) {
            meshlet.corners[corner * meshlet.count + i] = rpi_corner_byte(corners[corner]);
        }
    }
    for (uint32_t row = cells.top, i = 0; row <= cells.bottom; row++) {
        for (uint32_t column = cells.left; column <= cells.right; column++, i++) {
            meshlet.vertices[i] = row * mesh->columns + column;
            meshlet.rows[i] = (float)column;
            meshlet.rows[vertex_count + i] = *rpi_mesh_position(mesh, meshlet.vertices[i]);
            meshlet.rows[2 * vertex_count + i] = (float)row;
        }
    }
}
