/* Text to UTF-8, by the system's converter: iconv or, on Windows, its own. The readers and the
 * programs share it. */
#ifndef RP_TEXT_ENCODING_H
#define RP_TEXT_ENCODING_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum text_encoding { TEXT_8_BIT, TEXT_UTF16_LITTLE, TEXT_UTF16_BIG } text_encoding;

enum { UTF8_GROWTH = 3 }; /* the most bytes of UTF-8 that one byte can become */

/* Writes U+FFFD and returns its end. */
static inline char *put_replacement(char *out) {
    static const uint8_t bytes[UTF8_GROWTH] = {0xef, 0xbf, 0xbd};
    return (char *)memcpy(out, bytes, sizeof bytes) + sizeof bytes;
}

/* convert_to_utf8 takes 8-bit text as Windows-1252, which extends Latin-1, and returns the length
 * that it wrote. What is no character becomes U+FFFD.
 *
 * decode_multibyte returns the length of the first character of UTF-8, or 0 if it is malformed. */
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <stdlib.h>
#include <windows.h>
#undef near
#undef far

static inline size_t convert_to_utf8(text_encoding from, const char *bytes, size_t length,
                                     char *out) {
    size_t written = 0, width = from == TEXT_8_BIT ? 1 : 2;
    while (length >= width) {
        WCHAR wide[256];
        int count = (int)min(length / width, ARRAYSIZE(wide));
        if (from == TEXT_8_BIT) {
            MultiByteToWideChar(1252, 0, bytes, count, wide, count);
        } else if (from == TEXT_UTF16_BIG) {
            _swab((char *)bytes, (char *)wide, 2 * count);
        } else {
            memcpy(wide, bytes, 2 * (size_t)count);
        }
        count -= count > 1 && IS_HIGH_SURROGATE(wide[count - 1]);
        written += WideCharToMultiByte(CP_UTF8, 0, wide, count, out + written, 3 * count, 0, 0);
        bytes += width * count;
        length -= width * count;
    }
    return written;
}

static inline size_t decode_multibyte(const char *bytes, size_t most, uint32_t *character) {
    for (size_t length = 2; length <= most; length++) {
        WCHAR wide[2];
        int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, (int)length, wide, 2);
        if (count > 0) {
            *character = count == 1 ? wide[0] : 0x10000 + (wide[0] % 1024 << 10 | wide[1] % 1024);
            return length;
        }
    }
    return 0;
}
#else
#include <iconv.h>

static inline size_t convert_to_utf8(text_encoding from, const char *bytes, size_t length,
                                     char *out) {
    static const char *const names[] = {"CP1252", "UTF-16LE", "UTF-16BE"};
    size_t room = UTF8_GROWTH * length, width = from == TEXT_8_BIT ? 1 : 2;
    char *in = (char *)bytes, *end = out;
    iconv_t converter = iconv_open("UTF-8", names[from]);
    if ((intptr_t)converter == -1) {
        return length ? (size_t)(put_replacement(out) - out) : 0;
    }
    while (iconv(converter, &in, &length, &end, &room) == (size_t)-1 && length >= width) {
        end = put_replacement(end);
        room -= UTF8_GROWTH;
        in += width;
        length -= width;
    }
    iconv_close(converter);
    return (size_t)(end - out);
}

static inline size_t decode_multibyte(const char *bytes, size_t most, uint32_t *character) {
    uint8_t code[4] = {0xff};
    char *in = (char *)bytes, *out = (char *)code;
    iconv_t converter = iconv_open("UCS-4BE", "UTF-8");
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &in, &most, &out, &(size_t){sizeof code});
        iconv_close(converter);
    }
    if (code[0] != 0 || code[1] > 0x10) {
        return 0;
    }
    *character = (uint32_t)code[1] << 16 | (uint32_t)code[2] << 8 | code[3];
    return (size_t)(in - bytes);
}
#endif

/* The length of the character that begins `length` bytes, at least one. If that is not UTF-8 it
 * is 0, and the character is the first byte. */
static inline size_t utf8_decode(const char *bytes, size_t length, uint32_t *character) {
    *character = (uint8_t)bytes[0];
    return *character < 0x80 ? 1 : decode_multibyte(bytes, length < 4 ? length : 4, character);
}

/* The same for a string that ends in a zero. */
static inline size_t utf8_next(const char *string, uint32_t *character) {
    return utf8_decode(string, !string[0] || !string[1] ? 1 : !string[2] ? 2 : 4, character);
}

/* By the byte-order mark, or by the zero that goes with an ASCII character. */
static inline text_encoding encoding_of(const uint8_t first[2]) {
    if ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1])) {
        return TEXT_UTF16_LITTLE;
    }
    return (first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1]) ? TEXT_UTF16_BIG
                                                                             : TEXT_8_BIT;
}

#endif
