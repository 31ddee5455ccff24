/* Selecting with a box, a lasso or a brush. */
#include "common/print.h"
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/window/session.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A selection that takes longer than this waits for the drop. */
static const double PREVIEW_SECONDS = 0.1;
static const double BRUSH_RADIUS = 20, BRUSH_GROWTH = 1.3;
static const double FLAT_ANGLE = RP_PI / 180, CHAIN_ANGLE = 30 * RP_PI / 180;
enum { BRUSH_STEPS = 8, ELEMENT_KINDS = RP_ELEMENT_EDGES + 1 };

static double brush_radius(const select_state *state) {
    return round(BRUSH_RADIUS * pow(BRUSH_GROWTH, state->brush_size));
}

static rp_select_mode mode_of(pointer_state pointer) {
    return pointer.control ? RP_SELECT_SUBTRACT : pointer.shift ? RP_SELECT_ADD : RP_SELECT_REPLACE;
}

static rp_region region_of(const select_state *state) {
    static const rp_region_kind kinds[] = {RP_REGION_RECT, RP_REGION_LASSO, RP_REGION_BRUSH};
    return *RP_WITH(rp_region, .kind = kinds[state->shape], .points = state->points,
                    .point_count = state->point_count,
                    .radius = state->shape == SHAPE_BRUSH ? brush_radius(state) : 0);
}

const rp_selection *select_shown(const session *view) {
    if (view->active_tool != &select_tool && view->active_tool != &pick_tool) {
        return NULL;
    }
    return view->select.preview ? view->select.preview : view->select.selection;
}

/* An object's faces, lines and points are apart in the scene, but are selected as one. */
static rp_status spread_to_parts(const app_world *world, rp_selection *objects) {
    rp_status status = RP_OK;
    for (uint32_t i = 0; i < world->object_count; i++) {
        const world_object placed = world_object_at(world, i);
        const rp_id *ids = placed.ids;
        bool any = false;
        for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
            any |= ids[kind] && rp_selection_contains(objects, ids[kind], 0);
        }
        for (unsigned kind = 0; any && status == RP_OK && kind < RP_PART_KINDS; kind++) {
            status = ids[kind] ? rp_selection_edit(objects, RP_SELECT_ADD, ids[kind], 0) : RP_OK;
        }
    }
    return status;
}

/* Makes the preview from the selection and what was found, which it consumes. */
static void set_preview(session *view, rp_selection *found, rp_select_mode mode) {
    select_state *state = &view->select;
    rp_element what = view->options.what;
    rp_selection *result = NULL;
    rp_status status = rp_selection_create(what, NULL, &result);
    if (status == RP_OK && state->selection && mode != RP_SELECT_REPLACE) {
        status = rp_selection_combine(result, RP_SELECT_ADD, state->selection);
    }
    if (status == RP_OK && found && what == RP_ELEMENT_OBJECTS) {
        status = spread_to_parts(view->world, found);
    }
    if (status == RP_OK && found) {
        status = rp_selection_combine(result, mode, found);
    }
    bool made = session_check(view, status, "selecting");
    rp_selection_destroy(found);
    rp_selection_destroy(made ? state->preview : result);
    state->preview = made ? result : state->preview;
    view->scene_stale = true;
}

static void preview_region(session *view) {
    select_state *state = &view->select;
    app_options options = view->options;
    options.region = region_of(state);
    options.select_flags |= RP_SELECT_AS_DRAWN;
    rp_camera camera = session_camera(view);
    rp_selection *found = NULL;
    double start = rp_seconds();
    bool has_area = state->point_count >= (state->shape == SHAPE_LASSO ? 3U : 2U);
    if (!has_area || query_select(view->world, &options, &camera, &found, &view->message)) {
        set_preview(view, found, state->mode);
    }
    state->preview_seconds = rp_seconds() - start;
    state->preview_stale = false;
}

static void cancel_drag(session *view) {
    select_state *state = &view->select;
    rp_selection_destroy(state->preview);
    state->preview = NULL;
    state->point_count = 0;
    state->preview_stale = false;
    view->scene_stale = true;
}

