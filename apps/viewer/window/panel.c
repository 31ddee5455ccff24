#include "panel.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double MARGIN = 10, PADDING = 10, LINE = 18, CORNER = 7;
static const double LABEL_WIDTH = 66, LEAST_VALUE_WIDTH = 136, MOST_VALUE_WIDTH = 290;
static const double KEY_LINE = 22, KEY_GAP = 12;

void panel_row(panel *content, const char *label, const char *format, ...) {
    if (content->row_count < PANEL_MAX_ROWS) {
        panel_pair *row = &content->rows[content->row_count++];
        row->label = label;
        va_list values;
        va_start(values, format);
        vsnprintf(row->value, sizeof row->value, format, values);
        va_end(values);
    }
}

void panel_vector(panel *content, const char *label, rp_vec3 value, int decimals) {
    if (decimals < 0 || decimals > 9) {
        panel_row(content, label, "%.4g, %.4g, %.4g", value.x, value.y, value.z);
        return;
    }
    /* Rounding first, and adding zero, leaves no "-0.000". */
    double scale = pow(10, decimals);
    panel_row(content, label, "%.*f, %.*f, %.*f", decimals, round(value.x * scale) / scale + 0.0,
              decimals, round(value.y * scale) / scale + 0.0, decimals,
              round(value.z * scale) / scale + 0.0);
}

void panel_keys(panel *content, const key_hint *hints) {
    for (; hints->key && content->key_count < PANEL_MAX_KEYS; hints++) {
        content->keys[content->key_count++] = *hints;
    }
}

void panel_draw_cut_short(canvas *overlay, rp_vec2 at, const char *text, double room, rgba color) {
    char shown[sizeof((panel_pair){0}.value) + 4];
    if (canvas_text_width(overlay, text) > room) {
        size_t length = canvas_text_fit(overlay, text, room - canvas_text_width(overlay, "..."));
        snprintf(shown, sizeof shown, "%.*s...", (int)length, text);
        text = shown;
    }
    canvas_text(overlay, at, text, color);
}

static void draw_card(canvas *overlay, const panel *content) {
    double width = LABEL_WIDTH + LEAST_VALUE_WIDTH;
    for (size_t i = 0; i < content->row_count; i++) {
        const panel_pair *row = &content->rows[i];
        width =
            fmax(width, canvas_text_width(overlay, row->value) + (row->label ? LABEL_WIDTH : 0));
    }
    width = ceil(fmin(width, LABEL_WIDTH + MOST_VALUE_WIDTH));
    double left = MARGIN + PADDING;
    double y = MARGIN + 16;
    canvas_box(overlay,
               (rp_viewport){MARGIN, MARGIN, width + 2 * PADDING, 42 + content->row_count * LINE},
               CORNER, COLOR_CARD);
    canvas_box(overlay, (rp_viewport){left, y - 4, 8, 8}, 4, content->accent);
    canvas_text(overlay, (rp_vec2){left + 14, y}, content->title, COLOR_TEXT);
    canvas_text(overlay, (rp_vec2){left + width - canvas_text_width(overlay, content->aside), y},
                content->aside, COLOR_LABEL);
    canvas_box(overlay, (rp_viewport){left, y + 13, width, 1}, 0, COLOR_KEY);
    y += 10;
    for (size_t i = 0; i < content->row_count; i++) {
        const panel_pair *row = &content->rows[i];
        double indent = row->label ? LABEL_WIDTH : 0;
        y += LINE;
        canvas_text(overlay, (rp_vec2){left, y}, row->label ? row->label : "", COLOR_LABEL);
        panel_draw_cut_short(overlay, (rp_vec2){left + indent, y}, row->value, width - indent,
                             row->label ? COLOR_TEXT : COLOR_LABEL);
    }
}

static void draw_summary(canvas *overlay, const panel *content) {
    char line[sizeof content->rows[0].value] = "";
    for (size_t i = 0, used = 0; i < content->row_count && i < 2; i++, used = strlen(line)) {
        const panel_pair *row = &content->rows[i];
        snprintf(line + used, sizeof line - used, "%s%s%.60s   ", row->label ? row->label : "",
                 row->label ? " " : "", row->value);
    }
    canvas_box(overlay, (rp_viewport){0, overlay->size.y - LINE, overlay->size.x, LINE}, 0,
               COLOR_CARD);
    canvas_text(overlay, (rp_vec2){6, overlay->size.y - LINE / 2}, line, COLOR_TEXT);
}

