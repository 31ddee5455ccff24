#include "print.h"

#include "common/vec3.h"
#include "flags.h"
#include "nodes.h"

const char *hit_kind_name(rp_hit_kind kind) {
    static const char *const names[] = {"none",         "face",          "vertex", "midpoint",
                                        "edge",         "line",          "point",  "center",
                                        "intersection", "perpendicular", "cap",    "splat"};
    return names[kind];
}

void format_object(app_text *text, const app_world *world, uint32_t object) {
    text_format(text, "object %u", object);
    if (world_object_at(world, object).name[0]) {
        text_add(text, " ");
        text_add_json(text, world_object_at(world, object).name);
    }
}

void format_place(app_text *text, const app_world *world, rp_vec3 place) {
    /* Six digits of the model's size, however far it is from the origin. */
    double size = vec3_largest(vec3_sub(world->bounds.max, world->bounds.min));
    for (int axis = 0; axis < 3; axis++) {
        double value = vec3_at(place, axis);
        double extra = clamp_double(ceil(log10(fabs(value) / size)), 0, 10);
        text_format(text, "%s%.*g", axis ? ", " : "", 6 + (int)extra,
                    fabs(value) < 1e-12 * size ? 0 : value + 0);
    }
}

/* With features, the kind of a hit does not tell what it is on. */
static bool is_on_line(const app_world *world, const rp_hit *hit) {
    return hit->object == world_object_at(world, hit->tag).ids[RP_PART_LINES];
}

static bool is_on_cap(const rp_hit *hit) {
    return hit->face == RP_NO_FACE;
}

static bool is_on_face(const app_world *world, const rp_hit *hit) {
    return !is_on_line(world, hit) && !is_on_cap(hit) && hit->kind != RP_HIT_POINT &&
           hit->kind != RP_HIT_SPLAT;
}

/* A line or a point has one where a ball hit it, and so has a centre. */
static bool has_normal(const app_world *world, const rp_hit *hit) {
    return is_on_face(world, hit) || vec3_largest(hit->normal) > 0;
}

static bool is_at_vertex(const rp_hit *hit) {
    return !is_on_cap(hit) &&
           (hit->kind == RP_HIT_VERTEX || hit->kind == RP_HIT_POINT || hit->kind == RP_HIT_SPLAT);
}

static bool has_two_ends(const rp_hit *hit) {
    return hit->kind != RP_HIT_FACE && !is_on_cap(hit) && !is_at_vertex(hit);
}

/* What a feature measures: the "radius" of a centre, or else the "length" of its edge, or NULL. */
static const char *measure_of(const rp_feature *feature, double *value) {
    *value = feature->radius > 0 ? feature->radius : feature->length;
    return feature->radius > 0 ? "radius" : feature->length > 0 ? "length" : NULL;
}

static void add_integer_field(app_text *text, const char *key, uint64_t value) {
    text_add(text, key);
    text_add_integer(text, value);
}

/* It leaves the closing brace to its caller. */
static void add_json_hit(app_text *text, const app_world *world, const rp_hit *hit,
                         const rp_feature *feature, bool pixels) {
    add_integer_field(text, "{\"object\":", hit->tag);
    text_add(text, ",\"name\":");
    text_add_json(text, world_object_at(world, hit->tag).name);
    text_add(text, ",\"path\":[");
    format_path(text, world, hit->tag, ",");
    text_add(text, "],\"kind\":");
    text_add_json(text, hit_kind_name((rp_hit_kind)hit->kind));
    if (is_on_face(world, hit)) {
        add_integer_field(text, ",\"face\":", hit->face);
        add_integer_field(text, ",\"triangle\":", hit->primitive);
    }
    if (is_on_line(world, hit)) {
        add_integer_field(text, ",\"line\":", hit->primitive);
    }
    if (is_on_cap(hit)) {
        add_integer_field(text, ",\"plane\":", hit->primitive);
    }
    if (is_at_vertex(hit)) {
        add_integer_field(text, ",\"vertex\":", hit->ends[0]);
    }
    if (has_two_ends(hit)) {
        add_integer_field(text, ",\"corners\":[", hit->ends[0]);
        add_integer_field(text, ",", hit->ends[1]);
        text_add(text, "]");
    } else if (is_on_face(world, hit)) {
        for (int i = 0; i < 3; i++) {
            add_integer_field(text, i ? "," : ",\"corners\":[", hit->corners[i]);
        }
        text_add(text, "],\"barycentric\":[");
        text_add_numbers(text, hit->barycentric, 3);
        text_add(text, "]");
    }
    text_add(text, ",\"position\":[");
    text_add_vec3(text, hit->position);
    text_add(text, "],\"distance\":");
    text_add_number(text, hit->distance);
    if (has_normal(world, hit)) {
        text_add(text, ",\"normal\":[");
        text_add_vec3(text, hit->normal);
        text_add(text, hit->front ? "],\"front\":true" : "],\"front\":false");
    }
    double value = 0;
    const char *measure = measure_of(feature, &value);
    if (measure) {
        text_format(text, ",\"%s\":", measure);
        text_add_number(text, value);
    }
    if (pixels) {
        text_add(text, ",\"pixels\":");
        text_add_number(text, hit->pixels);
    }
}

