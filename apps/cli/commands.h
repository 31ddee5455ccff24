/* The commands that need no display. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/options.h"

bool run_info(const app_options *options, app_error *error);
bool run_pick_or_cast(const app_options *options, app_error *error);
bool run_select(const app_options *options, app_error *error);
bool run_inside(const app_options *options, app_error *error);
bool run_section(const app_options *options, app_error *error);

#endif
