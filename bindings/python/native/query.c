/* Batches of queries, shared out among tasks. A single query is a batch of one. */
#include "query.h"

#include "access.h"
#include "record.h"
#include "rows.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { RAYS_PER_TASK = 256, SEARCHES_PER_TASK = 64, TASKS_PER_ROUND = 256 };

/* A row has `width` numbers, of which the first are coordinates: of a point, or of a ray. A ray's
 * limits follow. Any number after those is a distance. */
static const struct {
    size_t width, coordinates, rows_per_task;
} kinds[QUERY_KINDS] = {
    [PICK] = {2, 2, RAYS_PER_TASK},          [SNAP] = {2, 2, SEARCHES_PER_TASK},
    [CAST] = {8, 6, RAYS_PER_TASK},          [CAST_ANY] = {8, 6, RAYS_PER_TASK},
    [CAST_BALL] = {9, 6, SEARCHES_PER_TASK}, [NEAREST] = {4, 3, SEARCHES_PER_TASK},
    [CONTAINS] = {3, 3, RAYS_PER_TASK},      [SIGNED_DISTANCE] = {4, 3, SEARCHES_PER_TASK},
};

typedef struct record_list {
    char *records;
    size_t count, room;
    size_t place; /* among the joined hits */
} record_list;

typedef struct joined_hits {
    PyObject *array;
    char *records;
    size_t count, room;
} joined_hits;

typedef struct batch {
    query_kind kind;
    const rp_scene *scene;
    rp_camera camera;
    rp_filter filter;
    rp_snap_options snap;
    row_table rows;
    record_subset subset;

    /* An answer for each row; or else, for all hits: */
    union {
        char *records;
        bool *inside;
        double *distances;
    };
    record_list *lists; /* one for each task of a round */
    joined_hits joined;
    int64_t *counts; /* one for each row */

    size_t first_task; /* of this round */
    rp_status statuses[TASKS_PER_ROUND];
} batch;

/* The valid rows of one task, packed as the library takes them. */
typedef struct task_rows {
    size_t count;
    size_t numbers[RAYS_PER_TASK];
    union {
        double values[RAYS_PER_TASK * WIDEST_ROW];
        rp_vec2 points[RAYS_PER_TASK];
        rp_vec3 positions[RAYS_PER_TASK];
        rp_ray rays[RAYS_PER_TASK];
    };
} task_rows;

static rp_status check_ray(double *v) {
    if (v[6] == 0 && v[7] == 0) {
        v[7] = DBL_TRUE_MIN; /* to the library, two zeros mean no limits */
    }
    return v[3] == 0 && v[4] == 0 && v[5] == 0 ? RP_ERROR_RAY_DIRECTION
           : v[6] <= v[7]                      ? RP_OK
                                               : RP_ERROR_RAY_LIMITS;
}

static rp_status check_row(query_kind kind, double *v) {
    bool is_ray = kinds[kind].coordinates == 6;
    bool finite = true;
    for (size_t i = 0; i < kinds[kind].coordinates; i++) {
        finite &= fabs(v[i]) <= DBL_MAX;
    }
    if (!finite) {
        return is_ray ? RP_ERROR_RAY : RP_ERROR_POINT;
    }
    size_t distance = is_ray ? 8 : kinds[kind].coordinates;
    if (distance < kinds[kind].width &&
        !(v[distance] >= 0 && (!is_ray || v[distance] <= DBL_MAX))) {
        return RP_ERROR_RADIUS;
    }
    return is_ray ? check_ray(v) : RP_OK;
}

static void write_miss(const batch *self, size_t row) {
    if (self->lists) {
        self->counts[row] = 0;
    } else if (self->kind == CONTAINS) {
        self->inside[row] = false;
    } else if (self->kind == SIGNED_DISTANCE) {
        self->distances[row] = NAN;
    } else {
        write_subset(self->records, row, &self->subset, &RP_INIT(rp_hit));
    }
}

static rp_status gather_rows(const batch *self, size_t task, task_rows *own) {
    size_t first = task * kinds[self->kind].rows_per_task;
    size_t left = self->rows.count - first;
    size_t count = left < kinds[self->kind].rows_per_task ? left : kinds[self->kind].rows_per_task;
    size_t width = self->rows.width;
    order_rows(&self->rows, first, count, own->numbers);
    read_rows(&self->rows, own->numbers, count, own->values);
    own->count = 0;
    for (size_t i = 0; i < count; i++) {
        rp_status status = check_row(self->kind, own->values + i * width);
        if (status != RP_OK && !self->rows.invalid_misses) {
            return status;
        }
        if (status != RP_OK) {
            write_miss(self, own->numbers[i]);
        } else if (own->count++ < i) {
            own->numbers[own->count - 1] = own->numbers[i];
            memcpy(own->values + (own->count - 1) * width, own->values + i * width,
                   width * sizeof(double));
        }
    }
    return RP_OK;
}

/* ---- One answer for each row ---- */

