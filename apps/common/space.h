/* The queries that need no camera: by a volume, by a point, or by an object and all below it. */
#ifndef APP_SPACE_H
#define APP_SPACE_H

#include "query.h"

/* False, with the reason, if --object or --touching names none. */
bool check_object_number(const app_world *world, const app_options *options, app_error *error);

/* By --box, --sphere or --touching. */
rp_status select_in_space(const app_world *world, const app_options *options,
                          const rp_select_options *how, rp_selection *selection);

rp_status query_nearest(const app_world *world, const app_options *options, rp_vec3 point,
                        app_hits *hits);

/* The gap of --object, or with --by its slide. */
rp_status query_object(const app_world *world, const app_options *options, app_hits *hits);

#endif
