/* A winding number is the sum of the signs of a ray's crossings, from the point outward. The ray
 * search gives those exactly. Where it meets an edge or a corner it is nudged, symbolically
 * (Edelsbrunner and Mucke, "Simulation of Simplicity", 1990). */
#include "exact/predicates.h"
#include "kernel/traverse_box.h"
#include "query/solid/solid.h"

/* ---- The solids around a point ---- */

typedef struct solid_finder {
    const rpi_query *query;
    rpi_tier tier;
    rp_vec3 low, high; /* from the origin of the scene's BVH */
    rpi_number_taker *take;
    void *context;
} solid_finder;

static bool find_solids_under(const solid_finder *finder, uint32_t child) {
    const rp_scene *scene = finder->query->scene;
    if (child >= RPI_LEAF) {
        uint32_t slot = child - RPI_LEAF;
        return !rpi_takes_part(finder->query, slot, finder->tier) ||
               !rpi_is_solid(rpi_object_at(scene, slot)->geometry) ||
               finder->take(finder->context, slot);
    }
    const rpi_node *node = &scene->top.tree.bvh.nodes[child];
    RPI_EACH_BIT(i, rpi_children_reaching(node, finder->low, finder->high)) {
        if (!find_solids_under(finder, node->children[i])) {
            return false;
        }
    }
    return true;
}

void rpi_each_solid_near(const rpi_query *query, rpi_tier tier, rp_vec3 point, double reach,
                         rpi_number_taker *take, void *context) {
    const rpi_dynamic_tree *tree = &query->scene->top.tree;
    rp_vec3 at = vec3_sub(point, query->scene->top.origin);
    reach += DBL_EPSILON * vec3_largest(at);
    const rp_vec3 pad = {reach, reach, reach};
    const solid_finder finder = {query, tier, vec3_sub(at, pad), vec3_add(at, pad), take, context};
    bool more = true;
    for (uint32_t i = 0; i < tree->loose_count && more; i++) {
        more = find_solids_under(&finder, RPI_LEAF + tree->loose[i]);
    }
    rp_box bounds = rpi_aabb_box(&tree->bvh.bounds);
    rp_vec3 gap = vec3_max(vec3_sub(bounds.min, finder.high), vec3_sub(finder.low, bounds.max));
    if (more && tree->count && gap.x <= 0 && gap.y <= 0 && gap.z <= 0) {
        find_solids_under(&finder, query->scene->slot_count == 1 ? RPI_LEAF : tree->bvh.root);
    }
}

/* ---- Counting crossings ---- */

/* Nudge n moves the ray by (e, e^2, e^3) for a tiny e, with the signs that the bits of n give. They
 * all agree, unless the point is on a face that the ray runs within; then one leads inside. */
enum { NUDGE_COUNT = 8, EVERY_NUDGE = (1 << NUDGE_COUNT) - 1 };

typedef struct winding_count {
    const rpi_crossing *start; /* the point, on the ray */
    int32_t common, by_nudge[NUDGE_COUNT];
    bool any_before, on_surface;
} winding_count;

/* Those after which the ray still crosses a triangle that it meets on the border. */
static uint32_t nudges_into(const rp_ray *ray, const rpi_triangle *triangle,
                            const rpi_crossing *crossing) {
    static const uint32_t forward_on[3] = {0xAA, 0xCC, 0xF0};
    uint32_t nudges = EVERY_NUDGE;
    RPI_EACH_BIT(corner, crossing->zero_weights) {
        int signs[3];
        rpi_exact_side_slopes(ray, triangle, (int)(corner + 1) % 3, signs);
        int axis = signs[0] ? 0 : signs[1] ? 1 : 2;
        nudges &= (signs[axis] < 0) == crossing->against ? forward_on[axis] : ~forward_on[axis];
    }
    return nudges;
}

static void count_crossing(rpi_ray_search *search, const rpi_found *found) {
    winding_count *count = search->context;
    const rpi_crossing *crossing = &found->crossing;
    rpi_triangle triangle = rpi_found_triangle(search, found);
    int order = rpi_crossing_order(&search->ray,
                                   (rpi_ray_point){crossing, found->on_triangle ? &triangle : NULL},
                                   (rpi_ray_point){count->start, NULL});
    int sign = crossing->against ? -1 : 1;
    if (order > 0 && crossing->zero_weights) {
        RPI_EACH_BIT(nudge, nudges_into(&search->ray, &triangle, crossing)) {
            count->by_nudge[nudge] += sign;
        }
    } else if (order > 0) {
        count->common += sign;
    }
    count->any_before |= order < 0;
    search->done = count->on_surface = order == 0;
}

