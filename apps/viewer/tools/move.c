/* Moving objects: by dragging them over the ground plane, or by the gizmo. */
#include "common/text.h"
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MODE_MOVE, MODE_TURN, MODE_SCALE, MODE_COUNT };

static const double TURN_STEP = 15 * RP_PI / 180;
static const double SCALE_STEP = 0.1;

static rp_gizmo gizmo_of(const session *view) {
    static const uint32_t handles[MODE_COUNT] = {RP_HANDLES_MOVE, RP_HANDLES_TURN,
                                                 RP_HANDLES_SCALE};
    const move_state *state = &view->move;
    return *RP_WITH(rp_gizmo, .flags = state->local_axes ? RP_GIZMO_LOCAL : 0,
                    .handles = handles[state->mode], .highlight = state->handle,
                    .transform = rp_mat4_multiply(object_transform(view->world, state->object),
                                                  rp_mat4_translation(state->middle)));
}

static uint32_t handle_at(const session *view, rp_vec2 point) {
    uint32_t handle = 0;
    if (view->move.has_gizmo) {
        rp_gizmo gizmo = gizmo_of(view);
        rp_camera camera = session_camera(view);
        rp_gizmo_pick(&gizmo, &camera, point.x, point.y, &handle);
    }
    return handle;
}

static void update(session *view) {
    if (!view->move.drag) {
        view->move.handle = view->cursor_inside ? handle_at(view, view->cursor) : 0;
    }
}

static void click(session *view, pointer_state pointer) {
    move_state *state = &view->move;
    rp_hit hit = view->picked.hit;
    view->picked.hit.object = 0;
    if (handle_at(view, pointer.at)) {
        return;
    }
    state->has_gizmo = hit.object != 0;
    if (state->has_gizmo) {
        rp_box bounds = object_bounds(view->world, (uint32_t)hit.tag);
        state->object = (uint32_t)hit.tag;
        state->middle = vec3_scale(vec3_add(bounds.min, bounds.max), 0.5);
    }
}

/* The ids of an object's parts. Returns how many. */
static uint32_t ids_of(const app_world *world, uint32_t object, rp_id ids[RP_PART_KINDS]) {
    uint32_t count = 0;
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        ids[count] = world_object_at(world, object).ids[kind];
        count += ids[count] != 0;
    }
    return count;
}

static bool begin_drag(session *view, pointer_state pointer) {
    move_state *state = &view->move;
    pick_record grabbed = {0};
    state->handle = handle_at(view, pointer.at);
    if (!state->handle) {
        session_pick(view, pointer.at, &grabbed);
        if (!grabbed.hit.object) {
            return false;
        }
    }
    uint32_t object = state->handle ? state->object : (uint32_t)grabbed.hit.tag;
    rp_id ids[RP_PART_KINDS];
    rp_gizmo gizmo = gizmo_of(view);
    rp_camera camera = session_camera(view);
    const app_camera *steered = &view->rig.camera;
    const rp_drag_desc *desc = RP_WITH(
        rp_drag_desc, .kind = RP_DRAG_PLANE, .grab = &grabbed.hit.position,
        .axis = steered->from_matrices ? view->options.camera.up : steered->up, .objects = ids,
        .object_count = ids_of(view->world, object, ids), .handle = state->handle, .gizmo = &gizmo);
    rp_object held = RP_INIT(rp_object);
    rp_scene_get(view->world->scene, ids[0], &held);
    state->dragged = (move_step){object, held.transform};
    state->motion = *RP_WITH(rp_motion, .scale = 1);
    view->playing = false; /* the next pose would put it back */
    return session_check(
        view,
        rp_drag_create(view->world->scene, &camera, pointer.at.x, pointer.at.y, desc, &state->drag),
        "moving");
}

static uint32_t dragging_mode(const move_state *state) {
    return state->handle ? state->mode : MODE_MOVE;
}

static void drag(session *view, pointer_state pointer) {
    move_state *state = &view->move;
    rp_box bounds = view->world->bounds;
    double extent = vec3_length(vec3_sub(bounds.max, bounds.min));
    const double steps[MODE_COUNT] = {extent > 0 ? pow(10, floor(log10(extent / 3))) / 10 : 1,
                                      TURN_STEP, SCALE_STEP};
    const rp_snap_options *snap =
        RP_WITH(rp_snap_options, .flags = RP_SNAP_VERTICES, .radius = SNAP_RADIUS);
    rp_filter filter = options_filter(&view->options);
    rp_camera camera = session_camera(view);
    const rp_drag_options *options =
        RP_WITH(rp_drag_options, .step = pointer.control ? steps[dragging_mode(state)] : 0,
                .snap = pointer.shift ? snap : NULL, .filter = &filter);
    session_check(view,
                  rp_drag_update(state->drag, view->world->scene, &camera, pointer.at.x,
                                 pointer.at.y, options, &state->motion),
                  "moving");
    session_objects_changed(view);
}

