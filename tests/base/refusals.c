/* Each kind of bad input gets its own status, and changes nothing. */
#include "support/allocator.h"
#include "support/guard.h"
#include "support/scenes.h"

/* Each makes one change to `desc`, which is otherwise good. */
#define assert_mesh_refused(change, status)                                                        \
    do {                                                                                           \
        rp_mesh_desc desc = square_desc();                                                         \
        change;                                                                                    \
        assert_status(try_mesh(desc), status);                                                     \
    } while (0)

#define assert_cutout_refused(change, status)                                                      \
    do {                                                                                           \
        rp_cutout desc = good_cutout();                                                            \
        change;                                                                                    \
        assert_status(try_cutouts(&desc, 1), status);                                              \
    } while (0)

static rp_status settle(rp_status status, rp_geometry *geometry) {
    assert_true((status == RP_OK) == (geometry != NULL));
    rp_geometry_destroy(geometry);
    return status;
}

static rp_status try_mesh(rp_mesh_desc desc) {
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    rp_geometry *geometry = NULL;
    desc.host = desc.host ? desc.host : &host;
    rp_status status = rp_mesh_create(&desc, &geometry);
    settle(status, geometry);
    assert_int_equal(allocator.bytes, 0);
    return status;
}

TEST(bad_meshes) {
    const uint16_t narrow[6] = {0, 1, 2, 0, 2, 4};
    const uint32_t faces[2] = {0, RP_MAX_PRIMITIVES};
    assert_mesh_refused((void)0, RP_OK);
    assert_mesh_refused(desc.positions = NULL, RP_ERROR_NULL);
    assert_mesh_refused(desc.indices = NULL, RP_ERROR_NULL);
    assert_mesh_refused(desc.vertex_count = 3, RP_ERROR_INDEX);
    assert_mesh_refused(desc.vertex_count = 0, RP_ERROR_INDEX);
    assert_mesh_refused((desc.indices = NULL, desc.indices16 = narrow), RP_ERROR_INDEX);
    assert_mesh_refused(desc.indices16 = narrow, RP_ERROR_OPTION);
    assert_mesh_refused(desc.index_count = 5, RP_ERROR_COUNT);
    assert_mesh_refused((desc.indices = NULL, desc.index_count = 0), RP_ERROR_COUNT);
    assert_mesh_refused((desc.topology = RP_LINES, desc.index_count = 5), RP_ERROR_COUNT);
    assert_mesh_refused(desc.stride = 8, RP_ERROR_STRIDE);
    assert_mesh_refused(desc.stride = 14, RP_ERROR_STRIDE);
    assert_mesh_refused(desc.positions = (const void *)((const char *)square_positions + 1),
                        RP_ERROR_STRIDE);
    assert_mesh_refused(desc.indices = (const void *)((const char *)square_indices + 2),
                        RP_ERROR_STRIDE);
    assert_mesh_refused(desc.topology = 4, RP_ERROR_OPTION);
    assert_mesh_refused(desc.flags = 1u << 31, RP_ERROR_OPTION);
    assert_mesh_refused(desc.faces = faces, RP_ERROR_LIMIT);
    assert_mesh_refused(desc.cutout_count = 1, RP_ERROR_NULL);
    assert_status(rp_mesh_create(NULL, &(rp_geometry *){NULL}), RP_ERROR_NULL);
    assert_status(rp_mesh_create(&RP_INIT(rp_mesh_desc), NULL), RP_ERROR_NULL);
}

TEST(a_bad_index_is_found_wherever_it_is) {
    const uint32_t wrong[] = {25, 1u << 16, 1u << 31, UINT32_MAX};
    test_mesh grid = mesh_grid(4);
    FOR_EACH_ISA(host) {
        for (uint32_t at = 0; at < 3 * grid.triangle_count; at++) {
            uint32_t right = grid.indices[at];
            grid.indices[at] = wrong[at % COUNT_OF(wrong)];
            for (uint32_t flags = 0; flags < 8; flags++) {
                assert_status(try_mesh(mesh_desc(&grid, flags, &host)), RP_ERROR_INDEX);
            }
            grid.indices[at] = right;
        }
    }
    mesh_free(&grid);
}

