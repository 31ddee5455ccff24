/* The nearest hits of many rays, sixteen at a time. */
#include "query/ray/search.h"

#include "common/sized.h"
#include <raypick/pick.h>

enum { QUERIES_PER_TASK = 1024, BLOCK_SIDE = 4 };

/* Of window points with a view, or else of rays. */
typedef struct batch {
    rpi_query query;
    const rp_vec2 *points;
    const rp_ray *rays;
    size_t count;
    char *hits;
    uint32_t hit_size;
    size_t width, gridded; /* the first `gridded` are rows of an image that is this wide */
} batch;

/* A square block of an image makes a tighter packet than a strip of it does, so the rows are taken
 * four at a time, column by column. */
static size_t query_at(const batch *queries, size_t place) {
    if (place >= queries->gridded) {
        return place;
    }
    size_t within = place % (BLOCK_SIDE * queries->width);
    return place - within + within % BLOCK_SIDE * queries->width + within / BLOCK_SIDE;
}

static void find_rows(batch *queries) {
    enum { WIDEST = 1 << 16 };
    const rp_vec2 *points = queries->points;
    size_t width = 1;
    while (points && width < queries->count && width < WIDEST && points[width].y == points[0].y) {
        width++;
    }
    if (width >= BLOCK_SIDE && width < queries->count && points[width].x == points[0].x) {
        queries->width = width;
        queries->gridded = queries->count - queries->count % (BLOCK_SIDE * width);
    }
}

static void answer_some(void *context, uint32_t task) {
    const batch *queries = context;
    rpi_coherence coherence = {0, 0};
    size_t first = (size_t)task * QUERIES_PER_TASK, left = queries->count - first;
    size_t end = first + (left < QUERIES_PER_TASK ? left : QUERIES_PER_TASK);
    for (; first < end; first += RPI_WIDTH) {
        rpi_ray_search searches[RPI_WIDTH];
        rp_hit *hits[RPI_WIDTH];
        uint32_t count = rpi_min((uint32_t)(end - first), RPI_WIDTH);
        for (uint32_t i = 0; i < count; i++) {
            size_t at = query_at(queries, first + i);
            hits[i] = (void *)(queries->hits + at * queries->hit_size);
            for (size_t line = 0; line < sizeof(rp_hit); line += 64) {
                rpi_prefetch((const char *)hits[i] + line);
            }
            if (queries->points) {
                rpi_view_pick_ray(queries->query.view, queries->points[at], &searches[i].ray);
            } else {
                searches[i].ray = rpi_ray_with_limits(queries->rays[at]);
            }
        }
        rpi_find_nearest_group(searches, count, &queries->query, &coherence);
        for (uint32_t i = 0; i < count; i++) {
            hits[i]->size = queries->hit_size;
            rpi_write_best(hits[i], &searches[i]);
        }
    }
}

static rp_status answer_batch(batch *queries, rp_hit *hits) {
    if (queries->count == 0) {
        return RP_OK;
    }
    size_t tasks = (queries->count - 1) / QUERIES_PER_TASK + 1;
    RPI_TRY(tasks > INT32_MAX ? RP_ERROR_LIMIT : RP_OK);
    RPI_TRY(queries->points || queries->rays ? SIZED_CHECK(rp_hit, hits) : RP_ERROR_NULL);
    RPI_TRY(hits->size % _Alignof(rp_hit) ? RP_ERROR_STRUCT_SIZE : RP_OK);
    for (size_t i = 0; i < queries->count; i++) {
        rp_ray ray;
        RPI_TRY(queries->rays                     ? rpi_read_ray(&queries->rays[i], &ray)
                : vec2_finite(queries->points[i]) ? RP_OK
                                                  : RP_ERROR_POINT);
    }
    queries->hits = (char *)hits;
    queries->hit_size = hits->size;
    find_rows(queries);
    rpi_parallel_for(&queries->query.scene->host, answer_some, queries, (uint32_t)tasks);
    return RP_OK;
}

rp_status rp_cast_batch(const rp_scene *scene, const rp_ray *rays, size_t count,
                        const rp_filter *filter, rp_hit *hits) {
    batch queries = {.rays = rays, .count = count};
    RPI_TRY(rpi_query_init(&queries.query, scene, filter, NULL));
    return answer_batch(&queries, hits);
}

rp_status rp_pick_batch(const rp_scene *scene, const rp_camera *camera, const rp_vec2 *points,
                        size_t count, const rp_filter *filter, rp_hit *hits) {
    rpi_view view;
    batch queries = {.points = points, .count = count};
    RPI_TRY(rpi_view_init(&view, camera));
    RPI_TRY(rpi_query_init(&queries.query, scene, filter, &view));
    return answer_batch(&queries, hits);
}
