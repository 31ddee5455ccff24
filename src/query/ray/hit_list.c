/* Every hit along a ray, or along each of many. */
#include "query/ray/search.h"

#include <raypick/pick.h>

enum { RAYS_PER_TASK = 256, TASKS_PER_ROUND = 16 };

/* What some rays found, ray by ray. Tasks may not allocate, so one stops when it is full. */
typedef struct gathering {
    rpi_found *found;
    size_t count, room;
    size_t next_ray, end_ray;
} gathering;

/* A query of several rounds writes after the present hits, so that a failure leaves them whole. */
struct rp_hit_list {
    rp_host host;
    rp_hit *hits;
    size_t count;
    gathering tasks[TASKS_PER_ROUND];
};

rp_status rp_hit_list_create(const rp_host *host, rp_hit_list **list) {
    void *owner = NULL;
    RPI_TRY(list ? rpi_owner_create(host, sizeof **list, &owner) : RP_ERROR_NULL);
    *list = owner;
    return RP_OK;
}

void rp_hit_list_destroy(rp_hit_list *list) {
    if (list) {
        rpi_free(&list->host, list->hits);

        for (int i = 0; i < TASKS_PER_ROUND; i++) {
            rpi_free(&list->host, list->tasks[i].found);
        }
        rpi_owner_free(list, sizeof *list);
    }
}

size_t rp_hit_list_count(const rp_hit_list *list) {
    return list ? list->count : 0;
}

const rp_hit *rp_hit_list_at(const rp_hit_list *list, size_t index) {
    return index < rp_hit_list_count(list) ? &list->hits[index] : NULL;
}

/* ---- One ray ---- */

/* It counts on when it is full, to tell how much room it needs. */
static void gather_found(rpi_ray_search *search, const rpi_found *found) {
    gathering *all = search->context;
    if (all->count++ < all->room) {
        all->found[all->count - 1] = *found;
    }
    if (rpi_found_blocks(search->query, found)) {
        search->limit = min_double(rpi_found_limit(found), search->limit);
    }
}

