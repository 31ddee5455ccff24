#include "picture.h"

#include "allocator.h"

/* A point is surely on a surface that is nearer than the first, and off one beyond the second. */
#define SURELY_ON 1e-7
#define SURELY_OFF 2e-5

typedef struct surface {
    rp_id object;
    uint32_t face, layers;
    double t;
    rp_vec3 normal;
} surface;

picture *picture_create(const rp_camera *camera, const rp_filter *filter, const rp_scene *others) {
    picture *p = allocate_zeroed(1, sizeof *p);
    p->camera = *camera;
    p->filter = *filter;
    p->others = others;
    return p;
}

static uint32_t band_of(const picture *p, int axis, double window) {
    double ratio = p->camera.pixel_ratio ? p->camera.pixel_ratio : 1;
    rp_viewport port = p->camera.viewport;
    double share = (window * ratio - (axis ? port.y : port.x)) / (axis ? port.height : port.width);
    return (uint32_t)clamp_double(share * PICTURE_BANDS, 0, PICTURE_BANDS - 1);
}

void picture_add(picture *p, const primitive *triangle, uint32_t layers) {
    assert_true(p->count < PICTURE_TRIANGLES);
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        drawn_point drawn = draw_point(&p->camera, triangle->corners[i]);
        for (int axis = 0; axis < 2; axis++) {
            double at = axis ? drawn.y : drawn.x;
            low[axis] = min_double(low[axis], drawn.w > 0 ? at : -INFINITY);
            high[axis] = max_double(high[axis], drawn.w > 0 ? at : INFINITY);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t band = band_of(p, axis, low[axis]); band <= band_of(p, axis, high[axis]);
             band++) {
            p->bands[axis][band][p->count / 64] |= UINT64_C(1) << p->count % 64;
        }
    }
    p->layers[p->count] = layers;
    p->triangles[p->count++] = *triangle;
}

void picture_add_mesh(picture *p, const placed_mesh *placed) {
    rp_mat4 m = placed_transform(placed);
    double volume =
        vec3_dot(vec3_cross(rp_mat4_direction(m, vec3_axis(0)), rp_mat4_direction(m, vec3_axis(1))),
                 rp_mat4_direction(m, vec3_axis(2)));
    primitive each = {
        .object = placed->id, .corner_count = 3, .cull = placed->object.flags | p->filter.flags};
    for (; each.number < placed->mesh->triangle_count; each.face = ++each.number) {
        for (uint32_t i = 0; i < 3; i++) {
            each.vertices[i] = placed->mesh->indices[3 * each.number + i];
            each.corners[i] = placed_corner(placed, each.number, i);
        }
        rp_vec3 normal = vec3_cross(vec3_sub(each.corners[1], each.corners[0]),
                                    vec3_sub(each.corners[2], each.corners[0]));
        if (vec3_finite(normal) && vec3_length(normal) > 0) {
            each.normal = vec3_normalize(vec3_scale(normal, volume));
            picture_add(p, &each, placed->object.layers ? placed->object.layers : 1);
        }
    }
}

static rp_ray ray_at(const picture *p, rp_vec2 window) {
    rp_ray ray;
    assert_ok(rp_camera_ray(&p->camera, window.x, window.y, &ray));
    return ray;
}

bool picture_culls(const picture *p, const primitive *triangle) {
    /* Behind the eye a point is drawn on the opposite ray. */
    drawn_point drawn = draw_point(&p->camera, triangle->corners[0]);
    return is_culled(triangle,
                     vec3_scale(ray_at(p, (rp_vec2){drawn.x, drawn.y}).direction, drawn.w));
}

static bool is_cut_away(const picture *p, rp_vec3 world) {
    bool cut = false;
    for (uint32_t i = 0; i < p->filter.clip_count; i++) {
        cut |= vec3_dot(p->filter.clip[i].normal, world) + p->filter.clip[i].offset < 0;
    }
    return cut;
}

/* NaN for a miss. */
static double cross_triangle(const picture *p, const primitive *triangle, const rp_ray *ray) {
    const rp_vec3 *corners = triangle->corners;
    double t = vec3_dot(vec3_sub(corners[0], ray->origin), triangle->normal) /
               vec3_dot(ray->direction, triangle->normal);
    rp_vec3 at = vec3_along(ray->origin, ray->direction, t);
    int left = 0;
    for (int i = 0; i < 3; i++) {
        left += vec3_dot(vec3_cross(vec3_sub(corners[i], at), vec3_sub(corners[(i + 1) % 3], at)),
                         triangle->normal) > 0;
    }
    return left % 3 == 0 && t >= ray->t_min && t <= ray->t_max && !is_cut_away(p, at) &&
                   !is_culled(triangle, ray->direction)
               ? t
               : NAN;
}

static bool has_priority(const picture *p, uint32_t layers) {
    return layers & p->filter.priority_layers;
}

static surface first_surface(const picture *p, rp_vec2 window, const rp_ray *ray) {
    surface first = {.t = INFINITY};
    if (p->others) {
        rp_filter unblocked = p->filter;
        unblocked.blocking_layers = 0;
        rp_hit hit = cast_ray(p->others, *ray, &unblocked);
        first = hit.object ? (surface){0, 0, (uint32_t)hit.tag, hit.t, hit.normal} : first;
    }
    const uint64_t *column = p->bands[0][band_of(p, 0, window.x)];
    const uint64_t *row = p->bands[1][band_of(p, 1, window.y)];
    for (uint32_t word = 0; word * 64 < p->count; word++) {
        for (uint64_t bits = column[word] & row[word]; bits; bits &= bits - 1) {
            uint32_t i = word * 64 + (uint32_t)__builtin_ctzll(bits);
            const primitive *triangle = &p->triangles[i];
            double t = cross_triangle(p, triangle, ray);
            int above = has_priority(p, p->layers[i]) - has_priority(p, first.layers);
            if (!isnan(t) && (above ? above > 0 : t < first.t)) {
                first =
                    (surface){triangle->object, triangle->face, p->layers[i], t, triangle->normal};
            }
        }
    }
    return first;
}

verdict picture_shows(const picture *p, rp_vec3 world, uint32_t layers) {
    drawn_point drawn = draw_point(&p->camera, world);
    if (!drawn.in_view || is_cut_away(p, world)) {
        return NO;
    }
    rp_ray ray = ray_at(p, (rp_vec2){drawn.x, drawn.y});
    surface first = first_surface(p, (rp_vec2){drawn.x, drawn.y}, &ray);
    if (has_priority(p, first.layers) != has_priority(p, layers)) {
        return has_priority(p, layers) ? YES : NO;
    }
    double gap = vec3_dot(vec3_sub(world, ray.origin), ray.direction) - first.t;
    if (gap < SURELY_ON) {
        return YES;
    }
    return gap * fabs(vec3_dot(first.normal, ray.direction)) > SURELY_OFF ? NO : MAYBE;
}

rp_id picture_pick(const picture *p, rp_vec2 window, uint32_t *face) {
    rp_ray ray = ray_at(p, window);
    surface first = first_surface(p, window, &ray);
    *face = first.face;
    return first.layers & p->filter.blocking_layers ? 0 : first.object;
}
