/* The usual rules of an editor, written on the public calls for events, selections and drags. */
#include "arguments.h"
#include "memory.h"
#include "view.h"
#include <raypick/interact.h>

#define BYTES_PER_MOVED (sizeof(rp_mat4) + sizeof(rp_id))

struct rp_editor {
    rp_host host;
    rp_pointers *pointers;
    rp_selection *selection;
    rp_selection *boxed; /* before it is lifted to groups */
    rp_id hovered;
    rp_id active; /* clicked or dragged last: it lends the gizmo its axes */
    uint32_t hovered_handle;
    rp_gizmo gizmo;

    /* The one press that is being acted on. */
    rp_editor_activity activity;
    rp_event latest; /* without its hit */
    rp_event_details details;
    rp_drag *drag;
    rp_mat4 motion;

    uint32_t moved_count;
    rp_mat4 *before; /* begins the block */
    rp_id *moved;
};

/* One update. */
typedef struct call {
    rp_editor *editor;
    rp_scene *scene;
    const rp_camera *camera;
    rp_editor_options options;
    rp_pointer_options pointer; /* with the editor's own gizmo, or none */
    const rp_gizmo *pattern;    /* the caller's */
    uint32_t changes;
} call;

rp_status rp_editor_create(const rp_host *host, rp_editor **editor) {
    rp_host own;
    RPI_TRY(editor ? rpi_ui_read_host(host, &own) : RP_ERROR_NULL);
    rp_editor *made = rpi_ui_allocate(&own, 1, sizeof *made);
    if (!made) {
        return RP_ERROR_MEMORY;
    }
    *made = (rp_editor){.host = own, .details = RP_INIT(rp_event_details)};
    rp_status status = rp_pointers_create(&own, &made->pointers);
    status = status ? status : rp_selection_create(RP_ELEMENT_OBJECTS, &own, &made->selection);
    status = status ? status : rp_selection_create(RP_ELEMENT_OBJECTS, &own, &made->boxed);
    if (status == RP_OK) {
        *editor = made;
    } else {
        rp_editor_destroy(made);
    }
    return status;
}

static void forget_moved(rp_editor *editor) {
    rpi_ui_free(&editor->host, editor->before, editor->moved_count, BYTES_PER_MOVED);
    editor->before = NULL;
    editor->moved = NULL;
    editor->moved_count = 0;
}

void rp_editor_destroy(rp_editor *editor) {
    if (editor) {
        rp_host host = editor->host;
        forget_moved(editor);
        rp_drag_destroy(editor->drag);
        rp_selection_destroy(editor->boxed);
        rp_selection_destroy(editor->selection);
        rp_pointers_destroy(editor->pointers);
        rpi_ui_free(&host, editor, 1, sizeof *editor);
    }
}

rp_selection *rp_editor_selection(rp_editor *editor) {
    return editor ? editor->selection : NULL;
}

/* ---- The selection and its gizmo ---- */

static bool extends(const call *c) {
    return (c->options.flags & RP_EDITOR_EXTEND) != 0;
}

static rp_status select_one(call *c, rp_select_mode mode, rp_id object) {
    RPI_TRY(rp_selection_edit(c->editor->selection, mode, object, 0));
    c->editor->active = object;
    c->changes |= RP_EDITOR_SELECTED;
    return RP_OK;
}

static rp_status select_box(call *c) {
    rp_editor *editor = c->editor;
    const rp_event *event = &editor->latest;
    const rp_vec2 corners[] = {{event->press_x, event->press_y}, {event->x, event->y}};
    rp_select_mode mode = extends(c) ? RP_SELECT_ADD : RP_SELECT_REPLACE;
    uint32_t flags = c->options.select_flags;
    RPI_TRY(rp_select(c->scene, c->camera, RP_WITH(rp_region, .points = corners, .point_count = 2),
                      RP_WITH(rp_select_options, .flags = flags), c->pointer.filter,
                      editor->boxed));
    RPI_TRY(c->pointer.flags & RP_LIFT_EVENTS
                ? rp_selection_lift(editor->selection, mode, editor->boxed, c->scene,
                                    c->pointer.level,
                                    flags & RP_SELECT_ENCLOSED ? RP_LIFT_WHOLE_GROUPS : 0)
                : rp_selection_combine(editor->selection, mode, editor->boxed));
    c->changes |= RP_EDITOR_SELECTED;
    return RP_OK;
}

