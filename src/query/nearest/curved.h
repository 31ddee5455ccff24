#ifndef RP_QUERY_NEAREST_CURVED_H
#define RP_QUERY_NEAREST_CURVED_H

#include "query/visit.h"

/* The point of the visitor's present round, endless or custom shape that is nearest to its origin.
 */
bool rpi_nearest_on_curved(const rpi_visitor *visitor, rp_hit *hit);

#endif
