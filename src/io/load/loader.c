#include "io/load/loader.h"

#include "io/model/model.h"
#include "io/text/unicode.h"

#include <stdarg.h>
#include <string.h>

enum { MAX_SHOWN_NAME = 512, MAX_CAUSE = 500 };
enum { SMALL_BYTES = 256, SLAB_BYTES = 1 << 16, LARGE_BYTES = 1 << 20 };

/* What a file may unpack to: this much, and a share for each of its bytes. */
#ifndef UNPACKED_MEGABYTES
#define UNPACKED_MEGABYTES 1024
#endif
enum { UNPACKED_RATIO = 500 };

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
    longjmp(*load->escape, 1);
}

bool rpio_try(loader *load, void (*step)(void *context), void *context) {
    jmp_buf here, *outer = load->escape;
    load->escape = &here;
    if (!setjmp(here)) {
        step(context);
    }
    load->escape = outer;
    return load->status == RP_OK;
}

/* There is always room for one more, so that a resource cannot be lost while room is made. */
void *rpio_hold(loader *load, void *resource, resource_releaser *release) {
    if (!resource) {
        rpio_fail_status(load, RP_ERROR_MEMORY);
    }
    load->held.items[load->held.count++] = (held_resource){resource, release};
    ARRAY_RESERVE(load, load->held, 1);
    return resource;
}

void rpio_release(loader *load, size_t mark) {
    while (load->held.count > mark) {
        held_resource last = load->held.items[--load->held.count];
        last.release(last.resource);
    }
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

void rpio_fail_absent(loader *load, const char *what, const char *library) {
    rpio_fail(load, 0, "%s needs %s, which raypick was built without; install it and build again",
              what, library);
}

void rpio_count_unpacked(loader *load, double bytes, const char *cause) {
    load->unpacked_bytes += bytes;
    if (load->unpacked_bytes > UNPACKED_MEGABYTES * 0x1p20 + UNPACKED_RATIO * load->input_bytes) {
        rpio_fail(load, 0, "%s would unpack to more than the limit of %d MiB and %d times its size",
                  cause, UNPACKED_MEGABYTES, UNPACKED_RATIO);
    }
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

void *rpio_new_kept(loader *load, size_t count, size_t size) {
    if (count == 0 || size == 0 || count > SMALL_BYTES / size) {
        return rpio_keep(load, rpio_zeroed(load, count, size));
    }
    /* What needs an alignment of 8 has a size that is a multiple of it. */
    size_t bytes = (count * size + 3) / 4 * 4, padding = bytes % 8 ? 0 : load->slab_room % 8;
    if (load->slab_room < padding + bytes) {
        load->slab_bytes += load->slab_bytes < SLAB_BYTES ? load->slab_bytes + SMALL_BYTES : 0;
        load->slab = rpio_keep(load, rpio_zeroed(load, load->slab_bytes, 1));
        load->slab_room = load->slab_bytes;
        padding = 0;
    }
    load->slab += padding + bytes;
    load->slab_room -= padding + bytes;
    return load->slab - bytes;
}

void *rpio_keep_trimmed(loader *load, void *block, size_t bytes) {
    if (bytes > SMALL_BYTES) {
        return rpio_keep(load, rpio_resize(load, block, bytes, 1));
    }
    void *kept = bytes ? memcpy(rpio_new_kept(load, bytes, 1), block, bytes) : NULL;
    rpio_free(load, block);
    return kept;
}

const char *rpio_keep_name(loader *load, const char *bytes, size_t length) {
    char *name = rpio_zeroed(load, length + 1, UTF8_GROWTH);
    return rpio_keep_trimmed(load, name, rpio_to_utf8(bytes, length, name) + 1);
}

/* realloc moves a large block without copying it, so that can grow in small steps. */
void *rpio_grow(loader *load, void *items, size_t *capacity, size_t count, size_t size) {
    bool gently = !load->scratch.host.allocate && *capacity > LARGE_BYTES / size;
    size_t roomy = *capacity + (gently ? *capacity / 16 : *capacity) + 4;
    size_t wanted = count > roomy ? count : roomy;
    items = rpio_resize(load, items, wanted, size);
    *capacity = wanted;
    return items;
}
