/* The classic tool: hover over a triangle, click it, read about it. */
#include "common/print.h"
#include "viewer/draw/markers.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

#include <inttypes.h>

void describe_object(const session *view, panel *content, uint32_t object) {
    panel_row(content, "object", "%" PRIu32 "  %s", object,
              world_object_at(view->world, object).name);
}

static void describe_element(const session *view, panel *content, rp_hit hit) {
    const world_object object = world_object_at(view->world, hit.tag);
    rp_model_renumber(view->world->models[object.model].model, object.index, &hit);
    const char *kind = hit_kind_name(hit.kind);
    if (hit.kind == RP_HIT_FACE && hit.face != hit.primitive) {
        panel_row(content, kind, "%" PRIu32 "  (triangle %" PRIu32 ")", hit.face, hit.primitive);
    } else if (hit.kind == RP_HIT_FACE || hit.kind == RP_HIT_LINE || hit.kind == RP_HIT_CAP) {
        panel_row(content, kind, "%" PRIu32, hit.primitive);
    } else if (hit.kind == RP_HIT_VERTEX || hit_part_kind(view->world, &hit) == RP_PART_POINTS) {
        panel_row(content, kind, "%" PRIu32, hit.ends[0]);
    } else {
        panel_row(content, kind, "%" PRIu32 " to %" PRIu32, hit.ends[0], hit.ends[1]);
    }
}

static void describe_world(const app_world *world, panel *content) {
    const char *const labels[] = {"objects", "triangles", "lines", "points"};
    const uint64_t counts[] = {world->object_count, world->triangles, world->lines, world->points};
    for (int i = 0; i < 4; i++) {
        if (counts[i]) {
            panel_row(content, labels[i], "%" PRIu64, counts[i]);
        }
    }
    panel_row(content, NULL, "Click the model to pick.");
}

static void describe(const session *view, panel *content) {
    const pick_record *pick = view->picked.hit.object ? &view->picked : &view->hovered;
    const rp_hit *hit = &pick->hit;
    content->title = !hit->object ? "Pick" : pick == &view->picked ? "Picked" : "Hovering";
    content->accent = hit->object && pick == &view->hovered ? COLOR_HOVERED : COLOR_PICKED;
    if (!hit->object) {
        describe_world(view->world, content);
        return;
    }
    describe_object(view, content, (uint32_t)hit->tag);
    const tree_row *row = tree_row_of(&view->tree, hit->object);
    if (row->depth > 1) { /* such as the window that an IFC item belongs to */
        panel_row(content, "in", "%s",
                  tree_row_of(&view->tree, rp_scene_lift(view->world->scene, row->id, -1))->name);
    }
    describe_element(view, content, *hit);
    panel_vector(content, "position", hit->position, session_decimals(view));
    if (hit->kind != RP_HIT_LINE && hit->kind != RP_HIT_POINT) {
        panel_vector(content, "normal", hit->normal, 3);
    }
    panel_row(content, "distance", "%.6g", hit->distance);
    bool slow = pick->seconds_taken >= 1e-3;
    panel_row(content, "took", "%.1f %s", pick->seconds_taken * (slow ? 1e3 : 1e6),
              slow ? "ms" : "\xc2\xb5s");
}

/* With Shift or Ctrl it may begin a double click that changes the selection. */
static void click(session *view, pointer_state pointer) {
    const rp_selection *selection = view->select.selection;
    view->tree.chosen = 0;
    if (selection && rp_selection_count(selection, 0) && !pointer.shift && !pointer.control) {
        select_clear(view);
    }
}

static void draw(session *view) {
    mark_hovered(&view->image, &view->hovered.hit);
    mark_picked(&view->image, &view->picked.hit);
}

static const key_hint KEYS[] = {{"click", "pick"}, {"double click", "flat side"}, {"drag", "turn"},
                                {"wheel", "zoom"}, {"middle drag", "pan"},        {0}};

const tool pick_tool = {.keys = KEYS,
                        .click = click,
                        .double_click = select_around_pick,
                        .clear = select_clear,
                        .draw = draw,
                        .describe = describe};
