#include "solids.h"

#include "print.h"

#include <stdlib.h>

/* ---- Open meshes ---- */

static void add_first_border(app_text *text, const app_world *world, rp_id id) {
    rp_outline_list *borders = NULL;
    rp_outline outline = RP_INIT(rp_outline);
    rp_loop loop = RP_INIT(rp_loop);
    if (rp_outline_list_create(&world->host, &borders) == RP_OK &&
        rp_find_borders(world->scene, id, borders) == RP_OK &&
        rp_outline_list_get(borders, 0, &outline) == RP_OK &&
        rp_outline_list_loop(borders, 0, &loop) == RP_OK) {
        text_format(text,
                    outline.loop_count > 1 ? ": it has %u borders, one at "
                                           : ": it has %u border, at ",
                    outline.loop_count);
        format_place(text, world, loop.points[0]);
    }
    rp_outline_list_destroy(borders);
}

uint32_t warn_of_open_meshes(const app_world *world, const app_options *options, const char *what) {
    enum { MOST_NAMED = 3 };
    uint32_t open_count = 0, layers = options_filter(options).layers;
    for (uint32_t i = 0; i < world->object_count; i++) {
        rp_id id = world_object_at(world, i).ids[RP_PART_TRIANGLES];
        rp_object object = RP_INIT(rp_object);
        if (rp_scene_get(world->scene, id, &object) != RP_OK ||
            rp_scene_is_hidden(world->scene, id) || (layers && object.layers & ~layers) ||
            rp_geometry_is_solid(object.geometry) || ++open_count > MOST_NAMED) {
            continue;
        }
        app_text text = {0};
        format_object(&text, world, i);
        text_format(&text, " is open, so it has no %s", what);
        add_first_border(&text, world, id);
        print_warning("%s", text.length ? text.bytes : "an object is open");
        text_release(&text);
    }
    if (open_count > MOST_NAMED) {
        print_warning("in all, %u objects are open", open_count);
    }
    return open_count;
}

/* Finding where a mesh is open looks up the neighbours of its sides, so the index comes first. */
bool prepare_solids(app_world *world, const app_options *options, app_error *error) {
    const char *what = options->command == COMMAND_INSIDE                ? "inside"
                       : options->command == COMMAND_SECTION             ? "area"
                       : options->given[FLAG_CAP] && options->clip_count ? "cap"
                                                                         : NULL;
    if (!what) {
        return true;
    }
    if (!check_status(query_build_index(world), "building the index", error)) {
        return false;
    }
    warn_of_open_meshes(world, options, what);
    return true;
}

/* ---- Answers ---- */

/* Leaves its braces open. */
static void begin_json_object(app_text *text, const app_world *world, uint64_t number, bool first) {
    text_add(text, first ? "{\"object\":" : ",{\"object\":");
    text_add_integer(text, number);
    text_add(text, ",\"name\":");
    text_add_json(text, world_object_at(world, number).name);
}

static void add_holders(app_text *text, const app_world *world, const rp_id *ids, size_t count,
                        bool json) {
    text_add(text, json ? "{\"inside\":[" : count ? "inside " : "outside");
    for (size_t i = 0; i < count; i++) {
        rp_object object = RP_INIT(rp_object);
        rp_scene_get(world->scene, ids[i], &object);
        if (json) {
            begin_json_object(text, world, object.tag, i == 0);
            text_add(text, "}");
        } else {
            text_add(text, i ? ", " : "");
            format_object(text, world, (uint32_t)object.tag);
        }
    }
    text_add(text, json ? "]}\n" : "\n");
}

rp_status format_inside(app_text *text, const app_world *world, const app_options *options,
                        rp_vec3 point) {
    enum { USUAL_MOST = 16 };
    rp_filter filter = options_filter(options);
    rp_id few[USUAL_MOST], *many = NULL;
    size_t count = 0;
    rp_status status = rp_inside(world->scene, point, &filter, few, USUAL_MOST, &count);
    if (status == RP_OK && count > USUAL_MOST) {
        many = calloc(count, sizeof *many);
        status =
            many ? rp_inside(world->scene, point, &filter, many, count, &count) : RP_ERROR_MEMORY;
    }
    if (status == RP_OK) {
        add_holders(text, world, many ? many : few, count, options->json);
    }
    free(many);
    return status;
}

static void add_json_loop(app_text *text, const rp_loop *loop) {
    text_add(text, loop->closed ? "{\"closed\":true" : "{\"closed\":false");
    text_add(text, ",\"length\":");
    text_add_number(text, loop->length);
    text_add(text, ",\"points\":[");
    for (size_t i = 0; i < loop->point_count; i++) {
        text_add(text, i ? ",[" : "[");
        text_add_vec3(text, loop->points[i]);
        text_add(text, "]");
    }
    text_add(text, "]}");
}

static void add_json_section(app_text *text, const rp_outline_list *sections,
                             const rp_outline *outline) {
    text_add(text, ",\"length\":");
    text_add_number(text, outline->length);
    if (outline->solid) {
        text_add(text, ",\"area\":");
        text_add_number(text, outline->area);
    }
    text_add(text, ",\"loops\":[");
    for (uint32_t i = 0; i < outline->loop_count; i++) {
        rp_loop loop = RP_INIT(rp_loop);
        rp_outline_list_loop(sections, outline->first_loop + i, &loop);
        text_add(text, i ? "," : "");
        add_json_loop(text, &loop);
    }
    text_add(text, "]}");
}

static void add_plain_section(app_text *text, const app_world *world,
                              const rp_outline_list *sections, const rp_outline *outline) {
    format_object(text, world, (uint32_t)outline->tag);
    text_format(text, ": length %.6g", outline->length);
    if (outline->solid) {
        text_format(text, ", area %.6g", outline->area);
    }
    for (uint32_t i = 0; i < outline->loop_count; i++) {
        rp_loop loop = RP_INIT(rp_loop);
        rp_outline_list_loop(sections, outline->first_loop + i, &loop);
        text_format(text, "\n  %s loop of length %.6g, with %llu points from ",
                    loop.closed ? "closed" : "open", loop.length,
                    (unsigned long long)loop.point_count);
        format_place(text, world, loop.points[0]);
    }
    text_add(text, "\n");
}

void print_sections(const app_world *world, const app_options *options,
                    const rp_outline_list *sections) {
    size_t count = rp_outline_list_count(sections);
    app_text text = {0};
    text_add(&text, options->json ? "{\"sections\":[" : count ? "" : "nothing is cut\n");
    for (size_t i = 0; i < count; i++) {
        rp_outline outline = RP_INIT(rp_outline);
        rp_outline_list_get(sections, i, &outline);
        if (options->json) {
            begin_json_object(&text, world, outline.tag, i == 0);
            add_json_section(&text, sections, &outline);
        } else {
            add_plain_section(&text, world, sections, &outline);
        }
    }
    text_add(&text, options->json ? "]}\n" : "");
    text_write(&text, stdout);
}
