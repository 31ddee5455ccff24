/* The light that is left along a ray through Gaussian splats. The kernels find the leaves that it
 * meets, and code that all instruction sets share decides. */
#ifndef RP_QUERY_RAY_SPLATS_H
#define RP_QUERY_RAY_SPLATS_H

#include "query/ray/search.h"

/* After a search of the surfaces in its tier: offers the splat at which half the light is lost. If
 * the query's splats only hide, it drops a `best` that they hide instead. */
void rpi_search_splats(rpi_ray_search *search);

/* Whether less than a tenth of the light reaches a point of a tier, on a ray of unit direction. A
 * splat does not dim what is within the tolerance of where it acts, or of its centre. */
bool rpi_splats_hide(const rpi_query *query, const rp_ray *ray, rpi_tier tier, double t,
                     double tolerance);

/* ---- For the kernels ---- */

/* A search's ray in the space of one object. */
typedef struct rpi_splat_ray {
    const rpi_mesh *mesh;
    uint32_t slot;
    rpi_inverse inverse;
    rp_vec3 origin, direction;
    double speed; /* the power of two that the direction was divided by */
} rpi_splat_ray;

/* False if the object's placement leaves its splats no area. */
bool rpi_splat_ray_init(rpi_splat_ray *local, const rpi_ray_search *search, uint32_t slot);

void rpi_try_splats(rpi_ray_search *search, const rpi_splat_ray *local, rpi_run splats);

#endif
