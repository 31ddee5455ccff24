/* Sequences of events, written as text: "press:1" is a press on object 1, "enter:h2" is on a
 * handle, and "click:0" is on nothing. */
#ifndef INTERACT_LISTENING_H
#define INTERACT_LISTENING_H

#include "fixture.h"

extern rp_pointers *pointers;
extern rp_pointer_options options;

/* Those that were heard last. */
enum { MOST_HEARD = 16 };
extern rp_event events[MOST_HEARD];
extern rp_hit hits[MOST_HEARD];
extern rp_event_details details[MOST_HEARD];

/* Cube 1 covers the window's centre, and cube 2 the point (80, 50). */
int open_pointers(void **state);
int close_pointers(void **state);
#define POINTER_TEST(name) cmocka_unit_test_setup_teardown(name, open_pointers, close_pointers)

/* Each empties the queue into `events`. A click gives what follows its release. */
const char *heard(void);
const char *feed(const rp_input *input);
const char *refresh(void);
const char *click(double x, double y, double seconds);

#define INPUT(name, ...) feed(RP_WITH(rp_input, .kind = RP_INPUT_##name, __VA_ARGS__))
#define MOVE(...) INPUT(MOVE, .x = __VA_ARGS__)
#define DOWN(...) INPUT(DOWN, .x = __VA_ARGS__)
#define UP(...) INPUT(UP, .x = __VA_ARGS__)
#define expect(call, text) assert_string_equal(call, text)

#endif
