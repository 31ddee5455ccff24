/* Visible elements of fine meshes against brute force, and of meshes full of ties by rule. */
#include "regions.h"
#include "support/allocator.h"
#include <stdlib.h>

enum { OBJECTS = 4, MOST_ELEMENTS = 4096, KINDS_OF_ELEMENT = 3, CELLS = 24 };

/* For each kind of element, a verdict on each element of the objects that are judged. */
typedef struct expectation {
    bool is_judged[OBJECTS + 1];
    uint8_t verdicts[KINDS_OF_ELEMENT][OBJECTS + 1][MOST_ELEMENTS];
} expectation;

static void expect(expectation *e, rp_element kind, rp_id object, uint32_t element, verdict found) {
    assert_in_range(element, 0, MOST_ELEMENTS - 1);
    uint8_t *known = &e->verdicts[kind][object][element];
    *known = found > *known ? (uint8_t)found : *known;
    if (kind == RP_ELEMENT_FACES) {
        uint8_t *whole = &e->verdicts[RP_ELEMENT_OBJECTS][object][0];
        *whole = found > *whole ? (uint8_t)found : *whole;
    }
}

static verdict is_seen(const picture *p, const test_region *region, rp_vec3 world,
                       uint32_t layers) {
    drawn_point drawn = draw_point(&p->camera, world);
    return region_holds(region, (rp_vec2){drawn.x, drawn.y}) ? picture_shows(p, world, layers) : NO;
}

static void judge_picture(expectation *e, const picture *p, const test_region *region) {
    for (uint32_t i = 0; i < p->count; i++) {
        const primitive *each = &p->triangles[i];
        if (p->layers[i] & p->filter.blocking_layers || picture_culls(p, each)) {
            continue;
        }
        rp_vec3 centroid = {0};
        for (int k = 0; k < 3; k++) {
            centroid = vec3_along(centroid, each->corners[k], 1.0 / 3);
            expect(e, RP_ELEMENT_VERTICES, each->object, each->vertices[k],
                   is_seen(p, region, each->corners[k], p->layers[i]));
        }
        expect(e, RP_ELEMENT_FACES, each->object, each->face,
               is_seen(p, region, centroid, p->layers[i]));
    }
    double ratio = p->camera.pixel_ratio ? p->camera.pixel_ratio : 1;
    rp_viewport port = p->camera.viewport;
    for (int row = 0; row < port.height; row++) {
        for (int column = 0; column < port.width; column++) {
            rp_vec2 at = {(port.x + column + 0.5) / ratio, (port.y + row + 0.5) / ratio};
            uint32_t face = 0;
            rp_id object = region_holds(region, at) ? picture_pick(p, at, &face) : 0;
            expect(e, RP_ELEMENT_FACES, object, face, YES);
        }
    }
}

/* Returns how many were surely to be selected. */
static uint64_t compare(const expectation *e, rp_element kind, const rp_selection *selection,
                        uint32_t seed) {
    uint64_t sure = 0;
    for (rp_id object = 1; object <= OBJECTS; object++) {
        for (uint32_t i = 0; i < MOST_ELEMENTS && e->is_judged[object]; i++) {
            verdict expected = e->verdicts[kind][object][i];
            sure += expected == YES;
            if (expected == (rp_selection_contains(selection, object, i) ? NO : YES)) {
                fail_msg("seed %u: element %u, of kind %d, of object %u is %s", seed, i, kind,
                         (unsigned)object, expected == YES ? "missing" : "wrongly selected");
            }
        }
    }
    return sure;
}

static bool accept_all(void *user, const rp_hit *candidate) {
    (void)user, (void)candidate;
    return true;
}

