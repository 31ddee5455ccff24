#include "session.h"

#include "common/print.h"
#include "common/vec3.h"
#include "viewer/draw/parts.h"

/* Window units, for a world of only points and lines, where a plain pick could never hit. */
static const double THIN_WORLD_RADIUS = 6;

rp_camera session_camera(const session *view) {
    return camera_matrices(&view->rig.camera);
}

void session_pick(session *view, rp_vec2 point, pick_record *record) {
    *record = (pick_record){.made = true,
                            .hit = RP_INIT(rp_hit),
                            .point = point,
                            .camera = view->rig.camera,
                            .options = view->options};
    app_options *options = &record->options;
    if (view->active_tool->adjust_pick) {
        view->active_tool->adjust_pick(view, point, options);
    }
    if (!options->within_radius && view->world->triangles == 0 && !view->world->has_splats) {
        options->within_radius = true;
        options->snap = *RP_WITH(rp_snap_options, .radius = THIN_WORLD_RADIUS);
    }
    rp_camera camera = session_camera(view);
    double start = rp_seconds();
    rp_status status = query_pick(view->world, options, &camera, point, &view->hits);
    record->seconds_taken = rp_seconds() - start;
    if (session_check(view, status, "the pick") && view->hits.count) {
        record->hit = *hits_at(&view->hits, 0);
        record->feature = view->hits.feature;
    }
    view->overlay_stale = true;
}

void session_click(session *view, rp_vec2 point) {
    session_pick(view, point, &view->picked);
    tree_reveal(view, view->picked.hit.object);
    if (view->options.json) {
        print_hits(view->world, &view->picked.options, &view->hits);
        session_flush(view);
    }
}

void session_objects_changed(session *view) {
    rp_box bounds = scene_bounds(view->world);
    rig_set_bounds(&view->rig, bounds.min.x <= bounds.max.x ? bounds : view->rig.bounds);
    view->scene_stale = true;
    view->gap.is_current = false;
}

void session_use_tool(session *view, app_tool which) {
    static const tool *const tools[] = {[TOOL_PICK] = &pick_tool,
                                        [TOOL_SELECT] = &select_tool,
                                        [TOOL_MEASURE] = &measure_tool,
                                        [TOOL_MOVE] = &move_tool,
                                        [TOOL_SECTION] = &section_tool};
    view->options.tool = which;
    view->active_tool = tools[which];
    view->gap.is_current = false;
    view->picked.hit.object = 0;
    view->scene_stale = true;
}

void session_flush(session *view) {
    view->quit |= !flush_output(&view->failure);
}

void session_say(session *view, const char *text) {
    set_error(&view->message, EXIT_ANSWERED, "%s", text);
    view->overlay_stale = true;
}

bool session_check(session *view, rp_status status, const char *culprit) {
    view->overlay_stale |= status != RP_OK;
    return check_status(status, culprit, &view->message);
}

int session_decimals(const session *view) {
    double extent = vec3_length(vec3_sub(view->world->bounds.max, view->world->bounds.min));
    return extent > 0 ? (int)clamp_double(3 - floor(log10(extent)), extent < 1e9 ? 2 : -1, 99) : 3;
}

double session_animation_seconds(const session *view) {
    double longest = 0;
    for (uint32_t i = 0; i < view->world->model_count; i++) {
        const world_model *model = &view->world->models[i];
        longest = max_double(model->animation == RP_REST_POSE ? 0 : model->seconds, longest);
    }
    return longest;
}
