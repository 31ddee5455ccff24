#include "common/sized.h"
#include "query/section/outlines.h"

rp_status rp_outline_list_create(const rp_host *host, rp_outline_list **list) {
    void *owner = NULL;
    RPI_TRY(list ? rpi_owner_create(host, sizeof **list, &owner) : RP_ERROR_NULL);
    *list = owner;
    return RP_OK;
}

void rp_outline_list_destroy(rp_outline_list *list) {
    if (!list) {
        return;
    }
    void *const blocks[] = {list->held.outlines,
                            list->held.loops,
                            list->held.points,
                            list->held.primitives,
                            list->staged.outlines,
                            list->staged.loops,
                            list->staged.points,
                            list->staged.primitives,
                            list->ends,
                            list->primitives,
                            list->welds,
                            list->words,
                            list->sums,
                            list->objects,
                            list->keyed,
                            list->corners,
                            list->heights,
                            list->swept};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        rpi_free(&list->host, blocks[i]);
    }
    rpi_owner_free(list, sizeof *list);
}

size_t rp_outline_list_count(const rp_outline_list *list) {
    return list ? list->held.outline_count : 0;
}

rp_status rp_outline_list_get(const rp_outline_list *list, size_t index, rp_outline *outline) {
    RPI_TRY(list ? SIZED_CHECK(rp_outline, outline) : RP_ERROR_NULL);
    RPI_TRY(index < list->held.outline_count ? RP_OK : RP_ERROR_INDEX);
    SIZED_WRITE(outline, &list->held.outlines[index]);
    return RP_OK;
}

rp_status rp_outline_list_loop(const rp_outline_list *list, size_t index, rp_loop *loop) {
    RPI_TRY(list ? SIZED_CHECK(rp_loop, loop) : RP_ERROR_NULL);
    RPI_TRY(index < list->held.loop_count ? RP_OK : RP_ERROR_INDEX);
    const struct rpi_stored_loop *stored = &list->held.loops[index];
    const rp_loop found = {.closed = stored->closed,
                           .length = stored->length,
                           .point_count = stored->point_count,
                           .points = list->held.points + stored->first_point,
                           .primitives = list->held.primitives + stored->first_point};
    SIZED_WRITE(loop, &found);
    return RP_OK;
}

static bool is_keyed_before(rpi_keyed a, rpi_keyed b) {
    return a.key != b.key ? a.key < b.key : a.item < b.item;
}

static void sink_keyed(rpi_keyed *heap, size_t at, size_t count, rpi_keyed sinking) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_keyed_before(heap[child], heap[child + 1]);
        if (!is_keyed_before(sinking, heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

/* A heap sort, since qsort may allocate. */
void rpi_sort_keyed(rpi_keyed *keyed, size_t count) {
    for (size_t at = count / 2; at-- > 0;) {
        sink_keyed(keyed, at, count, keyed[at]);
    }
    for (size_t left = count; left-- > 1;) {
        rpi_keyed last = keyed[left];
        keyed[left] = keyed[0];
        sink_keyed(keyed, 0, left, last);
    }
}

rp_status rpi_add_segment(rp_outline_list *list, rp_vec3 from, rp_vec3 to, uint32_t primitive) {
    enum { MOST_SEGMENTS = 1 << 27 }; /* so that counts of words for their ends fit 32 bits */
    size_t at = list->segment_count;
    RPI_TRY(at < MOST_SEGMENTS ? RPI_GROW(&list->host, list->ends, 2 * at + 2) : RP_ERROR_LIMIT);
    RPI_TRY(RPI_GROW(&list->host, list->primitives, at + 1));
    list->ends[2 * at] = from;
    list->ends[2 * at + 1] = to;
    list->primitives[list->segment_count++] = primitive;
    return RP_OK;
}

rp_status rpi_outline_objects(rp_outline_list *list, uint32_t count, rpi_outliner *outline,
                              const void *context) {
    list->staged.outline_count = list->staged.loop_count = list->staged.point_count = 0;
    rpi_sort_keyed(list->objects, count);
    for (uint32_t i = 0; i < count; i++) {
        list->segment_count = 0;
        RPI_TRY(outline(list, list->objects[i].item, context));
    }
    rpi_outlines replaced = list->held;
    list->held = list->staged;
    list->staged = replaced;
    return RP_OK;
}