/* A callback that accepts everything must change nothing, in any object. */
static uint64_t check_selections(const expectation *e, const test_scene *scene,
                                 const rp_camera *camera, const rp_region *region, rp_filter filter,
                                 uint32_t seed) {
    uint64_t total = 0;
    for (rp_element element = RP_ELEMENT_OBJECTS; element <= RP_ELEMENT_VERTICES; element++) {
        rp_selection *selection = NULL;
        rp_select_options options = *RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE);
        assert_ok(rp_selection_create(element, NULL, &selection));
        filter.accept = NULL;
        assert_ok(rp_select(scene->scene, camera, region, &options, &filter, selection));
        total += compare(e, element, selection, seed);
        filter.accept = accept_all;
        options.mode = RP_SELECT_TOGGLE;
        assert_ok(rp_select(scene->scene, camera, region, &options, &filter, selection));
        rp_id object = 0;
        uint32_t index = 0;
        if (rp_selection_next(selection, &object, &index)) {
            fail_msg("seed %u: element %u, of kind %d, of object %u differs", seed, index, element,
                     (unsigned)object);
        }
        rp_selection_destroy(selection);
    }
    return total;
}

static rp_filter random_filter(test_random *random, rp_plane *plane, rp_vec3 middle) {
    plane->normal = random_direction(random);
    plane->offset = 0.3 - vec3_dot(plane->normal, middle);
    rp_filter filter = *RP_WITH(rp_filter, .clip = plane, .clip_count = random_one_in(random, 4));
    filter.flags = random_one_in(random, 2) ? 0 : random_below(random, 3) * RP_CULL_BACK;
    filter.blocking_layers = random_one_in(random, 4) ? 2 : 0;
    filter.priority_layers = random_one_in(random, 8) ? 4 : 0;
    return filter;
}

/* A square, one with holes, or hills. */
static rp_geometry *own_sheet(test_scene *scene, const test_mesh *heights, uint32_t choice) {
    static const uint8_t alpha[] = {255, 0, 0, 255};
    rp_mesh_desc square = square_desc();
    square.cutout_count = choice % 2;
    square.cutouts = RP_WITH(rp_cutout, .width = 2, .height = 2, .uvs = square_positions,
                             .uv_stride = 12, .alpha = alpha);
    if (choice % 4) {
        return scene_own_desc(scene, &square);
    }
    rp_geometry *hills = NULL;
    assert_ok(rp_heightfield_create(
        RP_WITH(rp_heightfield_desc, .columns = 9, .rows = 9, .heights = heights->positions),
        &hills));
    return scene_own(scene, hills);
}

TEST(fine_meshes_that_hide_each_other) {
    test_mesh ball = mesh_ball(3000, 0.2), rods = mesh_rods(300);
    const test_mesh *meshes[] = {&ball, &rods, NULL, NULL};
    uint64_t selected = 0;
    mesh_spoil(&rods, &(test_random){1});
    for (uint32_t seed = 0; seed < test_rounds(60); seed++) {
        test_random random = {seed};
        test_scene scene = scene_open(
            RP_WITH(rp_host, .isa = seed % 5 < 4 && rp_isa_supported(seed % 5) ? seed % 5 : 0));
        rp_geometry *kinds[] = {scene_own_mesh(&scene, &ball, seed % 3),
                                scene_own_mesh(&scene, &rods, 0), own_sheet(&scene, &ball, seed),
                                scene_own_shape(&scene, RP_SHAPE_SPHERE, vec3(0, 0, 0), 0.5)};
        rp_vec3 middle = random_point(&random, random_one_in(&random, 3) ? 1e7 : 1);
        test_scene others = scene_open(NULL);
        placed_mesh placed[OBJECTS];
        for (uint32_t i = 0; i < OBJECTS; i++) {
            rp_mat4 turned = rp_mat4_multiply(
                rp_mat4_rotation(random_direction(&random), random_between(&random, 0, 6)),
                rp_mat4_scaling(vec3(1, random_one_in(&random, 2) ? -1 : 1.5, 1)));
            rp_mat4 shift = rp_mat4_translation(vec3_add(middle, random_point(&random, 1)));
            uint32_t kind = random_below(&random, i + 1), layers = 1U << random_below(&random, 3);
            rp_object object =
                *RP_WITH(rp_object, .geometry = kinds[kind], .tag = layers,
                         .transform = rp_mat4_multiply(shift, turned), .layers = layers);
            placed[i] = (placed_mesh){
                .mesh = meshes[kind], .object = object, .id = scene_add(&scene, &object)};
            if (!meshes[kind]) {
                scene_add(&others, &object);
            }
        }
        rp_camera camera = random_camera(&random, middle, random_between(&random, 1, 9));
        camera.viewport.width = floor(camera.viewport.width / 2);
        camera.viewport.height = floor(camera.viewport.height / 2);
        test_region shape = random_region(&random, &camera);
        rp_region region = region_of(&shape);
        rp_plane plane;
        rp_filter filter = random_filter(&random, &plane, middle);

        expectation *e = allocate_zeroed(1, sizeof *e);
        picture *p = picture_create(&camera, &filter, others.scene);
        for (uint32_t i = 0; i < OBJECTS; i++) {
            if (placed[i].mesh) {
                e->is_judged[placed[i].id] = true;
                picture_add_mesh(p, &placed[i]);
            }
        }
        judge_picture(e, p, &shape);
        selected += check_selections(e, &scene, &camera, &region, filter, seed);
        free(p);
        free(e);
        scene_close(&others);
        scene_close(&scene);
    }
    assert_true(selected > 10000);
    mesh_free(&rods);
    mesh_free(&ball);
}

