/* Sequences of events from a cursor over objects with no groups. */
#include "listening.h"
#include "support/random.h"

TEST(hovering_enters_and_leaves_once) {
    expect(MOVE(10, 10), "");
    expect(MOVE(52, 49), "enter:1");
    assert_int_equal(events[0].tag, 101);
    assert_at(hits[0].position, 0.36, 0.18, -9);
    expect(MOVE(51, 51), "");
    expect(MOVE(80, 50), "leave:1 enter:2");
    expect(INPUT(GONE, .pointer = 0), "leave:2");
    expect(INPUT(GONE, .pointer = 0), "");
    expect(refresh(), "");
}

TEST(changes_under_a_still_cursor_give_one_leave_and_one_enter) {
    MOVE(50, 50);
    expect(refresh(), "");
    assert_ok(rp_scene_move(w.scene, 2, at(0, 0, -5)));
    expect(refresh(), "leave:1 enter:2");
    expect(refresh(), "");

    w.camera.view = at(0, 0, 7); /* the eye is now between the two */
    expect(refresh(), "leave:2 enter:1");
    expect(refresh(), "");

    assert_ok(rp_scene_remove(w.scene, 1));
    expect(refresh(), "leave:1");
    assert_int_equal(events[0].tag, 101);
}

TEST(a_press_within_four_pixels_clicks) {
    expect(DOWN(50, 50, .button = 3), "enter:1 press:1");
    expect(MOVE(54, 50), "");
    expect(UP(50, 46, .button = 1), "");
    expect(UP(50, 46, .button = 3), "release:1 click:1");
    assert_int_equal(events[1].button, 3);
    assert_true(events[1].y == 46 && events[1].press_y == 50);
    expect(click(10, 10, 0), "release:0 click:0");
}

TEST(a_press_that_moves_further_never_clicks) {
    DOWN(50, 50);
    expect(MOVE(53, 53), "start:1 drag:1");
    assert_true(events[0].x == 50 && events[1].x == 53 && events[1].press_x == 50);
    assert_at(hits[0].position, 0, 0, -9);
    expect(MOVE(53, 53), "");
    expect(MOVE(50, 50), "drag:1");
    expect(UP(50, 50), "release:1 drop:1");

    options.drag_distance = 40;
    DOWN(50, 50);
    expect(UP(80, 50), "leave:1 enter:2 release:1 click:1");
}

TEST(a_release_far_away_is_a_whole_drag) {
    DOWN(50, 50);
    expect(UP(80, 50), "start:1 drag:1 release:1 drop:1 leave:1 enter:2");
}

TEST(a_drop_names_what_lies_behind) {
    rp_id ignored = add_cube(1.5, 0, -2.5);
    options.filter = RP_WITH(rp_filter, .ignore = &ignored, .ignore_count = 1);
    DOWN(50, 50);
    assert_ok(rp_scene_move(w.scene, 1, at(3, 0, -5)));
    expect(MOVE(80, 50), "start:1 drag:1");
    assert_int_equal(hits[1].object, 2);
    expect(UP(80, 50), "release:1 drop:1");
    assert_at(hits[1].position, 5.4, 0, -9);
}

TEST(a_click_stays_with_an_object_that_walks_away) {
    DOWN(50, 50);
    assert_ok(rp_scene_move(w.scene, 1, at(0, 5, -10)));
    expect(UP(50, 50), "leave:1 release:1 click:1");
}

TEST(a_moving_camera_drags_under_a_still_cursor) {
    DOWN(50, 50);
    w.camera.view = at(0.1, 0, 0);
    expect(refresh(), "");
    MOVE(60, 50);
    expect(refresh(), "");
    w.camera.view = at(1, 0, 0);
    expect(refresh(), "drag:1");
    expect(refresh(), "");
}

