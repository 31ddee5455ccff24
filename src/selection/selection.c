/* Making and reading selections. */
#include "selection/selection.h"

uint32_t rpi_entry_length(const rpi_entry *entry) {
    const uint32_t *words = rpi_entry_words(entry);
    uint32_t length = entry->capacity;
    while (length && !words[length - 1]) {
        length--;
    }
    return length;
}

rp_status rp_selection_create(rp_element element, const rp_host *host, rp_selection **selection) {
    if (!selection) {
        return RP_ERROR_NULL;
    }
    if ((uint32_t)element > RP_ELEMENT_EDGES) {
        return RP_ERROR_OPTION;
    }
    void *owner;
    RPI_TRY(rpi_owner_create(host, sizeof **selection, &owner));
    *selection = owner;
    (*selection)->element = element;
    return RP_OK;
}

void rp_selection_destroy(rp_selection *selection) {
    if (selection) {
        rp_selection_clear(selection);
        rpi_owner_free(selection, sizeof *selection);
    }
}

uint64_t rp_selection_count(const rp_selection *selection, rp_id object) {
    if (selection && !object) {
        return selection->count;
    }
    const rpi_entry *entry = rpi_selection_find(selection, object);
    return entry ? entry->count : 0;
}

bool rp_selection_contains(const rp_selection *selection, rp_id object, uint32_t element) {
    const rpi_entry *entry = rpi_selection_find(selection, object);
    return entry && element / 32 < entry->capacity &&
           rpi_entry_words(entry)[element / 32] >> element % 32 & 1;
}

static bool find_bit_from(const rpi_entry *entry, uint64_t first, uint32_t *element) {
    const uint32_t *words = rpi_entry_words(entry);
    uint32_t wanted = UINT32_MAX << first % 32;
    for (uint32_t word = (uint32_t)(first / 32); word < entry->capacity; word++) {
        if (words[word] & wanted) {
            *element = 32 * word + rpi_lowest_bit(words[word] & wanted);
            return true;
        }
        wanted = UINT32_MAX;
    }
    return false;
}

bool rp_selection_next(const rp_selection *selection, rp_id *object, uint32_t *element) {
    if (!selection || !object || !element) {
        return false;
    }
    for (const rpi_entry *entry = rpi_selection_after(selection, *object - (*object != 0)); entry;
         entry = rpi_selection_after(selection, entry->object)) {
        if (find_bit_from(entry, entry->object == *object ? (uint64_t)*element + 1 : 0, element)) {
            *object = entry->object;
            return true;
        }
    }
    return false;
}

rp_id rp_selection_next_object(const rp_selection *selection, rp_id after) {
    const rpi_entry *entry = rpi_selection_after(selection, after);
    return entry ? entry->object : 0;
}

const uint32_t *rp_selection_bits(const rp_selection *selection, rp_id object, size_t *word_count) {
    const rpi_entry *entry = rpi_selection_find(selection, object);
    if (word_count) {
        *word_count = entry ? rpi_entry_length(entry) : 0;
    }
    return entry ? rpi_entry_words(entry) : NULL;
}
