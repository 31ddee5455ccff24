/* A ball that moves along a ray. All is worked out in the ray's frame, where the centre runs along
 * the first axis, so a far origin costs no more digits than it does a ray. */
#include "common/sized.h"
#include "query/nearest/support.h"
#include "query/solid/solid.h"
#include "region/distance.h"
#include <raypick/pick.h>
#include <raypick/space.h>

/* Of a distance along the ray: far more than working it out can lose. */
#define BALL_ROUNDING 0x1p-32

typedef struct ball_visit {
    rpi_visitor visitor;
    rpi_distance_frame frame;
    rp_vec3 axes[3];
    double speed; /* the length of the ray's direction */
    double start; /* world units along the ray */

    /* Once it is known to start in touch, it shrinks to the nearest point so far. */
    double radius;
    bool blocked;
    bool on_cap; /* the present primitive stands for one */
    rp_hit best; /* while its kind is none, its `distance` is how far the query looks */
} ball_visit;

/* Where the centre is along the ray, and the weights of the point that the ball touches. */
typedef struct ball_touch {
    double distance;
    rp_vec3 weights;
} ball_touch;

/* ---- Boxes ---- */

static void bound_by_ball(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    const ball_visit *visit = (const ball_visit *)visitor;
    rpi_rank_by_ball(&visit->frame, boxes, visit->radius, visit->start, visitor->limit);
    rpi_prefetch_wanted(&visitor->instance, boxes, node);
}

static uint32_t bound_meshlet_by_ball(rpi_visitor *visitor, uint32_t *record,
                                      float ranks[RPI_WIDTH]) {
    const ball_visit *visit = (const ball_visit *)visitor;
    return rpi_rank_meshlet_by_ball(&visit->frame, visitor->instance.mesh, record, visit->radius,
                                    visitor->limit, ranks);
}

static float limit_along_ray(double distance) {
    return distance >= 0 ? rpi_distance_limit(distance)
                         : (float)max_double(distance * (1 - RPI_BOX_SLACK), -FLT_MAX) + FLT_MIN;
}

/* ---- One triangle, segment or point ---- */

/* The other side of a right triangle, or NaN. */
static double leg_of(double hypotenuse, double leg) {
    return sqrt(hypotenuse - leg) * sqrt(hypotenuse + leg);
}

static double cross_across(rp_vec3 a, rp_vec3 b) {
    return a.y * b.z - a.z * b.y;
}

static double length_across(rp_vec3 v) {
    return vec3_length(vec3(0, v.y, v.z));
}

/* Of the triangle's whole plane. Its weights may be negative, and mean nothing if it is edge-on. */
static ball_touch touch_plane(const rp_vec3 at[3], double radius) {
    rp_vec3 normal = vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]));
    rp_vec3 reach = vec3_scale(normal, copysign(radius / vec3_length(normal), normal.x));
    rp_vec3 a = vec3_sub(at[0], reach), b = vec3_sub(at[1], reach), c = vec3_sub(at[2], reach);
    rp_vec3 areas = {cross_across(b, c), cross_across(c, a), cross_across(a, b)};
    rp_vec3 weights = vec3_scale(areas, 1 / (areas.x + areas.y + areas.z));
    return (ball_touch){a.x + weights.y * (b.x - a.x) + weights.z * (c.x - a.x), weights};
}

static void touch_side(const rp_vec3 at[3], int from, double radius, ball_touch *touch) {
    int to = (from + 1) % 3;
    rp_vec3 side = vec3_sub(at[to], at[from]);
    double across = length_across(side);
    rp_vec3 heading = vec3_divide(vec3(0, side.y, side.z), across);
    double aside = fabs(cross_across(at[from], heading));
    if (aside <= radius) {
        /* The ball cuts the plane of the side and the ray's direction in a circle. */
        double circle = leg_of(radius, aside) / vec3_length(side);
        double share = (-circle * side.x - vec3_dot(at[from], heading)) / across;
        double distance = at[from].x + share * side.x - circle * across;
        if (share >= 0 && share <= 1 && distance < touch->distance) {
            *touch = (ball_touch){
                distance, vec3_along(vec3_scale(vec3_axis(from), 1 - share), vec3_axis(to), share)};
        }
    }
}

static void touch_corner(const rp_vec3 at[3], int corner, double radius, ball_touch *touch) {
    double aside = length_across(at[corner]);
    double distance = aside <= radius ? at[corner].x - leg_of(radius, aside) : INFINITY;
    *touch = distance < touch->distance ? (ball_touch){distance, vec3_axis(corner)} : *touch;
}

