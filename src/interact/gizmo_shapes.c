/* What each handle looks like. Points are in lengths of an axis, from the gizmo's origin. */
#include "gizmo.h"

#define SHAFT_START 0.2
#define CONE_START 0.8
#define CONE_RADIUS 0.065
#define SQUARE_START 0.25
#define SQUARE_END 0.5
#define DISC_RADIUS 0.08
#define CUBE_HALF 0.055
#define INNER_CUBE 0.64  /* where it shares its axis with an arrow */
#define INNER_STALK 0.45 /* shows which way that points, when it is off the arrow */
#define OUTER_CUBE 1.6   /* for uniform scale, where the centre is taken */

/* Within ten degrees of end-on or edge-on, a handle would be too touchy to drag. */
#define END_ON_COSINE 0.985
#define EDGE_ON_COSINE 0.174

#define ON_ARROW_COSINE 0.9999

/* A ring's far half is left out, but one that nearly faces the eye stays whole. */
#define RING_CUT 0.15

enum { CONE_SIDES = 16, RING_SIDES = 64, OPAQUE = 255, FAINT = 90 };

typedef struct pen {
    const rpi_layout *layout;
    const rpi_handle *handle;
    rp_vec3 axis, u, v; /* the handle's, and two more square to it */
    int corner_count;
    rpi_ui_emit *emit;
    void *context;
} pen;

static bool is_highlighted(const pen *p) {
    return (p->layout->gizmo.highlight & p->handle->bit) != 0;
}

/* Drops what is of the other kind, or reaches behind the eye. */
static void put(const pen *p, const rp_vec3 *points, int count, double light, uint8_t alpha) {
    static const uint8_t colours[][3] = {
        {235, 64, 72}, {96, 200, 56}, {56, 128, 250}, {232, 232, 232}, {255, 214, 40}};
    if (count != p->corner_count) {
        return;
    }
    const uint8_t *colour = colours[is_highlighted(p) ? RPI_SCREEN_AXIS + 1 : p->handle->axis];
    rp_gizmo_vertex corners[3];
    for (int i = 0; i < count; i++) {
        rp_vec3 point = vec3_scale(points[i], p->layout->unit);
        corners[i] =
            (rp_gizmo_vertex){.position = vec3_add(p->layout->origin, point),
                              .rgba = {(uint8_t)(colour[0] * light), (uint8_t)(colour[1] * light),
                                       (uint8_t)(colour[2] * light), alpha},
                              .handle = p->handle->bit};
        if (!rpi_ui_view_project(&p->layout->view, point, &corners[i].window)) {
            return;
        }
    }
    p->emit(p->context, corners);
}

static void line(const pen *p, rp_vec3 a, rp_vec3 b) {
    put(p, (rp_vec3[]){a, b}, 2, 1, OPAQUE);
}

