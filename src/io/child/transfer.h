/* Moves an unfinished model from one process to another. */
#ifndef RP_IO_CHILD_TRANSFER_H
#define RP_IO_CHILD_TRANSFER_H

#include "io/load/loader.h"

typedef struct model_wire {
    loader *load;
    bool receiving;
    void (*move)(void *context, void *bytes, size_t count); /* sends them, or fills them */
    void *context;
} model_wire;

/* Both ends call it, so that they cannot disagree on the order. */
void rpio_transfer_model(const model_wire *wire);

#endif
