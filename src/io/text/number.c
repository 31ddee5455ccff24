#include "io/text/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_POWERS = 22, MANTISSA_DIGITS = 19, HUGE_EXPONENT = 1000000000 };
enum { LONGEST_NUMBER = 128 }; /* outside a line */

/* The digits from `start` to `end`, less the mark among them, times ten to the `exponent`. */
typedef struct decimal {
    const char *start, *mark, *end;
    uint64_t mantissa; /* wraps if there are more than MANTISSA_DIGITS */
    int64_t digits, exponent;
} decimal;

/* strtod rounds correctly, and without a decimal mark it does not depend on the locale. */
static double convert_exactly(const decimal *number) {
    /* No double's rounding depends on more digits than these, if it is known that more follow. */
    enum { DECIDING_DIGITS = 770 };
    char spelled[DECIDING_DIGITS + 32] = "0";
    size_t length = 1;
    int64_t exponent = number->exponent;
    for (const char *at = number->start; at < number->end; at++) {
        if (!is_digit(*at) || (length == 1 && *at == '0')) {
            continue;
        }
        if (length < DECIDING_DIGITS) {
            spelled[length++] = *at;
        } else {
            exponent++;
            spelled[length - 1] = (char)(*at == '0' ? spelled[length - 1] : '1');
        }
    }
    (void)snprintf(spelled + length, sizeof spelled - length, "e%" PRId64, exponent);
    return strtod(spelled, NULL);
}

static const double powers_of_ten[EXACT_POWERS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double times_power_of_ten(double value, int64_t exponent) {
    if (exponent < -EXACT_POWERS) {
        value /= powers_of_ten[EXACT_POWERS];
        exponent += EXACT_POWERS;
    }
    return exponent < 0 ? value / powers_of_ten[-exponent] : value * powers_of_ten[exponent];
}

/* Whether an error of a few units in the last place could change the nearest float. */
static bool is_between_floats(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x1fffffff) - 0x0ffffff8 <= 16 || (value < FLT_MIN && value != 0);
}

/* Zeros before the first other digit do not count against the mantissa's room. */
static bool mantissa_fits(const decimal *number) {
    int64_t digits = number->digits;
    for (const char *at = number->start; digits > MANTISSA_DIGITS; at++) {
        if (*at != '0' && at != number->mark) {
            return false;
        }
        digits -= *at == '0';
    }
    return true;
}

static double convert(const decimal *number) {
    if (!mantissa_fits(number) || number->exponent < -2 * (int64_t)EXACT_POWERS ||
        number->exponent > EXACT_POWERS) {
        return convert_exactly(number);
    }
    double value = times_power_of_ten((double)number->mantissa, number->exponent);
    return is_between_floats(value) ? convert_exactly(number) : value;
}

static inline const char *past_sign(const char *at, bool *negative) {
    if (at[0] == '\xe2' && at[1] == '\x88' && at[2] == '\x92') { /* the typographic minus */
        *negative = true;
        return at + 3;
    }
    *negative = *at == '-';
    return at + (*at == '-' || *at == '+');
}

/* Fortran writes D for E. */
static inline const char *add_exponent(const char *at, int64_t *exponent) {
    if ((*at | 0x20) != 'e' && (*at | 0x20) != 'd') {
        return at;
    }
    bool negative;
    const char *digit = past_sign(at + 1, &negative);
    if (!is_digit(*digit)) {
        return at;
    }
    int64_t sum = 0;
    for (; is_digit(*digit); digit++) {
        sum = sum < HUGE_EXPONENT ? sum * 10 + (*digit - '0') : sum;
    }
    *exponent += negative ? -sum : sum;
    return digit;
}

/* nan, inf, infinity, and Microsoft's nan(ind), 1.#QNAN, 1.#IND00 and 1.#INF. */
static bool read_not_finite(scanner *scan, const char *at, double *value) {
    static const char *const infinite[] = {"inf", "infinity"};
    scanner rest = {.at = at};
    bool old_microsoft = rpio_scan_prefix(&rest, "1.#") || rpio_scan_prefix(&rest, "1,#");
    if (rpio_scan_word_ends(scan, rest.at)) {
        return false;
    }
    text_word word = rpio_scan_word(&rest);
    text_word stem = {word.start, word.length < 3 ? word.length : 3};
    bool is_nan = rpio_word_is(stem, "nan") && (word.length == 3 || word.start[3] == '(');
    if (!old_microsoft && !is_nan && !rpio_word_is_any(word, infinite, COUNT_OF(infinite))) {
        return false;
    }
    *value = rpio_word_is(stem, "inf") ? INFINITY : NAN;
    scan->at = word.start + word.length;
    return true;
}

static void note_comma(scanner *scan, const decimal *number, const char *end) {
    ptrdiff_t before = number->mark - number->start;
    if (end - number->mark != 4 || end != number->end || before < 1 || before > 3 ||
        *number->start == '0') {
        scan->saw_decimal_comma = true;
    } else if (!scan->doubtful_line) {
        scan->doubtful_line = scan->line;
        memcpy(scan->doubtful, scan->at, (size_t)(end - scan->at));
    }
}