static void keep_preview(session *view) {
    select_state *state = &view->select;
    if (state->preview) {
        rp_selection *old = state->selection;
        state->selection = state->preview;
        state->preview = old;
        view->gap.is_current = false;
    }
    cancel_drag(view);
    if (view->options.json && state->selection) {
        print_selection(view->world, &view->options, state->selection, view->options.what);
        session_flush(view);
    }
}

static void drag(session *view, pointer_state pointer) {
    select_state *state = &view->select;
    if (state->shape == SHAPE_BOX && state->point_count == 2) {
        state->point_count = 1;
    }
    if (state->point_count == state->capacity) {
        size_t capacity = 2 * state->capacity + 64;
        rp_vec2 *points = realloc(state->points, capacity * sizeof *points);
        if (!points) {
            session_check(view, RP_ERROR_MEMORY, "selecting");
            return;
        }
        state->points = points;
        state->capacity = capacity;
    }
    state->points[state->point_count++] = pointer.at;
    state->preview_stale = true;
}

static bool begin_drag(session *view, pointer_state pointer) {
    view->select.mode = mode_of(pointer);
    view->select.preview_seconds = 0;
    view->picked.hit.object = 0;
    drag(view, pointer);
    return true;
}

static void update(session *view) {
    const select_state *state = &view->select;
    if (state->preview_stale && view->index_was_built && state->preview_seconds < PREVIEW_SECONDS) {
        preview_region(view);
    }
    gap_update(view);
}

static void drop(session *view) {
    preview_region(view);
    keep_preview(view);
}

static void adjust_pick(const session *view, rp_vec2 at, app_options *options) {
    (void)at;
    if (view->options.what >= RP_ELEMENT_VERTICES) {
        uint32_t flags = view->options.what == RP_ELEMENT_EDGES ? RP_SNAP_EDGES : RP_SNAP_VERTICES;
        options->within_radius = true;
        options->snap = *RP_WITH(rp_snap_options, .flags = flags, .radius = SNAP_RADIUS);
    }
}

static void click(session *view, pointer_state pointer) {
    rp_hit hit = view->picked.hit;
    rp_element what = view->options.what;
    view->picked.hit.object = 0;
    if (view->select.shape == SHAPE_BRUSH) {
        begin_drag(view, pointer);
        drag(view, pointer);
        drop(view);
        return;
    }
    rp_selection *found = NULL;
    rp_status status = rp_selection_create(what, NULL, &found);
    if (status == RP_OK && hit.object) {
        status = rp_selection_edit_hit(found, RP_SELECT_ADD, view->world->scene, &hit);
    }
    session_check(view, status, "selecting");
    set_preview(view, found, mode_of(pointer));
    keep_preview(view);
}

void select_around_pick(session *view, pointer_state pointer) {
    select_state *state = &view->select;
    rp_hit hit = view->picked.hit;
    bool chain = view->options.what == RP_ELEMENT_EDGES && view->active_tool == &select_tool;
    rp_element what = chain ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES;
    if (!hit.object || view->world->triangles + chain == 0) {
        return;
    }
    if (what != view->options.what) {
        rp_selection_destroy(state->selection);
        state->selection = NULL;
        view->options.what = what;
    }
    view->picked.hit.object = 0;
    rp_selection *found = NULL;
    rp_status status = rp_selection_create(what, NULL, &found);
    status =
        status ? status : rp_selection_edit_hit(found, RP_SELECT_ADD, view->world->scene, &hit);
    status =
        status ? status
               : rp_selection_grow(found, view->world->scene, chain ? RP_GROW_CHAIN : RP_GROW_FLAT,
                                   chain ? CHAIN_ANGLE : FLAT_ANGLE);
    session_check(view, status, "selecting");
    set_preview(view, found, mode_of(pointer));
    keep_preview(view);
}

void select_clear(session *view) {
    if (view->select.selection) {
        set_preview(view, NULL, RP_SELECT_REPLACE);
        keep_preview(view);
    }
}

