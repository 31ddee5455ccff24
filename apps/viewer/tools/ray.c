/* The frozen ray. */
#include "common/vec3.h"
#include "viewer/draw/markers.h"
#include "viewer/window/session.h"

#include <stdio.h>

void ray_freeze(session *view, const app_camera *camera, rp_vec2 point) {
    frozen_ray *frozen = &view->ray;
    rp_camera matrices = camera_matrices(camera);
    app_options options = view->options;
    options.all = true;
    options.within_radius = false;
    rp_ray ray;
    if (!session_check(view, rp_camera_ray(&matrices, point.x, point.y, &ray), "the ray") ||
        !session_check(view, query_pick(view->world, &options, &matrices, point, &view->hits),
                       "the ray")) {
        return;
    }
    /* It runs from the near plane to a little past the scene, or to the far plane. */
    rp_box bounds = view->rig.bounds;
    rp_vec3 half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5);
    double middle = vec3_dot(vec3_sub(vec3_add(bounds.min, half), ray.origin), ray.direction);
    double end = max_double(middle, ray.t_min) + 1.5 * vec3_length(half);
    frozen->from = vec3_along(ray.origin, ray.direction, ray.t_min);
    frozen->to = vec3_along(ray.origin, ray.direction, min_double(end, ray.t_max));
    frozen->hit_count = view->hits.count;
    for (size_t i = 0; i < frozen->hit_count && i < RAY_MAX_HITS; i++) {
        frozen->hits[i] = *hits_at(&view->hits, i);
    }
    frozen->shown = true;

    char text[128];
    snprintf(text, sizeof text, "The ray is frozen, with %zu %s. Move the camera to see it.",
             frozen->hit_count, frozen->hit_count == 1 ? "hit" : "hits");
    session_say(view, text);
}

void ray_draw(session *view) {
    const frozen_ray *frozen = &view->ray;
    if (!frozen->shown) {
        return;
    }
    picture *image = &view->image;
    canvas *overlay = &image->overlay;
    rp_vec3 ends[2];
    if (lens_segment(&image->paint.eye, frozen->from, frozen->to, ends)) {
        canvas_line(overlay, (rp_vec2){ends[0].x, ends[0].y}, (rp_vec2){ends[1].x, ends[1].y}, 1.5,
                    with_alpha(COLOR_RAY, 0.45));
        canvas_deep_line(overlay, ends, 3, COLOR_RAY);
    }
    for (size_t i = frozen->hit_count < RAY_MAX_HITS ? frozen->hit_count : RAY_MAX_HITS; i-- > 0;) {
        rp_vec3 at;
        if (lens_point(&image->paint.eye, frozen->hits[i].position, &at)) {
            canvas_box(overlay, (rp_viewport){at.x - 6, at.y - 6, 12, 12}, 6, COLOR_TEXT);
            canvas_box(overlay, (rp_viewport){at.x - 4, at.y - 4, 8, 8}, 4,
                       i ? COLOR_RAY : COLOR_PICKED);
        }
    }
    mark_label(image, frozen->from, "near plane");
}
