#include "load/duel.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static load_side written[2];
static size_t written_count;

void load_remove_files(void) {
    while (written_count > 0) {
        remove(written[--written_count].path);
    }
}

FILE *load_side_open(load_side *side, const char *reader, const char *suffix, uint32_t elements) {
    static bool registered;
    registered = registered || atexit(load_remove_files) == 0;
    *side = (load_side){.reader = reader, .elements = elements};
    snprintf(side->path, sizeof side->path, "%s/%ld-%zu.%s", BENCH_LOAD_FOLDER, (long)getpid(),
             written_count, suffix);
    written[written_count++] = *side;
    FILE *file = fopen(side->path, "wb");
    if (!file) {
        bench_fail("cannot write %s", side->path);
    }
    return file;
}

/* Written out now, so that the disk is idle while loads are timed. */
void load_side_close(const load_side *side, FILE *file) {
    if (fflush(file) != 0 || fsync(fileno(file)) != 0 || fclose(file) != 0) {
        bench_fail("cannot write %s", side->path);
    }
}

load_cost load_once(const load_side *side) {
    int ends[2];
    pid_t child;
    posix_spawn_file_actions_t actions;
    char *arguments[] = {BENCH_LOAD_PROGRAM, (char *)side->reader, (char *)side->path, NULL};
    if (pipe(ends) || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) ||
        posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ)) {
        bench_fail("cannot run %s", arguments[0]);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char line[256] = "", *at = line;
    ssize_t length = read(ends[0], line, sizeof line - 1);
    close(ends[0]);
    waitpid(child, NULL, 0);
    double wall = strtod(at, &at), processor = strtod(at, &at), bytes = strtod(at, &at);
    if (length <= 0 || strtoull(at, NULL, 10) != side->elements) {
        bench_fail("%s did not find the %u triangles or points of %s", side->reader, side->elements,
                   side->path);
    }
    return (load_cost){bench_uses_cpu_time() ? processor : wall, bytes / side->elements};
}

void load_print(const bench_run *run, const char *suffix, const bench_duel *duel) {
    char name[64];
    snprintf(name, sizeof name, "%s-%s", run->what->name, suffix);
    bench_case what = *run->what;
    bench_run line = *run;
    what.name = name;
    line.what = &what;
    bench_measure(&line, duel);
}

typedef struct load_duel {
    const load_side *ours, *peer;
    bool of_memory;
} load_duel;

static double cost_of(const load_duel *duel, const load_side *side) {
    load_cost cost = load_once(side);
    return duel->of_memory ? cost.bytes_each : cost.seconds * duel->ours->elements / side->elements;
}

static double load_ours(void *context) {
    return cost_of(context, ((load_duel *)context)->ours);
}

static double load_peer(void *context) {
    return cost_of(context, ((load_duel *)context)->peer);
}

void load_measure(const bench_run *run, const char *format, const load_side *ours,
                  const load_side *peer, const char *peer_name) {
    for (int of_memory = 0; of_memory < 2; of_memory++) {
        char suffix[32];
        snprintf(suffix, sizeof suffix, "%s%s", format, of_memory ? "-memory" : "");
        load_print(run, suffix,
                   &(bench_duel){.peer_name = peer_name,
                                 .unit = of_memory ? UNIT_BYTES : UNIT_MS,
                                 .rounds = 7,
                                 .context = &(load_duel){ours, peer, of_memory},
                                 .ours = load_ours,
                                 .peer = load_peer});
    }
    load_remove_files();
}
