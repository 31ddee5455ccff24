/* A cap is never built. It is those points of a clip plane that a solid holds, so a query asks
 * about the one point of the plane that it would take. */
#include "exact/planes.h"
#include "query/solid/solid.h"
#include "region/distance.h"

/* ---- Rays ---- */

typedef struct cap_offer {
    rpi_ray_search *search;
    rpi_found found;
} cap_offer;

static bool offer_cap(void *context, uint32_t slot) {
    cap_offer *offer = context;
    rpi_ray_search *search = offer->search;
    if (rpi_solid_holds_crossing(search->query->scene, slot, &search->ray,
                                 &offer->found.crossing)) {
        offer->found.slot = slot;
        rpi_offer_found(search, &offer->found);
    }
    return !search->done;
}

/* Where two caps meet, both are on a border, so that a list has one hit there. */
static bool other_planes_keep(const rpi_ray_search *search, rpi_crossing *crossing) {
    const rp_filter *filter = &search->query->filter;
    for (const rp_plane *other = filter->clip; other < filter->clip + filter->clip_count; other++) {
        int side = other == crossing->plane
                       ? 1
                       : rpi_crossing_side(&search->ray, (rpi_ray_point){crossing, NULL}, *other);
        if (side < 0) {
            return false;
        }
        crossing->zero_weights |= side == 0;
    }
    return true;
}

void rpi_search_caps(rpi_ray_search *search) {
    const rpi_query *query = search->query;
    const rp_ray *ray = &search->ray;
    for (uint32_t i = 0; i < query->filter.clip_count && !search->done; i++) {
        cap_offer offer = {search, {.primitive = i}};
        rpi_crossing *crossing = &offer.found.crossing;
        if (rpi_cross_plane(ray, &query->filter.clip[i], crossing) &&
            crossing->t - crossing->t_error <= search->limit &&
            other_planes_keep(search, crossing)) {
            rp_vec3 point = rpi_ray_at(ray, crossing->t);
            double error = 2 * crossing->t_error * vec3_largest(ray->direction) +
                           DBL_EPSILON * vec3_largest(point);
            rpi_each_solid_near(query, search->tier, point, error, offer_cap, &offer);
        }
    }
}

void rpi_name_cap(rp_hit *hit, const rpi_query *query, uint32_t slot, uint32_t plane,
                  rp_vec3 position) {
    rp_plane cut = query->filter.clip[plane];
    double length = vec3_length(cut.normal);
    rp_vec3 normal = vec3_divide(cut.normal, -length);
    /* So that a hit on a level cap is at exactly its height. */
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(vec3_at(cut.normal, axis)) == vec3_magnitude(cut.normal)) {
            position = vec3_along(vec3_along(position, vec3_axis(axis), -vec3_at(position, axis)),
                                  normal, cut.offset / length);
        }
    }
    *hit =
        *RP_WITH(rp_hit, .kind = RP_HIT_CAP, .object = rpi_id_at(query->scene, slot),
                 .tag = rpi_object_at(query->scene, slot)->tag,
                 .position = vec3_add(position, vec3(0, 0, 0)),
                 .normal = vec3_add(normal, vec3(0, 0, 0)), .primitive = plane, .face = RP_NO_FACE);
}

/* ---- Other queries ---- */

bool rpi_cap_triangle(rpi_primitive *triangle, const rpi_query *query, const rpi_instance *instance,
                      rp_vec3 origin, uint32_t plane) {
    /* 128 roundings of a double, which keep the corners on the side that the plane keeps. */
    const double rounding = 0x1p-46;
    /* In radii: a triangle that holds the whole cut. */
    const double spokes[3][2] = {{4, 0}, {-2, -4}, {-2, 4}};
    rp_plane cut = query->filter.clip[plane];
    double length = vec3_length(cut.normal);
    cut = (rp_plane){vec3_divide(cut.normal, length), cut.offset / length};
    rp_box bounds = rpi_geometry_bounds(instance->geometry);
    rp_vec3 centre = rpi_affine_point(&instance->transform, rpi_box_centre(bounds)), axes[3];
    rp_vec3 half = rpi_affine_reach(&instance->transform, rpi_box_half(bounds));
    double height = vec3_dot(cut.normal, centre) + rpi_plane_at(cut, origin),
           radius = vec3_length(half);
    if (!(fabs(height) <= rpi_plane_spread(cut, half)) || instance->flat ||
        !rpi_is_solid(instance->geometry)) {
        return false;
    }
    double slack = rounding * (rpi_plane_magnitude(cut, origin) + vec3_largest(centre) + radius);
    centre = vec3_along(centre, cut.normal, slack - height);
    rpi_axes_along(cut.normal, axes);
    *triangle = (rpi_primitive){.instance = instance, .number = plane, .corner_count = 3};
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = vec3_along(vec3_along(centre, axes[1], spokes[i][0] * radius),
                                          axes[2], spokes[i][1] * radius);
    }
    return true;
}

bool rpi_describe_cap(rp_hit *hit, const rpi_query *query, const rpi_primitive *triangle,
                      rp_vec3 position, rp_vec3 towards) {
    const rpi_instance *instance = triangle->instance;
    rpi_name_cap(hit, query, instance->slot, triangle->number, position);
    hit->front = vec3_dot(hit->normal, towards) <= 0;
    return rpi_solid_holds(query->scene, instance->slot, position) &&
           rpi_filter_keeps(query, instance->object, hit);
}
