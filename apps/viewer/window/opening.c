#include "opening.h"

#include "frame.h"
#include "viewer/draw/creases.h"

#include <stdlib.h>

void opening_forget_drop(dropped_files *drop) {
    for (size_t i = 0; i < drop->count; i++) {
        SDL_free(drop->paths[i]);
    }
    free(drop->paths);
    *drop = (dropped_files){0};
}

/* What was typed about the old model, its camera, place, pose and cuts, does not suit a new one. */
static app_options options_for(const session *view, const dropped_files *drop) {
    app_options options = view->options;
    options.files = (const char **)drop->paths;
    options.rule_count = 0; /* the names were those of other files */
    options.file_count = drop->count;
    options.transform = rp_mat4_identity();
    options.clip_count = 0;
    options.posed = false;
    options.time = 0;
    options.animation = NULL;
    options.walk = view->world ? view->rig.first_person : options.walk;
    const app_camera *old = &view->options.camera;
    options.camera = (app_camera){.width = view->window.width,
                                  .height = view->window.height,
                                  .up = old->up,
                                  .fov = old->fov,
                                  .left_handed = old->left_handed};
    static const app_flag forgotten[] = {FLAG_VIEWPORT,  FLAG_EYE,  FLAG_TARGET,     FLAG_ORTHO,
                                         FLAG_NEAR,      FLAG_FAR,  FLAG_PROJECTION, FLAG_VIEW,
                                         FLAG_TRANSFORM, FLAG_TIME, FLAG_ANIMATION,  FLAG_CLIP};
    for (size_t i = 0; i < sizeof forgotten / sizeof *forgotten; i++) {
        options.given[forgotten[i]] = NULL;
    }
    return options;
}

void opening_handle_drop(dropped_files *drop, session *view, const SDL_DropEvent *event) {
    char **paths = event->type == SDL_DROPFILE
                       ? realloc(drop->paths, (drop->count + 1) * sizeof *paths)
                       : NULL;
    if (paths) {
        drop->paths = paths;
        drop->paths[drop->count++] = event->file;
    } else {
        SDL_free(event->file);
    }
    if (event->type == SDL_DROPCOMPLETE && drop->count) {
        session_say(view, "");
        app_options options = options_for(view, drop);
        loader *next = loader_start(&options, &view->message);
        if (next) {
            loader_destroy(view->loading);
            view->loading = next;
        }
        opening_forget_drop(drop);
    }
}

void opening_close(session *view) {
    select_release(&view->select);
    move_release(&view->move);
    section_release(&view->section);
    tree_release(&view->tree);
    view->measure = (measure_state){0};
    view->ray.shown = false;
    view->hovered = view->picked = (pick_record){0};
    hits_release(&view->hits);
    world_destroy(view->world);
    loader_destroy(view->loaded);
    view->world = NULL;
    view->loaded = NULL;
}

static void show_first_warning(session *view) {
    for (uint32_t i = 0; i < view->world->model_count; i++) {
        const rp_model_info *info = &view->world->models[i].info;
        if (info->warning_count) {
            session_say(view, info->warnings[0]);
            return;
        }
    }
}

void opening_finish(session *view) {
    loader *load = view->loading;
    const app_options *options = loader_options(load);
    view->loading = NULL;
    view->overlay_stale = true;

    app_error error;
    camera_rig rig;
    model_tree tree = {0};
    app_world *world = loader_take(load, &error);
    if (!world || !rig_start(&rig, options, world->bounds, &error) ||
        !check_status(tree_make(&tree, world), "the tree", &error) ||
        !picture_set_world(&view->image, world, &error)) {
        tree_release(&tree);
        world_destroy(world);
        loader_destroy(load);
        if (view->world) {
            view->message = error;
            report_error(&error);
        } else {
            view->failure = error;
            view->quit = true;
        }
        return;
    }
    opening_close(view);
    view->world = world;
    view->loaded = load;
    view->options = *options;
    view->rig = rig;
    view->tree = tree;
    rig_resize(&view->rig, view->window.width, view->window.height);
    view->index_done = 0;
    view->index_was_built = false;
    view->playing =
        options->animation && !options->given[FLAG_TIME] && session_animation_seconds(view) > 0;
    session_use_tool(view, options->tool);
    window_set_title(&view->window, short_file_name(world->models[0].name));
    world_print_warnings(world);
    show_first_warning(view);
    session_check(view, creases_ask_for_tables(view->image.paint.gpu), "the edges");
}
