#include "meshes.h"

#include "allocator.h"
#include "common/vec3.h"
#include <stdlib.h>

test_mesh mesh_reserve(uint32_t vertices, uint32_t triangles) {
    return (test_mesh){.positions = allocate_zeroed((size_t)vertices * 3 + 1, sizeof(float)),
                       .indices = allocate_zeroed((size_t)triangles * 3 + 1, sizeof(uint32_t))};
}

void mesh_set_vertex(test_mesh *mesh, uint32_t vertex, rp_vec3 position) {
    for (int axis = 0; axis < 3; axis++) {
        mesh->positions[(size_t)vertex * 3 + axis] = (float)vec3_at(position, axis);
    }
}

uint32_t mesh_add_vertex(test_mesh *mesh, rp_vec3 position) {
    mesh_set_vertex(mesh, mesh->vertex_count, position);
    return mesh->vertex_count++;
}

void mesh_add_triangle(test_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = mesh->indices + (size_t)mesh->triangle_count++ * 3;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void mesh_free(test_mesh *mesh) {
    free(mesh->positions);
    free(mesh->indices);
    *mesh = (test_mesh){0};
}

rp_vec3 mesh_vertex(const test_mesh *mesh, uint32_t vertex) {
    return vec3_from_floats(mesh->positions + (size_t)vertex * 3);
}

rp_vec3 mesh_corner(const test_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh_vertex(mesh, mesh->indices[(size_t)triangle * 3 + corner]);
}

rp_mesh_desc mesh_desc(const test_mesh *mesh, uint32_t flags, const rp_host *host) {
    return (rp_mesh_desc){.size = sizeof(rp_mesh_desc),
                          .flags = flags,
                          .vertex_count = mesh->vertex_count,
                          .index_count = mesh->triangle_count * 3,
                          .positions = mesh->positions,
                          .indices = mesh->indices,
                          .host = host};
}

static void add_quad(test_mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh_add_triangle(mesh, a, b, c);
    mesh_add_triangle(mesh, a, c, d);
}

static void add_loose_triangle(test_mesh *mesh, const rp_vec3 corners[3]) {
    uint32_t first = mesh->vertex_count;
    for (int corner = 0; corner < 3; corner++) {
        mesh_add_vertex(mesh, corners[corner]);
    }
    mesh_add_triangle(mesh, first, first + 1, first + 2);
}

/* A ball has 2 * rings vertices on each ring, and so 4 * rings * rings triangles. */
static uint32_t ball_rings(uint32_t triangles) {
    return (uint32_t)max_double(2, round(sqrt(triangles / 4.0)));
}

static void add_ball(test_mesh *mesh, uint32_t rings, double radius, double bumps) {
    uint32_t around = 2 * rings;
    uint32_t top = mesh_add_vertex(mesh, vec3(0, radius, 0));
    for (uint32_t ring = 0; ring < rings; ring++) {
        double down = RP_PI * (ring + 1) / (rings + 1);
        for (uint32_t step = 0; step < around; step++) {
            double turn = 2 * RP_PI * step / around;
            rp_vec3 out = vec3(sin(down) * sin(turn), cos(down), sin(down) * cos(turn));
            double bump = sin(17 * out.x) * sin(13 * out.y + 1) * sin(19 * out.z + 2);
            mesh_add_vertex(mesh, vec3_scale(out, radius * (1 + bumps * bump)));
        }
    }
    uint32_t bottom = mesh_add_vertex(mesh, vec3(0, -radius, 0));
    for (uint32_t ring = 0; ring <= rings; ring++) {
        uint32_t below = top + 1 + ring * around;
        uint32_t above = below - around;
        for (uint32_t step = 0; step < around; step++) {
            uint32_t next = (step + 1) % around;
            if (ring == 0) {
                mesh_add_triangle(mesh, top, below + step, below + next);
            } else if (ring == rings) {
                mesh_add_triangle(mesh, bottom, above + next, above + step);
            } else {
                add_quad(mesh, above + step, below + step, below + next, above + next);
            }
        }
    }
}

test_mesh mesh_ball(uint32_t triangles, double bumps) {
    uint32_t rings = ball_rings(triangles);
    test_mesh mesh = mesh_reserve(2 * rings * rings + 2, 4 * rings * rings);
    add_ball(&mesh, rings, 1, bumps);
    return mesh;
}

test_mesh mesh_stadium(uint32_t triangles) {
    uint32_t fine = ball_rings(triangles);
    uint32_t coarse = ball_rings(triangles / 1000);
    uint32_t squares = fine * fine + coarse * coarse;
    test_mesh mesh = mesh_reserve(2 * squares + 4, 4 * squares);
    add_ball(&mesh, fine, 1, 0.05);
    add_ball(&mesh, coarse, 1e4, 0);
    return mesh;
}

test_mesh mesh_grid(uint32_t cells) {
    uint32_t side = cells + 1;
    test_mesh mesh = mesh_reserve(side * side, 2 * cells * cells);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            uint32_t corner = mesh_add_vertex(&mesh, vec3(x, y, 0));
            if (x < cells && y < cells) {
                add_quad(&mesh, corner, corner + 1, corner + side + 1, corner + side);
            }
        }
    }
    return mesh;
}

