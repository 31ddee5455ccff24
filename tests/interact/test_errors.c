/* Bad input, and memory that runs out. */
#include "fixture.h"
#include "support/allocator.h"

static rp_status try_gizmo(const rp_gizmo *gizmo) {
    uint32_t handle = 0;
    size_t count = 0;
    rp_status status = rp_gizmo_pick(gizmo, &w.camera, 50, 50, &handle);
    assert_status(rp_gizmo_lines(gizmo, &w.camera, NULL, 0, &count), status);
    assert_status(rp_gizmo_triangles(gizmo, &w.camera, NULL, 0, &count), status);
    return status;
}

#define GIZMO(...) try_gizmo(RP_WITH(rp_gizmo, __VA_ARGS__))

TEST(bad_gizmos_are_refused) {
    assert_ok(try_gizmo(NULL));
    assert_status(try_gizmo(&(rp_gizmo){0}), RP_ERROR_STRUCT_SIZE);
    assert_status(GIZMO(.flags = 1 << 30), RP_ERROR_OPTION);
    assert_status(GIZMO(.handles = 1 << 15), RP_ERROR_OPTION);
    assert_status(GIZMO(.highlight = 1 << 15), RP_ERROR_OPTION);
    assert_status(GIZMO(.length = -1), RP_ERROR_RADIUS);
    assert_status(GIZMO(.tolerance = NAN), RP_ERROR_RADIUS);
    assert_status(GIZMO(.transform = at(INFINITY, 0, 0)), RP_ERROR_MATRIX);
    assert_status(GIZMO(.transform = w.camera.projection), RP_ERROR_NOT_AFFINE);

    uint32_t handle = 0;
    size_t count = 0;
    assert_status(rp_gizmo_pick(NULL, &w.camera, NAN, 0, &handle), RP_ERROR_POINT);
    assert_status(rp_gizmo_pick(NULL, &w.camera, 0, 0, NULL), RP_ERROR_NULL);
    assert_status(rp_gizmo_pick(NULL, NULL, 0, 0, &handle), RP_ERROR_NULL);
    assert_status(rp_gizmo_lines(NULL, &w.camera, NULL, 1, &count), RP_ERROR_NULL);
    assert_status(rp_gizmo_lines(NULL, &w.camera, NULL, 0, NULL), RP_ERROR_NULL);
    w.camera.convention = 0;
    assert_status(try_gizmo(NULL), RP_ERROR_CONVENTION);
}

TEST(a_newer_struct_is_read_unless_it_uses_a_newer_field) {
    struct {
        rp_gizmo gizmo;
        double newer;
    } grown = {.gizmo.size = sizeof grown};
    assert_ok(try_gizmo(&grown.gizmo));
    grown.newer = 1;
    assert_status(try_gizmo(&grown.gizmo), RP_ERROR_STRUCT_SIZE);
}

static rp_status try_drag(const rp_drag_desc *desc) {
    rp_drag *drag = NULL;
    rp_status status = rp_drag_create(w.scene, &w.camera, 50, 50, desc, &drag);
    assert_int_equal(drag != NULL, status == RP_OK);
    rp_drag_destroy(drag);
    return status;
}

TEST(bad_drags_are_refused) {
    rp_id cube = add_cube(0, 0, -10);
    rp_id stranger = cube + 1;
    assert_status(try_drag(NULL), RP_ERROR_NULL);
    assert_status(try_drag(&(rp_drag_desc){0}), RP_ERROR_STRUCT_SIZE);
    assert_status(try_drag(DESC(.kind = RP_DRAG_VIEW)), RP_ERROR_GRAB);
    assert_status(try_drag(DESC(.grab = POINT(0, 0, 1))), RP_ERROR_GRAB);
    assert_status(try_drag(DESC(.pivot = POINT(0, 0, 1))), RP_ERROR_GRAB);
    assert_status(try_drag(DESC(.grab = POINT(0, NAN, -1), ONLY(cube))), RP_ERROR_POINT);
    assert_status(try_drag(DESC(.pivot = POINT(0, NAN, -1))), RP_ERROR_POINT);
    assert_status(try_drag(DESC(.kind = 6, ONLY(cube))), RP_ERROR_OPTION);
    assert_status(try_drag(DESC(.reserved = &cube, ONLY(cube))), RP_ERROR_OPTION);
    assert_status(try_drag(DESC(.kind = RP_DRAG_TURN, ONLY(cube))), RP_ERROR_AXIS);
    assert_status(try_drag(DESC(.axis = {INFINITY, 0, 0}, ONLY(cube))), RP_ERROR_AXIS);
    assert_status(try_drag(DESC(ONLY(stranger))), RP_ERROR_ID);
    assert_status(try_drag(DESC(.object_count = 1)), RP_ERROR_NULL);
    assert_status(try_drag(DESC(.objects = &cube, .object_count = UINT32_MAX)), RP_ERROR_LIMIT);
    assert_status(try_drag(DESC(.handle = RP_HANDLE_MOVE_X)), RP_ERROR_NULL);
    assert_status(try_drag(DESC(.handle = 3, .gizmo = &RP_INIT(rp_gizmo))), RP_ERROR_OPTION);

    rp_host half = allocator_host(&(test_allocator){0});
    half.deallocate = NULL;
    assert_status(try_drag(DESC(.host = &half, ONLY(cube))), RP_ERROR_HOST);
    assert_status(rp_drag_create(w.scene, &w.camera, 0, 0, DESC(ONLY(cube)), NULL), RP_ERROR_NULL);
    assert_ok(rp_drag_cancel(NULL, NULL));
}