static void report_place(session *view, uint32_t object) {
    session_objects_changed(view);
    if (view->options.json) {
        rp_mat4 transform = object_transform(view->world, object);
        app_text text = {0};
        text_format(&text, "{\"moved\":[{\"object\":%" PRIu32 ",\"transform\":[", object);
        text_add_numbers(&text, transform.m, 16);
        text_add(&text, "]}]}\n");
        text_write(&text, stdout);
        session_flush(view);
    }
}

static void drop(session *view) {
    move_state *state = &view->move;
    rp_drag_destroy(state->drag);
    state->drag = NULL;
    move_step *steps = realloc(state->steps, (state->step_count + 1) * sizeof *steps);
    if (steps) {
        state->steps = steps;
        state->steps[state->step_count++] = state->dragged;
    }
    session_check(view, steps ? RP_OK : RP_ERROR_MEMORY, "undo");
    report_place(view, state->dragged.object);
}

static void cancel_drag(session *view) {
    move_state *state = &view->move;
    session_check(view, rp_drag_cancel(state->drag, view->world->scene), "moving");
    rp_drag_destroy(state->drag);
    state->drag = NULL;
    session_objects_changed(view);
}

void move_undo(session *view) {
    move_state *state = &view->move;
    if (!state->step_count) {
        session_say(view, "There is no move to undo.");
        return;
    }
    move_step last = state->steps[state->step_count - 1];
    rp_id ids[RP_PART_KINDS];
    const rp_mat4 transforms[RP_PART_KINDS] = {last.before, last.before, last.before};
    uint32_t count = ids_of(view->world, last.object, ids);
    if (session_check(view, rp_scene_move_batch(view->world->scene, ids, transforms, count),
                      "undo")) {
        state->step_count--;
        report_place(view, last.object);
    }
}

static void clear(session *view) {
    view->move.has_gizmo = false;
}

static bool key(session *view, int32_t pressed) {
    move_state *state = &view->move;
    if (pressed == 'g' && !state->drag) {
        state->mode = (state->mode + 1) % MODE_COUNT;
    } else if (pressed == 'l' && !state->drag) {
        state->local_axes = !state->local_axes;
    }
    return pressed == 'g' || pressed == 'l';
}

static void draw(session *view) {
    const move_state *state = &view->move;
    painter *paint = &view->image.paint;
    if (view->hovered.hit.object && !state->handle) {
        painter_highlight_object(paint, (uint32_t)view->hovered.hit.tag,
                                 with_alpha(COLOR_HOVERED, 0.3));
    }
    if (state->has_gizmo || state->drag) {
        painter_highlight_object(paint, state->drag ? state->dragged.object : state->object,
                                 with_alpha(COLOR_SELECTED, 0.35));
    }
    mark_picked(&view->image, &view->picked.hit);
    if (state->has_gizmo) {
        rp_gizmo gizmo = gizmo_of(view);
        draw_gizmo(view, &gizmo);
    }
}

static void describe_motion(const session *view, panel *content) {
    const rp_motion *motion = &view->move.motion;
    uint32_t mode = dragging_mode(&view->move);
    if (mode == MODE_MOVE) {
        panel_vector(content, "moved", motion->offset, session_decimals(view));
    } else if (mode == MODE_TURN) {
        panel_row(content, "turned", "%.1f degrees", motion->angle * 180 / RP_PI);
    } else {
        panel_row(content, "scaled", "by %.3f", motion->scale);
    }
}

static void describe(const session *view, panel *content) {
    static const char *const modes[MODE_COUNT] = {"move", "turn", "scale"};
    const move_state *state = &view->move;
    content->title = "Move";
    content->accent = COLOR_SELECTED;
    if (state->drag) {
        describe_object(view, content, state->dragged.object);
        describe_motion(view, content);
    } else if (state->has_gizmo) {
        rp_vec3 middle = rp_mat4_point(object_transform(view->world, state->object), state->middle);
        describe_object(view, content, state->object);
        panel_vector(content, "middle", middle, session_decimals(view));
    } else {
        panel_row(content, NULL, "Drag an object to slide it,");
        panel_row(content, NULL, "or click it for the gizmo.");
    }
    if (state->has_gizmo) {
        panel_row(content, "gizmo", "%s, %s axes", modes[state->mode],
                  state->local_axes ? "local" : "world");
    }
}

void move_release(move_state *state) {
    rp_drag_destroy(state->drag);
    free(state->steps);
    *state = (move_state){.mode = state->mode, .local_axes = state->local_axes};
}

static const key_hint KEYS[] = {{"G", "move, turn, scale"},
                                {"L", "local axes"},
                                {"Ctrl", "steps"},
                                {"Shift", "snap"},
                                {"Esc", "cancel"},
                                {"Ctrl+Z", "undo"},
                                {0}};

const tool move_tool = {.keys = KEYS,
                        .update = update,
                        .click = click,
                        .begin_drag = begin_drag,
                        .drag = drag,
                        .drop = drop,
                        .cancel_drag = cancel_drag,
                        .clear = clear,
                        .key = key,
                        .draw = draw,
                        .describe = describe};
