/* Programs built against another release pass structs of another size. */
#include "support/guard.h"
#include "support/scenes.h"

#include "common/sized.h"

enum { GROWTH = 16, ROOM = 512 };

typedef union any_struct {
    uint32_t size;
    double alignment;
    unsigned char bytes[ROOM];
} any_struct;

typedef rp_status reader(test_scene *scene, const void *given);

static any_struct resized(const void *known, uint32_t size) {
    any_struct copy = {.bytes = {0}};
    memcpy(&copy, known, *(const uint32_t *)known);
    copy.size = size;
    return copy;
}

/* The struct ends where its `size` says, at a page that cannot be read. */
static rp_status read_guarded(reader *read, any_struct given) {
    test_scene scene = scene_open(NULL);
    guarded_buffer buffer = guarded_copy(&given, given.size < 8 ? 8 : given.size);
    rp_status status = read(&scene, buffer.data);
    guarded_free(&buffer);
    scene_close(&scene);
    return status;
}

/* A struct is never shorter than when it was first released. A newer one is fine while its new
 * fields are zero. */
#define check_reader(read, type, known) check_sizes(read, known, SIZED_FIRST(type))
static void check_sizes(reader *read, const void *known, uint32_t first_size) {
    uint32_t size = *(const uint32_t *)known;
    any_struct newer = resized(known, size + GROWTH);
    assert_ok(read_guarded(read, resized(known, size)));
    assert_ok(read_guarded(read, newer));
    newer.bytes[size + GROWTH - 1] = 1;
    assert_status(read_guarded(read, newer), RP_ERROR_STRUCT_SIZE);
    assert_status(read_guarded(read, resized(known, 0)), RP_ERROR_STRUCT_SIZE);
    assert_ok(read_guarded(read, resized(known, first_size)));
    assert_status(read_guarded(read, resized(known, first_size - 8)), RP_ERROR_STRUCT_SIZE);
}

static rp_status read_mesh(test_scene *scene, const void *given) {
    return rp_mesh_create(given, &scene->geometries[scene->geometry_count++]);
}

static rp_status read_heightfield(test_scene *scene, const void *given) {
    return rp_heightfield_create(given, &scene->geometries[scene->geometry_count++]);
}

static rp_status read_splats(test_scene *scene, const void *given) {
    return rp_splats_create(given, &scene->geometries[scene->geometry_count++]);
}

static rp_status read_shape(test_scene *scene, const void *given) {
    return rp_shape_create(given, &scene->geometries[scene->geometry_count++]);
}

static rp_status read_host(test_scene *scene, const void *given) {
    return read_mesh(scene, RP_WITH(rp_mesh_desc, .host = given));
}

static rp_status read_cutout(test_scene *scene, const void *given) {
    rp_mesh_desc desc = square_desc();
    desc.cutouts = given;
    desc.cutout_count = 1;
    return read_mesh(scene, &desc);
}

static rp_status read_object(test_scene *scene, const void *given) {
    return rp_scene_add(scene->scene, given, NULL);
}

static rp_status read_filter(test_scene *scene, const void *given) {
    return rp_cast(scene->scene, &(rp_ray){.direction.x = 1}, given, &RP_INIT(rp_hit));
}

static rp_status read_camera(test_scene *scene, const void *given) {
    return rp_pick(scene->scene, given, 1, 1, NULL, &RP_INIT(rp_hit));
}

static rp_status read_snap_options(test_scene *scene, const void *given) {
    rp_camera camera = plain_camera(false);
    return rp_snap(scene->scene, &camera, 1, 1, given, NULL, &RP_INIT(rp_hit));
}

static rp_status read_pose(test_scene *scene, const void *given) {
    (void)scene;
    return rp_pose(given, (float[3]){0});
}

