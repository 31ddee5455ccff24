/* Threads and a clock, for programs with none of their own. Link with raypick_pool. */
#ifndef RAYPICK_POOL_H
#define RAYPICK_POOL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_pool rp_pool;

#define RP_MAX_THREADS 1024u

/* `threads` counts the calling one; 0 means one for each core. They start on first use, and
 * sleep while idle. */
RP_API rp_status rp_pool_create(uint32_t threads, rp_pool **pool);

/* After every owner that was given its host. */
RP_API void rp_pool_destroy(rp_pool *pool);

/* A host whose parallel_for runs on the pool, valid as long as the pool. Any threads may use it at
 * once. */
RP_API const rp_host *rp_pool_host(rp_pool *pool);

/* An rp_clock that never runs backward. */
RP_API double rp_seconds(void);

#ifdef __cplusplus
}
#endif
#endif
