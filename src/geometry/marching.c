/* A custom shape as triangles, by marching cubes (Lorensen and Cline, 1987). Rays along the lines
 * of a grid find where the surface crosses the cells' edges. In place of the table of cases, the
 * crossings are joined on each side of a cell, and then to their mean. So a closed shape gives a
 * closed surface. */
#include "geometry/custom.h"
#include "geometry/patches.h"

enum { LINES = RPI_MARCHED_CELLS + 1 };

typedef struct grid {
    rp_vec3 start, cell;
} grid;

typedef struct edge_crossing {
    float share;
    uint32_t face : 30, present : 1, enters : 1; /* as the edge's coordinate rises */
} edge_crossing;

typedef struct block {
    grid grid;
    const uint8_t *first;
    /* By the edge's axis, and its start on the next axis, the one after, and its own. */
    edge_crossing edges[3][LINES][LINES][RPI_MARCHED_CELLS];
} block;

/* It overhangs the bounds unevenly, so that its lines miss their sides and their middle. */
static grid grid_of(const rp_custom_desc *custom) {
    const double before = 0.37, after = 0.41; /* in cells */
    /* Of the longest side, so that flat bounds still have cells with a volume. */
    const double thinnest = 0x1p-10;
    rp_vec3 size = vec3_sub(custom->bounds.max, custom->bounds.min);
    size = vec3_max(size, vec3_scale(vec3(1, 1, 1), thinnest * vec3_largest(size)));
    rp_vec3 cell = vec3_divide(size, RPI_CUSTOM_CELLS - before - after);
    return (grid){vec3_along(custom->bounds.min, cell, -before), cell};
}

static rp_vec3 grid_point(const grid *g, const double at[3]) {
    return vec3_add(g->start, vec3(g->cell.x * at[0], g->cell.y * at[1], g->cell.z * at[2]));
}

rp_box rpi_cells_box(const rp_custom_desc *custom, const rpi_patch *patch) {
    grid g = grid_of(custom);
    const uint8_t *first = patch->first_cell;
    rp_vec3 low = grid_point(&g, (const double[]){first[0], first[1], first[2]});
    return (rp_box){low, vec3_along(low, g.cell, patch->cell_count)};
}

/* Every block sends the same ray along a line, so neighbours agree. Two crossings of one edge
 * cancel. Returns whether there was any. */
static bool cross_line(block *b, const rp_custom_desc *custom, int axis, int u, int v) {
    enum { MOST_HITS = 64 };
    double at[3] = {0, 0, 0};
    at[(axis + 1) % 3] = b->first[(axis + 1) % 3] + u;
    at[(axis + 2) % 3] = b->first[(axis + 2) % 3] + v;
    rp_ray ray = {grid_point(&b->grid, at),
                  vec3_scale(vec3_axis(axis), vec3_at(b->grid.cell, axis)), b->first[axis],
                  b->first[axis] + RPI_MARCHED_CELLS};
    rpi_shape_hit hit;
    int count = 0;
    for (; count < MOST_HITS && rpi_custom_cross(custom, ray, &hit) && hit.t < ray.t_max; count++) {
        int cell = (int)hit.t;
        edge_crossing *edge = &b->edges[axis][u][v][cell - b->first[axis]];
        *edge = (edge_crossing){(float)(hit.t - cell), rpi_min(hit.face, RP_MAX_PRIMITIVES),
                                !edge->present, hit.front};
        ray.t_min = nextafter(hit.t, INFINITY);
    }
    return count > 0;
}

/* Round one side of a cell, counter-clockwise from outside it. Gives a facet, but for its last
 * corner, from each crossing into the shape to the next one out of it. */
static uint32_t join_on_side(const block *b, const int cell[3], int side, rpi_facet *facets) {
    int normal = side / 2, at[3] = {cell[0], cell[1], cell[2]};
    rp_vec3 points[4];
    uint32_t faces[4], count = 0, entering = 0, joined = 0;
    at[normal] += side % 2;
    for (int step = 0; step < 4; step++) {
        int axis = (normal + 1 + (step + side + 1) % 2) % 3;
        bool rising = step < 2;
        at[axis] -= !rising;
        edge_crossing edge = b->edges[axis][at[(axis + 1) % 3]][at[(axis + 2) % 3]][at[axis]];
        if (edge.present) {
            double place[3] = {b->first[0] + at[0], b->first[1] + at[1], b->first[2] + at[2]};
            place[axis] += edge.share;
            entering |= (uint32_t)(edge.enters == rising) << count;
            faces[count] = edge.face;
            points[count++] = grid_point(&b->grid, place);
        }
        at[axis] += rising;
    }
    RPI_EACH_BIT(i, entering) {
        uint32_t next = (i + 1) % count;
        if (!(entering >> next & 1)) {
            facets[joined++] = (rpi_facet){{points[i], points[next]}, .face = faces[i]};
        }
    }
    return joined;
}

bool rpi_march_cells(const rp_custom_desc *custom, const rpi_patch *patch, rpi_facet_taker *take,
                     void *context) {
    enum { ROW = RPI_MARCHED_CELLS };
    block b = {grid_of(custom), .first = patch->first_cell};
    bool crossed = false;
    for (int line = 0; line < 3 * LINES * LINES; line++) {
        crossed |=
            cross_line(&b, custom, line / (LINES * LINES), line / LINES % LINES, line % LINES);
    }
    for (int i = 0; crossed && i < ROW * ROW * ROW; i++) {
        rpi_facet facets[12];
        uint32_t count = 0;
        rp_vec3 mean = {0, 0, 0};
        for (int side = 0; side < 6; side++) {
            count += join_on_side(&b, (const int[]){i % ROW, i / ROW % ROW, i / (ROW * ROW)}, side,
                                  facets + count);
        }
        for (uint32_t n = 0; n < count; n++) {
            mean =
                vec3_along(mean, vec3_add(facets[n].corners[0], facets[n].corners[1]), 0.5 / count);
        }
        for (uint32_t n = 0; n < count; n++) {
            facets[n].corners[2] = mean;
            if (!take(context, &facets[n])) {
                return false;
            }
        }
    }
    return true;
}
