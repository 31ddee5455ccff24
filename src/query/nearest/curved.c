/* A stretched round shape has no formula for its nearest point, and a custom one has only its
 * callback. Both are searched: a guess moves along each axis while that brings its image on the
 * surface nearer, in ever smaller steps. The first guess is exact for an unstretched shape. */
#include "query/nearest/curved.h"

#include "query/ray/search.h"

enum { MOST_ROUNDS = 2000 };

/* Of the shape's size. The distance grows with the square of a step, so no finer one shows in it.
 */
#define FINEST_STEP 0x1p-28

typedef struct descent {
    const rpi_visitor *visitor;
    const rpi_instance *instance;
    rpi_inverse inverse;
    rp_vec3 local; /* of `hit` */
    rp_hit hit;
} descent;

static bool land_on_custom(const descent *search, rp_vec3 *guess, rp_hit *hit) {
    const rpi_instance *instance = search->instance;
    rp_vec3 direction = vec3_normalize(rpi_affine_point(&instance->transform, *guess));
    rpi_ray_search along = {.ray = {search->visitor->frustum->origin, direction, 0, INFINITY}};
    if (vec3_largest(direction) == 0 || !vec3_finite(direction) ||
        !rpi_find_on_object(&along, search->visitor->query, instance->slot)) {
        return false;
    }
    rpi_describe_found(hit, &along, &along.best);
    *guess = rpi_rows_times(search->inverse.rows,
                            vec3_sub(vec3_scale(direction, hit->t), instance->transform.origin));
    return true;
}

static bool land_on_shape(const descent *search, rp_vec3 *guess, rp_hit *hit) {
    const rpi_instance *instance = search->instance;
    rpi_shape_hit surface;
    *guess = rpi_shape_closest(&instance->geometry->shape, *guess, &surface);
    rp_vec3 offset = rpi_affine_point(&instance->transform, *guess);
    if (!rpi_frustum_holds(search->visitor->frustum, offset)) {
        return false;
    }
    bool flipped =
        instance->object->flags & RP_MIRROR_FLIPS_FRONT && search->inverse.determinant < 0;
    *hit = RP_INIT(rp_hit);
    rpi_hit_name(hit, instance->object, instance->slot, surface.face);
    hit->position = rpi_affine_point(&instance->placement, *guess);
    hit->normal = vec3_along(vec3(0, 0, 0),
                             vec3_normalize(rpi_inverse_normal(&search->inverse, surface.normal)),
                             flipped ? -1 : 1);
    hit->front = vec3_dot(hit->normal, offset) <= 0;
    hit->t = hit->distance = vec3_length(offset);
    return rpi_filter_keeps(search->visitor->query, instance->object, hit);
}

static bool improves(descent *search, rp_vec3 guess) {
    rp_hit hit;
    bool custom = search->instance->geometry->kind == RPI_CUSTOM;
    if (!(custom ? land_on_custom(search, &guess, &hit) : land_on_shape(search, &guess, &hit)) ||
        !(hit.distance < search->hit.distance * (1 - 4 * DBL_EPSILON))) {
        return false;
    }
    search->local = guess;
    search->hit = hit;
    return true;
}

/* Under a shear the axes point along the surface no more than across it, so this tries the foot of
 * the perpendicular on the tangent plane, and steps within that plane. */
static bool slide(descent *search, double step) {
    rp_vec3 centre = search->local, normal = search->hit.normal;
    rp_vec3 offset = rpi_affine_point(&search->instance->transform, centre);
    rp_vec3 to_foot = vec3_sub(vec3_scale(normal, vec3_dot(normal, offset)), offset);
    bool better = improves(search, vec3_add(centre, rpi_rows_times(search->inverse.rows, to_foot)));
    for (int i = 0; i < 6; i++) {
        rp_vec3 tangent =
            rpi_rows_times(search->inverse.rows, vec3_cross(normal, vec3_axis(i / 2)));
        better |= improves(search, vec3_along(centre, tangent, i % 2 ? step : -step));
    }
    return better;
}

/* Tries the 26 points around one, and returns whether any was better. */
static bool look_around(descent *search, rp_vec3 centre, rp_vec3 step) {
    bool better = false;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        better |= improves(search, vec3_add(centre, vec3(x * step.x, y * step.y, z * step.z)));
    }
    return better;
}

static rp_vec3 stretch_of(const rpi_affine *transform) {
    return vec3(vec3_length(transform->x), vec3_length(transform->y), vec3_length(transform->z));
}

static void descend(descent *search, rp_vec3 half) {
    /* Steps are equal in the world, where the distance is measured. */
    const rpi_affine *transform = &search->instance->transform;
    rp_vec3 stretch = stretch_of(transform);
    double size = vec3_largest(rpi_affine_reach(transform, half)), step = size / 2;
    for (int round = 0; search->hit.kind && round < MOST_ROUNDS && step > FINEST_STEP * size;
         round++) {
        bool better = slide(search, step);
        better |= look_around(search, search->local,
                              vec3(step / stretch.x, step / stretch.y, step / stretch.z));
        step /= better ? 1 : 4;
    }
}

bool rpi_nearest_on_curved(const rpi_visitor *visitor, rp_hit *hit) {
    const rpi_instance *instance = &visitor->instance;
    descent search = {.visitor = visitor, .instance = instance, .hit.distance = INFINITY};
    if (!rpi_shape_invert(&instance->transform, &search.inverse)) {
        return false;
    }
    rp_vec3 point = rpi_rows_times(search.inverse.rows, vec3_scale(instance->transform.origin, -1));
    rp_vec3 centre = rpi_box_centre(visitor->bounds), half = rpi_box_half(visitor->bounds);
    if (!vec3_finite(half)) {
        centre = point;
        half = vec3_scale(vec3(1, 1, 1), 2 * vec3_largest(point) + 1);
    }
    improves(&search, point);
    look_around(&search, centre, half);
    look_around(&search, centre, vec3_scale(half, 0.5));
    descend(&search, half);
    *hit = search.hit;

    /* An unevenly scaled shape has a valley on each side, and the first may not be the deepest. */
    double longest = vec3_largest(stretch_of(&instance->transform));
    bool uneven = fabs(search.inverse.determinant) < 0.999 * longest * longest * longest;
    for (int side = 0; uneven && side < 6; side++) {
        double reach = vec3_at(half, side / 2) * (side % 2 ? 1 : -1);
        search.hit = (rp_hit){.distance = INFINITY};
        improves(&search, vec3_along(centre, vec3_axis(side / 2), reach));
        descend(&search, half);
        *hit = search.hit.distance < hit->distance ? search.hit : *hit;
    }
    return hit->kind != RP_HIT_NONE;
}
