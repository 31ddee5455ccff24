#include "io/3mf/resources.h"

#include "common/vec3.h"
#include "io/text/number.h"

#include <raypick/matrix.h>
#include <stdlib.h>

/* A larger group is taken as the colours of a scan's vertices, not as materials. */
enum { MOST_MATERIALS = 256 };

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static double number_of(resource_reader *reader, const char **attributes, const char *name) {
    const char *text = rpio_attribute(attributes, name);
    double value;
    if (!text || !rpio_parse_number(&reader->numbers, (text_word){text, strlen(text)}, &value)) {
        rpio_package_fail(&reader->package, "expected a number for %s, found '%.40s'", name,
                          text ? text : "");
    }
    return value;
}

static uint32_t index_of(resource_reader *reader, const char **attributes, const char *name) {
    double value = number_of(reader, attributes, name);
    if (!(value >= 0 && value < UINT32_MAX && value == floor(value))) {
        rpio_package_fail(&reader->package, "%s cannot be %.17g", name, value);
    }
    return (uint32_t)value;
}

/* A resource may be referred to before it is defined. */
static uint32_t find_resource(resource_reader *reader, uint32_t part, uint32_t id) {
    resource_key key = {part, id};
    uint32_t number = rpio_table_add(reader->load, &reader->keys, &key, sizeof key);
    if (number == reader->resources.count) {
        *ARRAY_ADD(reader->load, reader->resources, 1) = (resource){.key = key};
    }
    return number;
}

static uint32_t find_part(resource_reader *reader, const char *uri) {
    int64_t part = rpio_package_find(&reader->package, uri);
    if (part < 0) {
        rpio_fail(reader->load, 0, "it refers to the part '%.120s', which it lacks", uri);
    }
    (void)rpio_table_add(reader->load, &reader->parts, &part, sizeof part);
    return (uint32_t)part;
}

static component read_component(resource_reader *reader, const char **attributes) {
    const char *path = rpio_attribute(attributes, "path"),
               *text = rpio_attribute(attributes, "transform");
    rp_mat4 matrix = rp_mat4_identity();
    const char *at = text;
    for (size_t i = 0; text && *text && i < 12; i++) {
        at += strspn(at, " \t\r\n");
        text_word word = {at, strcspn(at, " \t\r\n")};
        at += word.length;
        if (!rpio_parse_number(&reader->numbers, word, &matrix.m[i + i / 3]) ||
            (i == 11 && at[strspn(at, " \t\r\n")])) {
            rpio_package_fail(&reader->package, "the transform '%.100s' is not twelve numbers",
                              text);
        }
    }
    rpio_check_object_count(
        reader->load, (double)(reader->components.count + reader->items.count) + 1, "components");
    uint32_t part = path && *path ? find_part(reader, path) : reader->part;
    return (component){find_resource(reader, part, index_of(reader, attributes, "objectid")),
                       rpio_tree_add_matrix(reader->load, &matrix)};
}

/* Colours only matter to drawing, so nothing in them fails a load. */
static corner_colors read_colors(resource_reader *reader, const char **attributes,
                                 const char *const names[3], corner_colors colors) {
    const char *group = rpio_attribute(attributes, "pid");
    if (group) {
        resource_key key = {reader->part, (uint32_t)strtoul(group, NULL, 10)};
        colors.group = rpio_table_find(&reader->keys, &key, sizeof key);
    }
    for (size_t i = 0; i < 3; i++) {
        const char *index = rpio_attribute(attributes, names[i]);
        colors.index[i] = index ? (uint32_t)strtoul(index, NULL, 10) : colors.index[0];
    }
    return colors;
}

static void read_triangle(resource_reader *reader, resource *object, const char **attributes) {
    static const char *const corners[] = {"v1", "v2", "v3"}, *const colors[] = {"p1", "p2", "p3"};
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = index_of(reader, attributes, corners[i]);
        if (vertex >= object->vertices.count) {
            rpio_package_fail(&reader->package,
                              "vertex index %u is out of range: there are %zu, counted from 0",
                              (unsigned)vertex, object->vertices.count);
        }
        *ARRAY_ADD(reader->load, reader->corners, 1) = vertex;
    }
    if (reader->load->appearance) {
        corner_colors own = read_colors(reader, attributes, colors, reader->object_colors);
        *ARRAY_ADD(reader->load, reader->triangle_colors, 1) = own;
    }
    object->triangles.count++;
}

