#include "nodes.h"

#include "flags.h"

#include <stdlib.h>
#include <string.h>

rp_model_node node_at(const world_model *model, uint32_t index) {
    rp_model_node node = RP_INIT(rp_model_node);
    rp_model_get_node(model->model, index, &node);
    return node;
}

void format_path(app_text *text, const app_world *world, uint64_t object, const char *between) {
    const world_object found = world_object_at(world, object);
    const world_model *model = &world->models[found.model];
    if (model->info.tree_depth == 1) {
        text_add_json(text, found.name);
        return;
    }
    const char **names = calloc(model->info.tree_depth, sizeof *names);
    size_t count = 0;
    text->out_of_memory |= !names;
    for (uint32_t up = found.node; names && up != RP_NO_NODE;) {
        rp_model_node node = node_at(model, up);
        names[count++] = node.name;
        up = node.parent;
    }
    while (count--) {
        text_add_json(text, names[count]);
        text_add(text, count ? between : "");
    }
    free((void *)names);
}

bool is_shown(const app_world *world, rp_id id) {
    rp_object object = RP_INIT(rp_object);
    return rp_scene_get(world->scene, id, &object) == RP_OK && object.layers == LAYER_SHOWN &&
           !rp_scene_is_hidden(world->scene, id);
}

/* What the rules say of a node, or of one above it; and whether anything below it stays. */
enum { IN_HIDE = 1, IN_ONLY = 2, HOLDS_SOME = 4 };

static bool stays(uint8_t marks, const app_options *options) {
    return !(marks & IN_HIDE) && (marks & IN_ONLY || !options->given[FLAG_ONLY]);
}

static void mark_nodes(const world_model *model, const app_options *options, uint8_t *marks,
                       bool *used) {
    for (uint32_t i = 0; i < model->info.node_count; i++) {
        rp_model_node node = node_at(model, i);
        marks[i] = node.parent == RP_NO_NODE ? 0 : marks[node.parent] & ~HOLDS_SOME;
        for (size_t k = 0; k < options->rule_count; k++) {
            if (strcmp(options->rules[k].name, node.name) == 0) {
                marks[i] |= options->rules[k].flag == FLAG_HIDE ? IN_HIDE : IN_ONLY;
                used[k] = true;
            }
        }
        for (uint32_t up = node.parent;
             stays(marks[i], options) && up != RP_NO_NODE && !(marks[up] & HOLDS_SOME);
             up = node_at(model, up).parent) {
            marks[up] |= HOLDS_SOME;
        }
    }
}

/* Hiding an object would also hide what is to stay below it, so that one changes its layer. */
static void take_away(app_world *world, const world_object *object, bool holds_some) {
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_object part = RP_INIT(rp_object);
        if (rp_scene_get(world->scene, object->ids[kind], &part) == RP_OK) {
            part.layers = holds_some ? LAYER_TAKEN_AWAY : LAYER_SHOWN;
            part.flags |= holds_some ? 0 : RP_HIDDEN;
            (void)rp_scene_set(world->scene, object->ids[kind], &part); /* it needs no memory */
        }
    }
}

static bool apply_to_model(app_world *world, const world_model *model, const app_options *options,
                           bool *used) {
    uint8_t *marks = calloc(model->info.node_count, 1);
    if (!marks) {
        return false;
    }
    mark_nodes(model, options, marks, used);
    for (uint32_t i = 0; i < model->info.object_count; i++) {
        const world_object object = world_object_at(world, model->first_object + i);
        if (!stays(marks[object.node], options)) {
            take_away(world, &object, marks[object.node] & HOLDS_SOME);
        }
    }
    free(marks);
    return true;
}

bool apply_name_rules(app_world *world, const app_options *options, app_error *error) {
    if (options->rule_count == 0) {
        return true;
    }
    bool *used = calloc(options->rule_count, sizeof *used), applied = used != NULL;
    for (uint32_t i = 0; applied && i < world->model_count; i++) {
        applied = apply_to_model(world, &world->models[i], options, used);
    }
    applied = check_status(applied ? RP_OK : RP_ERROR_MEMORY, "hiding nodes", error) && used;
    for (size_t k = 0; applied && k < options->rule_count; k++) {
        applied = used[k] ||
                  FAIL(error, EXIT_USAGE, "%s %s: no node has this name; 'info --tree' lists them",
                       flag_table[options->rules[k].flag].name, QUOTED(options->rules[k].name));
    }
    free(used);
    return applied;
}