/* A side of a convex solid. Only those that face the eye are kept, so no depth test is needed. */
static void facet(const pen *p, rp_vec3 inside, rp_vec3 a, rp_vec3 b, rp_vec3 c) {
    rp_vec3 normal = vec3_normalize(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    double outward = vec3_dot(normal, vec3_sub(a, inside)) < 0 ? -1 : 1;
    rp_vec3 sight = rpi_ui_view_sight(&p->layout->view, vec3_scale(a, p->layout->unit));
    double facing = -outward * vec3_dot(normal, sight);
    if (facing > 0) {
        put(p, (rp_vec3[]){a, b, c}, 3, 0.6 + 0.4 * min_double(facing, 1), OPAQUE);
    }
}

static rp_vec3 in_plane(const pen *p, double u, double v) {
    return vec3_along(vec3_scale(p->u, u), p->v, v);
}

static rp_vec3 on_circle(const pen *p, double radius, int corner, int sides) {
    double angle = 2 * RP_PI * (corner % sides) / sides;
    return in_plane(p, radius * cos(angle), radius * sin(angle));
}

static void arrow(const pen *p) {
    rp_vec3 base = vec3_scale(p->axis, CONE_START);
    rp_vec3 inside = vec3_scale(p->axis, (CONE_START + 1) / 2);
    line(p, vec3_scale(p->axis, SHAFT_START), base);
    for (int i = 0; i < CONE_SIDES; i++) {
        rp_vec3 a = vec3_add(base, on_circle(p, CONE_RADIUS, i, CONE_SIDES));
        rp_vec3 b = vec3_add(base, on_circle(p, CONE_RADIUS, i + 1, CONE_SIDES));
        facet(p, inside, a, b, p->axis);
        facet(p, inside, b, a, base);
    }
}

static void square(const pen *p) {
    rp_vec3 corners[] = {in_plane(p, SQUARE_START, SQUARE_START),
                         in_plane(p, SQUARE_END, SQUARE_START), in_plane(p, SQUARE_END, SQUARE_END),
                         in_plane(p, SQUARE_START, SQUARE_END)};
    for (int i = 0; i < 4; i++) {
        line(p, corners[i], corners[(i + 1) % 4]);
    }
    put(p, corners, 3, 1, FAINT);
    put(p, (rp_vec3[]){corners[0], corners[2], corners[3]}, 3, 1, FAINT);
}

static void disc(const pen *p) {
    for (int i = 0; i < CONE_SIDES; i++) {
        rp_vec3 corners[] = {on_circle(p, DISC_RADIUS, i, CONE_SIDES),
                             on_circle(p, DISC_RADIUS, i + 1, CONE_SIDES), vec3(0, 0, 0)};
        line(p, corners[0], corners[1]);
        put(p, corners, 3, 1, FAINT);
    }
}

static void ring(const pen *p) {
    double radius = rpi_ui_ring_radius(p->layout, p->handle);
    for (int i = 0; i < RING_SIDES; i++) {
        rp_vec3 a = on_circle(p, radius, i, RING_SIDES);
        rp_vec3 b = on_circle(p, radius, i + 1, RING_SIDES);
        double away = vec3_dot(vec3_add(a, b), p->layout->view.sight) / (2 * radius);
        if (away < RING_CUT || p->handle->axis == RPI_SCREEN_AXIS) {
            line(p, a, b);
        }
    }
}

static void cube(const pen *p, rp_vec3 centre) {
    const rp_vec3 *axes = p->layout->scale_axes;
    for (int side = 0; side < 6; side++) {
        rp_vec3 middle = vec3_along(centre, axes[side % 3], side < 3 ? CUBE_HALF : -CUBE_HALF);
        rp_vec3 u = vec3_scale(axes[(side + 1) % 3], CUBE_HALF);
        rp_vec3 v = vec3_scale(axes[(side + 2) % 3], CUBE_HALF);
        rp_vec3 low = vec3_sub(middle, vec3_add(u, v));
        rp_vec3 high = vec3_add(middle, vec3_add(u, v));
        facet(p, centre, low, vec3_add(middle, vec3_sub(u, v)), high);
        facet(p, centre, low, high, vec3_add(middle, vec3_sub(v, u)));
    }
}

/* The direction in the screen's plane that is drawn up and to the right. */
static rp_vec3 screen_diagonal(const rpi_view *view) {
    rp_vec3 point;
    rp_vec2 window = {view->origin.x + 1, view->origin.y - 1};
    bool found = rpi_ui_view_on_plane(view, window, view->forward, &point);
    return found ? vec3_normalize(point) : perpendicular(view->forward);
}

static void scale_handle(const pen *p) {
    const rpi_layout *layout = p->layout;
    if (p->handle->axis == RPI_SCREEN_AXIS) {
        double distance = scales_from_centre(layout) ? 0 : OUTER_CUBE;
        cube(p, vec3_scale(screen_diagonal(&layout->view), distance));
    } else if (layout->gizmo.handles & (uint32_t)RP_HANDLE_MOVE_X << p->handle->axis) {
        if (vec3_dot(p->axis, layout->axes[p->handle->axis]) < ON_ARROW_COSINE) {
            line(p, vec3_scale(p->axis, INNER_STALK), vec3_scale(p->axis, INNER_CUBE));
        }
        cube(p, vec3_scale(p->axis, INNER_CUBE));
    } else {
        line(p, vec3_scale(p->axis, SHAFT_START), vec3_scale(p->axis, 1 - CUBE_HALF));
        cube(p, vec3_scale(p->axis, 1 - CUBE_HALF));
    }
}

/* One that is held stays in sight, whatever its angle has become. */
static bool is_shown(const pen *p) {
    if (!(p->layout->gizmo.handles & p->handle->bit)) {
        return false;
    }
    if (is_highlighted(p) || p->handle->kind == RP_DRAG_TURN ||
        p->handle->axis == RPI_SCREEN_AXIS) {
        return true;
    }
    double cosine = fabs(vec3_dot(p->axis, p->layout->view.sight));
    return p->handle->kind == RP_DRAG_PLANE ? cosine > EDGE_ON_COSINE : cosine < END_ON_COSINE;
}

static void take_handle(pen *p, const rpi_handle *handle) {
    const rp_vec3 *axes = axes_of_handle(p->layout, handle);
    p->handle = handle;
    p->axis = axes[handle->axis];
    p->u = handle->axis == RPI_SCREEN_AXIS ? perpendicular(p->axis) : axes[(handle->axis + 1) % 3];
    p->v =
        handle->axis == RPI_SCREEN_AXIS ? vec3_cross(p->axis, p->u) : axes[(handle->axis + 2) % 3];
}

static double depth_of(const pen *p) {
    double middle = (SQUARE_START + SQUARE_END) / 2;
    rp_vec3 centre = p->handle->kind == RP_DRAG_PLANE   ? in_plane(p, middle, middle)
                     : p->handle->kind == RP_DRAG_SCALE ? vec3_scale(p->axis, INNER_CUBE)
                                                        : p->axis;
    return p->handle->axis == RPI_SCREEN_AXIS ? 0 : vec3_dot(centre, p->layout->view.sight);
}

void rpi_ui_gizmo_trace(const rpi_layout *layout, int corner_count, rpi_ui_emit *emit,
                        void *context) {
    static void (*const shapes[])(const pen *) = {[RP_DRAG_VIEW] = disc,
                                                  [RP_DRAG_AXIS] = arrow,
                                                  [RP_DRAG_PLANE] = square,
                                                  [RP_DRAG_TURN] = ring,
                                                  [RP_DRAG_SCALE] = scale_handle};
    if (!layout->view.origin.in_front) {
        return;
    }
    pen sorted[RPI_HANDLE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < RPI_HANDLE_COUNT; i++) {
        pen p = {.layout = layout, .corner_count = corner_count, .emit = emit, .context = context};
        take_handle(&p, &rpi_ui_handles[i]);
        if (is_shown(&p)) {
            size_t place = count++;
            for (; place > 0 && depth_of(&sorted[place - 1]) < depth_of(&p); place--) {
                sorted[place] = sorted[place - 1];
            }
            sorted[place] = p;
        }
    }
    for (size_t i = 0; i < count; i++) {
        shapes[sorted[i].handle->kind](&sorted[i]);
    }
}
