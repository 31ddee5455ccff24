/* The files' trees: the path to an object, and taking nodes away by name. */
#ifndef APP_NODES_H
#define APP_NODES_H

#include "text.h"
#include "world.h"

rp_model_node node_at(const world_model *model, uint32_t index);

/* The names from the top of its file's tree down to an object's own, each in quotes. */
void format_path(app_text *text, const app_world *world, uint64_t object, const char *between);

/* --hide and --only, on a world that was just placed. */
bool apply_name_rules(app_world *world, const app_options *options, app_error *error);

/* False for an object that is hidden, or in the layer of those that are taken away. */
bool is_shown(const app_world *world, rp_id id);

#endif