TEST(a_refused_update_moves_nothing) {
    rp_id cube = add_cube(0, 0, -10);
    rp_drag *drag = hold(50, 50, DESC(ONLY(cube)));
    const struct {
        const rp_drag_options *options;
        rp_status status;
    } cases[] = {{&(rp_drag_options){0}, RP_ERROR_STRUCT_SIZE},
                 {OPTIONS(.flags = 1 << 30), RP_ERROR_OPTION},
                 {OPTIONS(.step = -1), RP_ERROR_STEP},
                 {OPTIONS(.step = INFINITY), RP_ERROR_STEP},
                 {OPTIONS(.limit = NAN), RP_ERROR_RADIUS},
                 {OPTIONS(.snap = RP_WITH(rp_snap_options, .radius = -1)), RP_ERROR_RADIUS},
                 {OPTIONS(.filter = RP_WITH(rp_filter, .ignore_count = 1)), RP_ERROR_NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(rp_drag_update(drag, w.scene, &w.camera, 60, 50, cases[i].options, NULL),
                      cases[i].status);
    }
    assert_status(rp_drag_update(NULL, w.scene, &w.camera, 60, 50, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_drag_update(drag, NULL, &w.camera, 60, 50, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_drag_update(drag, w.scene, NULL, 60, 50, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_drag_update(drag, w.scene, &w.camera, NAN, 50, NULL, NULL), RP_ERROR_POINT);
    assert_status(rp_drag_update(drag, w.scene, &w.camera, 60, 50, NULL, &(rp_motion){0}),
                  RP_ERROR_STRUCT_SIZE);
    assert_status(rp_drag_cancel(drag, NULL), RP_ERROR_NULL);
    assert_at(origin_of(cube), 0, 0, -10);
    assert_at(pull(drag, 60, 50, NULL).offset, 2, 0, 0);
    rp_drag_destroy(drag);
}

#define FEED(input, options) rp_pointers_feed(pointers, w.scene, &w.camera, input, options)
#define INPUT(...) RP_WITH(rp_input, __VA_ARGS__)
#define SETTINGS(...) RP_WITH(rp_pointer_options, __VA_ARGS__)

TEST(bad_input_gives_no_events) {
    rp_pointers *pointers = NULL;
    const rp_input *down = INPUT(.kind = RP_INPUT_DOWN, .x = 50, .y = 50);
    assert_status(rp_pointers_create(NULL, NULL), RP_ERROR_NULL);
    assert_status(FEED(down, NULL), RP_ERROR_NULL);
    assert_status(rp_pointers_refresh(NULL, w.scene, &w.camera, NULL), RP_ERROR_NULL);
    assert_null(rp_pointers_next(NULL));
    rp_pointers_destroy(NULL);

    assert_ok(rp_pointers_create(NULL, &pointers));
    assert_status(FEED(NULL, NULL), RP_ERROR_NULL);
    assert_status(FEED(&(rp_input){0}, NULL), RP_ERROR_STRUCT_SIZE);
    assert_status(FEED(INPUT(.kind = 5), NULL), RP_ERROR_OPTION);
    assert_status(FEED(INPUT(.reserved = 1), NULL), RP_ERROR_OPTION);
    assert_status(FEED(INPUT(.y = INFINITY), NULL), RP_ERROR_POINT);
    assert_status(FEED(INPUT(.seconds = NAN), NULL), RP_ERROR_STEP);
    assert_status(FEED(down, SETTINGS(.flags = 1 << 30)), RP_ERROR_OPTION);
    assert_status(FEED(down, SETTINGS(.drag_distance = -1)), RP_ERROR_RADIUS);
    assert_status(FEED(down, SETTINGS(.double_click_seconds = NAN)), RP_ERROR_STEP);
    assert_status(FEED(down, SETTINGS(.filter = &(rp_filter){0})), RP_ERROR_STRUCT_SIZE);
    assert_status(FEED(down, SETTINGS(.gizmo = &(rp_gizmo){0})), RP_ERROR_STRUCT_SIZE);
    assert_status(rp_pointers_feed(pointers, NULL, &w.camera, down, NULL), RP_ERROR_NULL);
    assert_ok(FEED(INPUT(.kind = RP_INPUT_UP, .x = 50, .y = 50), NULL));
    assert_status(rp_pointers_refresh(pointers, w.scene, NULL, NULL), RP_ERROR_NULL);
    assert_null(rp_pointers_next(pointers));
    rp_pointers_destroy(pointers);
}

TEST(pointers_and_buttons_have_a_limit) {
    rp_pointers *pointers = NULL;
    assert_ok(rp_pointers_create(NULL, &pointers));
    for (uint32_t i = 0; i < RP_MAX_POINTERS; i++) {
        assert_ok(FEED(INPUT(.kind = RP_INPUT_DOWN, .pointer = i), NULL));
    }
    assert_status(FEED(INPUT(.pointer = 99), NULL), RP_ERROR_POINTERS);
    assert_status(FEED(INPUT(.kind = RP_INPUT_DOWN, .button = 1), NULL), RP_ERROR_POINTERS);
    assert_ok(FEED(INPUT(.kind = RP_INPUT_UP, .pointer = 5), NULL));
    assert_ok(FEED(INPUT(.kind = RP_INPUT_GONE, .pointer = 5), NULL));
    assert_ok(FEED(INPUT(.kind = RP_INPUT_DOWN, .pointer = 99), NULL));
    rp_pointers_destroy(pointers);
}

/* One failure for want of memory is allowed, and then the same call must work. */
#define RETRY(call)                                                                                \
    do {                                                                                           \
        rp_status first = (call);                                                                  \
        assert_ok(first == RP_ERROR_MEMORY ? (call) : first);                                      \
    } while (0)

/* Two clicks and a drag on a stack, left in the queue until the end. */
static void play_events(const rp_host *host, const rp_filter *filter) {
    const rp_pointer_options *options = SETTINGS(.flags = RP_CYCLE_CLICKS, .filter = filter);
    rp_pointers *pointers = NULL;
    RETRY(rp_pointers_create(host, &pointers));
    for (int i = 0; i < 6; i++) {
        const rp_input *input = INPUT(.kind = i % 2 ? RP_INPUT_UP : RP_INPUT_DOWN,
                                      .x = i < 5 ? 50 : 90, .y = 50, .seconds = 1);
        RETRY(FEED(input, options));
    }
    /* Each event's kind as a letter, from A for ENTER, and its object. */
    char heard[64] = "";
    size_t length = 0;
    for (const rp_event *e; (e = rp_pointers_next(pointers)) && length < 60;) {
        heard[length++] = (char)('A' + e->kind - RP_EVENT_ENTER);
        heard[length++] = (char)('0' + e->object);
    }
    assert_string_equal(heard, "A1C1D1E1C1D1E2F1C2G2H2D2I2B1");
    rp_pointers_destroy(pointers);
}

static void play_drag(const rp_host *host, const rp_filter *filter, rp_id cube) {
    const rp_drag_options *options = OPTIONS(.step = 1, .filter = filter);
    rp_drag *drag = NULL;
    RETRY(rp_drag_create(w.scene, &w.camera, 50, 70,
                         DESC(.kind = RP_DRAG_SURFACE, .host = host, ONLY(cube)), &drag));
    if (rp_drag_update(drag, w.scene, &w.camera, 61, 70, options, NULL) != RP_OK) {
        assert_at(origin_of(cube), 0, -4, -10);
        pull(drag, 61, 70, options);
    }
    assert_at(origin_of(cube), 2, -4, -10);
    assert_ok(rp_drag_cancel(drag, w.scene));
    rp_drag_destroy(drag);
}

TEST(each_allocation_may_fail_and_change_nothing) {
    add_cube(0, 0, -10);
    add_cube(0, 0, -20);
    rp_id ignored = add_cube(0, 0, -5);
    rp_id cube = add_cube(0, -4, -10);
    add_floor(-5);
    const rp_filter *filter = RP_WITH(rp_filter, .ignore = &ignored, .ignore_count = 1);
    test_allocator allocator = {.failures = 1};
    while (allocator.failures) {
        allocator = (test_allocator){.failing_call = allocator.failing_call + 1};
        rp_host host = allocator_host(&allocator);
        play_events(&host, filter);
        play_drag(&host, filter, cube);
        assert_int_equal(allocator.bytes, 0);
    }
    assert_true(allocator.calls >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(bad_gizmos_are_refused),
        WORLD_TEST(a_newer_struct_is_read_unless_it_uses_a_newer_field),
        WORLD_TEST(bad_drags_are_refused),
        WORLD_TEST(a_refused_update_moves_nothing),
        WORLD_TEST(bad_input_gives_no_events),
        WORLD_TEST(pointers_and_buttons_have_a_limit),
        WORLD_TEST(each_allocation_may_fail_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