test_mesh mesh_soup(test_random *random, uint32_t triangles, double reach) {
    test_mesh mesh = mesh_reserve(3 * triangles, triangles);
    while (mesh.triangle_count < triangles) {
        rp_vec3 centre = random_point(random, 1);
        rp_vec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = vec3_add(centre, random_point(random, reach));
        }
        add_loose_triangle(&mesh, corners);
    }
    return mesh;
}

test_mesh mesh_rods(uint32_t triangles) {
    enum { SIDES = 64 };
    uint32_t rods = triangles / (2 * SIDES) + 1;
    test_mesh mesh = mesh_reserve(rods * 2 * SIDES, rods * 2 * SIDES);
    test_random random = {1};
    for (uint32_t rod = 0; rod < rods; rod++) {
        rp_vec3 centre = random_point(&random, 0.7);
        /* Machines are mostly square, with some braces. */
        rp_vec3 along = rod % 4 < 3 ? vec3_axis((int)(rod % 4)) : random_direction(&random);
        rp_vec3 u = vec3_normalize(vec3_cross(along, random_direction(&random)));
        rp_vec3 v = vec3_cross(along, u);
        double half_length = random_between(&random, 0.05, 0.3);
        uint32_t first = mesh.vertex_count;
        for (uint32_t side = 0; side < SIDES; side++) {
            double turn = 2 * RP_PI * side / SIDES;
            rp_vec3 rim =
                vec3_along(vec3_along(centre, u, 0.005 * cos(turn)), v, 0.005 * sin(turn));
            uint32_t here = mesh_add_vertex(&mesh, vec3_along(rim, along, -half_length));
            uint32_t next = first + 2 * ((side + 1) % SIDES);
            mesh_add_vertex(&mesh, vec3_along(rim, along, half_length));
            add_quad(&mesh, here, next, next + 1, here + 1);
        }
    }
    return mesh;
}

test_mesh mesh_identical(uint32_t triangles) {
    const rp_vec3 corners[3] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    test_mesh mesh = mesh_reserve(3 * triangles, triangles);
    while (mesh.triangle_count < triangles) {
        add_loose_triangle(&mesh, corners);
    }
    return mesh;
}

test_mesh mesh_concentric(uint32_t triangles) {
    test_mesh mesh = mesh_reserve(3 * triangles, triangles);
    test_random random = {2};
    while (mesh.triangle_count < triangles) {
        /* On each axis the corners have -r, 0 and r. */
        rp_vec3 r = random_point(&random, 1);
        const rp_vec3 corners[3] = {{r.x, 0, -r.z}, {-r.x, r.y, 0}, {0, -r.y, r.z}};
        add_loose_triangle(&mesh, corners);
    }
    return mesh;
}

