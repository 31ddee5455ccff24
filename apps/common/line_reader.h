/* Lines from a file or a pipe as they arrive, whatever their encoding and line ends. */
#ifndef APP_LINE_READER_H
#define APP_LINE_READER_H

#include "error.h"
#include "text/encoding.h"

enum { LONGEST_LINE = 16384, READ_BYTES = 1 << 18 };

typedef enum read_result {
    READ_ONE,
    READ_WOULD_WAIT, /* all that has arrived is used up */
    READ_END,
    READ_FAILED
} read_result;

typedef struct line_reader {
    const char *name;                              /* for messages */
    unsigned long long number;                     /* of the last line, from 1 */
    char line[2 * UTF8_GROWTH * LONGEST_LINE + 1]; /* UTF-8, or 8-bit text as it came */

    int file;
    text_encoding encoding;
    bool knows_encoding, ended, after_return;
    size_t length, taken, filled;
    char raw_line[2 * LONGEST_LINE];
    unsigned char bytes[READ_BYTES];
} line_reader;

/* "-" is standard input. Returns NULL on failure. */
line_reader *line_reader_open(const char *path, app_error *error);
void line_reader_close(line_reader *reader);

read_result line_reader_next(line_reader *reader, bool may_wait, app_error *error);

#endif
