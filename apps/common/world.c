#include "world.h"

#include "car.h"
#include "common/try.h"
#include "common/vec3.h"
#include "flag_values.h"
#include "nodes.h"
#include "platform.h"
#include "progress.h"
#include "solids.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* One file's share of the caller's progress. */
typedef struct load_progress {
    world_progress *callback;
    void *user;
    const char *name;
    size_t done, count;
} load_progress;

static bool pass_progress(void *user, double done) {
    const load_progress *progress = user;
    return !progress->callback ||
           progress->callback(progress->user, progress->name,
                              ((double)progress->done + done) / (double)progress->count);
}

static bool read_standard_input(app_text *text, app_error *error) {
    char bytes[1 << 16];
    long got = 0;
    while (!text->out_of_memory && (got = platform_read(0, bytes, sizeof bytes)) > 0) {
        text_add_bytes(text, bytes, (size_t)got);
    }
    return got >= 0 || FAIL(error, EXIT_UNUSABLE, "<stdin>: %s", strerror(errno));
}

/* A NULL path is the built-in car. */
static bool read_model(const char *path, const rp_load_options *how, rp_model **model,
                       app_error *error) {
    rp_load_error cause = RP_INIT(rp_load_error);
    if (path && strcmp(path, "-") != 0) {
        return rp_model_load(path, how, model, &cause) == RP_OK ||
               FAIL(error, EXIT_UNUSABLE, "%s", cause.message);
    }
    app_text text = {0};
    text_add(&text, "");
    if (!path) {
        car_write_obj(&text);
    }
    bool read = (!path || read_standard_input(&text, error)) &&
                check_status(text.out_of_memory ? RP_ERROR_MEMORY : RP_OK, how->name, error) &&
                (rp_model_load_memory(text.bytes, text.length, how, model, &cause) == RP_OK ||
                 FAIL(error, EXIT_UNUSABLE, "%s", cause.message));
    text_release(&text);
    return read;
}

static bool load_model(app_world *world, const app_options *options, const char *path,
                       load_progress *progress, app_error *error) {
    const char *name = !path ? "built-in car" : strcmp(path, "-") == 0 ? "<stdin>" : path;
    world_model *model = &world->models[world->model_count++];
    model->name = malloc(strlen(name) + 1);
    if (!model->name) {
        return check_status(RP_ERROR_MEMORY, name, error);
    }
    memcpy(model->name, name, strlen(name) + 1);
    model->info = RP_INIT(rp_model_info);
    progress->name = model->name;

    bool drawn = options->command == COMMAND_RENDER || options->command == COMMAND_VIEW;
    const rp_load_options *how =
        RP_WITH(rp_load_options, .flags = RP_LOAD_SPLATS | (drawn ? RP_LOAD_APPEARANCE : 0),
                .name = name, .host = &world->host, .progress = pass_progress, .user = progress);
    return read_model(path, how, &model->model, error) &&
           check_status(rp_model_get_info(model->model, &model->info), name, error);
}

/* By name, else by number; with no name, the first. */
static void choose_animation(world_model *model, const char *wanted) {
    model->animation = RP_REST_POSE;
    for (uint32_t i = 0; i < model->info.animation_count; i++) {
        rp_model_animation animation = RP_INIT(rp_model_animation);
        char number[16];
        rp_model_get_animation(model->model, i, &animation);
        snprintf(number, sizeof number, "%u", i);
        bool named = !wanted || strcmp(wanted, animation.name) == 0;
        if (named || strcmp(wanted, number) == 0) {
            model->animation = i;
            model->seconds = animation.seconds;
        }
        if (named) {
            return;
        }
    }
}

static bool is_animated(const app_world *world) {
    for (uint32_t i = 0; i < world->model_count; i++) {
        if (world->models[i].animation != RP_REST_POSE) {
            return true;
        }
    }
    return false;
}

