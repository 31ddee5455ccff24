/* The length of an edge, the diameter of a hole, and the distance and angle between two things.
 * What was clicked stays on its object when that moves. */
#include "common/print.h"
#include "common/text.h"
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

/* The sine of an angle that is only the rounding of floats. */
static const double PARALLEL = 1e-5;

static measured measured_of(const session *view, const pick_record *pick) {
    return (measured){pick->hit, pick->feature,
                      object_transform(view->world, (uint32_t)pick->hit.tag)};
}

static bool is_on_edge(const rp_hit *hit) {
    return hit->kind == RP_HIT_EDGE || hit->kind == RP_HIT_MIDPOINT || hit->kind == RP_HIT_LINE ||
           hit->kind == RP_HIT_PERPENDICULAR;
}

static bool is_on_face(const rp_hit *hit) {
    return hit->kind == RP_HIT_FACE || hit->kind == RP_HIT_CAP;
}

/* The inverse transpose, by way of two directions in the plane. */
static rp_vec3 moved_normal(rp_mat4 motion, rp_vec3 normal) {
    rp_vec3 first = vec3_cross(normal, vec3_axis(fabs(normal.x) < 0.5 ? 0 : 1));
    return vec3_normalize(vec3_cross(rp_mat4_direction(motion, first),
                                     rp_mat4_direction(motion, vec3_cross(normal, first))));
}

measured measured_now(const session *view, const measured *then) {
    measured now = *then;
    rp_hit *hit = &now.hit;
    rp_feature *feature = &now.feature;
    rp_mat4 back, motion = rp_mat4_identity();
    now.placement = object_transform(view->world, (uint32_t)hit->tag);
    bool moved = false;
    for (int i = 0; i < 16; i++) {
        moved |= now.placement.m[i] != then->placement.m[i];
    }
    /* A cap and its outline stay with their plane. */
    if (moved && hit->face != RP_NO_FACE && rp_mat4_invert(then->placement, &back) == RP_OK) {
        motion = rp_mat4_multiply(now.placement, back);
    }
    hit->position = hit->kind == RP_HIT_CENTER ? rp_mat4_point(motion, hit->position)
                                               : hit_position(view->world, hit);
    hit->normal = moved_normal(motion, hit->normal);
    for (int i = 0; i < 2 && is_on_edge(hit); i++) {
        feature->ends[i] = then->feature.length > 0 ? rp_mat4_point(motion, feature->ends[i])
                                                    : hit_vertex(view->world, hit, hit->ends[i]);
    }
    feature->length = vec3_length(vec3_sub(feature->ends[1], feature->ends[0]));
    if (hit->kind == RP_HIT_CENTER) {
        rp_vec3 spoke = vec3_normalize(vec3_sub(feature->on_edge, then->hit.position));
        feature->radius *= vec3_length(rp_mat4_direction(motion, spoke));
    }
    return now;
}

/* The ends that are set, and then the one that a click would set. Returns how many. */
static int shown_ends(const session *view, measured ends[2]) {
    const measure_state *state = &view->measure;
    int count = 0;
    for (; count < state->end_count && count < 2; count++) {
        ends[count] = measured_now(view, &state->ends[count]);
    }
    if (count < 2 && view->hovered.hit.object) {
        measured hovered = measured_of(view, &view->hovered);
        ends[count] = measured_now(view, &hovered);
        /* Just after a click, the cursor is still on what it set. */
        rp_vec2 at = view->hovered.point, clicked = view->picked.point;
        count += !count || ((at.x != clicked.x || at.y != clicked.y) &&
                            !vec3_equal(ends[0].hit.position, ends[1].hit.position));
    }
    return count;
}

/* ---- Angles ---- */

/* Along an edge, or the normal of a face. Zero for anything else. */
static rp_vec3 direction_of(const measured *end) {
    rp_vec3 along = vec3_normalize(vec3_sub(end->feature.ends[1], end->feature.ends[0]));
    return is_on_edge(&end->hit) ? along : is_on_face(&end->hit) ? end->hit.normal : vec3(0, 0, 0);
}

/* In degrees, or NaN unless both are edges or faces. Between two edges or two faces it is the one
 * that opens towards where they were clicked. */
static double angle_between(const measured ends[2]) {
    rp_vec3 a = direction_of(&ends[0]), b = direction_of(&ends[1]), across = vec3_cross(a, b);
    double sine = vec3_length(across), cosine = vec3_dot(a, b);
    bool faces = is_on_face(&ends[0].hit);
    if (vec3_largest(a) == 0 || vec3_largest(b) == 0) {
        return NAN;
    }
    if (faces != is_on_face(&ends[1].hit)) {
        return atan2(fabs(cosine), sine) * 180 / RP_PI;
    }
    if (sine < PARALLEL) {
        return 0;
    }
    if (faces) { /* seen along the line where they meet, they are two edges */
        a = vec3_normalize(vec3_cross(a, across));
        b = vec3_normalize(vec3_cross(b, across));
    }
    /* How far each click lies from where the two come nearest. */
    rp_vec3 span = vec3_sub(ends[1].hit.position, ends[0].hit.position);
    double first = cosine * vec3_dot(span, b) - vec3_dot(span, a);
    double second = vec3_dot(span, b) - cosine * vec3_dot(span, a);
    return atan2(sine, first * second < 0 ? -cosine : cosine) * 180 / RP_PI;
}

/* Square to two parallel edges or faces: a thickness or a width. */
static double gap_between(const measured ends[2]) {
    rp_vec3 span = vec3_sub(ends[1].hit.position, ends[0].hit.position);
    const measured *first = &ends[is_on_face(&ends[1].hit)];
    return is_on_face(&first->hit) ? fabs(vec3_dot(span, direction_of(first)))
                                   : vec3_length(vec3_cross(span, direction_of(first)));
}