/* The second sheet lies over the first, up to the line x = `border` of the first one's grid. Along
 * its outline, rounding and perspective decide. */
static verdict is_uncovered(rp_vec3 vertex, double border) {
    return vertex.x > border                                          ? YES
           : vertex.x == border || vertex.y == 0 || vertex.y == CELLS ? MAYBE
                                                                      : NO;
}

static void judge_sheets(expectation *e, const test_mesh *grid, double border, double gap) {
    verdict beneath = gap < 1e-7 ? YES : gap > 1e-4 ? NO : MAYBE;
    e->is_judged[1] = e->is_judged[2] = true;
    for (uint32_t corner = 0; corner < 3 * grid->triangle_count; corner++) {
        uint32_t face = corner / 3, vertex = grid->indices[corner];
        verdict uncovered = is_uncovered(mesh_vertex(grid, vertex), border);
        verdict lower = uncovered > beneath ? uncovered : beneath;
        expect(e, RP_ELEMENT_FACES, 1, face, lower);
        expect(e, RP_ELEMENT_VERTICES, 1, vertex, lower);
        expect(e, RP_ELEMENT_FACES, 2, face, YES);
        expect(e, RP_ELEMENT_VERTICES, 2, vertex, YES);
    }
}

/* Pixel centres fall on edges and corners, and sheets lie on each other or a hair apart. */
TEST(sheets_full_of_ties) {
    const double gaps[] = {0, 1e-15, 1e-9, 1e-6, 1e-5, 1e-3};
    const rp_vec2 window[] = {{0, 0}, {200, 200}};
    test_mesh grid = mesh_grid(CELLS);
    for (uint32_t seed = 0; seed < 4 * COUNT_OF(gaps); seed++) {
        test_scene scene = scene_open(NULL);
        rp_geometry *sheet = scene_own_mesh(&scene, &grid, 0);
        double cell = seed / 2 % 2 ? 0.05 : 0.25;
        for (int i = 0; i < 2; i++) {
            rp_vec3 corner = vec3(0.05 - 3 * cell * i, 0.05, -10 + i * gaps[seed / 4]);
            scene_place(&scene, sheet,
                        rp_mat4_multiply(rp_mat4_translation(corner),
                                         rp_mat4_scaling(vec3(cell, cell, cell))));
        }
        rp_camera camera = plain_camera(seed % 2);
        expectation *e = allocate_zeroed(1, sizeof *e);
        judge_sheets(e, &grid, CELLS - 3, gaps[seed / 4]);
        check_selections(e, &scene, &camera, RP_WITH(rp_region, .point_count = 2, .points = window),
                         RP_INIT(rp_filter), seed);
        free(e);
        scene_close(&scene);
    }
    mesh_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fine_meshes_that_hide_each_other),
                                       cmocka_unit_test(sheets_full_of_ties)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
