/* A file or a pipe of points or rays, one a line. */
#ifndef APP_QUERY_FILE_H
#define APP_QUERY_FILE_H

#include "line_reader.h"
#include "query_line.h"

typedef struct query_file {
    line_reader *lines;
    query_layout layout;
    int title_count;
    app_error first_title; /* what to say if no query follows */
} query_file;

/* `count` is POINT_VALUES, PLACE_VALUES or RAY_VALUES. Close it whatever this returns. */
bool query_file_open(query_file *file, const char *path, size_t count, app_error *error);
void query_file_close(query_file *file);

read_result query_file_next(query_file *file, bool may_wait, double *values, app_error *error);

#endif
