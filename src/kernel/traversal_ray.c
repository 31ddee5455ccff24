#include "kernel/traversal_ray.h"

rpi_ray_setup rpi_find_start(rpi_ray_start *start, const rpi_local_ray *local, double t_min,
                             const rpi_aabb *bounds) {
    const double greatest_speed = 0x1p500; /* so that its square is finite */
    start->speed = rpi_power_of_two_below(vec3_largest(local->direction));
    start->pace = 1 / start->speed;
    if (!(rpi_aabb_suits_floats(bounds) && local->direction_error < start->speed / 4 &&
          start->speed < greatest_speed && start->pace < greatest_speed)) {
        return rpi_aabb_is_empty(bounds) ? RPI_RAY_MISSES : RPI_RAY_UNFIT;
    }
    rp_box box = rpi_aabb_box(bounds);
    rp_vec3 to_centre = vec3_sub(rpi_box_centre(box), local->origin);
    double size = vec3_largest(vec3_sub(box.max, box.min));
    start->reach = 2 * (vec3_largest(to_centre) + size + local->origin_error);
    start->drift = local->origin_error + RPI_DOUBLE_ROUNDINGS * vec3_largest(local->origin) +
                   start->reach * (local->direction_error * start->pace + RPI_DOUBLE_ROUNDINGS);

    /* The corners are within 0.87 size of the centre, so nothing in the bounds comes before the
     * nearest approach by more than a size. */
    double approach =
        vec3_dot(to_centre, local->direction) / vec3_dot(local->direction, local->direction);
    start->t = max_double(approach - (size + 4 * start->drift) * start->pace, t_min);
    start->drift = 1.001 * start->drift + 4 * RPI_LEAST_SLOPE * size + RPI_LEAST_PAD;
    return start->drift < RPI_LARGEST_COORDINATE / 16 ? RPI_RAY_READY : RPI_RAY_UNFIT;
}

rpi_ray_setup rpi_set_up_far_ray(rpi_traversal_ray *ray, const rpi_local_ray *local, double t_min,
                                 const rpi_aabb *bounds) {
    rpi_ray_start start;
    rpi_ray_setup setup = rpi_find_start(&start, local, t_min, bounds);
    if (setup != RPI_RAY_READY) {
        *ray = (rpi_traversal_ray){.limit = -1};
        return setup;
    }
    float4 origin = rpi_narrowed(vec3_along(local->origin, local->direction, start.t));
    float4 away = float4_max(float4_sub(origin, float4_load(bounds->low)),
                             float4_sub(float4_load(bounds->high), origin));
    rpi_set_ray(ray, origin, rpi_narrowed(vec3_scale(local->direction, start.pace)),
                float4_splat((float)start.drift), float4_first(float4_greatest(away)));
    ray->t_start = start.t;
    ray->speed = start.speed;
    ray->limit = -1;
    return rpi_start_is_near(origin) ? RPI_RAY_READY : RPI_RAY_MISSES;
}
