/* Turns SDL's events into camera moves, clicks and drags. */
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include "session.h"

typedef enum drag_use {
    DRAG_NONE, /* so far it is a click */
    DRAG_TOOL,
    DRAG_TURN,
    DRAG_PAN,
    DRAG_CANCELLED
} drag_use;

/* Start from {0}. It follows one button at a time. */
typedef struct input_state {
    uint8_t button; /* or 0 */
    drag_use drag;
    rp_vec2 press, last;
    bool twice; /* the press is the second of a double click */
    rp_vec3 pan_anchor;
    SDL_Keymod modifiers;

    /* A bit for each key that walks. A tap within one frame still takes a step. */
    uint32_t held_keys, tapped_keys;
} input_state;

/* Of the mouse and the keyboard, once there is a world. */
void input_handle(input_state *input, session *view, const SDL_Event *event);
void input_handle_key(input_state *input, session *view, const SDL_KeyboardEvent *event);

/* A point, with the modifier keys that are down. */
pointer_state input_pointer(const input_state *input, rp_vec2 point);

bool input_is_walking(const input_state *input);
void input_walk(input_state *input, session *view, double seconds);

/* Gives up a drag, as Escape does. */
void input_cancel(input_state *input, session *view);

#endif
