/* The nearest hit and any hit, one at a time or in batches. */
#include "query/pick.h"

#include "base/host.h"
#include "common/sized.h"
#include <raypick/pick.h>

rp_status rpi_pick_ray(const rpi_view *view, rp_vec2 point, rp_ray *ray) {
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return RP_ERROR_POINT;
    }
    if (!rpi_view_contains(view, point) || !rpi_view_ray(view, point, ray)) {
        *ray = (rp_ray){.direction.z = 1, .t_min = INFINITY, .t_max = INFINITY};
    }
    return RP_OK;
}

static void write_found(rp_hit *hit, const rpi_context *context, const rp_ray *ray,
                        const rpi_found *found) {
    if (!found || rpi_found_blocks(context, found)) {
        rpi_write_miss(hit);
        return;
    }
    uint32_t size = hit->size;
    if (size > sizeof *hit) {
        rpi_write_miss(hit);
    }
    rpi_describe_found(hit, context->scene, ray, found);
    hit->size = size;
}

static void write_nearest(rp_hit *hit, const rpi_context *context, const rp_ray *ray) {
    rpi_found found;
    write_found(hit, context, ray, rpi_find_nearest(context, ray, &found) ? &found : NULL);
}

rp_status rp_cast(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter, rp_hit *hit) {
    rpi_context context;
    rp_ray checked;
    RPI_TRY(rpi_context_init(&context, scene, filter));
    RPI_TRY(rpi_read_ray(ray, &checked));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    write_nearest(hit, &context, &checked);
    return RP_OK;
}

rp_status rp_pick(const rp_scene *scene, const rp_camera *camera, double x, double y,
                  const rp_filter *filter, rp_hit *hit) {
    rpi_view view;
    rp_ray ray;
    RPI_TRY(rpi_view_init(&view, camera));
    RPI_TRY(rpi_pick_ray(&view, (rp_vec2){x, y}, &ray));
    return rp_cast(scene, &ray, filter, hit);
}

typedef struct any_search {
    rpi_search search;
    rpi_found first;
} any_search;

static void keep_first(rpi_search *search, const rpi_found *found) {
    ((any_search *)search)->first = *found;
    search->limit = -INFINITY;
}

rp_status rp_cast_any(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                      rp_hit *hit) {
    rpi_context context;
    RPI_TRY(rpi_context_init(&context, scene, filter));
    if (context.filter.blocking_layers) {
        return rp_cast(scene, ray, filter, hit); /* only the nearest shows what is blocked */
    }
    any_search any = {.search = {.context = &context, .offer = keep_first}};
    RPI_TRY(rpi_read_ray(ray, &any.search.ray));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    context.filter.priority_layers = 0;
    any.search.tier = RPI_ORDINARY;
    any.search.limit = max_double(any.search.ray.t_max, -DBL_MAX);
    rpi_search_scene(&any.search);
    write_found(hit, &context, &any.search.ray, any.search.limit == -INFINITY ? &any.first : NULL);
    return RP_OK;
}

enum { QUERIES_PER_TASK = 256 };

/* Of window points with a view, or else of rays. */
typedef struct batch {
    rpi_context context;
    const rpi_view *view;
    const rp_vec2 *points;
    const rp_ray *rays;
    size_t count;
    char *hits;
    uint32_t hit_size;
} batch;

static rp_status batch_ray(const batch *queries, size_t i, rp_ray *ray) {
    return queries->view ? rpi_pick_ray(queries->view, queries->points[i], ray)
                         : rpi_read_ray(&queries->rays[i], ray);
}

static void answer_some(void *context, uint32_t task) {
    const batch *queries = context;
    size_t first = (size_t)task * QUERIES_PER_TASK;
    for (size_t i = first; i < queries->count && i < first + QUERIES_PER_TASK; i++) {
        rp_hit *hit = (void *)(queries->hits + i * queries->hit_size);
        rp_ray ray;
        hit->size = queries->hit_size;
        if (batch_ray(queries, i, &ray) == RP_OK) {
            write_nearest(hit, &queries->context, &ray);
        }
    }
}

static rp_status answer_batch(batch *queries, const rp_scene *scene, const rp_filter *filter,
                              rp_hit *hits) {
    RPI_TRY(rpi_context_init(&queries->context, scene, filter));
    if (queries->count == 0) {
        return RP_OK;
    }
    size_t tasks = (queries->count - 1) / QUERIES_PER_TASK + 1;
    if (tasks > INT32_MAX) {
        return RP_ERROR_LIMIT;
    }
    RPI_TRY(queries->points || queries->rays ? SIZED_CHECK(rp_hit, hits) : RP_ERROR_NULL);
    if (hits->size % _Alignof(rp_hit)) {
        return RP_ERROR_STRUCT_SIZE;
    }
    for (size_t i = 0; i < queries->count; i++) {
        rp_ray ray;
        if (queries->rays) {
            RPI_TRY(rpi_read_ray(&queries->rays[i], &ray));
        } else if (!isfinite(queries->points[i].x) || !isfinite(queries->points[i].y)) {
            return RP_ERROR_POINT;
        }
    }
    queries->hits = (char *)hits;
    queries->hit_size = hits->size;
    rpi_parallel_for(&scene->host, answer_some, queries, (uint32_t)tasks);
    return RP_OK;
}

rp_status rp_cast_batch(const rp_scene *scene, const rp_ray *rays, size_t count,
                        const rp_filter *filter, rp_hit *hits) {
    return answer_batch(&(batch){.rays = rays, .count = count}, scene, filter, hits);
}

rp_status rp_pick_batch(const rp_scene *scene, const rp_camera *camera, const rp_vec2 *points,
                        size_t count, const rp_filter *filter, rp_hit *hits) {
    rpi_view view;
    RPI_TRY(rpi_view_init(&view, camera));
    return answer_batch(&(batch){.view = &view, .points = points, .count = count}, scene, filter,
                        hits);
}
