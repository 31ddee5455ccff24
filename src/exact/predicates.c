#include "exact/predicates.h"

#include "exact/big.h"

#define RATIO_ERROR 0x1p-49 /* twice that of rpi_big_ratio */

/* In coordinates, an encounter holds 21: a corner, two sides, 6 for the normal and 3 each for above
 * and below. An order holds one beside another's 6. One more is for directions and carries. */
enum { PREDICATE_LIMBS = 28 * RPI_COORDINATE_LIMBS };

/* linear part * (to - from) + origin - start, for one transform. */
static rpi_big3 exact_offset(rpi_arena *arena, const rpi_affine *transform, rp_vec3 to,
                             rp_vec3 from, rp_vec3 origin, rp_vec3 start) {
    rpi_big3 offset;
    const double factors[] = {to.x, to.y, to.z, -from.x, -from.y, -from.z, 1, -1};
    for (int i = 0; i < 3; i++) {
        double x = vec3_at(transform->x, i), y = vec3_at(transform->y, i),
               z = vec3_at(transform->z, i);
        const double terms[] = {x, y, z, x, y, z, vec3_at(origin, i), vec3_at(start, i)};
        offset.at[i] = rpi_big_dot_doubles(arena, terms, factors, 8);
    }
    return offset;
}

static rpi_big3 exact_side(rpi_arena *arena, const rpi_triangle *triangle, int corner) {
    const rp_vec3 zero = {0, 0, 0};
    return exact_offset(arena, triangle->placement, triangle->corners[corner], triangle->corners[0],
                        zero, zero);
}

/* A ray and a triangle in world space, seen from the ray's origin. t is above / below. */
typedef struct encounter {
    rpi_big3 direction, corner, sides[2], normal;
    rpi_big above, below;
    int before_normal; /* the arena's mark */
} encounter;

static void meet(encounter *e, rpi_arena *arena, const rp_ray *ray, const rpi_triangle *triangle) {
    e->direction = rpi_big3_of(arena, ray->direction);
    e->corner = exact_offset(arena, triangle->placement, triangle->corners[0], vec3(0, 0, 0),
                             triangle->placement->origin, ray->origin);
    e->sides[0] = exact_side(arena, triangle, 1);
    e->sides[1] = exact_side(arena, triangle, 2);
    e->before_normal = arena->used;
    e->normal = rpi_big3_cross(arena, &e->sides[0], &e->sides[1]);
    e->above = rpi_big_dot(arena, e->corner.at, e->normal.at, 3);
    e->below = rpi_big_dot(arena, e->direction.at, e->normal.at, 3);
}

bool rpi_exact_cross(const rp_ray *ray, const rpi_triangle *triangle, rpi_crossing *crossing) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    encounter e;
    meet(&e, &arena, ray, triangle);
    if (e.below.sign == 0) {
        return false;
    }
    /* What is done with is freed, to keep the stack small. */
    rp_vec3 normal = rpi_big3_direction(&e.normal);
    double t = rpi_big_ratio(e.above, e.below);
    rpi_big_keep(&arena, e.before_normal, &e.below, 1);
    int before_lever = arena.used;
    rpi_big3 lever = rpi_big3_cross(&arena, &e.corner, &e.direction);
    rpi_big weights[3];
    weights[1] = rpi_big_dot(&arena, e.sides[1].at, lever.at, 3);
    weights[2] = rpi_big_negated(rpi_big_dot(&arena, e.sides[0].at, lever.at, 3));
    rpi_big_keep(&arena, before_lever, weights + 1, 2);
    weights[0] = rpi_big_sub(&arena, rpi_big_sub(&arena, e.below, weights[1]), weights[2]);

    crossing->zero_weights = 0;
    for (int i = 0; i < 3; i++) {
        if (weights[i].sign == -e.below.sign) {
            return false;
        }
        crossing->zero_weights |= (uint8_t)((weights[i].sign == 0) << i);
        crossing->weights[i] = rpi_big_ratio(weights[i], e.below);
    }
    crossing->normal = normal;
    crossing->against = e.below.sign < 0;
    crossing->t = t;
    crossing->t_error = e.above.sign ? fabs(crossing->t) * RATIO_ERROR + DBL_MIN : 0;
    return true;
}

/* Where the ray meets a plane, as a numerator and a denominator. */
static void exact_plane_t(rpi_big t[2], rpi_arena *arena, const rp_ray *ray, rp_plane plane) {
    rp_vec3 n = plane.normal, o = ray->origin, d = ray->direction;
    const double factors[] = {n.x, n.y, n.z, plane.offset};
    t[0] = rpi_big_dot_doubles(arena, factors, (const double[]){-o.x, -o.y, -o.z, -1}, 4);
    t[1] = rpi_big_dot_doubles(arena, factors, (const double[]){d.x, d.y, d.z}, 3);
}

