#include "subject.h"

#include "common/nodes.h"
#include "viewer/draw/groups.h"
#include "viewer/draw/parts.h"

#include <stdlib.h>

void subject_choose(session *view, rp_id node) {
    view->tree.chosen = node;
    view->picked.hit.object = 0;
    view->overlay_stale = true;
    move_centre_gizmo(view);
}

static const rp_selection *selection_of(const session *view) {
    const rp_selection *selection = select_shown(view);
    return selection && rp_selection_count(selection, 0) ? selection : NULL;
}

/* Steps through its nodes; start with `after` = 0. One may come for each of its parts. */
static rp_id next_node(const session *view, rp_id *after) {
    const rp_selection *selection = selection_of(view);
    rp_id only =
        view->picked.hit.object && !view->tree.chosen ? view->picked.hit.object : view->tree.chosen;
    *after = selection ? rp_selection_next_object(selection, *after) : *after ? 0 : only;
    const tree_row *row = tree_row_of(&view->tree, *after);
    bool has_own_row = row->depth > 0; /* not so in a file that is too deep for a tree */
    return *after && has_own_row ? row->id : *after;
}

static bool has_subject(session *view) {
    bool has = next_node(view, &(rp_id){0}) != 0;
    if (!has) {
        session_say(view, "Pick or select something first, or choose it in the tree.");
    }
    return has;
}

/* Hiding an object hides all below it too. Taking it away to another layer does not. */
static void set_shown(session *view, rp_id id, bool hidden, bool taken_away) {
    rp_object object = RP_INIT(rp_object);
    uint32_t layer = taken_away ? LAYER_TAKEN_AWAY : LAYER_SHOWN;
    if (rp_scene_get(view->world->scene, id, &object) == RP_OK && object.layers != layer) {
        object.layers = layer;
        session_check(view, rp_scene_set(view->world->scene, id, &object), "hiding");
    }
    session_check(view, rp_scene_hide(view->world->scene, id, hidden), "hiding");
}

static void note_change(session *view, bool changed) {
    view->tree.changed = changed;
    view->picked.hit.object = 0;
    move_centre_gizmo(view);
    session_objects_changed(view);
}

void subject_hide(session *view) {
    if (has_subject(view)) {
        for (rp_id after = 0, node; (node = next_node(view, &after));) {
            set_shown(view, node, true, false);
        }
        select_clear(view);
        view->tree.chosen = 0;
        note_change(view, true);
    }
}

void subject_show_all(session *view) {
    for (rp_id id = 1; id <= view->world->last_id; id++) {
        set_shown(view, id, view->tree.objects[id].was_hidden,
                  view->tree.objects[id].was_taken_away);
    }
    view->tree.isolated = false;
    note_change(view, false);
}

void subject_toggle_shown(session *view, rp_id node) {
    const rp_scene *scene = view->world->scene;
    bool hides = is_shown(view->world, node);
    set_shown(view, node, hides, false);
    for (rp_id id = 0; !hides && (id = rp_scene_next_below(scene, node, id));) {
        set_shown(view, id, false, false);
    }
    /* A hidden group above gives way, and passes its hiding on to its other children. */
    for (int32_t level = 0; !hides && rp_scene_is_hidden(scene, node); level++) {
        rp_id group = rp_scene_lift(scene, node, level);
        if (rp_scene_is_hidden(scene, group)) {
            set_shown(view, group, false, true);
            for (rp_id id = 0; (id = rp_scene_next_child(scene, group, id));) {
                session_check(view, rp_scene_hide(view->world->scene, id, id != node), "hiding");
            }
        }
    }
    note_change(view, true);
}

enum { OTHER, ON_THE_WAY, KEPT };

/* Of the children of a group, or with 0 of the scene. */
static void hide_others(session *view, rp_id group, const uint8_t *marks) {
    for (rp_id id = 0; (id = rp_scene_next_child(view->world->scene, group, id));) {
        set_shown(view, id, marks[id] == OTHER, marks[id] == ON_THE_WAY);
        if (marks[id] == ON_THE_WAY) {
            hide_others(view, id, marks); /* to a depth of at most RP_MAX_LEVEL */
        }
    }
}

void subject_isolate(session *view) {
    if (view->tree.isolated) {
        subject_show_all(view);
        return;
    }
    uint8_t *marks = calloc((size_t)view->world->last_id + 1, 1);
    if (session_check(view, marks ? RP_OK : RP_ERROR_MEMORY, "isolating") && marks &&
        has_subject(view)) {
        for (rp_id after = 0, node; (node = next_node(view, &after));) {
            marks[node] = KEPT;
            while (!marks[node = rp_scene_lift(view->world->scene, node, -1)]) {
                marks[node] = ON_THE_WAY;
            }
        }
        hide_others(view, 0, marks);
        view->tree.isolated = true;
        note_change(view, true);
    }
    free(marks);
}

rp_box subject_bounds(const session *view) {
    const rp_selection *selection = selection_of(view);
    rp_box bounds =
        selection ? selection_bounds(view->world, selection, view->options.what)
                  : group_bounds(&view->image, next_node(view, &(rp_id){0}), rp_mat4_identity());
    return bounds.min.x <= bounds.max.x ? bounds : view->rig.bounds;
}
