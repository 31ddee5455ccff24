#include "commands.h"
#include "common/nodes.h"
#include "common/print.h"

enum { OBJECTS_FOR_PEOPLE = 40, DEEPEST_INDENT = 40, WRITE_BYTES = 1 << 16 };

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

static void write_if_long(app_text *text) {
    if (text->length > WRITE_BYTES) {
        text_write(text, stdout);
    }
}

/* A list, and not nested, since parsers limit their depth. Nodes count on through the files. */
static void add_json_tree(app_text *text, const app_world *world) {
    uint64_t first_node = 0;
    text_add(text, ",\"tree\":[");
    for (const world_model *model = world->models; model < world->models + world->model_count;
         first_node += model++->info.node_count) {
        for (uint32_t i = 0; i < model->info.node_count; i++) {
            rp_model_node node = node_at(model, i);
            text_add(text, first_node + i ? ",{\"name\":" : "{\"name\":");
            text_add_json(text, node.name);
            text_add(text, node.parent == RP_NO_NODE ? ",\"parent\":null" : ",\"parent\":");
            if (node.parent != RP_NO_NODE) {
                text_add_integer(text, first_node + node.parent);
            }
            text_add(text, ",\"objects\":[");
            for (uint32_t k = 0; k < node.object_count; k++) {
                text_add(text, k ? "," : "");
                text_add_integer(text, model->first_object + node.first_object + k);
            }
            text_add(text, node.flags & RP_HIDDEN ? "],\"hidden\":true}" : "],\"hidden\":false}");
            write_if_long(text);
        }
    }
    text_add(text, "]");
}

static void add_json_info(app_text *text, const app_world *world, bool tree) {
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
    text_add(text, "]");
    if (tree) {
        add_json_tree(text, world);
    }
    text_add(text, "}\n");
}

/* Such as ": 12 faces, 1 line". */
static void add_part_counts(app_text *text, const app_world *world, uint32_t number) {
    static const char *const nouns[RP_PART_KINDS] = {"face", "line", "point"};
    const world_object object = world_object_at(world, number);
    const rp_model *model = world->models[object.model].model;
    rp_model_object source = RP_INIT(rp_model_object);
    const char *before = ": ";
    rp_model_get_object(model, object.index, &source);
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_model_part part = RP_INIT(rp_model_part);
        if (rp_model_get_part(model, source.parts[kind], &part) == RP_OK) {
            uint32_t count = kind == RP_PART_TRIANGLES ? part.face_count : part.primitive_count;
            text_format(text, "%s%u %s%s", before, count, nouns[kind], count == 1 ? "" : "s");
            before = ", ";
        }
    }
}

static void add_plain_tree(app_text *text, const app_world *world, const world_model *model) {
    uint32_t level = 0;
    for (uint32_t i = 0, up = RP_NO_NODE; i < model->info.node_count; up = i++, level++) {
        rp_model_node node = node_at(model, i);
        for (; up != node.parent; up = node_at(model, up).parent) {
            level--;
        }
        text_format(text, "  %*s", 2 * (int)(level < DEEPEST_INDENT ? level : DEEPEST_INDENT), "");
        if (level > DEEPEST_INDENT) {
            text_format(text, "(level %u) ", level);
        }
        text_add_json(text, node.name);
        uint32_t first = model->first_object + node.first_object;
        if (node.object_count == 1) {
            text_format(text, ", object %u", first);
            add_part_counts(text, world, first);
        } else if (node.object_count > 1) {
            text_format(text, ", objects %u to %u", first, first + node.object_count - 1);
        }
        text_add(text, node.flags & RP_HIDDEN ? " (hidden)\n" : "\n");
        write_if_long(text);
    }
}

static void add_plain_info(app_text *text, const app_world *world, bool tree) {
    for (uint32_t i = 0; i < world->model_count; i++) {
        const world_model *model = &world->models[i];
        uint32_t count = tree ? 0 : model->info.object_count;
        bool first = true;
        text_add_plain(text, model->name);
        text_format(text, " (%s)\n", model->info.format);
        for (uint32_t k = 0; k < count && k < OBJECTS_FOR_PEOPLE; k++) {
            text_add(text, "  ");
            format_object(text, world, model->first_object + k);
            add_part_counts(text, world, model->first_object + k);
            text_add(text, "\n");
        }
        if (tree) {
            add_plain_tree(text, world, model);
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
    (options->json ? add_json_info : add_plain_info)(&text, world, options->tree);
    text_write(&text, stdout);
    world_destroy(world);
    return true;
}
