/* A list of outlines, and the steps from one object's loose segments to its loops. */
#ifndef RP_QUERY_SECTION_OUTLINES_H
#define RP_QUERY_SECTION_OUTLINES_H

#include "base/host.h"
#include "query/visit.h"
#include <raypick/solid.h>

typedef struct rpi_keyed {
    double key;
    uint32_t item;
} rpi_keyed;

typedef struct rpi_outlines {
    rp_outline *outlines;
    struct rpi_stored_loop {
        size_t first_point, point_count;
        double length;
        bool closed;
    } * loops;
    rp_vec3 *points;
    uint32_t *primitives;
    size_t outline_count, loop_count, point_count;
} rpi_outlines;

struct rp_outline_list {
    rp_host host;
    /* A query fills `staged` and then swaps them, so that a failure leaves `held` whole. */
    rpi_outlines held, staged;

    /* The present object's segments, in its own space. Segment i runs from end 2i to end 2i + 1. */
    rp_vec3 *ends;
    uint32_t *primitives;
    uint32_t segment_count;

    /* Room that is kept for the next query. */
    uint32_t *welds; /* from rpi_weld */
    uint32_t *words;
    uint64_t *sums;
    rpi_keyed *objects, *keyed;
    rp_vec3 *corners;
    double *heights;
    struct rpi_swept_edge *swept;
};

/* ---- outline_list.c ---- */

/* By key, then by item. */
void rpi_sort_keyed(rpi_keyed *keyed, size_t count);

rp_status rpi_add_segment(rp_outline_list *list, rp_vec3 from, rp_vec3 to, uint32_t primitive);

/* Adds the segments of one object, and then calls rpi_add_outline. */
typedef rp_status rpi_outliner(rp_outline_list *list, uint32_t slot, const void *context);

/* Gives the list the outlines of the first `count` slots in its `objects`, whose keys are ids. */
rp_status rpi_outline_objects(rp_outline_list *list, uint32_t count, rpi_outliner *outline,
                              const void *context);

/* ---- weld.c ---- */

/* Gives each point, in `welds`, the first that it is one with. Equal points get the same. */
rp_status rpi_weld(rp_outline_list *list, const rp_vec3 *points, uint32_t count, double tolerance);

/* ---- loops.c ---- */

/* Joins the segments into loops. Unless there is none, that makes an outline. */
rp_status rpi_add_outline(rp_outline_list *list, const rp_scene *scene, uint32_t slot, double area);

/* ---- area.c ---- */

/* Of the part within `clip` of what the segments wind round. They lie in a plane of the world with
 * this normal, and their ends are welded. */
rp_status rpi_enclosed_area(rp_outline_list *list, const rpi_affine *placement, rp_vec3 normal,
                            const rpi_frustum *clip, double *area);

#endif
