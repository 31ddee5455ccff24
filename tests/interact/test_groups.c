/* Events and drags on objects in groups. */
#include "listening.h"
#include "support/allocator.h"
#include "support/random.h"

/* Cube 1 is in group 3, and that and cube 2 are in group 4. */
static void make_truck(uint32_t flags) {
    rp_id axle = add_group(rp_mat4_rotation(vec3(1, 2, 3), 1), 1, 0);
    add_group(rp_mat4_multiply(at(1, 2, -9), rp_mat4_scaling(vec3(2, 3, 4))), axle, 2);
    options.flags = flags;
}

TEST(without_a_flag_groups_hear_nothing) {
    make_truck(0);
    expect(DOWN(50, 50), "enter:1 press:1");
    expect(UP(50, 50), "release:1 click:1");
    expect(MOVE(80, 50), "leave:1 enter:2");
}

TEST(a_group_is_entered_and_left_once) {
    make_truck(RP_BUBBLE_EVENTS);
    expect(MOVE(50, 50), "enter:4 enter:3 enter:1");
    assert_true(events[0].tag == 104 && hits[0].object == 1 && details[0].source == 1);
    expect(MOVE(80, 50), "leave:1 leave:3 enter:2");
    expect(MOVE(50, 50), "leave:2 enter:3 enter:1");
    assert_ok(rp_scene_set_parent(w.scene, 3, 0, RP_KEEP_IN_WORLD));
    expect(refresh(), "leave:4");
    assert_ok(rp_scene_remove(w.scene, 3));
    expect(refresh(), "leave:1 leave:3");
    assert_int_equal(events[1].tag, 103);
    expect(MOVE(80, 50), "enter:4 enter:2");
    expect(INPUT(GONE, .pointer = 0), "leave:2 leave:4");
}

TEST(presses_bubble_until_they_are_stopped) {
    make_truck(RP_BUBBLE_EVENTS);
    MOVE(50, 50);
    expect(DOWN(50, 50), "press:1 press:3 press:4");
    assert_ok(rp_pointers_feed(pointers, w.scene, &w.camera,
                               RP_WITH(rp_input, .kind = RP_INPUT_UP, .x = 50, .y = 50), &options));
    assert_int_equal(rp_pointers_next(pointers)->object, 1);
    rp_pointers_stop_bubbling(pointers);
    rp_pointers_stop_bubbling(pointers);
    expect(heard(), "click:1 click:3 click:4");

    DOWN(50, 50);
    assert_ok(rp_scene_remove(w.scene, 3));
    expect(refresh(), "cancel:1 cancel:3 cancel:4 leave:1 leave:3 leave:4");
}

TEST(a_drop_never_names_a_member_of_what_is_dragged) {
    make_truck(RP_BUBBLE_EVENTS);
    rp_id wall = add_cube(12, 0, -20);
    DOWN(50, 50);
    MOVE(80, 50);
    expect(UP(80, 50),
           "release:1 release:3 release:4 drop:1 drop:3 drop:4 leave:1 leave:3 enter:2");
    assert_true(hits[3].object == 2 && hits[4].object == 2 && hits[5].object == wall);

    options.flags = RP_LIFT_EVENTS;
    DOWN(50, 50);
    MOVE(80, 50);
    expect(UP(80, 50), "release:4 drop:4");
    assert_int_equal(hits[1].object, wall);
}

TEST(events_are_lifted_to_a_level) {
    make_truck(RP_LIFT_EVENTS);
    expect(MOVE(50, 50), "enter:4");
    assert_true(events[0].tag == 104 && hits[0].object == 1);
    expect(MOVE(80, 50), "");
    options.level = -1;
    expect(MOVE(50, 50), "leave:4 enter:3");
    options.flags |= RP_BUBBLE_EVENTS;
    expect(DOWN(50, 50), "enter:4 press:3 press:4");
}

TEST(clicks_cycle_through_whole_groups) {
    assert_ok(rp_scene_move(w.scene, 2, at(0, 0, -15)));
    make_truck(RP_LIFT_EVENTS | RP_CYCLE_CLICKS);
    add_cube(0, 0, -20);
    expect(click(50, 50, 0), "release:4 click:4");
    expect(click(50, 50, 0), "release:4 click:5");
    expect(click(50, 50, 0), "release:5 click:4");
}

