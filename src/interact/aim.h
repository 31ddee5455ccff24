/* Where a pointer points: at a window point, or along a ray. A ray is given a camera that looks
 * along it, so that what works in window units serves rays too. */
#ifndef RP_INTERACT_AIM_H
#define RP_INTERACT_AIM_H

#include "view.h"

typedef struct rpi_aim {
    bool is_ray;
    rp_vec2 at; /* for a ray, where its camera draws it */
    rp_ray ray;
    rp_vec3 up;   /* of its camera */
    double reach; /* how far along the ray lies what it holds; 0 for nothing */
} rpi_aim;

static inline rpi_aim aim_at(double x, double y) {
    return (rpi_aim){.at = {x, y}};
}

/* Checks the ray. It is drawn at (0, 0). */
rp_status rpi_ui_aim_along(rpi_aim *aim, const rp_ray *ray);

/* For a ray. */
rp_camera rpi_ui_aim_camera(const rpi_aim *aim);

/* Takes a ray's aim to another ray without rolling its camera. `at` travels as a cursor would, so
 * that what the ray held is still drawn in the same place. */
rp_status rpi_ui_aim_swing(rpi_aim *aim, const rp_ray *ray);

/* In window units: how far the second is off what the first holds. */
double rpi_ui_aim_distance(const rpi_aim *from, const rpi_aim *to);

#endif
