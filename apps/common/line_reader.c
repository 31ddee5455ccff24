#include "line_reader.h"

#include "platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

line_reader *line_reader_open(const char *path, app_error *error) {
    line_reader *reader = calloc(1, sizeof *reader);
    int file = reader ? platform_open(path) : -1;
    if (file < 0) {
        set_error(error, EXIT_UNUSABLE, "%s: %s", path, strerror(errno));
        free(reader);
        return NULL;
    }
    reader->name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    reader->file = file;
    return reader;
}

void line_reader_close(line_reader *reader) {
    if (reader) {
        platform_close(reader->file);
        free(reader);
    }
}

static bool refill(line_reader *reader, app_error *error) {
    size_t kept = reader->filled - reader->taken;
    memmove(reader->bytes, reader->bytes + reader->taken, kept);
    long got = platform_read(reader->file, reader->bytes + kept, (unsigned)(READ_BYTES - kept));
    if (got < 0) {
        return FAIL(error, EXIT_UNUSABLE, "%s: %s", reader->name, strerror(errno));
    }
    reader->taken = 0;
    reader->filled = kept + (size_t)got;
    reader->ended = got == 0;
    return true;
}

static size_t unit_bytes(const line_reader *reader) {
    return reader->encoding == TEXT_8_BIT ? 1 : 2;
}

/* Takes a byte or a UTF-16 unit, if a whole one has arrived. */
static bool take_unit(line_reader *reader, uint32_t *unit) {
    const unsigned char *bytes = reader->bytes + reader->taken;
    size_t left = reader->filled - reader->taken;
    if (!reader->knows_encoding && left >= 2) {
        reader->encoding = encoding_of(bytes);
        reader->knows_encoding = true;
    }
    size_t width = reader->knows_encoding || reader->ended ? unit_bytes(reader) : 2;
    if (left < width) {
        return false;
    }
    bool big = reader->encoding == TEXT_UTF16_BIG;
    *unit = width == 1 ? bytes[0] : (uint32_t)bytes[!big] << 8 | bytes[big];
    reader->taken += width;
    return true;
}

static read_result end_line(line_reader *reader) {
    if (reader->encoding == TEXT_8_BIT) {
        memcpy(reader->line, reader->raw_line, reader->length);
    } else {
        reader->length =
            convert_to_utf8(reader->encoding, reader->raw_line, reader->length, reader->line);
    }
    reader->line[reader->length] = '\0';
    reader->length = 0;
    reader->number++;
    return READ_ONE;
}

static read_result refuse(const line_reader *reader, const char *cause, app_error *error) {
    set_error(error, EXIT_USAGE, "%s:%llu: %s", reader->name, reader->number + 1, cause);
    return READ_FAILED;
}

static read_result end_file(line_reader *reader, app_error *error) {
    if (reader->taken < reader->filled) {
        return refuse(reader, "the UTF-16 text ends in the middle of a character", error);
    }
    return reader->length ? end_line(reader) : READ_END;
}

read_result line_reader_next(line_reader *reader, bool may_wait, app_error *error) {
    for (;;) {
        uint32_t unit = 0;
        if (!take_unit(reader, &unit)) {
            if (reader->ended) {
                return end_file(reader, error);
            }
            if (!may_wait) {
                return READ_WOULD_WAIT;
            }
            if (!refill(reader, error)) {
                return READ_FAILED;
            }
            continue;
        }
        /* A return ends its line at once: on a pipe no line feed may ever follow. */
        bool ends_pair = unit == '\n' && reader->after_return;
        reader->after_return = unit == '\r';
        if (ends_pair) {
            continue;
        }
        if (unit == '\n' || unit == '\r') {
            return end_line(reader);
        }
        if (unit == 0) {
            return refuse(reader, "a zero byte: this is not UTF-8, UTF-16 or Latin-1 text", error);
        }
        size_t width = unit_bytes(reader);
        if (reader->length >= width * LONGEST_LINE) {
            return refuse(reader, "the line is longer than 16384 bytes", error);
        }
        memcpy(reader->raw_line + reader->length, reader->bytes + reader->taken - width, width);
        reader->length += width;
    }
}
