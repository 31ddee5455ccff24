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
    RP_SNAP_CREASES_ONLY = 1 << 19
};

/* NULL means no flags and a radius of 0. */
typedef struct rp_snap_options {
    uint32_t size;
    uint32_t flags;
    double radius;       /* window units */
    double crease_angle; /* radians, from 0 to pi */
} rp_snap_options;

/* A pick with a tolerance. Of what is visible within the radius it takes, in falling priority:
 *   1. points, and the vertices and midpoints that the flags ask for;
 *   2. lines, and edges if the flags ask, each at its nearest visible point;
 *   3. the face under the cursor, else the face nearest to it on screen.
 * Within a priority the fewest pixels win, then the least distance, then the lowest id and
 * element. Pixels count from the rim of a point or line that has a pixel_size. Such a point
 * hides the points whose centres it covers and that lie more than its width behind it.
 *
 * Outside the viewport it misses. The outline of a round or custom shape, of a cutout or of a
 * blocker is found by a search, which may pass over what is thinner than a pixel. */
RP_API rp_status rp_snap(const rp_scene *scene, const rp_camera *camera, double x, double y,
                         const rp_snap_options *options, const rp_filter *filter, rp_hit *hit);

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
