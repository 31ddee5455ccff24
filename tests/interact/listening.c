#include "listening.h"

#include <stdio.h>

rp_pointers *pointers;
rp_pointer_options options;
rp_event events[MOST_HEARD];
rp_hit hits[MOST_HEARD];
rp_event_details details[MOST_HEARD];

int open_pointers(void **state) {
    open_world(state);
    add_cube(0, 0, -10);
    add_cube(6, 0, -10);
    options = RP_INIT(rp_pointer_options);
    return (int)rp_pointers_create(NULL, &pointers);
}

int close_pointers(void **state) {
    rp_pointers_destroy(pointers);
    return close_world(state);
}

const char *heard(void) {
    static const char *const names[] = {"",       "enter", "leave", "press", "release", "click",
                                        "double", "start", "drag",  "drop",  "cancel"};
    static char text[256];
    size_t length = 0;
    size_t count = 0;
    text[0] = 0;
    for (const rp_event *e; (e = rp_pointers_next(pointers)); count++) {
        assert_in_range(count, 0, COUNT_OF(events) - 1);
        events[count] = *e;
        hits[count] = *e->hit;
        details[count] = RP_INIT(rp_event_details);
        assert_ok(rp_pointers_get_details(pointers, &details[count]));
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s:%s%u",
                                   count ? " " : "", names[e->kind], e->handle ? "h" : "",
                                   e->handle ? e->handle : (unsigned)e->object);
    }
    return text;
}

const char *feed(const rp_input *input) {
    assert_ok(rp_pointers_feed(pointers, w.scene, &w.camera, input, &options));
    return heard();
}

const char *refresh(void) {
    assert_ok(rp_pointers_refresh(pointers, w.scene, &w.camera, &options));
    return heard();
}

const char *click(double x, double y, double seconds) {
    DOWN(x, y, seconds);
    return UP(x, y, seconds);
}
