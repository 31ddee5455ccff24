/* The distance between two snapped points. They stay on their objects when those move. */
#include "common/print.h"
#include "common/text.h"
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

static void adjust_pick(const session *view, app_options *options) {
    options->all = false;
    options->within_radius = true;
    options->snap.size = sizeof options->snap;
    if (!view->options.given[FLAG_SNAP]) {
        options->snap.flags |= RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_EDGES;
    }
    if (!view->options.given[FLAG_RADIUS]) {
        options->snap.radius = SNAP_RADIUS;
    }
}

/* The ends that are set, and then the one that a click would set. Returns how many. */
static int shown_ends(const session *view, const rp_hit *hits[2], rp_vec3 points[2]) {
    const measure_state *state = &view->measure;
    int count = 0;
    for (; count < state->end_count && count < 2; count++) {
        hits[count] = &state->ends[count];
    }
    if (count < 2 && view->hovered.hit.object) {
        hits[count++] = &view->hovered.hit;
    }
    for (int i = 0; i < count; i++) {
        points[i] = hit_position(view->world, hits[i]);
    }
    return count;
}

static void print_measurement(session *view) {
    rp_vec3 from = hit_position(view->world, &view->measure.ends[0]);
    rp_vec3 to = hit_position(view->world, &view->measure.ends[1]);
    app_text text = {0};
    text_add(&text, "{\"measured\":{\"from\":[");
    text_add_numbers(&text, (double[]){from.x, from.y, from.z}, 3);
    text_add(&text, "],\"to\":[");
    text_add_numbers(&text, (double[]){to.x, to.y, to.z}, 3);
    text_add(&text, "],\"distance\":");
    text_add_numbers(&text, (double[]){vec3_length(vec3_sub(to, from))}, 1);
    text_add(&text, "}}\n");
    text_write(&text, stdout);
    session_flush(view);
}

static void click(session *view, pointer_state pointer) {
    (void)pointer;
    measure_state *state = &view->measure;
    if (!view->picked.hit.object) {
        state->end_count = 0;
        return;
    }
    state->end_count %= 2;
    state->ends[state->end_count++] = view->picked.hit;
    view->picked.hit.object = 0;
    if (state->end_count == 2 && view->options.json) {
        print_measurement(view);
    }
}

static void clear(session *view) {
    view->measure.end_count = 0;
}

static void draw(session *view) {
    picture *image = &view->image;
    const rp_hit *hits[2];
    rp_vec3 points[2];
    int shown = shown_ends(view, hits, points);
    bool has_length = shown == 2;
    mark_picked(image, &view->picked.hit);
    if (view->hovered.hit.object) {
        mark_snap(image, &view->hovered.hit, COLOR_HOVERED);
    }
    if (has_length) {
        mark_line(image, points[0], points[1], COLOR_TEXT);
    }
    for (int i = 0; i < shown && i < view->measure.end_count; i++) {
        mark_symbol(image, points[i], hits[i]->kind, COLOR_PICKED);
    }
    if (has_length) {
        rp_vec3 span = vec3_sub(points[1], points[0]);
        char text[32];
        snprintf(text, sizeof text, "%.6g", vec3_length(span));
        mark_label(image, vec3_along(points[0], span, 0.5), text);
    }
}

static void describe(const session *view, panel *content) {
    const rp_hit *hits[2];
    rp_vec3 points[2];
    int count = shown_ends(view, hits, points);
    content->title = "Measure";
    content->accent = COLOR_TEXT;
    if (count == 2) {
        rp_vec3 span = vec3_sub(points[1], points[0]);
        panel_row(content, "distance", "%.6g", vec3_length(span));
        panel_vector(content, "x, y, z", span, session_decimals(view));
    }
    for (int i = 0; i < count; i++) {
        panel_vector(content, hit_kind_name(hits[i]->kind), points[i], session_decimals(view));
    }
    if (view->measure.end_count < 2) {
        panel_row(content, NULL, "Click the %s point.",
                  view->measure.end_count ? "second" : "first");
    }
}

static const key_hint KEYS[] = {
    {"click", "set a point"}, {"Esc", "clear"}, {"drag", "turn"}, {"wheel", "zoom"}, {0}};

const tool measure_tool = {.keys = KEYS,
                           .adjust_pick = adjust_pick,
                           .click = click,
                           .clear = clear,
                           .draw = draw,
                           .describe = describe};
