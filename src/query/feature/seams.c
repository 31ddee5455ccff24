/* Where two caps of a solid meet: the stretches of a line that lie inside it. */
#include "query/feature/feature.h"
#include "query/solid/solid.h"

/* Moved in by its rounding, so that what lies on it is not cut away. */
static rp_plane plane_of_seam(const rpi_creases *creases, uint32_t clip) {
    double slack;
    rp_plane plane = rpi_local_clip_plane(creases, clip, &slack);
    double length = vec3_length(plane.normal);
    return (rp_plane){vec3_divide(plane.normal, length), (plane.offset - slack) / length};
}

/* In object space, with limits that hold the instance and that the other planes keep. */
static bool line_of_seam(const rpi_creases *creases, uint32_t other, rp_ray *line) {
    rp_plane a = plane_of_seam(creases, creases->cap), b = plane_of_seam(creases, other);
    rp_box bounds = rpi_geometry_bounds(creases->instance->geometry);
    rp_vec3 centre = rpi_box_centre(bounds), along = vec3_cross(a.normal, b.normal);
    rp_vec3 heights = vec3_sub(vec3_scale(a.normal, rpi_plane_at(b, centre)),
                               vec3_scale(b.normal, rpi_plane_at(a, centre)));
    double reach = 2 * vec3_length(rpi_box_half(bounds));
    *line =
        (rp_ray){vec3_add(centre, vec3_divide(vec3_cross(heights, along), vec3_dot(along, along))),
                 vec3_normalize(along), -reach, reach};
    for (uint32_t clip = 0; clip < creases->query->filter.clip_count; clip++) {
        rp_plane plane = plane_of_seam(creases, clip);
        double height = rpi_plane_at(plane, line->origin),
               slope = vec3_dot(plane.normal, line->direction);
        if (clip == creases->cap || clip == other || (slope == 0 && height >= 0)) {
            continue;
        }
        if (slope > 0) {
            line->t_min = max_double(-height / slope, line->t_min);
        } else {
            line->t_max = min_double(slope < 0 ? -height / slope : -INFINITY, line->t_max);
        }
    }
    return rpi_is_near(line->origin, centre, reach) && line->t_min < line->t_max;
}

static bool is_wanted_seam(const rpi_piece_search *search, rpi_primitive *segment,
                           const rp_ray *line, double from, double to) {
    segment->local[0] = vec3_along(line->origin, line->direction, from);
    segment->local[1] = segment->local[2] = vec3_along(line->origin, line->direction, to);
    return rpi_primitive_place(segment) &&
           search->wants(search, segment->corners[0], segment->corners[1]);
}

static void take_seams_along(const rpi_piece_search *search, const rpi_creases *creases,
                             const rp_ray *line) {
    const rpi_instance *instance = creases->instance;
    const rpi_query unfiltered = {.scene = creases->query->scene};
    rpi_primitive segment = {instance, creases->cap, .corner_count = 2};
    rpi_ray_search crossings;
    crossings.ray =
        (rp_ray){rpi_affine_point(&instance->placement, line->origin),
                 rpi_affine_direction(&instance->placement, line->direction), 0, line->t_max};
    for (double from = line->t_min; from + creases->margin < line->t_max &&
                                    is_wanted_seam(search, &segment, line, from, line->t_max);) {
        crossings.ray.t_min = from + creases->margin;
        double to = rpi_find_on_object(&crossings, &unfiltered, instance->slot)
                        ? max_double(crossings.best.crossing.t, crossings.ray.t_min)
                        : line->t_max;
        if (is_wanted_seam(search, &segment, line, from, to) &&
            rpi_solid_holds(
                unfiltered.scene, instance->slot,
                vec3_along(crossings.ray.origin, crossings.ray.direction, (from + to) / 2))) {
            search->take(search, creases,
                         &(rpi_piece){{segment.local[0], segment.local[1]},
                                      creases->margin,
                                      &segment,
                                      0,
                                      {vec3_axis(0), vec3_axis(1)}});
        }
        from = to;
    }
}

void rpi_each_seam(const rpi_piece_search *search, const rpi_instance *instance) {
    uint32_t count =
        rpi_has_outlines(search->query, instance) ? search->query->filter.clip_count : 0;
    for (uint32_t cap = 0; cap < count; cap++) {
        rpi_creases creases = rpi_creases_of(search->query, instance, search->smooth, cap);
        for (uint32_t other = cap + 1; other < count; other++) {
            rp_ray line;
            if (creases.margin > 0 && line_of_seam(&creases, other, &line)) {
                take_seams_along(search, &creases, &line);
            }
        }
    }
}
