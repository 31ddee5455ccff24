/* The editor, driven as a user would. Cubes 1, 2 and 3 are drawn at x = 20, 50 and 80. */
#include "fixture.h"
#include "support/allocator.h"

static rp_editor *editor;
static rp_editor_state now;
static rp_editor_options options;
static rp_pointer_options pointer;

static int open_editor(void **state) {
    open_world(state);
    for (int i = -1; i <= 1; i++) {
        add_cube(6 * i, 0, -10);
    }
    now = RP_INIT(rp_editor_state);
    pointer = RP_INIT(rp_pointer_options);
    options = *RP_WITH(rp_editor_options, .pointer = &pointer);
    return (int)rp_editor_create(NULL, &editor);
}

static int close_editor(void **state) {
    rp_editor_destroy(editor);
    return close_world(state);
}

static void update(const rp_input *input) {
    assert_ok(rp_editor_update(editor, w.scene, &w.camera, input, &options, &now));
}

#define FEED(name, ...) update(RP_WITH(rp_input, .kind = RP_INPUT_##name, __VA_ARGS__))

/* With the same two points, a click. Gives a bit for each id that is then selected. */
static unsigned stroke(double x0, double y0, double x1, double y1) {
    FEED(DOWN, .x = x0, .y = y0);
    FEED(MOVE, .x = x1, .y = y1);
    FEED(UP, .x = x1, .y = y1);
    unsigned bits = 0;
    for (rp_id id = 0; (id = rp_selection_next_object(rp_editor_selection(editor), id));) {
        bits |= 1U << (id - 1);
    }
    return bits;
}

TEST(it_hovers_and_clicks_select) {
    FEED(MOVE, .x = 50, .y = 50);
    assert_true(now.hovered == 2 && !now.changes && !now.gizmo);
    assert_int_equal(stroke(20, 50, 20, 50), 1);
    assert_true(now.hovered == 1 && now.changes == RP_EDITOR_SELECTED);
    assert_int_equal(stroke(50, 50, 50, 50), 2);
    options.flags = RP_EDITOR_EXTEND;
    assert_int_equal(stroke(80, 50, 80, 50), 6);
    assert_int_equal(stroke(50, 50, 50, 50), 4);
    assert_int_equal(stroke(5, 5, 5, 5), 4);
    options.flags = 0;
    assert_int_equal(stroke(5, 5, 5, 5), 0);
    assert_int_equal(now.hovered, 0);
}

TEST(a_drag_on_nothing_selects_in_a_box) {
    FEED(DOWN, .x = 5, .y = 5);
    FEED(MOVE, .x = 50, .y = 90);
    assert_true(now.activity == RP_EDITOR_BOXING && now.box[0].y == 5 && now.box[1].y == 90);
    FEED(CANCEL, .pointer = 0);
    assert_true(now.activity == RP_EDITOR_IDLE && now.box[1].y == 0 && !now.changes);
    assert_int_equal(stroke(5, 5, 50, 90), 3);
    options.select_flags = RP_SELECT_ENCLOSED;
    assert_int_equal(stroke(5, 5, 50, 90), 1);
    options.flags = RP_EDITOR_EXTEND;
    assert_int_equal(stroke(99, 5, 50, 90), 5);
}

TEST(groups_are_selected_and_dragged_as_one) {
    rp_id pair = add_group(at(0, 0, 0), 1, 2);
    pointer.flags = RP_LIFT_EVENTS;
    assert_int_equal(stroke(5, 5, 25, 90), 8);
    options.select_flags = RP_SELECT_ENCLOSED;
    assert_int_equal(stroke(5, 5, 35, 90), 0);
    assert_int_equal(stroke(50, 50, 50, 25), 8);
    assert_int_equal(now.moved[0], pair);
    assert_at(origin_of(1), -6, 4.5, -10);
}

TEST(a_drag_moves_the_selection_and_can_be_undone) {
    stroke(5, 5, 50, 90);
    FEED(DOWN, .x = 50, .y = 50);
    FEED(MOVE, .x = 50, .y = 25);
    assert_true(now.activity == RP_EDITOR_DRAGGING && now.changes & RP_EDITOR_MOVED);
    assert_at(origin_of(1), -6, 4.5, -10);
    update(NULL);
    assert_int_equal(now.changes, 0);
    options.drag = OPTIONS(.step = 2); /* a key goes down under a still cursor */
    update(NULL);
    assert_at(origin_of(2), 0, 4, -10);
    FEED(DOWN, .x = 80, .y = 50, .pointer = 1); /* and another finger changes nothing */
    FEED(UP, .x = 80, .y = 50, .pointer = 1);
    FEED(UP, .x = 50, .y = 25);
    assert_true(now.changes == RP_EDITOR_DROPPED && now.moved_count == 2);
    assert_ok(rp_scene_move_batch(w.scene, now.moved, now.before, now.moved_count));
    assert_at(origin_of(1), -6, 0, -10);

    FEED(DOWN, .x = 80, .y = 50);
    FEED(MOVE, .x = 80, .y = 10);
    assert_true(now.moved_count == 1 && origin_of(3).y > 0);
    assert_ok(rp_editor_update(editor, w.scene, NULL, RP_WITH(rp_input, .kind = RP_INPUT_CANCEL),
                               &options, &now));
    assert_int_equal(now.changes, RP_EDITOR_MOVED);
    assert_at(origin_of(3), 6, 0, -10);
}

