/* The value of one flag, read into the options. */
#ifndef APP_FLAG_VALUES_H
#define APP_FLAG_VALUES_H

#include "options.h"

/* Reads options->given[flag]. */
bool read_flag(app_options *options, app_flag flag, app_error *error);

/* Fails with "--flag 'value': cause". */
bool refuse_flag(const app_options *options, app_flag flag, const char *cause, app_error *error);

/* The flag of each word that --snap takes, in order. */
enum { SNAP_KIND_COUNT = 6 };
extern const uint32_t snap_kind_flags[SNAP_KIND_COUNT];

#endif
