/* 3MF: each item of the build is a tree of components, with an object for each mesh in it. */
#include "io/3mf/resources.h"

#include "io/mesh/parts.h"
#include "io/readers/readers.h"

#include <inttypes.h>

enum { MAX_NESTING = 100 };

/* Counts before anything is placed, as components multiply. */
static double count_nodes(resource_reader *reader, uint32_t number, int depth) {
    resource *object = &reader->resources.items[number];
    if (!object->is_object) {
        rpio_fail(reader->load, 0, "it places object %u, which it does not define",
                  (unsigned)object->key.id);
    }
    if (object->is_open) {
        rpio_fail(reader->load, 0, "object %u is a component of itself", (unsigned)object->key.id);
    }
    if (depth + object->height > MAX_NESTING) {
        rpio_fail(reader->load, 0, "its components are nested deeper than the limit of %d",
                  MAX_NESTING);
    }
    if (object->node_count == 0) {
        object->is_open = true;
        object->node_count = 1;
        for (size_t i = 0; i < object->components.count; i++) {
            uint32_t inner = reader->components.items[object->components.first + i].resource;
            object->node_count += count_nodes(reader, inner, depth + 1);
            int height = reader->resources.items[inner].height + 1;
            object->height = height > object->height ? height : object->height;
        }
        object->is_open = false;
    }
    return object->node_count;
}

static void color_triangle(const resource_reader *reader, mesh_soup *soup, corner_colors colors) {
    const resource *group =
        colors.group == NOT_IN_TABLE ? NULL : &reader->resources.items[colors.group];
    size_t count = group && !group->is_object ? group->vertices.count : 0;
    bool is_material = colors.index[0] < count && group->first_material;
    rpio_soup_material(soup, is_material ? group->first_material + colors.index[0] : 0);
    for (size_t i = 0; i < 3 && !is_material && colors.index[i] < count; i++) {
        while (soup->colors.count < soup->positions.count) {
            *ARRAY_ADD(reader->load, soup->colors, 1) = (color8){{255, 255, 255, 255}};
        }
        soup->colors.items[soup->corners.items[i]] =
            reader->colors.items[group->vertices.first + colors.index[i]];
    }
}

static part_set add_mesh(const resource_reader *reader, mesh_soup *soup, const resource *object) {
    uint32_t first = soup->group.vertex_zero = (uint32_t)soup->positions.count;
    for (size_t i = 0; i < object->vertices.count; i++) {
        rpio_soup_vertex(soup, reader->vertices.items[object->vertices.first + i]);
    }
    for (size_t i = object->triangles.first; i < object->triangles.first + object->triangles.count;
         i++) {
        for (size_t k = 0; k < 3; k++) {
            soup_corner(soup, first + reader->corners.items[3 * i + k]);
        }
        if (reader->triangle_colors.count) {
            color_triangle(reader, soup, reader->triangle_colors.items[i]);
        }
        rpio_soup_face(soup);
    }
    return rpio_soup_end_group(soup);
}

static void place(resource_reader *reader, mesh_soup *soup, component placed, uint32_t parent) {
    loader *load = reader->load;
    resource *object = &reader->resources.items[placed.resource];
    if (object->name == NO_NAME) {
        char name[32];
        int length = snprintf(name, sizeof name, "Object_%u", (unsigned)object->key.id);
        object->name = rpio_tree_add_name(load, name, (size_t)length);
    }
    uint32_t node = rpio_tree_add_node(load, parent, object->name, placed.transform, false);
    if (object->has_mesh) {
        if (!object->parts.kinds && object->triangles.count) {
            object->parts = add_mesh(reader, soup, object);
        }
        rpio_model_add_object(load, object->parts, node, IDENTITY_MATRIX);
    }
    for (size_t i = 0; i < object->components.count; i++) {
        place(reader, soup, reader->components.items[object->components.first + i], node);
    }
}

static void report(const resource_reader *reader) {
    loader *load = reader->load;
    if (load->model->parts.count == 0) {
        rpio_fail(load, 0, "no geometry in it: %s%s",
                  reader->other_shapes ? "it has no triangles, but a "
                                       : "its build places no triangles",
                  reader->other_shapes ? reader->first_other_shape : "");
    }
    if (reader->other_shapes) {
        rpio_warn(load, "skipped %" PRIu64 " shape%s of the format's extensions, such as a %s",
                  reader->other_shapes, plural(reader->other_shapes), reader->first_other_shape);
    }
    if (reader->skipped_twins) {
        rpio_warn(load, "skipped %" PRIu64 " object%s with the id of an earlier one",
                  reader->skipped_twins, plural(reader->skipped_twins));
    }
}

void rpio_read_3mf(const byte_source *source) {
    loader *load = source->load;
    byte_source quiet = *source;
    quiet.reports_progress = false;
    resource_reader reader = {.load = load, .package = rpio_package_open(&quiet)};
    rpio_3mf_read_resources(&reader);
    double node_count = 0;
    for (size_t i = 0; i < reader.items.count; i++) {
        node_count += count_nodes(&reader, reader.items.items[i].resource, 0);
    }
    rpio_check_object_count(load, node_count, "components");
    rpio_count_unpacked(load, 48 * node_count, "its components");

    mesh_soup soup = rpio_soup_open(load);
    for (size_t i = 0; i < reader.items.count; i++) {
        place(&reader, &soup, reader.items.items[i], RP_NO_NODE);
    }
    ARRAY_FREE(load, reader.vertices);
    ARRAY_FREE(load, reader.corners);
    while (soup.colors.count && soup.colors.count < soup.positions.count) {
        *ARRAY_ADD(load, soup.colors, 1) = (color8){{255, 255, 255, 255}};
    }
    report(&reader);
    rpio_soup_to_objects(&soup, "3MF");
}
