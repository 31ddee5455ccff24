/* What the measuring tool takes a cursor to mean. Each side of a hole's rim has two ends, and ends
 * outrank centres, so it looks for an arc first. */
#include "common/vec3.h"
#include "viewer/draw/parts.h"
#include "viewer/window/session.h"

/* Window units: how far from its rim a cursor in a hole still means the hole. */
static const double HOLE_REACH = 120;

/* In radii. The flat sides of a round wall lie within its circle, the more so the fewer they are.
 */
static const double WALL_INNER = 0.8, ROUNDING = 1e-3;
static const double WALL_SLANT = 0.05; /* the cosine between its normal and the axis */

static double distance_from_axis(const rp_hit *centre, rp_vec3 point) {
    return vec3_length(vec3_cross(vec3_sub(point, centre->position), centre->normal));
}

/* On the circle's wall, or looking in through the circle. Its normal is turned to the camera. */
static bool is_in_hole(const rp_ray *ray, const rp_hit *under, const rp_hit *centre,
                       double radius) {
    double out = distance_from_axis(centre, under->position) / radius;
    if (under->object == centre->object &&
        fabs(vec3_dot(under->normal, centre->normal)) < WALL_SLANT && out > WALL_INNER &&
        out < 1 + ROUNDING) {
        return true;
    }
    double t = vec3_dot(vec3_sub(centre->position, ray->origin), centre->normal) /
               vec3_dot(ray->direction, centre->normal);
    double depth = vec3_dot(vec3_sub(centre->position, under->position), centre->normal);
    return distance_from_axis(centre, vec3_along(ray->origin, ray->direction, t)) < radius &&
           (!under->object || depth > ROUNDING * radius);
}

/* If the cursor means an arc, changes the snap to one that finds its centre. */
static bool aim_at_centre(const session *view, rp_vec2 at, rp_snap_options *snap) {
    rp_camera camera = session_camera(view);
    rp_filter filter = options_filter(&view->options);
    rp_snap_options arcs = *snap;
    arcs.flags =
        (snap->flags & RP_SNAP_CREASES_ONLY) | RP_SNAP_CENTERS | RP_SNAP_EDGES | RP_SNAP_FEATURES;
    rp_hit nearby = RP_INIT(rp_hit), centre = nearby;
    rp_feature rim = RP_INIT(rp_feature);
    rp_ray ray;
    rp_snap(view->world->scene, &camera, at.x, at.y, &arcs, &filter, &nearby);
    bool found = nearby.kind == RP_HIT_CENTER;
    if (!found && nearby.kind != RP_HIT_EDGE && nearby.kind != RP_HIT_LINE &&
        nearby.kind != RP_HIT_POINT) {
        arcs.radius = max_double(arcs.radius, HOLE_REACH);
        rp_snap_feature(view->world->scene, &camera, at.x, at.y, &arcs, &filter, &centre, &rim);
        found = centre.kind == RP_HIT_CENTER && rp_camera_ray(&camera, at.x, at.y, &ray) == RP_OK &&
                is_in_hole(&ray, &nearby, &centre, rim.radius);
    }
    *snap = found ? arcs : *snap;
    return found;
}

void measure_adjust_pick(const session *view, rp_vec2 at, app_options *options) {
    const measure_state *state = &view->measure;
    rp_snap_options *snap = &options->snap;
    options->all = false;
    options->within_radius = true;
    snap->size = sizeof *snap;
    snap->radius = view->options.given[FLAG_RADIUS] ? snap->radius : SNAP_RADIUS;
    if (view->options.given[FLAG_SNAP]) {
        return;
    }
    snap->flags |= RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_EDGES;
    /* Features are found by walking from side to side, which needs the index. */
    if (!state->by_triangles && view->index_was_built && !aim_at_centre(view, at, snap)) {
        snap->flags |= RP_SNAP_FEATURES | RP_SNAP_INTERSECTIONS;
        if (state->end_count == 1) {
            snap->flags |= RP_SNAP_PERPENDICULARS;
            snap->from = measured_now(view, &state->ends[0]).hit.position;
        }
    }
}
