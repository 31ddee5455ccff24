/* Whatever has arrived is one round: it is answered on all cores, and flushed before the next read.
 * So a file goes at full speed, and a program that waits for each answer gets it at once. */
#include "stream.h"

#include "common/print.h"
#include "common/solids.h"
#include "common/space.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TASKS = 128, TASK_QUERIES = 32, ROUND_QUERIES = MOST_TASKS * TASK_QUERIES };

typedef struct stream_query {
    double values[RAY_VALUES];
    unsigned long long line;
} stream_query;

typedef struct stream_task {
    app_text answers;
    rp_status status;
    const stream_query *refused;
} stream_task;

typedef struct stream {
    app_world *world;
    const app_options *options;
    const rp_camera *camera;
    const char *name;
    size_t value_count;

    double query_count; /* so far */
    size_t running_count;
    stream_query queries[ROUND_QUERIES];
    stream_task tasks[MOST_TASKS];
} stream;

static rp_status find_hits(const stream *self, const double *v, app_hits *hits) {
    if (self->camera) {
        return query_pick(self->world, self->options, self->camera, (rp_vec2){v[0], v[1]}, hits);
    }
    if (self->options->command == COMMAND_NEAREST) {
        return query_nearest(self->world, self->options, (rp_vec3){v[0], v[1], v[2]}, hits);
    }
    rp_ray ray = {.origin = {v[0], v[1], v[2]}, .direction = {v[3], v[4], v[5]}};
    return query_cast(self->world, self->options, &ray, hits);
}

static rp_status answer_query(const stream *self, const double *v, app_hits *hits, app_text *text) {
    if (self->options->command == COMMAND_INSIDE) {
        return format_inside(text, self->world, self->options, (rp_vec3){v[0], v[1], v[2]});
    }
    rp_status status = find_hits(self, v, hits);
    if (status == RP_OK) {
        format_hits(text, self->world, self->options, hits);
    }
    return status;
}

static void run_task(void *context, uint32_t index) {
    stream *self = context;
    stream_task task = {0};
    app_hits hits = {0};
    size_t first = (size_t)index * TASK_QUERIES;
    for (size_t i = first; i < first + TASK_QUERIES && i < self->running_count; i++) {
        const stream_query *query = &self->queries[i];
        size_t answered = task.answers.length;
        if (!self->options->json) {
            text_format(&task.answers, "line %llu: ", query->line);
        }
        task.status = answer_query(self, query->values, &hits, &task.answers);
        if (task.status != RP_OK) {
            task.answers.length = answered;
            task.refused = query;
            break;
        }
    }
    hits_release(&hits);
    self->tasks[index] = task;
}

static bool refuse_query(const stream *self, const stream_task *task, app_error *error) {
    app_text culprit = {0};
    text_format(&culprit, "%s:%llu: '", self->name, task->refused->line);
    text_add_numbers(&culprit, task->refused->values, self->value_count);
    text_add(&culprit, "'");
    check_status(task->status, culprit.length ? culprit.bytes : self->name, error);
    text_release(&culprit);
    return false;
}

static bool answer_queries(stream *self, size_t count, app_error *error) {
    const rp_host *host = &self->world->host;
    uint32_t task_count = (uint32_t)((count + TASK_QUERIES - 1) / TASK_QUERIES);
    self->running_count = count;
    host->parallel_for(host->parallel_user, run_task, self, task_count);

    bool answered = true;
    for (uint32_t i = 0; i < task_count; i++) {
        stream_task *task = &self->tasks[i];
        if (answered) {
            text_write(&task->answers, stdout);
            answered = task->status == RP_OK || refuse_query(self, task, error);
        }
        text_release(&task->answers);
    }
    return answered;
}

/* Queries scan until there have been enough of them to pay for the index. */
static bool answer_round(stream *self, size_t count, app_error *error) {
    rp_scene *scene = self->world->scene;
    self->query_count += (double)count;
    if (count && rp_scene_should_build(scene, self->query_count) &&
        !check_status(rp_scene_build(scene, INFINITY, NULL, NULL), "building the index", error)) {
        return false;
    }
    return (count == 0 || answer_queries(self, count, error)) && flush_output(error);
}

static read_result read_round(stream *self, query_file *file, size_t *count, app_error *error) {
    read_result result = READ_ONE;
    for (*count = 0; *count < ROUND_QUERIES; ++*count) {
        stream_query *query = &self->queries[*count];
        result = query_file_next(file, *count == 0, query->values, error);
        query->line = file->lines->number;
        if (result != READ_ONE) {
            break;
        }
    }
    return result;
}

bool answer_stream(app_world *world, const app_options *options, const rp_camera *camera,
                   query_file *file, app_error *error) {
    stream *self = calloc(1, sizeof *self);
    if (!self) {
        return check_status(RP_ERROR_MEMORY, file->lines->name, error);
    }
    self->world = world;
    self->options = options;
    self->camera = camera;
    self->name = file->lines->name;
    self->value_count = file->layout.count;
    read_result result = READ_ONE;
    while (result != READ_END && result != READ_FAILED) {
        size_t count = 0;
        result = read_round(self, file, &count, error);
        if (!answer_round(self, count, error)) {
            result = READ_FAILED;
        }
    }
    free(self);
    return result == READ_END;
}
