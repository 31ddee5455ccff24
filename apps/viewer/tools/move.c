/* Moving objects and groups: by dragging them over the ground plane, or by the gizmo. */
#include "common/text.h"
#include "common/vec3.h"
#include "viewer/draw/groups.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/subject.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MODE_MOVE, MODE_TURN, MODE_SCALE, MODE_COUNT };

static const double TURN_STEP = 15 * RP_PI / 180;
static const double SCALE_STEP = 0.1;

/* At a grazing angle a pixel moves an object at most this many times as far as it would face on. */
static const double MOST_LEVERAGE = 20;

static rp_mat4 world_of(const session *view, rp_id node) {
    rp_mat4 world = rp_mat4_identity();
    rp_scene_get_world(view->world->scene, node, &world);
    return world;
}

void move_centre_gizmo(session *view) {
    rp_id node = view->tree.chosen;
    rp_mat4 into_node = {{0}};
    rp_mat4_invert(world_of(view, node), &into_node);
    rp_box bounds = group_bounds(&view->image, node, into_node);
    view->move.middle = bounds.min.x <= bounds.max.x ? bounds_middle(bounds) : vec3(0, 0, 0);
}

static bool has_gizmo(const session *view) {
    return view->tree.chosen && !rp_scene_is_hidden(view->world->scene, view->tree.chosen);
}

/* What a hit moves: the chosen node if it is in that, or else the topmost of its file's tree. An
 * animated model goes whole, since a pose would put any node of it back. */
static rp_id node_to_move(const session *view, const rp_hit *hit) {
    const app_world *world = view->world;
    if (!hit->object || rp_scene_is_within(world->scene, hit->object, view->tree.chosen)) {
        return hit->object ? view->tree.chosen : 0;
    }
    const world_model *model = &world->models[world_object_at(world, hit->tag).model];
    bool whole = model->animation != RP_REST_POSE || !model->node_ids;
    return rp_scene_lift(world->scene, hit->object, whole ? 0 : 1);
}

static rp_gizmo gizmo_of(const session *view) {
    static const uint32_t handles[MODE_COUNT] = {RP_HANDLES_MOVE, RP_HANDLES_TURN,
                                                 RP_HANDLES_SCALE};
    const move_state *state = &view->move;
    return *RP_WITH(rp_gizmo, .flags = RP_GIZMO_NO_SHEAR | (state->local_axes ? RP_GIZMO_LOCAL : 0),
                    .handles = handles[state->mode], .highlight = state->handle,
                    .transform = rp_mat4_multiply(world_of(view, view->tree.chosen),
                                                  rp_mat4_translation(state->middle)));
}

