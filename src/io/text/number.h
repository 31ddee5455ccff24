/* Numbers as files spell them, in any locale. */
#ifndef RP_IO_TEXT_NUMBER_H
#define RP_IO_TEXT_NUMBER_H

#include "io/text/scanner.h"

static inline bool ends_plainly(char c) {
    return c == ' ' || is_line_end(c);
}

/* Reads up to seven digits at once, with no branch on their number, and returns how many. */
static inline size_t read_short_digits(const char *at, uint64_t *value) {
    const uint64_t ones = 0x0101010101010101;
    const uint8_t *bytes = (const uint8_t *)at;
    uint64_t digits =
        (little_endian_32(bytes) | (uint64_t)little_endian_32(bytes + 4) << 32) ^ '0' * ones;
    uint64_t others = (digits | (digits + (0x80 - 10) * ones)) & 0x80 * ones;
    size_t end_bit = (size_t)__builtin_ctzll(others | (uint64_t)1 << 63);
    digits = digits << 8 << (63 - end_bit);
    /* Neighbours are joined into pairs, then fours, then all eight. */
    digits = digits * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
    digits = digits * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
    *value = digits * ((uint64_t)10000 << 32 | 1) >> 32;
    return end_bit / 8;
}

static inline const char *add_digits(const char *at, uint64_t *sum) {
    for (; is_digit(*at); at++) {
        *sum = *sum * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* Reads the next word of the line if it is a number. The value is within a few units of a double's
 * last place, and rounds to the same float as the nearest double does. */
bool rpio_scan_try_number(scanner *scan, double *value);

/* The same for a word from elsewhere, which must be one number, with any blanks around it. */
bool rpio_parse_number(scanner *scan, text_word word, double *value);

/* `what` is for the message if the next word is not one: "a coordinate". */
static inline double scan_number(scanner *scan, const char *what) {
    double value;
    if (!rpio_scan_try_number(scan, &value)) {
        rpio_scan_expected(scan, what);
    }
    return value;
}

rp_vec3 rpio_scan_point(scanner *scan);

/* Reads up to 18 digits and their sign, whatever follows. False, without moving, if none. */
static inline bool scan_digits(scanner *scan, int64_t *value) {
    bool negative = *scan->at == '-';
    const char *first = scan->at;
    if (!is_digit(*first)) {
        first += negative || *first == '+';
    }
    uint64_t sum;
    const char *at = add_digits(first + read_short_digits(first, &sum), &sum);
    if (at == first || at - first > 18) {
        return false;
    }
    scan->at = at;
    *value = negative ? -(int64_t)sum : (int64_t)sum;
    return true;
}

int64_t rpio_scan_integer_slowly(scanner *scan, const char *what);

/* A whole number, which may be spelled 3.0 or 3e0. */
static inline int64_t scan_integer(scanner *scan, const char *what) {
    int64_t value;
    if (is_digit(scan->at[0]) && scan->at[1] == ' ') { /* a face's number of corners */
        return *scan->at++ - '0';
    }
    (void)scan_more(scan);
    const char *start = scan->at;
    if (scan_digits(scan, &value) && ends_plainly(*scan->at)) {
        return value;
    }
    scan->at = start;
    return rpio_scan_integer_slowly(scan, what);
}

/* The declared number of `things`. It fails if that is above `limit`, or if the file could not hold
 * that many of `least_bytes` each. */
uint32_t rpio_scan_count(scanner *scan, const char *things, unsigned least_bytes, uint32_t limit);

/* After the last number: fails if the file's commas may as well mark thousands as decimals. */
void rpio_scan_check_commas(const scanner *scan);

#endif