static void sift_down(const rpi_ray_search *search, rpi_found *heap, size_t at, size_t count) {
    rpi_found sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && rpi_found_order(search, &heap[child], &heap[child + 1]) < 0;
        if (rpi_found_order(search, &sinking, &heap[child]) >= 0) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

/* A heap sort, since qsort takes no context and may allocate. */
static void sort_found(const rpi_ray_search *search, rpi_found *found, size_t count) {
    for (size_t at = count / 2; at-- > 0;) {
        sift_down(search, found, at, count);
    }
    for (size_t left = count; left-- > 1;) {
        rpi_found farthest = found[0];
        found[0] = found[left];
        found[left] = farthest;
        sift_down(search, found, 0, left);
    }
}

/* Keeps one of the hits on borders that meet, and none from the first blocker on. Returns whether
 * there was a blocker. */
static bool thin_out(const rpi_ray_search *search, gathering *all, size_t first) {
    const rpi_found *last_border = NULL, *end = all->found + all->count;
    all->count = first;
    for (const rpi_found *found = all->found + first; found < end; found++) {
        if (rpi_found_blocks(search->query, found)) {
            return true;
        }
        if (found->crossing.zero_weights) {
            if (last_border && last_border->slot == found->slot &&
                rpi_found_distance_order(search, last_border, found) == 0) {
                continue;
            }
            last_border = &all->found[all->count];
        }
        all->found[all->count++] = *found;
    }
    return false;
}

/* Returns false if there was no room. */
static bool gather_ray(const rpi_query *query, const rp_ray *ray, gathering *all) {
    rpi_ray_search search;
    search.ray = rpi_ray_with_limits(*ray);
    bool blocked = false;
    for (rpi_tier tier = rpi_first_tier(query); tier <= RPI_ORDINARY && !blocked; tier++) {
        size_t first = all->count;
        rpi_search_begin(&search, query);
        search.tier = tier;
        search.offer = gather_found;
        search.context = all;
        rpi_search_scene(&search);
        if (all->count > all->room) {
            return false;
        }
        sort_found(&search, all->found + first, all->count - first);
        blocked = thin_out(&search, all, first);
    }
    return true;
}

/* ---- Many ---- */

typedef struct all_hits {
    rpi_query query;
    const rp_ray *rays;
    rp_hit_list *list;
    size_t first_ray, first_hits[TASKS_PER_ROUND]; /* of the round, and of each of its tasks */
    size_t *ends;                                  /* of each ray's hits, within its task's */
    size_t needed[TASKS_PER_ROUND], staged_at;
} all_hits;

static void gather_some(void *context, uint32_t task) {
    all_hits *job = context;
    gathering *all = &job->list->tasks[task];
    for (; all->next_ray < all->end_ray; all->next_ray++) {
        size_t before = all->count;
        if (!gather_ray(&job->query, &job->rays[all->next_ray], all)) {
            job->needed[task] = 2 * all->count;
            all->count = before;
            return;
        }
        job->ends[all->next_ray] = all->count;
    }
}

static void describe_some(void *context, uint32_t task) {
    const all_hits *job = context;
    const gathering *all = &job->list->tasks[task];
    rpi_ray_search search = {.query = &job->query};
    for (size_t ray = job->first_ray + (size_t)task * RAYS_PER_TASK, i = 0; ray < all->end_ray;
         ray++) {
        for (search.ray = job->rays[ray]; i < job->ends[ray]; i++) {
            rpi_describe_found(&job->list->hits[job->staged_at + job->first_hits[task] + i],
                               &search, &all->found[i]);
        }
        job->ends[ray] += job->first_hits[task];
    }
}

static rp_status answer_round(all_hits *job, size_t ray_count, size_t *hit_count) {
    rp_hit_list *list = job->list;
    const rp_host *threads = &job->query.scene->host;
    uint32_t tasks = 0;
    for (size_t ray = job->first_ray; ray < ray_count && tasks < TASKS_PER_ROUND;
         ray += RAYS_PER_TASK) {
        list->tasks[tasks].count = 0;
        list->tasks[tasks].next_ray = ray;
        list->tasks[tasks].end_ray =
            ray_count - ray < RAYS_PER_TASK ? ray_count : ray + RAYS_PER_TASK;
        job->needed[tasks++] = 8;
    }
    for (bool finished = false; !finished;) {
        for (uint32_t i = 0; i < tasks; i++) {
            RPI_TRY(RPI_GROW(&list->host, list->tasks[i].found, job->needed[i]));
            list->tasks[i].room = rpi_block_bytes(list->tasks[i].found) / sizeof(rpi_found);
        }
        rpi_parallel_for(threads, gather_some, job, tasks);
        finished = true;
        for (uint32_t i = 0; i < tasks; i++) {
            finished &= list->tasks[i].next_ray == list->tasks[i].end_ray;
        }
    }
    for (uint32_t i = 0; i < tasks; i++) {
        job->first_hits[i] = *hit_count;
        *hit_count += list->tasks[i].count;
    }
    RPI_TRY(RPI_GROW(&list->host, list->hits, job->staged_at + *hit_count));
    rpi_parallel_for(threads, describe_some, job, tasks);
    return RP_OK;
}

static rp_status cast_all(const rp_scene *scene, const rpi_view *view, const rp_ray *rays,
                          size_t count, const rp_filter *filter, rp_hit_list *list,
                          size_t *starts) {
    all_hits job = {.rays = rays, .list = list};
    RPI_TRY(list && starts && (rays || !count) ? rpi_query_init(&job.query, scene, filter, view)
                                               : RP_ERROR_NULL);
    for (size_t i = 0; i < count; i++) {
        RPI_TRY(rpi_read_ray(&rays[i], &(rp_ray){0}));
    }
    size_t hit_count = starts[0] = 0;
    job.ends = starts + 1;
    job.staged_at = count > (size_t)RAYS_PER_TASK * TASKS_PER_ROUND ? list->count : 0;
    for (; job.first_ray < count; job.first_ray += (size_t)RAYS_PER_TASK * TASKS_PER_ROUND) {
        RPI_TRY(answer_round(&job, count, &hit_count));
    }
    if (job.staged_at) {
        memmove(list->hits, list->hits + job.staged_at, hit_count * sizeof *list->hits);
    }
    list->count = hit_count;
    return RP_OK;
}

rp_status rp_cast_all_batch(const rp_scene *scene, const rp_ray *rays, size_t count,
                            const rp_filter *filter, rp_hit_list *list, size_t *starts) {
    return cast_all(scene, NULL, rays, count, filter, list, starts);
}

rp_status rp_cast_all(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                      rp_hit_list *list) {
    return cast_all(scene, NULL, ray, 1, filter, list, (size_t[2]){0});
}

rp_status rp_pick_all(const rp_scene *scene, const rp_camera *camera, double x, double y,
                      const rp_filter *filter, rp_hit_list *list) {
    rp_ray ray;
    rpi_view view;
    RPI_TRY(rpi_view_init(&view, camera));
    RPI_TRY(vec2_finite((rp_vec2){x, y}) ? RP_OK : RP_ERROR_POINT);
    rpi_view_pick_ray(&view, (rp_vec2){x, y}, &ray);
    return cast_all(scene, &view, &ray, 1, filter, list, (size_t[2]){0});
}