static bool refuse_animation(const app_world *world, const char *wanted, app_error *error) {
    app_text names = {0};
    for (uint32_t i = 0; i < world->model_count; i++) {
        rp_model_animation animation = RP_INIT(rp_model_animation);
        for (uint32_t k = 0; k < world->models[i].info.animation_count; k++) {
            rp_model_get_animation(world->models[i].model, k, &animation);
            text_format(&names, "%s%u %s", names.length ? ", " : "", k, QUOTED(animation.name));
        }
    }
    set_error(error, EXIT_USAGE, "--animation %s: no such animation; there are %s", QUOTED(wanted),
              names.length ? names.bytes : "none");
    text_release(&names);
    return false;
}

static bool pose_models(app_world *world, rp_scene *scene, double seconds, bool loop,
                        app_error *error) {
    for (uint32_t i = 0; i < world->model_count; i++) {
        const world_model *model = &world->models[i];
        double time = loop && model->seconds > 0 ? fmod(seconds, model->seconds) : seconds;
        if (model->animation != RP_REST_POSE &&
            !check_status(rp_model_pose(model->model, model->animation, time, scene), model->name,
                          error)) {
            return false;
        }
    }
    return true;
}

bool world_pose(app_world *world, double seconds, bool loop, app_error *error) {
    return pose_models(world, world->scene, seconds, loop, error);
}

/* A file with no tree is spared the memory of one, unless the viewer is to move it. One that is too
 * deep for a scene lies flat in its group. */
static rp_status add_model(app_world *world, const app_options *options, world_model *model) {
    bool viewed = options->command == COMMAND_VIEW;
    rp_placement placement =
        *RP_WITH(rp_placement, .mesh_flags = RP_DEFER_INDEX, .transform = options->transform,
                 .first_tag = world->object_count, .pixel_size = (float)options->point_size,
                 .world_size = options->point_width);
    if (model->info.tree_depth >= RP_MAX_LEVEL) {
        RPI_TRY(rp_scene_add(world->scene, &RP_INIT(rp_object), &model->root));
        placement.parent = model->root;
    } else if (viewed || model->info.tree_depth > 1) {
        model->node_ids = viewed ? calloc(model->info.node_count, sizeof(rp_id)) : NULL;
        RPI_TRY(model->node_ids || !viewed ? RP_OK : RP_ERROR_MEMORY);
        placement.flags = RP_KEEP_TREE;
        placement.root_id = &model->root;
        placement.node_ids = model->node_ids;
    }
    RPI_TRY(rp_model_add(model->model, world->scene, &placement, NULL));

    /* Ids count up in a new scene, and the tags of groups come after those of the objects. */
    rp_object added = RP_INIT(rp_object);
    model->first_object = world->object_count;
    world->object_count += model->info.object_count;
    while (rp_scene_get(world->scene, world->last_id + 1, &added) == RP_OK) {
        world->last_id++;
        if (added.geometry && added.tag < world->object_count && !world->first_ids[added.tag]) {
            world->first_ids[added.tag] = world->last_id;
        }
    }
    return RP_OK;
}

static bool place_model(app_world *world, const app_options *options, uint32_t number,
                        app_error *error) {
    world_model *model = &world->models[number];
    const rp_model_info *info = &model->info;
    rp_box bounds = world->bounds;
    rp_status status = add_model(world, options, model);
    if (status == RP_OK) {
        status = rp_model_get_bounds(model->model, options->transform, &bounds);
    }
    world->faces += info->faces;
    world->triangles += info->triangles;
    world->lines += info->lines;
    world->points += info->points;
    rp_model_part part = RP_INIT(rp_model_part); /* a file of splats has just one */
    world->has_splats |=
        info->points && rp_model_get_part(model->model, 0, &part) == RP_OK && part.opacities;
    if (bounds.min.x <= bounds.max.x) {
        world->bounds = (rp_box){vec3_min(world->bounds.min, bounds.min),
                                 vec3_max(world->bounds.max, bounds.max)};
    }
    bool endless = bounds.min.x <= bounds.max.x && !vec3_finite(vec3_sub(bounds.max, bounds.min));
    if ((endless || status == RP_ERROR_MATRIX) && options->given[FLAG_TRANSFORM]) {
        return refuse_flag(options, FLAG_TRANSFORM, "it takes the model past the range of doubles",
                           error);
    }
    return check_status(status, model->name, error);
}

