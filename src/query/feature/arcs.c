/* Finds the circle that a run of corners lies on. The fit is Kasa's ("A circle fitting procedure
 * and its error analysis", 1976), in the plane of the corners' area vector. */
#include "query/feature/feature.h"
#include "region/distance.h"

enum {
    FEWEST_ARC_CORNERS = 5,
    /* On each side of the first edge. So many settle the circle, and more would only cost time. */
    MOST_ARC_CORNERS = 128
};

/* How far a corner may be from the circle. */
#define ARC_SHARE_OF_RADIUS 0.001
#define ARC_SHARE_OF_SIDE 0.01

/* The corners that are known of a chain, around the edge between the middle two. */
typedef struct corner_chain {
    const rpi_creases *creases;
    rp_vec3 origin;
    rpi_edge_end ends[2];
    int period;    /* its number of corners, once it is known to be closed; else 0 */
    int bounds[2]; /* the first and the last that are known */
    rp_vec3 points[2 * MOST_ARC_CORNERS]; /* in the world, less the origin's place */
} corner_chain;

typedef struct fitted_arc {
    int bounds[2];
    rpi_circle circle;
    double worst, shortest, length; /* a corner's distance from the circle; of its sides */
} fitted_arc;

static rp_vec3 chain_point(const corner_chain *chain, rp_vec3 local) {
    return rpi_affine_direction(&chain->creases->instance->placement,
                                vec3_sub(local, chain->origin));
}

/* Follows the chain until it has this corner, if it can. */
static bool reach_corner(corner_chain *chain, int index) {
    int way = index > chain->bounds[1];
    while (index < chain->bounds[0] || index > chain->bounds[1]) {
        if (index < 0 || index >= 2 * MOST_ARC_CORNERS || !chain->ends[way].goes_on) {
            return false;
        }
        int added = chain->bounds[way] += way ? 1 : -1;
        if (chain->period) {
            chain->points[added] =
                chain->points[way ? added - chain->period : added + chain->period];
            continue;
        }
        chain->ends[way] = rpi_next_edge_end(chain->creases, &chain->ends[way]);
        chain->points[added] = chain_point(chain, chain->ends[way].at);
        if (vec3_equal(chain->ends[0].at, chain->ends[1].at)) {
            chain->period = chain->bounds[1] - chain->bounds[0];
        }
    }
    return true;
}

/* ---- Circles ---- */

/* Its axis is the one that the points go round anticlockwise. */
static rpi_circle fit_circle(const rp_vec3 *points, int count) {
    rp_vec3 mean = {0, 0, 0}, area = {0, 0, 0}, axes[3];
    for (int i = 0; i < count; i++) {
        mean = vec3_along(mean, points[i], 1.0 / count);
    }
    for (int i = 0; i < count; i++) {
        area = vec3_add(
            area, vec3_cross(vec3_sub(points[i], mean), vec3_sub(points[(i + 1) % count], mean)));
    }
    rpi_axes_along(area, axes);
    double xx = 0, xy = 0, yy = 0, xs = 0, ys = 0;
    for (int i = 0; i < count; i++) {
        rp_vec3 offset = vec3_sub(points[i], mean);
        double x = vec3_dot(offset, axes[1]), y = vec3_dot(offset, axes[2]);
        xx += x * x;
        xy += x * y;
        yy += y * y;
        xs += x * (x * x + y * y) / 2;
        ys += y * (x * x + y * y) / 2;
    }
    double determinant = xx * yy - xy * xy;
    double x = (xs * yy - ys * xy) / determinant, y = (ys * xx - xs * xy) / determinant;
    return (rpi_circle){vec3_along(vec3_along(mean, axes[1], x), axes[2], y), axes[0],
                        sqrt(x * x + y * y + (xx + yy) / count)};
}

static double distance_from_circle(const rpi_circle *circle, rp_vec3 point) {
    rp_vec3 offset = vec3_sub(point, circle->centre);
    double height = vec3_dot(offset, circle->axis);
    return vec3_length(
        vec3(vec3_length(vec3_along(offset, circle->axis, -height)) - circle->radius, height, 0));
}

/* ---- Arcs ---- */

static bool is_round_enough(const fitted_arc *arc) {
    return arc->worst <= min_double(ARC_SHARE_OF_RADIUS * arc->circle.radius,
                                    ARC_SHARE_OF_SIDE * arc->shortest) &&
           arc->length < 2 * RP_PI * arc->circle.radius;
}

static bool turns_with_circle(const fitted_arc *arc, const rp_vec3 *corner) {
    return vec3_dot(vec3_cross(vec3_sub(corner[0], corner[-1]), vec3_sub(corner[1], corner[0])),
                    arc->circle.axis) > 0;
}