/* On the whole line. Its distance is infinite for a miss. Past the limit, it may be too short. */
static ball_touch first_touch(const rp_vec3 at[3], uint32_t corner_count, double radius,
                              double limit) {
    const double near_by = 0x1p10; /* in weights: rounding has not then decided their signs */
    uint32_t sides = corner_count == 3 ? 7 : 1;
    ball_touch touch = corner_count == 3 ? touch_plane(at, radius) : (ball_touch){0, {NAN, 0, 0}};
    if (vec3_magnitude(touch.weights) < near_by) {
        /* If it meets the plane outside the triangle, it meets a side that faces there, later. */
        sides = (uint32_t)(touch.weights.z < 0) | (uint32_t)(touch.weights.x < 0) << 1 |
                (uint32_t)(touch.weights.y < 0) << 2;
        if (!sides || touch.distance > limit + BALL_ROUNDING * (fabs(limit) + radius)) {
            return touch;
        }
    }
    touch = (ball_touch){INFINITY, {1, 0, 0}};
    RPI_EACH_BIT(i, sides) {
        touch_side(at, (int)i, radius, &touch);
    }
    RPI_EACH_BIT(i, (sides | sides << 1 | sides >> 2) & rpi_low_bits(corner_count)) {
        touch_corner(at, (int)i, radius, &touch);
    }
    return touch;
}

/* ---- Hits ---- */

static bool comes_first(const ball_visit *visit, const rp_hit *hit, double radius) {
    const rp_hit *best = &visit->best;
    if (hit->distance != best->distance || !best->kind) {
        return hit->distance <= best->distance;
    }
    if (radius != visit->radius) {
        return radius < visit->radius;
    }
    if (hit->object != best->object) {
        return hit->object < best->object;
    }
    return hit->kind != best->kind ? hit->kind < best->kind : hit->primitive < best->primitive;
}

static void offer_touch(ball_visit *visit, const rpi_primitive *primitive, ball_touch touch,
                        rp_vec3 to_centre, double radius) {
    const rpi_object *object = primitive->instance->object;
    rp_hit hit;
    if (!visit->on_cap) {
        rpi_describe_primitive(&hit, primitive, touch.weights, visit->axes[0]);
    } else if (!rpi_describe_cap(&hit, visit->visitor.query, primitive,
                                 vec3_add(visit->visitor.frustum->origin,
                                          rpi_primitive_point(primitive, touch.weights)),
                                 visit->axes[0])) {
        return;
    }
    hit.distance = touch.distance;
    hit.t = touch.distance / visit->speed;
    if ((primitive->corner_count == 3 && vec3_largest(hit.normal) == 0) ||
        !comes_first(visit, &hit, radius)) {
        return;
    }
    const rpi_affine frame = {visit->axes[0], visit->axes[1], visit->axes[2], {0, 0, 0}};
    hit.normal = vec3_largest(to_centre) > 0 ? vec3_normalize(rpi_affine_point(&frame, to_centre))
                 : hit.kind == RP_HIT_FACE
                     ? vec3_along(frame.origin, hit.normal, hit.front ? 1 : -1)
                     : vec3_sub(frame.origin, frame.x);
    if (rpi_filter_keeps(visit->visitor.query, object, &hit)) {
        visit->best = hit;
        visit->radius = radius;
        visit->blocked = rpi_blocks(visit->visitor.query, object);
        visit->visitor.limit = limit_along_ray(hit.distance);
    }
}

/* A primitive, or with `fan` a triangle of what the clip planes leave of it. */
static void try_ball_on(ball_visit *visit, const rpi_primitive *primitive, const rp_vec3 *fan) {
    rp_vec3 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = rpi_rows_times(visit->axes, fan ? rpi_primitive_point(primitive, fan[i])
                                                : primitive->corners[i]);
    }
    double radius = visit->radius;
    bool starts_in_touch = visit->best.kind && visit->best.distance == visit->start;
    ball_touch touch = starts_in_touch
                           ? (ball_touch){visit->start, {1, 0, 0}}
                           : first_touch(at, primitive->corner_count, radius, visit->best.distance);
    if (touch.distance <= visit->start) {
        const rp_vec3 centre = {visit->start, 0, 0};
        radius = vec3_length(rpi_closest_on_triangle((const rp_vec3[]){vec3_sub(at[0], centre),
                                                                       vec3_sub(at[1], centre),
                                                                       vec3_sub(at[2], centre)},
                                                     &touch.weights));
        /* One that heads for it has not passed it, whatever rounding makes of the two tests. */
        bool touches = radius <= visit->radius ||
                       (!starts_in_touch && rpi_blend(at, touch.weights).x > visit->start);
        touch.distance = touches ? visit->start : INFINITY;
        radius = min_double(radius, visit->radius);
    }
    if (touch.distance <= visit->best.distance && touch.distance < INFINITY) {
        rp_vec3 to_centre = vec3_sub(vec3(touch.distance, 0, 0), rpi_blend(at, touch.weights));
        touch.weights = fan ? rpi_blend(fan, touch.weights) : touch.weights;
        offer_touch(visit, primitive, touch, to_centre, radius);
    }
}

