/* Ear clipping (Meisters, "Polygons have ears", 1975). Only a corner that is not convex can spoil
 * an ear, so those are kept in a k-d tree, and a clip changes only whether its neighbours are ears,
 * so those are queued. */
#include "io/mesh/triangulate.h"

#include "common/vec3.h"

#include <float.h>
#include <stdlib.h>

typedef struct flat_point {
    float xy[2];
    uint32_t corner;
} flat_point;

typedef struct ring_corner {
    flat_point point;
    uint32_t vertex, previous, next;
    bool clipped, queued;
} ring_corner;

typedef struct flat_box {
    float low[2], high[2];
} flat_box;

typedef struct ear_clipper {
    loader *load;
    ring_corner *ring;
    uint32_t count, left;
    uint32_t live; /* a corner that is not clipped */
    uint32_t *queue, queue_first, queue_count;
    flat_point *tree; /* each range's middle splits it, across the longer side of its cell */
    uint32_t tree_count;
    flat_box tree_box;
    uint32_t *out;
    uint64_t steps, step_limit;
} ear_clipper;

typedef struct ear_triangle {
    flat_point points[3];
    flat_box box;
} ear_triangle;

/* A range of the tree and the cell that holds it. */
typedef struct subtree {
    uint32_t first, count;
    flat_box cell;
} subtree;

/* More than the depth of a balanced tree of MAX_CONCAVE_CORNERS. */
enum { TREE_STACK = 32 };

static double turn(flat_point a, flat_point b, flat_point c) {
    return ((double)b.xy[0] - a.xy[0]) * ((double)c.xy[1] - a.xy[1]) -
           ((double)b.xy[1] - a.xy[1]) * ((double)c.xy[0] - a.xy[0]);
}

static bool same_place(flat_point a, flat_point b) {
    return a.xy[0] == b.xy[0] && a.xy[1] == b.xy[1];
}

static double turn_at(const ear_clipper *clipper, uint32_t corner) {
    const ring_corner *ring = clipper->ring;
    return turn(ring[ring[corner].previous].point, ring[corner].point,
                ring[ring[corner].next].point);
}

static flat_box box_around(const flat_point *points, uint32_t count) {
    flat_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            box.low[axis] = (float)min_double(points[i].xy[axis], box.low[axis]);
            box.high[axis] = (float)max_double(points[i].xy[axis], box.high[axis]);
        }
    }
    return box;
}

static int compare_on(const flat_point *a, const flat_point *b, int axis) {
    if (a->xy[axis] == b->xy[axis]) {
        axis = 1 - axis;
    }
    return (a->xy[axis] > b->xy[axis]) - (a->xy[axis] < b->xy[axis]);
}

static int compare_x(const void *a, const void *b) {
    return compare_on(a, b, 0);
}

static int compare_y(const void *a, const void *b) {
    return compare_on(a, b, 1);
}

static int longer_axis(flat_box box) {
    return (double)box.high[1] - box.low[1] > (double)box.high[0] - box.low[0];
}

/* Pushes the halves of `whole` that are not empty, and returns the new height of the stack. */
static int push_halves(const ear_clipper *clipper, subtree whole, subtree *stack, int height) {
    int axis = longer_axis(whole.cell);
    uint32_t half = whole.count / 2;
    subtree below = {whole.first, half, whole.cell};
    subtree above = {whole.first + half + 1, whole.count - half - 1, whole.cell};
    below.cell.high[axis] = above.cell.low[axis] = clipper->tree[whole.first + half].xy[axis];
    if (below.count) {
        stack[height++] = below;
    }
    if (above.count) {
        stack[height++] = above;
    }
    return height;
}

static void build_tree(ear_clipper *clipper) {
    for (uint32_t corner = 0; corner < clipper->count; corner++) {
        if (turn_at(clipper, corner) <= 0) {
            clipper->tree[clipper->tree_count++] = clipper->ring[corner].point;
        }
    }
    clipper->tree_box = box_around(clipper->tree, clipper->tree_count);
    subtree stack[TREE_STACK] = {{0, clipper->tree_count, clipper->tree_box}};
    for (int height = clipper->tree_count > 0; height > 0;) {
        subtree whole = stack[--height];
        qsort(clipper->tree + whole.first, whole.count, sizeof(flat_point),
              longer_axis(whole.cell) ? compare_y : compare_x);
        height = push_halves(clipper, whole, stack, height);
    }
}

static bool misses_cell(const ear_triangle *ear, flat_box cell) {
    for (int axis = 0; axis < 2; axis++) {
        if (ear->box.low[axis] > cell.high[axis] || ear->box.high[axis] < cell.low[axis]) {
            return true;
        }
    }
    for (int side = 0; side < 3; side++) {
        flat_point from = ear->points[side], to = ear->points[(side + 1) % 3];
        flat_point leftmost = {{to.xy[1] > from.xy[1] ? cell.low[0] : cell.high[0],
                                to.xy[0] > from.xy[0] ? cell.high[1] : cell.low[1]},
                               0};
        if (turn(from, to, leftmost) < 0) {
            return true;
        }
    }
    return false;
}

