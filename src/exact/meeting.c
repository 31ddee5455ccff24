/* Two triangles meet if a side of one meets the other, and that follows from the signs of
 * determinants alone (Guigue and Devillers, "Fast and Robust Triangle-Triangle Overlap Test Using
 * Orientation Predicates", 2003). Each sign is taken in doubles with an error bound, and failing
 * that in big numbers. */
#include "exact/meeting.h"

#include "exact/big.h"

/* Of the largest term in a placed corner: more than the difference of two of them can be off by. */
#define MEETING_ROUNDING 0x1p-47

enum { MEETING_CORNERS = 6, UNSURE_SIGN = 2 };

/* In coordinates: 18 for the corners, 9 for three steps, 6 for a normal, 3 for a volume, and one
 * for carries. */
enum { MEETING_LIMBS = 37 * RPI_COORDINATE_LIMBS };

/* Corners 0 to 2 are the first triangle's, and 3 to 5 the second's. */
typedef struct meeting {
    const rpi_triangle *triangles[2];
    rp_vec3 corners[MEETING_CORNERS]; /* from the first placement's origin */
    double reach;                     /* NaN where doubles could overflow or underflow */
    bool known[MEETING_CORNERS];      /* which of `exact` */
    rpi_big3 exact[MEETING_CORNERS];
    rpi_arena arena;
    uint32_t limbs[MEETING_LIMBS];
} meeting;

/* From one corner to another; or with `from` below 0, along the axis `to`. */
typedef struct corner_step {
    int from, to;
} corner_step;

static corner_step axis_step(int axis) {
    return (corner_step){-1, axis % 3};
}

static int next_corner(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* ---- Signs ---- */

static void know_corner(meeting *m, int corner) {
    const rpi_affine *at = m->triangles[corner / 3]->placement;
    rp_vec3 local = m->triangles[corner / 3]->corners[corner % 3];
    for (int i = 0; i < 3 && !m->known[corner]; i++) {
        const double row[] = {vec3_at(at->x, i), vec3_at(at->y, i), vec3_at(at->z, i),
                              vec3_at(at->origin, i)};
        m->exact[corner].at[i] =
            rpi_big_dot_doubles(&m->arena, row, (const double[]){local.x, local.y, local.z, 1}, 4);
    }
    m->known[corner] = true;
}

static rpi_big3 exact_step(meeting *m, corner_step step) {
    if (step.from < 0) {
        return rpi_big3_of(&m->arena, vec3_axis(step.to));
    }
    rpi_big3 v;
    for (int i = 0; i < 3; i++) {
        v.at[i] = rpi_big_sub(&m->arena, m->exact[step.to].at[i], m->exact[step.from].at[i]);
    }
    return v;
}

static RPI_NOINLINE int exact_volume_sign(meeting *m, const corner_step steps[3]) {
    for (int i = 0; i < 3; i++) {
        if (steps[i].from >= 0) {
            know_corner(m, steps[i].from);
            know_corner(m, steps[i].to);
        }
    }
    int mark = m->arena.used;
    rpi_big3 u = exact_step(m, steps[0]), v = exact_step(m, steps[1]), w = exact_step(m, steps[2]);
    rpi_big3 normal = rpi_big3_cross(&m->arena, &u, &v);
    int sign = rpi_big_dot(&m->arena, normal.at, w.at, 3).sign;
    m->arena.used = mark;
    return sign;
}

RPI_INLINE int rough_volume_sign(const meeting *m, const corner_step steps[3]) {
    double error = MEETING_ROUNDING * m->reach, sizes[3];
    rp_vec3 v[3];
    for (int i = 0; i < 3; i++) {
        v[i] = steps[i].from < 0 ? vec3_scale(vec3_axis(steps[i].to), m->reach)
                                 : vec3_sub(m->corners[steps[i].to], m->corners[steps[i].from]);
        sizes[i] = vec3_largest(v[i]) + error;
    }
    double volume = vec3_dot(vec3_cross(v[0], v[1]), v[2]);
    error *= 8 * (sizes[0] * sizes[1] + sizes[2] * (sizes[0] + sizes[1]));
    return volume > error ? 1 : volume < -error ? -1 : UNSURE_SIGN;
}

static bool is_null_step(const meeting *m, corner_step step) {
    const rp_vec3 *local = m->triangles[step.to / 3]->corners;
    return step.from >= 0 && step.from / 3 == step.to / 3 &&
           vec3_equal(local[step.from % 3], local[step.to % 3]);
}

/* Of the determinant of three steps. */
RPI_INLINE int volume_sign(meeting *m, corner_step u, corner_step v, corner_step w) {
    const corner_step steps[3] = {u, v, w};
    int sign = rough_volume_sign(m, steps);
    if (sign != UNSURE_SIGN) {
        return sign;
    }
    return is_null_step(m, u) || is_null_step(m, v) || is_null_step(m, w)
               ? 0
               : exact_volume_sign(m, steps);
}

/* The side of the plane through a, b and c on which d lies. */
static int side_of_plane(meeting *m, int a, int b, int c, int d) {
    return volume_sign(m, (corner_step){a, b}, (corner_step){a, c}, (corner_step){c, d});
}

/* The same for the line through a and b, seen along an axis. */
static int side_of_line(meeting *m, int axis, int a, int b, int c) {
    return volume_sign(m, (corner_step){a, b}, (corner_step){b, c}, axis_step(axis));
}

/* ---- In one plane ---- */

/* Some consecutive corners of one triangle. */
typedef struct corner_run {
    int first, count;
} corner_run;

static int corner_of(corner_run run, int i) {
    return run.first / 3 * 3 + (run.first + i % run.count) % 3;
}

/* Whether, seen along an axis, a side of `own` has all of `other` beyond it. */
static bool has_parting_side(meeting *m, int axis, corner_run own, corner_run other) {
    int inward =
        own.count == 3 ? side_of_line(m, axis, own.first, own.first + 1, own.first + 2) : 0;
    for (int i = 0; i < (own.count == 3 ? 3 : 1); i++) {
        int from = corner_of(own, i), to = corner_of(own, i + 1);
        int side = side_of_line(m, axis, from, to, other.first);
        bool parts = side && side != inward;
        for (int k = 1; parts && k < other.count; k++) {
            parts = side_of_line(m, axis, from, to, corner_of(other, k)) == side;
        }
        if (parts) {
            return true;
        }
    }
    return false;
}

static bool are_apart_on_axis(meeting *m, int axis, corner_run a, corner_run b) {
    int first = 0;
    for (int i = 0; i < a.count * b.count; i++) {
        int sign = volume_sign(m, (corner_step){corner_of(a, i / b.count), corner_of(b, i)},
                               axis_step(axis + 1), axis_step(axis + 2));
        first = i ? first : sign;
        if (!sign || sign != first) {
            return false;
        }
    }
    return true;
}

/* Seen along one of the axes, their plane is not edge-on. `whole` is a triangle. */
static bool meet_in_plane(meeting *m, corner_run part, corner_run whole) {
    const rp_vec3 *at = m->corners + whole.first;
    rp_vec3 normal = vec3_abs(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])));
    int best = normal.x >= max_double(normal.y, normal.z) ? 0 : normal.y >= normal.z ? 1 : 2;
    for (int axis = best; axis < best + 3; axis++) {
        if (has_parting_side(m, axis, whole, part) || has_parting_side(m, axis, part, whole)) {
            return false;
        }
        if (side_of_line(m, axis, whole.first, whole.first + 1, whole.first + 2)) {
            return true;
        }
        if (are_apart_on_axis(m, axis, part, whole)) {
            return false;
        }
    }
    return true;
}