/* Flows the keys into lines from `top`, or with `draw` false only counts them. Returns the height.
 */
static double flow_keys(canvas *overlay, const panel *content, double top, bool draw) {
    rp_vec2 at = {MARGIN, top + KEY_LINE / 2};
    for (size_t i = 0; i < content->key_count; i++) {
        const key_hint *hint = &content->keys[i];
        double cap = ceil(canvas_text_width(overlay, hint->key)) + 8;
        double width = cap + 5 + ceil(canvas_text_width(overlay, hint->action));
        if (i && (i == content->tool_key_count || at.x + width > overlay->size.x - MARGIN)) {
            at = (rp_vec2){MARGIN, at.y + KEY_LINE};
        }
        if (draw) {
            canvas_box(overlay, (rp_viewport){at.x, at.y - 9, cap, 18}, 4, COLOR_KEY);
            canvas_text(overlay, (rp_vec2){at.x + 4, at.y}, hint->key, COLOR_TEXT);
            canvas_text(overlay, (rp_vec2){at.x + cap + 5, at.y}, hint->action, COLOR_LABEL);
        }
        at.x += width + KEY_GAP;
    }
    return at.y + KEY_LINE / 2 - top;
}

double panel_draw(canvas *overlay, const panel *content) {
    rp_vec2 size = overlay->size;
    if (size.x < 520 || size.y < 380) {
        draw_summary(overlay, content);
        return size.y - LINE;
    }
    draw_card(overlay, content);
    if (size.y < 460) {
        return size.y;
    }
    double top = size.y - flow_keys(overlay, content, 0, false) - 8;
    canvas_box(overlay, (rp_viewport){0, top, size.x, size.y - top}, 0, COLOR_CARD);
    flow_keys(overlay, content, top + 4, true);
    return top;
}

/* How many bytes go on the next line. It breaks at a space where it can. */
static size_t line_length(canvas *overlay, const char *text, double room) {
    size_t length = canvas_text_fit(overlay, text, room);
    for (size_t end = length; text[length] && end > length / 2; end--) {
        if (text[end - 1] == ' ') {
            return end;
        }
    }
    return length ? length : 1;
}

double panel_draw_message(canvas *overlay, const char *text, rgba color, double bottom) {
    double room = fmax(overlay->size.x - 2 * (MARGIN + PADDING), 40);
    double width = ceil(fmin(canvas_text_width(overlay, text), room));
    double height = PADDING;
    for (const char *rest = text; *rest; rest += line_length(overlay, rest, room)) {
        height += LINE;
    }
    rp_vec2 corner = {round((overlay->size.x - width) / 2), bottom - MARGIN - height};
    canvas_box(overlay, (rp_viewport){corner.x - PADDING, corner.y, width + 2 * PADDING, height},
               CORNER, color);
    rp_vec2 at = {corner.x, corner.y + (PADDING + LINE) / 2};
    while (*text) {
        char line[sizeof((app_error){0}.message)];
        size_t length = line_length(overlay, text, room);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        canvas_text(overlay, at, line, COLOR_TEXT);
        at.y += LINE;
        text += length;
    }
    return corner.y;
}

double panel_draw_progress(canvas *overlay, const char *text, double done, double bottom) {
    double width = fmax(fmin(300, overlay->size.x - 2 * (MARGIN + PADDING)), 60);
    double left = round((overlay->size.x - width) / 2);
    double top = bottom - MARGIN - 42;
    char percent[16];
    snprintf(percent, sizeof percent, "%.0f%%", floor(100 * done));
    canvas_box(overlay, (rp_viewport){left - PADDING, top, width + 2 * PADDING, 42}, CORNER,
               COLOR_CARD);
    panel_draw_cut_short(overlay, (rp_vec2){left, top + 15}, text, width - 44, COLOR_TEXT);
    canvas_text(overlay, (rp_vec2){left + width - canvas_text_width(overlay, percent), top + 15},
                percent, COLOR_LABEL);
    canvas_box(overlay, (rp_viewport){left, top + 28, width, 6}, 3, COLOR_KEY);
    canvas_box(overlay, (rp_viewport){left, top + 28, 6 + (width - 6) * done, 6}, 3,
               COLOR_SELECTED);
    return top;
}
