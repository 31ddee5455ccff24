/* A random mesh with flat sides, creases, holes and fins, and which of its sides meet, by comparing
 * every pair. */
#ifndef FEATURES_TERRAIN_H
#define FEATURES_TERRAIN_H

#include "support/scenes.h"
#include <raypick/matrix.h>

enum { CELLS = 7, MOST_TRIANGLES = 3 * CELLS * CELLS, MOST_SIDES = 3 * MOST_TRIANGLES };

typedef struct terrain {
    test_scene scene;
    test_mesh mesh;
    rp_mat4 transform;
    rp_id id;
    uint32_t faces[MOST_TRIANGLES];
    rp_vec3 normals[MOST_TRIANGLES];
} terrain;

static inline rp_vec3 side_end(const terrain *land, uint32_t side, uint32_t end) {
    return mesh_corner(&land->mesh, side / 3, (side + end) % 3);
}

static inline bool have_equal_ends(const terrain *land, uint32_t side, uint32_t other) {
    bool same = vec3_equal(side_end(land, side, 0), side_end(land, other, 0));
    return vec3_equal(side_end(land, side, 0), side_end(land, other, !same)) &&
           vec3_equal(side_end(land, side, 1), side_end(land, other, same));
}

static inline double angle_between(rp_vec3 a, rp_vec3 b) {
    return atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

/* The greatest angle to a face that meets it: INFINITY at a border, and -1 for a diagonal. */
static inline double angle_at_side(const terrain *land, uint32_t side) {
    double greatest = -1;
    for (uint32_t other = 0; other < 3 * land->mesh.triangle_count; other++) {
        if (other != side && have_equal_ends(land, side, other)) {
            if (land->faces[other / 3] == land->faces[side / 3]) {
                return -1;
            }
            greatest =
                fmax(angle_between(land->normals[side / 3], land->normals[other / 3]), greatest);
        }
    }
    return greatest < 0 ? INFINITY : greatest;
}

/* Each cell is a plane, so that it can be one face. */
static inline void add_cells(terrain *land, test_random *random) {
    double rises[2][CELLS + 1] = {{0}};
    for (int i = 0; i < 2 * CELLS; i++) {
        rises[i % 2][i / 2 + 1] =
            rises[i % 2][i / 2] + (random_one_in(random, 2) ? 0 : random_below(random, 8) / 8.0);
    }
    test_mesh *mesh = &land->mesh;
    for (uint32_t i = 0; i < (CELLS + 1) * (CELLS + 1); i++) {
        uint32_t x = i % (CELLS + 1), y = i / (CELLS + 1);
        mesh_add_vertex(mesh, vec3(x, y, rises[0][x] - rises[1][y]));
    }
    for (uint32_t cell = 0; cell < CELLS * CELLS; cell++) {
        uint32_t at = cell + cell / CELLS;
        if (!random_one_in(random, 5)) {
            land->faces[mesh->triangle_count] = land->faces[mesh->triangle_count + 1] = 2 * cell;
            mesh_add_triangle(mesh, at, at + 1, at + CELLS + 2);
            mesh_add_triangle(mesh, at, at + CELLS + 2, at + CELLS + 1);
        }
        if (random_one_in(random, 12)) {
            land->faces[mesh->triangle_count] = 2 * cell + 1;
            mesh_add_triangle(
                mesh, at, at + 1,
                mesh_add_vertex(mesh, vec3_add(mesh_vertex(mesh, at), vec3(0, 0.25, 1))));
        }
    }
}

/* Welded or not; with faces in order, out of order or none; indexed or not, with a table or not. */
static inline void terrain_open(terrain *land, test_random *random) {
    static const uint32_t flags[] = {0, RP_EDGE_TABLE, RP_DEFER_INDEX};
    land->mesh = mesh_reserve(2 * (CELLS + 1) * (CELLS + 1), MOST_TRIANGLES);
    add_cells(land, random);
    if (random_one_in(random, 2)) {
        test_mesh welded = land->mesh;
        land->mesh = mesh_unweld(&welded);
        mesh_free(&welded);
    }
    rp_mat4 turn = rp_mat4_rotation(random_direction(random), random_between(random, 0, 3));
    land->transform =
        rp_mat4_multiply(turn, rp_mat4_scaling(vec3(1, 0.7, random_between(random, 0.5, 2))));
    uint32_t numbering = random_below(random, 3);
    for (uint32_t i = 0; i < land->mesh.triangle_count; i++) {
        land->faces[i] = numbering == 0   ? i
                         : numbering == 1 ? land->faces[i]
                                          : land->faces[i] * 31 % 101;
        rp_vec3 corners[3];
        for (uint32_t n = 0; n < 3; n++) {
            corners[n] = rp_mat4_point(land->transform, mesh_corner(&land->mesh, i, n));
        }
        land->normals[i] =
            vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    }
    rp_mesh_desc desc = mesh_desc(&land->mesh, flags[random_below(random, 3)], NULL);
    desc.faces = numbering ? land->faces : NULL;
    land->scene = scene_open(NULL);
    land->id = scene_place(&land->scene, scene_own_desc(&land->scene, &desc), land->transform);
}

static inline void terrain_close(terrain *land) {
    scene_close(&land->scene);
    mesh_free(&land->mesh);
}

#endif
