/* The commands that need no display. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/options.h"

bool run_info(const app_options *options, app_error *error);
bool run_for_hits(const app_options *options, app_error *error); /* pick, cast, nearest, slide */
bool run_select(const app_options *options, app_error *error);
bool run_inside(const app_options *options, app_error *error);
bool run_section(const app_options *options, app_error *error);

#endif