TEST(structs_that_are_read) {
    test_scene scene = scene_open(NULL);
    rp_mesh_desc square = square_desc();
    rp_camera camera = plain_camera(false);
    check_reader(read_mesh, rp_mesh_desc, &square);
    check_reader(
        read_heightfield, rp_heightfield_desc,
        RP_WITH(rp_heightfield_desc, .columns = 2, .rows = 2, .heights = square_positions));
    check_reader(read_splats, rp_splats_desc, &RP_INIT(rp_splats_desc));
    check_reader(read_shape, rp_shape_desc, RP_WITH(rp_shape_desc, .kind = RP_SHAPE_PLANE));
    check_reader(read_host, rp_host, &RP_INIT(rp_host));
    check_reader(read_cutout, rp_cutout,
                 RP_WITH(rp_cutout, .width = 1, .height = 1, .uvs = square_positions,
                         .alpha = &(uint8_t){0}));
    check_reader(read_object, rp_object, RP_WITH(rp_object, .geometry = scene_own_square(&scene)));
    check_reader(read_filter, rp_filter, &RP_INIT(rp_filter));
    check_reader(read_camera, rp_camera, &camera);
    check_reader(read_snap_options, rp_snap_options, &RP_INIT(rp_snap_options));
    check_reader(read_pose, rp_pose_desc,
                 RP_WITH(rp_pose_desc, .vertex_count = 1, .positions = square_positions));
    scene_close(&scene);
}

TEST(reserved_fields_must_be_zero) {
    test_scene scene = scene_open(NULL);
    rp_geometry *square = scene_own_square(&scene);
    assert_int_not_equal(read_mesh(&scene, RP_WITH(rp_mesh_desc, .reserved = 1)), RP_OK);
    assert_int_not_equal(read_host(&scene, RP_WITH(rp_host, .reserved = square)), RP_OK);
    assert_int_not_equal(read_filter(&scene, RP_WITH(rp_filter, .reserved = 1)), RP_OK);
    assert_int_not_equal(
        read_object(&scene, RP_WITH(rp_object, .geometry = square, .reserved = square)), RP_OK);
    scene_close(&scene);
}

static any_struct blank(uint32_t size) {
    any_struct result;
    memset(&result, 0xee, sizeof result);
    result.size = size;
    return result;
}

/* Its size stays, the fields that this release lacks are zero, and nothing after it changes. */
static void check_written(const any_struct *result, size_t known, size_t start) {
    uint32_t size = 0;
    memcpy(&size, result->bytes + start, sizeof size);
    assert_int_equal(size, known + GROWTH);
    for (size_t i = start + known; i < start + size; i++) {
        assert_int_equal(result->bytes[i], 0);
    }
    assert_true(result->bytes[start + size] == 0xee || result->bytes[start + size] == size);
}

TEST(structs_that_are_written) {
    test_scene scene = scene_open(NULL);
    rp_id id = scene_place_at(&scene, scene_own_square(&scene), 0, 0, -5);
    const rp_ray rays[2] = {ray_down(9, 9), ray_down(0, 0)};
    any_struct result = blank(sizeof(rp_hit) + GROWTH);
    assert_ok(rp_cast(scene.scene, &rays[1], NULL, (void *)&result));
    check_written(&result, sizeof(rp_hit), 0);

    result = blank(sizeof(rp_hit) + GROWTH);
    assert_ok(rp_cast_batch(scene.scene, rays, 2, NULL, (void *)&result));
    check_written(&result, sizeof(rp_hit), 0);
    check_written(&result, sizeof(rp_hit), result.size);
    rp_hit second;
    memcpy(&second, result.bytes + result.size, sizeof second);
    assert_near(second.distance, 5, 0);

    result = blank(sizeof(rp_object) + GROWTH);
    assert_ok(rp_scene_get(scene.scene, id, (void *)&result));
    check_written(&result, sizeof(rp_object), 0);
    assert_ok(rp_scene_set(scene.scene, id, (void *)&result));

    result = blank(sizeof(rp_scene_info) + GROWTH);
    assert_ok(rp_scene_get_info(scene.scene, (void *)&result));
    check_written(&result, sizeof(rp_scene_info), 0);

    result = blank(sizeof(rp_geometry_info) + GROWTH);
    assert_ok(rp_geometry_get_info(scene.geometries[0], (void *)&result));
    check_written(&result, sizeof(rp_geometry_info), 0);

    result = blank(0);
    assert_status(rp_cast(scene.scene, rays, NULL, (void *)&result), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_cast_batch(scene.scene, rays, 1, NULL, (void *)&result), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_scene_get(scene.scene, id, (void *)&result), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_scene_get_info(scene.scene, (void *)&result), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_geometry_get_info(scene.geometries[0], (void *)&result), RP_ERROR_STRUCT_SIZE);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_that_are_read),
        cmocka_unit_test(reserved_fields_must_be_zero),
        cmocka_unit_test(structs_that_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