TEST(double_clicks_are_quick_close_and_on_one_thing) {
    expect(click(50, 50, 1), "release:1 click:1");
    expect(click(52, 52, 1.5), "release:1 click:1 double:1");
    expect(click(52, 52, 1.6), "release:1 click:1");
    expect(click(52, 52, 1.7), "release:1 click:1 double:1");

    click(50, 50, 10);
    expect(click(50, 50, 10.6), "release:1 click:1");
    expect(click(55, 50, 10.7), "release:1 click:1");
    expect(click(57, 50, 10.8), "release:0 click:0");
    expect(click(55, 50, 10.9), "release:1 click:1");
    DOWN(55, 50, 11, .button = 1);
    expect(UP(55, 50, 11, .button = 1), "release:1 click:1");

    click(50, 50, 0);
    expect(click(50, 50, 0), "release:1 click:1");

    options.double_click_seconds = 2;
    click(50, 50, 20);
    expect(click(50, 50, 22), "release:1 click:1 double:1");
}

TEST(a_drag_parts_two_clicks) {
    click(50, 50, 1);
    DOWN(50, 50, 1.1);
    UP(70, 50, 1.2);
    expect(click(50, 50, 1.3), "release:1 click:1");
}

TEST(two_taps_double_click_though_their_numbers_differ) {
    for (uint64_t finger = 1; finger < 200; finger++) {
        double seconds = (double)finger / 10;
        expect(DOWN(50, 50, seconds, .pointer = finger), "enter:1 press:1");
        expect(UP(50, 50, seconds, .pointer = finger),
               finger % 2 ? "release:1 click:1" : "release:1 click:1 double:1");
        expect(INPUT(GONE, .pointer = finger), "leave:1");
    }
}

TEST(pointers_and_buttons_are_independent) {
    expect(DOWN(50, 50, .pointer = 7), "enter:1 press:1");
    expect(DOWN(80, 50, .pointer = UINT64_MAX), "enter:2 press:2");
    expect(MOVE(50, 20, .pointer = 7), "start:1 drag:1");
    expect(UP(80, 50, .pointer = UINT64_MAX), "release:2 click:2");
    assert_true(events[1].pointer == UINT64_MAX);
    expect(DOWN(50, 20, .pointer = 7, .button = 2), "press:0");
    expect(UP(50, 20, .pointer = 7, .button = 2), "release:0 click:0");
    expect(INPUT(CANCEL, .pointer = UINT64_MAX), "");
    expect(UP(50, 20, .pointer = 7), "release:1 drop:1 leave:1");
}

TEST(cancelling_ends_the_press_and_needs_no_camera) {
    DOWN(50, 50);
    MOVE(80, 50);
    assert_ok(
        rp_pointers_feed(pointers, NULL, NULL, RP_WITH(rp_input, .kind = RP_INPUT_CANCEL), NULL));
    expect(heard(), "cancel:1");
    expect(MOVE(81, 50), "leave:1 enter:2");
    expect(UP(81, 50), "");
}

TEST(removing_the_object_cancels) {
    DOWN(50, 50);
    MOVE(60, 50);
    assert_ok(rp_scene_hide(w.scene, 1, true));
    expect(refresh(), "");
    assert_ok(rp_scene_remove(w.scene, 1));
    expect(refresh(), "cancel:1 leave:1");
    expect(UP(60, 50), "");

    DOWN(80, 50);
    assert_ok(rp_scene_remove(w.scene, 2));
    expect(UP(80, 50), "cancel:2 leave:2");
}

TEST(a_lost_release_cancels_at_the_next_press) {
    DOWN(50, 50);
    expect(DOWN(80, 50), "cancel:1 leave:1 enter:2 press:2");
}

TEST(a_drag_goes_on_outside_but_none_starts_there) {
    w.camera.pixel_ratio = 2;
    expect(DOWN(50, 25), "");
    expect(UP(50, 25), "");
    expect(DOWN(25, 25), "enter:1 press:1");
    expect(INPUT(GONE, .pointer = 0), "leave:1");
    expect(MOVE(-30, 25), "start:1 drag:1");
    expect(UP(-30, 25), "release:1 drop:1");
}

