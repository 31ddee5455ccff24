#include "space.h"

#include "common/try.h"
#include "flag_values.h"
#include "nodes.h"

#include <math.h>
#include <stdlib.h>

bool check_object_number(const app_world *world, const app_options *options, app_error *error) {
    app_flag flag = options->given[FLAG_OBJECT] ? FLAG_OBJECT : FLAG_TOUCHING;
    if (!options->given[flag] || options->object < world->object_count) {
        return true;
    }
    char cause[96];
    snprintf(cause, sizeof cause, "no object has this number; they run from 0 to %u",
             world->object_count - 1);
    return refuse_flag(options, flag, cause, error);
}

/* Marks the nodes that are below one. Parents come first. */
static void mark_below(const world_model *model, uint32_t top, bool *below) {
    for (uint32_t i = top + 1; i < model->info.node_count; i++) {
        uint32_t parent = node_at(model, i).parent;
        below[i] = parent != RP_NO_NODE && (parent == top || below[parent]);
    }
}

static void add_parts(const app_world *world, const world_object *object, rp_id *ids,
                      uint32_t *count) {
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_id id = object->ids[kind];
        if (id && !(*count && rp_scene_is_within(world->scene, id, ids[0]))) {
            ids[(*count)++] = id;
        }
    }
}

/* The parts of the options' object, and of those below it in its file. Free its `objects`. */
static rp_status read_body(const app_world *world, const app_options *options, rp_body *body) {
    const world_object top = world_object_at(world, options->object);
    const world_model *model = &world->models[top.model];
    rp_id *ids = calloc(model->info.object_count, RP_PART_KINDS * sizeof *ids);
    bool *below = calloc(model->info.node_count, sizeof *below);
    rp_status status = ids && below ? RP_OK : RP_ERROR_MEMORY;
    *body = *RP_WITH(rp_body, .layers = LAYER_SHOWN, .objects = ids);
    if (status == RP_OK) {
        mark_below(model, top.node, below);
        add_parts(world, &top, ids, &body->object_count);
    }
    for (uint32_t i = 0; status == RP_OK && i < model->info.object_count; i++) {
        const world_object object = world_object_at(world, model->first_object + i);
        if (below[object.node]) {
            add_parts(world, &object, ids, &body->object_count);
        }
    }
    free(below);
    return status;
}

rp_status select_in_space(const app_world *world, const app_options *options,
                          const rp_select_options *how, rp_selection *selection) {
    rp_filter filter = options_filter(options);
    if (!options->given[FLAG_TOUCHING]) {
        return rp_select_volume(world->scene, &options->volume, how, &filter, selection);
    }
    rp_body body;
    rp_status status = read_body(world, options, &body);
    if (status == RP_OK) {
        status = rp_select_touching(world->scene, &body, how, &filter, selection);
    }
    free((void *)body.objects);
    return status;
}

rp_status query_nearest(const app_world *world, const app_options *options, rp_vec3 point,
                        app_hits *hits) {
    rp_filter filter = options_filter(options);
    *hits = (app_hits){.one = RP_INIT(rp_hit), .list = hits->list};
    RPI_TRY(rp_nearest(world->scene, point, INFINITY, &filter, &hits->one));
    hits->count = hits->one.kind != RP_HIT_NONE;
    return RP_OK;
}

rp_status query_object(const app_world *world, const app_options *options, app_hits *hits) {
    rp_filter filter = options_filter(options);
    *hits = (app_hits){.one = RP_INIT(rp_hit), .contact = RP_INIT(rp_contact), .list = hits->list};
    rp_body body;
    rp_status status = read_body(world, options, &body);
    if (status == RP_OK) {
        status =
            options->given[FLAG_BY]
                ? rp_slide(world->scene, &body, options->by, &filter, &hits->one, &hits->contact)
                : rp_gap(world->scene, &body, INFINITY, &filter, &hits->one, &hits->contact);
    }
    free((void *)body.objects);
    hits->count = hits->one.kind != RP_HIT_NONE;
    return status;
}
