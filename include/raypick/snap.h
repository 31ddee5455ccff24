/* What is near the cursor on screen, or near a point in space. */
#ifndef RAYPICK_SNAP_H
#define RAYPICK_SNAP_H

#include "camera.h"
#include "filter.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RP_SNAP_VERTICES = 1 << 16,
    RP_SNAP_MIDPOINTS = 1 << 17,
    RP_SNAP_EDGES = 1 << 18,
    /* An edge is only a border, or a side whose faces' normals differ by more than crease_angle.
     * Faces meet where the ends of a side have equal positions, welded or not. */
    RP_SNAP_CREASES_ONLY = 1 << 19,

    /* See the part, and not its triangles. A feature edge is a longest straight run of creases, of
     * line segments or of a cap's outline, through corners at which just two end. Vertices are then
     * only the ends of those, midpoints their middles, and edges themselves. Faces also meet at
     * T-junctions. A crease_angle of 0 means 30 degrees, unless RP_SNAP_CREASES_ONLY is set too.
     * The three flags below imply this one. */
    RP_SNAP_FEATURES = 1 << 20,
    /* If the nearest edge or line is part of an arc, the hit moves to its centre, visible or not,
     * and its normal is the axis, turned to the camera. An arc is five or more corners that turn
     * one way and lie on a circle, to a thousandth of its radius and a hundredth of the shortest
     * side. */
    RP_SNAP_CENTERS = 1 << 21,
    /* At priority 1: where a feature edge meets another in space, unless both end there, or where
     * it meets a face of another object that it does not lie in. */
    RP_SNAP_INTERSECTIONS = 1 << 22,
    /* At priority 1: the foot of the perpendicular from `from`, if it is on a feature edge. */
    RP_SNAP_PERPENDICULARS = 1 << 23
};

/* NULL means no flags and a radius of 0. */
typedef struct rp_snap_options {
    uint32_t size;
    uint32_t flags;
    double radius;       /* window units */
    double crease_angle; /* radians, from 0 to pi */
    rp_vec3 from;        /* world space */
} rp_snap_options;

/* A pick with a tolerance. Of what is visible within the radius it takes, in falling priority:
 *   1. points, and the vertices and midpoints that the flags ask for;
 *   2. lines, and edges if the flags ask, each at its nearest visible point;
 *   3. the face under the cursor, else the face nearest to it on screen.
 * Within a priority the fewest pixels win, then the least distance, then the lowest id and
 * element. Pixels count from the rim of a point or line that has a size. Such a point
 * hides the points whose centres it covers and that lie more than its width behind it.
 *
 * Outside the viewport it misses. The outline of a round or custom shape, of a cutout or of a
 * blocker is found by a search, which may pass over what is thinner than a pixel. */
RP_API rp_status rp_snap(const rp_scene *scene, const rp_camera *camera, double x, double y,
                         const rp_snap_options *options, const rp_filter *filter, rp_hit *hit);

/* The feature edge that a hit came from. A hit names the primitive and the side that it was found
 * on, or on a cap's outline it is numbered like the cap, with RP_NO_FACE. */
typedef struct rp_feature {
    uint32_t size;
    uint32_t reserved; /* 0 */
    rp_vec3 ends[2];   /* world space */
    double length;
    rp_vec3 on_edge; /* the hit's position; of a centre, the point that its `pixels` are of */
    double radius;   /* of a centre's circle */
    rp_id other;     /* of an intersection, the object that the edge meets */
} rp_feature;

/* rp_snap, with that as well unless `feature` is NULL. It is all zeros for a vertex, a point, a
 * face or a miss, and where no flag asks for features. Build indexes first, and edge tables for
 * speed. */
RP_API rp_status rp_snap_feature(const rp_scene *scene, const rp_camera *camera, double x, double y,
                                 const rp_snap_options *options, const rp_filter *filter,
                                 rp_hit *hit, rp_feature *feature);

/* The point of the scene nearest to `point`, within `max_distance` (which may be INFINITY).
 * It may be on a face, a line or a point, and nothing hides it. The hit's `distance` and `front`
 * are as seen from `point`. On a stretched or cut round shape, or a custom one, it is found by a
 * search and may not be the very nearest. */
RP_API rp_status rp_nearest(const rp_scene *scene, rp_vec3 point, double max_distance,
                            const rp_filter *filter, rp_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
