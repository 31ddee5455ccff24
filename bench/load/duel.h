/* Two loads, side by side. Each runs in a process of its own, on a file that was just written and
 * so is in the page cache. */
#ifndef BENCH_LOAD_DUEL_H
#define BENCH_LOAD_DUEL_H

#include "bench.h"

#include <stdio.h>

typedef struct load_side {
    const char *reader; /* as once.c names them */
    char path[512];
    uint32_t elements; /* the triangles or points in the file */
} load_side;

typedef struct load_cost {
    double seconds, bytes_each;
} load_cost;

/* Opens a new file for a side. Its writer's caller closes it with load_side_close. */
FILE *load_side_open(load_side *side, const char *reader, const char *suffix, uint32_t elements);
void load_side_close(const load_side *side, FILE *file);
void load_remove_files(void);

load_cost load_once(const load_side *side);

/* Prints the line CASE-SUFFIX. */
void load_print(const bench_run *run, const char *suffix, const bench_duel *duel);

/* Prints a line for the time and one for the bytes an element, and removes the files. The peer's
 * time is scaled to our number of elements. */
void load_measure(const bench_run *run, const char *format, const load_side *ours,
                  const load_side *peer, const char *peer_name);

#endif
