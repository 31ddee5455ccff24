/* Picking measures the very lines and triangles that are drawn, so the two cannot disagree. */
#include "gizmo.h"

#include "aim.h"
#include "arguments.h"

/* A square is see-through, so a line that crosses it this near the cursor wins. */
#define THROUGH_SQUARE 2.0

typedef struct collector {
    rp_gizmo_vertex *vertices;
    size_t capacity, count;
    int corner_count;
} collector;

static void collect(void *context, const rp_gizmo_vertex *corners) {
    collector *c = context;
    for (int i = 0; i < c->corner_count; i++, c->count++) {
        if (c->count < c->capacity) {
            c->vertices[c->count] = corners[i];
        }
    }
}

static rp_status collect_all(const rp_gizmo *gizmo, const rp_camera *camera, collector c,
                             size_t *count) {
    if (!count || (c.capacity && !c.vertices)) {
        return RP_ERROR_NULL;
    }
    rpi_layout layout;
    RPI_TRY(rpi_ui_layout_init(&layout, gizmo, camera));
    rpi_ui_gizmo_trace(&layout, c.corner_count, collect, &c);
    *count = c.count;
    return RP_OK;
}

rp_status rp_gizmo_lines(const rp_gizmo *gizmo, const rp_camera *camera, rp_gizmo_vertex *vertices,
                         size_t capacity, size_t *count) {
    return collect_all(gizmo, camera, (collector){vertices, capacity, 0, 2}, count);
}

rp_status rp_gizmo_triangles(const rp_gizmo *gizmo, const rp_camera *camera,
                             rp_gizmo_vertex *vertices, size_t capacity, size_t *count) {
    return collect_all(gizmo, camera, (collector){vertices, capacity, 0, 3}, count);
}

typedef struct search {
    rp_vec2 cursor;
    double tolerance, nearest;
    uint32_t handle;
    const rpi_view *view; /* of a ray, which sees the gizmo from elsewhere than the eye; or NULL */
    rp_vec3 origin;       /* of that view */
} search;

/* False if one is behind the ray's origin. */
static bool find_corners(const search *s, const rp_gizmo_vertex *vertices, int count,
                         rp_vec2 *corners) {
    for (int i = 0; i < count; i++) {
        corners[i] = vertices[i].window;
        if (s->view &&
            !rpi_ui_view_project(s->view, vec3_sub(vertices[i].position, s->origin), &corners[i])) {
            return false;
        }
    }
    return true;
}

static double distance_to_segment(rp_vec2 p, rp_vec2 a, rp_vec2 b) {
    rp_vec2 side = {b.x - a.x, b.y - a.y};
    double along = (p.x - a.x) * side.x + (p.y - a.y) * side.y;
    double share = clamp_double(along / (side.x * side.x + side.y * side.y), 0, 1);
    return distance_2d(p, (rp_vec2){a.x + side.x * share, a.y + side.y * share});
}

/* Among equals the last wins, since it is drawn on top. */
static void offer(search *s, uint32_t handle, double distance) {
    double rank = handle & RPI_SQUARES ? max_double(distance, THROUGH_SQUARE) : distance;
    if (distance <= s->tolerance && rank <= s->nearest) {
        s->nearest = rank;
        s->handle = handle;
    }
}

static void measure_line(void *context, const rp_gizmo_vertex *ends) {
    search *s = context;
    rp_vec2 seen[2];
    if (find_corners(s, ends, 2, seen)) {
        offer(s, ends->handle, distance_to_segment(s->cursor, seen[0], seen[1]));
    }
}

static void measure_triangle(void *context, const rp_gizmo_vertex *corners) {
    search *s = context;
    rp_vec2 seen[3];
    if (!find_corners(s, corners, 3, seen)) {
        return;
    }
    rp_vec2 p = s->cursor;
    double distance = INFINITY;
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        rp_vec2 a = seen[i];
        rp_vec2 b = seen[(i + 1) % 3];
        double side = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        turns += (side > 0) - (side < 0);
        distance = min_double(distance_to_segment(p, a, b), distance);
    }
    offer(s, corners->handle, turns == 3 || turns == -3 ? 0 : distance);
}

static uint32_t find_handle(rpi_layout *layout, rp_vec2 cursor, const rpi_view *view) {
    search s = {cursor, layout->gizmo.tolerance, INFINITY, 0, view, layout->origin};
    layout->gizmo.highlight = 0; /* or the answer would depend on the last one */
    rpi_ui_gizmo_trace(layout, 2, measure_line, &s);
    rpi_ui_gizmo_trace(layout, 3, measure_triangle, &s);
    return s.handle;
}

rp_status rp_gizmo_pick(const rp_gizmo *gizmo, const rp_camera *camera, double x, double y,
                        uint32_t *handle) {
    if (!handle) {
        return RP_ERROR_NULL;
    }
    rpi_layout layout;
    RPI_TRY(rpi_ui_layout_init(&layout, gizmo, camera));
    if (!isfinite(x) || !isfinite(y)) {
        return RP_ERROR_POINT;
    }
    *handle = rpi_ui_in_viewport(camera, x, y) ? find_handle(&layout, (rp_vec2){x, y}, NULL) : 0;
    return RP_OK;
}

rp_status rp_gizmo_cast(const rp_gizmo *gizmo, const rp_camera *camera, const rp_ray *ray,
                        uint32_t *handle) {
    if (!handle) {
        return RP_ERROR_NULL;
    }
    rpi_layout layout;
    rpi_aim aim;
    rpi_view view;
    RPI_TRY(rpi_ui_layout_init(&layout, gizmo, camera));
    RPI_TRY(rpi_ui_aim_along(&aim, ray));
    rp_camera along = rpi_ui_aim_camera(&aim);
    RPI_TRY(rpi_ui_view_init(&view, &along, layout.origin));
    *handle = find_handle(&layout, aim.at, &view);
    return RP_OK;
}