/* The far side of a cut to a hole repeats the ear's own corners, and spoils nothing. */
static bool spoils(const ear_clipper *clipper, const ear_triangle *ear, flat_point point) {
    for (int side = 0; side < 3; side++) {
        if (turn(ear->points[side], ear->points[(side + 1) % 3], point) < 0 ||
            same_place(ear->points[side], point)) {
            return false;
        }
    }
    return !clipper->ring[point.corner].clipped;
}

static void take_step(ear_clipper *clipper) {
    if (++clipper->steps % (1u << 22) == 0) {
        rpio_progress(clipper->load, 0);
    }
    if (clipper->steps > clipper->step_limit) {
        rpio_fail(clipper->load, 0, "a polygon of %u corners is too tangled to triangulate",
                  (unsigned)clipper->count);
    }
}

static bool is_empty(ear_clipper *clipper, const ear_triangle *ear) {
    subtree stack[TREE_STACK];
    stack[0] = (subtree){0, clipper->tree_count, clipper->tree_box};
    for (int height = clipper->tree_count > 0; height > 0;) {
        subtree whole = stack[--height];
        take_step(clipper);
        if (misses_cell(ear, whole.cell)) {
            continue;
        }
        if (spoils(clipper, ear, clipper->tree[whole.first + whole.count / 2])) {
            return false;
        }
        height = push_halves(clipper, whole, stack, height);
    }
    return true;
}

static ear_triangle triangle_at(const ear_clipper *clipper, uint32_t corner) {
    const ring_corner *ring = clipper->ring;
    ear_triangle ear = {.points = {ring[ring[corner].previous].point, ring[corner].point,
                                   ring[ring[corner].next].point}};
    ear.box = box_around(ear.points, 3);
    return ear;
}

/* A repeated corner, or the tip of a spike with no width. */
static bool is_redundant(const ear_clipper *clipper, uint32_t corner) {
    if (turn_at(clipper, corner) != 0) {
        return false;
    }
    ear_triangle ear = triangle_at(clipper, corner);
    const float *a = ear.points[0].xy, *b = ear.points[1].xy, *c = ear.points[2].xy;
    return ((double)b[0] - a[0]) * ((double)c[0] - b[0]) +
               ((double)b[1] - a[1]) * ((double)c[1] - b[1]) <=
           0;
}

static bool is_ear(ear_clipper *clipper, uint32_t corner) {
    take_step(clipper);
    if (turn_at(clipper, corner) <= 0) {
        return false;
    }
    ear_triangle ear = triangle_at(clipper, corner);
    return is_empty(clipper, &ear);
}

static void enqueue(ear_clipper *clipper, uint32_t corner) {
    if (!clipper->ring[corner].queued) {
        clipper->ring[corner].queued = true;
        clipper->queue[(clipper->queue_first + clipper->queue_count++) % clipper->count] = corner;
    }
}

static void clip(ear_clipper *clipper, uint32_t corner) {
    ring_corner *ring = clipper->ring;
    uint32_t previous = ring[corner].previous, next = ring[corner].next;
    *clipper->out++ = ring[previous].vertex;
    *clipper->out++ = ring[corner].vertex;
    *clipper->out++ = ring[next].vertex;
    ring[corner].clipped = true;
    ring[previous].next = next;
    ring[next].previous = previous;
    clipper->left--;
    clipper->live = next;
    enqueue(clipper, previous);
    enqueue(clipper, next);
}

/* Clips the redundant corners from `corner` on, until `patience` in a row are not. They hide which
 * way the outline turns, so none may be left when ears are looked for. */
static void clip_redundant(ear_clipper *clipper, uint32_t corner, uint32_t patience) {
    while (patience > 0 && clipper->left > 2) {
        if (is_redundant(clipper, corner)) {
            clip(clipper, corner);
            corner = clipper->ring[corner].previous;
            patience = patience < 2 ? 2 : patience + 1;
        } else {
            corner = clipper->ring[corner].next;
            patience--;
        }
    }
}

/* Tries every corner, and then those whose neighbours change. */
static void clip_ears(ear_clipper *clipper) {
    /* Every second corner comes first, which gives small triangles rather than one long fan. */
    for (uint32_t parity = 0; parity < 2; parity++) {
        for (uint32_t i = 0, corner = clipper->live; i < clipper->left; i++) {
            if (i % 2 != parity) {
                enqueue(clipper, corner);
            }
            corner = clipper->ring[corner].next;
        }
    }
    while (clipper->queue_count > 0 && clipper->left > 2) {
        uint32_t corner = clipper->queue[clipper->queue_first];
        clipper->queue_first = (clipper->queue_first + 1) % clipper->count;
        clipper->queue_count--;
        clipper->ring[corner].queued = false;
        if (!clipper->ring[corner].clipped && is_ear(clipper, corner)) {
            clip(clipper, corner);
            clip_redundant(clipper, clipper->ring[corner].previous, 2);
        }
    }
}

