#include "io/text/scanner.h"

#include <inttypes.h>
#include <string.h>

/* Where the scanner is before the first line and after the last. */
static const char no_line[1 + SCAN_SLACK] = "\n";

/* Text ends before any zeros that pad it, and the line ends among them. */
static void find_end(scanner *scan) {
    const size_t width = scan->encoding == TEXT_8_BIT ? 1 : 2,
                 low = scan->encoding == TEXT_UTF16_BIG;
    uint8_t bytes[512];
    scan->size = scan->source->size;
    byte_source quiet = *scan->source;
    quiet.reports_progress = false;
    for (uint64_t end = scan->size - scan->size % width; end > 0;) {
        size_t count = end < sizeof bytes ? (size_t)end : sizeof bytes;
        (void)rpio_source_read(&quiet, end - count, bytes, count);
        for (; count > 0; count -= width, end -= width) {
            const uint8_t *unit = bytes + count - width;
            if ((unit[low] && !is_line_end((char)unit[low])) || (width == 2 && unit[!low])) {
                return;
            }
            scan->size = unit[low] ? scan->size : end - width;
        }
    }
}

scanner rpio_scan_open(const byte_source *source) {
    scanner scan = {.at = no_line, .end = no_line + 1, .load = source->load, .source = source};
    uint8_t head[4] = {1, 1, 1, 1};
    (void)rpio_source_read(source, 0, head, sizeof head);
    /* Without a mark, one zero byte may as well be binary data. */
    bool agrees = (head[0] && head[1]) || (!head[0] == !head[2] && !head[1] == !head[3]);
    scan.encoding = agrees ? encoding_of(head) : TEXT_8_BIT;
    find_end(&scan);
    return scan;
}

static size_t read_more(scanner *scan, char *out, size_t most) {
    uint64_t left = scan->size - scan->next_offset;
    return rpio_source_read(scan->source, scan->next_offset, out,
                            left < most ? (size_t)left : most);
}

static void append_utf16(scanner *scan) {
    char bytes[4096];
    size_t count = read_more(scan, bytes, sizeof bytes);
    if (count == sizeof bytes) { /* the first half of a surrogate pair waits for the second */
        count -= (bytes[count - (scan->encoding == TEXT_UTF16_BIG ? 2 : 1)] & 0xfc) == 0xd8 ? 2 : 0;
    }
    ARRAY_RESERVE(scan->load, scan->window, UTF8_GROWTH * count + 1 + SCAN_SLACK);
    scan->window.count +=
        convert_to_utf8(scan->encoding, bytes, count, scan->window.items + scan->window.count);
    scan->next_offset += count;
}

static void append_bytes(scanner *scan) {
    ARRAY_RESERVE(scan->load, scan->window, WINDOW_BYTES + 1 + SCAN_SLACK);
    size_t count = read_more(scan, scan->window.items + scan->window.count, WINDOW_BYTES);
    scan->window.count += count;
    scan->next_offset += count;
}

/* Drops the Ctrl-Z that some writers end with, and ends the last line. */
static void close_last_line(scanner *scan) {
    char *text = scan->window.items;
    size_t count = scan->window.count;
    if (count > 0 && text[count - 1] == 0x1a) {
        count--;
    }
    if (count > 0 && !is_line_end(text[count - 1])) {
        scan->last_line_open = true;
        text[count++] = '\n';
    }
    scan->window.count = count;
}

/* The length of the window's whole lines, looking no further back than `from`. A CR at the very
 * end does not count, since its LF may be next. */
static size_t whole_lines(const scanner *scan, size_t from) {
    size_t length = scan->window.count;
    if (length > from && scan->window.items[length - 1] == '\r') {
        length--;
    }
    while (length > from && !is_line_end(scan->window.items[length - 1])) {
        length--;
    }
    return length > from ? length : 0;
}

static bool refill(scanner *scan) {
    if (scan->window.items) {
        size_t used = (size_t)(scan->end - scan->window.items);
        scan->window.count -= used;
        scan->window_offset += used;
        memmove(scan->window.items, scan->end, scan->window.count);
    }
    size_t length = 0;
    while (length == 0) {
        size_t searched = scan->window.count;
        (scan->encoding == TEXT_8_BIT ? append_bytes : append_utf16)(scan);
        if (scan->next_offset >= scan->size) {
            close_last_line(scan);
            length = scan->window.count;
            break;
        }
        length = whole_lines(scan, searched);
    }
    memset(scan->window.items + scan->window.count, 0, SCAN_SLACK);
    scan->at = scan->window.items;
    scan->end = scan->at + length;
    return length > 0;
}

bool rpio_scan_next_line(scanner *scan) {
    if (scan->ended) {
        return false;
    }
    const char *at = scan->at;
    while (!is_line_end(*at)) {
        at++;
    }
    scan->at = at + (at[0] == '\r' && at + 1 < scan->end && at[1] == '\n' ? 2 : 1);
    if (scan->at == scan->end && !refill(scan)) {
        scan->at = no_line;
        scan->end = no_line + 1;
        scan->ended = true;
        return false;
    }
    scan->line += scan->line < UINT32_MAX;
    return true;
}

