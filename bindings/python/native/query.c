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
    size_t width, coordinates, rows_per_task, answer_bytes;
} kinds[QUERY_KINDS] = {
    [PICK] = {2, 2, RAYS_PER_TASK, sizeof(hit_record)},
    [SNAP] = {2, 2, SEARCHES_PER_TASK, sizeof(hit_record)},
    [CAST] = {8, 6, RAYS_PER_TASK, sizeof(hit_record)},
    [CAST_ANY] = {8, 6, RAYS_PER_TASK, sizeof(hit_record)},
    [CAST_BALL] = {9, 6, SEARCHES_PER_TASK, sizeof(hit_record)},
    [NEAREST] = {4, 3, SEARCHES_PER_TASK, sizeof(hit_record)},
    [CONTAINS] = {3, 3, RAYS_PER_TASK, sizeof(bool)},
    [SIGNED_DISTANCE] = {4, 3, SEARCHES_PER_TASK, sizeof(double)},
};

typedef struct record_list {
    hit_record *records;
    size_t count;
} record_list;

typedef struct batch {
    query_kind kind;
    const rp_scene *scene;
    rp_camera camera;
    rp_filter filter;
    rp_snap_options snap;
    row_table rows;

    /* An answer for each row; or else, for all hits: */
    union {
        hit_record *records;
        bool *inside;
        double *distances;
    };
    record_list *lists; /* one for each task */
    int64_t *counts;    /* one for each row */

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
        write_record(&self->records[row], &RP_INIT(rp_hit));
    }
}

static rp_status gather_rows(const batch *self, size_t task, task_rows *own) {
    size_t first = task * kinds[self->kind].rows_per_task;
    size_t end = first + kinds[self->kind].rows_per_task;
    own->count = 0;
    for (size_t place = first; place < end && place < self->rows.count; place++) {
        size_t row = row_in_block_order(&self->rows, place);
        double *values = own->values + own->count * self->rows.width;
        read_row(&self->rows, row, values);
        rp_status status = check_row(self->kind, values);
        if (status == RP_OK) {
            own->numbers[own->count++] = row;
        } else if (self->rows.invalid_misses) {
            write_miss(self, row);
        } else {
            return status;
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
        write_record(&self->records[own->numbers[i]], &hits[i]);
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
    write_record(&self->records[row], &hit);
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
    if (status == RP_OK && starts[own->count] > 0) {
        out->count = starts[own->count];
        out->records = malloc(out->count * sizeof *out->records);
        status = out->records ? RP_OK : RP_ERROR_MEMORY;
    }
    for (size_t i = 0; status == RP_OK && i < out->count; i++) {
        write_record(&out->records[i], rp_hit_list_at(list, i));
    }
    for (size_t i = 0; status == RP_OK && i < own->count; i++) {
        self->counts[own->numbers[i]] = (int64_t)(starts[i + 1] - starts[i]);
    }
    rp_hit_list_destroy(list);
    return status;
}

static PyObject *join_lists(const record_list *lists, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += lists[i].count;
    }
    hit_record *out = NULL;
    PyObject *joined = new_array(total, sizeof *out, &out);
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; joined && i < count; out += lists[i++].count) {
        if (lists[i].count > 0) {
            memcpy(out, lists[i].records, lists[i].count * sizeof *out);
        }
    }
    PyEval_RestoreThread(thread);
    return joined;
}

/* ---- Running ---- */

static void run_task(void *context, uint32_t index) {
    batch *self = context;
    size_t task = self->first_task + index;
    task_rows own;
    rp_status status = gather_rows(self, task, &own);
    self->statuses[index] = status != RP_OK ? status
                            : self->lists   ? list_hits(self, &own, &self->lists[task])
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
        if (PyErr_CheckSignals() != 0) {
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
    if (!PyArg_ParseTuple(args, "O&IO&O&OO", to_scene, &scene, &kind, to_rows, &self->rows,
                          to_filter, &self->filter, &camera, &snap) ||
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
    PyObject *result = new_array(self.rows.count, kinds[self.kind].answer_bytes, &self.records);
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
    size_t tasks = task_count(&self);
    self.lists = calloc(tasks + 1, sizeof *self.lists);
    PyObject *records = !self.lists        ? PyErr_NoMemory()
                        : run_batch(&self) ? join_lists(self.lists, tasks)
                                           : NULL;
    for (size_t i = 0; self.lists && i < tasks; i++) {
        free(self.lists[i].records);
    }
    free(self.lists);
    return Py_BuildValue("NN", records, counts);
}

PyMethodDef query_methods[] = {METHOD(query), METHOD(query_all), {0}};