bool rpi_exact_cross_plane(const rp_ray *ray, rpi_crossing *crossing) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big t[2];
    exact_plane_t(t, &arena, ray, *crossing->plane);
    if (t[1].sign == 0) {
        return false;
    }
    crossing->against = t[1].sign > 0;
    crossing->t = rpi_big_ratio(t[0], t[1]);
    crossing->t_error = fabs(crossing->t) * RATIO_ERROR + DBL_MIN;
    return true;
}

double rpi_exact_height(rp_plane plane, const rpi_affine *placement, rp_vec3 local) {
    const rp_vec3 zero = {0, 0, 0};
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big3 at = exact_offset(&arena, placement, local, zero, placement->origin, zero);
    rpi_big3 normal = rpi_big3_of(&arena, plane.normal);
    rpi_big height = rpi_big_sub(&arena, rpi_big_dot(&arena, at.at, normal.at, 3),
                                 rpi_big_of(&arena, -plane.offset));
    return height.sign *
           clamp_double(fabs(rpi_big_ratio(height, rpi_big_of(&arena, 1))), DBL_MIN, DBL_MAX);
}

/* As a numerator and a denominator. */
static void exact_t(rpi_big t[2], rpi_arena *arena, const rp_ray *ray, rpi_ray_point point) {
    int mark = arena->used;
    if (point.triangle) {
        encounter e;
        meet(&e, arena, ray, point.triangle);
        t[0] = e.above;
        t[1] = e.below;
    } else if (point.crossing->on_plane) {
        exact_plane_t(t, arena, ray, *point.crossing->plane);
    } else {
        t[0] = rpi_big_of(arena, point.crossing->t);
        t[1] = rpi_big_of(arena, 1);
    }
    rpi_big_keep(arena, mark, t, 2);
}

int rpi_exact_order(const rp_ray *ray, rpi_ray_point a, rpi_ray_point b) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big first[2], second[2];
    exact_t(first, &arena, ray, a);
    exact_t(second, &arena, ray, b);
    const rpi_big crosswise[] = {second[1], rpi_big_negated(second[0])};
    return rpi_big_dot(&arena, first, crosswise, 2).sign * first[1].sign * second[1].sign;
}

int rpi_exact_side(const rp_ray *ray, rpi_ray_point point, rp_plane plane) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big t[2], terms[2];
    exact_t(t, &arena, ray, point);
    rp_vec3 n = plane.normal, o = ray->origin, d = ray->direction;
    const double factors[] = {n.x, n.y, n.z, plane.offset};
    terms[0] = rpi_big_dot_doubles(&arena, factors, (const double[]){d.x, d.y, d.z}, 3);
    terms[1] = rpi_big_dot_doubles(&arena, factors, (const double[]){o.x, o.y, o.z, 1}, 4);
    return rpi_big_dot(&arena, t, terms, 2).sign * t[1].sign;
}

void rpi_exact_side_slopes(const rp_ray *ray, const rpi_triangle *triangle, int side,
                           int signs[3]) {
    const rp_vec3 zero = {0, 0, 0};
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big3 direction = rpi_big3_of(&arena, ray->direction);
    rpi_big3 along = exact_offset(&arena, triangle->placement, triangle->corners[(side + 1) % 3],
                                  triangle->corners[side], zero, zero);
    rpi_big3 slopes = rpi_big3_cross(&arena, &direction, &along);
    for (int axis = 0; axis < 3; axis++) {
        signs[axis] = slopes.at[axis].sign;
    }
}

int rpi_exact_determinant_sign(const rpi_affine *transform) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big3 x = rpi_big3_of(&arena, transform->x), y = rpi_big3_of(&arena, transform->y);
    rpi_big3 z = rpi_big3_of(&arena, transform->z), cross = rpi_big3_cross(&arena, &x, &y);
    return rpi_big_dot(&arena, z.at, cross.at, 3).sign;
}

bool rpi_exact_has_area(const rpi_triangle *triangle) {
    uint32_t limbs[PREDICATE_LIMBS];
    rpi_arena arena = {limbs, 0};
    rpi_big3 first = exact_side(&arena, triangle, 1), second = exact_side(&arena, triangle, 2);
    rpi_big3 normal = rpi_big3_cross(&arena, &first, &second);
    return normal.at[0].sign || normal.at[1].sign || normal.at[2].sign;
}