static uint32_t handle_at(const session *view, rp_vec2 point) {
    uint32_t handle = 0;
    if (has_gizmo(view)) {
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
    subject_choose(view, handle_at(view, pointer.at) ? view->tree.chosen
                                                     : node_to_move(view, &view->picked.hit));
}

/* Goes one level down from the chosen node, towards what was clicked. */
static void double_click(session *view, pointer_state pointer) {
    const rp_scene *scene = view->world->scene;
    rp_id object = view->picked.hit.object, chosen = view->tree.chosen;
    if (!rp_scene_is_within(scene, object, chosen)) {
        click(view, pointer);
        return;
    }
    rp_id below =
        rp_scene_lift(scene, object, (int32_t)tree_row_of(&view->tree, chosen)->depth + 1);
    subject_choose(view, tree_row_of(&view->tree, below)->id);
}

static rp_vec3 up_of(const session *view) {
    const app_camera *steered = &view->rig.camera;
    return steered->from_matrices ? view->options.camera.up : steered->up;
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
    rp_id node = state->handle ? view->tree.chosen : node_to_move(view, &grabbed.hit);
    rp_gizmo gizmo = gizmo_of(view);
    rp_camera camera = session_camera(view);
    const rp_drag_desc *desc = RP_WITH(
        rp_drag_desc, .kind = RP_DRAG_PLANE, .grab = &grabbed.hit.position, .axis = up_of(view),
        .objects = &node, .object_count = 1, .handle = state->handle, .gizmo = &gizmo);
    rp_object held = RP_INIT(rp_object);
    rp_scene_get(view->world->scene, node, &held);
    state->dragged = (move_step){node, held.transform};
    state->motion = *RP_WITH(rp_motion, .scale = 1);
    view->playing &= !held.parent; /* the next pose might put a node back */
    rp_screen_point drawn = RP_INIT(rp_screen_point);
    rp_camera_project(&camera,
                      state->handle ? rp_mat4_point(gizmo.transform, vec3(0, 0, 0))
                                    : grabbed.hit.position,
                      &drawn);
    state->pixel = max_double(drawn.world_per_pixel, 0);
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
        RP_WITH(rp_drag_options, .flags = state->collides ? RP_COLLIDE : 0,
                .step = pointer.control ? steps[dragging_mode(state)] : 0,
                .snap = pointer.shift ? snap : NULL, .filter = &filter,
                .limit_per_pixel = MOST_LEVERAGE * state->pixel);
    session_check(view,
                  rp_drag_update(state->drag, view->world->scene, &camera, pointer.at.x,
                                 pointer.at.y, options, &state->motion),
                  "moving");
    session_objects_changed(view);
}

static void report_place(session *view, rp_id node) {
    session_objects_changed(view);
    if (view->options.json) {
        app_text text = {0};
        const char *comma = "";
        uint32_t object = 0;
        text_add(&text, "{\"moved\":[");
        for (rp_id at = 0; next_object_within(view->world, node, &at, &object); comma = ",") {
            rp_mat4 transform = object_transform(view->world, object);
            text_format(&text, "%s{\"object\":%" PRIu32 ",\"transform\":[", comma, object);
            text_add_numbers(&text, transform.m, 16);
            text_add(&text, "]}");
        }
        text_add(&text, "]}\n");
        text_write(&text, stdout);
        session_flush(view);
    }
}

/* Of the node that is `dragged`. */
static void keep_move(session *view) {
    move_state *state = &view->move;
    move_step *steps = realloc(state->steps, (state->step_count + 1) * sizeof *steps);
    if (steps) {
        state->steps = steps;
        state->steps[state->step_count++] = state->dragged;
    }
    session_check(view, steps ? RP_OK : RP_ERROR_MEMORY, "undo");
    report_place(view, state->dragged.node);
}

static void drop(session *view) {
    rp_drag_destroy(view->move.drag);
    view->move.drag = NULL;
    keep_move(view);
}

static void set_down(session *view) {
    rp_scene *scene = view->world->scene;
    rp_id node = view->tree.chosen;
    rp_object held = RP_INIT(rp_object);
    if (!has_gizmo(view) || rp_scene_get(scene, node, &held) != RP_OK) {
        session_say(view, "Click an object first.");
        return;
    }
    if (!view->index_was_built) {
        session_say(view, "The index is not ready yet.");
        return;
    }
    rp_filter filter = options_filter(&view->options);
    rp_hit ground = RP_INIT(rp_hit);
    rp_vec3 down = vec3_scale(up_of(view), -1);
    if (!session_check(view, rp_set_down(scene, &node, 1, down, &filter, NULL, &ground),
                       "setting down")) {
        return;
    }
    if (ground.distance > 0) {
        view->playing &= !held.parent;
        view->move.dragged = (move_step){node, held.transform};
        keep_move(view);
    } else {
        session_say(view, ground.kind ? "It is down already." : "There is nothing under it.");
    }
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
    if (session_check(view, rp_scene_move(view->world->scene, last.node, last.before), "undo")) {
        state->step_count--;
        report_place(view, last.node);
    }
}

static bool key(session *view, int32_t pressed) {
    move_state *state = &view->move;
    if (pressed == 'g' && !state->drag) {
        state->mode = (state->mode + 1) % MODE_COUNT;
    } else if (pressed == 'l' && !state->drag) {
        state->local_axes = !state->local_axes;
    } else if (pressed == 'k') {
        state->collides = !state->collides;
    } else if (pressed == SDLK_END && !state->drag) {
        set_down(view);
    }
    return pressed == 'g' || pressed == 'l' || pressed == 'k' || pressed == SDLK_END;
}

static void draw(session *view) {
    const move_state *state = &view->move;
    rp_id hovered = state->handle ? 0 : node_to_move(view, &view->hovered.hit);
    if (hovered && hovered != view->tree.chosen) {
        mark_group(&view->image, hovered, with_alpha(COLOR_HOVERED, 0.3));
    }
    if (state->drag && state->dragged.node != view->tree.chosen) {
        mark_group(&view->image, state->dragged.node, with_alpha(COLOR_SELECTED, 0.35));
    }
    mark_picked(&view->image, &view->picked.hit);
    if (has_gizmo(view)) {
        rp_gizmo gizmo = gizmo_of(view);
        draw_gizmo(view, &gizmo);
    }
}

static void describe_node(const session *view, panel *content, rp_id node) {
    uint32_t object = 0;
    rp_id at = 0;
    if (next_object_within(view->world, node, &at, &object) &&
        !next_object_within(view->world, node, &at, &(uint32_t){0})) {
        describe_object(view, content, object);
    } else {
        panel_row(content, "group", "%s", tree_row_of(&view->tree, node)->name);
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
        describe_node(view, content, state->dragged.node);
        describe_motion(view, content);
    } else if (has_gizmo(view)) {
        rp_vec3 middle = rp_mat4_point(world_of(view, view->tree.chosen), state->middle);
        describe_node(view, content, view->tree.chosen);
        panel_vector(content, "middle", middle, session_decimals(view));
    } else {
        panel_row(content, NULL, "Drag an object to slide it,");
        panel_row(content, NULL, "or click it for the gizmo.");
    }
    if (has_gizmo(view)) {
        panel_row(content, "gizmo", "%s, %s axes", modes[state->mode],
                  state->local_axes ? "local" : "world");
    }
    if (state->collides) {
        panel_row(content, "collide", "moves stop at other objects");
    }
}

void move_release(move_state *state) {
    rp_drag_destroy(state->drag);
    free(state->steps);
    *state = (move_state){
        .mode = state->mode, .local_axes = state->local_axes, .collides = state->collides};
}

static const key_hint KEYS[] = {{"G", "move, turn, scale"}, {"L", "local axes"},
                                {"K", "collide"},           {"End", "set down"},
                                {"double click", "go in"},  {"Ctrl", "steps"},
                                {"Shift", "snap"},          {"Esc", "cancel"},
                                {"Ctrl+Z", "undo"},         {0}};

const tool move_tool = {.keys = KEYS,
                        .update = update,
                        .click = click,
                        .double_click = double_click,
                        .begin_drag = begin_drag,
                        .drag = drag,
                        .drop = drop,
                        .cancel_drag = cancel_drag,

                        .key = key,
                        .draw = draw,
                        .describe = describe};
