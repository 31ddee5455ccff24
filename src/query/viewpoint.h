/* A query through a camera: what snaps, selections and images share. */
#ifndef RP_QUERY_VIEWPOINT_H
#define RP_QUERY_VIEWPOINT_H

#include "kernel/traverse_frustum.h"
#include "query/visit.h"

/* It points into itself, so it is not to be copied. */
typedef struct rpi_viewpoint {
    rpi_query query;
    rpi_view view;
    /* The filter's clip planes, then near and far, from the eye. Each is moved out by its rounding,
     * so that what lies on it is kept. */
    rpi_frustum cuts;
} rpi_viewpoint;

rp_status rpi_viewpoint_init(rpi_viewpoint *viewpoint, const rp_scene *scene,
                             const rp_camera *camera, const rp_filter *filter);

/* What is drawn in a window rectangle, cut to the viewport: its four sides, then the cuts. */
void rpi_frustum_of_rect(rpi_frustum *frustum, const rpi_viewpoint *viewpoint, rpi_rect rect);

/* The same, with room for the centres of all that has a world size and reaches into the rectangle.
 * The sides of the viewport then come after the cuts. */
void rpi_frustum_of_rims(rpi_frustum *frustum, const rpi_viewpoint *viewpoint, rpi_rect rect);

/* How far from the centre of a point or a line its rim is drawn, in window units: the larger of
 * `fixed` and `at_unit_w` / w. */
typedef struct rpi_rim {
    double fixed, at_unit_w;
} rpi_rim;

/* With RPI_NONE, a bound for all the objects. */
static inline rpi_rim rpi_rim_of(const rpi_query *query, uint32_t slot) {
    const rp_scene *scene = query->scene;
    bool any = slot == RPI_NONE;
    double world_size = any ? scene->largest_world_size : rpi_world_size_of(scene, slot);
    return (rpi_rim){(any ? scene->largest_pixel_size : rpi_object_at(scene, slot)->pixel_size) / 2,
                     world_size > 0 ? world_size / (2 * query->view->world_per_pixel) : 0};
}

/* A world size is endless at the eye and behind it. */
RPI_INLINE double rpi_rim_at(rpi_rim rim, const rpi_view *view, rp_vec3 from_eye) {
    return rim.at_unit_w > 0
               ? max_double(rim.at_unit_w / max_double(rpi_plane_at(view->w, from_eye), 0),
                            rim.fixed)
               : rim.fixed;
}

/* The most that it can be within a box. */
RPI_INLINE double rpi_rim_in_box(rpi_rim rim, const rpi_projection *projection,
                                 const rpi_drawn_boxes *drawn, uint32_t i) {
    return max_double(rim.at_unit_w * projection->scale * drawn->per_w[i], rim.fixed);
}

static inline bool rpi_is_uncut(const rpi_viewpoint *viewpoint, rp_vec3 from_eye) {
    return rpi_frustum_holds(&viewpoint->cuts, from_eye) &&
           rpi_plane_at(viewpoint->view.w, from_eye) > 0;
}

/* The direction in which a point is seen, at any length. */
static inline rp_vec3 rpi_towards(const rpi_view *view, rp_vec3 from_eye) {
    return view->perspective ? from_eye : view->forward;
}

/* No point's distance is less than its dot product with this, and on the ray they are equal. */
static inline rp_vec3 rpi_distance_axis(const rpi_view *view, rp_vec3 ray_direction) {
    return view->perspective ? ray_direction : view->depth;
}

/* The visitor's rank of what is under the cursor: below 0, and rising with the distance. */
static inline float rpi_rank_under_cursor(float distance) {
    return distance < 0 ? distance - 1 : -1 / (1 + distance);
}

static inline rpi_rect rpi_square_around(rp_vec2 centre, double half) {
    return rpi_rect_padded((rpi_rect){centre, centre}, half);
}

/* Whether culling takes all of a primitive away. */
static inline bool rpi_faces_away(const rpi_viewpoint *viewpoint, const rpi_primitive *primitive) {
    const rpi_object *object = primitive->instance->object;
    return rpi_culling(&viewpoint->query, object) &&
           rpi_is_culled(&viewpoint->query, object,
                         vec3_dot(rpi_primitive_normal(primitive),
                                  rpi_towards(&viewpoint->view, primitive->corners[0])) <= 0);
}

/* Fills in a hit on a primitive as the camera sees it, but for its `pixels`. */
static inline void rpi_describe_seen(rp_hit *hit, const rpi_view *view,
                                     const rpi_primitive *primitive, rp_vec3 weights,
                                     rp_vec3 from_eye) {
    rpi_describe_primitive(hit, primitive, weights, rpi_towards(view, from_eye));
    hit->t = hit->distance = rpi_view_distance(view, from_eye);
}

#endif
