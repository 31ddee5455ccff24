/* Changing selections. Whatever can fail is done before the first bit changes. */
#include "selection/selection.h"

static void apply_words(rpi_entry *entry, rp_select_mode mode, const rpi_entry *other) {
    uint32_t *words = rpi_entry_words(entry);
    const uint32_t *given = rpi_entry_words(other);
    for (size_t i = 0, length = rpi_min(entry->capacity, other->capacity); i < length; i++) {
        words[i] = mode == RP_SELECT_SUBTRACT ? words[i] & ~given[i]
                   : mode == RP_SELECT_TOGGLE ? words[i] ^ given[i]
                                              : words[i] | given[i];
    }
}

static rp_status apply_selection(rp_selection *selection, rp_select_mode mode,
                                 const rp_selection *other) {
    rp_status status = RP_OK;
    const rpi_entry *first = rpi_selection_after(other, 0);
    rpi_entry *entry;
    for (const rpi_entry *given = first; given && mode != RP_SELECT_SUBTRACT && status == RP_OK;
         given = rpi_selection_after(other, given->object)) {
        status = rpi_selection_reserve(selection, given->object, rpi_entry_length(given), &entry);
    }
    for (const rpi_entry *given = first; given; given = rpi_selection_after(other, given->object)) {
        if ((entry = rpi_selection_find(selection, given->object))) {
            if (status == RP_OK) {
                apply_words(entry, mode, given);
            }
            rpi_selection_recount(selection, entry);
        }
    }
    return status;
}

static rp_status check_change(const rp_selection *selection, rp_select_mode mode) {
    return !selection ? RP_ERROR_NULL : (uint32_t)mode > RP_SELECT_TOGGLE ? RP_ERROR_OPTION : RP_OK;
}

/* Ends a replacement that was made on the side. */
static rp_status replace_if(rp_status status, rp_selection *selection, rp_selection *fresh) {
    rp_selection_clear(status == RP_OK ? selection : fresh);
    if (status == RP_OK) {
        *selection = *fresh;
    }
    return status;
}

rp_status rp_selection_combine(rp_selection *selection, rp_select_mode mode,
                               const rp_selection *other) {
    RPI_TRY(other ? check_change(selection, mode) : RP_ERROR_NULL);
    RPI_TRY(other->element == selection->element ? RP_OK : RP_ERROR_OPTION);
    if (other == selection) {
        rp_selection_clear(mode == RP_SELECT_SUBTRACT || mode == RP_SELECT_TOGGLE ? selection
                                                                                  : NULL);
        return RP_OK;
    }
    if (mode != RP_SELECT_REPLACE) {
        return apply_selection(selection, mode, other);
    }
    rp_selection fresh = {.host = selection->host, .element = selection->element};
    return replace_if(apply_selection(&fresh, RP_SELECT_ADD, other), selection, &fresh);
}

static rp_status toggle_element(rp_selection *selection, rp_id object, uint32_t element) {
    rpi_entry *entry;
    RPI_TRY(rpi_selection_reserve(selection, object, element / 32 + 1, &entry));
    uint32_t word = rpi_entry_words(entry)[element / 32] ^= 1U << element % 32;
    rpi_selection_set_count(selection, entry,
                            word >> element % 32 & 1 ? entry->count + 1 : entry->count - 1);
    return RP_OK;
}

rp_status rp_selection_edit(rp_selection *selection, rp_select_mode mode, rp_id object,
                            uint32_t element) {
    static const uint32_t element_limits[] = {1, RP_MAX_PRIMITIVES, 3 * RP_MAX_PRIMITIVES,
                                              3 * RP_MAX_PRIMITIVES};
    RPI_TRY(check_change(selection, mode));
    RPI_TRY(object ? RP_OK : RP_ERROR_ID);
    RPI_TRY(element < element_limits[selection->element] ? RP_OK : RP_ERROR_LIMIT);
    if (mode == RP_SELECT_REPLACE) {
        rp_selection fresh = {.host = selection->host, .element = selection->element};
        return replace_if(toggle_element(&fresh, object, element), selection, &fresh);
    }
    bool changes = mode == RP_SELECT_TOGGLE || rp_selection_contains(selection, object, element) ==
                                                   (mode == RP_SELECT_SUBTRACT);
    return changes ? toggle_element(selection, object, element) : RP_OK;
}