/* Also takes the objects that were removed out of the selection. */
static rp_status place_gizmo(call *c) {
    rp_editor *editor = c->editor;
    rp_mat4 frame = {{0}};
    rp_vec3 middle = vec3(0, 0, 0);
    double count = 0;
    for (rp_id id = 0; (id = rp_selection_next_object(editor->selection, id));) {
        rp_mat4 world;
        if (rp_scene_get_world(c->scene, id, &world) != RP_OK) {
            RPI_TRY(rp_selection_edit(editor->selection, RP_SELECT_SUBTRACT, id, 0));
            c->changes |= RP_EDITOR_SELECTED;
            continue;
        }
        frame = count == 0 || id == editor->active ? world : frame;
        middle = vec3_along(middle, vec3_sub(matrix_column(&world, 3), middle), 1 / ++count);
    }
    RPI_TRY(SIZED_READ(rp_gizmo, &editor->gizmo, c->pattern));
    set_matrix_column(&frame, 3, middle);
    editor->gizmo.transform = frame;
    editor->gizmo.highlight = editor->drag ? editor->latest.handle : editor->hovered_handle;
    c->pointer.gizmo = c->pattern && count > 0 ? &editor->gizmo : NULL;
    return RP_OK;
}

/* ---- Dragging ---- */

static rp_status list_moved(const call *c) {
    rp_editor *editor = c->editor;
    uint64_t count = rp_selection_count(editor->selection, 0);
    forget_moved(editor);
    editor->before = rpi_ui_allocate(&editor->host, (size_t)count, BYTES_PER_MOVED);
    if (!editor->before) {
        return RP_ERROR_MEMORY;
    }
    editor->moved = (rp_id *)(editor->before + count);
    for (rp_id id = 0; (id = rp_selection_next_object(editor->selection, id));) {
        rp_object object = RP_INIT(rp_object);
        (void)rp_scene_get(c->scene, id, &object); /* the drag refuses one that is gone */
        editor->before[editor->moved_count] = object.transform;
        editor->moved[editor->moved_count++] = id;
    }
    return RP_OK;
}

static rp_status begin_drag(call *c, const rp_event *event) {
    rp_editor *editor = c->editor;
    rp_mat4 held = editor->gizmo.transform;
    if (event->object) {
        bool adds = extends(c) || rp_selection_contains(editor->selection, event->object, 0);
        RPI_TRY(select_one(c, adds ? RP_SELECT_ADD : RP_SELECT_REPLACE, event->object));
        RPI_TRY(rp_scene_get_world(c->scene, event->object, &held));
    }
    RPI_TRY(list_moved(c));
    rp_vec3 pivot = matrix_column(&held, 3);
    const rp_drag_desc *desc =
        RP_WITH(rp_drag_desc, .kind = c->options.drag_kind, .axis = c->options.drag_axis,
                .objects = editor->moved, .object_count = editor->moved_count,
                .grab = &event->hit->position, .pivot = &pivot, .handle = event->handle,
                .gizmo = &editor->gizmo, .host = &editor->host);
    RPI_TRY(editor->details.from_ray
                ? rp_drag_create_ray(c->scene, c->camera, &editor->details.ray, desc, &editor->drag)
                : rp_drag_create(c->scene, c->camera, event->x, event->y, desc, &editor->drag));
    editor->activity = RP_EDITOR_DRAGGING;
    editor->motion = (rp_mat4){{0}};
    return RP_OK;
}

static rp_status follow(call *c) {
    rp_editor *editor = c->editor;
    rp_motion motion = RP_INIT(rp_motion);
    RPI_TRY(editor->details.from_ray
                ? rp_drag_update_ray(editor->drag, c->scene, &editor->details.ray, c->options.drag,
                                     &motion)
                : rp_drag_update(editor->drag, c->scene, c->camera, editor->latest.x,
                                 editor->latest.y, c->options.drag, &motion));
    for (size_t i = 0; i < 16; i++) {
        c->changes |= motion.transform.m[i] != editor->motion.m[i] ? RP_EDITOR_MOVED : 0;
    }
    editor->motion = motion.transform;
    return RP_OK;
}

static void end_activity(rp_editor *editor) {
    rp_drag_destroy(editor->drag);
    editor->drag = NULL;
    editor->activity = RP_EDITOR_IDLE;
}

static rp_status give_up(call *c) {
    rp_status status = rp_drag_cancel(c->editor->drag, c->scene);
    c->changes |= c->editor->drag ? RP_EDITOR_MOVED : 0;
    end_activity(c->editor);
    return status;
}

/* ---- Events ---- */

static rp_status note_place(rp_editor *editor, const rp_event *event) {
    editor->latest = *event;
    editor->latest.hit = NULL;
    return rp_pointers_get_details(editor->pointers, &editor->details);
}

