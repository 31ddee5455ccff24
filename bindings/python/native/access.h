/* Many readers or one writer, for all scenes together: through shared geometry, a change to one
 * may reach any other. The GIL is given up for as long as the lock is wanted or held, so the two
 * can never wait for each other. No Python call may come between a begin and its end. */
#ifndef NATIVE_ACCESS_H
#define NATIVE_ACCESS_H

#include "native.h"

/* Makes the lock and the pool, once. Raises on failure. */
bool access_start(void);

PyThreadState *begin_reading(void);
void end_reading(PyThreadState *thread);
PyThreadState *begin_writing(void);
void end_writing(PyThreadState *thread);

/* On all cores, between a begin and its end. */
void run_tasks(rp_task *task, void *context, size_t count);

/* All cores, also after a fork, and the kernels that RAYPICK_ISA names. */
const rp_host *native_host(void);

#endif
