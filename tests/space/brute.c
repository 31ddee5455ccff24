#include "brute.h"

polygon polygon_of(const primitive *p) {
    return (polygon){p->corner_count, {p->corners[0], p->corners[1], p->corners[2]}};
}

polygon polygon_cut(polygon whole, const rp_plane *planes, uint32_t count) {
    if (count == 0) {
        return whole;
    }
    polygon kept = {0};
    for (uint32_t i = 0; i < whole.count; i++) {
        rp_vec3 a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        double from = vec3_dot(planes->normal, a) + planes->offset,
               to = vec3_dot(planes->normal, b) + planes->offset;
        if (from >= 0) {
            kept.corners[kept.count++] = a;
        }
        if ((from >= 0) != (to >= 0) && !(whole.count == 2 && i == 1)) {
            kept.corners[kept.count++] = vec3_along(a, vec3_sub(b, a), from / (from - to));
        }
    }
    return polygon_cut(kept, planes + 1, count - 1);
}

polygon polygon_kept(const yard *y, const primitive *p) {
    return polygon_cut(polygon_of(p), y->planes, y->filter.clip_count);
}

static double distance_from_sides(const polygon *a, const polygon *b) {
    const double golden = 0.6180339887498949;
    double least = INFINITY;
    for (uint32_t i = 0; i < a->count && b->count; i++) {
        rp_vec3 low = a->corners[i], high = a->corners[(i + 1) % a->count];
        for (int round = 0; round < (a->count > 1 ? 60 : 1); round++) {
            rp_vec3 left = vec3_along(high, vec3_sub(low, high), golden),
                    right = vec3_along(low, vec3_sub(high, low), golden);
            double at_left = distance_to_polygon(left, b->corners, b->count),
                   at_right = distance_to_polygon(right, b->corners, b->count);
            *(at_left < at_right ? &high : &low) = at_left < at_right ? right : left;
            least = min_double(min_double(at_left, at_right), least);
        }
    }
    return least;
}

double polygon_distance(const polygon *a, const polygon *b) {
    return min_double(distance_from_sides(a, b), distance_from_sides(b, a));
}

test_mesh mesh_box(rp_vec3 low, rp_vec3 high) {
    static const uint32_t quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    test_mesh mesh = mesh_reserve(8, 12);
    for (int i = 0; i < 8; i++) {
        mesh_add_vertex(
            &mesh, vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z));
    }
    for (int i = 0; i < 6; i++) {
        mesh_add_triangle(&mesh, quads[i][0], quads[i][1], quads[i][2]);
        mesh_add_triangle(&mesh, quads[i][0], quads[i][2], quads[i][3]);
    }
    return mesh;
}

static bool cross_ball(void *user, const rp_ray *ray, double *t, rp_vec3 *normal, uint32_t *face) {
    (void)user;
    double a = vec3_dot(ray->direction, ray->direction), b = vec3_dot(ray->origin, ray->direction);
    double root = sqrt(b * b - a * (vec3_dot(ray->origin, ray->origin) - 1));
    *t = (-b - root) / a >= ray->t_min ? (-b - root) / a : (-b + root) / a;
    *normal = vec3_along(ray->origin, ray->direction, *t);
    *face = normal->y > 0 ? 70 : 3;
    return *t >= ray->t_min && *t <= ray->t_max;
}

rp_geometry *scene_own_custom_ball(test_scene *scene) {
    rp_geometry *ball = NULL;
    assert_ok(rp_custom_create(
        RP_WITH(rp_custom_desc, .bounds = {{-1, -1, -1}, {1, 1, 1}}, .intersect = cross_ball),
        &ball));
    return scene_own(scene, ball);
}

rp_selection *selection_of(rp_element element) {
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(element, NULL, &selection));
    return selection;
}

rp_geometry *scene_take_mesh(test_scene *scene, test_mesh mesh, rp_topology topology) {
    rp_mesh_desc desc = mesh_desc(&mesh, RP_COPY_BUFFERS, NULL);
    desc.topology = topology;
    rp_geometry *geometry = scene_own_desc(scene, &desc);
    mesh_free(&mesh);
    return geometry;
}

rp_id scene_add_box(test_scene *scene, rp_vec3 low, rp_vec3 high, rp_mat4 transform) {
    return scene_place(scene, scene_take_mesh(scene, mesh_box(low, high), RP_TRIANGLES), transform);
}