/* ---- The tool ---- */

static void print_measurement(session *view) {
    measured ends[2];
    shown_ends(view, ends);
    rp_vec3 from = ends[0].hit.position, to = ends[1].hit.position;
    double angle = angle_between(ends);
    app_text text = {0};
    text_add(&text, "{\"measured\":{\"from\":[");
    text_add_numbers(&text, (double[]){from.x, from.y, from.z}, 3);
    text_add(&text, "],\"to\":[");
    text_add_numbers(&text, (double[]){to.x, to.y, to.z}, 3);
    text_add(&text, "],\"distance\":");
    text_add_numbers(&text, (double[]){vec3_length(vec3_sub(to, from))}, 1);
    if (!isnan(angle)) {
        text_add(&text, ",\"angle\":");
        text_add_numbers(&text, &angle, 1);
    }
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
    state->ends[state->end_count++] = measured_of(view, &view->picked);
    view->picked.hit.object = 0;
    if (state->end_count == 2 && view->options.json) {
        print_measurement(view);
    }
}

static void clear(session *view) {
    view->measure.end_count = 0;
}

static bool key(session *view, int32_t pressed) {
    view->measure.by_triangles ^= pressed == 't';
    return pressed == 't';
}

static void draw_end(picture *image, const measured *end, rgba color) {
    if (end->hit.kind == RP_HIT_CENTER) {
        mark_circle(image, end->hit.position, end->hit.normal, end->feature.radius, color);
    } else if (is_on_edge(&end->hit)) {
        mark_line(image, end->feature.ends[0], end->feature.ends[1], color);
    }
    mark_symbol(image, end->hit.position, end->hit.kind, color);
}

static void label_end(picture *image, const measured *end) {
    bool round = end->hit.kind == RP_HIT_CENTER;
    char text[48];
    snprintf(text, sizeof text, round ? "\xc3\x98 %.6g" : "%.6g",
             round ? 2 * end->feature.radius : end->feature.length);
    if (round || is_on_edge(&end->hit)) {
        mark_label(image, end->hit.position, text);
    }
}

static void draw(session *view) {
    picture *image = &view->image;
    measured ends[2];
    int count = shown_ends(view, ends), set = view->measure.end_count;
    mark_picked(image, &view->picked.hit);
    if (set == 2 && view->hovered.hit.object) {
        measured hovered = measured_of(view, &view->hovered);
        hovered = measured_now(view, &hovered);
        draw_end(image, &hovered, COLOR_HOVERED);
    }
    if (count == 2) {
        mark_line(image, ends[0].hit.position, ends[1].hit.position, COLOR_TEXT);
    }
    for (int i = count; i-- > 0;) {
        draw_end(image, &ends[i], i < set ? COLOR_PICKED : COLOR_HOVERED);
    }
    if (count && (set < 2 || ends[0].hit.kind == RP_HIT_CENTER)) {
        label_end(image, &ends[0]);
    }
    if (count == 2) {
        rp_vec3 span = vec3_sub(ends[1].hit.position, ends[0].hit.position);
        double angle = angle_between(ends);
        char text[64];
        snprintf(text, sizeof text, angle > 0 ? "%.6g,  %.4g\xc2\xb0" : "%.6g", vec3_length(span),
                 angle);
        mark_label(image, vec3_along(ends[0].hit.position, span, 0.5), text);
    }
}

static void describe(const session *view, panel *content) {
    static const char *const labels[] = {
        [RP_HIT_INTERSECTION] = "crossing", [RP_HIT_PERPENDICULAR] = "foot"};
    measured ends[2];
    int count = shown_ends(view, ends);
    content->title = "Measure";
    content->accent = COLOR_TEXT;
    if (count == 2) {
        rp_vec3 span = vec3_sub(ends[1].hit.position, ends[0].hit.position);
        double angle = angle_between(ends);
        panel_row(content, "distance", "%.6g", vec3_length(span));
        panel_vector(content, "x, y, z", span, session_decimals(view));
        if (angle < PARALLEL * 180 / RP_PI) {
            panel_row(content, "parallel", "%.6g apart", gap_between(ends));
        } else if (!isnan(angle)) {
            panel_row(content, "angle", "%.6g degrees", angle);
        }
    }
    for (int i = 0; i < count; i++) {
        const rp_hit *hit = &ends[i].hit;
        bool too_long = hit->kind == RP_HIT_INTERSECTION || hit->kind == RP_HIT_PERPENDICULAR;
        panel_vector(content, too_long ? labels[hit->kind] : hit_kind_name(hit->kind),
                     hit->position, session_decimals(view));
        if (hit->kind == RP_HIT_CENTER) {
            panel_row(content, "diameter", "%.6g", 2 * ends[i].feature.radius);
        } else if (is_on_edge(hit)) {
            panel_row(content, "length", "%.6g", ends[i].feature.length);
        }
    }
    if (view->measure.end_count < 2) {
        panel_row(content, NULL,
                  view->measure.end_count ? "Click another, for the distance."
                                          : "Click a point, edge, hole or face.");
    }
}

static const key_hint KEYS[] = {{"click", "measure"}, {"T", "features or triangles"},
                                {"Esc", "clear"},     {"drag", "turn"},
                                {"wheel", "zoom"},    {0}};

const tool measure_tool = {.keys = KEYS,
                           .adjust_pick = measure_adjust_pick,
                           .click = click,
                           .clear = clear,
                           .key = key,
                           .draw = draw,
                           .describe = describe};
