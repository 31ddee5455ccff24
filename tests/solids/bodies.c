#include "bodies.h"

static const uint32_t tetrahedron_faces[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};

static int orientation(const rational3 p[4]) {
    return q_sign(q3_dot(q3_sub(p[3], p[0]), q3_cross(q3_sub(p[1], p[0]), q3_sub(p[2], p[0]))));
}

test_mesh random_tetrahedra(test_random *random) {
    uint32_t count = 1 + random_below(random, 5);
    bool on_lattice = !random_one_in(random, 3);
    test_mesh mesh = mesh_reserve(4 * count, 4 * count);
    while (mesh.vertex_count < 4 * count) {
        uint32_t first = mesh.vertex_count;
        rational3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            mesh_add_vertex(&mesh, on_lattice ? lattice_point(random, 2) : random_point(random, 2));
            corners[i] = q3_from(mesh_vertex(&mesh, first + i));
        }
        mesh.vertex_count = orientation(corners) ? mesh.vertex_count : first;
        for (uint32_t i = 0; i < 4 && mesh.vertex_count > first; i++) {
            const uint32_t *face = tetrahedron_faces[i];
            mesh_add_triangle(&mesh, first + face[0], first + face[1], first + face[2]);
        }
    }
    rationals_release();
    return mesh;
}

void add_box(test_mesh *mesh, rp_vec3 low, rp_vec3 high) {
    static const uint32_t quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t first = mesh->vertex_count;
    for (int i = 0; i < 8; i++) {
        mesh_add_vertex(
            mesh, vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z));
    }
    for (int i = 0; i < 6; i++) {
        const uint32_t *quad = quads[i];
        mesh_add_triangle(mesh, first + quad[0], first + quad[1], first + quad[2]);
        mesh_add_triangle(mesh, first + quad[0], first + quad[2], first + quad[3]);
    }
}

test_scene scene_of_box(rp_vec3 low, rp_vec3 high) {
    test_scene scene = scene_open(NULL);
    test_mesh box = mesh_reserve(8, 12);
    add_box(&box, low, high);
    scene_place_at(&scene, scene_own_mesh(&scene, &box, RP_COPY_BUFFERS), 0, 0, 0);
    mesh_free(&box);
    return scene;
}

static rational3 exact_column(const rp_mat4 *matrix, size_t column) {
    const double *m = matrix->m + 4 * column;
    return q3_from(vec3(m[0], m[1], m[2]));
}

rp_mat4 solid_matrix(test_random *random) {
    static const matrix_kind kinds[] = {MATRIX_LATTICE, MATRIX_LATTICE, MATRIX_TURNED,
                                        MATRIX_SHEARED, MATRIX_THIN};
    rp_mat4 matrix = awkward_matrix(random, kinds[random_below(random, COUNT_OF(kinds))]);
    const rational3 corners[4] = {q3_from(vec3(0, 0, 0)), exact_column(&matrix, 0),
                                  exact_column(&matrix, 1), exact_column(&matrix, 2)};
    return orientation(corners) && !random_one_in(random, 6) ? matrix : rp_mat4_identity();
}

rational3 exact_vertex(const placed_mesh *placed, uint32_t vertex) {
    rp_mat4 matrix = placed_transform(placed);
    rational3 point = exact_column(&matrix, 3);
    for (int axis = 0; axis < 3; axis++) {
        point = q3_along(point, exact_column(&matrix, (size_t)axis),
                         q_from(vec3_at(mesh_vertex(placed->mesh, vertex), axis)));
    }
    return point;
}

rational exact_height(rp_plane plane, rational3 point) {
    return q_add(q3_dot(q3_from(plane.normal), point), q_from(plane.offset));
}

whereabouts locate_in_tetrahedra(const placed_mesh *placed, rational3 point) {
    int winding = 0;
    for (uint32_t first = 0; first < placed->mesh->vertex_count; first += 4) {
        rational3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            corners[i] = exact_vertex(placed, first + i);
        }
        int sign = orientation(corners), least = 1;
        for (int i = 0; i < 4 && least >= 0; i++) {
            rational3 corner = corners[i];
            corners[i] = point;
            int side = sign * orientation(corners);
            least = side < least ? side : least;
            corners[i] = corner;
        }
        if (least == 0) {
            return ON_SURFACE;
        }
        winding += least > 0 ? sign : 0;
    }
    return winding ? WITHIN : OUTSIDE;
}
