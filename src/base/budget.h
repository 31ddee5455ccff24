/* Time for building, shared by any number of short steps. */
#ifndef RP_BASE_BUDGET_H
#define RP_BASE_BUDGET_H

#include "common/vec3.h"
#include <raypick/geometry.h>

typedef struct rpi_budget {
    double seconds, began, spent;
    rp_clock *clock; /* with none, each step's own estimate is counted */
    bool started;    /* one step is done whatever the budget */
} rpi_budget;

static inline rp_status rpi_budget_begin(rpi_budget *budget, double seconds, rp_clock *clock) {
    clock = isinf(seconds) ? NULL : clock;
    *budget = (rpi_budget){.seconds = seconds, .began = clock ? clock() : 0, .clock = clock};
    return seconds >= 0 ? RP_OK : RP_ERROR_BUDGET;
}

static inline bool rpi_budget_is_spent(const rpi_budget *budget) {
    return budget->started && !(budget->spent < budget->seconds);
}

/* After each step, with a rough time for it on a desktop core. */
static inline void rpi_budget_charge(rpi_budget *budget, double estimate) {
    budget->started = true;
    budget->spent = budget->clock ? budget->clock() - budget->began : budget->spent + estimate;
}

#endif
