/* Runs the two sides of a duel in turns, and prints their medians. */
#include "bench.h"
#include "embree.h"

#include <math.h>
#include <raypick/pool.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { USUAL_ROUNDS = 15, FEWEST_ROUNDS = 3, MOST_ROUNDS = 256 };

typedef struct spread {
    double low, median, high; /* the quartiles */
} spread;

static const struct {
    const char *name;
    double factor;
} units[] = {[UNIT_NS] = {"ns", 1e9},
             [UNIT_US] = {"us", 1e6},
             [UNIT_MS] = {"ms", 1e3},
             [UNIT_BYTES] = {"bytes", 1}};

static clockid_t chosen_clock = CLOCK_MONOTONIC;

void bench_use_cpu_time(void) {
    chosen_clock = CLOCK_THREAD_CPUTIME_ID;
}

bool bench_uses_cpu_time(void) {
    return chosen_clock != CLOCK_MONOTONIC;
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(chosen_clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void bench_release_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("raypick-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void bench_require(rp_status status) {
    if (status != RP_OK) {
        bench_fail("%s", rp_status_message(status));
    }
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static spread summarise(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (spread){values[count / 4], (values[(count - 1) / 2] + values[count / 2]) / 2,
                    values[count - 1 - count / 4]};
}

void bench_print_heading(const bench_run *run) {
    if (!run->json) {
        printf("raypick %s with %s kernels, beside " EMBREE
               ". Medians; ratio = peer / ours, with its quartiles.\n\n",
               rp_version(), rp_isa_name((rp_isa)run->host->isa));
        printf("%-16s %-14s %10s %10s %-5s %9s  %-19s %s\n", "case", "model", "ours", "peer",
               "unit", "ratio", "spread", "peer is");
    }
}

/* Three digits at least, and no exponent. */
static int decimals(double value) {
    return value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
}

static void print_line(const bench_run *run, const bench_duel *duel, double ours, double peer,
                       spread ratios, uint32_t rounds) {
    const char *model = run->model ? run->model->name : run->what->scene;
    const char *unit = units[duel->unit].name;
    double ratio = peer / ours;
    if (run->json) {
        printf("{\"case\":\"%s\",\"model\":\"%s\",\"ours\":%.5g,\"peer\":%.5g,\"unit\":\"%s\","
               "\"ratio\":%.5g,\"spread\":[%.5g,%.5g],\"rounds\":%u,\"against\":\"%s\","
               "\"isa\":\"%s\"}\n",
               run->what->name, model, ours, peer, unit, ratio, ratios.low, ratios.high, rounds,
               duel->peer_name, rp_isa_name((rp_isa)run->host->isa));
    } else {
        char range[64];
        snprintf(range, sizeof range, "%.*f to %.*f", decimals(ratios.low), ratios.low,
                 decimals(ratios.high), ratios.high);
        printf("%-16s %-14s %10.*f %10.*f %-5s %9.*f  %-19s %s\n", run->what->name, model,
               decimals(ours), ours, decimals(peer), peer, unit, decimals(ratio), ratio, range,
               duel->peer_name);
    }
    fflush(stdout);
}

static void play_round(const bench_duel *duel, bool ours_first, double *ours, double *peer) {
    if (duel->prepare) {
        duel->prepare(duel->context);
    }
    if (ours_first) {
        *ours = duel->ours(duel->context);
    }
    *peer = duel->peer(duel->context);
    if (!ours_first) {
        *ours = duel->ours(duel->context);
    }
    if (duel->check) {
        duel->check(duel->context);
    }
}

void bench_measure(const bench_run *run, const bench_duel *duel) {
    double ours[MOST_ROUNDS], peer[MOST_ROUNDS], ratios[MOST_ROUNDS];
    bool timed = duel->unit != UNIT_BYTES;
    uint32_t wanted = !timed ? 1 : duel->rounds ? duel->rounds : USUAL_ROUNDS;
    double deadline = rp_seconds() + run->seconds;
    if (timed) {
        play_round(duel, false, ours, peer);
    }
    uint32_t rounds = 0;
    do {
        play_round(duel, rounds % 2 == 0, &ours[rounds], &peer[rounds]);
        ratios[rounds] = peer[rounds] / ours[rounds];
        rounds++;
    } while (rounds < wanted && rounds < MOST_ROUNDS &&
             (rounds < FEWEST_ROUNDS || rp_seconds() < deadline));
    double factor = units[duel->unit].factor;
    print_line(run, duel, summarise(ours, rounds).median * factor,
               summarise(peer, rounds).median * factor, summarise(ratios, rounds), rounds);
}
