/* Lays out the words over the picture: a card of facts, the keys, a message and a bar. */
#ifndef VIEWER_PANEL_H
#define VIEWER_PANEL_H

#include "viewer/draw/canvas.h"

enum { PANEL_MAX_ROWS = 12, PANEL_MAX_KEYS = 32 };

typedef struct key_hint {
    const char *key, *action;
} key_hint;

typedef struct panel_pair {
    const char *label;
    char value[160];
} panel_pair;

/* Filled in afresh for each frame, from {0}. */
typedef struct panel {
    const char *title;
    rgba accent;
    const char *aside; /* at the right of the title */
    panel_pair rows[PANEL_MAX_ROWS];
    key_hint keys[PANEL_MAX_KEYS];
    size_t row_count, key_count;
    size_t tool_key_count; /* the first keys, which get a line of their own */
} panel;

/* A NULL label makes the row a hint. */
void panel_row(panel *content, const char *label, const char *format, ...) APP_PRINTF(3, 4);
void panel_vector(panel *content, const char *label, rp_vec3 value, int decimals);

/* Up to the first with no key. */
void panel_keys(panel *content, const key_hint *hints);

/* In a small window it leaves the keys out, and in a tiny one all but a line. Returns the y above
 * which the window's lower part is free. */
double panel_draw(canvas *overlay, const panel *content);

/* One line, which ends in dots if it needs more room. */
void panel_draw_cut_short(canvas *overlay, rp_vec2 at, const char *text, double room, rgba color);

/* These draw just above `bottom`, and return the new one. */
double panel_draw_message(canvas *overlay, const char *text, rgba color, double bottom);
double panel_draw_progress(canvas *overlay, const char *text, double done, double bottom);

#endif
