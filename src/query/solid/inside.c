/* Which solids hold a point, and the signed distance. */
#include "exact/planes.h"
#include "query/nearest/nearest.h"
#include "query/solid/solid.h"
#include <raypick/solid.h>

bool rp_geometry_is_solid(const rp_geometry *geometry) {
    return geometry && rpi_is_solid(geometry);
}

bool rpi_accepts_object(const rpi_query *query, uint32_t slot, rp_vec3 position) {
    return !query->filter.accept ||
           query->filter.accept(query->filter.user,
                                RP_WITH(rp_hit, .object = rpi_id_at(query->scene, slot),
                                        .tag = rpi_object_at(query->scene, slot)->tag,
                                        .position = position));
}

typedef struct holders {
    const rpi_query *query;
    rp_vec3 point;
    rp_id *lowest; /* ascending */
    size_t capacity, count;
} holders;

static bool try_holder(void *context, uint32_t slot) {
    holders *found = context;
    const rpi_query *query = found->query;
    if (rpi_blocks(query, rpi_object_at(query->scene, slot)) ||
        !rpi_solid_holds(query->scene, slot, found->point) ||
        !rpi_accepts_object(query, slot, found->point)) {
        return true;
    }
    rp_id id = rpi_id_at(query->scene, slot);
    size_t at = found->count < found->capacity ? found->count : found->capacity;
    for (; at && found->lowest[at - 1] > id; at--) {
        if (at < found->capacity) {
            found->lowest[at] = found->lowest[at - 1];
        }
    }
    if (at < found->capacity) {
        found->lowest[at] = id;
    }
    found->count++;
    return true;
}

static size_t find_holders(holders found) {
    const rp_filter *filter = &found.query->filter;
    const rpi_affine world = rpi_affine_identity();
    for (uint32_t i = 0; i < filter->clip_count; i++) {
        if (rpi_height_above(filter->clip[i], &world, found.point) < 0) {
            return 0;
        }
    }
    rpi_each_solid_near(found.query, RPI_ANY_TIER, found.point, 0, try_holder, &found);
    return found.count;
}

rp_status rp_inside(const rp_scene *scene, rp_vec3 point, const rp_filter *filter, rp_id *objects,
                    size_t capacity, size_t *count) {
    rpi_query query;
    RPI_TRY(count && (objects || !capacity) ? rpi_query_init_sideless(&query, scene, filter)
                                            : RP_ERROR_NULL);
    RPI_TRY(vec3_finite(point) ? RP_OK : RP_ERROR_POINT);
    *count = find_holders((holders){&query, point, objects, capacity, 0});
    return RP_OK;
}

/* ---- Batches ---- */

enum { POINTS_PER_TASK = 256 };

/* With `objects` or with `distances`. */
typedef struct point_batch {
    rpi_query query;
    const rp_vec3 *points;
    size_t count;
    rp_id *objects;
    double *distances, max_distance;
} point_batch;

static double signed_distance_at(const rpi_query *query, rp_vec3 point, double max_distance) {
    rp_hit hit = rpi_nearest_to_point(query, point, max_distance);
    double distance = hit.kind ? hit.distance : max_distance;
    return distance > 0 && find_holders((holders){query, point, NULL, 0, 0}) ? -distance : distance;
}

static void answer_points(void *context, uint32_t task) {
    const point_batch *job = context;
    size_t first = (size_t)task * POINTS_PER_TASK;
    for (size_t i = first; i < job->count && i - first < POINTS_PER_TASK; i++) {
        if (job->objects) {
            job->objects[i] = 0;
            find_holders((holders){&job->query, job->points[i], &job->objects[i], 1, 0});
        } else {
            job->distances[i] = signed_distance_at(&job->query, job->points[i], job->max_distance);
        }
    }
}

static rp_status answer_point_batch(point_batch *job, const rp_scene *scene,
                                    const rp_filter *filter) {
    RPI_TRY(rpi_query_init_sideless(&job->query, scene, filter));
    RPI_TRY(!job->count || (job->points && (job->objects || job->distances)) ? RP_OK
                                                                             : RP_ERROR_NULL);
    RPI_TRY(job->max_distance >= 0 ? RP_OK : RP_ERROR_RADIUS);
    size_t tasks = job->count ? (job->count - 1) / POINTS_PER_TASK + 1 : 0;
    RPI_TRY(tasks > INT32_MAX ? RP_ERROR_LIMIT : RP_OK);
    for (size_t i = 0; i < job->count; i++) {
        RPI_TRY(vec3_finite(job->points[i]) ? RP_OK : RP_ERROR_POINT);
    }
    job->query.filter.priority_layers = 0;
    rpi_parallel_for(&scene->host, answer_points, job, (uint32_t)tasks);
    return RP_OK;
}

rp_status rp_inside_batch(const rp_scene *scene, const rp_vec3 *points, size_t count,
                          const rp_filter *filter, rp_id *objects) {
    return answer_point_batch(&(point_batch){.points = points, .count = count, .objects = objects},
                              scene, filter);
}

rp_status rp_signed_distance_batch(const rp_scene *scene, const rp_vec3 *points, size_t count,
                                   double max_distance, const rp_filter *filter,
                                   double *distances) {
    return answer_point_batch(
        &(point_batch){
            .points = points, .count = count, .distances = distances, .max_distance = max_distance},
        scene, filter);
}

rp_status rp_signed_distance(const rp_scene *scene, rp_vec3 point, double max_distance,
                             const rp_filter *filter, double *distance) {
    return rp_signed_distance_batch(scene, &point, 1, max_distance, filter, distance);
}