/* ---- In space ---- */

/* Whether a side of one triangle meets the other. `sides` says where each corner is, against the
 * other triangle's plane; if that has no area, they are all 0. */
static bool side_meets(meeting *m, int from, const int sides[MEETING_CORNERS]) {
    int to = next_corner(from), other = from < 3 ? 3 : 0;
    if (sides[from] * sides[to] > 0) {
        return false;
    }
    bool left = false, right = false;
    for (int corner = other; corner < other + 3 && !(left && right); corner++) {
        int turn = side_of_plane(m, from, to, corner, next_corner(corner));
        left |= turn > 0;
        right |= turn < 0;
    }
    if (sides[from] || sides[to]) {
        return !(left && right);
    }
    return !left && !right && meet_in_plane(m, (corner_run){from, 2}, (corner_run){other, 3});
}

static bool has_plane(meeting *m, int first) {
    for (int axis = 0; axis < 3; axis++) {
        if (side_of_line(m, axis, first, first + 1, first + 2)) {
            return true;
        }
    }
    return false;
}

static void begin_meeting(meeting *m, const rpi_triangle *a, const rpi_triangle *b) {
    m->triangles[0] = a;
    m->triangles[1] = b;
    memset(m->known, 0, sizeof m->known);
    m->arena = (rpi_arena){m->limbs, 0};
    double reach = 0;
    for (int first = 0; first < MEETING_CORNERS; first += 3) {
        const rp_vec3 *local = m->triangles[first / 3]->corners;
        rpi_affine transform = *m->triangles[first / 3]->placement;
        transform.origin = vec3_sub(transform.origin, a->placement->origin);
        rp_vec3 size = {0, 0, 0};
        for (int i = 0; i < 3; i++) {
            m->corners[first + i] = rpi_affine_point(&transform, local[i]);
            size = vec3_max(size, vec3_abs(local[i]));
        }
        reach += vec3_largest(rpi_reach_of(&transform, (rp_box){size, size}));
    }
    m->reach = reach > RPI_LEAST_SIZE && reach < RPI_GREATEST_SIZE ? reach : NAN;
}

bool rpi_triangles_meet(const rpi_triangle *a, const rpi_triangle *b) {
    meeting m;
    begin_meeting(&m, a, b);
    int sides[MEETING_CORNERS];
    for (int own = 0; own < MEETING_CORNERS; own += 3) {
        int other = 3 - own, *side = sides + own;
        for (int i = 0; i < 3; i++) {
            side[i] = side_of_plane(&m, other, other + 1, other + 2, own + i);
        }
        if (side[0] == side[1] && side[1] == side[2] && (side[0] || has_plane(&m, other))) {
            return !side[0] && meet_in_plane(&m, (corner_run){own, 3}, (corner_run){other, 3});
        }
    }
    for (int from = 0; from < MEETING_CORNERS; from++) {
        if (side_meets(&m, from, sides)) {
            return true;
        }
    }
    return false;
}