TEST(clicks_on_one_spot_cycle_through_the_stack) {
    add_cube(0, 0, -30);
    add_cube(0, 0, -11); /* it overlaps the first, so their hits alternate */
    click(50, 50, 0);
    expect(click(50, 50, 0), "release:1 click:1");

    options.flags = RP_CYCLE_CLICKS;
    expect(click(50, 50, 0), "release:1 click:4");
    assert_at(hits[1].position, 0, 0, -10);
    expect(click(50, 50, 0), "release:4 click:3");
    expect(click(50, 50, 0), "release:3 click:1");
    expect(click(50, 50, 0), "release:1 click:4");
    expect(DOWN(50, 50), "press:4");
    expect(UP(50, 70), "start:4 drag:4 release:4 drop:4 leave:1");

    expect(click(50, 50, 1), "release:1 click:1");
    expect(click(50, 50, 1.1), "release:1 click:4 double:1");
    assert_ok(rp_scene_remove(w.scene, 4));
    expect(click(50, 50, 0), "release:1 click:1");
    click(80, 50, 0);
    expect(click(80, 50, 0), "release:2 click:2");
    expect(click(50, 50, 0), "release:1 click:1");
}

TEST(a_handle_comes_before_the_scene) {
    rp_gizmo *gizmo = RP_WITH(rp_gizmo, .transform = at(0, 0, -50), .length = 40);
    options.gizmo = gizmo;
    expect(MOVE(80, 50), "enter:h1");
    assert_int_equal(hits[0].object, 0);
    expect(DOWN(50, 20), "leave:h1 enter:h2 press:h2");
    expect(MOVE(50, 10), "start:h2 drag:h2");
    options.gizmo = NULL;
    expect(refresh(), "cancel:h2 leave:h2");
}

TEST(a_snap_gives_a_tolerance) {
    expect(MOVE(58, 50), ""); /* the cube's side is at 50 + 50 / 9 */
    options.snap = RP_WITH(rp_snap_options, .radius = 3);
    expect(refresh(), "enter:1");
    assert_near(hits[0].pixels, 8 - 50.0 / 9, 1e-6);
}

TEST(events_wait_in_order_and_outlive_later_input) {
    MOVE(50, 50);
    const rp_event *held = NULL;
    for (int i = 0; i < 100; i++) {
        const rp_input *move = RP_WITH(rp_input, .x = i % 2 ? 50 : 80, .y = 45 + i / 10.0);
        assert_ok(rp_pointers_feed(pointers, w.scene, &w.camera, move, NULL));
        held = held ? held : rp_pointers_next(pointers);
    }
    assert_true(held->kind == RP_EVENT_LEAVE && held->hit->object == 1);
    for (int i = 1; i < 200; i++) {
        const rp_event *event = rp_pointers_next(pointers);
        int move = i / 2;
        assert_int_equal(event->kind, i % 2 ? RP_EVENT_ENTER : RP_EVENT_LEAVE);
        assert_near(event->y, 45 + move / 10.0, 0);
    }
    assert_null(rp_pointers_next(pointers));
}

enum { IDLE, PRESSED, DRAGGING, RELEASED, DRAG_RELEASED, CLICKED, PHASES };

/* The grammar that the header promises, for one button: 1 more than the phase that follows. */
static const int follows[PHASES][RP_EVENT_CANCEL + 1] = {
    [IDLE] = {[RP_EVENT_PRESS] = 1 + PRESSED},
    [PRESSED] = {[RP_EVENT_RELEASE] = 1 + RELEASED,
                 [RP_EVENT_DRAG_START] = 1 + DRAGGING,
                 [RP_EVENT_CANCEL] = 1 + IDLE},
    [DRAGGING] = {[RP_EVENT_DRAG] = 1 + DRAGGING,
                  [RP_EVENT_RELEASE] = 1 + DRAG_RELEASED,
                  [RP_EVENT_CANCEL] = 1 + IDLE},
    [RELEASED] = {[RP_EVENT_CLICK] = 1 + CLICKED},
    [DRAG_RELEASED] = {[RP_EVENT_DROP] = 1 + IDLE},
    [CLICKED] = {[RP_EVENT_PRESS] = 1 + PRESSED, [RP_EVENT_DOUBLE_CLICK] = 1 + IDLE}};

