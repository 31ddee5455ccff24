/* Numbers of any precision, for sums and products of doubles. Their limbs come from an arena on the
 * caller's stack, so that an exact predicate is a plain formula that allocates nothing. */
#ifndef RP_EXACT_BIG_H
#define RP_EXACT_BIG_H

#include "common/vec3.h"

/* A world coordinate (a double times a float, plus a double) spans at most this many limbs, and a
 * product of n of them n times as many. A double alone spans 66. */
enum { RPI_COORDINATE_LIMBS = 77 };

/* Start with `used` at 0. Setting it back frees the numbers that were made since. */
typedef struct rpi_arena {
    uint32_t *limbs; /* enough for the worst case of its formula */
    int used;
} rpi_arena;

/* sign * sum of limbs[i] * 2^(32 * (exponent + i)). The first and last limbs are not zero. */
typedef struct rpi_big {
    int sign, exponent, length;
    const uint32_t *limbs;
} rpi_big;

typedef struct rpi_big3 {
    rpi_big at[3];
} rpi_big3;

rpi_big rpi_big_of(rpi_arena *arena, double finite);
rpi_big3 rpi_big3_of(rpi_arena *arena, rp_vec3 finite);

static inline rpi_big rpi_big_negated(rpi_big a) {
    a.sign = -a.sign;
    return a;
}

/* The sum of a[i] * b[i]. It takes no room beyond that of its result. */
rpi_big rpi_big_dot(rpi_arena *arena, const rpi_big *a, const rpi_big *b, int count);

/* The same for doubles. */
rpi_big rpi_big_dot_doubles(rpi_arena *arena, const double *a, const double *b, int count);

rpi_big rpi_big_sub(rpi_arena *arena, rpi_big a, rpi_big b);
rpi_big3 rpi_big3_cross(rpi_arena *arena, const rpi_big3 *a, const rpi_big3 *b);

/* Frees all that was made since the arena's `used` was `mark`, but for some numbers, which are
 * given in the order in which they were made. */
void rpi_big_keep(rpi_arena *arena, int mark, rpi_big *numbers, int count);

/* Within 2^-50 of the quotient, unless that overflows or underflows. */
double rpi_big_ratio(rpi_big numerator, rpi_big denominator);

/* The same direction, at a length that doubles hold. */
rp_vec3 rpi_big3_direction(const rpi_big3 *v);

#endif
