/* Lines, words and numbers of a text file, whatever its encoding, line ends and locale.
 *
 * The window always holds whole lines of UTF-8 or Latin-1, so a scan within a line needs no bounds
 * check: it stops at the line's end, and may look SCAN_SLACK bytes past it. A `#` where a word
 * would begin starts a comment. */
#ifndef RP_IO_TEXT_SCANNER_H
#define RP_IO_TEXT_SCANNER_H

#include "io/load/source.h"
#include "text/encoding.h"

enum { SCAN_SLACK = 16 };

typedef struct text_word {
    const char *start;
    size_t length;
} text_word;

/* The arguments of "%.*s" for a word in a message. */
#define WORD_ARGUMENTS(word) (int)((word).length < 40 ? (word).length : 40), (word).start

typedef struct scanner {
    const char *at;
    const char *end; /* of the last whole line in the window */
    uint32_t line;
    bool joins_lines; /* a backslash at the end of a line continues it */

    loader *load;
    const byte_source *source;
    text_encoding encoding;
    ARRAY(char) window;
    uint64_t window_offset, next_offset; /* in the source; the first holds only for TEXT_8_BIT */
    uint64_t size;                       /* of the source, less the zeros that it ends in */
    bool ended;
    bool last_line_open; /* the file has no line end after its last line */

    /* What tells 1,234 with a decimal comma from 1,234 in thousands. */
    bool saw_point, saw_decimal_comma;
    uint32_t doubtful_line;
    char doubtful[16];
} scanner;

/* Starts before the first line. */
scanner rpio_scan_open(const byte_source *source);

/* Moves to the start of the next line, even an empty one. False at the end of the file. */
bool rpio_scan_next_line(scanner *scan);

bool rpio_scan_line_slowly(scanner *scan);
bool rpio_scan_more_slowly(scanner *scan);

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* A character that is simply part of a word. */
static inline bool is_plain(char c) {
    return (signed char)c > '#' && c != '\\';
}

/* The length of the blank at `at`, or 0. Text pasted from documents has no-break spaces, and files
 * that were joined have byte-order marks inside. */
static inline size_t blank_length(const char *at) {
    const unsigned char *c = (const unsigned char *)at;
    if (c[0] < 0x80) {
        return c[0] == ' ' || c[0] == '\t' || c[0] == '\f' || c[0] == '\v';
    }
    if (c[0] == 0xef && c[1] == 0xbb && c[2] == 0xbf) {
        return 3;
    }
    return c[0] == 0xc2 && c[1] == 0xa0 ? 2 : c[0] == 0xa0;
}

/* Moves to the next word of this line, if it has one. */
static inline bool scan_more(scanner *scan) {
    const char *at = scan->at;
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    scan->at = at;
    return is_plain(*at) || (!is_line_end(*at) && rpio_scan_more_slowly(scan));
}

/* Moves to the first word of the next line that has one. False at the end of the file. */
static inline bool scan_line(scanner *scan) {
    const char *at = scan->at + (*scan->at == '\r');
    if (*at == '\n' && at + 1 < scan->end && scan->line < UINT32_MAX) {
        scan->at = at + 1;
        scan->line++;
        if (scan_more(scan)) {
            return true;
        }
    }
    return rpio_scan_line_slowly(scan);
}

/* Moves to the next word of this or a later line, if there is one. */
static inline bool scan_onward(scanner *scan) {
    return scan_more(scan) || scan_line(scan);
}

/* Whether a word that reaches `at` ends there. */
bool rpio_scan_word_ends(const scanner *scan, const char *at);

/* These are empty at the end of a line, and valid until the scanner leaves the line. */
text_word rpio_scan_word(scanner *scan);
text_word rpio_scan_rest(scanner *scan); /* with any `#`, without blanks at either end */

/* Whether the line that the scanner is on is the last, and was cut off before its line end. */
bool rpio_scan_line_is_open(const scanner *scan);

/* Comparisons with a lower-case keyword, in any case. */
bool rpio_word_is(text_word word, const char *keyword);
bool rpio_word_is_any(text_word word, const char *const *keywords, size_t count);

/* The first place of `text` among any bytes, or NULL. */
const char *rpio_find_text(const char *bytes, size_t length, const char *text);

/* Moves past `prefix`, in any case, if the text goes on with it. */
bool rpio_scan_prefix(scanner *scan, const char *prefix);

/* The offset of the binary data that follows this line. */
uint64_t rpio_scan_find_data(scanner *scan, bool lines_end_in_cr);

/* Fails with "expected WHAT, found" and the next word. */
_Noreturn void rpio_scan_expected(scanner *scan, const char *what);

/* Warns of zeros at the end, unless there is just a string's terminator. */
void rpio_scan_warn_of_zeros(const scanner *scan);

/* Warns of lines after the last that the file declares. */
void rpio_scan_warn_of_rest(scanner *scan);

#endif
