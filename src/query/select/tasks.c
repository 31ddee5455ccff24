/* Runs a job's passes on the scene's threads, in rounds with a report of progress after each. */
#include "query/select/job.h"

enum { TASKS_PER_ROUND = 32, TASK_COST = 1 << 16, MOST_PARTS = 4096 };

rp_status rpi_job_report(const rpi_job *job, double share) {
    const rp_select_options *options = &job->options;
    bool wanted = !options->progress ||
                  options->progress(options->user, min_double(job->done + share * job->share, 1));
    return wanted ? RP_OK : RP_ERROR_CANCELLED;
}

typedef struct task_round {
    rp_task *task;
    void *context;
    uint32_t first;
} task_round;

static void run_in_round(void *context, uint32_t index) {
    const task_round *round = context;
    round->task(round->context, round->first + index);
}

rp_status rpi_job_run(const rpi_job *job, rp_task *task, void *context, uint32_t count) {
    const rp_host *threads = &rpi_job_scene(job)->host;
    for (task_round round = {task, context, 0}; round.first < count;) {
        uint32_t size = rpi_min(count - round.first, threads->parallel_for ? TASKS_PER_ROUND : 1);
        rpi_parallel_for(threads, run_in_round, &round, size);
        round.first += size;
        RPI_TRY(rpi_job_report(job, (double)round.first / count));
    }
    return RP_OK;
}

/* Some whole candidates, or a part of one. */
typedef struct pass_task {
    uint32_t first, end, part, part_count;
} pass_task;

typedef struct shared_pass {
    const rpi_job *job;
    const rpi_pass *pass;
    pass_task *tasks;
    uint32_t task_count;
} shared_pass;

static uint64_t cost_of_candidate(const shared_pass *shared, uint32_t candidate) {
    const rpi_entry *entry = shared->job->candidates[candidate];
    const rp_geometry *geometry = rpi_job_object(shared->job, entry)->geometry;
    return geometry->kind == RPI_CUSTOM && !shared->job->volume
               ? 0
               : shared->pass->cost(shared->job, geometry, entry);
}

static void run_pass_task(void *context, uint32_t index) {
    const shared_pass *shared = context;
    const rpi_job *job = shared->job;
    pass_task task = shared->tasks[index];
    bool is_shared = task.part_count > 1 && rpi_job_scene(job)->host.parallel_for;
    for (uint32_t i = task.first; i < task.end; i++) {
        if (task.part_count > 1 || cost_of_candidate(shared, i)) {
            const rpi_entry *entry = job->candidates[i];
            shared->pass->run(job, rpi_slot_in(entry->object),
                              (rpi_bits){rpi_entry_words(entry), is_shared}, task.part,
                              task.part_count);
        }
    }
}

static rp_status plan_tasks(shared_pass *shared) {
    uint64_t room = 0; /* in the last task */
    for (uint32_t i = 0; i < shared->job->candidate_count; i++) {
        uint64_t cost = cost_of_candidate(shared, i);
        if (cost && cost <= room) {
            shared->tasks[shared->task_count - 1].end = i + 1;
        } else if (cost) {
            uint32_t parts = (uint32_t)min_double((double)(cost - 1) / TASK_COST + 1, MOST_PARTS);
            RPI_TRY(RPI_GROW(&shared->job->found.host, shared->tasks,
                             (size_t)shared->task_count + parts));
            for (uint32_t part = 0; part < parts; part++) {
                shared->tasks[shared->task_count++] = (pass_task){i, i + 1, part, parts};
            }
            room = parts > 1 ? cost : TASK_COST;
        }
        room -= cost;
    }
    return RP_OK;
}

rp_status rpi_job_run_pass(const rpi_job *job, const rpi_pass *pass) {
    shared_pass shared = {job, pass, NULL, 0};
    rp_status status = plan_tasks(&shared);
    status = status == RP_OK ? rpi_job_run(job, run_pass_task, &shared, shared.task_count) : status;
    rpi_free(&job->found.host, shared.tasks);
    return status;
}
