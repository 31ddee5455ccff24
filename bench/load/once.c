/* Loads one file in a fresh process, where the peak of memory is the load's own.
 *
 *     raypick-bench-load raypick|assimp|command FILE
 *
 * prints the seconds, the processor's seconds, the peak in bytes and the number of triangles and
 * points. The peak of any child process is added to this one's. */
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <fcntl.h>
#include <raypick/io.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static double seconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

/* getrusage would count the peak of the program that started this one. */
static double peak_bytes(void) {
    char line[256];
    double kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) {
        kilobytes = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : kilobytes;
    }
    if (status) {
        fclose(status);
    }
    return kilobytes * 1024;
}

static uint64_t load_ours(const char *path) {
    rp_model *model;
    rp_load_error error = RP_INIT(rp_load_error);
    rp_model_info info = RP_INIT(rp_model_info);
    rp_load_options options = RP_INIT(rp_load_options);
    options.flags = RP_LOAD_SPLATS;
    if (rp_model_load(path, &options, &model, &error) || rp_model_get_info(model, &info)) {
        fprintf(stderr, "%s\n", error.message);
    }
    return info.triangles + info.points;
}

/* With no post-processing, which is Assimp at its quickest and smallest. */
static uint64_t load_with_assimp(const char *path) {
    const struct aiScene *scene = aiImportFile(path, 0);
    uint64_t triangles = 0;
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++) {
        triangles += scene->mMeshes[i]->mNumFaces;
    }
    return triangles;
}

static bool run_command(const char *path) {
    char *arguments[] = {BENCH_COMMAND, "pick", (char *)path, "--pixel", "400,300", NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status = 1;
    if (posix_spawn_file_actions_init(&actions) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    return status == 0;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: raypick-bench-load raypick|assimp|command FILE\n", stderr);
        return 2;
    }
    double bytes = peak_bytes();
    double wall = seconds_of(CLOCK_MONOTONIC), processor = seconds_of(CLOCK_PROCESS_CPUTIME_ID);
    bool by_command = strcmp(arguments[1], "command") == 0;
    uint64_t elements = by_command                            ? run_command(arguments[2])
                        : strcmp(arguments[1], "assimp") == 0 ? load_with_assimp(arguments[2])
                                                              : load_ours(arguments[2]);
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    wall = seconds_of(CLOCK_MONOTONIC) - wall;
    processor = seconds_of(CLOCK_PROCESS_CPUTIME_ID) - processor + seconds_in(children.ru_utime) +
                seconds_in(children.ru_stime);
    bytes = peak_bytes() - bytes + 1024.0 * (double)children.ru_maxrss;
    if (by_command && elements) { /* which does not say what it found */
        elements = load_ours(arguments[2]);
    }
    printf("%.9g %.9g %.0f %llu\n", wall, processor, bytes, (unsigned long long)elements);
    return 0;
}