static rp_status trace_rows(const batch *self, const task_rows *own) {
    rp_hit hits[RAYS_PER_TASK];
    hits[0].size = sizeof *hits;
    rp_status status = self->kind == PICK
                           ? rp_pick_batch(self->scene, &self->camera, own->points, own->count,
                                           &self->filter, hits)
                           : rp_cast_batch(self->scene, own->rays, own->count, &self->filter, hits);
    for (size_t i = 0; status == RP_OK && i < own->count; i++) {
        write_subset(self->records, own->numbers[i], &self->subset, &hits[i]);
    }
    return status;
}

static rp_status locate_rows(const batch *self, const task_rows *own) {
    rp_id solids[RAYS_PER_TASK];
    rp_status status =
        rp_inside_batch(self->scene, own->positions, own->count, &self->filter, solids);
    for (size_t i = 0; status == RP_OK && i < own->count; i++) {
        self->inside[own->numbers[i]] = solids[i] != 0;
    }
    return status;
}

static rp_status find_hit(const batch *self, const double *v, rp_hit *hit) {
    if (self->kind == SNAP) {
        return rp_snap(self->scene, &self->camera, v[0], v[1], &self->snap, &self->filter, hit);
    }
    if (self->kind == NEAREST) {
        return rp_nearest(self->scene, (rp_vec3){v[0], v[1], v[2]}, v[3], &self->filter, hit);
    }
    rp_ray ray = {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, v[6], v[7]};
    return self->kind == CAST_BALL ? rp_cast_ball(self->scene, &ray, v[8], &self->filter, hit)
                                   : rp_cast_any(self->scene, &ray, &self->filter, hit);
}

static rp_status answer_row(const batch *self, const double *v, size_t row) {
    if (self->kind == SIGNED_DISTANCE) {
        return rp_signed_distance(self->scene, (rp_vec3){v[0], v[1], v[2]}, v[3], &self->filter,
                                  &self->distances[row]);
    }
    rp_hit hit = RP_INIT(rp_hit);
    rp_status status = find_hit(self, v, &hit);
    write_subset(self->records, row, &self->subset, &hit);
    return status;
}

static rp_status answer_rows(const batch *self, const task_rows *own) {
    if (self->kind == PICK || self->kind == CAST) {
        return trace_rows(self, own);
    }
    if (self->kind == CONTAINS) {
        return locate_rows(self, own);
    }
    rp_status status = RP_OK;
    for (size_t i = 0; status == RP_OK && i < own->count; i++) {
        status = answer_row(self, own->values + i * self->rows.width, own->numbers[i]);
    }
    return status;
}

/* ---- All hits of each row ---- */

/* Entries can go as soon as the lock does, so the records are made under it. */
static rp_status list_hits(const batch *self, const task_rows *own, record_list *out) {
    size_t starts[RAYS_PER_TASK + 1] = {0};
    rp_hit_list *list = NULL;
    rp_status status = rp_hit_list_create(native_host(), &list);
    if (status == RP_OK && self->kind == CAST) {
        status = rp_cast_all_batch(self->scene, own->rays, own->count, &self->filter, list, starts);
    } else if (status == RP_OK && own->count > 0) {
        status = rp_pick_all(self->scene, &self->camera, own->points[0].x, own->points[0].y,
                             &self->filter, list);
        starts[1] = rp_hit_list_count(list);
    }
    out->count = starts[own->count];
    if (status == RP_OK && out->count > out->room) {
        free(out->records);
        out->room = out->count + RAYS_PER_TASK;
        out->records = malloc(out->room * self->subset.bytes);
        status = out->records ? RP_OK : RP_ERROR_MEMORY;
    }
    for (size_t i = 0; status == RP_OK && i < out->count; i++) {
        write_subset(out->records, i, &self->subset, rp_hit_list_at(list, i));
    }
    for (size_t i = 0; status == RP_OK && i < own->count; i++) {
        self->counts[own->numbers[i]] = (int64_t)(starts[i + 1] - starts[i]);
    }
    rp_hit_list_destroy(list);
    return status;
}

/* Room for the rest too, if that is like the tasks so far. What is never written costs nothing,
 * while fresh memory that is written costs as much as the rays do. */
static bool grow_joined(batch *self, size_t needed, double share_done) {
    joined_hits *all = &self->joined;
    const double margin = 1.5;
    const double most_growth = 32;
    double growth = share_done < 1 ? fmin(margin / share_done, most_growth) : 1;
    size_t room =
        (size_t)fmin((double)needed * growth, (double)PY_SSIZE_T_MAX / sizeof(hit_record));
    char *records = NULL;
    PyObject *array = new_array(room, self->subset.bytes, &records);
    if (!array && room > needed) {
        PyErr_Clear();
        room = needed;
        array = new_array(room, self->subset.bytes, &records);
    }
    if (array && all->count > 0) {
        memcpy(records, all->records, all->count * self->subset.bytes);
    }
    Py_XDECREF(all->array);
    *all = (joined_hits){array, records, all->count, room};
    return array != NULL;
}

