/* Slides of things that rest on each other, in scenes that are placed by awkward matrices. */
#include "brute.h"

static test_scene scene;
static rp_mat4 placement;
static bool baked; /* the placement is rounded into the vertices, as by an export */

/* Runs its body in a new scene for each of some placements, of which the first is the identity. */
#define IN_EACH_PLACEMENT                                                                          \
    for (uint32_t seed = 0; begin_placement(seed); seed++, scene_close(&scene))

static bool begin_placement(uint32_t seed) {
    test_random random = {seed};
    if (seed == test_rounds(24)) {
        return false;
    }
    scene = scene_open(NULL);
    placement = seed ? awkward_matrix(&random, MATRIX_LATTICE + seed % 3) : rp_mat4_identity();
    baked = seed % 6 == 1;
    placement.m[12] += seed % 4 == 3 && !baked ? 1e6 : 0;
    return true;
}

static rp_id place(test_mesh mesh, rp_topology topology) {
    for (uint32_t i = 0; baked && i < mesh.vertex_count; i++) {
        mesh_set_vertex(&mesh, i, rp_mat4_point(placement, mesh_vertex(&mesh, i)));
    }
    return scene_place(&scene, scene_take_mesh(&scene, mesh, topology),
                       baked ? rp_mat4_identity() : placement);
}

static rp_id box(double x0, double y0, double z0, double x1, double y1, double z1) {
    return place(mesh_box(vec3(x0, y0, z0), vec3(x1, y1, z1)), RP_TRIANGLES);
}

/* Unit squares from -4 to 4 in x and z, at y = 0. */
static rp_id tiled_sheet(bool faces_up) {
    test_mesh mesh = mesh_grid(8);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        rp_vec3 at = mesh_vertex(&mesh, i);
        mesh_set_vertex(&mesh, i, vec3(at.x - 4, 0, faces_up ? 4 - at.y : at.y - 4));
    }
    return place(mesh, RP_TRIANGLES);
}

static rp_id simplex(rp_topology topology, rp_vec3 a, rp_vec3 b, rp_vec3 c) {
    test_mesh mesh = mesh_reserve(3, 1);
    mesh_add_vertex(&mesh, a);
    mesh_add_vertex(&mesh, b);
    mesh_add_vertex(&mesh, c);
    mesh_add_triangle(&mesh, 0, 1, 2);
    return place(mesh, topology);
}

/* The share of a move, in the scene's own coordinates, that is free; 2 for a miss. */
static double free_share(rp_id id, double x, double y, double z) {
    rp_hit hit = RP_INIT(rp_hit);
    assert_ok(rp_slide(scene.scene, BODY(id), rp_mat4_direction(placement, vec3(x, y, z)), NULL,
                       &hit, NULL));
    return hit.kind ? hit.t : 2;
}

#define assert_free(id, x, y, z) assert_near(free_share(id, x, y, z), 2, 0)
#define assert_stops(id, x, y, z, share)                                                           \
    assert_near(free_share(id, x, y, z), share, baked ? 1e-3 : 1e-6)

TEST(a_crate_on_any_floor) {
    IN_EACH_PLACEMENT {
        double sunk = seed % 2 ? 0 : 1e-7;
        rp_id crate = box(-1, -sunk, -1, 1, 2, 1);
        if (seed % 8 < 4) {
            tiled_sheet(seed % 8 < 2);
        } else {
            box(-4, -1, -4, 2, 0, 4);
            box(2, -1, -4, 9, 0, 4);
        }
        assert_free(crate, 7, 0, 0);
        assert_free(crate, 3, 0, 3);
        assert_free(crate, 1, 1, 0);
        assert_free(crate, 0, 0, 0);
        assert_stops(crate, 0, -1, 0, 0);
        assert_stops(crate, 1, -0.01, 0, 0);
        box(6, 0, -3, 7, 1, 3);
        assert_stops(crate, 10, 0, 1, 0.5);
        assert_free(crate, 4.999, 0, 0);
    }
}

TEST(equal_crates_meet_face_to_face) {
    IN_EACH_PLACEMENT {
        rp_id crate = box(0, 0, 0, 1, 1, 1);
        box(1, 0, 0, 2, 1, 1);
        box(-3, 0, 0, -2, 1, 1);
        assert_stops(crate, 1, 0, 0, 0);
        assert_stops(crate, -4, 0, 0, 0.5);
        assert_free(crate, -1, 0, 0);
        assert_free(crate, 0, 5, 1);
    }
}

TEST(a_peg_goes_through_a_slot_of_its_own_width) {
    IN_EACH_PLACEMENT {
        rp_id peg = box(-5, 0, 0, -3, 1, 1);
        box(0, -1, -1, 2, 0, 2);
        box(0, 1, -1, 2, 2, 2);
        box(0, 0, -1, 2, 1, 0);
        box(0, 0, 1, 2, 1, 2);
        assert_free(peg, 20, 0, 0);
        assert_stops(peg, 6, 0.1, 0, 0.5);
    }
}

TEST(what_it_passes_through_does_not_stop_it) {
    IN_EACH_PLACEMENT {
        rp_id crate = box(0, 0, 0, 2, 2, 2);
        box(0, 0, 0, 2, 2, 2);
        box(1, 0, 0, 3, 2, 2);
        box(1.5, 0.5, 0.5, 5, 9, 9);
        box(-9, -9, -9, 10, 10, 10);
        assert_stops(crate, 16, 0, 0, 0.5);
        assert_stops(crate, 0, -18, 0, 0.5);
    }
}

TEST(thin_things_do_not_fall_through_seams) {
    IN_EACH_PLACEMENT {
        tiled_sheet(true);
        const rp_id things[] = {
            simplex(RP_POINTS, vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 1, 0)),
            simplex(RP_LINE_STRIP, vec3(1, 1, 1), vec3(1, 2, 1), vec3(1, 3, 1)),
            simplex(RP_TRIANGLES, vec3(2, 1, -1), vec3(2, 1, 1), vec3(2, 2, 0)),
            simplex(RP_TRIANGLES, vec3(-3, 1, 0), vec3(-3, 1, 1), vec3(-2, 1, 0))};
        rp_mat4 lowered =
            rp_mat4_multiply(rp_mat4_translation(rp_mat4_direction(placement, vec3(0, -1, 0))),
                             baked ? rp_mat4_identity() : placement);
        for (size_t i = 0; i < COUNT_OF(things); i++) {
            assert_stops(things[i], 0, -2, 0, 0.5);
            assert_ok(rp_scene_move(scene.scene, things[i], lowered));
            assert_stops(things[i], 0, -1, 0, 0);
            assert_free(things[i], 0, 0.5, 0);
            assert_free(things[i], 0, 0, 3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_on_any_floor),
        cmocka_unit_test(equal_crates_meet_face_to_face),
        cmocka_unit_test(a_peg_goes_through_a_slot_of_its_own_width),
        cmocka_unit_test(what_it_passes_through_does_not_stop_it),
        cmocka_unit_test(thin_things_do_not_fall_through_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
