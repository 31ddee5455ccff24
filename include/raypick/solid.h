/* Solids: what is closed, what lies inside it, and its outline where a plane cuts it. To pick the
 * cut itself, give any filter RP_CAP. */
#ifndef RAYPICK_SOLID_H
#define RAYPICK_SOLID_H

#include "filter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A mesh is solid when it is closed: by position, each side of its triangles is run through as
 * often one way as the other. Positions within four float steps of its largest coordinate are one.
 * Shapes are solid, but for the plane; heightfields, lines, points, custom shapes and NULL are not.
 *
 * The first call or query that needs to know reads the whole mesh, and the answer is remembered
 * until the mesh changes. Call this beforehand, on any thread, to spare a hover that wait. */
RP_API bool rp_geometry_is_solid(const rp_geometry *geometry);

/* ---- Inside ----
 *
 * A solid holds the points of its surface, and those that the surface winds round a number of times
 * other than zero. For a mesh that is decided exactly. A point that a clip plane cuts away is in
 * nothing. Culling, cutouts and priority play no part, blockers are left out, and `accept` is asked
 * about a whole object, with a hit of kind RP_HIT_NONE that has its object, tag and a position. */

/* Counts the solids that hold a point, and writes the lowest `capacity` of their ids, ascending.
 * With a capacity of 0, `objects` may be NULL. */
RP_API rp_status rp_inside(const rp_scene *scene, rp_vec3 point, const rp_filter *filter,
                           rp_id *objects, size_t capacity, size_t *count);

/* For each point the lowest id of a solid that holds it, or 0; on the scene's parallel_for. */
RP_API rp_status rp_inside_batch(const rp_scene *scene, const rp_vec3 *points, size_t count,
                                 const rp_filter *filter, rp_id *objects);

/* The distance that rp_nearest finds with nothing culled, made negative if a solid holds the point.
 * Where nothing is within `max_distance` (which may be INFINITY), it is that, with the same sign.
 */
RP_API rp_status rp_signed_distance(const rp_scene *scene, rp_vec3 point, double max_distance,
                                    const rp_filter *filter, double *distance);
RP_API rp_status rp_signed_distance_batch(const rp_scene *scene, const rp_vec3 *points,
                                          size_t count, double max_distance,
                                          const rp_filter *filter, double *distances);

/* ---- Outlines: sections, and the borders of open meshes ---- */

/* All the loops of one object. */
typedef struct rp_outline {
    uint32_t size;
    uint32_t solid; /* 1 if the object is */
    rp_id object;
    uint64_t tag;
    double length; /* world units, of all its loops */
    double area;   /* of a solid's section: less its holes, and overlaps count once; otherwise 0 */
    uint32_t first_loop, loop_count; /* for rp_outline_list_loop */
} rp_outline;

/* A polyline in world space. Its arrays are valid until the list's next query. */
typedef struct rp_loop {
    uint32_t size;
    uint32_t closed; /* 1 if its last point is joined to its first, which is not repeated */
    double length;
    size_t point_count;
    const rp_vec3 *points;
    /* For each point, the triangle (of a shape, the face) that the segment from there lies on, or
     * RP_NO_FACE on a cap. The last point of an open loop repeats the one before. */
    const uint32_t *primitives;
    void *reserved;
} rp_loop;

/* Reuse one list for many queries: it keeps its memory. */
typedef struct rp_outline_list rp_outline_list;

RP_API rp_status rp_outline_list_create(const rp_host *host, rp_outline_list **list);
RP_API void rp_outline_list_destroy(rp_outline_list *list);

/* Outlines come by ascending id, and an object with no loop and no area has none. */
RP_API size_t rp_outline_list_count(const rp_outline_list *list);

/* Start with RP_INIT. Past the end these are RP_ERROR_INDEX. */
RP_API rp_status rp_outline_list_get(const rp_outline_list *list, size_t index,
                                     rp_outline *outline);
RP_API rp_status rp_outline_list_loop(const rp_outline_list *list, size_t index, rp_loop *loop);

/* Where a plane cuts each surface. As a clip plane does, it keeps the side that its normal points
 * to, and a vertex on it counts as on that side. Seen from the other side, the loops of a solid
 * that faces outward run anticlockwise, and those of its holes clockwise. Those of an open mesh may
 * stay open. The filter acts as it does for rp_inside, and its clip planes cut loops and areas.
 * With RP_CAP, a solid's loops close along its caps. Round and custom shapes are cut as facets, and
 * an endless plane is left out. */
RP_API rp_status rp_section(const rp_scene *scene, rp_plane plane, const rp_filter *filter,
                            rp_outline_list *list);

/* Where the meshes of an object and all below it are open, hidden or not: the sides that keep them
 * from being solid, joined into loops. */
RP_API rp_status rp_find_borders(const rp_scene *scene, rp_id id, rp_outline_list *list);

#ifdef __cplusplus
}
#endif
#endif