static void copy_list(void *context, uint32_t index) {
    const batch *self = context;
    const record_list *list = &self->lists[index];
    if (list->count > 0) {
        memcpy(self->joined.records + list->place * self->subset.bytes, list->records,
               list->count * self->subset.bytes);
    }
}

static bool join_lists(batch *self, size_t tasks, double share_done) {
    size_t total = self->joined.count;
    for (size_t i = 0; i < tasks; i++) {
        self->lists[i].place = total;
        total += self->lists[i].count;
    }
    if (total > self->joined.room && !grow_joined(self, total, share_done)) {
        return false;
    }
    self->joined.count = total;
    PyThreadState *thread = begin_reading();
    run_tasks(copy_list, self, tasks);
    end_reading(thread);
    return true;
}

/* ---- Running ---- */

static void run_task(void *context, uint32_t index) {
    batch *self = context;
    size_t task = self->first_task + index;
    task_rows own;
    rp_status status = gather_rows(self, task, &own);
    self->statuses[index] = status != RP_OK ? status
                            : self->lists   ? list_hits(self, &own, &self->lists[index])
                                            : answer_rows(self, &own);
}

static size_t task_count(const batch *self) {
    return (self->rows.count + kinds[self->kind].rows_per_task - 1) /
           kinds[self->kind].rows_per_task;
}

/* In rounds, so that Ctrl+C and a thread that waits to change the scene are heard between them. */
static bool run_batch(batch *self) {
    for (; self->first_task < task_count(self); self->first_task += TASKS_PER_ROUND) {
        size_t left = task_count(self) - self->first_task;
        size_t tasks = left < TASKS_PER_ROUND ? left : TASKS_PER_ROUND;
        PyThreadState *thread = begin_reading();
        run_tasks(run_task, self, tasks);
        end_reading(thread);
        for (size_t i = 0; i < tasks; i++) {
            if (self->statuses[i] != RP_OK) {
                raise_status(self->statuses[i]);
                return false;
            }
        }
        double share_done = (double)(self->first_task + tasks) / (double)task_count(self);
        if ((self->lists && !join_lists(self, tasks, share_done)) || PyErr_CheckSignals() != 0) {
            return false;
        }
    }
    return true;
}

static bool read_batch(PyObject *args, batch *self) {
    native_scene *scene = NULL;
    PyObject *camera = NULL;
    PyObject *snap = NULL;
    unsigned kind = 0;
    *self = (batch){0};
    if (!PyArg_ParseTuple(args, "O&IO&O&O&OO", to_scene, &scene, &kind, to_rows, &self->rows,
                          to_subset, &self->subset, to_filter, &self->filter, &camera, &snap) ||
        (kind <= SNAP && !to_camera(camera, &self->camera)) ||
        (kind == SNAP && !to_snap(snap, &self->snap))) {
        return false;
    }
    if (kind >= QUERY_KINDS || self->rows.width != kinds[kind].width) {
        raise_status(RP_ERROR_OPTION);
        return false;
    }
    self->kind = (query_kind)kind;
    self->scene = scene->scene;
    return true;
}

static PyObject *query(PyObject *module, PyObject *args) {
    batch self;
    (void)module;
    if (!read_batch(args, &self)) {
        return NULL;
    }
    size_t answer_bytes = self.kind == CONTAINS          ? sizeof(bool)
                          : self.kind == SIGNED_DISTANCE ? sizeof(double)
                                                         : self.subset.bytes;
    PyObject *result = new_array(self.rows.count, answer_bytes, &self.records);
    if (result && !run_batch(&self)) {
        Py_CLEAR(result);
    }
    return result;
}

static PyObject *query_all(PyObject *module, PyObject *args) {
    batch self;
    (void)module;
    if (!read_batch(args, &self)) {
        return NULL;
    }
    if (self.kind != CAST && (self.kind != PICK || self.rows.count != 1)) {
        return raise_status(RP_ERROR_OPTION);
    }
    self.rows.image_width = 0; /* the lists are joined in the order of their rows */
    PyObject *counts = new_array(self.rows.count, sizeof *self.counts, &self.counts);
    if (!counts) {
        return NULL;
    }
    record_list lists[TASKS_PER_ROUND] = {0};
    self.lists = lists;
    if (!grow_joined(&self, 0, 1) || !run_batch(&self)) {
        Py_CLEAR(self.joined.array);
    }
    for (size_t i = 0; i < TASKS_PER_ROUND; i++) {
        free(lists[i].records);
    }
    Py_ssize_t size = (Py_ssize_t)(self.joined.count * self.subset.bytes);
    PyObject *records = self.joined.array ? PySequence_GetSlice(self.joined.array, 0, size) : NULL;
    Py_XDECREF(self.joined.array);
    return Py_BuildValue("NN", records, counts);
}

PyMethodDef query_methods[] = {METHOD(query), METHOD(query_all), {0}};
