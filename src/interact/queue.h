/* Events, each with its hit, oldest first. */
#ifndef RP_INTERACT_QUEUE_H
#define RP_INTERACT_QUEUE_H

#include <raypick/interact.h>

typedef struct rpi_entry {
    rp_event event;
    rp_hit hit;
    rp_event_details details;
    bool follows; /* it is the event before it, bubbled up to a group */
} rpi_entry;

/* Start with all zeros. Lowering `count` takes back the newest. */
typedef struct rpi_queue {
    rpi_entry *entries; /* a ring */
    size_t capacity, first, count;
    rpi_entry taken; /* a copy, so that the caller may feed more while reading it */
} rpi_queue;

rp_status rpi_ui_queue_push(rpi_queue *queue, const rp_host *host, const rpi_entry *entry);
const rp_event *rpi_ui_queue_take(rpi_queue *queue);

/* Drops the oldest events for as long as they follow another. */
void rpi_ui_queue_skip_followers(rpi_queue *queue);
void rpi_ui_queue_free(rpi_queue *queue, const rp_host *host);

#endif
