#include "commands.h"
#include "common/print.h"

enum { OBJECTS_FOR_PEOPLE = 40 };

static void add_animations(app_text *text, const world_model *model, bool json, bool *first) {
    for (uint32_t i = 0; i < model->info.animation_count; i++, *first = false) {
        rp_model_animation animation = RP_INIT(rp_model_animation);
        rp_model_get_animation(model->model, i, &animation);
        if (json) {
            text_add(text, *first ? "{\"name\":" : ",{\"name\":");
            text_add_json(text, animation.name);
            text_add(text, ",\"seconds\":");
            text_add_number(text, animation.seconds);
            text_add(text, "}");
        } else {
            text_format(text, "  animation %u ", i);
            text_add_json(text, animation.name);
            text_format(text, ": %.4g s\n", animation.seconds);
        }
    }
}

static void add_counts(app_text *text, const app_world *world, bool json) {
    static const char *const names[] = {"objects", "faces", "triangles", "lines", "points"};
    const unsigned long long counts[] = {world->object_count, world->faces, world->triangles,
                                         world->lines, world->points};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        text_format(text, json ? "\"%s\":%llu," : "%-10s %llu\n", names[i], counts[i]);
    }
}

static void add_json_info(app_text *text, const app_world *world) {
    text_add(text, "{");
    add_counts(text, world, true);
    text_add(text, "\"bounds\":[[");
    text_add_vec3(text, world->bounds.min);
    text_add(text, "],[");
    text_add_vec3(text, world->bounds.max);
    text_add(text, "]],\"names\":[");
    for (uint32_t i = 0; i < world->object_count; i++) {
        text_add(text, i ? "," : "");
        text_add_json(text, world_object_at(world, i).name);
    }
    text_add(text, "],\"animations\":[");
    bool first = true;
    for (uint32_t i = 0; i < world->model_count; i++) {
        add_animations(text, &world->models[i], true, &first);
    }
    text_add(text, "]}\n");
}

static void add_plain_object(app_text *text, const app_world *world, uint32_t number) {
    static const char *const nouns[RP_PART_KINDS] = {"face", "line", "point"};
    const world_object object = world_object_at(world, number);
    const rp_model *model = world->models[object.model].model;
    rp_model_object source = RP_INIT(rp_model_object);
    const char *before = ": ";
    rp_model_get_object(model, object.index, &source);
    text_add(text, "  ");
    format_object(text, world, number);
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_model_part part = RP_INIT(rp_model_part);
        if (rp_model_get_part(model, source.parts[kind], &part) == RP_OK) {
            uint32_t count = kind == RP_PART_TRIANGLES ? part.face_count : part.primitive_count;
            text_format(text, "%s%u %s%s", before, count, nouns[kind], count == 1 ? "" : "s");
            before = ", ";
        }
    }
    text_add(text, "\n");
}

static void add_plain_info(app_text *text, const app_world *world) {
    for (uint32_t i = 0; i < world->model_count; i++) {
        const world_model *model = &world->models[i];
        uint32_t count = model->info.object_count;
        bool first = true;
        text_add_plain(text, model->name);
        text_format(text, " (%s)\n", model->info.format);
        for (uint32_t k = 0; k < count && k < OBJECTS_FOR_PEOPLE; k++) {
            add_plain_object(text, world, model->first_object + k);
        }
        if (count > OBJECTS_FOR_PEOPLE) {
            text_format(text, "  and %u more; --json names all\n", count - OBJECTS_FOR_PEOPLE);
        }
        add_animations(text, model, false, &first);
    }
    add_counts(text, world, false);
    if (world->bounds.min.x <= world->bounds.max.x) {
        text_add(text, "bounds     ");
        format_place(text, world, world->bounds.min);
        text_add(text, "  to  ");
        format_place(text, world, world->bounds.max);
        text_add(text, "\n");
    }
}

bool run_info(const app_options *options, app_error *error) {
    app_world *world = world_load_aloud(options, error);
    if (!world) {
        return false;
    }
    app_text text = {0};
    (options->json ? add_json_info : add_plain_info)(&text, world);
    text_write(&text, stdout);
    world_destroy(world);
    return true;
}
