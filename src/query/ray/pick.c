/* The nearest hit and any hit of one ray. */
#include "query/ray/search.h"

#include "common/sized.h"
#include <raypick/pick.h>

static RPI_NOINLINE rp_status cast_filtered(const rp_scene *scene, const rpi_view *view,
                                            const rp_ray *ray, const rp_filter *filter,
                                            rp_hit *hit) {
    rpi_query query;
    rpi_ray_search search;
    RPI_TRY(rpi_query_init(&query, scene, filter, view));
    RPI_TRY(rpi_read_ray(ray, &search.ray));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    rpi_find_nearest(&search, &query);
    rpi_write_best(hit, &search);
    return RP_OK;
}

RPI_INLINE rp_status cast_ray(const rp_scene *scene, const rpi_view *view, const rp_ray *ray,
                              const rp_filter *filter, rp_hit *hit) {
    if (filter || !scene || scene->splat_count || !hit || hit->size != sizeof *hit) {
        return cast_filtered(scene, view, ray, filter, hit);
    }
    return rpi_kernels_of(scene)->cast(scene, view, ray, hit);
}

static rp_status pick_in_view(const rp_scene *scene, const rpi_view *view, rp_vec2 point,
                              const rp_filter *filter, rp_hit *hit) {
    rp_ray ray;
    RPI_TRY(vec2_finite(point) ? RP_OK : RP_ERROR_POINT);
    rpi_view_pick_ray(view, point, &ray);
    return cast_ray(scene, view, &ray, filter, hit);
}

rp_status rp_cast(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter, rp_hit *hit) {
    return cast_ray(scene, NULL, ray, filter, hit);
}

rp_status rp_pick(const rp_scene *scene, const rp_camera *camera, double x, double y,
                  const rp_filter *filter, rp_hit *hit) {
    rpi_view view;
    RPI_TRY(rpi_view_init(&view, camera));
    return pick_in_view(scene, &view, (rp_vec2){x, y}, filter, hit);
}

rp_status rp_pick_prepared(const rp_scene *scene, const rp_prepared_camera *camera, double x,
                           double y, const rp_filter *filter, rp_hit *hit) {
    RPI_TRY(SIZED_CHECK(rp_prepared_camera, camera));
    RPI_TRY(camera->ready ? RP_OK : RP_ERROR_OPTION);
    return pick_in_view(scene, (const void *)camera->solved, (rp_vec2){x, y}, filter, hit);
}

static void keep_first(rpi_ray_search *search, const rpi_found *found) {
    search->best = *found;
    search->done = true;
}

rp_status rp_cast_any(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                      rp_hit *hit) {
    rpi_query query;
    rpi_ray_search search;
    RPI_TRY(rpi_query_init(&query, scene, filter, NULL));
    if (query.filter.blocking_layers) {
        return rp_cast(scene, ray, filter, hit); /* only the nearest shows what is blocked */
    }
    RPI_TRY(rpi_read_ray(ray, &search.ray));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    rpi_search_begin(&search, &query);
    search.tier = RPI_ANY_TIER;
    search.offer = keep_first;
    rpi_search_scene(&search);
    rpi_write_best(hit, &search);
    return RP_OK;
}
