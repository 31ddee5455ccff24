#include "access.h"

#include <pythread.h>
#include <raypick/pool.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <pthread.h>
#endif

/* Everyone passes the turnstile, and a writer holds it: so readers cannot starve a writer. The
 * room is held by the writer, or by all readers together. */
static PyThread_type_lock turnstile, room, counting;
static unsigned readers;

static rp_pool *pool;
static rp_host host;

static void lock_for_writing(void) {
    PyThread_acquire_lock(turnstile, WAIT_LOCK);
    PyThread_acquire_lock(room, WAIT_LOCK);
}

static void unlock_after_writing(void) {
    PyThread_release_lock(room);
    PyThread_release_lock(turnstile);
}

PyThreadState *begin_writing(void) {
    PyThreadState *thread = PyEval_SaveThread();
    lock_for_writing();
    return thread;
}

void end_writing(PyThreadState *thread) {
    unlock_after_writing();
    PyEval_RestoreThread(thread);
}

PyThreadState *begin_reading(void) {
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(turnstile, WAIT_LOCK);
    PyThread_acquire_lock(counting, WAIT_LOCK);
    if (readers++ == 0) {
        PyThread_acquire_lock(room, WAIT_LOCK);
    }
    PyThread_release_lock(counting);
    PyThread_release_lock(turnstile);
    return thread;
}

void end_reading(PyThreadState *thread) {
    PyThread_acquire_lock(counting, WAIT_LOCK);
    bool last = --readers == 0;
    PyThread_release_lock(counting);
    if (last) {
        PyThread_release_lock(room);
    }
    PyEval_RestoreThread(thread);
}

/* Owners keep a copy of the host, so it must not name a pool that a fork would empty. */
static void run_on_pool(void *user, rp_task *task, void *context, uint32_t count) {
    (void)user;
    if (pool) {
        const rp_host *current = rp_pool_host(pool);
        current->parallel_for(current->parallel_user, task, context, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
    }
}

void run_tasks(rp_task *task, void *context, size_t count) {
    run_on_pool(NULL, task, context, (uint32_t)count);
}

static void start_pool(void) {
    if (rp_pool_create(0, &pool) != RP_OK) {
        pool = NULL;
    }
}

#ifndef _WIN32
/* The old pool's threads are gone, so it cannot even be destroyed. */
static void restart_in_child(void) {
    start_pool();
    unlock_after_writing();
}
#endif

static bool choose_isa(void) {
    const char *name = getenv("RAYPICK_ISA");
    for (int isa = RP_ISA_SCALAR; name && rp_isa_name((rp_isa)isa); isa++) {
        if (strcmp(name, rp_isa_name((rp_isa)isa)) == 0 && rp_isa_supported((rp_isa)isa)) {
            host.isa = (uint32_t)isa;
        }
    }
    if (name && *name && host.isa == RP_ISA_BEST) {
        PyErr_Format(PyExc_ImportError, "RAYPICK_ISA '%s' is no kernel set that runs here", name);
        return false;
    }
    return true;
}

bool access_start(void) {
    if (host.size) {
        return true;
    }
    if (!choose_isa()) {
        return false;
    }
    turnstile = PyThread_allocate_lock();
    room = PyThread_allocate_lock();
    counting = PyThread_allocate_lock();
    bool ready = turnstile && room && counting;
#ifndef _WIN32
    ready = ready && pthread_atfork(lock_for_writing, unlock_after_writing, restart_in_child) == 0;
#endif
    if (!ready) {
        PyErr_NoMemory();
        return false;
    }
    start_pool();
    host.parallel_for = run_on_pool;
    host.size = sizeof host;
    return true;
}

const rp_host *native_host(void) {
    return &host;
}
