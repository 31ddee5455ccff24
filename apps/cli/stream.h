/* Answers a file or a pipe of queries, in order. */
#ifndef CLI_STREAM_H
#define CLI_STREAM_H

#include "common/query_file.h"
#include "common/world.h"

/* The queries are those of the options' command. Only `pick` has a camera. */
bool answer_stream(app_world *world, const app_options *options, const rp_camera *camera,
                   query_file *file, app_error *error);

#endif