/* The side of the object that was asked about. */
static void add_contact(app_text *text, const app_world *world, const app_options *options,
                        const rp_contact *contact) {
    if (options->json) {
        text_add(text, ",\"from\":[");
        text_add_vec3(text, contact->from);
        text_add(text, "]");
    } else {
        text_add(text, "  from      ");
        format_place(text, world, contact->from);
        text_add(text, "\n");
    }
}

static void add_plain_hit(app_text *text, const app_world *world, const rp_hit *hit,
                          const rp_feature *feature, bool pixels) {
    format_object(text, world, (uint32_t)hit->tag);
    text_format(text, ": %s", hit_kind_name((rp_hit_kind)hit->kind));
    if (hit->kind == RP_HIT_FACE) {
        text_format(text, " %u (triangle %u, vertices %u %u %u)", hit->face, hit->primitive,
                    hit->corners[0], hit->corners[1], hit->corners[2]);
    } else if (is_on_cap(hit)) {
        text_format(text, " of plane %u", hit->primitive);
    } else if (is_at_vertex(hit)) {
        text_format(text, " %u", hit->ends[0]);
    } else {
        if (hit->kind == RP_HIT_LINE) {
            text_format(text, " %u", hit->primitive);
        }
        text_format(text, " between vertices %u and %u", hit->ends[0], hit->ends[1]);
    }
    if (is_on_face(world, hit) && hit->kind != RP_HIT_FACE) {
        text_format(text, " of face %u", hit->face);
    } else if (is_on_line(world, hit) && hit->kind != RP_HIT_LINE) {
        text_format(text, " of line %u", hit->primitive);
    }
    world_object object = world_object_at(world, hit->tag);
    if (node_at(&world->models[object.model], object.node).parent != RP_NO_NODE) {
        text_add(text, "\n  path      ");
        format_path(text, world, hit->tag, " / ");
    }
    text_add(text, "\n  position  ");
    format_place(text, world, hit->position);
    text_format(text, "\n  distance  %.6g\n", hit->distance + 0);
    if (has_normal(world, hit)) {
        text_add(text, "  normal    ");
        for (int axis = 0; axis < 3; axis++) {
            text_format(text, "%s%g", axis ? ", " : "",
                        round(vec3_at(hit->normal, axis) * 1e4) / 1e4 + 0);
        }
        text_add(text, hit->front ? " (front)\n" : " (seen from behind)\n");
    }
    double value = 0;
    const char *measure = measure_of(feature, &value);
    if (measure) {
        text_format(text, "  %s    %.6g\n", measure, value);
    }
    if (pixels) {
        text_format(text, "  pixels    %.2f\n", hit->pixels);
    }
}

void format_hits(app_text *text, const app_world *world, const app_options *options,
                 const app_hits *hits) {
    bool pixels = options->within_radius && command_takes(options->command, FLAG_SIZE);
    text_add(text, options->json ? "{\"hits\":[" : hits->count ? "" : "no hit\n");
    for (size_t i = 0; i < hits->count; i++) {
        rp_hit hit = *hits_at(hits, i);
        const rp_feature *feature =
            hits_at(hits, i) == &hits->one ? &hits->feature : &(rp_feature){0};
        const world_object object = world_object_at(world, hit.tag);
        rp_model_renumber(world->models[object.model].model, object.index, &hit);
        if (options->json) {
            text_add(text, i ? "," : "");
            add_json_hit(text, world, &hit, feature, pixels);
        } else {
            add_plain_hit(text, world, &hit, feature, pixels);
        }
        if (hits->contact.object) {
            add_contact(text, world, options, &hits->contact);
        }
        text_add(text, options->json ? "}" : "");
    }
    text_add(text, options->json ? "]}\n" : "");
}

void print_hits(const app_world *world, const app_options *options, const app_hits *hits) {
    app_text text = {0};
    format_hits(&text, world, options, hits);
    text_write(&text, stdout);
}
