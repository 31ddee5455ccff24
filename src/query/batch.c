/* The nearest hits of many rays, sixteen at a time; or a tile at a time, if they are those of an
 * image. */
#include "query/occlusion/occlusion.h"

#include "common/sized.h"
#include <raypick/pick.h>

enum { QUERIES_PER_TASK = 1024 };

/* Of window points with a view, or else of rays. */
typedef struct batch {
    rpi_tracer tracer; /* for the first `gridded` */
    const rpi_query *query;
    const rp_vec2 *points;
    const rp_ray *rays;
    size_t count, gridded;
    char *hits;
    uint32_t hit_size;
} batch;

/* How many of the first points are whole rows of an even grid that runs right and down. */
static size_t find_grid(const rp_vec2 *points, size_t count, rpi_pixels *grid) {
    enum { MOST_ALONG = 1 << 16 };
    const double evenness = 0x1p-24; /* of a step; the rasteriser's error allows for it */
    size_t width = 1, height = 0;
    while (width < count && width < MOST_ALONG && points[width].y == points[0].y) {
        width++;
    }
    if (width < RPI_BLOCK_SIDE || count / width < RPI_BLOCK_SIDE) {
        return 0;
    }
    rp_vec2 step = {points[1].x - points[0].x, points[width].y - points[0].y};
    bool even = true;
    for (size_t i = 0; i < width; i++) {
        even &= fabs(points[i].x - points[0].x - (double)i * step.x) < evenness * step.x;
    }
    for (; even && height < count / width && height < MOST_ALONG; height += even) {
        const rp_vec2 *row = points + height * width;
        even = fabs(row->y - points[0].y - (double)height * step.y) < evenness * step.y;
        for (size_t i = 0; i < width; i++) {
            even &= (row[i].x == points[i].x) & (row[i].y == row->y);
        }
    }
    *grid = (rpi_pixels){0, 0, (int32_t)width, height < RPI_BLOCK_SIDE ? 0 : (int32_t)height};
    return width * (size_t)grid->bottom;
}

static void write_hits(const rpi_tracer *tracer, const rpi_block_place *place, uint32_t mask,
                       const rpi_seen *seen) {
    const batch *queries = (const batch *)tracer;
    size_t size = queries->hit_size, width = (size_t)tracer->pixels.right;
    char *corner = queries->hits +
                   ((size_t)place->row * width + (size_t)place->column) * RPI_BLOCK_SIDE * size;
    for (size_t row = 0; row < RPI_BLOCK_SIDE && mask; row++) { /* those of the next block */
        for (size_t at = RPI_BLOCK_SIDE * size; at < size * 2 * RPI_BLOCK_SIDE; at += 64) {
            rpi_prefetch(corner + row * width * size + at);
        }
    }
    rp_hit *hits[RPI_WIDTH];
    RPI_EACH_BIT(i, mask) {
        hits[i] = (void *)(corner + (i / RPI_BLOCK_SIDE * width + i % RPI_BLOCK_SIDE) * size);
        if (size > sizeof(rp_hit)) {
            memset(hits[i] + 1, 0, size - sizeof(rp_hit));
        }
    }
    rpi_write_seen(queries->query, seen, mask, hits, queries->hit_size);
}

static void answer_some(void *context, uint32_t task) {
    const batch *queries = context;
    rpi_query query = *queries->query;
    query.takes_turns = true;
    rpi_coherence coherence = {0, 0};
    size_t first = queries->gridded + (size_t)task * QUERIES_PER_TASK,
           left = queries->count - first;
    size_t end = first + (left < QUERIES_PER_TASK ? left : QUERIES_PER_TASK);
    for (; first < end; first += RPI_WIDTH) {
        rpi_ray_search searches[RPI_WIDTH];
        rp_hit *hits[RPI_WIDTH];
        uint32_t count = rpi_min((uint32_t)(end - first), RPI_WIDTH);
        for (uint32_t i = 0; i < count; i++) {
            size_t at = first + i;
            hits[i] = (void *)(queries->hits + at * queries->hit_size);
            for (size_t line = 0; line < sizeof(rp_hit); line += 64) {
                rpi_prefetch((const char *)hits[i] + line);
            }
            if (queries->points) {
                rpi_view_pick_ray(queries->query->view, queries->points[at], &searches[i].ray);
            } else {
                searches[i].ray = rpi_ray_with_limits(queries->rays[at]);
            }
        }
        rpi_find_nearest_group(searches, count, &query, &coherence);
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
    size_t tasks = (queries->count - queries->gridded) / QUERIES_PER_TASK + 1;
    RPI_TRY(tasks > INT32_MAX ? RP_ERROR_LIMIT : RP_OK);
    RPI_TRY(queries->points || queries->rays ? SIZED_CHECK(rp_hit, hits) : RP_ERROR_NULL);
    RPI_TRY(hits->size % _Alignof(rp_hit) ? RP_ERROR_STRUCT_SIZE : RP_OK);
    for (size_t i = queries->gridded; i < queries->count; i++) {
        rp_ray ray;
        RPI_TRY(queries->rays                     ? rpi_read_ray(&queries->rays[i], &ray)
                : vec2_finite(queries->points[i]) ? RP_OK
                                                  : RP_ERROR_POINT);
    }
    queries->hits = (char *)hits;
    queries->hit_size = hits->size;
    const rp_host *host = &queries->query->scene->host;
    rpi_parallel_for(host, rpi_trace_tile, queries, rpi_tile_count(queries->tracer.pixels));
    rpi_parallel_for(host, answer_some, queries, (uint32_t)tasks);
    return RP_OK;
}

rp_status rp_cast_batch(const rp_scene *scene, const rp_ray *rays, size_t count,
                        const rp_filter *filter, rp_hit *hits) {
    rpi_query query;
    RPI_TRY(rpi_query_init(&query, scene, filter, NULL));
    return answer_batch(&(batch){.query = &query, .rays = rays, .count = count}, hits);
}

rp_status rp_pick_batch(const rp_scene *scene, const rp_camera *camera, const rp_vec2 *points,
                        size_t count, const rp_filter *filter, rp_hit *hits) {
    rpi_viewpoint viewpoint;
    batch queries = {.tracer = {.viewpoint = &viewpoint, .points = points, .take = write_hits},
                     .query = &viewpoint.query,
                     .points = points,
                     .count = count};
    RPI_TRY(rpi_viewpoint_init(&viewpoint, scene, camera, filter));
    viewpoint.query.splats_only_hide = false;
    queries.gridded = points ? find_grid(points, count, &queries.tracer.pixels) : 0;
    return answer_batch(&queries, hits);
}
