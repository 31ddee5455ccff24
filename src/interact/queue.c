#include "queue.h"

#include "arguments.h"
#include "memory.h"

enum { FIRST_CAPACITY = 8 };

static rpi_entry *entry_at(const rpi_queue *queue, size_t index) {
    return &queue->entries[(queue->first + index) & (queue->capacity - 1)];
}

static rp_status grow(rpi_queue *queue, const rp_host *host) {
    size_t capacity = queue->capacity ? 2 * queue->capacity : FIRST_CAPACITY;
    rpi_entry *entries = rpi_ui_allocate(host, capacity, sizeof *entries);
    if (!entries) {
        return RP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < queue->count; i++) {
        entries[i] = *entry_at(queue, i);
    }
    rpi_ui_queue_free(queue, host);
    queue->entries = entries;
    queue->capacity = capacity;
    queue->first = 0;
    return RP_OK;
}

rp_status rpi_ui_queue_push(rpi_queue *queue, const rp_host *host, const rpi_entry *entry) {
    if (queue->count == queue->capacity) {
        RPI_TRY(grow(queue, host));
    }
    *entry_at(queue, queue->count++) = *entry;
    return RP_OK;
}

const rp_event *rpi_ui_queue_take(rpi_queue *queue) {
    if (queue->count == 0) {
        return NULL;
    }
    queue->taken = *entry_at(queue, 0);
    queue->taken.event.hit = &queue->taken.hit;
    queue->first++;
    queue->count--;
    return &queue->taken.event;
}

void rpi_ui_queue_skip_followers(rpi_queue *queue) {
    for (; queue->count && entry_at(queue, 0)->follows; queue->count--) {
        queue->first++;
    }
}

void rpi_ui_queue_free(rpi_queue *queue, const rp_host *host) {
    rpi_ui_free(host, queue->entries, queue->capacity, sizeof *queue->entries);
}
