/* Checking what callers give. */
#ifndef RP_INTERACT_ARGUMENTS_H
#define RP_INTERACT_ARGUMENTS_H

#include "common/affine_rule.h"
#include "common/sized.h"

static inline bool is_amount(double value) {
    return value >= 0 && isfinite(value);
}

static inline double or_default(double value, double fallback) {
    return value == 0 ? fallback : value;
}

#endif
