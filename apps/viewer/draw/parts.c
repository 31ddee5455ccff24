#include "parts.h"

#include "common/vec3.h"

void box_take(rp_box *box, rp_vec3 point) {
    if (vec3_finite(point)) {
        *box = (rp_box){vec3_min(box->min, point), vec3_max(box->max, point)};
    }
}

static const rp_model *model_of(const app_world *world, uint32_t object) {
    return world->models[world_object_at(world, object).model].model;
}

uint32_t object_part(const app_world *world, uint32_t object, rp_part_kind kind) {
    rp_model_object found = RP_INIT(rp_model_object);
    rp_model_get_object(model_of(world, object), world_object_at(world, object).index, &found);
    return found.parts[kind];
}

static bool get_part(const app_world *world, uint32_t object, rp_part_kind kind,
                     rp_model_part *part) {
    *part = RP_INIT(rp_model_part);
    return rp_model_get_part(model_of(world, object), object_part(world, object, kind), part) ==
           RP_OK;
}

rp_box part_bounds(const rp_model_part *part) {
    rp_box box = EMPTY_BOX;
    for (size_t i = 0; i < part->mesh->vertex_count; i++) {
        box_take(&box, vec3_from_floats(part->mesh->positions + 3 * i));
    }
    return box;
}

/* Whether corner `at`, counted through all the primitives of a part, belongs to what is selected.
 */
static bool is_selected_corner(const rp_model_part *part, const rp_selection *selection, rp_id id,
                               rp_element what, uint32_t at) {
    const rp_mesh_desc *mesh = part->mesh;
    uint32_t corners = 3 - part->kind, primitive = at / corners, corner = at % corners;
    switch (what) {
    case RP_ELEMENT_FACES:
        return rp_selection_contains(selection, id,
                                     mesh->faces ? mesh->faces[primitive] : primitive);
    case RP_ELEMENT_VERTICES:
        return rp_selection_contains(selection, id, mesh->indices ? mesh->indices[at] : at);
    case RP_ELEMENT_EDGES:
        return rp_selection_contains(selection, id, 3 * primitive + corner) ||
               rp_selection_contains(selection, id, 3 * primitive + (corner + 2) % 3);
    default:
        return true;
    }
}

rp_box selection_bounds(const app_world *world, const rp_selection *selection, rp_element what) {
    rp_box box = EMPTY_BOX;
    for (uint32_t slot = 0; slot < world->object_count * RP_PART_KINDS; slot++) {
        uint32_t object = slot / RP_PART_KINDS;
        rp_id id = world_object_at(world, object).ids[slot % RP_PART_KINDS];
        rp_model_part part;
        if (!id || !rp_selection_count(selection, id) ||
            !get_part(world, object, slot % RP_PART_KINDS, &part)) {
            continue;
        }
        rp_mat4 transform = object_transform(world, object);
        for (uint32_t at = 0; at < part.primitive_count * (3 - part.kind); at++) {
            size_t vertex = part.mesh->indices ? part.mesh->indices[at] : at;
            if (is_selected_corner(&part, selection, id, what, at)) {
                box_take(&box, rp_mat4_point(transform,
                                             vec3_from_floats(part.mesh->positions + 3 * vertex)));
            }
        }
    }
    return box;
}

rp_mat4 object_transform(const app_world *world, uint32_t object) {
    for (rp_part_kind kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_mat4 placed;
        if (rp_scene_get_world(world->scene, world_object_at(world, object).ids[kind], &placed) ==
            RP_OK) {
            return placed;
        }
    }
    return rp_mat4_identity();
}

rp_part_kind hit_part_kind(const app_world *world, const rp_hit *hit) {
    const world_object object = world_object_at(world, hit->tag);
    return hit->object == object.ids[RP_PART_POINTS]  ? RP_PART_POINTS
           : hit->object == object.ids[RP_PART_LINES] ? RP_PART_LINES
                                                      : RP_PART_TRIANGLES;
}

rp_vec3 hit_vertex(const app_world *world, const rp_hit *hit, uint32_t vertex) {
    rp_model_part part;
    if (hit->face == RP_NO_FACE ||
        !get_part(world, (uint32_t)hit->tag, hit_part_kind(world, hit), &part)) {
        return hit->position;
    }
    return rp_mat4_point(object_transform(world, (uint32_t)hit->tag),
                         vec3_from_floats(part.mesh->positions + 3 * (size_t)vertex));
}

rp_vec3 hit_position(const app_world *world, const rp_hit *hit) {
    if (hit->kind == RP_HIT_CENTER || hit->face == RP_NO_FACE) { /* it is on no primitive */
        return hit->position;
    }
    rp_vec3 position = {0};
    for (int i = 0; i < 3; i++) {
        position =
            vec3_along(position, hit_vertex(world, hit, hit->corners[i]), hit->barycentric[i]);
    }
    return position;
}

rp_box scene_bounds(const app_world *world) {
    rp_scene_info info = RP_INIT(rp_scene_info);
    rp_scene_get_info(world->scene, &info);
    return info.bounds;
}
