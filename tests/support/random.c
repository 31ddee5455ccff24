#include "random.h"

#include "common/vec3.h"

/* SplitMix64 (Steele, Lea and Flood, 2014). */
uint64_t random_bits(test_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

uint32_t random_below(test_random *random, uint32_t limit) {
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}

bool random_one_in(test_random *random, uint32_t odds) {
    return random_below(random, odds) == 0;
}

double random_between(test_random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

rp_vec3 random_point(test_random *random, double reach) {
    rp_vec3 point;
    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);
    return point;
}

rp_vec3 random_direction(test_random *random) {
    for (;;) {
        rp_vec3 point = random_point(random, 1);
        double length = vec3_length(point);
        if (length > 0.1 && length <= 1) {
            return vec3_divide(point, length);
        }
    }
}
