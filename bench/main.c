/* raypick-bench: chooses the cases and models to run. */
#include "bench.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A quick run leaves these out unless they are named. */
#define SLOW_CASES "snap-rim snap-edge worst-edit worst-hover worst-selection memory-object"

typedef struct selection {
    const char *cases, *models; /* lists of names; NULL for all */
    char **files;
    int file_count;
} selection;

/* Steps through names between spaces or commas. */
static bool next_name(const char **list, char name[64]) {
    int length = 0;
    *list += strspn(*list, ", ");
    bool found = sscanf(*list, "%63[^, ]%n", name, &length) == 1;
    *list += length;
    return found;
}

static bool is_listed(const char *list, const char *wanted) {
    char name[64];
    while (next_name(&list, name)) {
        if (strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static void print_help(void) {
    puts("usage: raypick-bench [OPTION...] [FILE...]\n"
         "Measures raypick beside a peer, on generated models or on the files given.\n\n"
         "  --case NAME,...   only these cases\n"
         "  --model NAME,...  only these, of: " EVERY_MODEL "\n"
         "  --quick           the model 1M, or a case's own scene; fewer rounds and cases\n"
         "  --json            one line of JSON for each case and model\n"
         "  --cpu-time        count the thread's own time: steadier on a busy machine\n\n"
         "RAYPICK_ISA=scalar|sse2|avx2|avx512|neon forces a kernel set.\n\nCases:");
    for (const bench_case *const *each = bench_cases; *each; each++) {
        printf("  %-16s  %s\n", (*each)->name, (*each)->about);
    }
}

static _Noreturn void refuse(const char *what, const char *value) {
    fprintf(stderr, "raypick-bench: unknown %s '%s'; see --help\n", what, value);
    exit(2);
}

static void check_names(const selection *chosen) {
    char name[64];
    for (const char *list = chosen->models; list && next_name(&list, name);) {
        if (!is_listed(EVERY_MODEL, name)) {
            refuse("model", name);
        }
    }
    for (const char *list = chosen->cases; list && next_name(&list, name);) {
        const bench_case *const *each = bench_cases;
        while (*each && strcmp((*each)->name, name) != 0) {
            each++;
        }
        if (!*each) {
            refuse("case", name);
        }
    }
}

static uint32_t forced_isa(void) {
    const char *name = getenv("RAYPICK_ISA");
    if (!name || !*name) {
        return RP_ISA_BEST;
    }
    for (uint32_t isa = RP_ISA_SCALAR; rp_isa_name((rp_isa)isa); isa++) {
        if (strcmp(rp_isa_name((rp_isa)isa), name) == 0) {
            return isa;
        }
    }
    refuse("RAYPICK_ISA", name);
}

static selection read_arguments(int count, char **arguments, bench_run *run) {
    static const struct option options[] = {{"case", required_argument, NULL, 'c'},
                                            {"model", required_argument, NULL, 'm'},
                                            {"quick", no_argument, NULL, 'q'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"cpu-time", no_argument, NULL, 't'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    selection chosen = {0};
    for (int option; (option = getopt_long(count, arguments, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'c':
            chosen.cases = optarg;
            break;
        case 'm':
            chosen.models = optarg;
            break;
        case 'q':
            run->quick = true;
            break;
        case 'j':
            run->json = true;
            break;
        case 't':
            bench_use_cpu_time();
            break;
        case 'h':
            print_help();
            exit(0);
        default:
            exit(2);
        }
    }
    chosen.files = arguments + optind;
    chosen.file_count = count - optind;
    run->seconds = !run->quick ? 5 : chosen.cases ? 1 : 0.3;
    check_names(&chosen);
    return chosen;
}

static bool wants_case(const selection *chosen, const bench_case *what) {
    return !chosen->cases || is_listed(chosen->cases, what->name);
}

/* `name` is NULL for a model that was asked for, which every case takes. */
static bool case_takes(const selection *chosen, const bench_case *what, const char *name) {
    return what->models && wants_case(chosen, what) && (!name || is_listed(what->models, name));
}

static void run_on_model(const selection *chosen, bench_run run, bench_model *model,
                         const char *name) {
    run.model = model;
    for (const bench_case *const *each = bench_cases; *each; each++) {
        if (case_takes(chosen, *each, name)) {
            run.what = *each;
            run.what->run(&run);
        }
    }
    mesh_free(&model->mesh);
}

static void run_on_named_model(const selection *chosen, bench_run run, const char *name) {
    const char *required = chosen->models ? NULL : name;
    const bench_case *const *each = bench_cases;
    while (*each && !case_takes(chosen, *each, required)) {
        each++;
    }
    bench_model model;
    if (*each && model_make(name, &model)) {
        run_on_model(chosen, run, &model, required);
    } else if (*each) {
        fprintf(stderr, "raypick-bench: skipped the model %s, whose file is absent\n", name);
    }
}

int main(int count, char **arguments) {
    bench_run run = {.host = RP_WITH(rp_host, .isa = forced_isa())};
    selection chosen = read_arguments(count, arguments, &run);
    bench_print_heading(&run);

    for (int i = 0; i < chosen.file_count; i++) {
        bench_model model = {0};
        model_read(chosen.files[i], &model);
        run_on_model(&chosen, run, &model, NULL);
    }
    const char *usual = chosen.file_count ? "" : run.quick ? "1M" : EVERY_MODEL;
    char name[64];
    for (const char *list = chosen.models ? chosen.models : usual; next_name(&list, name);) {
        run_on_named_model(&chosen, run, name);
    }
    bool own_scenes = chosen.cases || (!chosen.models && !chosen.file_count);
    for (const bench_case *const *each = bench_cases; own_scenes && *each; each++) {
        bool left_out = run.quick && !chosen.cases && is_listed(SLOW_CASES, (*each)->name);
        if ((*each)->scene && wants_case(&chosen, *each) && !left_out) {
            run.what = *each;
            run.what->run(&run);
        }
    }
    return 0;
}
