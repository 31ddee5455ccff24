/* Which solids hold a point, and the caps that clip planes make of them. */
#ifndef RP_QUERY_SOLID_SOLID_H
#define RP_QUERY_SOLID_SOLID_H

#include "geometry/closure.h"
#include "query/ray/search.h"
#include "query/visit.h"

/* ---- winding.c ---- */

/* Takes the slots of the solids that take part, blockers included, and whose boxes come within
 * `reach` of a point. */
void rpi_each_solid_near(const rpi_query *query, rpi_tier tier, rp_vec3 point, double reach,
                         rpi_number_taker *take, void *context);

/* These two take the slot of a solid, and no filter. */
bool rpi_solid_holds(const rp_scene *scene, uint32_t slot, rp_vec3 point);

/* Whether a ray's crossing of a plane is within it, and not at a crossing of its surface. */
bool rpi_solid_holds_crossing(const rp_scene *scene, uint32_t slot, const rp_ray *ray,
                              const rpi_crossing *crossing);

/* ---- inside.c ---- */

/* Asks the filter's callback about a whole object. */
bool rpi_accepts_object(const rpi_query *query, uint32_t slot, rp_vec3 position);

/* ---- caps.c ---- */

/* The plane of a cap, as a triangle that reaches well beyond an instance's bounds. Its `number` is
 * the plane's, and it lies a rounding within the kept side. False if the instance has no such cap.
 */
bool rpi_cap_triangle(rpi_primitive *triangle, const rpi_query *query, const rpi_instance *instance,
                      rp_vec3 origin, uint32_t plane);

/* Fills in a hit at a point of that triangle, but for its `distance`, `t` and `pixels`. False if
 * the point is outside the solid, or the filter takes it away. */
bool rpi_describe_cap(rp_hit *hit, const rpi_query *query, const rpi_primitive *triangle,
                      rp_vec3 position, rp_vec3 towards);

#endif