/* #RRGGBB, with any alpha after it. */
static void read_color(resource_reader *reader, resource *group, const char *text,
                       const char *name) {
    char digits[7] = "ffffff";
    if (text && strlen(text) >= sizeof digits) {
        memcpy(digits, text + 1, 6);
    }
    unsigned long rgb = strtoul(digits, NULL, 16);
    color8 color = {{(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}};
    *ARRAY_ADD(reader->load, reader->colors, 1) = color;
    if (++group->vertices.count > MOST_MATERIALS) {
        group->first_material = 0;
        return;
    }
    rp_model_material *material = rpio_model_add_material(
        reader->load, name ? rpio_keep_name(reader->load, name, strlen(name)) : "");
    for (size_t i = 0; i < 3; i++) {
        double value = color.rgba[i] / 255.0;
        material->color[i] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
}

static void open_resource(resource_reader *reader, bool is_object, const char **attributes) {
    static const char *const colors[] = {"pindex", "pindex", "pindex"};
    reader->open = find_resource(reader, reader->part, index_of(reader, attributes, "id"));
    resource *own = &reader->resources.items[reader->open];
    if (own->is_object || own->vertices.count) { /* of two with one id, the first stands */
        reader->open = NOT_IN_TABLE;
        reader->skipped_twins += is_object;
        return;
    }
    const char *name = is_object ? rpio_attribute(attributes, "name") : NULL;
    *own = (resource){.key = own->key,
                      .is_object = is_object,
                      .name = name ? rpio_tree_add_name(reader->load, name, strlen(name)) : NO_NAME,
                      .vertices.first = is_object ? reader->vertices.count : reader->colors.count,
                      .triangles.first = reader->corners.count / 3,
                      .components.first = reader->components.count,
                      .first_material = (uint32_t)reader->load->model->materials.count};
    reader->object_colors =
        read_colors(reader, attributes, colors, (corner_colors){.group = NOT_IN_TABLE});
}

/* Shapes of the extensions, which are not triangles. */
static void note_other_shape(resource_reader *reader, const char *name) {
    static const char *const shapes[] = {"beamlattice", "booleanshape", "displacementmesh",
                                         "levelset", "slicestack"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (is(name, shapes[i]) && reader->other_shapes++ == 0) {
            reader->first_other_shape = shapes[i];
        }
    }
}

static void on_element(void *context, const char *name, const char **attributes) {
    resource_reader *reader = context;
    resource *own = reader->open == NOT_IN_TABLE ? NULL : &reader->resources.items[reader->open];
    bool in_object = own && own->is_object,
         is_group = is(name, "basematerials") || is(name, "colorgroup");
    if (!attributes) {
        reader->in_mesh &= !is(name, "mesh");
        reader->open = is(name, "object") || is_group ? NOT_IN_TABLE : reader->open;
    } else if (reader->in_mesh && in_object && is(name, "vertex")) {
        rp_vec3 position =
            vec3(number_of(reader, attributes, "x"), number_of(reader, attributes, "y"),
                 number_of(reader, attributes, "z"));
        *ARRAY_ADD(reader->load, reader->vertices, 1) = position;
        own->vertices.count++;
    } else if (reader->in_mesh && in_object && is(name, "triangle")) {
        read_triangle(reader, own, attributes);
    } else if (in_object && is(name, "mesh")) {
        reader->in_mesh = own->has_mesh = true;
    } else if (in_object && is(name, "component")) {
        own->components.count++;
        component read = read_component(reader, attributes);
        *ARRAY_ADD(reader->load, reader->components, 1) = read;
    } else if (is(name, "object") || (is_group && reader->load->appearance)) {
        open_resource(reader, !is_group, attributes);
    } else if (own && !in_object && (is(name, "base") || is(name, "color"))) {
        read_color(reader, own,
                   rpio_attribute(attributes, is(name, "base") ? "displaycolor" : "color"),
                   rpio_attribute(attributes, "name"));
    } else if (reader->is_root && is(name, "item")) {
        component read = read_component(reader, attributes);
        *ARRAY_ADD(reader->load, reader->items, 1) = read;
    } else {
        note_other_shape(reader, name);
    }
}

static void on_relationship(void *context, const char *name, const char **attributes) {
    resource_reader *reader = context;
    const char *type = attributes ? rpio_attribute(attributes, "Type") : NULL;
    if (is(name, "Relationship") && type && strrchr(type, '/') &&
        is(strrchr(type, '/'), "/3dmodel") && rpio_attribute(attributes, "Target") &&
        reader->parts.ends.count == 0) {
        (void)find_part(reader, rpio_attribute(attributes, "Target"));
    }
}

/* <object id> holds <metadata key="name" value>, and <part id> for each of its components. */
static void on_setting(void *context, const char *name, const char **attributes) {
    resource_reader *reader = context;
    const char *id = attributes ? rpio_attribute(attributes, "id") : NULL;
    resource_key key = {reader->part, id ? (uint32_t)strtoul(id, NULL, 10) : 0};
    if (is(name, "object")) {
        reader->open = reader->named =
            id ? rpio_table_find(&reader->keys, &key, sizeof key) : NOT_IN_TABLE;
        reader->next_component = 0;
    } else if (!is(name, "metadata")) {
        reader->named = NOT_IN_TABLE;
        const resource *whole =
            reader->open == NOT_IN_TABLE ? NULL : &reader->resources.items[reader->open];
        if (id && is(name, "part") && whole && reader->next_component < whole->components.count) {
            uint32_t part =
                reader->components.items[whole->components.first + reader->next_component++]
                    .resource;
            reader->named = reader->resources.items[part].key.id == key.id ? part : NOT_IN_TABLE;
        }
    } else if (attributes && reader->named != NOT_IN_TABLE) {
        const char *setting = rpio_attribute(attributes, "key"),
                   *value = rpio_attribute(attributes, "value");
        name_id *own = &reader->resources.items[reader->named].name;
        if (setting && value && is(setting, "name") && *own == NO_NAME) {
            *own = rpio_tree_add_name(reader->load, value, strlen(value));
        }
    }
}

static void read_settings(void *context) {
    /* Of Bambu Studio and OrcaSlicer, and of PrusaSlicer. */
    static const char *const files[] = {"Metadata/model_settings.config",
                                        "Metadata/Slic3r_PE_model.config"};
    resource_reader *reader = context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        int64_t part = rpio_package_find(&reader->package, files[i]);
        reader->open = reader->named = NOT_IN_TABLE;
        if (part >= 0) {
            rpio_package_read(&reader->package, part, on_setting, reader);
        }
    }
}

void rpio_3mf_read_resources(resource_reader *reader) {
    loader *load = reader->load;
    int64_t part = rpio_package_find(&reader->package, "_rels/.rels");
    if (part >= 0) {
        rpio_package_read(&reader->package, part, on_relationship, reader);
    }
    if (reader->parts.ends.count == 0) {
        (void)find_part(reader, "3D/3dmodel.model");
    }
    for (size_t i = 0; i < reader->parts.ends.count; i++) {
        memcpy(&part, table_key(&reader->parts, i), sizeof part);
        reader->part = (uint32_t)part;
        reader->open = NOT_IN_TABLE;
        reader->is_root = i == 0;
        rpio_package_read(&reader->package, part, on_element, reader);
    }
    memcpy(&part, table_key(&reader->parts, 0), sizeof part);
    reader->part = (uint32_t)part;
    if (!rpio_try(load, read_settings, reader)) {
        if (load->status != RP_ERROR_FILE) {
            rpio_escape(load, load->status);
        }
        load->status = RP_OK;
        load->error = (rp_load_error){0};
        rpio_warn(load, "skipped the slicer's settings, which name the objects: they are damaged");
    }
}
