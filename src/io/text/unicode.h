/* Turns the bytes that files hold into valid UTF-8. */
#ifndef RP_IO_TEXT_UNICODE_H
#define RP_IO_TEXT_UNICODE_H

#include "text/encoding.h"

/* Bytes that are not UTF-8 are taken as Windows-1252. Returns the length of the result, which
 * holds no zero byte. `out` needs room for UTF8_GROWTH times as many. */
size_t rpio_to_utf8(const char *bytes, size_t length, char *out);

/* The same for a message, with control characters spelled as \xNN. False if it was cut to fit. */
bool rpio_printable(const char *string, char *out, size_t capacity);

#endif