static uint32_t *permutation(test_random *random, uint32_t count) {
    uint32_t *order = allocate_zeroed(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

void mesh_shuffle(test_mesh *mesh, test_random *random) {
    uint32_t *new_vertex = permutation(random, mesh->vertex_count);
    uint32_t *old_triangle = permutation(random, mesh->triangle_count);
    test_mesh shuffled = mesh_reserve(mesh->vertex_count, mesh->triangle_count);
    shuffled.vertex_count = mesh->vertex_count;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        mesh_set_vertex(&shuffled, new_vertex[vertex], mesh_vertex(mesh, vertex));
    }
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *old = mesh->indices + (size_t)old_triangle[triangle] * 3;
        mesh_add_triangle(&shuffled, new_vertex[old[0]], new_vertex[old[1]], new_vertex[old[2]]);
    }
    free(new_vertex);
    free(old_triangle);
    mesh_free(mesh);
    *mesh = shuffled;
}

test_mesh mesh_unweld(const test_mesh *mesh) {
    test_mesh loose = mesh_reserve(3 * mesh->triangle_count, mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const rp_vec3 corners[3] = {mesh_corner(mesh, i, 0), mesh_corner(mesh, i, 1),
                                    mesh_corner(mesh, i, 2)};
        add_loose_triangle(&loose, corners);
    }
    return loose;
}

/* A grid over `across` and twice `up`, facing along across x up. */
static void add_panel(test_mesh *mesh, rp_vec3 corner, rp_vec3 across, rp_vec3 up, uint32_t cells) {
    uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < (cells + 1) * (2 * cells + 1); i++) {
        uint32_t column = i % (cells + 1), row = i / (cells + 1), at = first + i;
        mesh_add_vertex(mesh, vec3_along(vec3_along(corner, across, (double)column / cells), up,
                                         (double)row / cells));
        if (column < cells && row < 2 * cells) {
            mesh_add_triangle(mesh, at, at + 1, at + cells + 2);
            mesh_add_triangle(mesh, at, at + cells + 2, at + cells + 1);
        }
    }
}

test_mesh mesh_block(const rp_vec3 axes[3], uint32_t cells, uint32_t step) {
    uint32_t most = cells + 11 * step + 1;
    test_mesh mesh = mesh_reserve(24 * most * most, 48 * most * most);
    for (uint32_t half = 0; half < 12; half++) {
        uint32_t axis = half / 4, low = half / 2 % 2;
        rp_vec3 across = axes[(axis + 1 + low) % 3], up = axes[(axis + 2 - low) % 3];
        rp_vec3 corner = vec3_along(vec3_along(vec3_scale(up, -1), axes[axis], low ? -1 : 1),
                                    across, half % 2 ? 0 : -1);
        add_panel(&mesh, corner, across, up, cells + half * step);
    }
    return mesh;
}

test_mesh mesh_tube(uint32_t sides, uint32_t bands) {
    const rp_vec3 profile[] = {{1, 0, -1}, {1, 0, 1}, {0.5, 0, 1}, {0.5, 0, -1}};
    uint32_t rings = 4 * bands;
    test_mesh mesh = mesh_reserve(rings * sides, 2 * rings * sides);
    for (uint32_t ring = 0; ring < rings; ring++) {
        rp_vec3 from = profile[ring / bands], to = profile[(ring / bands + 1) % 4];
        rp_vec3 at = vec3_along(from, vec3_sub(to, from), (double)(ring % bands) / bands);
        uint32_t own = ring * sides, next = (ring + 1) % rings * sides;
        for (uint32_t i = 0; i < sides; i++) {
            double angle = 2 * RP_PI * i / sides;
            mesh_add_vertex(&mesh, vec3(at.x * cos(angle), at.x * sin(angle), at.z));
            mesh_add_triangle(&mesh, own + i, own + (i + 1) % sides, next + (i + 1) % sides);
            mesh_add_triangle(&mesh, own + i, next + (i + 1) % sides, next + i);
        }
    }
    return mesh;
}
