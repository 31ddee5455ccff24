#include "solids.h"

#include "common/vec3.h"

rp_shape_desc random_solid(test_random *random) {
    rp_shape_desc solid = *RP_WITH(rp_shape_desc, .kind = random_below(random, RP_SHAPE_PLANE));
    rp_vec3 sizes = vec3_add(random_point(random, 0.4), vec3(0.6, 0.6, 0.6));
    if (solid.kind == RP_SHAPE_BOX) {
        solid.half_size = sizes;
    } else {
        solid.radius = sizes.x;
        solid.half_size.y = solid.kind == RP_SHAPE_SPHERE ? 0 : sizes.y;
    }
    return solid;
}

/* From how far a point lies past each of some perpendicular walls. */
static double past_walls(rp_vec3 past) {
    double most = max_double(past.x, max_double(past.y, past.z));
    return most < 0 ? most : vec3_length(vec3_max(past, vec3(0, 0, 0)));
}

double solid_distance(const rp_shape_desc *solid, rp_vec3 point) {
    rp_vec3 past = vec3_sub(vec3_abs(point), solid->half_size);
    double from_axis = hypot(point.x, point.z);
    switch (solid->kind) {
    case RP_SHAPE_BOX:
        return past_walls(past);
    case RP_SHAPE_CYLINDER:
        return past_walls(vec3(from_axis - solid->radius, past.y, -INFINITY));
    default:
        return hypot(from_axis, max_double(past.y, 0)) - solid->radius;
    }
}