static void count_crossings(winding_count *count, const rp_scene *scene, uint32_t slot,
                            rp_ray ray) {
    const rpi_query unfiltered = {
        .scene = scene, .filter.flags = RP_IGNORE_CUTOUTS, .sideless = true};
    rpi_ray_search search;
    search.ray = ray;
    rpi_search_begin(&search, &unfiltered);
    search.offer = count_crossing;
    search.context = count;
    rpi_search_object(&search, slot);
}

static bool winds_round(const winding_count *count) {
    bool winds = false;
    for (int nudge = 0; nudge < NUDGE_COUNT; nudge++) {
        winds |= count->common + count->by_nudge[nudge] != 0;
    }
    return winds;
}

/* ---- Points ---- */

/* Towards the nearest side of the bounds. It leans, so that it seldom meets an edge, or the crack
 * of a mesh that is closed only within the tolerance. */
static rp_vec3 way_out(rp_box bounds, rp_vec3 local) {
    const double leans[2] = {0.00318597082808366, 0.00087300363747567};
    rp_vec3 offset = vec3_sub(local, rpi_box_centre(bounds));
    rp_vec3 gaps = vec3_sub(rpi_box_half(bounds), vec3_abs(offset));
    int axis = gaps.y < gaps.x;
    axis = gaps.z < vec3_at(gaps, axis) ? 2 : axis;
    double way[3];
    way[axis] = copysign(1, vec3_at(offset, axis));
    way[(axis + 1) % 3] = leans[0];
    way[(axis + 2) % 3] = leans[1];
    return vec3(way[0], way[1], way[2]);
}

static bool mesh_holds(const rp_scene *scene, uint32_t slot, rp_vec3 point) {
    const rpi_object *object = rpi_object_at(scene, slot);
    rp_vec3 local = vec3_sub(point, object->placement.origin);
    rpi_inverse inverse;
    bool turned =
        !(object->flags & RPI_ONLY_MOVES) && rpi_affine_invert(&object->placement, &inverse);
    rp_vec3 way = way_out(rpi_aabb_box(&object->geometry->bvh.bounds),
                          turned ? rpi_rows_times(inverse.rows, local) : local);
    way = turned ? vec3_normalize(rpi_affine_direction(&object->placement, way)) : way;
    winding_count count = {.start = &(rpi_crossing){.t = 0}};
    count_crossings(&count, scene, slot, (rp_ray){point, way, 0, INFINITY});
    return count.on_surface || winds_round(&count);
}

static bool shape_holds(const rpi_object *object, rp_vec3 point) {
    const rpi_shape *shape = &object->geometry->shape;
    rpi_inverse inverse;
    if (!rpi_shape_invert(&object->placement, &inverse)) {
        return false;
    }
    rp_vec3 local = rpi_rows_times(inverse.rows, vec3_sub(point, object->placement.origin));
    rp_vec3 beyond = vec3_max(vec3_sub(vec3_abs(local), shape->half_size), vec3(0, 0, 0));
    return vec3_finite(local) && vec3_length(beyond) <= shape->radius &&
           !(shape->kind == RP_SHAPE_CYLINDER && beyond.y > 0);
}

bool rpi_solid_holds(const rp_scene *scene, uint32_t slot, rp_vec3 point) {
    const rpi_object *object = rpi_object_at(scene, slot);
    return rpi_mesh_of(object->geometry) ? mesh_holds(scene, slot, point)
                                         : shape_holds(object, point);
}

/* The count runs along the ray itself, so no rounded point opens a seam between a cap and a face.
 * It runs into what is cut away, since rays are aimed at kept corners, where it would be slow. A
 * graze of a shape is one crossing, which is why a shape needs another before the plane. */
bool rpi_solid_holds_crossing(const rp_scene *scene, uint32_t slot, const rp_ray *ray,
                              const rpi_crossing *crossing) {
    bool is_mesh = rpi_mesh_of(rpi_object_at(scene, slot)->geometry);
    double way = crossing->against ? -1 : 1;
    rpi_crossing start = *crossing;
    start.t *= way;
    double t_min = is_mesh ? start.t - 2 * start.t_error : -INFINITY;
    winding_count count = {.start = &start};
    count_crossings(&count, scene, slot,
                    (rp_ray){ray->origin, vec3_scale(ray->direction, way), t_min, INFINITY});
    return !count.on_surface && winds_round(&count) && (is_mesh || count.any_before);
}
