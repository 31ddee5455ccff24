#include "commands.h"
#include "common/flags.h"
#include "common/platform.h"
#include "common/text.h"
#include "help.h"
#include "viewer/viewer.h"

#include <string.h>

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Help is given even where the rest of the line is wrong. */
static bool asks_for_help(int argc, char **argv) {
    for (int i = 0; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            return true;
        }
    }
    return false;
}

/* Answers that came before an error are written before its message. */
static int finish(bool succeeded, app_error *error) {
    app_error output_error;
    bool written = flush_output(succeeded ? error : &output_error);
    return succeeded && written ? EXIT_ANSWERED : report_error(error);
}

static int run(const app_options *options, app_error *error) {
    switch (options->command) {
    case COMMAND_INFO:
        return finish(run_info(options, error), error);
    case COMMAND_SELECT:
        return finish(run_select(options, error), error);
    case COMMAND_INSIDE:
        return finish(run_inside(options, error), error);
    case COMMAND_SECTION:
        return finish(run_section(options, error), error);
    case COMMAND_RENDER:
        return run_render(options);
    case COMMAND_VIEW:
        return run_view(options);
    default:
        return finish(run_for_hits(options, error), error);
    }
}

static bool print_version(app_error *error) {
    rp_isa isa = RP_ISA_BEST;
    if (!options_read_isa(&isa, error)) {
        return false;
    }
    printf("raypick %s\nkernels: %s\n", rp_version(), rp_isa_name(isa));
    return true;
}

int main(int argc, char **argv) {
    app_error error;
    argv = platform_start(&argc, argv);
    if (!argv) {
        return finish(check_status(RP_ERROR_MEMORY, "the command line", &error), &error);
    }
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        return finish(print_version(&error), &error);
    }
    bool help_first = is_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (help_first && (argc == 2 || argv[2][0] == '-')) {
        print_overview(stdout);
        return finish(true, &error);
    }

    app_command command = COMMAND_INFO;
    if (!find_command(argv[help_first ? 2 : 1], &command, &error)) {
        return report_error(&error);
    }
    if (help_first || asks_for_help(argc, argv)) {
        print_command_help(command);
        return finish(true, &error);
    }
    app_options options;
    int status = options_parse(&options, command, argc - 2, argv + 2, &error)
                     ? run(&options, &error)
                     : report_error(&error);
    options_release(&options);
    return status;
}
