#include "rational.h"

#include "check.h"

enum { MOST_VALUES = 1 << 14 };

static mpq_t values[MOST_VALUES];
static size_t used, initialised;

static mpq_ptr fresh(void) {
    if (used == initialised) {
        assert_true(used < MOST_VALUES);
        mpq_init(values[initialised++]);
    }
    return values[used++];
}

void rationals_release(void) {
    used = 0;
}

rational q_from(double value) {
    mpq_ptr result = fresh();
    mpq_set_d(result, value);
    return result;
}

static rational apply(void (*operation)(mpq_ptr, rational, rational), rational a, rational b) {
    mpq_ptr result = fresh();
    operation(result, a, b);
    return result;
}

rational q_add(rational a, rational b) {
    return apply(mpq_add, a, b);
}

rational q_sub(rational a, rational b) {
    return apply(mpq_sub, a, b);
}

rational q_mul(rational a, rational b) {
    return apply(mpq_mul, a, b);
}

rational q_div(rational a, rational b) {
    return apply(mpq_div, a, b);
}

int q_sign(rational a) {
    return mpq_sgn(a);
}

rational3 q3_from(rp_vec3 v) {
    return (rational3){q_from(v.x), q_from(v.y), q_from(v.z)};
}

rational3 q3_sub(rational3 a, rational3 b) {
    return (rational3){q_sub(a.x, b.x), q_sub(a.y, b.y), q_sub(a.z, b.z)};
}

rational3 q3_along(rational3 from, rational3 direction, rational t) {
    return (rational3){q_add(from.x, q_mul(direction.x, t)), q_add(from.y, q_mul(direction.y, t)),
                       q_add(from.z, q_mul(direction.z, t))};
}

rational3 q3_cross(rational3 a, rational3 b) {
    return (rational3){q_sub(q_mul(a.y, b.z), q_mul(a.z, b.y)),
                       q_sub(q_mul(a.z, b.x), q_mul(a.x, b.z)),
                       q_sub(q_mul(a.x, b.y), q_mul(a.y, b.x))};
}

rational q3_dot(rational3 a, rational3 b) {
    return q_add(q_add(q_mul(a.x, b.x), q_mul(a.y, b.y)), q_mul(a.z, b.z));
}

rp_vec3 q3_rounded(rational3 v) {
    return vec3(mpq_get_d(v.x), mpq_get_d(v.y), mpq_get_d(v.z));
}

rp_vec3 q3_direction(rational3 v) {
    rational size = q3_dot(v, q3_from(vec3(q_sign(v.x), q_sign(v.y), q_sign(v.z))));
    return vec3_normalize(
        q3_rounded((rational3){q_div(v.x, size), q_div(v.y, size), q_div(v.z, size)}));
}
