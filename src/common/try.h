#ifndef RP_COMMON_TRY_H
#define RP_COMMON_TRY_H

#include <raypick/base.h>

/* Returns from the enclosing function unless the call gives RP_OK. */
#define RPI_TRY(call)                                                                              \
    do {                                                                                           \
        rp_status try_status = (call);                                                             \
        if (try_status != RP_OK) {                                                                 \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

#endif