static RPIO_RARE bool read_any_number(scanner *scan, double *value) {
    bool negative;
    decimal number = {.start = past_sign(scan->at, &negative)};
    number.mark = number.end = add_digits(number.start, &number.mantissa);
    number.digits = number.mark - number.start;
    bool comma = *number.mark == ',' && is_digit(number.mark[1]);
    if (*number.mark == '.' || comma) {
        number.end = add_digits(number.mark + 1, &number.mantissa);
        number.exponent = number.mark + 1 - number.end;
        number.digits -= number.exponent;
    }
    const char *end = add_exponent(number.end, &number.exponent);
    if (number.digits == 0 || !ends_plainly(*end)) {
        if (read_not_finite(scan, number.start, value)) {
            *value = negative ? -*value : *value;
            return true;
        }
        if (number.digits == 0 || !rpio_scan_word_ends(scan, end)) {
            return false;
        }
    }
    scan->saw_point |= *number.mark == '.';
    if (comma) {
        note_comma(scan, &number, end);
    }
    double magnitude = convert(&number);
    *value = negative ? -magnitude : magnitude;
    scan->at = end;
    return true;
}

/* Most numbers follow one space and are short, so that one exact operation gives the nearest
 * double. Returns the end of such a number, or NULL for anything else. */
static inline __attribute__((always_inline)) const char *read_usual(scanner *scan, const char *at,
                                                                    double *value) {
    enum { EXACT_DIGITS = 15 };
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    static const double signs[] = {1, -1};
    at += *at == ' ';
    bool negative = *at == '-';
    uint64_t mantissa = 0, fraction;
    const char *start = at + negative, *mark = add_digits(start, &mantissa), *end = mark;
    int64_t exponent = 0;
    if (*mark == '.') {
        size_t count = read_short_digits(mark + 1, &fraction);
        mantissa = mantissa * scales[count] + fraction;
        end = add_digits(mark + 1 + count, &mantissa);
        exponent = mark + 1 - end;
    }
    if (mark == start || end - start > EXACT_DIGITS) {
        return NULL;
    }
    if (!ends_plainly(*end)) {
        end = add_exponent(end, &exponent);
        if (!(ends_plainly(*end) || *end == '\t') || exponent < -EXACT_POWERS ||
            exponent > EXACT_POWERS) {
            return NULL;
        }
    }
    scan->saw_point |= *mark == '.';
    double digits = signs[negative] * (double)(int64_t)mantissa;
    *value = exponent < 0 ? digits / powers_of_ten[-exponent] : digits * powers_of_ten[exponent];
    return end;
}

bool rpio_scan_try_number(scanner *scan, double *value) {
    if (!scan_more(scan)) {
        return false;
    }
    const char *end = read_usual(scan, scan->at, value);
    if (!end) {
        return read_any_number(scan, value);
    }
    scan->at = end;
    return true;
}

bool rpio_parse_number(scanner *scan, text_word word, double *value) {
    char line[LONGEST_NUMBER + 1 + SCAN_SLACK];
    if (word.length > LONGEST_NUMBER) {
        return false;
    }
    memcpy(line, word.start, word.length);
    memset(line + word.length, '\n', 1 + SCAN_SLACK);
    const char *at = scan->at;
    scan->at = line;
    bool whole = rpio_scan_try_number(scan, value) && !scan_more(scan) && *scan->at != '#';
    scan->at = at;
    return whole;
}

rp_vec3 rpio_scan_point(scanner *scan) {
    static const char *const names[] = {"a number for x", "a number for y", "a number for z"};
    double xyz[3];
    const char *at = scan->at;
    for (int axis = 0; axis < 3; axis++) {
        const char *end = read_usual(scan, at, &xyz[axis]);
        if (!end) {
            scan->at = at;
            xyz[axis] = scan_number(scan, names[axis]);
            end = scan->at;
        }
        at = end;
    }
    scan->at = at;
    return (rp_vec3){xyz[0], xyz[1], xyz[2]};
}

int64_t rpio_scan_integer_slowly(scanner *scan, const char *what) {
    const char *start = scan->at;
    double value;
    bool is_number = rpio_scan_try_number(scan, &value);
    /* As a count or an index, 1,000 may well be a thousand. */
    bool grouped = scan->at - start > 4 && scan->at[-4] == ',';
    if (!is_number || grouped || !(fabs(value) < 1e18) || value != floor(value)) {
        scan->at = start;
        rpio_scan_expected(scan, what);
    }
    return (int64_t)value;
}

uint32_t rpio_scan_count(scanner *scan, const char *things, unsigned least_bytes, uint32_t limit) {
    char what[96];
    (void)snprintf(what, sizeof what, "the number of %s", things);
    int64_t count = scan_integer(scan, what);
    if (count < 0) {
        rpio_fail(scan->load, scan->line, "%s is negative: %" PRId64, what, count);
    }
    if (least_bytes && (uint64_t)count > scan->source->size / least_bytes) {
        rpio_fail(scan->load, scan->line,
                  "it declares %" PRId64 " %s, more than a file of %" PRIu64 " bytes can hold",
                  count, things, scan->source->size);
    }
    if (count > limit) {
        rpio_fail(scan->load, scan->line, "it declares %" PRId64 " %s; the limit is %u", count,
                  things, (unsigned)limit);
    }
    return (uint32_t)count;
}

void rpio_scan_check_commas(const scanner *scan) {
    if (scan->doubtful_line && scan->saw_point && !scan->saw_decimal_comma) {
        rpio_fail(scan->load, scan->doubtful_line,
                  "the comma in '%s' may mark thousands or decimals, since other numbers have a "
                  "decimal point; save the file without thousands separators",
                  scan->doubtful);
    }
}
