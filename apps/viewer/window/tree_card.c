/* How the tree is laid out, drawn and clicked. */
#include "common/nodes.h"
#include "common/vec3.h"
#include "subject.h"
#include "viewer/draw/groups.h"

static const double MARGIN = 10, PADDING = 5, LINE = 20, WIDTH = 220, CORNER = 7;
static const double INDENT = 12, DEEPEST_INDENT = 96, BUTTON = 20;
static const double LEAST_WINDOW_WIDTH = 620;
static const double MOST_SHARE = 0.6; /* of the height that is free */

bool tree_covers(const model_tree *tree, rp_vec2 point) {
    const rp_viewport *card = &tree->card;
    return point.x >= card->x && point.x < card->x + card->width && point.y >= card->y &&
           point.y < card->y + card->height;
}

static uint32_t line_count(const model_tree *tree) {
    return (uint32_t)max_double(round((tree->card.height - 2 * PADDING) / LINE), 0);
}

/* NULL if there is none. */
static const tree_row *row_at(const model_tree *tree, rp_vec2 point) {
    double line = floor((point.y - tree->card.y - PADDING) / LINE);
    return tree_covers(tree, point) && line >= 0 && line < line_count(tree) &&
                   tree->first_line + line < tree->listed_count
               ? &tree->rows[tree->listed[tree->first_line + (uint32_t)line]]
               : NULL;
}

static bool has_children(const model_tree *tree, const tree_row *row) {
    return tree->rows + row->end > row + 1;
}

static double arrow_left(const model_tree *tree, const tree_row *row) {
    return tree->card.x + min_double(row->depth * INDENT, DEEPEST_INDENT);
}

static double eye_left(const model_tree *tree) {
    return tree->card.x + tree->card.width - BUTTON - PADDING;
}

void tree_scroll(model_tree *tree, double lines) {
    tree->first_line =
        (uint32_t)clamp_double(tree->first_line + round(lines), 0,
                               max_double((double)tree->listed_count - line_count(tree), 0));
}

void tree_click(session *view, rp_vec2 point) {
    model_tree *tree = &view->tree;
    const tree_row *row = row_at(tree, point);
    if (row && point.x >= eye_left(tree)) {
        subject_toggle_shown(view, row->id);
    } else if (row && has_children(tree, row) && point.x < arrow_left(tree, row) + BUTTON) {
        tree_toggle_open(tree, (uint32_t)(row - tree->rows));
    } else if (row) {
        subject_choose(view, tree->chosen == row->id ? 0 : row->id);
    }
    view->hover_stale = true;
}

static void draw_row(session *view, const tree_row *row, double y) {
    const model_tree *tree = &view->tree;
    canvas *overlay = &view->image.overlay;
    bool shown = is_shown(view->world, row->id);
    bool picked = view->picked.hit.object && tree_row_of(tree, view->picked.hit.object) == row;
    if (row->id == tree->chosen || (view->cursor_inside && row_at(tree, view->cursor) == row)) {
        canvas_box(overlay, (rp_viewport){tree->card.x + 3, y - LINE / 2, WIDTH - 6, LINE}, 4,
                   row->id == tree->chosen ? with_alpha(COLOR_SELECTED, 0.75) : COLOR_KEY);
    }
    double x = arrow_left(tree, row) + BUTTON / 2 + 1;
    if (has_children(tree, row)) {
        const rp_vec2 arrows[2][3] = {{{x - 2, y - 4}, {x + 3, y}, {x - 2, y + 4}},
                                      {{x - 4, y - 2}, {x, y + 3}, {x + 4, y - 2}}};
        canvas_triangle(overlay, arrows[row->open], COLOR_LABEL);
    }
    x += BUTTON / 2 - 1;
    rgba color = !shown         ? with_alpha(COLOR_LABEL, 0.6)
                 : picked       ? COLOR_PICKED
                 : row->entered ? COLOR_HOVERED
                                : COLOR_TEXT;
    panel_draw_cut_short(overlay, (rp_vec2){x, y}, row->name[0] ? row->name : "(no name)",
                         eye_left(tree) - x, color);
    canvas_draw(overlay,
                (canvas_shape){.center = {eye_left(tree) + BUTTON / 2, y},
                               .half_size = {4, 4},
                               .corner_radius = 4,
                               .outline = shown ? 0 : 1},
                shown ? COLOR_TEXT : COLOR_LABEL);
}

void tree_draw(session *view, double bottom) {
    model_tree *tree = &view->tree;
    canvas *overlay = &view->image.overlay;
    double lines = min_double(tree->listed_count, floor(MOST_SHARE * bottom / LINE));
    tree->card = (rp_viewport){0};
    if (!tree->shown || view->panel_hidden || lines < 1 || overlay->size.x < LEAST_WINDOW_WIDTH) {
        return;
    }
    rp_viewport card = {overlay->size.x - MARGIN - WIDTH, MARGIN, WIDTH,
                        lines * LINE + 2 * PADDING};
    tree->card = card;
    tree_scroll(tree, 0);
    canvas_box(overlay, card, CORNER, COLOR_CARD);
    for (uint32_t line = 0; line < line_count(tree); line++) {
        draw_row(view, &tree->rows[tree->listed[tree->first_line + line]],
                 card.y + PADDING + (line + 0.5) * LINE);
    }
    if (lines < tree->listed_count) {
        double track = lines * LINE,
               thumb = max_double(track * lines / tree->listed_count, LINE / 2);
        double top = (track - thumb) * tree->first_line / (tree->listed_count - lines);
        canvas_box(overlay, (rp_viewport){card.x + WIDTH - 5, card.y + PADDING + top, 3, thumb},
                   1.5, COLOR_LABEL);
    }
}

void tree_mark(session *view) {
    const model_tree *tree = &view->tree;
    const tree_row *row = view->cursor_inside ? row_at(tree, view->cursor) : NULL;
    if (row && row->id != tree->chosen) {
        mark_group(&view->image, row->id, with_alpha(COLOR_HOVERED, 0.3));
    }
    if (tree->chosen) {
        mark_group(&view->image, tree->chosen, with_alpha(COLOR_SELECTED, 0.35));
    }
}
