#include "exact/big.h"

#include <limits.h>
#include <string.h>

/* Takes limbs at the top of the arena as a number, less the zeros at either end. */
static rpi_big take_number(rpi_arena *arena, int sign, int exponent, int length) {
    const uint32_t *limbs = arena->limbs + arena->used;
    while (length > 0 && limbs[length - 1] == 0) {
        length--;
    }
    arena->used += length;
    for (; length > 0 && limbs[0] == 0; length--) {
        limbs++;
        exponent++;
    }
    return (rpi_big){length ? sign : 0, exponent, length, limbs};
}

rpi_big rpi_big_of(rpi_arena *arena, double finite) {
    uint64_t bits;
    memcpy(&bits, &finite, sizeof bits);
    int biased = (int)(bits >> 52 & 0x7FF);
    uint64_t mantissa = (bits & ((UINT64_C(1) << 52) - 1)) | (uint64_t)(biased != 0) << 52;

    /* The lowest bit is worth 2^(biased - 1075); 34 limbs of headroom keep this positive. */
    int position = (biased ? biased : 1) - 1075 + 34 * 32, shift = position % 32;
    uint64_t upper = mantissa >> (32 - shift);
    uint32_t *limbs = arena->limbs + arena->used;
    limbs[0] = (uint32_t)(mantissa << shift);
    limbs[1] = (uint32_t)upper;
    limbs[2] = (uint32_t)(upper >> 32);
    return take_number(arena, bits >> 63 ? -1 : 1, position / 32 - 34, 3);
}

rpi_big3 rpi_big3_of(rpi_arena *arena, rp_vec3 finite) {
    rpi_big3 v;
    for (int axis = 0; axis < 3; axis++) {
        v.at[axis] = rpi_big_of(arena, vec3_at(finite, axis));
    }
    return v;
}

/* Adds or subtracts a product in two's complement, in limbs that end at `end`. */
static void add_product(uint32_t *sum, const uint32_t *end, const rpi_big *a, const rpi_big *b) {
    /* x - y is ~(~x + y). */
    uint32_t flip = a->sign == b->sign ? 0 : UINT32_MAX;
    for (int i = 0; i < a->length; i++) {
        uint32_t *at = sum + i;
        uint64_t carry = 0;
        for (int j = 0; j < b->length || (carry && at < end); j++, at++) {
            carry += (j < b->length ? (uint64_t)a->limbs[i] * b->limbs[j] : 0) + (*at ^ flip);
            *at = (uint32_t)carry ^ flip;
            carry >>= 32;
        }
    }
}

rpi_big rpi_big_dot(rpi_arena *arena, const rpi_big *a, const rpi_big *b, int count) {
    int low = INT_MAX, high = INT_MIN;
    for (int i = 0; i < count; i++) {
        if (a[i].sign && b[i].sign) {
            int first = a[i].exponent + b[i].exponent, end = first + a[i].length + b[i].length;
            low = first < low ? first : low;
            high = end > high ? end : high;
        }
    }
    if (low > high) {
        return take_number(arena, 0, 0, 0);
    }
    int length = high - low + 1; /* the last limb takes the carries and the sign */
    uint32_t *sum = memset(arena->limbs + arena->used, 0, (size_t)length * sizeof *sum);
    for (int i = 0; i < count; i++) {
        if (a[i].sign && b[i].sign) {
            add_product(sum + (a[i].exponent + b[i].exponent - low), sum + length, &a[i], &b[i]);
        }
    }
    bool negative = sum[length - 1] >> 31;
    uint64_t carry = 1;
    for (int i = 0; negative && i < length; i++) {
        carry += (uint32_t)~sum[i];
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return take_number(arena, negative ? -1 : 1, low, length);
}

rpi_big rpi_big_dot_doubles(rpi_arena *arena, const double *a, const double *b, int count) {
    enum { MOST_TERMS = 8 };
    rpi_big left[MOST_TERMS], right[MOST_TERMS];
    int mark = arena->used, terms = 0;
    for (int i = 0; i < count; i++) {
        if (a[i] != 0 && b[i] != 0) {
            left[terms] = rpi_big_of(arena, a[i]);
            right[terms++] = rpi_big_of(arena, b[i]);
        }
    }
    rpi_big sum = terms ? rpi_big_dot(arena, left, right, terms) : take_number(arena, 0, 0, 0);
    rpi_big_keep(arena, mark, &sum, 1);
    return sum;
}

rpi_big rpi_big_sub(rpi_arena *arena, rpi_big a, rpi_big b) {
    static const uint32_t one = 1;
    static const rpi_big signs[] = {{1, 0, 1, &one}, {-1, 0, 1, &one}};
    return rpi_big_dot(arena, (const rpi_big[]){a, b}, signs, 2);
}

rpi_big3 rpi_big3_cross(rpi_arena *arena, const rpi_big3 *a, const rpi_big3 *b) {
    rpi_big3 cross;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        cross.at[i] = rpi_big_dot(arena, (const rpi_big[]){a->at[j], rpi_big_negated(a->at[k])},
                                  (const rpi_big[]){b->at[k], b->at[j]}, 2);
    }
    return cross;
}

void rpi_big_keep(rpi_arena *arena, int mark, rpi_big *numbers, int count) {
    arena->used = mark;
    for (rpi_big *number = numbers; number < numbers + count; number++) {
        number->limbs = memmove(arena->limbs + arena->used, number->limbs,
                                (size_t)number->length * sizeof *number->limbs);
        arena->used += number->length;
    }
}

/* Orders by magnitude, to within one limb. */
static int order_of(rpi_big a) {
    return a.sign ? a.exponent + a.length : INT_MIN;
}

static double leading_limbs(rpi_big a) {
    double low = (a.length > 1 ? a.limbs[a.length - 2] * 0x1p32 : 0) +
                 (a.length > 2 ? a.limbs[a.length - 3] : 0);
    return a.sign * (a.limbs[a.length - 1] * 0x1p64 + low);
}

double rpi_big_ratio(rpi_big numerator, rpi_big denominator) {
    if (numerator.sign == 0 || denominator.sign == 0) {
        return 0;
    }
    return ldexp(leading_limbs(numerator) / leading_limbs(denominator),
                 32 * (order_of(numerator) - order_of(denominator)));
}

rp_vec3 rpi_big3_direction(const rpi_big3 *v) {
    rpi_big largest = v->at[0];
    for (int i = 1; i < 3; i++) {
        largest = order_of(v->at[i]) > order_of(largest) ? v->at[i] : largest;
    }
    rp_vec3 ratios = {rpi_big_ratio(v->at[0], largest), rpi_big_ratio(v->at[1], largest),
                      rpi_big_ratio(v->at[2], largest)};
    return vec3_scale(ratios, largest.sign);
}
