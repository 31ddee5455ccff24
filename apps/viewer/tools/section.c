/* Cutting the model by a plane that a gizmo moves. The plane is one of the options' clip planes, so
 * the other tools work on the cut too. */
#include "common/print.h"
#include "common/solids.h"
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

#include <inttypes.h>

static const double TURN_STEP = 15 * RP_PI / 180;

static rp_vec3 column_of(const rp_mat4 *frame, size_t column) {
    const double *m = frame->m + 4 * column;
    return vec3(m[0], m[1], m[2]);
}

/* With its Z along a unit vector. */
static rp_mat4 frame_at(rp_vec3 origin, rp_vec3 z) {
    rp_vec3 x = vec3_normalize(vec3_cross(vec3_axis(fabs(z.y) < 0.9 ? 1 : 2), z)),
            y = vec3_cross(z, x);
    return (rp_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

static void place_plane(session *view, rp_mat4 frame) {
    section_state *state = &view->section;
    app_options *options = &view->options;
    rp_vec3 kept = vec3_sub(vec3(0, 0, 0), column_of(&frame, 2));
    state->frame = frame;
    options->clip[state->plane] = (rp_plane){kept, 0 - vec3_dot(kept, column_of(&frame, 3))};
    options->clip_count = state->plane + state->cutting;
    options->given[FLAG_CAP] = "";
    view->picked.hit.object = 0;
    view->scene_stale = true;
}

static rp_vec3 middle_of_scene(const session *view) {
    rp_box bounds = scene_bounds(view->world);
    return bounds.min.x <= bounds.max.x ? vec3_scale(vec3_add(bounds.min, bounds.max), 0.5)
                                        : vec3(0, 0, 0);
}

static rp_vec3 towards_viewer(const session *view) {
    rp_camera camera = session_camera(view);
    rp_viewport port = camera.viewport;
    rp_ray ray = {.direction = {0, 0, -1}};
    rp_camera_ray(&camera, port.x + port.width / 2, port.y + port.height / 2, &ray);
    return vec3_scale(ray.direction, -1);
}

static int main_axis(rp_vec3 v) {
    return fabs(v.z) == vec3_largest(v) ? 2 : fabs(v.y) == vec3_largest(v);
}

/* Through the middle, with the half that faces the viewer cut away. */
static void cut_across(session *view, int axis) {
    double sign = vec3_at(towards_viewer(view), axis) < 0 ? -1 : 1;
    place_plane(view, frame_at(middle_of_scene(view), vec3_scale(vec3_axis(axis), sign)));
}

/* It takes over the last --clip, if there is one. */
static void begin_cutting(session *view) {
    section_state *state = &view->section;
    uint32_t count = view->options.clip_count;
    state->begun = state->cutting = true;
    state->plane = count ? count - 1 : 0;
    if (!count) {
        cut_across(view, main_axis(towards_viewer(view)));
        return;
    }
    rp_plane plane = view->options.clip[state->plane];
    rp_vec3 kept = vec3_normalize(plane.normal), middle = middle_of_scene(view);
    double height = vec3_dot(kept, middle) + plane.offset / vec3_length(plane.normal);
    place_plane(view, frame_at(vec3_along(middle, kept, -height), vec3_scale(kept, -1)));
}

static rp_gizmo gizmo_of(const section_state *state) {
    return *RP_WITH(rp_gizmo, .flags = RP_GIZMO_LOCAL,
                    .handles = RP_HANDLE_MOVE_Z | RP_HANDLE_TURN_X | RP_HANDLE_TURN_Y,
                    .highlight = state->handle, .transform = state->frame);
}

static uint32_t handle_at(const session *view, rp_vec2 point) {
    uint32_t handle = 0;
    if (view->section.cutting) {
        rp_gizmo gizmo = gizmo_of(&view->section);
        rp_camera camera = session_camera(view);
        rp_gizmo_pick(&gizmo, &camera, point.x, point.y, &handle);
    }
    return handle;
}

static void update(session *view) {
    section_state *state = &view->section;
    if (!state->begun) {
        begin_cutting(view);
    }
    if (!state->drag) {
        state->handle = view->cursor_inside ? handle_at(view, view->cursor) : 0;
    }
    if (view->scene_stale && state->cutting) {
        rp_filter filter = options_filter(&view->options);
        rp_status status = state->outlines ? RP_OK : rp_outline_list_create(NULL, &state->outlines);
        if (status == RP_OK) {
            status =
                rp_section(view->world->scene, filter.clip[state->plane], &filter, state->outlines);
        }
        session_check(view, status, "the section");
    }
}

static bool begin_drag(session *view, pointer_state pointer) {
    section_state *state = &view->section;
    state->handle = handle_at(view, pointer.at);
    state->before = state->frame;
    rp_gizmo gizmo = gizmo_of(state);
    rp_camera camera = session_camera(view);
    return state->handle &&
           session_check(
               view,
               rp_drag_create(NULL, &camera, pointer.at.x, pointer.at.y,
                              RP_WITH(rp_drag_desc, .handle = state->handle, .gizmo = &gizmo),
                              &state->drag),
               "the section");
}

static void drag(session *view, pointer_state pointer) {
    section_state *state = &view->section;
    rp_camera camera = session_camera(view);
    rp_motion motion = RP_INIT(rp_motion);
    double step =
        state->handle == RP_HANDLE_MOVE_Z ? pow(10, 1 - session_decimals(view)) : TURN_STEP;
    if (session_check(view,
                      rp_drag_update(state->drag, NULL, &camera, pointer.at.x, pointer.at.y,
                                     RP_WITH(rp_drag_options, .step = pointer.control ? step : 0),
                                     &motion),
                      "the section")) {
        place_plane(view, rp_mat4_multiply(motion.transform, state->before));
    }
}

static void drop(session *view) {
    rp_drag_destroy(view->section.drag);
    view->section.drag = NULL;
}

static void cancel_drag(session *view) {
    drop(view);
    place_plane(view, view->section.before);
}

static bool key(session *view, int32_t pressed) {
    section_state *state = &view->section;
    if (state->drag || !state->begun || (pressed != 'n' && pressed != 'v' && pressed != 'x')) {
        return false;
    }
    rp_vec3 normal = column_of(&state->frame, 2);
    state->cutting = pressed != 'x' || !state->cutting;
    if (pressed == 'n') {
        cut_across(view, (main_axis(normal) + 1) % 3);
    } else {
        place_plane(view, frame_at(column_of(&state->frame, 3),
                                   vec3_scale(normal, pressed == 'v' ? -1 : 1)));
    }
    return true;
}

static void draw(session *view) {
    const section_state *state = &view->section;
    if (!state->handle) {
        mark_hovered(&view->image, &view->hovered.hit);
    }
    mark_picked(&view->image, &view->picked.hit);
    if (state->cutting) {
        rp_gizmo gizmo = gizmo_of(state);
        draw_gizmo(view, &gizmo);
    }
}

/* Of the object that is picked, or else of them all. */
static void describe_cut(const session *view, panel *content) {
    const rp_hit *picked = &view->picked.hit;
    rp_outline outline = RP_INIT(rp_outline), sum = {0};
    for (size_t i = 0; rp_outline_list_get(view->section.outlines, i, &outline) == RP_OK; i++) {
        if (!picked->object || outline.object == picked->object) {
            sum.loop_count += outline.loop_count;
            sum.length += outline.length;
            sum.area += outline.area;
        }
    }
    if (picked->object) {
        describe_object(view, content, (uint32_t)picked->tag);
        panel_vector(content, hit_kind_name((rp_hit_kind)picked->kind), picked->position,
                     session_decimals(view));
    }
    panel_row(content, "loops", "%" PRIu32, sum.loop_count);
    panel_row(content, "length", "%.6g", sum.length);
    panel_row(content, "area", "%.6g", sum.area);
}

static void describe(const session *view, panel *content) {
    const section_state *state = &view->section;
    content->title = "Section";
    content->accent = COLOR_CAP;
    if (!state->cutting) {
        panel_row(content, NULL, "Press X to cut again.");
        return;
    }
    rp_plane plane = view->options.clip[state->plane];
    panel_vector(content, "keeps", plane.normal, 3);
    panel_row(content, "offset", "%.6g", plane.offset);
    describe_cut(view, content);
}

void section_warn(session *view) {
    const app_options *options = &view->options;
    if (!view->section.warned && view->index_was_built && options->given[FLAG_CAP] &&
        options->clip_count) {
        view->section.warned = true;
        uint32_t count = warn_of_open_meshes(view->world, options, "cap");
        char text[96];
        snprintf(text, sizeof text, "An open mesh has no cap, and %" PRIu32 " here %s open.", count,
                 count == 1 ? "is" : "are");
        if (count) {
            session_say(view, text);
        }
    }
}

void section_release(section_state *state) {
    rp_drag_destroy(state->drag);
    rp_outline_list_destroy(state->outlines);
    *state = (section_state){0};
}

static const key_hint KEYS[] = {{"click", "pick"},   {"N", "next axis"}, {"V", "other side"},
                                {"X", "cut or not"}, {"Ctrl", "steps"},  {0}};

const tool section_tool = {.keys = KEYS,
                           .update = update,
                           .begin_drag = begin_drag,
                           .drag = drag,
                           .drop = drop,
                           .cancel_drag = cancel_drag,
                           .key = key,
                           .draw = draw,
                           .describe = describe};
