#include "text.h"

#include "text/encoding.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Why output was first lost. A stream remembers only that it was. */
static int output_errno;

static bool make_room(app_text *text, size_t count) {
    if (text->out_of_memory || text->length + count < text->capacity) {
        return !text->out_of_memory;
    }
    size_t capacity = 2 * (text->length + count) + 256;
    char *bytes = realloc(text->bytes, capacity);
    if (!bytes) {
        text->out_of_memory = true;
        return false;
    }
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_add_bytes(app_text *text, const char *bytes, size_t count) {
    if (make_room(text, count)) {
        memcpy(text->bytes + text->length, bytes, count);
        text->length += count;
        text->bytes[text->length] = '\0';
    }
}

void text_add(app_text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_format(app_text *text, const char *format, ...) {
    for (size_t wanted = 128; make_room(text, wanted);) {
        size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text->bytes + text->length, room, format, arguments);
        va_end(arguments);
        wanted = length > 0 ? (size_t)length : 0;
        if (wanted < room) {
            text->length += wanted;
            return;
        }
    }
}

void text_add_integer(app_text *text, uint64_t value) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_add_number(app_text *text, double value) {
    if (!isfinite(value) || value == 0) {
        text_add(text, value == 0 ? "0" : "null");
        return;
    }
    char exact[32];
    char brief[32];
    snprintf(exact, sizeof exact, "%.17g", value);
    /* Only a number like 0.10000000000000001 is worth the time of a second try. */
    bool may_shorten = strstr(exact, "000") || strstr(exact, "999");
    if (may_shorten) {
        snprintf(brief, sizeof brief, "%.15g", value);
    }
    text_add(text, may_shorten && strtod(brief, NULL) == value ? brief : exact);
}

void text_add_numbers(app_text *text, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(text, i ? "," : "");
        text_add_number(text, values[i]);
    }
}

void text_add_vec3(app_text *text, rp_vec3 v) {
    text_add_numbers(text, (const double[]){v.x, v.y, v.z}, 3);
}

/* Controls, line separators, and the marks that make a terminal reorder what follows. */
static bool acts_on_display(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_escaped(app_text *text, const char *string, bool json) {
    while (*string) {
        uint32_t character = 0;
        size_t length = utf8_next(string, &character);
        if (length == 0 || acts_on_display(character)) {
            text_format(text, json || character > 0xff ? "\\u%04x" : "\\x%02x", character);
        } else {
            text_add(text, json && (character == '"' || character == '\\') ? "\\" : "");
            text_add_bytes(text, string, length);
        }
        string += length ? length : 1;
    }
}

void text_add_json(app_text *text, const char *string) {
    text_add(text, "\"");
    add_escaped(text, string, true);
    text_add(text, "\"");
}

void text_add_plain(app_text *text, const char *string) {
    add_escaped(text, string, false);
}

void text_write(app_text *text, FILE *stream) {
    bool lost = text->out_of_memory ||
                (text->length && fwrite(text->bytes, 1, text->length, stream) < text->length);
    if (lost && stream == stdout && !output_errno) {
        output_errno = text->out_of_memory ? ENOMEM : errno;
    }
    text_release(text);
}

void text_release(app_text *text) {
    free(text->bytes);
    *text = (app_text){0};
}

bool flush_output(app_error *error) {
    if (fflush(stdout) != 0 && !output_errno) {
        output_errno = errno;
    }
    if (output_errno || ferror(stdout)) {
        return FAIL(error, EXIT_UNUSABLE, "cannot write to standard output: %s",
                    strerror(output_errno ? output_errno : EIO));
    }
    return true;
}