static bool start_world(app_world *world, const app_options *options, app_error *error) {
    world->bounds = (rp_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    world->models = calloc(options->file_count + 1, sizeof *world->models);
    if (!check_status(world->models ? rp_pool_create(0, &world->pool) : RP_ERROR_MEMORY,
                      "starting threads", error)) {
        return false;
    }
    world->host = *rp_pool_host(world->pool);
    world->host.isa = options->isa;
    return check_status(rp_scene_create(&world->host, &world->scene), "making a scene", error);
}

static bool fill_world(app_world *world, const app_options *options, load_progress *progress,
                       app_error *error) {
    size_t object_count = 0;
    for (; progress->done < progress->count; progress->done++) {
        const char *path = options->file_count ? options->files[progress->done] : NULL;
        if (!load_model(world, options, path, progress, error)) {
            return false;
        }
        choose_animation(&world->models[progress->done], options->animation);
        object_count += world->models[progress->done].info.object_count;
        if (object_count > RP_MAX_OBJECTS) {
            return FAIL(error, EXIT_UNUSABLE,
                        "%s: with it the files have more than the limit of %u objects",
                        progress->name, RP_MAX_OBJECTS);
        }
    }
    if (options->animation && !is_animated(world)) {
        return refuse_animation(world, options->animation, error);
    }
    world->first_ids = calloc(object_count + 1, sizeof *world->first_ids);
    if (!world->first_ids) {
        return check_status(RP_ERROR_MEMORY, progress->name, error);
    }
    bool placed = !options->posed || pose_models(world, NULL, options->time, false, error);
    for (uint32_t i = 0; placed && i < world->model_count; i++) {
        placed = place_model(world, options, i, error);
    }
    return placed && apply_name_rules(world, options, error);
}

app_world *world_load(const app_options *options, world_progress *progress, void *user,
                      app_error *error) {
    load_progress share = {progress, user, "", 0, options->file_count ? options->file_count : 1};
    app_world *world = calloc(1, sizeof *world);
    if (!world) {
        check_status(RP_ERROR_MEMORY, "making a scene", error);
        return NULL;
    }
    if (!start_world(world, options, error) || !fill_world(world, options, &share, error)) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

static bool draw_bar(void *bar, const char *file, double done) {
    (void)file;
    return progress_update(bar, done);
}

app_world *world_load_aloud(const app_options *options, app_error *error) {
    progress_bar bar = progress_start("loading");
    app_world *world = world_load(options, draw_bar, &bar, error);
    progress_finish(&bar);
    if (world) {
        world_print_warnings(world);
        if (options->posed && !is_animated(world)) {
            print_warning("--time changes nothing: no model is animated");
        }
    }
    if (world && !prepare_solids(world, options, error)) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

world_object world_object_at(const app_world *world, uint64_t number) {
    uint32_t low = 0, high = world->model_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(world->models[middle].first_object <= number ? &low : &high) = middle;
    }
    world_object object = {.model = low,
                           .index = (uint32_t)number - world->models[low].first_object};
    rp_model_object source = RP_INIT(rp_model_object);
    rp_model_get_object(world->models[low].model, object.index, &source);
    object.name = source.name;
    object.node = source.node;
    rp_id next = world->first_ids[number];
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        object.ids[kind] = source.parts[kind] != RP_NO_PART ? next++ : 0;
    }
    return object;
}

void world_print_warnings(const app_world *world) {
    for (uint32_t i = 0; i < world->model_count; i++) {
        const rp_model_info *info = &world->models[i].info;
        for (uint32_t k = 0; k < info->warning_count; k++) {
            print_warning("%s", info->warnings[k]);
        }
    }
}

void world_destroy(app_world *world) {
    if (!world) {
        return;
    }
    /* The scene goes first, or each model would take its objects out one by one. */
    rp_scene_destroy(world->scene);
    for (uint32_t i = 0; i < world->model_count; i++) {
        rp_model_destroy(world->models[i].model);
        free(world->models[i].name);
        free(world->models[i].node_ids);
    }
    rp_pool_destroy(world->pool);
    free(world->models);
    free(world->first_ids);
    free(world);
}
