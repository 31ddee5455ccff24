#include "frame.h"

#include "triad.h"
#include "viewer/draw/markers.h"

#include <stdio.h>
#include <string.h>

const char *short_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

static void draw_scene(session *view) {
    rp_camera camera = view->world ? session_camera(view) : RP_INIT(rp_camera);
    rp_filter filter = options_filter(&view->options);
    picture_draw_scene(&view->image, &camera,
                       &(scene_style){.filter = &filter,
                                      .wireframe = view->options.wireframe != view->wireframe_held,
                                      .creases = !view->creases_hidden,
                                      .point_size = view->options.point_size,
                                      .point_width = view->options.point_width,
                                      .selection = select_shown(view),
                                      .selected = view->options.what});
}

static const char *camera_name(const camera_rig *rig) {
    static const char *const names[2][2] = {{"orbit", "orbit, ortho"}, {"walk", "walk, ortho"}};
    return names[rig->first_person][!rig->camera.from_matrices && rig->camera.ortho_height > 0];
}

static double draw_panel(session *view) {
    static const key_hint common_keys[] = {
        {"Tab", "tool"},    {"C", "camera"},  {"WASD", "walk"},   {"F", "frame"},
        {"F1-F4", "views"}, {"O", "ortho"},   {"1", "wires"},     {"Z", "edges"},
        {"M", "tree"},      {"Del", "hide"},  {"I", "isolate"},   {"Home", "show all"},
        {"R", "ray"},       {"P", "command"}, {"H", "no panels"}, {0}};
    panel content = {.aside = camera_name(&view->rig)};
    view->active_tool->describe(view, &content);
    panel_keys(&content, view->active_tool->keys);
    if (session_animation_seconds(view) > 0) {
        panel_row(&content, "time", "%.2f of %.2f s", view->options.time,
                  session_animation_seconds(view));
        panel_keys(&content, (key_hint[]){{"Space", view->playing ? "pause" : "play"}, {0}});
    }
    content.tool_key_count = content.key_count;
    panel_keys(&content, common_keys);
    return panel_draw(&view->image.overlay, &content);
}

static void draw_notices(session *view, double bottom) {
    canvas *overlay = &view->image.overlay;
    if (view->loading) {
        const app_options *options = loader_options(view->loading);
        char text[128];
        snprintf(text, sizeof text, "Loading %.100s",
                 options->file_count == 1 ? short_file_name(options->files[0]) : "the models");
        bottom = panel_draw_progress(overlay, text, loader_progress(view->loading),
                                     view->world ? bottom : bottom / 2 + 30);
    } else if (view->world && !view->index_was_built) {
        bottom =
            panel_draw_progress(overlay, "Indexing; clicks work already", view->index_done, bottom);
    }
    if (view->message.message[0]) {
        panel_draw_message(overlay, view->message.message,
                           view->message.exit_status ? COLOR_ERROR : COLOR_CARD, bottom);
    }
}

void frame_draw(session *view) {
    picture *image = &view->image;
    if (view->scene_stale) {
        draw_scene(view);
    }
    picture_begin_overlay(image);
    double bottom = image->overlay.size.y;
    if (view->world) {
        tree_mark(view);
        view->active_tool->draw(view);
        ray_draw(view);
        bottom = view->panel_hidden ? bottom : draw_panel(view);
        tree_draw(view, bottom);
        if (!view->panel_hidden) {
            triad_draw(image, bottom);
        }
    }
    draw_notices(view, bottom);
    picture_finish(image);
    layers_show(&image->buffers);
    SDL_GL_SwapWindow(view->window.handle);
    view->scene_stale = view->overlay_stale = false;
}
