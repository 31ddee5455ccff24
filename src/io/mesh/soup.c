#include "io/mesh/soup.h"

#include "common/vec3.h"
#include "io/mesh/origin.h"

#include <string.h>

color8 rpio_color(const double rgba[4], double full) {
    color8 color;
    for (int i = 0; i < 4; i++) {
        color.rgba[i] = (uint8_t)(rgba[i] > 0 ? min_double(rgba[i] / full, 1) * 255 + 0.5 : 0);
    }
    return color;
}

mesh_soup rpio_soup_open(loader *load) {
    mesh_soup soup = {.load = load, .first_part = load->model->parts.count};
    *ARRAY_ADD(load, soup.marks, 1) = (soup_mark){0};
    return soup;
}

static bool grew_since(const mesh_soup *soup, const size_t *first) {
    return soup->indices[0].count > first[0] || soup->indices[1].count > first[1] ||
           soup->indices[2].count > first[2];
}

bool rpio_soup_has_elements(const mesh_soup *soup) {
    return grew_since(soup, soup->marks.items[0].first);
}

void rpio_soup_material(mesh_soup *soup, uint32_t material) {
    const soup_mark *last = &soup->marks.items[soup->marks.count - 1];
    if (material != last->material) {
        soup->marks.count -= !grew_since(soup, last->first);
        *ARRAY_ADD(soup->load, soup->marks, 1) = (soup_mark){
            {soup->indices[0].count, soup->indices[1].count, soup->indices[2].count}, material};
    }
}

model_part *rpio_soup_add_part(mesh_soup *soup, uint32_t kind, size_t corner_count) {
    if (corner_count / corners_of(kind) > RP_MAX_PRIMITIVES) {
        rpio_fail(soup->load, 0, "an object has more than %u triangles, lines or points",
                  RP_MAX_PRIMITIVES);
    }
    model_part *part = ARRAY_ADD(soup->load, soup->load->model->parts, 1);
    *part = (model_part){.primitive_count = (uint32_t)(corner_count / corners_of(kind)),
                         .first_vertex = soup->group.vertex_zero,
                         .kind = kind};
    return part;
}

part_set rpio_soup_end_group(mesh_soup *soup) {
    part_set parts = {(uint32_t)soup->load->model->parts.count, 0};
    soup_group next = {0};
    for (uint32_t kind = 0; kind < RP_PART_KINDS; kind++) {
        next.first[kind] = soup->indices[kind].count;
        if (next.first[kind] > soup->group.first[kind]) {
            model_part *part =
                rpio_soup_add_part(soup, kind, next.first[kind] - soup->group.first[kind]);
            if (kind == RP_PART_TRIANGLES && soup->group.has_face_table) {
                rpio_part_details(soup->load, part)->face_count = soup->group.face_count;
            }
            parts.kinds |= 1u << kind;
        }
    }
    soup->group = next;
    if (parts.kinds) {
        rpio_try_to_rule_out_origin(soup);
    }
    return parts;
}

void rpio_soup_object(mesh_soup *soup, const char *name, size_t length) {
    name_id last_name = soup->group.name;
    part_set parts = rpio_soup_end_group(soup);
    if (parts.kinds) {
        rpio_model_add_root_object(soup->load, parts, last_name);
    }
    soup->group.name = rpio_tree_add_name(soup->load, name, length);
}

void rpio_soup_vertex(mesh_soup *soup, rp_vec3 position) {
    /* Without `volatile`, GCC 12's vectoriser drops the rounding, and nothing seems lost. */
    volatile float x = (float)position.x, y = (float)position.y, z = (float)position.z;
    float3 rounded = {{x, y, z}};
    *ARRAY_ADD(soup->load, soup->positions, 1) = rounded;
    if (soup->needs_no_origin) {
        return;
    }
    rp_vec3 lost = vec3_sub(position, vec3_from_floats(rounded.xyz));
    if (soup->residuals.count == 0) {
        if (!(vec3_largest(lost) > 0)) {
            return;
        }
        ARRAY_RESERVE(soup->load, soup->residuals, soup->positions.capacity);
        soup->residuals.count = soup->positions.count - 1;
        memset(soup->residuals.items, 0, soup->residuals.count * sizeof(float3));
    }
    *ARRAY_ADD(soup->load, soup->residuals, 1) = to_float3(lost);
}