/* An outline that crosses itself runs out of ears, and has no inside to keep to. */
static void clip_remainder(ear_clipper *clipper, double whole_area) {
    double reversed_area = 0;
    while (clipper->left > 2) {
        reversed_area -= min_double(turn_at(clipper, clipper->live), 0);
        clip(clipper, clipper->live);
    }
    clipper->load->skipped.tangled_faces += reversed_area > 1e-6 * whole_area;
}

/* A bent polygon's outline is the one seen along its normal. A flat one's corners stay exact. */
static float3 onto_plane(float3 corner, float3 anchor, rp_vec3 unit) {
    rp_vec3 point = vec3_from_floats(corner.xyz), base = vec3_from_floats(anchor.xyz);
    double height = vec3_dot(vec3_sub(point, base), unit);
    double noise = 8 * FLT_EPSILON * (vec3_largest(point) + vec3_largest(base));
    rp_vec3 moved = vec3_along(point, unit, -height);
    return fabs(height) > noise && vec3_largest(moved) < FLT_MAX ? to_float3(moved) : corner;
}

/* Flattens the polygon along the axis nearest its normal, so that it runs anticlockwise. */
static void make_ring(ear_clipper *clipper, const float3 *positions, const uint32_t *fan,
                      rp_vec3 normal) {
    rp_vec3 size = vec3_abs(normal);
    int along = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    int first = (along + (vec3_at(normal, along) > 0 ? 1 : 2)) % 3, second = 3 - along - first;
    uint32_t count = clipper->count;
    rp_vec3 unit = vec3_normalize(normal);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = i < 2 ? fan[i] : fan[3 * (size_t)(i - 2) + 2];
        float3 flat = onto_plane(positions[vertex], positions[fan[0]], unit);
        const float *xyz = flat.xyz;
        clipper->ring[i] = (ring_corner){.point = {{xyz[first], xyz[second]}, i},
                                         .vertex = vertex,
                                         .previous = (i + count - 1) % count,
                                         .next = (i + 1) % count};
    }
}

static void clip_polygon(loader *load, const float3 *positions, uint32_t *triangles, uint32_t count,
                         rp_vec3 normal) {
    ear_clipper clipper = {.load = load, .count = count, .left = count, .out = triangles};
    clipper.step_limit = 20000000 + 500 * (uint64_t)count;
    clipper.ring = NEW(load, ring_corner, count);
    clipper.queue = NEW(load, uint32_t, count);
    clipper.tree = NEW(load, flat_point, count);
    make_ring(&clipper, positions, triangles, normal);
    clip_redundant(&clipper, 0, count);
    build_tree(&clipper);
    for (uint32_t before = 0; clipper.left > 2 && clipper.left != before;) {
        before = clipper.left;
        clip_ears(&clipper);
    }
    clip_remainder(&clipper, vec3_largest(normal));
    rpio_free(load, clipper.ring);
    rpio_free(load, clipper.queue);
    rpio_free(load, clipper.tree);
}

static rp_vec3 side_of(const float3 *positions, const uint32_t *triangle, int to) {
    return vec3_sub(vec3_from_floats(positions[triangle[to]].xyz),
                    vec3_from_floats(positions[triangle[0]].xyz));
}

static rp_vec3 area_of(const float3 *positions, const uint32_t *triangle) {
    return vec3_cross(side_of(positions, triangle, 1), side_of(positions, triangle, 2));
}

/* Corners that were in line before they were rounded do not count as a turn. */
static bool is_reversed(const float3 *positions, const uint32_t *triangle, rp_vec3 normal) {
    double area = vec3_dot(area_of(positions, triangle), normal);
    if (!(area < 0)) {
        return false;
    }
    double reach = max_double(vec3_length(side_of(positions, triangle, 1)),
                              vec3_length(side_of(positions, triangle, 2)));
    double magnitude = vec3_largest(vec3_from_floats(positions[triangle[0]].xyz)) + reach;
    return -area > FLT_EPSILON * magnitude * reach * vec3_length(normal);
}

void rpio_triangulate(loader *load, const float3 *positions, uint32_t *triangles,
                      size_t triangle_count) {
    rp_vec3 normal = vec3(0, 0, 0);
    for (size_t i = 0; i < triangle_count; i++) {
        normal = vec3_add(normal, area_of(positions, triangles + 3 * i));
    }
    /* Signed triangles add up to the polygon, so if none is reversed they cover it exactly. */
    bool fan_fits = true;
    for (size_t i = 0; i < triangle_count && fan_fits; i++) {
        fan_fits = !is_reversed(positions, triangles + 3 * i, normal);
    }
    if (fan_fits || !vec3_finite(normal)) {
        return;
    }
    if (triangle_count + 2 > MAX_CONCAVE_CORNERS) {
        rpio_fail(load, 0, "a concave polygon has more than %u corners", MAX_CONCAVE_CORNERS);
    }
    clip_polygon(load, positions, triangles, (uint32_t)triangle_count + 2, normal);
}
