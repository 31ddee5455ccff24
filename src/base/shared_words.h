/* Relaxed atomic access to a uint32_t that several threads use at once. */
#ifndef RP_BASE_SHARED_WORDS_H
#define RP_BASE_SHARED_WORDS_H

#include "base/compiler.h"

#if defined(__GNUC__) || defined(__clang__)
#define RPI_SHARED_LOAD(word) __atomic_load_n(word, __ATOMIC_RELAXED)
#define RPI_SHARED_OR(word, mask) __atomic_fetch_or(word, mask, __ATOMIC_RELAXED)
#define RPI_SHARED_AND(word, mask) __atomic_fetch_and(word, mask, __ATOMIC_RELAXED)
#else
#define RPI_SHARED_LOAD(word) (*(const volatile uint32_t *)(word))
#define RPI_SHARED_OR(word, mask) _InterlockedOr((volatile long *)(word), (long)(mask))
#define RPI_SHARED_AND(word, mask) _InterlockedAnd((volatile long *)(word), (long)(mask))
#endif

#endif
