#include "io/load/loader.h"

#include "io/model/model.h"
#include "io/text/unicode.h"

#include <stdarg.h>
#include <string.h>

enum { MAX_SHOWN_NAME = 512, MAX_CAUSE = 500 };

/* Writes "NAME:LINE: cause". A very long name loses its start, never the cause. */
static void compose(const loader *load, uint32_t line, const char *cause, rp_load_error *error) {
    char name[MAX_SHOWN_NAME];
    const char *rest = load->name;
    while (!rpio_printable(rest, name, sizeof name)) {
        rest += strlen(rest) / 4;
    }
    char place[16] = "";
    if (line) {
        (void)snprintf(place, sizeof place, ":%u", (unsigned)line);
    }
    int used = snprintf(error->message, sizeof error->message,
                        "%s%s%s: ", rest == load->name ? "" : "...", name, place);
    (void)rpio_printable(cause, error->message + used, sizeof error->message - (size_t)used);
    error->line = line;
}

void rpio_escape(loader *load, rp_status status) {
    load->status = status;
    longjmp(load->escape, 1);
}

void rpio_fail(loader *load, uint32_t line, const char *format, ...) {
    char cause[MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    compose(load, line, cause, &load->error);
    rpio_escape(load, RP_ERROR_FILE);
}

void rpio_fail_status(loader *load, rp_status status) {
    compose(load, 0, rp_status_message(status), &load->error);
    rpio_escape(load, status);
}

void rpio_warn(loader *load, const char *format, ...) {
    char cause[MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    rp_load_error warning;
    compose(load, 0, cause, &warning);
    const char *kept = rpio_keep_name(load, warning.message, strlen(warning.message));
    *ARRAY_ADD(load, load->model->warnings, 1) = kept;
}

void rpio_progress(loader *load, double done) {
    load->done = done > load->done ? done : load->done;
    if (load->progress && !load->progress(load->progress_user, load->done)) {
        rpio_fail_status(load, RP_ERROR_CANCELLED);
    }
}

void *rpio_resize(loader *load, void *block, size_t count, size_t size) {
    bool fits = size == 0 || count <= SIZE_MAX / size;
    void *resized = fits ? rpio_arena_resize(&load->scratch, block, count * size) : NULL;
    if (!resized) {
        rpio_fail_status(load, RP_ERROR_MEMORY);
    }
    return resized;
}

void *rpio_zeroed(loader *load, size_t count, size_t size) {
    void *block = rpio_resize(load, NULL, count, size);
    return memset(block, 0, count * size);
}

void rpio_free(loader *load, void *block) {
    rpio_arena_free(&load->scratch, block);
}

void *rpio_keep(loader *load, void *block) {
    rpio_arena_move(&load->scratch, &load->model->memory, block);
    return block;
}

const char *rpio_keep_name(loader *load, const char *bytes, size_t length) {
    if (length == 0) {
        return "";
    }
    char *name = NEW_KEPT(load, char, UTF8_GROWTH *length + 1);
    (void)rpio_to_utf8(bytes, length, name);
    return name;
}

void *rpio_grow(loader *load, void *items, size_t *capacity, size_t count, size_t size) {
    size_t roomy = *capacity * 2 + 4;
    size_t wanted = count > roomy ? count : roomy;
    items = rpio_resize(load, items, wanted, size);
    *capacity = wanted;
    return items;
}
