#include "parts.h"

#include "common/vec3.h"

static const rp_box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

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
        rp_vec3 point = vec3_from_floats(part->mesh->positions + 3 * i);
        if (vec3_finite(point)) {
            box = (rp_box){vec3_min(box.min, point), vec3_max(box.max, point)};
        }
    }
    return box;
}

rp_box object_bounds(const app_world *world, uint32_t object) {
    rp_box box = EMPTY_BOX;
    for (rp_part_kind kind = 0; kind < RP_PART_KINDS; kind++) {
        rp_model_part part;
        if (get_part(world, object, kind, &part)) {
            rp_box own = part_bounds(&part);
            box = (rp_box){vec3_min(box.min, own.min), vec3_max(box.max, own.max)};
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