/* Whatever befalls the tree and the memory, each object's events come in pairs. */
TEST(every_group_hears_the_end_of_what_it_heard_begin) {
    enum { COUNT = 8 };
    test_random random = {15};
    test_allocator allocator = {0};
    rp_host host = allocator_host(&allocator);
    rp_pointers_destroy(pointers);
    assert_ok(rp_pointers_create(&host, &pointers));
    for (int i = 2; i < COUNT; i++) {
        add(i % 2 ? w.cube : NULL, at(-2 * i + 4, 0, -10));
    }
    options.flags = RP_BUBBLE_EVENTS;
    int entered[COUNT + 1] = {0}, pressed[COUNT + 1] = {0}, bubbled = 0;
    for (uint32_t round = 0; round < test_rounds(4000); round++) {
        (void)rp_scene_set_parent(w.scene, 1 + random_below(&random, COUNT),
                                  random_below(&random, COUNT + 1), RP_KEEP_IN_WORLD);
        allocator.failing_call = allocator.calls + 1 + random_below(&random, 4);
        rp_input input = {.size = sizeof input,
                          .kind = random_below(&random, 5),
                          .x = random_between(&random, 0, 100),
                          .y = 50};
        rp_status status = rp_pointers_feed(pointers, w.scene, &w.camera, &input, &options);
        assert_true(status == RP_OK || (status == RP_ERROR_MEMORY && !rp_pointers_next(pointers)));
        for (const rp_event *e; (e = rp_pointers_next(pointers));) {
            entered[e->object] += (e->kind == RP_EVENT_ENTER) - (e->kind == RP_EVENT_LEAVE);
            pressed[e->object] += (e->kind == RP_EVENT_PRESS) - (e->kind == RP_EVENT_RELEASE) -
                                  (e->kind == RP_EVENT_CANCEL);
            bubbled += e->kind == RP_EVENT_PRESS && e->object != e->hit->object;
            assert_in_range(entered[e->object], 0, 1);
            assert_in_range(pressed[e->object], 0, 1);
        }
        for (int i = 0; i <= COUNT; i++) {
            assert_false(status == RP_OK && input.kind == RP_INPUT_GONE && entered[i]);
            assert_false(status == RP_OK && input.kind == RP_INPUT_CANCEL && pressed[i]);
        }
    }
    assert_true(bubbled > 100 && allocator.failures > 20);
    rp_pointers_destroy(pointers);
    pointers = NULL;
    assert_int_equal(allocator.bytes, 0);
}

TEST(a_dragged_group_takes_its_children_along_once) {
    make_truck(0);
    const rp_id objects[] = {1, 4, 3, 4};
    rp_mat4 wheel = transform_of(1);
    rp_drag *drag = hold(50, 50, DESC(.objects = objects, .object_count = 4));
    pull(drag, 60, 50, NULL);
    assert_at(origin_of(1), 2, 0, -10);
    assert_at(origin_of(2), 8, 0, -10);
    assert_transform(1, wheel);
    rp_drag_destroy(drag);
}

TEST(a_member_is_dragged_in_the_world) {
    make_truck(0);
    rp_id wheel = 1;
    rp_mat4 start = transform_of(wheel);
    rp_drag *drag = hold(50, 50, DESC(ONLY(wheel)));
    pull(drag, 60, 40, NULL);
    assert_at(origin_of(wheel), 2, 2, -10);
    assert_ok(rp_scene_move(w.scene, 3, at(5, 5, 5))); /* as an animation would */
    pull(drag, 70, 40, NULL);
    assert_at(rp_mat4_point(world_of(wheel), vec3(1, 1, 1)), 5, 3, -9);
    assert_ok(rp_drag_cancel(drag, w.scene));
    assert_transform(wheel, start);
    rp_drag_destroy(drag);

    assert_ok(rp_scene_move(w.scene, 4, rp_mat4_scaling(vec3(1, 0, 1))));
    assert_status(rp_drag_create(w.scene, &w.camera, 50, 50, DESC(ONLY(wheel)), &drag),
                  RP_ERROR_SINGULAR);
}

TEST(a_member_that_is_freed_in_mid_drag_goes_back_to_its_place) {
    make_truck(0);
    rp_id wheel = 1;
    rp_drag *drag = hold(50, 50, DESC(ONLY(wheel)));
    pull(drag, 60, 40, NULL);
    assert_ok(rp_scene_set_parent(w.scene, wheel, 0, RP_KEEP_IN_WORLD));
    assert_ok(rp_drag_cancel(drag, w.scene));
    assert_at(rp_mat4_point(world_of(wheel), vec3(1, 1, 1)), 1, 1, -9);
    rp_drag_destroy(drag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POINTER_TEST(without_a_flag_groups_hear_nothing),
        POINTER_TEST(a_group_is_entered_and_left_once),
        POINTER_TEST(presses_bubble_until_they_are_stopped),
        POINTER_TEST(a_drop_never_names_a_member_of_what_is_dragged),
        POINTER_TEST(events_are_lifted_to_a_level),
        POINTER_TEST(clicks_cycle_through_whole_groups),
        POINTER_TEST(every_group_hears_the_end_of_what_it_heard_begin),
        POINTER_TEST(a_dragged_group_takes_its_children_along_once),
        POINTER_TEST(a_member_is_dragged_in_the_world),
        POINTER_TEST(a_member_that_is_freed_in_mid_drag_goes_back_to_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
