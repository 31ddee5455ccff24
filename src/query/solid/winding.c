/* A winding number is the sum of the signs of a ray's crossings, from the point outward. The ray
 * search gives those exactly. A ray that meets an edge or a corner is dropped for another. */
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

typedef struct winding_count {
    const rpi_crossing *start; /* the point, on the ray */
    int64_t winding;
    bool any_before, on_surface, on_border;
} winding_count;

static void count_crossing(rpi_ray_search *search, const rpi_found *found) {
    winding_count *count = search->context;
    rpi_triangle triangle = rpi_found_triangle(search, found);
    int order = rpi_crossing_order(
        &search->ray, (rpi_ray_point){&found->crossing, found->on_triangle ? &triangle : NULL},
        (rpi_ray_point){count->start, NULL});
    count->any_before |= order < 0;
    if (order > 0) {
        count->winding += found->crossing.against ? -1 : 1;
        count->on_border |= found->crossing.zero_weights != 0;
    }
    search->done = count->on_surface = order == 0;
}

static winding_count count_crossings(const rp_scene *scene, uint32_t slot, rp_ray ray,
                                     const rpi_crossing *start) {
    const rpi_query unfiltered = {
        .scene = scene, .filter.flags = RP_IGNORE_CUTOUTS, .sideless = true};
    winding_count count = {.start = start};
    rpi_ray_search search;
    search.ray = ray;
    rpi_search_begin(&search, &unfiltered);
    search.offer = count_crossing;
    search.context = &count;
    rpi_search_object(&search, slot);
    return count;
}

/* ---- Points ---- */

/* Towards the nearest side of the bounds, leaning by shares that no model's faces line up with.
 * They are the R2 sequence (Roberts, 2018). */
static rp_vec3 way_out(rp_box bounds, rp_vec3 local, uint32_t attempt) {
    const double steps[2] = {0.7548776662466927, 0.5698402909980532}, most_lean = 0.125;
    rp_vec3 offset = vec3_sub(local, rpi_box_centre(bounds));
    rp_vec3 gaps = vec3_sub(rpi_box_half(bounds), vec3_abs(offset));
    int axis = gaps.y < gaps.x;
    axis = gaps.z < vec3_at(gaps, axis) ? 2 : axis;
    double way[3];
    way[axis] = vec3_at(offset, axis) < 0 ? -1 : 1;
    for (int i = 0; i < 2; i++) {
        double turns = steps[i] * attempt;
        way[(axis + 1 + i) % 3] = most_lean * (turns - (uint32_t)turns - 0.5);
    }
    return vec3(way[0], way[1], way[2]);
}

static bool mesh_holds(const rp_scene *scene, uint32_t slot, rp_vec3 point) {
    enum { MOST_ATTEMPTS = 64 };
    const rpi_object *object = rpi_object_at(scene, slot);
    rp_box bounds = rpi_aabb_box(&object->geometry->bvh.bounds);
    rp_vec3 local = vec3_sub(point, object->placement.origin);
    rpi_inverse inverse;
    bool turned =
        !(object->flags & RPI_ONLY_MOVES) && rpi_affine_invert(&object->placement, &inverse);
    local = turned ? rpi_rows_times(inverse.rows, local) : local;
    winding_count count = {.on_border = true};
    for (uint32_t attempt = 1; attempt <= MOST_ATTEMPTS && count.on_border && !count.on_surface;
         attempt++) {
        rp_vec3 way = way_out(bounds, local, attempt);
        way = turned ? vec3_normalize(rpi_affine_direction(&object->placement, way)) : way;
        count = count_crossings(scene, slot, (rp_ray){point, way, 0, INFINITY},
                                &(rpi_crossing){.t = 0});
    }
    return count.on_surface || count.winding != 0;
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
 * A graze of a shape is one crossing, which is why a shape needs another before the plane. */
bool rpi_solid_holds_crossing(const rp_scene *scene, uint32_t slot, const rp_ray *ray,
                              const rpi_crossing *crossing) {
    bool is_mesh = rpi_mesh_of(rpi_object_at(scene, slot)->geometry);
    double t_min = is_mesh ? crossing->t - 2 * crossing->t_error : -INFINITY;
    winding_count count = count_crossings(
        scene, slot, (rp_ray){ray->origin, ray->direction, t_min, INFINITY}, crossing);
    if (count.on_surface || count.on_border) {
        return !count.on_surface && mesh_holds(scene, slot, rpi_ray_at(ray, crossing->t));
    }
    return count.winding != 0 && (is_mesh || count.any_before);
}