TEST(the_gizmo_sits_amid_the_selection_and_moves_it) {
    pointer.gizmo = RP_WITH(rp_gizmo, .length = 30, .tolerance = 2);
    stroke(5, 5, 50, 90);
    assert_at(rp_mat4_point(now.gizmo->transform, vec3(0, 0, 0)), -3, 0, -10);
    FEED(MOVE, .x = 35, .y = 30);
    assert_int_equal(now.gizmo->highlight, RP_HANDLE_MOVE_Y);
    assert_int_equal(stroke(35, 30, 35, 30), 3);
    assert_int_equal(stroke(35, 30, 60, 20), 3);
    assert_at(origin_of(2), 0, 2, -10);

    assert_ok(rp_scene_remove(w.scene, 1));
    update(NULL);
    assert_int_equal(now.changes, RP_EDITOR_SELECTED);
    assert_at(rp_mat4_point(now.gizmo->transform, vec3(0, 0, 0)), 0, 2, -10);
    rp_selection_clear(rp_editor_selection(editor));
    update(NULL);
    assert_null(now.gizmo);
}

TEST(a_ray_drags_but_draws_no_box) {
    FEED(DOWN, .ray.direction = {0, 1, 0});
    FEED(MOVE, .ray.direction = {0, 0, -1});
    assert_int_equal(now.activity, RP_EDITOR_IDLE);
    FEED(UP, .ray.direction = {0, 0, -1});
    FEED(DOWN, .ray.direction = {0, 0, -1});
    FEED(UP, .ray = {.origin = {0, 3, 0}, .direction = {0, 0, -1}});
    assert_at(origin_of(2), 0, 3, -10);
}

TEST(bad_calls_are_refused) {
    assert_status(rp_editor_create(NULL, NULL), RP_ERROR_NULL);
    assert_null(rp_editor_selection(NULL));
    assert_status(rp_editor_update(NULL, w.scene, &w.camera, NULL, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_editor_update(editor, NULL, &w.camera, NULL, NULL, NULL), RP_ERROR_NULL);
    assert_status(rp_editor_update(editor, w.scene, &w.camera, NULL, NULL, &(rp_editor_state){0}),
                  RP_ERROR_STRUCT_SIZE);
    const rp_editor_options *wrong[] = {
        RP_WITH(rp_editor_options, .flags = 2), RP_WITH(rp_editor_options, .drag_kind = 6),
        RP_WITH(rp_editor_options,
                .pointer = RP_WITH(rp_pointer_options, .flags = RP_BUBBLE_EVENTS))};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_status(rp_editor_update(editor, w.scene, &w.camera, NULL, wrong[i], NULL),
                      RP_ERROR_OPTION);
    }
}

TEST(a_drag_that_runs_out_of_memory_is_given_up_whole) {
    static const rp_vec2 points[] = {{5, 5}, {50, 90}, {50, 50}, {50, 25}};
    test_allocator allocator = {.failures = 1};
    while (allocator.failures) {
        allocator = (test_allocator){.failing_call = allocator.failing_call + 1};
        rp_host host = allocator_host(&allocator);
        rp_editor *own = NULL;
        rp_status status = rp_editor_create(&host, &own);
        for (size_t i = 0; status == RP_OK && i < COUNT_OF(points); i++) {
            status = rp_editor_update(own, w.scene, &w.camera,
                                      RP_WITH(rp_input, .kind = i % 2 ? RP_INPUT_UP : RP_INPUT_DOWN,
                                              .x = points[i].x, .y = points[i].y),
                                      NULL, NULL);
        }
        assert_status(status, allocator.failures ? RP_ERROR_MEMORY : RP_OK);
        assert_at(origin_of(1), -6, allocator.failures ? 0 : 4.5, -10);
        rp_editor_destroy(own);
        assert_int_equal(allocator.bytes, 0);
    }
}

#define EDITOR_TEST(name) cmocka_unit_test_setup_teardown(name, open_editor, close_editor)

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(it_hovers_and_clicks_select),
        EDITOR_TEST(a_drag_on_nothing_selects_in_a_box),
        EDITOR_TEST(groups_are_selected_and_dragged_as_one),
        EDITOR_TEST(a_drag_moves_the_selection_and_can_be_undone),
        EDITOR_TEST(the_gizmo_sits_amid_the_selection_and_moves_it),
        EDITOR_TEST(a_ray_drags_but_draws_no_box),
        EDITOR_TEST(bad_calls_are_refused),
        EDITOR_TEST(a_drag_that_runs_out_of_memory_is_given_up_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