static bool key(session *view, int32_t pressed) {
    select_state *state = &view->select;
    if (pressed == 'v' || pressed == 'x') {
        view->options.select_flags ^= pressed == 'v' ? RP_SELECT_VISIBLE : RP_SELECT_ENCLOSED;
        state->preview_stale = state->point_count > 0;
    } else if (pressed == '[' || pressed == ']') {
        state->brush_size = SDL_max(
            -BRUSH_STEPS, SDL_min(state->brush_size + (pressed == ']' ? 1 : -1), BRUSH_STEPS));
    } else if (!state->point_count && (pressed == 'b' || pressed == 'l' || pressed == 'u')) {
        state->shape = pressed == 'b' ? SHAPE_BOX : pressed == 'l' ? SHAPE_LASSO : SHAPE_BRUSH;
    } else if (!state->point_count && pressed == 't') {
        select_clear(view);
        rp_selection_destroy(state->selection);
        state->selection = NULL;
        view->options.what = (view->options.what + 1) % ELEMENT_KINDS;
    } else {
        return false;
    }
    return true;
}

static void draw(session *view) {
    const select_state *state = &view->select;
    rp_region region = region_of(state);
    if (!state->point_count && state->shape == SHAPE_BRUSH && view->cursor_inside) {
        region.points = &view->cursor;
        region.point_count = 1;
    } else if (!state->point_count) {
        mark_hovered(&view->image, &view->hovered.hit);
    }
    mark_picked(&view->image, &view->picked.hit);
    gap_draw(view);
    if (region.point_count > (state->shape == SHAPE_BOX)) {
        mark_region(&view->image.overlay, &region);
    }
}

static uint64_t count_selected(const session *view) {
    const rp_selection *selection = select_shown(view);
    const app_world *world = view->world;
    if (!selection || view->options.what != RP_ELEMENT_OBJECTS ||
        world->lines + world->points == 0) {
        return selection ? rp_selection_count(selection, 0) : 0;
    }
    uint64_t count = 0;
    for (uint32_t i = 0; i < world->object_count; i++) {
        const world_object placed = world_object_at(world, i);
        const rp_id *ids = placed.ids;
        count += rp_selection_contains(selection, ids[0] ? ids[0] : ids[1] ? ids[1] : ids[2], 0);
    }
    return count;
}

static void describe(const session *view, panel *content) {
    static const char *const shapes[] = {"box", "lasso", "brush"};
    static const char *const elements[ELEMENT_KINDS] = {"objects", "faces", "vertices", "edges"};
    const select_state *state = &view->select;
    uint32_t flags = view->options.select_flags;
    content->title = "Select";
    content->accent = COLOR_SELECTED;
    panel_row(content, elements[view->options.what], "%" PRIu64 " selected", count_selected(view));
    gap_describe(view, content);
    panel_row(content, "shape", "%s, %s", shapes[state->shape],
              flags & RP_SELECT_ENCLOSED ? "enclosed" : "touching");
    panel_row(content, "depth", "%s", flags & RP_SELECT_VISIBLE ? "visible only" : "through walls");
    if (state->shape == SHAPE_BRUSH) {
        panel_row(content, "radius", "%g  ([ and ] change it)", brush_radius(state));
    }
}

void select_release(select_state *state) {
    rp_selection_destroy(state->selection);
    rp_selection_destroy(state->preview);
    free(state->points);
    *state = (select_state){.shape = state->shape, .brush_size = state->brush_size};
}

static const key_hint KEYS[] = {{"B", "box"},           {"L", "lasso"},
                                {"U", "brush"},         {"Shift", "add"},
                                {"Ctrl", "subtract"},   {"V", "visible"},
                                {"X", "enclosed"},      {"T", "type"},
                                {"right drag", "turn"}, {0}};

const tool select_tool = {.keys = KEYS,
                          .adjust_pick = adjust_pick,
                          .update = update,
                          .click = click,
                          .double_click = select_around_pick,
                          .begin_drag = begin_drag,
                          .drag = drag,
                          .drop = drop,
                          .cancel_drag = cancel_drag,
                          .clear = select_clear,
                          .key = key,
                          .draw = draw,
                          .describe = describe};