static void check_grammar(const rp_event *event, rp_id *hovered, int *phase) {
    if (event->kind == RP_EVENT_ENTER || event->kind == RP_EVENT_LEAVE) {
        assert_int_equal(*hovered, event->kind == RP_EVENT_ENTER ? 0 : event->object);
        *hovered = event->kind == RP_EVENT_ENTER ? event->object : 0;
    } else {
        *phase = follows[*phase][event->kind] - 1;
        assert_true(*phase >= 0);
    }
}

TEST(any_input_gives_well_formed_events) {
    test_random random = {8};
    rp_id hovered[3] = {0};
    int phases[3][2] = {{IDLE}};
    int seen[RP_EVENT_CANCEL + 1] = {0};
    rp_id passing = add_cube(0, 0, -5);
    options.flags = RP_CYCLE_CLICKS;
    for (int i = 1; i < 20000; i++) {
        rp_input input = RP_INIT(rp_input);
        input.kind = random_below(&random, random_one_in(&random, 4) ? 5 : 3);
        input.pointer = random_below(&random, 3);
        input.button = random_below(&random, 2);
        input.x = random_one_in(&random, 3) ? random_between(&random, -10, 110) : 50;
        input.y = 50;
        input.seconds = i / 100.0;
        if (random_one_in(&random, 20)) {
            assert_ok(rp_scene_remove(w.scene, passing));
            passing = add_cube(random_between(&random, -3, 3), 0, -5);
        }
        assert_ok(random_one_in(&random, 5)
                      ? rp_pointers_refresh(pointers, w.scene, &w.camera, &options)
                      : rp_pointers_feed(pointers, w.scene, &w.camera, &input, &options));
        for (const rp_event *e; (e = rp_pointers_next(pointers));) {
            check_grammar(e, &hovered[e->pointer], &phases[e->pointer][e->button]);
            seen[e->kind]++;
        }
    }
    for (int kind = RP_EVENT_ENTER; kind <= RP_EVENT_CANCEL; kind++) {
        assert_true(seen[kind] > 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POINTER_TEST(hovering_enters_and_leaves_once),
        POINTER_TEST(changes_under_a_still_cursor_give_one_leave_and_one_enter),
        POINTER_TEST(a_press_within_four_pixels_clicks),
        POINTER_TEST(a_press_that_moves_further_never_clicks),
        POINTER_TEST(a_release_far_away_is_a_whole_drag),
        POINTER_TEST(a_drop_names_what_lies_behind),
        POINTER_TEST(a_click_stays_with_an_object_that_walks_away),
        POINTER_TEST(a_moving_camera_drags_under_a_still_cursor),
        POINTER_TEST(double_clicks_are_quick_close_and_on_one_thing),
        POINTER_TEST(a_drag_parts_two_clicks),
        POINTER_TEST(two_taps_double_click_though_their_numbers_differ),
        POINTER_TEST(pointers_and_buttons_are_independent),
        POINTER_TEST(cancelling_ends_the_press_and_needs_no_camera),
        POINTER_TEST(removing_the_object_cancels),
        POINTER_TEST(a_lost_release_cancels_at_the_next_press),
        POINTER_TEST(a_drag_goes_on_outside_but_none_starts_there),
        POINTER_TEST(clicks_on_one_spot_cycle_through_the_stack),
        POINTER_TEST(a_handle_comes_before_the_scene),
        POINTER_TEST(a_snap_gives_a_tolerance),
        POINTER_TEST(events_wait_in_order_and_outlive_later_input),
        POINTER_TEST(any_input_gives_well_formed_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