void rpio_soup_color(mesh_soup *soup, const double rgb[3], double full) {
    double brightest = max_double(full, max_double(rgb[0], max_double(rgb[1], rgb[2])));
    if (brightest > soup->full_color) {
        full = brightest > 255 ? 65535 : brightest > 1 ? 255 : 1;
        for (size_t i = 0; full > soup->full_color && i < 3 * soup->colors.count; i++) {
            uint8_t *channel = &soup->colors.items[i / 3].rgba[i % 3];
            *channel = (uint8_t)lround(*channel * soup->full_color / full);
        }
        soup->full_color = full;
    }
    *ARRAY_ADD(soup->load, soup->colors, 1) =
        rpio_color((double[]){rgb[0], rgb[1], rgb[2], soup->full_color}, soup->full_color);
}

static void add_to_face_table(mesh_soup *soup, soup_group *group, size_t triangles) {
    if (!group->has_face_table) {
        group->has_face_table = true;
        for (uint32_t face = 0; face < group->face_count; face++) {
            *ARRAY_ADD(soup->load, soup->faces, 1) = face;
        }
    }
    for (size_t i = 0; i < triangles; i++) {
        *ARRAY_ADD(soup->load, soup->faces, 1) = group->face_count;
    }
}

static RPIO_RARE void add_polygon(mesh_soup *soup, soup_group *group) {
    const uint32_t *corners = soup->corners.items;
    size_t count = soup->corners.count;
    if (count != 3 || group->has_face_table) {
        add_to_face_table(soup, group, count < 3 ? 0 : count - 2);
    }
    if (++group->face_count > RP_MAX_PRIMITIVES) {
        rpio_fail(soup->load, 0, "an object has more than %u faces", RP_MAX_PRIMITIVES);
    }
    if (count < 3) {
        soup->load->skipped.short_faces++;
        (count == 2 ? rpio_soup_polyline : rpio_soup_points)(soup);
        return;
    }
    uint32_t *fan = ARRAY_ADD(soup->load, soup->indices[RP_PART_TRIANGLES], 3 * (count - 2));
    for (size_t i = 1; i + 1 < count; i++, fan += 3) {
        fan[0] = corners[0];
        fan[1] = corners[i];
        fan[2] = corners[i + 1];
    }
    soup->corners.count = 0;
}

void rpio_soup_face(mesh_soup *soup) {
    soup_group *group = &soup->group;
    index_list *triangles = &soup->indices[RP_PART_TRIANGLES];
    if (soup->corners.count != 3 || group->has_face_table ||
        triangles->capacity - triangles->count < 3) {
        add_polygon(soup, group);
        return;
    }
    /* One by one: a wider load would wait for the stores that just wrote them. */
    const volatile uint32_t *corners = soup->corners.items;
    for (size_t i = 0; i < 3; i++) {
        triangles->items[triangles->count + i] = corners[i];
    }
    triangles->count += 3;
    soup->corners.count = 0;
    group->face_count++;
}

void rpio_soup_polyline(mesh_soup *soup) {
    for (size_t i = 1; i < soup->corners.count; i++) {
        uint32_t *ends = ARRAY_ADD(soup->load, soup->indices[RP_PART_LINES], 2);
        ends[0] = soup->corners.items[i - 1];
        ends[1] = soup->corners.items[i];
    }
    soup->corners.count = 0;
}

void rpio_soup_points(mesh_soup *soup) {
    for (size_t i = 0; i < soup->corners.count; i++) {
        *ARRAY_ADD(soup->load, soup->indices[RP_PART_POINTS], 1) = soup->corners.items[i];
    }
    soup->corners.count = 0;
}