TEST(too_much_is_refused_before_any_is_read) {
    guarded_buffer nothing = guarded_copy("", 0);
    rp_mesh_desc desc = *RP_WITH(rp_mesh_desc, .positions = nothing.data,
                                 .vertex_count = 3 * (RP_MAX_PRIMITIVES + 1));
    assert_status(try_mesh(desc), RP_ERROR_LIMIT);
    desc.topology = RP_POINTS;
    desc.flags = RP_COPY_BUFFERS;
    desc.indices = nothing.data;
    desc.index_count = RP_MAX_PRIMITIVES + 1;
    assert_status(try_mesh(desc), RP_ERROR_LIMIT);
    rp_geometry *geometry = NULL;
    assert_status(rp_heightfield_create(RP_WITH(rp_heightfield_desc, .columns = 1 << 16,
                                                .rows = 1 << 16, .heights = nothing.data),
                                        &geometry),
                  RP_ERROR_LIMIT);
    guarded_free(&nothing);
}

TEST(bad_hosts) {
    rp_host half = allocator_host(&(test_allocator){0});
    half.deallocate = NULL;
    rp_scene *scene = NULL;
    rp_hit_list *list = NULL;
    rp_host *absent =
        RP_WITH(rp_host, .isa = rp_isa_supported(RP_ISA_WASM) ? RP_ISA_AVX2 : RP_ISA_WASM);
    assert_mesh_refused(desc.host = &half, RP_ERROR_HOST);
    assert_mesh_refused(desc.host = absent, RP_ERROR_ISA);
    assert_status(rp_scene_create(&half, &scene), RP_ERROR_HOST);
    assert_status(rp_scene_create(absent, &scene), RP_ERROR_ISA);
    assert_status(rp_scene_create(RP_WITH(rp_host, .isa = 99), &scene), RP_ERROR_ISA);
    assert_status(rp_hit_list_create(&half, &list), RP_ERROR_HOST);
    assert_status(rp_scene_create(NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_hit_list_create(NULL, NULL), RP_ERROR_NULL);
    assert_true(!scene && !list);
}

static rp_cutout good_cutout(void) {
    static const uint8_t alpha[4];
    return *RP_WITH(rp_cutout, .width = 2, .height = 2, .uvs = square_positions, .alpha = alpha);
}

static rp_status try_cutouts(const rp_cutout *cutouts, uint32_t count) {
    rp_mesh_desc desc = square_desc();
    desc.cutouts = cutouts;
    desc.cutout_count = count;
    return try_mesh(desc);
}

TEST(bad_cutouts) {
    assert_cutout_refused((void)0, RP_OK);
    assert_cutout_refused(desc.size = 0, RP_ERROR_STRUCT_SIZE);
    assert_cutout_refused(desc.width = 0, RP_ERROR_CUTOUT);
    assert_cutout_refused(desc.height = 0, RP_ERROR_CUTOUT);
    assert_cutout_refused(desc.cutoff = NAN, RP_ERROR_CUTOUT);
    assert_cutout_refused(desc.first_triangle = 3, RP_ERROR_CUTOUT);
    assert_cutout_refused((desc.first_triangle = 1, desc.triangle_count = UINT32_MAX),
                          RP_ERROR_CUTOUT);
    assert_cutout_refused(desc.uvs = NULL, RP_ERROR_NULL);
    assert_cutout_refused(desc.alpha = NULL, RP_ERROR_NULL);
    assert_cutout_refused(desc.uv_stride = 4, RP_ERROR_STRIDE);
    assert_cutout_refused(desc.row_stride = 1, RP_ERROR_STRIDE);
    assert_cutout_refused(desc.wrap_v = 3, RP_ERROR_OPTION);
    const rp_cutout overlapping[2] = {good_cutout(), good_cutout()};
    assert_status(try_cutouts(overlapping, 2), RP_ERROR_CUTOUT);
}

static rp_status try_shape(uint32_t kind, rp_vec3 half_size, double radius) {
    rp_geometry *geometry = NULL;
    rp_status status = rp_shape_create(
        RP_WITH(rp_shape_desc, .kind = kind, .half_size = half_size, .radius = radius), &geometry);
    return settle(status, geometry);
}

TEST(bad_shapes_and_heightfields) {
    assert_status(try_shape(5, vec3(1, 1, 1), 1), RP_ERROR_OPTION);
    assert_status(try_shape(RP_SHAPE_BOX, vec3(1, -1, 1), 0), RP_ERROR_SHAPE);
    assert_status(try_shape(RP_SHAPE_BOX, vec3(0, 0, 0), 1), RP_ERROR_SHAPE);
    assert_status(try_shape(RP_SHAPE_SPHERE, vec3(1, 1, 1), 0), RP_ERROR_SHAPE);
    assert_status(try_shape(RP_SHAPE_CAPSULE, vec3(0, 1, 0), INFINITY), RP_ERROR_SHAPE);
    assert_status(try_shape(RP_SHAPE_CYLINDER, vec3(0, NAN, 0), 1), RP_ERROR_SHAPE);
    assert_status(try_shape(RP_SHAPE_PLANE, vec3(-1, 0, 0), 0), RP_ERROR_SHAPE);

    rp_geometry *geometry = NULL;
    rp_heightfield_desc field = *RP_WITH(rp_heightfield_desc, .columns = 2, .rows = 2);
    assert_status(rp_heightfield_create(&field, &geometry), RP_ERROR_NULL);
    field.heights = square_positions;
    field.rows = 1;
    assert_status(rp_heightfield_create(&field, &geometry), RP_ERROR_COUNT);
    field.rows = (1 << 24) + 1;
    assert_status(rp_heightfield_create(&field, &geometry), RP_ERROR_LIMIT);
    assert_status(rp_custom_create(&RP_INIT(rp_custom_desc), &geometry), RP_ERROR_NULL);
    assert_null(geometry);
}

static int open_square(void **state) {
    static test_scene scene;
    scene = scene_open(NULL);
    scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
    *state = &scene;
    return 0;
}

static int check_square(void **state) {
    test_scene *scene = *state;
    rp_scene_info info = RP_INIT(rp_scene_info);
    assert_ok(rp_scene_get_info(scene->scene, &info));
    assert_int_equal(info.object_count, 1);
    assert_near(cast_ray(scene->scene, ray_down(0, 0), NULL).distance, 5, 0);
    scene_close(scene);
    return 0;
}

static void assert_object_refused(test_scene *scene, const rp_object *object, rp_status status) {
    assert_status(rp_scene_add(scene->scene, object, NULL), status);
    assert_status(rp_scene_set(scene->scene, 1, object), status);
}

static void assert_transform_refused(test_scene *scene, int entry, double value, rp_status status) {
    const rp_id ids[2] = {1, 1};
    rp_mat4 transforms[2] = {rp_mat4_identity(), rp_mat4_identity()};
    transforms[1].m[entry] = value;
    float floats[32];
    for (int i = 0; i < 32; i++) {
        floats[i] = (float)transforms[i / 16].m[i % 16];
    }
    assert_object_refused(
        scene, RP_WITH(rp_object, .geometry = scene->geometries[0], .transform = transforms[1]),
        status);
    assert_status(rp_scene_move(scene->scene, 1, transforms[1]), status);
    assert_status(rp_scene_move_batch(scene->scene, ids, transforms, 2), status);
    assert_status(rp_scene_move_batch_floats(scene->scene, ids, floats, 2), status);
}

static void bad_objects(void **state) {
    test_scene *scene = *state;
    rp_geometry *square = scene->geometries[0];
    assert_object_refused(scene, NULL, RP_ERROR_NULL);
    assert_object_refused(scene, RP_WITH(rp_object, .geometry = square, .flags = 1 << 4),
                          RP_ERROR_OPTION);
    assert_object_refused(scene, RP_WITH(rp_object, .geometry = square, .pixel_size = -1),
                          RP_ERROR_RADIUS);
    assert_object_refused(scene, RP_WITH(rp_object, .geometry = square, .pixel_size = NAN),
                          RP_ERROR_RADIUS);
    for (int entry = 0; entry < 16; entry++) {
        assert_transform_refused(scene, entry, entry % 3 ? NAN : -INFINITY, RP_ERROR_MATRIX);
        if (entry % 4 == 3) {
            assert_transform_refused(scene, entry, entry == 15 ? 0 : 0.5, RP_ERROR_NOT_AFFINE);
        }
    }
    assert_status(rp_scene_move_batch(scene->scene, NULL, &(rp_mat4){{0}}, 1), RP_ERROR_NULL);
    assert_status(rp_scene_move_batch(scene->scene, &(rp_id){1}, NULL, 1), RP_ERROR_NULL);
    assert_ok(rp_scene_move_batch(scene->scene, NULL, NULL, 0));
}

static void bad_ids(void **state) {
    test_scene *scene = *state;
    rp_object object = *RP_WITH(rp_object, .geometry = scene->geometries[0]);
    rp_id removed = scene_add(scene, &object);
    assert_ok(rp_scene_remove(scene->scene, removed));
    const rp_id wrong[] = {0,
                           removed,
                           3,
                           1 + (1 << 24),
                           2 + (1 << 24),
                           1u << 24,
                           1 + (1ull << 32),
                           1 + (1ull << 53),
                           1 + (1ull << 56),
                           UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        const rp_id ids[2] = {1, wrong[i]};
        const rp_mat4 transforms[2] = {{{0}}};
        assert_status(rp_scene_get(scene->scene, wrong[i], &object), RP_ERROR_ID);
        assert_status(rp_scene_set(scene->scene, wrong[i], &object), RP_ERROR_ID);
        assert_status(rp_scene_hide(scene->scene, wrong[i], true), RP_ERROR_ID);
        assert_status(rp_scene_move(scene->scene, wrong[i], transforms[0]), RP_ERROR_ID);
        assert_status(rp_scene_move_batch(scene->scene, ids, transforms, 2), RP_ERROR_ID);
        assert_status(rp_scene_remove(scene->scene, wrong[i]), RP_ERROR_ID);
    }
}

/* By every query that takes a ray, none of which may touch its result. */
static void assert_cast_refused(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                                rp_status status) {
    const rp_hit before = *RP_WITH(rp_hit, .tag = 77);
    rp_hit hits[2] = {before, before};
    rp_hit_list *list = NULL;
    assert_ok(rp_hit_list_create(NULL, &list));
    assert_status(rp_cast(scene, ray, filter, hits), status);
    assert_status(rp_cast_any(scene, ray, filter, hits), status);
    assert_status(rp_cast_all(scene, ray, filter, list), status);
    if (ray) {
        const rp_ray rays[2] = {ray_down(0, 0), *ray};
        assert_status(rp_cast_batch(scene, rays, 2, filter, hits), status);
    }
    if (scene && !filter) {
        assert_status(rp_ray_box(ray, (rp_box){.max = {1, 1, 1}}, hits), status);
        assert_status(rp_ray_sphere(ray, vec3(0, 0, 0), 1, hits), status);
        assert_status(rp_ray_plane(ray, (rp_plane){.normal.z = 1}, hits), status);
        assert_status(rp_ray_triangle(ray, vec3_axis(0), vec3_axis(1), vec3_axis(2), hits), status);
    }
    assert_same_hit(hits, &before);
    rp_hit_list_destroy(list);
}

static void bad_rays(void **state) {
    const rp_scene *scene = ((test_scene *)*state)->scene;
    const rp_vec3 down = {0, 0, -1};
    assert_cast_refused(NULL, &(rp_ray){.direction = down}, NULL, RP_ERROR_NULL);
    assert_cast_refused(scene, NULL, NULL, RP_ERROR_NULL);
    assert_cast_refused(scene, &(rp_ray){.origin.y = NAN, .direction = down}, NULL, RP_ERROR_RAY);
    assert_cast_refused(scene, &(rp_ray){.direction.x = INFINITY}, NULL, RP_ERROR_RAY);
    assert_cast_refused(scene, &(rp_ray){.origin = down}, NULL, RP_ERROR_RAY_DIRECTION);
    assert_cast_refused(scene, &(rp_ray){down, down, 2, 1}, NULL, RP_ERROR_RAY_LIMITS);
    assert_cast_refused(scene, &(rp_ray){down, down, NAN, 1}, NULL, RP_ERROR_RAY_LIMITS);
    assert_cast_refused(scene, &(rp_ray){down, down, 0, NAN}, NULL, RP_ERROR_RAY_LIMITS);
    assert_status(rp_cast(scene, &(rp_ray){.direction = down}, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_cast_all(scene, &(rp_ray){.direction = down}, NULL, NULL), RP_ERROR_NULL);
}

static void bad_filters(void **state) {
    const rp_scene *scene = ((test_scene *)*state)->scene;
    const rp_ray ray = ray_down(0, 0);
    const rp_plane planes[3] = {{{0, 0, 0}, 1}, {{0, 1, 0}, NAN}, {{INFINITY, 0, 0}, 0}};
    assert_cast_refused(scene, &ray, RP_WITH(rp_filter, .flags = RP_HIDDEN), RP_ERROR_OPTION);
    assert_cast_refused(scene, &ray, RP_WITH(rp_filter, .ignore_count = 1), RP_ERROR_NULL);
    assert_cast_refused(scene, &ray, RP_WITH(rp_filter, .clip_count = 1), RP_ERROR_NULL);
    assert_cast_refused(scene, &ray,
                        RP_WITH(rp_filter, .clip = planes, .clip_count = RP_MAX_CLIP_PLANES + 1),
                        RP_ERROR_LIMIT);
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        assert_cast_refused(scene, &ray, RP_WITH(rp_filter, .clip = planes + i, .clip_count = 1),
                            RP_ERROR_PLANE);
        assert_status(rp_ray_plane(&ray, planes[i], &RP_INIT(rp_hit)), RP_ERROR_PLANE);
    }
}

static void bad_cursors(void **state) {
    const rp_scene *scene = ((test_scene *)*state)->scene;
    const rp_camera camera = plain_camera(false);
    const rp_vec2 points[2] = {{100, 100}, {NAN, 0}};
    rp_hit hits[2] = {RP_INIT(rp_hit)};
    assert_status(rp_pick(scene, &camera, NAN, 0, NULL, hits), RP_ERROR_POINT);
    assert_status(rp_pick(scene, &camera, 0, INFINITY, NULL, hits), RP_ERROR_POINT);
    assert_status(rp_pick(scene, NULL, 0, 0, NULL, hits), RP_ERROR_NULL);
    assert_status(rp_pick(scene, &camera, -1, -1, &(rp_filter){0}, hits), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_pick_batch(scene, &camera, points, 2, NULL, hits), RP_ERROR_POINT);
    assert_status(rp_pick_batch(scene, &camera, NULL, 2, NULL, hits), RP_ERROR_NULL);
    assert_int_equal(hits[0].object, 0);
    assert_status(rp_camera_ray(&camera, NAN, 0, &(rp_ray){.t_min = 0}), RP_ERROR_POINT);
    assert_status(rp_camera_project(&camera, vec3(0, NAN, 0), &RP_INIT(rp_screen_point)),
                  RP_ERROR_POINT);
}

static void bad_updates_and_budgets(void **state) {
    test_scene *scene = *state;
    rp_geometry *sphere = scene_own_shape(scene, RP_SHAPE_SPHERE, vec3(0, 0, 0), 1);
    assert_status(rp_geometry_update(sphere, NULL), RP_ERROR_GEOMETRY_KIND);
    assert_status(rp_geometry_update(NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_geometry_update(scene->geometries[0],
                                     (const void *)((const char *)square_positions + 1)),
                  RP_ERROR_STRIDE);
    assert_status(rp_geometry_build(sphere, -1, NULL, NULL), RP_ERROR_BUDGET);
    assert_status(rp_scene_build(scene->scene, NAN, NULL, NULL), RP_ERROR_BUDGET);
    assert_status(rp_geometry_build(NULL, 1, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_scene_build(NULL, 1, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_geometry_get_info(sphere, NULL), RP_ERROR_NULL);
    assert_status(rp_scene_get_info(scene->scene, NULL), RP_ERROR_NULL);
    assert_status(rp_scene_get(scene->scene, 1, NULL), RP_ERROR_NULL);
    assert_status(rp_scene_remove(NULL, 1), RP_ERROR_NULL);
    assert_status(rp_scene_hide(NULL, 1, true), RP_ERROR_NULL);
    assert_status(rp_scene_move(NULL, 1, rp_mat4_identity()), RP_ERROR_NULL);
    rp_scene_destroy(NULL);
    rp_hit_list_destroy(NULL);
}

#define ON_A_SQUARE(test) cmocka_unit_test_setup_teardown(test, open_square, check_square)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes),
        cmocka_unit_test(a_bad_index_is_found_wherever_it_is),
        cmocka_unit_test(too_much_is_refused_before_any_is_read),
        cmocka_unit_test(bad_hosts),
        cmocka_unit_test(bad_cutouts),
        cmocka_unit_test(bad_shapes_and_heightfields),
        ON_A_SQUARE(bad_objects),
        ON_A_SQUARE(bad_ids),
        ON_A_SQUARE(bad_rays),
        ON_A_SQUARE(bad_filters),
        ON_A_SQUARE(bad_cursors),
        ON_A_SQUARE(bad_updates_and_budgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
