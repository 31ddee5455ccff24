/* Solids on the command line: what holds a point, sections, and the warning for open meshes. */
#ifndef APP_SOLIDS_H
#define APP_SOLIDS_H

#include "text.h"
#include "world.h"

/* Names the shown meshes that are open, and says that they have no `what`, such as "inside".
 * Returns how many there are. */
uint32_t warn_of_open_meshes(const app_world *world, const app_options *options, const char *what);

/* Gives that warning if the options ask about solids. It then builds the index too. */
bool prepare_solids(app_world *world, const app_options *options, app_error *error);

/* The answer of `inside`. Any thread may call it. */
rp_status format_inside(app_text *text, const app_world *world, const app_options *options,
                        rp_vec3 point);

void print_sections(const app_world *world, const app_options *options,
                    const rp_outline_list *sections);

#endif