static void add_arc_side(fitted_arc *arc, const rp_vec3 ends[2]) {
    double length = vec3_length(vec3_sub(ends[1], ends[0]));
    arc->shortest = min_double(length, arc->shortest);
    arc->length += length;
}

/* Whether a new corner is one that the run has already, since the chain is closed. */
static bool closes_arc(const fitted_arc *arc, rp_vec3 point, rp_vec3 other_end) {
    return rpi_is_near(point, other_end, ARC_SHARE_OF_SIDE * arc->shortest);
}

static bool fit_arc(const corner_chain *chain, int first, int last, fitted_arc *arc) {
    const rp_vec3 *points = chain->points;
    *arc =
        (fitted_arc){{first, last}, fit_circle(points + first, last - first + 1), 0, INFINITY, 0};
    bool turns = true;
    for (int i = first; i <= last; i++) {
        arc->worst = max_double(arc->worst, distance_from_circle(&arc->circle, points[i]));
        turns &= i == first || i == last || turns_with_circle(arc, &points[i]);
        if (i < last) {
            add_arc_side(arc, &points[i]);
        }
    }
    return turns && is_round_enough(arc) && !closes_arc(arc, points[first], points[last]);
}

/* By one corner, before its first or after its last. It is fitted anew only if it has to be. */
static bool extend_arc(corner_chain *chain, fitted_arc *arc, int way) {
    fitted_arc longer = *arc;
    int index = longer.bounds[way] += way ? 1 : -1;
    if (!reach_corner(chain, index) ||
        closes_arc(arc, chain->points[index], chain->points[arc->bounds[!way]])) {
        return false;
    }
    longer.worst = max_double(arc->worst, distance_from_circle(&arc->circle, chain->points[index]));
    add_arc_side(&longer, &chain->points[index - way]);
    bool fits =
        (is_round_enough(&longer) && turns_with_circle(arc, &chain->points[arc->bounds[way]])) ||
        fit_arc(chain, longer.bounds[0], longer.bounds[1], &longer);
    *arc = fits ? longer : *arc;
    return fits;
}

static void extend_arc_fully(corner_chain *chain, fitted_arc *arc) {
    for (bool goes[2] = {true, true}; goes[0] || goes[1];) {
        goes[0] = goes[0] && extend_arc(chain, arc, 0);
        goes[1] = goes[1] && extend_arc(chain, arc, 1);
    }
    arc->circle = fit_circle(chain->points + arc->bounds[0], arc->bounds[1] - arc->bounds[0] + 1);
}

/* Any arc that has the edge also has one of the four shortest runs that do. */
static bool find_arc_of_edge(const rpi_creases *creases, const rpi_feature_edge *edge,
                             rpi_circle *circle) {
    corner_chain chain;
    chain.creases = creases;
    chain.period = 0;
    chain.origin = edge->ends[0].at;
    for (int way = 0; way < 2; way++) {
        chain.ends[way] = edge->ends[way];
        chain.bounds[way] = MOST_ARC_CORNERS - 1 + way;
        chain.points[chain.bounds[way]] = chain_point(&chain, edge->ends[way].at);
    }
    fitted_arc best = {.bounds = {0, 0}}, arc;
    for (int last = MOST_ARC_CORNERS; last < MOST_ARC_CORNERS + FEWEST_ARC_CORNERS - 1; last++) {
        int first = last - FEWEST_ARC_CORNERS + 1;
        if (last > best.bounds[1] && reach_corner(&chain, first) && reach_corner(&chain, last) &&
            fit_arc(&chain, first, last, &arc)) {
            extend_arc_fully(&chain, &arc);
            best = arc.bounds[1] - arc.bounds[0] > best.bounds[1] - best.bounds[0] ? arc : best;
        }
    }
    *circle = best.circle;
    circle->centre =
        vec3_add(circle->centre, rpi_affine_point(&creases->instance->placement, chain.origin));
    return best.bounds[1] > 0;
}

/* Where two like arcs turn opposite ways, as in an ogee, the last side of one and the first of the
 * other are one feature edge. Each arc then ends within it. */
bool rpi_find_arc(const rpi_creases *creases, const rpi_feature_edge *edge, const rpi_piece *piece,
                  rpi_circle *circle) {
    rpi_feature_edge part = *edge;
    int shared = 0;
    for (int way = 0; way < 2; way++) {
        for (int end = 0; end < 2; end++) {
            if (rpi_is_near(edge->ends[way].at, piece->ends[end], edge->tolerance)) {
                part.ends[!way] = (rpi_edge_end){.at = piece->ends[!end]};
                shared++;
            }
        }
    }
    return find_arc_of_edge(creases, edge, circle) ||
           (shared == 1 && find_arc_of_edge(creases, &part, circle));
}