static void try_ball(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    if (!visitor->frustum->count) {
        try_ball_on((ball_visit *)visitor, primitive, NULL);
        return;
    }
    rpi_clipped part;
    rp_vec3 fan[3];
    rpi_clip_primitive(&part, primitive, visitor->frustum);
    for (uint32_t i = 0; rpi_fan_of(&part, i, fan); i++) {
        try_ball_on((ball_visit *)visitor, primitive, fan);
    }
}

/* Where the first touch on a cap's plane is outside the solid, the ball meets the outline first,
 * and so a face. */
static RPI_NOINLINE void try_ball_on_caps(ball_visit *visit) {
    rpi_visitor *visitor = &visit->visitor;
    visit->on_cap = true;
    for (uint32_t plane = 0; plane < visitor->query->filter.clip_count; plane++) {
        rpi_primitive cap;
        if (rpi_cap_triangle(&cap, visitor->query, &visitor->instance, visitor->frustum->origin,
                             plane)) {
            try_ball(visitor, &cap, false);
        }
    }
    visit->on_cap = false;
}

static bool enter_ball_space(rpi_visitor *visitor) {
    ball_visit *visit = (ball_visit *)visitor;
    rpi_distance_frame_along(&visit->frame, visit->axes[0], &visitor->instance.transform,
                             visitor->bounds);
    if (visitor->query->filter.flags & RP_CAP && visitor->instance.slot != RPI_NONE) {
        try_ball_on_caps(visit);
    }
    return true;
}

static rp_status cast_no_ball(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                              rp_hit *hit) {
    RPI_TRY(rp_cast(scene, ray, filter, hit));
    hit->normal = vec3_along(vec3(0, 0, 0), hit->normal, hit->front ? 1 : -1);
    return RP_OK;
}

rp_status rp_cast_ball(const rp_scene *scene, const rp_ray *ray, double radius,
                       const rp_filter *filter, rp_hit *hit) {
    static const rpi_visit_hooks hooks = {.enter = enter_ball_space,
                                          .bound = bound_by_ball,
                                          .test = try_ball,
                                          .bound_meshlet = bound_meshlet_by_ball};
    rpi_query query;
    rp_ray read;
    RPI_TRY(rpi_query_init(&query, scene, filter, NULL));
    RPI_TRY(rpi_read_ray(ray, &read));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    RPI_TRY(radius >= 0 && radius < INFINITY ? RP_OK : RP_ERROR_RADIUS);
    if (radius == 0) {
        return cast_no_ball(scene, ray, filter, hit);
    }
    rpi_frustum clip;
    ball_visit visit;
    rpi_clip_frustum(&clip, &query, read.origin);
    rpi_visitor_init(&visit.visitor, &hooks, &query, &clip);
    rpi_axes_along(read.direction, visit.axes);
    visit.speed = vec3_length(read.direction);
    visit.start = read.t_min * visit.speed;
    visit.radius = radius;
    visit.blocked = visit.on_cap = false;
    visit.best = (rp_hit){.distance = read.t_max * visit.speed};
    visit.visitor.limit = limit_along_ray(visit.best.distance);
    visit.visitor.takes_blockers = visit.visitor.best_first = true;
    for (visit.visitor.tier = rpi_first_tier(&query);
         visit.visitor.tier <= RPI_ORDINARY && !visit.best.kind && !rpi_ray_is_empty(&read);
         visit.visitor.tier++) {
        rpi_visit_scene(&visit.visitor);
    }
    SIZED_WRITE(hit, visit.best.kind && !visit.blocked ? &visit.best : &RP_INIT(rp_hit));
    return RP_OK;
}
