#include "query/primitive.h"

#include "exact/crossing.h"

bool rpi_primitive_place(rpi_primitive *primitive) {
    const rpi_instance *instance = primitive->instance;
    const rp_vec3 *local = primitive->local;
    rp_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        primitive->corners[i] = i < primitive->corner_count
                                    ? rpi_affine_point(&instance->transform, local[i])
                                    : primitive->corners[i - 1];
        sum = vec3_add(sum, primitive->corners[i]);
    }
    return vec3_finite(sum) && !(instance->flat && primitive->corner_count == 3 &&
                                 !rpi_has_area(&(rpi_triangle){
                                     {local[0], local[1], local[2]}, &instance->placement, false}));
}

bool rpi_primitive_fetch(rpi_primitive *primitive, const rpi_instance *instance, uint32_t number) {
    primitive->instance = instance;
    primitive->number = number;
    primitive->corner_count = instance->mesh->corner_count;
    rpi_mesh_corners(instance->mesh, number, primitive->vertices);
    for (int i = 0; i < 3; i++) {
        primitive->local[i] = rpi_mesh_point(instance->mesh, primitive->vertices[i]);
    }
    return rpi_primitive_place(primitive);
}

bool rpi_primitive_of_facet(rpi_primitive *primitive, const rpi_instance *instance,
                            const rpi_facet *facet) {
    *primitive = (rpi_primitive){.instance = instance, .number = facet->face, .corner_count = 3};
    memcpy(primitive->vertices, facet->vertices, sizeof facet->vertices);
    memcpy(primitive->local, facet->corners, sizeof facet->corners);
    return rpi_primitive_place(primitive);
}

void rpi_describe_primitive(rp_hit *hit, const rpi_primitive *primitive, rp_vec3 weights,
                            rp_vec3 towards) {
    static const uint8_t kinds[] = {RP_HIT_NONE, RP_HIT_POINT, RP_HIT_LINE, RP_HIT_FACE};
    const rpi_instance *instance = primitive->instance;
    *hit = RP_INIT(rp_hit);
    rpi_hit_name(hit, instance->object, instance->slot, primitive->number);
    hit->kind = kinds[primitive->corner_count];
    hit->position = rpi_affine_point(&instance->placement, rpi_blend(primitive->local, weights));
    hit->normal = vec3_add(vec3_normalize(rpi_primitive_normal(primitive)), vec3(0, 0, 0));
    hit->front = vec3_dot(hit->normal, towards) <= 0;
    for (int i = 0; i < 3 && instance->mesh; i++) {
        hit->corners[i] = primitive->vertices[i];
        hit->barycentric[i] = vec3_at(weights, i);
    }
    if (hit->kind != RP_HIT_FACE) {
        memcpy(hit->ends, primitive->vertices, sizeof hit->ends);
    }
}

double rpi_on_tolerance(const rpi_affine *placement, double largest) {
    double stretch = max_double(
        max_double(vec3_dot(placement->x, placement->x), vec3_dot(placement->y, placement->y)),
        vec3_dot(placement->z, placement->z));
    return 4 * FLT_EPSILON * rpi_power_of_two_below(largest) * sqrt(stretch);
}
