/* `raypick view`: the loop. It sleeps until an event comes, unless something is under way. */
#include "common/vec3.h"
#include "frame.h"
#include "input.h"
#include "opening.h"
#include "viewer/draw/creases.h"
#include "viewer/viewer.h"

#include <stdlib.h>

/* All in seconds. A model that loads within the first is there when the window appears. */
static const double QUIET_LOAD = 0.5;
static const double SHORTEST_FRAME = 1.0 / 120; /* for displays that do not pace us */
static const double LONGEST_STEP = 0.1;         /* of a walk, however slow the frame was */
static const double BUILD_SLICE = 0.008;
static const double BAR_INTERVAL = 0.05;

typedef struct viewer {
    session view;
    input_state input;
    dropped_files drop;
    double last_step, last_frame, frame_seconds;
} viewer;

static bool fit_to_window(session *view) {
    app_window *window = &view->window;
    window_measure(window);
    rig_resize(&view->rig, window->width, window->height);
    view->scene_stale = true;
    return picture_resize(&view->image, (rp_vec2){window->width, window->height},
                          window->pixel_width, window->pixel_height, &view->failure);
}

static void handle_window_event(viewer *app, uint8_t event) {
    session *view = &app->view;
    view->hover_stale = view->overlay_stale = true;
    if (event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        view->quit |= !fit_to_window(view);
    } else if (event == SDL_WINDOWEVENT_LEAVE) {
        view->cursor_inside = false;
    } else if (event == SDL_WINDOWEVENT_FOCUS_LOST && app->input.drag == DRAG_TOOL) {
        input_cancel(&app->input, view);
    }
}

static void handle_event(viewer *app, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        app->view.quit = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        handle_window_event(app, event->window.event);
    } else if (event->type >= SDL_DROPFILE && event->type <= SDL_DROPCOMPLETE) {
        opening_handle_drop(&app->drop, &app->view, &event->drop);
    } else if (app->view.world || event->type == SDL_MOUSEMOTION) {
        input_handle(&app->input, &app->view, event);
    }
}

static bool is_building(const session *view) {
    return view->world && view->index_done < 1;
}

static bool is_finding_creases(const session *view) {
    return view->world && view->index_was_built && !creases_are_found(view->image.paint.gpu);
}

static void handle_events(viewer *app) {
    session *view = &app->view;
    SDL_Event event;
    bool animating = view->playing || input_is_walking(&app->input);
    int got = 0;
    if (is_building(view) || is_finding_creases(view) || view->scene_stale || view->overlay_stale) {
        got = SDL_PollEvent(&event);
    } else if (animating || view->loading) {
        double until = app->last_frame + (animating ? SHORTEST_FRAME : BAR_INTERVAL);
        got = SDL_WaitEventTimeout(&event, (int)ceil(1000 * max_double(until - rp_seconds(), 0)));
    } else {
        got = SDL_WaitEvent(&event);
    }
    if (!animating) {
        app->last_step = rp_seconds();
    }
    for (; got && !view->quit; got = SDL_PollEvent(&event)) {
        handle_event(app, &event);
    }
}

static void play(session *view, double seconds) {
    app_options *options = &view->options;
    options->posed = true;
    options->time = fmod(max_double(options->time, 0) + seconds, session_animation_seconds(view));
    /* Not looped model by model, so that `--time` repeats the pose. */
    view->playing = world_pose(view->world, options->time, false, &view->message);
    gpu_world_deform(view->image.paint.gpu);
    session_objects_changed(view);
    view->index_done = view->index_was_built ? 0 : view->index_done;
}

/* Where frames are slow it takes longer slices, so that the build keeps a fair share. */
static void build_index(viewer *app) {
    session *view = &app->view;
    double budget =
        view->playing ? BUILD_SLICE : clamp_double(app->frame_seconds, BUILD_SLICE, 0.04);
    rp_status status = rp_scene_build(view->world->scene, budget, rp_seconds, &view->index_done);
    if (!session_check(view, status, "the index")) {
        view->index_done = 1; /* picks go on without it */
    }
    if (view->index_done >= 1 && !view->index_was_built) {
        view->index_was_built = view->overlay_stale = view->hover_stale = true;
    }
}

static void find_creases(session *view) {
    gpu_world *gpu = view->image.paint.gpu;
    session_check(view, creases_find(gpu, BUILD_SLICE), "the edges");
    view->scene_stale |= creases_are_found(gpu);
}

static void update_hover(viewer *app) {
    session *view = &app->view;
    const tool *active = view->active_tool;
    if (view->cursor_inside && app->input.drag != DRAG_TOOL &&
        !tree_covers(&view->tree, view->cursor)) {
        session_pick(view, view->cursor, &view->hovered);
    } else {
        view->hovered = (pick_record){0};
    }
    if (active->update) {
        active->update(view);
    }
    tree_update_hover(view);
    view->hover_stale = false;
    view->overlay_stale = true;
}

static void step(viewer *app) {
    session *view = &app->view;
    if (view->loading && loader_wait(view->loading, 0)) {
        input_cancel(&app->input, view);
        opening_finish(view);
    }
    double now = rp_seconds();
    if (view->world) {
        input_walk(&app->input, view, min_double(now - app->last_step, LONGEST_STEP));
        if (view->playing) {
            play(view, now - app->last_step);
        }
        if (is_building(view)) {
            build_index(app);
        }
        if (is_finding_creases(view)) {
            find_creases(view);
        }
        if (view->scene_stale || view->hover_stale) {
            update_hover(app);
        }
        section_warn(view);
    }
    app->last_step = now;
    bool has_bar = view->loading || !view->index_was_built;
    view->overlay_stale |= has_bar && now - app->last_frame >= BAR_INTERVAL;
    if (!view->quit && (view->scene_stale || view->overlay_stale)) {
        double start = rp_seconds();
        frame_draw(view);
        app->last_frame = now;
        app->frame_seconds = rp_seconds() - start;
    }
}

static void run_window(viewer *app) {
    session *view = &app->view;
    view->quit = !picture_create(&view->image, &view->failure) || !fit_to_window(view);
    if (!view->quit && loader_wait(view->loading, QUIET_LOAD)) {
        opening_finish(view);
    }
    if (!view->quit) {
        SDL_ShowWindow(view->window.handle);
    }
    app->last_step = rp_seconds();
    while (!view->quit) {
        handle_events(app);
        step(app);
    }
    picture_destroy(&view->image);
}

/* A fault in the files or the camera says more than a missing display does. */
static void prefer_load_failure(session *view) {
    if (loader_wait(view->loading, QUIET_LOAD)) {
        app_error error;
        app_world *world = loader_take(view->loading, &error);
        if (!world || !rig_start(&view->rig, &view->options, world->bounds, &error)) {
            view->failure = error;
        }
        world_destroy(world);
    }
}

int run_view(const app_options *options) {
    viewer app = {.view = {.options = *options}};
    session *view = &app.view;
    session_use_tool(view, options->tool);
    view->loading = loader_start(options, &view->failure);
    if (!view->loading) {
        return report_error(&view->failure);
    }
    if (window_open(&view->window, options->camera.width, options->camera.height, &view->failure)) {
        run_window(&app);
    } else {
        prefer_load_failure(view);
    }
    opening_forget_drop(&app.drop);
    opening_close(view);
    loader_destroy(view->loading);
    window_close(&view->window);
    return view->failure.exit_status ? report_error(&view->failure) : EXIT_ANSWERED;
}