static rp_status act_while_idle(call *c, const rp_event *event) {
    rp_editor *editor = c->editor;
    if (event->kind == RP_EVENT_CLICK && event->object) {
        return select_one(c, extends(c) ? RP_SELECT_TOGGLE : RP_SELECT_REPLACE, event->object);
    }
    if (event->kind == RP_EVENT_CLICK && !event->handle && !extends(c)) {
        c->changes |= rp_selection_count(editor->selection, 0) ? RP_EDITOR_SELECTED : 0;
        rp_selection_clear(editor->selection);
    } else if (event->kind == RP_EVENT_DRAG_START) {
        RPI_TRY(note_place(editor, event));
        if (event->object || event->handle) {
            return begin_drag(c, event);
        }
        editor->activity = editor->details.from_ray ? RP_EDITOR_IDLE : RP_EDITOR_BOXING;
    }
    return RP_OK;
}

static rp_status act_on_own_press(call *c, const rp_event *event) {
    rp_editor *editor = c->editor;
    if (event->kind == RP_EVENT_DROP) {
        RPI_TRY(editor->drag ? follow(c) : select_box(c));
        c->changes |= editor->drag ? RP_EDITOR_DROPPED : 0;
        end_activity(editor);
    }
    return event->kind == RP_EVENT_DRAG     ? note_place(editor, event)
           : event->kind == RP_EVENT_CANCEL ? give_up(c)
                                            : RP_OK;
}

static rp_status act(call *c, const rp_event *event) {
    rp_editor *editor = c->editor;
    if (editor->activity == RP_EDITOR_IDLE) {
        return act_while_idle(c, event);
    }
    bool is_own =
        event->pointer == editor->latest.pointer && event->button == editor->latest.button;
    return is_own ? act_on_own_press(c, event) : RP_OK;
}

static void note_hover(rp_editor *editor, const rp_event *event) {
    bool leaves = event->kind == RP_EVENT_LEAVE && event->object == editor->hovered &&
                  event->handle == editor->hovered_handle;
    if (event->kind == RP_EVENT_ENTER || leaves) {
        editor->hovered = leaves ? 0 : event->object;
        editor->hovered_handle = leaves ? 0 : event->handle;
    }
}

static rp_status run(call *c, const rp_input *input) {
    rp_editor *editor = c->editor;
    RPI_TRY(place_gizmo(c));
    RPI_TRY(input ? rp_pointers_feed(editor->pointers, c->scene, c->camera, input, &c->pointer)
                  : rp_pointers_refresh(editor->pointers, c->scene, c->camera, &c->pointer));
    rp_status status = RP_OK;
    for (const rp_event *event; (event = rp_pointers_next(editor->pointers));) {
        note_hover(editor, event);
        status = status ? status : act(c, event);
    }
    RPI_TRY(status);
    /* Even with no event, since the options may have changed, or a group above may have moved. */
    bool has_place = !input || input->kind < RP_INPUT_GONE;
    RPI_TRY(editor->drag && has_place && (c->camera || editor->details.from_ray) ? follow(c)
                                                                                 : RP_OK);
    return place_gizmo(c);
}

static rp_status read_options(call *c, const rp_editor_options *options) {
    RPI_TRY(SIZED_READ(rp_editor_options, &c->options, options));
    RPI_TRY(SIZED_READ(rp_pointer_options, &c->pointer, c->options.pointer));
    c->pattern = c->pointer.gizmo;
    return c->options.flags & ~(uint32_t)RP_EDITOR_EXTEND || c->options.drag_kind > RP_DRAG_SCALE ||
                   c->pointer.flags & RP_BUBBLE_EVENTS
               ? RP_ERROR_OPTION
               : RP_OK;
}

rp_status rp_editor_update(rp_editor *editor, rp_scene *scene, const rp_camera *camera,
                           const rp_input *input, const rp_editor_options *options,
                           rp_editor_state *state) {
    call c = {.editor = editor, .scene = scene, .camera = camera};
    RPI_TRY(editor && scene ? read_options(&c, options) : RP_ERROR_NULL);
    RPI_TRY(state ? SIZED_CHECK(rp_editor_state, state) : RP_OK);
    rp_status status = run(&c, input);
    if (status != RP_OK) {
        (void)give_up(&c);
        return status;
    }
    const rp_event *event = &editor->latest;
    bool boxing = editor->activity == RP_EDITOR_BOXING;
    rp_editor_state own = {.activity = editor->activity,
                           .changes = c.changes,
                           .moved_count = editor->moved_count,
                           .hovered = editor->hovered,
                           .gizmo = c.pointer.gizmo,
                           .moved = editor->moved,
                           .before = editor->before};
    if (boxing) {
        own.box[0] = (rp_vec2){event->press_x, event->press_y};
        own.box[1] = (rp_vec2){event->x, event->y};
    }
    if (state) {
        SIZED_WRITE(state, &own);
    }
    return RP_OK;
}
