#include "io/text/unicode.h"

#include <stdio.h>

static bool is_utf8(const char *bytes, size_t length) {
    size_t step = 1;
    for (size_t at = 0; at < length && step > 0; at += step) {
        step = utf8_decode(bytes + at, length - at, &(uint32_t){0});
    }
    return step > 0;
}

size_t rpio_to_utf8(const char *bytes, size_t length, char *out) {
    bool utf8 = is_utf8(bytes, length);
    char *end = out;
    for (size_t at = 0, run; at < length; at += run + 1) {
        const char *zero = memchr(bytes + at, 0, length - at);
        run = zero ? (size_t)(zero - bytes) - at : length - at;
        end = utf8 ? (char *)memcpy(end, bytes + at, run) + run
                   : end + convert_to_utf8(TEXT_8_BIT, bytes + at, run, end);
        end = zero ? put_replacement(end) : end;
    }
    return (size_t)(end - out);
}

bool rpio_printable(const char *string, char *out, size_t capacity) {
    size_t written = 0;
    out[0] = 0;
    while (*string) {
        char piece[16];
        uint32_t code;
        size_t taken = utf8_next(string, &code);
        bool control = taken && (code < 0x20 || (code >= 0x7f && code < 0xa0));
        taken += !taken;
        size_t length = control ? (size_t)snprintf(piece, sizeof piece, "\\x%02x", (unsigned)code)
                                : rpio_to_utf8(string, taken, piece);
        if (written + length >= capacity) {
            return false;
        }
        memcpy(out + written, piece, length);
        written += length;
        out[written] = 0;
        string += taken;
    }
    return true;
}
