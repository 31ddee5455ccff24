/* Ranks a meshlet's triangles by their distance from a point, or along a ball's path. A box leaves
 * a triangle's distance unsure by the triangle's width. The supporting plane that faces from its
 * centroid leaves only the square of that, so far fewer of them need their own test. */
#ifndef RP_QUERY_NEAREST_SUPPORT_H
#define RP_QUERY_NEAREST_SUPPORT_H

#include "kernel/meshlet.h"
#include "query/filter.h"
#include "region/distance.h"

/* Ranks each box by how far along the frame's first axis a ball's centre is before the ball can
 * touch it, and clears those that it misses between `start` and the limit. */
void rpi_rank_by_ball(const rpi_distance_frame *frame, rpi_boxes *boxes, double radius,
                      double start, float limit);

/* These two return a bit for each triangle whose rank is within the limit. The ranks are those of
 * rpi_rank_by_distance and rpi_rank_by_ball. */
uint32_t rpi_rank_meshlet_by_distance(const rpi_distance_frame *frame, const rpi_mesh *mesh,
                                      uint32_t *record, float limit, float ranks[RPI_WIDTH]);
uint32_t rpi_rank_meshlet_by_ball(const rpi_distance_frame *frame, const rpi_mesh *mesh,
                                  uint32_t *record, double radius, float limit,
                                  float ranks[RPI_WIDTH]);

/* Starts to load all of the wanted children of a mesh's node, where most of them will be visited.
 */
static inline void rpi_prefetch_wanted(const rpi_instance *instance, const rpi_boxes *boxes,
                                       const rpi_node *node) {
    enum { LINE = 64, USUAL_MESHLET = 3 * LINE };
    if (!node || instance->slot == RPI_NONE || instance->geometry->bvh.run_length) {
        return;
    }
    const rpi_bvh *bvh = &instance->geometry->bvh;
    RPI_EACH_BIT(i, boxes->wanted) {
        uint32_t child = node->children[i];
        const char *first =
            child < RPI_LEAF ? (const void *)&bvh->nodes[child] : rpi_bvh_record(bvh, child);
        for (size_t at = LINE; at < (child < RPI_LEAF ? sizeof *node : USUAL_MESHLET); at += LINE) {
            rpi_prefetch(first + at);
        }
    }
}

#endif