bool rpio_scan_line_slowly(scanner *scan) {
    while (rpio_scan_next_line(scan)) {
        if (scan_more(scan)) {
            return true;
        }
    }
    return false;
}

static const char *past_blanks(const char *at) {
    for (size_t length = blank_length(at); length; length = blank_length(at)) {
        at += length;
    }
    return at;
}

static bool continues_line(const scanner *scan, const char *at) {
    return *at == '\\' && scan->joins_lines && is_line_end(*past_blanks(at + 1));
}

bool rpio_scan_more_slowly(scanner *scan) {
    do {
        scan->at = past_blanks(scan->at);
    } while (continues_line(scan, scan->at) && rpio_scan_next_line(scan));
    return !is_line_end(*scan->at) && *scan->at != '#';
}

bool rpio_scan_word_ends(const scanner *scan, const char *at) {
    return is_line_end(*at) || *at == '#' || blank_length(at) || continues_line(scan, at);
}

text_word rpio_scan_word(scanner *scan) {
    if (!scan_more(scan)) {
        return (text_word){scan->at, 0};
    }
    const char *start = scan->at, *at = start;
    for (;; at++) {
        if (is_plain(*at)) {
            continue;
        }
        unsigned char c = (unsigned char)*at;
        /* In UTF-8, 0xa0 is also the end of letters such as a-grave. */
        bool within_letter = c == 0xa0 && at > start && (unsigned char)at[-1] >= 0x80;
        if (c == ' ' || c == '\n' ||
            (c != '#' && !within_letter && rpio_scan_word_ends(scan, at))) {
            break;
        }
    }
    scan->at = at;
    return (text_word){start, (size_t)(at - start)};
}

text_word rpio_scan_rest(scanner *scan) {
    const char *start = past_blanks(scan->at), *end = start;
    while (!is_line_end(*end)) {
        end++;
    }
    scan->at = end;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    return (text_word){start, (size_t)(end - start)};
}

bool rpio_scan_line_is_open(const scanner *scan) {
    return scan->last_line_open && (scan->ended || scan->at + 1 == scan->end);
}

bool rpio_word_is(text_word word, const char *keyword) {
    size_t i = 0;
    while (i < word.length && keyword[i] && lower_case(word.start[i]) == keyword[i]) {
        i++;
    }
    return i == word.length && !keyword[i];
}

bool rpio_word_is_any(text_word word, const char *const *keywords, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rpio_word_is(word, keywords[i])) {
            return true;
        }
    }
    return false;
}

const char *rpio_find_text(const char *bytes, size_t length, const char *text) {
    const char *end = bytes + length;
    size_t wanted = strlen(text);
    for (const char *at = bytes; (at = memchr(at, text[0], (size_t)(end - at))); at++) {
        if ((size_t)(end - at) >= wanted && memcmp(at, text, wanted) == 0) {
            return at;
        }
    }
    return NULL;
}

bool rpio_scan_prefix(scanner *scan, const char *prefix) {
    size_t i = 0;
    while (prefix[i] && lower_case(scan->at[i]) == prefix[i]) {
        i++;
    }
    if (!prefix[i]) {
        scan->at += i;
    }
    return !prefix[i];
}

/* Binary data may begin with a byte that looks like the rest of a line end. */
uint64_t rpio_scan_find_data(scanner *scan, bool lines_end_in_cr) {
    if (scan->encoding != TEXT_8_BIT) {
        rpio_fail(scan->load, scan->line, "this binary file was saved as UTF-16, which garbled it");
    }
    (void)rpio_scan_rest(scan);
    const char *end = scan->at;
    bool pair = !lines_end_in_cr && end[0] == '\r' && end + 1 < scan->end && end[1] == '\n';
    return scan->window_offset + (uint64_t)(end - scan->window.items) + (pair ? 2 : 1);
}

void rpio_scan_expected(scanner *scan, const char *what) {
    text_word word = rpio_scan_word(scan);
    if (word.length == 0) {
        rpio_fail(scan->load, scan->line, "expected %s, but the %s ends", what,
                  scan->ended || rpio_scan_line_is_open(scan) ? "file" : "line");
    }
    if (memchr(word.start, 0, word.length)) {
        rpio_fail(scan->load, scan->line, "expected %s, found zero bytes: this is not text", what);
    }
    rpio_fail(scan->load, scan->line, "expected %s, found '%.*s'", what, WORD_ARGUMENTS(word));
}

void rpio_scan_warn_of_zeros(const scanner *scan) {
    if (scan->source->size - scan->size > (scan->encoding == TEXT_8_BIT ? 1u : 2u)) {
        rpio_warn(scan->load, "skipped the zero bytes that it ends in; it may have been cut short");
    }
}

void rpio_scan_warn_of_rest(scanner *scan) {
    uint64_t count = 0;
    uint32_t first = 0;
    while (scan_line(scan)) {
        first = count++ ? first : scan->line;
    }
    if (count) {
        rpio_warn(scan->load,
                  "skipped %" PRIu64
                  " line%s after the data that the header declares, from line %u",
                  count, plural(count), (unsigned)first);
    }
}
