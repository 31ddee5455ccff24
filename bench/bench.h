/* A case measures raypick and a peer in turns, and checks that they agree. To add one, write a
 * bench_case in cases/ and name it in the list in cases.c. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "models.h"

typedef struct bench_run bench_run;

typedef struct bench_case {
    const char *name;
    const char *about;
    /* The models that a full run gives it, between spaces; or else the name of its own scene. */
    const char *models;
    const char *scene;
    void (*run)(const bench_run *run);
} bench_case;

/* Ends with NULL. */
extern const bench_case *const bench_cases[];

struct bench_run {
    const bench_case *what;
    const bench_model *model; /* NULL for a case with its own scene */
    const rp_host *host;      /* one thread, and the kernel set that was asked for */
    bool json, quick;
    double seconds; /* after which a duel plays no more rounds than it must */
};

typedef enum bench_unit { UNIT_NS, UNIT_US, UNIT_MS, UNIT_BYTES } bench_unit;

/* Each round prepares, runs both sides (which goes first alternates), then checks. */
typedef struct bench_duel {
    const char *peer_name;
    bench_unit unit;
    uint32_t rounds; /* after one to warm up; 0 means 15. A slow duel stops early. */
    void *context;
    void (*prepare)(void *context); /* may be NULL */
    double (*ours)(void *context);  /* each returns seconds, or bytes */
    double (*peer)(void *context);
    void (*check)(void *context); /* may be NULL; calls bench_fail on a disagreement */
} bench_duel;

/* Runs the rounds and prints the case's line. */
void bench_measure(const bench_run *run, const bench_duel *duel);
void bench_print_heading(const bench_run *run);

/* Seconds: of the wall clock, or after bench_use_cpu_time of the calling thread. */
double bench_now(void);
void bench_use_cpu_time(void);
bool bench_uses_cpu_time(void);

/* Hands freed memory back to the system, so that a build pays for its pages as a first one does. */
void bench_release_memory(void);

/* Both end the program with status 1. */
_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void bench_require(rp_status status);

#endif
