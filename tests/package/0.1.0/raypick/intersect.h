/* One ray against one shape, with no scene. Each gives the first hit within the ray's limits. */
#ifndef RAYPICK_INTERSECT_H
#define RAYPICK_INTERSECT_H

#include "hit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From inside, these two hit the back of the surface. */
RP_API rp_status rp_ray_box(const rp_ray *ray, rp_box box, rp_hit *hit);
RP_API rp_status rp_ray_sphere(const rp_ray *ray, rp_vec3 centre, double radius, rp_hit *hit);

/* A ray that lies in the plane misses it. */
RP_API rp_status rp_ray_plane(const rp_ray *ray, rp_plane plane, rp_hit *hit);

/* Exact, as in a scene. */
RP_API rp_status rp_ray_triangle(const rp_ray *ray, rp_vec3 a, rp_vec3 b, rp_vec3 c, rp_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
