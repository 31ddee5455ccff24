/* The formulas of crossing.h again, with no rounding. They are slow, and seldom reached. */
#ifndef RP_EXACT_PREDICATES_H
#define RP_EXACT_PREDICATES_H

#include "exact/crossing.h"

/* Ignores the ray's limits. */
bool rpi_exact_cross(const rp_ray *ray, const rpi_triangle *triangle, rpi_crossing *crossing);

/* Sets t and `against` in a crossing that refers to a plane. False if the ray runs along that. */
bool rpi_exact_cross_plane(const rp_ray *ray, rpi_crossing *crossing);

double rpi_exact_height(rp_plane plane, const rpi_affine *placement, rp_vec3 local);
/* The signs of direction x (the side from a corner to the next), which are how that side's edge
 * function changes as the ray's origin moves along each axis. */
void rpi_exact_side_slopes(const rp_ray *ray, const rpi_triangle *triangle, int side, int signs[3]);

int rpi_exact_order(const rp_ray *ray, rpi_ray_point a, rpi_ray_point b);
int rpi_exact_side(const rp_ray *ray, rpi_ray_point point, rp_plane plane);
int rpi_exact_determinant_sign(const rpi_affine *transform);
bool rpi_exact_has_area(const rpi_triangle *triangle);

#endif
