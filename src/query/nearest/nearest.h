/* The point of a scene that is nearest to a point in space. */
#ifndef RP_QUERY_NEAREST_NEAREST_H
#define RP_QUERY_NEAREST_NEAREST_H

#include "query/filter.h"

/* Its kind is none if nothing is within the distance. */
rp_hit rpi_nearest_to_point(const rpi_query *query, rp_vec3 point, double max_distance);

#endif
