/* What a selection with no camera selects by: a convex volume in space. */
#ifndef RP_QUERY_SELECT_VOLUME_H
#define RP_QUERY_SELECT_VOLUME_H

#include "query/visit.h"
#include "region/distance.h"
#include <raypick/select.h>

/* What lies within some planes and, unless its radius is negative, near a segment. */
typedef struct rpi_volume {
    const rpi_frustum *planes; /* the filter's among them */
    double radius;
    rp_vec3 end; /* of the segment, which starts at the planes' origin */
} rpi_volume;

/* It also fills in the planes, and points at them. */
rp_status rpi_volume_init(rpi_volume *volume, rpi_frustum *planes, const rpi_query *query,
                          const rp_volume *given);

/* For boxes within `bounds`, whose space `transform` takes to the volume's. */
void rpi_volume_enter(rpi_distance_frame *frame, const rpi_volume *volume,
                      const rpi_affine *transform, rp_box bounds);

/* Of boxes that the planes have culled: clears those that it surely misses, and returns those that
 * it surely holds. */
uint32_t rpi_volume_cull(const rpi_distance_frame *frame, const rpi_volume *volume,
                         rpi_boxes *boxes);

bool rpi_volume_holds(const rpi_volume *volume, rp_vec3 from_origin);
bool rpi_volume_encloses(const rpi_volume *volume, const rpi_primitive *primitive);

typedef struct rpi_sampling {
    bool (*test)(void *context, const rpi_primitive *primitive, rp_vec3 weights);
    void *context;
    bool finely; /* on screen at each pixel; or else a few points will do */
} rpi_sampling;

/* Whether some point of it in the volume passes a test; with NULL, whether there is any. */
bool rpi_volume_has_point(const rpi_volume *volume, const rpi_primitive *primitive,
                          const rpi_sampling *sampling);

#endif
