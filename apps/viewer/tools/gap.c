/* The gap between two selected objects, each with all below it. */
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/window/session.h"

#include <stdio.h>

typedef struct object_parts {
    uint64_t number;
    rp_id ids[RP_PART_KINDS];
    uint32_t count;
} object_parts;

/* False unless the selection is of just two of the files' objects. */
static bool find_two(const session *view, object_parts two[2]) {
    const rp_selection *selection = view->select.selection;
    uint32_t count = 0;
    if (!selection || view->options.what != RP_ELEMENT_OBJECTS) {
        return false;
    }
    for (rp_id id = 0; (id = rp_selection_next_object(selection, id));) {
        rp_object object = RP_INIT(rp_object);
        rp_scene_get(view->world->scene, id, &object);
        if (!count || two[count - 1].number != object.tag) {
            if (count == 2) {
                return false;
            }
            two[count++] = (object_parts){.number = object.tag};
        }
        two[count - 1].ids[two[count - 1].count++] = id;
    }
    return count == 2;
}

void gap_update(session *view) {
    object_parts two[2];
    if (view->gap.is_current || view->index_done < 1) {
        return;
    }
    view->gap = (gap_state){.is_current = true};
    if (!find_two(view, two)) {
        return;
    }
    rp_filter filter = options_filter(&view->options);
    rp_hit hit = RP_INIT(rp_hit);
    rp_contact contact = RP_INIT(rp_contact);
    /* Either may be below the other, which as the body would take it in. */
    bool swapped = rp_scene_is_within(view->world->scene, two[1].ids[0], two[0].ids[0]);
    const rp_body *body =
        RP_WITH(rp_body, .objects = two[swapped].ids, .object_count = two[swapped].count,
                .others = two[!swapped].ids, .other_count = two[!swapped].count);
    session_check(view, rp_gap(view->world->scene, body, INFINITY, &filter, &hit, &contact),
                  "the gap");
    view->gap =
        (gap_state){true, hit.kind != RP_HIT_NONE, contact.from, hit.position, hit.distance};
}

static bool is_shown_now(const session *view) {
    return view->gap.is_current && view->gap.found && !view->select.preview &&
           view->select.selection && view->options.what == RP_ELEMENT_OBJECTS;
}

void gap_draw(session *view) {
    const gap_state *gap = &view->gap;
    if (is_shown_now(view)) {
        char text[32];
        snprintf(text, sizeof text, "%.6g", gap->distance);
        mark_line(&view->image, gap->from, gap->to, COLOR_TEXT);
        mark_symbol(&view->image, gap->from, RP_HIT_FACE, COLOR_PICKED);
        mark_symbol(&view->image, gap->to, RP_HIT_FACE, COLOR_PICKED);
        mark_label(&view->image, vec3_scale(vec3_add(gap->from, gap->to), 0.5),
                   gap->distance > 0 ? text : "touching");
    }
}

void gap_describe(const session *view, panel *content) {
    if (is_shown_now(view)) {
        panel_row(content, "gap", view->gap.distance > 0 ? "%.6g" : "%g: they touch",
                  view->gap.distance);
    }
}
